"""Runs in Blender once the level is built. It compares the level with Tilth's own exports, and renders it."""

import csv
import json
import os
import random
import subprocess

import bpy
from mathutils import Matrix, Quaternion, Vector, kdtree


def tilth(*words):
    return json.loads(subprocess.run([os.environ["TILTH"], words[0], "level.xml", *words[1:], "--json"],
                                     check=True, capture_output=True).stdout)


def upright(x, y, z):
    return Vector((x, -z, y))


random.seed(1)
graph = bpy.context.evaluated_depsgraph_get()
errors = {"ground": [], "plants": [], "objects": []}

ground = bpy.data.objects["ground"]
for _ in range(40):
    east, north = (round(random.uniform(-0.49, 0.49) * side, 2) for side in ground.dimensions[:2])
    wanted = tilth("profile", f"--from={east},{north}", f"--to={east + 1},{north}")["profile"][0][1]
    errors["ground"].append(abs(ground.ray_cast((east, north, 1e4), (0, 0, -1))[1].z - wanted))

# A place 1 m along each of a plant's axes, which tests its turn and size too.
tilth("export", "plants.csv", "--what", "scatter")
rows = list(csv.DictReader(open("plants.csv")))
copies = [copy.matrix_world.copy() for copy in graph.object_instances if copy.is_instance]
assert len(copies) == len(rows), (len(copies), len(rows))
tree = kdtree.KDTree(len(copies))
for index, matrix in enumerate(copies):
    tree.insert(matrix.translation, index)
tree.balance()
for row in random.sample(rows, 40):
    place = Vector([float(row[key]) for key in "xyz"])
    own = Matrix.LocRotScale(place, Quaternion([float(row[key]) for key in ("qw", "qx", "qy", "qz")]), [float(row["scale"])] * 3)
    found = copies[tree.find(upright(*place))[1]]
    errors["plants"].append((found @ upright(1, 1, 1) - upright(*(own @ Vector((1, 1, 1))))).length)


def corners(item):
    shown = item.evaluated_get(bpy.context.evaluated_depsgraph_get())
    return [shown.matrix_world @ vertex.co for vertex in shown.data.vertices]


# Against a GLB of the scene without its scatter, which goes through none of the add-on.
bpy.context.scene.frame_set(1)
names = ['barn "a" <&>', "cone", "vane", "door"]
built = {name: corners(bpy.data.objects[name]) for name in names}
subprocess.run(["cp", "level.xml", "bare.xml"], check=True)
subprocess.run([os.environ["TILTH"], "set", "bare.xml", *{row["layer"] + ".hidden=true" for row in rows}], check=True)
subprocess.run([os.environ["TILTH"], "export", "bare.xml", "bare.glb", "--size", "33"], check=True)
before = set(bpy.data.objects)
bpy.ops.import_scene.gltf(filepath="bare.glb")
for name in names:
    reference = bpy.data.objects[name + ".001"]
    reference.animation_data_clear()
    for corner in random.sample(corners(reference), 5):
        errors["objects"].append(min((corner - other).length for other in built[name]))
bpy.data.batch_remove(set(bpy.data.objects) - before)

for part, found in errors.items():
    print(f"{part}: {len(found)} probes, at most {1000 * max(found):.2f} mm off")
    assert max(found) < 0.01

limbs = [item for item in bpy.data.objects["farmer"].children_recursive if item.type == "MESH"]
poses = []
for frame in (1, 7):
    bpy.context.scene.frame_set(frame)
    poses.append([corner for limb in limbs for corner in corners(limb)] + corners(bpy.data.objects["vane"])[:1])
assert max((a - b).length for a, b in zip(poses[0][:-1], poses[1])) > 0.05, "the farmer does not walk"
assert (poses[0][-1] - poses[1][-1]).length > 0.2, "the vane does not turn"

scene = bpy.context.scene
scene.render.engine = "CYCLES"
scene.cycles.samples = 8
scene.cycles.use_denoising = False
scene.cycles.transparent_max_bounces = 32
scene.view_settings.view_transform = "Standard"
scene.render.resolution_x, scene.render.resolution_y = 640, 360
for name in ("near", "aerial"):
    scene.camera = bpy.data.objects[name]
    scene.render.filepath = os.path.abspath(name + ".png")
    bpy.ops.render.render(write_still=True)
