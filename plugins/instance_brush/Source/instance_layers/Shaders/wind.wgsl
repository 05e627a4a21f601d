// Gusts that roll across the ground, and a flutter of each instance's own.
#include "layer.wgsl"

const GUST_PERIOD = 256; // The pattern repeats, so that its clock can wrap.
const FLUTTERS_PER_GUST = 4.0;

// No bend is longer than this many times the sway.
const BEND_LIMIT = 1.4;

fn gust_noise(point: vec2f) -> f32 {
    let corner = vec2i(floor(point));
    let blend = smoothstep(vec2f(0.0), vec2f(1.0), fract(point));
    let wrap = vec2i(GUST_PERIOD - 1);
    let near = mix(hash(corner & wrap), hash((corner + vec2i(1, 0)) & wrap), blend.x);
    let far = mix(hash((corner + vec2i(0, 1)) & wrap), hash((corner + vec2i(1)) & wrap), blend.x);
    return mix(near, far, blend.y);
}

// How far the top of an instance moves. It also sinks, to keep about the same length.
fn wind_bend(position: vec3f, height: f32, chance: f32, gusts_passed: f32) -> vec3f {
    if layer.sway == 0.0 {
        return vec3f(0.0);
    }

    let sideways = vec2f(-layer.wind.y, layer.wind.x);
    let ground = vec2f(dot(position.xz, layer.wind), dot(position.xz, sideways)) * layer.gusts_per_metre;
    let gust = 0.2 + 0.8 * gust_noise(vec2f(2.0 * (ground.x - gusts_passed), ground.y));
    let phase = 2.0 * PI * fract(gusts_passed * FLUTTERS_PER_GUST + chance);

    let lean = (layer.wind * (1.0 + 0.2 * sin(phase)) + sideways * 0.1 * cos(phase)) * gust * layer.sway;
    return vec3f(lean.x, -0.5 * dot(lean, lean), lean.y) * height;
}
