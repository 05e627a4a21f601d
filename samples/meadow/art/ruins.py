"""Rocks and old stonework. The prefabs' colliders repeat the sizes here."""

from itertools import pairwise

import numpy as np

from .glb import MATTE, Material, Model
from .maths import Array, color, mix, noise, seeded, smoothstep, unit
from .plants import GREEN, foliage
from .shape import Shape, around, ball, box, circle, hull, join, lathe, loft

STONE, STONE_DARK, ROCK, MOSS = "#ecd6b0", "#b09c90", "#a39a9c", "#86b548"
COURSE = 0.68
"""The height of a row of blocks in a wall."""


def mossy(shape: Shape, cover: float = 0.5) -> Shape:
    """Greens some of what faces up, and what is near the ground."""
    x, y, z = shape.positions.T
    patches = smoothstep(0.6, -0.2, noise(x + y, z - y, 1.1, "moss") + 1 - 2 * cover)
    damp = np.maximum(smoothstep(0.5, 0.9, shape.normals[:, 1]), 0.6 * smoothstep(0.7, 0, y))
    return shape.painted(mix(shape.colors, MOSS, 0.85 * patches * damp))


def block(width: float, height: float, depth: float, random: np.random.RandomState) -> Shape:
    shade = mix(STONE, STONE_DARK, np.array(random.uniform() ** 1.5))
    shape = box(width, height, depth + random.uniform(-0.06, 0.06), 0.06)
    return shape.painted(shade).faded("#f3e8d0", height * 0.4, height * 3).faceted(0.7)


def masonry(width: float, depth: float, rows: int, seed: str, course: float = COURSE) -> Shape:
    random, blocks = seeded(seed), []
    for row in range(rows):
        count = max(round(width / 1.4), 1) + row % 2
        joints = np.linspace(-width / 2, width / 2, count + 1)
        joints[1:-1] += random.uniform(-0.15, 0.15, count - 1)
        for left, right in pairwise(joints):
            stone = block(right - left, course, depth, random)
            blocks.append(stone.moved((left + right) / 2, row * course))
    return join(blocks)


def ivy(x: float, y: float, seed: str) -> Shape:
    """Spills over the top of a wall."""
    puffs = [
        (0, 0, 0, 0.62),
        (0.6, -0.15, 0.05, 0.52),
        (-0.2, -0.6, 0.26, 0.4),
        (-0.3, -1.1, 0.32, 0.27),
    ]
    return foliage(puffs, GREEN, 36, seed).moved(x, y)


def wall(seed: str, has_ivy: bool) -> Shape:
    random = seeded(seed)
    places = random.permutation([-1.4, 0, 1.4])[:2]
    ragged = [block(1.15, 0.5, 0.8, random).moved(x, 4 * COURSE) for x in places]
    stones = mossy(join([masonry(4, 0.9, 5, seed).moved(y=-COURSE), *ragged]))
    return join([stones, ivy(0.5, 2.85, seed)]) if has_ivy else stones


def arch() -> Shape:
    """Six metres wide, with a way through of three."""
    random = seeded("arch")
    pier = masonry(1.5, 1.4, 5, "pier").moved(2.25, -COURSE)
    cap = block(1.75, 0.25, 1.6, random).moved(2.25, 4 * COURSE)
    wedges = []
    for index, angles in enumerate(pairwise(np.linspace(0, np.pi, 10))):
        outer, depth = (2.75, 0.72) if index == 4 else (2.45 + random.uniform(0, 0.12), 0.6)
        corners = [
            (radius * np.cos(angle), radius * np.sin(angle), side * (depth - inset))
            for side in (-1, 1)
            for inset in (0, 0.06)
            for radius in (1.56 - inset, outer + inset)
            for angle in (angles[0] + 0.03 - inset * 0.45, angles[1] - 0.03 + inset * 0.45)
        ]
        shade = mix(STONE, STONE_DARK, np.array(random.uniform(0, 0.6)))
        wedges.append(hull(np.array(corners)).faceted().painted(shade).moved(y=4 * COURSE + 0.25))
    stones = mossy(join([join([pier, cap]).paired(), *wedges]))
    return join([stones, ivy(-1.7, 4.6, "arch").moved(z=0.25)])


def column(height: float, is_whole: bool) -> Shape:
    random = seeded("column")
    flutes = circle(16) * np.tile([1, 0.88], 8)[:, None]
    rings = np.array([flutes * 0.46, flutes * 0.45, flutes * 0.4, flutes * 0])
    rings[:, :, 1] = np.array([0.3, height / 2, height, height])[:, None]
    parts = [block(1.2, 0.7, 1.2, random).moved(y=-0.35)]
    if is_whole:
        neck = lathe([(0.38, -0.1), (0.56, 0.12), (0.5, 0.2)], 10).painted(STONE)
        parts += [neck.moved(y=height), block(1.2, 0.3, 1.2, random).moved(y=height + 0.18)]
    else:
        rings[2, :, 1] += 0.3 * flutes[:, 0] + random.uniform(-0.1, 0.1, 16)
    return mossy(join([*parts, loft(rings).painted(STONE).faceted(0.8)]))


def plinth(height: float) -> Shape:
    """Two metres square, to jump on."""
    rows = round(height / 0.9) + 1
    course = (height + 0.1) / rows
    shaft = masonry(1.8, 1.8, rows, "plinth", course).moved(y=-0.35)
    return mossy(join([shaft, block(2, 0.26, 2, seeded("top")).moved(y=height - 0.25)]), 0.4)


def terrace() -> Shape:
    random = seeded("terrace")
    slabs = [
        block(1.25, 0.6, 1.2, random).moved(1.25 * (x - 1.5), -0.3, 1.2 * z)
        for x in range(4)
        for z in (-1, 0, 1)
    ]
    return mossy(join(slabs), 0.2)


def paving() -> Shape:
    """Flagstones that lie level with the grass, and thin out towards the edge."""
    random, flags = seeded("paving"), []
    for x in range(-5, 6):
        for z in range(-5, 6):
            if np.hypot(x, z) < random.uniform(2.6, 5.6):
                top = (circle(8) * 0.62).clip(-0.42, 0.42) + random.uniform(-0.035, 0.035, (8, 3))
                top[:, 1] = 0.02
                flag = loft(np.array([top * (1.1, -1, 1.1), top, top * (0, 1, 0)])).faceted()
                shade = mix("#f2d8a8", "#cdb088", np.array(random.uniform()))
                flags.append(flag.painted(shade).moved(x + 0.25 * (-1) ** z, 0, z))
    return join(flags)


def rock(seed: str, *radii: float) -> Shape:
    random = seeded(seed)
    points: Array = unit(random.normal(size=(34, 3))) * random.uniform(0.88, 1, (34, 1))
    stone = hull(points.clip(-1, 0.8) * radii).moved(y=radii[1] * 0.3)
    return mossy(stone.painted(ROCK).faded("#d4c8b8", 0, radii[1] * 1.2), 0.55).faceted(0.75)


def stepping_stone() -> Shape:
    """Its flat top is at the origin."""
    profile = [(1.3, -2), (1.25, -0.5), (1.15, -0.1), (1, 0), (0, 0)]
    stone = lathe(profile, 9).roughened(0.035, "step").painted(ROCK).faded("#d8d0c4", -0.6, 0)
    return stone.faceted(0.85)


def plate() -> Model:
    """The glowing sun in its middle is a model of its own, so that it can be tinted."""
    rim = lathe([(1.25, -0.05), (1.18, 0.05), (1.02, 0.05), (1, 0.025), (0, 0.025)], 16)
    return Model({MATTE: rim.painted("#6f6a80").faceted()})


def rune() -> Model:
    ray = hull(np.array([(-0.13, 0, 0.56), (0.13, 0, 0.56), (0, 0, 0.92), (0, 0.01, 0.6)]))
    disc = lathe([(0.44, 0), (0.42, 0.01), (0, 0.01)], 16)
    return Model({Material("rune", unlit=True): join([around(ray, 10), disc]).moved(y=0.035)})


def beacon() -> Model:
    steps = [
        (2.6, -0.5),
        (2.6, 0.16),
        (2.54, 0.22),
        (1.8, 0.22),
        (1.8, 0.38),
        (1.74, 0.44),
        (0, 0.44),
    ]
    stem = [(0.8, 0.44), (0.8, 0.7), (0.52, 0.85), (0.42, 1.6), (0.6, 1.8)]
    stone = join([lathe(steps, 12), lathe(stem, 8)]).painted(color(STONE)).faceted()
    bowl = lathe([(0.4, 1.75), (0.85, 1.95), (1.05, 2.3), (1.12, 2.36), (0.98, 2.36), (0, 2.1)], 16)
    studs = around(ball(0.12, 0.2, 0.12, sides=4, rings=2).moved(0, 2.45, 1.04), 8)
    brass = join([bowl, studs]).painted("#f0b23c").faceted(0.5)
    return Model({MATTE: mossy(stone, 0.3).occluded(0.8), Material("brass", 0.35): brass})


def models() -> dict[str, Model]:
    shapes = {
        "wall": wall("wall", has_ivy=False),
        "ivy_wall": wall("ivy wall", has_ivy=True),
        "arch": arch(),
        "column": column(3.6, is_whole=True),
        "broken_column": column(1.7, is_whole=False),
        "low_plinth": plinth(0.9),
        "middle_plinth": plinth(1.8),
        "high_plinth": plinth(2.7),
        "terrace": terrace(),
        "paving": paving(),
        "rock": rock("rock", 0.8, 0.55, 0.65),
        "boulder": rock("boulder", 1.7, 1.5, 1.4),
        "stepping_stone": stepping_stone(),
    }
    plain = {name: Model({MATTE: shape}) for name, shape in shapes.items()}
    return plain | {"plate": plate(), "rune": rune(), "beacon": beacon()}
