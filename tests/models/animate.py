"""Copies a glTF file from standard input with an animation channel for each argument, such as
"open 3 translation LINEAR 0,2 0,0,0,0,4,0": its clip, node, path, interpolation, times and values."""

import base64
import json
import struct
import sys

gltf = json.load(sys.stdin)
clips: dict[str, dict] = {}


def append(key: str, item: dict) -> int:
    gltf[key].append(item)
    return len(gltf[key]) - 1


def accessor(text: str, width: int) -> int:
    numbers = [float(number) for number in text.split(",")]
    data = struct.pack(f"<{len(numbers)}f", *numbers)
    uri = "data:application/octet-stream;base64," + base64.b64encode(data).decode()
    buffer = append("buffers", {"byteLength": len(data), "uri": uri})
    view = append("bufferViews", {"buffer": buffer, "byteLength": len(data)})
    kind = "SCALAR" if width == 1 else f"VEC{width}"
    return append("accessors", {"bufferView": view, "componentType": 5126, "count": len(numbers) // width, "type": kind})


for channel in sys.argv[1:]:
    name, node, path, interpolation, times, values = channel.split()
    clip = clips.setdefault(name, {"name": name, "channels": [], "samplers": []})
    clip["channels"].append({"sampler": len(clip["samplers"]), "target": {"node": int(node), "path": path}})
    output = accessor(values, 4 if path == "rotation" else 3)
    clip["samplers"].append({"input": accessor(times, 1), "output": output, "interpolation": interpolation})
json.dump(gltf | {"animations": list(clips.values())}, sys.stdout)
