"""The Reed tab of the viewport's sidebar. Its rows are made from the components' reflection."""

import json
import textwrap

import bpy
from bpy.types import Context, Object, UILayout

from . import operators, project
from .project import state
from .properties import PREFAB, VECTORS, Json, as_truth, read_components

LABEL_SHARE = 0.42
LETTER_WIDTH = 6.2
"""In pixels, about."""
PROBLEM_LIMIT = 8
FITTED = ("collider.size", "collider.radius", "collider.height", "collider.offset")


def paragraph(layout: UILayout, text: str, icon: str = "NONE") -> None:
    context = bpy.context
    width = context.region.width / context.preferences.system.ui_scale / LETTER_WIDTH - 12
    column = layout.column(align=True)
    column.scale_y = 0.8
    for line in textwrap.wrap(text, max(int(width), 12)):
        column.label(text=line, icon=icon, translate=False)
        icon = "NONE" if icon == "NONE" else "BLANK1"


def title(name: str) -> str:
    return name.replace("_", " ").title()


def shown(value: object) -> str:
    if isinstance(value, list):
        return ", ".join(map(shown, value)) or "empty"
    return f"{value:g}" if isinstance(value, int | float) else str(value or "none")


def shown_default(item: Object, key: str, field: Json) -> str:
    if item.get(PREFAB):
        return "the prefab's"
    if key in FITTED:
        return "fitted"
    if field["kind"] == "bool":
        return "On" if field.get("default") else "Off"
    return "none" if field["kind"] == "rotation" else shown(field.get("default"))


def draw_value(layout: UILayout, item: Object, key: str, field: Json) -> None:
    """A field that is not set is dimmed, and a click sets it."""
    kind, is_set = field["kind"], key in item
    value = item[key] if is_set else field.get("default")
    text = shown(getattr(value, "name", value)) if is_set else shown_default(item, key, field)
    layout.active = is_set
    if kind == "bool":
        is_on = as_truth(value) is True
        icon = "CHECKBOX_HLT" if is_on else "CHECKBOX_DEHLT"
        text = ("On" if is_on else "Off") if is_set else text
        button = layout.operator("reed.set_field", text=text, icon=icon)
        button.key, button.value = key, json.dumps(not is_on)
    elif kind == "enum":
        layout.operator("reed.choose_value", text=text, icon="DOWNARROW_HLT").key = key
    elif kind == "entity":
        layout.operator("reed.choose_object", text=text, icon="OBJECT_DATA").key = key
    elif is_set:
        column = layout.column(align=True) if kind in VECTORS else layout
        column.prop(item, f'["{bpy.utils.escape_identifier(key)}"]', text="")
    else:
        button = layout.operator("reed.set_field", text=text, translate=False)
        button.key, button.value = key, ""


def draw_fields(layout: UILayout, item: Object, path: str, described: Json, prefix: str) -> None:
    for name, field in described.get("fields", {}).items():
        key = f"{path}.{name}"
        if field["kind"] == "struct":
            draw_fields(layout, item, key, field, f"{prefix}{title(name)} ")
            continue

        split = layout.split(factor=LABEL_SHARE)
        label = split.row()
        label.alignment = "RIGHT"
        label.label(text=prefix + title(name), translate=False)
        row = split.row(align=True)
        draw_value(row.row(align=True), item, key, field)
        if key in item:
            row.operator("reed.remove", text="", icon="LOOP_BACK", emboss=False).key = key
        else:
            row.label(icon="BLANK1")


def draw_component(layout: UILayout, item: Object, name: str, is_off: bool) -> None:
    box = layout.box()
    header = box.row()
    header.label(text=title(name) + (" (left out)" if is_off else ""), translate=False)
    header.operator("reed.remove", text="", icon="X", emboss=False).key = name
    if not is_off:
        draw_fields(box.column(align=True), item, name, state.components[name], "")


class Tab(bpy.types.Panel):  # type: ignore[misc]
    bl_space_type, bl_region_type, bl_category = "VIEW_3D", "UI", "Reed"


class LevelPanel(Tab):
    bl_idname, bl_label = "REED_PT_level", "Level"

    def draw(self, context: Context) -> None:
        layout, folder = self.layout, project.project_folder()
        layout.prop(context.scene, "reed_project")
        if folder and not context.scene.reed_project:
            layout.label(text=f"In the project {folder.name}", icon="FILE_FOLDER", translate=False)

        row = layout.row()
        row.scale_y = 1.4
        if state.is_exporting:
            row.label(text="Exporting…", icon="TIME")
        else:
            row.operator("reed.export", icon="EXPORT")
        if state.status:
            paragraph(layout, state.status)
        for problem in state.problems[:PROBLEM_LIMIT]:
            paragraph(layout, problem, "ERROR")
        if len(state.problems) > PROBLEM_LIMIT:
            paragraph(layout, f"The Info editor has {len(state.problems) - PROBLEM_LIMIT} more.")


class ComponentsPanel(Tab):
    bl_idname, bl_label = "REED_PT_components", "Components"

    def draw(self, context: Context) -> None:
        layout, item = self.layout, context.object
        if not state.components or state.described != project.project_folder():
            layout.operator("reed.load_components", icon="FILE_REFRESH")
            return
        if item is None:
            paragraph(layout, "Select an object.")
            return

        row = layout.row(align=True)
        text = str(item.get(PREFAB) or "Choose Prefab").rpartition("/")[2]
        row.operator("reed.choose_prefab", text=text, icon="OUTLINER_OB_GROUP_INSTANCE")
        if PREFAB in item:
            row.operator("reed.remove", text="", icon="X").key = PREFAB

        given, faults = read_components(item, state.components)
        for fault in faults:
            paragraph(layout, fault[0].upper() + fault[1:], "ERROR")
        for name, fields in sorted(given.items()):
            draw_component(layout, item, name, fields is None)

        row = layout.row(align=True)
        row.operator("reed.add_component", icon="ADD")
        row.operator("reed.load_components", text="", icon="FILE_REFRESH")


class Preferences(bpy.types.AddonPreferences):  # type: ignore[misc]
    bl_idname = __package__
    program: bpy.props.StringProperty(  # type: ignore[valid-type]
        name="Reed", description="The reed program, unless it is on the PATH", subtype="FILE_PATH"
    )

    def draw(self, _context: Context) -> None:
        self.layout.prop(self, "program")


def draw_menu_item(menu: bpy.types.Menu, _context: Context) -> None:
    menu.layout.operator("reed.export", text="Reed Level")


CLASSES = (*operators.CLASSES, LevelPanel, ComponentsPanel, Preferences)


def register() -> None:
    for kind in CLASSES:
        bpy.utils.register_class(kind)

    # From Blender 4.5 on, a path that may start from the file's folder has to say so.
    options = {"PATH_SUPPORTS_BLEND_RELATIVE"} if bpy.app.version >= (4, 5) else set()
    bpy.types.Scene.reed_project = bpy.props.StringProperty(
        name="Project",
        description="Its folder, which is made if need be. Empty is the project around this file",
        subtype="DIR_PATH",
        options=options,
    )
    bpy.types.TOPBAR_MT_file_export.append(draw_menu_item)
    bpy.app.handlers.load_post.append(project.note_owners)
    bpy.app.handlers.save_pre.append(project.renew_keys)


def unregister() -> None:
    bpy.app.handlers.save_pre.remove(project.renew_keys)
    bpy.app.handlers.load_post.remove(project.note_owners)
    bpy.types.TOPBAR_MT_file_export.remove(draw_menu_item)
    del bpy.types.Scene.reed_project
    for kind in reversed(CLASSES):
        bpy.utils.unregister_class(kind)
