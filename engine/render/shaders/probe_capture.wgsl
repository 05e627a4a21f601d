// Keeps what one face of a probe saw, as the surfels that probe_grid.wgsl reads.
#include "surface.wgsl"
#include "view.wgsl"

@group(1) @binding(0) var<uniform> first_surfel: u32;
@group(1) @binding(1) var gbuffer: texture_2d<u32>;
@group(1) @binding(2) var depth_buffer: texture_depth_2d;
@group(1) @binding(3) var<storage, read_write> surfels: array<u32>;

@compute @workgroup_size(8, 8)
fn keep_face(@builtin(global_invocation_id) id: vec3u) {
    // A cube map's faces are mirror images of what a camera inside it sees.
    let side = u32(view.size.x);
    let pixel = vec2u(side - 1u - id.x, id.y);
    let depth = textureLoad(depth_buffer, pixel, 0);
    let surface = surface_unpack(textureLoad(gbuffer, pixel, 0));
    let normal = vec2u(octahedron_encode(surface.face_normal) * 127.0 + 127.5);

    // Metals too are relit as matte, so that they keep their colour.
    let address = (first_surfel + id.y * side + id.x) * 3u;
    surfels[address] = select(0u, (bitcast<u32>(view_distance(depth)) & 0xffffff00u) | normal.x, depth > 0.0);
    surfels[address + 1u] = pack4x8unorm(vec4f(0.0, sqrt(surface.base_color))) | normal.y;
    surfels[address + 2u] = pack_light(surface.emissive);
}
