// Runs a user's `effect` for every pixel. It follows their shader, and definitions of IS_PICTURE and
// of the `Result` that suits it.
#include "math.wgsl"
#include "view.wgsl"

struct Pixel {
    color: vec3f, // Linear.
    uv: vec2f, // From (0, 0) at the top left of the picture to (1, 1).
    position: vec2f, // The same in pixels; their middles are at halves.
    size: vec2f, // Of the picture, in pixels.
    time: f32, // Seconds of the game.
    camera: vec3f,
}

@group(0) @binding(1) var<uniform> effect_values: array<vec4f, 32>;
@group(0) @binding(2) var effect_source: texture_2d<f32>;
@group(0) @binding(3) var effect_depths: texture_depth_2d;
@group(0) @binding(4) var effect_result: Result;
@group(0) @binding(5) var clamped: sampler;
@group(0) @binding(6) var repeating: sampler;

fn parameter_value(index: u32, key: u32) -> vec4f {
    return effect_values[index];
}

fn effect_input(stored: vec3f) -> vec3f {
    return select(stored, srgb_decode(stored), IS_PICTURE);
}

fn scene_color(uv: vec2f) -> vec3f {
    return effect_input(textureSampleLevel(effect_source, clamped, uv, 0.0).rgb);
}

// Among the depths. The light was sampled where they were, but the finished picture stands still.
fn effect_place(uv: vec2f) -> vec2f {
    return uv * view.size - select(vec2f(0.0), view.jitter, IS_PICTURE);
}

// Metres ahead of the camera. The sky is at its far plane.
fn scene_distance(uv: vec2f) -> f32 {
    let place = clamp(effect_place(uv), vec2f(0.0), view.size - 1.0);
    return view_distance(textureLoad(effect_depths, vec2u(place), 0));
}

// In the world.
fn scene_point(uv: vec2f) -> vec3f {
    return view.eye + view_point(effect_place(uv), scene_distance(uv));
}

@compute @workgroup_size(8, 8)
fn run_effect(@builtin(global_invocation_id) id: vec3u) {
    let size = textureDimensions(effect_result);
    if any(id.xy >= size) {
        return;
    }

    load_parameters();
    let position = vec2f(id.xy) + 0.5;
    let given = effect_input(textureLoad(effect_source, id.xy, 0).rgb);
    let made: vec3f = user__effect(Pixel(given, position / vec2f(size), position, vec2f(size), view.time, view.eye));
    let color = finite_light(made);
    textureStore(effect_result, id.xy, vec4f(select(color, srgb_encode(saturate(color)), IS_PICTURE), 1.0));
}
