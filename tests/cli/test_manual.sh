#!/usr/bin/env bash
# The manual's examples work, and it leaves nothing out.
# shellcheck source=tests/support/check.sh
. "$(dirname "$0")/../support/check.sh"

# The tutorial's blocks build on one another, and have a test of their own.
pages() {
    find "$ROOT/README.md" "$ROOT/man" -name '*.md' ! -name '*tutorial*' | sort
}

# blocks LANGUAGE: writes each such fenced block to a file of its own.
blocks() {
    # shellcheck disable=SC2016 # the dollars are awk's
    pages | xargs -d '\n' awk -v language="$1" '
        $0 == "```" language { file = FILENAME; sub(/.*\//, "", file); file = file "-" FNR "." language; next }
        /^```/ { file = "" }
        file { print >file }'
}

test_every_scenario_loads() {
    blocks yaml
    gravsim 0 check ./*.yaml
}

test_every_command_runs() {
    blocks console
    cp -r "$ROOT/scenarios" .
    ln -s "${GRAVSIM%/*}" build
    for block in ./*.console; do
        PATH=${GRAVSIM%/*}:$PATH exits 0 bash -e "$block"
    done
}

test_every_key_and_option_is_described() {
    cat "$ROOT"/man/*.md >manual
    gravsim 0 schema
    python3 - >words <<'END'
import json
def note(node):
    print(*node.get("properties", {}), sep="\n")
    return node
json.load(open("stdout"), object_hook=note)
END
    gravsim 0 --help
    awk '/^  [a-z]/ { print $1 }' stdout | while read -r command; do
        "$GRAVSIM" "$command" --help | grep -E '^  +-' | grep -v '^  -[a-z],' | awk '{ print $1 }'
    done >>words
    [ "$(sort -u words | wc -l)" -gt 150 ]
    same "$(sort -u words | while read -r word; do grep -qwF -- "$word" manual || echo "$word"; done)" ''
}

test_every_page_that_is_cited_exists() {
    same "$(cat "$ROOT"/README.md "$ROOT"/man/*.md | grep -oE 'gravsim[a-z-]*\([0-9]\)' | sort -u | tr '(' . | tr -d ')' |
        while read -r page; do [ -f "$ROOT/man/$page.md" ] || echo "$page"; done)" ''
}

run_tests
