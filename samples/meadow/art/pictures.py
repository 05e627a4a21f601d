"""Saves pictures, and draws the small ones: the HUD's icons and the particles' sprites."""

from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path

import bpy
import numpy as np

from .maths import Array, Point, mix, smoothstep, to_srgb
from .props import heart_outline, star_outline

SIZE = 128
X, Y = np.meshgrid(np.linspace(-1.3, 1.3, SIZE), np.linspace(1.3, -1.3, SIZE))
RADIUS = np.hypot(X, Y) / 1.3
INK = "#4a2c20"


def save(values: Array, path: Path) -> None:
    """Writes rows of RGB or RGBA, top first and just as they are, as a PNG or a JPEG."""
    height, width, channels = values.shape
    image = bpy.data.images.new(path.name, width, height, alpha=channels == 4)
    opaque = np.ones((height, width, 4 - channels))
    image.pixels.foreach_set(np.dstack([values, opaque])[::-1].astype(np.float32).ravel())
    image.file_format = "JPEG" if path.suffix == ".jpg" else "PNG"
    image.filepath_raw = str(path)
    image.save()


def distance_to(outline: Sequence[Point]) -> Array:
    """From each pixel to a polygon's edge; negative inside it."""
    nearest, inside = np.full_like(X, np.inf), np.zeros(X.shape, bool)
    for (x0, y0), (x1, y1) in pairwise([*outline, outline[0]]):
        dx, dy, x, y = x1 - x0, y1 - y0, X - x0, Y - y0
        along = np.clip((x * dx + y * dy) / (dx * dx + dy * dy), 0, 1)
        nearest = np.minimum(nearest, np.hypot(x - along * dx, y - along * dy))
        inside ^= ((y > 0) != (y > dy)) & ((x * dy - y * dx) * dy < 0)
    return np.where(inside, -nearest, nearest)


def icon(outline: Sequence[Point], bottom: str, top: str) -> Array:
    distance = distance_to(outline)
    paint = mix(bottom, top, smoothstep(-0.7, 0.7, Y))
    glint = smoothstep(0.17, 0.13, np.hypot((X + 0.36) * 0.75, Y - 0.3 - 0.3 * (X + 0.36)))
    paint = mix(mix(paint, "#ffffff", 0.7 * glint), INK, smoothstep(0.05, 0.08, distance))
    return np.dstack([to_srgb(paint), smoothstep(0.23, 0.2, distance)])


def sprite(opacity: Array) -> Array:
    return np.dstack([np.ones((SIZE, SIZE, 3)), opacity])


def small_pictures() -> dict[str, Array]:
    rays = np.sqrt(abs(X)) + np.sqrt(abs(Y))
    return {
        "heart": icon(heart_outline(), "#e02848", "#ff6a78"),
        "spark": icon(star_outline(), "#ffa51f", "#ffe45a"),
        "glow": sprite(smoothstep(1, 0, RADIUS) ** 2.5),
        "puff": sprite(smoothstep(0.95, 0.6, RADIUS + 0.06 * np.sin(6 * np.arctan2(Y, X)))),
        "twinkle": sprite(smoothstep(1.15, 0.7, rays)),
        "petal": sprite(smoothstep(1, 0.9, np.hypot(X / 1.2, Y / (0.62 + 0.2 * X)))),
    }
