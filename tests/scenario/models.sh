# shellcheck shell=bash
# Small models for the tests of loading and importing.

# A closed cube of size 2, with quads for faces.
cube_obj() {
    printf 'v %s\n' '-1 -1 -1' '1 -1 -1' '1 1 -1' '-1 1 -1' '-1 -1 1' '1 -1 1' '1 1 1' '-1 1 1'
    printf 'f %s\n' '1 4 3 2' '5 6 7 8' '1 2 6 5' '4 8 7 3' '1 5 8 4' '2 3 7 6'
}

# gltf TOP_NODES NODES [MORE_KEYS]: a file whose mesh 0 is that cube, and whose mesh 1 is a box from
# the origin to (1, 2, 3). HALF and MINUS_HALF may give the bytes of another cube's floats.
gltf() {
    local one='\0\0\x80\x3f' minus='\0\0\x80\xbf' zero='\0\0\0\0' two='\0\0\0\x40' three='\0\0\x40\x40'
    local faces='\0\3\2\0\2\1\4\5\6\4\6\7\0\1\5\0\5\4\3\7\6\3\6\2\0\4\7\0\7\3\1\2\6\1\6\5' data
    data=$({
        corners "${MINUS_HALF:-$minus}" "${HALF:-$one}" "${HALF:-$one}" "${HALF:-$one}"
        corners "$zero" "$one" "$two" "$three"
        printf '%b' "${faces//\\/\\0}"
    } | base64 -w0)
    cat <<END
{"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [$1]${SCENE_KEYS:-}}], "nodes": [$2],
 "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 2}]},
            {"primitives": [{"attributes": {"POSITION": 1}, "indices": 2}]}],
 "accessors": [
  {"bufferView": 0, "componentType": 5126, "count": 8, "type": "VEC3", "min": [-1, -1, -1], "max": [1, 1, 1]},
  {"bufferView": 0, "byteOffset": 96, "componentType": 5126, "count": 8, "type": "VEC3", "min": [0, 0, 0], "max": [1, 2, 3]},
  {"bufferView": 1, "componentType": 5121, "count": 36, "type": "SCALAR"}],
 "bufferViews": [{"buffer": 0, "byteLength": 192}, {"buffer": 0, "byteOffset": 192, "byteLength": 36}],
 "buffers": [{"byteLength": 228, "uri": "data:application/octet-stream;base64,$data"}]${3:+, $3}}
END
}

# corners LOW HIGH_X HIGH_Y HIGH_Z: the floats of a box's corners.
corners() {
    printf '%b' "$1$1$1" "$2$1$1" "$2$3$1" "$1$3$1" "$1$1$4" "$2$1$4" "$2$3$4" "$1$3$4"
}

# convert FROM TO [FORMAT]
convert() {
    exits 0 assimp export "$1" "$2" ${3:+"-f$3"}
}

# closest SCENARIO POINT: the closest point there of the nearest pull, and whether it is inside.
closest() {
    gravsim 0 probe "$1" --at "$2" --precision 3 "${@:3}"
    echo "$(cells stdout cx),$(cells stdout cy),$(cells stdout cz) $(cells stdout inside)"
}

# fbx AXES [PROPERTY_LINES]: a node "Box", from the origin to (1, 2, 3) in metres. AXES are the
# file's that point right, up and to the front, as in "+0 +2 -1".
fbx() {
    local axes name i=0
    read -ra axes <<<"$1"
    printf '%s\n' '; FBX 7.4.0 project file' 'FBXHeaderExtension: {' 'FBXVersion: 7400' '}' \
        'GlobalSettings: {' 'Properties70: {' 'P: "UnitScaleFactor", "double", "Number", "",100'
    for name in Coord Up Front; do
        echo "P: \"${name}Axis\", \"int\", \"Integer\", \"\",${axes[i]:1}"
        echo "P: \"${name}AxisSign\", \"int\", \"Integer\", \"\",${axes[i]:0:1}1"
        i=$((i + 1))
    done
    cat <<END
}
}
Objects: {
Geometry: 1, "Geometry::Box", "Mesh" {
Vertices: *24 {
a: 0,0,0,0,0,3,0,2,0,0,2,3,1,0,0,1,0,3,1,2,0,1,2,3
}
PolygonVertexIndex: *24 {
a: 0,1,3,-3,4,6,7,-6,0,4,5,-2,2,3,7,-7,0,2,6,-5,1,5,7,-4
}
}
Model: 2, "Model::Box", "Mesh" {
Version: 232
Properties70: {
${2:-}
}
}
}
Connections: {
C: "OO",2,0
C: "OO",1,2
}
END
}

# span SCENARIO: the lowest and the highest corner of what pulls in it, if that is like a box.
span() {
    gravsim 0 probe "$1" --at -99,-99,-99 99,99,99 --precision 2 "${@:2}"
    paste <(cells stdout cx) <(cells stdout cy) <(cells stdout cz) |
        awk '{ printf "%g,%g,%g\n", $1, $2, $3 }' | xargs
}
