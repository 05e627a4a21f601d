"""Gives each thing the id that it had in the last import, though it may have been renamed.

Blender keeps no id of its own in a file, so a thing is known by its traits.
"""

import hashlib
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

ID_DIGITS = 12
TRAIT_DIGITS = 8


class Traits(NamedTuple):
    """An empty one says nothing."""

    name: str
    key: str = ""
    data: str = ""
    place: str = ""
    shape: str = ""
    children: str = ""
    properties: str = ""


EVIDENCE = (
    ("key",),
    ("key", "name"),
    ("name", "data"),
    ("data", "place"),
    ("name",),
    ("shape", "place"),
    ("data", "properties"),
    ("data",),
    ("children",),
    ("shape", "properties"),
)
"""From the strongest down. Each pairs the things that it singles out among those still left."""


def digest(value: object, digits: int = TRAIT_DIGITS) -> str:
    text = repr(value).encode(errors="replace")
    return hashlib.blake2b(text, digest_size=digits // 2).hexdigest() if value else ""


def singled_out(things: dict[str, Traits], names: Sequence[str]) -> dict[tuple[str, ...], str]:
    groups = defaultdict(list)
    for handle, traits in things.items():
        values = tuple(getattr(traits, name) for name in names)
        if all(values):
            groups[values].append(handle)
    return {values: handles[0] for values, handles in groups.items() if len(handles) == 1}


def recall(memory: object) -> dict[str, Traits]:
    """Passes over what is not as `match` left it."""
    rows = memory.items() if isinstance(memory, dict) else ()
    return {
        known: Traits(*map(str, row))
        for known, row in rows
        if isinstance(row, list) and len(row) == len(Traits._fields)
    }


def may_be(thing: Traits, earlier: Traits) -> bool:
    return not (thing.key and earlier.key) or thing.key == earlier.key


def match(things: Sequence[Traits], earlier: dict[str, Traits]) -> dict[str, str]:
    """The earlier id of each thing that had one, by its name."""
    new, old = {traits.name: traits for traits in things}, dict(earlier)
    ids = {}
    for names in EVIDENCE:
        candidates = singled_out(old, names) if new else {}
        for values, name in singled_out(new, names).items() if candidates else ():
            if values in candidates and (
                "name" in names or may_be(new[name], old[candidates[values]])
            ):
                ids[name] = candidates[values]
                del new[name], old[candidates[values]]
    return ids
