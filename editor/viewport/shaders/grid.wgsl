// A grid on a plane through the origin, found by following each pixel's ray to it.
#include "view.wgsl"

const AXIS_COLORS = mat3x3f(vec3f(0.93, 0.33, 0.36), vec3f(0.5, 0.8, 0.3), vec3f(0.28, 0.55, 0.98));
const AXIS_OPACITY = 0.8;
const FINE_OPACITY = 0.16;
const COARSE_OPACITY = 0.32;

// Lines are dark over anything brighter than this, and light over the rest.
const BRIGHT = 0.12;

// A floor that lies in the plane must not hide it. This is a share of the distance.
const DEPTH_MARGIN = 0.001;

struct Grid {
    u: vec3f,
    cell: f32, // The finest, in metres. Two more levels are each ten times as large.
    v: vec3f,
    fineness: f32, // Falls from 1 to 0 as each level takes on the look of the one before.
    normal: vec3f,
    reach: f32, // Zero for no end.
    phase: vec2f, // The eye, from a corner of the coarsest cell.
    line_width: f32,
}

@group(1) @binding(0) var<uniform> grid: Grid;
@group(1) @binding(1) var scene_depth: texture_depth_2d;
@group(1) @binding(2) var lit: texture_2d<f32>;

@vertex
fn grid_vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    return vec4f(vec2f(f32(index & 1u), f32(index >> 1u)) * 4.0 - 1.0, 0.0, 1.0);
}

// `pixel` is how many metres a pixel spans across each family of lines.
fn coverage(metres_away: vec2f, pixel: vec2f) -> vec2f {
    return saturate(grid.line_width * 0.5 + 0.5 - abs(metres_away) / pixel);
}

// Lines fade before they are close enough together to shimmer.
fn lines(place: vec2f, pixel: vec2f, cell: f32) -> f32 {
    let both = coverage(place - round(place / cell) * cell, pixel) *
        smoothstep(vec2f(2.0), vec2f(14.0), cell / (pixel * grid.line_width));
    return max(both.x, both.y);
}

@fragment
fn grid_fragment(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let start = view_point(position.xy, 0.0);
    let ray = view_point(position.xy, 1.0) - start;
    let distance = -dot(view.eye + start, grid.normal) / dot(ray, grid.normal);
    let point = start + ray * distance;

    let offset = vec2f(dot(point, grid.u), dot(point, grid.v));
    let across = dpdx(offset);
    let down = dpdy(offset);
    let pixel = sqrt(across * across + down * down) + 1e-20;

    let depth = view_depth_behind(scene_depth, position.xy);
    let is_hidden = depth > 0.0 && view_distance(depth) < distance * (1.0 - DEPTH_MARGIN);
    let fade = select(1.0 - smoothstep(0.15, 1.0, length(point) / grid.reach), 1.0, grid.reach == 0.0);
    if is_hidden || !(fade > 0.0) || (distance <= 0.0 && view.is_orthographic == 0u) {
        discard;
    }

    let place = offset + grid.phase;
    var opacity = lines(place, pixel, grid.cell) * FINE_OPACITY * sqrt(grid.fineness);
    opacity = max(opacity, lines(place, pixel, grid.cell * 10.0) * mix(FINE_OPACITY, COARSE_OPACITY, grid.fineness));
    opacity = max(opacity, lines(place, pixel, grid.cell * 100.0) * COARSE_OPACITY);

    let is_bright = textureLoad(lit, view_texel(position.xy, textureDimensions(lit)), 0).g > BRIGHT;
    var color = vec4f(vec3f(select(1.0, 0.0, is_bright)), 1.0) * opacity * select(0.7, 1.0, is_bright);

    let axes = coverage(offset + vec2f(dot(view.eye, grid.u), dot(view.eye, grid.v)), pixel * 1.3) * AXIS_OPACITY;
    color = mix(color, vec4f(AXIS_COLORS * grid.v, 1.0), axes.x);
    color = mix(color, vec4f(AXIS_COLORS * grid.u, 1.0), axes.y);
    return color * fade;
}
