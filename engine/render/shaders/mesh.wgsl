// The vertex stage of meshes.
#include "deform.wgsl"
#include "material.wgsl"
#include "object.wgsl"
#include "view.wgsl"

override MIRRORED: bool = false; // The objects' transforms have a negative determinant.
override DEFORMED: bool = true; // Some objects may be skinned or morphed.

@group(1) @binding(0) var<storage> objects: array<Object>;

struct Vertex {
    @builtin(vertex_index) index: u32,
    @location(0) object: u32,
    @location(1) position: vec3f,
    @location(2) normal: vec2f,
    @location(3) tangent: vec4f,
    @location(4) uvs: vec4f,
    @location(5) color: vec4f,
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
