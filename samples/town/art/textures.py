"""Paints the tileable textures. Rows run upwards, and colour values are sRGB."""

from pathlib import Path
from typing import Any, TypeAlias

import bpy
import numpy as np
from numpy.typing import NDArray

Image: TypeAlias = NDArray[Any]


def coordinates(size: int) -> tuple[Image, Image]:
    y, x = (np.mgrid[:size, :size] + 0.5) / size
    return x, y


def noise(size: int, frequency: float, seed: int) -> Image:
    """Periodic noise with a standard deviation of one, and about `frequency` blobs across."""
    white = np.random.RandomState(seed).normal(size=(size, size))
    waves = np.fft.fftfreq(size, 1 / size)
    low_pass = np.exp(-(waves[:, None] ** 2 + waves[None, :] ** 2) / frequency**2)
    field = np.fft.ifft2(np.fft.fft2(white) * low_pass).real
    return np.asarray((field - field.mean()) / field.std())


def ramp(start: float, end: float, values: Image) -> Image:
    amount = np.clip((values - start) / (end - start), 0, 1)
    return np.asarray(amount * amount * (3 - 2 * amount))


def piece_colors(pieces: Image, contrast: float, seed: int) -> Image:
    """Gives each numbered stone or tile its own brightness and warmth."""
    brightness, warmth = np.random.RandomState(seed).rand(2, pieces.max() + 1, 1)
    colors = (0.97 - contrast * brightness) * (1 + (warmth - 0.5) * [0.05, 0, -0.08])
    return np.asarray(colors[pieces])


def normal_map(height: Image, strength: float) -> Image:
    slopes = [(np.roll(height, 1, axis) - np.roll(height, -1, axis)) * strength for axis in (1, 0)]
    normals = np.dstack([*slopes, np.ones_like(height)])
    return np.asarray(normals / np.linalg.norm(normals, axis=2, keepdims=True) * 0.5 + 0.5)


def mottle(size: int = 256) -> Image:
    value = 0.95 + 0.012 * noise(size, 5, 1) + 0.008 * noise(size, 22, 2)
    return np.dstack([value] * 3)


def grass(size: int = 256) -> Image:
    value = 0.88 + 0.015 * noise(size, 9, 3) + 0.035 * noise(size, 70, 4)
    return np.dstack([value + 0.015 * noise(size, 12, 5), value, value])


def masonry(size: int = 512, courses: int = 9) -> tuple[Image, Image]:
    x, y = coordinates(size)
    random = np.random.RandomState(6)
    course, up = np.divmod((y + 0.002 * noise(size, 9, 7)) % 1 * courses, 1)
    row = course.astype(int)
    counts = random.randint(4, 7, courses)[row]
    shift = random.rand(courses)[row] + 0.002 * noise(size, 9, 8)
    column, along = np.divmod((x + shift) % 1 * counts, 1)
    edge_x, edge_y = np.minimum(along, 1 - along) / counts, np.minimum(up, 1 - up) / courses
    edge = 0.02 - np.hypot(np.maximum(0.02 - edge_x, 0), np.maximum(0.02 - edge_y, 0))
    stones = piece_colors(row * 8 + column.astype(int), 0.17, 9)
    grain = noise(size, 30, 10)
    color = 0.64 + (stones + 0.012 * grain[..., None] - 0.64) * ramp(0.001, 0.006, edge)[..., None]
    return color, normal_map(ramp(0, 0.014, edge) + 0.035 * grain, 2.0)


def tiles(size: int = 512, count: int = 8) -> tuple[Image, Image]:
    """Round-ended tiles. Each course shows through the gaps at the foot of the one above."""
    x, y = coordinates(size)
    row, up = np.divmod(y * count, 1)
    foot = 0.34 * np.abs((x * count + row / 2) % 1 * 2 - 1) ** 3
    cover = 0.34 * np.abs((x * count + (row + 1) / 2) % 1 * 2 - 1) ** 3
    in_gap = up < foot
    below_cover = np.where(in_gap, foot - up, 1 + cover - up)
    row, up = (row - in_gap) % count, up + in_gap
    column, along = np.divmod((x * count + row / 2) % count, 1)
    joint = ramp(0, 0.07, np.minimum(along, 1 - along))
    shade = (0.62 + 0.38 * ramp(0, 0.36, below_cover)) * (0.8 + 0.2 * joint)
    pieces = piece_colors((row * count + column).astype(int), 0.17, 11)
    height = 1 - 0.7 * up + 0.3 * np.sin(np.pi * along) + 0.12 * joint
    color = pieces * (shade + 0.012 * noise(size, 30, 12))[..., None]
    return color, normal_map(height, 4.0)


def cobbles(size: int = 512, count: int = 14) -> tuple[Image, Image]:
    """The cells of a Voronoi diagram of jittered, staggered rows."""
    x, y = (axis * count for axis in coordinates(size))
    jitter = np.random.RandomState(13).uniform(-0.24, 0.24, (count, count, 2))
    distances, stones = [], []
    for row_step, column_step in np.ndindex(3, 4):
        row, column = y.astype(int) + row_step - 1, x.astype(int) + column_step - 2
        offset = jitter[row % count, column % count]
        centre_x, centre_y = column + 0.5 + row % 2 / 2 + offset[..., 0], row + 0.5 + offset[..., 1]
        distances.append(np.hypot(x - centre_x, y - centre_y))
        stones.append(row % count * count + column % count)
    nearest, *others = np.sort(distances, axis=0)
    edge = -np.log(np.exp(-9 * (np.array(others) - nearest)).sum(axis=0)) / 9
    stone = np.choose(np.argmin(distances, axis=0), stones)
    color = 0.62 + (piece_colors(stone, 0.2, 14) - 0.62) * ramp(0.01, 0.13, edge)[..., None]
    return color, normal_map(ramp(-0.05, 0.4, edge) + 0.02 * noise(size, 50, 15), 2.2)


def leaves(size: int = 256, count: int = 46) -> Image:
    """A round spray of pointed leaves on a clear ground."""
    x, y = (axis - 0.5 for axis in coordinates(size))
    random = np.random.RandomState(16)
    value, alpha = np.full((size, size), 0.9), np.zeros((size, size))
    for index in reversed(range(count)):
        angle, radius = index * 2.4, 0.39 * np.sqrt((index + 0.5) / count)
        leaf_x, leaf_y = x - radius * np.cos(angle), y - radius * np.sin(angle)
        angle += random.uniform(-0.6, 0.6)
        along = (leaf_x * np.cos(angle) + leaf_y * np.sin(angle)) / 0.09
        across = (leaf_y * np.cos(angle) - leaf_x * np.sin(angle)) / 0.042
        inside = np.abs(across) < 1 - along**2
        value = np.where(inside, random.uniform(0.84, 0.97) + 0.03 * np.sign(across), value)
        alpha[inside] = 1
    return np.dstack([value, value, value, alpha])


def save(pixels: Image, path: Path) -> None:
    height, width, channels = pixels.shape
    rgba = np.ones((height, width, 4), np.float32)
    rgba[..., :channels] = pixels.clip(0, 1)
    image = bpy.data.images.new(path.name, width, height, alpha=channels == 4)
    image.pixels.foreach_set(rgba.ravel())
    image.filepath_raw = str(path)
    image.file_format = "PNG" if path.suffix == ".png" else "JPEG"
    image.save()


def write_all(folder: Path) -> None:
    save(mottle(), folder / "mottle.jpg")
    save(grass(), folder / "grass.jpg")
    save(leaves(), folder / "leaves.png")
    for pattern in (masonry, tiles, cobbles):
        color, normals = pattern()
        save(color, folder / f"{pattern.__name__}.jpg")
        save(normals, folder / f"{pattern.__name__}_normal.jpg")
