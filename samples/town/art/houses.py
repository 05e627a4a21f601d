"""Houses and shops, each made from a short description."""

from dataclasses import dataclass
from typing import Literal

import facades
import roofs
import shapes
from materials import (
    BLUE,
    BRICK,
    GLASS,
    GRANITE,
    GREEN,
    LAMPLIGHT,
    MASONRY,
    MATTE,
    RED,
    RUSSET,
    SANDSTONE,
    SHINGLE,
    SLATE,
    STONE,
    TEAL,
    TERRACOTTA,
    TIMBER,
    WHITE,
    Paint,
)
from mesh import Mesh, spread, steps

STOREY = 2.9
JETTY = 0.22
BAY = 2.1


@dataclass(frozen=True)
class House:
    width: float
    depth: float
    storeys: int
    wall: Paint
    tiles: Paint
    accent: Paint
    facing: Literal["gable", "eaves"] = "gable"
    masonry: Paint | None = None
    timber: Paint | None = None
    shop: bool = False
    balcony: bool = False

    @property
    def trim(self) -> Paint:
        return self.timber or WHITE

    def size(self, level: int) -> tuple[float, float]:
        """Width and depth. Each timber-framed storey juts out over the one below."""
        jetty = 2 * JETTY * level if self.timber else 0
        return self.width + jetty, self.depth + jetty

    def build(self, mesh: Mesh) -> None:
        for level in range(self.storeys):
            with mesh.at(y=level * STOREY):
                storey(mesh, self, level)
        with mesh.at(y=self.storeys * STOREY, yaw=90 if self.facing == "eaves" else 0):
            roof(mesh, self)


def storey(mesh: Mesh, house: House, level: int) -> None:
    width, depth = house.size(level)
    wall = house.masonry if house.masonry and level == 0 else house.wall
    shapes.moulding(mesh, wall, width, depth, [(0, 0), (0, STOREY * 0.55), (0, STOREY)])
    framed = house.timber is not None and wall is house.wall
    if level == 0:
        plinth = [(0.09, 0), (0.09, 0.5), (0, 0.6)]
        shapes.moulding(mesh, (house.masonry or STONE).shaded(0.7), width, depth, plinth)
        if not framed and not house.masonry:
            facades.quoins(mesh, width, depth, 0.6, STOREY - 0.12)
    else:
        band = [(-JETTY - 0.02, -0.12), (0.13, -0.12), (0.13, 0.14), (0, 0.16)]
        shapes.moulding(mesh, house.trim, width, depth, band)
    if framed or (level > 0 and wall.material is not MASONRY):
        for x, _, z in shapes.footprint(width - 0.1, depth - 0.1, 0):
            with mesh.at(x, 0, z):
                shapes.moulding(mesh, house.trim, 0.24, 0.24, [(0, 0), (0, STOREY)])
    for side, length in facades.walls(mesh, width, depth):
        bays = round(house.size(0)[side % 2] / BAY)
        is_entrance = side == facades.FRONT and level == 0
        if framed and not is_entrance:
            facades.timber_frame(mesh, house.trim, length, STOREY, bays)
        if is_entrance:
            entrance(mesh, house, bays)
        else:
            windows(mesh, house, length, bays, is_front=side == facades.FRONT)
        if house.balcony and side == facades.FRONT and level == 1:
            facades.balcony(mesh, length * 0.62, TIMBER)
        if house.timber and level > 0:
            joist_ends(mesh, house.timber, length, bays)


def joist_ends(mesh: Mesh, paint: Paint, length: float, bays: int) -> None:
    with mesh.at(z=-JETTY):
        for x in steps(bays, -length / 2 + 0.5, length / 2 - 0.5):
            shapes.relief(mesh, paint, shapes.rectangle(0.2, -0.34, -0.1, x), JETTY + 0.08)


def glazing(mesh: Mesh, house: House, chance_lit: float) -> Paint:
    """A model has three materials at most, so a house has either masonry or lit windows."""
    return LAMPLIGHT if not house.masonry and mesh.random.random() < chance_lit else GLASS


def windows(mesh: Mesh, house: House, length: float, bays: int, *, is_front: bool) -> None:
    for x in spread(bays, length - 0.3):
        if not is_front and house.storeys > 2 and mesh.random.random() < 0.3:
            continue
        with mesh.at(x, 1.1):
            facades.window(mesh, 0.8, 1.2, house.trim, glazing(mesh, house, 0.2))
            if is_front or house.storeys < 3 or not house.timber:
                facades.shutters(mesh, 0.8, 1.2, house.accent)
            if mesh.random.random() < (0.7 if is_front else 0.5 / house.storeys**2):
                facades.flower_box(mesh, 0.8)


def entrance(mesh: Mesh, house: House, bays: int) -> None:
    if house.shop:
        shop_front(mesh, house)
        return
    for index, x in enumerate(spread(bays, house.width - 0.3)):
        if index == bays // 2:
            with mesh.at(x):
                facades.door(mesh, house.accent)
        else:
            with mesh.at(x, 1.1):
                facades.window(mesh, 0.85, 1.3, house.trim, glazing(mesh, house, 0.5), arched=True)
                facades.flower_box(mesh, 0.85)


def shop_front(mesh: Mesh, house: House) -> None:
    display = house.width - 3.6
    with mesh.at(house.width / 2 - 1.4):
        facades.door(mesh, house.accent)
    with mesh.at(-0.95, 0.85):
        facades.window(mesh, display, 1.4, house.accent, glazing(mesh, house, 1))
        with mesh.at(y=1.85):
            facades.awning(mesh, display + 0.6, 1.15, house.accent)
    with mesh.at(house.width / 2 - 0.15, 3.5):
        facades.hanging_sign(mesh, house.accent)


def roof(mesh: Mesh, house: House) -> None:
    width, depth = house.size(house.storeys - 1)
    span, length = (width, depth) if house.facing == "gable" else (depth, width)
    gable = roofs.Gable(span, length, span * 0.62)
    roofs.gable_roof(mesh, gable, house.tiles, house.wall)
    shapes.moulding(mesh, house.trim, span, length, [(0, -0.22), (0.1, -0.2), (0.1, -0.02), (0, 0)])
    for _ in mesh.around(2):
        with mesh.at(z=length / 2):
            attic(mesh, house, gable)
    with mesh.at(span * 0.14, gable.rise * 0.4, -length * 0.3):
        roofs.chimney(mesh, house.masonry or house.wall.shaded(0.85), gable.rise * 0.6 + 0.6)
    inset = span / 2 - 0.55
    for _ in mesh.around(2, start=90):
        for x in spread(2 if house.facing == "eaves" else 1, length * 0.9):
            with mesh.at(x, gable.height(inset), inset):
                roofs.dormer(mesh, house.tiles, house.wall, house.trim)


def attic(mesh: Mesh, house: House, gable: roofs.Gable) -> None:
    with mesh.at(y=0.5):
        facades.window(mesh, 0.75, 1.1, house.trim, arched=not house.timber)
    if not house.timber:
        with mesh.at(y=gable.rise * 0.64):
            facades.round_window(mesh, 0.24, WHITE)
        return
    collar, post = gable.height(gable.span * 0.2), gable.span * 0.15
    timbers = [((-gable.span * 0.2, collar), (gable.span * 0.2, collar), 0.075)]
    timbers.append(((0, collar), (0, gable.rise), 0.06))
    for side in (-1, 1):
        timbers.append(((side * post, 0), (side * post, collar), 0.06))
        timbers.append(((side * post * 2.4, -0.05), (side * post, collar * 0.7), 0.04))
    for start, end, depth in timbers:
        shapes.batten(mesh, house.timber, start, end, 0.16, depth)


CREAM = MATTE.tinted("#fbeccd")
OCHRE = MATTE.tinted("#f7c96e")
ROSE = MATTE.tinted("#f2ac98")
SKY = MATTE.tinted("#aecbdc")
SAGE = MATTE.tinted("#c9d6a4")
APRICOT = MATTE.tinted("#f7c494")
OXBLOOD = MATTE.tinted("#8c3c2e")

HOUSES = {
    "cottage": House(7.2, 6.2, 1, CREAM, SHINGLE, TEAL, "eaves"),
    "workshop": House(6.4, 7.2, 1, CREAM, RUSSET, GREEN, masonry=GRANITE, timber=TIMBER, shop=True),
    "bakery": House(6.6, 6.8, 2, OCHRE, TERRACOTTA, RED, shop=True),
    "grocer": House(7.6, 6.2, 2, ROSE, SLATE, GREEN, "eaves", shop=True),
    "weaver": House(6.2, 6.8, 2, WHITE, TERRACOTTA, BLUE, masonry=SANDSTONE, timber=TIMBER),
    "inn": House(8.2, 6.4, 2, CREAM, RUSSET, GREEN, "eaves", timber=TIMBER, balcony=True),
    "villa": House(8.0, 6.4, 2, APRICOT, TERRACOTTA, TEAL, "eaves", SANDSTONE, balcony=True),
    "merchant": House(6.0, 6.6, 3, CREAM, RUSSET, TEAL, masonry=GRANITE, timber=OXBLOOD),
    "apothecary": House(6.2, 6.4, 3, SKY, TERRACOTTA, BLUE, shop=True),
    "townhouse": House(6.6, 6.2, 3, SAGE, SHINGLE, RED, "eaves", BRICK, balcony=True),
    "guildhall": House(6.2, 6.2, 4, OCHRE, SLATE, RED, masonry=SANDSTONE, timber=TIMBER),
}
