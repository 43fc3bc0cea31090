#!/usr/bin/env bash
# gravity.sh [PATTERN]: the processor time of a body's tick in `gravsim run`, among 10,000 attractors
# of each shape, key and setting, or of the rows that match. With OTHER set to another build of
# gravsim, such as a release, that takes turns on the same scenarios. KEEP names a folder for them.
set -euo pipefail
export LC_ALL=C

gravsim=${GRAVSIM:-$(cd "$(dirname "$0")/../.." && pwd)/build/gravsim}
pattern=${1:-.}
folder=${KEEP:-$(mktemp -d)}
[ -n "${KEEP:-}" ] || trap 'rm -rf "$folder"' EXIT

# seconds PROGRAM FILE TICKS: nothing if the program refuses the file.
seconds() {
    local TIMEFORMAT='%U %S' times
    if times=$({ time "$1" run "$2" --no-trace -j 1 --set "duration=$(($3 / 6))e-1" &>/dev/null; } 2>&1); then
        echo "$1 $3 $times"
    fi
}

# row NAME BODIES TICKS ATTRACTORS [MORE]: the least of three rounds, less the time of starting.
row() {
    [[ $1 =~ $pattern ]] || return 0
    local file=$folder/${1//[^a-z0-9]/_}.yaml program
    printf 'attractors:\n%s\n%s\n' "$4" "${5:-}" >"$file"
    echo "bodies: [{count: $2, position: {random: [-134, 134]}, velocity: {random: [-5, 5]}}]" >>"$file"
    for program in "$gravsim" ${OTHER:-} "$gravsim" ${OTHER:-} "$gravsim" ${OTHER:-}; do
        seconds "$program" "$file" 0
        seconds "$program" "$file" "$3"
    done | awk -v name="$1" -v bodies="$2" -v ticks="$3" -v ours="$gravsim" -v other="${OTHER:-}" '
        !(($1, $2) in least) || $3 + $4 < least[$1, $2] { least[$1, $2] = $3 + $4 }
        function cost(program) { return (least[program, ticks] - least[program, 0]) / bodies / ticks * 1e9 }
        END {
            if (!((ours, ticks) in least))
                exit 1
            printf "%-44s %9.0f ns", name, cost(ours)
            if ((other, ticks) in least)
                printf "   other %9.0f ns  %6.2fx", cost(other), cost(other) / cost(ours)
            print ""
        }'
}

SPREAD='solid: false, position: {random: [-149, 149]}, rotation: {random: [0, 360]}'
CUBE='shape: cube, size: {random: [[2, 2, 2], [5, 5, 5]]}'
RANGE='range: {max: 15}'

mixed() {
    local shape
    for shape in 'shape: sphere, radius: {random: [1, 3]}' "$CUBE" \
        'shape: capsule, radius: {random: [0.5, 2]}, length: {random: [2, 5]}'; do
        echo "- {$shape, count: 3333, $SPREAD, $1}"
    done
}

# ranged NAME KEYS [TICKS]
ranged() {
    row "$1" 10000 "${3:-60}" "- {$2, count: 10000, $SPREAD, $RANGE}"
}

# About 8 are in range of each body.
row 'spheres, capsules and cubes' 10000 120 "$(mixed "$RANGE")"
ranged 'shape cube' "$CUBE" 120
while read -r shape; do
    ranged "shape ${shape%%,*}" "shape: $shape"
done <<'END'
half_sphere, radius: 2
half_capsule, radius: 1, length: 3
cylinder, radius: 2, height: 3
cone, radius: 2, height: 3
disc, radius: 2, inner_radius: 1
donut, radius: 2, tube: 0.75
quad, size: [4, 3]
triangle, points: [[-2, 0, 0], [2, 0, 0], [0, 3, 1]]
line, points: [[-2, 0, 0], [0, 1, 0], [1, 0, 2], [2, 2, 2]]
END
ranged 'hull of 8' 'shape: convex_mesh, vertices: [[2, 0, 0], [-2, 0, 1], [0, 2, 0], [0, -2, 0], [0, 0, 2],
    [1, 0, -2], [1.4, 1.3, 1], [-1.2, -1.1, -1.3]]' 24
ranged 'hull of 16' "shape: convex_mesh, vertices: [$(awk 'BEGIN { for (i = 0; i < 16; i++) { y = (i - 7.5) / 8
    r = 2 * sqrt(1 - y * y); printf "[%f, %f, %f], ", r * cos(2.4 * i), 2 * y, r * sin(2.4 * i) } }')]" 24
# A bumpy ball of 6,000 triangles, unless MODEL names a file of about that size.
awk 'BEGIN { for (i = 0; i <= 51; i++) for (j = 0; j < 60; j++) { a = i * atan2(0, -1) / 51; b = j * atan2(0, -1) / 30
        r = 1.8 + 0.3 * sin(3 * a) * sin(a) * sin(4 * b); print "v", r * sin(a) * cos(b), r * cos(a), r * sin(a) * sin(b)
        k = (j + 1) % 60; if (i > 1) print "f", 60 * i - 59 + j, 60 * i - 59 + k, 60 * i + 1 + k
        if (i > 0 && i < 51) print "f", 60 * i - 59 + j, 60 * i + 1 + k, 60 * i + 1 + j } }' |
    sort -s -r -k 1,1 >"$folder/rock.obj"
ranged 'placed meshes' "shape: concave_mesh, file: '${MODEL:-rock.obj}'" 12
ranged 'spline' 'shape: spline, points: [[-3, 0, 0], [-1, 1, 1], [1, -1, 0], [3, 0, 1]]' 24
while read -r key; do
    ranged "key ${key%%:*}" "$CUBE, $key"
done <<'END'
disable: [top, corners]
inside: none
fade: 4
factor: {default: 1, ghost: 2}
sector: 270
direction: [0, -1, 0]
swirl: 30
tilt: [10, 0, 20]
falloff: 5
add: true
priority: {random: [0, 1]}
group: 'own#'
END

FAR='range: {min: 0}'
row 'no range' 100 60 "$(mixed "$FAR")"
row 'no range, drifting' 100 60 "$(mixed 'motion: {velocity: {random: [-3, 3]}}')"
row 'no range, driven' 100 60 "$(mixed 'motion: {driven: true}')"
row 'no range, listed by a zone' 100 60 "$(mixed "$FAR" | sed '1s/{/{name: a, /; 2s/{/{name: b, /; 3s/{/{name: c, /')" \
    "zones: [{shape: sphere, radius: 900, attractors: [$(echo {a,b,c}_{1..3333},)]}]"
row 'no range, with a cutoff' 1000 60 "$(mixed "$FAR")" 'gravity: {cutoff: 2}'
row 'no range, one group' 1000 60 "$(mixed 'group: all')"
row 'no range, one group listed by a zone' 200 60 "$(mixed 'group: all')" \
    'zones: [{shape: sphere, radius: 900, attractors: all}]'
row 'no range, groups of three' 100 60 "$(mixed "group: 'g#'")"
for zones in 1000 10000; do
    OTHER='' row "$zones overlapping zones that list one group" 4 $((600000 / zones / 5)) "$(mixed 'group: all')" \
        "zones: [{count: $zones, shape: sphere, radius: 900, position: {random: [-9, 9]}, attractors: all}]"
done
