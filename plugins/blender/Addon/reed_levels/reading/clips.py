"""Animation, sampled at each frame so that constraints and drivers are part of it."""

import math
from array import array
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

import bpy
from mathutils import Matrix, Vector

from ..properties import Json
from .output import Output, rounded
from .space import decompose

FRAME_LIMIT = 100000
"""The most that one clip may have: over an hour at 24 a second."""

PROPERTIES = ("position", "rotation", "scale")


def curves_of(action: bpy.types.Action) -> Iterator[tuple[object, bpy.types.FCurve]]:
    """Each with its slot, which is None before Blender 4.4."""
    if bpy.app.version < (4, 4):
        yield from ((None, curve) for curve in action.fcurves)
        return

    for layer in action.layers:
        for strip in layer.strips:
            for bag in strip.channelbags:
                yield from ((bag.slot, curve) for curve in bag.fcurves)


def is_animated(block: bpy.types.ID | None) -> bool:
    data = getattr(block, "animation_data", None)
    return bool(data and (data.action or data.nla_tracks or data.drivers))


def leaders_of(block: bpy.types.ID | None) -> set[bpy.types.ID]:
    """What may move an object besides its parent: constraints' targets, and what moves those."""

    def targets(item: bpy.types.ID | None) -> list[bpy.types.ID | None]:
        return [getattr(it, "target", None) for it in getattr(item, "constraints", ())]

    found, waiting = set(), targets(block)
    parent = getattr(block, "parent", None)
    if parent and parent.type == "CURVE" and parent.data.use_path:
        waiting.append(parent.data)
    while waiting:
        leader = waiting.pop()
        if leader and leader not in found:
            found.add(leader)
            if isinstance(leader, bpy.types.Object):
                waiting += [leader.parent, leader.data, *targets(leader)]
    return found


def frames_of(block: bpy.types.ID | None) -> range:
    """Those of its action, or of the scene where anything else moves it. Empty if nothing does."""
    data, scene = block.animation_data if block else None, bpy.context.scene
    if data and data.action and not any(not track.mute for track in data.nla_tracks):
        return frames_in(data.action)
    if is_animated(block) or any(map(is_animated, leaders_of(block))):
        return range(scene.frame_start, scene.frame_end + 1)[:FRAME_LIMIT]
    return range(0)


def frames_in(action: bpy.types.Action) -> range:
    start, end = action.frame_range
    return range(math.floor(start), math.ceil(end) + 1)[:FRAME_LIMIT]


def clip_name(block: bpy.types.ID) -> str:
    action = block.animation_data.action if block.animation_data else None
    return str(action.name if action else bpy.context.scene.name)


@dataclass
class Recording:
    """The keys of one clip."""

    name: str
    frames: range
    tracks: dict[tuple[int, str], "array[float]"] = field(default_factory=dict)

    def add(self, node: int, name: str, values: Sequence[float]) -> None:
        self.tracks.setdefault((node, name), array("f")).extend(map(rounded, values))

    def add_pose(self, node: int, matrix: Matrix, signs: Vector | None = None) -> None:
        position, rotation, scale = decompose(matrix, signs)
        earlier = self.tracks.get((node, "rotation"))
        if earlier and rotation.dot(Vector(earlier[-4:])) < 0:
            rotation = -rotation
        for name, values in zip(PROPERTIES, (position, rotation, scale), strict=True):
            self.add(node, name, values)

    def add_weights(self, node: int, item: bpy.types.Object, names: Sequence[str]) -> None:
        keys = item.data.shape_keys.key_blocks
        self.add(node, "weights", [keys[name].value for name in names])

    def moves(self) -> bool:
        count = len(self.frames)
        return any(it != it[: len(it) // count] * count for it in self.tracks.values())

    def describe(self, output: Output) -> Json:
        render = bpy.context.scene.render
        seconds = render.fps_base / render.fps
        times = array("f", [step * seconds for step in range(len(self.frames))])
        tracks = [
            {"node": node, "property": name, "values": output.span(values)}
            for (node, name), values in self.tracks.items()
        ]
        return {"name": self.name, "times": output.span(times), "tracks": tracks}
