"""The components that stand for Blender's own lights, cameras, speakers, bodies and world."""

import math

import bpy

from ..properties import Json
from .images import Images, file_of, path_in_project, stored_bytes
from .models import Bounds
from .omissions import note_animation
from .output import Output, rounded
from .tracing import Tracer, mapping_of

FAINTEST_LIGHT = 0.005
"""Of white: where a lamp that has no distance of its own ends."""
WIDEST_SUN = 45
STARTING_GREY = 0.0509
"""The colour of a world that nobody has touched."""
SOUND_SUFFIXES = (".wav", ".ogg", ".flac", ".mp3")
SHAPES = {"CONVEX_HULL": "convex", "CONE": "convex", "COMPOUND": "convex"}


def light(output: Output, item: bpy.types.Object, metres: float) -> Json:
    """Reed's intensity is how bright a white surface gets, a metre away."""
    data = item.data
    power = max(data.energy, 0) * 2 ** getattr(data, "exposure", 0)
    warmth = data.temperature_color if getattr(data, "use_temperature", False) else (1, 1, 1)
    color = [rounded(a * b) for a, b in zip(data.color, warmth, strict=True)]
    fields: Json = {"color": color, "shadows": data.use_shadow}
    if not getattr(data, "normalize", True):
        output.lose(item, "its brightness is as if Normalize were on")
    if data.type == "SUN":
        fields["angular_size"] = round(min(math.degrees(data.angle), WIDEST_SUN), 4)
        return fields | {"type": "directional", "intensity": rounded(power / math.pi)}

    intensity = power * metres**2 / math.pi**2 / (1 if data.type == "AREA" else 4)
    reach = math.sqrt(intensity / FAINTEST_LIGHT)
    reach = data.cutoff_distance * metres if data.use_custom_distance else reach
    fields |= {"type": "point", "intensity": rounded(intensity), "range": rounded(reach)}
    fields["radius"] = rounded(data.shadow_soft_size * metres)
    if data.type == "SPOT":
        outer = math.degrees(data.spot_size) / 2
        inner = outer * (1 - data.spot_blend)
        fields |= {"type": "spot", "inner_angle": round(inner, 4), "outer_angle": round(outer, 4)}
    elif data.type == "AREA":
        output.lose(item, "an area light becomes a wide spot")
        fields |= {"type": "spot", "inner_angle": 0, "outer_angle": 90}
    return fields


def camera(output: Output, item: bpy.types.Object, metres: float) -> Json:
    data, scene = item.data, bpy.context.scene
    render = scene.render
    aspect = (
        render.resolution_x * render.pixel_aspect_x / render.resolution_y / render.pixel_aspect_y
    )
    is_upright = data.sensor_fit == "VERTICAL" or (data.sensor_fit == "AUTO" and aspect < 1)
    share = 1 if is_upright else 1 / aspect
    height = (data.sensor_height if data.sensor_fit == "VERTICAL" else data.sensor_width) * share

    fields: Json = {
        "near": rounded(data.clip_start * metres),
        "far": rounded(data.clip_end * metres),
        "priority": int(item == scene.camera),
    }
    if data.type == "PANO" or data.shift_x or data.shift_y:
        output.lose(item, "a camera's shift and panoramas are left out")
    if data.dof.use_dof:
        output.lose(item, "its depth of field is left out, since Reed's cameras have none")
    if data.type == "ORTHO":
        size = rounded(data.ortho_scale * share * metres)
        return fields | {"projection": "orthographic", "size": size}
    return fields | {"fov": rounded(math.degrees(2 * math.atan(height / 2 / data.lens)))}


def speaker(output: Output, item: bpy.types.Object, paths: dict[object, str]) -> Json:
    """`paths` has the sounds that are copied already."""
    data, sound = item.data, item.data.sound
    if sound and sound not in paths:
        name, contents = file_of(sound), stored_bytes(sound)
        paths[sound] = ""
        if contents and name.suffix.lower() in SOUND_SUFFIXES:
            paths[sound] = path_in_project(output, sound)
            if not paths[sound]:
                paths[sound] = output.asset_path("sounds", name.stem, name.suffix.lower())
                output.write(paths[sound], contents)
        else:
            output.lose(sound, "its file is missing, or is not WAV, Ogg, FLAC or MP3")

    fields = {"volume": rounded(data.volume), "pitch": rounded(data.pitch), "spatial": True}
    return fields | {"sound": paths.get(sound, ""), "autoplay": not data.muted}


def body(item: bpy.types.Object) -> Json:
    """The components for Blender's own rigid body."""
    settings = item.rigid_body
    shape = SHAPES.get(settings.collision_shape, settings.collision_shape.lower())
    finish = {"friction": rounded(settings.friction), "bounce": rounded(settings.restitution)}
    components: Json = {"collider": {"shape": shape} | finish}
    if settings.kinematic:
        components["rigid_body"] = {"type": "kinematic"}
    elif settings.type == "ACTIVE" and settings.enabled:
        components["rigid_body"] = {"mass": rounded(settings.mass)}
    return components


def fit_collider(collider: Json, bounds: Bounds) -> None:
    """Gives it the measures that its shape needs and that it lacks."""
    low, high = bounds
    size = high - low
    shape = str(collider.get("shape", "box")).lower()
    measures: Json = {}
    if shape == "box":
        measures = {"size": [rounded(value) for value in size]}
    elif shape == "sphere":
        measures = {"radius": rounded(max(size) / 2)}
    elif shape in ("capsule", "cylinder"):
        measures = {"radius": rounded(max(size.x, size.z) / 2), "height": rounded(size.y)}
    if measures.keys() - collider.keys():
        collider |= {"offset": [rounded(it) for it in (low + high) / 2]} | measures | collider


def environment(output: Output, images: Images, world: bpy.types.World) -> Json | None:
    """None leaves Reed's own sky."""
    note_animation(output, world)
    tracer = Tracer(output, world)
    surface = tracer.surface()
    shader = surface.shader if surface else None
    source = shader.before("Color") if shader else None
    if source and source.type == "TEX_SKY":
        output.lose(world, "Reed's own sky takes the place of its Sky Texture")
        return None

    color = tracer.trace(shader.input("Color", "Base Color")) if shader else None
    strength = tracer.trace(shader.input("Strength")).factor[0] if shader else 1
    fields: Json = {"intensity": rounded(strength), "ambient": 1}
    if color and color.texture:
        mapping, _ = mapping_of(color.texture)
        turn = math.degrees(mapping.value("Rotation")[2]) if mapping else 0
        sky = images.whole(color.texture.data.image, is_sky=True)

        # The middle of the image is at +X in Blender, and at -Z in Reed.
        return fields | {"sky": sky, "rotation": round(-90 - turn, 4)} if sky else None

    flat = [rounded(value) for value in (color.factor if color else world.color)]
    if strength == 1 and all(abs(value - STARTING_GREY) < 1e-3 for value in flat):
        return None
    return fields | {
        "zenith": flat,
        "horizon": flat,
        "ground": flat,
        "clouds": 0,
        "follows_sun": False,
    }
