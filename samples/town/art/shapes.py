"""Simple solids and sheets, from which every model is put together."""

import math
from collections.abc import Sequence
from functools import cache
from itertools import pairwise

from mathutils import Vector

from materials import Paint
from mesh import Face, Mesh, Point, Shader, steps

Rows = Sequence[Sequence[Point]]
Outline = Sequence[tuple[float, float]]


def grid_faces(rows: int, columns: int, *, closed: bool = False) -> list[Face]:
    return [
        (low + left, low + right, low + columns + right, low + columns + left)
        for low in range(0, (rows - 1) * columns, columns)
        for left, right in pairwise([*range(columns), *([0] if closed else [])])
    ]


def flattened(rows: Rows) -> list[Point]:
    return [point for row in rows for point in row]


def sheet(
    mesh: Mesh,
    paint: Paint,
    rows: Rows,
    *,
    closed: bool = False,
    smooth: bool = False,
    uvs: Rows | None = None,
    shader: Shader | None = None,
) -> None:
    """Joins rows of points. Seen from the front, a row runs rightwards and rows go upwards."""
    faces = grid_faces(len(rows), len(rows[0]), closed=closed)
    flat_uvs = flattened(uvs) if uvs else None
    mesh.surface(paint, flattened(rows), faces, smooth=smooth, uvs=flat_uvs, shader=shader)


def cloth(mesh: Mesh, paint: Paint, rows: Rows) -> None:
    """A smooth sheet with an underside a little below and behind it."""
    sheet(mesh, paint, rows, smooth=True)
    underside = [[(x, y - 0.012, z - 0.008) for x, y, z in reversed(row)] for row in rows]
    sheet(mesh, paint, underside, smooth=True)


def prism(mesh: Mesh, paint: Paint, start: Sequence[Point], end: Sequence[Point]) -> None:
    """A closed solid between two rings that are counter-clockwise when seen from the end."""
    sheet(mesh, paint, [start, end], closed=True)
    mesh.polygon(paint, start[::-1])
    mesh.polygon(paint, end)


def footprint(width: float, depth: float, y: float) -> list[Point]:
    x, z = width / 2, depth / 2
    return [(-x, y, z), (x, y, z), (x, y, -z), (-x, y, -z)]


def box(mesh: Mesh, paint: Paint, base: Point, size: Point) -> None:
    """A box with the middle of its underside at `base`."""
    width, height, depth = size
    with mesh.at(*base):
        prism(mesh, paint, footprint(width, depth, 0), footprint(width, depth, height))


def moulding(mesh: Mesh, paint: Paint, width: float, depth: float, profile: Outline) -> None:
    """Runs a profile of (outset, height) around a rectangle."""
    rings = [footprint(width + 2 * outset, depth + 2 * outset, y) for outset, y in profile]
    sheet(mesh, paint, rings, closed=True)


def rectangle(width: float, bottom: float, top: float, x: float = 0) -> Outline:
    left, right = x - width / 2, x + width / 2
    return [(left, bottom), (right, bottom), (right, top), (left, top)]


def arch(width: float, bottom: float, top: float) -> Outline:
    radius = width / 2
    curve = [
        (radius * math.cos(angle), top - radius + radius * math.sin(angle))
        for angle in steps(6, 0, math.pi)
    ]
    return [(-radius, bottom), (radius, bottom), *curve]


def circle(radius: float, sides: int = 16) -> Outline:
    angles = steps(sides, 0, math.tau)[:-1]
    return [(radius * math.cos(angle), radius * math.sin(angle)) for angle in angles]


def at_depth(outline: Outline, z: float) -> list[Point]:
    return [(x, y, z) for x, y in outline]


def relief(mesh: Mesh, paint: Paint, outline: Outline, depth: float) -> None:
    """Raises an outline from a wall at z = 0. It has no back."""
    sheet(mesh, paint, [at_depth(outline, 0), at_depth(outline, depth)], closed=True)
    mesh.polygon(paint, at_depth(outline, depth))


def frame(mesh: Mesh, paint: Paint, outer: Outline, inner: Outline, depth: float) -> None:
    """Raises the band between two outlines from a wall at z = 0."""
    rings = [at_depth(outer, 0), at_depth(outer, depth), at_depth(inner, depth), at_depth(inner, 0)]
    sheet(mesh, paint, rings, closed=True)


def batten(mesh: Mesh, paint: Paint, start: Point, end: Point, width: float, depth: float) -> None:
    """A strip between two points of a wall at z = 0, with neither back nor ends."""
    side_x, side_y = (Vector(end) - Vector(start)).normalized().orthogonal() * (width / 2)
    section = [(1, 0), (1, depth), (-1, depth), (-1, 0)]
    rows = [
        [(x + side * side_x, y + side * side_y, z) for side, z in section] for x, y in (start, end)
    ]
    sheet(mesh, paint, rows)


def lathe(
    mesh: Mesh,
    paint: Paint,
    profile: Outline,
    sides: int = 12,
    *,
    smooth: bool = True,
    shader: Shader | None = None,
) -> None:
    """Turns a profile of (radius, height) about Y. A flat side faces +Z."""
    angles = steps(sides, math.pi / sides, math.tau + math.pi / sides)[:-1]
    rings = [
        [(radius * math.sin(angle), y, radius * math.cos(angle)) for angle in angles]
        for radius, y in profile
    ]
    sheet(mesh, paint, rings, closed=True, smooth=smooth, shader=shader)


def tube(
    mesh: Mesh, paint: Paint, path: Sequence[Point], radii: float | Sequence[float], sides: int = 6
) -> None:
    """A smooth open-ended pipe along a path."""
    points = [Vector(point) for point in path]
    widths = radii if isinstance(radii, Sequence) else [radii] * len(points)
    across = (points[1] - points[0]).orthogonal()
    rings = []
    for index, (point, radius) in enumerate(zip(points, widths, strict=True)):
        along = (points[min(index + 1, len(points) - 1)] - points[max(index - 1, 0)]).normalized()
        across = (across - across.project(along)).normalized()
        rings.append(
            [point + across * x + along.cross(across) * y for x, y in circle(radius, sides)]
        )
    sheet(mesh, paint, rings, closed=True, smooth=True)


@cache
def unit_sphere(divisions: int) -> tuple[list[Vector], list[Face]]:
    """A welded sphere of 12 * divisions ** 2 triangles, blown up from a cube."""
    indices: dict[tuple[int, ...], int] = {}
    faces: list[Face] = []
    marks = range(-divisions, divisions + 1, 2)
    for axis in range(3):
        for sign in (1, -1):
            side = [(sign * x, y, sign * divisions) for y in marks for x in marks]
            welded = [indices.setdefault(key[axis:] + key[:axis], len(indices)) for key in side]
            quads = grid_faces(len(marks), len(marks))
            faces += [[welded[corner] for corner in quad] for quad in quads]
    angle = math.pi / 4 / divisions
    return [Vector([math.tan(mark * angle) for mark in key]).normalized() for key in indices], faces


def ball(mesh: Mesh, paint: Paint, centre: Point, radius: float, divisions: int = 2) -> None:
    directions, faces = unit_sphere(divisions)
    points = [Vector(centre) + direction * radius for direction in directions]
    mesh.surface(paint, points, faces, smooth=True)
