#!/usr/bin/env bash
# scripts/prove-determinism asks for the same hash from other compilers and processors.
# shellcheck source=tests/support/check.sh
. "$(dirname "$0")/../support/check.sh"

test_every_feature_gives_the_pinned_hash_on_1_to_8_threads() {
    local threads hash
    for threads in 1 2 3 8; do
        hash=$("$ROOT/tests/sim/fingerprint.sh" $threads $threads "$GRAVSIM")
        [ "$hash" = "$(<"$ROOT/tests/sim/pinned_hash")" ] ||
            fail "--threads $threads gives $hash. If results were meant to change, run 'make pin'."
    done
    # The hash is worth only as much as what happens in the run.
    same "$(cells 1/whole/events.csv event | sort -u | xargs)" \
        "arrive checkpoint collect contact disable enable enter give_up goal impulse jump land launch \
leave notice patrol respawn rest return shot start teleport unreachable"
    same "$(cd 1/whole && echo *)" 'bodies.csv camera.csv events.csv paths.csv shots.csv'
}

run_tests
