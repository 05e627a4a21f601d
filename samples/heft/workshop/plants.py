"""What the brush paints. Each plant stands on the origin."""

import math
import random
from pathlib import Path

from mathutils import Vector

from .shapes import Object, Point, Shape, Triple, around, export, linear, mix, placed

UP = Vector((0, 0, 1))
SOLID_TEXEL = (0.5, 0.5)  # Where the picture of the sprig is opaque, for bark.
BARK = linear("#6e5a44")
ROOT, LEAF, TIP = linear("#3d5f26"), linear("#5f9434"), linear("#a4c45c")


def blade(shape: Shape, foot: Point, lean: Point, height: float, width: float) -> Point:
    """A strip that curves over towards `lean`. Gives its tip."""
    side = lean.cross(UP).normalized() * width / 2
    rows = []
    for share in (0, 0.45, 0.8):
        middle = foot + UP * height * share + lean * share**2
        color = mix(ROOT, TIP, share**1.3)
        rows.append([shape.point(middle + side * way * (1 - share**3), color) for way in (-1, 1)])
    shape.skin(rows, "Leaf", closed=False)
    tip = foot + UP * height * 0.95 + lean
    shape.face((*rows[-1], shape.point(tip, TIP)), "Leaf")
    return tip


def leaf(shape: Shape, stalk: Point, along: Point, side: Point, color: Triple) -> None:
    corners = (stalk, stalk + along * 0.38 + side, stalk + along, stalk + along * 0.38 - side)
    shades = (mix(color, ROOT, 0.4), color, color, color)
    shape.face([shape.point(*pair) for pair in zip(corners, shades, strict=True)], "Leaf")


def facing_up(made: Object, amount: float) -> Object:
    """Bends the normals upwards, so that a plant is lit as the ground under it is."""
    normals = [vertex.normal.lerp(UP, amount).normalized() for vertex in made.data.vertices]
    made.data.normals_split_custom_set_from_vertices(normals)
    return made


def grass() -> Object:
    shape = Shape()
    for i in range(11):
        lean = around(i * 2.4 + random.uniform(-1, 1), random.uniform(0.04, 0.2))
        blade(shape, around(i * 2.4, 0.06 * i**0.5), lean, random.uniform(0.16, 0.36), 0.028)
    return facing_up(shape.finish("grass"), 0.8)


def flowers() -> Object:
    shape = Shape()
    for i in range(5):
        foot, lean = around(i * 2.4, 0.05 + 0.04 * i), around(i * 2.4, 0.07)
        head = blade(shape, foot, lean, random.uniform(0.3, 0.5), 0.014)
        for petal in range(6):
            out = around(petal * math.tau / 6, 0.06, 0.02)
            corners = (head, head + out * 0.7 - out.cross(UP) * 0.4, head + out)
            corners_and_back = (*corners, head + out * 0.7 + out.cross(UP) * 0.4)
            colors = (linear("#ffb020"), *[linear("#fffaf0")] * 3)
            pairs = zip(corners_and_back, colors, strict=True)
            shape.face([shape.point(*pair) for pair in pairs], "Leaf")
    return facing_up(shape.finish("flowers"), 0.8)


def reeds() -> Object:
    shape = Shape()
    for i in range(9):
        lean = around(i * 2.4, random.uniform(0.05, 0.4))
        tip = blade(shape, around(i * 2.4, 0.04 * i**0.5), lean, random.uniform(0.8, 1.5), 0.035)
        if lean.length < 0.2:
            first = len(shape.points)
            head = [(0, -0.2), (0.022, -0.18), (0.022, -0.02), (0, 0)]
            shape.lathe(head, "Leaf", 5, placed(tuple(tip - lean * 0.1)))
            shape.colors[first:] = [linear("#6b4226")] * (len(shape.points) - first)
    return facing_up(shape.finish("reeds"), 0.6)


def fern() -> Object:
    shape = Shape()
    for i in range(9):
        out, length = around(i * 2.4), random.uniform(0.6, 0.95)
        side, rise = out.cross(UP), 1 + i * 0.13
        for step in range(2, 13):
            share = step / 12
            spine = (out * share * (1.1 - i * 0.06) + UP * (rise - share * 0.9) * share) * length
            span = 0.2 * length * math.sin(share * 2.5 + 0.5)
            for way in (-1, 1):
                along = (side * way + out * 0.4 - UP * 0.2) * span
                across = (out + UP * (rise - share * 1.8)) * 0.036 * length * way
                leaf(shape, spine, along, across, mix(linear("#3f7d38"), TIP, share * 0.45))
    return facing_up(shape.finish("fern"), 0.55)


def ivy() -> Object:
    """A flat spray, which the brush lays against a wall."""
    shape = Shape()
    for i in range(26):
        stalk = around(i * 2.4, 0.075 * i**0.5, random.uniform(0.03, 0.16))
        along = around(i * 2.4 + random.uniform(-1, 1), 0.17, random.uniform(-0.07, 0.03))
        color = mix(linear("#2c5c38"), linear("#7fa844"), random.random() ** 2)
        leaf(shape, stalk, along, along.cross(UP) * 0.45, color)
    return facing_up(shape.finish("ivy"), 0.2)


def lily() -> Object:
    shape = Shape()
    for at, radius in (((0, 0, 0.01), 0.24), ((0.36, 0.2, 0.015), 0.15)):
        rim = [shape.point(Vector(at) + around(0.2 + i * 0.49, radius), LEAF) for i in range(13)]
        shape.face([shape.point(at, mix(LEAF, TIP, 0.5)), *rim], "Leaf")
    for i in range(13):
        along = around(i * 2.4, 0.13 - i * 0.007, 0.04 + i * 0.006)
        leaf(shape, Vector((0.05, 0, 0.02)), along, along.cross(UP) * 0.35, linear("#ffc4d8"))
    return facing_up(shape.finish("lily"), 0.6)


def limb(shape: Shape, start: Point, end: Point, radii: tuple[float, float], flare: float) -> None:
    rings = []
    bend = around(random.uniform(0, math.tau), (end - start).length * 0.08)
    for share in (0, 0.08, 0.25, 0.6, 1):
        middle = start.lerp(end, share) + bend * math.sin(share * math.tau)
        radius = radii[0] + (radii[1] - radii[0]) * share + flare * (1 - share) ** 9
        rings.append(
            [shape.point(middle + around(i * math.tau / 7, radius), BARK) for i in range(7)]
        )
    shape.skin(rings, "Leaf")


def tree() -> Object:
    """Sprigs in clumps. Their normals point out of the clump, so that it is lit as a ball is."""
    shape = Shape()
    fork = Vector((0.3, 0.1, 4.4))
    limb(shape, Vector((0, 0, -0.3)), fork, (0.42, 0.3), 0.5)
    clumps = [around(i * 2.4, 3.7 - i * 0.38, 6.6 + i * 0.42) for i in range(9)]
    for clump in clumps[:7]:
        limb(shape, fork - UP * 0.5, clump, (0.24, 0.06), 0)

    normals: dict[int, Point] = {}
    for clump in clumps:
        for _ in range(34):
            out = Vector([random.gauss(0, 1) for _ in range(3)]).normalized()
            middle = clump + Vector((out.x * 1.6, out.y * 1.6, out.z * 0.85))
            turn = (out + Vector([random.gauss(0, 0.6) for _ in range(3)])).to_track_quat("Z", "Y")
            color = mix(linear("#3a7036"), linear("#a9c84c"), (out.z + 1) / 2 * random.random())
            corners = [middle + turn @ around((i + 0.5) * math.pi / 2, 1.2) for i in range(4)]
            card = [shape.point(corner, color) for corner in corners]
            shape.face(card, "Leaf")
            normals |= {i: (shape.points[i] - clump + UP * 0.8).normalized() for i in card}

    made = shape.finish("tree", crease=180)
    mesh = made.data
    uv = mesh.uv_layers.new()
    for polygon in mesh.polygons:
        for loop, corner in zip(
            polygon.loop_indices, ((0, 0), (1, 0), (1, 1), (0, 1)), strict=True
        ):
            uv.data[loop].uv = corner if polygon.vertices[0] in normals else SOLID_TEXEL
    mesh.normals_split_custom_set_from_vertices(
        [normals.get(vertex.index, vertex.normal) for vertex in mesh.vertices]
    )
    return made


def make(project: Path) -> None:
    for plant in (grass, flowers, reeds, fern, ivy, lily, tree):
        random.seed(plant.__name__)
        export(plant(), project)
