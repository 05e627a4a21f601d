"""The paving and the land around it. The paving's top is y = 0."""

import math
from itertools import product

from mathutils import Vector, noise

import shapes
from materials import COBBLES, GRASS, Color, linear, mix, scaled
from mesh import Face, Mesh, smoothstep, steps

LAWN_LEVEL = -0.04
TOWN_CENTRE = (0, -14)
MILL_HILL = (16, -112)
PAVING = COBBLES.tinted("#cdbca4")
FIELD_COLORS = [linear(color) for color in ("#7fa844", "#9cb84c", "#6b9a42", "#d6bb5e", "#8bb048")]

CELL = 2
PAVED_AREAS = (  # West, east, north and south edges, on whole cells.
    (-22, 22, -20, 30),
    (-2, 10, -62, -20),
    (-46, 46, -36, -28),
    (-46, 46, 4, 12),
)


def paving(mesh: Mesh) -> None:
    mesh.polygon(PAVING, shapes.footprint(10, 10, 0))


def paving_color(position: Vector, _normal: Vector) -> Color:
    """Worn patches, and a warmer circle around the fountain."""
    color = mix(linear("#d9ab84"), PAVING.color, smoothstep(5, 8, position.length))
    return scaled(color, 0.92 + 0.28 * noise.noise(position * 0.17))


def square(mesh: Mesh) -> None:
    """The square and its streets as one surface, with a kerb that slopes into the grass."""
    cells = {
        cell
        for west, east, north, south in PAVED_AREAS
        for cell in product(range(west, east, CELL), range(north, south, CELL))
    }
    indices: dict[tuple[int, int], int] = {}
    faces: list[Face] = []
    for x, z in sorted(cells):
        corners = [(x, z + CELL), (x + CELL, z + CELL), (x + CELL, z), (x, z)]
        faces.append([indices.setdefault(corner, len(indices)) for corner in corners])
        with mesh.at(x + CELL / 2, 0, z + CELL / 2):
            neighbours = [(x, z + CELL), (x + CELL, z), (x, z - CELL), (x - CELL, z)]
            for side in mesh.around(4):
                if neighbours[side] not in cells:
                    kerb(mesh)
    mesh.surface(PAVING, [(x, 0, z) for x, z in indices], faces, shader=paving_color)


def kerb(mesh: Mesh) -> None:
    top, foot = CELL / 2, CELL / 2 + 0.2
    corners = [(-foot, -0.15, foot), (foot, -0.15, foot), (top, 0, top), (-top, 0, top)]
    mesh.polygon(PAVING.shaded(0.7), corners)


def land_height(x: float, z: float) -> float:
    distance = math.dist((x, z), TOWN_CENTRE)
    rolling = 7 + 11 * noise.noise((x / 75, 0.3, z / 75))
    peaks = 42 + 42 * noise.noise((x / 150, 4.7, z / 150)) + 10 * noise.noise((x / 50, 2, z / 50))
    open_land = smoothstep(60, 140, distance) * rolling + smoothstep(190, 430, distance) * peaks
    hilltop = smoothstep(50, 6, math.dist((x, z), MILL_HILL))
    return float(LAWN_LEVEL + open_land + (15 - open_land) * hilltop)


def land_color(position: Vector, _normal: Vector) -> Color:
    """Lawn in town, a patchwork of fields beyond, then hills that turn blue with distance."""
    distance = math.dist(position.xz, TOWN_CENTRE)
    field_centre = noise.voronoi((position.x / 42, 0, position.z / 42))[1][0]
    field = FIELD_COLORS[int(abs(field_centre.x * 131 + field_centre.z * 71)) % len(FIELD_COLORS)]
    color = mix(FIELD_COLORS[0], field, smoothstep(55, 75, distance))
    color = scaled(color, 0.95 + 0.25 * noise.noise(position * 0.07))
    color = mix(color, linear("#5f8c62"), smoothstep(190, 300, distance))
    return mix(color, linear("#86a6b8"), smoothstep(250, 450, distance))


def terrain(mesh: Mesh) -> None:
    """A grid that reaches 520 m each way, and is finest near the town."""
    marks = [200 * mark + 320 * mark**3 for mark in steps(88, -1, 1)]
    rows = [[(x, land_height(x, z), z) for x in marks] for z in reversed(marks)]
    uvs = [[(x / GRASS.tile_size, z / GRASS.tile_size) for x, _, z in row] for row in rows]
    shapes.sheet(mesh, GRASS.tinted("#ffffff"), rows, smooth=True, uvs=uvs, shader=land_color)
