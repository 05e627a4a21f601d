// The vertex stage of meshes.
#include "deform.wgsl"
#include "material.wgsl"
#include "object.wgsl"
#include "view.wgsl"

override MIRRORED: bool = false; // The objects' transforms have a negative determinant.
override MIXED: bool = false; // Some have and some have not, so each is looked at.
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

// Measured from the eye. For passes that need no directions, and no material's shader.
fn posed_point(object: Object, vertex_index: u32, position: vec3f) -> vec3f {
    let corner = posed_corner(object, vertex_index, Corner(position, vec3f(1.0), vec3f(0.0)));
    return object_point(object, corner.position, view.eye);
}

// Skinned, morphed, and shaped by the material's shader as it is at `time`.
fn mesh_corner(vertex: Vertex, object: Object, time: f32) -> Placed {
    let handedness = select(1.0, -1.0, MIRRORED || (MIXED && dot(object.x, cross(object.y, object.z)) < 0.0));
    let rest = Corner(vertex.position, octahedron_decode(vertex.normal), vertex.tangent.xyz);
    let corner = posed_corner(object, vertex.index, rest);

    var placed: Placed;
    placed.axes = mat3x3f(object.x, object.y, object.z);
    placed.origin = object.origin - view.eye;
    placed.position = object_point(object, corner.position, view.eye);
    placed.normal = normalize(cofactors(placed.axes) * corner.normal) * handedness;
    placed.tangent = vec4f(normalize_or_zero(placed.axes * corner.tangent), vertex.tangent.w * handedness);
    placed.color = vertex.color * vec4f(object_tint(object), 1.0);
    placed.uvs = vertex.uvs;
    placed.local = vertex.position;
    return shape_vertex(with_appearance(placed, object.flash, object.values), time);
}

fn mesh_fragment(vertex: Vertex) -> Fragment {
    return fragment_of(mesh_corner(vertex, objects[vertex.object], view.time));
}

@vertex
fn mesh_vertex(vertex: Vertex) -> Fragment {
    return mesh_fragment(vertex);
}
