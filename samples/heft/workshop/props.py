"""The models of the prefabs: what moves, and what glows."""

import random
from pathlib import Path

from .shapes import Object, Shape, export, placed

FACES = ((0, 0, 0), (180, 0, 0), (90, 0, 0), (-90, 0, 0), (0, 90, 0), (0, -90, 0))


def stone() -> Object:
    shape = Shape()
    shape.block((0.56, 0.56, 0.56), "Slate", bevel=0.06)
    for turn in FACES:
        face = placed((0, 0, 0), turn) @ placed((0, 0, 0.282))
        shape.ring(0.16, 0.022, face, 20)
        shape.ring(0.07, 0.07, face, 4)
    return shape.finish("stone", weighted=True)


def plate() -> Object:
    shape = Shape()
    shape.lathe([(0.86, -0.1), (0.86, 0.1), (0.81, 0.14), (0, 0.14)], "Slate", 24)
    shape.ring(0.7, 0.04, placed((0, 0, 0.143)), 32)
    shape.ring(0.44, 0.04, placed((0, 0, 0.143), (0, 0, 45)), 4)
    return shape.finish("plate", crease=30)


def door() -> Object:
    shape = Shape()
    for x in (-1, 0, 1):
        shape.block((1, 0.4, 4.2), "Slate", (x, 0, 2.1), 0.04)
    for side in (1, -1):
        face = placed((0, -0.2 * side, 2), (90 * side, 0, 0))
        shape.lathe([(1, 0), (0.94, 0.06), (0, 0.06)], "Slate", 32, face)
        face @= placed((0, 0, 0.064))
        shape.ring(0.82, 0.05, face, 32)
        shape.ring(0.56, 0.07, face, 4)
        shape.ring(0.16, 0.16, face, 4)
    return shape.finish("door", crease=30)


def seesaw() -> Object:
    """Its origin is the pivot. The short arm ends in two trays."""
    shape = Shape()
    for x in (-0.4, 0, 0.4):
        shape.block((0.39, 9, 0.16), "Wood", (x, 0.5, 0), 0.02)
    for y in (-2.4, -1.2, 0, 1.2, 2.4, 3.6, 4.8):
        shape.block((1.24, 0.1, 0.19), "Bronze", (0, y, 0), 0.015)
    shape.lathe(
        [(0, -1.2), (0.13, -1.2), (0.13, 1.2), (0, 1.2)],
        "Bronze",
        12,
        placed((0, 0, -0.1), (0, 90, 0)),
    )
    for x in (-1.2, 1.2):
        shape.block((1.2, 1.2, 0.16), "Slate", (x, -3.4, 0), 0.02)
        shape.ring(0.4, 0.035, placed((x, -3.4, 0.083)))
        for way in (-0.56, 0.56):
            shape.block((1.2, 0.08, 0.26), "Wood", (x, -3.4 + way, 0.18), 0.02)
            shape.block((0.08, 1.2, 0.25), "Wood", (x + way, -3.4, 0.18), 0.02)
    return shape.finish("seesaw", weighted=True)


def bell() -> Object:
    """It hangs from its origin."""
    shape = Shape()
    inside = [(0, -0.6), (0.42, -0.7), (0.6, -1.5), (0.82, -1.9)]
    lip = [(0.95, -1.9), (0.96, -1.8), (0.8, -1.62), (0.69, -1.35), (0.62, -1), (0.58, -0.7)]
    crown = [(0.5, -0.5), (0.3, -0.38), (0.12, -0.35), (0.12, 0.1)]
    shape.lathe(inside + lip + crown, "Bronze", 28)
    shape.lathe(
        [(0, -2.05), (0.14, -1.98), (0.14, -1.85), (0.04, -1.75), (0.04, -0.6)], "Bronze", 8
    )
    shape.lathe([(0.73, -1.42), (0.705, -1.36)], "Rune", 28)
    for i in range(8):
        turn = placed((0, 0, -1), (0, 0, i * 45)) @ placed((0, -0.635, 0), (81, 0, 0))
        shape.ring(0.13, 0.04, turn, 4)
    return shape.finish("bell", crease=55)


def make(project: Path) -> None:
    for prop in (stone, plate, door, seesaw, bell):
        random.seed(prop.__name__)
        export(prop(), project)
