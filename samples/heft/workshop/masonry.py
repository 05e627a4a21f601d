"""Walls, arches, columns and paving, laid stone by stone.

The stones are instances of a few meshes, placed by geometry nodes, so Reed imports them as layers.
They have no colliders: an empty with a simple shape stands for each wall or column.
"""

from __future__ import annotations

import math
import random
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import bpy
from mathutils import Matrix, Vector, noise

from .shapes import ORIGIN, Object, Shape, Triple, placed

COURSE = 0.55
THICKNESS = 1.0
BLOCK: Triple = (1.1, 1, COURSE)
DRUM = 0.7
UNSEEN_HEIGHT = 16
STONE = "assets/materials/stone.material.json"


@dataclass
class Arch:
    """A round-headed opening, `at` metres along its wall."""

    at: float
    radius: float = 1.3
    spring: float = 2.6
    sill: float = 0

    def half_width(self, z: float) -> float:
        if z < self.sill:
            return 0
        if z < self.spring:
            return self.radius
        return math.sqrt(max((self.radius + 0.3) ** 2 - (z - self.spring) ** 2, 0))


def add(
    name: str, at: Triple, properties: dict[str, Any], data: bpy.types.Mesh | None = None
) -> Object:
    """An object in the level. Reed makes components of its custom properties."""
    made = bpy.data.objects.new(name, data)
    made.location = at
    for key, value in properties.items():
        made[key] = value
    bpy.context.scene.collection.objects.link(made)
    return made


def scatterer(piece: Object) -> bpy.types.NodeTree:
    """A node group that stands `piece` on each point, by the attributes "turn" and "size"."""
    group = bpy.data.node_groups.new(piece.name, "GeometryNodeTree")
    group.inputs.new("NodeSocketGeometry", "Geometry")
    group.outputs.new("NodeSocketGeometry", "Geometry")
    instance = group.nodes.new("GeometryNodeInstanceOnPoints")
    source = group.nodes.new("GeometryNodeObjectInfo")
    source.inputs["Object"].default_value = piece
    source.inputs["As Instance"].default_value = True
    group.links.new(group.nodes.new("NodeGroupInput").outputs[0], instance.inputs["Points"])
    group.links.new(source.outputs["Geometry"], instance.inputs["Instance"])
    group.links.new(instance.outputs[0], group.nodes.new("NodeGroupOutput").inputs[0])
    for name, socket in (("turn", "Rotation"), ("size", "Scale")):
        attribute = group.nodes.new("GeometryNodeInputNamedAttribute")
        attribute.data_type = "FLOAT_VECTOR"
        attribute.inputs["Name"].default_value = name
        group.links.new(attribute.outputs[0], instance.inputs[socket])
    return group


class Mason:
    def __init__(self) -> None:
        self.laid: dict[str, list[Matrix]] = defaultdict(list)
        self.paved: list[tuple[float, float, float]] = []  # The middles and sizes of the slabs.
        self.solids = add("Solids", ORIGIN, {})

    def solid(self, name: str, place: Matrix, size: Triple, **collider: str) -> None:
        properties = {f"collider.{key}": value for key, value in collider.items()}
        made = add(name, ORIGIN, {"collider": 1, **properties})
        made.empty_display_type, made.empty_display_size = "CUBE", 0.5
        made.matrix_world = place @ Matrix.Diagonal((*size, 1))
        made.parent = self.solids

    def block(self, place: Matrix, size: Triple) -> None:
        scale = [wanted / own for wanted, own in zip(size, BLOCK, strict=True)]
        flip = placed(ORIGIN, (random.choice((0, 180)), 0, random.choice((0, 180))))
        self.laid[random.choice(("Block A", "Block B"))].append(
            place @ flip @ Matrix.Diagonal((*scale, 1))
        )

    def boulder(self, at: Triple, size: Triple, degrees: Triple = ORIGIN) -> None:
        """One block with a collider of its own."""
        self.block(placed(at, degrees), size)
        self.solid("Block", placed(at, degrees), size)

    def arch(self, wall: Matrix, arch: Arch, depth: float = THICKNESS + 0.24) -> None:
        count = round(arch.radius * 3) * 2 + 3
        for i in range(count):
            rise = 0.85 if i == count // 2 else 0.6
            turn = placed((arch.at, 0, arch.spring), (0, 180 * (i + 0.5) / count - 90, 0))
            size = ((arch.radius + 0.48) * math.pi / count, depth + rise - 0.6 + i % 2 * 0.05, rise)
            self.block(wall @ turn @ placed((0, 0, arch.radius + rise / 2 - 0.03)), size)

    def course(
        self, wall: Matrix, start: float, end: float, z: float, tops: Sequence[float]
    ) -> None:
        x = start
        while x < end - 0.01:
            length = random.uniform(0.75, 1.6)
            length = end - x if end - x - length < 0.5 else length
            if z < min(tops[int(x)], tops[int(x + length)]):
                depth = THICKNESS + random.uniform(-0.02, 0.12) + (0.2 if z < COURSE else 0)
                place = wall @ placed((x + length / 2, 0, z), (0, 0, random.gauss(0, 0.7)))
                self.block(place, (length + 0.03, depth, COURSE + 0.03))
            x += length

    def wall(
        self, start: Triple, end: Triple, heights: tuple[float, float], arches: Sequence[Arch] = ()
    ) -> None:
        """A wall whose top has crumbled to between two heights. Nothing gets over it."""
        way = Vector(end) - Vector(start)
        wall = placed(start, (0, 0, math.degrees(math.atan2(way.y, way.x))))
        low, high = heights

        def top(x: float) -> float:
            wear = min(max(0.5 + 1.2 * noise.noise(wall @ Vector((x, 0, 0)) * 0.23), 0), 1)
            gables = [a.spring + a.radius * 2 + 0.9 - abs(x - a.at) * 0.7 for a in arches]
            return float(max([low + (high - low) * wear, *gables]))

        tops = [top(x) for x in range(int(way.length) + 2)]
        for row in range(math.ceil(max(tops) / COURSE)):
            z, x = (row + 0.5) * COURSE, 0.0
            for arch in arches:
                if half := arch.half_width(z):
                    self.course(wall, x, arch.at - half, z, tops)
                    x = arch.at + half
            self.course(wall, x, way.length, z, tops)

        def span(left: float, right: float, bottom: float, height: float, **collider: str) -> None:
            if height > bottom:
                middle = wall @ placed(((left + right) / 2, 0, (bottom + height) / 2))
                self.solid("Wall", middle, (right - left, THICKNESS, height - bottom), **collider)

        x = 0
        for arch in arches:
            self.arch(wall, arch)
            left, right, head = (
                arch.at - arch.radius,
                arch.at + arch.radius,
                arch.spring + arch.radius,
            )
            span(x, left, 0, low - 0.3)
            span(left, right, 0, arch.sill)
            span(left, right, head, head + 0.9)
            if arch.sill > COURSE * 2:
                span(left, right, arch.sill, head, layer="bounds")
            x = right
        span(x, way.length, 0, low - 0.3)
        span(0, way.length, max(low - 0.3, 0), UNSEEN_HEIGHT, layer="bounds")

    def column(self, at: Triple, drums: int, capital: bool = False) -> float:
        """Gives the height of its top."""
        x, y, z = at
        self.boulder((x, y, z + 0.15), (1.25, 1.25, 0.4))
        for i in range(drums):
            middle = (
                x + random.gauss(0, 0.012),
                y + random.gauss(0, 0.012),
                z + 0.35 + DRUM * (i + 0.5),
            )
            self.laid["Drum"].append(placed(middle, (0, 0, random.uniform(0, 360))))
        height = drums * DRUM
        shaft = placed((x, y, z + 0.35 + height / 2))
        self.solid("Column", shaft, (0.88, 0.88, height), shape="cylinder")
        if capital:
            self.boulder((x, y, z + height + 0.5), (1.15, 1.15, 0.34))
        return z + height + (0.67 if capital else 0.35)

    def fallen_drum(self, x: float, y: float, heading: float) -> None:
        place = placed((x, y, 0.36), (90, 0, heading))
        self.laid["Drum"].append(place)
        self.solid("Fallen drum", place, (0.88, 0.88, DRUM), shape="cylinder")

    def slab(self, x: float, y: float, z: float, size: float) -> None:
        tilt = (random.gauss(0, 0.7), random.gauss(0, 0.7), random.gauss(0, 2))
        self.block(placed((x, y, z - 0.16), tilt), (size, size, 0.4))
        self.paved.append((x, y, size))

    def finish(self) -> None:
        pieces = {}
        for name in ("Block A", "Block B"):
            shape = Shape()
            shape.block(BLOCK, "Stone", bevel=0.045, chips=0.05)
            pieces[name] = shape.finish(name, crease=80, weighted=True)
        shape = Shape()
        half = DRUM / 2
        profile = [
            (0, -half),
            (0.42, -half),
            (0.46, 0.04 - half),
            (0.46, half - 0.04),
            (0.42, half),
            (0, half),
        ]
        shape.lathe(profile, "Stone", 28, flutes=0.08)
        pieces["Drum"] = shape.finish("Drum", crease=70)

        for name, piece in pieces.items():
            piece["mesh.material"] = STONE
            piece["layer.thinning"] = 0  # A far wall must not thin out as grass does.
            parts = [place.decompose() for place in self.laid[name]]
            points = bpy.data.meshes.new(f"{name} places")
            points.from_pydata([position for position, _, _ in parts], [], [])
            turns = [angle for _, rotation, _ in parts for angle in rotation.to_euler()]
            sizes = [factor for _, _, scale in parts for factor in scale]
            for key, values in (("turn", turns), ("size", sizes)):
                points.attributes.new(key, "FLOAT_VECTOR", "POINT").data.foreach_set(
                    "vector", values
                )
            heap = add(f"{name} masonry", ORIGIN, {}, points)
            heap.modifiers.new("Lay", "NODES").node_group = scatterer(piece)
