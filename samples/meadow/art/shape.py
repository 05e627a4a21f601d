"""Immutable triangle meshes with vertex colours, and the primitives that models are built from."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace

import bmesh
import numpy as np
from mathutils.bvhtree import BVHTree

from .maths import Array, Point, color, length, mix, rotation, seeded, smoothstep, unit

Shader = Callable[[Array, Array], Array]
"""Gives the vertices' colours from their positions and normals."""


@dataclass(frozen=True)
class Shape:
    positions: Array
    triangles: Array
    normals: Array
    colors: Array
    weights: dict[str, Array] = field(default_factory=dict)
    """How much each bone moves each vertex."""

    def moved(self, x: float = 0, y: float = 0, z: float = 0) -> Shape:
        return replace(self, positions=self.positions + np.array([x, y, z]))

    def turned(self, pitch: float = 0, yaw: float = 0, roll: float = 0) -> Shape:
        matrix = rotation(pitch, yaw, roll).T
        return replace(self, positions=self.positions @ matrix, normals=self.normals @ matrix)

    def scaled(self, *factors: float) -> Shape:
        """By one factor, or one for each axis."""
        scale = np.array(factors) * np.ones(3)
        triangles = self.triangles if scale.prod() > 0 else self.triangles[:, ::-1]
        normals = unit(self.normals / scale)
        return replace(self, positions=self.positions * scale, normals=normals, triangles=triangles)

    def paired(self) -> Shape:
        """With its mirror image in X, which follows the bones of the right side."""
        weights = {bone.replace(".L", ".R"): share for bone, share in self.weights.items()}
        return join([self, replace(self.scaled(-1, 1, 1), weights=weights)])

    def painted(self, paint: str | Array | Shader) -> Shape:
        if callable(paint):
            paint = paint(self.positions, self.normals)
        light = color(paint) if isinstance(paint, str) else paint
        return replace(self, colors=light * np.ones_like(self.positions))

    def faded(self, paint: str | Array, start: float, end: float, axis: int = 1) -> Shape:
        """Blends into another colour between two places along an axis."""
        amount = smoothstep(start, end, self.positions[:, axis])
        return self.painted(mix(self.colors, paint, amount))

    def roughened(self, amount: float, seed: str) -> Shape:
        offsets = seeded(seed).uniform(-amount, amount, self.positions.shape)
        return replace(self, positions=self.positions + offsets)

    def faceted(self, share: float = 1) -> Shape:
        """Gives each triangle its own corners, with normals that lean towards its own."""
        corners = self.triangles.ravel()
        flat = unit(face_normals(self.positions, self.triangles)).repeat(3, axis=0)
        return Shape(
            self.positions[corners],
            np.arange(len(corners)).reshape(-1, 3),
            unit(flat * share + self.normals[corners] * (1 - share)),
            self.colors[corners],
            {bone: weight[corners] for bone, weight in self.weights.items()},
        )

    def occluded(self, reach: float, shade: str = "#584a66", rays: int = 48) -> Shape:
        """Tints the vertices that the shape's own parts hide from the sky."""
        tree = BVHTree.FromPolygons(self.positions.tolist(), self.triangles.tolist())
        scatter = unit(seeded("occlusion").normal(size=(rays, 3))) * 0.95
        hidden = [
            sum(
                tree.ray_cast(point, direction, reach)[0] is not None
                for direction in unit(normal + scatter).tolist()
            )
            for point, normal in zip(
                (self.positions + self.normals * reach / 25).tolist(), self.normals, strict=True
            )
        ]
        return self.painted(self.colors * mix("#ffffff", shade, 0.8 * np.array(hidden) / rays))


def join(shapes: Iterable[Shape]) -> Shape:
    parts = list(shapes)
    starts = np.cumsum([0, *(len(part.positions) for part in parts)])
    bones = dict.fromkeys(bone for part in parts for bone in part.weights)
    return Shape(
        np.vstack([part.positions for part in parts]),
        np.vstack([part.triangles + start for part, start in zip(parts, starts, strict=False)]),
        np.vstack([part.normals for part in parts]),
        np.vstack([part.colors for part in parts]),
        {
            bone: np.hstack([part.weights.get(bone, part.positions[:, 0] * 0) for part in parts])
            for bone in bones
        },
    )


def face_normals(positions: Array, triangles: Array) -> Array:
    """Each is as long as twice its triangle's area."""
    first, second, third = (positions[triangles[:, corner]] for corner in range(3))
    return np.cross(second - first, third - first)


def surface(points: Array | Sequence[Point], faces: Iterable[Sequence[int]]) -> Shape:
    """A smooth white surface from anticlockwise faces. Points in one place become one."""
    positions, index = np.unique(np.round(points, 5) + 0.0, axis=0, return_inverse=True)
    fans = [(face[0], *face[at : at + 2]) for face in faces for at in range(1, len(face) - 1)]
    triangles = index.ravel()[np.array(fans)]
    triangles = triangles[length(face_normals(positions, triangles)) > 1e-10]

    normals = np.zeros_like(positions)
    for corner in range(3):
        np.add.at(normals, triangles[:, corner], face_normals(positions, triangles))
    return Shape(positions, triangles, unit(normals), np.ones_like(positions))


def loft(rings: Array) -> Shape:
    """Joins closed rings of points. Seen from the last, each runs anticlockwise."""
    count, sides = rings.shape[:2]
    faces = [
        (ring + side, ring + after, ring + sides + after, ring + sides + side)
        for ring in range(0, (count - 1) * sides, sides)
        for side, after in enumerate([*range(1, sides), 0])
    ]
    return surface(rings.reshape(-1, 3), faces)


def circle(sides: int) -> Array:
    """Points one metre from the Y axis, starting from +Z."""
    angles = np.linspace(0, 2 * np.pi, sides, endpoint=False)
    return np.column_stack([np.sin(angles), 0 * angles, np.cos(angles)])


def lathe(profile: Array | Sequence[Point], sides: int) -> Shape:
    """Turns (radius, height) points about Y. They go from the bottom up."""
    return loft(np.array([circle(sides) * radius + (0, y, 0) for radius, y in profile]))


def ball(*radii: float, sides: int = 10, rings: int = 6) -> Shape:
    angles = np.linspace(0, np.pi, rings + 1)
    return lathe(np.column_stack([np.sin(angles), -np.cos(angles)]), sides).scaled(*radii)


def tube(path: Array | Sequence[Point], sides: int, flatten: float = 1) -> Shape:
    """Follows (x, y, z, radius) points. `flatten` scales it across the plane that X lies in."""
    points = np.array(path, float)
    rings, across = [], np.array([1, 0, 0.001])
    for point, along in zip(points, unit(np.gradient(points[:, :3], axis=0)), strict=True):
        across = unit(across - along * (across @ along))
        frame = np.array([across, along, np.cross(across, along) * flatten])
        rings.append(point[:3] + circle(sides) @ frame * point[3])
    return loft(np.array(rings))


def hull(points: Array) -> Shape:
    mesh = bmesh.new()
    bmesh.ops.convex_hull(mesh, input=[mesh.verts.new(point) for point in points.tolist()])
    mesh.verts.index_update()
    corners = np.array([[list(vertex.co) for vertex in face.verts] for face in mesh.faces])

    # Blender lists the faces in an order that depends on where they lie in memory.
    faces = sorted(
        min(face[at:] + face[:at] for at in range(3)) for face in corners.round(5).tolist()
    )
    return surface(np.reshape(faces, (-1, 3)), np.arange(3 * len(faces)).reshape(-1, 3).tolist())


def box(width: float, height: float, depth: float, bevel: float = 0.03) -> Shape:
    """Stands on the origin. Its bevels are shaded round, and its sides flat."""
    signs = np.array([(x, y, z) for x in (-1, 1) for y in (-1, 1) for z in (-1, 1)])
    inner = np.array([width, height, depth]) / 2 - bevel
    shape = hull(np.vstack([signs * (inner + bevel * axis) for axis in np.eye(3)]))
    normals = unit(shape.positions - shape.positions.clip(-inner, inner))
    return replace(shape, normals=normals).moved(y=height / 2)


def around(shape: Shape, count: int) -> Shape:
    return join(shape.turned(yaw=360 * index / count) for index in range(count))
