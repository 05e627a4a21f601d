"""What particles, geometry nodes, and vertices or faces place: one layer for each model."""

from array import array
from collections import defaultdict
from dataclasses import dataclass, field

import bpy
from mathutils import Matrix

from .models import GEOMETRY_TYPES, Model, Models
from .output import Output
from .space import MIRROR, Space, is_near

PROGRESS_STEP = 10000


@dataclass
class Scatter:
    name: str
    model: Model
    source: bpy.types.Object | None
    """The object that is scattered, unless the nodes made its geometry."""
    frame: Matrix
    """The layer's place in Reed's world: its instancer's, with no scale but for a mirror."""
    matrices: "array[float]" = field(default_factory=lambda: array("f"))
    """The instances in Blender's world, as rows."""


def is_collection_instance(item: bpy.types.Object) -> bool:
    return bool(item.instance_type == "COLLECTION" and item.instance_collection)


def is_itself(instance: bpy.types.DepsgraphObjectInstance, owner: bpy.types.Object) -> bool:
    """A curve or a text shows its own mesh as an instance."""
    return (
        owner.type != "MESH"
        and instance.object.original == owner
        and is_near(instance.matrix_world, owner.matrix_world)
    )


def read_scatters(
    output: Output, models: Models, space: Space
) -> dict[bpy.types.Object, list[Scatter]]:
    """By their instancers. Those in a collection instance are found where its objects are."""
    found: dict[bpy.types.Object, dict[tuple[str, bool], Scatter]] = defaultdict(dict)
    depsgraph = bpy.context.evaluated_depsgraph_get()
    known: dict[tuple[int, int], Model | None] = {}
    for count, instance in enumerate(depsgraph.object_instances):
        if count % PROGRESS_STEP == 0:
            output.progress("Finding scatters", 0.1)
        owner = instance.parent.original if instance.is_instance else None
        if owner is None or is_collection_instance(owner) or is_itself(instance, owner):
            continue

        shown = instance.object
        source = shown.original if shown.original != owner else None
        if shown.type not in GEOMETRY_TYPES:
            if shown.type != "EMPTY":
                output.lose(owner, f"it scatters a {shown.type.lower()}, and only meshes can be")
            continue

        # The mesh of a scattered curve or text comes as an instance of its own.
        if shown.type != "MESH":
            continue

        address = (shown.data.as_pointer(), shown.original.as_pointer())
        if address not in known:
            known[address] = models.of_evaluated(shown, (source.data if source else owner).name)
        model, matrix = known[address], instance.matrix_world
        if model is None:
            continue

        key = (model.path, matrix.is_negative)
        if key not in found[owner]:
            position, rotation, _ = space.convert(owner.matrix_world).decompose()
            frame = Matrix.LocRotScale(position, rotation, None)
            name = source.name if source else "Instances"
            found[owner][key] = Scatter(name, model, source, frame @ MIRROR if key[1] else frame)
        found[owner][key].matrices.extend((*matrix[0], *matrix[1], *matrix[2]))
    return {owner: list(scatters.values()) for owner, scatters in found.items()}
