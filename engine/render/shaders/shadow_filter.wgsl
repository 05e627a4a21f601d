// How much light a shadow map lets through, for the sun and for lamps alike. Taps are fixed in the
// map and never random, so a still shadow is the same in every frame.
#include "lighting.wgsl"

const FILTER_HARD = 0u;
const FILTER_SOFT = 2u;

const WIDEST_PENUMBRA = 8.0; // A radius in texels. views.h has the margin that this needs.
const BLOCKER_TAPS = 12u;
const PENUMBRA_TAPS = 28u;
const GOLDEN_TURN = mat2x2f(-0.73736888, 0.67549029, -0.67549029, -0.73736888);

const SHADOW_OFFSET_TEXELS = 1.2; // Along the normal, so that a surface does not shadow itself.
const LEAST_FACING = 0.15; // A surface's slope in the map is capped where it faces the light less.
const DEPTH_STEP = 1.0 / 65535.0;

@group(0) @binding(5) var shadow_sampler: sampler_comparison;

// A point of a surface, in a map.
struct ShadowLookup {
    texel: vec2f,
    depth: f32,
    slope: vec2f, // The surface's change of depth for each texel.
    texel_depth: f32, // The depth that is as long as a texel is wide.
    spread: f32, // The penumbra's radius in texels, for each unit of depth behind a blocker.
}

// Each tap is compared with where the surface's own plane would be, and a little nearer, since the
// surface may curve. A wide filter then needs no wide bias, which would part shadows from casters.
fn depth_beside(lookup: ShadowLookup, offset: vec2f) -> f32 {
    return lookup.depth + dot(lookup.slope, offset) - 0.3 * lookup.texel_depth * length(offset) - DEPTH_STEP;
}

fn shadow_tap(map: texture_depth_2d, lookup: ShadowLookup, offset: vec2f) -> f32 {
    let uv = (lookup.texel + offset) / vec2f(textureDimensions(map));
    return textureSampleCompareLevel(map, shadow_sampler, uv, saturate(depth_beside(lookup, offset)));
}

// A cubic B-spline over four by four texels, from four bilinear taps.
fn smooth_shadow(map: texture_depth_2d, lookup: ShadowLookup) -> f32 {
    let t = fract(lookup.texel - 0.5);
    let second = (4.0 + t * t * (3.0 * t - 6.0)) / 6.0;
    let low_weight = (1.0 - t) * (1.0 - t) * (1.0 - t) / 6.0 + second;
    let low = second / low_weight - 1.0 - t;
    let high = t * t * t / (6.0 * (1.0 - low_weight)) + 1.0 - t;

    let below = mix(shadow_tap(map, lookup, high), shadow_tap(map, lookup, vec2f(low.x, high.y)), low_weight.x);
    let above = mix(shadow_tap(map, lookup, vec2f(high.x, low.y)), shadow_tap(map, lookup, low), low_weight.x);
    return mix(below, above, low_weight.y);
}

// From the mean depth of the blockers nearby, as percentage-closer soft shadows have it.
fn penumbra_radius(map: texture_depth_2d, lookup: ShadowLookup) -> f32 {
    let reach = min(lookup.spread * lookup.depth, WIDEST_PENUMBRA);
    var turn = vec2f(reach, 0.0);
    var gaps = vec2f(0.0, 1e-6);
    for (var i = 0u; i < BLOCKER_TAPS; i++) {
        let texel = floor(lookup.texel + turn * sqrt(f32(i) / f32(BLOCKER_TAPS - 1u)));
        let gap = depth_beside(lookup, texel + 0.5 - lookup.texel) - textureLoad(map, vec2i(texel), 0);
        gaps += select(vec2f(0.0), vec2f(gap, 1.0), gap > 0.0);
        turn = GOLDEN_TURN * turn;
    }
    return min(gaps.x / gaps.y * lookup.spread, WIDEST_PENUMBRA);
}

fn filter_shadow(map: texture_depth_2d, lookup: ShadowLookup) -> f32 {
    if lighting.shadow_filter == FILTER_HARD {
        return shadow_tap(map, lookup, vec2f(0.0));
    }

    let sharp = smooth_shadow(map, lookup);
    if !has_feature(HAS_SOFT_SHADOWS) || lighting.shadow_filter != FILTER_SOFT {
        return sharp;
    }

    let radius = penumbra_radius(map, lookup);
    if radius <= 1.0 {
        return sharp;
    }

    var turn = vec2f(radius, 0.0);
    var sum = 0.0;
    for (var i = 0u; i < PENUMBRA_TAPS; i++) {
        sum += shadow_tap(map, lookup, turn * sqrt((f32(i) + 0.5) / f32(PENUMBRA_TAPS)));
        turn = GOLDEN_TURN * turn;
    }
    return mix(sharp, sum / f32(PENUMBRA_TAPS), saturate(radius - 1.0));
}
