#!/usr/bin/env bash
# shellcheck source=tests/support/check.sh
. "$(dirname "$0")/../support/check.sh"

# Each sh block of the page must succeed, and print every line of the text block after it.
test_the_page_does_what_it_says() {
    mkdir steps bin work
    ln -s "$GRAVSIM" bin/gravsim
    awk '/^```sh$/ { file = sprintf("steps/%02d.sh", ++step); next }
        /^```text$/ { file = sprintf("steps/%02d.shown", step); next }
        /^```/ { file = ""; next }
        file { print >file }' "$ROOT/man/gravsim-tutorial.7.md"
    local step line shown=0
    for step in steps/*.sh; do
        (cd work && PATH="$PWD/../bin:$PATH" bash -e -o pipefail "../$step") >printed 2>&1 ||
            fail "$(cat "$step" printed)"
        [ -f "${step%.sh}.shown" ] || continue
        while IFS= read -r line; do
            grep -qxF -- "$line" printed || fail "the page shows '$line', but got: $(cat printed)"
            shown=$((shown + 1))
        done <"${step%.sh}.shown"
    done
    [ $shown -ge 15 ] || fail "only $shown lines of output were checked"
    has work/out/play/explore/reach.svg Pier
    has work/quest.golden/events.csv land,Moon
}

run_tests
