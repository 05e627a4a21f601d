// glTF's metallic-roughness model: GGX with height-correlated Smith visibility, over Lambert.
// `alpha` is the roughness squared.
#include "math.wgsl"

fn ggx_distribution(normal_dot_half: f32, alpha: f32) -> f32 {
    let alpha2 = alpha * alpha;
    return alpha2 / (PI * square(square(normal_dot_half) * (alpha2 - 1.0) + 1.0));
}

fn ggx_visibility(normal_dot_eye: f32, normal_dot_light: f32, alpha: f32) -> f32 {
    let alpha2 = alpha * alpha;
    let eye = normal_dot_light * sqrt(mix(square(normal_dot_eye), 1.0, alpha2));
    let light = normal_dot_eye * sqrt(mix(square(normal_dot_light), 1.0, alpha2));
    return 0.5 / max(eye + light, 1e-6);
}

// How far Schlick's Fresnel term has gone from its head-on value to its grazing one.
fn grazing_weight(cosine: f32) -> f32 {
    let rest = 1.0 - saturate(cosine);
    return square(square(rest)) * rest;
}
