// Blends the sums into the lit picture. A shader cannot both read and write that, so `merge` leaves
// its result in the sums, and `store` moves it across and zeroes them.
#include "math.wgsl"
#include "splat_sums.wgsl"

@group(1) @binding(0) var<storage, read_write> sums: array<vec4u>;
@group(1) @binding(2) var lit: texture_2d<f32>;
@group(1) @binding(1) var written_lit: texture_storage_2d<rgba16float, write>;

@compute @workgroup_size(8, 8)
fn merge(@builtin(global_invocation_id) id: vec3u) {
    if any(id.xy >= vec2u(view.size)) || all(sums[pixel_index(id.xy)] == vec4u(0u)) {
        return;
    }

    let sum = vec4f(sums[pixel_index(id.xy)]) / SUM_SCALE;
    let behind = textureLoad(lit, id.xy, 0).rgb;
    let blended = mix(sum.rgb / max(sum.a, 1e-9), behind, exp(-sum.a));
    let light = min(select(blended, behind + sum.rgb, run.is_additive != 0u), vec3f(LARGEST_HALF));
    sums[pixel_index(id.xy)] = vec4u(bitcast<vec3u>(light), 1u);
}

@compute @workgroup_size(8, 8)
fn store(@builtin(global_invocation_id) id: vec3u) {
    if all(id.xy < vec2u(view.size)) && sums[pixel_index(id.xy)].w != 0u {
        textureStore(written_lit, id.xy, vec4f(bitcast<vec3f>(sums[pixel_index(id.xy)].xyz), 1.0));
        sums[pixel_index(id.xy)] = vec4u(0u);
    }
}
