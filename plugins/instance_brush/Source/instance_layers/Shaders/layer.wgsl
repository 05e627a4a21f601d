// What the steps of culling share. Positions are in world axes and measured from the camera.
#include "drawn.wgsl"
#include "indirect_draw.wgsl"
#include "occlusion.wgsl"
#include "packing.wgsl"
#include "surface.wgsl"

const VIEW_LIMIT = 5u;
const PLANE_COUNT = 19u;
const CAMERA_PLANE_COUNT = 6u;
const LEVEL_LIMIT = 8u;

// Each view has a list for each level of detail, and then one of flecks.
const FLECK_LIST = LEVEL_LIMIT;
const VIEW_LISTS = LEVEL_LIMIT + 1u;
const LIST_COUNT = VIEW_LIMIT * VIEW_LISTS;

struct LayerView {
    to_clip: mat4x4f,
    right: vec3f,
    pixel_anywhere: f32, // The metres that a pixel covers with no perspective,
    forward: vec3f,
    pixel_per_metre: f32, // or else for each metre of distance.
    planes: array<vec4f, PLANE_COUNT>,
}

struct Layer {
    look: LayerLook,
    views: array<LayerView, VIEW_LIMIT>,
    level_errors: array<vec4f, 2>,
    axes: mat3x3f, // Of the entity.

    eye_cell: vec3i, // The camera in the entity's space: whole cells,
    stretch: f32,
    eye_offset: vec3f, // and the rest.
    handedness: f32,
    eye: vec3f, // In the world.
    time: f32,

    center: vec3f, // Of a sphere around the model.
    radius: f32,
    top: f32,
    area: f32, // Of its faces, less their holes.
    level_count: u32,
    part_count: u32,

    wind: vec2f, // A unit vector along x and z.
    gusts_per_metre: f32,
    gusts_passed: f32,
    sway: f32,
    shader_reach: f32,
    thinning: f32,
    draw_distance: f32,

    picture_size: vec2u,
    lod_error: f32,
    culls: u32,
    view_count: u32,
    cell_count: u32,
    mesh_room: u32,
    fleck_room: u32,

    debug_view: u32,
    sifts_flecks: u32,
    earlier_gusts_passed: f32,
}

// The first `count` instances of a cell, for one view.
struct CullJob {
    cell_and_view: u32,
    count: u32,
}

struct Lists {
    job_count: atomic<u32>,
    has_room: u32, // Whether counting is over.
    mesh_shares: vec2f, // How many of the wanted meshes there is room for: in the camera, in shadows.
    fleck_share: f32,
    counts: array<atomic<u32>, LIST_COUNT>,
    starts: array<u32, LIST_COUNT>,
    rooms: array<u32, LIST_COUNT>,
}

// One of the model's triangles, with its surface at one point. Larger ones come more often.
struct FleckSample {
    corners: array<vec4f, 3>, // The first two end with its texture coordinates.
    base_color: vec3f,
    metallic: f32,
    normal: vec3f,
    roughness: f32,
    emissive: vec3f,
    occlusion: f32,
    area: f32,
    is_two_sided: u32,
    is_unlit: u32,
}

@group(0) @binding(0) var<uniform> layer: Layer;
@group(0) @binding(1) var<storage> stored_cells: array<StoredCell>;
@group(0) @binding(2) var<storage> stored_instances: array<vec4u>;
@group(0) @binding(3) var<storage> stored_customs: array<f32>;
@group(0) @binding(4) var<storage> fleck_samples: array<FleckSample>;
@group(0) @binding(5) var<storage> draw_templates: array<IndirectDraw>;
@group(0) @binding(6) var<storage> pyramid: array<f32>;
@group(0) @binding(7) var<storage, read_write> cull_jobs: array<CullJob>;
@group(0) @binding(8) var<storage, read_write> lists: Lists;
@group(0) @binding(9) var<storage, read_write> drawn: array<Drawn>;
@group(0) @binding(10) var<storage, read_write> draw_commands: array<IndirectDraw>;

// Meshes, triangles and shadow triangles, each in a low and a high word.
@group(0) @binding(11) var<storage, read_write> drawn_totals: array<atomic<u32>, 6>;

// For each of the camera's pixels, the bits of the reversed depth behind which flecks are hidden.
@group(0) @binding(12) var<storage, read_write> fleck_depths: array<atomic<u32>>;

// `offset` is from the cell's corner. Whole cells are subtracted exactly.
fn cell_point(cell: StoredCell, offset: vec3f) -> vec3f {
    return layer.axes * (vec3f(cell.place - layer.eye_cell) * CELL_SIZE + (offset - layer.eye_offset));
}

fn pixel_metres(view: u32, distance: f32) -> f32 {
    return max(layer.views[view].pixel_anywhere + layer.views[view].pixel_per_metre * distance, 1e-9);
}

// Whether a box, grown by `radius`, reaches into the view.
fn view_reaches(view: u32, center: vec3f, half_edges: mat3x3f, radius: f32) -> bool {
    for (var i = 0u; i < select(PLANE_COUNT, CAMERA_PLANE_COUNT * layer.culls, view == 0u); i++) {
        let plane = layer.views[view].planes[i];
        if dot(plane, vec4f(center, 1.0)) + dot(abs(plane.xyz * half_edges), vec3f(1.0)) + radius < 0.0 {
            return false;
        }
    }
    return true;
}

fn is_hidden(view: u32, center: vec3f, extent: vec3f) -> bool {
    let half_edges = mat3x3f(extent.x, 0.0, 0.0, 0.0, extent.y, 0.0, 0.0, 0.0, extent.z);
    return view == 0u && layer.culls != 0u && is_occluded(center, half_edges, layer.views[0].to_clip, layer.picture_size);
}
