// One or zero.
fn stripe(at: f32) -> f32 {
    return step(0.5, fract(at));
}
