// Draws the depths that rasterizer.wgsl found into the depth buffer, which compute cannot write.
#include "cover.wgsl"
#include "view.wgsl"

@group(1) @binding(0) var<storage> depths: array<f32>;

@vertex
fn merge_vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    return vec4f(covering_corner(index), 0.0, 1.0);
}

@fragment
fn merge_fragment(@builtin(position) position: vec4f) -> @builtin(frag_depth) f32 {
    return depths[u32(position.y) * u32(view.size.x) + u32(position.x)];
}
