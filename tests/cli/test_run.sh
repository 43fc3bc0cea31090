#!/usr/bin/env bash
# shellcheck source=tests/support/check.sh
. "$(dirname "$0")/../support/check.sh"

drop() {
    cat >drop.yaml <<'END'
duration: 2
attractors: [{name: home, shape: sphere, radius: 10}]
bodies: [{name: ball, position: [0, 12, 0]}, {name: other, position: [12, 0, 0]}]
END
}

# An earlier run's output, which the next command must leave as it is.
earlier() {
    drop
    gravsim 0 run drop.yaml -o out
    cp -r out before
}

test_a_run_writes_traces_and_a_picture() {
    drop
    gravsim 0 run drop.yaml
    same "$(head -n 1 out/drop/bodies.csv)" tick,time,body,x,y,z,vx,vy,vz,gx,gy,gz,upx,upy,upz,attractor,grounded,out_of_gravity
    same "$(cells out/drop/bodies.csv tick | sed -n '1p;$p' | xargs)" '0 120'
    same "$(cells out/drop/bodies.csv y | tail -n 2 | xargs)" '10.500000 0.000000'
    same "$(grep ,ball, out/drop/events.csv | cut -d, -f4,5 | xargs)" 'contact,home land,home rest,home'
    xmllint --noout out/drop/trajectories.svg
    has stderr '2 at rest'
    same "$(cat stdout)" ''
}

test_traces_can_be_thinned_or_left_out() {
    drop
    gravsim 0 run drop.yaml --set trace.every=50 --set 'trace.bodies=[other]' --precision 1 -o thin
    same "$(cut -d, -f1,3,4 thin/bodies.csv | xargs)" 'tick,body,x 0,other,12.0 50,other,10.5 100,other,10.5 120,other,10.5'
    gravsim 0 run drop.yaml --no-trace --json
    has stdout '"resting": 2'
    [ ! -e out ]
}

test_threads_do_not_change_a_byte() {
    cat >crowd.yaml <<'END'
duration: 1.5
gravity: {refresh: 0.05, between: nearest}
zones: [{name: cell, count: 8, shape: sphere, radius: 25, position: {random: [-30, 30]}, attractors: 'rocks#'}]
attractors:
  - {count: 80, around: cell, group: 'rocks@', shape: cube, size: 4, position: {random_radius: 12}, rotation: {random: [0, 360]}}
  - {count: 20, shape: donut, radius: 3, tube: 1, position: {random: [-30, 30]}, range: {max: 9}, motion: {spin: [30, 0, 0]}}
bodies: [{count: 900, position: {random: [-30, 30]}, velocity: {random_radius: 9}, restitution: 0.5}]
trace: {every: 10}
END
    for threads in 1 2 7; do
        PATH=/nowhere gravsim 0 run crowd.yaml --threads $threads --precision 15 -o $threads
        cmp 1/bodies.csv $threads/bodies.csv
        cmp 1/events.csv $threads/events.csv
    done
    [ "$(grep -c ,contact, 1/events.csv)" -gt 100 ]
}

test_bad_input_leaves_earlier_output_whole() {
    earlier
    sed -i 's/radius/raduis/' drop.yaml
    gravsim 2 run drop.yaml -o out
    has stderr "drop.yaml:2:42: unknown attractor key 'raduis'; did you mean 'radius'?"
    diff -r before out
}

test_a_runaway_body_is_named_with_its_tick() {
    earlier
    gravsim 2 run drop.yaml -o out --set gravity.g=1e9 --set attractors.home.factor=-1e9
    has stderr "drop.yaml:3:10: at tick 1 the position or speed of body 'ball'"
    diff -r before out
}

test_a_full_disk_leaves_earlier_output_whole() {
    earlier
    (ulimit -f 8 && gravsim 2 run drop.yaml -o out --set duration=60)
    has stderr "cannot write 'out/bodies.csv': File too large"
    diff -r before out
}

test_a_folder_that_cannot_be_made_is_named() {
    drop
    gravsim 2 run drop.yaml -o drop.yaml/out
    has stderr drop.yaml/out
}

test_an_interrupt_leaves_earlier_output_whole() {
    earlier
    set -m
    "$GRAVSIM" run drop.yaml -o out --set duration=1e7 --set trace.every=100000 2>stderr &
    until compgen -G 'out/*.part' >/dev/null; do sleep 0.01; done
    kill -INT $!
    local status=0
    trap : INT
    wait $! || status=$?
    same $status 130
    has stderr interrupted
    diff -r before out
}

test_a_terminal_shows_progress() {
    drop
    script -qec "timeout 1.5 '$GRAVSIM' run drop.yaml --no-trace --set duration=1e7" /dev/null >screen </dev/null || true
    has screen 's left'
}

test_help_and_usage() {
    gravsim 0 --version
    has stdout 'gravsim 0.'
    gravsim 0 --help
    local commands
    mapfile -t commands < <(awk '/^  [a-z]/ { print $1 }' stdout)
    same "${#commands[@]}" 16
    for command in "${commands[@]}"; do
        gravsim 0 "$command" --help
        has stdout "Usage: gravsim $command"
    done
    gravsim 2
    gravsim 2 rnu
    has stderr "did you mean 'run'"
    gravsim 2 run
    gravsim 2 run drop.yaml --no-trcae
    has stderr "did you mean '--no-trace'"
    gravsim 2 run drop.yaml --threads 0
    gravsim 2 run missing.yaml
    has stderr 'missing.yaml: cannot be opened'
}

run_tests
