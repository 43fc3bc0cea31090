#!/usr/bin/env bash
# shellcheck source=tests/support/check.sh
. "$(dirname "$0")/../support/check.sh"

OBJECTS=$(dirname "$GRAVSIM")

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

# A header and the source of its name count as one file.
test_no_files_include_each_other_in_a_circle() {
    (cd "$ROOT/lib" && grep -rE '^#include "(base|core|load|tools)/' base core load tools) |
        sed -E 's/\.[ch]:#include "/ /; s/\.h".*//' >edges
    has edges 'tools/lint/lint tools/lint/survey'
    exits 0 tsort edges
}

test_the_tools_include_nothing_of_the_core() {
    cd "$ROOT"
    same "$(grep -r '#include "core/' cli lib/tools || true)" ''
    same "$(grep -r --include='*.h' '#include "core/' lib/load || true)" ''
}

# symbols hidden|undefined FOLDER...: of the objects that the folders' sources were built into.
symbols() {
    local source
    (cd "$ROOT" && find "${@:2}" -name '*.c') | while read -r source; do
        find "$OBJECTS/$(dirname "$source")" -name "$(basename "$source" .c).*o"
    done | xargs readelf --syms --wide | awk -v which="$1" '
        $5 == "GLOBAL" && (which == "hidden" ? $6 == "HIDDEN" && $7 != "UND" : $7 == "UND") { print $8 }' |
        sort -u
}

test_the_tools_call_only_what_the_core_exports() {
    [ -d "$OBJECTS/lib/core" ] || skip "the objects of $GRAVSIM are not beside it"
    symbols hidden lib/core >private
    symbols undefined cli lib/tools >wanted
    has private gs_scene_cast
    has wanted gs_sim_cast
    same "$(comm -12 private wanted)" ''
}

test_the_library_allocates_only_through_the_host() {
    cd "$ROOT/lib"
    same "$(grep -rlE '\b(malloc|calloc|realloc|aligned_alloc|strdup|free)\([^)]' base core load)" base/memory.c
}

test_each_header_compiles_alone_and_with_all_the_others() {
    [ -z "${INSTRUMENTED:-}" ] || skip 'the headers are the same for every build'
    local headers flags=(-std=c11 -D_DEFAULT_SOURCE -DGS_WIDTH=128 -DGS_MAX_WIDTH=128 -fsyntax-only
        -Werror=implicit-function-declaration -I"$ROOT/lib" -I"$ROOT/lib/include")
    mapfile -t headers < <(find "$ROOT"/cli "$ROOT"/lib/{base,core,load,tools} -name '*.h' | sort)
    exits 0 "${CC:-cc}" "${flags[@]}" -x c "${headers[@]}"
    printf '#include "%s"\n' "${headers[@]}" >all.c
    exits 0 "${CC:-cc}" "${flags[@]}" all.c
}

run_tests
