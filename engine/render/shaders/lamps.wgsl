// The light of point and spot lights, with their shadows. lamp_shadows.c keeps the atlas.
#include "cube.wgsl"
#include "math.wgsl"
#include "shadow_filter.wgsl"
#include "view.wgsl"

const LAMP_SHADOW_LIMIT = 64u;

// As the lamp was when its maps were drawn. A spot has one; others have a cube's six, three by two.
struct LampShadow {
    axes: mat3x3f, // A spot's: right, down and ahead.
    position: vec3f,
    strength: f32,
    corner: vec2f, // In the atlas, in texels.
    side: f32,
    tangent: f32, // Of half a map's field of view.
    depth_offset: f32, // Depth is `depth_offset - depth_scale / metres`.
    depth_scale: f32,
    radius: f32, // Of the lamp.
    is_cube: u32,
}

@group(0) @binding(10) var lamp_atlas: texture_depth_2d;
@group(0) @binding(11) var<uniform> lamp_shadows: array<LampShadow, LAMP_SHADOW_LIMIT>;

fn lamp_visibility(shadow: LampShadow, position: vec3f, normal: vec3f) -> f32 {
    let texel_angle = 2.0 * shadow.tangent / shadow.side;
    var ray = position - (shadow.position - view.eye);

    // The maps outlive the camera's choice of level, which may lie within the lamp's. Half of that
    // is made up along the normal, which shifts shadows, and half towards the lamp, which thins walls.
    let lift = 0.5 * view.level_error * select(length(position), 1.0, view.is_orthographic != 0u);
    ray += normal * (SHADOW_OFFSET_TEXELS * texel_angle * largest(abs(ray)) + lift);
    ray *= 1.0 - min(lift / max(-dot(normal, ray), length(ray) / 3.0 + 1e-6), 0.5);

    var axes = shadow.axes;
    var corner = shadow.corner;
    if shadow.is_cube != 0u {
        let face = cube_face_of(ray);
        axes = cube_face_axes(face);
        axes[0] = -axes[0]; // As a camera sees the face, not as a cube map holds it.
        corner += vec2f(f32(face % 3u), f32(face / 3u)) * shadow.side;
    }

    let ahead = max(dot(ray, axes[2]), 1e-4);
    let reach = shadow.side / 2.0 - WIDEST_PENUMBRA - 1.0;
    let across = clamp((ray * axes).xy / (ahead * texel_angle), vec2f(-reach), vec2f(reach));
    let plane_distance = max(-dot(normal, ray), LEAST_FACING * ahead);
    let depth_rate = shadow.depth_scale * texel_angle;
    let lookup = ShadowLookup(
        corner + shadow.side / 2.0 + across,
        shadow.depth_offset - shadow.depth_scale / ahead,
        (normal * axes).xy * (depth_rate / plane_distance),
        depth_rate / ahead,
        shadow.radius / depth_rate,
    );
    return mix(1.0, filter_shadow(lamp_atlas, lookup), shadow.strength);
}

// The direction to a lamp, and in w the share of its colour that arrives, shadows aside.
fn lamp_arrival(light: Light, position: vec3f) -> vec4f {
    let offset = (light.position - view.eye) - position;
    let distance2 = max(dot(offset, offset), 1e-4);
    let window = saturate(1.0 - square(distance2 / square(light.range)));
    let to_light = offset * inverseSqrt(distance2);
    let cone = saturate(dot(-to_light, light.direction) * light.cone_scale + light.cone_offset);
    return vec4f(to_light, square(window * cone) / select(distance2, 1.0, light.is_even != 0u));
}

fn lamp_shade(light: Light, position: vec3f, normal: vec3f) -> f32 {
    if has_feature(HAS_LAMP_SHADOWS) && light.shadow != 0u {
        return lamp_visibility(lamp_shadows[light.shadow - 1u], position, normal);
    }
    return 1.0;
}
