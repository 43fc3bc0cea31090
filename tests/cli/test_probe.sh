#!/usr/bin/env bash
# shellcheck source=tests/support/check.sh
. "$(dirname "$0")/../support/check.sh"

twins() {
    cat >twins.yaml <<'END'
attractors:
  - {name: left, shape: sphere, radius: 5, position: [-15, 0, 0], factor: {default: 1, ghost: 0}}
  - {name: right, shape: sphere, radius: 5, position: [15, 0, 0]}
END
}

test_points_from_the_command_line() {
    twins
    gravsim 0 probe twins.yaml --at 0,0,0 -0.1,0,0 --at '0.1, 0, 0' --precision 4
    same "$(cells stdout gx | xargs)" '0.0000 -0.3847 0.3847'
    same "$(cells stdout attractor | xargs)" 'left left right'
}

test_the_nearest_pull_is_described() {
    twins
    gravsim 0 probe twins.yaml --at 14,0,0 --precision 1
    same "$(tail -n 1 stdout)" 14.0,0.0,0.0,9.5,0.0,0.0,2,right,surface,4.0,10.0,0.0,0.0,1
    gravsim 0 probe twins.yaml --at 0,0,0 --precision 1 --kind ghost --set attractors.right.range.max=1
    same "$(tail -n 1 stdout)" 0.0,0.0,0.0,0.0,-9.8,0.0,0,,,,,,,
}

test_points_from_a_spreadsheet() {
    twins
    printf '\xef\xbb\xbfid;Z;Y;X\r\na;0;0;0,1\r\n;;;\r\nb;0;0;-0,1\r\n' >points.csv
    gravsim 0 probe twins.yaml --points points.csv --precision 4
    same "$(cells stdout gx | xargs)" '0.3847 -0.3847'
    printf 'x,y,z\n1,2,3\n1,2m,3\n' >points.csv
    gravsim 2 probe twins.yaml --points points.csv
    has stderr "points.csv:3:2: 'y' must be a number, not '2m'"
}

test_time_moves_and_switches_the_level() {
    twins
    echo 'events: [{time: 2, attractor: left, enabled: false}]' >>twins.yaml
    local moving=(--set 'attractors.right.motion.velocity=[1, 0, 0]' --at '0,0,0' --precision 1)
    gravsim 0 probe twins.yaml "${moving[@]}" --time 1.5
    same "$(cells stdout attractor)" left
    gravsim 0 probe twins.yaml "${moving[@]}" --time 2.5
    same "$(cells stdout attractor) $(cells stdout distance)" 'right 12.5'
}

test_explain_names_each_step() {
    cat >level.yaml <<'END'
gravity: {cutoff: 20}
templates: [&dot {shape: sphere, radius: 0.5}]
attractors:
  - {<<: *dot, name: a, position: [1, 0, 0], group: pair}
  - {<<: *dot, name: b, position: [2, 0, 0]}
  - {<<: *dot, name: c, position: [0, 3, 0], group: pair}
  - {<<: *dot, name: d, position: [0, 4, 0], priority: -1}
  - {<<: *dot, name: e, position: [0, 5, 0], range: {max: 1}}
  - {<<: *dot, name: f, position: [0, 6, 0]}
  - {name: g, shape: cube, size: 1, position: [0, 7, 0], disable: bottom}
  - {<<: *dot, name: h, position: [0, 8, 0], factor: 0}
  - {<<: *dot, name: i, position: [0, 0, 99]}
zones: [{<<: *dot, position: [50, 0, 0], attractors: f}]
END
    gravsim 0 probe level.yaml --at 0,0,0 --explain
    same "$(cells stdout step | xargs)" 'combine merge group priority range zone disable factor cutoff'
    same "$(cells stdout verdict | uniq -c | xargs)" '1 kept 8 dropped'
}

test_a_closed_output_ends_quietly_and_a_full_one_is_an_error() {
    twins
    (echo x,y,z && seq -f '%g,0,0' 50000) >points.csv
    local status=0
    "$GRAVSIM" probe twins.yaml --points points.csv 2>stderr | head -n 1 >first || status=$?
    same $status 141
    same "$(cat stderr)" ''
    "$GRAVSIM" probe twins.yaml --at 0,0,0 2>stderr >/dev/full && fail 'a full disk went unnoticed'
    has stderr 'No space left'
}

run_tests
