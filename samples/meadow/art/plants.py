"""Trees, bushes, grass and flowers. Each stands on the origin."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from .glb import MATTE, Material, Model
from .maths import Array, Point, curve, length, mix, seeded, smoothstep, unit
from .shape import Shape, around, ball, circle, join, lathe, loft, surface, tube

UP = np.array([0.0, 1, 0])
BARK = "#8a6248"
GRASS, GRASS_LIGHT, GRASS_DARK = "#88bd45", "#b8d555", "#56a046"
LEAF = Material("leaf", roughness=1)

Palette = tuple[str, str]
"""The colours of foliage underneath and on top."""
GREEN, LIME = ("#2f7f48", "#93cc48"), ("#5c9e40", "#cfe060")
PINK, RED, GOLD = ("#e06f9c", "#ffd3dc"), ("#b8382f", "#ff9438"), ("#d07a22", "#ffd84f")


def lit_from(normal: Array, shape: Shape) -> Shape:
    return replace(shape, normals=np.tile(normal, (len(shape.positions), 1)))


def blade(points: Sequence[Point]) -> Shape:
    """A polygon with two sides that are lit alike, so that thin leaves never look black."""
    front = lit_from(UP, surface(points, [range(len(points))]))

    # Sides that shared their corners would be a solid with no volume, and be simplified away.
    back = replace(front, triangles=front.triangles[:, ::-1]).moved(0.0005, -0.0005)
    return join([front, back])


def all_round(count: int) -> Array:
    """Directions that are evenly spread, but for the few that would point straight down."""
    heights = np.linspace(0.99, -0.8, count)
    angles, widths = 2.4 * np.arange(count), np.sqrt(1 - heights**2)
    return np.column_stack([widths * np.sin(angles), heights, widths * np.cos(angles)])


def foliage(puffs: Sequence[Point], palette: Palette, leaves: int, seed: str) -> Shape:
    """A cloud of (x, y, z, radius) puffs, with `leaves` leaves standing out from each."""
    random, table = seeded(seed), np.array(puffs)
    middle = table[:, :3].mean(axis=0)
    parts = []
    for puff in table:
        center, radius = puff[:3], puff[3]
        core = ball(0.9, 0.77, 0.9, sides=7, rings=5).scaled(radius).moved(*center)
        parts.append(core.painted(np.full(3, 0.8)))
        for outward in unit(all_round(leaves) + random.normal(0, 0.1, (leaves, 3))):
            root = center + outward * radius * (0.92, 0.79, 0.92)
            if (length(table[:, :3] - root) > table[:, 3] * 0.76).all():
                parts.append(leaf(root, outward, 0.14 + 0.17 * radius, random))

    cloud = join(parts)
    normals = unit(0.7 * cloud.normals + unit(cloud.positions - middle) + 0.35 * UP)
    heights = cloud.positions[:, 1]
    sunny = 0.6 * smoothstep(heights.min(), heights.max(), heights)
    sunny += 0.4 * smoothstep(-0.6, 0.9, cloud.normals[:, 1])
    return replace(cloud, normals=normals).painted(mix(*palette, sunny) * cloud.colors)


def leaf(root: Array, outward: Array, size: float, random: np.random.RandomState) -> Shape:
    across = unit(np.cross(outward, UP + random.normal(0, 0.5, 3)))
    along = unit(np.cross(outward, across) + outward * random.uniform(0.3, 0.8)) * size
    wide = across * size * 0.44
    outline = [root - 0.3 * along, root + 0.55 * along + wide, root + 1.4 * along]
    shape = surface([*outline, root + 0.55 * along - wide], [range(4)])
    return lit_from(outward, shape).painted(np.full(3, random.uniform(0.9, 1.15)))


def crown(seed: str, height: float, spread: float, count: int) -> list[Point]:
    """A ring of puffs, with a few more piled on top."""
    random = seeded(seed)
    ring = circle(count) * spread + random.uniform(-0.3, 0.3, (count, 3)) + height * UP
    upper = circle(3) * spread * 0.45 + random.uniform(-0.3, 0.3, (3, 3)) + (height + 1.25) * UP
    return [(*center, random.uniform(1.05, 1.4)) for center in (*ring, *upper)]


def broadleaf(palette: Palette) -> Shape:
    puffs = crown(palette[0], 3.9, 1.65, 6)
    stem = [(0, -0.4, 0, 0.62), (0, 0.25, 0, 0.38), (0.12, 1.4, 0, 0.28), (0, 3.8, 0.1, 0.2)]
    boughs = [
        tube([(0.1, 1.6, 0, 0.2), (x * 0.55, 2.4, z * 0.55, 0.14), (x, y, z, 0.08)], 5)
        for x, y, z, _ in puffs[:6:2]
    ]
    wood = join([tube(curve(stem, 2), 7), *boughs]).painted(BARK).faded("#5a4040", 1.5, 3.2)
    return join([wood, foliage(puffs, palette, 80, palette[1])])


def birch(palette: Palette) -> Shape:
    stem = tube(curve([(0, -0.3, 0, 0.22), (0.1, 1.5, 0, 0.15), (-0.05, 4, 0, 0.1)], 7), 6)
    marks = seeded("birch").uniform(size=len(stem.positions)) < 0.17
    puffs = [(0.5, 3.4, 0.2, 1), (-0.55, 3.7, -0.2, 1.05), (0, 4.5, 0.45, 1), (0.2, 4.6, -0.5, 1)]
    leaves = foliage([*puffs, (0, 5.6, 0, 0.85)], palette, 70, "birch")
    return join([stem.painted(mix("#f6f0e0", "#4a4040", marks * 1.0)), leaves])


def pine() -> Shape:
    tiers = []
    for index in range(5):
        base, radius = 1.2 + 1.15 * index, 2.1 - 0.36 * index
        points = circle(14) * np.tile([1, 0.78], 7)[:, None]
        hem = points * radius - UP * np.tile([0.25, 0], 7)[:, None]
        rings = np.array(
            [0 * points + 0.3 * UP, hem, points * radius / 2 + 0.8 * UP, 0 * hem + 2 * UP]
        )
        skirt = loft(rings).painted("#4fa562").faded("#1f6350", 0, 1.3)
        tiers.append(
            replace(skirt, normals=unit(skirt.normals + UP / 2))
            .turned(yaw=40 * index)
            .moved(y=base)
        )
    return join([lathe([(0.4, -0.4), (0.24, 0.4), (0.2, 2)], 6).painted(BARK), *tiers])


def bush(palette: Palette, blooms: str | None = None) -> Shape:
    puffs = [(0, 0.5, 0, 0.8), (0.7, 0.3, 0.2, 0.6), (-0.6, 0.3, 0.3, 0.58), (0, 0.3, -0.6, 0.6)]
    parts = [foliage(puffs, palette, 48, "bush")]
    if blooms:
        spots = unit(seeded("blooms").normal(size=(16, 3)) * (1, 0.3, 1) + 0.7 * UP)
        bloom = ball(0.09, sides=5, rings=3).painted(blooms)
        parts += [bloom.moved(*(spot * (0.98, 0.8, 0.9) + 0.45 * UP)) for spot in spots]
    return join(parts)


def blades(seed: str, count: int, radius: float, height: float, width: float) -> Shape:
    random = seeded(seed)
    parts = []
    for _ in range(count):
        tall = height * random.uniform(0.55, 1)
        shape = blade([(-width, -0.06, 0), (width, -0.06, 0), (0, tall, tall * 0.4)])
        shape = (
            shape.painted("#58a03c")
            .faded(mix(GRASS, "#dcea70", random.uniform(0.35, 1, ())), 0, tall)
            .turned(yaw=random.uniform(-80, 80))
        )
        parts.append(
            shape.moved(z=radius * random.uniform() ** 0.6).turned(yaw=random.uniform(0, 360))
        )
    return join(parts)


def flowers(head: Shape, seed: str, count: int, height: float, reach: float = 0.01) -> Shape:
    """A loose clump of stalks, each of which carries `head` and goes `reach` metres further."""
    random = seeded(seed)
    parts = []
    for index in range(count):
        tall = height * random.uniform(0.7, 1.1)
        width = 0.008 + 0.022 * height
        outline = [(-width, -0.05, 0), (width, -0.05, 0), (0, tall + reach, 0)]
        stalk = blade(outline).painted(GRASS_DARK)
        plant = join([stalk, head.turned(random.uniform(0, 28)).moved(y=tall)]).turned(10)
        parts.append(plant.moved(z=random.uniform(0.12, 0.5)).turned(yaw=137 * index))
    return join(parts)


def blossom(petals: str, heart: str, count: int, radius: float, cup: float) -> Shape:
    width = radius * 2.1 / count
    outline = [(0, 0, 0), (-width, cup * 0.7, radius * 0.72), (0, cup, radius)]
    petal = blade([*outline, (width, cup * 0.7, radius * 0.72)]).painted(petals)
    middle = lathe([(radius * 0.3, cup * 0.4), (0, cup * 0.4 + 0.025)], 5).painted(heart)
    return join([around(petal, count), middle])


def lupins() -> Shape:
    whorl = lathe([(0, -0.03), (0.058, 0.01), (0, 0.12)], 4)
    whorls = (
        whorl.scaled(1 - 0.17 * at).turned(yaw=45 * at).moved(y=0.075 * at) for at in range(4)
    )
    spike = join(whorls).turned(-12)
    head = replace(spike, normals=unit(spike.normals + UP)).painted("#9478e0")
    return flowers(head.faded("#ecccff", 0.02, 0.36), "lupins", 4, 0.36)


def reeds() -> Shape:
    head = lathe([(0, -0.02), (0.04, 0.01), (0.04, 0.2), (0, 0.24)], 4).turned(-12)
    leaves = blades("reeds", 12, 0.4, 1.15, 0.045).painted(GRASS_DARK).faded(GRASS_LIGHT, 0, 1.4)
    return join([leaves, flowers(head.painted("#7a4a30"), "reeds", 3, 1.05, 0.4)])


def lilies() -> Shape:
    pad = surface([(0, 0, 0), *circle(10)[1:]], [range(10)]).painted("#5cb356")
    places = ((0, 0, 0.38), (0.7, 0.3, 0.26), (-0.2, 0.75, 0.3))
    pads = [pad.scaled(size).turned(yaw=900 * size).moved(x, 0.025, z) for x, z, size in places]
    return join([*pads, blossom("#ffc2dc", "#ffd84a", 7, 0.2, 0.14).moved(y=0.04)])


def pebbles() -> Shape:
    pebble = lit_from(UP, lathe([(0.06, -0.01), (0.04, 0.025), (0, 0.032)], 5)).scaled(1.3, 1, 1)
    pebble = pebble.painted("#b08a60").faded("#f6e6c4", 0, 0.03)
    places = ((0, 1), (0.2, 0.6), (0.45, 0.8))
    return join(pebble.scaled(size).moved(z=z).turned(yaw=500 * z) for z, size in places)


def toadstools(cap_color: str, glow: str | None) -> Model:
    stem = lathe([(0.07, -0.05), (0.045, 0.26)], 6).painted("#fff1d8")
    cap = lathe([(0, 0.24), (0.2, 0.23), (0.17, 0.33), (0.09, 0.39), (0, 0.4)], 8).painted(
        cap_color
    )
    spots = around(ball(0.035, 0.012, 0.035, sides=5, rings=2).turned(38).moved(0, 0.36, 0.128), 5)

    def clump(shape: Shape) -> Shape:
        small = shape.scaled(0.6).turned(14).moved(z=0.26)
        return join([shape, small, small.scaled(0.75).turned(yaw=110)])

    return Model({MATTE: clump(join([stem, spots])), Material("cap", 0.5, glow): clump(cap)})


SHAPES: dict[str, Callable[[], Shape]] = {
    "oak": partial(broadleaf, GREEN),
    "cherry": partial(broadleaf, PINK),
    "maple": partial(broadleaf, RED),
    "birch": partial(birch, LIME),
    "aspen": partial(birch, GOLD),
    "pine": pine,
    "bush": partial(bush, GREEN),
    "rose_bush": partial(bush, GREEN, "#ff8fb0"),
    "grass": partial(blades, "grass", 16, 0.55, 0.34, 0.042),
    "daisies": lambda: flowers(blossom("#ffffff", "#ffc928", 6, 0.1, 0.015), "daisies", 4, 0.3),
    "poppies": lambda: flowers(blossom("#f5402c", "#3a2430", 4, 0.1, 0.06), "poppies", 4, 0.42),
    "buttercups": lambda: flowers(blossom("#ffd92e", "#f59a1e", 5, 0.075, 0.03), "cups", 5, 0.28),
    "pebbles": pebbles,
    "lupins": lupins,
    "reeds": reeds,
    "lilies": lilies,
}


def models() -> dict[str, Model]:
    return {name: Model({LEAF: make()}) for name, make in SHAPES.items()} | {
        "toadstools": toadstools("#e8402f", None),
        "glowcaps": toadstools("#4fd8e8", "#38c4e0"),
    }
