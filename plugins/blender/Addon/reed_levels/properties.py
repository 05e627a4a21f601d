"""Custom properties as the fields of components, which `reed api --json` describes."""

import difflib
import json
import re
from collections.abc import Iterable, Iterator
from typing import Any

import bpy

Json = dict[str, Any]

PREFAB = "prefab"
KEY = "reed_key"
"""From the add-on: a token by which an import knows an object, and the name that it last had."""

ENTITY: Json = {
    "doc": "What an entity has besides components.",
    "fields": {
        "id": {"kind": "text", "doc": "In place of the id that an import makes up.", "default": ""},
        "active": {"kind": "bool", "doc": "Off, it is hidden and does not run.", "default": True},
        "tag": {"kind": "text", "doc": "No other entity may have the same.", "default": ""},
        "groups": {"kind": "list", "item": {"kind": "text"}, "doc": "Names.", "default": []},
    },
}

VECTORS = ("vec2", "vec3", "rotation", "color")
TRUTHS = {"true": True, "yes": True, "on": True, "1": True}
TRUTHS |= {"false": False, "no": False, "off": False, "0": False}


class PropertyError(Exception):
    """Says what is wrong with one property."""


def settable(components: Json) -> Json:
    """What properties can set. The transform is the object's own."""
    return {name: it for name, it in components.items() if name != "transform"} | {"entity": ENTITY}


def did_you_mean(word: str, known: Iterable[str]) -> str:
    close = difflib.get_close_matches(word, list(known), 1)
    return f'; did you mean "{close[0]}"?' if close else ""


def find_name(word: str, known: Json) -> str | None:
    """Matches in any letter case, and by former names, as Reed's files do."""
    if word in known:
        return word
    wanted = word.strip().lower()
    names = (name for name, it in known.items() if wanted in (name.lower(), it.get("was")))
    return next(names, None)


def plain(value: object) -> object:
    """A property's value, in Python's own types but for data-blocks."""
    if isinstance(value, list):
        return [plain(item) for item in value]
    convert = getattr(value, "to_dict", None) or getattr(value, "to_list", None)
    return convert() if convert and not isinstance(value, bpy.types.ID) else value


def flattened(key: str, value: object) -> Iterator[tuple[str, object]]:
    """A group of properties counts as `group.member` for each of its members."""
    if isinstance(value, dict) and value:
        for inner, member in value.items():
            yield from flattened(f"{key}.{inner}", plain(member))
    else:
        yield key, value


def as_truth(value: object) -> object:
    if isinstance(value, str):
        return TRUTHS.get(value.strip().lower(), value)
    return bool(value) if isinstance(value, int | float) else value


def as_number(value: object) -> object:
    if isinstance(value, str):
        try:
            return float(value.replace(",", "."))
        except ValueError:
            return value
    return int(value) if isinstance(value, bool) else value


def as_json(text: str) -> object:
    try:
        return json.loads(text)
    except ValueError as error:
        raise PropertyError(f"it is not JSON: {error}") from error


def split(text: str) -> list[str]:
    return [part.strip() for part in re.split(r"[,;|]", text) if part.strip()]


def as_vector(value: object) -> object:
    if isinstance(value, str) and not value.strip().startswith("#"):
        return [as_number(part) for part in re.findall(r"[^\s,;|()\[\]]+", value)]
    return value.strip() if isinstance(value, str) else value


def as_field(field: Json, value: object) -> object:
    """The value as a scene would have it. Reed reports what is still wrong with it."""
    kind = field["kind"]
    if kind == "bool":
        return as_truth(value)
    if kind in ("integer", "number"):
        return as_number(value)
    if kind in VECTORS:
        return as_vector(value)
    if kind == "entity":
        return value or None
    if kind in ("text", "enum"):
        return "" if value is None else str(getattr(value, "name", value))

    if isinstance(value, str):
        is_json = kind != "list" or value.lstrip().startswith("[")
        value = as_json(value) if is_json else split(value)
    if kind == "list" and isinstance(value, list):
        return [as_field(field["item"], plain(item)) for item in value]
    return value


def put(values: Json, described: Json, steps: list[str], value: object) -> None:
    """Sets the field that `steps` lead to, within a struct."""
    name = find_name(steps[0], described["fields"])
    if name is None:
        hint = did_you_mean(steps[0], described["fields"])
        raise PropertyError(f'there is no field "{steps[0]}"{hint}')

    field = described["fields"][name]
    if len(steps) == 1:
        values[name] = as_field(field, value)
    elif field["kind"] == "struct" and isinstance(values.setdefault(name, {}), dict):
        put(values[name], field, steps[1:], value)
    elif field["kind"] == "map" and isinstance(values.setdefault(name, {}), dict):
        values[name][".".join(steps[1:])] = value
    else:
        raise PropertyError(f'"{name}" has no parts')


def apply(given: Json, known: Json, key: str, value: object) -> None:
    """Notes one property in `given`, where a component that is switched off is None."""
    first, *steps = key.split(".")
    name = find_name(first, known)
    if name is None and steps:
        hint = "; move the object itself" if first == "transform" else did_you_mean(first, known)
        raise PropertyError(f'there is no component "{first}" to set{hint}')

    if name and not steps:
        given[name] = None if as_truth(value) is False else given.get(name, {})
    elif name and given.setdefault(name, {}) is not None:
        put(given[name], known[name], steps, value)


def read_components(block: bpy.types.ID, known: Json) -> tuple[Json, list[str]]:
    """The components that a data-block's properties give, and what is wrong with them.

    A property with no dot that names no component is someone else's.
    """
    given: Json = {}
    faults = []
    for outer, group in block.items():
        if "." not in outer and not find_name(outer, known):
            continue
        for key, value in flattened(outer, plain(group)):
            try:
                apply(given, known, key, value)
            except PropertyError as error:
                faults.append(f'its property "{key}" is left out: {error}')
    return given, faults
