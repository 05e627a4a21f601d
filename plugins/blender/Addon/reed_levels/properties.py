"""Custom properties as the fields of components, which `reed api --json` describes."""

import difflib
import json
import math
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

VECTORS = {"vec2": (2,), "vec3": (3,), "rotation": (3, 4), "color": (3, 4)}
"""How many numbers each may have."""
HEX_COLOR = re.compile(r"#([0-9a-f]{3}|[0-9a-f]{6}|[0-9a-f]{8})", re.IGNORECASE)
FLOAT_PRECISION = 1e-7
TRUTHS = {"true": True, "yes": True, "on": True, "1": True}
TRUTHS |= {"false": False, "no": False, "off": False, "0": False}
LAYER_KEYS = ("layer.sway", "layer.thinning", "layer.draw_distance")


class PropertyError(Exception):
    """Says what is wrong with one property."""


def token_of(item: bpy.types.Object) -> str:
    return str(item.get(KEY, "")).partition(" ")[0]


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


def refusal(wanted: str, value: object) -> PropertyError:
    return PropertyError(f'it must be {wanted}, not "{getattr(value, "name", value)}"')


def as_number(field: Json, value: object) -> float:
    try:
        number = float(value.replace(",", ".")) if isinstance(value, str) else value
    except ValueError:
        number = None
    if not isinstance(number, int | float) or not math.isfinite(number):
        raise refusal("a number", value)
    if field["kind"] == "integer" and number != int(number):
        raise refusal("a whole number", value)

    # Blender's sliders stop at a limit as a float has it.
    slack = abs(number) * FLOAT_PRECISION
    if number + slack < field.get("min", number):
        raise refusal(f"at least {field['min']:g}", value)
    if number - slack > field.get("max", number):
        raise refusal(f"at most {field['max']:g}", value)
    return int(number) if isinstance(number, bool) else number


def as_json(text: str) -> object:
    try:
        return json.loads(text)
    except ValueError as error:
        raise PropertyError(f"it is not JSON: {error}") from error


def split(text: str) -> list[str]:
    return [part.strip() for part in re.split(r"[,;|]", text) if part.strip()]


def as_vector(field: Json, value: object) -> object:
    is_color, counts = field["kind"] == "color", VECTORS[field["kind"]]
    if is_color and isinstance(value, str) and HEX_COLOR.fullmatch(value.strip()):
        return value.strip()

    parts = re.findall(r"[^\s,;|()\[\]]+", value) if isinstance(value, str) else value
    if not isinstance(parts, list) or len(parts) not in counts:
        raise refusal(f"{counts[0]} numbers" + (' or "#rrggbb"' if is_color else ""), value)
    return [as_number(field, part) for part in parts]


def as_text(field: Json, value: object) -> str:
    text = "" if value is None else str(getattr(value, "name", value))
    if field["kind"] == "enum" and text.lower() not in map(str.lower, field["choices"]):
        raise refusal(f"one of {', '.join(field['choices'])}", text)
    return text


def as_field(field: Json, value: object) -> object:
    """The value as a scene would have it. Reed reports what is still wrong with it."""
    kind = field["kind"]
    if kind == "bool":
        if not isinstance(as_truth(value), bool):
            raise refusal("true or false", value)
        return as_truth(value)
    if kind in ("integer", "number"):
        return as_number(field, value)
    if kind in VECTORS:
        return as_vector(field, value)
    if kind == "entity":
        return value or None
    if kind in ("text", "enum"):
        return as_text(field, value)

    if isinstance(value, str):
        is_json = kind != "list" or value.lstrip().startswith("[")
        value = as_json(value) if is_json else split(value)
    if kind == "list":
        if not isinstance(value, list):
            raise refusal("a list", value)
        return [as_field(field["item"], plain(item)) for item in value]
    return value


def put(values: Json, described: Json, steps: list[str], value: object) -> None:
    """Sets the field that `steps` lead to, within a struct, or else changes nothing."""
    name = find_name(steps[0], described["fields"])
    if name is None:
        hint = did_you_mean(steps[0], described["fields"])
        raise PropertyError(f'there is no field "{steps[0]}"{hint}')

    field = described["fields"][name]
    if len(steps) == 1:
        values[name] = as_field(field, value)
    elif field["kind"] == "struct" and isinstance(inner := values.get(name, {}), dict):
        put(inner, field, steps[1:], value)
        values[name] = inner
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
    elif name and (values := given.get(name, {})) is not None:
        put(values, known[name], steps, value)
        given[name] = values


def read_layer_settings(block: bpy.types.ID, known: Json) -> Json:
    """What the layers of a scattered object take from its properties."""
    mesh = read_components(block, known)[0].get("mesh") or {}
    settings = {name: mesh[name] for name in ("material", "shadows") if name in mesh}
    for key in LAYER_KEYS:
        if isinstance(block.get(key), int | float):
            settings[key.removeprefix("layer.")] = block[key]
    return settings


def read_components(block: bpy.types.ID, known: Json) -> tuple[Json, list[str]]:
    """The components that a data-block's properties give, and what is wrong with them.

    A property with no dot that names no component is someone else's.
    """
    given: Json = {}
    faults = []
    for outer, group in block.items():
        if outer in LAYER_KEYS or ("." not in outer and not find_name(outer, known)):
            continue
        for key, value in flattened(outer, plain(group)):
            try:
                apply(given, known, key, value)
            except PropertyError as error:
                faults.append(f'its property "{key}" is left out: {error}')
    return given, faults
