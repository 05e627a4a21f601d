// The lights of a frame, as every shader that needs them declares them.
#include "light.wgsl"

const SUN_LIMIT = 4u;
const CASCADE_COUNT = 4u;

struct Sun {
    direction: vec3f, // Towards it.
    color: vec3f,
}

struct Lighting {
    suns: array<Sun, SUN_LIMIT>, // Only the first has shadows.
    cascades: array<mat4x4f, CASCADE_COUNT>,
    cascade_ends: vec4f, // Distances ahead; zeros when there are no shadows.
    cascade_texels: vec4f, // In metres.
    sun_count: u32,
    light_count: u32,
    ambient: f32,
}

@group(0) @binding(1) var<uniform> lighting: Lighting;
@group(0) @binding(2) var<storage> lights: array<Light>;
