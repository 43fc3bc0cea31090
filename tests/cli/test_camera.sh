#!/usr/bin/env bash
# shellcheck source=tests/support/check.sh
. "$(dirname "$0")/../support/check.sh"

# level INPUTS
level() {
    cat >level.yaml <<END
duration: 2
obstacles: [{shape: plane}]
bodies:
  - {name: hero, position: [0, 0.5, 0], walk: {}, inputs: $1}
camera: {follow: hero}
END
}

test_a_recording_plays_as_the_same_inputs_written_out() {
    level '[{move: [0.5, 0]}, {time: 0.5, look: [1, -1], jump: true}, {time: 1, move: [0.5, 1], zoom: 1}]'
    gravsim 0 run level.yaml -o written
    level pad.csv
    printf '%s\n' time,move_x,move_y,look_x,look_y,zoom,jump 0,0.5,,,,, 0.5,,,1,-1,,1 1,,1,,,1,0 >pad.csv
    gravsim 0 run level.yaml -o recorded
    cmp written/camera.csv recorded/camera.csv
    same "$(grep -c ,jump, recorded/events.csv)" 1

    printf '\xEF\xBB\xBFPing;Jump;Time;Right;Forward;Yaw;Dolly;Zoom\r\n0;FALSE;0;0,5;0;0;0;0\r\n' >pad.csv
    printf '30;TRUE;0,5;0,5;0;1;-1;0\r\n60;FALSE;1;0,5;1;1;-1;1\r\n' >>pad.csv
    gravsim 0 run level.yaml -o spreadsheet
    cmp written/camera.csv spreadsheet/camera.csv
}

# refused MESSAGE LINE...
refused() {
    printf '%s\n' "${@:2}" >pad.csv
    gravsim 2 check level.yaml
    has stderr "$1"
}

test_faults_in_a_recording_are_named() {
    level pad.csv
    gravsim 2 check level.yaml
    has stderr 'level.yaml:4:'
    refused "did you mean 'move_y'" time,mvoe_y 0,1
    refused "no column is named 'time'" move_y 1
    refused "pad.csv:1:3: 'forward' is a second column" time,move_y,forward 0,1,1
    refused "pad.csv:3:2: 'move_y' must be from -1 to 1" time,move_y 0,1 1,127
    refused 'put the rows in order' time,move_y 2,1 1,0
    refused "'jump' must be 0 or 1" time,jump 0,2
    refused "'time' must be a number" time,jump ,1
    local sticks=time,move_x,move_y,look_x,look_y,zoom,jump
    refused "did you mean 'hold'" $sticks,hodl 0,0,0,0,0,0,1,0.1
    refused "did you mean 'release'" $sticks,Realese 0,0,0,0,0,0,0,1
    refused "did you mean 'use'" $sticks,usse 0,0,0,0,0,0,0,1
    printf '%s\n' $sticks,gold,mouse,use,user 0,0,0,0,0,0,0,5,1,0,ann >pad.csv
    gravsim 0 check level.yaml
}

test_the_summary_has_the_measures_and_expect_bounds_them() {
    level '[{look: [1, 0]}]'
    gravsim 0 run level.yaml -o out --json
    has stdout '"time_hidden": 0.0'
    has stdout '"time_off_screen": 0.0'
    near "$(cells out/camera.csv yaw | tail -1)" 165 1e-6
    gravsim 0 run level.yaml --no-trace --set 'expect=[{measure: peak_angular_speed, max: 111}]'
    gravsim 1 run level.yaml --no-trace --set 'expect=[{measure: peak_angular_speed, max: 100}]'
}

# The yaw reaches its full speed at the end of its ramp, and the view soon after.
test_each_measure_says_when_and_where_it_was_worst() {
    level '[{time: 0.5, look: [1, 0]}, {time: 1.5, look: [0, 0]}]'
    gravsim 0 run level.yaml --no-trace
    has stderr 'deg/s, worst at 1.5 s, [0.00, 0.50, 0.00]'
    gravsim 0 run level.yaml --no-trace --json
    has stdout '"peak_angular_speed_time": 1.5,'
    has stdout '"peak_angular_speed_y": 0.5,'
    gravsim 0 run level.yaml --no-trace --set 'expect=[{measure: peak_angular_speed_time, equals: 1.5}]'
    gravsim 1 run level.yaml --no-trace --set 'expect=[{measure: peak_angular_speed, max: 50}]'
    has stderr 'worst at 1.5 s with the player at [0, 0.5, 0]'
    gravsim 0 sweep level.yaml --vary camera.turn_acceleration=100,200 -o out \
        --measure peak_angular_acceleration --measure largest_pop_y
    near "$(cells out/sweep.csv peak_angular_acceleration | tail -1)" 198 0.1
    near "$(cells out/sweep.csv largest_pop_y | tail -1)" 0.5 1e-6
}

test_it_holds_in_hard_places() {
    for place in "$ROOT"/tests/camera/places/*.yaml; do gravsim 0 run "$place" --no-trace; done
}

test_no_camera_no_trace() {
    echo 'bodies: [{name: ball}]' >level.yaml
    gravsim 0 run level.yaml -o out
    [ -f out/bodies.csv ] && [ ! -e out/camera.csv ]
}

run_tests
