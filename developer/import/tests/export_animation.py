"""Exports an animated scene from Blender into the current folder, and how Blender poses it."""

import json
from collections.abc import Iterator
from pathlib import Path

import bpy

BONE_COUNT = 6
FRAMES = (1, 8, 15, 25)


def key(owner: bpy.types.bpy_struct, path: str, *values: tuple | float) -> None:
    for index, value in enumerate(values):
        setattr(owner, path, value)
        owner.keyframe_insert(path, frame=1 + 12 * index)


def armature() -> bpy.types.Object:
    bpy.ops.object.armature_add(location=(1, 2, 0.5), rotation=(0.2, 0, 0.5), enter_editmode=True)
    rig = bpy.context.object
    parent = rig.data.edit_bones[0]
    for index in range(1, BONE_COUNT):
        bone = rig.data.edit_bones.new(f"Bone{index}")
        bone.head, bone.tail, bone.parent = (0, 0, index), (0.2, 0, index + 1), parent
        parent = bone
    bpy.ops.object.mode_set(mode="OBJECT")

    for index, bone in enumerate(rig.pose.bones):
        bone.rotation_mode = "XYZ"
        key(bone, "rotation_euler", (0.1, 0, 0), (0.3, 0.1 * index, -0.2), (-0.2, 0.4, 0.1))
    key(rig.pose.bones[2], "scale", (1, 1, 1), (1.5, 1.5, 1.5), (0.7, 0.7, 0.7))
    return rig


def body(rig: bpy.types.Object) -> None:
    """Two materials, two shape keys, and six weights a vertex."""
    bpy.ops.mesh.primitive_uv_sphere_add(segments=8, ring_count=5, location=(0.5, 0, 2))
    made = bpy.context.object
    made.name, made.parent = "Body", rig
    made.modifiers.new("skin", "ARMATURE").object = rig
    for name in ("first", "second"):
        made.data.materials.append(bpy.data.materials.new(name))
    for polygon in made.data.polygons:
        polygon.material_index = (polygon.index + 1) % 2

    for index, bone in enumerate(rig.data.bones):
        group = made.vertex_groups.new(name=bone.name)
        for vertex in range(len(made.data.vertices)):
            group.add([vertex], (1 + (vertex + index) % BONE_COUNT) / 21, "REPLACE")

    made.shape_key_add(name="Basis")
    wide, tall = (made.shape_key_add(name=name, from_mix=False) for name in ("Wide", "Tall"))
    for index in range(0, len(wide.data), 2):
        wide.data[index].co.x *= 2
        tall.data[index // 2].co.z += 0.5
    tall.value = 0.25
    key(wide, "value", 0, 1, 0.3)


def arm() -> None:
    """A cube on an empty that is on an empty, both of which move."""
    parent = None
    for name in ("Shoulder", "Hand"):
        bpy.ops.object.empty_add()
        empty = bpy.context.object
        empty.name, empty.parent, parent = name, parent, empty
        key(empty, "location", (-3, 0, 1), (-2, 1, 1), (-3, 2, 0))
        key(empty, "rotation_euler", (0.3, 0.6, 0.9), (1, 1.4, 2), (2, 2, 4))
    parent.scale = (1, 2, 0.5)
    bpy.ops.mesh.primitive_cube_add(location=(0, 1, 0))
    bpy.context.object.parent = parent


def drawn_points() -> Iterator[list[float]]:
    graph = bpy.context.evaluated_depsgraph_get()
    for made in bpy.data.objects:
        if made.type == "MESH":
            for vertex in made.evaluated_get(graph).data.vertices:
                x, y, z = made.matrix_world @ vertex.co
                yield [x, z, -y]


bpy.ops.wm.read_factory_settings(use_empty=True)
scene = bpy.context.scene
scene.frame_start, scene.frame_end = FRAMES[0], FRAMES[-1]
rig = armature()
body(rig)
arm()

poses = []
for frame in FRAMES:
    scene.frame_set(frame)
    points = list(drawn_points())
    pose = {"clip": "Scene", "time": (frame - 1) / scene.render.fps, "points": points}
    pose["min"] = [min(point[axis] for point in points) for axis in range(3)]
    pose["max"] = [max(point[axis] for point in points) for axis in range(3)]
    poses += [{**pose, "file": name} for name in ("default.fbx", "z_up.fbx")]
Path("poses.json").write_text(json.dumps(poses))

scene.frame_set(1)
whole = {
    "bake_anim_use_all_actions": False,
    "bake_anim_use_nla_strips": False,
    "bake_anim_simplify_factor": 0,
}
bpy.ops.export_scene.fbx(filepath="default.fbx", **whole)
bpy.ops.export_scene.fbx(
    filepath="z_up.fbx", axis_up="Z", axis_forward="X", apply_scale_options="FBX_SCALE_ALL", **whole
)
bpy.ops.export_scene.fbx(filepath="clips.fbx", object_types={"ARMATURE"})
bpy.ops.export_scene.gltf(filepath="scene.glb")
