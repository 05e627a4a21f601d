// Point and spot lights, and the clusters that say which of them can reach a point.
//
// The view is cut into slabs three ways: columns, rows and slices of distance. Each slab has a bit
// for every light that touches it, and a cluster's lights are those in all three of its slabs.
// That takes memory for the sum of the three counts, not their product, and never overflows.

const COLUMN_COUNT = 128u;
const ROW_COUNT = 64u;
const SLICE_COUNT = 128u;
const SLICES_PER_DOUBLING = 8.0;
const LIGHTS_PER_MASK = 128u;

struct Light {
    position: vec3f,
    range: f32,
    color: vec3f,
    cone_scale: f32, // The cone's strength is `cosine * cone_scale + cone_offset`, squared.
    direction: vec3f,
    cone_offset: f32,
    bounds: vec4f, // A sphere around all that it lights.
    shadow: u32, // One more than its place in `lamp_shadows`, or zero.
    is_even: u32, // Only its range dims it.
}

// A whole number.
fn slice_at(distance: f32) -> f32 {
    return clamp(floor(log2(distance + 1.0) * SLICES_PER_DOUBLING), 0.0, f32(SLICE_COUNT - 1u));
}

fn mask_count(light_count: u32) -> u32 {
    return (light_count + LIGHTS_PER_MASK - 1u) / LIGHTS_PER_MASK;
}
