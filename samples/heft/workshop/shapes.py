"""Meshes from numbers. Everything here is in Blender's axes: +Y is ahead, and +Z is up."""

from __future__ import annotations

import math
import random
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import bmesh
import bpy
import numpy as np
from mathutils import Euler, Matrix, Vector

Triple = tuple[float, float, float]
Point = Any  # A Triple or a mathutils.Vector.
Object = Any

ORIGIN: Triple = (0, 0, 0)
WHITE: Triple = (1, 1, 1)


def linear(srgb: str) -> Triple:
    red, green, blue = ((int(srgb[i : i + 2], 16) / 255) ** 2.2 for i in (1, 3, 5))
    return red, green, blue


def mix(first: Triple, second: Triple, share: float) -> Triple:
    red, green, blue = (a + (b - a) * share for a, b in zip(first, second, strict=True))
    return red, green, blue


def around(angle: float, radius: float = 1, height: float = 0) -> Point:
    return Vector((math.cos(angle) * radius, math.sin(angle) * radius, height))


def material(name: str) -> bpy.types.Material:
    """The material of that name. Reed's material files take its place."""
    return bpy.data.materials.get(name) or bpy.data.materials.new(name)


class Shape:
    """Gathers faces, and makes one object of them."""

    def __init__(self) -> None:
        self.points: list[Point] = []
        self.colors: list[Triple] = []
        self.faces: list[list[int]] = []
        self.materials: list[str] = []

    def point(self, at: Point, color: Triple = WHITE) -> int:
        self.points.append(Vector(at))
        self.colors.append(color)
        return len(self.points) - 1

    def face(self, corners: Sequence[int], paint: str) -> None:
        self.faces.append(list(corners))
        self.materials.append(paint)

    def skin(self, rings: Sequence[Sequence[int]], paint: str, closed: bool = True) -> None:
        """Joins each ring of points to the next."""
        for row in range(len(rings) - 1):
            low, high = rings[row], rings[row + 1]
            for i in range(len(low) - (0 if closed else 1)):
                j = (i + 1) % len(low)
                self.face((low[i], low[j], high[j], high[i]), paint)

    def lathe(
        self,
        profile: Sequence[tuple[float, float]],
        paint: str,
        sides: int = 20,
        place: Matrix | None = None,
        flutes: float = 0,
    ) -> None:
        """Turns (radius, height) pairs about +Z. Going up, the outside is on the right."""
        place = place or Matrix()
        rings = [
            [
                self.point(place @ around(math.tau * i / sides, radius * (1 - i % 2 * flutes), z))
                for i in range(sides)
            ]
            for radius, z in profile
        ]
        self.skin(rings, paint)

    def ring(self, radius: float, width: float, place: Matrix, sides: int = 24) -> None:
        """A flat band that glows, facing the +Z of `place`."""
        self.lathe([(radius, 0), (radius - width, 0)], "Rune", sides, place)

    def block(
        self,
        size: Triple,
        paint: str,
        at: Triple = ORIGIN,
        bevel: float = 0.05,
        chips: float = 0,
    ) -> None:
        """A bevelled box, whose corners are knocked in by up to `chips`."""
        mesh = bmesh.new()
        bmesh.ops.create_cube(mesh, size=1, matrix=Matrix.Diagonal((*size, 1)))
        bmesh.ops.bevel(mesh, geom=mesh.edges[:], offset=bevel, affect="EDGES")
        first = len(self.points)
        for vertex in mesh.verts:
            inwards = -vertex.co.normalized() * chips * random.random() ** 2
            self.point(vertex.co + inwards + Vector(at))
        mesh.verts.index_update()
        for face in mesh.faces:
            self.face([first + vertex.index for vertex in face.verts], paint)
        mesh.free()

    def finish(self, name: str, crease: float = 60, weighted: bool = False) -> Object:
        """An object that is in no collection yet. Edges under `crease` degrees are smooth."""
        mesh = bpy.data.meshes.new(name)
        mesh.from_pydata(self.points, [], self.faces)
        paints = sorted(set(self.materials))
        for paint in paints:
            mesh.materials.append(material(paint))
        for polygon, paint in zip(mesh.polygons, self.materials, strict=True):
            polygon.material_index = paints.index(paint)
            polygon.use_smooth = True
        mesh.use_auto_smooth = True
        mesh.auto_smooth_angle = math.radians(crease)

        if any(color != WHITE for color in self.colors):
            layer = mesh.color_attributes.new("Color", "FLOAT_COLOR", "POINT")
            layer.data.foreach_set("color", [part for rgb in self.colors for part in (*rgb, 1)])
            mesh.color_attributes.active_color = layer

        made = bpy.data.objects.new(name, mesh)
        if weighted:
            made.modifiers.new("Flat faces", "WEIGHTED_NORMAL").keep_sharp = True
        return made


def placed(at: Triple, degrees: Triple = ORIGIN) -> Matrix:
    return Matrix.LocRotScale(at, Euler([math.radians(angle) for angle in degrees]), None)


def export(made: Object, project: Path) -> None:
    """Writes one object as assets/models/NAME.glb."""
    setattr(np, "bool", bool)  # noqa: B010 - Blender 3.4's exporter uses this alias.
    bpy.context.scene.collection.objects.link(made)
    for other in bpy.context.scene.objects:
        other.select_set(other == made)
    path = project / "assets" / "models" / f"{made.name}.glb"
    bpy.ops.export_scene.gltf(filepath=str(path), use_selection=True, export_apply=True)
