"""A mesh builder in glTF's frame: metres, +Y up, fronts towards +Z, faces counter-clockwise."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from itertools import pairwise
from random import Random
from typing import NamedTuple

from mathutils import Euler, Matrix, Vector, geometry

from materials import Color, Material, Paint

Point = Sequence[float]
Face = Sequence[int]
Shader = Callable[[Vector, Vector], Color]
"""Gives a vertex's colour from its position and normal in the model."""

UP = Vector((0, 1, 0))


class Vertex(NamedTuple):
    position: tuple[float, ...]
    normal: tuple[float, ...]
    uv: tuple[float, ...]
    color: Color


class Mesh:
    """Triangles by material. Every three vertices of a list in `corners` are one triangle."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.random = Random(name)
        self.corners: dict[Material, list[Vertex]] = defaultdict(list)
        self.transform = Matrix.Identity(4)

    @property
    def triangle_count(self) -> int:
        return sum(len(corners) for corners in self.corners.values()) // 3

    @contextmanager
    def at(
        self,
        x: float = 0,
        y: float = 0,
        z: float = 0,
        *,
        yaw: float = 0,
        pitch: float = 0,
        roll: float = 0,
        scale: float = 1,
    ) -> Iterator[None]:
        """Moves, turns (in degrees) and scales all that is added inside the block."""
        outer = self.transform
        turn = Euler([math.radians(angle) for angle in (pitch, yaw, roll)], "ZXY")
        self.transform = outer @ Matrix.LocRotScale((x, y, z), turn, (scale,) * 3)
        yield
        self.transform = outer

    def around(self, count: int, start: float = 0) -> Iterator[int]:
        """Runs a loop's body `count` times, turned evenly about Y."""
        for index in range(count):
            with self.at(yaw=start + 360 * index / count):
                yield index

    def surface(
        self,
        paint: Paint,
        points: Sequence[Point],
        faces: Sequence[Face],
        *,
        smooth: bool = False,
        uvs: Sequence[Point] | None = None,
        shader: Shader | None = None,
    ) -> None:
        """Adds faces, each of which must be wholly visible from its own first corner."""
        positions = [self.transform @ Vector(point) for point in points]
        face_normals = [geometry.normal([positions[index] for index in face]) for face in faces]
        normals = vertex_normals(len(points), faces, face_normals) if smooth else None

        def vertex(index: int, face_normal: Vector) -> Vertex:
            position = positions[index]
            normal = normals[index] if normals else face_normal
            uv = uvs[index] if uvs else project(position, None if smooth else normal, paint)
            color = shader(position, normal) if shader else paint.color
            return Vertex(rounded(position, 4), rounded(normal, 4), rounded(uv, 3), color)

        for face, face_normal in zip(faces, face_normals, strict=True):
            first, *others = (vertex(index, face_normal) for index in face)
            for second, third in pairwise(others):
                if geometry.area_tri(first.position, second.position, third.position) > 1e-7:
                    self.corners[paint.material] += (first, second, third)

    def polygon(self, paint: Paint, points: Sequence[Point], shader: Shader | None = None) -> None:
        self.surface(paint, points, [range(len(points))], shader=shader)


def rounded(values: Point, digits: int) -> tuple[float, ...]:
    return tuple(round(value, digits) + 0.0 for value in values)


def vertex_normals(count: int, faces: Sequence[Face], normals: Sequence[Vector]) -> list[Vector]:
    sums = [Vector() for _ in range(count)]
    for face, normal in zip(faces, normals, strict=True):
        for index in face:
            sums[index] += normal
    return [total.normalized() for total in sums]


def project(position: Vector, normal: Vector | None, paint: Paint) -> Point:
    """Maps a texture upright on a flat face, or obliquely and without seams on a smooth one."""
    x, y, z = point = position / paint.material.tile_size
    if normal is None:
        return x + 0.6 * z, 0.6 * z - y
    if abs(normal.y) > 0.999:
        return x, z
    across = UP.cross(normal).normalized()
    return point.dot(across), -point.dot(normal.cross(across))


def spread(count: int, width: float) -> list[float]:
    """The middles of `count` equal bays that fill a width centred on zero."""
    return [width * ((index + 0.5) / count - 0.5) for index in range(count)]


def steps(count: int, start: float, end: float) -> list[float]:
    """The `count + 1` values that cut a range into equal parts."""
    return [start + (end - start) * index / count for index in range(count + 1)]


def smoothstep(start: float, end: float, value: float) -> float:
    amount = min(max((value - start) / (end - start), 0.0), 1.0)
    return amount * amount * (3 - 2 * amount)
