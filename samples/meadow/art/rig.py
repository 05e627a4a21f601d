"""Skeletons, poses and clips. Bones rest unturned, so a pose's axes are the model's."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from itertools import pairwise

import numpy as np

from .maths import Array, Point, length, rotation, smoothstep, unit
from .shape import Shape


@dataclass
class Pose:
    """Degrees about X, Y and Z by bone. +X tips an upright bone forward, and +Y turns it left."""

    turns: dict[str, Point] = field(default_factory=dict)
    scales: dict[str, Point] = field(default_factory=dict)
    shift: Point = (0, 0, 0)
    """Moves the root bone."""

    def turn(self, bone: str, pitch: float = 0, yaw: float = 0, roll: float = 0) -> None:
        """Adds to a bone's turn. For a bone on the right, give what its twin would do."""
        side = -1 if bone.endswith(".R") else 1
        self.turns[bone] = np.add(self.turns.get(bone, (0, 0, 0)), (pitch, side * yaw, side * roll))


@dataclass(frozen=True)
class Clip:
    name: str
    seconds: float
    pose: Callable[[float], Pose]
    """The pose at a phase from 0 to 1."""


class Skeleton:
    def __init__(self) -> None:
        self.parents: dict[str, str | None] = {}
        self.places: dict[str, Array] = {}

    def chain(self, parent: str | None, bones: dict[str, Point]) -> None:
        """Adds bones, each the child of the one before, and the twins of those that end in .L."""
        for name, place in bones.items():
            self.parents[name], self.places[name] = parent, np.array(place, float)
            if parent and name.endswith(".L"):
                twin = name.replace(".L", ".R")
                self.parents[twin] = parent.replace(".L", ".R")
                self.places[twin] = self.places[name] * (-1, 1, 1)
            parent = name

    def offset(self, bone: str) -> Array:
        parent = self.parents[bone]
        return self.places[bone] - self.places[parent] if parent else self.places[bone]

    def bind(self, shape: Shape, *bones: str, blend: float = 0.04) -> Shape:
        """Skins a shape to a chain of bones, each taking over within `blend` of its joint."""
        weights = {bones[0]: np.ones(len(shape.positions))}
        for before, bone in pairwise(bones):
            along = unit(self.places[bone] - self.places[before])
            past = smoothstep(-blend, blend, (shape.positions - self.places[bone]) @ along)
            weights[bone] = weights[before] * past
            weights[before] = weights[before] * (1 - past)
        return replace(shape, weights=weights)

    def placed(self, pose: Pose, bone: str | None) -> tuple[Array, Array]:
        """A posed bone's position and rotation in the model."""
        if bone is None:
            return np.array(pose.shift, float), np.eye(3)
        place, turn = self.placed(pose, self.parents[bone])
        return place + turn @ self.offset(bone), turn @ rotation(*pose.turns.get(bone, (0, 0, 0)))

    def plant(self, pose: Pose, foot: str, step: Point = (0, 0, 0), tilt: float = 0) -> None:
        """Bends a leg so that its foot is `step` from where it rests, tipped forward by `tilt`."""
        shin = str(self.parents[foot])
        thigh = str(self.parents[shin])
        hip, _ = self.placed(pose, thigh)
        _, body = self.placed(pose, self.parents[thigh])
        x, y, z = reach = (self.places[foot] + np.array(step) - hip) @ body

        upper, lower = float(length(self.offset(shin))), float(length(self.offset(foot)))
        span = min(float(length(reach)), (upper + lower) * 0.995)
        lift = math.degrees(math.acos((upper**2 + span**2 - lower**2) / (2 * upper * span)))
        bend = math.degrees(math.acos((span**2 - upper**2 - lower**2) / (2 * upper * lower)))
        swing = math.degrees(math.atan2(-z, -y)) - lift
        splay = math.degrees(math.atan2(x, math.hypot(y, z)))
        lean = math.degrees(math.asin(-body[1, 2]))

        pose.turns[thigh] = (swing, 0, splay)
        pose.turns[shin] = (bend, 0, 0)
        pose.turns[foot] = (tilt - swing - bend - lean, 0, -splay)


def wave(phase: float) -> float:
    return math.sin(2 * math.pi * phase)


def keys(phase: float, values: dict[float, float]) -> float:
    """Eases between values that are given by phase."""
    times = list(values)
    result = values[times[0]]
    for start, end in pairwise(times):
        result += (values[end] - values[start]) * float(smoothstep(start, end, phase))
    return result


def stride(phase: float, distance: float, stance: float, lift: float) -> Point:
    """Where a foot is in a cycle that covers `distance`. It lands at 0 and leaves at `stance`."""
    phase %= 1
    travel = distance * stance
    if phase < stance:
        return 0, 0, travel / 2 - distance * phase

    swing = (phase - stance) / (1 - stance)
    follow_through = 0.12 * travel * wave(swing)
    forward = travel * (float(smoothstep(0, 1, swing)) - 0.5) - follow_through
    return 0, lift * math.sin(math.pi * swing**0.75), forward
