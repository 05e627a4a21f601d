#include "brdf.wgsl"

// Facet normal `index` of `count` about +Z, spread as GGX spreads them, on a golden-angle spiral.
fn ggx_sample(index: u32, count: u32, alpha: f32) -> vec3f {
    let share = (f32(index) + 0.5) / f32(count);
    let cosine2 = (1.0 - share) / (1.0 + (alpha * alpha - 1.0) * share);
    let turn = 2.0 * PI * fract(f32(index) * 0.61803399);
    return vec3f(vec2f(cos(turn), sin(turn)) * sqrt(max(1.0 - cosine2, 0.0)), sqrt(cosine2));
}
