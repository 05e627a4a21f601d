"""The Reed project that the open file belongs to, and running `reed` on it."""

import json
import os
import re
import shutil
import subprocess
import tempfile
import uuid
from dataclasses import dataclass, field
from pathlib import Path

import bpy

from .properties import KEY, Json, settable, token_of

PROJECT_FILE = "reed.json"
PROGRESS_LINE = re.compile(r"import: (?:info: import: )?\s*(\d+%.*)")
PROBLEM_LINE = re.compile(r"(.*?): (?:warning|error): (.*)")


class ProjectError(Exception):
    """Says what the user can do about it."""


@dataclass
class State:
    """What the panels show. It is not saved."""

    components: Json = field(default_factory=dict)
    described: Path | None = None
    """The project that the components are of."""
    status: str = ""
    problems: list[str] = field(default_factory=list)
    is_exporting: bool = False
    owners: dict[int, str] = field(default_factory=dict)
    """The token of each object, by its handle, as the file was last opened or saved."""


state = State()


def project_folder() -> Path | None:
    """The one that the scene names, or else the nearest above the file."""
    named = bpy.context.scene.reed_project
    if named:
        return Path(os.path.normpath(bpy.path.abspath(named)))
    above = Path(bpy.data.filepath).parents if bpy.data.filepath else ()
    return next((folder for folder in above if (folder / PROJECT_FILE).is_file()), None)


def reed_program() -> str:
    addon = bpy.context.preferences.addons.get(__package__)
    chosen = bpy.path.abspath(addon.preferences.program) if addon else ""
    program = shutil.which(chosen or "reed")
    if program is None:
        raise ProjectError("Cannot find reed. Say where it is in the add-on's preferences.")
    return program


def prefab_paths() -> list[str]:
    folder = project_folder()
    paths = [path.relative_to(folder) for path in folder.rglob("*.prefab.*")] if folder else []
    return sorted(path.as_posix() for path in paths if not path.parts[0].startswith("."))


def describe_components() -> None:
    """Asks Reed, which runs the game's scripts to learn their components."""
    folder = project_folder()
    if folder is None or not (folder / PROJECT_FILE).is_file():
        raise ProjectError("Name a project, or export to make one.")

    command = [reed_program(), "api", "--json", "--", str(folder)]
    result = subprocess.run(command, capture_output=True, encoding="utf-8", errors="replace")
    if result.returncode != 0 and not result.stdout:
        raise ProjectError(result.stderr.strip())

    # The game's own modules may have printed around it.
    described, _ = json.JSONDecoder().raw_decode(
        result.stdout, result.stdout.index('{\n  "format"')
    )
    state.components, state.described = settable(described["components"]), folder
    state.problems = [line for line in result.stderr.splitlines() if ": error: " in line]


def handle_of(item: bpy.types.Object) -> int:
    """Stays through a rename, while the file is open."""
    return int(getattr(item, "session_uid", 0) or item.as_pointer())


def give_keys() -> None:
    """A copy has its original's key. Its last owner keeps it, or else the one that has its name."""

    def rank(item: bpy.types.Object) -> tuple[bool, bool]:
        token = token_of(item)
        return state.owners.get(handle_of(item)) != token, item.get(KEY) != f"{token} {item.name}"

    taken = {""}
    for item in sorted(bpy.data.objects, key=rank):
        if not item.library:
            token = uuid.uuid4().hex[:12] if token_of(item) in taken else token_of(item)
            item[KEY] = f"{token} {item.name}"
            taken.add(token)
    note_owners()


@bpy.app.handlers.persistent  # type: ignore[untyped-decorator]
def note_owners(*_arguments: object) -> None:
    state.owners = {handle_of(item): token_of(item) for item in bpy.data.objects}


@bpy.app.handlers.persistent  # type: ignore[untyped-decorator]
def renew_keys(*_arguments: object) -> None:
    """Once a file has keys, no save leaves one on two objects."""
    if any(KEY in item for item in bpy.data.objects if not item.library):
        give_keys()


class Export:
    """A run of `reed import` on the saved file, with this Blender."""

    def __init__(self) -> None:
        folder = project_folder()
        if not bpy.data.filepath:
            raise ProjectError("Save the file first: the level is named after it.")
        if folder is None:
            raise ProjectError("Name the project's folder, or save the file inside it.")

        command = [reed_program(), "import", "--into", str(folder), "--", bpy.data.filepath]
        give_keys()
        bpy.ops.wm.save_mainfile()
        self.folder = tempfile.TemporaryDirectory()
        self.log = Path(self.folder.name) / "log"
        environment = os.environ | {"REED_BLENDER": bpy.app.binary_path}
        with self.log.open("wb") as log:
            self.process = subprocess.Popen(
                command, stdin=subprocess.DEVNULL, stdout=log, stderr=log, env=environment
            )
        state.is_exporting, state.status, state.problems = True, "", []

    def poll(self) -> bool:
        """Updates the state, and gives whether the export has ended."""
        has_ended = self.process.poll() is not None
        lines = self.log.read_text("utf-8", "replace").splitlines()
        progress = [found[1] for found in map(PROGRESS_LINE.match, lines) if found]
        if not has_ended:
            state.status = progress[-1] if progress else state.status
            return False

        self.folder.cleanup()
        state.is_exporting = False
        problems = filter(None, map(PROBLEM_LINE.match, lines))
        name = Path(bpy.data.filepath).name
        state.problems = [it[2] if it[1].endswith(name) else f"{it[1]}: {it[2]}" for it in problems]
        state.status = "Exported." if self.process.returncode == 0 else "Nothing was exported."
        return True
