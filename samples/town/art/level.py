"""Lays out the town, and writes the project and its scene."""

import json
import math
from collections import Counter
from pathlib import Path
from random import Random

from mathutils import noise
from mathutils.bvhtree import BVHTree

from gltf import Json
from ground import LAWN_LEVEL, MILL_HILL, PAVED_AREAS, TOWN_CENTRE
from houses import HOUSES
from props import LANTERN_HEIGHT

START_SCENE = "scenes/main.scene.json"

# The yaw that turns a model's front that way. North is -Z.
SOUTH, EAST, NORTH, WEST = 0, 90, 180, -90

Placement = tuple[str, float, float, float]
"""A model's name, x, z and yaw."""

BUILDINGS: list[Placement] = [
    ("grocer", -20.6, -19, SOUTH + 14),
    ("weaver", -12.4, -20.6, SOUTH + 3),
    ("clock_tower", -5.2, -21, SOUTH),
    ("bakery", 11.6, -20.4, SOUTH - 3),
    ("merchant", 19.6, -18.6, SOUTH - 22),
    ("inn", 22.6, -8.6, WEST + 10),
    ("apothecary", 23.6, 0.2, WEST),
    ("villa", 24.4, 17, WEST),
    ("weaver", 24.4, 26, WEST),
    ("workshop", -23.6, -9.6, EAST - 10),
    ("cottage", -23.6, -0.6, EAST),
    ("cottage", -24.4, 17, EAST),
    ("workshop", -25, 26, EAST),
    ("townhouse", -14, 33, NORTH),
    ("inn", -4.5, 36, NORTH),
    ("bakery", 5, 36, NORTH),
    ("grocer", 14, 33, NORTH),
    ("apothecary", -13.5, -39.6, SOUTH),
    ("guildhall", -22, -39.6, SOUTH),
    ("townhouse", -31, -39.4, SOUTH),
    ("merchant", -40, -39.6, SOUTH),
    ("villa", -5, -41, EAST),
    ("weaver", -5.2, -50, EAST),
    ("cottage", -4.8, -58.6, EAST),
    ("townhouse", 13.2, -40, WEST),
    ("grocer", 13.2, -49, WEST),
    ("workshop", 13.6, -57.6, WEST),
    ("chapel", 25, -40.6, SOUTH),
    ("guildhall", 35, -39.6, SOUTH),
    ("bakery", 43.6, -39.6, SOUTH),
    ("inn", -33, -24.6, NORTH),
    ("bakery", -42.4, -24.4, NORTH),
    ("villa", 32, -24.6, NORTH),
    ("weaver", 41, -24.4, NORTH),
    ("villa", -34, 0.6, SOUTH),
    ("merchant", -43, 0.4, SOUTH),
    ("grocer", 33.4, 0.8, SOUTH),
    ("cottage", 42.4, 1, SOUTH),
    ("weaver", -35, 15.6, NORTH),
    ("townhouse", 35, 15.4, NORTH),
    ("windmill", *MILL_HILL, SOUTH - 25),
]

PROPS: list[Placement] = [
    ("fruit_stall", -9.6, 2.4, 50),
    ("flower_stall", -11, -3.4, 62),
    ("fruit_stall", -9.5, -10.5, 25),
    ("flower_stall", 10, 3, -48),
    ("fruit_stall", 12.4, -2.6, -60),
    ("cart", 5.4, 7.2, -62),
    ("barrels", -9.6, 6.4, 20),
    ("barrels", 17.2, -12.6, 70),
    ("barrels", -16.4, -14.6, 0),
    ("cart", -15, -9, 30),
    ("flower_stall", 17, 26, -120),
    ("fruit_stall", -16, 24, 110),
    ("well", 7, 22, -30),
    ("armillary", -15, 15, 0),
    ("barrels", 18.6, 22, 40),
    ("bench", -11, 15, EAST),
    ("bench", 11.4, 18, WEST),
    ("bench", -3.4, -7.4, 22),
    ("bench", 4.6, -6.8, -32),
    ("bench", -3.6, 7, 155),
    ("bench", -12, -15.4, 0),
]

LIT_LAMPS = [(-6.2, 3.6), (6.2, 3.6), (-6.4, -5.4), (7.2, -4.6)]
STREET_LAMPS = [(-0.8, -27), (8.6, -27), (-0.8, -45.5), (8.6, -53), (-19, 5), (19, 5)]
BUNTING = [(-12.4, -13.4, 8), (13, -14, -14)]

TOWN_TREES: list[Placement] = [
    ("maple", -17, -0.6, 0),
    ("linden", 15, 18, 40),
    ("oak", -30, -14, 0),
    ("oak", 31, -13, 90),
    ("maple", 9, -68, 0),
    ("poplar", -0.6, -66, 0),
    ("linden", 1, -84, 0),
    ("poplar", -27.4, -26, 0),
    ("poplar", 25.6, -26, 0),
    ("poplar", 18.6, -37.6, 0),
]


class Scene:
    def __init__(self, land: BVHTree) -> None:
        self.land = land
        self.entities: list[Json] = []
        self.counts: Counter[str] = Counter()
        self.occupied: list[tuple[float, float]] = []

    def add(self, name: str, parent: str | None = None, **components: Json) -> str:
        """Adds an entity, numbering a name that is taken, and gives its id."""
        self.counts[name] += 1
        if self.counts[name] > 1:
            name = f"{name} {self.counts[name]}"
        identifier = name.lower().replace(" ", "-")
        link = {"parent": parent} if parent else {}
        components.setdefault("transform", {})
        self.entities.append({"id": identifier, "name": name, **link, "components": components})
        return identifier

    def place(
        self, group: str, model: str, x: float, z: float, yaw: float = 0, scale: float = 1
    ) -> str:
        """Stands a model on the ground."""
        # A building's back is on the grass even when its door is on the street.
        on_paving = is_paved(x, z, margin=0) and not model.startswith("building_")
        y = 0 if on_paving else self.footing(x, z)
        transform: Json = {"position": [round(x, 1), round(y, 2), round(z, 1)]}
        if round(yaw):
            transform["rotation"] = [0, round(yaw), 0]
        if round(scale, 1) != 1:
            transform["scale"] = [round(scale, 1)] * 3
        self.occupied.append((x, z))
        return self.add(title(model), group, transform=transform, mesh=mesh_component(model))

    def footing(self, x: float, z: float) -> float:
        """The lowest ground near a point, so that nothing hangs over a slope."""
        origins = [(x + east, 500, z + south) for east in (-2, 2) for south in (-2, 2)]
        return min(float(self.land.ray_cast(origin, (0, -1, 0))[0].y) for origin in origins)

    def is_free(self, x: float, z: float, clearance: float) -> bool:
        crowded = any(math.dist((x, z), other) < clearance for other in self.occupied)
        return not crowded and not is_paved(x, z, margin=3)


def title(model: str) -> str:
    return model.partition("_")[2].replace("_", " ").title()


def mesh_component(model: str) -> Json:
    return {"model": f"assets/models/{model}.gltf"}


def is_paved(x: float, z: float, margin: float) -> bool:
    return any(
        west - margin < x < east + margin and north - margin < z < south + margin
        for west, east, north, south in PAVED_AREAS
    )


def add_view(scene: Scene) -> None:
    scene.add(
        "Camera",
        transform={"position": [-1.5, 6.6, 25], "rotation": [-0.5, -3, 0]},
        camera={"fov": 46, "near": 0.2, "far": 1500},
        camera_rig={"capture_mouse": False},
    )
    scene.add(
        "Sun",
        transform={"rotation": [-30, -48, 0]},
        light={"type": "directional", "color": "#ffe2b8", "intensity": 1.4},
    )
    scene.add("Haze", fog={"density": 0.003, "thickness": 40, "start": 30, "sky_cover": 0.5})


def add_ground(scene: Scene) -> None:
    group = scene.add("Ground")
    for model in ("level_terrain", "level_square", "level_fountain"):
        scene.add(title(model), group, mesh=mesh_component(model))


def add_buildings(scene: Scene) -> None:
    group = scene.add("Buildings")
    for name, x, z, yaw in BUILDINGS:
        scene.place(group, f"building_{name}", x, z, yaw)


def add_props(scene: Scene) -> None:
    group = scene.add("Props")
    for name, x, z, yaw in PROPS:
        scene.place(group, f"prop_{name}", x, z, yaw)
    for x, z, yaw in BUNTING:
        scene.place(group, "level_bunting", x, z, yaw)
    for x, z in LIT_LAMPS + STREET_LAMPS:
        lamp = scene.place(group, "prop_lamp_post", x, z)
        if (x, z) in LIT_LAMPS:
            light = {"type": "point", "color": "#ffb866", "intensity": 1.2, "range": 8}
            scene.add(
                "Lamplight", lamp, transform={"position": [0, LANTERN_HEIGHT, 0]}, light=light
            )


def random_spot(random: Random, nearest: float, farthest: float) -> tuple[float, float]:
    """A point in a ring around the town, most often to the north, where the camera looks."""
    angle, distance = random.gauss(0, 1.3), random.uniform(nearest, farthest)
    return TOWN_CENTRE[0] + distance * math.sin(angle), TOWN_CENTRE[1] - distance * math.cos(angle)


def add_farms(scene: Scene, random: Random) -> None:
    group = scene.add("Farms")
    low_houses = [name for name, house in HOUSES.items() if house.storeys < 3 and not house.shop]
    for _ in range(60):
        x, z = random_spot(random, 75, 190)
        is_level = abs(scene.footing(x - 3, z - 3) - scene.footing(x + 3, z + 3)) < 0.4
        if is_level and scene.is_free(x, z, 22):
            scene.place(
                group, f"building_{random.choice(low_houses)}", x, z, random.uniform(-70, 70)
            )


def add_trees(scene: Scene, random: Random) -> None:
    group = scene.add("Trees")
    for name, x, z, yaw in TOWN_TREES:
        scene.place(group, f"tree_{name}", x, z, yaw)
    for _ in range(750):
        x, z = random_spot(random, 28, 270)
        in_town = scene.footing(x, z) < LAWN_LEVEL + 0.5
        in_wood = noise.noise((x / 45, 8.5, z / 45)) > 0.06
        hides_mill = math.dist((x, z), (MILL_HILL[0], MILL_HILL[1] + 16)) < 26
        if (in_town or in_wood) and not hides_mill and scene.is_free(x, z, 7.5 if in_town else 6):
            weights = (4, 4, 2, 1, 1) if in_town else (3, 4, 2, 0.7, 5)
            [name] = random.choices(("oak", "linden", "poplar", "maple", "pine"), weights)
            scene.place(
                group, f"tree_{name}", x, z, random.uniform(0, 360), random.uniform(0.9, 1.4)
            )


def write(project: Path, land: BVHTree) -> None:
    scene, random = Scene(land), Random("town")
    add_view(scene)
    add_ground(scene)
    add_buildings(scene)
    add_props(scene)
    add_farms(scene, random)
    add_trees(scene, random)
    lines = ",\n".join(f"    {json.dumps(entity)}" for entity in scene.entities)
    (project / START_SCENE).write_text(f'{{\n  "format": 1,\n  "entities": [\n{lines}\n  ]\n}}\n')
    settings = {"format": 1, "name": "town", "start_scene": START_SCENE}
    (project / "reed.json").write_text(json.dumps(settings) + "\n")
