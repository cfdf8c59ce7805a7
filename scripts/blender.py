"""Opens an exported scene in Blender 4.2 or later, checks what arrived, and renders it from the south-west.

    blender --background --python scripts/blender.py -- SCENE.glb PICTURE.png
"""

import math
import sys
from collections import Counter

import bpy
from mathutils import Vector

source, picture = sys.argv[-2:]
bpy.ops.wm.read_factory_settings(use_empty=True)
bpy.ops.import_scene.gltf(filepath=source)
scene, ground = bpy.context.scene, bpy.data.objects["ground"]
meshes = Counter(each.data.name for each in scene.objects if each.type == "MESH")
print(dict(meshes))
assert ground.data.uv_layers and {image.name for image in bpy.data.images} == {"colour", "normal"}
assert max(meshes.values()) > 1 and (meshes["sea"] or meshes["fresh water"])

sun = bpy.data.objects.new("sun", bpy.data.lights.new("sun", "SUN"))
sun.data.energy, sun.rotation_euler = 4.5, (math.radians(55), 0, math.radians(-100))
scene.world = bpy.data.worlds.new("sky")
scene.world.use_nodes = True
scene.world.node_tree.nodes["Background"].inputs["Color"].default_value = (0.45, 0.58, 0.75, 1)

corners = [ground.matrix_world @ Vector(corner) for corner in ground.bound_box]
middle, width = sum(corners, Vector()) / 8, ground.dimensions.x
middle.z = min(corner.z for corner in corners) + ground.dimensions.z / 5
camera = scene.camera = bpy.data.objects.new("camera", bpy.data.cameras.new("camera"))
camera.location, camera.data.clip_end, camera.data.lens = middle + Vector((-0.45, -0.75, 0.45)) * width, 10 * width, 38
camera.rotation_euler = (middle - camera.location).to_track_quat("-Z", "Y").to_euler()
for each in (sun, camera):
    scene.collection.objects.link(each)

scene.render.engine, scene.cycles.samples, scene.view_settings.view_transform = "CYCLES", 16, "Standard"
scene.render.resolution_x, scene.render.resolution_y, scene.render.filepath = 1280, 720, picture
bpy.ops.render.render(write_still=True)
