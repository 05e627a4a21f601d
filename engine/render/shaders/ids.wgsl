// Meshes drawn as the ids that they are given. One pipeline serves every material and winding.
#include "mesh.wgsl"

struct IdItem {
    @location(6) id: u32,
    @location(7) tests: vec2f, // The least alpha (negative for the material's), and whether it is one-sided.
}

struct IdFragment {
    @builtin(position) position: vec4f,
    @location(0) uvs: vec4f,
    @location(1) alpha: f32,
    @location(2) @interpolate(flat) id: u32,
    @location(3) @interpolate(flat) tests: vec2f, // The second is the sign of the side that is seen, or zero.
}

@vertex
fn id_vertex(vertex: Vertex, item: IdItem) -> IdFragment {
    let object = objects[vertex.object];
    let position = view.to_clip * vec4f(posed_point(object, vertex.index, vertex.position), 1.0);
    let least_alpha = select(item.tests.x, material.alpha_cutoff, item.tests.x < 0.0);
    let side = item.tests.y * sign(dot(object.x, cross(object.y, object.z)));
    return IdFragment(position, vertex.uvs, vertex.color.a, item.id, vec2f(least_alpha, side));
}

@fragment
fn id_fragment(in: IdFragment, @builtin(front_facing) is_front: bool) -> @location(0) u32 {
    let alpha = material_color(vec4f(in.alpha), in.uvs).a;
    if alpha < in.tests.x || in.tests.y * select(-1.0, 1.0, is_front) < 0.0 {
        discard;
    }
    return in.id;
}
