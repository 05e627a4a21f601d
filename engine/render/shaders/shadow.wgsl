// Meshes drawn into a shadow cascade.
#include "mesh.wgsl"

@vertex
fn shadow_vertex(
    @builtin(vertex_index) index: u32,
    @location(0) object: u32,
    @location(1) position: vec3f,
) -> @builtin(position) vec4f {
    return view.to_clip * vec4f(posed_point(objects[object], index, position), 1.0);
}
