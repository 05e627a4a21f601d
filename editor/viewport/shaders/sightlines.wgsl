// Tests points against the depth of the scene.
#include "view.wgsl"

// Metres by which a point may lie behind a surface, as a flame does in its lantern.
const MARGIN = 0.3;

// And a share of its distance, since ground seen at a slant spans more in one pixel.
const MARGIN_SHARE = 0.01;

struct Point {
    position: vec3f, // In the world.
    radius: f32, // In pixels.
}

@group(1) @binding(0) var<storage> points: array<Point>;
@group(1) @binding(1) var<storage, read_write> are_hidden: array<u32>;
@group(1) @binding(2) var scene_depth: texture_depth_2d;

fn is_covered(pixel: vec2f, distance: f32) -> bool {
    let depth = view_depth_behind(scene_depth, pixel);
    return depth > 0.0 && view_distance(depth) < distance - MARGIN - abs(distance) * MARGIN_SHARE;
}

// A post or a blade of grass hides nothing: the point's surroundings must be covered too.
@compute @workgroup_size(64)
fn test_points(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= min(arrayLength(&points), arrayLength(&are_hidden)) {
        return;
    }

    let point = points[id.x];
    let offset = point.position - view.eye;
    let clip = view.to_clip * vec4f(offset, 1.0);
    let pixel = (vec2f(clip.x, -clip.y) / clip.w + 1.0) * view.size / 2.0;
    let distance = dot(offset, view.forward);

    let across = vec2f(point.radius, 0.0);
    are_hidden[id.x] = u32(is_covered(pixel, distance) &&
        is_covered(pixel + across, distance) && is_covered(pixel - across, distance) &&
        is_covered(pixel + across.yx, distance) && is_covered(pixel - across.yx, distance));
}
