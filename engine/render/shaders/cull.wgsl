// Turns the scene's objects into indirect draws, in two rounds.
//
// The first serves shadows and probes, and gives a camera what it saw in the last frame. Once
// that is drawn, the second tests everything in view against the resulting depth, and gives the
// camera whatever it lacks, so nothing ever appears late. In each round, `classify` counts the
// instances of each draw, `allocate` gives each draw its stretch of the visible list, and
// `scatter` fills those in.
#include "indirect_draw.wgsl"
#include "math.wgsl"
#include "object.wgsl"
#include "occlusion.wgsl"
#include "rig.wgsl"
#include "verdict.wgsl"

const PLANE_COUNT = 19u;
const LEVEL_LIMIT = 8u;
const GROUP_SIZE = 256u;

struct SightView {
    planes: array<vec4f, PLANE_COUNT>, // Facing inwards, measured from the eye.
    plane_count: u32,
    casters_only: u32,
}

struct Sight {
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
    layers: u32,
    has_camera: u32,
    leaves_out_deformed: u32,
    views: array<SightView, VIEW_LIMIT>,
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
    reach: f32, // The most metres by which its shader moves a vertex.
    levels: array<Level, LEVEL_LIMIT>,
}

struct Counters {
    visible: atomic<u32>,
    // Instances in each draw of each list; after `allocate`, the next place for one.
    draws: array<atomic<u32>>,
}

@group(0) @binding(0) var<uniform> sight: Sight;
@group(0) @binding(1) var<storage> objects: array<Object>;
@group(0) @binding(2) var<storage> batches: array<Batch>;
@group(0) @binding(3) var<storage> templates: array<IndirectDraw>;
@group(0) @binding(4) var<storage> blended: array<u32>;
@group(0) @binding(5) var<storage, read_write> verdicts: array<u32>;
@group(0) @binding(6) var<storage, read_write> counters: Counters;
@group(0) @binding(7) var<storage, read_write> draws: array<IndirectDraw>;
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

    let reach = batches[object.batch].reach;
    if reach > 0.0 {
        // Along each axis, a sphere in the world spans as much as that row of the inverse is long.
        let rows = cofactors(mat3x3f(object.x, object.y, object.z));
        extent += vec3f(length(rows[0]), length(rows[1]), length(rows[2])) * (reach / max(abs(dot(object.x, rows[0])), 1e-30));
    }

    let half_edges = mat3x3f(object.x * extent.x, object.y * extent.y, object.z * extent.z);
    let radius = length(extent) * object.stretch;
    return Box(object_point(object, center.xyz, sight.eye), half_edges, radius, object.stretch * center.w);
}

fn view_contains(view: u32, box: Box) -> bool {
    for (var i = 0u; i < sight.views[view].plane_count; i++) {
        let plane = sight.views[view].planes[i];
        if dot(plane, vec4f(box.center, 1.0)) + dot(abs(plane.xyz * box.half_edges), vec3f(1.0)) < 0.0 {
            return false;
        }
    }
    return true;
}

// Shadows use the camera's choice too: a caster of another shape would shadow its own surface.
fn pick_level(object: Object, box: Box) -> u32 {
    let distance = length(box.center) - box.radius;
    let allowed = (distance * sight.error_per_metre + sight.error_anywhere) / box.stretch;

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
        let counter = firstTrailingBit(rest) * sight.draw_count + draw_of(verdict, objects[index].batch);
        let place = atomicAdd(&counters.draws[counter], 1u);
        if places && place < arrayLength(&visible) {
            visible[place] = index;
        }
    }
}

fn allocate_draw(index: u32) {
    var draw = templates[index % sight.draw_count];
    let count = atomicLoad(&counters.draws[index]);
    draw.first_instance = min(atomicAdd(&counters.visible, count), arrayLength(&visible));
    draw.instance_count = select(0u, min(count, arrayLength(&visible) - draw.first_instance), draw.index_count > 0u);
    draws[index] = draw;
    atomicStore(&counters.draws[index], draw.first_instance);
}

@compute @workgroup_size(GROUP_SIZE)
fn classify(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= sight.object_count {
        return;
    }
    let object = objects[id.x];
    let is_left_out = sight.leaves_out_deformed != 0u && object.deformation != NO_DEFORMATION;
    if object.batch == NO_BATCH || is_left_out || (object.layer & sight.layers) == 0u {
        verdicts[id.x] = 0u;
        return;
    }

    let box = box_of(object);
    var verdict = pick_level(object, box) << LEVEL_SHIFT;
    for (var view = 0u; view < sight.view_count; view++) {
        let counts = sight.views[view].casters_only == 0u || (object.look & CASTS_SHADOWS) != 0u;
        verdict |= u32(counts && view_contains(view, box)) << view;
    }
    if sight.has_camera != 0u && (verdict & 1u) != 0u {
        let draws_early = (verdicts[id.x] & SEEN) != 0u && batches[object.batch].is_blended == 0u;
        verdict ^= IN_VIEW | u32(!draws_early);
    }

    verdicts[id.x] = verdict;
    enlist(id.x, verdict, (1u << sight.view_count) - 1u, false);
}

@compute @workgroup_size(GROUP_SIZE)
fn allocate(@builtin(global_invocation_id) id: vec3u) {
    if id.x < sight.view_count * sight.draw_count {
        allocate_draw(id.x);
    }
}

@compute @workgroup_size(GROUP_SIZE)
fn scatter(@builtin(global_invocation_id) id: vec3u) {
    if id.x < sight.object_count {
        enlist(id.x, verdicts[id.x], (1u << sight.view_count) - 1u, true);
    }
}

@compute @workgroup_size(GROUP_SIZE)
fn classify_late(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= sight.object_count || (verdicts[id.x] & IN_VIEW) == 0u {
        return;
    }
    let object = objects[id.x];
    let box = box_of(object);
    if sight.tests_occlusion != 0u {
        if is_occluded(box.center, box.half_edges, sight.to_clip, sight.picture_size) {
            return;
        }
    }

    let is_lacking = (verdicts[id.x] & 1u) == 0u && batches[object.batch].is_blended == 0u;
    verdicts[id.x] |= SEEN | u32(is_lacking) << sight.view_count;
    enlist(id.x, verdicts[id.x], 1u << sight.view_count, false);
}

@compute @workgroup_size(GROUP_SIZE)
fn allocate_late(@builtin(global_invocation_id) id: vec3u) {
    if id.x < sight.draw_count {
        allocate_draw(sight.view_count * sight.draw_count + id.x);
    }
}

@compute @workgroup_size(GROUP_SIZE)
fn scatter_late(@builtin(global_invocation_id) id: vec3u) {
    if id.x < sight.object_count {
        enlist(id.x, verdicts[id.x], 1u << sight.view_count, true);
    }
}

// A draw for each sorted, blended object. They follow the lists, and take their instances from
// `blended` itself.
@compute @workgroup_size(GROUP_SIZE)
fn order_blended(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= sight.blended_count {
        return;
    }

    let verdict = verdicts[blended[id.x]];
    var draw = templates[draw_of(verdict, objects[blended[id.x]].batch)];
    draw.instance_count = u32((verdict & SEEN) != 0u);
    draw.first_instance = id.x;
    draws[(sight.view_count + 1u) * sight.draw_count + id.x] = draw;
}
