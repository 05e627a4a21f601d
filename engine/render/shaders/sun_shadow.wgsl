// The first sun's shadows. cascades.c fits the maps.
#include "shadow_filter.wgsl"

const CASCADE_OVERLAP = 0.15;
const SUN_MAP_DEPTH = 4.0; // Times its width.

@group(0) @binding(4) var shadow_atlas: texture_depth_2d; // The cascades, two by two.

// For a map of `side` texels, each `texel` metres wide.
fn sun_lookup(to_clip: mat4x4f, side: f32, texel: f32, position: vec3f, normal: vec3f) -> ShadowLookup {
    let clip = to_clip * vec4f(position + normal * (SHADOW_OFFSET_TEXELS * texel), 1.0);
    let facing = normalize((to_clip * vec4f(normal, 0.0)).xyz * vec3f(1.0, -1.0, -2.0 * SUN_MAP_DEPTH));
    let texel_depth = 1.0 / (side * SUN_MAP_DEPTH);
    let slope = facing.xy / max(facing.z, LEAST_FACING) * texel_depth;
    return ShadowLookup((clip.xy * vec2f(0.5, -0.5) + 0.5) * side, clip.z, slope, texel_depth, lighting.sun_radius / texel_depth);
}

// How much of the first sun reaches a point. Each cascade fades into the next, the last into `beyond`.
fn sun_visibility(position: vec3f, normal: vec3f, distance: f32, beyond: f32) -> f32 {
    let side = f32(textureDimensions(shadow_atlas).x / 2u);
    var cascade = u32(dot(step(lighting.cascade_ends, vec4f(distance)), vec4f(1.0)));
    if !has_feature(HAS_SUN_SHADOWS) || cascade >= CASCADE_COUNT {
        return beyond;
    }

    var sum = 0.0;
    var rest = 1.0;
    loop {
        var lookup = sun_lookup(lighting.cascades[cascade], side, lighting.cascade_texels[cascade], position, normal);
        lookup.texel += vec2f(f32(cascade % 2u), f32(cascade / 2u)) * side;

        let share = rest * saturate((1.0 - distance / lighting.cascade_ends[cascade]) / CASCADE_OVERLAP);
        sum += filter_shadow(shadow_atlas, lookup) * share;
        continuing {
            rest -= share;
            cascade++;
            break if cascade >= CASCADE_COUNT || rest <= 0.0;
        }
    }
    return sum + rest * beyond;
}
