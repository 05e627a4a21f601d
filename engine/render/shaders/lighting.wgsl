// The lights of a frame, as every shader that needs them declares them.
#include "light.wgsl"

const SUN_LIMIT = 4u;
const CASCADE_COUNT = 4u;

// What a pipeline is compiled to handle. Each is also switched by the uniforms below.
const HAS_LAMPS = 1u;
const HAS_SUN_SHADOWS = 2u;
const HAS_LAMP_SHADOWS = 4u;
const HAS_SOFT_SHADOWS = 8u;
const HAS_OCCLUSION = 16u;
const HAS_PROBES = 32u;
const HAS_FOG = 64u;
const HAS_MORE_SUNS = 128u;
override LIGHT_FEATURES: u32 = 255u;

struct Sun {
    direction: vec3f, // Towards it.
    color: vec3f,
    casts_shadows: f32, // One or zero, whether or not the settings let it.
}

struct FogLayer {
    color: vec3f,
    density: f32, // For each metre, at `height` and below.
    height: f32,
    thickness: f32, // The climb over which it thins by a factor of e.
    start: f32,
    sun_glow: f32,
    sky_cover: f32,
}

struct Lighting {
    suns: array<Sun, SUN_LIMIT>, // Only the first has shadows.
    cascades: array<mat4x4f, CASCADE_COUNT>,
    cascade_ends: vec4f, // Distances ahead; zeros when there are no shadows.
    cascade_texels: vec4f, // In metres.
    fog: FogLayer,
    ambient: vec3f,
    sun_count: u32,
    light_count: u32,
    sun_radius: f32, // As a tangent.
    shadow_filter: u32,
    occlusion_scale: f32, // Texels of `screen_occlusion` for each pixel; zero when there is none.
    occlusion_radius: f32,
    probe_box_count: u32,
}

@group(0) @binding(1) var<uniform> lighting: Lighting;
@group(0) @binding(2) var<storage> lights: array<Light>;

fn has_feature(feature: u32) -> bool {
    return (LIGHT_FEATURES & feature) != 0u;
}
