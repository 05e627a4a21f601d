"""Meshes as models. Their numbers go to Reed as Blender has them, with a matrix to convert them."""

import hashlib
from array import array
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import product
from typing import Any

import bpy
from mathutils import Matrix, Vector

from ..properties import Json
from .materials import Materials
from .output import Output
from .space import Space, columns

GEOMETRY_TYPES = ("MESH", "CURVE", "SURFACE", "FONT", "META")

Bounds = tuple[Vector, Vector]


@dataclass
class Geometry:
    arrays: dict[str, "array[Any]"]
    """By the names that the answer has for them."""
    materials: list[int]
    morphs: list[tuple[str, float, "array[float]"]] = field(default_factory=list)
    """Each is a name, a weight, and how far it moves each vertex."""

    def digest(self) -> bytes:
        summary = (self.materials, list(self.arrays), [morph[:2] for morph in self.morphs])
        contents = hashlib.blake2b(repr(summary).encode(errors="replace"))
        for values in (*self.arrays.values(), *(morph[2] for morph in self.morphs)):
            contents.update(values)
        return contents.digest()

    def bounds(self) -> Bounds:
        axes = [self.arrays["positions"][axis::3] for axis in range(3)]
        return Vector([min(axis) for axis in axes]), Vector([max(axis) for axis in axes])


@dataclass
class Model:
    path: str
    bounds: Bounds | None
    """In Reed's axes."""
    clip: str = ""
    """The one that it plays from the start."""
    has_clips: bool = False


def enclose(parts: Iterable[tuple[Bounds | None, Matrix]]) -> Bounds | None:
    """The box around boxes that are each transformed."""
    corners = [
        matrix @ Vector(corner)
        for bounds, matrix in parts
        if bounds
        for corner in product(*zip(*bounds, strict=True))
    ]
    axes = list(zip(*corners, strict=True))
    return (Vector(list(map(min, axes))), Vector(list(map(max, axes)))) if corners else None


def numbers(items: bpy.types.bpy_prop_collection, name: str, kind: str, width: int) -> "array[Any]":
    values = array(kind, bytes(4 * width * len(items)))
    items.foreach_get(name, values)
    return values


def corner_normals(mesh: bpy.types.Mesh) -> "array[float]":
    if bpy.app.version >= (4, 1):
        return numbers(mesh.corner_normals, "vector", "f", 3)
    mesh.calc_normals_split()
    return numbers(mesh.loops, "normal", "f", 3)


def materials_of(evaluated: bpy.types.Object) -> list[bpy.types.Material | None]:
    return [slot.material for slot in evaluated.material_slots] or [None]


def materials_made(evaluated: bpy.types.Object, mesh: bpy.types.Mesh) -> list[Any]:
    """Those of a mesh that a curve makes. What its nodes set is not in the object's slots."""
    materials = list(mesh.materials)
    for place, slot in enumerate(evaluated.material_slots[: len(materials)]):
        if slot.link == "OBJECT":
            materials[place] = slot.material
    return materials or materials_of(evaluated)


def has_shape_keys(item: bpy.types.Object) -> bool:
    keys = item.data.shape_keys if item.type == "MESH" else None
    return bool(keys and keys.use_relative and len(keys.key_blocks) > 1)


class Models:
    def __init__(self, output: Output, materials: Materials, space: Space) -> None:
        self.output, self.materials, self.space = output, materials, space
        self.by_data: dict[object, Model | None] = {}
        self.by_contents: dict[bytes, Model] = {}
        self.points = columns(space.points).tolist()

    def read_mesh(self, mesh: bpy.types.Mesh, slots: list[Any]) -> Geometry | None:
        """None when it has no faces."""
        mesh.calc_loop_triangles()
        if not mesh.loop_triangles:
            return None

        materials = [self.materials.get(material) for material in slots]
        arrays = {
            "positions": numbers(mesh.vertices, "co", "f", 3),
            "corners": numbers(mesh.loops, "vertex_index", "I", 1),
            "triangles": numbers(mesh.loop_triangles, "loops", "I", 3),
            "normals": corner_normals(mesh),
        }
        if len(materials) > 1:
            arrays["slots"] = numbers(mesh.loop_triangles, "material_index", "i", 1)

        named = next((it.coordinates for it in materials if it.coordinates in mesh.uv_layers), "")
        layers = [it for it in mesh.uv_layers if (it.name == named if named else it.active_render)]
        for layer in (layers or mesh.uv_layers)[:1]:
            arrays["coordinates"] = numbers(layer.data, "uv", "f", 2)

        wanted = next((it.colors for it in materials if it.colors is not None), None)
        if wanted is not None and mesh.color_attributes:
            main = mesh.color_attributes[max(mesh.color_attributes.render_color_index, 0)]
            colors = mesh.color_attributes.get(wanted, main)
            name = "vertex_colors" if colors.domain == "POINT" else "corner_colors"
            arrays[name] = numbers(colors.data, "color", "f", 4)
        return Geometry(arrays, [material.number for material in materials])

    def read_evaluated(self, evaluated: bpy.types.Object) -> Geometry | None:
        mesh = evaluated.to_mesh()
        if mesh is None:
            return None

        try:
            is_made = evaluated.type != "MESH"
            slots = materials_made(evaluated, mesh) if is_made else materials_of(evaluated)
            return self.read_mesh(mesh, slots)
        finally:
            # Blender 5 can crash on an object's instances while the object keeps such a mesh.
            evaluated.to_mesh_clear()

    def read_with_morphs(self, item: bpy.types.Object) -> Geometry | None:
        """Shows each shape key alone in turn, so that modifiers apply to it."""

        def shown(place: int) -> bpy.types.Object:
            item.show_only_shape_key, item.active_shape_key_index = True, place
            return item.evaluated_get(bpy.context.evaluated_depsgraph_get())

        if not has_shape_keys(item):
            return self.read_evaluated(item.evaluated_get(bpy.context.evaluated_depsgraph_get()))

        keys = item.data.shape_keys.key_blocks
        shapes = [numbers(shown(place).data.vertices, "co", "f", 3) for place in range(len(keys))]
        geometry = self.read_evaluated(shown(0))
        for key, shape in zip(keys[1:], shapes[1:], strict=True):
            base = shapes[keys.find(key.relative_key.name)]
            if not len(shape) == len(base) == len(shapes[0]):
                self.output.lose(item, f'a modifier keeps the shape key "{key.name}" from working')
            elif geometry and not key.mute:
                moves = array("f", [end - start for end, start in zip(shape, base, strict=True)])
                geometry.morphs.append((key.name, key.value, moves))
        return geometry

    def describe(self, geometry: Geometry, node: int, matrix: Matrix | None = None) -> Json:
        """A mesh of a model. `matrix` takes it to the model's space, in Blender's axes."""
        described: Json = {name: self.output.span(it) for name, it in geometry.arrays.items()}
        return described | {
            "node": node,
            "matrix": columns(self.space.points @ matrix).tolist() if matrix else self.points,
            "materials": geometry.materials,
            "morphs": [
                {"name": name, "weight": weight, "moves": self.output.span(moves)}
                for name, weight, moves in geometry.morphs
            ],
        }

    def add(self, name: str, described: Json, bounds: Bounds | None) -> Model:
        path = self.output.asset_path("models", name, ".glb")
        self.output.models.append(described | {"path": path})
        return Model(path, bounds, has_clips=bool(described.get("clips")))

    def add_alone(self, name: str, geometry: Geometry, clips: list[Json]) -> Model:
        """A model of one mesh."""
        low, high = (self.space.points @ corner for corner in geometry.bounds())
        low.z, high.z = high.z, low.z
        nodes, meshes = [{"name": name}], [self.describe(geometry, 1)]
        return self.add(name, {"nodes": nodes, "meshes": meshes, "clips": clips}, (low, high))

    def share(self, name: str, geometry: Geometry | None) -> Model | None:
        """Meshes that are alike have one model, whether or not they are linked."""
        if geometry is None:
            return None

        key = geometry.digest()
        if key not in self.by_contents:
            self.by_contents[key] = self.add_alone(name, geometry, [])
        return self.by_contents[key]

    def of_evaluated(self, evaluated: bpy.types.Object, name: str) -> Model | None:
        """Only between two updates of the scene, since it goes by the address of the data."""
        key = (evaluated.data.as_pointer(), *materials_of(evaluated))
        if evaluated.type != "MESH":
            key = (evaluated.original, *key)
        if key not in self.by_data:
            self.by_data[key] = self.share(name, self.read_evaluated(evaluated))
        return self.by_data[key]
