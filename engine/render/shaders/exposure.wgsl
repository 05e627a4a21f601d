// Automatic exposure: one workgroup meters a grid of the picture, and moves the exposure towards that
// at which its average is middle grey.
#include "adaptation.wgsl"
#include "math.wgsl"

const SIDE = 16u;
const SAMPLES_ACROSS = 128u;
const BIN_COUNT = 64u;
const DARKEST = -16.0; // In stops from white.
const STEPS_PER_BIN = 256u;
const STEPS_PER_STOP = 512.0;
const MIDDLE_GREY = 0.18;

// The darkest and the brightest parts do not count: a black sky or a lamp would swing the average.
const COUNTED = vec2f(0.3, 0.9);

struct Metering {
    manual_stops: f32, // Which the picture has already, and keeps.
    least_stops: f32,
    most_stops: f32,
    share: f32, // Of the way to go in this frame.
}

@group(0) @binding(0) var<uniform> metering: Metering;
@group(0) @binding(1) var lit: texture_2d<f32>;
@group(0) @binding(2) var<storage, read_write> adaptation: Adaptation;

// Each bin also sums its samples' steps above its start, so the average is finer than the bins.
var<workgroup> weights: array<atomic<u32>, BIN_COUNT>;
var<workgroup> sums: array<atomic<u32>, BIN_COUNT>;

fn take_sample(cell: vec2u) {
    let place = (vec2f(cell) + 0.5) / f32(SAMPLES_ACROSS);
    let light = luminance(textureLoad(lit, vec2u(place * vec2f(textureDimensions(lit))), 0).rgb);
    let stops = log2(max(light, 1e-20)) - metering.manual_stops;
    let steps = u32(clamp((stops - DARKEST) * STEPS_PER_STOP + 0.5, 0.0, f32(BIN_COUNT * STEPS_PER_BIN - 1u)));

    // The middle of the picture counts most, and pure black not at all.
    let weight = select(0u, u32(4.5 - 4.0 * length(place - 0.5)), light > 0.0);
    atomicAdd(&weights[steps / STEPS_PER_BIN], weight);
    atomicAdd(&sums[steps / STEPS_PER_BIN], weight * (steps % STEPS_PER_BIN));
}

fn average_stops(total: f32) -> f32 {
    let window = COUNTED * total;
    var below = 0.0;
    var steps = 0.0;
    for (var bin = 0u; bin < BIN_COUNT; bin++) {
        let weight = f32(atomicLoad(&weights[bin]));
        let counted = max(min(below + weight, window.y) - max(below, window.x), 0.0);
        steps += counted * (f32(bin * STEPS_PER_BIN) + f32(atomicLoad(&sums[bin])) / max(weight, 1.0));
        below += weight;
    }
    return DARKEST + steps / (window.y - window.x) / STEPS_PER_STOP;
}

@compute @workgroup_size(SIDE, SIDE)
fn meter(@builtin(local_invocation_id) id: vec3u, @builtin(local_invocation_index) lane: u32) {
    // wgpu-native does not zero a workgroup's memory.
    if lane < BIN_COUNT {
        atomicStore(&weights[lane], 0u);
        atomicStore(&sums[lane], 0u);
    }
    workgroupBarrier();

    for (var y = id.y; y < SAMPLES_ACROSS; y += SIDE) {
        for (var x = id.x; x < SAMPLES_ACROSS; x += SIDE) {
            take_sample(vec2u(x, y));
        }
    }
    workgroupBarrier();
    if lane != 0u {
        return;
    }

    var total = 0u;
    for (var bin = 0u; bin < BIN_COUNT; bin++) {
        total += atomicLoad(&weights[bin]);
    }
    if total > 0u {
        let wanted = clamp(log2(MIDDLE_GREY) - average_stops(f32(total)), metering.least_stops, metering.most_stops);
        adaptation.stops = mix(adaptation.stops, wanted, metering.share);
    }
}
