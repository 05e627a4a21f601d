"""The buildings that make the skyline."""

import math

import facades
import roofs
import shapes
from houses import CREAM
from materials import (
    BLUE,
    GRANITE,
    RED,
    RUSSET,
    SANDSTONE,
    SLATE,
    SOOT,
    STONE,
    TIMBER,
    VERDIGRIS,
    WHITE,
    WOOD,
    Paint,
)
from mesh import Mesh, spread, steps


def cornice(mesh: Mesh, width: float, y: float) -> None:
    profile = [(0, y - 0.3), (0.24, y - 0.08), (0.24, y + 0.1), (-0.4, y + 0.3)]
    shapes.moulding(mesh, STONE, width, width, profile)


def belfry(mesh: Mesh, wall: Paint, width: float, height: float, openings: int) -> None:
    shapes.moulding(mesh, wall, width, width, [(0, 0), (0, height * 0.6), (0, height)])
    bay, top = width * 0.44 / openings, height - 0.65
    for _, length in facades.walls(mesh, width, width):
        for x in spread(openings, length * 0.85):
            with mesh.at(x):
                opening = shapes.arch(bay, 0.7, top)
                shapes.frame(mesh, STONE, shapes.arch(bay + 0.36, 0.52, top + 0.18), opening, 0.16)
                mesh.polygon(SOOT, shapes.at_depth(opening, 0.03))
                for y in steps(3, 0.9, top - bay / 2):
                    shapes.batten(mesh, WOOD, (-bay / 2, y), (bay / 2, y), 0.09, 0.1)


def clock_tower(mesh: Mesh) -> None:
    shaft = [(0.3, 0), (0.3, 0.14), (0, 0.2), (0, 2.5), (0, 7), (0, 11)]
    shapes.moulding(mesh, SANDSTONE, 4.8, 4.8, shaft)
    facades.quoins(mesh, 4.8, 4.8, 0.2, 3.9)
    for y in (4.2, 10.9):
        cornice(mesh, 4.8, y)
    for side, _ in facades.walls(mesh, 4.8, 4.8):
        if side == facades.FRONT:
            facades.door(mesh, RED.shaded(0.6), 1.7, 3.1)
        for y in (5.2, 8.2):
            with mesh.at(y=y):
                facades.window(mesh, 0.8, 1.7, STONE, arched=True)
    shapes.moulding(mesh, CREAM, 5.1, 5.1, [(0, 11), (0, 12.8), (0, 14.6)])
    for _ in facades.walls(mesh, 5.1, 5.1):
        with mesh.at(y=12.75):
            facades.clock(mesh, 1.25)
    cornice(mesh, 5.1, 14.6)
    with mesh.at(y=14.8):
        belfry(mesh, SANDSTONE, 4.4, 3, 2)
    with mesh.at(y=17.8):
        roofs.spire(mesh, VERDIGRIS, 4, 5.6, 4)


def buttress(mesh: Mesh, x: float) -> None:
    side = [(0, 0), (0.7, 0), (0.7, 1.6), (0.4, 3.8), (0, 4.4)]
    ends = ([(x + offset, y, z) for z, y in side] for offset in (0.25, -0.25))
    shapes.prism(mesh, GRANITE, *ends)


def chapel(mesh: Mesh) -> None:
    width, depth, height = 6.2, 8.4, 5.4
    shapes.moulding(mesh, GRANITE, width, depth, [(0, 0), (0, 2.5), (0, height)])
    facades.quoins(mesh, width, depth, 0, height - 0.2)
    for side, length in facades.walls(mesh, width, depth):
        if side == facades.FRONT:
            facades.door(mesh, BLUE.shaded(0.6), 1.8, 3.3)
        for x in spread(3, length - 0.6) if side % 2 else (-1.95, 1.95):
            with mesh.at(x, 1.7):
                facades.window(mesh, 0.9 if side % 2 else 0.6, 2.5, STONE, arched=True)
        if side % 2:
            for x in (-1.3, 1.3):
                buttress(mesh, x)
        else:
            with mesh.at(y=5.7):
                facades.round_window(mesh, 1, STONE, 8)
    with mesh.at(y=height):
        roofs.gable_roof(mesh, roofs.Gable(width, depth, 4.6), SLATE, GRANITE, STONE)
    with mesh.at(0, 8.2, 2.4):
        shapes.moulding(mesh, CREAM, 2, 2, [(0, 0), (0, 1.6)])
        with mesh.at(y=1.6):
            belfry(mesh, CREAM, 2, 2.5, 1)
        with mesh.at(y=4.1):
            roofs.spire(mesh, SLATE, 1.9, 5, 4)


def sail(mesh: Mesh) -> None:
    shapes.box(mesh, TIMBER, (0, 0.2, 0), (0.16, 4.55, 0.16))
    for y in steps(7, 1.1, 4.6):
        shapes.box(mesh, WOOD, (0.5, y, 0), (1.4, 0.06, 0.08))
    shapes.box(mesh, WOOD, (1.15, 1.05, 0), (0.06, 3.66, 0.12))
    shapes.cloth(mesh, WHITE, [[(0.08, y, -0.05), (1.12, y, -0.05)] for y in (1.15, 4.6)])


def windmill(mesh: Mesh) -> None:
    shapes.lathe(mesh, SANDSTONE, [(3.2, 0), (3.2, 1.6), (3.2, 3.1)], 8, smooth=False)
    shapes.lathe(mesh, WHITE, [(2.9, 3.1), (2.45, 6.2), (2, 9.3)], 8, smooth=False)
    shapes.lathe(mesh, WOOD, [(3.1, 3), (4, 3), (4, 3.18), (2.8, 3.18)], 8, smooth=False)
    rail = [(3.84, 4), (3.96, 4), (3.96, 4.1), (3.84, 4.1), (3.84, 4)]
    shapes.lathe(mesh, TIMBER, rail, 8, smooth=False)
    to_wall = math.cos(math.pi / 8)
    for side in mesh.around(8):
        for x in spread(4, 3):
            shapes.tube(mesh, TIMBER, [(x, 3.15, 3.6), (x, 4.02, 3.6)], 0.05, 4)
        with mesh.at(yaw=22.5):
            shapes.tube(mesh, TIMBER, [(0, 2, 3.1), (0, 3.05, 3.9)], 0.08, 4)
            shapes.tube(mesh, TIMBER, [(0, 3.1, 2.9), (0, 9.3, 2)], 0.1, 4)
        with mesh.at(0, 1.2 if side else 0, 3.2 * to_wall):
            if side:
                facades.window(mesh, 0.6, 1, TIMBER, arched=True)
            else:
                facades.door(mesh, RED)
        y = 4.4 if side % 2 else 6.9
        with mesh.at(0, y, (2.9 - (y - 3.1) * 0.9 / 6.2) * to_wall, pitch=-7.6):
            facades.window(mesh, 0.55, 0.9, BLUE)
    with mesh.at(y=9.3):
        roofs.spire(mesh, RUSSET, 2.7, 3, 8)
    shapes.tube(mesh, TIMBER, [(0, 9.5, 1), (0, 9.5, 3.1)], 0.2, 8)
    shapes.ball(mesh, RED, (0, 9.5, 3.1), 0.4, 3)
    for angle in (25, 115, 205, 295):
        with mesh.at(0, 9.5, 3.1, roll=angle):
            sail(mesh)
