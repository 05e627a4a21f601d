// Builds the depth pyramid, a tile to a workgroup.
#include "pyramid_layout.wgsl"

const SIDE = PYRAMID_TILE / 2u;

@group(0) @binding(0) var depth_buffer: texture_depth_2d;
@group(0) @binding(1) var<storage, read_write> pyramid: array<f32>;
@group(0) @binding(2) var<storage> computed_depths: array<f32>; // From rasterizer.wgsl, or a few zeroes.

var<workgroup> farthest: array<array<f32, SIDE>, SIDE>;

fn depth_at(pixel: vec2u) -> f32 {
    let size = textureDimensions(depth_buffer);
    let inside = min(pixel, size - 1u);
    let depth = textureLoad(depth_buffer, inside, 0);
    if arrayLength(&computed_depths) < size.x * size.y {
        return depth;
    }
    return max(depth, computed_depths[inside.y * size.x + inside.x]);
}

@compute @workgroup_size(SIDE, SIDE)
fn build_pyramid(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_id) local: vec3u) {
    let pixel = id.xy * 2u;
    var depth = min(
        min(depth_at(pixel), depth_at(pixel + vec2u(1u, 0u))),
        min(depth_at(pixel + vec2u(0u, 1u)), depth_at(pixel + 1u)),
    );

    // At each level, the invocation at a square's top left takes in the other three quarters.
    for (var level = 0u; level < PYRAMID_LEVELS; level++) {
        let side = 1u << level;
        if all(local.xy % side == vec2u(0u)) {
            if level > 0u {
                let other = local.xy + side / 2u;
                depth = min(min(depth, farthest[local.y][other.x]), min(farthest[other.y][local.x], farthest[other.y][other.x]));
            }
            farthest[local.y][local.x] = depth;
            pyramid[pyramid_index(textureDimensions(depth_buffer), level, id.xy / side)] = depth;
        }
        workgroupBarrier();
    }
}
