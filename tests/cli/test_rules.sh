#!/usr/bin/env bash
# shellcheck source=tests/support/check.sh
. "$(dirname "$0")/../support/check.sh"

# A ball that drifts through three coins, at 2, 4 and 6 m.
coins() {
    cat >coins.yaml <<'END'
duration: 1
gravity: {g: 0}
bodies: [{name: ball, velocity: [5, 0, 0]}]
templates:
  - &coin {shape: sphere, radius: 0.1, on_enter: {collect: coins}}
zones: [{<<: *coin, position: [2, 0, 0]}, {<<: *coin, position: [4, 0, 0]}, {<<: *coin, position: [6, 0, 0]}]
END
    printf '%s\n' "$@" >>coins.yaml
}

test_counters_are_judged_and_summed_up() {
    coins 'expect:' '- {counter: coins, equals: 2}' '- {counter: coins, max: 0, to: 0.3}' '- {counter: coins, equals: 1, time: 0.5}'
    gravsim 0 run coins.yaml -o out
    has stderr 'counters: coins 2'
    gravsim 0 run coins.yaml -o out --json
    same "$(python3 -c 'import json; print(json.load(open("stdout"))["counters"])')" "{'coins': 2}"
    coins 'expect: {counter: coins, min: 3}'
    gravsim 1 run coins.yaml -o out
    has stderr 'the counter coins is at least 3 at the end'
    has stderr 'at 1 s it was 2'
}

test_a_sweep_measures_a_counter() {
    coins
    gravsim 0 sweep coins.yaml --vary duration=0.5,2 --measure coins -o out
    same "$(python3 -c 'import csv; print(*[float(r["coins"]) for r in csv.DictReader(open("out/sweep.csv"))])')" '1.0 3.0'
    gravsim 2 sweep coins.yaml --vary duration=0.5,2 --measure coin -o out
    has stderr "did you mean 'coins'"
}

# The cup is out of sight behind a wall, and only the pipe leads there.
test_predict_and_aim_go_through_a_teleporting_zone() {
    cat >pipe.yaml <<'END'
duration: 4
obstacles: [{shape: plane}, {shape: plane, position: [8, 0, 0], rotation: [0, 0, 90]}]
zones: [{name: pipe, shape: sphere, radius: 1, position: [4, 0.5, 0], on_enter: {teleport: [0, 0.5, 50], velocity: [0, 0, 5]}}]
goals: [{name: cup, shape: sphere, radius: 0.5, position: [0, 0.5, 52]}]
bodies: [{name: ball, position: [0, 0.5, 0], friction: 0, rolling: 0.1}]
shots: [{name: putt, body: ball, velocity: [5, 0, 0], goal: cup}]
END
    gravsim 0 predict pipe.yaml
    has stdout 'goal,cup'
    gravsim 0 aim pipe.yaml --shot putt
}

test_lint_knows_that_a_rule_switches_a_planet_on() {
    cat >level.yaml <<'END'
attractors:
  - {name: home, shape: sphere, radius: 10, range: {max: 9}}
  - {name: secret, shape: sphere, radius: 5, position: [90, 0, 0], range: {max: 9}, enabled: false}
zones: [{shape: sphere, radius: 1, position: [0, 10, 0], on_enter: {enable: secret}}]
END
    gravsim 0 lint level.yaml
    gravsim 1 lint level.yaml --set 'zones.0.on_enter={collect: coins}'
    has stdout secret
}

run_tests
