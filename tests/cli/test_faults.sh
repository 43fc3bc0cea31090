#!/usr/bin/env bash
# Every command under a full disk, a folder that cannot be made, a closed pipe, a broken gnuplot and
# a signal.
# shellcheck source=tests/support/check.sh
. "$(dirname "$0")/../support/check.sh"

# Each of these writes under the folder `made`.
DRAWERS=(
    'plot level.yaml -o made/p.svg'
    'lint level.yaml -o made/p.svg'
    'aim level.yaml --tries 50 --map made/p.svg'
    'diff a.csv b.csv --plot made/p.svg'
    'sweep level.yaml --vary gravity.g=1,2 --measure ball.y --plot made/p.svg'
)
WRITERS=(
    "${DRAWERS[@]}"
    'run level.yaml -o made'
    'test level.yaml -o made'
    'test level.yaml --junit made/j.xml'
    'aim level.yaml --tries 50 --outcomes made/o.csv'
    'import level.obj -o made/l.yaml'
    'sweep level.yaml --vary gravity.g=1,2 -o made'
    'bench level.yaml --save made/b.json'
    'bench level.yaml --chrome made/c.json'
)
PRINTERS=(
    'run level.yaml --no-trace --json' 'check level.yaml --json' 'probe level.yaml --at 0,1,0'
    'path level.yaml --from 0,0,0 --to 1,0,0' 'predict level.yaml' 'aim level.yaml --tries 50 --json'
    'diff a.csv b.csv' 'test level.yaml' 'lint level.yaml --json' 'import level.obj' 'schema'
    'sweep level.yaml --vary gravity.g=1,2' 'bench level.yaml'
)

inputs() {
    cat >level.yaml <<'END'
duration: 0.5
attractors: [{name: floor, shape: cube, size: 8, position: [0, -4, 0]}]
bodies: [{name: ball, position: [0, 0.5, 0]}]
goals: [{name: cup, shape: sphere, radius: 1, position: [2, 0.5, 0]}]
shots: [{body: ball, velocity: [3, 0, 0]}]
END
    printf '%s\n' 'v 0 0 0' 'v 1 0 0' 'v 0 0 1' 'f 1 2 3' >level.obj
    printf '%s\n' tick,x,y,z 0,0,0,0 1,1,1,0 >a.csv
    printf '%s\n' tick,x,y,z 0,0,0,0 1,1,2,0 >b.csv
}

# fake_gnuplot SCRIPT
fake_gnuplot() {
    mkdir -p bin
    printf '#!/bin/sh\n%s\n' "$1" >bin/gnuplot
    chmod +x bin/gnuplot
}

# refused COMMAND WORDS: it exits 2, says so, and leaves no file. Messages go through a pipe, which
# has no limit on its size.
refused() {
    local message status=0
    # shellcheck disable=SC2086 # the command is several words
    message=$(${LIMIT:-} && PATH=$PWD/bin:$PATH "$GRAVSIM" $1 2>&1 >"${OUT:-/dev/null}") || status=$?
    [[ $status = 2 && $message = *$2* ]] || fail "exit $status from '$1': $message"
    nothing_is_left "$1"
}

nothing_is_left() {
    [ ! -d made ] || same "$1: $(find made -type f)" "$1: "
}

test_a_full_disk() {
    inputs
    fake_gnuplot 'echo picture'
    for command in "${WRITERS[@]}"; do LIMIT='ulimit -f 0' refused "$command" 'File too large'; done
    for command in "${PRINTERS[@]}"; do OUT=/dev/full refused "$command" 'No space left'; done
}

test_a_folder_that_cannot_be_made() {
    inputs
    fake_gnuplot 'echo picture'
    touch made
    for command in "${WRITERS[@]}"; do refused "$command" "'made"; done
}

test_a_closed_pipe() {
    inputs
    mkfifo pipe
    for command in "${PRINTERS[@]}" 'bench level.yaml --save made/b.json --chrome made/c.json'; do
        # shellcheck disable=SC2016 # for the inner shell
        exits 141 bash -c 'exec 3<>pipe >pipe 3<&-; exec "$0" $1' "$GRAVSIM" "$command"
        lacks stderr 'gravsim:'
        same "$(find . -name '*.part' -o -name '.gravsim-lock')" ''
    done
}

test_a_gnuplot_that_fails_halfway() {
    inputs
    fake_gnuplot 'echo "<svg"; echo out of ink >&2; exit 1'
    for command in "${DRAWERS[@]}"; do refused "$command" 'out of ink'; done
}

test_a_signal_while_gnuplot_draws() {
    inputs
    # shellcheck disable=SC2016 # for the script
    fake_gnuplot 'echo "<svg"; kill $PPID $$'
    for command in "${DRAWERS[@]}"; do
        # shellcheck disable=SC2086 # the command is several words
        PATH=$PWD/bin:$PATH gravsim 143 $command 2>/dev/null
        nothing_is_left "$command"
    done
}

run_tests
