#!/usr/bin/env bash
# The installed program and libraries, used from outside the checkout.
# shellcheck source=tests/support/check.sh
. "$(dirname "$0")/../support/check.sh"

build() {
    [ -z "${INSTRUMENTED:-}" ] || skip 'a build for sanitizers or coverage is not installed'
    env -u MAKEFLAGS -u MAKELEVEL make -s -C "$ROOT" BUILD="$(realpath --relative-to="$ROOT" "${GRAVSIM%/*}")" "$@"
}

install_here() {
    build install PREFIX="$PWD/usr"
    export PKG_CONFIG_PATH=$PWD/usr/lib/pkgconfig LD_LIBRARY_PATH=$PWD/usr/lib
}

# block LANGUAGE: that fenced block of the library's manual page.
block() {
    sed -n "/^\`\`\`$1\$/,/^\`\`\`\$/{//!p}" "$ROOT/man/gravsim.3.md"
}

test_the_example_builds_against_the_installed_library() {
    install_here
    block c >example.c
    local strict=(-Wall -Wextra -Wpedantic -Werror) flags
    read -ra flags < <(pkg-config --cflags --libs gravsim)
    cc -std=c11 "${strict[@]}" example.c "${flags[@]}" -o shared
    c++ -x c++ -std=c++11 "${strict[@]}" example.c "${flags[@]}" -o cpp
    cc example.c -Iusr/include usr/lib/libgravsim-core.a -lqhull_r -lsleef -lm -pthread -o static
    for program in shared cpp static; do
        same "$(./$program)" "$(block output)"
    done
}

# tests/release has the program of that release's manual, as it was, and what it printed.
test_the_program_of_release_0_1_0_compiles_and_prints_the_same() {
    install_here
    local release=$ROOT/tests/release/gravsim-0.1.0 strict=(-Wall -Wextra -Wpedantic -Werror) flags
    for library in gravsim gravsim-core; do
        read -ra flags < <(pkg-config --cflags --libs $library)
        cc -std=c11 "${strict[@]}" "$release.c" "${flags[@]}" -o c
        c++ -x c++ -std=c++11 "${strict[@]}" "$release.c" "${flags[@]}" -o cpp
        ./c | diff "$release.out" -
        ./cpp | diff "$release.out" -
    done
}

test_a_loaded_world_gives_the_numbers_of_the_command() {
    install_here
    cat >load.c <<'END'
#include <gravsim.h>
#include <stdio.h>
int main(int argc, char **argv)
{
    gs_error error;
    gs_world *world = gs_world_load(argv[1], (const char **)argv + 2, (size_t)argc - 2, &error);
    if (!world)
        return puts(error.message) < 0 ? 3 : 2;
    gs_sim *sim = gs_sim_new(world, 1, &error);
    while (gs_sim_tick(sim) < gs_world_ticks(world))
        gs_sim_step(sim, &error);
    printf("%.15f\n", gs_sim_body(sim, gs_world_count(world, GS_BODY) - 1).position.y);
}
END
    local flags scenario=usr/share/gravsim/scenarios/three_bodies.yaml
    read -ra flags < <(pkg-config --cflags --libs gravsim)
    cc load.c "${flags[@]}" -o load
    usr/bin/gravsim run $scenario --set gravity.g=5 --precision 15 -o out 2>/dev/null || [ $? = 1 ]
    same "$(./load $scenario gravity.g=5)" "$(cells out/bodies.csv y | tail -n 1)"
    exits 2 ./load $scenario gravity.gg=5
    has stdout "did you mean 'g'"
}

test_the_libraries_keep_to_themselves() {
    install_here
    local core=usr/lib/libgravsim-core
    # Draco's inline C++ is weak, and so clashes with nothing.
    same "$(nm -g --defined-only usr/lib/*.a | awk 'NF == 3 && $2 !~ /[VW]/ && $3 !~ /^gs_/')" ''
    # Exactly what the header declares is exported.
    same "$(nm -D --defined-only usr/lib/libgravsim.so | awk '{ print $3 }' | sort)" \
        "$(cc -E -Iusr/include usr/include/gravsim.h | grep -oE '\bgs_[a-z_0-9]+\(' | tr -d '(' | sort -u)"
    # The one variable is the host's allocator.
    same "$(objdump -t $core.a | grep -E ' O \.t?(data|bss)' | grep -v 'rel\.ro' | awk '{ print $NF }')" host
    nm -Du $core.so >needed
    has needed qh_new_qhull
    same "$(grep -E ' (_?exit|abort|(__)?printf(_chk)?|puts|std(out|err)|f?open|yaml_.*|ai[A-Z].*|json_.*|sin|cos|sincos|tan|a(sin|cos|tan2?)|exp|log|pow|hypot|cbrt)(@|$)' needed || true)" ''
    # Windows lacks these; see gs_alloc_bulk.
    same "$(grep -E ' (aligned_alloc|posix_memalign|reallocarray)@' needed || true)" ''
}

test_uninstall_removes_all_that_install_staged() {
    build install DESTDIR="$PWD/stage" PREFIX=/opt/games
    for file in bin/gravsim lib/libgravsim.so.1 lib/pkgconfig/gravsim.pc share/man/man1/gravsim.1 \
        share/man/man5/gravsim-scenario.5 share/bash-completion/completions/gravsim \
        share/zsh/site-functions/_gravsim share/gravsim/scenario.schema.json \
        share/gravsim/scenarios/engines/{Gravsim.cs,example.py}; do
        [ -s "stage/opt/games/$file" ] || fail "$file is not installed"
    done
    lacks stage/opt/games/lib/pkgconfig/gravsim.pc "$PWD"
    build uninstall DESTDIR="$PWD/stage" PREFIX=/opt/games
    same "$(find stage ! -type d)" ''
}

test_the_package_runs_its_own_examples() {
    command -v dpkg-shlibdeps >/dev/null || skip 'dpkg-dev is not installed'
    DPKG_DEB_COMPRESSOR_TYPE=none build deb >/dev/null
    local packages=("${GRAVSIM%/*}"/gravsim_*.deb)
    dpkg-deb -f "${packages[-1]}" Depends >depends
    has depends libassimp
    dpkg-deb -x "${packages[-1]}" root
    exits 0 root/usr/bin/gravsim test root/usr/share/gravsim/scenarios/mesh_planet.yaml
}

run_tests
