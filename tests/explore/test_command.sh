#!/usr/bin/env bash
# shellcheck source=tests/support/check.sh
. "$(dirname "$0")/../support/check.sh"

PLACES=$ROOT/tests/explore/places

write_pit() {
    cat >pit.yaml <<'END'
obstacles:
  - {name: top, shape: cube, size: [10, 7, 10], position: [0, -3.5, 0]}
  - {name: pit, shape: cube, size: [10, 1, 10], position: [10, -6.5, 0]}
goals: [{name: star, shape: sphere, radius: 1, position: [-3, 1, 0]}]
bodies: [{name: ball, position: [0, 0.5, 3]}, {name: hero, position: [0, 0.5, 0], walk: {}}]
END
}

test_findings_have_places_and_recordings_that_run() {
    write_pit
    gravsim 1 explore pit.yaml -o found
    has stdout "pit.yaml:3:5: soft_lock: from here on 'pit' the search found no way to a goal"
    has stdout 'found nothing new'
    gravsim 1 explore pit.yaml -o found --json
    has stdout '"inputs": "found/star.csv"'
    has stdout '"stopped": "exhausted"'
    same "$(grep -c '"kind"' stdout)" 2
    gravsim 0 run pit.yaml --no-trace --set bodies.hero.inputs=found/star.csv --set 'expect=[{event: goal, with: star}]'
    gravsim 0 run pit.yaml --no-trace --set bodies.hero.inputs=found/soft_lock_1.csv --set 'expect=[{body: hero, standing_on: pit}]'
}

test_a_recording_takes_the_place_of_a_script() {
    write_pit
    sed -i 's/walk: {}/script: [go_to: [3, 0.5, 0]]/' pit.yaml
    gravsim 1 explore pit.yaml -o found
    gravsim 0 run pit.yaml --no-trace --set bodies.hero.inputs=found/star.csv --set 'expect=[{event: goal, with: star}]'
}

test_a_mended_level_loses_the_recording_of_its_finding() {
    write_pit
    gravsim 1 explore pit.yaml -o found
    gravsim 1 explore pit.yaml -o found --set bodies.hero.walk.jump_height=6.5
    same "$(cd found && echo *.csv)" 'escape_1.csv star.csv'
}

test_another_file_is_not_written_over() {
    write_pit
    mkdir found
    printf 'time,move_x,move_y,jump\n0,0,1,0\n' | tee mine >found/star.csv
    gravsim 2 explore pit.yaml -o found
    has stderr found/star.csv
    cmp mine found/star.csv
    same "$(cd found && echo *)" star.csv
}

test_names_stay_within_the_folder_and_apart() {
    cat >names.yaml <<'END'
obstacles: [{shape: plane}]
zones:
  - {name: ../coin, shape: sphere, radius: 1, position: [2, 0.5, 0], on_enter: {collect: coins}}
  - {name: Star, shape: sphere, radius: 1, position: [0, 0.5, 2], on_enter: {collect: coins}}
goals: [{name: star, shape: sphere, radius: 1, position: [-3, 1, 0]}]
bodies: [{position: [0, 0.5, 0], walk: {}}]
END
    gravsim 0 explore names.yaml
    same "$(find . -name '*.csv' | LC_ALL=C sort | xargs)" "$(printf './out/names/explore/%s.csv\n' Star _._coin star_2 | xargs)"
}

test_a_miss_is_measured_and_a_long_route_is_pointed_out() {
    cat >high.yaml <<'END'
duration: 1
obstacles: [{shape: plane}]
goals: [{name: star, shape: sphere, radius: 1, position: [10, 20, 0]}]
bodies: [{position: [0, 0.5, 0], walk: {jump_height: 2}}]
END
    gravsim 1 explore high.yaml
    has stdout 'the nearest miss is by 16.50 m'
    has stdout 'add --set duration='
}

test_it_needs_a_character_and_real_zones() {
    write_pit
    gravsim 2 explore "$ROOT/scenarios/midpoint.yaml"
    has stderr 'explore needs a character'
    gravsim 2 explore pit.yaml --body ball
    has stderr "'ball' is not a character"
    gravsim 2 explore pit.yaml --body heor
    has stderr "did you mean 'hero'"
    gravsim 2 explore "$PLACES/fence.yaml" --set 'explore.must_pass=[gat]'
    has stderr "did you mean 'gate'"
}

# The floor would take minutes.
test_an_interruption_keeps_what_was_found() {
    cat >wide.yaml <<'END'
obstacles: [{shape: cube, size: [20000, 1, 20000], position: [0, -0.5, 0]}]
zones: [{name: star, shape: sphere, radius: 1, position: [0, 1, 0], on_enter: {collect: stars}}]
bodies: [{position: [0, 0.5, 0], walk: {}}]
END
    # A busy machine may need longer to find anything.
    local seconds
    for seconds in 1 5 25; do
        exits 124 timeout -s INT "$seconds" "$GRAVSIM" explore wide.yaml -j 1 -o found
        [ ! -e found/star.csv ] || break
    done
    has stdout 'it was interrupted'
    has found/star.csv move_x
}

run_tests
