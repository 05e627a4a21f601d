// From light to the colours of the picture: sharpening, bloom, grading and the tone curve.
#include "adaptation.wgsl"
#include "color_table.wgsl"
#include "glare.wgsl"
#include "tone_curves.wgsl"

// A device that compiles slowly and runs every branch gets a pipeline with only the steps in use.
override STEPS: u32 = 0xffffffffu;
override CURVE: i32 = -1;

const SHARPENS = 1u;
const BLOOMS = 2u;
const GRADES = 4u;
const LOOKS_UP = 8u;

const MIDDLE_GREY = 0.18;

struct Finish {
    table: ColorTable,
    balance: vec3f,
    contrast: f32,
    saturation: f32,
    vignette: f32,
    table_strength: f32,
    sharpening: f32,
    bloom_threshold: f32,
    bloom_intensity: f32,
    curve: u32,
    steps: u32,
}

@group(0) @binding(0) var<uniform> finish: Finish;
@group(0) @binding(1) var<uniform> adaptation: Adaptation;
@group(0) @binding(2) var source: texture_2d<f32>;
@group(0) @binding(3) var bloom: texture_2d<f32>;
@group(0) @binding(4) var linear_sampler: sampler;
@group(0) @binding(5) var result: texture_storage_2d<rgba8unorm, write>;

fn does(step: u32) -> bool {
    return (STEPS & step) != 0u && (finish.steps & step) != 0u;
}

fn light_at(pixel: vec2i) -> vec3f {
    let texel = clamp(pixel, vec2i(0), vec2i(textureDimensions(source)) - 1);
    return finite_light(textureLoad(source, texel, 0).rgb);
}

// It stays within its neighbours' range, so edges get no halo.
fn sharpened(pixel: vec2i, light: vec3f) -> vec3f {
    let left = light_at(pixel - vec2i(1, 0));
    let right = light_at(pixel + vec2i(1, 0));
    let above = light_at(pixel - vec2i(0, 1));
    let below = light_at(pixel + vec2i(0, 1));
    let least = min(min(min(left, right), min(above, below)), light);
    let most = max(max(max(left, right), max(above, below)), light);

    // A far brighter neighbour must not turn the pixel black.
    let detail = max(light - (left + right + above + below) / 4.0, -0.5 * light);
    return clamp(light + 2.0 * finish.sharpening * detail, least, most);
}

fn bloomed(pixel: vec2f, light: vec3f) -> vec3f {
    let spread = textureSampleLevel(bloom, linear_sampler, pixel / vec2f(2u * textureDimensions(bloom)), 0.0).rgb;
    return light + finish.bloom_intensity * (spread - glare_of(light, finish.bloom_threshold));
}

fn graded(pixel: vec2f, light: vec3f) -> vec3f {
    let outwards = 2.0 * pixel / vec2f(textureDimensions(result)) - 1.0;
    let shade = 1.0 - finish.vignette * smoothstep(0.15, 2.0, dot(outwards, outwards));
    let balanced = light * finish.balance;
    let contrasted = MIDDLE_GREY * pow(balanced / MIDDLE_GREY + 1e-10, vec3f(finish.contrast));
    return max(mix(vec3f(luminance(contrasted)), contrasted, finish.saturation), vec3f(0.0)) * shade;
}

@compute @workgroup_size(8, 8)
fn finish_picture(@builtin(global_invocation_id) id: vec3u) {
    if any(id.xy >= textureDimensions(result)) {
        return;
    }

    var light = finite_light(textureLoad(source, id.xy, 0).rgb);
    if does(SHARPENS) {
        light = sharpened(vec2i(id.xy), light);
    }
    light *= exp2(adaptation.stops);
    if does(BLOOMS) {
        light = bloomed(vec2f(id.xy) + 0.5, light);
    }
    if does(GRADES) {
        light = graded(vec2f(id.xy) + 0.5, light);
    }

    var color = srgb_encode(saturate(tone_curve(light, select(u32(CURVE), finish.curve, CURVE < 0))));
    if does(LOOKS_UP) {
        color = mix(color, through_table(finish.table, color), finish.table_strength);
    }

    // Under half a step of noise breaks up the bands in gradients such as the sky's.
    textureStore(result, id.xy, vec4f(color + (hash(vec2i(id.xy)) - 0.5) * 0.98 / 255.0, 1.0));
}
