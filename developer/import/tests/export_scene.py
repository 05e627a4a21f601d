"""Builds a scene in Blender and exports it in each format, into the current folder."""

from pathlib import Path

import bpy
from bpy.types import Image, Material, Object

Vector = tuple[float, ...]


def image(name: str, color: Vector) -> Image:
    picture = bpy.data.images.new(name, 4, 4)
    picture.pixels = color * 16
    picture.filepath_raw = str(Path(f"pictures/{name}.png").resolve())
    picture.file_format = "PNG"
    picture.save()
    return bpy.data.images.load(picture.filepath_raw)


def material(name: str, **inputs: Image | Vector | float) -> Material:
    made = bpy.data.materials.new(name)
    made.use_nodes = True
    tree = made.node_tree
    for key, value in inputs.items():
        socket = tree.nodes["Principled BSDF"].inputs[key.replace("_", " ")]
        if isinstance(value, Image):
            texture = tree.nodes.new("ShaderNodeTexImage")
            texture.image = value
            output = texture.outputs["Color"]
            if key == "Normal":
                normal_map = tree.nodes.new("ShaderNodeNormalMap")
                tree.links.new(output, normal_map.inputs["Color"])
                output = normal_map.outputs["Normal"]
            tree.links.new(output, socket)
        else:
            socket.default_value = value
    return made


def empty(
    location: Vector, rotation: Vector, scale: Vector, parent: Object | None = None
) -> Object:
    bpy.ops.object.empty_add(location=location, rotation=rotation)
    bpy.context.object.scale = scale
    bpy.context.object.parent = parent
    return bpy.context.object


def marker(parent: Object, paint: Material) -> Object:
    """A tetrahedron with legs of 1, 2 and 3 metres, so that every turn or mirror shows."""
    mesh = bpy.data.meshes.new("marker")
    corners = [(0, 0, 0), (1, 0, 0), (0, 2, 0), (0, 0, 3)]
    mesh.from_pydata(corners, [], [(0, 2, 1), (0, 1, 3), (0, 3, 2), (1, 2, 3)])
    mesh.uv_layers.new()
    mesh.materials.append(paint)
    made = bpy.data.objects.new("marker", mesh)
    made.parent = parent
    bpy.context.collection.objects.link(made)
    return made


def rigged_marker(paint: Material) -> None:
    """Skinned to one bone, which a clip of two seconds moves."""
    bpy.ops.object.armature_add(location=(-6, 1, 2), rotation=(0, 0, 0.5))
    armature = bpy.context.object
    skinned = marker(armature, paint)
    skinned.location = (1, 0, 0)
    skinned.vertex_groups.new(name="Bone").add(range(4), 1, "REPLACE")
    skinned.modifiers.new("skin", "ARMATURE").object = armature
    for frame in (1, 49):
        armature.pose.bones[0].location.x = frame - 1
        armature.pose.bones[0].keyframe_insert("location", frame=frame)
    bpy.context.scene.frame_set(1)


bpy.ops.wm.read_factory_settings(use_empty=True)
Path("pictures").mkdir()
brass = material("brass", Base_Color=(0.8, 0.5, 0.1, 1), Metallic=1, Roughness=0.3)
painted = material(
    "painted",
    Base_Color=image("red", (1, 0, 0, 1)),
    Roughness=image("rough", (0.2, 0.2, 0.2, 1)),
    Normal=image("flat", (0.5, 0.5, 1, 1)),
)

outer = empty((3, 4, 5), (0.3, 0.6, 0.9), (2, 2, 2))
marker(outer, brass)
marker(empty((1, -2, 0.5), (1, 0, 0.2), (-1, 0.5, 1), outer), painted)
marker(empty((10, 20, 30), (0, 0, 0), (1, 1, 1)), brass)
rigged_marker(brass)

bpy.ops.export_scene.fbx(filepath="default.fbx")
bpy.ops.export_scene.fbx(
    filepath="z_up.fbx", axis_up="Z", axis_forward="X", apply_scale_options="FBX_SCALE_ALL"
)
bpy.ops.export_scene.fbx(filepath="embedded.fbx", path_mode="COPY", embed_textures=True)
bpy.ops.export_scene.fbx(filepath="absolute.fbx", path_mode="ABSOLUTE")
bpy.ops.wm.obj_export(filepath=str(Path("scene.obj").resolve()), export_pbr_extensions=True)
bpy.ops.export_scene.gltf(filepath="scene.glb")
