#!/usr/bin/env bash
# abi.txt has a line for each public structure: its size, and its members' offsets. Those of a
# release never change while the libraries keep their number; new ones are added.
# shellcheck source=tests/support/check.sh
. "$(dirname "$0")/../support/check.sh"

RECORD=$ROOT/tests/api/abi.txt

test_a_built_game_still_fits() {
    [ "$(getconf LONG_BIT)" = 64 ] || skip 'the record is for 64 bits'
    awk '{
        printf "_Static_assert(sizeof(%s) == %d, \"%s\");\n", $1, $2, $1
        for (i = 3; i < NF; i += 2)
            printf "_Static_assert(offsetof(%s, %s) == %d, \"%s.%s\");\n", $1, $i, $(i + 1), $1, $i
    }' "$RECORD" >layout.c
    has layout.c 'offsetof(gs_body_state, velocity) == 24'
    exits 0 "${CC:-cc}" -fsyntax-only -I"$ROOT/lib/include" -include gravsim.h layout.c
}

test_every_structure_is_recorded_and_every_definition_has_room() {
    cat "$ROOT"/lib/include/gravsim/*.h >public.h
    same "$(sed -n '/^typedef struct {/,/^}/s/^} \(gs_\w*\);/\1/p' public.h | sort)" "$(cut -d ' ' -f 1 "$RECORD" | sort)"
    same "$(grep -B 1 '^} gs_\w*_def;' public.h | grep -c GS_ROOM)" "$(grep -c '^} gs_\w*_def;' public.h)"
}

run_tests
