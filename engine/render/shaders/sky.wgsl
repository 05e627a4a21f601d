// The light that arrives from far away: a panorama, or else a gradient with clouds.
#include "math.wgsl"

const SUN_RADIUS = 0.012; // Radians; drawn larger than life, as the eye remembers it.
const SUN_BRIGHTNESS = 30.0;

struct Sky {
    zenith: vec3f,
    intensity: f32,
    horizon: vec3f,
    rotation: f32, // Radians about +Y.
    ground: vec3f,
    clouds: f32,
    sun_direction: vec3f,
    has_panorama: u32,
    sun_color: vec3f,
    brightest: f32, // The most light that the bake takes from any direction.
}

@group(1) @binding(0) var<uniform> sky: Sky;
@group(1) @binding(1) var panorama: texture_2d<f32>;
@group(1) @binding(2) var panorama_sampler: sampler;

fn value_noise(point: vec2f) -> f32 {
    let cell = vec2i(floor(point));
    let blend = smoothstep(vec2f(0.0), vec2f(1.0), fract(point));
    let low = mix(hash(cell), hash(cell + vec2i(1, 0)), blend.x);
    let high = mix(hash(cell + vec2i(0, 1)), hash(cell + vec2i(1, 1)), blend.x);
    return mix(low, high, blend.y);
}

fn cloud_density(start: vec2f) -> f32 {
    var point = start;
    var sum = 0.0;
    for (var weight = 0.52; weight > 0.02; weight *= 0.5) {
        sum += value_noise(point) * weight;
        point = mat2x2f(1.7, 1.2, -1.2, 1.7) * point + 5.0; // Turning hides the grid.
    }
    return sum;
}

fn add_clouds(color: vec3f, direction: vec3f) -> vec3f {
    let density = cloud_density(direction.xz / (direction.y + 0.18) * 1.6) + sky.clouds * 0.8 - 0.85;
    let cover = smoothstep(0.0, 0.22, density) * smoothstep(0.0, 0.18, direction.y);
    let white = vec3f(largest(sky.horizon)) * 0.8 + sky.sun_color * 0.2;
    return mix(color, white * (1.0 - 0.35 * smoothstep(0.15, 0.5, density)), cover);
}

// `texel_angle` is how much of the sky, in radians, the result stands for.
fn sky_light(direction: vec3f, texel_angle: f32) -> vec3f {
    let turned = vec3f(
        direction.x * cos(sky.rotation) - direction.z * sin(sky.rotation),
        direction.y,
        direction.x * sin(sky.rotation) + direction.z * cos(sky.rotation),
    );

    if sky.has_panorama != 0u {
        let uv = vec2f(atan2(turned.x, -turned.z) / (2.0 * PI) + 0.5, acos(clamp(turned.y, -1.0, 1.0)) / PI);
        let mip = log2(texel_angle * f32(textureDimensions(panorama).y) / PI);
        return textureSampleLevel(panorama, panorama_sampler, uv, max(mip, 0.0)).rgb * sky.intensity;
    }

    let above = mix(sky.zenith, sky.horizon, exp(-5.0 * max(direction.y, 0.0)));
    var color = mix(sky.ground, above, exp(12.0 * min(direction.y, 0.0)));
    if sky.clouds > 0.0 && direction.y > 0.0 {
        color = add_clouds(color, turned);
    }
    return color * sky.intensity;
}

// The sun is left out of the baked light, because its directional light stands for it there.
fn sky_background(direction: vec3f, texel_angle: f32) -> vec3f {
    var color = sky_light(direction, texel_angle);
    if sky.has_panorama == 0u {
        let angle = distance(direction, sky.sun_direction);
        let disc = saturate((SUN_RADIUS - angle) / texel_angle + 0.5) * SUN_BRIGHTNESS;
        let glow = 0.7 * exp(-25.0 * angle) + 0.2 * exp(-4.0 * angle);
        color += sky.sun_color * (disc + glow) * smoothstep(-0.02, 0.01, direction.y) * sky.intensity;
    }
    return color;
}
