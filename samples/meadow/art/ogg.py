"""Writes Ogg Vorbis with libsndfile, which Blender brings. Blender's own writer loses the last
samples of a sound, which a loop cannot spare."""

import ctypes
import ctypes.util
import struct
import zlib
from pathlib import Path

import numpy as np

from .maths import Array
from .synth import RATE

WRITE, OGG_VORBIS = 0x20, 0x200060
BLOCK = 4096
MIRRORED = bytes(int(f"{byte:08b}"[::-1], 2) for byte in range(256))


def write(sound: Array, path: Path) -> None:
    library = ctypes.CDLL(ctypes.util.find_library("sndfile"))
    library.sf_open.restype = ctypes.c_void_p
    frames = np.ascontiguousarray(sound.reshape(len(sound), -1), np.float32)
    info = ctypes.create_string_buffer(
        struct.pack("q5i4x", 0, RATE, frames.shape[1], OGG_VORBIS, 0, 0)
    )

    file = ctypes.c_void_p(library.sf_open(bytes(path), WRITE, info))
    if not file:
        raise OSError(f"cannot write {path}")
    for start in range(0, len(frames), BLOCK):
        block = frames[start : start + BLOCK]
        library.sf_writef_float(file, block.tobytes(), ctypes.c_int64(len(block)))
    library.sf_close(file)
    path.write_bytes(without_serial_number(path.read_bytes()))


def without_serial_number(stream: bytes) -> bytes:
    """The encoder picks that number at random, so no two runs would give the same file."""
    pages, start = [], 0
    while start < len(stream):
        body = start + 27 + stream[start + 26]
        end = body + sum(stream[start + 27 : body])
        page = bytearray(stream[start:end])
        page[14:18] = page[22:26] = bytes(4)
        page[22:26] = checksum(bytes(page))
        pages.append(page)
        start = end
    return b"".join(pages)


def checksum(page: bytes) -> bytes:
    """Ogg's CRC is zlib's with every bit mirrored, and nothing inverted."""
    value = zlib.crc32(page.translate(MIRRORED), 0xFFFFFFFF) ^ 0xFFFFFFFF
    return value.to_bytes(4, "big").translate(MIRRORED)
