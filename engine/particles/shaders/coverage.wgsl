// What a quad gives a pixel, whether the rasteriser or a compute shader draws it.
#include "edge.wgsl"

@group(2) @binding(0) var picture: texture_2d<f32>;
@group(2) @binding(1) var picture_sampler: sampler;

fn edge_color(edge: Edge) -> vec4f {
    return vec4f(unpack2x16float(edge.red_green), unpack2x16float(edge.blue_cover));
}

// From the edge's middle to its right end.
fn edge_reach(edge: Edge) -> vec3f {
    let reach = unpack2x16float(edge.reach);
    return normalize(view.right) * reach.x + normalize(view.up) * reach.y;
}

// `gap` is the distance on to the surface behind.
fn covering(color: vec4f, texel: vec4f, gap: f32, softness: f32) -> vec4f {
    let fade = select(1.0, saturate(gap / softness), softness > 0.0);
    return color * vec4f(texel.rgb, 1.0) * saturate(texel.a) * fade;
}
