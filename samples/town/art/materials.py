"""The materials that all models share, and the palette that tints them."""

from dataclasses import dataclass

Color = tuple[float, float, float]


@dataclass(frozen=True)
class Material:
    """A glTF material. Textures are nearly grey, so that vertex colours choose the hue."""

    name: str
    texture: str | None = None
    normal_map: str | None = None
    tile_size: float = 1.0
    roughness: float = 0.9
    metallic: float = 0.0
    emission: Color | None = None
    opacity: float = 1.0
    cut_out: bool = False

    def tinted(self, srgb: str) -> "Paint":
        return Paint(self, linear(srgb))


@dataclass(frozen=True)
class Paint:
    """A material and the vertex colour that multiplies it."""

    material: Material
    color: Color

    def shaded(self, factor: float) -> "Paint":
        return Paint(self.material, scaled(self.color, factor))


def linear(srgb: str) -> Color:
    """Converts "#rrggbb" to linear light."""
    red, green, blue = (
        value / 12.92 if value <= 0.04045 else ((value + 0.055) / 1.055) ** 2.4
        for value in (byte / 255 for byte in bytes.fromhex(srgb[1:]))
    )
    return red, green, blue


def scaled(color: Color, factor: float) -> Color:
    return color[0] * factor, color[1] * factor, color[2] * factor


def mix(start: Color, end: Color, amount: float) -> Color:
    amount = min(max(amount, 0.0), 1.0)
    red, green, blue = (low + (high - low) * amount for low, high in zip(start, end, strict=True))
    return red, green, blue


MATTE = Material("matte", "mottle.jpg", tile_size=3.0)
MASONRY = Material("masonry", "masonry.jpg", "masonry_normal.jpg", tile_size=3.2)
TILES = Material("roof_tiles", "tiles.jpg", "tiles_normal.jpg", tile_size=3.0, roughness=0.75)
COBBLES = Material("cobbles", "cobbles.jpg", "cobbles_normal.jpg", tile_size=5.0, roughness=0.8)
GRASS = Material("grass", "grass.jpg", tile_size=9.0, roughness=1.0)
FOLIAGE = Material("foliage", roughness=1.0)
LEAVES = Material("leaves", "leaves.png", roughness=1.0, cut_out=True)
METAL = Material("metal", roughness=0.42, metallic=1.0)
GLOW = Material("glow", roughness=0.4, emission=(1.0, 0.52, 0.12))
WATER = Material("water", roughness=0.08, opacity=0.65)

TIMBER = MATTE.tinted("#6e4b33")
WOOD = MATTE.tinted("#b0814f")
STONE = MATTE.tinted("#d8ccb6")
WHITE = MATTE.tinted("#fbf5e6")
SOOT = MATTE.tinted("#34302f")
RED = MATTE.tinted("#c4473a")
BLUE = MATTE.tinted("#4a7fb0")
TEAL = MATTE.tinted("#418f8a")
GREEN = MATTE.tinted("#57844a")
YELLOW = MATTE.tinted("#f2bb45")
ORANGE = MATTE.tinted("#f08a35")
PINK = MATTE.tinted("#ee7fa0")
SHRUB = MATTE.tinted("#5f9638")
GLASS = MATTE.tinted("#5d86a8")
LAMPLIGHT = GLOW.tinted("#5c4020")
IRON = METAL.tinted("#565c62")
BRONZE = METAL.tinted("#d9a55c")
SANDSTONE = MASONRY.tinted("#f0dcba")
GRANITE = MASONRY.tinted("#d2ccc2")
BRICK = MASONRY.tinted("#d98f6c")
TERRACOTTA = TILES.tinted("#e27a48")
RUSSET = TILES.tinted("#c25a40")
SHINGLE = TILES.tinted("#b5805a")
SLATE = TILES.tinted("#6f86a3")
VERDIGRIS = TILES.tinted("#66ad9a")
