"""An armature, with the meshes that it deforms and the actions that fit it, as one model."""

import re
from array import array
from dataclasses import dataclass

import bpy
from mathutils import Matrix

from ..properties import Json
from .clips import Recording, curves_of, frames_in, frames_of
from .models import Geometry, Model, Models, enclose
from .space import IDENTITY, columns, transform

INFLUENCES = 4
BONE_PATH = re.compile(r'pose\.bones\["((?:[^"\\]|\\.)*)"\]')


@dataclass
class Part:
    item: bpy.types.Object
    geometry: Geometry
    matrix: Matrix
    """From its space to the armature's."""
    node: int = 0


def armature_of(item: bpy.types.Object) -> bpy.types.Object | None:
    """The one that deforms a mesh."""
    if item.type != "MESH":
        return None
    for modifier in item.modifiers:
        if modifier.type == "ARMATURE" and modifier.object and modifier.show_viewport:
            return modifier.object
    return item.parent if item.parent_type == "ARMATURE" else None


def stop_deforming(item: bpy.types.Object) -> None:
    """Leaves the mesh at rest, with its other modifiers."""
    for modifier in item.modifiers:
        if modifier.type == "ARMATURE":
            modifier.show_viewport = False
    if item.parent_type == "ARMATURE":
        item.parent_type = "OBJECT"


def in_order(armature: bpy.types.Object) -> list[bpy.types.PoseBone]:
    """Parents first."""
    bones = [bone for bone in armature.pose.bones if not bone.parent]
    for bone in bones:
        bones.extend(bone.children)
    return bones


def local_pose(bone: bpy.types.PoseBone) -> Matrix:
    return bone.parent.matrix.inverted_safe() @ bone.matrix if bone.parent else bone.matrix


def local_rest(bone: bpy.types.PoseBone) -> Matrix:
    rest = bone.bone.matrix_local
    return bone.parent.bone.matrix_local.inverted_safe() @ rest if bone.parent else rest


class Rig:
    def __init__(self, models: Models, armature: bpy.types.Object) -> None:
        self.models, self.output, self.space = models, models.output, models.space
        self.armature = armature
        self.bones = in_order(armature)
        self.parts: list[Part] = []
        self.needs_anchor = False
        """Some vertex follows no bone, and so a joint that stays still, after the bones."""

        data = armature.animation_data
        self.action = data.action if data else None
        pose = local_rest if self.action else local_pose
        places = {bone.name: place for place, bone in enumerate(self.bones, 1)}
        self.nodes: list[Json] = [
            {"name": bone.name, "parent": places[bone.parent.name] if bone.parent else 0}
            | transform(self.space.convert(pose(bone)))
            for bone in self.bones
        ]

    def bindings(self, item: bpy.types.Object) -> "array[float]":
        """For each vertex, four joints and then their weights."""
        joints = {bone.name: place for place, bone in enumerate(self.bones) if bone.bone.use_deform}
        of_group = {it.index: joints[it.name] for it in item.vertex_groups if it.name in joints}
        bindings, has_dropped = array("f"), False
        for vertex in item.evaluated_get(bpy.context.evaluated_depsgraph_get()).data.vertices:
            held = [(it.weight, of_group[it.group]) for it in vertex.groups if it.group in of_group]
            held = sorted((pair for pair in held if pair[0] > 0), reverse=True)
            has_dropped |= len(held) > INFLUENCES
            self.needs_anchor |= not held
            held = [*(held or [(1, len(self.bones))]), *[(0, 0)] * INFLUENCES][:INFLUENCES]
            bindings.extend([joint for _, joint in held] + [weight for weight, _ in held])

        if has_dropped:
            self.output.lose(item, f"each vertex keeps only its {INFLUENCES} heaviest bones")
        return bindings

    def add_part(self, item: bpy.types.Object) -> None:
        geometry = self.models.read_with_morphs(item)
        if geometry:
            geometry.arrays["bindings"] = self.bindings(item)
            matrix = self.armature.matrix_world.inverted_safe() @ item.matrix_world
            self.nodes.append({"name": item.name})
            self.parts.append(Part(item, geometry, matrix, len(self.nodes)))

    def actions(self) -> list[tuple[bpy.types.Action, object]]:
        """Its own, and any that names only bones that it has; each with the slot to play."""
        data = self.armature.animation_data
        strips = [strip for track in data.nla_tracks for strip in track.strips] if data else []
        own = {self.action, *(strip.action for strip in strips)}
        known = {bpy.utils.escape_identifier(bone.name) for bone in self.bones}

        fitting = []
        for action in bpy.data.actions:
            named: dict[object, set[str]] = {}
            for slot, curve in curves_of(action):
                named.setdefault(slot, set()).update(BONE_PATH.findall(curve.data_path))
            if action == self.action and getattr(data, "action_slot", None) in named:
                named = {slot: named[slot] for slot in [getattr(data, "action_slot", None)]}
            slots = [it for it, names in named.items() if names & known]
            slots = [it for it in slots if action in own or named[it] <= known]
            fitting += [(action, slot) for slot in slots[:1]]
        return fitting

    def likeness(self) -> object:
        """Equal for copies of one character, which can have one model."""
        constraints = [it for bone in self.bones for it in bone.constraints]
        targets = {
            getattr(it, name, None) for it in constraints for name in ("target", "pole_target")
        }
        return (
            self.armature if targets - {None, self.armature} else self.armature.data,
            repr(self.nodes[: len(self.bones)]),
            tuple((it.type, it.mute, it.influence) for it in constraints),
            tuple(self.actions()),
            tuple(
                (it.geometry.digest(), *(round(x, 4) for x in columns(it.matrix)))
                for it in self.parts
            ),
        )

    def record(self, name: str, frames: range) -> Json:
        recording = Recording(name, frames)
        for frame in frames:
            self.output.progress(f"{self.armature.name}: {name}", 0.7)
            bpy.context.scene.frame_set(frame)
            for node, bone in enumerate(self.bones, 1):
                recording.add_pose(node, self.space.convert(local_pose(bone)))
            for part in self.parts:
                if part.geometry.morphs and frames_of(part.item.data.shape_keys):
                    names = [morph[0] for morph in part.geometry.morphs]
                    recording.add_weights(part.node, part.item, names)
        return recording.describe(self.output)

    def record_actions(self) -> list[Json]:
        """Each plays alone, from the rest pose."""
        clips, actions = [], self.actions()
        for action, slot in actions:
            data = self.armature.animation_data_create()
            data.use_tweak_mode = False
            data.use_nla, data.action = False, action
            if slot:
                data.action_slot = slot
            self.armature.data.pose_position = "POSE"
            for bone in self.bones:
                bone.matrix_basis = IDENTITY
            clips.append(self.record(action.name, frames_in(action)))
        return clips

    def finish(self) -> Model:
        """This moves the scene to other frames."""
        clips = self.record_actions()
        joints = list(range(1, len(self.bones) + 1))
        binds = [bone.bone.matrix_local for bone in self.bones]
        if self.needs_anchor:
            self.nodes.append({"name": f"{self.armature.name} (still)"})
            joints, binds = [*joints, len(self.nodes)], [*binds, IDENTITY]

        inverses = array("f")
        for bind in binds:
            inverses.extend(columns(self.space.convert(bind).inverted_safe()))
        described = {
            "nodes": self.nodes,
            "joints": joints,
            "inverse_binds": self.output.span(inverses),
            "meshes": [self.models.describe(it.geometry, it.node, it.matrix) for it in self.parts],
            "clips": clips,
        }
        bounds = enclose((it.geometry.bounds(), self.space.points @ it.matrix) for it in self.parts)
        return self.models.add(self.armature.name, described, bounds)

    def starting_clip(self) -> str:
        is_clip = any(action == self.action for action, _ in self.actions())
        return str(self.action.name) if self.action and is_clip else ""
