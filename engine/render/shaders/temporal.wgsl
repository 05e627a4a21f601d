// Temporal anti-aliasing. Each frame samples the scene a fraction of a pixel aside, and is blended
// with the earlier ones, found again where each point was then. The result may be larger or smaller
// than the frames.
#include "adaptation.wgsl"
#include "math.wgsl"
#include "view.wgsl"

// How many frames a pixel remembers: when it is still; when it moves, which blurs it each time; and
// when its light changes.
const STILL_MEMORY = 16.0;
const MOVING_MEMORY = 6.0;
const CHANGING_MEMORY = 1.0;

const NOTE_RATE = 0.1; // The share that one frame has in a note's means.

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

// A packed Note for each pixel.
@group(0) @binding(9) var earlier_notes: texture_2d<u32>;
@group(0) @binding(10) var notes: texture_storage_2d<rgba32uint, write>;

struct Note {
    velocity: vec2f,
    distance: f32,

    // Running means of how far its samples' brightness lies from the history's: without the sign, and
    // with it. Jitter adds to the first alone, and a lasting change to both.
    unrest: f32,
    drift: f32,

    thinness: f32, // One where something has just come or gone without moving; then it fades.
}

fn load_note(pixel: vec2u) -> Note {
    let words = textureLoad(earlier_notes, pixel, 0);
    let means = unpack2x16float(words.z);
    return Note(unpack2x16float(words.x), bitcast<f32>(words.y), means.x, means.y, bitcast<f32>(words.w));
}

fn store_note(pixel: vec2u, note: Note) {
    textureStore(notes, pixel, vec4u(pack2x16float(note.velocity), bitcast<u32>(note.distance), pack2x16float(vec2f(note.unrest, note.drift)), bitcast<u32>(note.thinness)));
}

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

// Below one where the scene is drawn smaller than the result, and a pixel is sampled less often.
fn sample_share() -> f32 {
    return min(square(view.size.y / result_size().y), 1.0);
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
    let left = history_at(vec2f(center.x - 1.0, middle.y)).rgb;
    let right = history_at(vec2f(center.x + 2.0, middle.y)).rgb;
    let above = history_at(vec2f(middle.x, center.y - 1.0)).rgb;
    let below = history_at(vec2f(middle.x, center.y + 2.0)).rgb;
    let sum = core.rgb * inner.x * inner.y + mat4x3f(left, right, above, below) * arms;

    // Beside something bright, the filter's dip would be a black line.
    let darkest = min(core.rgb, min(min(left, right), min(above, below)));
    return vec4f(max(sum / (inner.x * inner.y + dot(arms, vec4f(1.0))), 0.8 * darkest), core.a);
}

fn blend_and_store(pixel: vec2u, samples: Samples, remembered: vec3f, weight: f32) {
    let total = weight + samples.weight;
    textureStore(history, pixel, vec4f(unsqueeze(mix(remembered, samples.color, samples.weight / total)), total));
}

// `means` are a note's unrest and drift.
fn add_to_means(means: vec2f, samples: Samples, remembered: vec3f, share: f32) -> vec2f {
    let jump = (samples.color.x - remembered.x) * min(samples.weight, 1.0) * share;
    return mix(means, vec2f(abs(jump), jump), NOTE_RATE * sample_share());
}

@compute @workgroup_size(8, 8)
fn resolve(@builtin(global_invocation_id) id: vec3u) {
    if any(id.xy >= textureDimensions(history)) {
        return;
    }
    let place = frame_place(id.xy);
    let samples = gather(place);
    let now = trace(place);

    let earlier_place = vec2f(id.xy) + 0.5 + now.velocity;
    let earlier = sharp_history(earlier_place);
    let note = load_note(vec2u(clamp(earlier_place, vec2f(0.0), result_size() - 1.0)));
    let remembered = squeeze(earlier.rgb * temporal.earlier_gain);

    // What was there is another thing if it both moved otherwise and lay at another distance. Distance
    // alone would drop the history of every thin thing that the jitter misses.
    let strangeness = saturate(2.0 * length(note.velocity - now.velocity) - 0.5);
    let is_elsewhere = abs(note.distance - now.earlier_distance) > 0.03 * now.earlier_distance;
    let is_inside = all(earlier_place > vec2f(0.0)) && all(earlier_place < result_size());
    let trust = select(0.0, temporal.keeps * select(1.0, 1.0 - strangeness, is_elsewhere), is_inside);

    // In a small frame, a thin thing is hit so seldom that each hit would pass for a change.
    let has_leapt = abs(note.distance - now.earlier_distance) > 0.1 * now.earlier_distance;
    let thinness = select(0.95 * note.thinness, 1.0, has_leapt) * trust * (1.0 - strangeness);
    let haste = mix(1.0, sample_share(), saturate(2.0 * thinness));

    // Where the samples keep to one side of the history, the light has changed, as under a moving shadow.
    let stillness = saturate(1.0 - length(now.velocity));
    let before = vec2f(note.unrest, note.drift) * trust * (1.0 - strangeness);
    let means = add_to_means(before, samples, remembered, trust * mix(0.6, 1.0, stillness));
    let one_sidedness = max(abs(means.y) / (means.x + 1e-3), 1e-3);
    let change = smoothstep(0.5, 0.9, pow(one_sidedness, 1.0 / haste));

    // The history may not stray from this frame's colours; but where those flicker, as they do around
    // what is thinner than a pixel, it may.
    let flicker = max(before.x - abs(before.y), 0.0);
    let reach = samples.deviation * mix(1.25, 2.5, stillness);
    let slack = vec3f(3.75, 2.5, 2.5) * flicker / haste;
    let least = max(samples.least, min(samples.mean - reach, samples.color)) - slack;
    let most = min(samples.most, max(samples.mean + reach, samples.color)) + slack;

    let memory = mix(STILL_MEMORY, MOVING_MEMORY, saturate(4.0 * length(now.velocity)));
    blend_and_store(id.xy, samples, clamp(remembered, least, most), min(earlier.a, mix(memory, CHANGING_MEMORY / haste, change)) * trust);

    // Most of a change is forgotten, or a shadow that comes and goes would pass for flicker. The rest
    // lets true flicker build up.
    let kept = means * (1.0 - 0.7 * change * haste);
    store_note(id.xy, Note(now.velocity, now.distance, kept.x, kept.y, thinness));
}

// For a scene that has not changed since the last frame, whose samples can simply be averaged.
@compute @workgroup_size(8, 8)
fn accumulate(@builtin(global_invocation_id) id: vec3u) {
    if all(id.xy < textureDimensions(history)) {
        let earlier = textureLoad(earlier_history, id.xy, 0);
        let samples = gather(frame_place(id.xy));
        let remembered = squeeze(earlier.rgb);
        blend_and_store(id.xy, samples, remembered, min(earlier.a, temporal.memory) * temporal.keeps);

        let note = load_note(id.xy);
        let means = add_to_means(vec2f(note.unrest, note.drift), samples, remembered, 1.0) * temporal.keeps;
        store_note(id.xy, Note(vec2f(0.0), note.distance, means.x, means.y, note.thinness * temporal.keeps));
    }
}
