#!/usr/bin/env bash
# Levels that react and move, as an editor exports them.
# shellcheck source=tests/support/check.sh
. "$(dirname "$0")/../support/check.sh"
# shellcheck source=tests/scenario/models.sh
. "$ROOT/tests/scenario/models.sh"

HALF_ROOT=0.70710678

# animated TOP_NODES NODES CHANNEL...: level.gltf, where a channel is
# "CLIP NODE PATH INTERPOLATION TIMES VALUES" and the last two have commas between their numbers.
animated() {
    gltf "$1" "$2" | python3 "$ROOT/tests/models/animate.py" "${@:3}" >level.gltf
}

import_level() {
    gravsim 0 import level.gltf -o level.yaml "$@"
}

# at TIME X,Y,Z [SCENARIO]: the closest point to that one, then.
at() {
    closest "${3:-level.yaml}" "$2" --time "$1" | awk -F '[, ]' '{ printf "%g,%g,%g\n", $1 + 0, $2 + 0, $3 + 0 }' |
        sed 's/-0\(,\|$\)/0\1/g'
}

test_each_interpolation_is_followed() {
    local lift='{"name": "Lift", "mesh": 0}'
    animated 0 "$lift" 'up 0 translation LINEAR 1,3 0,0,0,0,8,0'
    import_level
    has level.yaml 'motion: {animation: true}}'
    same "$(at 0.5 0,99,0) $(at 1.5 0,99,0) $(at 9 0,99,0)" '0,1,0 0,3,0 0,9,0'

    # A quarter of the way, the ease has 5/32 of the rise, and the tangent adds 2 s * 16 * 9/64.
    animated 0 "$lift" 'up 0 translation CUBICSPLINE 1,3 0,0,0,0,0,0,0,16,0,0,0,0,0,8,0,0,0,0'
    same "$(at 1.5 0,99,0)" '0,6.75,0'

    animated 0 "$lift" 'up 0 translation STEP 1,3 0,0,0,0,8,0'
    same "$(at 2.99 0,99,0) $(at 3 0,99,0)" '0,1,0 0,9,0'
}

test_a_step_carries_nothing_and_a_loop_does() {
    local nodes='{"name": "Deck", "mesh": 0, "scale": [9, 1, 9], "extras": {"role": "obstacle"}},
        {"name": "Hero", "translation": [0, 1.5, 0], "extras": {"role": "body", "walk": {}}}'
    animated 0,1 "$nodes" 'hop 0 translation STEP 0,1,2 0,0,0,3,0,0,0,0,0'
    import_level
    has level.yaml 'loop: true'
    gravsim 0 sweep level.yaml --vary duration=1.5,3.5 --measure Hero.x --precision 1
    same "$(cells stdout Hero.x | xargs)" '0.0 0.0'
    animated 0,1 "$nodes" 'ride 0 translation LINEAR 0,1,2 0,0,0,3,0,0,0,0,0'
    gravsim 0 sweep level.yaml --vary duration=1,4,5 --measure Hero.x --precision 1
    same "$(cells stdout Hero.x | xargs)" '3.0 0.0 3.0'
}

test_an_animated_parent_swings_and_scales_what_is_below_it() {
    # A whole turn about x, through the poles of the Euler angles, of an arm that grows to 3 times.
    animated 0 '{"translation": [100, 0, 0], "children": [1]}, {"name": "Hub", "children": [2]},
        {"translation": [0, 6, 0], "children": [3]},
        {"name": "Moon", "translation": [0, 4, 0], "extras": {"shape": "sphere", "radius": 1}}' \
        "turn 1 rotation LINEAR 0,1,2,3,4 0,0,0,1,$HALF_ROOT,0,0,$HALF_ROOT,1,0,0,0,-$HALF_ROOT,0,0,$HALF_ROOT,0,0,0,1" \
        'grow 3 scale LINEAR 0,2,4 1,1,1,3,3,3,1,1,1'
    import_level
    lacks stderr note
    same "$(at 1 100,0,0) $(at 2 100,0,0) $(at 7 100,0,0)" '100,0,8 100,-7,0 100,0,-8'
    same "$(at 0.5 100,0,0)" '100,6.01,6.01'
    # The file's z is up, and its unit is 2 m.
    import_level --up z --unit 2
    same "$(at 1 200,0,0) $(at 2 200,0,0)" '200,16,0 200,0,14'
}

test_a_mirrored_mesh_turns_about_its_node_wherever_it_is_put() {
    animated 0 '{"name": "Door", "mesh": 1, "scale": [1, -1, 1]}' \
        "open 0 rotation LINEAR 0,2 0,0,0,1,0,$HALF_ROOT,0,$HALF_ROOT" 'sink 0 translation LINEAR 0,2 0,0,0,0,-5,0'
    import_level
    has stderr "'Door': it follows the first of its clips"
    same "$(span level.yaml --time 2)" '0,-2,-1 3,0,0'
    same "$(span level.yaml --time 2 --set attractors.Door.motion.clip=sink)" '0,-7,0 1,-5,3'
    same "$(span level.yaml --time 2 --set 'attractors.Door.position=[10,0,0]')" '10,-2,-1 13,0,0'
    same "$(span level.yaml --time 2 --set 'attractors.Door.world_position=[0,10,0]')" '0,8,-1 3,10,0'
    gravsim 2 check level.yaml --set attractors.Door.motion.clip=shut
    has stderr "no clip named 'shut' moves the node 'Door'"
}

test_an_fbx_is_animated() {
    local second=46186158000
    fbx '+0 +1 +2' | sed '/^Objects: {/a\
AnimationStack: 3, "AnimStack::Take", "" {\n}\nAnimationLayer: 4, "AnimLayer::Base", "" {\n}\
AnimationCurveNode: 5, "AnimCurveNode::T", "" {\n}\nAnimationCurve: 6, "AnimCurve::", "" {\
KeyTime: *2 {\na: 0,'$((2 * second))'\n}\nKeyValueFloat: *2 {\na: 0,8\n}\n}
/^Connections: {/a\
C: "OO",4,3\nC: "OO",5,4\nC: "OP",5,2, "Lcl Translation"\nC: "OP",6,5, "d|Y"' >level.fbx
    gravsim 0 import level.fbx -o level.yaml
    same "$(span level.yaml --time 0.5)" '0,2,0 1,4,3'
}

test_what_cannot_move_so_is_noted() {
    animated 0,1,2,3,4 '{"name": "Egg", "extras": {"shape": "sphere", "radius": 1}},
        {"name": "Hero", "extras": {"role": "body"}}, {"name": "Rock", "mesh": 0},
        {"name": "Still", "mesh": 0, "extras": {"motion.animation": 0}}, {"name": "Held", "mesh": 0}' \
        'a 0 scale LINEAR 0,1 1,1,1,1,2,1' 'a 1 translation LINEAR 0,1 0,0,0,1,0,0' \
        'a 2 translation LINEAR 1,0 0,0,0,1,0,0' 'a 2 scale LINEAR 0,1 1,1,1' 'a 2 rotation LINEAR 0 nan,0,0,1' \
        'a 3 translation LINEAR 0,1 0,0,0,1,0,0' 'a 4 translation LINEAR 0,1 0,0,0,0,0,0'
    import_level
    has stderr "the animation of 'Egg' would shear, flatten or distort a sphere"
    has stderr "'Hero': its animation is left out"
    has stderr 'faulty or move no node (3)'
    lacks level.yaml 'animation: true'
    gravsim 2 check level.yaml --set attractors.Held.motion.animation=true
    has stderr "no animation that moves the node 'Held'"
    echo 'obstacles: [{shape: plane, motion: {animation: true}}]' >bare.yaml
    gravsim 2 check bare.yaml
    has stderr "bare.yaml:1:13: 'animation' needs a model's 'node', or 'at'"
}

# rules_level X: the island and all on it lie that far along x.
rules_level() {
    local ball='"role": "zone", "shape": "sphere", "radius": 1'
    animated 0,1,2,3,4 '
        {"name": "Ground", "extras": {"role": "obstacle", "shape": "plane"}},
        {"name": "Hero", "mesh": 0, "scale": [0.4, 0.4, 0.4], "translation": [0, 0.4, 0],
         "extras": {"role": "body", "walk.air_jumps": 1, "walk": {"coyote_time": 0.1}}},
        {"name": "Star", "translation": [0, 3, 0], "extras": {'"$ball"',
         "on_enter": {"launch": {"to": {"name": "Pad: 1", "type": "Object"}, "via": "Apex, Apex.001", "duration": 1}}}},
        {"name": "Apex", "translation": [5, 9, 0]},
        {"name": "Island", "translation": ['"$1"', 0, 0], "children": [5, 6, 7, 8, 9, 10]},
        {"name": "Apex.001", "translation": [-5, 9, 0]}, {"name": "Pad: 1", "translation": [0, 5, 0]},
        {"name": "Key", "translation": [0, 3, 0], "extras": {'"$ball"', "on_enter.collect": "keys"}},
        {"name": "Lock", "extras": {'"$ball"', "needs.keys": 1, "on_enter": "- enable: Prize\n- start: Lift"}},
        {"name": "Prize", "extras": {"role": "goal", "shape": "sphere", "radius": 2, "enabled": 0}},
        {"name": "Lift", "mesh": 0, "translation": [9, 0, 0], "extras": {"role": "obstacle", "motion.waiting": 1}}' \
        'up 10 translation LINEAR 0,1 9,0,0,9,5,0'
}

test_rules_name_nodes_for_points_and_follow_a_re_export() {
    rules_level 20
    import_level
    lacks stderr note
    has level.yaml 'walk: {air_jumps: 1, coyote_time: 0.1}'
    rules_level 50
    cat >test.yaml <<END
include: level.yaml
duration: 4
bodies: [{name: Hero, inputs: [{jump: true}]}]
expect:
  - {event: launch, with: Star}
  - {event: collect, with: Key}
  - {event: start, with: Lift}
  - {event: goal, with: Prize}
  - {body: Hero, time: end, near: [50, 0, 0], within: 2.5}
END
    gravsim 0 run test.yaml --no-trace
    sed -i 's/Apex, /Apx, /' level.gltf
    gravsim 2 import level.gltf
    has stderr "node 'Star': 'level.gltf' has no node named 'Apx'; did you mean 'Apex'?"
}

test_an_imported_body_is_placed_in_the_world_and_keeps_its_size() {
    rules_level 20
    import_level
    echo '{include: level.yaml, bodies: [{name: Hero, world_position: [7, 2, -9]}]}' >test.yaml
    gravsim 0 sweep test.yaml --vary duration=0,2 --measure Hero.x --measure Hero.y --measure Hero.z --precision 2
    same "$(cells stdout Hero.x | xargs) $(cells stdout Hero.y | xargs) $(cells stdout Hero.z | xargs)" '7.00 7.00 2.00 0.40 -9.00 -9.00'
}

test_scripts_and_patrols_name_items_and_markers() {
    gltf 0,1,2,3,4,5 '{"name": "Ground", "extras": {"role": "obstacle", "shape": "cube", "size": [60, 1, 60]}},
        {"name": "Hero", "translation": [0, 1, 0], "extras": {"role": "body", "walk": {},
         "script": [{"go_to": "Coin"}, {"go_to": {"name": "Post.001", "type": "Object"}}]}},
        {"name": "Coin", "translation": [-6, 1, 0], "extras": {"role": "zone", "shape": "sphere", "radius": 1, "on_enter.collect": "coins"}},
        {"name": "Post.001", "translation": [-6, 0.5, 5]}, {"name": "Post.002", "translation": [20, 0.5, -9]},
        {"name": "Guard", "translation": [20, 1, 0], "extras": {"role": "body", "seek.target": "Hero", "seek.sight": 3,
         "seek.patrol": "Post.002, Guard", "seek.pause": 9}}' >level.gltf
    import_level
    lacks stderr note
    has level.yaml 'script: [{go_to: Coin}, {go_to: {file: level.gltf, node: Post.001}}]'
    cat >test.yaml <<END
include: level.yaml
duration: 5
expect:
  - {event: collect, with: Coin}
  - {body: Hero, time: end, near: [-6, 1, 5], within: 0.6}
  - {body: Guard, time: end, near: [20, 1, -9], within: 0.6}
END
    gravsim 0 run test.yaml --no-trace
}

test_camera_zones_and_teleporters() {
    SCENE_KEYS=', "extras": {"camera.fov": 50, "events": "[{time: 9, body: Hero, teleport: Exit}]"}' gltf 0,1,2,3,4,5,6 '
        {"name": "Home", "extras": {"shape": "sphere", "radius": 5, "on_enter.respawn": 1}},
        {"name": "Away", "translation": [90, 0, 0], "extras": {"shape": "sphere", "radius": 5}},
        {"name": "Pipe", "translation": [0, 5, 0], "extras": {"role": "teleporter", "to": "Exit", "both_ways": 1}},
        {"name": "Exit", "translation": [90, 5, 0]},
        {"name": "View", "mesh": 0, "translation": [90, 5, 0], "extras": {"role": "camera_zone", "shape": "cube", "fov": 30}},
        {"name": "Hero", "translation": [0, 5.5, 0], "extras": {"role": "body", "walk": "{}"}},
        {"name": "Dog", "translation": [0, -5.5, 0], "extras": {"role": "body", "seek.target": "Exit"}}' >level.gltf
    import_level
    has stderr "no attractor takes it as a key; it needs 'role: zone'"
    has stderr 'camera_zones: 1; bodies: 2; teleporters: 1'
    has level.yaml '  fov: 50'
    cat >test.yaml <<END
include: level.yaml
bodies: [{name: Hero, inputs: [{time: 0.5, use: true}]}]
expect:
  - {body: Hero, event: teleport, with: Pipe}
  - {body: Hero, event: enter, with: View}
  - {body: Dog, event: teleport, with: Pipe}
END
    gravsim 0 run test.yaml --no-trace
}

run_tests
