#!/usr/bin/env bash
# What a failed test says first.
# shellcheck source=tests/support/check.sh
. "$(dirname "$0")/../support/check.sh"

# The guard differs first, and the hero most.
moon() {
    cat >a.yaml <<'END'
duration: 3
attractors:
  - {name: home, shape: sphere, radius: 8}
  - {name: moon, shape: sphere, radius: 4, position: [0, 17, 0]}
bodies:
  - {name: guard, position: [8.5, 0, 0], walk: {}}
  - {name: hero, position: [0, 8.5, 0], walk: {jump_height: 2}, inputs: [{time: 0.5, jump: true}]}
END
    gravsim 0 test a.yaml --update
}

# fails OPTION...: without the time that pictures take.
fails() {
    exits 1 env PATH=/nowhere "$GRAVSIM" test a.yaml "$@"
}

headline() {
    sed -n '1s/^failed  a.yaml: //p' stdout
}

test_the_lost_landing_leads_in_every_form() {
    moon
    local moved=(--set 'attractors.moon.position=[0,22,0]') lost
    lost=$(awk -F, '/hero,land,moon/ { printf "hero no longer lands on moon at %g s", int($2 * 100 + 0.5) / 100 }' a.golden/events.csv)
    gravsim 1 test a.yaml "${moved[@]}" --junit report.xml
    same "$(headline)" "$lost"
    has stdout 'hero now lands on home at'
    has stdout 'hero moved most'
    lacks stdout guard
    [ "$(wc -l <stdout)" -le 10 ]
    same "$(xmllint --xpath 'string(//failure/@message)' report.xml)" "$lost"
    has report.xml 'hero moved most'
    if command -v gnuplot >/dev/null; then
        has out/test/a/overlay.svg 'hero, expected'
        has out/test/a/overlay.svg "$lost"
        has out/test/a/overlay.svg '>now lands on home<'
    fi
    fails "${moved[@]}" --json
    same "$(python3 -c 'import json; t = json.load(open("stdout"))[0]; print(t["story"][0], t["moved_most"])')" "$lost hero"
    fails "${moved[@]}" --tables
    has stdout 'worst error'
}

test_a_replay_lies_beside_the_failure_and_never_changes_the_verdict() {
    moon
    GRAVSIM_THREE=$PWD fails --set gravity.g=9
    has stdout 'replay: out/test/a/replay.glb'
    has out/test/a/replay.glb 'hero (golden)'
    if [ -d "${GRAVSIM_THREE:-/usr/share/javascript/three}" ]; then
        fails --set gravity.g=9
        same "$(cd out/test/a && echo replay*)" replay.html
    fi
    gravsim 0 test a.yaml
    [ ! -e out ]
    mkdir -p out/test/a
    echo mine >out/test/a/replay.glb
    GRAVSIM_THREE=$PWD fails --set gravity.g=9
    has stdout 'no replay'
    has out/test/a/replay.glb mine
}

test_events_that_move_and_one_that_goes_from_among_its_like() {
    cat >a.yaml <<'END'
duration: 6
obstacles: [{name: floor, shape: plane}]
bodies:
  - {name: pebble, position: [9, 5, 0]}
  - name: hero
    position: [0, 0.5, 0]
    walk: {}
    inputs: [{time: 0.5, jump: true}, {time: 2.5, jump: true}, {time: 4.5, jump: true}]
END
    gravsim 0 test a.yaml --update
    fails --set 'bodies.hero.inputs=[{time: 0.5, jump: true}, {time: 4.5, jump: true}]' \
        --set 'bodies.pebble.position=[9,500,0]'
    [[ $(headline) = 'hero no longer jumps from floor at 2.5'* ]] || fail "$(headline)"
    lacks stdout later
    has stdout 'pebble moved most'
    fails --set 'bodies.hero.inputs.2.time=4'
    has stdout 'hero jumps from floor 0.5 s earlier, at 4'
    fails --set 'bodies.pebble.position=[9,5,4]' --set 'bodies.hero.position=[0.01,0.5,0]'
    [[ $(headline) = 'pebble lands on floor 4 m from where it did, at 0.9'* ]] || fail "$(headline)"
    has stdout 'pebble moved most, by 4 m'
    fails --set 'bodies.hero.inputs.2.time=4' --set 'bodies.pebble.position=[9,5,4]' --set 'tolerance.abs.z=5'
    lacks stdout 'pebble '
}

test_an_enemy_is_told_of_but_a_scripted_player_comes_first() {
    cat >a.yaml <<'END'
duration: 9
obstacles: [{name: floor, shape: plane}]
zones: [{name: pad, shape: sphere, radius: 1, position: [0, 0.5, 40], on_enter: {collect: coins}}]
bodies:
  - {name: bystander, position: [0, 0.5, 30], walk: {}}
  - {name: guard, position: [0, 0.5, 0], walk: {speed: 2}, seek: {target: hero, sight: 5, give_up: 0.5}}
  - {name: hero, position: [9, 0.5, 0], script: [go_to: [4, 0, 0], go_to: [20, 0, 0]]}
END
    gravsim 0 test a.yaml --update
    fails --set bodies.guard.seek.sight=1
    [[ $(headline) = 'guard no longer notices hero at 0.8'* ]] || fail "$(headline)"
    has stdout 'guard no longer gives up on hero at'
    has stdout 'guard no longer gets back to its post at'
    fails --set 'bodies.hero.script=[go_to: [4, 0, 0], jump: true]' --set 'zones.pad.position=[0,0.5,30]'
    [[ $(headline) = 'hero now '* ]] || fail "$(headline)"
    has stdout 'hero now jumps from floor at'
}

test_a_crowd_is_told_as_briefly() {
    echo '{duration: 2, obstacles: [{shape: plane}], bodies: [{name: b, count: 250,
        position: {random: [[0, 1, 0], [99, 9, 99]]}}]}' >a.yaml
    gravsim 0 test a.yaml --update
    fails --set gravity.g=5
    has stdout 'other events changed'
    has stdout 'replay: '
    [ "$(wc -l <stdout)" -le 10 ]
}

test_a_change_that_moves_nobody() {
    moon
    fails --set duration=4
    same "$(headline)" 'bodies.csv differs: 120 extra rows, first at tick 181, body guard'
}

# The golden is given one event of each kind, in turn.
test_every_kind_of_event_has_its_words() {
    echo '{duration: 0.1, bodies: [{name: b}]}' >a.yaml
    gravsim 0 test a.yaml --update
    gravsim 2 check a.yaml --set 'expect=[{never: "?"}]'
    local event events=0
    for event in $(grep -oE '[a-z_]+(, [a-z_]+){9,}' stderr | tr -d ,); do
        sed -i "1a 1,0.01,b,$event,it,0,0,0
2,\$d" a.golden/events.csv
        fails
        [[ $(headline) = 'b no longer '*' it at 0.01 s' ]] || fail "$(headline)"
        lacks stdout 'has the event'
        events=$((events + 1))
    done
    [ $events -ge 20 ]
}

run_tests
