#!/usr/bin/env bash
# No command replaces or removes its inputs, or a file that gravsim did not write.
# shellcheck source=tests/support/check.sh
. "$(dirname "$0")/../support/check.sh"

# Each ends with the name of the file that it writes.
NAMED=(
    'plot level.yaml -o it.svg' 'plot level.yaml -o it.png' 'plot level.yaml --script it.gp'
    'lint level.yaml -o it.svg' 'diff a.csv a.csv --plot it.svg'
    'aim level.yaml --tries 50 --map it.svg' 'aim level.yaml --tries 50 --outcomes it.csv'
    'sweep level.yaml --vary gravity.g=1,2 --plot it.svg'
    'replay level.yaml -o it.glb'
    'test level.yaml --update --junit it.xml' 'import level.obj -o it.yaml'
    'bench level.yaml --save it.json' 'bench level.yaml --chrome it.json'
    'bench level.yaml --sweep threads=1,2 --plot it.svg'
)
# The file that each writes, then the command.
IMPLIED=(
    'bodies.csv run level.yaml -o .' 'events.csv run level.yaml -o .' 'shots.svg run level.yaml -o .'
    'trajectories.svg run level.yaml -o .' 'trajectories.svg plot level.yaml'
    'sweep.csv sweep level.yaml --vary gravity.g=1,2 -o .'
    'sweep.svg sweep level.yaml --vary gravity.g=1,2 -o .'
    'sweep.json sweep level.yaml --vary gravity.g=1,2 --json -o .'
    'sweep-3-of-3.json sweep level.yaml --vary gravity.g=1,2 --json --shard 3/3 -o .'
    'level.golden/events.csv test level.yaml --update'
    'level/events.csv test level.yaml --set gravity.g=1 -o .'
    'level/overlay.svg test level.yaml --set gravity.g=1 -o .'
)

inputs() {
    cat >level.yaml <<'YAML'
duration: 0.2
attractors: [{name: floor, shape: cube, size: 8, position: [0, -4, 0]}]
bodies: [{name: ball, position: [0, 0.6, 0]}]
goals: [{name: cup, shape: sphere, radius: 1, position: [1, 0.5, 0]}]
shots: [{body: ball, velocity: [3, 0, 0]}]
YAML
    printf '%s\n' 'v 0 0 0' 'v 1 0 0' 'v 0 0 1' 'f 1 2 3' >level.obj
    printf '%s\n' tick,x,y,z 0,0,0,0 1,1,1,0 >a.csv
}

files() {
    find . -type f ! -name stdout ! -name stderr -exec cksum {} + | sort
}

# refused FILE ARGUMENT...: it exits 2, names the file, and changes nothing.
refused() {
    local before
    before=$(files)
    gravsim 2 "${@:2}"
    has stderr "$1: "
    same "$(files)" "$before"
}

# works ARGUMENT...: with or without a finding.
works() {
    "$GRAVSIM" "$@" >stdout 2>stderr || [ $? = 1 ] || fail "$*: $(cat stderr)"
}

# only_replaces_its_own FILE ARGUMENT...
only_replaces_its_own() {
    mkdir -p "$(dirname "$1")"
    echo 'my own work' >"$1"
    refused "$@"
    : >"$1"
    works "${@:2}"
    [ -s "$1" ]
    works "${@:2}"
}

test_each_output_replaces_only_an_empty_file_or_its_own_kind() {
    command -v gnuplot >/dev/null || skip 'gnuplot is not installed'
    inputs
    # shellcheck disable=SC2086 # each command is several words
    for command in "${NAMED[@]}"; do only_replaces_its_own "${command##* }" $command; done
    # shellcheck disable=SC2086
    for command in "${IMPLIED[@]}"; do only_replaces_its_own $command; done
    refused it.json bench level.yaml --save it.json
    refused bodies.csv aim level.yaml --outcomes bodies.csv
    refused level bench level.yaml --save level
}

test_pictures_are_told_from_other_pictures_of_gnuplots() {
    command -v gnuplot >/dev/null || skip 'gnuplot is not installed'
    inputs
    gnuplot -e 'set terminal svg; plot x' >mine.svg
    gnuplot -e 'set terminal pngcairo size 1000,760; plot x' >mine.png
    refused mine.svg plot level.yaml -o mine.svg
    refused mine.png plot level.yaml -o mine.png
    # Without the mark, as release 0.1.0 wrote it.
    gravsim 0 plot level.yaml -o new.png --script script
    gnuplot script >old.png
    lacks old.png gravsim
    gravsim 0 plot level.yaml -o old.png
    has old.png gravsim
}

test_an_input_is_known_by_any_name() {
    inputs
    # It would pass for a script, were it not an input.
    printf '%s\n' '# To draw this again: gnuplot SCRIPT > PICTURE.svg' 'rate: 30' >part.yaml
    echo 'include: part.yaml' >>level.yaml
    ln part.yaml hard
    ln -s part.yaml soft
    for name in part.yaml hard soft "$PWD/./part.yaml"; do
        refused "$name" plot level.yaml --script "$name"
        has stderr 'this command reads the file'
    done
    refused absent/../level.yaml bench level.yaml --chrome absent/../level.yaml
    cp level.yaml other.yaml
    refused level.yaml test --junit level.yaml other.yaml
    gravsim 2 bench level.yaml --save b.json --chrome ./b.json
    has stderr 'cannot both write'
}

test_a_recording_with_the_name_of_a_trace() {
    printf '%s\n' time,move_x 0,1 >camera.csv
    echo '{duration: 0.1, bodies: [{name: hero, walk: {}, inputs: camera.csv}]}' >a.yaml
    refused camera.csv run a.yaml -o . --set 'camera={follow: hero}'
    has stderr 'this command reads the file'
    gravsim 0 run a.yaml -o .
    has camera.csv move_x
}

test_a_log_that_is_much_like_a_trace() {
    inputs
    for header in tick,time,body,event,x,y,z tick,time,body,event,with,x,y,z,note; do
        echo $header >events.csv
        refused events.csv run level.yaml -o .
    done
    printf '\xef\xbb\xbftick,time,body,event,with,x,y,z\r\n' >events.csv
    gravsim 0 run level.yaml -o .
}

test_only_our_own_files_are_tidied_away() {
    inputs
    mkdir level level.golden parser.golden
    for file in level/paths.csv level.golden/{paths,notes}.csv parser.golden/{events,a}.csv; do
        echo tick,time,body,x,y,z >"$file"
    done
    touch level/camera.csv
    local before
    before=$(files)
    gravsim 0 test . --update -o .
    gravsim 0 test . -o .
    lacks stdout parser
    rm level.golden/{bodies,events,shots}.csv
    same "$(files)" "$before"
}

test_streams_are_written_and_keep_what_they_have() {
    inputs
    echo earlier >log
    "$GRAVSIM" test level.yaml --update --junit /dev/stdout >>log 2>stderr
    has log earlier
    has log '</testsuites>'
    gravsim 0 bench level.yaml --save /dev/null --chrome /dev/null
    "$GRAVSIM" bench level.yaml --save /dev/stdout | cat >piped
    has piped '"figures"'
    mkfifo pipe
    cat pipe >piped &
    gravsim 0 bench level.yaml --chrome pipe
    wait
    has piped traceEvents
}

run_tests
