"""The second level: three islands at sunset, with a seesaw, a ferry and a gate with two plates."""

import numpy as np

from .backdrop import Backdrop, Ridge
from .land import Land, Waters
from .level import Level
from .maths import Array, smoothstep

BACKDROP = Backdrop(
    sun=(-14, 146),
    haze="#f0a898",
    ridges=(
        Ridge(135, 14, "#5a5078", "#9a7078", woods=260),
        Ridge(280, 32, "#80649c", "#b07ea0"),
    ),
    mountains=Ridge(640, 115, "#9470b0", "#d08cac"),
    snow=("#cca4d4", "#ffd8b8"),
    cloud=("#ffbc90", "#d890bc"),
)
LIGHT = {"color": "#ffc078", "intensity": 1.9}
SKY = {"zenith": "#6070c0", "horizon": "#ffb488", "ground": "#988090", "clouds": 0, "ambient": 1.45}
FOG = {"density": 0.01, "thickness": 5, "start": 12, "sun_glow": 0.7, "sky_cover": 0.5}
RENDER = {"exposure": 0.15, "bloom_intensity": 0.4, "bloom_threshold": 0.8}

ISLANDS = (((-8, 38), (-4, 37), 6.5), ((-8, 11), (8, 11), 10), ((-2, -21), (4, -21), 9.5))
"""Each is a line between two places, and the metres of land around it."""
ISLETS = ((-24, -8, 2.5), (23, -10, 3), (19, 33, 2.5), (-22, -32, 2))
LAWN, WALL_Z, GATE_X = 0.9, -27, 1
BEACON = (1, -38)
SEESAW = (-10, 10.5)


def beyond(land: Land) -> Array:
    """Metres outside the lake, roughly; negative within it."""
    return (np.hypot(land.x / 40, land.z / 56) - 1) * 44 + 3 * land.noise(14)


def shape_land() -> Land:
    land = Land("dusk")
    land.heights += -1.6 + smoothstep(-4, 14, beyond(land)) * (5.5 + 2.5 * land.noise(18))
    for start, end, radius in ISLANDS:
        shore = land.to_line([start, end]) + 0.9 * land.noise(5) * smoothstep(1, 5, abs(land.x - 3))
        land.level(shore, LAWN + 0.25 * land.noise(7), radius - 2, 4)
    land.level(land.to_line([(1, -26), BEACON]), LAWN, 5, 3.5)
    land.level(land.to_point(*BEACON), 3, 4.5, 5.5)
    land.level(land.to_point(10, 13), 2, 1, 6)
    land.level(land.to_line([(-9, 6), (-8, 15)]), LAWN, 4.6, 2)
    land.level(land.to_line([(-3, -21), (5, -21)]), LAWN, 5.5, 1.5)
    for x, z, radius in ISLETS:
        land.level(land.to_point(x, z) + land.noise(4), 1.1, radius, 4)

    land.add_path([(-8, 40), (-5, 37), (-4, 32)], 1.8)
    land.add_path([(0.5, 20), (1.5, 15), (1, 9), (3, 3)], 1.8)
    land.add_path([(3, -13), (1, -18), (1, -27), (1, -35)], 1.8)
    return land


def add_play(level: Level) -> None:
    level.add_rules("crickets")
    level.add_hero((-5.5, 37.5), -12)

    for at in ((-3.6, 29), (-1.4, 26.4), (-1.6, 23.2)):
        level.place("Puzzles", "scenery/stepping_stone", at, 50 * at[0], y=0.55)
    x, z = SEESAW
    level.place("Puzzles", "seesaw", SEESAW)
    level.place("Puzzles", "scenery/terrace", (x + 3.55, z + 4.8), y=LAWN)
    level.place("Puzzles", "crate", (x + 3.4, z + 4.8), y=LAWN + 0.85)
    level.place("Puzzles", "scenery/high_plinth", (x, z - 5.3), y=LAWN)

    level.place("Puzzles", "scenery/jetty", (3, 1.4), y=0.7)
    level.place("Puzzles", "raft", (3, -2.3), y=0.5, shuttle={"travel": [0, 0, -5.6]})
    level.place("Puzzles", "scenery/jetty", (3, -11.6), 180, y=0.7)
    for at in ((-2.5, -19.5), (4.5, -19.5)):
        level.place("Puzzles", "crate", at, y=LAWN + 0.55, crate={"range": 4.5})
    plates = {"west_plate": (-2.5, -23), "east_plate": (7, -22)}
    for name, place in plates.items():
        level.place("Puzzles", "plate", place)["id"] = name
    level.place("Puzzles", "gate", (GATE_X, WALL_Z), y=LAWN, gate={"plates": list(plates)})

    for at in ((-10, 36), (11, 13), (7, 6), (-7, -17), (1, -30.5)):
        level.place("Pickups", "spark", at, lift=0.9)
    level.place("Pickups", "spark", (-1.4, 26.4), y=1.5)
    level.place("Pickups", "spark", (x, z - 5.3), y=LAWN + 3.6)
    level.place("Pickups", "spark", (3, -5.2), y=1.5)
    level.place("Pickups", "heart", (9, -17), lift=0.8)
    level.place("Boars", "boar", (12, 9), 70, lift=0.05, boar={"range": 7})

    level.add_signs({"stones": (-6.2, 33), "seesaw": (-2.4, 12.9)})
    level.add_signs({"raft": (1.2, 3.8), "plates": (-0.4, -16)})


def add_buildings(level: Level) -> None:
    level.build_wall(WALL_Z, LAWN, GATE_X, range(-3, 3))
    whole = dict.fromkeys((95, 150, 210, 265, 320), "column")
    level.build_shrine(BEACON, 4.2, whole | {45: "broken_column"})
    level.decorate("Ruins", "column", [(-14.5, 6.5), (11, -7, 1.2), (-9, -5, 1.1), (8, 26, 1.2)])
    level.decorate(
        "Ruins", "broken_column", [(-14.5, 13), (-5.5, 4.5), (13.5, -4, 1.5), (-12, -2, 1.5)]
    )
    level.place("Ruins", "scenery/arch", (-15, 27), 55, y=-0.6)

    lamps = (((-2.4, 33), -90), ((2.6, 18.6), -90), ((5, 3.6), -90), ((4.8, -14.4), -90))
    for at, yaw in (*lamps, ((-1.6, -25.4), 0), ((3.6, -25.4), 0), ((-5, 11.5), -60)):
        level.place("Lanterns", "scenery/lantern", at, yaw)


def add_nature(level: Level) -> None:
    land = level.land
    level.decorate("Trees", "maple", [(-11.5, 40), (13.5, 16.5, 1.1), (-8.5, -23.5)])
    level.decorate("Trees", "aspen", [(0.5, 41), (-3.5, 7), (15, 8), (11, -22), (-14, 17)])
    level.decorate("Trees", "maple", [(x, z, 1.25) for x, z, _ in ISLETS[:2]])
    level.decorate("Trees", "aspen", [(x, z) for x, z, _ in ISLETS[2:]])
    level.decorate(
        "Rocks", "boulder", [(6.5, 19, 0.7), (-12, 33, 0.7), (21, -7), (-5, -35), (7, -36, 0.8)]
    )
    level.decorate(
        "Rocks", "rock", [(-1, 35), (-1.5, 19), (9, 3), (-2, -13.5), (7, -13.5), (-7, 19.5)]
    )
    level.decorate(
        "Bushes", "bush", [(-8.5, 42), (4.5, 17.5, 0.8), (-1, 4, 0.8), (-5, -25.6), (9.5, -25.4)]
    )

    outside = beyond(land)
    shore = smoothstep(11, 9, abs(outside - 11)) * smoothstep(-0.7, 0.2, land.noise(14, "woods"))
    level.add_plants(
        smoothstep(-4, -8, outside),
        shore,
        ("daisies", "lupins", "glowcaps", "pines", "maples", "aspens"),
    )


def build() -> Level:
    level = Level(shape_land(), BACKDROP, Waters("#6cc0c0", "#2c6890"))
    add_play(level)
    level.add_landscape(LIGHT, SKY, fog=FOG, render=RENDER)
    level.place("Landscape", "effects/fireflies", (0, 0), y=2)
    add_buildings(level)
    add_nature(level)
    return level
