"""What the add-on's buttons do. Components are custom properties, so a file needs no add-on."""

import json
from typing import Any

import bpy
from bpy.props import EnumProperty, StringProperty
from bpy.types import Context, Event

from . import project
from .project import ProjectError, state
from .properties import PREFAB, VECTORS, Json

Outcome = set[str]
Choices = list[tuple[str, str, str]]

POLL_SECONDS = 0.1
NOTHING = "(none)"
UNSET: Json = {"bool": False, "integer": 0, "number": 0, "vec2": [0, 0], "vec3": [0, 0, 0]}

offered: dict[str, Choices] = {}
"""Blender keeps no reference to the texts of a menu, so they are kept here."""


def field_at(key: str) -> Json:
    described: Json = {"fields": state.components}
    for step in key.split("."):
        described = described["fields"][step]
    return described


def starting_value(field: Json) -> object:
    """The field's default, as a custom property holds it."""
    kind, value = field["kind"], field.get("default")
    value = UNSET.get(kind, "") if value is None else value
    if kind == "rotation":
        return [0.0, 0.0, 0.0]
    if kind in VECTORS:
        return [float(part) for part in value or (1, 1, 1)]
    if kind in ("list", "map"):
        return json.dumps(value or ([] if kind == "list" else {}))
    if kind == "integer":
        return min(int(value), 2**31 - 1)
    return float(value) if kind == "number" else value


def set_field(item: bpy.types.Object, key: str, value: object) -> None:
    item[key], field = value, field_at(key)
    looks: Json = {"description": field.get("doc", "")}
    if field["kind"] in ("integer", "number", *VECTORS):
        number = int if field["kind"] == "integer" else float
        limits = (name for name in ("min", "max") if name in field and abs(field[name]) < 2**31)
        looks |= {name: number(field[name]) for name in limits}
        looks |= {"subtype": "COLOR"} if field["kind"] == "color" else {}
    if field["kind"] != "entity":
        item.id_properties_ui(key).update(**looks)


def edited(context: Context) -> list[bpy.types.Object]:
    """A button acts on the whole selection."""
    return [item for item in {context.object, *context.selected_objects} if not item.library]


def redraw(context: Context) -> None:
    for window in context.window_manager.windows:
        for area in window.screen.areas:
            area.tag_redraw()


class Edit(bpy.types.Operator):  # type: ignore[misc]
    bl_options = {"UNDO", "INTERNAL"}  # noqa: RUF012

    @classmethod
    def poll(cls, context: Context) -> bool:
        return bool(context.object and not context.object.library)

    def change(self, item: bpy.types.Object) -> None:
        raise NotImplementedError

    def execute(self, context: Context) -> Outcome:
        for item in edited(context):
            self.change(item)
        redraw(context)
        return {"FINISHED"}


class Search(Edit):
    """Blender looks for `bl_property` in each class itself, and not here."""

    def invoke(self, context: Context, _event: Event) -> Outcome:
        context.window_manager.invoke_search_popup(self)
        return {"RUNNING_MODAL"}


def offer(name: str, choices: dict[str, str]) -> Choices:
    offered[name] = [(choice, choice, doc) for choice, doc in choices.items()]
    return offered[name]


def component_choices(_self: object, _context: Context) -> Choices:
    components = sorted(state.components.items())
    return offer("components", {name: it.get("doc", "") for name, it in components})


def prefab_choices(_self: object, _context: Context) -> Choices:
    return offer("prefabs", dict.fromkeys(project.prefab_paths(), ""))


def object_choices(_self: object, _context: Context) -> Choices:
    return offer("objects", dict.fromkeys([NOTHING, *bpy.data.objects.keys()], ""))


class AddComponent(Search):
    """Give the selected objects a component of the engine or of the game"""

    bl_idname, bl_label = "reed.add_component", "Add Component"
    bl_property = "choice"
    choice: EnumProperty(items=component_choices)  # type: ignore[valid-type]

    def change(self, item: bpy.types.Object) -> None:
        item[self.choice] = True


class ChoosePrefab(Search):
    """Place one of the project's prefabs here. The object's own mesh then only stands in for it"""

    bl_idname, bl_label = "reed.choose_prefab", "Choose Prefab"
    bl_property = "choice"
    choice: EnumProperty(items=prefab_choices)  # type: ignore[valid-type]

    def change(self, item: bpy.types.Object) -> None:
        item[PREFAB] = self.choice


class ChooseObject(Search):
    """Choose the object that this field refers to"""

    bl_idname, bl_label = "reed.choose_object", "Choose Object"
    bl_property = "choice"
    key: StringProperty()  # type: ignore[valid-type]
    choice: EnumProperty(items=object_choices)  # type: ignore[valid-type]

    def change(self, item: bpy.types.Object) -> None:
        set_field(item, self.key, bpy.data.objects.get(self.choice, ""))


class FieldEdit(Edit):
    @classmethod
    def description(cls, _context: Context, properties: Any) -> str:  # noqa: ANN401
        return str(field_at(properties.key).get("doc", "")) if properties.key else ""


class SetField(FieldEdit):
    bl_idname, bl_label = "reed.set_field", "Set Field"
    key: StringProperty()  # type: ignore[valid-type]
    value: StringProperty(description="As JSON; empty is the default")  # type: ignore[valid-type]

    def change(self, item: bpy.types.Object) -> None:
        value = json.loads(self.value) if self.value else starting_value(field_at(self.key))
        set_field(item, self.key, value)


class ChooseValue(FieldEdit):
    bl_idname, bl_label = "reed.choose_value", "Choose Value"
    bl_options = {"INTERNAL"}  # noqa: RUF012
    key: StringProperty()  # type: ignore[valid-type]

    def execute(self, context: Context) -> Outcome:
        key = self.key

        def draw(menu: bpy.types.Menu, _context: Context) -> None:
            for choice in field_at(key)["choices"]:
                button = menu.layout.operator("reed.set_field", text=choice, translate=False)
                button.key, button.value = key, json.dumps(choice)

        context.window_manager.popup_menu(draw)
        return {"FINISHED"}


class Remove(Edit):
    """Take this away, or go back to its default"""

    bl_idname, bl_label = "reed.remove", "Remove"
    key: StringProperty()  # type: ignore[valid-type]

    def change(self, item: bpy.types.Object) -> None:
        for key in list(item.keys()):
            if key == self.key or key.startswith(f"{self.key}."):
                del item[key]


class LoadComponents(bpy.types.Operator):  # type: ignore[misc]
    """Ask Reed for the project's components. This builds and runs the game's own code"""

    bl_idname, bl_label = "reed.load_components", "Load Components"

    def execute(self, context: Context) -> Outcome:
        try:
            project.describe_components()
        except (ProjectError, OSError, ValueError) as error:
            self.report({"ERROR"}, str(error))
            return {"CANCELLED"}
        redraw(context)
        return {"FINISHED"}


class ExportLevel(bpy.types.Operator):  # type: ignore[misc]
    """Save this file, and import it into the project. Changes that were made in Reed are kept"""

    bl_idname, bl_label = "reed.export", "Export"

    @classmethod
    def poll(cls, _context: Context) -> bool:
        return not state.is_exporting

    def start(self) -> bool:
        try:
            self.export = project.Export()
        except (ProjectError, OSError, RuntimeError) as error:
            self.report({"ERROR"}, str(error))
            return False
        return True

    def finish(self) -> Outcome:
        is_done = self.export.process.returncode == 0
        for problem in state.problems:
            self.report({"WARNING" if is_done else "ERROR"}, problem)
        self.report({"INFO" if is_done else "ERROR"}, state.status)
        return {"FINISHED" if is_done else "CANCELLED"}

    def execute(self, _context: Context) -> Outcome:
        """From a script, it waits."""
        if not self.start():
            return {"CANCELLED"}
        self.export.process.wait()
        self.export.poll()
        return self.finish()

    def invoke(self, context: Context, _event: Event) -> Outcome:
        if not self.start():
            return {"CANCELLED"}
        self.timer = context.window_manager.event_timer_add(POLL_SECONDS, window=context.window)
        context.window_manager.modal_handler_add(self)
        return {"RUNNING_MODAL"}

    def modal(self, context: Context, event: Event) -> Outcome:
        if event.type != "TIMER":
            return {"PASS_THROUGH"}
        has_ended = self.export.poll()
        redraw(context)
        if not has_ended:
            return {"PASS_THROUGH"}
        context.window_manager.event_timer_remove(self.timer)
        return self.finish()

    def cancel(self, context: Context) -> None:
        """Another file was opened. The import goes on unwatched."""
        context.window_manager.event_timer_remove(self.timer)
        state.is_exporting, state.status = False, ""


CLASSES = (
    AddComponent,
    ChoosePrefab,
    ChooseObject,
    SetField,
    ChooseValue,
    Remove,
    LoadComponents,
    ExportLevel,
)
