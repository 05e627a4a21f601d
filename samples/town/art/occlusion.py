"""Bakes ambient occlusion into vertex colours."""

import math
from functools import cache

from mathutils import Vector
from mathutils.bvhtree import BVHTree

from materials import GLOW, LEAVES, WATER, scaled
from mesh import Mesh

RAY_COUNT = 32
GOLDEN_ANGLE = math.pi * (3 - math.sqrt(5))
DARKEST = 0.4
GROUND_OPACITY = 0.55
UNSHADED = (GLOW, LEAVES, WATER)


def ray_tree(mesh: Mesh) -> BVHTree:
    """The mesh's solid parts, ready for casting rays."""
    points = [
        vertex.position
        for material, corners in mesh.corners.items()
        if material not in UNSHADED
        for vertex in corners
    ]
    triangles = [(index, index + 1, index + 2) for index in range(0, len(points), 3)]
    return BVHTree.FromPolygons(points, triangles, all_triangles=True)


def hemisphere() -> list[Vector]:
    """Directions around +Z, evenly spread with a cosine weight."""
    directions = []
    for index in range(RAY_COUNT):
        radius, angle = math.sqrt((index + 0.5) / RAY_COUNT), index * GOLDEN_ANGLE
        height = math.sqrt(1 - radius**2)
        directions.append(Vector((radius * math.cos(angle), radius * math.sin(angle), height)))
    return directions


def bake(mesh: Mesh, reach: float) -> None:
    """Darkens vertices that have the ground or other parts within `reach` metres."""
    tree, directions = ray_tree(mesh), hemisphere()

    def blocked(origin: Vector, direction: Vector) -> float:
        if tree.ray_cast(origin, direction, reach)[0] is not None:
            return 1.0
        return GROUND_OPACITY if origin.y + direction.y * reach < 0 else 0.0

    @cache
    def light(position: tuple[float, ...], normal: tuple[float, ...]) -> float:
        # Rays start clear of the surface, or a beam lying over one vertex would stain a whole wall.
        origin = Vector(position) + Vector(normal) * (0.14 * reach)
        turn = Vector(normal).to_track_quat("Z", "Y")
        shade = sum(blocked(origin, turn @ direction) for direction in directions) / RAY_COUNT
        return 1 - (1 - DARKEST) * math.pow(shade, 1.4)

    for material, corners in mesh.corners.items():
        if material not in UNSHADED:
            corners[:] = [
                vertex._replace(color=scaled(vertex.color, light(vertex.position, vertex.normal)))
                for vertex in corners
            ]
