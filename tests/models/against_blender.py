"""Runs inside Blender; see scripts/check-models. Two surfaces agree if they are equally far from
points all round them, and from points just off their faces."""

import csv
import itertools
import math
import os
import random
import subprocess
import sys
import tempfile
from collections import Counter
from fnmatch import fnmatch
from pathlib import Path
from typing import Callable, Iterator

import bpy
import numpy
from mathutils import Vector
from mathutils.bvhtree import BVHTree

# Blender 3.4's glTF add-on uses a name that Debian's numpy has dropped.
numpy.bool = bool

GRAVSIM, *WANTED = sys.argv[sys.argv.index("--") + 1 :]
SAMPLES = Path("/usr/share/assimp/models")
REPORT = os.fdopen(3, "w", buffering=1)
FOLDER = tempfile.TemporaryDirectory()
WORK = Path(FOLDER.name)
LEVEL = WORK / "level.yaml"
TALLY: Counter[str] = Counter()

# Samples that are faulty or empty on purpose, or in a form that is not read, and what is said.
REFUSALS = {
    "FBX/transparentTest.fbx": "cannot be read",  # Debian's copy has spaces for its NULs
    "OBJ/box_UTF16BE.obj": "save it as UTF-8",
    "OBJ/point_cloud.obj": "no triangles",
    "OBJ/test[lp]*.obj": "no triangles",
    "glTF/BoxTextured-glTF-Binary/*": "truncated",  # by 33 bytes
    "glTF2/BoxWithInfinites*": "not a number",
    "glTF2/IndexOutOfRange/*": "vertex is not there",
    "glTF2/MissingBin/*": "needs its buffer",
    "glTF2/RecursiveNodes/*": "in a loop",
    "glTF2/SchemaFailures/*": "scene that is not there",
    "glTF2/TestNoRootNode/*": "no triangles",
    "glTF2/*/Mesh_PrimitiveMode_0[0-37-9].gltf": "no triangles",
    "glTF2/*/Mesh_PrimitiveMode_10.gltf": "no triangles",
    "glTF2/wrongTypes/badArray.gltf": "no triangles",
}

# Samples on which Blender is no judge, and why.
DISPUTED = {"FBX/animation_with_skeleton.fbx": "Blender poses it; an FBX's bones are left out"}


class Refused(Exception):
    pass


class Surface:
    """All that Blender's scene draws, with y up."""

    def __init__(self) -> None:
        self.triangles: list[list[Vector]] = []
        for instance in bpy.context.evaluated_depsgraph_get().object_instances:
            if instance.object.type != "MESH":
                continue
            mesh = instance.object.data
            mesh.calc_loop_triangles()
            placed = [(instance.matrix_world @ v.co).xzy * Vector((1, 1, -1)) for v in mesh.vertices]
            self.triangles += [[placed[i] for i in face.vertices] for face in mesh.loop_triangles]

    def probes(self) -> tuple[list[Vector], list[float], float]:
        """Points, their distances, and the surface's size."""
        corners = [corner for triangle in self.triangles for corner in triangle]
        tree = BVHTree.FromPolygons(corners, numpy.arange(len(corners)).reshape(-1, 3).tolist())
        low, high = Vector(numpy.min(corners, 0)), Vector(numpy.max(corners, 0))
        size = (high - low).length
        draw = random.Random(1)

        def within(reach: float) -> Vector:
            return Vector([draw.uniform(-reach, reach) for _ in range(3)])

        points = [(low + high) / 2 + within(0.6 * size) for _ in range(200)]
        for spread in (0.002, 0.05):
            for triangle in draw.choices(self.triangles, k=400):
                points.append(sum(triangle, Vector()) / 3 + within(spread * size))
        return points, [tree.find_nearest(point)[3] for point in points], size


def gravsim(*arguments: object) -> str:
    done = subprocess.run([GRAVSIM, *map(str, arguments)], capture_output=True, errors="replace")
    if done.returncode == 2:
        raise Refused(done.stderr.strip())
    done.check_returncode()
    return done.stdout


def do_import(model: Path, *options: str) -> None:
    LEVEL.unlink(missing_ok=True)
    gravsim("import", model, "-o", LEVEL, *options)


def misfit(surface: Surface, scenario: Path, time: float) -> float:
    """The worst difference in distance, as a share of the size."""
    points, distances, size = surface.probes()
    table = WORK / "points.csv"
    table.write_text("x,y,z\n" + "".join("%r,%r,%r\n" % tuple(point) for point in points))
    probed = gravsim("probe", scenario, "--points", table, "--precision", 12, "--time", time)
    rows = csv.DictReader(probed.splitlines())
    found = [abs(float(row["distance"])) for row in rows]
    return max(abs(a - b) for a, b in zip(found, distances, strict=True)) / size


def record(verdict: str, name: str, detail: str) -> None:
    TALLY[verdict] += 1
    print(f"{verdict:10} {name}: {detail}", file=REPORT)


def judge(name: str, surface: Surface, tolerance: float = 1e-4, time: float = 0) -> None:
    error = misfit(surface, LEVEL, time)
    if error > tolerance and name in DISPUTED:
        record("disputed", name, f"{error:.1e}; {DISPUTED[name]}")
    else:
        record("agrees" if error <= tolerance else "WRONG", name, f"{error:.1e}")


def clear() -> None:
    bpy.data.batch_remove([*bpy.data.objects, *bpy.data.meshes, *bpy.data.actions])


def last() -> bpy.types.Object:
    return bpy.context.active_object


def add_floor(name: str, outline: list[tuple[float, float]], place: Vector) -> None:
    mesh = bpy.data.meshes.new(name)
    mesh.from_pydata([(x, y, 0) for x, y in outline], [], [range(len(outline))])
    floor = bpy.data.objects.new(name, mesh)
    floor.location = place
    bpy.context.collection.objects.link(floor)


def build_meshes() -> None:
    """No symmetry: concave faces, copies, and nodes that are nested, mirrored and sheared."""
    clear()
    draw = random.Random(2)
    add_floor("L", [(4, 0), (4, 4), (2, 4), (2, 2), (0, 2), (0, 0)], Vector((-9, 1, 2)))
    ring = [(0, 0), (6, 0), (6, 6), (0, 6), (0, 0), (2, 2), (2, 4), (4, 4), (4, 2), (2, 2)]
    add_floor("Keyhole", ring, Vector((8, 3, -4)))
    for i in range(12):
        turns = [2 * math.pi * k / (5 + 3 * i) for k in range(5 + 3 * i)]
        radii = [draw.uniform(0.5, 4) for _ in turns]
        star = [(r * math.cos(a), r * math.sin(a)) for r, a in zip(radii, turns)]
        add_floor(f"Stär {i}", star, Vector((9 * (i % 4), -9 - 9 * (i // 4), i)))
        bpy.data.objects[f"Stär {i}"].rotation_euler = (0.3 * i, 0.1 * i, 0)
    bpy.ops.object.empty_add(location=(1, 9, 3), rotation=(0.3, 0.2, 0.9))
    parent = last()
    parent.scale = (-2, 2, 2)
    bpy.ops.mesh.primitive_cone_add(location=(1, 2, 0), rotation=(1, 0, 0.4))
    cone = last()
    cone.parent, cone.scale = parent, (1, 2, 0.5)
    # Not the cone's own mesh: gltfpack 0.18 misplaces an instance that is scaled unevenly.
    shared = cone.data.copy()
    for i in range(5):
        copy = bpy.data.objects.new("Copy", shared)
        copy.location, copy.rotation_euler = (4 * i, 16, i), (i, 0.5, 2 * i)
        bpy.context.collection.objects.link(copy)


def build_primitives() -> None:
    """Finely made, so that each is within 0.5% of the shape that its property names."""
    clear()
    mesh = bpy.ops.mesh
    makers: dict[str, Callable[[], object]] = {
        "sphere": lambda: mesh.primitive_uv_sphere_add(segments=64, ring_count=32),
        "cube": mesh.primitive_cube_add,
        "cylinder": lambda: mesh.primitive_cylinder_add(vertices=64),
        "cone": lambda: mesh.primitive_cone_add(vertices=64, depth=3),
        "donut": lambda: mesh.primitive_torus_add(major_segments=64, minor_segments=32),
        "disc": lambda: mesh.primitive_circle_add(vertices=64, fill_type="NGON"),
        "quad": mesh.primitive_plane_add,
    }
    for i, (shape, make) in enumerate(makers.items()):
        make()
        last()["shape"] = shape
        last().location, last().rotation_euler = (30 * (i % 3), 30 * (i // 3), i), (0.4 * i, 0, i)
        last().scale = (8, 8, 5) if shape in ("cube", "cylinder", "cone") else (8, 8, 8)


def export(name: str, **options: object) -> Path:
    path = WORK / name
    if path.suffix == ".fbx":
        bpy.ops.export_scene.fbx(filepath=str(path), use_custom_props=True, **options)
    elif path.suffix == ".obj":
        bpy.ops.wm.obj_export(filepath=str(path), **options)
    elif path.suffix == ".stl":
        bpy.ops.export_mesh.stl(filepath=str(path), **options)
    else:
        form = "GLB" if path.suffix == ".glb" else "GLTF_SEPARATE"
        bpy.ops.export_scene.gltf(filepath=str(path), export_format=form, export_extras=True, **options)
    return path


def pack(*options: str) -> Path:
    packed = WORK / "packed.glb"
    subprocess.run(["gltfpack", "-i", export("level.glb"), "-o", packed, *options], check=True)
    return packed


def mesh_exports() -> Iterator[tuple[str, Path, list[str]]]:
    for name in ("level.glb", "my lével #1.gltf", "level.obj"):
        yield name, export(name), []
    yield "OBJ, z up", export("level.obj", forward_axis="Y", up_axis="Z"), ["--up", "z"]
    for text in (False, True):
        yield f"STL, text {text}", export("level.stl", ascii=text), ["--up", "z"]
    axes = ["X", "Y", "Z", "-X", "-Y", "-Z"]
    for forward, up in itertools.product(axes, axes):
        if forward[-1] != up[-1]:
            model = export("level.fbx", axis_forward=forward, axis_up=up)
            yield f"FBX, {forward} forward, {up} up", model, []
    for scaling in ("FBX_SCALE_UNITS", "FBX_SCALE_CUSTOM", "FBX_SCALE_ALL"):
        yield f"FBX, {scaling}", export("level.fbx", apply_scale_options=scaling), []
    draco = WORK / "draco.glb"
    subprocess.run(["draco_transcoder", "-qp", "20", "-i", export("level.glb"), "-o", draco], check=True)
    yield "Draco", draco, []
    for options in ("", "-c", "-cc", "-cc -kn", "-mi", "-cc -mi", "-vpn", "-noq -c"):
        yield f"gltfpack {options}", pack(*options.split()), []


def check_exports() -> None:
    build_meshes()
    surface = Surface()
    for name, model, options in mesh_exports():
        do_import(model, *options)
        judge(name, surface, 3e-4 if name.startswith("gltfpack") else 1e-5)
    exporters: dict[str, Callable[[], Path]] = {
        "GLB": lambda: export("level.glb"),
        "gltfpack": lambda: pack("-cc", "-kn", "-ke"),
        "FBX": lambda: export("level.fbx"),
        "FBX, z up": lambda: export("level.fbx", axis_forward="Y", axis_up="Z"),
        "FBX, Apply Transform": lambda: export("level.fbx", bake_space_transform=True),
    }
    for name, exporter in exporters.items():
        build_primitives()
        surface = Surface()
        do_import(exporter())
        assert "concave_mesh" not in LEVEL.read_text(), LEVEL.read_text()
        judge(f"primitives, {name}", surface, 5e-4)
        bpy.ops.object.select_all(action="SELECT")
        bpy.ops.object.transform_apply(location=False, rotation=False, scale=True)
        exporter()
        judge(f"primitives, {name}, after Apply Scale with no new import", surface, 5e-4)


def add(name: str, place: tuple[float, ...], size: tuple[float, ...] | None = None, **keys: object) -> bpy.types.Object:
    """A box of that size, or else an empty, with custom properties; "__" in a key is a dot."""
    if size:
        bpy.ops.mesh.primitive_cube_add(size=1, location=place)
        last().scale = size
    else:
        bpy.ops.object.empty_add(location=place)
    last().name = name
    for key, value in keys.items():
        last()[key.replace("__", ".")] = value
    return last()


def animate(thing: bpy.types.Object, path: str, keys: dict[int, tuple[float, ...]], joined: str) -> None:
    for frame, value in keys.items():
        setattr(thing, path, value)
        thing.keyframe_insert(path, frame=frame)
    for curve in thing.animation_data.action.fcurves:
        for point in curve.keyframe_points if curve.data_path == path else []:
            point.interpolation = joined


def build_animation() -> None:
    """Eased, linear and stepped keys, on meshes and on the empties above them."""
    clear()
    bpy.context.scene.frame_start, bpy.context.scene.frame_end = 0, 96
    lift = add("Lift", (9, 0, 0), (3, 2, 1))
    animate(lift, "location", {0: (9, 0, 0), 40: (9, 3, 8), 96: (9, 0, 0)}, "BEZIER")
    animate(lift, "scale", {0: (3, 2, 1), 48: (1, 4, 2), 96: (3, 2, 1)}, "LINEAR")
    wheel = add("Wheel", (-9, 2, 4))
    animate(wheel, "rotation_euler", {n: (n * math.pi / 48, 0, 0.4) for n in range(0, 97, 12)}, "LINEAR")
    arm = add("Arm", (0, 5, 0))
    animate(arm, "rotation_euler", {0: (0, 0, 0), 60: (0.5, 1, 0.2)}, "BEZIER")
    arm.parent = wheel
    add("Car", (1, 0, 2), (1, -2, 3)).parent = arm
    animate(add("Block", (0, -9, 0), (2, 2, 2)), "location", {0: (0, -9, 0), 30: (4, -9, 1)}, "CONSTANT")
    bpy.context.scene.frame_set(17)


def level_exports() -> Iterator[tuple[str, Path]]:
    yield "GLB", export("level.glb")
    yield "GLB, not sampled", export("level.glb", export_force_sampling=False)
    scene_only = {"bake_anim_use_all_actions": False, "bake_anim_use_nla_strips": False, "bake_anim_simplify_factor": 0}
    yield "FBX", export("level.fbx", **scene_only)


def check_animation() -> None:
    build_animation()
    for name, model in level_exports():
        do_import(model, "--no-groups")
        for frame in (0, 7, 29, 31, 50, 83):
            bpy.context.scene.frame_set(frame)
            # Without sampling, the exporter only comes near curves of Euler angles.
            judge(f"animation, {name}, frame {frame}", Surface(), 1e-2 if "not" in name else 2e-5, frame / 24)


def build_game() -> None:
    """No coordinate is typed into a property."""
    clear()
    ball = {"role": "zone", "shape": "sphere", "radius": 1}
    add("Shore", (0, 0, -0.5), (14, 8, 1), role="obstacle", shape="cube")
    add("Island", (40, 0, 3.5), (24, 8, 1), role="obstacle", shape="cube")
    add("Summit", (90, 0, 9.5), (10, 10, 1), role="obstacle", shape="cube")
    add("Door", (42, 0, 7), (0.5, 8, 6), role="obstacle", shape="cube")
    add("Lava", (40, 0, -9), (200, 90, 2), role="zone", shape="cube", on_enter={"respawn": True})
    add("Apex", (18, 0, 12))
    add("Star", (4, 0, 0.5), **ball, on_enter={"launch": {"to": add("Pad", (31, 0, 5)), "via": "Apex", "duration": 2}})
    add("Key", (35, 2, 4.5), **ball, on_enter__collect="keys")
    add("Lock", (39, 0, 4.5), **ball, needs__keys=1, on_enter="[{disable: Door}, {enable: Prize}, {start: Flag}]")
    add("View", (46, 0, 6), (6, 8, 4), role="camera_zone", shape="cube", fov=40)
    add("Exit", (87, 0, 10))
    add("Pipe", (48, 0, 4), role="teleporter", to="Exit")
    add("Prize", (92, 0, 10.5), (1, 1, 1), role="goal", shape="sphere", enabled=False)
    flag = add("Flag", (50, 3, 5), (1, 1, 1), role="obstacle", motion__waiting=True)
    animate(flag, "location", {0: (50, 3, 5), 24: (50, 3, 9)}, "BEZIER")
    script = "[{go_to: Key}, {go_to: Lock}, {wait: 1}, {go_to: Exit}, {go_to: Prize}]"
    add("Hero", (-3, 0, 0.5), role="body", walk={"speed": 6, "air_jumps": 1}, walk__coyote_time=0.1, script=script)
    add("Post.001", (-5, 3, 0.5))
    add("Post.002", (1, 3, 0.5))
    add("Guard", (-5, 3, 0.5), role="body", seek__patrol="Post.001, Post.002")
    bpy.context.scene.frame_set(0)


GAME_TEST = """
include: level.yaml
duration: 20
expect:
  - {event: launch, with: Star}
  - {event: collect, with: Key}
  - {event: disable, with: Door}
  - {event: start, with: Flag}
  - {event: enter, with: View}
  - {event: teleport, with: Pipe}
  - {event: goal, with: Prize}
  - {never: respawn}
  - {body: Guard, time: 1, near: [-1, 0.5, -3], within: 2.5}
"""


def check_game() -> None:
    test = WORK / "game.yaml"
    test.write_text(GAME_TEST)
    for name, exporter in (("GLB", "level.glb"), ("FBX", "level.fbx")):
        build_game()
        if name == "FBX":  # which has no nested properties
            bpy.data.objects["Lava"]["on_enter"] = "{respawn: true}"
            bpy.data.objects["Star"]["on_enter"] = "{launch: {to: Pad, via: Apex, duration: 2}}"
            bpy.data.objects["Hero"]["walk"] = "{speed: 6, air_jumps: 1}"
        do_import(export(exporter))
        done = subprocess.run([GRAVSIM, "run", test, "--no-trace"], capture_output=True, text=True)
        lost = [line for line in LEVEL.read_text().splitlines() if "left out" in line]
        record("WRONG" if done.returncode or lost else "played", f"game, {name}", " ".join([done.stderr.strip().splitlines()[-1].strip(), *lost]))


def read_in_blender(model: Path) -> Surface | None:
    """Blender has no Draco, so that sample is held to the plain form of the same model."""
    clear()
    path = str(model).replace("glTF2/draco/2CylinderEngine.gltf", "glTF2/2CylinderEngine-glTF-Binary/2CylinderEngine.glb")
    try:
        match model.suffix.lower():
            case ".obj":
                bpy.ops.wm.obj_import(filepath=path)
            case ".stl":
                bpy.ops.import_mesh.stl(filepath=path, axis_forward="-Z", axis_up="Y")
            case ".fbx":
                bpy.ops.import_scene.fbx(filepath=path, use_anim=False)
            case _:
                bpy.ops.import_scene.gltf(filepath=path)
    except RuntimeError:
        return None
    bpy.context.scene.frame_set(0)
    surface = Surface()
    return surface if surface.triangles else None


def check_model(model: Path, name: str) -> None:
    try:
        do_import(model, "--meshes-only", "--no-groups")
    except Refused as refusal:
        expected = any(fnmatch(name, which) and why in str(refusal) for which, why in REFUSALS.items())
        record("refused" if expected else "WRONG", name, str(refusal))
        return
    surface = read_in_blender(model)
    if surface:
        judge(name, surface)
    else:
        record("read", name, "Blender cannot read it")


def check_samples() -> None:
    for model in sorted(SAMPLES.rglob("*")):
        if model.suffix.lower() in (".obj", ".stl", ".fbx", ".gltf", ".glb"):
            if not {"invalid", "fuzzer_data"} & set(model.parts):
                check_model(model, str(model.relative_to(SAMPLES)))


for wanted in WANTED:
    if wanted == "exports":
        check_exports()
    elif wanted == "animation":
        check_animation()
    elif wanted == "game":
        check_game()
    elif wanted == "samples":
        check_samples()
    else:
        check_model(Path(wanted).resolve(), wanted)
print(", ".join(f"{count} {verdict}" for verdict, count in TALLY.items()), file=REPORT)
assert not TALLY["WRONG"]
