// Copies the finished picture to the window, whose images compute shaders may not write.
#include "cover.wgsl"
#include "math.wgsl"

override WINDOW_ENCODES_SRGB: bool = false;

@group(0) @binding(0) var picture: texture_2d<f32>;

@vertex
fn present_vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    return vec4f(covering_corner(index), 0.0, 1.0);
}

@fragment
fn present_fragment(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let color = textureLoad(picture, vec2u(position.xy), 0).rgb;
    return vec4f(select(color, srgb_decode(color), WINDOW_ENCODES_SRGB), 1.0);
}
