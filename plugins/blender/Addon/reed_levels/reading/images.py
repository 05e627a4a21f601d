"""Images as files that Reed reads: copied as they are where they can be, or else made anew."""

import hashlib
import tempfile
from array import array
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import bpy

from .output import Output

SIGNATURES = {b"\x89PNG": ".png", b"\xff\xd8\xff": ".jpg", b"#?RADIANCE": ".hdr", b"#?RGBE": ".hdr"}
RED, GREEN, BLUE, ALPHA = range(4)


class Channel(NamedTuple):
    image: bpy.types.Image
    place: int
    """From RED to ALPHA."""


def file_of(block: bpy.types.Image | bpy.types.Sound) -> Path:
    name = bpy.path.abspath(block.filepath.replace("\\", "/"), library=block.library)
    return Path(bpy.path.resolve_ncase(name))


def stored_bytes(block: bpy.types.Image | bpy.types.Sound) -> bytes:
    """Those of its file, packed or not; none when that is missing."""
    if block.packed_file:
        return bytes(block.packed_file.data)
    try:
        return file_of(block).read_bytes() if file_of(block).is_file() else b""
    except OSError:
        return b""


def path_in_project(output: Output, block: bpy.types.Image | bpy.types.Sound) -> str:
    """That of a file that the project has already, where a game can read it."""
    path = file_of(block).resolve()
    if block.packed_file or not path.is_relative_to(output.project):
        return ""
    inside = path.relative_to(output.project)
    is_hidden = any(part.startswith(".") for part in inside.parts)
    return "" if is_hidden or inside.parts[0] == "plugins" else inside.as_posix()


def pixels_of(image: bpy.types.Image, size: tuple[int, int]) -> "array[float]":
    if tuple(image.size) != size:
        image = image.copy()
        image.scale(*size)
    pixels = array("f", bytes(4 * len(image.pixels)))
    image.pixels.foreach_get(pixels)
    return pixels


def encode(channels: Sequence[Channel | None], file_format: str, is_color: bool) -> bytes:
    """An image of up to four channels of others. One that is None is white."""
    images = [channel.image for channel in channels if channel]
    size = (max(image.size[0] for image in images), max(image.size[1] for image in images))
    sources = {image: pixels_of(image, size) for image in images}
    pixels = array("f", [1]) * (4 * size[0] * size[1])
    for place, channel in enumerate(channels):
        if channel:
            source = sources[channel.image]
            stride = len(source) // (size[0] * size[1])
            pixels[place::4] = source[min(channel.place, stride - 1) :: stride]

    # Floats are linear, and Blender makes them sRGB as it saves, unless they are not colours.
    is_float = is_color and images[0].is_float
    made = bpy.data.images.new("made", *size, alpha=len(channels) > ALPHA, float_buffer=is_float)
    if file_format == "HDR":
        made.colorspace_settings.name = "Non-Color"
    made.pixels.foreach_set(pixels)
    with tempfile.TemporaryDirectory() as folder:
        made.file_format, made.filepath_raw = file_format, str(Path(folder) / "made")
        made.save()
        bpy.data.images.remove(made)
        return next(Path(folder).iterdir()).read_bytes()


class Images:
    def __init__(self, output: Output) -> None:
        self.output = output
        self.paths: dict[object, str] = {}
        """By what was asked for, and by the hash of the bytes."""

    def store(self, name: str, contents: bytes, suffix: str) -> str:
        key = hashlib.blake2b(contents).digest()
        if key not in self.paths:
            stem = name.removesuffix(Path(name).suffix) if Path(name).suffix[1:].isalpha() else name
            self.paths[key] = self.output.asset_path("textures", stem, suffix)
            self.output.write(self.paths[key], contents)
        return self.paths[key]

    def is_usable(self, image: bpy.types.Image) -> bool:
        if image.source not in ("FILE", "GENERATED"):
            self.output.lose(image, "movies, sequences and tiles are left out")
        elif not image.size[0]:
            self.output.lose(image, f'its file "{image.filepath}" is missing or cannot be read')
        else:
            return True
        return False

    def whole(self, image: bpy.types.Image, is_color: bool = True, is_sky: bool = False) -> str:
        """Its path in the project, or nothing when it is lost."""
        key = (image, is_color, is_sky)
        if key not in self.paths:
            self.paths[key] = self.copy(image) or self.convert(image, is_color, is_sky)
        return self.paths[key]

    def copy(self, image: bpy.types.Image) -> str:
        contents = stored_bytes(image) if image.source == "FILE" else b""
        suffixes = [suffix for start, suffix in SIGNATURES.items() if contents.startswith(start)]
        if not suffixes:
            return ""
        return path_in_project(self.output, image) or self.store(image.name, contents, suffixes[0])

    def convert(self, image: bpy.types.Image, is_color: bool, is_sky: bool) -> str:
        if not self.is_usable(image):
            return ""
        kind = "HDR" if is_sky and image.is_float else "PNG"
        channels = [Channel(image, place) for place in range(3 if is_sky else 4)]
        return self.store(image.name, encode(channels, kind, is_color), f".{kind.lower()}")

    def packed(self, name: str, channels: Sequence[Channel | None], is_color: bool) -> str:
        """An image with these channels, which may be one that has them in place already."""
        used = [(place, channel) for place, channel in enumerate(channels) if channel]
        if not used:
            return ""
        if all(channel == (used[0][1].image, place) for place, channel in used):
            return self.whole(used[0][1].image, is_color)

        key = tuple(channels)
        if key not in self.paths:
            usable = [it if it and self.is_usable(it.image) else None for it in channels]
            contents = encode(usable, "PNG", is_color) if any(usable) else b""
            self.paths[key] = self.store(name, contents, ".png") if contents else ""
        return self.paths[key]
