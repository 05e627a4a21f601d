"""A tag names one entity, and a scene in which two have the same does not load."""

import json
from collections import Counter
from collections.abc import Iterable

import bpy

from ..properties import PREFAB, Json
from .output import Output, label
from .scatters import is_collection_instance


def repeated_collections(objects: Iterable[bpy.types.Object]) -> set[bpy.types.Collection]:
    """Those that the objects place more than once, at any depth."""
    counts: Counter[bpy.types.Collection] = Counter()
    waiting = list(objects)
    while waiting:
        item = waiting.pop()
        if is_collection_instance(item):
            counts[item.instance_collection] += 1
            if counts[item.instance_collection] <= 2:
                waiting += item.instance_collection.all_objects
    return {collection for collection, count in counts.items() if count > 1}


class Tags:
    def __init__(self, output: Output) -> None:
        self.output = output
        self.owners: dict[str, str] = {}
        self.prefabs: dict[str, dict[str | None, str]] = {}

    def in_prefab(self, path: str) -> dict[str | None, str]:
        """By their entities' ids, and the root's by None. Only plain JSON is read."""
        if path not in self.prefabs:
            try:
                root, *rest = json.loads((self.output.project / path).read_bytes())["entities"]
                entities = {None: root} | {it["id"]: it for it in rest if "id" in it}
                tags = {key: str(it["tag"]) for key, it in entities.items() if it.get("tag")}
            except (AttributeError, LookupError, OSError, TypeError, ValueError):
                tags = {}
            self.prefabs[path] = tags
        return self.prefabs[path]

    def claim(self, block: bpy.types.ID, tag: str, is_repeated: bool) -> bool:
        if not is_repeated and tag not in self.owners:
            self.owners[tag] = label(block)
            return True

        cause = "it is placed more than once" if is_repeated else f"{self.owners[tag]} has it"
        cure = "a tag names one entity, so use entity.groups for many"
        self.output.lose(block, f'its tag "{tag}" is left out, since {cause}; {cure}')
        return False

    def settle(self, block: bpy.types.ID, entity: Json, is_repeated: bool) -> None:
        """Takes away the tags that are taken, be they its own or its prefab's."""
        if entity.get("tag") and not self.claim(block, entity["tag"], is_repeated):
            del entity["tag"]
        if not (block.get(PREFAB) and "prefab" in entity):
            return

        for inner, tag in self.in_prefab(entity["prefab"]).items():
            if (inner is None and "tag" in entity) or self.claim(block, tag, is_repeated):
                continue
            if inner is None:
                entity["tag"] = ""
            else:
                entity.setdefault("overrides", {})[inner] = {"tag": ""}
