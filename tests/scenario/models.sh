# shellcheck shell=bash
# Small models for the tests of loading and importing.

# A closed cube of size 2, with quads for faces.
cube_obj() {
    printf 'v %s\n' '-1 -1 -1' '1 -1 -1' '1 1 -1' '-1 1 -1' '-1 -1 1' '1 -1 1' '1 1 1' '-1 1 1'
    printf 'f %s\n' '1 4 3 2' '5 6 7 8' '1 2 6 5' '4 8 7 3' '1 5 8 4' '2 3 7 6'
}

# gltf TOP_NODES NODES [MORE_KEYS]: a file whose mesh 0 is that cube, and whose mesh 1 is a box from
# the origin to (1, 2, 3).
gltf() {
    local one='\0\0\x80\x3f' minus='\0\0\x80\xbf' zero='\0\0\0\0' two='\0\0\0\x40' three='\0\0\x40\x40'
    local faces='\0\3\2\0\2\1\4\5\6\4\6\7\0\1\5\0\5\4\3\7\6\3\6\2\0\4\7\0\7\3\1\2\6\1\6\5' data
    data=$({
        corners "$minus" "$one" "$one" "$one"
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
