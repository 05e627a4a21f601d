// Meshes drawn for their depth alone: into a shadow map, or as the forward pipeline's prepass.
#include "mesh.wgsl"

@vertex
fn shadow_vertex(
    @builtin(vertex_index) index: u32,
    @location(0) object: u32,
    @location(1) position: vec3f,
) -> @builtin(position) @invariant vec4f {
    return view.to_clip * vec4f(posed_point(objects[object], index, position), 1.0);
}
