"""Shader nodes as Reed's materials: a factor and at most one image for each input."""

import math
from dataclasses import dataclass, replace

import bpy
from bpy.types import Node, NodeSocket

from ..properties import Json
from .images import ALPHA, BLUE, GREEN, RED, Channel, Images
from .omissions import note_animation
from .output import Output

SURFACES = (
    "BSDF_PRINCIPLED",
    "BSDF_DIFFUSE",
    "BSDF_GLOSSY",
    "BSDF_GLASS",
    "EMISSION",
    "BACKGROUND",
)
SEPARATORS = ("SEPRGB", "SEPARATE_COLOR")
PLAIN_GREY = [0.8, 0.8, 0.8, 1]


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
        return Input(
            tuple(a * b for a, b in zip(self.factor, other.factor, strict=True)),
            self.texture or other.texture,
            self.place if self.texture else other.place,
            other.colors if self.colors is None else self.colors,
        )

    def channel(self, usual: int) -> Channel | None:
        place = usual if self.place is None else self.place
        return Channel(self.texture.image, place) if self.texture else None

    def clamped(self) -> list[float]:
        return [min(max(value, 0), 1) for value in self.factor]


@dataclass(frozen=True)
class Material:
    number: int
    """Its place in the answer."""
    colors: str | None = None
    """As an Input's."""
    coordinates: str = ""
    """The name of the UV map, if it is not the main one."""
    extension: str = "REPEAT"
    interpolation: str = "Linear"


def source_of(socket: NodeSocket | None) -> NodeSocket | None:
    """The output that feeds an input, past reroutes."""
    while socket and socket.is_linked and not socket.links[0].is_muted:
        output = socket.links[0].from_socket
        if output.node.type != "REROUTE":
            return output
        socket = output.node.inputs[0]
    return None


def node_at(socket: NodeSocket | None) -> Node | None:
    source = source_of(socket)
    return source.node if source else None


def input_of(node: Node, *names: str) -> NodeSocket | None:
    """By any of the names that versions of Blender have for it."""
    return next((it for it in node.inputs if it.enabled and it.name in names), None)


def constant(socket: NodeSocket) -> Input:
    value = socket.default_value
    return Input((value,) * 3 if isinstance(value, float) else tuple(value)[:3])


def output_of(block: bpy.types.Material | bpy.types.World) -> Node | None:
    """From Blender 5 on, nodes are always used."""
    if not block.node_tree or (bpy.app.version < (5, 0) and not block.use_nodes):
        return None
    return block.node_tree.get_output_node("EEVEE") or block.node_tree.get_output_node("CYCLES")


def surface_of(block: bpy.types.Material | bpy.types.World) -> Node | None:
    output = output_of(block)
    return node_at(output.inputs["Surface"]) if output else None


class Tracer:
    """Follows the links of one material or world."""

    def __init__(self, output: Output, block: bpy.types.ID) -> None:
        self.output, self.block = output, block

    def note_other_outputs(self) -> None:
        node = output_of(self.block)
        for socket in node.inputs if node else ():
            if socket.name != "Surface" and source_of(socket):
                self.output.lose(self.block, f'"{socket.name}" is left out; only "Surface" is read')

    def shader(self, node: Node | None) -> Node | None:
        """Of a mix of shaders, the first that Reed has the like of."""
        if node and node.type in ("MIX_SHADER", "ADD_SHADER"):
            parts = (self.shader(node_at(it)) for it in node.inputs if it.type == "SHADER")
            first = next(filter(None, parts), None)
            if first:
                self.output.lose(self.block, f'of its mixed shaders, only "{first.name}" is used')
            return first
        return node if node and node.type in SURFACES else None

    def trace(self, socket: NodeSocket | None, absent: float = 1) -> Input:
        source = source_of(socket)
        if socket is None or source is None:
            return constant(socket) if socket else Input((absent,) * 3)

        traced = self.trace_node(source)
        if traced is None:
            what = f'the node "{source.node.name}", which feeds "{socket.name}",'
            self.output.lose(self.block, f"{what} is left out; bake it to an image")
        return traced or constant(socket)

    def trace_node(self, source: NodeSocket) -> Input | None:
        node = source.node
        if node.type in ("TEX_IMAGE", "TEX_ENVIRONMENT") and node.image:
            return Input(texture=node, place=ALPHA if source.name == "Alpha" else None)
        if node.type in ("RGB", "VALUE"):
            return constant(source)
        if node.type == "VERTEX_COLOR":
            return Input(colors=node.layer_name)
        if node.type == "ATTRIBUTE":
            return Input(colors=node.attribute_name)
        if node.type in SEPARATORS:
            whole, place = self.trace(node.inputs[0]), list(node.outputs).index(source)
            return replace(whole, factor=(whole.factor[place],) * 3, place=place)

        inputs = [it for it in node.inputs if it.enabled]
        if node.type == "MATH" and node.operation == "MULTIPLY":
            return self.trace(inputs[0]).times(self.trace(inputs[1]))
        if node.type == "MATH" and node.operation in ("GREATER_THAN", "ROUND"):
            cutoff = 0.5 if node.operation == "ROUND" else self.trace(inputs[1]).factor[0]
            return replace(self.trace(inputs[0]), cutoff=cutoff)
        if node.type in ("MIX_RGB", "MIX") and node.blend_type == "MULTIPLY":
            share, second = self.trace(inputs[0]).factor[0], self.trace(inputs[2])
            factor = tuple(1 + share * (value - 1) for value in second.factor)
            return self.trace(inputs[1]).times(replace(second, factor=factor))
        return None


def mapping_of(texture: Node) -> tuple[Node | None, Node | None]:
    """The Mapping node before an image, and the node that gives its coordinates."""
    before = node_at(texture.inputs["Vector"])
    if before and before.type == "MAPPING":
        return before, node_at(before.inputs["Vector"])
    return None, before


def placing_of(texture: Node) -> object:
    """Equal for two images that lie on a mesh in the same way."""
    mapping, source = mapping_of(texture)
    values = [tuple(it.default_value) for it in mapping.inputs[1:]] if mapping else None
    return values, getattr(source, "uv_map", ""), getattr(texture, "extension", "REPEAT")


class Materials:
    def __init__(self, output: Output, images: Images) -> None:
        self.output, self.images = output, images
        self.known: dict[bpy.types.Material | None, Material] = {}

    def get(self, material: bpy.types.Material | None) -> Material:
        material = material.original if material else None
        if material not in self.known:
            fields: Json = {"base_color": PLAIN_GREY, "two_sided": True}
            known = Material(len(self.output.materials))
            if material:
                known = self.read(material, fields, known)
            name = material.name if material else "Default"
            self.output.materials.append(
                {"name": name, "fields": fields, "is_painted": known.colors is not None}
                | {"extension": known.extension, "interpolation": known.interpolation}
            )
            self.known[material] = known
        return self.known[material]

    def read(self, material: bpy.types.Material, fields: Json, known: Material) -> Material:
        fields["two_sided"] = not material.use_backface_culling
        tracer, surface = Tracer(self.output, material), surface_of(material)
        note_animation(self.output, material)
        tracer.note_other_outputs()
        shader = tracer.shader(surface)
        if shader is None:
            if surface:
                self.output.lose(material, f'its shader "{surface.name}" becomes a plain colour')
            fields["base_color"] = [*Input(tuple(material.diffuse_color)[:3]).clamped(), 1]
            fields["metallic"], fields["roughness"] = material.metallic, material.roughness
            return known

        color = tracer.trace(input_of(shader, "Base Color", "Color"))
        inputs = [color, self.read_color(material, tracer, shader, color, fields)]
        if shader.type in ("EMISSION", "BACKGROUND"):
            self.read_glow(tracer.trace(shader.inputs["Strength"]), color, fields)
        else:
            inputs += self.read_finish(material, tracer, shader, fields)
            self.read_lobes(material, tracer, shader, fields)
            inputs += self.read_normals(material, tracer, shader, fields)
            inputs.append(self.read_emission(tracer, shader, fields))

        known = replace(known, colors=color.colors)
        textures = [it.texture for it in inputs if it.texture]
        return self.read_sampling(material, textures, fields, known) if textures else known

    def read_sampling(
        self, material: bpy.types.Material, textures: list[Node], fields: Json, known: Material
    ) -> Material:
        first = textures[0]
        for other in textures:
            if placing_of(other) != placing_of(first):
                what = f'"{other.name}" is mapped as "{first.name}" is'
                self.output.lose(material, f"{what}, since a material has one mapping")

        extension = getattr(first, "extension", "REPEAT")
        if extension == "CLIP":
            self.output.lose(
                material, f'"{first.name}" extends its edge, since Reed cannot clip it'
            )
        coordinates = self.read_mapping(material, first, fields)
        return replace(
            known, coordinates=coordinates, extension=extension, interpolation=first.interpolation
        )

    def read_color(
        self, material: bpy.types.Material, tracer: Tracer, shader: Node, color: Input, fields: Json
    ) -> Input:
        """Gives the alpha."""
        alpha = tracer.trace(input_of(shader, "Alpha"))
        method = getattr(material, "surface_render_method", None) or material.blend_method
        if method == "OPAQUE" or not (alpha.texture or alpha.factor[0] < 1):
            alpha = Input()
        elif alpha.cutoff is not None:
            fields["alpha_mode"], fields["alpha_cutoff"] = "cutout", alpha.cutoff
        elif method == "CLIP" or (method in ("HASHED", "DITHERED") and alpha.texture):
            fields["alpha_mode"] = "cutout"
            fields["alpha_cutoff"] = material.alpha_threshold if method == "CLIP" else 0.5
        else:
            fields["alpha_mode"] = "blend"

        channels = [color.channel(place) for place in (RED, GREEN, BLUE)] + [alpha.channel(RED)]
        fields["base_color"] = [*color.clamped(), alpha.clamped()[0]]
        fields["base_color_map"] = self.images.packed(material.name, channels, is_color=True)
        return alpha

    def read_glow(self, strength: Input, color: Input, fields: Json) -> None:
        """For a shader that takes no light."""
        if strength.factor[0] <= 1:
            fields["base_color"][:3] = color.times(strength).clamped()
            fields["unlit"] = True
        else:
            fields |= {"emissive": color.clamped(), "emissive_strength": strength.factor[0]}
            fields |= {"emissive_map": fields["base_color_map"], "roughness": 1}
            fields["base_color"][:3] = [0, 0, 0]

    def read_finish(
        self, material: bpy.types.Material, tracer: Tracer, shader: Node, fields: Json
    ) -> list[Input]:
        is_matte = shader.type == "BSDF_DIFFUSE"
        roughness = Input() if is_matte else tracer.trace(input_of(shader, "Roughness"))
        metallic = tracer.trace(input_of(shader, "Metallic"), float(shader.type == "BSDF_GLOSSY"))
        channels = [None, roughness.channel(GREEN), metallic.channel(BLUE)]

        # An image that is used as it is has something in the other channel too.
        if roughness.texture and not metallic.texture and metallic.factor[0] > 0:
            channels[RED] = roughness.channel(GREEN)
        if metallic.texture and not roughness.texture:
            channels[RED] = metallic.channel(BLUE)
        fields["roughness"], fields["metallic"] = roughness.clamped()[0], metallic.clamped()[0]
        fields["metallic_roughness_map"] = self.images.packed(
            f"{material.name}_finish", channels, is_color=False
        )
        return [roughness, metallic]

    def read_lobes(
        self, material: bpy.types.Material, tracer: Tracer, shader: Node, fields: Json
    ) -> None:
        def amount(*names: str, absent: float = 0) -> float:
            traced = tracer.trace(input_of(shader, *names), absent)
            if traced.texture:
                self.output.lose(material, f'the image that feeds "{names[0]}" is left out')
            return absent if traced.texture else traced.factor[0]

        is_glass = shader.type == "BSDF_GLASS"
        if transmission := amount("Transmission", "Transmission Weight", absent=float(is_glass)):
            fields |= {"transmission": transmission, "ior": max(amount("IOR", absent=1.5), 1)}
        if coat := amount("Clearcoat", "Coat Weight"):
            fields["clear_coat"] = coat
            fields["clear_coat_roughness"] = amount("Clearcoat Roughness", "Coat Roughness")
        if sheen := amount("Sheen", "Sheen Weight"):
            fields["sheen"] = [sheen] * 3
            fields["sheen_roughness"] = amount("Sheen Roughness", absent=0.5)
        if anisotropy := amount("Anisotropic"):
            fields["anisotropy"] = anisotropy
            fields["anisotropy_angle"] = 360 * amount("Anisotropic Rotation")

        # Blender's half is an ordinary surface, as Reed's one is.
        specular = 2 * amount("Specular", "Specular IOR Level", absent=0.5)
        fields |= {"specular": min(specular, 1), "specular_color": [max(specular, 1)] * 3}
        if amount("Subsurface", "Subsurface Weight"):
            self.output.lose(material, "its subsurface scattering is left out")

    def read_normals(
        self, material: bpy.types.Material, tracer: Tracer, shader: Node, fields: Json
    ) -> list[Input]:
        node = node_at(input_of(shader, "Normal"))
        if node is None:
            return []
        if node.type != "NORMAL_MAP" or node.space != "TANGENT":
            self.output.lose(material, f'"{node.name}" is left out; bake it to a normal map')
            return []

        normals = tracer.trace(node.inputs["Color"])
        if normals.texture:
            fields["normal_map"] = self.images.whole(normals.texture.image, is_color=False)
            fields["normal_strength"] = tracer.trace(node.inputs["Strength"]).factor[0]
        return [normals]

    def read_emission(self, tracer: Tracer, shader: Node, fields: Json) -> Input:
        color = tracer.trace(input_of(shader, "Emission", "Emission Color"), absent=0)
        strength = tracer.trace(input_of(shader, "Emission Strength")).factor[0]
        peak = max(*color.factor, 1)
        if strength > 0 and any(color.factor):
            fields["emissive"] = [max(value, 0) / peak for value in color.factor]
            fields["emissive_strength"] = strength * peak
            fields["emissive_map"] = self.images.whole(color.texture.image) if color.texture else ""
        return color

    def read_mapping(self, material: bpy.types.Material, texture: Node, fields: Json) -> str:
        """All of a material's images follow its first. Gives the name of that one's UV map."""
        mapping, source = mapping_of(texture)
        if mapping:
            scale, offset = (mapping.inputs[name].default_value for name in ("Scale", "Location"))
            (across, up), (left, bottom) = scale[:2], offset[:2]
            if mapping.vector_type == "TEXTURE" and across and up:
                across, up, left, bottom = 1 / across, 1 / up, -left / across, -bottom / up
            fields["tiling"], fields["offset"] = [across, up], [left, 1 - up - bottom]
            if not math.isclose(mapping.inputs["Rotation"].default_value.z, 0, abs_tol=1e-6):
                self.output.lose(material, f'the rotation of "{mapping.name}" is left out')

        socket = source_of((mapping or texture).inputs["Vector"])
        if socket and socket.name != "UV":
            self.output.lose(material, f'it uses the UV map in place of "{socket.name}"')
        return str(source.uv_map) if source and source.type == "UVMAP" else ""
