// What small particles add up in each pixel, as integers, so that their order does not matter.
//
// Additive ones sum their light. Blended ones sum their optical depth, which gives exactly how much
// they hide together, and their colours weighted by it.
#include "view.wgsl"

const SUM_SCALE = 32768.0;

struct Run {
    first: u32,
    count: u32,
    first_chunk: u32,
    is_additive: u32,
}

@group(1) @binding(1) var<uniform> run: Run;

fn pixel_index(pixel: vec2u) -> u32 {
    return pixel.y * u32(view.size.x) + pixel.x;
}
