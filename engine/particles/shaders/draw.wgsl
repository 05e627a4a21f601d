// Draws the quads that the simulation wrote. Alpha and additive ones share a blend state.
#include "coverage.wgsl"

@group(1) @binding(0) var<storage> edges: array<Edge>;
@group(1) @binding(1) var scene_depth: texture_depth_2d;

struct Fragment {
    @builtin(position) position: vec4f,
    @location(0) color: vec4f,
    @location(1) uv_softness: vec3f,
}

@vertex
fn particle_vertex(@builtin(vertex_index) index: u32) -> Fragment {
    let edge = edges[index / 2u];
    let side = f32(index % 2u) * 2.0 - 1.0;
    let extras = unpack2x16float(edge.u_reach_softness);

    return Fragment(
        view.to_clip * vec4f(edge.middle + edge_reach(edge) * side, 1.0),
        edge_color(edge),
        vec3f(unpack2x16unorm(edge.uv) + vec2f(extras.x * side, 0.0), extras.y),
    );
}

@fragment
fn particle_fragment(fragment: Fragment) -> @location(0) vec4f {
    let texel = textureSample(picture, picture_sampler, fragment.uv_softness.xy);
    let behind = view_distance(textureLoad(scene_depth, vec2u(fragment.position.xy), 0));
    return covering(fragment.color, texel, behind - view_distance(fragment.position.z), fragment.uv_softness.z);
}
