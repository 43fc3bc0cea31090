#!/usr/bin/env bash
# Imports of OMI_physics_gravity, against the extension's own formulas.
# shellcheck source=tests/support/check.sh
. "$(dirname "$0")/../support/check.sh"
# shellcheck source=tests/scenario/models.sh
. "$ROOT/tests/scenario/models.sh"

FORMULAS=$ROOT/tests/models/gravity_volumes.py

# agrees MODEL REACH
agrees() {
    exits 0 python3 "$FORMULAS" "$GRAVSIM" "$1" "$2"
}

test_every_type_under_priority_replace_and_stop() {
    local parts
    for seed in $(seq "${GRAVSIM_SEEDS:-3}"); do
        mapfile -t parts < <(python3 "$FORMULAS" "$seed")
        gltf 0 "${parts[@]}" >level.gltf
        agrees level.gltf 5
    done
}

test_only_colliders_are_solid_and_nothing_but_volumes_pulls() {
    local hull='{"translation": [9, 0, 0], "name": "Hull", "extensions": {"OMI_physics_body": {"collider": {"shape": 0}}}}'
    local rest='"extensions": {"OMI_physics_gravity": {"gravity": 3},
        "OMI_physics_shape": {"shapes": [{"type": "convex", "convex": {"mesh": 0}}]}}'
    gltf 0 '{"name": "Drawn", "mesh": 0}' "$rest" >level.gltf
    gravsim 0 import level.gltf -o level.yaml
    same "$(grep -v '^#' level.yaml | cut -d , -f 1 | xargs)" 'gravity: {g: 3} obstacles: - {name: Drawn'
    gltf 0,1 '{"name": "Drawn", "mesh": 0}, '"$hull" "$rest" >level.gltf
    gravsim 0 import level.gltf -o level.yaml
    has stderr "'Drawn': left out: it is only drawn"
    has level.yaml '{name: Hull, shape: convex_mesh,'
}

test_a_point_takes_any_scale_and_its_distance_is_in_the_models_unit() {
    gltf 0 '{"scale": [1, 2, 3], "extensions": {"OMI_physics_body": {"trigger": {"shape": 0}}, "OMI_physics_gravity":
        {"type": "point", "gravity": 8, "stop": true, "point": {"unitDistance": 100}}}}' \
        '"extensions": {"OMI_physics_shape": {"shapes": [{"type": "box", "box": {"size": [300, 300, 300]}}]}}' >level.gltf
    gravsim 0 import level.gltf -o level.yaml --unit cm
    gravsim 0 probe level.yaml --at 0,0,2 --precision 4
    same "$(cells stdout gy) $(cells stdout gz)" '0.0000 -2.0000'
}

# shared_level NAME REACH
shared_level() {
    need_data "levels/$1.glb"
    agrees "$DATA/levels/$1.glb" "$2"
}

test_shared_earth() { shared_level earth_millionth_scale 35; }
test_shared_ramp() { shared_level ramp_gravity 3; }
test_shared_rounded_cube() { shared_level rounded_cube 4; }

run_tests
