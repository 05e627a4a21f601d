"""Saves a level as a .blend file, built as a designer would build it, for `reed import`."""

import json
import math
from pathlib import Path

import bpy
import numpy as np
from mathutils import Matrix, Vector

from .glb import Json, Material, Model
from .level import Level
from .maths import Array, color, rotation
from .shape import Shape, join

Z_UP = Matrix(((1, 0, 0, 0), (0, 0, -1, 0), (0, 1, 0, 0), (0, 0, 0, 1)))
"""From Reed's axes to Blender's."""
COLORS = "Color"
REFERENCES = ("camera_rig.target", "gate.plates")


def z_up(vectors: Array) -> Array:
    return vectors[:, [0, 2, 1]] * (1, -1, 1)


def matrix_of(transform: Json) -> Matrix:
    turn = Matrix(rotation(*transform.get("rotation", ())).tolist())
    return Matrix.LocRotScale(
        Vector(transform.get("position", (0, 0, 0))), turn, transform.get("scale")
    )


def make_material(source: Material, lands: Path) -> bpy.types.Material:
    material = bpy.data.materials.new(source.name)
    material.use_nodes = material.use_backface_culling = True
    nodes, links = material.node_tree.nodes, material.node_tree.links
    shader = nodes["Principled BSDF"]
    shader.inputs["Roughness"].default_value = source.roughness
    if source.unlit:
        nodes.remove(shader)
        shader = nodes.new("ShaderNodeEmission")
        links.new(shader.outputs[0], nodes["Material Output"].inputs["Surface"])

    paint = nodes.new("ShaderNodeTexImage" if source.texture else "ShaderNodeVertexColor")
    paint.location = (-320, 300)
    if source.texture:
        paint.image = bpy.data.images.load(str(lands / source.texture), check_existing=True)
    links.new(paint.outputs["Color"], shader.inputs[0])
    return material


def make_mesh(name: str, shape: Shape, source: Material, lands: Path) -> bpy.types.Mesh:
    mesh = bpy.data.meshes.new(name)
    mesh.from_pydata(z_up(shape.positions).tolist(), [], shape.triangles.tolist())
    mesh.polygons.foreach_set("use_smooth", [True] * len(mesh.polygons))
    mesh.materials.append(bpy.data.materials.get(source.name) or make_material(source, lands))

    if source.texture:
        places = z_up(shape.positions)[shape.triangles.ravel(), :2] / source.texture_size + 0.5
        mesh.uv_layers.new().data.foreach_set("uv", places.ravel())
    else:
        opaque = np.column_stack([shape.colors.clip(0, 1), np.ones(len(shape.colors))])
        colors = mesh.color_attributes.new(COLORS, "FLOAT_COLOR", "POINT")
        colors.data.foreach_set("color", opaque.ravel())
        mesh.color_attributes.active_color, mesh.color_attributes.render_color_index = colors, 0
    return mesh


class Builder:
    def __init__(self, project: Path, level: Level, models: dict[str, Model]) -> None:
        self.project, self.lands, self.models = project, project / "assets/lands", models
        self.landscape = {
            "Ground": level.land.model(),
            "Hills": level.backdrop.hills(),
            "Clouds": level.backdrop.clouds(),
        }
        self.stand_ins: dict[str, bpy.types.Mesh | None] = {}
        self.by_id: dict[str, bpy.types.Object] = {}

    def stand_in(self, prefab: str) -> bpy.types.Mesh | None:
        """A mesh that looks like the prefab. An import leaves it out."""
        if prefab not in self.stand_ins:
            shapes = []
            for entity in json.loads((self.project / prefab).read_text())["entities"]:
                held = entity.get("components", {})
                model = self.models.get(Path(held.get("mesh", {}).get("model", "")).stem)
                place = held.get("transform", {})
                for shape in model.parts.values() if model else ():
                    turned = shape.turned(*place.get("rotation", ()))
                    shapes.append(turned.moved(*place.get("position", ())))

            name, paint = Path(prefab).name.split(".")[0], Material("stand-in")
            self.stand_ins[prefab] = (
                make_mesh(name, join(shapes), paint, self.lands) if shapes else None
            )
        return self.stand_ins[prefab]

    def data_of(self, entity: Json, held: Json) -> bpy.types.ID | None:
        """Takes from `held` what Blender has a thing of its own for."""
        name = entity["name"]
        if name in self.landscape:
            del held["mesh"]["model"]
            ((material, shape),) = self.landscape[name].parts.items()
            return make_mesh(name, shape, material, self.lands)
        if "light" in held:
            light, sun = held.pop("light"), bpy.data.lights.new(name, "SUN")
            sun.color, sun.energy = color(light["color"]), light["intensity"] * math.pi
            sun.angle = math.radians(light.get("angular_size", 1))
            return sun
        return self.stand_in(entity["prefab"]) if "prefab" in entity else None

    def add(
        self, entity: Json, collection: bpy.types.Collection, parent: bpy.types.Object | None
    ) -> bpy.types.Object:
        held = {name: dict(fields) for name, fields in entity.get("components", {}).items()}
        matrix = Z_UP @ matrix_of(held.pop("transform", {}))
        item = bpy.data.objects.new(entity["name"], self.data_of(entity, held))
        item.matrix_basis = matrix if item.type == "LIGHT" else matrix @ Z_UP.transposed()
        item.parent = parent
        collection.objects.link(item)

        if "prefab" in entity:
            item["prefab"] = entity["prefab"]
        if "tag" in entity:
            item["entity.tag"] = entity["tag"]
        if "id" in entity:
            self.by_id[entity["id"]] = item
        for name, fields in held.items():
            for field, value in fields.items():
                item[f"{name}.{field}"] = value
        return item

    def link_references(self) -> None:
        """They go by objects, and by their names in a list."""
        for item in bpy.data.objects:
            for key in filter(item.__contains__, REFERENCES):
                ids = item[key]
                is_one = isinstance(ids, str)
                item[key] = (
                    self.by_id[ids] if is_one else ", ".join(self.by_id[it].name for it in ids)
                )


def write(level: Level, models: dict[str, Model], project: Path, path: Path) -> None:
    bpy.ops.wm.read_factory_settings(use_empty=True)
    bpy.context.preferences.filepaths.save_version = 0
    scene, builder = bpy.context.scene, Builder(project, level, models)
    for entity in level.loose:
        builder.add(entity, scene.collection, None)
    for name, members in level.groups.items():
        collection = bpy.data.collections.new(name)
        scene.collection.children.link(collection)
        parent = builder.add({"name": name}, collection, None)
        for entity in members:
            builder.add(entity, collection, parent)

    builder.link_references()
    for image in bpy.data.images:
        image.filepath_raw = bpy.path.relpath(image.filepath, start=str(path.parent))
    bpy.ops.wm.save_as_mainfile(filepath=str(path), compress=True, relative_remap=False)
