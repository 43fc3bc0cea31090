#!/usr/bin/env bash
# Input past a stated limit is refused at once, and input below one takes no more than its share.
# shellcheck source=tests/support/check.sh
source "$(dirname "$0")/../support/check.sh"

# capped STATUS ARGUMENT...: within 1 GB and 5 s of CPU. A sanitizer needs more of both.
capped() {
    (
        [ -n "${SANITIZE:-}" ] || ulimit -v 1000000 -t 5
        exits "$1" timeout 120 "$GRAVSIM" "${@:2}"
    )
}

# refused YAML MESSAGE [COMMAND ARGUMENT...]
refused() {
    echo "$1" >it.yaml
    capped 2 "${3:-check}" it.yaml "${@:4}"
    has stderr "$2"
}

# repeat COUNT TEXT: in each copy, & stands for its number.
repeat() {
    seq "$1" | sed "s/.*/$2/" | tr -d '\n'
}

PLANET='attractors: [{name: home, shape: sphere, radius: 10}]'
BALL='bodies: [{name: ball, position: [0, 20, 0]}]'

test_sizes_of_files() {
    truncate -s 257M large.yaml
    refused 'include: large.yaml' 'larger than the limit of 256 MB'
    truncate -s 1025M large.obj
    refused 'attractors: [{shape: concave_mesh, file: large.obj}]' 'larger than the limit of 1024 MB'
}

test_nesting() {
    refused "templates: $(repeat 20000 '[')" 'nested deeper than the limit of 64'
    for level in $(seq 65); do echo "include: $((level + 1)).yaml" >"$level.yaml"; done
    refused 'include: 1.yaml' 'includes are nested deeper than the limit of 64'
    refused "templates: {$(repeat 1001 'key&: 1, ')}" 'at most 1000 keys'
}

test_aliases() {
    local bomb='templates: [&a0 [0]'
    for level in $(seq 9); do bomb+=", &a$level [$(repeat 10 "*a$((level - 1)), ")]"; done
    refused "$bomb]" 'past the limit of 50000000 values'
    refused "templates: [&long $(repeat 100000 abcdefghij)]
zones: [{shape: plane, attractors: [$(repeat 5000 '*long, ')]}]" 'past the limit of 50000000 values'
}

test_counts() {
    refused 'obstacles: [{shape: plane, count: 4000001}]' 'at most 4000000'
    refused 'zones: [{shape: plane, count: 3000000}, {shape: plane, count: 3000000}]' 'limit of 4000000 items'
    refused 'bodies: [{count: 1000001}]' 'limit of 1000000 items'
    refused 'events: [{count: 1000001, time: 1}]' 'limit of 1000000 items'
    refused 'shots: [{count: 1000001}]' 'limit of 1000000 items'
    refused "bodies: [{name: $(repeat 1001 n)}]" '1 to 1000 bytes'
    refused "lint: {times: [$(repeat 1001 '&, ')]}" 'at most 1000 items'
    refused "lint: {accept: [$(repeat 10001 'x, ')]}" 'at most 10000 items'
    refused "shots: [{steps: [$(repeat 17 '1, ')]}]" 'at most 16 items'
    refused "$BALL" '256' run --threads 257
}

test_copies_of_long_lists() {
    local limit="it.yaml:1:13: with its copies, this takes the items' lists and text past the limit of 1024 MB"
    refused "obstacles: [{shape: plane, count: 1000000, motion: {keys: [$(repeat 100 '{time: &}, ')]}}]" "$limit"
    refused "obstacles: [{shape: line, count: 1000000, points: [$(repeat 100 '[&, 0, 0], ')]}]" "$limit"
    refused "bodies:    [{count: 1000000, kind: $(repeat 2000 k)}]" "$limit"
    { echo time && seq 1000; } >inputs.csv
    refused 'bodies:    [{count: 1000000, walk: {}, inputs: inputs.csv}]' "$limit"
}

test_ticks_and_coordinates() {
    refused 'rate: 1000001' 'at most 1000000'
    refused 'rate: 0.009' 'at least 0.01'
    refused 'duration: 2e7' 'past the limit of 1000000000 ticks'
    refused 'bodies: [{velocity: [2e9, 0, 0]}]' 'at most 1000000000'
    refused 'bodies: [{radius: 1e-7}]' 'at least 1e-06'
    refused "$PLANET" 'past the limit of 1e+09' probe --at 0,2e9,0
    refused '{rate: 1, duration: 2000, bodies: [{name: comet, velocity: [1e9, 0, 0]}]}' \
        "at tick 1000 the position or speed of body 'comet' is past the limit of 1e+12" run --no-trace
}

test_shots_and_sweeps() {
    local shot="$BALL"$'\nshots:\n  - body: ball\n    velocity: [1000, 0, 0]\n    '
    refused "${shot}spacing: 1e-6" 'past the limit of 10000000 points' predict
    refused "${shot}duration: 1e8" 'past the limit of 1000000000 ticks' predict
    refused "${shot}method: march"$'\n    steps: [1e-6]' 'past the limit of 10000000 steps' predict
    refused "$BALL" 'past the limit of 10000000 runs' sweep --vary rate=1:9999:1 --vary seed=1:9999:1
}

test_recordings_and_teleporters() {
    { echo time && seq 2000001; } >inputs.csv
    refused 'bodies: [{walk: {}, inputs: inputs.csv}]' 'inputs.csv:2000002:1: a body may have at most 2000000 inputs'
    refused "navigation: {teleporters: [$(repeat 10001 'x, ')]}" 'at most 10000 items'
}

test_triangles_of_a_model() {
    # A thousand nodes show one mesh of 21,000 triangles.
    python3 - >copies.gltf <<'PYTHON'
import base64, json, struct
corners = struct.pack("<9f", 0, 0, 0, 1, 0, 0, 0, 1, 0) * 21000
print(json.dumps({
    "asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": list(range(1000))}],
    "nodes": [{"mesh": 0}] * 1000, "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
    "accessors": [{"bufferView": 0, "componentType": 5126, "count": 63000, "type": "VEC3"}],
    "bufferViews": [{"buffer": 0, "byteLength": len(corners)}],
    "buffers": [{"byteLength": len(corners),
                 "uri": "data:application/octet-stream;base64," + base64.b64encode(corners).decode()}]}))
PYTHON
    refused 'attractors: [{shape: concave_mesh, file: copies.gltf}]' 'past the limit of 20000000 triangles'
}

test_options() {
    local goal="$BALL"$'\ngoals: [{shape: sphere, radius: 1}]'
    refused "$goal" '--tries must be a number from 1 to 1e+07' aim --tries 10000001
    refused "$goal" '--count must be a number from 1 to 100' aim --count 101
    refused "$BALL" '--precision must be a number from 0 to 17' run --precision 18
    # shellcheck disable=SC2046 # many words
    refused "$BALL" 'at most 32 keys can vary' sweep $(repeat 33 '--vary key&=1 ')
    refused "$BALL" 'past the limit of 10000000 values' sweep --vary seed=0:10000000:1
    refused "$BALL" '--samples must be a number from 1 to 1e+07' sweep --vary seed=1,2 --samples 10000001
    refused "$BALL" 'up to 32 counts' bench --sweep "bodies=$(repeat 32 '&,')33"
    refused "$BALL" '--repeat must be a number from 1 to 1000' bench --repeat 1001
    refused "$BALL" '--columns takes at most 12' plot --columns "$(repeat 12 'x,')x"
    refused "$BALL" '--frames must be a number from 1 to 24' plot --frames 25
    refused "$BALL" '--width must be a number from 400 to 2500' plot --width 2501
    refused "$BALL" '--height must be a number from 240 to 2500' plot --height 239
    refused x,y 'at most 8 keys' diff it.yaml --key "$(repeat 9 'x,')"
}

test_many_splines() {
    local splines
    splines="shape: spline, points: [$(repeat 100 '{random: [-50, 50]}, ')]"
    echo "obstacles: [{count: 1000, $splines}]" >it.yaml
    (
        [ -n "${SANITIZE:-}" ] || ulimit -v 250000
        gravsim 0 check it.yaml
    )
    refused "obstacles: [{count: 100000, $splines}]" 'at most 50000000 triangles and segments'
    refused "obstacles: [{shape: spline, points: [$(repeat 100000 '[&, 0, 0], [&, 9, 0], ')]}]" \
        'needs more than 20000000 segments'
}

test_many_included_files() {
    awk 'BEGIN { for (i = 1; i <= 4000; i++) {
        file = i ".yaml"
        print "obstacles:" >file
        for (k = 1; k <= 10; k++) print "  - {name: r" i "_" k ", shape: plane}" >file
        close(file) } }'
    echo "{include: [$(repeat 4000 '&.yaml, ')], obstacles: [{name: r7_7, offset: 1}]}" >it.yaml
    capped 0 check it.yaml
    has stderr '40000 obstacles'
}

test_csv_rows() {
    repeat 1001 'c&,' >wide.csv
    refused "$PLANET" 'past the limit of 1000 columns' probe --points wide.csv
    { echo x,y,z && head -c 1100000 /dev/zero | tr '\0' 1; } >long.csv
    refused "$PLANET" 'long.csv:2:1: the row is longer than the limit of 1 MB' probe --points long.csv
}

# Each of the next three would run out of time if its work grew with the square of its size.

test_many_motion_keys() {
    cat >it.yaml <<END
duration: 2000
attractors:
  - {shape: sphere, radius: 1, solid: false, motion: {keys: [$(repeat 30000 '{time: &}, ')
     {time: 40000, position: [0, 7, 0]}]}}
bodies: [{name: ball, position: [0, 7, 9], damping: 1e6}]
expect: [{body: ball, column: gz, min: -9.811, max: -9.809}]
END
    capped 0 run it.yaml --no-trace
}

test_many_switches() {
    cat >it.yaml <<'END'
attractors: [{name: rock, count: 250000, shape: plane, solid: false}]
events: [{count: 250000, attractor: "rock_#", enabled: false, time: {random: [0, 1]}}]
END
    capped 0 probe it.yaml --at 0,-5,0 --time 1
    same "$(cells stdout pulls)" 0
}

test_many_items_around_many_copies() {
    echo "obstacles: [{name: cell, count: 30000, shape: plane, position: [0, 5, 0]}]
attractors: [$(repeat 3000 '{around: cell, shape: sphere, radius: 1}, ')]" >it.yaml
    capped 0 probe it.yaml --at 0,9,0
    near "$(cells stdout distance)" 3 1e-9
}

run_tests
