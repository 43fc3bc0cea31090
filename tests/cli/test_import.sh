#!/usr/bin/env bash
# shellcheck source=tests/support/check.sh
. "$(dirname "$0")/../support/check.sh"
# shellcheck source=tests/scenario/models.sh
. "$ROOT/tests/scenario/models.sh"

QUARTER_TURN_Z='[0, 0, 0.70710678, 0.70710678]'
EIGHTH_TURN_Z='[0, 0, 0.38268343, 0.92387953]'

# level TOP_NODES NODES [MORE_KEYS]
level() {
    gltf "$@" >level.gltf
    gravsim 0 import level.gltf -o level.yaml
}

test_a_mirrored_nested_and_unevenly_scaled_node_lands_where_it_should() {
    # The box (0..1, 0..2, 0..3) is scaled to (-2..0, 0..2, 0..1.5), moved to x = 1..3, turned to
    # (-2..0, 1..3, 0..1.5), scaled to (-6..0, 1..3, 0..1.5) and moved to x = 4..10.
    level 0 '{"name": "Level", "children": [1]},
        {"name": "Wing", "translation": [10, 0, 0], "scale": [3, 1, 1], "children": [2]},
        {"name": "Room", "rotation": '"$QUARTER_TURN_Z"', "children": [3]},
        {"name": "Box", "mesh": 1, "translation": [3, 0, 0], "scale": [-2, 1, 0.5]}'
    convert level.gltf level.glb glb2
    convert level.gltf level.fbx fbxa
    convert level.gltf level.obj
    for model in level.gltf level.glb level.fbx level.obj; do
        gravsim 0 import $model -o level.yaml
        has level.yaml "file: $model, node: "
        same "$(closest level.yaml 20,20,20)" '10.000,3.000,1.500 0'
        same "$(closest level.yaml -20,-20,-20)" '4.000,1.000,0.000 0'
        same "$(closest level.yaml 7,2,1.4)" '7.000,2.000,1.500 1'
    done
}

test_a_sheared_node_keeps_its_form() {
    # The cube's edge at (0, sqrt 2) stays; that at (sqrt 2, 0) is stretched and mirrored.
    level 0 '{"scale": [-3, 1, 1], "children": [1]}, {"mesh": 0, "rotation": '"$EIGHTH_TURN_Z"'}'
    same "$(closest level.yaml 9,0,0)" '4.243,0.000,0.000 0'
    same "$(closest level.yaml 0,9,0)" '0.000,1.414,0.000 0'
    same "$(closest level.yaml 0,0,0.9)" '0.000,0.000,1.000 1'
}

test_a_re_export_moves_meshes_primitives_and_bodies() {
    nodes() {
        echo '{"translation": ['"$1"', 0, 0], "children": [1, 2, 3]}, {"name": "Rock", "mesh": 0},
            {"name": "Moon", "translation": [0, 50, 0], "scale": [2, 2, 2], "extras": {"shape": "sphere", "radius": 3}},
            {"name": "Hero", "translation": [0, 5, 0], "extras": {"role": "body"}}'
    }
    level 0 "$(nodes 0)"
    gltf 0 "$(nodes 100)" >level.gltf
    same "$(closest level.yaml 100,3,0)" '100.000,1.000,0.000 0'
    same "$(closest level.yaml 100,60,0)" '100.000,56.000,0.000 0'
    gravsim 0 sweep level.yaml --vary duration=0 --measure Hero.x --measure Hero.y --precision 1
    same "$(cells stdout Hero.x) $(cells stdout Hero.y)" '100.0 5.0'
    gltf 0 '{"name": "Rocks", "mesh": 0}' >level.gltf
    gravsim 2 check level.yaml
    has stderr "has no node named 'Rock'; did you mean 'Rocks'?"
}

test_sizes_from_a_mesh_follow_it_when_its_scale_is_applied() {
    nodes() {
        echo '{"name": "Planet", "mesh": 0, '"$1"' "extras": {"shape": "sphere"}},
            {"name": "Ball", "mesh": 0, '"$1"' "translation": [0, 30, 0], "extras": {"role": "body"}}'
    }
    level 0,1 "$(nodes '"scale": [8, 8, 8],')"
    rests_at() {
        same "$(closest level.yaml 0,20,0)" "0.000,$1.000,0.000 0"
        gravsim 0 sweep level.yaml --vary duration=9 --measure Ball.y --precision 1
        same "$(cells stdout Ball.y)" "$((2 * $1)).0"
    }
    rests_at 8
    HALF='\0\0\0\x41' MINUS_HALF='\0\0\0\xc1' gltf 0,1 "$(nodes '')" >level.gltf
    rests_at 8
    gltf 0,1 "$(nodes '')" >level.gltf
    rests_at 1
    # A size that is given stays.
    same "$(closest level.yaml 0,20,0 --set attractors.Planet.radius=3)" '0.000,3.000,0.000 0'
    gltf 0,1 "$(nodes '' | sed 's/"mesh": 0,//')" >level.gltf
    gravsim 2 check level.yaml
    has stderr "the node 'Planet' has no triangles to take sizes from"
}

test_a_round_shape_lies_as_its_mesh_does() {
    # A pyramid of eight sides, whose base has a radius of 2 and whose tip is at z = -6.
    printf 'v %s\n' '0 0 -6' '2 0 0' '1.414 1.414 0' '0 2 0' '-1.414 1.414 0' '-2 0 0' \
        '-1.414 -1.414 0' '0 -2 0' '1.414 -1.414 0' >it.obj
    printf 'f %s\n' '2 3 4 5 6 7 8 9' '1 3 2' >>it.obj
    printf 'f 1 %s\n' '4 3' '5 4' '6 5' '7 6' '8 7' '9 8' '2 9' >>it.obj
    echo 'attractors: [{name: it, shape: cone, at: {file: it.obj, node: object, fit: true}}]' >it.yaml
    same "$(closest it.yaml 0,0,-9)" '0.000,0.000,-6.000 0'
    same "$(closest it.yaml 3,4,1)" '1.200,1.600,0.000 0'
    gravsim 2 check it.yaml --set attractors.it.shape=plane
    has stderr "'fit' cannot take the sizes of a plane"
    # A box is no cylinder along any axis, so that stays along y.
    level 0 '{"mesh": 1, "extras": {"shape": "cylinder"}}'
    same "$(closest level.yaml 9,9,1.5)" '2.000,2.000,1.500 0'
}

test_motion_keys_are_in_the_frame_of_their_node() {
    local pose='position: [1, 2, 3], rotation: [10, 20, 30], scale: [1, -2, 3]' scale
    for scale in '2, 2, 2' '2, -2, 2'; do
        gltf 0 '{"name": "Deck", "translation": [50, 0, 0], "scale": ['"$scale"'], "rotation": '"$QUARTER_TURN_Z}" >it.gltf
        lift() {
            echo "attractors: [{shape: triangle, points: [[1, 0, 0], [0, 2, 0], [0, 0, 3]],
                at: {file: it.gltf, node: Deck}, $1}]" >it.yaml
        }
        lift "$pose"
        expected=$(span it.yaml)
        lift "motion: {keys: [{time: 0, position: [0, 0, 0], rotation: [0, 0, 0], scale: [1, -1, 1]}, {time: 1, $pose}]}"
        same "$(span it.yaml --time 1)" "$expected"
    done
    echo 'attractors: [{shape: cube, size: 1, at: {file: it.gltf, node: Deck},
        motion: {keys: [{time: 0, position: [0, 0, 0]}, {time: 2, position: [4, 0, 0]}]}}]' >it.yaml
    same "$(span it.yaml --time 1)" '49,3,-1 51,5,1'
}

test_an_unknown_role_is_an_error() {
    gltf 0 '{"name": "Props", "extras": {"Role": "obstacel"}, "children": [1]}, {"mesh": 0}' >level.gltf
    gravsim 2 import level.gltf -o level.yaml
    has stderr "level.gltf: node 'Props': "
    has stderr "did you mean 'obstacle'?"
    gltf 0 '{"mesh": 0, "extras": {"role": 2}}' >level.gltf
    gravsim 2 import level.gltf
    gravsim 0 import level.gltf --meshes-only
}

test_extras_of_any_type() {
    for extras in '"note"' 7 '[1]' null true '{"id": 18446744073709551615, "a": "\u0000", "b": [{}]}'; do
        level 0 '{"mesh": 0, "extras": '"$extras}"
        same "$(span level.yaml)" '-1,-1,-1 1,1,1'
    done
}

test_user_properties_of_3ds_max() {
    fbx '+0 +1 +2' 'P: "UDP3DSMAX", "KString", "", "U", "Shape = cube&cr;&lf;name = &quot;A b&quot;&cr;&lf;role=obstacle&cr;&lf;LOD = 1"' >it.fbx
    gravsim 0 import it.fbx
    has stdout 'obstacles:'
    has stdout '{name: "A b", shape: cube, at:'
    has stderr "the property 'LOD' is left out"
}

test_meshes_that_touch_share_a_group() {
    # A chain of three, two bars that cross with no corner in the other, and two whose boxes overlap.
    level 0,1,2,3,4,5,6 '{"name": "A", "mesh": 0}, {"name": "B", "mesh": 0, "translation": [4.005, 0, 0]},
        {"name": "C", "mesh": 0, "translation": [2, 0.5, 0]},
        {"name": "D", "mesh": 0, "translation": [50, 0, 0], "scale": [9, 1, 1]},
        {"name": "E", "mesh": 0, "translation": [53, 1.5, 2], "scale": [1, 1, 9]},
        {"name": "F", "mesh": 0, "translation": [99, 0, 0], "rotation": '"$EIGHTH_TURN_Z"'},
        {"name": "G", "mesh": 0, "translation": [100.5, 1.5, 0], "rotation": '"$EIGHTH_TURN_Z"'}'
    same "$(grep -o 'group: [A-Z]' level.yaml | cut -c8 | xargs)" 'A A A D D'
    gravsim 0 import level.gltf --gap 0.001
    same "$(grep -c group: stdout)" 4
    gravsim 0 import level.gltf --no-groups
    lacks stdout group:
}

test_primitives_touch_too_but_what_floats_in_a_hollow_world_does_not() {
    level 0,1,2,3 '{"name": "Shell", "extras": {"shape": "sphere", "radius": 50, "inside": "invert"}},
        {"name": "A", "extras": {"shape": "sphere", "radius": 2}},
        {"name": "B", "translation": [3, 0, 0], "extras": {"shape": "sphere", "radius": 2}},
        {"name": "C", "mesh": 0, "translation": [-3, 0, 0]}'
    same "$(grep -o 'group: [A-Z]' level.yaml | cut -c8 | xargs)" 'A A A'
}

test_properties_carry_keys_and_roles() {
    SCENE_KEYS=', "extras": {"gravity.g": 5, "author": "x"}' level 0,1,2,3,4,5 '
        {"name": "Slab", "mesh": 1, "extras": {"shape": "Cube", "range.max": 7, "disable": "[bottom, left]", "raduis": 2}},
        {"name": "Props", "extras": {"role": "obstacle"}, "children": [6]},
        {"name": "Near", "extras": {"role": "zone", "shape": "sphere", "radius": 30, "attractors": ["Slab"]}},
        {"name": "Hero", "mesh": 0, "scale": [0.3, 0.3, 0.3], "translation": [0, 9, 0], "extras": {"role": "body", "walk.speed": 0.30000001192092896}},
        {"name": "Sky", "mesh": 0, "extras": {"role": "none"}}, {"name": "Marker"},
        {"name": "Crate", "mesh": 0, "translation": [20, 0, 0]}'
    has stderr "'Slab': the property 'raduis' is left out: no attractor takes it as a key; did you mean 'radius'?"
    has stderr "the property 'author' is left out"
    has stderr "'Marker': left out"
    has level.yaml "# Note: 'Marker'"
    has level.yaml 'walk: {speed: 0.3}, at: {file: level.gltf, node: Hero, fit: true}'
    has level.yaml 'range: {max: 7}, disable: [bottom, left], at:'
    lacks level.yaml Sky
    gravsim 0 check level.yaml
    has stderr '1 attractor, 1 obstacle, 1 zone, 1 body'
    same "$(closest level.yaml 0.5,5,9)" '0.500,2.000,3.000 0'
    gravsim 0 probe level.yaml --at 0.5,5,1
    same "$(cells stdout gy)" -5.000000
    gravsim 0 import level.gltf --meshes-only -o level.yaml --json
    has stdout '"attractors": 4'
}

test_fbx_properties() {
    gltf 0 '{"children": [1]}, {"name": "Moon", "mesh": 0}' >level.gltf
    convert level.gltf plain.fbx fbxa
    sed '/Model::Moon", "Mesh"/,/Properties70/s/Properties70: *{/&\nP: "shape", "KString", "", "U", "sphere"\nP: "factor", "double", "Number", "U", 0.5/' \
        plain.fbx >level.fbx
    gravsim 0 import level.fbx
    has stdout 'shape: sphere'
    has stdout 'factor: 0.5'
    lacks stdout Note
    # A file from any other program means the unit that it declares: here centimetres.
    sed -i 's/(Assimp)//' level.fbx
    gravsim 0 import level.fbx -o level.yaml
    has stderr 'a unit of 0.01 m'
    same "$(closest level.yaml 5,0,0)" '0.010,0.000,0.000 0'
}

test_a_bad_property_names_its_node_and_leaves_the_earlier_file() {
    gltf 0 '{"name": "Moon", "extras": {"shape": "sphere", "radius": -1}}' >level.gltf
    cube_obj >cube.obj
    gravsim 0 import cube.obj -o level.yaml
    cp level.yaml earlier
    gravsim 2 import level.gltf -o level.yaml
    has stderr "level.gltf: node 'Moon': 'radius' must be above 0"
    cmp level.yaml earlier
    gravsim 2 import level.gltf -o level.gltf
    has level.gltf asset
}

test_an_oval_primitive_falls_back_to_its_mesh() {
    level 0 '{"name": "Egg", "mesh": 0, "scale": [1, 2, 1], "extras": {"shape": "sphere", "radius": 1}}'
    has stderr "'Egg': its scale would distort a sphere"
    same "$(closest level.yaml 9,9,9)" '1.000,2.000,1.000 0'
}

test_axes_and_units() {
    gltf 0 '{"mesh": 1, "translation": [100, 200, 300], "scale": [100, 100, 100]}' >level.gltf
    far_corner() {
        gravsim 0 import level.gltf -o level.yaml --unit cm "${@:2}"
        closest level.yaml "$1"
    }
    same "$(far_corner 50,50,50)" '2.000,4.000,6.000 0'
    same "$(far_corner 50,50,-50 --up z)" '2.000,6.000,-4.000 0'
    same "$(far_corner 50,50,-50 --left-handed)" '2.000,4.000,-6.000 0'
    same "$(far_corner 50,50,50 --up z --left-handed)" '2.000,6.000,4.000 0'
    same "$(closest level.yaml 1.1,4,3)" '1.000,4.000,3.000 1'
}

test_any_names_can_be_told_apart() {
    level 0,1,2,3 '{"name": "Cube", "mesh": 0}, {"name": "Cube", "mesh": 0, "translation": [10, 0, 0]},
        {"name": "été: \"#1\", [x]\n", "mesh": 0, "translation": [20, 0, 0]}, {"name": "null", "mesh": 0, "translation": [30, 0, 0]}'
    gravsim 0 probe level.yaml --at 0,2,0 10,2,0 20,2,0 30,2,0
    has stdout ',Cube,'
    has stdout ',Cube (2),'
    has stdout ',"été: ""#1"", [x]_",'
    has stdout ',null,'
}

# U+009F is what a name in Latin-1 often becomes; YAML takes U+0085 and U+2028 for line ends.
test_names_with_characters_that_yaml_must_escape() {
    for name in $'a\xc2\x9fb' $'a\xc2\x85b' $'a\xe2\x80\xa8b'; do
        echo "{\"asset\": {\"version\": \"2.0\"}, \"nodes\": [{\"name\": \"$name\",
            \"extras\": {\"shape\": \"sphere\", \"radius\": 1, \"colour\": 2}}]}" >level.gltf
        gravsim 0 import level.gltf -o level.yaml
        has level.yaml "# Note: 'a?b': the property 'colour'"
        gravsim 0 probe level.yaml --at 0,3,0
        same "$(cells stdout attractor)" "$name"
    done
}

test_a_numbered_name_replaces_no_other_item() {
    level 0,1,2 '{"name": "A (3)", "mesh": 0}, {"name": "A", "mesh": 0, "translation": [10, 0, 0]},
        {"name": "B", "mesh": 0, "translation": [20, 0, 0], "extras": {"name": "A"}}'
    same "$(grep -c concave_mesh level.yaml)" 3
}

test_a_small_mesh_touches_the_edge_of_a_turned_mirrored_and_stretched_one() {
    # The long one's top edge runs along z at a height of 1.414, through the middle of a low face.
    level 0,1,2 '{"name": "A", "mesh": 0, "translation": [5, 0, 0], "scale": [-1, 1, 40], "rotation": '"$EIGHTH_TURN_Z"'},
        {"name": "B", "mesh": 0, "translation": [5.3, 2.42, 30]},
        {"name": "C", "mesh": 0, "translation": [5.3, 2.43, -30]}'
    same "$(grep group: level.yaml | grep -o 'name: .' | xargs)" 'name: A name: B'
}

test_only_an_imported_scenario_is_replaced() {
    cube_obj >level.obj
    echo 'duration: 3' >mine.yaml
    gravsim 2 import level.obj -o mine.yaml
    has stderr 'mine.yaml: this is not an imported scenario'
    same "$(cat mine.yaml*)" 'duration: 3'
    touch level.yaml
    gravsim 0 import level.obj -o level.yaml
    gravsim 0 import level.obj -o level.yaml --unit cm
    has level.yaml 'unit: 0.01'
}

test_an_edited_import_is_not_replaced() {
    cube_obj >level.obj
    gravsim 0 import level.obj -o level.yaml
    for edit in 's/node: object/&, factor: 2/' '1i # mine' '3a duration: 3' '/^  - /d' '3s/$/ mine/'; do
        sed "$edit" level.yaml | tee edited.yaml >kept
        gravsim 2 import level.obj -o edited.yaml
        has stderr 'put any edits in a scenario that includes it'
        cmp edited.yaml kept
    done
    # Saving it on Windows is no edit.
    { printf '\xef\xbb\xbf' && sed 's/$/\r/' level.yaml | head -c -2; } >saved.yaml
    gravsim 0 import level.obj -o saved.yaml --unit cm
    has saved.yaml 'unit: 0.01'
}

test_an_import_without_a_checksum_is_replaced_only_by_the_same() {
    cube_obj >level.obj
    gravsim 0 import level.obj -o level.yaml
    grep -v Checksum level.yaml | tee old.yaml >kept
    gravsim 2 import level.obj -o old.yaml --unit cm
    cmp old.yaml kept
    gravsim 0 import level.obj -o old.yaml
    cmp old.yaml level.yaml
}

test_the_model_is_named_from_the_scenario() {
    mkdir art
    cube_obj >'art/my level.obj'
    gravsim 0 import 'art/my level.obj' -o tests/new/level.yaml
    has tests/new/level.yaml 'file: "../../art/my level.obj"'
    gravsim 0 check tests/new/level.yaml
}

test_gravity_volumes_and_colliders() {
    level 0,1 '{"name": "Lift", "translation": [50, 0, 0], "extensions": {"OMI_physics_body": {"trigger": {"shape": 0}},
            "OMI_physics_gravity": {"type": "directional", "gravity": 2, "directional": {"direction": [1, 0, 0]}}}},
        {"name": "Pole", "extensions": {"OMI_physics_body": {"collider": {"shape": 1}, "motion": {"type": "dynamic"}}}}' \
        '"extensionsUsed": ["OMI_seat"], "extensions": {"OMI_physics_gravity": {"gravity": 4},
         "OMI_physics_shape": {"shapes": [{"type": "box", "box": {"size": [4, 4, 4]}},
                                          {"type": "capsule", "capsule": {"radius": 1, "height": 5}}]}}'
    has stderr 'the glTF extension OMI_seat is left out'
    has stderr "'Pole': its dynamic motion is left out"
    has level.yaml '{name: Pole, shape: capsule, radius: 1, length: 3,'
    gravsim 0 probe level.yaml --at 51,1,0 51,-1,0 53,0,0 --precision 0
    same "$(cells stdout gx | xargs); $(cells stdout gy | xargs)" '2 2 0; -4 -4 -4'
}

test_the_shapes_of_colliders_and_triggers() {
    collider() {
        level 0 '{"name": "It", "translation": [10, 0, 0], "extensions": {"OMI_physics_body": {"'"${2:-collider}"'": {"shape": 0}}}}' \
            '"extensions": {"OMI_physics_shape": {"shapes": ['"$1"']}}'
        sed -E 's/^(obstacles|zones):/attractors:/' level.yaml >pulls.yaml
    }
    collider '{"type": "capsule", "capsule": {"height": 10, "radiusBottom": 3, "radiusTop": 3}}'
    has level.yaml 'shape: capsule, radius: 3, length: 10,'
    collider '{"type": "capsule"}'
    has level.yaml 'shape: capsule, radius: 0.5, length: 1,'
    collider '{"type": "cylinder", "cylinder": {"height": 4, "radiusBottom": 1, "radiusTop": 3}}'
    same "$(closest pulls.yaml 20,9,0) $(closest pulls.yaml 12,-9,0)" '13.000,2.000,0.000 0 11.000,-2.000,0.000 0'
    collider '{"type": "trimesh", "trimesh": {"mesh": 1}}'
    has level.yaml obstacles:
    same "$(span pulls.yaml)" '10,0,0 11,2,3'
    collider '{"type": "convex", "convex": {"mesh": 1}}' trigger
    has level.yaml '{name: It, shape: convex_mesh, file: level.gltf, node: "It[trigger]"}'
    lacks level.yaml attractors:
}

test_a_volume_without_a_zone_pulls_nowhere() {
    level 0 '{"name": "Well", "mesh": 0, "extensions": {"OMI_physics_body": {"trigger": {"shape": 0}},
            "OMI_physics_gravity": {"type": "point", "gravity": 2}}}' \
        '"extensions": {"OMI_physics_shape": {"shapes": [{"type": "convex", "convex": {"mesh": -1}}]}}'
    has stderr "'Well': its gravity is left out"
    lacks level.yaml 'shape: sphere'
    has level.yaml 'shape: concave_mesh'
}

test_models_with_nothing_in_them() {
    : >empty.glb
    gravsim 2 import empty.glb -o level.yaml
    has stderr "'empty.glb' is empty"
    gltf 0 '{"name": "Nothing"}' >level.gltf
    gravsim 2 import level.gltf -o level.yaml
    has stderr "'level.gltf' has no triangles"
    same "$(echo level.y*)" 'level.y*'
}

# shared_level NAME START ATTRACTOR: a ball from START is pulled by ATTRACTOR, and meets a solid.
shared_level() {
    need_data "levels/$1.glb"
    gravsim 0 import "$DATA/levels/$1.glb" -o level.yaml
    cat >drop.yaml <<END
include: level.yaml
duration: 2
bodies: [{name: ball, position: [$2], radius: 0.2}]
expect: [{event: contact}, {column: attractor, is: $3, time: 0}]
END
    gravsim 0 run drop.yaml -o out
    gravsim 0 plot drop.yaml -o level.svg
    has level.svg '</svg>'
}

test_shared_earth() { shared_level earth_millionth_scale 8,0,0 EarthGravity; }
test_shared_ramp() { shared_level ramp_gravity 0,-3,-2 RampGravity; }
test_shared_rounded_cube() { shared_level rounded_cube 0,0,2 RoundedCubeGravity; }

test_an_import_that_is_out_of_date_is_noted() {
    local rock='{"name": "Rock", "mesh": 0, "extras": {"priority": 1, "factor": 2}}' command
    level 0 "$rock"
    echo '{include: level.yaml, attractors: [{name: Rock, factor: 3}], duration: 0.1}' >play.yaml
    gltf 0,1 '{"name": "Lamp"},
        {"name": "Rock", "mesh": 1, "translation": [1, 2, 3], "extras": {"factor": 2, "priority": 1}}' >level.gltf
    gravsim 0 check play.yaml
    lacks stderr 'out of date'

    gltf 0 "${rock/1,/2,}" >level.gltf
    gravsim 0 check play.yaml
    has stderr 'note: level.yaml is out of date'
    gltf 0,1 "$rock"', {"name": "Step", "mesh": 0}' >level.gltf
    for command in check 'test --update'; do
        # shellcheck disable=SC2086 # two words
        gravsim 0 $command play.yaml
        same "$(grep -c 'level.yaml is out of date' stderr)" 1
    done
    gravsim 0 import level.gltf -o level.yaml
    gravsim 0 check play.yaml
    lacks stderr 'out of date'
}

test_a_model_in_place_of_a_scenario_is_sent_to_import() {
    cube_obj >cube.obj
    echo 'include: cube.obj' >play.yaml
    for file in cube.obj play.yaml; do
        gravsim 2 explore $file
        has stderr "'cube.obj' is a model; make a scenario of it with 'gravsim import'"
    done
}

test_an_export_from_blender_without_properties_is_noted() {
    local by_blender='s/"version": "2.0"/&, "generator": "Khronos glTF Blender I\/O"/'
    gltf 0 '{"mesh": 0}' | sed "$by_blender" >bare.gltf
    gravsim 0 import bare.gltf
    has stderr 'tick Include > Custom Properties'
    gltf 0 '{"mesh": 0, "extras": {"priority": 1}}' | sed "$by_blender" >full.gltf
    gravsim 0 import full.gltf
    lacks stderr 'Custom Properties'
}

run_tests
