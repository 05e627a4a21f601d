// Fog that is even below a height and thins exponentially above it, integrated in closed form.
#include "lighting.wgsl"
#include "sky_light.wgsl"
#include "view.wgsl"

const SKY_DISTANCE = 1e5;

// What lies between the eye and something: the light that it adds, and the share that it lets by.
struct Fog {
    light: vec3f,
    clearness: f32,
}

// The integral of the relative density up to `rise` above the fog's height, less a constant.
fn fog_column(rise: f32) -> f32 {
    return min(rise, 0.0) - lighting.fog.thickness * exp(-max(rise, 0.0) / lighting.fog.thickness);
}

// It takes the colour of the sky behind it, so that far hills melt into the horizon.
fn fog_glow(direction: vec3f) -> vec3f {
    const MIP = 3.0; // A whole one, so that no second is read.
    let above = vec3f(direction.x, max(direction.y, 0.0) + 0.12, direction.z);
    let sky = textureSampleLevel(sky_reflection, linear_sampler, above, MIP).rgb;
    let towards_sun = pow(0.5 + 0.5 * max(dot(direction, lighting.suns[0].direction), -0.99), 16.0);
    return lighting.fog.color * (sky + lighting.suns[0].color * (towards_sun * lighting.fog.sun_glow));
}

// For the ray that reaches `point` after `span` metres along `direction`.
fn fog_along(point: vec3f, direction: vec3f, span: f32) -> Fog {
    if !has_feature(HAS_FOG) || lighting.fog.density == 0.0 || span <= lighting.fog.start {
        return Fog(vec3f(0.0), 1.0);
    }

    let fogged = span - lighting.fog.start;
    let climb = direction.y * fogged;
    let start = (point.y - climb) + (view.eye.y - lighting.fog.height);
    var mean = exp(-max(start + climb / 2.0, 0.0) / lighting.fog.thickness);
    if abs(climb) > 0.01 * lighting.fog.thickness {
        mean = (fog_column(start + climb) - fog_column(start)) / climb;
    }

    let clearness = exp(-lighting.fog.density * mean * fogged);
    return Fog(fog_glow(direction) * (1.0 - clearness), clearness);
}

fn fog_at(point: vec3f) -> Fog {
    let span = select(length(point), dot(point, view.forward), view.is_orthographic != 0u);
    return fog_along(point, select(point / max(span, 1e-6), view.forward, view.is_orthographic != 0u), span);
}

fn add_fog(color: vec3f, point: vec3f) -> vec3f {
    let fog = fog_at(point);
    return color * fog.clearness + fog.light;
}

fn add_fog_to_sky(color: vec3f, pixel: vec2f) -> vec3f {
    let direction = view_direction(pixel);
    let fog = fog_along(view_point(pixel, 0.0) + direction * SKY_DISTANCE, direction, SKY_DISTANCE);
    return mix(color, color * fog.clearness + fog.light, lighting.fog.sky_cover);
}
