"""Builds workshop/ruin.blend: three chambers in a row along +Y, and the bell's terrace."""

import math
import random
from pathlib import Path

import bpy
import numpy as np
from mathutils import Vector, noise

from .masonry import COURSE, Arch, Mason, add
from .pictures import write_png
from .shapes import ORIGIN, Object, Shape, Triple, around, placed

TERRACE = 7 * COURSE
SEESAW_TILT = 22
MAP_METRES, MAP_PIXELS = 160, 1024


def place(prefab: str, name: str, at: Triple, degrees: Triple = ORIGIN) -> Object:
    made = add(name, at, {"prefab": prefab, "entity.id": name.lower().replace(" ", "_")})
    made.rotation_euler = [math.radians(angle) for angle in degrees]
    return made


def stone(name: str, at: Triple, chamber: int) -> None:
    x, y, z = at
    place("stone", name, (x, y, z + 0.285), (0, 0, random.uniform(-30, 30)))["stone.chamber"] = (
        chamber
    )


def plate(mason: Mason, name: str, at: Triple) -> None:
    place("plate", name, at)
    x, y, z = at
    mason.paved.append((x, y, 2.4))
    for i in range(12):
        rim = placed((x, y, z - 0.1), (0, 0, i * 30)) @ placed((0, 1.04, 0))
        mason.block(rim, (0.6, 0.32, 0.36 + i % 2 * 0.01))


def chamber(number: int, title: str, hint: str, at: Triple, size: Triple) -> None:
    """A trigger that fills a chamber. Its origin is where the player starts in it."""
    width, length, height = size
    properties = {
        "chamber.number": number,
        "chamber.resume": min(number, 3),  # The bell is rung with a stone from the Balance.
        "chamber.title": title,
        "chamber.hint": hint,
        "collider.size": (width, height, length),
        "collider.offset": (0, height / 2, 1 - length / 2),
        "collider.trigger": 1,
        "collider.layer": "for_player",
    }
    add(title, at, properties)


def ground(name: str, corner: Triple, other: Triple, material: str = "earth") -> None:
    low, high = Vector(corner), Vector(other)
    properties = {"collider": 1, "mesh.material": f"assets/materials/{material}.material.json"}
    add(name, tuple((low + high) / 2), properties, bpy.data.meshes["Cube"]).scale = (high - low) / 2


def pave(mason: Mason, xs: range, ys: range, worn: float, z: float = 0) -> None:
    """Lays slabs a metre apart, but for the share `worn` of them, which are lost in patches."""
    taken = {(x, y) for x, y, _ in mason.paved}
    for x in xs:
        for y in ys:
            wear = 0.5 + noise.noise((x * 0.35, y * 0.35, 7)) + random.uniform(-0.2, 0.2)
            if (x, y) not in taken and (wear > worn or not worn):
                mason.slab(x, y, z, random.uniform(0.9, 0.99))


def rubble(mason: Mason, x: float, y: float, count: int) -> None:
    for i in range(count):
        spot = Vector((x, y, 0.16)) + around(i * 2.4 + x, 0.75 * i**0.5)
        tilt = (random.gauss(0, 12), random.gauss(0, 12), random.uniform(0, 180))
        mason.boulder(tuple(spot), (random.uniform(0.7, 1.2), 0.7, 0.55), tilt)


def porch(mason: Mason) -> None:
    chamber(
        1,
        "The Porch",
        "A plate opens its door while something heavy lies on it.",
        (0, 2, 0),
        (14, 16, 9),
    )
    windows = [Arch(at, 0.9, 3.3, 3 * COURSE) for at in (5, 13)]
    mason.wall((-7.5, 0, 0), (-7.5, 18, 0), (3.4, 5.6), windows)
    mason.wall((7.5, 0, 0), (7.5, 18, 0), (3.6, 6.4), windows)
    mason.wall((-8, -0.5, 0), (8, -0.5, 0), (3.4, 6))
    mason.wall((-10, 18.5, 0), (10, 18.5, 0), (4.6, 6.6), [Arch(10)])
    place("door", "Porch door", (0, 18.5, 0))

    for x, y, drums in ((-4.8, 5, 2), (-4.8, 10, 6), (-4.8, 14, 6), (4.8, 5, 6), (4.8, 14, 3)):
        mason.column((x, y, 0), drums, capital=drums == 6)
    mason.boulder((-4.8, 12, 5.17), (0.9, 5.2, 0.6))
    mason.fallen_drum(5.6, 12.4, 30)
    mason.fallen_drum(4.2, 16, 75)
    rubble(mason, -5.8, 16.4, 4)

    mason.boulder((-2.4, 7.5, 0.25), (1.1, 1.1, 0.7), (0, 0, 8))
    stone("Porch stone", (-2.4, 7.5, 0.6), 1)
    plate(mason, "Porch plate", (3, 9, 0))
    pave(mason, range(-1, 2), range(1, 20), 0)
    pave(mason, range(-4, 5), range(1, 18), 0.62)


def cistern(mason: Mason) -> None:
    chamber(2, "The Cistern", "What you cannot reach, you can hit.", (0, 21, 0), (18, 19.5, 9))
    mason.wall(
        (-9.5, 19, 0),
        (-9.5, 40, 0),
        (3.4, 5),
        [Arch(at, 1.2, 3.3, 3 * COURSE) for at in (4.5, 10.5, 16.5)],
    )
    mason.wall(
        (9.5, 19, 0), (9.5, 40, 0), (4.4, 7), [Arch(at, 1.2, 3.3, 3 * COURSE) for at in (4.5, 10.5)]
    )
    mason.wall((-10, 40.5, 0), (10, 40.5, 0), (5.4, 7.4), [Arch(10)])
    place("door", "Cistern door", (0, 40.5, 0))

    ground("Pool bed", (-4.5, 24.5, -1), (4.5, 33.5, -0.32), "stone")
    place("pool", "Pool", (0, 29, -0.07))
    for i in range(-4, 5):
        for x, y in ((i, 24.3), (i, 33.7), (-4.7, 29 + i), (4.7, 29 + i)):
            mason.slab(x, y, 0.03, 1)
    top = mason.column((0, 29, -0.32), 7)
    stone("High stone", (0, 29, top), 2)
    stone("Low stone", (-3, 22.6, 0.04), 2)

    for x, y, drums in (
        (-6.6, 23, 6),
        (-6.6, 28, 3),
        (-6.6, 33, 1),
        (6.6, 23, 2),
        (6.6, 28, 6),
        (6.6, 32, 6),
    ):
        mason.column((x, y, 0), drums, capital=drums == 6)
    mason.boulder((6.6, 30, 5.17), (0.9, 5.2, 0.6))
    mason.fallen_drum(-7.6, 31, 20)
    rubble(mason, 7.8, 20.6, 4)

    # The altar: too high to reach, with sides that keep a stone on its plate.
    plate(mason, "Low plate", (-5, 36, 0))
    for row in range(5):
        for x in (-0.75, 0.75):
            for y in (-0.48, 0.48):
                mason.block(
                    placed((5.5 + x, 39.05 + y, (row + 0.5) * COURSE)),
                    (1.5 + row % 2 * 0.06, 1, COURSE + 0.03),
                )
    mason.solid("Altar", placed((5.5, 39.05, 2.5 * COURSE)), (3, 1.9, 5 * COURSE))
    for x in (4.3, 6.7):
        mason.boulder((x, 39.05, 5 * COURSE + 0.5), (0.6, 1.9, 1))
    mason.arch(placed((0, 39.1, 0)), Arch(5.5, 0.95, 5 * COURSE + 1), 1.7)
    mason.solid("Altar roof", placed((5.5, 39.1, 5 * COURSE + 2.2)), (3, 1.7, 0.6))
    mark = Shape()
    mark.ring(0.5, 0.06, placed(ORIGIN, (90, 0, 0)))
    mark.ring(0.28, 0.08, placed(ORIGIN, (90, 0, 0)), 4)
    properties = {"appearance": 1, "mesh.material": "assets/materials/rune.material.json"}
    target = add("Target", (0, 0.8, 1.35), properties, mark.finish("Mark").data)
    target.parent = place("plate", "High plate", (5.5, 39.1, 5 * COURSE - 0.06))

    pave(mason, range(-1, 2), range(20, 24), 0)
    pave(mason, range(-1, 2), range(35, 42), 0)
    for xs, ys in ((range(-7, 8), range(20, 24)), (range(-7, 8), range(35, 38))):
        pave(mason, xs, ys, 0.5)
    for x in (-6, 6):
        pave(mason, range(x, x + 1), range(24, 35), 0.4)


def balance(mason: Mason) -> None:
    chamber(
        3,
        "The Balance",
        "You weigh more than one stone, and less than two.",
        (0, 43, 0),
        (16, 16, 3),
    )
    mason.wall(
        (-8.5, 41, 0), (-8.5, 58, 0), (4.4, 5.6), [Arch(at, 1, 3.3, 3 * COURSE) for at in (4, 11)]
    )
    mason.wall((8.5, 41, 0), (8.5, 58, 0), (4.6, 7), [Arch(10)])

    # The vault, behind a door in the right wall.
    place("door", "Vault door", (8.5, 51, 0), (0, 0, 90))
    mason.wall((9, 49, 0), (11, 49, 0), (4.4, 4.4))
    mason.wall((9, 53, 0), (11, 53, 0), (4.4, 4.4))
    mason.wall((10.9, 48.5, 0), (10.9, 53.5, 0), (4.4, 4.4))
    stone("Vault stone", (9.6, 51, 0.04), 3)
    plate(mason, "Vault plate", (4, 45, 0))

    pivot = 4 * math.sin(math.radians(SEESAW_TILT)) + 0.09
    place("seesaw", "Seesaw", (0, 52.95, pivot), (SEESAW_TILT, 0, 0))
    for x in (-1.05, 1.05):
        for row in range(3):
            mason.block(
                placed((x, 52.95, (row + 0.5) * COURSE)), (0.7, 1.7 - row * 0.45, COURSE + 0.03)
            )
        mason.solid("Pier", placed((x, 52.95, 1.5 * COURSE)), (0.7, 1.1, 3 * COURSE))

    stone("Near stone", (-3.4, 46, 0.04), 3)
    top = mason.column((-5.5, 54.5, 0), 2)
    stone("Far stone", (-5.5, 54.5, top), 3)
    mason.column((-6, 44, 0), 6, capital=True)
    mason.fallen_drum(-6, 52.4, 60)
    rubble(mason, 6, 56.4, 3)
    pave(mason, range(-1, 2), range(42, 50), 0)
    pave(mason, range(2, 11), range(50, 53), 0.1)
    pave(mason, range(-5, 6), range(42, 57), 0.55)


def belfry(mason: Mason) -> None:
    chamber(4, "The Bell", "It has been silent for long enough.", (0, 60.5, TERRACE), (16, 14, 6))
    ground("Terrace", (-8.6, 58.4, -1), (8.6, 73, TERRACE))
    front = placed((-9, 58.5, 0))
    for row in range(7):
        mason.course(front, 0, 18, (row + 0.5) * COURSE, [TERRACE] * 20)
    mason.solid("Terrace wall", placed((0, 58.5, TERRACE / 2)), (18, 1, TERRACE))
    for start, end in (((-8.5, 58), (-8.5, 73)), ((8.5, 58), (8.5, 73)), ((-9, 73), (9, 73))):
        mason.wall((*start, TERRACE), (*end, TERRACE), (0.5, 1.5))

    for x in (-2.5, 2.5):
        for row in range(9):
            size = (1.1 + row % 2 * 0.08, 1.3 - row % 2 * 0.08, COURSE + 0.03)
            mason.block(placed((x, 68, TERRACE + (row + 0.5) * COURSE)), size)
        mason.solid("Pier", placed((x, 68, TERRACE + 4.5 * COURSE)), (1.1, 1.2, 9 * COURSE))
        mason.column((x * 2.3, 64, TERRACE), 3 if x < 0 else 5)
    mason.arch(placed((0, 68, TERRACE)), Arch(0, 2.1, 9 * COURSE))
    place("bell", "Bell", (0, 68, TERRACE + 9 * COURSE + 2.05))
    pave(mason, range(-1, 2), range(59, 71), 0, TERRACE)
    pave(mason, range(-4, 5), range(62, 71), 0.45, TERRACE)


def crags() -> None:
    """Towers of rock, far off in the haze."""
    shape = Shape()
    profile = [
        (1.5, 0),
        (1.1, 0.15),
        (0.9, 0.35),
        (0.85, 0.55),
        (0.75, 0.72),
        (0.6, 0.86),
        (0.35, 0.96),
        (0, 1),
    ]
    shape.lathe([(radius, z * 3) for radius, z in profile], "Crag", 14)
    for point in shape.points:
        point += noise.noise_vector(point * 1.4) * 0.3
    mesh = shape.finish("Crag").data
    group = add("Crags", ORIGIN, {})
    for i in range(22):
        spot = around(i * math.tau / 22 + random.uniform(-0.1, 0.1), random.uniform(190, 420), -6)
        properties = {"mesh.material": "assets/materials/crag.material.json", "mesh.shadows": 0}
        crag = add("Crag", tuple(spot + Vector((0, 40, 0))), properties, mesh)
        width = spot.length * random.uniform(0.09, 0.16)
        crag.scale = (width, width, spot.length * random.uniform(0.06, 0.13))
        crag.rotation_euler.z = random.uniform(0, math.tau)
        crag.parent = group


def write_growth_map(mason: Mason, path: Path) -> None:
    """White where plants may grow, for the brush."""
    metres = (np.arange(MAP_PIXELS) + 0.5) / MAP_PIXELS * MAP_METRES - MAP_METRES / 2
    east, north = np.meshgrid(metres, -metres)
    free = np.ones_like(east)
    for x, y, size in [
        *mason.paved,
        (0, 29, 9.4),
        (7.4, 51, 3),
        (-1.2, 49.8, 1.6),
        (1.2, 49.8, 1.6),
    ]:
        free[(abs(east - x) < size / 2 + 0.03) & (abs(north - y) < size / 2 + 0.03)] = 0
    write_png(path, free[..., None])


def make(project: Path) -> None:
    bpy.ops.wm.read_factory_settings(use_empty=True)
    random.seed(5)
    noise.seed_set(5)
    bpy.ops.mesh.primitive_cube_add(calc_uvs=False)
    bpy.data.objects.remove(bpy.context.object)
    ground("Porch ground", (-10, -1, -1), (10, 24.5, 0))
    ground("West bank", (-10, 24.5, -1), (-4.5, 33.5, 0))
    ground("East bank", (4.5, 24.5, -1), (10, 33.5, 0))
    ground("Balance ground", (-10, 33.5, -1), (11, 58.4, 0))
    ground("Forest floor", (-900, -900, -2), (900, 900, -0.5))

    mason = Mason()
    for build in (porch, cistern, balance, belfry):
        build(mason)
    mason.finish()
    crags()
    place("player", "Player", (0, 2, 0))
    place("weather", "Weather", ORIGIN)

    write_growth_map(mason, project / "workshop/growth.png")
    bpy.context.preferences.filepaths.save_version = 0
    bpy.ops.wm.save_as_mainfile(filepath=str(project / "workshop/ruin.blend"), compress=True)
