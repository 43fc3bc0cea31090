#!/usr/bin/env bash
# shellcheck source=tests/support/check.sh
. "$(dirname "$0")/../support/check.sh"

test_includes_point_one_way() {
    cd "$ROOT/lib"
    local folder allowed=gravsim folders
    # shellcheck disable=SC2016 # the backticks are Markdown
    mapfile -t folders < <(sed -n '/^# LAYERS/,/^# FIVE/s/^| `\([^|]*\)` |.*/\1/p' ../man/gravsim-architecture.7.md | tr -d '`,' | xargs -n 1)
    same "$(printf '%s/\n' "${folders[@]}" | sort)" "$(printf '%s\n' include/ base/ {core,load,tools}/*/ | sort)"
    for folder in "${folders[@]}"; do
        allowed+="|$folder"
        same "$(grep -rE '#include "[a-z]+/' "$folder" | grep -vE "\"($allowed)/[a-z_]+.h" || true)" ''
    done
}

run_tests
