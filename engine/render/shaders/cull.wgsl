// Turns the scene's objects into indirect draws, for the camera and each shadow cascade:
// `classify` culls, picks levels and counts; `allocate` gives each draw its stretch of the visible
// list; `scatter` fills those in; `order_blended` makes a draw for each sorted, blended object.
#include "object.wgsl"

const VIEW_LIMIT = 5u;
const PLANE_COUNT = 6u;
const LEVEL_LIMIT = 8u;
const GROUP_SIZE = 256u;

struct Culling {
    planes: array<vec4f, VIEW_LIMIT * PLANE_COUNT>, // Facing inwards, measured from the eye.
    eye: vec3f,
    error_per_metre: f32, // How far a level may stray, for each metre of its distance,
    error_anywhere: f32, // or, with no perspective, at any distance.
    object_count: u32,
    draw_count: u32, // In each view.
    view_count: u32,
    blended_count: u32,
}

struct Level {
    draw: u32,
    error: f32,
}

struct Batch {
    center: vec3f,
    radius: f32,
    level_count: u32,
    is_blended: u32,
    levels: array<Level, LEVEL_LIMIT>,
}

struct Draw {
    index_count: u32,
    instance_count: u32,
    first_index: u32,
    base_vertex: i32,
    first_instance: u32,
}

struct Counters {
    visible: atomic<u32>,
    // Instances in each draw of each view; after `allocate`, the next place for one.
    draws: array<atomic<u32>>,
}

@group(0) @binding(0) var<uniform> culling: Culling;
@group(0) @binding(1) var<storage> objects: array<Object>;
@group(0) @binding(2) var<storage> batches: array<Batch>;
@group(0) @binding(3) var<storage> templates: array<Draw>;
@group(0) @binding(4) var<storage> blended: array<u32>;
// For each object, a bit for each view that sees it, and its level above them.
@group(0) @binding(5) var<storage, read_write> verdicts: array<u32>;
@group(0) @binding(6) var<storage, read_write> counters: Counters;
@group(0) @binding(7) var<storage, read_write> draws: array<Draw>;
@group(0) @binding(8) var<storage, read_write> visible: array<u32>;

fn view_contains(view: u32, center: vec3f, radius: f32) -> bool {
    var nearest = 0.0;
    for (var i = 0u; i < PLANE_COUNT; i++) {
        nearest = min(nearest, dot(culling.planes[view * PLANE_COUNT + i], vec4f(center, 1.0)));
    }
    return nearest >= -radius;
}

// Shadows use the camera's choice too: a caster of another shape would shadow its own surface.
fn pick_level(batch: u32, allowed_error: f32) -> u32 {
    var level = 0u;
    while level + 1u < batches[batch].level_count && batches[batch].levels[level + 1u].error < allowed_error {
        level++;
    }
    return level;
}

// The views that draw an object by batch. The camera draws blended ones singly, in order.
fn batched_views(verdict: u32, batch: u32) -> u32 {
    return verdict & ((1u << VIEW_LIMIT) - 1u) & ~batches[batch].is_blended;
}

fn draw_of(verdict: u32, batch: u32) -> u32 {
    return batches[batch].levels[verdict >> VIEW_LIMIT].draw;
}

@compute @workgroup_size(GROUP_SIZE)
fn classify(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= culling.object_count {
        return;
    }
    let object = objects[id.x];
    if object.batch == NO_BATCH {
        verdicts[id.x] = 0u;
        return;
    }

    let center = object_point(object, batches[object.batch].center, culling.eye);
    let radius = batches[object.batch].radius * object.stretch;
    let allowed_error = (length(center) - radius) * culling.error_per_metre + culling.error_anywhere;
    var verdict = pick_level(object.batch, allowed_error / object.stretch) << VIEW_LIMIT;

    let view_count = select(1u, culling.view_count, (object.look & CASTS_SHADOWS) != 0u);
    for (var view = 0u; view < view_count; view++) {
        verdict |= u32(view_contains(view, center, radius)) << view;
    }
    verdicts[id.x] = verdict;

    let draw = draw_of(verdict, object.batch);
    for (var views = batched_views(verdict, object.batch); views != 0u; views &= views - 1u) {
        atomicAdd(&counters.draws[firstTrailingBit(views) * culling.draw_count + draw], 1u);
    }
}

@compute @workgroup_size(GROUP_SIZE)
fn allocate(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= culling.draw_count * culling.view_count {
        return;
    }

    var draw = templates[id.x % culling.draw_count];
    let count = atomicLoad(&counters.draws[id.x]);
    draw.instance_count = select(0u, count, draw.index_count > 0u);
    draw.first_instance = atomicAdd(&counters.visible, count);
    draws[id.x] = draw;
    atomicStore(&counters.draws[id.x], draw.first_instance);
}

@compute @workgroup_size(GROUP_SIZE)
fn scatter(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= culling.object_count || verdicts[id.x] % (1u << VIEW_LIMIT) == 0u {
        return;
    }

    let batch = objects[id.x].batch;
    let draw = draw_of(verdicts[id.x], batch);
    for (var views = batched_views(verdicts[id.x], batch); views != 0u; views &= views - 1u) {
        let counter = firstTrailingBit(views) * culling.draw_count + draw;
        visible[atomicAdd(&counters.draws[counter], 1u)] = id.x;
    }
}

// These draws follow those of every view, and take their instances from `blended` itself.
@compute @workgroup_size(GROUP_SIZE)
fn order_blended(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= culling.blended_count {
        return;
    }

    let verdict = verdicts[blended[id.x]];
    var draw = templates[draw_of(verdict, objects[blended[id.x]].batch)];
    draw.instance_count = verdict & 1u;
    draw.first_instance = id.x;
    draws[culling.draw_count * culling.view_count + id.x] = draw;
}
