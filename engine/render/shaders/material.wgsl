// Materials, and the surface that one gives a fragment.
#include "surface.wgsl"

// Every value that a vertex passes on costs triangle rate. With these false, the driver drops those
// that only textures, or only normal maps, need.
override MAPPED: bool = true;
override BUMPED: bool = true;

const MAP_BASE_COLOR = 0u;
const MAP_METALLIC_ROUGHNESS = 1u;
const MAP_NORMAL = 2u;
const MAP_OCCLUSION = 3u;
const MAP_EMISSIVE = 4u;

// Each coordinate is a dot product with both sets of coordinates, plus an offset.
struct MapTransform {
    u: vec4f,
    v: vec4f,
    offset: vec2f,
}

struct Material {
    base_color: vec4f,
    emissive: vec3f,
    alpha_cutoff: f32,
    metallic: f32,
    roughness: f32,
    normal_scale: f32,
    occlusion_strength: f32,
    maps: u32, // A bit for each that it has.
    is_unlit: u32,
    transforms: array<MapTransform, 5>,
}

@group(2) @binding(0) var<uniform> material: Material;
@group(2) @binding(1) var base_color_map: texture_2d<f32>;
@group(2) @binding(2) var base_color_sampler: sampler;
@group(2) @binding(3) var metallic_roughness_map: texture_2d<f32>;
@group(2) @binding(4) var metallic_roughness_sampler: sampler;
@group(2) @binding(5) var normal_map: texture_2d<f32>;
@group(2) @binding(6) var normal_sampler: sampler;
@group(2) @binding(7) var occlusion_map: texture_2d<f32>;
@group(2) @binding(8) var occlusion_sampler: sampler;
@group(2) @binding(9) var emissive_map: texture_2d<f32>;
@group(2) @binding(10) var emissive_sampler: sampler;

struct Fragment {
    @builtin(position) position: vec4f,
    @location(0) normal: vec3f,
    @location(1) color: vec4f,
    @location(2) tangent: vec4f,
    @location(3) uvs: vec4f,
}

fn has_map(map: u32) -> bool {
    return MAPPED && (material.maps & (1u << map)) != 0u;
}

fn map_uv(map: u32, uvs: vec4f) -> vec2f {
    let transform = material.transforms[map];
    return vec2f(dot(transform.u, uvs), dot(transform.v, uvs)) + transform.offset;
}

fn material_color(vertex_color: vec4f, uvs: vec4f) -> vec4f {
    var color = material.base_color * vertex_color;
    if has_map(MAP_BASE_COLOR) {
        color *= textureSample(base_color_map, base_color_sampler, map_uv(MAP_BASE_COLOR, uvs));
    }
    return color;
}

fn mapped_normal(in: Fragment) -> vec3f {
    let texel = textureSample(normal_map, normal_sampler, map_uv(MAP_NORMAL, in.uvs)).xyz * 2.0 - 1.0;
    let bitangent = cross(in.normal, in.tangent.xyz) * in.tangent.w;
    return (in.tangent.xyz * texel.x + bitangent * texel.y) * material.normal_scale + in.normal * texel.z;
}

// The normals are not yet of unit length.
fn material_surface(in: Fragment, is_front: bool) -> Surface {
    let color = material_color(in.color, in.uvs);
    var surface = Surface(
        color.rgb, color.a, in.normal, in.normal, material.emissive, material.metallic, material.roughness, 1.0,
    );

    if has_map(MAP_METALLIC_ROUGHNESS) {
        let uv = map_uv(MAP_METALLIC_ROUGHNESS, in.uvs);
        let texel = textureSample(metallic_roughness_map, metallic_roughness_sampler, uv);
        surface.roughness *= texel.g;
        surface.metallic *= texel.b;
    }
    if BUMPED && has_map(MAP_NORMAL) {
        surface.normal = mapped_normal(in);
    }
    if has_map(MAP_OCCLUSION) {
        let texel = textureSample(occlusion_map, occlusion_sampler, map_uv(MAP_OCCLUSION, in.uvs));
        surface.occlusion = mix(1.0, texel.r, material.occlusion_strength);
    }
    if has_map(MAP_EMISSIVE) {
        surface.emissive *= textureSample(emissive_map, emissive_sampler, map_uv(MAP_EMISSIVE, in.uvs)).rgb;
    }

    if material.is_unlit != 0u {
        surface = surface_unlit(surface);
    }

    let side = select(-1.0, 1.0, is_front);
    surface.normal *= side;
    surface.face_normal *= side;
    return surface;
}

struct ShadowFragment {
    @builtin(position) position: vec4f,
    @location(0) uvs: vec4f,
    @location(1) alpha: f32,
}

@fragment
fn cutout_shadow_fragment(in: ShadowFragment) {
    if material_color(vec4f(in.alpha), in.uvs).a < material.alpha_cutoff {
        discard;
    }
}
