#!/usr/bin/env bash
# How the words of a command line are read.
# shellcheck source=tests/support/check.sh
. "$(dirname "$0")/../support/check.sh"

level() {
    echo 'attractors: [{name: home, shape: sphere, radius: 1}]' >"$1"
}

test_options_and_operands_in_any_order_and_form() {
    level a.yaml
    POSIXLY_CORRECT=1 gravsim 0 probe --precision=0 a.yaml -j1 --at -2,0,0 -3,0,0 4,0,0 -j 2 --at=-5,0,0
    same "$(cells stdout x | xargs)" '-2 -3 4 -5'
    level ./--json
    gravsim 0 probe --at 2,0,0 -- --json
    has stdout x,y,z
    printf 'x,y,z\n7,0,0\n' | gravsim 0 probe a.yaml --points - --precision 0
    same "$(cells stdout distance)" 6
}

# refused MESSAGE ARGUMENT...
refused() {
    gravsim 2 run a.yaml "${@:2}"
    same "$(cat stderr)" "gravsim: $1"
}

test_mistakes_are_named() {
    refused "unknown option '--thraeds=2'; did you mean '--threads'?" --thraeds=2
    refused "unknown option '--no-trac'; did you mean '--no-trace'?" --no-trac
    refused "unknown option '--thread'; did you mean '--threads'?" --thread
    refused "unknown option '-no-trace'; did you mean '--no-trace'?" -no-trace
    refused "unknown option '-z'; see 'gravsim run --help'" -z
    refused '--out needs a value: DIR' -o
    refused '--out needs a value: DIR' --out=
    refused '--set needs a value: KEY.PATH=VALUE' --set
    refused '--json takes no value' --json=yes
    refused "--threads must be a number from 1 to 256, not '-1'" -j -1
    refused "unexpected '-'; usage: gravsim run SCENARIO [-o DIR] [--no-trace]" -
}

run_tests
