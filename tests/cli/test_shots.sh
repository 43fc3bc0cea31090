#!/usr/bin/env bash
# predict, aim and shots.csv.
# shellcheck source=tests/support/check.sh
. "$(dirname "$0")/../support/check.sh"

# green [MORE YAML]: a putting green with a cup 4 ahead and a wall behind it.
green() {
    cat >green.yaml <<END
duration: 3
obstacles: [{name: green, shape: plane}, {name: wall, shape: cube, size: [1, 2, 9], position: [7, 0, 0]}]
bodies: [{name: "my: ball", position: [0, 0.1, 0], radius: 0.1, friction: 0, rolling: 0.5}]
goals: [{name: cup, shape: sphere, radius: 0.2, position: [4, 0.1, 0]}]
${1:-}
END
}

SHOTS='shots:
- {name: late, body: "my: ball", time: 1, velocity: [8, 0, 0]}
- {name: wide, body: "my: ball", velocity: [12, 0, 5], method: exact}'

test_predict_gives_what_run_writes_and_does() {
    green "$SHOTS"
    gravsim 0 run green.yaml -o out --precision 17
    gravsim 0 predict green.yaml --precision 17
    cmp stdout out/shots.csv
    same "$(cells stdout event | xargs)" "start contact start goal"
    same "$(cells stdout x | tail -1)" "$(cells out/bodies.csv x | tail -1)"
    same "$(cells out/events.csv event | xargs)" "rest shot goal"
}

test_one_shot_by_another_method() {
    green "$SHOTS"
    gravsim 0 predict green.yaml --shot wide --method march --set 'shots.wide.steps=[1, 0.1]'
    same "$(cells stdout steps | xargs)" "0 17"
    same "$(cells stdout length | tail -1)" 6.900000
    gravsim 0 predict green.yaml --shot wide --json
    has stdout '"wall"'
}

test_compare_scores_every_method() {
    green "$SHOTS"
    gravsim 0 predict green.yaml --shot wide --compare
    same "$(cells stdout method | xargs)" "line simulate march exact"
    near "$(cells stdout error | sed -n 1p)" 6.066667 0.00001
    near "$(cells stdout error | sed -n 3p)" 0.0005 0.0005
    near "$(cells stdout error | sed -n 4p)" 0 0
}

test_predict_names_what_is_wrong() {
    green
    gravsim 2 predict green.yaml
    has stderr "has no shots"
    green "$SHOTS"
    gravsim 2 predict green.yaml --shot wid
    has stderr "did you mean 'wide'"
    gravsim 2 predict green.yaml --method march --set shots.wide.steps=1e-6 --set 'obstacles.wall.position=[70, 0, 29]'
    has stderr "green.yaml:7:"
    has stderr "coarser"
    gravsim 0 predict green.yaml --set duration=0.5
    has stderr "'late' is left out"
}

test_an_aimed_shot_goes_in() {
    green
    gravsim 0 aim green.yaml --tries 300 --count 1 --time 0.35 --precision 2 --outcomes grid.csv
    green "$(cat stdout)"
    gravsim 0 run green.yaml -o out
    has out/events.csv ",goal,cup,"
    same "$(cells grid.csv outcome | sort -u | xargs)" "in rest"
    gravsim 0 aim green.yaml --tries 300 --count 1 --shot aim_1 --json
    has stdout '"name": "aim_2"'
    has stdout '"time": 0.3'
}

test_no_way_in_is_a_finding_with_the_nearest_miss() {
    green
    gravsim 1 aim green.yaml --tries 100 --power 0,3 --loft 0
    has stderr "nearest miss is by 2.88"
}

test_aim_names_what_is_wrong() {
    green
    gravsim 2 aim green.yaml --goal cap
    has stderr "did you mean 'cup'"
    gravsim 2 aim green.yaml --ball cup
    has stderr "no body is named 'cup'"
    gravsim 2 aim green.yaml --power 5,2
    has stderr "MIN,MAX in that order"
    gravsim 2 aim green.yaml --goal cup --point 1,0,0
    has stderr "not both"
}

# The cue ball keeps a quarter of its speed, and follows the red in from 5.78 m/s on.
table() {
    cat >table.yaml <<END
duration: 6
ball: &ball {radius: 0.1, friction: 0, rolling: 0.1, restitution: 0.5, collide: true}
obstacles: [{name: cloth, shape: plane}]
bodies: [{<<: *ball, name: cue, position: [0, 0.1, 0]}, {<<: *ball, name: red, position: [1.2, 0.1, 0]}]
goals: [{name: pocket, shape: sphere, radius: 0.2, position: [2.2, 0.1, 0]}]
${1:-}
END
}

test_a_scratch_counts_only_if_it_is_allowed() {
    table
    local pot=(aim table.yaml --ball cue --follow red --angle 0 --loft 0 --tries 20)
    gravsim 1 "${pot[@]}" --power 6,9 --outcomes grid.csv
    has stderr "outcome scratch (see --allow-scratch)"
    same "$(cells grid.csv outcome | sort -u)" scratch
    gravsim 0 "${pot[@]}" --power 6,9 --allow-scratch
    gravsim 0 "${pot[@]}" --power 1,9 --first red --stop-at 1.5,0.1,0 --stop-within 0.01 --count 1
    table "$(cat stdout)
expect: [{event: goal, body: red}, {body: cue, near: [1.5, 0.1, 0], within: 0.01}]"
    gravsim 0 run table.yaml --no-trace
}

test_a_shot_with_spin_is_pasted_as_it_was_tried() {
    table
    local spinning=(--set bodies.cue.inertia=0.4 --set bodies.cue.friction=0.3 --set 'bodies.cue.spin=[9,99,999]')
    for _ in first again; do
        gravsim 0 aim table.yaml "${spinning[@]}" --ball cue --follow red --angle -9,9 --power 2,6 --tries 100 \
            --top -0.5,0.5 --side 0.2 --stop-at 0.5,0.1,0 --count 1 --precision 3 --outcomes grid.csv
    done
    has stdout "top -0."
    same "$(cells grid.csv side | sort -u)" 0.200
    table "$(cat stdout)
expect: [{event: goal, body: red}, {body: cue, near: [0.5, 0.1, 0], within: 0.1}]"
    gravsim 0 run table.yaml "${spinning[@]}" --no-trace
}

test_a_solid_is_a_target_or_a_thing_to_avoid() {
    green
    local level=(aim green.yaml --loft 0 --power '0,12' --tries 300)
    gravsim 0 "${level[@]}" --goal wall --avoid cup --outcomes grid.csv
    same "$(cells grid.csv outcome | sort -u | xargs)" "foul in rest"
    gravsim 1 "${level[@]}" --goal wall --course-box 6,9,9,-9,-9,-9 --outcomes grid.csv
    same "$(cells grid.csv outcome | sort -u | xargs)" "other_goal out rest"
}

# The cup subtends 2.866 degrees either way, and erf(1 / sqrt 2) is 68.3%.
test_the_difficulty_is_the_chance_for_a_hand() {
    green
    gravsim 0 aim green.yaml --tries 300 --count 1 --hand 2.866,1
    has stdout "# the best has a chance of 68.4% with errors of angle 2.866, power 1%"
    gravsim 0 aim green.yaml --tries 300 --count 1 --hand 2.866,1 --angle -1,9 --power 7,9 --json
    has stdout '"chance": 0.68'
    gravsim 2 aim green.yaml --hand 2
    has stderr "DEGREES,PERCENT"
    gravsim 2 aim green.yaml --hand -1,5
    has stderr "takes errors from 0"
}

test_the_map_is_drawn() {
    command -v gnuplot >/dev/null || skip "gnuplot is not installed"
    green
    gravsim 0 aim green.yaml --tries 300 --count 1 --map map.svg
    has map.svg "my: ball to cup"
}

run_tests
