"""Reads all that depends on Blender's evaluation of the scene, before any of it is written."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace

import bpy
from mathutils import Matrix, Vector

from ..properties import PREFAB, Json
from .clips import Recording, clip_name, frames_of
from .models import GEOMETRY_TYPES, Geometry, Model, Models, has_shape_keys
from .output import Output
from .rigs import Rig, armature_of, stop_deforming
from .scatters import Scatter, is_collection_instance, read_scatters
from .space import TURN, is_near, transform

AIMED_TYPES = ("CAMERA", "LIGHT", "SPEAKER")
"""These face down their -Z in both programs, so their own axes are not converted."""
KNOWN_TYPES = (*GEOMETRY_TYPES, *AIMED_TYPES, "EMPTY", "ARMATURE", "LATTICE")
MOTION_NODE = "motion"


@dataclass
class Thing:
    """An object, as it is at the file's current frame. The matrices are in Reed's axes."""

    item: bpy.types.Object
    world: Matrix
    local: Matrix
    signs: Vector
    """Of its scale."""
    bone_offset: Matrix | None = None
    model: Model | None = None
    motion: Model | None = None
    """A model with no mesh, whose one node moves as the object does."""
    motion_frame: Matrix | None = None
    """Where that model is, from the parent."""
    scatters: list[Scatter] = field(default_factory=list)


@contextmanager
def surviving(output: Output, block: bpy.types.ID) -> Iterator[None]:
    """One object that cannot be read does not stop the rest."""
    try:
        yield
    except (
        ArithmeticError,
        AttributeError,
        LookupError,
        RuntimeError,
        TypeError,
        ValueError,
    ) as it:
        output.lose(block, f"part of it could not be read: {it!r}")


def included(layer: bpy.types.LayerCollection) -> Iterator[bpy.types.LayerCollection]:
    if not layer.exclude:
        yield layer
        for child in layer.children:
            yield from included(child)


def rendered(collection: bpy.types.Collection) -> set[bpy.types.Object]:
    """The objects that it shows in a render, whether or not it is itself hidden."""
    shown = {item for item in collection.objects if not item.hide_render}
    return shown.union(*(rendered(child) for child in collection.children if not child.hide_render))


def instanced_collections(objects: Iterable[bpy.types.Object]) -> list[bpy.types.Collection]:
    found: dict[bpy.types.Collection, None] = {}
    waiting = list(objects)
    while waiting:
        item = waiting.pop()
        if is_collection_instance(item) and item.instance_collection not in found:
            found[item.instance_collection] = None
            waiting += item.instance_collection.all_objects
    return sorted(found, key=lambda collection: collection.name_full)


def reveal(output: Output, objects: list[bpy.types.Object]) -> None:
    """Blender evaluates only what the viewport could show."""
    if bpy.context.mode != "OBJECT":
        bpy.ops.object.mode_set(mode="OBJECT")
    for layer in included(bpy.context.view_layer.layer_collection):
        if layer.collection.hide_viewport:
            layer.collection.hide_viewport = False

    present = set(bpy.context.view_layer.objects)
    for item in objects:
        if item not in present:
            bpy.context.scene.collection.objects.link(item)
        if item.hide_viewport:
            item.hide_viewport = False
        if item.type not in KNOWN_TYPES:
            kind = item.bl_rna.properties["type"].enum_items[item.type].name
            output.lose(item, f"it is empty, since Blender's {kind} objects are not converted")

        for system in item.particle_systems:
            if system.settings.render_type in ("OBJECT", "COLLECTION"):
                system.settings.display_method, system.settings.display_percentage = "RENDER", 100
            elif system.settings.render_type != "NONE":
                output.lose(item, f'the particles "{system.name}" show no object, and are left out')


class Survey:
    def __init__(self, models: Models, objects: list[bpy.types.Object]) -> None:
        self.models, self.output, self.space = models, models.output, models.space
        self.skinned = {it: armature_of(it) for it in objects}
        wanted = set(objects)
        self.skinned = {it: rig for it, rig in self.skinned.items() if rig in wanted}
        reveal(self.output, objects)
        for item in self.skinned:
            stop_deforming(item)

        # Asking for the graph brings every matrix up to date.
        depsgraph = bpy.context.evaluated_depsgraph_get()
        self.things = {item: self.place(item) for item in objects}
        for owner, scatters in read_scatters(self.output, models, self.space).items():
            if owner in self.things:
                self.things[owner].scatters = scatters

        morphed = self.read_meshes(depsgraph)
        rigs = self.read_rigs()
        self.record_timeline(morphed)
        self.finish_rigs(rigs)

    def aimed(self, item: bpy.types.Object, matrix: Matrix) -> Matrix:
        converted = self.space.convert(matrix)
        return converted @ TURN if item.type in AIMED_TYPES else converted

    def from_parent(self, item: bpy.types.Object) -> Matrix:
        """What comes between the parent's entity and the object's own transform."""
        if not item.parent:
            return Matrix.Identity(4)
        between = self.space.convert(item.matrix_parent_inverse)
        return TURN.transposed() @ between if item.parent.type in AIMED_TYPES else between

    def basis(self, item: bpy.types.Object) -> Matrix:
        """Its own transform, with what constraints and the like add to that."""
        frame = item.parent.matrix_world @ item.matrix_parent_inverse if item.parent else None
        if frame is None:
            return self.aimed(item, item.matrix_world)

        # As typed, it has no noise from the parent, which may even have a scale of zero.
        is_plain = is_near(frame @ item.matrix_basis, item.matrix_world)
        own = item.matrix_basis if is_plain else frame.inverted_safe() @ item.matrix_world
        return self.aimed(item, own)

    def place(self, item: bpy.types.Object) -> Thing:
        world = self.aimed(item, item.matrix_world)
        signs = item.scale.xyz if item.type in AIMED_TYPES else item.scale.xzy
        local = self.from_parent(item) @ self.basis(item) if item.parent else world
        thing = Thing(item, world, local, signs)

        pose = item.parent.pose if item.parent and item.parent_type == "BONE" else None
        if pose and item.parent_bone in pose.bones:
            bone = item.parent.matrix_world @ pose.bones[item.parent_bone].matrix
            thing.bone_offset = self.space.convert(bone).inverted_safe() @ world
        return thing

    def read_meshes(self, depsgraph: bpy.types.Depsgraph) -> dict[bpy.types.Object, Geometry]:
        """Gives those whose shape keys are animated, which have no model yet."""
        items = [it for it in self.things if it.type in GEOMETRY_TYPES and it not in self.skinned]
        items = [it for it in items if not it.get(PREFAB)]
        with_keys = [item for item in items if has_shape_keys(item)]
        for done, item in enumerate(items):
            self.output.progress(item.name, 0.2 + 0.4 * done / len(items))
            if not has_shape_keys(item):
                with surviving(self.output, item):
                    evaluated = item.evaluated_get(depsgraph)
                    self.things[item].model = self.models.of_evaluated(evaluated, item.data.name)
                    self.note_faceless(self.things[item])

        morphed = {}
        linked: dict[object, Geometry | None] = {}
        for item in with_keys:
            with surviving(self.output, item):
                key = item if item.modifiers else (item.data, *item.material_slots.keys())
                if key not in linked:
                    linked[key] = self.models.read_with_morphs(item)
                geometry = linked[key]
                if geometry and geometry.morphs and frames_of(item.data.shape_keys):
                    morphed[item] = geometry
                else:
                    self.things[item].model = self.models.share(item.data.name, geometry)
        return morphed

    def note_faceless(self, thing: Thing) -> None:
        item = thing.item
        is_shown = item.type == "MESH" and not item.hide_render and item.data.vertices
        if is_shown and not thing.model and not thing.scatters:
            self.output.lose(item, "it has no mesh, since only faces are converted")

    def read_rigs(self) -> list[Rig]:
        rigs = {it: Rig(self.models, it) for it in self.things if it.type == "ARMATURE"}
        for item, armature in self.skinned.items():
            if not item.hide_render:
                with surviving(self.output, item):
                    rigs[armature].add_part(item)
        return [rig for rig in rigs.values() if rig.bones and not rig.armature.get(PREFAB)]

    def finish_rigs(self, rigs: list[Rig]) -> None:
        made: dict[object, Model] = {}
        for rig in rigs:
            with surviving(self.output, rig.armature):
                likeness, clip = rig.likeness(), rig.starting_clip()
                if likeness not in made:
                    made[likeness] = rig.finish()
                self.things[rig.armature].model = replace(made[likeness], clip=clip)

    def record_timeline(self, morphed: dict[bpy.types.Object, Geometry]) -> None:
        """Plays the scene once, for all the objects and shape keys that move in it."""
        movers = [it for it, thing in self.things.items() if thing.bone_offset is None]
        motions = {it: Recording(clip_name(it), frames_of(it)) for it in movers if frames_of(it)}
        keys = {item: item.data.shape_keys for item in morphed}
        weights = {item: Recording(clip_name(it), frames_of(it)) for item, it in keys.items()}
        rests = {item: self.basis(item) for item in motions}

        frames = sorted(
            {it for clip in (*motions.values(), *weights.values()) for it in clip.frames}
        )
        for done, frame in enumerate(frames):
            self.output.progress(f"Frame {frame}", 0.6 + 0.1 * done / len(frames))
            bpy.context.scene.frame_set(frame)
            for item, clip in motions.items():
                if frame in clip.frames:
                    clip.add_pose(1, self.basis(item), self.things[item].signs)
            for item, clip in weights.items():
                if frame in clip.frames:
                    clip.add_weights(1, item, [morph[0] for morph in morphed[item].morphs])

        for item, clip in weights.items():
            model = self.models.add_alone(
                item.data.name, morphed[item], [clip.describe(self.output)]
            )
            model.clip, self.things[item].model = clip.name, model
        for item, clip in motions.items():
            if clip.moves():
                self.add_motion(self.things[item], clip, rests[item])

    def add_motion(self, thing: Thing, clip: Recording, rest: Matrix) -> None:
        node: Json = {"name": MOTION_NODE} | transform(rest, thing.signs)
        described = {"nodes": [node], "clips": [clip.describe(self.output)]}
        thing.motion = self.models.add(f"{thing.item.name}_motion", described, None)
        thing.motion.clip = clip.name
        thing.motion_frame = self.from_parent(thing.item)
