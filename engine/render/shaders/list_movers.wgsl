// Lists the movers that a camera has seen, each in the draw for the level of detail that it had.
#include "mover.wgsl"
#include "verdict.wgsl"

struct MoverDraw {
    index_count: u32,
    instance_count: atomic<u32>,
    first_index: u32,
    base_vertex: i32,
    first_instance: u32,
}

@group(0) @binding(0) var<storage> verdicts: array<u32>;
@group(0) @binding(2) var<storage, read_write> draws: array<MoverDraw>;
@group(0) @binding(3) var<storage, read_write> listed: array<u32>;

@compute @workgroup_size(256)
fn list_movers(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= movers.count {
        return;
    }

    let mover = movers.list[id.x];
    if mover.first_draw != NO_BATCH && (verdicts[mover.object] & SEEN) != 0u {
        let draw = mover.first_draw + (verdicts[mover.object] >> LEVEL_SHIFT);
        listed[draws[draw].first_instance + atomicAdd(&draws[draw].instance_count, 1u)] = mover.object;
    }
}
