#!/usr/bin/env bash
# shellcheck source=tests/support/check.sh
. "$(dirname "$0")/../support/check.sh"

level() {
    cat >level.yaml <<'END'
duration: 0.5
attractors:
  - {name: home, shape: sphere, radius: 5, solid: false}
  - {name: rock, count: 6, shape: cube, size: 1, position: {random: [900, 999]}, range: {max: 2}, solid: false}
  - {name: pebble, count: 3, shape: sphere, radius: 1, position: {random: [900, 999]}, range: {max: 2}, solid: false}
zones: [{name: sky, shape: sphere, radius: 100}]
bodies: [{count: 10, position: {random_radius: [10, 20]}}]
END
}

figure() {
    awk -F, -v name="$1" '$1 == name { print $3 + 0 }' stdout
}

test_counters_are_exact_on_any_number_of_threads() {
    level
    for threads in 1 3; do
        gravsim 0 bench level.yaml --format csv --threads $threads
        # One attractor and one zone for each of 10 bodies in each of 30 ticks.
        same "$(figure closest_point_calls) $(figure zone_tests) $(figure contact_tests)" '300 300 0'
        same "$(figure threads)" $threads
    done
    [ "$(figure nodes_visited)" -gt 0 ]
}

test_the_table_names_stages_and_what_costs_most() {
    level
    gravsim 0 bench level.yaml
    for word in load build tick_p50 tick_p99 tick_max zones closest_points filters contacts camera \
        navigation shots output peak_memory 'home (sphere, line 3): 300 calls' 'sky (sphere, line 6)'; do
        has stdout "$word"
    done
    lacks stdout rock_1
}

test_costs_are_grouped_by_line_and_the_remedy_helps() {
    local rocks='shape: sphere, radius: 1, position: {random: [-99, 99]}' remedy before
    cat >level.yaml <<END
duration: 0.1
attractors:
  - {name: rock, count: 1500, $rocks}
  - {name: stone, count: 500, $rocks}
bodies: [{count: 20, position: {random: [-99, 99]}}]
END
    gravsim 0 bench level.yaml --threads 1
    has stdout 'rock_1 and 1499 more (sphere, line 3)'
    has stdout 'level.yaml:3 and 1 more: about'
    has stdout '2000 attractors without a range'
    gravsim 0 bench level.yaml --format csv
    before=$(figure closest_point_calls)
    for remedy in 'range={max: 20}' group=rocks; do
        gravsim 0 bench level.yaml --format csv --set="attractors."{rock,stone}".$remedy"
        [ $(($(figure closest_point_calls) * 5)) -lt "$before" ]
    done
    gravsim 0 bench level.yaml --json --set="attractors."{rock,stone}".range={max: 90}"
    has stdout "Lower their 'range.max'"
    gravsim 0 bench level.yaml --set="attractors."{rock,stone}".range={max: 9}"
    lacks stdout range
}

test_a_baseline_catches_more_work_and_is_kept() {
    level
    gravsim 0 bench level.yaml --save base.json
    cp base.json before.json
    gravsim 0 bench level.yaml --baseline base.json --gate counters --threshold 0
    gravsim 1 bench level.yaml --baseline base.json --gate counters --set bodies.0.count=12 --save before.json
    has stderr 'closest_point_calls rose from 300 to 360'
    gravsim 2 bench level.yaml --baseline base.json --gate counters --save ./base.json
    has stderr 'base.json: this command reads the file'
    lacks stdout tick_p50
    gravsim 2 bench level.yaml --save new/../level.yaml
    lacks stdout tick_p50
    cmp base.json before.json
    gravsim 0 bench level.yaml --baseline base.json --gate counters --set bodies.0.count=12 --threshold 50
}

test_a_bad_baseline_is_refused() {
    level
    echo '{"version": 1, "figures": {}}' >empty.json
    gravsim 2 bench level.yaml --baseline empty.json
    has stderr 'no figure for'
    gravsim 2 bench level.yaml --baseline missing.json
    gravsim 2 bench level.yaml --threshold 5
}

test_a_budget_that_no_tick_meets_is_a_finding() {
    level
    gravsim 1 bench level.yaml --budget 0.000001 --format csv
    same "$(figure ticks_over_budget)" 30
}

test_json_forms() {
    level
    gravsim 0 bench level.yaml --format github --chrome trace.json
    python3 - <<'END'
import json
entries = json.load(open("stdout"))
assert all(sorted(entry) == ["name", "unit", "value"] for entry in entries)
assert {"name": "zone_tests", "unit": "count", "value": 300} in entries
slices = [event for event in json.load(open("trace.json"))["traceEvents"] if event["ph"] == "X"]
ticks = {event["args"]["tick"]: event for event in slices if event["name"] == "tick"}
assert sorted(ticks) == list(range(1, 31))
for event in slices:
    tick = ticks[event["args"]["tick"]]
    assert event["name"] == "output" or tick["ts"] <= event["ts"] <= tick["ts"] + tick["dur"] + 1e-3
END
}

test_sweeps_scale_the_counts() {
    level
    gravsim 0 bench level.yaml --sweep attractors=4,100 --format csv --plot scaling.svg
    same "$(cells stdout attractors | xargs)" '4 100'
    xmllint --noout scaling.svg
    gravsim 0 bench level.yaml --sweep bodies=1,20 --format csv
    same "$(cells stdout closest_point_calls | xargs)" '30 600'
    gravsim 0 bench level.yaml --sweep threads=1,2 --format csv
    same "$(cells stdout threads | xargs)" '1 2'
    gravsim 2 bench level.yaml --sweep zones=1,2
}

run_tests
