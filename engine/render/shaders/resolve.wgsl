// Turns the forward pipeline's samples into pixels. A sample's alpha says how much of what is behind
// it hides: the sky, for opaque meshes, and the backdrop for blended ones.
#include "backdrop.wgsl"

const SAMPLE_COUNT = 4;

@group(2) @binding(0) var samples: texture_multisampled_2d<f32>;
@group(2) @binding(1) var pixels: texture_2d<f32>;
@group(2) @binding(2) var lit: texture_storage_2d<rgba16float, write>;

fn sky_behind(pixel: vec2u, coverage: f32) -> vec3f {
    if coverage == 1.0 {
        return vec3f(0.0);
    }
    return expose(sky_at(vec2f(pixel) + 0.5));
}

fn coverage_at(pixel: vec2u) -> f32 {
    var sum = 0.0;
    for (var i = 0; i < SAMPLE_COUNT; i++) {
        sum += textureLoad(samples, pixel, i).a;
    }
    return sum / f32(SAMPLE_COUNT);
}

// A sample brighter than white counts for less, or it would swamp the rest and the edge would be jagged.
fn resolve(pixel: vec2u, behind: vec3f) -> vec3f {
    var sum = vec4f(0.0);
    for (var i = 0; i < SAMPLE_COUNT; i++) {
        let sample = textureLoad(samples, pixel, i);
        let color = sample.rgb + behind * (1.0 - sample.a);
        sum += vec4f(color, 1.0) / max(largest(color), 1.0);
    }
    return sum.rgb / sum.a;
}

@compute @workgroup_size(8, 8)
fn pixels_over_sky(@builtin(global_invocation_id) id: vec3u) {
    if all(id.xy < textureDimensions(lit)) {
        let drawn = textureLoad(pixels, id.xy, 0);
        textureStore(lit, id.xy, vec4f(drawn.rgb + sky_behind(id.xy, drawn.a), 0.0));
    }
}

@compute @workgroup_size(8, 8)
fn samples_over_sky(@builtin(global_invocation_id) id: vec3u) {
    if all(id.xy < textureDimensions(lit)) {
        textureStore(lit, id.xy, vec4f(resolve(id.xy, sky_behind(id.xy, coverage_at(id.xy))), 0.0));
    }
}

@compute @workgroup_size(8, 8)
fn samples_over_pixels(@builtin(global_invocation_id) id: vec3u) {
    if all(id.xy < textureDimensions(lit)) {
        textureStore(lit, id.xy, vec4f(resolve(id.xy, textureLoad(pixels, id.xy, 0).rgb), coverage_at(id.xy)));
    }
}
