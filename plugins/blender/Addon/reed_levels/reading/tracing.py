"""What feeds a shader's input, as far as a factor and one image can say it."""

from dataclasses import dataclass, replace

import bpy

from .images import ALPHA, Channel
from .nodes import Node, Socket, output_of
from .output import Output

METALS = ("BSDF_GLOSSY", "BSDF_METALLIC")
UNLIT = ("EMISSION", "BACKGROUND")
SURFACES = ("BSDF_PRINCIPLED", "BSDF_DIFFUSE", "BSDF_GLASS", *METALS, *UNLIT)
SEPARATORS = ("SEPRGB", "SEPARATE_COLOR")
MIXES = ("MIX_RGB", "MIX")
ADJUSTMENTS = ("HUE_SAT", "CURVE_RGB", "BRIGHTCONTRAST", "GAMMA")


@dataclass(frozen=True)
class Input:
    """A product of a constant, an image and the mesh's colours."""

    factor: tuple[float, ...] = (1, 1, 1)
    texture: Node | None = None
    place: int | None = None
    """The one channel of the image that is used."""
    colors: str | None = None
    """The name of an attribute, which is empty for the mesh's main one."""
    cutoff: float | None = None
    """Below this it is 0, and above it 1."""

    def times(self, other: "Input") -> "Input":
        mapped = self if self.texture else other
        return replace(
            mapped,
            factor=tuple(a * b for a, b in zip(self.factor, other.factor, strict=True)),
            colors=other.colors if self.colors is None else self.colors,
        )

    def channel(self, usual: int) -> Channel | None:
        place = usual if self.place is None else self.place
        return Channel(self.texture.data.image, place) if self.texture else None

    def clamped(self) -> list[float]:
        return [min(max(value, 0), 1) for value in self.factor]


@dataclass(frozen=True)
class Surface:
    shader: Node
    opacity: Input
    """What mixing it with Transparent shaders leaves of it."""


class Tracer:
    """Follows the links of one material or world."""

    def __init__(self, output: Output, block: bpy.types.Material | bpy.types.World) -> None:
        self.output, self.block = output, block

    def surface(self) -> Surface | None:
        """Warns of what else feeds the output."""
        output = output_of(self.block)
        for socket in output.inputs if output else ():
            if socket.data.name != "Surface" and socket.source():
                what = f'"{socket.data.name}" is left out'
                self.output.lose(self.block, f'{what}; only "Surface" is read')

        node = output.before("Surface") if output else None
        surface = self.shader(node)
        if node and not surface:
            self.output.lose(self.block, f'its shader "{node.name}" becomes a plain colour')
        return surface

    def shader(self, node: Node | None) -> Surface | None:
        """Of a mix of shaders, the first that Reed has the like of."""
        if node is None or node.type not in ("MIX_SHADER", "ADD_SHADER"):
            return Surface(node, Input()) if node and node.type in SURFACES else None

        sources = [it.source() for it in node.inputs[-2:]]
        parts = [it.node if it else None for it in sources]
        first = next(filter(None, map(self.shader, parts)), None)
        if first is None:
            return None

        clear = [place for place, it in enumerate(parts) if it and it.type == "BSDF_TRANSPARENT"]
        share = self.follow(node.inputs[0]) if clear and node.type == "MIX_SHADER" else None
        if share and clear == [1]:
            share = None if share.texture else replace(share, factor=(1 - share.factor[0],) * 3)
        if share and share.colors is None:
            return replace(first, opacity=first.opacity.times(share))
        self.output.lose(self.block, f'of its mixed shaders, only "{first.shader.name}" is used')
        return first

    def trace(self, socket: Socket | None, absent: float = 1) -> Input:
        if socket is None:
            return Input((absent,) * 3)

        traced = self.follow(socket)
        if traced is None:
            self.note(socket.origin().node, f'which feeds "{socket.data.name}"')
        return traced or Input(socket.value())

    def note(self, node: Node, role: str) -> None:
        what = f'the node "{node.name}", {role}, is left out'
        self.output.lose(self.block, f"{what}; bake it to an image")

    def follow(self, socket: Socket) -> Input | None:
        """None where nothing in Reed is like it."""
        source = socket.origin()
        node, data, inputs = source.node, source.node.data, source.node.inputs
        if not source.data.is_output or node.type in ("RGB", "VALUE"):
            return Input(source.value())
        if node.type in ("TEX_IMAGE", "TEX_ENVIRONMENT") and data.image:
            return Input(texture=node, place=ALPHA if source.data.name == "Alpha" else None)
        if node.type == "VERTEX_COLOR":
            return Input(colors=data.layer_name)
        if node.type == "ATTRIBUTE":
            return Input(colors=data.attribute_name)
        if node.type in SEPARATORS:
            whole, place = self.trace(inputs[0]), list(data.outputs).index(source.data)
            return replace(whole, factor=(whole.factor[place],) * 3, place=place)
        if node.type in ADJUSTMENTS:
            self.note(node, "which adjusts a colour")
            return self.trace(node.input("Color"))
        if node.type == "MATH":
            return self.follow_math(data.operation, inputs)
        return self.follow_mix(node) if node.type in MIXES else None

    def follow_math(self, operation: str, inputs: list[Socket]) -> Input | None:
        if operation == "MULTIPLY":
            return self.trace(inputs[0]).times(self.trace(inputs[1]))
        if operation in ("GREATER_THAN", "ROUND"):
            cutoff = 0.5 if operation == "ROUND" else self.trace(inputs[1]).factor[0]
            return replace(self.trace(inputs[0]), cutoff=cutoff)
        return None

    def follow_mix(self, node: Node) -> Input:
        share, first, second = node.inputs
        is_color = getattr(node.data, "data_type", "RGBA") == "RGBA"
        if not is_color or node.data.blend_type != "MULTIPLY":
            self.note(node, "but for its first input")
            return self.trace(first)

        amount, other = self.trace(share).factor[0], self.trace(second)
        factor = tuple(1 + amount * (value - 1) for value in other.factor)
        return self.trace(first).times(replace(other, factor=factor))


def mapping_of(texture: Node) -> tuple[Node | None, Node | None]:
    """The Mapping node before an image, and the node that gives its coordinates."""
    before = texture.before("Vector")
    if before and before.type == "MAPPING":
        return before, before.before("Vector")
    return None, before
