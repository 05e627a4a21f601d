"""What an import gives back: files for the project, and an answer that Reed makes more from."""

import math
import re
import sys
import time
from array import array
from pathlib import Path
from typing import BinaryIO

import bpy

from ..properties import Json

PROGRESS_MARK = "reed-progress"
PROGRESS_SECONDS = 0.1
NAME_BYTES = 100
DEVICE_NAME = re.compile(r"(aux|con|nul|prn|com[1-9]|lpt[1-9])(\.|$)", re.IGNORECASE)


def safe_name(name: str) -> str:
    """Fit for any file system, by the rules of reed_import_path."""
    short = name.encode(errors="replace")[:NAME_BYTES].decode(errors="ignore")
    safe = re.sub(r"""[\x00-\x20"#%'*/:<>?\\|\x7f]|^\.|\.$""", "_", short) or "_"
    return f"_{safe}" if DEVICE_NAME.match(safe) else safe


def label(block: bpy.types.ID) -> str:
    return f'{block.id_data.bl_rna.name.lower()} "{block.name}"'


def rounded(value: float) -> float:
    """Drops the digits that are only the noise of arithmetic, so that they change no file."""
    if not math.isfinite(value):
        return 0.0
    return float(f"{value:.7f}" if -1 < value < 1 else f"{value:.7g}") + 0.0


class Output:
    def __init__(self, request: Json, numbers: BinaryIO) -> None:
        self.folder, self.project = Path(request["folder"]), Path(request["project"])
        self.level, self.numbers = safe_name(Path(request["source"]).stem), numbers
        self.materials: list[Json] = []
        self.models: list[Json] = []
        self.used_models: set[str] = set()
        self.layers: list[Json] = []
        self.losses: dict[str, None] = {}
        """A set, in order."""
        self.last_numbers: dict[str, int] = {}
        self.progress_time = 0.0

    def lose(self, block: bpy.types.ID, what: str) -> None:
        self.losses[f"{label(block)}: {what}"] = None

    def progress(self, task: str, fraction: float) -> None:
        if time.monotonic() - self.progress_time >= PROGRESS_SECONDS:
            self.progress_time = time.monotonic()
            print(PROGRESS_MARK, f"{fraction:.3f}", task, file=sys.stderr, flush=True)

    def asset_path(self, folder: str, name: str, suffix: str) -> str:
        """One that no earlier call gave, in any letter case."""
        stem = f"assets/{self.level}/{folder}/{safe_name(name)}"
        first = path = stem + suffix
        while path.lower() in self.last_numbers:
            self.last_numbers[first.lower()] += 1
            path = f"{stem}-{self.last_numbers[first.lower()]}{suffix}"
        self.last_numbers[path.lower()] = 1
        return path

    def use(self, model: str) -> str:
        """Only the models that something names are made."""
        self.used_models.add(model)
        return model

    def write(self, path: str, contents: bytes) -> None:
        (self.folder / path).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / path).write_bytes(contents)

    def span(self, values: "array[float] | array[int]") -> list[int]:
        """Stores numbers of four bytes each, and gives their place and count."""
        start = self.numbers.tell() // values.itemsize
        self.numbers.write(values)
        return [start, len(values)]
