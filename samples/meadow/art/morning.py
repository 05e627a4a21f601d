"""The first level: a valley with a stream to bridge and a gate to open. It runs towards -Z."""

from .backdrop import Backdrop, Ridge
from .glb import Json
from .land import Land, Waters
from .level import Level, rounded
from .maths import Array, smoothstep

BACKDROP = Backdrop(
    sun=(-38, -52),
    haze="#c4e2ee",
    ridges=(
        Ridge(135, 19, "#58a070", "#9ccb72", woods=260),
        Ridge(280, 42, "#6aa8a8", "#9ccbb0"),
    ),
    mountains=Ridge(640, 140, "#7c9fd8", "#a4c0e8"),
    snow=("#c4d8f8", "#ffffff"),
    cloud=("#c4d8f6", "#ffffff"),
)
LIGHT = {"color": "#ffe6c0", "intensity": 1.4}
SKY = {"zenith": "#58a4f0", "horizon": "#eef4f4", "ground": "#dccca0", "clouds": 0, "ambient": 0.85}
FOG = {"density": 0.006, "thickness": 12, "start": 14, "sky_cover": 0.6}

BOUNDS = ((-12, 40), (12, 40), (22, 28), (23, -16), (16, -38), (-12, -40), (-22, -16), (-22, 28))
STREAM = (
    (-46, -14),
    (-42, 0),
    (-32, 9),
    (-16, 14),
    (-5, 12),
    (6, 12),
    (17, 9),
    (30, 13),
    (40, 22),
    (44, 36),
)
ROAD = ((-9, 32), (-3, 32), (1, 27), (-1.5, 21), (0, 16), (0, 8), (3, 2), (1, -5), (-2, -11))
ROAD_ON = ((-2, -11), (-2, -18), (1, -23), (4, -27), (4, -30))
BANK, YARD, WALL_Z, GATE_X = 0.7, 1.6, -17, -2
BEACON = (4, -32)


def beyond(land: Land) -> Array:
    """Metres outside the valley's floor, roughly; negative within it."""
    return (((land.x / 22) ** 4 + (land.z / 40) ** 4) ** 0.25 - 1) * 26


def shape_land() -> Land:
    land = Land("morning")
    land.heights += 1.6 + 0.75 * land.noise(13) + 0.18 * land.noise(5)
    land.heights += smoothstep(-3, 20, beyond(land)) * (5.5 + 3.5 * land.noise(22))
    land.level(land.to_point(-6, 33), 3.2, 5, 14)
    land.level(land.to_point(*BEACON), 4.6, 5.5, 10)
    land.level(land.to_point(-24, -34), 9, 4, 14)
    land.level(land.to_line([(-19, WALL_Z), (20, WALL_Z)]), YARD, 1.2, 5)
    land.level(land.to_point(-9, -9), YARD, 6.5, 4)
    land.level(land.to_point(14, -6), 1.5, 4.5, 4)

    to_stream = land.to_line(STREAM) + 0.5 * land.noise(6) * smoothstep(3, 8, abs(land.x))
    land.level(to_stream, BANK, 5, 8)
    land.level(to_stream, -1.4, 1.9, 2.1)
    land.add_path(ROAD)
    land.add_path(ROAD_ON)
    land.add_path([(3, 2), (7, 0), (10.5, -1.5)], 1.3)
    return land


def add_play(level: Level) -> None:
    level.add_rules("birds")
    level.add_hero((-0.8, 30.8), -12)

    level.place("Puzzles", "drawbridge", (0, 16), y=BANK)
    level.place("Puzzles", "crate", (-7, -7), y=YARD + 0.55)
    level.place("Puzzles", "plate", (-10.5, -10.5))["id"] = "plate"
    level.place("Puzzles", "gate", (GATE_X, WALL_Z), gate={"plates": ["plate"]})
    for name, at in (("low", (12.5, -2.5)), ("middle", (15.5, -5)), ("high", (13.5, -8.5))):
        level.place("Puzzles", f"scenery/{name}_plinth", at, y=1.5)

    for at in ((0.6, 25), (12, 24), (-13, 21), (-10, 1), (9, 3.5), (-8, -26)):
        level.place("Pickups", "spark", at, lift=0.9)
    level.place("Pickups", "spark", (13.5, -8.5), y=5.1)
    level.place("Pickups", "heart", (6, -13), lift=0.8)
    level.place("Boars", "boar", (-14, 5), -100, lift=0.05, boar={"range": 8})
    level.place("Boars", "boar", (-11, -29), 160, lift=0.05, boar={"range": 8})

    level.add_signs({"bridge": (2.1, 18.2), "crate": (-2.6, -5.5), "jump": (9.5, -3.2)})
    level.fence_in(BOUNDS)


def add_buildings(level: Level) -> None:
    level.place("Buildings", "scenery/cottage", (-11, 31.5), 80)
    level.place("Buildings", "scenery/windmill", (-24, -34), 30, scale=1.15)
    for at, yaw in (((3.4, 29), 100), ((3.2, 26.4), 72), ((-4.4, 22), 85), ((-4, 19.4), 108)):
        level.place("Buildings", "scenery/fence", at, yaw)

    level.build_wall(WALL_Z, YARD, GATE_X, range(-5, 6))
    level.place("Ruins", "scenery/paving", (-9, -9))
    whole = dict.fromkeys((100, 150, 205, 305), "column")
    level.build_shrine(BEACON, 4.8, whole | dict.fromkeys((50, 255), "broken_column"))
    level.decorate("Ruins", "broken_column", [(-16.5, -13), (18, -1), (5, -9)])
    level.decorate("Ruins", "column", [(-17, -6), (18.5, -11)])


def add_nature(level: Level) -> None:
    land = level.land
    level.decorate("Trees", "cherry", [(9, 20, 1.1), (-7.5, 6.5, 0.9), (13, -24, 1.1), (-16, 26)])
    level.decorate("Trees", "oak", [(16, 28, 1.25), (17.5, 2.5, 1.1), (-18, 0, 1.2), (6, 37)])
    level.decorate("Trees", "birch", [(-10, 19), (-17, 20), (8, -12.5), (-8, -21), (14, 16.5)])
    level.decorate("Rocks", "boulder", [(-8, 16.6, 0.7), (19, 20), (-19, -23), (11, 6, 0.6)])
    level.decorate(
        "Rocks", "rock", [(3.4, 15.6), (-3.2, 8.2), (4.2, 8.4, 0.7), (6, 26), (-6, 25, 0.7)]
    )
    level.decorate("Bushes", "rose_bush", [(-8, 28), (-8.4, 35.2), (2.6, -15.4), (5.4, 17.6, 0.8)])

    outside, dry = beyond(land), land.heights > 0.6
    woods = smoothstep(-1.2, 0.3, land.noise(16, "woods")) * smoothstep(
        7, 12, land.to_point(-22, -29)
    )
    edge = dry * (abs(outside - 0.5) < 1.5)
    level.strew(
        "Trees", ("oak", "oak", "birch", "cherry"), 0.04 * dry * woods * (abs(outside - 5) < 4), 3.5
    )
    level.strew("Rocks", ("boulder", "rock"), 0.03 * edge, 1.5)
    level.strew("Bushes", ("bush", "bush", "rose_bush"), 0.45 * edge, 1.4)

    level.add_plants(
        smoothstep(7, 0, outside),
        woods * smoothstep(11, 9, abs(outside - 19)),
        ("daisies", "poppies", "buttercups", "lupins", "toadstools", "pines", "oaks"),
    )


def build() -> Level:
    level = Level(shape_land(), BACKDROP, Waters("#6fdcd0", "#3a9fcc"))
    add_play(level)
    level.add_landscape(LIGHT, SKY, fog=FOG)
    level.place("Landscape", "effects/petals", (0, 0), y=5)
    add_buildings(level)
    add_nature(level)
    return level


def title_scene(level: Level) -> tuple[list[Json], dict[str, list[Json]]]:
    """The same valley with its bridge down, the hero standing by, and the title menu in front."""
    stage = Level(level.land, BACKDROP, level.waters)
    stage.add(None, "Title")["prefab"] = "prefabs/ui/title.prefab.json"

    ground = level.land.height(1.5, 27)
    stand = {"position": rounded(1.5, ground, 27), "rotation": [0, -22, 0]}
    body = {"model": "assets/models/hero.glb"}
    stage.add(None, "Pip", transform=stand, mesh=body, animator={"clip": "idle"})
    view = {"position": rounded(0.2, ground + 1.25, 30.3), "rotation": [-4, -3, 0]}
    stage.add(None, "Camera", transform=view, camera={"fov": 45})

    bridge, *others = level.groups["Puzzles"]
    lowered = bridge | {"overrides": {"deck": {"transform": {"rotation": [-90, 0, 0]}}}}
    groups = level.groups | {"Puzzles": [lowered, *others]}
    return stage.loose, {
        name: groups[name] for name in groups if name not in ("Boars", "Signs", "Bounds")
    }
