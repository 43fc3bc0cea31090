"""OMI_physics_gravity, worked out from a glTF file alone, against gravsim's import of it.

    gravity_volumes.py GRAVSIM FILE REACH   compares 1,000 points within REACH of the origin
    gravity_volumes.py SEED                 prints the nodes and extensions of a random level

The meshes of convex and trimesh shapes must be boxes, as those of tests/scenario/models.sh are.
"""
import csv
import json
import math
import random
import struct
import subprocess
import sys

GRAVITY, BODY, SHAPES = "OMI_physics_gravity", "OMI_physics_body", "OMI_physics_shape"
DOWN = [0, -1, 0]


def mix(a, b, share=1.0):
    return [x + share * y for x, y in zip(a, b)]


def cross(a, b):
    return [a[i - 2] * b[i - 1] - a[i - 1] * b[i - 2] for i in range(3)]


def resized(v, length):
    return mix([0, 0, 0], v, length / math.hypot(*v))


def at_most(v, length):
    return resized(v, length) if math.hypot(*v) > length else v


def turned(v, q):
    return mix(v, cross(q[:3], mix(cross(q[:3], v), v, q[3])), 2)


def on_segment(p, a, b):
    way = mix(b, a, -1)
    along = sum(x * y for x, y in zip(mix(p, a, -1), way)) / sum(x * x for x in way)
    return mix(a, way, min(max(along, 0), 1))


def extension(holder, name):
    return holder.get("extensions", {}).get(name)


class Level:
    def __init__(self, path):
        data = open(path, "rb").read()
        if data[:4] == b"glTF":
            data = data[20:20 + struct.unpack("<I", data[12:16])[0]]
        self.gltf = json.loads(data)
        self.nodes = self.gltf["nodes"]
        self.parents = {c: i for i, node in enumerate(self.nodes) for c in node.get("children", [])}
        volumes = [i for i, node in enumerate(self.nodes) if extension(node, GRAVITY)]
        self.volumes = sorted(volumes, key=lambda i: -extension(self.nodes[i], GRAVITY).get("priority", 0))

    def to_local(self, index, point):
        if index in self.parents:
            point = self.to_local(self.parents[index], point)
        x, y, z, w = self.nodes[index].get("rotation", [0, 0, 0, 1])
        return turned(mix(point, self.nodes[index].get("translation", [0, 0, 0]), -1), [x, y, z, -w])

    def turn_to_world(self, index, way):
        way = turned(way, self.nodes[index].get("rotation", [0, 0, 0, 1]))
        return self.turn_to_world(self.parents[index], way) if index in self.parents else way

    def nearest_on(self, number, p, solid=False):
        shape = extension(self.gltf, SHAPES)["shapes"][number]
        kind = shape["type"]
        size = shape.get(kind, shape)
        if kind == "sphere":
            return at_most(p, size["radius"])
        if kind in ("capsule", "cylinder"):
            axis = [0, min(max(p[1], -size["height"] / 2), size["height"] / 2), 0]
            out = mix(p, axis, -1) if kind == "capsule" else [p[0], 0, p[2]]
            return mix(axis, at_most(out, size["radiusTop"]))
        if kind == "box":
            low, high = ([side * x / 2 for x in size["size"]] for side in (-1, 1))
        else:
            corners = self.gltf["meshes"][size["mesh"]]["primitives"][0]["attributes"]["POSITION"]
            low, high = (self.gltf["accessors"][corners][end] for end in ("min", "max"))
        held = [min(max(x, a), b) for x, a, b in zip(p, low, high)]
        if kind != "trimesh" or solid or held != p:
            return held
        walls = [p[:i] + [end[i]] + p[i + 1:] for i in range(3) for end in (low, high)]
        return min(walls, key=lambda wall: math.dist(wall, p))

    def holds(self, index, point):
        trigger = extension(self.nodes[index], BODY)["trigger"]
        if "shape" not in trigger:
            return any(self.holds(part, point) for part in trigger["nodes"])
        p = self.to_local(index, point)
        return math.dist(self.nearest_on(trigger["shape"], p, solid=True), p) < 1e-12

    def target(self, kind, keys, p):
        if kind == "directional":
            return mix(p, keys.get("direction", DOWN))
        if kind in ("disc", "torus"):
            return (at_most if kind == "disc" else resized)([p[0], 0, p[2]], keys.get("radius", 1))
        if kind == "line":
            ends = [keys["points"][i:i + 3] for i in range(0, len(keys["points"]), 3)]
            return min((on_segment(p, *pair) for pair in zip(ends, ends[1:])), key=lambda q: math.dist(p, q))
        return self.nearest_on(keys["shape"], p) if kind == "shaped" else [0, 0, 0]

    def pull(self, index, point):
        volume = extension(self.nodes[index], GRAVITY)
        keys = volume.get(volume["type"], {})
        p = self.to_local(index, point)
        way = mix(self.target(volume["type"], keys, p), p, -1)
        if math.hypot(*way) < 1e-12:
            return [0, 0, 0]
        unit = keys.get("unitDistance", 0)
        falloff = min((unit / math.hypot(*way)) ** 2, 100) if unit else 1  # the manual's one exception
        return self.turn_to_world(index, resized(way, volume["gravity"] * falloff))

    def gravity(self, point):
        total = [0, 0, 0]
        for index in self.volumes:
            if self.holds(index, point):
                volume = extension(self.nodes[index], GRAVITY)
                total = mix([0, 0, 0] if volume.get("replace") else total, self.pull(index, point))
                if volume.get("stop"):
                    return total
        world = extension(self.gltf, GRAVITY) or {"gravity": 9.81}
        return mix(total, world.get("direction", DOWN), world["gravity"])


def compare(gravsim, path, reach):
    level = Level(path)
    draw = random.Random(1)
    points = [[draw.uniform(-reach, reach) for _ in range(3)] for _ in range(1000)]
    subprocess.run([gravsim, "import", path, "-o", "level.yaml"], check=True)
    table = subprocess.run([gravsim, "probe", "level.yaml", "--points", "-", "--precision", "12"],
                           input="x,y,z\n" + "".join("%r,%r,%r\n" % tuple(p) for p in points),
                           check=True, text=True, stdout=subprocess.PIPE).stdout
    rows = list(csv.DictReader(table.splitlines()))
    assert len(rows) == len(points)
    assert sum(any(level.holds(i, p) for i in level.volumes) for p in points) > 100
    for point, row in zip(points, rows):
        ours, right = [float(row["g" + axis]) for axis in "xyz"], level.gravity(point)
        assert math.dist(ours, right) < 1e-4 + 1e-5 * math.hypot(*right), (path, point, ours, right)


def invent(seed):
    """Twelve overlapping volumes: each type, and `shaped` by each shape."""
    draw = random.Random(seed)
    round_sizes = {"height": 5, "radiusTop": 3, "radiusBottom": 3}
    shapes = [{"type": kind, kind: keys} for kind, keys in [
        ("box", {"size": [9, 6, 8]}), ("sphere", {"radius": 4}), ("capsule", round_sizes),
        ("cylinder", round_sizes), ("convex", {"mesh": 1}), ("trimesh", {"mesh": 1})]]
    kinds = [("directional", {"direction": [0.6, 0, 0.8]}), ("directional", {}), ("point", {}),
             ("disc", {"radius": 2}), ("torus", {"radius": 2.5}),
             ("line", {"points": [0, 0, 0, 2, 1, 0, 2, 1, 3]})]
    kinds += [("shaped", {"shape": i}) for i in range(len(shapes))]
    draw.shuffle(kinds)

    def node(extensions):
        turn = [draw.gauss(0, 1) for _ in range(4)]
        return {"translation": [draw.uniform(-3, 3) for _ in range(3)],
                "rotation": [x / math.hypot(*turn) for x in turn], "extensions": extensions}

    nodes = [{"children": []}]
    for kind, keys in kinds:
        if kind != "directional":
            keys = dict(keys, unitDistance=draw.choice([0, 2]))
        volume = {"type": kind, kind: keys, "gravity": draw.choice([0, -3, 5, 9.8, 12]),
                  "priority": draw.randint(-2, 2), "replace": draw.random() < 0.3, "stop": draw.random() < 0.3}
        nodes[0]["children"].append(len(nodes))
        parts = [len(nodes) + 1, len(nodes) + 2, len(nodes) + 3]
        trigger = draw.choice([{"shape": draw.randrange(4)}, {"nodes": parts[:2]}])
        nodes.append(dict(node({BODY: {"trigger": trigger}, GRAVITY: volume}), children=parts))
        nodes += [node({BODY: {"trigger": {"shape": draw.randrange(len(shapes))}}}) for _ in parts]
    worlds = [{}, {GRAVITY: {"gravity": 0}}, {GRAVITY: {"gravity": -4, "direction": [0, 0.6, 0.8]}}]
    print(json.dumps(nodes)[1:-1])
    print('"extensions":', json.dumps({SHAPES: {"shapes": shapes}, **worlds[seed % 3]}))


if len(sys.argv) == 2:
    invent(int(sys.argv[1]))
else:
    compare(sys.argv[1], sys.argv[2], float(sys.argv[3]))
