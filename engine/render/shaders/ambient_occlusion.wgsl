// How much of its sky each point of the picture has, judged from depth alone.
//
// A texel finds the horizons in a few slices through the view, and integrates the light between
// them, as Jimenez's ground-truth ambient occlusion does. Each of four by four texels takes other
// slices, and the blur averages exactly that block, so no noise is left.
#include "math.wgsl"
#include "view.wgsl"

const SLICE_COUNT = 2u;
const STEP_COUNT = 4u;
const LOWEST_HORIZON = 0.1; // As a sine. The facets of a smooth mesh stay below it.
const WIDEST_SEARCH = 0.15; // As a share of the picture's height.

struct Occlusion {
    radius: f32,
    strength: f32,
    stride: u32, // Pixels for each texel.
}

@group(1) @binding(0) var<uniform> occlusion: Occlusion;
@group(1) @binding(1) var depth_buffer: texture_depth_2d;
@group(1) @binding(2) var source: texture_2d<f32>;
@group(1) @binding(3) var result: texture_storage_2d<rgba16float, write>;

fn depth_at(pixel: vec2i) -> f32 {
    return textureLoad(depth_buffer, clamp(pixel, vec2i(0), vec2i(view.size) - 1), 0);
}

fn point_at(pixel: vec2i, depth: f32) -> vec3f {
    return view_point(vec2f(pixel) + 0.5, select(LARGEST_HALF, view_distance(depth), depth > 0.0));
}

// One pixel along the surface. A plane's depth is linear across the picture, so of the two sides,
// the one whose depths lead to this one's is on the same surface.
fn surface_step(pixel: vec2i, depth: f32, axis: vec2i) -> vec3f {
    let near = vec2f(depth_at(pixel - axis), depth_at(pixel + axis));
    let misses = abs(2.0 * near - vec2f(depth_at(pixel - 2 * axis), depth_at(pixel + 2 * axis)) - depth);
    let goes_back = any(pixel + axis >= vec2i(view.size)) || (all(pixel >= axis) && misses.x < misses.y);
    return point_at(pixel + axis, select(near.y, 2.0 * depth - near.x, goes_back)) - point_at(pixel, depth);
}

// The sine of the highest point above the surface's plane, out to `reach` pixels.
fn horizon_along(pixel: vec2i, point: vec3f, normal: vec3f, reach: vec2f, radius: f32, start: f32) -> f32 {
    var highest = 0.0;
    for (var i = 0u; i < STEP_COUNT; i++) {
        let offset = reach * square((f32(i) + start) / f32(STEP_COUNT)) + normalize(reach);
        let other = clamp(pixel + vec2i(round(offset)), vec2i(0), vec2i(view.size) - 1);
        let ray = point_at(other, depth_at(other)) - point;
        let span = length(ray) + 1e-6;

        // What is far in front hides the point from the camera, not from the sky.
        let sine = (dot(ray, normal) / span - LOWEST_HORIZON) / (1.0 - LOWEST_HORIZON);
        highest = max(highest, sine * saturate(3.0 - 2.0 * span / radius));
    }
    return highest;
}

// The light from between the eye and a horizon, for a normal at `lean`. Both are angles from the eye.
fn light_up_to(horizon: f32, lean: f32) -> f32 {
    return cos(lean) + 2.0 * horizon * sin(lean) - cos(2.0 * horizon - lean);
}

// The light that arrives in the slice along `heading`, and what would with nothing in the way.
fn slice_light(pixel: vec2i, point: vec3f, normal: vec3f, heading: vec2f, radius: vec2f, start: f32) -> vec2f {
    let to_eye = -view_direction(vec2f(pixel) + 0.5);
    let sideways = normalize(view.right) * heading.x - normalize(view.up) * heading.y;
    let leaning = vec2f(dot(normal, normalize(sideways - to_eye * dot(sideways, to_eye))), max(dot(normal, to_eye), 1e-3));

    var sum = vec2f(0.0);
    for (var side = -1.0; side <= 1.0; side += 2.0) {
        let lean = atan2(leaning.x * side, leaning.y);
        let sine = horizon_along(pixel, point, normal, heading * (radius.y * side), radius.x, start);
        let horizon = max(lean + acos(saturate(sine / length(leaning))), 0.0);
        sum += vec2f(light_up_to(horizon, lean), light_up_to(lean + PI / 2.0, lean));
    }
    return sum * length(leaning);
}

@compute @workgroup_size(8, 8)
fn find_horizons(@builtin(global_invocation_id) id: vec3u) {
    if any(id.xy >= textureDimensions(result)) {
        return;
    }

    let pixel = vec2i(id.xy * occlusion.stride);
    let depth = depth_at(pixel);
    let point = point_at(pixel, depth);
    let distance = dot(point, view.forward);
    let height = 2.0 * length(view.up) * select(distance, 1.0, view.is_orthographic != 0u);
    let radius = min(occlusion.radius, WIDEST_SEARCH * height) * vec2f(1.0, view.size.y / height); // In metres, and pixels.
    let fade = select(0.0, saturate(radius.y / 2.0 - 1.0), depth > 0.0);

    var light = vec2f(1e-6);
    if fade > 0.0 {
        let normal = normalize(cross(surface_step(pixel, depth, vec2i(0, 1)), surface_step(pixel, depth, vec2i(1, 0))));
        let turn = ((id.x + id.y) & 3u) * 4u + (id.x & 3u);
        let start = 0.25 + 0.25 * f32((id.y + 2u * id.x) & 3u);
        for (var i = 0u; i < SLICE_COUNT; i++) {
            let angle = (f32(i) + (f32(turn) + 0.5) / 16.0) * (PI / f32(SLICE_COUNT));
            light += slice_light(pixel, point, normal, vec2f(cos(angle), sin(angle)), radius, start);
        }
    }
    textureStore(result, id.xy, vec4f(mix(1.0, saturate(light.x / light.y), fade), min(distance, LARGEST_HALF), 0.0, 0.0));
}

// Five texels wide, with half weight at the edges, so that each of the block's texels counts once.
@compute @workgroup_size(8, 8)
fn blur(@builtin(global_invocation_id) id: vec3u) {
    let size = textureDimensions(result);
    if any(id.xy >= size) {
        return;
    }

    let distance = textureLoad(source, id.xy, 0).y;
    let tolerance = 0.3 * occlusion.radius + 0.02 * distance;
    var sum = vec2f(0.0);
    for (var i = 0; i < 25; i++) {
        let offset = vec2i(i % 5, i / 5) - 2;
        let found = textureLoad(source, clamp(vec2i(id.xy) + offset, vec2i(0), vec2i(size) - 1), 0).xy;
        let weights = select(vec2f(1.0), vec2f(0.5), abs(offset) == vec2i(2));
        sum += vec2f(found.x, 1.0) * (weights.x * weights.y * saturate(2.0 - 2.0 * abs(found.y - distance) / tolerance));
    }
    textureStore(result, id.xy, vec4f(pow(max(sum.x / sum.y, 1e-4), occlusion.strength), distance, 0.0, 0.0));
}
