// Draws a line just outside each shape in a picture of ids.
#include "cover.wgsl"
#include "view.wgsl"

const COLOR = vec3f(1.0, 0.62, 0.16);
const HIDDEN_OPACITY = 0.4;

// How much nearer the scene must be to hide a shape, as a share of its distance.
const HIDING_MARGIN = 0.002;

@group(1) @binding(0) var ids: texture_2d<u32>;
@group(1) @binding(1) var id_depth: texture_depth_2d;
@group(1) @binding(2) var scene_depth: texture_depth_2d;

struct Fragment {
    @builtin(position) position: vec4f,
    @location(0) @interpolate(flat) step: i32,
}

// The instance is the number of pixels from one sample to the next.
@vertex
fn outline_vertex(@builtin(vertex_index) index: u32, @builtin(instance_index) step: u32) -> Fragment {
    return Fragment(vec4f(covering_corner(index), 0.0, 1.0), i32(step));
}

// Other shapes near a pixel: their weight, and the place of one of them.
struct Neighbours {
    weight: f32,
    place: vec2i,
}

fn look(found: Neighbours, own: u32, wanted: vec2i, weight: f32) -> Neighbours {
    let place = clamp(wanted, vec2i(0), vec2i(view.size) - 1);
    let id = textureLoad(ids, place, 0).x;
    let is_other = id != 0u && id != own;
    return Neighbours(found.weight + select(0.0, weight, is_other), select(found.place, place, is_other));
}

// At `offset` and its three quarter turns.
fn look_around(start: Neighbours, own: u32, pixel: vec2i, offset: vec2i, weight: f32) -> Neighbours {
    let turned = vec2i(-offset.y, offset.x);
    var found = look(start, own, pixel + offset, weight);
    found = look(found, own, pixel - offset, weight);
    found = look(found, own, pixel + turned, weight);
    return look(found, own, pixel - turned, weight);
}

@fragment
fn outline_fragment(in: Fragment) -> @location(0) vec4f {
    let pixel = vec2i(in.position.xy);
    let own = textureLoad(ids, pixel, 0).x;

    // Each weight is a part of the coverage, so a slanting edge gets soft steps.
    var found = look_around(Neighbours(0.0, pixel), own, pixel, vec2i(2, 1) * in.step, 0.4);
    found = look_around(found, own, pixel, vec2i(1, 2) * in.step, 0.4);
    found = look_around(found, own, pixel, vec2i(1, 0) * in.step, 1.0);
    if found.weight == 0.0 {
        discard;
    }

    // Where two shapes meet, the line belongs to the one in front.
    let depth = textureLoad(id_depth, found.place, 0);
    if depth < textureLoad(id_depth, pixel, 0) {
        discard;
    }

    let scene = view_distance(view_depth_behind(scene_depth, vec2f(found.place) + 0.5));
    let is_hidden = scene < view_distance(depth) * (1.0 - HIDING_MARGIN);
    return vec4f(COLOR, 1.0) * min(found.weight, 1.0) * select(1.0, HIDDEN_OPACITY, is_hidden);
}
