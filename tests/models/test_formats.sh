#!/usr/bin/env bash
# The forms that exporters and packers give to each format.
# shellcheck source=tests/support/check.sh
. "$(dirname "$0")/../support/check.sh"
# shellcheck source=tests/scenario/models.sh
. "$ROOT/tests/scenario/models.sh"

BOX='0,0,0 1,2,3'

# spans MODEL SPAN [OPTION]...
spans() {
    gravsim 0 import "$1" -o it.yaml "${@:3}"
    cp stderr notes
    same "$1 $(span it.yaml)" "$1 $2"
}

# refused MODEL CAUSE
refused() {
    gravsim 2 import "$1"
    has stderr "'$1' $2"
}

# packed PRIMITIVE ACCESSORS BYTES [MORE_KEYS]: one mesh, and one view of all the bytes.
packed() {
    local size
    size=$(printf '%b' "$3" | tee it.bin | wc -c)
    cat >it.gltf <<END
{"asset": {"version": "2.0"}, "nodes": [{"mesh": 0}], "meshes": [{"primitives": [$1]}], "accessors": [$2],
 "bufferViews": [{"buffer": 0, "byteLength": $size}], "buffers": [{"byteLength": $size, "uri": "it.bin"}]${4:+, $4}}
END
}

test_a_concave_face_has_no_floor_in_its_notch() {
    printf 'v %s\n' '4 0 0' '4 0 -4' '2 0 -4' '2 0 -2' '0 0 -2' '0 0 0' >floor.obj
    echo 'f 1 2 3 4 5 6' >>floor.obj
    gravsim 0 import floor.obj -o it.yaml
    same "$(closest it.yaml 1.6,1,-2.8) $(closest it.yaml 2.4,1,-2.8)" '2.000,0.000,-2.800 0 2.400,0.000,-2.800 0'
}

test_obj_objects_and_groups_are_nodes() {
    local statement
    for statement in 'o A' 'g A' 'g A' 'o 1:B' 'g C d'; do
        printf '%s\n' "$statement" 'v 0 0 0' 'v 0 0 1' 'v 1 0 0' 'f -1 -2 -3'
    done >parts.obj
    gravsim 0 import parts.obj -o it.yaml
    gravsim 0 probe it.yaml --at 0,1,0 --explain
    same "$(cells stdout attractor | paste -sd ,)" 'A,A (2),1:B,C d'
}

test_an_obj_may_come_back_to_an_object() {
    local x=0 name
    for name in A B A B A; do
        printf '%s\n' "o $name" "v $x 0 0" "v $x 0 1" "v $x.5 0 0" 'f -1 -2 -3'
        x=$((x + 10))
    done >parts.obj
    gravsim 0 import parts.obj -o it.yaml
    gravsim 0 probe it.yaml --at 0,0.1,0 --at 10,0.1,0 --at 20,0.1,0 --at 30,0.1,0 --at 40,0.1,0
    same "$(cells stdout attractor | paste -sd ,)" A,B,A,B,A
}

test_obj_as_other_programs_write_it() {
    printf 'v %s\n' '-.5 -.5 -.5' '.5 +.5 5e-1' '.5 -.5 -.5' >plain.obj
    { cat plain.obj && printf 'f 1 2 3\n\0'; } >nul.obj
    { sed 's/$/ 0.2 0.4 0.6 1/' plain.obj && echo 'f 1 2 3'; } >colours.obj
    { tr . , <plain.obj && echo 'f -3 -2 -1'; } >commas.obj
    { printf '# from C:\\levels\\\n' && cat plain.obj && printf 'f 1/9/9 2//9\\\r\n 3/0\n'; } >joined.obj
    for model in nul.obj colours.obj commas.obj joined.obj; do
        spans $model '-0.5,-0.5,-0.5 0.5,0.5,0.5'
    done
    cube_obj | sed '2s/ -1$//' >short.obj
    refused short.obj 'has a vertex that is not three numbers at line 2'
    cube_obj | sed '9s/4/4.5/' >corner.obj
    refused corner.obj 'has a corner that is not the number of a vertex at line 9'
}

test_a_binary_stl_with_bytes_after_its_triangles() {
    cube_obj >cube.obj
    convert cube.obj cube.stl stlb
    echo >>cube.stl
    spans cube.stl '-1,-1,-1 1,1,1'
}

test_quantized_and_meshopt_gltf() {
    gltf 0 '{"name": "Box", "mesh": 1, "extras": {"shape": "cube"}}' >box.gltf
    for options in '' -c -cc -vpn '-noq -c' '-noq -kn -ke' '-cc -kn -ke'; do
        # shellcheck disable=SC2086 # several options
        gltfpack -i box.gltf -o box.glb $options
        spans box.glb "$BOX"
        lacks notes note
    done
    # The packer moved the mesh to a child, but it is still the node's.
    same "$(grep '^  - ' it.yaml)" '  - {name: Box, shape: cube, at: {file: box.glb, node: Box, fit: true}}'
}

test_draco() {
    # Mesh 1 of `gltf`, as draco_transcoder packs it.
    local box=RFJBQ08CAgEBAAAACAwACwAAA19LFQEBEAH/AAABAAkDAAACAQEBAAwDARgBCB8BIAQAilOCpGpVATBVAABgqlMVAKZqVQEABAAAAAD/BwAAAAAAAAAAAAAAAAAAAABAQAsAAA==
    packed '{"attributes": {"POSITION": 0}, "indices": 1,
        "extensions": {"KHR_draco_mesh_compression": {"bufferView": 0, "attributes": {"POSITION": 0}}}}' \
        '{"componentType": 5126, "count": 8, "type": "VEC3"}, {"componentType": 5121, "count": 36, "type": "SCALAR"}' \
        "$(base64 -d <<<$box | od -An -v -tx1 | tr -d '\n' | sed 's/ /\\x/g')"
    spans it.gltf "$BOX"
    sed 's/KHR_draco_mesh/VENDOR/' it.gltf >other.gltf
    refused other.gltf 'keeps its vertices in the extension VENDOR_compression'
    sed 's/"byteLength": 100/"byteLength": 50/' it.gltf >cut.gltf
    refused cut.gltf 'has Draco data that is not a whole mesh'
}

test_sparse_normalized_and_stripped_vertices() {
    # Zeros, but for vertex 1 at (-1, 0, 0) and vertex 2 at (1, 1, 1).
    packed '{"attributes": {"POSITION": 0}}' '{"componentType": 5120, "normalized": true, "count": 3, "type": "VEC3",
        "sparse": {"count": 2, "indices": {"bufferView": 0, "componentType": 5121}, "values": {"bufferView": 0, "byteOffset": 2}}}' \
        '\x01\x02\x80\x00\x00\x7f\x7f\x7f'
    spans it.gltf '-1,0,0 1,1,1'
    # Two triangles, at x = 0 and x = 9, in one strip. Nothing lies between them.
    packed '{"attributes": {"POSITION": 0}, "mode": 5}' '{"bufferView": 0, "componentType": 5121, "count": 8, "type": "VEC3"}' \
        '\0\0\0\0\x01\0\0\0\x01\0\0\x01\x09\0\x01\x09\0\x01\x09\x01\0\x09\0\0'
    gravsim 0 import it.gltf -o it.yaml
    same "$(closest it.yaml 4,0,1)" '0.000,0.000,1.000 0'
}

test_instances_are_nodes() {
    # A cube at each corner of the box.
    gltf 0 '{"name": "Rock", "mesh": 0, "translation": [10, 0, 0], "extras": {"factor": 2},
        "extensions": {"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": 1}}}}' >it.gltf
    spans it.gltf '9,-1,-1 12,3,4'
    has it.yaml 'name: "Rock[7]", shape: concave_mesh, factor: 2'
    same "$(grep -c concave_mesh it.yaml)" 8
}

test_buffers_with_percent_encoded_names() {
    gltf 0 '{"mesh": 1}' >it.gltf
    grep -o 'base64,[^"]*' it.gltf | cut -c8- | base64 -d | tee 'my lével.bin' 'raw%20.bin' >100%.bin
    for name in my%20l%C3%A9vel.bin 'my lével.bin' raw%20.bin 100%.bin; do
        sed "s|data:[^\"]*|$name|" it.gltf >named.gltf
        spans named.gltf "$BOX"
    done
    rm 100%.bin
    refused named.gltf 'needs its buffer 100%.bin'
}

test_gltf_in_a_code_page() {
    gltf 0 '{"name": "Planète", "mesh": 1}' | iconv -f UTF-8 -t ISO-8859-1 >it.gltf
    spans it.gltf "$BOX"
    has it.yaml 'node: Plan_te'
}

test_joints_alone_place_a_skinned_mesh() {
    # Each vertex of one triangle is wholly on joint 0, and the skin has no inverse bind matrices.
    packed '{"attributes": {"POSITION": 0, "JOINTS_0": 1, "WEIGHTS_0": 2}}' \
        '{"bufferView": 0, "componentType": 5121, "count": 3, "type": "VEC3"}, {"componentType": 5121, "count": 3, "type": "VEC4"},
         {"bufferView": 0, "byteOffset": 9, "componentType": 5121, "normalized": true, "count": 3, "type": "VEC4"}' \
        '\0\0\0\x01\0\0\x01\x02\x03\xff\0\0\0\xff\0\0\0\xff\0\0\0' '"skins": [{"joints": [1]}]'
    sed -i 's/{"mesh": 0}/{"mesh": 0, "skin": 0, "translation": [50, 0, 0]}, {"translation": [0, 5, 0]}/' it.gltf
    spans it.gltf '0,5,0 1,7,3'
    has notes bones
}

test_every_axis_convention_of_fbx() {
    local sizes=(1 2 3) order signs i
    for order in 012 021 102 120 201 210; do
        for signs in {+,-}{+,-}{+,-}; do
            local declared='' low=() high=()
            for i in 0 1 2; do
                declared+="${signs:i:1}${order:i:1} "
                low[i]=0 high[i]=${sizes[${order:i:1}]}
                [ "${signs:i:1}" = + ] || low[i]=-${high[i]} high[i]=0
            done
            fbx "$declared" >it.fbx
            spans it.fbx "$(IFS=, && echo "${low[*]} ${high[*]}")"
        done
    done
    has notes 'read with -y up, -x to the front'
    spans it.fbx "$BOX" --up y
}

test_fbx_that_cannot_be_read_is_called_what_it_is() {
    fbx '+0 +1 +2' | sed 's/7400/6100/' >text.fbx
    printf 'Kaydara FBX Binary  \0\x1a\0\xd4\x17\0\0' >binary.fbx
    refused text.fbx 'is FBX 6.1, which is too old'
    refused binary.fbx 'is FBX 6.1, which is too old'
}

test_nodes_nested_too_deep() {
    gltf 0 '{"children": [1]}, {"children": [0]}' >loop.gltf
    refused loop.gltf 'has nodes that are nested in a loop, or past the limit of 2000'
    fbx '+0 +1 +2' | awk '{ print }
        /^Objects/ { for (i = 3; i < 10000; i++) print "Model: " i ", \"Model::N" i "\", \"Null\" {\nVersion: 232\nProperties70: {\n}\n}" }
        /^Connections/ { for (i = 3; i < 10000; i++) print "C: \"OO\"," i "," i - 1 }' >deep.fbx
    refused deep.fbx 'has nodes that are nested in a loop, or past the limit of 2000'
}

test_limits_are_checked_before_memory_is_spent() {
    [ -n "${SANITIZE:-}" ] || ulimit -v 600000
    zeros() { echo '{"componentType": 5126, "count": '"$1"', "type": "VEC3"}'; }
    packed '{"attributes": {"POSITION": 0}}' "$(zeros 60000003)" ''
    refused it.gltf 'has a mesh that is past the limit of 20000000 triangles'
    packed '{"attributes": {"POSITION": 0}}' "$(zeros 3), $(zeros 4000000)" ''
    sed -i 's/{"mesh": 0/&, "extensions": {"EXT_mesh_gpu_instancing": {"attributes": {"SCALE": 1}}}/' it.gltf
    refused it.gltf 'is past the limit of 4000000 nodes'
    packed '{"attributes": {"POSITION": 0}}' '{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}' '\0'
    sed -i 's/"buffer": 0,/& "extensions": {"EXT_meshopt_compression":\n{"buffer": 0, "byteLength": 1, "mode": "ATTRIBUTES", "byteStride": 12, "count": 90000000}},/' it.gltf
    refused it.gltf 'unpacks to more than the limit of 1024 MB'
    # Three meshes, each within its own limit.
    packed '{"attributes": {"POSITION": 0}, "mode": 6}' "$(zeros 17000000)" ''
    sed -i 's/{"mesh": 0}/&, {"mesh": 1}, {"mesh": 2}/; s/{"primitives": [^]]*]}/&, &, &/' it.gltf
    refused it.gltf 'is past the limit of 50000000 triangles in all'
    fbx '+0 +1 +2' | sed '/PolygonVertexIndex/s/24/60000003/' >text.fbx
    printf 'Kaydara FBX Binary  \0\x1a\0\xe8\x1c\0\0\x12PolygonVertexIndexi\0\0\0\x04\x01\0\0\0' >binary.fbx
    refused text.fbx 'has a mesh that is past the limit of 20000000 triangles'
    refused binary.fbx 'has a mesh that is past the limit of 20000000 triangles'
    awk 'BEGIN { for (i = 0; i < 1002; i++) face = face " 1"; for (i = 0; i < 20001; i++) print "f" face }' >it.obj
    refused it.obj 'has a mesh that is past the limit of 20000000 triangles'
}

run_tests
