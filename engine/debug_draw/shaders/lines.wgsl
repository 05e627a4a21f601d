// Lines of a steady width in pixels. Each is a quad on the screen, in which the distance to the
// line gives the coverage, and so round ends.
#include "view.wgsl"

// A line that lies on a surface must win, even where that slopes away under its width.
const BIAS_PIXELS = 4.0;

// Ends are cut off this many half pictures from the middle, where pixels are still precise.
const GUARD_BAND = 2.0;

@group(1) @binding(0) var scene_depth: texture_depth_2d;

struct Line {
    @location(0) start: vec4f, // Its w is the width, which is negative when the line is on top.
    @location(1) end: vec3f,
    @location(2) color: vec4f,
}

struct Fragment {
    @builtin(position) position: vec4f,
    @location(0) @interpolate(flat) ends: vec4f,
    @location(1) @interpolate(flat) color: vec4f,
    @location(2) @interpolate(flat) depths_and_width: vec3f,
}

// Narrows `span` to the inside of a plane, from which the ends are at these distances.
fn cut(span: vec2f, start: f32, end: f32) -> vec2f {
    if start < 0.0 && end < 0.0 {
        return vec2f(1.0, 0.0);
    }
    let crossing = start / (start - end);
    return vec2f(select(span.x, max(span.x, crossing), start < 0.0), select(span.y, min(span.y, crossing), end < 0.0));
}

fn visible_span(a: vec4f, b: vec4f) -> vec2f {
    var span = cut(vec2f(0.0, 1.0), a.w - a.z, b.w - b.z);
    span = cut(span, a.w * GUARD_BAND - a.x, b.w * GUARD_BAND - b.x);
    span = cut(span, a.w * GUARD_BAND + a.x, b.w * GUARD_BAND + b.x);
    span = cut(span, a.w * GUARD_BAND - a.y, b.w * GUARD_BAND - b.y);
    return cut(span, a.w * GUARD_BAND + a.y, b.w * GUARD_BAND + b.y);
}

fn to_pixel(clip: vec4f) -> vec2f {
    return (vec2f(clip.x, -clip.y) / clip.w * 0.5 + 0.5) * view.size;
}

@vertex
fn line_vertex(line: Line, @builtin(vertex_index) index: u32) -> Fragment {
    var out: Fragment;
    let whole_start = view.to_clip * vec4f(line.start.xyz - view.eye, 1.0);
    let whole_end = view.to_clip * vec4f(line.end - view.eye, 1.0);
    let span = visible_span(whole_start, whole_end);
    if span.x > span.y {
        return out;
    }

    let start = mix(whole_start, whole_end, span.x);
    let end = mix(whole_start, whole_end, span.y);
    out.ends = vec4f(to_pixel(start), to_pixel(end));
    out.color = line.color;
    out.depths_and_width = vec3f(start.z / start.w, end.z / end.w, line.start.w);

    let run = out.ends.zw - out.ends.xy;
    let along = select(vec2f(1.0, 0.0), normalize(run), dot(run, run) > 1e-6);
    let is_at_end = index == 1u || index == 2u || index == 4u;
    let side = select(-1.0, 1.0, index == 2u || index >= 4u);

    let outwards = select(-along, along, is_at_end) + vec2f(-along.y, along.x) * side;
    let pixel = select(out.ends.xy, out.ends.zw, is_at_end) + outwards * (abs(line.start.w) * 0.5 + 1.0);
    out.position = vec4f((pixel / view.size * 2.0 - 1.0) * vec2f(1.0, -1.0), 0.0, 1.0);
    return out;
}

fn is_hidden(pixel: vec2f, depth: f32) -> bool {
    let surface = view_depth_behind(scene_depth, floor(pixel) + 0.5);
    let distance = view_distance(depth);
    let pixel_width = 2.0 * length(view.up) / view.size.y * select(distance, 1.0, view.is_orthographic != 0u);
    return surface > depth && view_distance(surface) < distance - BIAS_PIXELS * pixel_width;
}

@fragment
fn line_fragment(in: Fragment) -> @location(0) vec4f {
    let run = in.ends.zw - in.ends.xy;
    let offset = in.position.xy - in.ends.xy;
    let share = saturate(dot(offset, run) / max(dot(run, run), 1e-6));

    let width = in.depths_and_width.z;
    let depth = mix(in.depths_and_width.x, in.depths_and_width.y, share);

    // Along the edge of a mesh, the half of the line that is over the mesh goes by the other half.
    let across = in.position.xy - 2.0 * (offset - run * share);
    if width > 0.0 && is_hidden(in.position.xy, depth) && is_hidden(across, depth) {
        discard;
    }

    let coverage = clamp(abs(width) * 0.5 + 0.5 - length(offset - run * share), 0.0, min(abs(width), 1.0));
    return vec4f(in.color.rgb, 1.0) * in.color.a * coverage;
}
