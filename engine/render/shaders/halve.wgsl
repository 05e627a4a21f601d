// Draws one mip of a texture from the one before.
#include "cover.wgsl"

@group(0) @binding(0) var larger: texture_2d<f32>;
@group(0) @binding(1) var filtering: sampler;

struct Corner {
    @builtin(position) position: vec4f,
    @location(0) uv: vec2f,
}

@vertex
fn halve_vertex(@builtin(vertex_index) index: u32) -> Corner {
    let corner = covering_corner(index);
    return Corner(vec4f(corner, 0.0, 1.0), corner * vec2f(0.5, -0.5) + 0.5);
}

@fragment
fn halve_fragment(in: Corner) -> @location(0) vec4f {
    return textureSample(larger, filtering, in.uv);
}
