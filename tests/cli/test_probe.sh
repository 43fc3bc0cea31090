#!/usr/bin/env bash
# shellcheck source=tests/support/check.sh
. "$(dirname "$0")/../support/check.sh"

twins() {
    cat >twins.yaml <<'END'
attractors:
  - {name: left, shape: sphere, radius: 5, position: [-15, 0, 0], factor: {default: 1, ghost: 0}}
  - {name: right, shape: sphere, radius: 5, position: [15, 0, 0]}
END
}

test_points_from_the_command_line() {
    twins
    gravsim 0 probe twins.yaml --at 0,0,0 -0.1,0,0 --at '0.1, 0, 0' --precision 4
    same "$(cells stdout gx | xargs)" '0.0000 -0.3847 0.3847'
    same "$(cells stdout attractor | xargs)" 'left left right'
}

run_tests
