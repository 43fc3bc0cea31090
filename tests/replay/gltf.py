"""Reads a replay's glTF as the specification says, and a run's traces."""
import bisect
import csv
import json
import math
import struct


def rows(path):
    with open(path, newline="", encoding="utf-8") as file:
        return [{**row, "body": row.get("body", "").removeprefix("'")} for row in csv.DictReader(file)]


def vector(row, prefix="", parts="xyz"):
    return [float(row[prefix + part]) for part in parts]


def dot(a, b):
    return sum(x * y for x, y in zip(a, b))


def cross(a, b):
    return [a[i - 2] * b[i - 1] - a[i - 1] * b[i - 2] for i in range(3)]


def rotate(q, v):
    twice = [2 * part for part in cross(q[:3], v)]
    return [a + q[3] * b + c for a, b, c in zip(v, twice, cross(q[:3], twice))]


def degrees_between(a, b):
    return math.degrees(math.acos(max(-1, min(1, dot(a, b) / math.hypot(*a) / math.hypot(*b)))))


class Replay:
    def __init__(self, path, clip=0):
        with open(path, "rb") as file:
            data = file.read()
        magic, _, size, text_size = struct.unpack_from("<4sIII", data)
        assert (magic, size) == (b"glTF", len(data))
        self.json, self.buffer = json.loads(data[20:20 + text_size]), data[28 + text_size:]
        self.nodes, self.keys = self.json.get("nodes", []), {}
        for animation in self.json.get("animations", [])[clip:clip + 1]:
            for channel in animation["channels"]:
                sampler, target = animation["samplers"][channel["sampler"]], channel["target"]
                times = [time for time, in self.read(sampler["input"])]
                assert times == sorted(set(times))
                self.keys[target.get("node"), target["path"]] = times, self.read(sampler["output"])

    def read(self, index):
        accessor = self.json["accessors"][index]
        view = self.json["bufferViews"][accessor["bufferView"]]
        width = {"SCALAR": 1, "VEC3": 3, "VEC4": 4}[accessor["type"]]
        form = {5123: "H", 5125: "I", 5126: "f"}[accessor["componentType"]]
        start = view["byteOffset"]
        return list(struct.iter_unpack(f"<{width}{form}", self.buffer[start:start + view["byteLength"]]))

    def find(self, name):
        return [node["name"] for node in self.nodes].index(name)

    def at(self, node, path, time):
        """Quaternions are joined along their chord, and not normalised."""
        if (node, path) not in self.keys:
            return self.nodes[node].get(path, {"rotation": [0, 0, 0, 1], "scale": [1, 1, 1]}.get(path))
        times, values = self.keys[node, path]
        after = bisect.bisect_right(times, time)
        if after in (0, len(times)):
            return values[max(after - 1, 0)]
        share = (time - times[after - 1]) / (times[after] - times[after - 1])
        return [a + share * (b - a) for a, b in zip(values[after - 1], values[after])]

    def primitives(self, node):
        return self.json["meshes"][self.nodes[node]["mesh"]]["primitives"]

    def corners(self, node, time=0, most=None):
        """Where its mesh's vertices are in the world."""
        move, turn, scale = (self.at(node, path, time) for path in ("translation", "rotation", "scale"))
        turn = [part / math.hypot(*turn) for part in turn]
        points = self.read(self.primitives(node)[0]["attributes"]["POSITION"])
        return [[a + b for a, b in zip(move, rotate(turn, [x * s for x, s in zip(point, scale)]))]
                for point in points[::1 + len(points) // most if most else 1]]
