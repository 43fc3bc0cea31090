#!/usr/bin/env bash
# Balls through the program: cases that once went wrong, spin in the traces, and materials in files.
# shellcheck source=tests/support/check.sh
. "$(dirname "$0")/../support/check.sh"

test_the_hard_cases_meet_their_expectations() {
    for scenario in "$ROOT"/tests/physics/hard_cases/*.yaml; do
        gravsim 0 run "$scenario" --no-trace
    done
}

test_spin_is_traced_only_where_a_body_has_inertia() {
    echo '{duration: 1, bodies: [{}]}' >plain.yaml
    gravsim 0 run plain.yaml -o plain
    same "$(head -1 plain/bodies.csv | sed 's/.*,//')" out_of_gravity
    echo '{duration: 1, bodies: [{inertia: 0.4, spin: [0, 180, 0]}, {}]}' >top.yaml
    gravsim 0 run top.yaml -o top --precision 3
    same "$(head -1 top/bodies.csv | cut -d, -f19-)" wx,wy,wz,qx,qy,qz,qw
    same "$(tail -2 top/bodies.csv | cut -d, -f19- | xargs)" \
        "0.000,180.000,0.000,0.000,1.000,0.000,0.000 0.000,0.000,0.000,0.000,0.000,0.000,1.000"
}

# putt FILE MATERIAL: at 2 m/s over a green that is sand from x = 1 on, it stops at 1 + 4 / 9.81.
putt() {
    cat >putt.yaml <<END
duration: 3
obstacles:
  - {shape: concave_mesh, file: $1, materials: [{name: $2, rolling: 0.5}]}
bodies: [{name: ball, position: [0, 0.02, 0], velocity: [2, 0, 0], radius: 0.02, friction: 0}]
expect: [{body: ball, column: x, equals: 1.4077, within: 0.001, time: end}]
END
}

test_materials_are_found_by_name_in_an_obj() {
    printf '%s\n' 'mtllib missing.mtl' 'v -1 0 -1' 'v -1 0 1' 'v 1 0 1' 'v 1 0 -1' 'v 9 0 1' 'v 9 0 -1' \
        'usemtl grass' 'f 1 2 3 4' 'usemtl sand' 'f 4 3 5 6' >green.obj
    putt green.obj sand
    gravsim 0 run putt.yaml --no-trace
    putt green.obj sadn
    gravsim 2 check putt.yaml
    has stderr "putt.yaml:3:"
    has stderr "did you mean 'sand'"
}

test_materials_are_found_by_name_in_a_gltf() {
    python3 - <<'END'
import base64, json, struct
corners = [(x, 0, z) for low, high in [(-1, 1), (1, 9)]
           for x, z in [(low, -1), (low, 1), (high, 1), (low, -1), (high, 1), (high, -1)]]
data = b"".join(struct.pack("<3f", *corner) for corner in corners)
json.dump({
    "asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
    "materials": [{"name": "grass"}, {"name": "sand"}],
    "meshes": [{"primitives": [{"attributes": {"POSITION": i}, "material": i} for i in (0, 1)]}],
    "accessors": [{"bufferView": 0, "byteOffset": 72 * i, "componentType": 5126, "count": 6,
                   "type": "VEC3"} for i in (0, 1)],
    "bufferViews": [{"buffer": 0, "byteLength": len(data)}],
    "buffers": [{"byteLength": len(data),
                 "uri": "data:application/octet-stream;base64," + base64.b64encode(data).decode()}],
}, open("green.gltf", "w"))
END
    putt green.gltf sand
    gravsim 0 run putt.yaml --no-trace
}

run_tests
