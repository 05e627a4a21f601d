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

@vertex
fn cutout_shadow_vertex(vertex: Vertex) -> ShadowFragment {
    let position = posed_point(objects[vertex.object], vertex.index, vertex.position);
    return ShadowFragment(view.to_clip * vec4f(position, 1.0), vertex.uvs, vertex.color.a);
}
