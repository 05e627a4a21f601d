"""Shader nodes as Reed's materials: a factor and at most one image for each input."""

import math
from dataclasses import dataclass, replace

import bpy

from ..properties import Json
from .images import BLUE, GREEN, RED, Images
from .nodes import Node
from .omissions import note_animation
from .output import Output
from .tracing import METALS, UNLIT, Input, Surface, Tracer, mapping_of

PLAIN_GREY = [0.8, 0.8, 0.8, 1]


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


def placing_of(texture: Node) -> object:
    """Equal for two images that lie on a mesh in the same way."""
    mapping, source = mapping_of(texture)
    values = [mapping.value(it) for it in ("Location", "Rotation", "Scale")] if mapping else None
    coordinates = getattr(source.data, "uv_map", "") if source else ""
    return values, coordinates, getattr(texture.data, "extension", "REPEAT")


def blend_method(material: bpy.types.Material) -> str:
    """Cycles shows alpha whatever the method, which is Eevee's setting."""
    method = str(getattr(material, "surface_render_method", None) or material.blend_method)
    is_ignored = method == "OPAQUE" and bpy.context.scene.render.engine == "CYCLES"
    return "HASHED" if is_ignored else method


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
        note_animation(self.output, material)
        tracer = Tracer(self.output, material)
        surface = tracer.surface()
        if surface is None:
            fields["base_color"] = [*Input(tuple(material.diffuse_color)[:3]).clamped(), 1]
            fields["metallic"], fields["roughness"] = material.metallic, material.roughness
            return known

        shader = surface.shader
        color = tracer.trace(shader.input("Base Color", "Color"))
        inputs = [color, self.read_color(material, tracer, surface, color, fields)]
        if shader.type in UNLIT:
            self.read_glow(tracer.trace(shader.input("Strength")), color, fields)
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

        extension = getattr(first.data, "extension", "REPEAT")
        if extension == "CLIP":
            self.output.lose(
                material, f'"{first.name}" extends its edge, since Reed cannot clip it'
            )
        coordinates = self.read_mapping(material, first, fields)
        return replace(
            known,
            coordinates=coordinates,
            extension=extension,
            interpolation=first.data.interpolation,
        )

    def read_color(
        self,
        material: bpy.types.Material,
        tracer: Tracer,
        surface: Surface,
        color: Input,
        fields: Json,
    ) -> Input:
        """Gives the alpha."""
        alpha = tracer.trace(surface.shader.input("Alpha")).times(surface.opacity)
        method = blend_method(material)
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
        roughness = Input() if is_matte else tracer.trace(shader.input("Roughness"))
        metallic = tracer.trace(shader.input("Metallic"), float(shader.type in METALS))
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
            traced = tracer.trace(shader.input(*names), absent)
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
        node = shader.before("Normal")
        while node and (node.type != "NORMAL_MAP" or node.data.space != "TANGENT"):
            self.output.lose(material, f'"{node.name}" is left out; bake it to a normal map')
            node = node.before("Normal") if node.type == "BUMP" else None
        if node is None:
            return []
        if getattr(node.data, "convention", "OPENGL") != "OPENGL":
            self.output.lose(material, f'"{node.name}" is read as OpenGL\'s; invert its green')

        normals = tracer.trace(node.input("Color"))
        if normals.texture:
            fields["normal_map"] = self.images.whole(normals.texture.data.image, is_color=False)
            fields["normal_strength"] = tracer.trace(node.input("Strength")).factor[0]
        return [normals]

    def read_emission(self, tracer: Tracer, shader: Node, fields: Json) -> Input:
        color = tracer.trace(shader.input("Emission", "Emission Color"), absent=0)
        strength = tracer.trace(shader.input("Emission Strength")).factor[0]
        peak = max(*color.factor, 1)
        if strength > 0 and any(color.factor):
            fields["emissive"] = [max(value, 0) / peak for value in color.factor]
            fields["emissive_strength"] = strength * peak
            if color.texture:
                fields["emissive_map"] = self.images.whole(color.texture.data.image)
        return color

    def read_mapping(self, material: bpy.types.Material, texture: Node, fields: Json) -> str:
        """All of a material's images follow its first. Gives the name of that one's UV map."""
        mapping, source = mapping_of(texture)
        if mapping:
            scale, offset = mapping.value("Scale"), mapping.value("Location")
            (across, up), (left, bottom) = scale[:2], offset[:2]
            if mapping.data.vector_type == "TEXTURE" and across and up:
                across, up, left, bottom = 1 / across, 1 / up, -left / across, -bottom / up
            fields["tiling"], fields["offset"] = [across, up], [left, 1 - up - bottom]
            if not math.isclose(mapping.value("Rotation")[2], 0, abs_tol=1e-6):
                self.output.lose(material, f'the rotation of "{mapping.name}" is left out')

        socket = (mapping or texture).source("Vector")
        if socket and socket.data.name != "UV":
            self.output.lose(material, f'it uses the UV map in place of "{socket.data.name}"')
        return str(source.data.uv_map) if source and source.type == "UVMAP" else ""
