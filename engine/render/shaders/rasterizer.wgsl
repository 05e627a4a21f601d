// Draws meshes in compute shaders.
//
// `number_triangles` counts through every triangle of every instance in the lists of draws. A job
// then takes a range of those numbers: `*_triangles` draws the small ones, a thread to each, and
// cuts the rest into tiles for `*_tiles`, a workgroup to each. With no 64-bit atomics, the camera's
// are drawn twice: for the nearest depth, and then to leave their number where that is theirs.
// `fill_gbuffer` works out the surface of each pixel from that number, a material at a time.
#include "indirect_draw.wgsl"
#include "mesh.wgsl"
#include "triangle.wgsl"

const GROUP_SIZE = 128u;
const TILE_GROUP = vec2i(16, 4);
const TILE_SIDE = 64;
const LARGEST_SMALL = 96; // Pixels in a triangle's box.
const SHARE_LIMIT = 128u; // A triangle with more tiles gives several to each workgroup.
const FEW_TILES = 4u;
const LIST_LIMIT = 6u;
const LARGEST_DEPTH16 = 65535.0;

// What each draw is.
const IS_COMPUTED = 1u;
const IS_TWO_SIDED = 2u;
const IS_MIRRORED = 4u;

// Where a list is drawn.
struct Canvas {
    to_clip: mat4x4f,
    size: vec2f,
    start: u32, // In `depths`.
    stride: u32,
    slope_bias: f32,
    is_camera: u32,
}

struct Job {
    first_draw: u32,
    draw_count: u32,
    first_list: u32,
    list_step: u32, // From one row of workgroups to the next.
    leaves_numbers: u32,
    queue: u32, // Which of `queued` is its own.
}

struct Setup {
    canvases: array<Canvas, LIST_LIMIT>,
    draw_count: u32, // In each list.
    late_list: u32,
    atlas_stride: u32, // In `atlas`.
}

@group(3) @binding(0) var<uniform> job: Job;
@group(3) @binding(1) var<uniform> setup: Setup;
@group(3) @binding(2) var<storage> draws: array<IndirectDraw>;
@group(3) @binding(3) var<storage> traits: array<u32>;
@group(3) @binding(4) var<storage> visible: array<u32>;
@group(3) @binding(5) var<storage> indices: array<u32>;
@group(3) @binding(6) var<storage> positions: array<f32>;
@group(3) @binding(7) var<storage> vertices: array<vec4u>;
@group(3) @binding(8) var<storage, read_write> starts: array<u32>; // The first number of each draw.
@group(3) @binding(9) var<storage, read_write> queued: array<atomic<u32>>; // Two counts a job.
@group(3) @binding(10) var<storage, read_write> tiles: array<vec2u>; // A number; then its list, and a tile.
@group(3) @binding(11) var<storage, read_write> depths: array<atomic<u32>>; // Greater is nearer.
@group(3) @binding(12) var<storage, read_write> owners: array<atomic<u32>>; // One more than a number.
@group(3) @binding(13) var<storage, read_write> atlas: array<u32>;
@group(3) @binding(14) var drawn_depth: texture_depth_2d;
@group(3) @binding(15) var gbuffer: texture_storage_2d<rgba32uint, write>;

var<workgroup> stretch_totals: array<u32, GROUP_SIZE>;

fn triangles_in(draw: u32) -> u32 {
    return draws[draw].instance_count * (draws[draw].index_count / 3u) * (traits[draw % setup.draw_count] & IS_COMPUTED);
}

// One workgroup. Here the job's range of draws goes through all the lists. It empties the queues too.
@compute @workgroup_size(GROUP_SIZE)
fn number_triangles(@builtin(local_invocation_index) lane: u32) {
    for (var i = lane; i < arrayLength(&queued); i += GROUP_SIZE) {
        atomicStore(&queued[i], 0u);
    }

    let stretch = job.draw_count / GROUP_SIZE + 1u;
    let first = min(lane * stretch, job.draw_count);
    let end = min(first + stretch, job.draw_count);

    var total = 0u;
    for (var draw = first; draw < end; draw++) {
        total += triangles_in(draw);
    }
    stretch_totals[lane] = total;
    workgroupBarrier();

    var number = 0u;
    for (var i = 0u; i < lane; i++) {
        number += stretch_totals[i];
    }
    for (var draw = first; draw < end; draw++) {
        starts[draw] = number;
        number += triangles_in(draw);
    }
    if lane == GROUP_SIZE - 1u {
        starts[job.draw_count] = number;
    }
}

// The first of the job's numbers in a list, and the one past its last.
fn numbers_in(list: u32) -> vec2u {
    let first = list * setup.draw_count + job.first_draw;
    return vec2u(starts[first], starts[first + job.draw_count]);
}

// A triangle of an object.
struct Piece {
    number: u32,
    object: u32,
    corners: vec3u,
    traits: u32,
}

fn find_piece(list: u32, number: u32) -> Piece {
    var draw = list * setup.draw_count + job.first_draw;
    for (var count = job.draw_count; count > 1u; count -= count / 2u) {
        draw += select(0u, count / 2u, starts[draw + count / 2u] <= number);
    }

    let triangle_count = draws[draw].index_count / 3u;
    let instance = (number - starts[draw]) / triangle_count;
    let index = draws[draw].first_index + 3u * (number - starts[draw] - instance * triangle_count);
    let corners = vec3u(indices[index], indices[index + 1u], indices[index + 2u]) + u32(draws[draw].base_vertex);
    return Piece(number, visible[draws[draw].first_instance + instance], corners, traits[draw - list * setup.draw_count]);
}

fn position_of(corner: u32) -> vec3f {
    return vec3f(positions[3u * corner], positions[3u * corner + 1u], positions[3u * corner + 2u]);
}

fn vertex_of(object: u32, corner: u32) -> Vertex {
    let low = vertices[2u * corner];
    let high = vertices[2u * corner + 1u];
    let color = vec4f(unpack2x16unorm(high.z), unpack2x16unorm(high.w));
    return Vertex(corner, object, position_of(corner), unpack2x16snorm(low.x), unpack4x8snorm(low.y), bitcast<vec4f>(vec4u(low.zw, high.xy)), color);
}

// Its `is_front` allows for a mirror.
fn project(list: u32, piece: Piece) -> Triangle {
    let object = objects[piece.object];
    let points = mat3x4f(
        vec4f(posed_point(object, piece.corners.x, position_of(piece.corners.x)), 1.0),
        vec4f(posed_point(object, piece.corners.y, position_of(piece.corners.y)), 1.0),
        vec4f(posed_point(object, piece.corners.z, position_of(piece.corners.z)), 1.0),
    );
    var triangle = triangle_of(setup.canvases[list].to_clip * points, setup.canvases[list].size, setup.canvases[list].is_camera != 0u);
    triangle.is_front = triangle.is_front != ((piece.traits & IS_MIRRORED) != 0u);
    return triangle;
}

fn interpolate_uvs(uvs: mat3x4f, triangle: Triangle, pixel: vec2i) -> vec4f {
    let here = uvs * triangle_weights(triangle, pixel);
    uv_slopes[0] = uvs * triangle_weights(triangle, pixel + vec2i(1, 0)) - here;
    uv_slopes[1] = uvs * triangle_weights(triangle, pixel + vec2i(0, 1)) - here;
    return here;
}

fn is_cut_away(piece: Piece, triangle: Triangle, pixel: vec2i) -> bool {
    let a = vertex_of(piece.object, piece.corners.x);
    let b = vertex_of(piece.object, piece.corners.y);
    let c = vertex_of(piece.object, piece.corners.z);
    let alpha = dot(vec3f(a.color.a, b.color.a, c.color.a), triangle_weights(triangle, pixel));
    let uvs = interpolate_uvs(mat3x4f(a.uvs, b.uvs, c.uvs), triangle, pixel);
    return material_color(vec4f(alpha), uvs).a < material.alpha_cutoff;
}

// As `depths` holds it, where zero is nothing.
fn stored_depth(canvas: Canvas, triangle: Triangle, pixel: vec2i) -> u32 {
    let depth = triangle_depth(triangle, pixel);
    if canvas.is_camera != 0u {
        return select(0u, bitcast<u32>(depth), depth > 0.0 && depth <= 1.0);
    }
    let slopes = abs(triangle.depth_plane.xy);
    return u32((1.0 - saturate(depth + canvas.slope_bias * max(slopes.x, slopes.y))) * LARGEST_DEPTH16 + 0.5);
}

fn draw_pixel(canvas: Canvas, piece: Piece, triangle: Triangle, pixel: vec2i, cuts: bool) {
    let depth = stored_depth(canvas, triangle, pixel);
    let place = canvas.start + u32(pixel.y) * canvas.stride + u32(pixel.x);
    if job.leaves_numbers != 0u || cuts {
        if depth == 0u || depth < atomicLoad(&depths[place]) {
            return;
        }
    }
    if cuts {
        if is_cut_away(piece, triangle, pixel) {
            return;
        }
    }

    if job.leaves_numbers != 0u {
        atomicMax(&owners[place], piece.number + 1u);
    } else {
        atomicMax(&depths[place], depth);
    }
}

fn tile_counts(triangle: Triangle) -> vec2u {
    return vec2u((triangle.last - triangle.first) / TILE_SIDE + 1);
}

// False when there is no room, and one thread must then draw it all. Triangles of many tiles have
// half of the queue to themselves, so that a host of lesser ones cannot bring them to that.
fn queue_tiles(list: u32, number: u32, triangle: Triangle) -> bool {
    let counts = tile_counts(triangle);
    let count = min(counts.x * counts.y, SHARE_LIMIT);
    let half = u32(count > FEW_TILES);
    let room = arrayLength(&tiles) / 2u;
    let first = atomicAdd(&queued[2u * job.queue + half], count);
    for (var i = 0u; i < count && first + i < room; i++) {
        tiles[half * room + first + i] = vec2u(number, list << 16u | i);
    }
    return first + count <= room;
}

fn draw_triangle(list: u32, number: u32, cuts: bool) {
    let piece = find_piece(list, number);
    let triangle = project(list, piece);
    let size = triangle.last - triangle.first + 1;
    if any(size <= vec2i(0)) || !(triangle.is_front || (piece.traits & IS_TWO_SIDED) != 0u) {
        return;
    }

    // wgpu evaluates both sides of `&&`.
    if size.x * size.y > LARGEST_SMALL {
        if queue_tiles(list, number, triangle) {
            return;
        }
    }

    // One loop for both ways keeps threads with boxes of different shapes in step.
    var pixel = triangle.first;
    while pixel.y <= triangle.last.y {
        if triangle_covers(triangle, pixel) {
            draw_pixel(setup.canvases[list], piece, triangle, pixel, cuts);
        }
        pixel = select(pixel + vec2i(1, 0), vec2i(triangle.first.x, pixel.y + 1), pixel.x == triangle.last.x);
    }
}

fn draw_triangles(group: vec3u, groups: vec3u, lane: u32, cuts: bool) {
    let list = job.first_list + group.y * job.list_step;
    let numbers = numbers_in(list);
    for (var first = numbers.x + group.x * GROUP_SIZE; first < numbers.y; first += groups.x * GROUP_SIZE) {
        if first + lane < numbers.y {
            draw_triangle(list, first + lane, cuts);
        }
    }
}

// Whether some edge has all of a rectangle of pixels outside it.
fn misses(triangle: Triangle, first: vec2i, last: vec2i) -> bool {
    let reach = vec2f(last - first + 2);
    let edges = triangle_edges(triangle, first - 1);
    return any(edges + max(triangle.across, vec3f(0.0)) * reach.x + max(triangle.down, vec3f(0.0)) * reach.y < vec3f(0.0));
}

fn draw_tile(list: u32, piece: Piece, triangle: Triangle, first: vec2i, lane: vec2i, cuts: bool) {
    let last = min(first + TILE_SIDE - 1, triangle.last);
    if misses(triangle, first, last) {
        return;
    }

    for (var y = first.y + lane.y; y <= last.y; y += TILE_GROUP.y) {
        for (var x = first.x + lane.x; x <= last.x; x += TILE_GROUP.x) {
            if triangle_covers(triangle, vec2i(x, y)) {
                draw_pixel(setup.canvases[list], piece, triangle, vec2i(x, y), cuts);
            }
        }
    }
}

// The largest triangles go first, so that none is left to finish alone.
fn draw_tiles(group: u32, groups: u32, lane: vec2i, cuts: bool) {
    let room = arrayLength(&tiles) / 2u;
    let lesser_count = min(atomicLoad(&queued[2u * job.queue]), room);
    let greater_count = min(atomicLoad(&queued[2u * job.queue + 1u]), room);
    for (var i = group; i < greater_count + lesser_count; i += groups) {
        let share = tiles[select(i - greater_count, room + i, i < greater_count)];
        let list = share.y >> 16u;
        let piece = find_piece(list, share.x);
        let triangle = project(list, piece);
        let counts = tile_counts(triangle);
        for (var tile = share.y & 0xffffu; tile < counts.x * counts.y; tile += SHARE_LIMIT) {
            let first = triangle.first + vec2i(vec2u(tile % counts.x, tile / counts.x)) * TILE_SIDE;
            draw_tile(list, piece, triangle, first, lane, cuts);
        }
    }
}

@compute @workgroup_size(GROUP_SIZE)
fn opaque_triangles(@builtin(workgroup_id) group: vec3u, @builtin(num_workgroups) groups: vec3u, @builtin(local_invocation_index) lane: u32) {
    draw_triangles(group, groups, lane, false);
}

@compute @workgroup_size(GROUP_SIZE)
fn cutout_triangles(@builtin(workgroup_id) group: vec3u, @builtin(num_workgroups) groups: vec3u, @builtin(local_invocation_index) lane: u32) {
    draw_triangles(group, groups, lane, true);
}

@compute @workgroup_size(TILE_GROUP.x, TILE_GROUP.y)
fn opaque_tiles(@builtin(workgroup_id) group: vec3u, @builtin(num_workgroups) groups: vec3u, @builtin(local_invocation_id) lane: vec3u) {
    draw_tiles(group.x, groups.x, vec2i(lane.xy), false);
}

@compute @workgroup_size(TILE_GROUP.x, TILE_GROUP.y)
fn cutout_tiles(@builtin(workgroup_id) group: vec3u, @builtin(num_workgroups) groups: vec3u, @builtin(local_invocation_id) lane: vec3u) {
    draw_tiles(group.x, groups.x, vec2i(lane.xy), true);
}

// Two texels a thread, as the shadow atlas holds them.
@compute @workgroup_size(32, 8)
fn pack_atlas(@builtin(global_invocation_id) id: vec3u) {
    let canvas = setup.canvases[1];
    if 2u * id.x < canvas.stride && id.y < canvas.stride {
        let place = canvas.start + id.y * canvas.stride + 2u * id.x;
        atlas[id.y * setup.atlas_stride + id.x] = ~(atomicLoad(&depths[place]) | atomicLoad(&depths[place + 1u]) << 16u);
    }
}

fn interpolate(piece: Piece, triangle: Triangle, pixel: vec2i) -> Fragment {
    let a = mesh_fragment(vertex_of(piece.object, piece.corners.x));
    let b = mesh_fragment(vertex_of(piece.object, piece.corners.y));
    let c = mesh_fragment(vertex_of(piece.object, piece.corners.z));
    let weights = triangle_weights(triangle, pixel);
    let handedness = select(1.0, -1.0, (piece.traits & IS_MIRRORED) != 0u);

    var fragment = a;
    fragment.position = vec4f(vec2f(pixel) + 0.5, triangle_depth(triangle, pixel), 1.0);
    fragment.normal = mat3x3f(a.normal, b.normal, c.normal) * weights * handedness;
    fragment.color = mat3x4f(a.color, b.color, c.color) * weights;
    fragment.tangent = mat3x4f(a.tangent, b.tangent, c.tangent) * weights * vec4f(1.0, 1.0, 1.0, handedness);
    fragment.uvs = interpolate_uvs(mat3x4f(a.uvs, b.uvs, c.uvs), triangle, pixel);
    return fragment;
}

@compute @workgroup_size(16, 8)
fn fill_gbuffer(@builtin(global_invocation_id) id: vec3u) {
    let size = textureDimensions(gbuffer);
    if any(id.xy >= size) {
        return;
    }

    let place = id.y * size.x + id.x;
    let number = atomicLoad(&owners[place]) - 1u;
    let list = select(0u, setup.late_list, number >= starts[setup.draw_count]);
    let numbers = numbers_in(list);
    if number < numbers.x || number >= numbers.y || bitcast<f32>(atomicLoad(&depths[place])) < textureLoad(drawn_depth, id.xy, 0) {
        return;
    }

    let piece = find_piece(list, number);
    let triangle = project(list, piece);
    textureStore(gbuffer, id.xy, surface_pack(material_surface(interpolate(piece, triangle, vec2i(id.xy)), triangle.is_front)));
}
