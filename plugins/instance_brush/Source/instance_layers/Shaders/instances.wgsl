// Culls the instances of the cells that were selected. It runs twice, to count and then to write.
#include "calls.wgsl"
#include "debug_views.wgsl"
#include "hidden_flecks.wgsl"
#include "thinning.wgsl"
#include "wind.wgsl"

const CULL_GROUP_SIZE = 128u;
const DISTANCE_FADE = 0.15; // The last share of the draw distance, in which instances shrink.

struct PlacedInstance {
    axes: mat3x3f,
    origin: vec3f,
    scale: f32, // The largest.
    bend: vec3f,
    height: f32,
    color: vec3f,
    custom: vec4f,
    random: f32,
}

// Of the material that draws the meshes. This shader may lack its functions, as when they take
// derivatives.
fn has_shader() -> bool {
    return layer.look.more_offset != 0u;
}

fn place_instance(cell: StoredCell, index: u32, origin: vec3f, chance: f32) -> PlacedInstance {
    let bits = stored_instances[index];
    let scale = packed_scale(bits);
    let color = packed_color(bits);
    let height = layer.top * scale.y * layer.stretch;
    let bend = wind_bend(origin + layer.eye, height, chance, layer.gusts_passed);
    let size = saturate((1.0 - length(origin) / layer.draw_distance) / DISTANCE_FADE);
    var custom = vec3f(0.0);
    if has_shader() && cell.has_customs != 0u {
        custom = vec3f(stored_customs[3u * index], stored_customs[3u * index + 1u], stored_customs[3u * index + 2u]);
    }

    // A mirrored entity mirrors where its instances are. Mirroring each again keeps its winding.
    let axes = layer.axes * packed_rotation(bits);
    let lengths = scale * vec3f(layer.handedness, 1.0, 1.0) * size;
    return PlacedInstance(
        mat3x3f(axes[0] * lengths.x, axes[1] * lengths.y, axes[2] * lengths.z),
        origin,
        largest(scale) * layer.stretch * size,
        bend * size,
        height * size,
        color.rgb,
        vec4f(custom, color.a),
        chance,
    );
}

// Shadows use the camera's choice too: a caster of another shape would shadow its own surface.
fn pick_instance_level(center: vec3f, scale: f32) -> u32 {
    let allowed = pixel_metres(0u, max(length(center) - layer.radius * scale, 0.0)) * layer.lod_error / scale;
    var level = 0u;
    while level + 1u < layer.level_count && layer.level_errors[(level + 1u) / 4u][(level + 1u) % 4u] < allowed {
        level++;
    }
    return level;
}

// It shrinks about its middle to `share` of its area. A negative colour replaces the material's.
fn drawn_mesh(cell: StoredCell, placed: PlacedInstance, level: u32, share: f32) -> Drawn {
    let size = sqrt(share);
    let axes = transpose(placed.axes * size);
    let origin = placed.origin + placed.axes * layer.center * (1.0 - size);
    let bend = placed.bend * size;
    var change = vec2f(0.0);
    if layer.earlier_gusts_passed != layer.gusts_passed {
        change = (wind_bend(placed.origin + layer.eye, placed.height, placed.random, layer.earlier_gusts_passed) * size - bend).xz;
    }
    var color = placed.color;
    if layer.debug_view != 0u {
        color = -debug_color(cell, level);
    }

    return Drawn(
        array(vec4f(axes[0], origin.x), vec4f(axes[1], origin.y), vec4f(axes[2], origin.z)),
        vec4u(pack2x16float(color.rg), pack2x16float(vec2f(color.b, bend.x)), pack2x16float(bend.yz), pack2x16float(change)),
    );
}

// What the material's shader is given for one corner of a fleck.
fn fleck_point(placed: PlacedInstance, sample: FleckSample, corner: u32) -> Point {
    let local = sample.corners[corner].xyz;
    var point: Point;
    point.origin = placed.origin + layer.eye;
    point.position = point.origin + placed.axes * local + placed.bend * bend_share(local.y, 1.0 / layer.top);
    point.normal = normalize_or_zero(cofactors(placed.axes) * sample.normal);
    point.color = vec4f(placed.color, 1.0);
    point.uv = vec2f(sample.corners[0].w, sample.corners[1].w);
    point.local = local;
    point.axes = placed.axes;
    point.custom = placed.custom;
    point.random = placed.random;
    point.time = layer.time;
    point.camera = layer.eye;
    point.is_front = true;
    return point;
}

fn shader_offset(placed: PlacedInstance, sample: FleckSample, corner: u32) -> vec3f {
    if !HAS_VERTEX_FUNCTION {
        return vec3f(0.0);
    }
    let point = fleck_point(placed, sample, corner);
    return call_vertex(point, entity_of(layer.look.values)).position - point.position;
}

fn fleck_surface(cell: StoredCell, placed: PlacedInstance, sample: FleckSample, side: f32) -> vec4u {
    var point = call_vertex(fleck_point(placed, sample, 0u), entity_of(layer.look.values));
    point.normal *= side;
    point.is_front = side > 0.0;

    var surface = surface_plain(sample.base_color * point.color.rgb, point.normal);
    surface.emissive = sample.emissive;
    surface.metallic = sample.metallic;
    surface.roughness = sample.roughness;
    surface.occlusion = sample.occlusion;
    surface = call_surface(surface, point, entity_of(layer.look.values));
    if sample.is_unlit != 0u {
        surface = surface_unlit(surface);
    }
    if layer.look.flash != 0u {
        surface = surface_flashed(surface, layer.look.flash);
    }
    if layer.debug_view != 0u {
        surface = surface_painted(surface, debug_color(cell, FLECK_LIST));
    }
    return surface_pack(surface);
}

// What one view wants of one instance. Zeroed, it is nothing.
struct InstanceVerdict {
    placed: PlacedInstance,
    has_mesh: bool,
    level: u32,
    fleck_count: u32,
    chosen_flecks: u32,
    flecks_wanted: f32,
    thinned: f32,
    rank: f32,
    chance: f32,
    pixel: f32,
}

fn judge_instance(cell: StoredCell, view: u32, number: u32, writes: bool) -> InstanceVerdict {
    let bits = stored_instances[cell.first + number];
    let origin = cell_point(cell, packed_offset(bits));
    var it: InstanceVerdict;
    it.rank = (f32(number) + f32(cell.seed >> 16u) / 65536.0) / f32(cell.count);
    it.chance = hash(vec2i(bitcast<i32>(bits.x), bitcast<i32>(cell.seed)));
    it.pixel = pixel_metres(view, length(origin));

    // Thinning goes by the stored scale, as the selection of cells did.
    let scale = largest(packed_scale(bits)) * layer.stretch;
    it.thinned = thinned_share(cell, scale, it.pixel, it.chance);
    it.flecks_wanted = flecks_wanted(view, scale, it.pixel) * select(1.0, lists.fleck_share, writes);
    it.fleck_count = select(0u, u32(ceil(max(it.flecks_wanted - it.rank, 0.0))), it.thinned > 0.0);
    it.has_mesh = it.thinned < 1.0 && (!writes || it.rank <= lists.mesh_shares[min(view, 1u)]);
    if !it.has_mesh && it.fleck_count == 0u {
        return it;
    }

    it.placed = place_instance(cell, cell.first + number, origin, it.chance);
    let center = it.placed.origin + it.placed.axes * layer.center;
    let radius = layer.radius * it.placed.scale + length(it.placed.bend) + layer.shader_reach + FLECK_MARGIN * it.pixel * f32(it.fleck_count > 0u);
    if !(it.placed.scale > 0.0) || !view_reaches(view, center, mat3x3f(), radius) {
        return InstanceVerdict();
    }

    if it.has_mesh {
        it.has_mesh = !is_hidden(view, center, vec3f(radius));
        it.level = pick_instance_level(center, it.placed.scale);
    }
    return it;
}

struct PlacedFleck {
    clip: mat3x4f, // Its corners.
    side: f32, // 1 when the view sees its front, -1 its back, and 0 when that is not drawn.
    sample: u32,
}

fn place_fleck(view: u32, it: InstanceVerdict, number: u32) -> PlacedFleck {
    var fleck: PlacedFleck;
    fleck.sample = (u32(it.chance * 16777216.0) + number * FLECK_SAMPLE_STRIDE) % FLECK_SAMPLE_COUNT;
    let sample = &fleck_samples[fleck.sample];

    var corners: mat3x3f;
    for (var i = 0; i < 3; i++) {
        let corner = (*sample).corners[i].xyz;
        corners[i] = it.placed.origin + it.placed.axes * corner + it.placed.bend * bend_share(corner.y, 1.0 / layer.top)
            + shader_offset(it.placed, *sample, u32(i));
    }

    let ahead = select(layer.views[view].forward, normalize(corners[0]), layer.views[view].pixel_per_metre > 0.0);
    let is_front = dot(cross(corners[1] - corners[0], corners[2] - corners[0]), ahead) < 0.0;
    fleck.side = select(-f32((*sample).is_two_sided != 0u), 1.0, is_front);

    let share = it.thinned * fleck_weight(it.rank + f32(number), it.flecks_wanted);
    let enlarged = enlarge_fleck(corners, view, ahead, it.pixel, layer.area * share / (*sample).area);
    for (var i = 0; i < 3; i++) {
        fleck.clip[i] = layer.views[view].to_clip * vec4f(enlarged[i], 1.0);
    }
    return fleck;
}

// A bit for each of its flecks that needs a place. Counting allows for all of them.
fn choose_flecks(view: u32, it: InstanceVerdict, writes: bool) -> u32 {
    var chosen = 0u;
    let sifts = view == 0u && layer.sifts_flecks != 0u;
    for (var i = 0u; i < it.fleck_count; i++) {
        let fleck = place_fleck(view, it, i);
        var shows = fleck.side != 0.0;

        // Where room ran short, the flecks are no longer those that were counted.
        if shows && sifts && (!writes || lists.fleck_share == 1.0) {
            shows = sift_fleck(fleck.clip, !writes);
        }
        chosen |= u32(shows || !writes) << i;
    }
    return chosen;
}

// The two places are in its list of meshes and in that of flecks.
fn write_instance(cell: StoredCell, view: u32, it: InstanceVerdict, places: vec2u) {
    let meshes = view * VIEW_LISTS + it.level;
    if it.has_mesh && places.x < lists.rooms[meshes] {
        drawn[lists.starts[meshes] + places.x] = drawn_mesh(cell, it.placed, it.level, 1.0 - it.thinned);
        if has_shader() {
            let more = lists.starts[meshes] + places.x + layer.look.more_offset;
            drawn[more].rows[0] = it.placed.custom;
            drawn[more].rows[1].x = it.placed.random;
        }
    }

    let flecks = view * VIEW_LISTS + FLECK_LIST;
    var left = it.chosen_flecks;
    for (var place = places.y; left != 0u && place < lists.rooms[flecks]; place++) {
        let fleck = place_fleck(view, it, firstTrailingBit(left));
        var texel = vec4u(0u);
        if view == 0u {
            texel = fleck_surface(cell, it.placed, fleck_samples[fleck.sample], fleck.side);
        }
        drawn[lists.starts[flecks] + place] = Drawn(array(fleck.clip[0], fleck.clip[1], fleck.clip[2]), texel);
        left &= left - 1u;
    }
}

var<workgroup> group_counts: array<atomic<u32>, VIEW_LISTS>;
var<workgroup> group_places: array<u32, VIEW_LISTS>;

// A workgroup claims its places at once, since additions to one counter queue up.
fn claim_places(view: u32, lane: u32, it: InstanceVerdict) -> vec2u {
    var places = vec2u(0u);
    if it.has_mesh {
        places.x = atomicAdd(&group_counts[it.level], 1u);
    }
    if it.chosen_flecks != 0u {
        places.y = atomicAdd(&group_counts[FLECK_LIST], countOneBits(it.chosen_flecks));
    }
    workgroupBarrier();

    if lane < VIEW_LISTS {
        let count = atomicExchange(&group_counts[lane], 0u);
        if count > 0u {
            group_places[lane] = atomicAdd(&lists.counts[view * VIEW_LISTS + lane], count);
        }
    }
    workgroupBarrier();
    return places + vec2u(group_places[it.level], group_places[FLECK_LIST]);
}

// Columns of workgroups take the jobs in turns.
@compute @workgroup_size(CULL_GROUP_SIZE)
fn cull_instances(
    @builtin(workgroup_id) group: vec3u,
    @builtin(num_workgroups) groups: vec3u,
    @builtin(local_invocation_index) lane: u32,
) {
    // wgpu-native does not zero a workgroup's memory.
    if lane < VIEW_LISTS {
        atomicStore(&group_counts[lane], 0u);
    }
    workgroupBarrier();

    let writes = lists.has_room != 0u;
    let job_count = atomicLoad(&lists.job_count);
    for (var index = group.x; index < job_count; index += groups.x) {
        let job = cull_jobs[index];
        let cell = stored_cells[job.cell_and_view / VIEW_LIMIT];
        let view = job.cell_and_view % VIEW_LIMIT;

        for (var first = group.y * CULL_GROUP_SIZE; first < job.count; first += groups.y * CULL_GROUP_SIZE) {
            var it = InstanceVerdict();
            if first + lane < job.count {
                it = judge_instance(cell, view, first + lane, writes);
                it.chosen_flecks = choose_flecks(view, it, writes);
            }
            let places = claim_places(view, lane, it);
            if writes {
                write_instance(cell, view, it, places);
            }
        }
    }
}
