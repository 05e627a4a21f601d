// Draws the quads that the simulation wrote. Alpha and additive ones share a blend state.
#include "edge.wgsl"
#include "view.wgsl"

@group(1) @binding(0) var<storage> edges: array<Edge>;
@group(1) @binding(1) var scene_depth: texture_depth_2d;
@group(2) @binding(0) var picture: texture_2d<f32>;
@group(2) @binding(1) var picture_sampler: sampler;

struct Fragment {
    @builtin(position) position: vec4f,
    @location(0) color: vec4f,
    @location(1) uv_softness: vec3f,
}

@vertex
fn particle_vertex(@builtin(vertex_index) index: u32) -> Fragment {
    let edge = edges[index / 2u];
    let side = f32(index % 2u) * 2.0 - 1.0;
    let reach = unpack2x16float(edge.reach) * side;
    let extras = unpack2x16float(edge.u_reach_softness);
    let corner = edge.middle + normalize(view.right) * reach.x + normalize(view.up) * reach.y;

    return Fragment(
        view.to_clip * vec4f(corner, 1.0),
        vec4f(unpack2x16float(edge.red_green), unpack2x16float(edge.blue_cover)),
        vec3f(unpack2x16unorm(edge.uv) + vec2f(extras.x * side, 0.0), extras.y),
    );
}

@fragment
fn particle_fragment(fragment: Fragment) -> @location(0) vec4f {
    let texel = textureSample(picture, picture_sampler, fragment.uv_softness.xy);
    var strength = saturate(texel.a);

    let softness = fragment.uv_softness.z;
    if softness > 0.0 {
        let behind = view_distance(textureLoad(scene_depth, vec2u(fragment.position.xy), 0));
        strength *= saturate((behind - view_distance(fragment.position.z)) / softness);
    }
    return fragment.color * vec4f(texel.rgb, 1.0) * strength;
}
