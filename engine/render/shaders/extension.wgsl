// What a material has beyond material.wgsl, if it has a shader or further lobes.
#include "map_transform.wgsl"

const LOBE_MAP_COUNT = 10u;
const SHEEN_TABLE_SIDE = 8u;

struct Extension {
    specular_color: vec3f,
    specular: f32,
    sheen: vec3f,
    sheen_roughness: f32,
    absorption: vec3f,
    thickness: f32,
    transmission: f32,
    ior: f32,
    anisotropy: f32,
    anisotropy_angle: f32,
    clear_coat: f32,
    clear_coat_roughness: f32,
    clear_coat_normal_scale: f32,
    maps: u32, // A bit for each that it has.
    transforms: array<MapTransform, LOBE_MAP_COUNT>,
    values: array<vec4f, 32>,
    sheen_albedos: array<vec4f, SHEEN_TABLE_SIDE * SHEEN_TABLE_SIDE / 4u>,
}

@group(3) @binding(0) var<uniform> extension: Extension;
