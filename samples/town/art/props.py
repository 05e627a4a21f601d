"""Street furniture."""

import math
from collections.abc import Callable
from functools import partial

import facades
import roofs
import shapes
from materials import (
    BLUE,
    BRONZE,
    GRANITE,
    GREEN,
    IRON,
    LAMPLIGHT,
    MATTE,
    ORANGE,
    PINK,
    RED,
    RUSSET,
    SANDSTONE,
    SHRUB,
    SOOT,
    STONE,
    TEAL,
    TIMBER,
    WATER,
    WHITE,
    WOOD,
    YELLOW,
    Paint,
)
from mesh import Mesh, spread, steps
from shapes import ball, box, lathe, tube

LANTERN_HEIGHT = 3.3
SACKING = MATTE.tinted("#dcc394")


def plank(mesh: Mesh) -> Paint:
    return WOOD.shaded(mesh.random.uniform(0.7, 1.15))


def lantern(mesh: Mesh) -> None:
    lathe(mesh, LAMPLIGHT, [(0.13, 0), (0.22, 0.42)], 6, smooth=False)
    lathe(mesh, IRON, [(0, -0.12), (0.15, -0.03), (0.15, 0), (0, 0.01)], 6, smooth=False)
    lathe(mesh, IRON, [(0, 0.41), (0.29, 0.42), (0.1, 0.58), (0, 0.74)], 6, smooth=False)
    for _ in mesh.around(6, start=30):
        tube(mesh, IRON, [(0, 0, 0.135), (0, 0.42, 0.225)], 0.016, 4)


def lamp_post(mesh: Mesh) -> None:
    foot = [(0.26, 0), (0.26, 0.2), (0.16, 0.3), (0.13, 0.9), (0.17, 0.98), (0.08, 1.1)]
    lathe(mesh, IRON, [*foot, (0.06, 2.7), (0.11, 2.78), (0.05, 2.88), (0.04, 3.9)])
    ball(mesh, BRONZE, (0, 3.95, 0), 0.1, 3)
    for _ in mesh.around(2):
        arm = [
            (0.3 - 0.3 * math.cos(angle), LANTERN_HEIGHT - 0.25 - 0.26 * math.sin(angle), 0)
            for angle in steps(8, 0, math.pi)
        ]
        tube(mesh, IRON, arm, 0.03)
        with mesh.at(0.6, LANTERN_HEIGHT - 0.2):
            lantern(mesh)


def crate(mesh: Mesh, produce: Paint) -> None:
    walls = [(0, 0), (0.02, 0.22), (-0.02, 0.22), (-0.03, 0.12)]
    shapes.moulding(mesh, plank(mesh), 0.68, 0.5, walls)
    mesh.polygon(produce.shaded(0.4), shapes.footprint(0.64, 0.46, 0.13))
    for x in spread(3, 0.6):
        for z in spread(2, 0.42):
            color = produce.shaded(mesh.random.uniform(0.75, 1.1))
            ball(mesh, color, (x, mesh.random.uniform(0.21, 0.27), z), 0.115)


def stall(mesh: Mesh, canvas: Paint, goods: tuple[Paint, ...]) -> None:
    for x, _, z in shapes.footprint(3, 1.9, 0):
        box(mesh, TIMBER, (x, 0, z), (0.1, 2.42, 0.1))
    for _ in mesh.around(2):
        with mesh.at(y=3):
            facades.awning(mesh, 3.4, 1.25, canvas)
    box(mesh, TIMBER, (0, 2.95, 0), (3.5, 0.09, 0.09))
    for x in (-1.5, 1.5):
        box(mesh, TIMBER, (x, 2.25, 0), (0.07, 0.09, 1.9))
        box(mesh, TIMBER, (x, 2.3, 0), (0.05, 0.67, 0.07))
    for x in spread(9, 2.88):
        box(mesh, plank(mesh), (x, 0.03, 0.55), (0.3, 0.8, 0.85))
    box(mesh, WOOD, (0, 0.83, 0.6), (3.2, 0.06, 1.1))
    for x, produce in zip(spread(len(goods), 3), goods, strict=True):
        with mesh.at(x, 0.94, 0.8, pitch=16):
            crate(mesh, produce)
    with mesh.at(-0.9, 0, 1.45, yaw=12):
        crate(mesh, goods[-1])
    with mesh.at(1.1, 0, 1.4):
        sack(mesh)


def sack(mesh: Mesh) -> None:
    profile = [
        (0.2, 0),
        (0.3, 0.12),
        (0.29, 0.4),
        (0.2, 0.58),
        (0.07, 0.66),
        (0.14, 0.78),
        (0, 0.74),
    ]
    lathe(mesh, SACKING, profile, 10)


def barrel(mesh: Mesh) -> None:
    def radius(y: float) -> float:
        return 0.33 + 0.09 * math.sin(math.pi * y)

    staves = [(radius(y), y) for y in steps(5, 0, 1)]
    lathe(mesh, plank(mesh), staves, 14)
    lathe(mesh, plank(mesh), [(0.33, 1), (0.29, 1), (0.29, 0.95), (0, 0.95)], 14, smooth=False)
    lathe(mesh, WOOD, [(0, 0.02), (0.335, 0.02)], 14)
    for y in (0.08, 0.28, 0.66, 0.86):
        low, high = radius(y), radius(y + 0.06)
        hoop = [
            (low - 0.01, y),
            (low + 0.012, y),
            (high + 0.012, y + 0.06),
            (high - 0.01, y + 0.06),
        ]
        lathe(mesh, IRON, hoop, 14)


def barrels(mesh: Mesh) -> None:
    for x, y, z in ((-0.45, 0, -0.3), (0.42, 0, -0.35), (0, 0, 0.45), (0, 1, -0.15)):
        with mesh.at(x, y, z, yaw=mesh.random.uniform(0, 90)):
            barrel(mesh)
    with mesh.at(0.8, 0, 0.45):
        sack(mesh)


def wheel(mesh: Mesh) -> None:
    """A wheel of radius 0.6 about the Y axis."""
    lathe(mesh, RED, [(0.58, 0.05), (0.49, 0.05), (0.49, -0.05), (0.58, -0.05)], 18, smooth=False)
    lathe(mesh, IRON, [(0.58, -0.05), (0.6, -0.04), (0.6, 0.04), (0.58, 0.05)], 18)
    lathe(mesh, TIMBER, [(0, -0.13), (0.1, -0.11), (0.1, 0.11), (0, 0.13)], 8)
    for _ in mesh.around(10):
        tube(mesh, WOOD, [(0, 0, 0.08), (0, 0, 0.51)], 0.03, 5)


def cart(mesh: Mesh) -> None:
    tube(mesh, TIMBER, [(-0.85, 0.6, -0.4), (0.85, 0.6, -0.4)], 0.05)
    for side in (-1, 1):
        with mesh.at(side * 0.82, 0.6, -0.4, roll=90):
            wheel(mesh)
        box(mesh, TIMBER, (side * 0.5, 0.62, 0.27), (0.08, 0.09, 3.26))
        box(mesh, TIMBER, (side * 0.5, 0, 0.9), (0.06, 0.64, 0.06))
        for y in (0.8, 1.0):
            box(mesh, plank(mesh), (side * 0.66, y, -0.3), (0.05, 0.16, 2.2))
            box(mesh, plank(mesh), (0, y + 0.01, side * 1.04 - 0.3), (1.3, 0.14, 0.05))
        for z in (-1.25, -0.3, 0.65):
            box(mesh, TIMBER, (side * 0.7, 0.68, z), (0.06, 0.56, 0.08))
    for x in spread(5, 1.35):
        box(mesh, plank(mesh), (x, 0.7, -0.3), (0.26, 0.06, 2.2))
    for x in (-0.3, 0.3):
        with mesh.at(x, 0.76, -0.95):
            sack(mesh)
        for z in (-0.3, 0.35):
            ball(mesh, ORANGE.shaded(mesh.random.uniform(0.8, 1)), (x, 1.03, z), 0.3, 4)
            tube(mesh, GREEN, [(x, 1.3, z), (x + 0.04, 1.43, z)], (0.04, 0.015))


def well(mesh: Mesh) -> None:
    lathe(mesh, GRANITE, [(1.05, 0), (1, 0.85), (0.75, 0.85), (0.75, 0.3)], 12, smooth=False)
    lathe(mesh, TEAL.shaded(0.2), [(0.76, 0.35), (0, 0.35)])
    for _ in mesh.around(12):
        paint = STONE.shaded(mesh.random.uniform(0.75, 1))
        outline = [(-0.27, 1.08), (0.27, 1.08), (0.17, 0.68), (-0.17, 0.68)]
        shapes.prism(mesh, paint, *([(x, y, z) for x, z in outline] for y in (0.83, 1)))
    for x in (-0.88, 0.88):
        box(mesh, TIMBER, (x, 0.95, 0), (0.14, 1.6, 0.14))
        for z in (-0.65, 0.65):
            tube(mesh, TIMBER, [(x, 1.85, 0), (x, 2.5, z)], 0.05, 4)
        box(mesh, TIMBER, (x, 2.4, 0), (0.18, 0.11, 1.6))
    tube(mesh, WOOD, [(-0.88, 1.8, 0), (0.88, 1.8, 0)], 0.07, 8)
    coil = [
        (turn / 150 - 0.2, 1.8 + 0.09 * math.sin(turn), 0.09 * math.cos(turn)) for turn in range(45)
    ]
    tube(mesh, SACKING, [*coil, (0.1, 1.3, 0.09)], 0.022, 4)
    with mesh.at(0.1, 1.05, 0.09):
        lathe(mesh, WOOD, [(0, 0), (0.13, 0), (0.18, 0.28), (0.15, 0.28), (0, 0.2)], 10)
    with mesh.at(y=2.5, yaw=90):
        roofs.gable_roof(mesh, roofs.Gable(1.6, 1.85, 0.8, 0.25), RUSSET, WOOD)


def flower_tub(mesh: Mesh, blossom: Paint) -> None:
    pot = [(0.22, 0), (0.34, 0.42), (0.38, 0.44), (0.38, 0.52), (0, 0.5)]
    lathe(mesh, ORANGE.shaded(0.6), pot)
    ball(mesh, SHRUB, (0, 0.72, 0), 0.38, 3)
    for x, y, z in shapes.unit_sphere(2)[0]:
        if y > -0.1:
            ball(mesh, blossom, (x * 0.37, 0.72 + y * 0.37, z * 0.37), 0.09, 1)


def bench(mesh: Mesh) -> None:
    for z in spread(4, 0.5):
        box(mesh, plank(mesh), (0, 0.44, z), (1.9, 0.04, 0.105))
    for y in (0.6, 0.74, 0.88):
        box(mesh, plank(mesh), (0, y, -0.18 - y * 0.12), (1.9, 0.11, 0.04))
    for side, blossom in ((-1, PINK), (1, YELLOW)):
        x = side * 0.85
        tube(mesh, SOOT, [(x, 0, -0.34), (x, 0.42, -0.25), (x, 1, -0.33)], 0.03)
        arm = [(0, 0.3), (0.42, 0.23), (0.62, 0.28), (0.7, 0.2), (0.68, -0.28)]
        tube(mesh, SOOT, [(x, y, z) for y, z in arm], 0.03)
        tube(mesh, SOOT, [(x, 0.42, -0.25), (x, 0.42, 0.23)], 0.025)
        with mesh.at(side * 1.45):
            flower_tub(mesh, blossom)


def armillary(mesh: Mesh) -> None:
    """A bronze globe of rings on a pedestal."""
    pedestal = [(0.4, 0), (0.4, 0.25), (0.15, 0.25), (0.15, 0.5), (0, 0.65), (-0.04, 1.7)]
    shapes.moulding(mesh, SANDSTONE, 0.9, 0.9, pedestal)
    shapes.moulding(mesh, STONE, 0.9, 0.9, [(-0.04, 1.7), (0.12, 1.85), (0.12, 1.95), (-0.45, 2)])
    lathe(mesh, BRONZE, [(0.3, 1.95), (0.1, 2.1), (0.06, 2.35)])
    for yaw, pitch, radius in ((0, 90, 0.8), (90, 90, 0.74), (0, 0, 0.86), (40, 28, 0.66)):
        with mesh.at(y=3.1, yaw=yaw, pitch=pitch):
            band = [(radius, -0.06), (radius + 0.04, 0), (radius, 0.06), (radius - 0.02, 0)]
            lathe(mesh, BRONZE, [*band, band[0]], 28)
    ball(mesh, BRONZE, (0, 3.1, 0), 0.22, 4)
    with mesh.at(y=3.1, roll=-35):
        lathe(mesh, BRONZE, [(0, -1.1), (0.025, -1.05), (0.025, 1), (0.1, 1), (0, 1.3)], 6)


def bunting(mesh: Mesh) -> None:
    """A 12 m string of flags between two poles."""

    def cord(x: float) -> tuple[float, float, float]:
        return x, 4.1 + 0.9 * (x / 6) ** 2, 0

    tube(mesh, SOOT, [cord(x) for x in steps(16, -6, 6)], 0.015, 4)
    for end in (-6, 6):
        with mesh.at(end):
            lathe(mesh, TIMBER, [(0.09, 0), (0.05, 5.1)], 8)
            ball(mesh, YELLOW, (0, 5.15, 0), 0.11)
    for index, x in enumerate(spread(21, 11.6)):
        paint = (RED, WHITE, BLUE, YELLOW, TEAL)[index % 5]
        tip = (x, cord(x)[1] - 0.5, mesh.random.uniform(-0.12, 0.12))
        flag = [cord(x - 0.21), tip, cord(x + 0.21)]
        mesh.polygon(paint, flag)
        mesh.polygon(paint, [(x, y, z - 0.008) for x, y, z in reversed(flag)])


def fountain(mesh: Mesh) -> None:
    lathe(mesh, STONE.shaded(0.8), [(4.1, 0), (4.1, 0.16), (3.3, 0.17)], 8, smooth=False)
    lathe(mesh, SANDSTONE, [(3.4, 0.15), (3.4, 0.75)], 8, smooth=False)
    rim = [(3.4, 0.75), (3.55, 0.78), (3.55, 0.9), (3.48, 0.96), (3, 0.96), (3, 0.3)]
    lathe(mesh, STONE, rim, 8, smooth=False)
    lathe(mesh, MATTE.tinted("#58c0c8"), [(3, 0.3), (2, 0.3), (0, 0.3)], 8, smooth=False)
    stem = [(0.85, 0.3), (0.8, 0.9), (0.45, 1.1), (0.34, 1.5), (0.5, 1.8)]
    bowl = [(1.2, 2), (1.6, 2.3), (1.68, 2.42), (1.54, 2.44), (1.3, 2.25), (0.4, 2.2)]
    neck = [(0.22, 2.6), (0.3, 2.9), (0.18, 3.25), (0.6, 3.45), (0.85, 3.7), (0.76, 3.72)]
    lathe(mesh, STONE, [*stem, *bowl, *neck, (0.2, 3.6), (0.1, 4), (0.22, 4.25), (0, 4.6)], 24)
    pool, spray = WATER.tinted("#58b8d0"), WATER.tinted("#e6f7ff")
    for radius, y, sides in ((3.05, 0.78, 8), (1.52, 2.38, 24), (0.72, 3.69, 24)):
        lathe(mesh, pool, [(radius, y), (0, y)], sides, smooth=False)
    for radius, top, reach, bottom, count in (
        (1.6, 2.42, 0.75, 0.77, 12),
        (0.8, 3.7, 0.45, 2.37, 6),
    ):
        for _ in mesh.around(count):
            jet = [
                (0, top + (top - bottom) * time * (0.5 - 1.5 * time), radius + reach * time)
                for time in steps(7, 0, 1)
            ]
            tube(mesh, spray, jet, steps(7, 0.03, 0.05), 5)
            with mesh.at(*jet[-1]):
                lathe(mesh, spray, [(0.24, 0.02), (0.12, 0.09), (0, 0.06)], 8)


PROPS: dict[str, Callable[[Mesh], None]] = {
    "lamp_post": lamp_post,
    "fruit_stall": partial(stall, canvas=RED, goods=(RED, YELLOW, SHRUB, ORANGE)),
    "flower_stall": partial(stall, canvas=TEAL, goods=(PINK, WHITE, BLUE, YELLOW)),
    "cart": cart,
    "barrels": barrels,
    "well": well,
    "bench": bench,
    "armillary": armillary,
}
