#!/usr/bin/env bash
# The example scenario of the specification, when the test data has it.
# shellcheck source=tests/support/check.sh
. "$(dirname "$0")/../support/check.sh"

test_the_example_runs_as_written_and_fills_all_five_traces() {
    need_data spec.md
    awk '/^```/ && inside { exit } inside; /^```yaml/ { inside = 1 }' "$DATA/spec.md" >example.yaml
    gravsim 0 run example.yaml
    cd out/example
    # Ten seconds at 60 ticks, and the start.
    same "$(cells bodies.csv body | sort | uniq -c | xargs)" '601 ball 601 guard 601 hero'
    same "$(cells camera.csv tick | wc -l)" 601
    has events.csv ,hero,jump,
    has events.csv 300,5.000000,hero,teleport,
    # Once the hero has gone to the box, the guard's way there is through the pipe.
    has paths.csv ,pipe,
    same "$(cells shots.csv event | head -n 1)" start
    has shots.csv ,contact,box
}

run_tests
