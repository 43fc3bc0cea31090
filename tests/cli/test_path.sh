#!/usr/bin/env bash
# shellcheck source=tests/support/check.sh
. "$(dirname "$0")/../support/check.sh"

galaxy() {
    cat >galaxy.yaml <<'END'
duration: 6
attractors:
  - {name: home, shape: sphere, radius: 10}
  - {name: box, shape: cube, size: 8, position: [30, 0, 0]}
navigation:
  teleporters: [{name: pipe, from: [10, 0, 0], to: [26, 0, 0]}]
bodies:
  - {name: guard, position: [0, 10.5, 0], walk: {speed: 5}, seek: {target: [30, 4, 0]}}
END
}

test_a_path_needs_no_navigation_section() {
    echo 'attractors: [{name: home, shape: sphere, radius: 10}]' >one.yaml
    gravsim 0 path one.yaml --from 0,12,0 --to 0,-10,0
    has stdout x,y,z,planet,teleporter,length
    same "$(cells stdout y | sed -n '1p;$p' | xargs)" "10.000000 -10.000000"
    near "$(cells stdout length | tail -1)" 31.416 0.1
    gravsim 0 path one.yaml --from 0,12,0 --to 0,-10,0 --set attractors.home.radius=5 --json
    has stdout '"planet"'
    has stdout -5.0
}

test_the_same_point_twice_is_one_row() {
    galaxy
    gravsim 0 path galaxy.yaml --from 0,11,0 --to 0,10,0
    same "$(cells stdout length)" 0.000000
}

test_a_teleporter_is_named_where_it_is_entered_and_adds_no_length() {
    galaxy
    gravsim 0 path galaxy.yaml --from 0,10,0 --to 30,4,0 --precision 1
    same "$(grep -A1 pipe stdout | cut -d, -f1-6 | xargs)" \
        "10.0,0.0,0.0,home,pipe,15.7 26.0,0.0,0.0,box,,15.7"
    same "$(cells stdout length | tail -1)" 23.7
}

test_no_route_is_a_finding_with_no_rows() {
    galaxy
    gravsim 1 path galaxy.yaml --from 30,4,0 --to 0,10,0
    same "$(wc -l <stdout)" 1
    has stderr "unreachable: no walks and teleporters lead from the start, on 'box'"
    echo 'duration: 1' >empty.yaml
    gravsim 1 path empty.yaml --from 0,0,0 --to 1,0,0
    has stderr "no planet"
}

test_time_moves_the_level() {
    echo 'attractors: [{shape: cube, size: 2, motion: {velocity: [10, 0, 0]}}]' >moving.yaml
    gravsim 0 path moving.yaml --time 2 --from 20,1,0 --to 20,-1,0
    near "$(cells stdout length | tail -1)" 4 0.01
}

test_bad_input_is_refused() {
    galaxy
    gravsim 2 path galaxy.yaml --from 0,10,0
    has stderr --to
    gravsim 2 path galaxy.yaml --from 0,10 --to 0,10,0
    sed -i 's/to: \[26/to: [18/' galaxy.yaml
    gravsim 2 check galaxy.yaml
    has stderr "galaxy.yaml:6:"
    has stderr "is on no planet"
}

test_run_writes_the_path_that_the_agent_then_walks() {
    galaxy
    gravsim 0 run galaxy.yaml -o out
    gravsim 0 path galaxy.yaml --from 0,10.5,0 --to 30,4,0
    same "$(cut -d, -f4- out/paths.csv)" "$(cat stdout)"
    has out/events.csv guard,teleport,pipe
    has out/events.csv guard,arrive
}

test_threads_do_not_change_a_chase() {
    cat >crowd.yaml <<'END'
duration: 3
attractors: [{shape: cube, size: 12}]
obstacles: [{shape: cylinder, radius: 2, height: 16}]
bodies:
  - {name: hero, position: [6.5, 0, 0], walk: {}, inputs: [{move: [0, 1]}]}
  - {count: 300, position: {random_radius: [11, 11]}, seek: {target: hero}}
trace: {every: 60}
END
    gravsim 0 run crowd.yaml -o one --threads 1
    gravsim 0 run crowd.yaml -o three --threads 3
    has one/events.csv arrive
    for trace in bodies events paths; do cmp "one/$trace.csv" "three/$trace.csv"; done
}

run_tests
