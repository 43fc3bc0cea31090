#!/usr/bin/env bash
# shellcheck source=tests/support/check.sh
. "$(dirname "$0")/../support/check.sh"

test_every_example_meets_its_goldens_and_expectations() {
    "$GRAVSIM" test "$ROOT/scenarios" --json >results 2>stderr || "$GRAVSIM" test "$ROOT/scenarios"
    # A golden only records what happened, so each example must also say what should.
    same "$(python3 -c 'import json
print(*[t["file"] for t in json.load(open("results")) if t["run"] and not t["run"]["expectations"]])')" ''
}

run_tests
