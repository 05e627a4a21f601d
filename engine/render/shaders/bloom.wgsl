// Bloom: the glare is halved in size level by level, and the levels are blended on the way back up.
#include "adaptation.wgsl"
#include "glare.wgsl"

struct Bloom {
    threshold: f32,
    spread: f32, // The share of a level that comes from those below it.
}

@group(0) @binding(0) var<uniform> bloom: Bloom;
@group(0) @binding(1) var<uniform> adaptation: Adaptation;
@group(0) @binding(2) var source: texture_2d<f32>;
@group(0) @binding(3) var level: texture_2d<f32>; // On the way up, that of the result's size.
@group(0) @binding(4) var linear_sampler: sampler;
@group(0) @binding(5) var result: texture_storage_2d<rgba16float, write>;

fn store(pixel: vec2u, light: vec3f) {
    if all(pixel < textureDimensions(result)) {
        textureStore(result, pixel, vec4f(light, 1.0));
    }
}

fn light_at(pixel: vec2f) -> vec3f {
    return textureSampleLevel(source, linear_sampler, pixel / vec2f(textureDimensions(source)), 0.0).rgb;
}

fn corners(pixel: vec2f, reach: f32) -> vec3f {
    let slant = vec2f(reach, -reach);
    return (light_at(pixel - reach) + light_at(pixel + reach) + light_at(pixel - slant) + light_at(pixel + slant)) / 4.0;
}

@compute @workgroup_size(8, 8)
fn gather_glare(@builtin(global_invocation_id) id: vec3u) {
    let gain = exp2(adaptation.stops);
    var sum = vec3f(0.0);
    for (var i = 0u; i < 4u; i++) {
        let texel = min(2u * id.xy + vec2u(i & 1u, i >> 1u), textureDimensions(source) - 1u);
        sum += glare_of(finite_light(textureLoad(source, texel, 0).rgb) * gain, bloom.threshold);
    }
    store(id.xy, sum / 4.0);
}

// The taps weigh four texels each way as 1, 3, 3, 1, so a moving point of light does not pulse.
@compute @workgroup_size(8, 8)
fn shrink(@builtin(global_invocation_id) id: vec3u) {
    store(id.xy, corners(2.0 * vec2f(id.xy) + 1.0, 0.75));
}

@compute @workgroup_size(8, 8)
fn grow(@builtin(global_invocation_id) id: vec3u) {
    let below = corners((vec2f(id.xy) + 0.5) / 2.0, 0.5);
    store(id.xy, mix(textureLoad(level, id.xy, 0).rgb, below, bloom.spread));
}
