"""Roofs and what stands on them. Each is built with the top of the walls at y = 0."""

import math
from dataclasses import dataclass
from itertools import pairwise

from mathutils import Vector, noise

import facades
import shapes
from materials import ORANGE, SOOT, STONE, TIMBER, YELLOW, Color, Paint, scaled
from mesh import Mesh, Shader, steps

THICKNESS = 0.14


@dataclass(frozen=True)
class Gable:
    """A roof with its ridge along Z, and slopes that flare towards the eaves."""

    span: float
    length: float
    rise: float
    overhang: float = 0.5

    def height(self, x: float) -> float:
        inwards = 1 - abs(x) / (self.span / 2)
        return self.rise * (0.76 * inwards + 0.24 * inwards**2)

    @property
    def profile(self) -> shapes.Outline:
        """The right-hand slope, from the eaves to the ridge."""
        marks = [self.span / 2 + self.overhang, *steps(3, self.span / 2, 0)]
        return [(x, self.height(x)) for x in marks]


def weathering(paint: Paint, strength: float) -> Shader:
    """Broad lighter and darker patches."""

    def shader(position: Vector, _normal: Vector) -> Color:
        return scaled(paint.color, 1 + strength * (noise.noise(position * 0.55) - 0.3))

    return shader


def gable_roof(mesh: Mesh, roof: Gable, tiles: Paint, wall: Paint, trim: Paint = TIMBER) -> None:
    end = roof.length / 2 + roof.overhang
    for _ in mesh.around(2):
        slope(mesh, roof, tiles, trim)
        gable_wall(mesh, roof, wall)
        barge_board(mesh, roof, trim, end)
    ridge = [(x, roof.rise + THICKNESS + y) for x, y in shapes.circle(0.15, 6)]
    ends = (shapes.at_depth(ridge, z) for z in (-end - 0.12, end + 0.12))
    shapes.prism(mesh, tiles.shaded(0.8), *ends)


def gable_wall(mesh: Mesh, roof: Gable, paint: Paint) -> None:
    """A fan around a middle vertex, which stays light when the eaves shade all the others."""
    right = roof.profile[1:]
    left = [(-x, y) for x, y in reversed(right[:-1])]
    outline = [(0, roof.rise * 0.3), *right, *left, right[0]]
    mesh.polygon(paint, shapes.at_depth(outline, roof.length / 2))


def slope(mesh: Mesh, roof: Gable, tiles: Paint, trim: Paint) -> None:
    end, size = roof.length / 2 + roof.overhang, tiles.material.tile_size
    marks = steps(math.ceil(end * 1.2), end, -end)
    rows = [[(x, y + THICKNESS, z) for z in marks] for x, y in roof.profile]
    uvs = [
        [(-z / size, -math.dist(point, roof.profile[0]) / size) for z in marks]
        for point in roof.profile
    ]
    shapes.sheet(mesh, tiles, rows, smooth=True, uvs=uvs, shader=weathering(tiles, 0.45))
    eaves_x, eaves_y = roof.profile[0]
    underside = [*((x, y - 0.03) for x, y in roof.profile[::-1]), (eaves_x, eaves_y + THICKNESS)]
    shapes.sheet(mesh, trim, [[(x, y, end), (x, y, -end)] for x, y in underside])


def barge_board(mesh: Mesh, roof: Gable, paint: Paint, z: float) -> None:
    line = [*((-x, y) for x, y in roof.profile[:-1]), *reversed(roof.profile)]
    section = [(-0.14, -0.06), (THICKNESS + 0.07, -0.06), (THICKNESS + 0.07, 0.07), (-0.14, 0.07)]
    rings = [[(x * 1.01, y + up, z + out) for up, out in section] for x, y in line]
    for start, end in pairwise(rings):
        shapes.sheet(mesh, paint, [start, end], closed=True)
    mesh.polygon(paint, rings[0][::-1])
    mesh.polygon(paint, rings[-1])


def spire(mesh: Mesh, tiles: Paint, radius: float, height: float, sides: int) -> None:
    """A flared pointed roof with a gilded finial."""
    profile = [(1, -0.02), (0.7, 0.13), (0.42, 0.38), (0.19, 0.69), (0.015, 1)]
    points = [(radius * across, height * up) for across, up in profile]
    shapes.lathe(mesh, tiles, points, sides, smooth=False, shader=weathering(tiles, 0.35))
    eaves = points[0][1]
    soffit = [(0, eaves - 0.14), (radius * 0.97, eaves - 0.14), (radius, eaves)]
    shapes.lathe(mesh, TIMBER, soffit, sides, smooth=False)
    with mesh.at(y=height - 0.25):
        finial = [(0.13, 0), (0.05, 0.35), (0.2, 0.5), (0.2, 0.62), (0.04, 0.78), (0, 1.5)]
        shapes.lathe(mesh, YELLOW, finial, 8)


def chimney(mesh: Mesh, paint: Paint, height: float) -> None:
    shapes.moulding(mesh, paint, 0.85, 0.7, [(0.04, 0), (0, height - 0.6), (0, height)])
    shapes.box(mesh, STONE, (0, height, 0), (1.05, 0.18, 0.9))
    for x in (-0.22, 0.22):
        with mesh.at(x, height + 0.18):
            shapes.lathe(mesh, ORANGE.shaded(0.6), [(0.16, 0), (0.12, 0.4), (0.15, 0.48)], 6)
            shapes.lathe(mesh, SOOT, [(0.15, 0.48), (0, 0.42)], 6)


def dormer(mesh: Mesh, tiles: Paint, wall: Paint, trim: Paint) -> None:
    """A window with a roof of its own, reaching back into a slope from z = 0."""
    with mesh.at(z=-1):
        shapes.moulding(mesh, wall, 1.3, 2, [(0, 0), (0, 1.35)])
        with mesh.at(y=1.35):
            gable_roof(mesh, Gable(1.3, 2, 0.65, 0.2), tiles, wall)
    with mesh.at(y=0.5):
        facades.window(mesh, 0.65, 0.75, trim)
