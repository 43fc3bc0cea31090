#!/usr/bin/env bash
# The glTF of a replay, read back and held to the traces. scripts/check-replay has the heavy checks.
# shellcheck source=tests/support/check.sh
. "$(dirname "$0")/../support/check.sh"

LEVEL=$ROOT/tests/replay/level.yaml

# Runs the Python on standard input, in which `film` is it.glb.
check() {
    { echo 'from gltf import *; film = Replay("it.glb")' && cat; } | PYTHONPATH=$ROOT/tests/replay python3 -B
}

# traces FOLDER SCENARIO OPTION...: without the plots.
traces() {
    PATH=/nowhere "$GRAVSIM" run "${@:2}" -o "$1" 2>/dev/null || [ $? = 1 ]
}

both() {
    traces run "$@"
    gravsim 0 replay "$@" -o it.glb
}

test_bodies_and_the_camera_are_where_the_traces_have_them() {
    for rate in 60 17; do
        both "$LEVEL" --set rate=$rate
        check <<'END'
bodies = rows("run/bodies.csv")
assert len({row["body"] for row in bodies}) == 3
for row in bodies:
    node, time = film.find(row["body"]), float(row["time"])
    assert math.dist(film.at(node, "translation", time), vector(row)) < 0.00052, row
    turn = film.at(node, "rotation", time)
    if row["body"] != "hero":
        spun = vector(row, "q", "xyzw")
        assert 2 * min(degrees_between(turn, spun), degrees_between(turn, [-q for q in spun])) < 0.55, row
    elif 0.5 < time < 2:
        assert degrees_between(rotate(turn, [0, 0, 1]), [1, 0, 0]) < 0.55, row
assert degrees_between(rotate(film.at(0, "rotation", 3), [0, 0, 1]), [1, 0, 0]) > 45
for row in rows("run/camera.csv"):
    node, time = film.find("camera"), float(row["time"])
    assert math.dist(film.at(node, "translation", time), vector(row)) < 0.00052, row
    assert degrees_between(rotate(film.at(node, "rotation", time), [0, 0, -1]), vector(row, "f")) < 0.05, row
    assert abs(math.degrees(film.at(None, "pointer", time)[0]) - float(row["fov"])) < 0.03, row
END
    done
}

test_nothing_is_smeared_across_a_jump() {
    both "$LEVEL"
    has run/events.csv respawn
    check <<'END'
for name in "=1+1", "hero", "camera", "belt":
    node = film.find(name)
    places = [film.at(node, "translation", step / 2999) for step in range(9000)]
    steps = [math.dist(a, b) for a, b in zip(places, places[1:])]
    assert max(steps) > 8 and not any(0.1 < step < 8 for step in steps), name
for name in "=1+1", "hero":
    strips = [film.read(strip["attributes"]["POSITION"]) for strip in film.primitives(film.find(name + " (trail)"))]
    assert len(strips) == 2 and math.dist(strips[0][-1], strips[1][0]) > 8, name
END
}

test_parts_move_come_and_go_at_their_times() {
    both "$LEVEL"
    check <<'END'
collected = next(int(row["tick"]) for row in rows("run/events.csv") if row["event"] == "collect")
for name, change, at_first in ("coin", collected, True), ("door", collected, True), ("bridge", 90, False), ("lamp", 120, True):
    for tick in range(181):
        scale = film.at(film.find(name), "scale", tick / 60)
        assert all(scale) == any(scale) == ((tick < change) == at_first), (name, tick)
assert math.dist(map(max, *film.corners(film.find("bridge"), 2)), [2, 4.25, 9]) < 1e-5
assert math.dist(film.at(film.find("belt"), "translation", 1.5), [4.9, 3, -8]) < 0.001
assert math.dist(map(max, *film.corners(film.find("mill"), 1)), [-7.5, 4.5, -5]) < 0.002
# A solid attractor is in the way though its pull is off. It shares its name with a body.
assert [all(film.at(index, "scale", 3)) for index, node in enumerate(film.nodes) if node["name"] == "hero"] == [True] * 2
looks = [film.json["materials"][film.primitives(film.find(name))[0]["material"]]["name"] for name in ("coin", "lava", "spring")]
assert looks == ["pickup", "hazard", "launcher"]
END
}

test_steady_movers_have_few_keys_and_are_right_between_them() {
    cat >steady.yaml <<'END'
duration: 3.05
obstacles:
  - {name: slow, shape: cube, size: 2, motion: {velocity: [1, 0, 0], spin: [0, 25, 0]}}
  - {name: quick, shape: cube, size: 2, motion: {spin: [0, 2000, 0]}}
  - {name: late, shape: cube, size: 2, motion: {velocity: [1, 0, 0], waiting: true}}
events: [{time: 1, start: late}, {time: 2, disable: slow}]
END
    gravsim 0 replay steady.yaml -o it.glb
    check <<'END'
for time in (tick / 60 for tick in range(184)):
    for name, spin in ("slow", 25), ("quick", 2000):
        angle = math.radians(spin * time)
        turn = film.at(film.find(name), "rotation", time)
        front = rotate([part / math.hypot(*turn) for part in turn], [0, 0, 1])
        assert degrees_between(front, [math.sin(angle), 0, math.cos(angle)]) < 0.05, (name, time)
    assert math.dist(film.at(film.find("slow"), "translation", time), [time, 0, 0]) < 0.0005
    assert math.dist(film.at(film.find("late"), "translation", time), [max(time - 1, 0), 0, 0]) < 0.0005
    assert all(film.at(film.find("slow"), "scale", time)) == (time < 2)
assert len(film.keys[film.find("slow"), "rotation"][0]) <= 6
END
}

# surfaces_within METRES SCENARIO: the corners of the meshes are that near to the attractors.
surfaces_within() {
    gravsim 0 replay "$2" -o it.glb
    check >corners.csv <<'END'
print("x,y,z")
for index, node in enumerate(film.nodes):
    if node.get("extras") == {"gravsim": "attractor"}:
        for corner in film.corners(index, most=12):
            print(*corner, sep=",")
END
    gravsim 0 probe "$2" --points corners.csv
    same "$(cells stdout distance | awk -v most="$1" '$1 == "" || $1 > most { off++ } END { print (NR > 100), off + 0 }')" '1 0'
}

test_every_shape_lies_on_its_surface() {
    local shape place=0
    echo attractors: >shapes.yaml
    for shape in 'sphere, radius: 2' 'half_sphere, radius: 2' 'cube, size: [1, 2, 3]' 'capsule, radius: 1, length: 3' \
        'half_capsule, radius: 1, length: 3' 'cylinder, radius: 2, height: 1' 'cone, radius: 2, height: 3, dome: 1' \
        'cone, radius: 1, top_radius: 2, height: 3' 'disc, radius: 3, inner_radius: 1' 'donut, radius: 3, tube: 1' \
        'quad, size: [2, 5]' 'convex_mesh, vertices: [[0, 0, 0], [3, 0, 0], [0, 2, 0], [0, 0, 1]]'; do
        for keys in 'scale: 1.5' 'scale: [-2, 2, 2], offset: 0.3' 'scale: [2, -2, 2], motion: {spin: [9, 0, 0]}'; do
            echo "- {shape: $shape, $keys, rotation: [20, 30, 40], position: [$((place += 20)), 0, 0]}"
        done
    done >>shapes.yaml
    surfaces_within 0.02 shapes.yaml
}

test_many_shapes_share_few_meshes() {
    cat >many.yaml <<'END'
attractors:
  - {count: 600, shape: capsule, radius: 1, length: {random: [1, 9]}, position: {random_radius: 5000}}
  - {count: 300, shape: cube, size: {random: [1, 9]}, position: {random_radius: 5000}}
END
    surfaces_within 0.01 many.yaml
    check <<<'assert len({mesh["primitives"][0]["indices"] for mesh in film.json["meshes"]}) <= 256'
}

test_keys_are_thinned_as_far_as_the_tolerance_allows() {
    traces run "$LEVEL"
    gravsim 0 replay "$LEVEL" --tolerance 0.1 --body hero --body hero -o it.glb
    check <<'END'
assert [node["name"] for node in film.nodes if node.get("extras") == {"gravsim": "body"}] == ["hero"]
errors = [math.dist(film.at(0, "translation", float(row["time"])), vector(row))
          for row in rows("run/bodies.csv") if row["body"] == "hero"]
assert 0.02 < max(errors) <= 0.1 and len(film.keys[0, "translation"][0]) < 25
END
}

test_a_golden_strays_only_where_it_differs() {
    traces golden "$LEVEL" --set trace.every=20
    traces whole "$LEVEL"
    gravsim 0 replay "$LEVEL" --set 'events.0.teleport=[-12, 5, 6]' --golden golden -o it.glb
    check <<'END'
for row in rows("whole/bodies.csv"):
    error = math.dist(film.at(film.find(row["body"] + " (golden)"), "translation", float(row["time"])), vector(row))
    assert error < (0.0011 if row["body"] != "=1+1" else 0.01 if int(row["tick"]) < 100 else 1), row
assert math.dist(*(film.at(film.find(name), "translation", 2) for name in ("=1+1", "=1+1 (golden)"))) > 20
END
}

test_a_golden_camera_cuts_whether_or_not_its_body_is_named() {
    grep -v 'follow: hero' "$LEVEL" >level.yaml
    traces golden "$LEVEL" --set trace.every=20
    has golden/events.csv hero,respawn
    gravsim 0 replay "$LEVEL" --golden golden -o named.glb
    gravsim 0 replay level.yaml --golden golden -o unnamed.glb
    cmp named.glb unnamed.glb
}

test_an_empty_scenario_and_any_number_of_threads() {
    echo '{}' >empty.yaml
    gravsim 0 replay empty.yaml -o it.glb
    check <<<'assert "animations" not in film.json and "buffers" not in film.json'
    gravsim 0 replay "$LEVEL" -j 1 -o one.glb
    gravsim 0 replay "$LEVEL" -j 3 -o three.glb
    cmp one.glb three.glb
}

need_three() {
    [ -d "${GRAVSIM_THREE:-/usr/share/javascript/three}" ] || skip 'three.js is not installed'
}

# unpack PAGE: into it.glb.
unpack() {
    sed -n 's/.*id="glb">\(.*\)<.script>$/\1/p' "$1" | base64 -d >it.glb
}

test_explore_leaves_a_page_that_plays_its_recordings() {
    need_three
    cp "$ROOT/tests/replay/pit.yaml" .
    gravsim 1 explore pit.yaml -o found --json
    mv stdout found.json
    traces run pit.yaml --set bodies.hero.inputs=found/star.csv --set duration=30
    unpack found/replay.html
    check <<'END'
routes = {route["name"]: route for route in film.json["extras"]["search"]["routes"]}
findings = json.load(open("found.json"))["findings"]
assert {"soft_lock", "escape"} <= {finding["kind"] for finding in findings}
for finding in findings:
    route = routes[finding["inputs"].removeprefix("found/").removesuffix(".csv")]
    assert route["note"] == finding["message"]
    assert math.dist(film.nodes[route["node"]]["translation"], vector(finding)) < 1e-5
star = Replay("it.glb", routes["star"]["clip"])
end = star.keys[star.find("hero"), "translation"][0][-1]
assert end > 1 and not any(star.at(star.find("door"), "scale", end)) and all(film.at(film.find("door"), "scale", end))
for row in rows("run/bodies.csv") + rows("run/camera.csv"):
    if row["body"] != "ball" and float(row["time"]) <= end:
        place = star.at(star.find(row["body"] or "camera"), "translation", float(row["time"]))
        assert math.dist(place, vector(row)) < 0.00052, row
END
    GRAVSIM_THREE=$PWD gravsim 1 explore pit.yaml -o found
    has stderr libjs-three
    [ ! -e found/replay.html ]
    echo mine >found/replay.html
    gravsim 2 explore pit.yaml -o found
    has found/replay.html mine
}

test_the_page_is_one_file_with_no_name_in_its_markup() {
    need_three
    cp "$LEVEL" '<b>.yaml'
    gravsim 0 replay '<b>.yaml'
    gravsim 0 replay '<b>.yaml'
    mv 'out/<b>/replay.html' it.html
    for text in 'alert(1)' onerror=alert 月 '<b>' '<script src'; do lacks it.html "$text"; done
    unpack it.html
    check <<'END'
assert film.json["scenes"][0]["name"] == "<b>" and film.find("</script><script>alert(1)</script>")
assert [1, "teleport", "=1+1", "", [12, 5, 6]] in film.json["animations"][0]["extras"]["events"]["list"]
END
    echo '<!DOCTYPE html>' >mine.html
    gravsim 2 replay "$LEVEL" -o mine.html
    has stderr 'this is not a replay'
}

test_mistakes_are_refused() {
    GRAVSIM_THREE=$PWD gravsim 2 replay "$LEVEL" -o it.html
    has stderr 'install the package libjs-three'
    gravsim 2 replay "$LEVEL" -o it.gltf
    has stderr 'ends in .glb or .html'
    gravsim 2 replay "$LEVEL" -o it.glb --body heor
    has stderr "did you mean 'hero'"
    gravsim 2 replay "$LEVEL" -o it.glb --golden .
    has stderr 'no folder of traces'
    printf '%s\n' time,body,x,y,z 1,hero,0,0,0 0,hero,0,0,0 >bodies.csv
    gravsim 2 replay "$LEVEL" -o it.glb --golden .
    has stderr 'bodies.csv:3:1: time goes backward'
    same "$(find . -name 'it.*')" ''
    printf 'glTF\2\0\0\0\0\0\0\0\0\0\0\0JSON{"asset":{"generator":"Khronos glTF Blender I/O"}}' >it.glb
    gravsim 2 replay "$LEVEL" -o it.glb
    has stderr 'this is not a replay'
}

run_tests
