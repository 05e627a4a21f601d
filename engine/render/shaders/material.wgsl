// Materials, and the surface that one gives a fragment.
#include "appearance.wgsl"
#include "hooks.wgsl"
#include "map_transform.wgsl"
#include "sampling.wgsl"
#include "surface.wgsl"
#include "view.wgsl"

// Every value that a vertex passes on costs triangle rate. With these false, the driver drops those
// that only textures, or only normal maps, need.
override MAPPED: bool = true;
override BUMPED: bool = true;

const MAP_BASE_COLOR = 0u;
const MAP_METALLIC_ROUGHNESS = 1u;
const MAP_NORMAL = 2u;
const MAP_OCCLUSION = 3u;
const MAP_EMISSIVE = 4u;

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
    is_blended: u32,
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

// A vertex on its way to the rasteriser, in world axes.
struct Placed {
    position: vec3f, // From the eye.
    normal: vec3f,
    tangent: vec4f,
    color: vec4f,
    uvs: vec4f,
    flash: u32, // For surface_flashed.

    // The rest is for the hooks alone.
    local: vec3f, // In the mesh's space, at rest.
    axes: mat3x3f,
    origin: vec3f, // From the eye.
    custom: vec4f,
    random: f32,
    values: u32, // Which of `entity_values` are its entity's.
    extra: vec4f,
}

fn with_appearance(plain: Placed, flash: u32, values: u32) -> Placed {
    var placed = plain;
    placed.flash = flash;
    placed.values = entity_of(values);
    placed.random = random_of(values);
    return placed;
}

fn fragment_of(placed: Placed) -> Fragment {
    var out: Fragment;
    out.position = view.to_clip * vec4f(placed.position, 1.0);
    out.normal = placed.normal;
    out.color = placed.color;
    out.flash = placed.flash;
    if BUMPED {
        out.tangent = placed.tangent;
    }
    if MAPPED {
        out.uvs = placed.uvs;
    }
    return extend_fragment(out, placed);
}

fn has_map(map: u32) -> bool {
    return MAPPED && (material.maps & (1u << map)) != 0u;
}

fn material_color(vertex_color: vec4f, uvs: vec4f) -> vec4f {
    var color = material.base_color * vertex_color;
    if has_map(MAP_BASE_COLOR) {
        color *= sample_map(MAP_BASE_COLOR, base_color_map, base_color_sampler, uvs);
    }
    return color;
}

// A normal map may keep only two channels, so the third is worked out from those.
fn mapped_normal(normal: vec3f, tangent: vec4f, texel: vec4f, scale: f32) -> vec3f {
    let slope = texel.xy * 2.0 - 1.0;
    let bitangent = cross(normal, tangent.xyz) * tangent.w;
    return (tangent.xyz * slope.x + bitangent * slope.y) * scale + normal * sqrt(max(1.0 - dot(slope, slope), 1e-4));
}

// The normals are not yet of unit length.
fn material_surface(in: Fragment, is_front: bool) -> Surface {
    let color = material_color(in.color, in.uvs);
    let side = select(-1.0, 1.0, is_front);
    var surface = surface_plain(color.rgb, in.normal * side);
    surface.alpha = color.a;
    surface.emissive = material.emissive;
    surface.metallic = material.metallic;
    surface.roughness = material.roughness;

    if has_map(MAP_METALLIC_ROUGHNESS) {
        let texel = sample_map(MAP_METALLIC_ROUGHNESS, metallic_roughness_map, metallic_roughness_sampler, in.uvs);
        surface.roughness *= texel.g;
        surface.metallic *= texel.b;
    }
    if BUMPED && has_map(MAP_NORMAL) {
        let texel = sample_map(MAP_NORMAL, normal_map, normal_sampler, in.uvs);
        surface.normal = mapped_normal(in.normal, in.tangent, texel, material.normal_scale) * side;
    }
    if has_map(MAP_OCCLUSION) {
        let texel = sample_map(MAP_OCCLUSION, occlusion_map, occlusion_sampler, in.uvs);
        surface.occlusion = mix(1.0, texel.r, material.occlusion_strength);
    }
    if has_map(MAP_EMISSIVE) {
        surface.emissive *= sample_map(MAP_EMISSIVE, emissive_map, emissive_sampler, in.uvs).rgb;
    }

    surface = extend_surface(surface, in, is_front);
    if material.is_unlit != 0u {
        surface = surface_unlit(surface);
    }
    if in.flash != 0u {
        surface = surface_flashed(surface, in.flash);
    }
    return surface;
}

fn is_see_through(surface: Surface) -> bool {
    return surface.alpha < material.alpha_cutoff || surface.transmission > 0.5;
}

// For a pass that needs only the shape. The driver drops all that does not lead to the test.
@fragment
fn cutout_shadow_fragment(in: Fragment, @builtin(front_facing) is_front: bool) {
    if is_see_through(material_surface(in, is_front)) {
        discard;
    }
}
