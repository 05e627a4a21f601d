// The light that arrives from far away: a panorama, or else a gradient with clouds, in the
// colours that daylight.c gives the hour.
#include "cube.wgsl"
#include "math.wgsl"

const SUN_RADIUS = 0.012; // Radians; drawn larger than life, as the eye remembers it.
const SUN_BRIGHTNESS = 30.0;
const MOON_RADIUS = 0.022;
const STAR_CELLS = 70.0; // From the middle of a cube's face to its edge.

struct Sky {
    zenith: vec3f,
    intensity: f32,
    horizon: vec3f,
    rotation: f32, // Radians about +Y.
    ground: vec3f,
    clouds: f32,
    glow: vec3f, // Of the horizon under a low sun.
    has_panorama: u32,
    cloud_light: vec3f,
    brightest: f32, // The most light that the bake takes from any direction.
    sun_direction: vec3f,
    stars: f32,
    sun_color: vec3f,
    moon: f32, // It stands opposite the sun.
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

// `glow` is the low sun's light in this direction, which reddens the thin edges most.
fn cloud_at(direction: vec3f, glow: vec3f) -> vec4f {
    let density = cloud_density(direction.xz / (direction.y + 0.18) * 1.6) + sky.clouds * 0.8 - 0.85;
    let cover = smoothstep(0.0, 0.22, density) * smoothstep(0.0, 0.18, direction.y);
    let depth = smoothstep(0.08, 0.45, density);
    let against_the_sun = 1.0 - 0.45 * saturate(glow.r / (largest(sky.cloud_light) + 1e-6));
    return vec4f(sky.cloud_light * (1.0 - 0.35 * depth) * against_the_sun + glow * (1.0 - 0.85 * depth), cover);
}

fn turn_sky(direction: vec3f) -> vec3f {
    let turn = vec2f(cos(sky.rotation), sin(sky.rotation));
    return vec3f(direction.x * turn.x - direction.z * turn.y, direction.y, direction.x * turn.y + direction.z * turn.x);
}

// `texel_angle` is how much of the sky, in radians, the result stands for.
fn panorama_light(direction: vec3f, texel_angle: f32) -> vec3f {
    let turned = turn_sky(direction);
    let uv = vec2f(atan2(turned.x, -turned.z) / (2.0 * PI) + 0.5, acos(clamp(turned.y, -1.0, 1.0)) / PI);
    let mip = log2(texel_angle * f32(textureDimensions(panorama).y) / PI);
    return textureSampleLevel(panorama, panorama_sampler, uv, max(mip, 0.0)).rgb;
}

// Its light, and in w how much of what lies beyond the air shows through.
fn procedural_light(direction: vec3f) -> vec4f {
    let height = max(direction.y, 0.0);
    let sunward = saturate(0.5 + 0.5 * dot(direction, sky.sun_direction));
    let near_sun = square(square(sunward));
    let band = exp(-height * mix(9.0, 4.2, near_sun)) * (0.05 + 0.35 * square(sunward) + 0.6 * square(near_sun));

    // The glow takes the place of the blue, and is yellower above its red foot.
    let glow = sky.glow * vec3f(1.0, 0.85 + 2.0 * min(height, 0.25), 1.0);
    let clear = mix(sky.zenith, sky.horizon, exp(-5.0 * height)) * exp(-1.1 * band * sky.glow.r / (largest(sky.horizon) + 1e-6));
    var color = vec4f(mix(sky.ground, clear + glow * band, exp(12.0 * min(direction.y, 0.0))), smoothstep(-0.01, 0.005, direction.y));
    if sky.clouds > 0.0 && direction.y > 0.0 {
        let cloud = cloud_at(turn_sky(direction), sky.glow * (0.14 + 1.1 * square(near_sun) * exp(-2.0 * height)));
        color = mix(color, vec4f(cloud.rgb, 0.0), cloud.a);
    }
    return color;
}

// The sun and the moon are left out, because the directional light stands for them.
fn sky_light(direction: vec3f, texel_angle: f32) -> vec3f {
    if sky.has_panorama != 0u {
        return panorama_light(direction, texel_angle) * sky.intensity;
    }
    return procedural_light(direction).rgb * sky.intensity;
}

// One to a cell of a cube. A star that is smaller than a texel is spread over it, and dimmed to match.
fn starlight(direction: vec3f, texel_angle: f32) -> vec3f {
    let face = cube_face_of(direction);
    let local = direction * cube_face_axes(face);
    let place = local.xy / local.z * STAR_CELLS;
    let cell = vec2i(floor(place)) + i32(face) * 1000;
    let middle = 0.3 + 0.4 * vec2f(hash(cell + 101), hash(cell + 202));

    let width = clamp(0.7 * texel_angle * STAR_CELLS, 0.05, 0.2);
    let spot = exp(-square(distance(fract(place), middle) / width)) * 0.05 / width;
    let color = mix(vec3f(1.0, 0.85, 0.7), vec3f(0.7, 0.85, 1.0), hash(cell + 303));
    return color * spot * pow(hash(cell), 40.0) * smoothstep(0.0, 0.3, direction.y);
}

fn night_lights(direction: vec3f, texel_angle: f32) -> vec3f {
    let offset = direction + sky.sun_direction;
    let disc = saturate((MOON_RADIUS - length(offset)) / texel_angle + 0.5);
    let seas = 0.55 + 0.45 * value_noise((offset.xz + offset.y * vec2f(0.8, -0.6)) * (2.2 / MOON_RADIUS));
    let halo = 0.06 * exp(-18.0 * length(offset)) + 0.015 * exp(-4.0 * length(offset));
    return vec3f(0.8, 0.9, 1.1) * (disc * seas * 1.4 + halo) * sky.moon
        + starlight(turn_sky(direction), texel_angle) * sky.stars * (1.0 - disc);
}

fn sky_background(direction: vec3f, texel_angle: f32) -> vec3f {
    if sky.has_panorama != 0u {
        return panorama_light(direction, texel_angle) * sky.intensity;
    }

    let air = procedural_light(direction);
    let angle = distance(direction, sky.sun_direction);
    let disc = saturate((SUN_RADIUS - angle) / texel_angle + 0.5) * SUN_BRIGHTNESS;
    let halo = (0.7 * exp(-25.0 * angle) + 0.2 * exp(-4.0 * angle)) * smoothstep(-0.08, 0.01, direction.y);
    var color = air.rgb + sky.sun_color * (disc * air.w + halo);
    if sky.stars + sky.moon > 0.0 {
        color += night_lights(direction, texel_angle) * air.w;
    }
    return color * sky.intensity;
}
