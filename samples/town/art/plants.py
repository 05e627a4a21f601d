"""Trees. A crown is one closed, lumpy surface, so that it simplifies well."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from mathutils import Vector, noise

import shapes
from materials import FOLIAGE, LEAVES, MATTE, Color, Paint, linear, mix
from mesh import UP, Mesh, Shader, steps

BARK = MATTE.tinted("#7a5a40")
CARD_UVS = ((0, 1), (1, 1), (1, 0), (0, 0))


@dataclass(frozen=True)
class Broadleaf:
    trunk_height: float
    radius: float
    crown_height: float
    shade_color: str
    sun_color: str
    leafy: bool = False

    def build(self, mesh: Mesh) -> None:
        centre = Vector((0, self.trunk_height + self.crown_height * 0.42, 0))
        trunk(mesh, self.trunk_height, self.radius)
        directions, faces = shapes.unit_sphere(14)
        lobes = crown_lobes(mesh)
        size = Vector((self.radius, self.crown_height / 2, self.radius))
        points = [centre + way * size * crown_reach(way, lobes) for way in directions]
        dark, light = linear(self.shade_color), linear(self.sun_color)

        def shader(position: Vector, normal: Vector) -> Color:
            height = (position.y - self.trunk_height) / self.crown_height
            return mix(dark, light, 0.6 * height + 0.3 * normal.y + 0.3 * noise.noise(position))

        mesh.surface(Paint(FOLIAGE, light), points, faces, smooth=True, shader=shader)
        if self.leafy:
            for way in shapes.unit_sphere(7)[0]:
                leaf_card(mesh, centre + way * size * crown_reach(way, lobes), way, shader)


def random_direction(mesh: Mesh) -> Vector:
    return Vector([mesh.random.gauss(0, 1) for _ in range(3)]).normalized()


def crown_lobes(mesh: Mesh) -> list[tuple[Vector, float]]:
    """The centres and radii of balls that roughly fill a unit sphere with a flattened underside."""
    lobes = []
    for direction in shapes.unit_sphere(2)[0]:
        centre = (direction + random_direction(mesh) * 0.3).normalized()
        centre *= mesh.random.uniform(0.54, 0.72)
        centre.y = max(centre.y, -0.45)
        lobes.append((centre, mesh.random.uniform(0.27, 0.4)))
    return lobes


def crown_reach(direction: Vector, lobes: Sequence[tuple[Vector, float]]) -> float:
    """How far a ray from the crown's middle goes before it leaves the last lobe."""
    reach = 0.62
    for centre, radius in lobes:
        along = direction.dot(centre)
        chord = radius**2 - centre.length_squared + along**2
        if chord > 0:
            reach = max(reach, along + math.sqrt(chord))
    return reach + 0.045 * float(noise.noise(direction * 7))


def leaf_card(mesh: Mesh, point: Vector, outwards: Vector, shader: Shader) -> None:
    facing = (outwards + random_direction(mesh) * 0.7 + UP * 0.2).normalized()
    turn, size = facing.to_track_quat("Z", "Y"), mesh.random.uniform(0.55, 0.8)
    square = shapes.at_depth(shapes.rectangle(2 * size, -size, size), 0.14)
    corners = [point + turn @ Vector(corner) for corner in square]
    mesh.surface(LEAVES.tinted("#ffffff"), corners, [range(4)], uvs=CARD_UVS, shader=shader)


def trunk(mesh: Mesh, height: float, crown_radius: float) -> None:
    girth = 0.1 + crown_radius * 0.07
    path = [
        (0, 0, 0),
        (0, 0.25, 0),
        (0.03, 0.8, 0),
        (-0.08, height * 0.8, 0.05),
        (0, height + 1.5, 0),
    ]
    shapes.tube(mesh, BARK, path, [girth * factor for factor in (1.7, 1.2, 1, 0.85, 0.5)], 10)
    for _ in mesh.around(4, start=20):
        fork = height * mesh.random.uniform(0.6, 0.8)
        elbow, tip = (0, fork + 0.6, crown_radius * 0.25), (0.1, height + 1.5, crown_radius * 0.42)
        shapes.tube(
            mesh, BARK, [(0, fork, 0), elbow, tip], [girth * 0.6, girth * 0.45, girth * 0.2]
        )


def pine(mesh: Mesh) -> None:
    """Tiers of drooping boughs, as one surface that folds back under each tier."""
    trunk(mesh, 1.6, 1.6)
    tiers, dark, light = 7, linear("#24503a"), linear("#5f9450")
    rings: list[Sequence[Sequence[float]]] = []
    for tier in range(tiers):
        radius, y = 2.7 * (1 - tier / (tiers + 0.6)), 1.7 + tier * 1.15
        phase = mesh.random.uniform(0, math.tau)
        for width, up, ripple in ((0.45, 0.3, 0), (0.95, -0.05, 1), (1, 0.1, 1), (0.72, 0.7, 0.5)):
            rings.append(bough_ring(radius * width, y + up, phase, ripple))
    rings += [bough_ring(0.17, 10, 0, 0), bough_ring(0.01, 10.6, 0, 0)]

    def shader(position: Vector, normal: Vector) -> Color:
        return mix(dark, light, 0.04 * position.y + 0.6 * normal.y)

    shapes.sheet(mesh, Paint(FOLIAGE, light), rings, closed=True, smooth=True, shader=shader)


def bough_ring(radius: float, y: float, phase: float, ripple: float) -> list[Sequence[float]]:
    ring: list[Sequence[float]] = []
    for angle in steps(36, 0, math.tau)[:-1]:
        bough = ripple * radius * (math.sin(9 * angle + phase) + 0.4 * math.sin(2 * angle - phase))
        reach = radius + 0.1 * bough
        ring.append((reach * math.sin(angle), y - 0.07 * bough, reach * math.cos(angle)))
    return ring


TREES = {
    "oak": Broadleaf(2.4, 3.8, 6, "#35632c", "#92b840", leafy=True).build,
    "linden": Broadleaf(2.2, 2.9, 6, "#3a6c30", "#a2c04a").build,
    "poplar": Broadleaf(1.1, 1.6, 10, "#32602f", "#86ad44").build,
    "maple": Broadleaf(2.2, 2.9, 4.8, "#b04a24", "#f7b03c", leafy=True).build,
    "pine": pine,
}
