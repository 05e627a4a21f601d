// Marks which lights touch each slab of the view; light.wgsl describes the scheme.
#include "lighting.wgsl"
#include "view.wgsl"

@group(0) @binding(3) var<storage, read_write> slab_words: array<u32>;

// Whether a sphere touches band `band` of `count` across the picture, along `axis`.
fn touches_band(center: vec3f, radius: f32, axis: vec3f, band: u32, count: u32) -> bool {
    let point = vec2f(dot(center, normalize(axis)), dot(center, view.forward));
    let edges = (vec2f(f32(band), f32(band + 1u)) / f32(count) * 2.0 - 1.0) * length(axis);
    let slanted = (point.x - edges * point.y) * inverseSqrt(1.0 + edges * edges);
    let distances = select(slanted, point.x - edges, view.is_orthographic != 0u);
    return distances.x >= -radius && distances.y <= radius;
}

fn touches_slab(center: vec3f, radius: f32, slab: u32) -> bool {
    if slab < COLUMN_COUNT {
        return touches_band(center, radius, view.right, slab, COLUMN_COUNT);
    }
    if slab < COLUMN_COUNT + ROW_COUNT {
        return touches_band(center, radius, -view.up, slab - COLUMN_COUNT, ROW_COUNT);
    }

    let slice = f32(slab - COLUMN_COUNT - ROW_COUNT);
    let ahead = dot(center, view.forward);
    return ahead + radius > 0.0 && slice >= slice_at(max(ahead - radius, 0.0)) && slice <= slice_at(ahead + radius);
}

// One invocation for each 32 lights of each slab.
@compute @workgroup_size(1, 64)
fn mark_slabs(@builtin(global_invocation_id) id: vec3u) {
    var word = 0u;
    for (var light = id.x * 32u; light < min(id.x * 32u + 32u, lighting.light_count); light++) {
        let bounds = lights[light].bounds;
        word |= u32(touches_slab(bounds.xyz - view.eye, bounds.w, id.y)) << (light % 32u);
    }
    slab_words[id.y * mask_count(lighting.light_count) * 4u + id.x] = word;
}
