// Turns the scene's objects into indirect draws, in two rounds.
//
// The first serves the shadow cascades, and gives the camera what it saw in the last frame. Once
// that is drawn, the second tests everything in view against the resulting depth, and gives the
// camera whatever it lacks, so nothing ever appears late. In each round, `classify` counts the
// instances of each draw, `allocate` gives each draw its stretch of the visible list, and
// `scatter` fills those in.
#include "object.wgsl"
#include "occlusion.wgsl"
#include "rig.wgsl"

const VIEW_LIMIT = 5u;
const PLANE_COUNT = 19u;
const CAMERA_PLANE_COUNT = 6u;
const LEVEL_LIMIT = 8u;
const GROUP_SIZE = 256u;

// There is a list of draws for each view, and one more for the camera's second round.
const LATE_LIST = VIEW_LIMIT;
const LIST_COUNT = VIEW_LIMIT + 1u;

// An object's verdict has a bit for each list that it is in, then these two, then its level.
const IN_VIEW = 1u << LIST_COUNT;
const SEEN = 2u << LIST_COUNT;
const LEVEL_SHIFT = LIST_COUNT + 2u;

struct Culling {
    planes: array<vec4f, VIEW_LIMIT * PLANE_COUNT>, // Facing inwards, measured from the eye.
    to_clip: mat4x4f,
    eye: vec3f,
    error_per_metre: f32, // How far a level may stray, for each metre of its distance,
    error_anywhere: f32, // or, with no perspective, at any distance.
    object_count: u32,
    draw_count: u32, // In each list.
    view_count: u32,
    picture_size: vec2u,
    blended_count: u32,
    tests_occlusion: u32,
}

struct Level {
    draw: u32,
    error: f32,
}

struct Batch {
    center: vec3f, // Of its box.
    level_count: u32,
    extent: vec3f,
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
    // Instances in each draw of each list; after `allocate`, the next place for one.
    draws: array<atomic<u32>>,
}

@group(0) @binding(0) var<uniform> culling: Culling;
@group(0) @binding(1) var<storage> objects: array<Object>;
@group(0) @binding(2) var<storage> batches: array<Batch>;
@group(0) @binding(3) var<storage> templates: array<Draw>;
@group(0) @binding(4) var<storage> blended: array<u32>;
@group(0) @binding(5) var<storage, read_write> verdicts: array<u32>;
@group(0) @binding(6) var<storage, read_write> counters: Counters;
@group(0) @binding(7) var<storage, read_write> draws: array<Draw>;
@group(0) @binding(8) var<storage, read_write> visible: array<u32>;
@group(0) @binding(9) var<storage> pyramid: array<f32>;
@group(0) @binding(10) var<storage> deformations: array<vec4u>;

struct Box {
    center: vec3f,
    half_edges: mat3x3f,
    radius: f32,
    stretch: f32, // From the mesh's own units.
}

fn box_of(object: Object) -> Box {
    var center = vec4f(batches[object.batch].center, 1.0);
    var extent = batches[object.batch].extent;
    if object.deformation != NO_DEFORMATION {
        center = bitcast<vec4f>(deformations[object.deformation + DEFORMATION_CENTER]);
        extent = bitcast<vec3f>(deformations[object.deformation + DEFORMATION_EXTENT].xyz);
    }

    let half_edges = mat3x3f(object.x * extent.x, object.y * extent.y, object.z * extent.z);
    let radius = length(extent) * object.stretch;
    return Box(object_point(object, center.xyz, culling.eye), half_edges, radius, object.stretch * center.w);
}

fn view_contains(view: u32, box: Box) -> bool {
    for (var i = 0u; i < select(PLANE_COUNT, CAMERA_PLANE_COUNT, view == 0u); i++) {
        let plane = culling.planes[view * PLANE_COUNT + i];
        if dot(plane, vec4f(box.center, 1.0)) + dot(abs(plane.xyz * box.half_edges), vec3f(1.0)) < 0.0 {
            return false;
        }
    }
    return true;
}

// Shadows use the camera's choice too: a caster of another shape would shadow its own surface.
fn pick_level(object: Object, box: Box) -> u32 {
    let distance = length(box.center) - box.radius;
    let allowed = (distance * culling.error_per_metre + culling.error_anywhere) / box.stretch;

    var level = 0u;
    while level + 1u < batches[object.batch].level_count && batches[object.batch].levels[level + 1u].error < allowed {
        level++;
    }
    return level;
}

fn draw_of(verdict: u32, batch: u32) -> u32 {
    return batches[batch].levels[verdict >> LEVEL_SHIFT].draw;
}

// Counts an object in the lists that its verdict names, among `lists`; `places` also lists it.
fn enlist(index: u32, verdict: u32, lists: u32, places: bool) {
    for (var rest = verdict & lists; rest != 0u; rest &= rest - 1u) {
        let counter = firstTrailingBit(rest) * culling.draw_count + draw_of(verdict, objects[index].batch);
        let place = atomicAdd(&counters.draws[counter], 1u);
        if places {
            visible[place] = index;
        }
    }
}

fn allocate_draw(index: u32) {
    var draw = templates[index % culling.draw_count];
    let count = atomicLoad(&counters.draws[index]);
    draw.instance_count = select(0u, count, draw.index_count > 0u);
    draw.first_instance = atomicAdd(&counters.visible, count);
    draws[index] = draw;
    atomicStore(&counters.draws[index], draw.first_instance);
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

    let box = box_of(object);
    var verdict = pick_level(object, box) << LEVEL_SHIFT;
    if view_contains(0u, box) {
        let draws_early = (verdicts[id.x] & SEEN) != 0u && batches[object.batch].is_blended == 0u;
        verdict |= IN_VIEW | u32(draws_early);
    }
    for (var view = 1u; view < culling.view_count && (object.look & CASTS_SHADOWS) != 0u; view++) {
        verdict |= u32(view_contains(view, box)) << view;
    }

    verdicts[id.x] = verdict;
    enlist(id.x, verdict, (1u << VIEW_LIMIT) - 1u, false);
}

@compute @workgroup_size(GROUP_SIZE)
fn allocate(@builtin(global_invocation_id) id: vec3u) {
    if id.x < VIEW_LIMIT * culling.draw_count {
        allocate_draw(id.x);
    }
}

@compute @workgroup_size(GROUP_SIZE)
fn scatter(@builtin(global_invocation_id) id: vec3u) {
    if id.x < culling.object_count {
        enlist(id.x, verdicts[id.x], (1u << VIEW_LIMIT) - 1u, true);
    }
}

@compute @workgroup_size(GROUP_SIZE)
fn classify_late(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= culling.object_count || (verdicts[id.x] & IN_VIEW) == 0u {
        return;
    }
    let object = objects[id.x];
    let box = box_of(object);
    if culling.tests_occlusion != 0u && is_occluded(box.center, box.half_edges, culling.to_clip, culling.picture_size) {
        return;
    }

    let is_lacking = (verdicts[id.x] & 1u) == 0u && batches[object.batch].is_blended == 0u;
    verdicts[id.x] |= SEEN | u32(is_lacking) << LATE_LIST;
    enlist(id.x, verdicts[id.x], 1u << LATE_LIST, false);
}

@compute @workgroup_size(GROUP_SIZE)
fn allocate_late(@builtin(global_invocation_id) id: vec3u) {
    if id.x < culling.draw_count {
        allocate_draw(LATE_LIST * culling.draw_count + id.x);
    }
}

@compute @workgroup_size(GROUP_SIZE)
fn scatter_late(@builtin(global_invocation_id) id: vec3u) {
    if id.x < culling.object_count {
        enlist(id.x, verdicts[id.x], 1u << LATE_LIST, true);
    }
}

// A draw for each sorted, blended object. They follow the lists, and take their instances from
// `blended` itself.
@compute @workgroup_size(GROUP_SIZE)
fn order_blended(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= culling.blended_count {
        return;
    }

    let verdict = verdicts[blended[id.x]];
    var draw = templates[draw_of(verdict, objects[blended[id.x]].batch)];
    draw.instance_count = u32((verdict & SEEN) != 0u);
    draw.first_instance = id.x;
    draws[LIST_COUNT * culling.draw_count + id.x] = draw;
}
