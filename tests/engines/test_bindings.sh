#!/usr/bin/env bash
# The C# binding and the Python example of scenarios/engines, on the shared library.
# shellcheck source=tests/support/check.sh
. "$(dirname "$0")/../support/check.sh"

ENGINES=$ROOT/scenarios/engines
export PYTHONDONTWRITEBYTECODE=1

# need PROGRAM...
need() {
    [ -z "${INSTRUMENTED:-}" ] || skip 'a build for sanitizers or coverage has no shared library'
    for program; do
        command -v "$program" >/dev/null || skip "$program is not installed"
    done
    ln -s "${GRAVSIM%/*}/libgravsim.so" .
    ln -s libgravsim.so libgravsim.so.1
    export LD_LIBRARY_PATH=$PWD
}

# csharp FILE: runs it with the binding.
csharp() {
    mcs -unsafe -warnaserror -out:program.exe "$ENGINES"/{Gravsim,Structs}.cs "$1" >&2
    mono program.exe
}

# The compiler judges the sizes, offsets and values in the file `layouts`.
agrees_with_the_header() {
    has layouts 'MEMBER(gs_body_state, velocity, 24, 24)'
    cc -fsyntax-only -I"$ROOT/lib/include" -include gravsim.h -x c layouts \
        -D'VALUE(name, value)=_Static_assert(name == value, #name)' \
        -D'SIZE(type, size)=_Static_assert(sizeof(type) == size, #type)' \
        -D'MEMBER(type, name, at, size)=_Static_assert(offsetof(type, name) == at && sizeof((type){0}.name) == size, #name)'
}

# The manual's table is the one list of what a binding may mirror.
mirrored() {
    sed -n '/^| Mirrored/,/^$/s/^| \([^|]*\)|.*/\1/p' "$ROOT/man/gravsim-engines.7.md" | grep -oE 'gs_\w+' | sort
}

structs() {
    sed -n 's/^SIZE(\(\w*\),.*/\1/p' layouts | sort
}

test_the_csharp_structs_are_the_librarys() {
    need mcs mono
    csharp "$ROOT/tests/engines/Layouts.cs" >layouts
    agrees_with_the_header
    same "$(structs)" "$(mirrored)"
}

test_the_python_structs_are_the_librarys() {
    need python3
    PYTHONPATH=$ENGINES python3 "$ROOT/tests/engines/layouts.py" >layouts
    agrees_with_the_header
    same "$(structs | comm -23 - <(mirrored))" ''
}

# The coin's edge is 10.5 pi / 2 - 1 = 15.5 m off, at 5 m/s after 0.04 s lost in starting. In a
# second the ball rises 10 - 5 m, less g / (2 rate) for the tick's order of velocity and position.
test_the_csharp_example() {
    need mcs mono
    same "$(csharp "$ENGINES/Example.cs")" 'hero takes the coin after 3.1 s
rewound, the hero is at 10.50, seen at 50 degrees
the ball was foreseen at -15.42, and is at -15.42'
}

test_the_other_csharp_calls() {
    need mcs mono
    csharp "$ROOT/tests/engines/Calls.cs"
}

# 5 m at 10 m/s^2 takes a second.
test_the_python_example() {
    need python3
    exits 0 python3 "$ENGINES/example.py"
    same "$(head -n 3 stdout)" 'the ball lands at 10.50 after 1.0 s
without the planet, the run is another
rewound, the run is the same'
    has stdout "<text>:2:1: unknown body key 'raduis'; did you mean 'radius'?"
}

run_tests
