"""Lays out a level: places prefabs on its land, maps where plants grow, and writes its scene."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from pathlib import Path

import numpy as np

from .backdrop import Backdrop
from .glb import Json
from .land import Land, Waters, resample
from .maths import Array, Point, rotation, seeded, smoothstep

FOOTPRINTS = {
    **dict.fromkeys(("oak", "cherry", "maple", "pine"), (0.5, 3.0)),
    **dict.fromkeys(("birch", "aspen", "column", "broken_column"), (0.5, 1.3)),
    **dict.fromkeys(("bush", "rose_bush", "rock"), (0.7, 1.0)),
    **dict.fromkeys(("low_plinth", "middle_plinth", "high_plinth", "boulder"), (1.3, 1.2)),
    **dict.fromkeys(("wall", "ivy_wall"), (0.8, 2.2)),
    **dict.fromkeys(("cottage", "windmill", "beacon"), (2.8, 1.5)),
    "paving": (4.4, 0),
    "terrace": (3.0, 0),
    "plate": (1.5, 0),
}
"""The radius that a prefab keeps clear of plants, and how far beyond that it darkens the ground."""


def rounded(*values: float) -> list[float]:
    return [round(float(value), 2) + 0.0 if value % 1 else int(value) for value in values]


@dataclass
class Level:
    land: Land
    backdrop: Backdrop
    waters: Waters
    loose: list[Json] = field(default_factory=list)
    """The entities that are in no group."""
    groups: dict[str, list[Json]] = field(default_factory=dict)
    maps: dict[str, Array] = field(default_factory=dict)
    """From 0 to 1, how well each part of the land suits some kind of plant. See paint.lua."""

    def add(self, group: str | None, name: str, **components: Json) -> Json:
        entity: Json = {"name": name, "components": components}
        (self.groups.setdefault(group, []) if group else self.loose).append(entity)
        return entity

    def place(
        self,
        group: str | None,
        prefab: str,
        at: Point,
        yaw: float = 0,
        *,
        y: float | None = None,
        lift: float = 0,
        scale: float = 1,
        **components: Json,
    ) -> Json:
        """Stands a prefab at (x, z), on the ground unless `y` is given."""
        x, z = at
        transform = {"position": rounded(x, (self.land.height(x, z) if y is None else y) + lift, z)}
        if yaw:
            transform["rotation"] = rounded(0, round(yaw), 0)
        if scale != 1:
            transform["scale"] = rounded(scale, scale, scale)

        kind = prefab.split("/")[-1]
        if kind in FOOTPRINTS:
            self.land.occupy(x, z, *(metres * scale for metres in FOOTPRINTS[kind]))
        entity = self.add(
            group, kind.replace("_", " ").capitalize(), transform=transform, **components
        )
        entity["prefab"] = f"prefabs/{prefab}.prefab.json"
        return entity

    def decorate(self, group: str, kind: str, places: Sequence[Point]) -> None:
        """Places scenery, turned at random, at each (x, z) or (x, z, scale)."""
        random = seeded(kind)
        for x, z, *scale in places:
            size = scale[0] if scale else 1
            self.place(group, f"scenery/{kind}", (x, z), random.uniform(0, 360), scale=size)

    def strew(self, group: str, kinds: Sequence[str], chance: Array, room: float) -> None:
        """Places scenery at random, `room` metres clear of paths and of all that is there."""
        random = seeded(group + kinds[0])
        for x, _, z, yaw, scale in random.permutation(self.land.sow(kinds[0], chance)):
            if min(resample(self.land.to_solid, x, z), resample(self.land.to_path, x, z)) > room:
                self.place(group, f"scenery/{random.choice(kinds)}", (x, z), yaw, scale=scale)

    def build_wall(self, z: float, y: float, gate: float, lengths: range) -> None:
        """Runs along X, on both sides of a gate."""
        for index in lengths:
            x = gate + 4 * index + (5 if index >= 0 else -1)
            kind = "ivy_wall" if index % 3 == 1 else "wall"
            self.place("Ruins", f"scenery/{kind}", (x, z), y=max(y, self.land.height(x, z)))

    def build_shrine(self, at: Point, radius: float, columns: dict[int, str]) -> None:
        """A beacon in a ring of columns, which are given by their degrees from +Z."""
        self.place("Puzzles", "beacon", at)
        for degrees, kind in columns.items():
            x, _, z = rotation(yaw=degrees)[:, 2] * radius
            self.place("Ruins", f"scenery/{kind}", (at[0] + x, at[1] + z))

    def add_signs(self, hints: dict[str, Point]) -> None:
        for hint, at in hints.items():
            self.place("Signs", "sign", at, -8, sign={"hint": f"hint.{hint}"})

    def fence_in(self, corners: Sequence[Point]) -> None:
        """Adds unseen walls, which stop the hero but not the camera."""
        for (x0, z0), (x1, z1) in pairwise([*corners, corners[0]]):
            yaw = np.degrees(np.arctan2(x1 - x0, z1 - z0))
            place = {
                "position": rounded((x0 + x1) / 2, 10, (z0 + z1) / 2),
                "rotation": rounded(0, yaw, 0),
            }
            size = rounded(1, 30, np.hypot(x1 - x0, z1 - z0) + 1)
            self.add("Bounds", "Bound", transform=place, collider={"size": size, "layer": "bounds"})

    def add_rules(self, ambience: str) -> None:
        name = self.land.name
        rules = {"title": f"level.{name}", "music": f"assets/music/{name}.ogg"}
        emitter = {"sound": f"assets/music/{ambience}.ogg"}
        entity = self.add(None, "Level", level=rules, audio_emitter=emitter)
        entity["prefab"] = "prefabs/level.prefab.json"

    def add_hero(self, at: Point, yaw: float) -> None:
        """With the camera behind it."""
        self.place(None, "hero", at, yaw, lift=0.02)["id"] = "hero"
        behind = np.array(at) + 5.5 * rotation(yaw=yaw)[::2, 2]
        camera = self.place(None, "camera", behind, lift=2.3, camera_rig={"target": "hero"})
        camera["components"]["transform"]["rotation"] = [-12, yaw, 0]

    def add_landscape(self, light: Json, sky: Json, **air: Json) -> None:
        """`air` is further components for the sky."""

        def mesh(part: str) -> Json:
            return {"model": f"assets/lands/{self.land.name}_{part}.glb", "shadows": False}

        group, sun = "Landscape", {"rotation": [*self.backdrop.sun, 0]}
        self.add(group, "Sun", transform=sun, light={"type": "directional", **light})
        self.add(group, "Sky", environment=sky, **air)
        self.add(group, "Ground", mesh=mesh("ground"), collider={"shape": "mesh"})["tag"] = "ground"
        self.place(group, "water", (0, 0), y=0, mesh=mesh("water"))
        self.add(group, "Hills", mesh=mesh("hills"))
        self.add(group, "Clouds", mesh=mesh("clouds"), spinner={"speed": 0.15})

    def add_plants(self, near: Array, woods: Array, kinds: Sequence[str]) -> None:
        """Places the layers that paint.lua fills: small plants `near` the player, and far trees."""
        land = self.land
        lawn = near * (np.minimum(land.to_path, land.to_solid + 0.3) > 0.25)
        self.maps = {
            "lawn": lawn,
            "shade": lawn * (land.shade > 0.5),
            "paths": 1.0 * (land.to_path < -0.2),
            "shallows": near * (abs(land.heights + 0.8) < 0.4),
            "woods": woods * (np.minimum(land.to_path, land.to_solid) > 3),
        }
        land.shade = np.maximum(land.shade, 0.4 * woods * smoothstep(0.3, 1.2, land.heights))

        for kind in ("grass", "pebbles", "reeds", "lilies", *kinds):
            layer = {"layer": f"assets/layers/{land.name}_{kind}.instances"}
            self.add("Plants", kind.capitalize(), instance_layer=layer)


def write_scene(path: Path, loose: list[Json], groups: dict[str, list[Json]]) -> None:
    """Writes an entity on each line, with an entity for each group to be the parent of its own."""
    entities = list(loose)
    for name, members in groups.items():
        entities.append({"id": name.lower(), "name": name})
        entities += [member | {"parent": name.lower()} for member in members]

    order = ("id", "name", "parent", "tag", "prefab", "components", "overrides")
    lines = [json.dumps({key: item[key] for key in order if item.get(key)}) for item in entities]
    body = ",\n    ".join(lines)
    path.write_text(f'{{\n  "format": 1,\n  "entities": [\n    {body}\n  ]\n}}\n')
