// Meshes and their materials: the vertex stage, and the surface at a fragment.
#include "deform.wgsl"
#include "object.wgsl"
#include "surface.wgsl"
#include "view.wgsl"

// Every value that a vertex passes on costs triangle rate. With these false, the driver drops those
// that only textures, or only normal maps, need.
override MAPPED: bool = true;
override BUMPED: bool = true;
override MIRRORED: bool = false; // The objects' transforms have a negative determinant.
override DEFORMED: bool = true; // Some objects may be skinned or morphed.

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

@group(1) @binding(0) var<storage> objects: array<Object>;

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

struct Vertex {
    @builtin(vertex_index) index: u32,
    @location(0) object: u32,
    @location(1) position: vec3f,
    @location(2) normal: vec2f,
    @location(3) tangent: vec4f,
    @location(4) uvs: vec4f,
    @location(5) color: vec4f,
}

struct Fragment {
    @builtin(position) position: vec4f,
    @location(0) normal: vec3f,
    @location(1) color: vec4f,
    @location(2) tangent: vec4f,
    @location(3) uvs: vec4f,
}

// In the object's space.
fn posed_corner(object: Object, vertex_index: u32, rest: Corner) -> Corner {
    if DEFORMED && object.deformation != NO_DEFORMATION {
        return deform(rest, vertex_index, object.deformation);
    }
    return rest;
}

// Measured from the eye. For passes that need no directions.
fn posed_point(object: Object, vertex_index: u32, position: vec3f) -> vec3f {
    let corner = posed_corner(object, vertex_index, Corner(position, vec3f(1.0), vec3f(0.0)));
    return object_point(object, corner.position, view.eye);
}

@vertex
fn mesh_vertex(vertex: Vertex) -> Fragment {
    let object = objects[vertex.object];
    let axes = mat3x3f(object.x, object.y, object.z);
    let handedness = select(1.0, -1.0, MIRRORED);
    let rest = Corner(vertex.position, octahedron_decode(vertex.normal), vertex.tangent.xyz);
    let corner = posed_corner(object, vertex.index, rest);

    var out: Fragment;
    out.position = view.to_clip * vec4f(object_point(object, corner.position, view.eye), 1.0);
    out.normal = normalize(cofactors(axes) * corner.normal) * handedness;
    out.color = vertex.color * vec4f(object_tint(object), 1.0);
    if BUMPED {
        let tangent = axes * corner.tangent;
        out.tangent = vec4f(tangent * inverseSqrt(dot(tangent, tangent) + 1e-30), vertex.tangent.w * handedness);
    }
    if MAPPED {
        out.uvs = vertex.uvs;
    }
    return out;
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

    // A black metal reflects nothing, so all that is seen of it is what it emits.
    if material.is_unlit != 0u {
        surface.emissive = surface.base_color;
        surface.base_color = vec3f(0.0);
        surface.metallic = 1.0;
    }

    let side = select(-1.0, 1.0, is_front);
    surface.normal *= side;
    surface.face_normal *= side;
    return surface;
}
