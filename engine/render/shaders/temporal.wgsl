// Temporal anti-aliasing. Each frame samples the scene a fraction of a pixel aside, and is blended
// with the earlier ones, found again where each point was then. The result may be larger or smaller
// than the frames.
#include "adaptation.wgsl"
#include "math.wgsl"
#include "view.wgsl"

// How many frames a pixel remembers: when it is still, and when it moves, which blurs it each time.
const STILL_MEMORY = 16.0;
const MOVING_MEMORY = 6.0;

struct Temporal {
    earlier_to_clip: mat4x4f, // Without jitter.
    eye_moved: vec3f,
    keeps: f32, // The share of its weight that the history keeps; zero when there is none.
    earlier_forward: vec3f,
    earlier_gain: f32, // From the last frame's exposure to this one's.
    memory: f32, // At rest, the most frames that the history may count for.
}

@group(0) @binding(1) var<uniform> temporal: Temporal;
@group(0) @binding(2) var<uniform> adaptation: Adaptation;
@group(0) @binding(3) var lit: texture_2d<f32>;
@group(0) @binding(4) var depths: texture_depth_2d;
@group(0) @binding(5) var motion: texture_2d<f32>; // One texel of zeros if nothing moves.
@group(0) @binding(6) var linear_sampler: sampler;

// Light, and the weight of the samples in it.
@group(0) @binding(7) var earlier_history: texture_2d<f32>;
@group(0) @binding(8) var history: texture_storage_2d<rgba16float, write>;

// A pixel's velocity, its distance, and by how much its brightness has been flickering.
@group(0) @binding(9) var earlier_notes: texture_2d<f32>;
@group(0) @binding(10) var notes: texture_storage_2d<rgba16float, write>;

// Blending happens after a tone curve that can be undone, or one bright sample would outweigh all the
// others; and in luma and two chromas, whose box fits a neighbourhood's colours more closely.
fn squeeze(light: vec3f) -> vec3f {
    let exposed = light * exp2(adaptation.stops);
    let color = exposed / (1.0 + largest(exposed));
    return vec3f(dot(color, vec3f(0.25, 0.5, 0.25)), 0.5 * (color.r - color.b), dot(color, vec3f(-0.25, 0.5, -0.25)));
}

fn unsqueeze(squeezed: vec3f) -> vec3f {
    let color = max(squeezed.x + vec3f(squeezed.y - squeezed.z, squeezed.z, -squeezed.y - squeezed.z), vec3f(0.0));
    return min(color * (exp2(-adaptation.stops) / max(1.0 - largest(color), 1e-5)), vec3f(LARGEST_HALF));
}

// The nine samples of this frame that are nearest to a pixel of the result.
struct Samples {
    color: vec3f, // Filtered for that pixel.
    weight: f32,
    mean: vec3f,
    deviation: vec3f,
    least: vec3f,
    most: vec3f,
}

fn result_size() -> vec2f {
    return vec2f(textureDimensions(history));
}

fn within_frame(texel: vec2i) -> vec2i {
    return clamp(texel, vec2i(0), vec2i(view.size) - 1);
}

// Where a pixel of the result lies among this frame's texels.
fn frame_place(pixel: vec2u) -> vec2f {
    return (vec2f(pixel) + 0.5) * view.size / result_size() - view.jitter;
}

// A sample's weights for the pixels around it add up to one, so a thin line is as bright wherever it
// falls.
fn nearness(away: vec2f) -> f32 {
    let each_way = 1.0 - smoothstep(vec2f(0.0), vec2f(1.0), abs(away));
    return each_way.x * each_way.y;
}

fn gather(place: vec2f) -> Samples {
    // For a pixel that no sample of a small frame comes near.
    const FALLBACK = 1e-3;

    let pixels_per_texel = result_size() / view.size;
    var samples = Samples(vec3f(0.0), 0.0, vec3f(0.0), vec3f(0.0), vec3f(1.0), vec3f(-1.0));
    for (var y = -1; y <= 1; y++) {
        for (var x = -1; x <= 1; x++) {
            let texel = vec2i(floor(place)) + vec2i(x, y);
            let color = squeeze(finite_light(textureLoad(lit, within_frame(texel), 0).rgb));
            let away = vec2f(texel) + 0.5 - place;
            let weight = nearness(away * pixels_per_texel) + FALLBACK * nearness(away);

            samples.color += color * weight;
            samples.weight += weight;
            samples.mean += color / 9.0;
            samples.deviation += color * color / 9.0;
            samples.least = min(samples.least, color);
            samples.most = max(samples.most, color);
        }
    }

    // On average, a frame's weight comes to one.
    samples.color /= samples.weight;
    samples.weight *= pixels_per_texel.x * pixels_per_texel.y;
    samples.deviation = sqrt(max(samples.deviation - samples.mean * samples.mean, vec3f(0.0)));
    return samples;
}

struct Trace {
    velocity: vec2f, // In pixels of the result, to where it was.
    distance: f32,
    earlier_distance: f32,
}

// Follows the nearest thing around a texel, so that an edge moves with the object that it belongs to.
fn trace(place: vec2f) -> Trace {
    var texel = vec2i(0);
    var depth = -1.0;
    for (var i = 0; i < 9; i++) {
        let other = within_frame(vec2i(floor(place)) + vec2i(i % 3, i / 3) - 1);
        let other_depth = textureLoad(depths, other, 0);
        texel = select(texel, other, other_depth > depth);
        depth = max(depth, other_depth);
    }

    let center = vec2f(texel) + 0.5;
    let distance = view_distance(depth);
    let moved = textureLoad(motion, min(vec2u(texel), textureDimensions(motion) - 1u), 0).xyz;
    let point = view_point(center, distance) + select(vec3f(0.0), temporal.eye_moved + moved, depth > 0.0);

    let clip = temporal.earlier_to_clip * vec4f(point, 1.0);
    let earlier = select(vec2f(-1.0), clip.xy / clip.w * vec2f(0.5, -0.5) + 0.5, clip.w > 0.0);
    let velocity = (earlier - (center + view.jitter) / view.size) * result_size();
    return Trace(clamp(velocity, -result_size(), result_size()), min(distance, LARGEST_HALF), min(dot(point, temporal.earlier_forward), LARGEST_HALF));
}

fn history_at(place: vec2f) -> vec4f {
    return textureSampleLevel(earlier_history, linear_sampler, place / result_size(), 0.0);
}

// A cubic filter without its corners, in five taps. Whatever it blurs is blurred again in every frame,
// so it is a little sharper than Catmull-Rom's, which would have a half here.
fn sharp_history(place: vec2f) -> vec4f {
    const SHARPNESS = 0.68;

    let center = floor(place - 0.5) + 0.5;
    let t = place - center;
    let before = -SHARPNESS * t * (1.0 - t) * (1.0 - t);
    let after = -SHARPNESS * t * t * (1.0 - t);
    let inner = 1.0 - before - after;
    let middle = center + t * (SHARPNESS + t * (3.0 - 2.0 * SHARPNESS - (2.0 - SHARPNESS) * t)) / inner;

    let arms = vec4f(before.x, after.x, before.y, after.y) * inner.yyxx;
    let core = history_at(middle);
    let sum = core.rgb * inner.x * inner.y
        + history_at(vec2f(center.x - 1.0, middle.y)).rgb * arms.x + history_at(vec2f(center.x + 2.0, middle.y)).rgb * arms.y
        + history_at(vec2f(middle.x, center.y - 1.0)).rgb * arms.z + history_at(vec2f(middle.x, center.y + 2.0)).rgb * arms.w;
    return vec4f(max(sum / (inner.x * inner.y + dot(arms, vec4f(1.0))), vec3f(0.0)), core.a);
}

fn blend_and_store(pixel: vec2u, samples: Samples, remembered: vec3f, weight: f32) {
    let total = weight + samples.weight;
    textureStore(history, pixel, vec4f(unsqueeze(mix(remembered, samples.color, samples.weight / total)), total));
}

@compute @workgroup_size(8, 8)
fn resolve(@builtin(global_invocation_id) id: vec3u) {
    const FLICKER_RATE = 0.12;

    if any(id.xy >= textureDimensions(history)) {
        return;
    }
    let place = frame_place(id.xy);
    let samples = gather(place);
    let now = trace(place);

    let earlier_place = vec2f(id.xy) + 0.5 + now.velocity;
    let earlier = sharp_history(earlier_place);
    let note = textureLoad(earlier_notes, vec2u(clamp(earlier_place, vec2f(0.0), result_size() - 1.0)), 0);
    let remembered = squeeze(earlier.rgb * temporal.earlier_gain);

    // What was there is another thing if it both moved otherwise and lay at another distance. Distance
    // alone would drop the history of every thin thing that the jitter misses.
    let strangeness = saturate(2.0 * length(note.xy - now.velocity) - 0.5);
    let is_elsewhere = abs(note.z - now.earlier_distance) > 0.03 * now.earlier_distance;
    let is_inside = all(earlier_place > vec2f(0.0)) && all(earlier_place < result_size());
    let trust = select(0.0, temporal.keeps * select(1.0, 1.0 - strangeness, is_elsewhere), is_inside);

    // The history may not stray from this frame's colours; but where those flicker, as they do around
    // what is thinner than a pixel, it may by as much.
    let stillness = saturate(1.0 - length(now.velocity));
    let flicker = note.w * trust * (1.0 - strangeness);
    let reach = samples.deviation * mix(1.25, 2.5, stillness);
    let slack = vec3f(1.5, 1.0, 1.0) * flicker;
    let least = max(samples.least, min(samples.mean - reach, samples.color)) - slack;
    let most = min(samples.most, max(samples.mean + reach, samples.color)) + slack;
    let allowed = clamp(remembered, least, most);

    let memory = mix(STILL_MEMORY, MOVING_MEMORY, saturate(4.0 * length(now.velocity)));
    blend_and_store(id.xy, samples, allowed, min(earlier.a, memory) * trust);

    // A lasting change moves the history at once, and so hardly counts as flicker.
    let jump = abs(samples.color.x - allowed.x) * min(samples.weight, 1.0) * trust * mix(0.6, 1.0, stillness);
    textureStore(notes, id.xy, vec4f(now.velocity, now.distance, mix(flicker, jump, FLICKER_RATE)));
}

// For a scene that has not changed since the last frame, whose samples can simply be averaged.
@compute @workgroup_size(8, 8)
fn accumulate(@builtin(global_invocation_id) id: vec3u) {
    if all(id.xy < textureDimensions(history)) {
        let earlier = textureLoad(earlier_history, id.xy, 0);
        let weight = min(earlier.a, temporal.memory) * temporal.keeps;
        blend_and_store(id.xy, gather(frame_place(id.xy)), squeeze(earlier.rgb), weight);
        textureStore(notes, id.xy, textureLoad(earlier_notes, id.xy, 0) * vec4f(0.0, 0.0, 1.0, temporal.keeps));
    }
}
