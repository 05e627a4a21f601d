// The steps of culling that do not look at single instances. `select_cells` comes first,
// `make_room` between counting instances and writing them, and `write_draws` last.
#include "thinning.wgsl"
#include "wind.wgsl"

const GROUP_SIZE = 64u;
const ROOM_PLANNED = 0.9; // Ranks share out the room only on average, so some is held back.

// How many of a cell's instances a view may draw anything of.
fn cell_demand(cell: StoredCell, view: u32) -> u32 {
    let center = cell_point(cell, (cell.low + cell.high) / 2.0);
    let half = (cell.high - cell.low) / 2.0;
    let half_edges = mat3x3f(layer.axes[0] * half.x, layer.axes[1] * half.y, layer.axes[2] * half.z);
    let extent = abs(half_edges[0]) + abs(half_edges[1]) + abs(half_edges[2]);
    let nearest = length(max(abs(center) - extent, vec3f(0.0)));

    let scale = cell.largest_scale * layer.stretch;
    let pixel = pixel_metres(view, nearest);
    let reach = (length(layer.center) + layer.radius + layer.top * layer.sway * BEND_LIMIT) * scale
        + layer.shader_reach + FLECK_MARGIN * pixel;
    if nearest > layer.draw_distance || !view_reaches(view, center, half_edges, reach)
        || is_hidden(view, center, extent + reach) {
        return 0u;
    }

    if thinned_share(cell, scale, pixel, 1.0) < 1.0 {
        return cell.count;
    }
    return min(u32(ceil(f32(cell.count) * flecks_wanted(view, scale, pixel))), cell.count);
}

@compute @workgroup_size(GROUP_SIZE)
fn select_cells(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
    for (var index = id.x; index < layer.cell_count; index += groups.x * GROUP_SIZE) {
        let cell = stored_cells[index];
        if cell.count > 0u {
            let count = cell_demand(cell, id.y);
            if count > 0u {
                cull_jobs[atomicAdd(&lists.job_count, 1u)] = CullJob(index * VIEW_LIMIT + id.y, count);
            }
        }
    }
}

fn share_that_fits(wanted: f32, room: f32) -> f32 {
    return select(ROOM_PLANNED * max(room, 0.0) / max(wanted, 1.0), 1.0, wanted <= room);
}

// When more is wanted than there is room for, the highest ranks are left out.
@compute @workgroup_size(1)
fn make_room() {
    var meshes = vec2f(0.0);
    var flecks = 0.0;
    for (var list = 0u; list < LIST_COUNT; list++) {
        let count = f32(atomicLoad(&lists.counts[list]));
        if list % VIEW_LISTS == FLECK_LIST {
            flecks += count + f32(FLECK_BATCH);
        } else {
            meshes += select(vec2f(0.0, count), vec2f(count, 0.0), list < VIEW_LISTS);
        }
    }

    lists.has_room = 1u;
    let room = f32(layer.mesh_room);
    let camera_share = share_that_fits(meshes.x, max(room - meshes.y, 0.75 * room));
    lists.mesh_shares = vec2f(camera_share, share_that_fits(meshes.y, room - meshes.x * camera_share));
    lists.fleck_share = share_that_fits(flecks, f32(layer.fleck_room));

    var next_fleck = 0u;
    var next_mesh = layer.fleck_room;
    for (var list = 0u; list < LIST_COUNT; list++) {
        let wanted = atomicExchange(&lists.counts[list], 0u);
        if list % VIEW_LISTS == FLECK_LIST {
            let batches = (room_for(wanted, lists.fleck_share) + FLECK_BATCH - 1u) / FLECK_BATCH;
            lists.starts[list] = next_fleck;
            lists.rooms[list] = min(batches * FLECK_BATCH, layer.fleck_room - next_fleck);
            next_fleck += lists.rooms[list];
        } else {
            let count = room_for(wanted, lists.mesh_shares[min(list / VIEW_LISTS, 1u)]);
            lists.starts[list] = next_mesh;
            lists.rooms[list] = min(count, layer.fleck_room + layer.mesh_room - next_mesh);
            next_mesh += lists.rooms[list];
        }
    }
}

fn room_for(wanted: u32, share: f32) -> u32 {
    return select(u32(f32(wanted) * share / ROOM_PLANNED), wanted, share == 1.0);
}

fn add_to_total(total: u32, count: u32) {
    if count > 0u && atomicAdd(&drawn_totals[2u * total], count) > ~count {
        atomicAdd(&drawn_totals[2u * total + 1u], 1u);
    }
}

// A workgroup for each view. The model has a template for each level of each part, then one for
// flecks, and so has each view a draw.
@compute @workgroup_size(FLECK_BATCH)
fn write_draws(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
    let view = group.x;
    let last = layer.part_count * layer.level_count;
    for (var index = lane; index <= last; index += FLECK_BATCH) {
        let list = view * VIEW_LISTS + select(index % layer.level_count, FLECK_LIST, index == last);
        let count = min(atomicLoad(&lists.counts[list]), lists.rooms[list]);
        let batch = select(1u, FLECK_BATCH, index == last);

        var draw = draw_templates[index];
        draw.instance_count = (count + batch - 1u) / batch;
        draw.first_instance = lists.starts[list] / batch;
        draw_commands[view * (last + 1u) + index] = draw;

        add_to_total(0u, select(0u, count, view == 0u && index < last));
        add_to_total(1u + min(view, 1u), count * (draw.index_count / (3u * batch)));
    }

    // The last batch of flecks is filled up with ones that have no area.
    let list = view * VIEW_LISTS + FLECK_LIST;
    let count = min(atomicLoad(&lists.counts[list]), lists.rooms[list]);
    if lane < (FLECK_BATCH - count % FLECK_BATCH) % FLECK_BATCH {
        drawn[lists.starts[list] + count + lane] = Drawn();
    }
}
