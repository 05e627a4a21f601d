// Corner `index` of one triangle that covers the whole viewport, in clip space.
fn covering_corner(index: u32) -> vec2f {
    return vec2f(f32(index & 1u), f32(index >> 1u)) * 4.0 - 1.0;
}
