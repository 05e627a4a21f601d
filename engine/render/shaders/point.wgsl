// What a material's shader is given, and where its parameters come from.
#include "appearance.wgsl"
#include "extension.wgsl"
#include "surface.wgsl"

const ENTITY_VALUE_LIMIT = 16u;

// Positions and directions are in the world.
struct Point {
    // A vertex function may change these.
    position: vec3f,
    normal: vec3f,
    color: vec4f,
    uv: vec2f,
    uv2: vec2f,
    extra: vec4f,

    tangent: vec4f,
    local: vec3f,
    origin: vec3f,
    axes: mat3x3f,
    custom: vec4f,
    random: f32,
    time: f32,
    camera: vec3f,
    is_front: bool,
}

struct EntityValues {
    keys: array<u32, ENTITY_VALUE_LIMIT>, // Ends early at a zero.
    values: array<vec4f, ENTITY_VALUE_LIMIT>,
}

@group(3) @binding(1) var<storage> entity_values: array<EntityValues>;
@group(3) @binding(2) var repeating: sampler;
@group(3) @binding(3) var clamped: sampler;

// Which of `entity_values` load_parameters takes in place of the material's. The first has none.
var<private> entity_in_hand: u32;

fn parameter_value(index: u32, key: u32) -> vec4f {
    for (var i = 0u; entity_in_hand != 0u && i < ENTITY_VALUE_LIMIT; i++) {
        let known = entity_values[entity_in_hand].keys[i];
        if known == key {
            return entity_values[entity_in_hand].values[i];
        }
        if known == 0u {
            break;
        }
    }
    return extension.values[index];
}
