// What is done to the picture once it has its colours: FXAA, and scaling.
#include "math.wgsl"

@group(0) @binding(0) var source: texture_2d<f32>;
@group(0) @binding(1) var source_sampler: sampler;
@group(0) @binding(2) var result: texture_storage_2d<rgba8unorm, write>;

fn store(pixel: vec2u, color: vec3f) {
    if all(pixel < textureDimensions(result)) {
        textureStore(result, pixel, vec4f(color, 1.0));
    }
}

fn color_at(pixel: vec2f) -> vec3f {
    return textureSampleLevel(source, source_sampler, pixel / vec2f(textureDimensions(source)), 0.0).rgb;
}

fn luma_at(pixel: vec2f) -> f32 {
    return dot(color_at(pixel), vec3f(0.299, 0.587, 0.114));
}

// Walks along an edge in growing strides until the luma on it changes. Gives how far that was and
// by how much it changed.
fn find_edge_end(start: vec2f, along: vec2f, edge_luma: f32, threshold: f32) -> vec2f {
    var end = vec2f(0.0);
    for (var i = 0; i < 9 && abs(end.y) < threshold; i++) {
        end.x += max(1.0, f32(i) - 2.0);
        end.y = luma_at(start + along * end.x) - edge_luma;
    }
    return end;
}

// FXAA, after Lottes: find the edge through a pixel and the two ends of its stair step, and blend
// across the edge by as much as the true line would cover.
@compute @workgroup_size(8, 8)
fn fxaa(@builtin(global_invocation_id) id: vec3u) {
    const LEAST_CONTRAST = 0.04;
    const RELATIVE_CONTRAST = 0.125;
    const SPECK_SOFTENING = 0.5;

    let pixel = vec2f(id.xy) + 0.5;
    let middle = luma_at(pixel);
    let before = vec2f(luma_at(pixel - vec2f(1.0, 0.0)), luma_at(pixel - vec2f(0.0, 1.0)));
    let after = vec2f(luma_at(pixel + vec2f(1.0, 0.0)), luma_at(pixel + vec2f(0.0, 1.0)));
    let brightest = largest(vec3f(max(before, after), middle));
    let contrast = brightest + largest(-vec3f(min(before, after), middle));
    if contrast < max(LEAST_CONTRAST, brightest * RELATIVE_CONTRAST) {
        store(id.xy, color_at(pixel));
        return;
    }

    // Top left, top right, bottom left, bottom right.
    let corners = vec4f(
        luma_at(pixel - 1.0), luma_at(pixel + vec2f(1.0, -1.0)), luma_at(pixel + vec2f(-1.0, 1.0)), luma_at(pixel + 1.0),
    );
    let curvature = 2.0 * abs(before + after - 2.0 * middle)
        + abs(corners.xx + corners.yz - 2.0 * before.yx)
        + abs(corners.zy + corners.ww - 2.0 * after.yx);
    let axis = select(vec2f(1.0, 0.0), vec2f(0.0, 1.0), curvature.y >= curvature.x);

    let steps = vec2f(dot(before, axis), dot(after, axis)) - middle;
    let is_before = abs(steps.x) >= abs(steps.y);
    let across = select(axis, -axis, is_before);
    let rise = select(steps.y, steps.x, is_before);

    let on_edge = pixel + across * 0.5;
    let one_end = find_edge_end(on_edge, axis.yx, middle + rise * 0.5, abs(rise) * 0.25);
    let other_end = find_edge_end(on_edge, -axis.yx, middle + rise * 0.5, abs(rise) * 0.25);
    let nearer = select(other_end, one_end, one_end.x < other_end.x);
    let coverage = select(0.0, 0.5 - nearer.x / (one_end.x + other_end.x), nearer.y * rise > 0.0);

    let surroundings = (2.0 * dot(before + after, vec2f(1.0)) + dot(corners, vec4f(1.0))) / 12.0;
    let speck = square(smoothstep(0.0, 1.0, abs(surroundings - middle) / contrast)) * SPECK_SOFTENING;
    store(id.xy, color_at(pixel + across * max(coverage, speck)));
}

@compute @workgroup_size(8, 8)
fn rescale(@builtin(global_invocation_id) id: vec3u) {
    let place = (vec2f(id.xy) + 0.5) / vec2f(textureDimensions(result));
    store(id.xy, textureSampleLevel(source, source_sampler, place, 0.0).rgb);
}
