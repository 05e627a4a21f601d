"""What is fixed to a wall. Each part is built on the plane z = 0, facing +Z."""

import math
from collections.abc import Iterator
from itertools import pairwise

from mathutils import Vector

import shapes
from materials import (
    GLASS,
    PINK,
    RED,
    SHRUB,
    SOOT,
    STONE,
    TIMBER,
    WHITE,
    WOOD,
    YELLOW,
    Color,
    Paint,
    mix,
    scaled,
)
from mesh import Mesh, spread, steps
from shapes import Outline, arch, at_depth, batten, circle, frame, rectangle, relief

FRONT = 0


def walls(mesh: Mesh, width: float, depth: float) -> Iterator[tuple[int, float]]:
    """Runs a loop's body on each wall of a box, giving the wall's number and its length."""
    for side in mesh.around(4):
        length, distance = (depth, width) if side % 2 else (width, depth)
        with mesh.at(z=distance / 2):
            yield side, length


def pane(mesh: Mesh, outline: Outline, glass: Paint = GLASS) -> None:
    """Opaque glass, brighter towards its foot as if it mirrored the sky."""
    top = (mesh.transform @ Vector((0, max(y for _, y in outline), 0))).y
    dark = scaled(glass.color, 0.18)

    def reflection(position: Vector, _normal: Vector) -> Color:
        return mix(dark, glass.color, (top - position.y) / 1.3)

    mesh.polygon(glass, at_depth(outline, 0.025), reflection)


def window(
    mesh: Mesh,
    width: float,
    height: float,
    trim: Paint,
    glass: Paint = GLASS,
    *,
    arched: bool = False,
) -> None:
    outline = arch if arched else rectangle
    opening = outline(width, 0, height)
    frame(mesh, trim, outline(width + 0.22, -0.11, height + 0.11), opening, 0.12)
    pane(mesh, opening, glass)
    for x in steps(max(2, round(width / 0.5)), -width / 2, width / 2)[1:-1]:
        batten(mesh, WHITE, (x, 0), (x, height), 0.055, 0.07)
    batten(mesh, WHITE, (-width / 2, height * 0.6), (width / 2, height * 0.6), 0.055, 0.05)
    relief(mesh, trim, rectangle(width + 0.38, -0.18, -0.07), 0.21)


def round_window(mesh: Mesh, radius: float, trim: Paint, spokes: int = 4) -> None:
    sides = 8 if radius < 0.5 else 16
    frame(mesh, trim, circle(radius * 1.3, sides), circle(radius, sides), 0.13)
    pane(mesh, circle(radius, sides))
    for x, y in circle(radius, spokes):
        batten(mesh, WHITE, (x * 0.2, y * 0.2), (x, y), radius * 0.11, 0.06)
    relief(mesh, WHITE, circle(radius * 0.26, 8), 0.08)


def shutters(mesh: Mesh, width: float, height: float, paint: Paint) -> None:
    for side in (-1, 1):
        with mesh.at(side * (width / 2 + 0.12), z=0.07, yaw=-side * mesh.random.uniform(5, 18)):
            outline = rectangle(0.4, -0.03, height + 0.03, side * 0.2)
            shapes.prism(mesh, paint, at_depth(outline, 0), at_depth(outline, 0.05))


def flower_box(mesh: Mesh, width: float) -> None:
    relief(mesh, WOOD, rectangle(width + 0.1, -0.36, -0.1), 0.38)
    blossom = mesh.random.choice((RED, PINK, PINK, YELLOW))
    for index, x in enumerate(spread(5, width + 0.1)):
        paint, y, z = (blossom, 0.02, 0.34) if index % 2 else (SHRUB, -0.05, 0.3)
        with mesh.at(x, y, z, yaw=mesh.random.uniform(0, 90), pitch=40):
            shapes.ball(mesh, paint, (0, 0, 0), mesh.random.uniform(0.17, 0.22), 1)


def door(mesh: Mesh, paint: Paint, width: float = 1.15, height: float = 2.35) -> None:
    frame(mesh, STONE, arch(width + 0.44, 0.04, height + 0.22), arch(width, 0.2, height), 0.2)
    mesh.polygon(paint, at_depth(arch(width, 0.2, height), 0.11))
    for x in steps(4, -width / 2, width / 2)[1:-1]:
        batten(mesh, paint.shaded(0.45), (x, 0.2), (x, height), 0.025, 0.125)
    for y in (0.65, height - 0.75):
        batten(mesh, SOOT, (-width / 2, y), (width / 2, y), 0.07, 0.14)
    shapes.ball(mesh, YELLOW, (width * 0.34, 1.15, 0.17), 0.07, 1)
    relief(mesh, STONE.shaded(0.8), rectangle(width + 0.7, 0, 0.24), 0.6)


def timber_frame(mesh: Mesh, paint: Paint, length: float, height: float, bays: int) -> None:
    """Posts between the bays, a rail under the windows, and braces under the rail."""
    posts = steps(bays, -length / 2, length / 2)
    for x in posts[1:-1]:
        batten(mesh, paint, (x, 0), (x, height), 0.18, 0.075)
    batten(mesh, paint, (-length / 2, 0.85), (length / 2, 0.85), 0.15, 0.06)
    for left, right in pairwise(posts):
        middle = (left + right) / 2
        batten(mesh, paint, (left, 0.08), (middle, 0.85), 0.13, 0.045)
        batten(mesh, paint, (right, 0.08), (middle, 0.85), 0.13, 0.03)


def quoins(mesh: Mesh, width: float, depth: float, bottom: float, top: float) -> None:
    """Corner stones, long and short by turns."""
    levels = steps(round((top - bottom) / 0.55), bottom, top)
    for course, (low, high) in enumerate(pairwise(levels)):
        size_x, size_z = (0.62, 0.36) if course % 2 else (0.36, 0.62)
        for x, _, z in shapes.footprint(width + 0.1 - size_x, depth + 0.1 - size_z, 0):
            paint = STONE.shaded(mesh.random.uniform(0.85, 1.15))
            shapes.box(mesh, paint, (x, low + 0.02, z), (size_x, high - low - 0.04, size_z))


def balcony(mesh: Mesh, width: float, paint: Paint) -> None:
    half, reach = width / 2, 0.9
    relief(mesh, paint, rectangle(width + 0.2, -0.06, 0.12), reach + 0.1)
    shapes.box(mesh, paint, (0, 0.95, reach), (width + 0.16, 0.1, 0.14))
    feet = [(x, reach) for x in steps(round(width / 0.27), -half, half)]
    for x in (-half, half):
        shapes.box(mesh, paint, (x, 0.96, reach / 2), (0.1, 0.055, reach))
        shapes.tube(mesh, paint, [(x, -0.75, -0.05), (x, 0, reach - 0.1)], 0.07, 4)
        feet += [(x, reach / 3), (x, reach * 2 / 3)]
    for x, z in feet:
        shapes.tube(mesh, paint, [(x, 0.1, z), (x, 0.4, z), (x, 0.97, z)], (0.03, 0.06, 0.03), 4)


def awning(mesh: Mesh, width: float, reach: float, paint: Paint) -> None:
    """Striped canvas that sags from the origin down to a scalloped edge."""
    edges = steps(round(width / 0.8) * 2 + 1, -width / 2, width / 2)
    drop = reach * 0.5
    profile = [(-drop - 0.14, reach + 0.02), (-drop, reach), (-drop * 0.6, reach / 2), (0, 0)]
    for index, (left, right) in enumerate(pairwise(edges)):
        stripe = WHITE if index % 2 else paint
        shapes.cloth(mesh, stripe, [[(left, y, z), (right, y, z)] for y, z in profile])
        middle, radius, (y, z) = (left + right) / 2, (right - left) / 2, profile[0]
        scallop = [
            (middle - radius * math.cos(angle), y - 0.13 * math.sin(angle), z)
            for angle in steps(3, 0, math.pi)
        ]
        mesh.polygon(stripe, scallop)
        mesh.polygon(stripe, [(x, y, z - 0.008) for x, y, z in reversed(scallop)])


def hanging_sign(mesh: Mesh, paint: Paint) -> None:
    shapes.box(mesh, TIMBER, (0, 0, 0.55), (0.08, 0.08, 1.1))
    with mesh.at(0, -0.42, 0.68, yaw=90):
        for outline, color, depth in (
            (circle(0.4, 10), paint, 0.03),
            (circle(0.2, 6), YELLOW, 0.05),
        ):
            shapes.prism(mesh, color, at_depth(outline, -depth), at_depth(outline, depth))


def clock(mesh: Mesh, radius: float) -> None:
    """A dial that says ten past five."""
    frame(mesh, YELLOW, circle(radius * 1.14), circle(radius), 0.18)
    mesh.polygon(WHITE, at_depth(circle(radius), 0.05))
    for x, y in circle(radius, 12):
        batten(mesh, SOOT, (x * 0.72, y * 0.72), (x * 0.92, y * 0.92), 0.09, 0.07)
    for angle, length, depth in ((-155, 0.5, 0.1), (-60, 0.75, 0.13)):
        with mesh.at(roll=angle):
            relief(mesh, SOOT, [(0, -0.2), (0.1, 0), (0, radius * length), (-0.1, 0)], depth)
