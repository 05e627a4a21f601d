"""A level's ground: a field of heights, and the picture that is painted over it and its water."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from .glb import Material, Model
from .maths import Array, Point, curve, mix, noise, seeded, smoothstep
from .plants import GRASS, GRASS_DARK, GRASS_LIGHT
from .shape import surface

SIZE = 128
"""Metres along each side. The origin is in the middle, and the water lies at height zero."""
SAMPLES = 513
PICTURE_SIZE = 2048
MESH_LINES = np.array([*range(-64, -48, 4), *range(-48, -32, 2), *range(-32, 0)])
"""Where half of the mesh's grid lines are: closest together where the player goes."""


@dataclass(frozen=True)
class Waters:
    shallow: str
    deep: str


def resample(field: Array, x: Array | float, z: Array | float) -> Array:
    """Reads a field that covers the land, between its samples."""
    last = len(field) - 1
    u, v = (np.clip((np.asarray(at) / SIZE + 0.5) * last, 0, last - 1e-6) for at in (x, z))
    column, row = u.astype(int), v.astype(int)
    u, v = u - column, v - row
    near = field[row, column] * (1 - u) + field[row, column + 1] * u
    far = field[row + 1, column] * (1 - u) + field[row + 1, column + 1] * u
    return near * (1 - v) + far * v


class Land:
    """Places are (x, z). Every field is indexed by z, then x."""

    def __init__(self, name: str) -> None:
        self.name = name
        line = np.linspace(-SIZE / 2, SIZE / 2, SAMPLES)
        self.x, self.z = np.meshgrid(line, line)
        self.heights = np.zeros_like(self.x)
        self.to_path = np.full_like(self.x, SIZE)
        """Metres to the edge of the nearest path; negative on it."""
        self.to_solid = np.full_like(self.x, SIZE)
        """The same for whatever stands on the ground."""
        self.shade = np.zeros_like(self.x)

    def noise(self, size: float, layer: str = "") -> Array:
        return noise(self.x, self.z, size, f"{self.name} {size} {layer}")

    def to_point(self, x: float, z: float) -> Array:
        return np.hypot(self.x - x, self.z - z)

    def to_line(self, points: Sequence[Point]) -> Array:
        """Metres to a smooth line through the points."""
        nearest = np.full_like(self.x, np.inf)
        for start, end in pairwise(curve(points, 5)):
            (dx, dz), x, z = end - start, self.x - start[0], self.z - start[1]
            along = np.clip((x * dx + z * dz) / (dx * dx + dz * dz), 0, 1)
            nearest = np.minimum(nearest, np.hypot(x - along * dx, z - along * dz))
        return nearest

    def level(self, distance: Array, height: Array | float, flat: float, slope: float) -> None:
        """Brings the ground to a height within `flat` metres, easing over `slope` more."""
        self.heights += (height - self.heights) * smoothstep(flat + slope, flat, distance)

    def add_path(self, points: Sequence[Point], width: float = 2.2) -> None:
        edge = self.to_line(points) - width / 2 + 0.22 * self.noise(2.2)
        self.to_path = np.minimum(self.to_path, edge)

    def occupy(self, x: float, z: float, radius: float, shade: float) -> None:
        """Keeps plants out of a circle, and darkens the ground for `shade` metres around it."""
        distance = self.to_point(x, z) - radius
        self.to_solid = np.minimum(self.to_solid, distance)
        if shade:
            self.shade = np.maximum(self.shade, smoothstep(shade, -0.3 * shade, distance))

    def height(self, x: float, z: float) -> float:
        return float(resample(self.heights, x, z))

    def model(self) -> Model:
        across = np.hstack([MESH_LINES, 0, -MESH_LINES[::-1]])
        along = np.union1d(across, np.arange(-44, 45))
        x, z = (grid.ravel() for grid in np.meshgrid(across, along))
        step = len(across)
        corners = [row * step + at for row in range(len(along) - 1) for at in range(step - 1)]
        faces = [(at, at + step, at + step + 1, at + 1) for at in corners]
        ground = surface(np.column_stack([x, resample(self.heights, x, z), z]), faces)
        return Model({self.material("ground"): ground})

    def water(self) -> Model:
        """Shares the ground's picture, which shows water wherever the ground is below it."""
        corners = np.array([(-1, 0, -1), (-1, 0, 1), (1, 0, 1), (1, 0, -1)]) * SIZE / 2
        material = replace(self.material("water"), roughness=0.14, ripples="ripples.png")
        return Model({material: surface(corners, [range(4)])})

    def material(self, name: str) -> Material:
        return Material(name, roughness=1, texture=f"{self.name}.jpg", texture_size=SIZE)

    def picture(self, waters: Waters) -> Array:
        line = ((np.arange(PICTURE_SIZE) + 0.5) / PICTURE_SIZE - 0.5) * SIZE
        x, z = np.meshgrid(line, line)
        grain, dabs = noise(x, z, 0.16, "grain"), noise(x, z, 0.55, "dabs")
        heights, to_path = resample(self.heights, x, z), resample(self.to_path, x, z)

        lush = resample(self.noise(9, "lush") + 0.5 * self.noise(3, "lush"), x, z) + 0.22 * dabs
        paint = mix(GRASS, GRASS_LIGHT, 0.6 * smoothstep(0.1, 0.9, lush))
        paint = mix(paint, GRASS_DARK, 0.55 * smoothstep(-0.15, -1, lush))
        paint = mix(paint, GRASS_DARK, 0.35 * smoothstep(0.5, 0, to_path))

        earth = mix("#dfae6a", "#f5d08e", smoothstep(-0.1, -0.8, to_path + 0.25 * dabs))
        earth = mix(earth, "#d4a468", 0.5 * smoothstep(0.72, 0.85, grain))
        paint = mix(paint, earth, smoothstep(0.05, -0.05, to_path + 0.12 * dabs + 0.06 * grain))
        paint = mix(paint, "#e8d6a0", smoothstep(0.36, 0.28, heights + 0.07 * dabs))
        paint = paint * mix("#ffffff", "#8fa8a8", resample(self.shade, x, z))
        paint = paint * (1 + 0.045 * grain[..., None])

        water = mix(waters.shallow, waters.deep, smoothstep(0, -1.3, heights))
        lapping = heights + 0.04 * dabs
        foam = np.maximum(
            smoothstep(-0.12, -0.07, lapping), 0.35 * smoothstep(0.04, 0.01, abs(lapping + 0.3))
        )
        return mix(paint, mix(water, "#f4fcff", foam), smoothstep(0.03, 0, heights))

    def sow(self, name: str, chance: Array) -> Array:
        """Rows of x, y, z, yaw and scale, for things that have a `chance` in each square metre."""
        random, spacing = seeded(self.name + name), 0.5
        line = np.arange(-SIZE / 2, SIZE / 2, spacing)
        x, z = (at.ravel() + random.uniform(0, spacing, at.size) for at in np.meshgrid(line, line))

        # Thresholds from this sequence leave fewer gaps and heaps than random ones would.
        row, column = np.divmod(np.arange(len(x)), len(line))
        thresholds = (random.uniform() + 0.754878 * column + 0.56984 * row) % 1
        grows = thresholds < resample(chance, x, z) * spacing**2
        x, z = x[grows], z[grows]
        y = resample(self.heights, x, z)
        return np.column_stack(
            [x, y, z, random.uniform(0, 360, len(x)), random.uniform(0.8, 1.25, len(x))]
        )


def ripples(size: int = 128) -> Array:
    """A normal map of small waves, which tiles."""
    random = seeded("ripples")
    x, y = np.meshgrid(*[np.arange(size) * 2 * np.pi / size] * 2)
    slope = np.zeros((size, size, 2))
    for across, down in random.randint(-9, 10, (48, 2)):
        crest = np.cos(across * x + down * y + random.uniform(0, 7))
        slope += crest[..., None] * (across, down) / max(np.hypot(across, down), 1) * 0.008
    return np.dstack([slope, np.ones((size, size))]) / 2 + 0.5
