"""Small tools on numpy arrays. Space is glTF's: metres, +Y up, fronts towards +Z."""

import zlib
from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array: TypeAlias = NDArray[Any]
Point: TypeAlias = Sequence[float] | Array


def seeded(name: str) -> np.random.RandomState:
    """Random numbers that are the same in every run, and with every version of numpy."""
    return np.random.RandomState(zlib.crc32(name.encode()))


def color(code: str) -> Array:
    """The linear light of an sRGB "#rrggbb"."""
    value = np.array(list(bytes.fromhex(code[1:]))) / 255
    return np.where(value < 0.04045, value / 12.92, ((value + 0.055) / 1.055) ** 2.4)


def to_srgb(light: Array) -> Array:
    light = light.clip(0, 1)
    return np.where(light < 0.0031308, light * 12.92, 1.055 * light ** (1 / 2.4) - 0.055)


def smoothstep(start: float, end: float, value: ArrayLike) -> Array:
    amount = np.clip((np.asarray(value) - start) / (end - start), 0, 1)
    return amount * amount * (3 - 2 * amount)


def mix(first: Array | str, second: Array | str, amount: Array) -> Array:
    """Blends two colours, or arrays of them, by one amount for each."""
    start, end = (color(item) if isinstance(item, str) else item for item in (first, second))
    return start + (end - start) * amount[..., None]


def length(vectors: Array) -> Array:
    return np.linalg.norm(vectors, axis=-1)


def unit(vectors: Array) -> Array:
    return vectors / np.maximum(length(vectors), 1e-12)[..., None]


def rotation(pitch: float = 0, yaw: float = 0, roll: float = 0) -> Array:
    """The matrix of degrees about X, Y and Z, applied as a scene file does: roll, pitch, yaw."""
    angles = np.radians([pitch, yaw, roll])
    (sx, sy, sz), (cx, cy, cz) = np.sin(angles), np.cos(angles)
    about_x = np.array([[1, 0, 0], [0, cx, -sx], [0, sx, cx]])
    about_y = np.array([[cy, 0, sy], [0, 1, 0], [-sy, 0, cy]])
    about_z = np.array([[cz, -sz, 0], [sz, cz, 0], [0, 0, 1]])
    return about_y @ about_x @ about_z


def noise(x: Array, y: Array, size: float, seed: str) -> Array:
    """Smooth noise from -1 to 1, with bumps about `size` apart."""
    period = 256
    table = seeded(seed).uniform(-1, 1, (period, period))

    # Turned, so that the lattice does not line up with the terrain's grid.
    u, v = (0.8 * x + 0.6 * y) / size, (0.8 * y - 0.6 * x) / size
    column, row = np.floor(u).astype(int), np.floor(v).astype(int)
    across, down = smoothstep(0, 1, u - column), smoothstep(0, 1, v - row)

    def edge(row: Array) -> Array:
        left, right = (table[row % period, (column + step) % period] for step in (0, 1))
        return left + (right - left) * across

    near = edge(row)
    return near + (edge(row + 1) - near) * down


def curve(points: Sequence[Point], steps: int) -> Array:
    """A Catmull-Rom spline through the points, with `steps` pieces between each two."""
    knots = np.array([points[0], *points, points[-1]], float)
    t = np.linspace(0, 1, steps, endpoint=False)[:, None]
    pieces = [
        b + t * (c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a))) / 2
        for a, b, c, d in zip(knots, knots[1:], knots[2:], knots[3:], strict=False)
    ]
    return np.vstack([*pieces, knots[-1:]])
