"""Run by scripts/check-replay within Blender: imports each NAME.glb, and holds it to NAME/*.csv."""
import math
import os
import sys

import bpy
import numpy
from mathutils import Vector

sys.path.insert(0, os.path.dirname(__file__))
from gltf import Replay, degrees_between, rows, vector

numpy.bool = bool  # Blender 3.4's importer is older than Debian's NumPy
RATE = 60
report = os.fdopen(3, "w")


def ours(point):
    """Blender's z is up."""
    return [point.x, point.z, -point.y]


def by_tick(path):
    ticks = {}
    for row in rows(path) if os.path.exists(path) else []:
        ticks.setdefault(int(row["tick"]), []).append(row)
    return ticks


def check(name):
    bpy.ops.wm.read_factory_settings(use_empty=True)
    scene, objects = bpy.context.scene, bpy.data.objects
    scene.render.fps = RATE
    bpy.ops.import_scene.gltf(filepath=f"{name}.glb")
    missing = {node["name"] for node in Replay(f"{name}.glb").nodes} - set(objects.keys())
    assert not missing, missing
    cameras, worst, count = by_tick(f"{name}/camera.csv"), 0, 0
    for tick, bodies in by_tick(f"{name}/bodies.csv").items():
        scene.frame_set(tick)
        for row in bodies + cameras.get(tick, []):
            thing = objects[row["body"] or "camera"]
            worst = max(worst, math.dist(ours(thing.matrix_world.translation), vector(row)))
            count += 1
        for row in cameras.get(tick, []):
            assert degrees_between(ours(scene_camera().matrix_world.to_3x3() @ Vector((0, 0, -1))), vector(row, "f")) < 0.1
    print(f"blender: {name}: {count} positions, the worst {1000 * worst:.2f} mm off", file=report, flush=True)
    assert count > 100 and worst < 0.00055


def scene_camera():
    return next(thing for thing in bpy.data.objects if thing.type == "CAMERA")


def check_between_frames():
    """The teleport at 1 s of level.yaml is a step, and its bridge is there from 1.5 s."""
    scene, objects = bpy.context.scene, bpy.data.objects
    for step in range(50):
        scene.frame_set(59, subframe=step / 50)
        place = ours(objects["=1+1"].matrix_world.translation)
        assert min(math.dist(place, [-3, 0.3, 3]), math.dist(place, [12, 5, 6])) < 0.001, place
    for frame, width in (89, 0), (90, 4):
        scene.frame_set(frame)
        assert abs(objects["bridge"].dimensions.x - width) < 1e-5


for each in sys.argv[sys.argv.index("--") + 1:]:
    check(each)
    if each == "level":
        check_between_frames()
