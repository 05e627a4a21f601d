"""Things of wood, the two buildings, and the pickups."""

from collections.abc import Sequence

import numpy as np

from .glb import MATTE, Material, Model
from .maths import Point, mix, seeded
from .ruins import STONE
from .shape import Shape, around, ball, box, hull, join, lathe, loft, surface, tube

WOOD, WOOD_DARK, TIMBER, IRON = "#dca560", "#b87c44", "#7d5236", "#4a4858"
PLASTER, TILE, ROPE = "#fff0d2", "#d9573c", "#ecd9a0"
LAMPLIGHT = Material("lamplight", glow="#ffb038")

SEESAW_TILT = 12


def boards(count: int, width: float, length: float, thickness: float, seed: str) -> Shape:
    """Lie across X, side by side along Z, with their tops at zero."""
    random, step = seeded(seed), length / count
    return join(
        box(width + random.uniform(-0.07, 0.07), thickness, step - 0.02, 0.018)
        .painted(mix(WOOD, WOOD_DARK, np.array(random.uniform())))
        .moved(0, -thickness, step * (index + 0.5) - length / 2)
        for index in range(count)
    )


def beam(width: float, height: float, depth: float) -> Shape:
    return box(width, height, depth, 0.025).painted(TIMBER)


def post(height: float, radius: float = 0.12) -> Shape:
    profile = [(radius, -0.8), (radius, height - 0.06), (radius * 0.7, height), (0, height)]
    return lathe(profile, 7).painted(TIMBER).faded(WOOD_DARK, 0, height)


def crate() -> Shape:
    """1.1 m each way, about its middle."""
    panel = boards(4, 0.95, 1, 0.06, "crate").turned(90).moved(z=0.51)
    rail = box(1.1, 0.15, 0.12, 0.02).painted("#9c6238")
    brace = box(1.25, 0.13, 0.06, 0.02).painted(WOOD_DARK).moved(y=-0.065).turned(roll=45)
    corner = box(0.17, 1.12, 0.17, 0.025).painted("#9c6238").moved(0.475, -0.56, 0.475)
    side = [
        panel,
        rail.moved(0, -0.55, 0.49),
        rail.moved(0, 0.4, 0.49),
        brace.moved(z=0.51),
        corner,
    ]
    return join([around(join(side), 4), boards(4, 0.95, 0.95, 0.06, "lid").moved(y=0.53)])


def drawbridge() -> Shape:
    """Stands on its hinge, with its deck towards +Z."""
    deck = boards(18, 2, 8, 0.1, "bridge").moved(y=0.06)
    stringers = beam(0.18, 0.16, 8).moved(0.7, -0.2).paired()
    return join([deck, stringers]).moved(z=-4).turned(90)


def bridge_posts() -> Shape:
    coil = lathe([(0.15, 0.75), (0.2, 0.8), (0.2, 0.95), (0.15, 1)], 7).painted(ROPE)
    sill = box(2.3, 1, 0.8, 0.06).painted(STONE).faceted(0.7).moved(y=-0.94)
    return join([sill, join([post(1.3, 0.16), coil]).moved(1.25).paired()])


def seesaw() -> Shape:
    """About its hinge, as it rests: the pan at +Z is level and on the ground."""
    plank = join([boards(16, 1.3, 8, 0.1, "seesaw"), beam(0.3, 0.14, 7).moved(0, -0.24, -0.4)])
    rims = [beam(0.12, 0.4, 1.9).moved(-0.95, -0.1), beam(1.9, 0.4, 0.12).moved(0, -0.1, 0.95)]
    pan = join([boards(5, 1.9, 1.9, 0.1, "pan"), *rims]).moved(0, -0.78, 4.8)
    return join([plank.moved(y=0.05).turned(SEESAW_TILT), pan])


def trestle() -> Shape:
    leg = beam(0.16, 1.4, 0.2).moved(y=-1.3)
    frame = join([leg.turned(28), leg.turned(-28)]).moved(0.8, 0.9).paired()
    axle = tube([(0, 0.85, z, radius) for z, radius in ((-1, 0), (-1, 0.1), (1, 0.1), (1, 0))], 8)
    return join([frame, axle.turned(yaw=90).painted(IRON)])


def raft() -> Shape:
    """Its deck is at zero."""
    ends = ((-1.6, 0), (-1.6, 0.17), (-1.5, 0.23), (1.5, 0.23), (1.6, 0.17), (1.6, 0))
    log = tube([(0, -0.3, z, radius) for z, radius in ends], 7).painted(TIMBER)
    logs = [log.moved(x) for x in np.linspace(-1.25, 1.25, 6)]
    return join([*logs, boards(7, 2.9, 2.9, 0.09, "raft")])


def jetty() -> Shape:
    piles = [post(1.3).moved(1.05, -0.8, z).paired() for z in (-1.8, 0.6)]
    return join([boards(10, 2.2, 4, 0.1, "jetty"), *piles])


def portcullis() -> Shape:
    stake = lathe([(0.09, 0), (0.09, 3.3), (0, 3.6)], 6).painted(WOOD_DARK).faceted(0.6)
    stakes = [stake.scaled(1, 1.15 - 0.1 * x * x, 1).moved(x) for x in np.linspace(-1.3, 1.3, 7)]
    return join([*stakes, *(box(3, 0.16, 0.24).painted(IRON).moved(y=y) for y in (0.6, 1.7, 2.8))])


def fence() -> Shape:
    rails = [box(2.6, 0.13, 0.06, 0.02).turned(roll=2 - 4 * y).moved(y=y) for y in (0.35, 0.72)]
    return join([post(1.05, 0.08).moved(1.15).paired(), join(rails).painted(WOOD).moved(z=0.08)])


def signpost() -> Shape:
    board = boards(3, 1, 0.62, 0.06, "sign").turned(90).moved(0, 1.05, 0.13)
    lines = [
        box(width, 0.04, 0.02, 0.005).moved(0, y, 0.13)
        for width, y in ((0.66, 1.22), (0.72, 1.03), (0.45, 0.84))
    ]
    return join([post(1.45, 0.075), board, join(lines).painted(TIMBER)])


def lantern() -> Model:
    roof = lathe([(0, 0.34), (0.25, 0.34), (0.04, 0.52), (0, 0.62)], 6)
    cage = join([roof, lathe([(0, -0.04), (0.15, -0.02), (0.14, 0.03)], 6)]).painted(IRON).faceted()
    glass = lathe([(0.12, 0.02), (0.17, 0.34)], 6).painted("#805020")
    arm = beam(0.08, 0.09, 0.75).moved(0, 2.15, 0.25)
    frame = join([post(2.35, 0.075), arm, cage.moved(0, 1.55, 0.5)])
    return Model({MATTE: frame, LAMPLIGHT: glass.moved(0, 1.55, 0.5)})


def tiled_cone(profile: Sequence[Point], rows: int) -> Shape:
    """A round roof of overlapping rows, which follow a (radius, height) profile."""
    radii, heights = np.array(profile).T
    levels = np.linspace(heights[0], heights[-1], rows + 1)
    widths = np.interp(levels, heights, radii)
    courses = []
    for row in range(rows):
        (low, high), (wide, narrow) = levels[row : row + 2], widths[row : row + 2]
        ring = lathe([(0, low), (wide + 0.1, low - 0.08), (wide + 0.1, low), (narrow, high)], 16)
        courses.append(ring.painted(TILE).faded("#a83a30", low, high + 0.3).turned(yaw=11 * row))
    return join(courses).faceted(0.6)


def opening(width: float, height: float, paint: str) -> Shape:
    """A round-topped door or window in a frame. It faces +Z."""
    angles = np.linspace(0, np.pi, 7)
    top = np.column_stack([np.cos(angles), np.sin(angles)]) * width / 2 + (0, height - width / 2)
    outline = [(width / 2, 0), *top, (-width / 2, 0)]
    slab = hull(np.array([(x, y, z) for x, y in outline for z in (-0.3, 0.08)])).faceted()
    frame = slab.scaled(1 + 0.24 / width, 1 + 0.22 / height, 1).moved(0, -0.11, -0.03)
    return join([slab.painted(paint), frame.painted(TIMBER)])


def cottage() -> Shape:
    walls = lathe([(2.5, 0.4), (2.55, 1.4), (2.4, 2.9)], 16).painted(PLASTER)
    footing = lathe([(2.7, -1), (2.66, 0.45), (2.45, 0.55)], 16).painted("#b8aea4").faceted()
    roof = tiled_cone([(3.2, 2.7), (1.9, 3.9), (0.8, 5.2), (0, 6.6)], 8)
    chimney = join([box(0.65, 2, 0.65, 0.06), box(0.85, 0.25, 0.85, 0.06).moved(y=1.9)])
    door = join(
        [opening(1.15, 1.9, "#2c8fc4"), ball(0.06).moved(0.35, 0.9, 0.12).painted("#ffd24a")]
    )
    bars = join([beam(0.07, 0.95, 0.06).moved(z=0.09), beam(0.8, 0.07, 0.06).moved(0, 0.45, 0.09)])
    window = join([opening(0.8, 0.95, "#a8dcf0"), bars]).moved(0, 1.15, 2.53)
    ribs = around(beam(0.16, 2.4, 0.2).moved(0, 0.45, 2.5), 8).turned(yaw=22.5)
    parts = [walls, footing, roof, ribs, door.moved(0, 0.1, 2.64)]
    parts += [chimney.painted("#c9bcae").moved(1.5, 3.6, -0.4)]
    return join([*parts, *(window.turned(yaw=yaw) for yaw in (-45, 45, 135, -135))])


def windmill() -> Shape:
    tower = lathe([(2.7, -2), (2.4, 1), (1.9, 4.5), (1.7, 7.5)], 12).painted(PLASTER).faceted(0.5)
    band = lathe([(2.2, 2.9), (2.7, 3.1), (2.7, 3.3), (2, 3.3)], 12).painted(TIMBER).faceted()
    cap = tiled_cone([(2.1, 7.4), (1.5, 8.8), (0, 10.2)], 5)
    shaft = beam(0.4, 0.4, 1.6).moved(0, 7.6, 2)
    ways_in = [
        opening(1.1, 2, "#2c8fc4").moved(z=2.5),
        opening(0.6, 0.9, "#4a5a78").moved(0, 4.8, 1.9),
    ]
    return join([tower, band, cap, shaft, *ways_in])


def sails() -> Shape:
    """Turn about Y, which the prefab lays level."""
    cloth = box(1.3, 0.05, 3.9, 0.02).painted("#fffaf0").moved(0.7, 0, 3.3)
    slats = [beam(1.45, 0.12, 0.08).moved(0.68, -0.03, z) for z in np.linspace(1.35, 5.25, 5)]
    arm = join([beam(0.18, 0.18, 5.5).moved(0, -0.06, 2.75), cloth, *slats])
    return join([around(arm, 4), ball(0.4).painted(TILE)])


def star_outline(points: int = 5) -> list[Point]:
    angles = np.linspace(0, 2 * np.pi, 2 * points, endpoint=False)
    return [
        (-np.sin(a) * r, np.cos(a) * r) for a, r in zip(angles, [1, 0.52] * points, strict=True)
    ]


def heart_outline() -> list[Point]:
    t = np.linspace(0, 2 * np.pi, 32, endpoint=False)
    y = 13 * np.cos(t) - 5 * np.cos(2 * t) - 2 * np.cos(3 * t) - np.cos(4 * t)
    return list(np.column_stack([-16 * np.sin(t) ** 3, y + 2.5]) / 16)


def spark() -> Model:
    points = [*((x, y, 0) for x, y in star_outline()), (0, 0, 0.42), (0, 0, -0.42)]
    sides = [(index, (index + 1) % 10) for index in range(10)]
    faces = [face for a, b in sides for face in ((a, b, 10), (b, a, 11))]
    star = surface(points, faces).scaled(0.42).painted("#ffcf1f").faceted()
    return Model({Material("spark", 0.3, glow="#a87400"): star})


def heart() -> Model:
    outline = np.column_stack([heart_outline(), np.zeros(32)])
    angles = np.linspace(-np.pi / 2, np.pi / 2, 7)
    cushion = loft(np.array([outline * np.cos(a) + (0, 0, 0.42 * np.sin(a)) for a in angles]))
    return Model({Material("heart", 0.3, glow="#901830"): cushion.scaled(0.34).painted("#ff4562")})


def models() -> dict[str, Model]:
    makers = (crate, drawbridge, bridge_posts, seesaw, trestle, raft, jetty, portcullis)
    scenery = (fence, signpost, cottage, windmill, sails)
    plain = {make.__name__: Model({MATTE: make()}) for make in (*makers, *scenery)}
    return plain | {make.__name__: make() for make in (lantern, spark, heart)}
