"""The grain of stone, and the sprig of leaves that trees are made of."""

import math
import random
import struct
import zlib
from pathlib import Path
from typing import Any

import numpy as np

Pixels = Any  # A numpy array.


def write_png(path: Path, pixels: Pixels) -> None:
    """Takes rows of grey, grey and alpha, or RGB, from 0 to 1."""

    def chunk(body: bytes) -> bytes:
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

    height, width, channels = pixels.shape
    levels = (np.clip(pixels, 0, 1) * 255).round().astype(np.uint8)
    steps = np.diff(levels, axis=1, prepend=np.uint8(0))
    header = struct.pack(">IIBBBBB", width, height, 8, {1: 0, 2: 4, 3: 2}[channels], 0, 0, 0)
    rows = zlib.compress(b"".join(b"\1" + row.tobytes() for row in steps), 9)
    chunks = (b"IHDR" + header, b"IDAT" + rows, b"IEND")
    path.write_bytes(b"\x89PNG\r\n\x1a\n" + b"".join(map(chunk, chunks)))


def clouds(size: int, falloff: float, seed: int) -> Pixels:
    """Noise that tiles, with a deviation of one."""
    waves = np.hypot(*np.meshgrid(*[np.fft.fftfreq(size) * size] * 2))
    spectrum = np.fft.fft2(np.random.default_rng(seed).normal(size=(size, size)))
    noise = np.fft.ifft2(spectrum / np.maximum(waves, 3) ** falloff * (waves > 0)).real
    return noise / noise.std()


def grain() -> Pixels:
    """Red and green are the slopes of a weathered surface, and blue is its blotches."""
    height = clouds(192, 1.9, 1)
    height += 0.22 * np.tanh(np.sin(height * 3.5) * 3) - np.maximum(clouds(192, 1, 2) - 2, 0) * 0.6
    slopes = [(np.roll(height, -1, axis) - np.roll(height, 1, axis)) * 0.4 for axis in (1, 0)]
    return np.round((np.dstack([*slopes, clouds(192, 1.35, 3) * 0.17]) + 0.5) * 50) / 50


def sprig() -> Pixels:
    """Grey leaves that fan out from the middle."""
    x, y = np.meshgrid(*[np.linspace(-1, 1, 256)] * 2)
    shade, cover = np.full_like(x, 0.85), (np.hypot(x, y) < 0.12) * 1.0
    for leaf in range(64):
        angle, reach = leaf * 2.4, 0.8 * math.sqrt(1 - leaf / 64)
        right, down = x - math.cos(angle) * reach, y - math.sin(angle) * reach
        angle += random.uniform(-0.7, 0.7)
        along = (right * math.cos(angle) + down * math.sin(angle)) / 0.16
        across = (down * math.cos(angle) - right * math.sin(angle)) / 0.068
        inside = np.clip((1 - along**2 - abs(across)) * 8, 0, 1).round(1)
        shade = np.where(inside > 0, random.uniform(0.72, 0.93) + 0.07 * (across > 0), shade)
        cover = np.maximum(cover, inside)
    return np.dstack([shade, cover])


def make(project: Path) -> None:
    random.seed(1)
    write_png(project / "assets/pictures/grain.png", grain())
    write_png(project / "assets/pictures/sprig.png", sprig())
