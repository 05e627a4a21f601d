"""Warnings for what a file has that no other part of an import reads."""

import re
from collections.abc import Iterator
from pathlib import Path

import bpy

from .clips import curves_of
from .output import Output

CARRIED = re.compile(
    r'(delta_)?(location|rotation_\w+|scale)$|pose\.|constraints\[|eval_time$|\["[^.]*"\]$'
)
"""Paths whose effect clips sample. A custom property with no dot can only be a driver's input."""
SIMULATIONS = ("CLOTH", "SOFT_BODY", "FLUID", "DYNAMIC_PAINT", "WAVE")


def animated_paths(block: bpy.types.ID) -> Iterator[str]:
    data = getattr(block, "animation_data", None)
    if data is None:
        return

    yield from (curve.data_path for curve in data.drivers if not curve.mute)
    for user in (data, *(strip for track in data.nla_tracks for strip in track.strips)):
        own = getattr(user, "action_slot", None)
        curves = curves_of(user.action) if user.action else ()
        yield from (curve.data_path for slot, curve in curves if slot == own and not curve.mute)


def name_at(block: bpy.types.ID, path: str) -> str:
    """What Blender's panels call a property."""
    start, _, last = path.rpartition(".")
    try:
        owner = block.path_resolve(start) if start else block
        return str(owner.name if last == "default_value" else owner.bl_rna.properties[last].name)
    except (AttributeError, KeyError, ValueError):
        return path.removeprefix('["').removesuffix('"]')


def note_animation(output: Output, block: bpy.types.ID) -> None:
    """Of the data-block and of its nodes."""
    parts = filter(None, (block, getattr(block, "node_tree", None)))
    names = {
        f'"{name_at(part, path)}"'
        for part in parts
        for path in animated_paths(part)
        if not CARRIED.match(path)
    }
    if names:
        what = f"the animation of {', '.join(sorted(names))} is left out"
        output.lose(block, f"{what}, since clips hold only movement and shape keys")


def note_object(output: Output, item: bpy.types.Object) -> None:
    note_animation(output, item)
    if item.data and item.type != "ARMATURE":
        note_animation(output, item.data)

    for modifier in item.modifiers:
        if modifier.type in SIMULATIONS and modifier.show_viewport:
            output.lose(item, f'"{modifier.name}" stands still, since Reed does not simulate it')
    if item.field and item.field.type != "NONE":
        output.lose(item, "its force field is left out, since Reed has none")
    if item.rigid_body_constraint:
        output.lose(item, "its rigid body constraint is left out; give it a joint component")


def note_file(output: Output) -> None:
    for library in bpy.data.libraries:
        if not library.packed_file and not Path(bpy.path.abspath(library.filepath)).is_file():
            output.lose(
                library, f'"{library.filepath}" is missing, with all that is linked from it'
            )
    for scene in bpy.data.scenes:
        if scene != bpy.context.scene and scene.objects:
            output.lose(
                scene, "only the scene that was on show when the file was saved is imported"
            )
    if bpy.data.version[:2] > bpy.app.version[:2]:
        output.losses["a newer Blender saved it, and this one may not read all of it"] = None
    if bpy.app.autoexec_fail:
        message = bpy.app.autoexec_fail_message
        output.losses[f"its scripts and Python drivers are not run ({message})"] = None
