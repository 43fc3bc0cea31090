#!/usr/bin/env bash
# shellcheck source=tests/support/check.sh
. "$(dirname "$0")/../support/check.sh"

test_each_place_meets_its_expectations_at_any_rate() {
    local place rate
    for place in "$ROOT"/tests/character/places/*.yaml; do
        for rate in 20 60 1000; do
            "$GRAVSIM" run "$place" --no-trace --set "rate=$rate"
        done
    done
}

run_tests
