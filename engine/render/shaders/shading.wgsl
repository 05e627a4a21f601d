// The light that leaves a surface for the camera. Every lit pass goes through `shade`.
#include "lighting.wgsl"
#include "response.wgsl"
#include "view.wgsl"

const CASCADE_OVERLAP = 0.15;
const SHADOW_OFFSET_TEXELS = 1.5;

@group(0) @binding(3) var<storage> slab_masks: array<vec4u>;
@group(0) @binding(4) var shadow_atlas: texture_depth_2d; // The cascades, two by two.
@group(0) @binding(5) var shadow_sampler: sampler_comparison;
@group(0) @binding(6) var sky_reflection: texture_cube<f32>; // Rougher in each mip.
@group(0) @binding(7) var sky_irradiance: texture_cube<f32>; // Divided by pi.
@group(0) @binding(8) var reflectance_table: texture_2d<f32>;
@group(0) @binding(9) var linear_sampler: sampler;

// How much of the sky's light reaches a point.
alias Ambient = f32;

fn ambient_radiance(ambient: Ambient, direction: vec3f, roughness: f32) -> vec3f {
    let mip = sqrt(roughness) * f32(textureNumLevels(sky_reflection) - 1u);
    return textureSampleLevel(sky_reflection, linear_sampler, direction, mip).rgb * ambient;
}

fn ambient_irradiance(ambient: Ambient, normal: vec3f) -> vec3f {
    return textureSampleLevel(sky_irradiance, linear_sampler, normal, 0.0).rgb * ambient;
}

fn cascade_light(cascade: u32, position: vec3f, offset: vec3f) -> f32 {
    let clip = lighting.cascades[cascade] * vec4f(position + offset * lighting.cascade_texels[cascade], 1.0);
    let uv = clip.xy * vec2f(0.25, -0.25) + 0.25 + vec2f(f32(cascade % 2u), f32(cascade / 2u)) * 0.5;
    let texel = 1.0 / vec2f(textureDimensions(shadow_atlas));

    var sum = 0.0;
    for (var y = -1.0; y <= 1.0; y += 1.0) {
        for (var x = -1.0; x <= 1.0; x += 1.0) {
            sum += textureSampleCompareLevel(shadow_atlas, shadow_sampler, uv + vec2f(x, y) * texel, clip.z);
        }
    }
    return sum / 9.0;
}

// How much of the first sun reaches a point. Each cascade fades into the next, the last into none.
fn sun_visibility(position: vec3f, normal: vec3f, distance: f32) -> f32 {
    let cascade = u32(dot(step(lighting.cascade_ends, vec4f(distance)), vec4f(1.0)));
    if cascade >= CASCADE_COUNT {
        return 1.0;
    }

    // Looking up a point just off the surface keeps the surface from shadowing itself.
    let offset = normal * SHADOW_OFFSET_TEXELS + lighting.suns[0].direction * 0.5;
    let near = cascade_light(cascade, position, offset);
    let fade = 1.0 - (1.0 - distance / lighting.cascade_ends[cascade]) / CASCADE_OVERLAP;
    if fade <= 0.0 {
        return near;
    }

    var far = 1.0;
    if cascade + 1u < CASCADE_COUNT {
        far = cascade_light(cascade + 1u, position, offset);
    }
    return mix(near, far, fade);
}

fn reflect_local_light(response: Response, light: Light, position: vec3f) -> vec3f {
    let offset = (light.position - view.eye) - position;
    let distance2 = max(dot(offset, offset), 1e-4);
    let window = 1.0 - square(distance2 / square(light.range));
    if window <= 0.0 {
        return vec3f(0.0);
    }

    let to_light = offset * inverseSqrt(distance2);
    let cone = saturate(dot(-to_light, light.direction) * light.cone_scale + light.cone_offset);
    return reflect_light(response, to_light) * light.color * (square(window * cone) / distance2);
}

fn reflect_cluster(response: Response, pixel: vec2f, position: vec3f, distance: f32) -> vec3f {
    let stride = mask_count(lighting.light_count);
    let cell = vec2u(pixel / view.size * vec2f(f32(COLUMN_COUNT), f32(ROW_COUNT)));
    let slabs = vec3u(cell.x, COLUMN_COUNT + cell.y, COLUMN_COUNT + ROW_COUNT + slice_at(distance)) * stride;

    var sum = vec3f(0.0);
    for (var i = 0u; i < stride; i++) {
        var mask = slab_masks[slabs.x + i] & slab_masks[slabs.y + i] & slab_masks[slabs.z + i];
        for (var first = i * LIGHTS_PER_MASK; any(mask != vec4u(0u)); first += 32u) {
            for (var bits = mask.x; bits != 0u; bits &= bits - 1u) {
                sum += reflect_local_light(response, lights[first + firstTrailingBit(bits)], position);
            }
            mask = vec4u(mask.yzw, 0u);
        }
    }
    return sum;
}

// The surface is at `pixel`, `distance` ahead of the camera.
fn shade(surface: Surface, pixel: vec2f, distance: f32) -> vec3f {
    let position = view_point(pixel, distance);
    let response = response_of(surface, -view_direction(pixel));

    var color = reflect_ambient(response, surface.occlusion * lighting.ambient);
    for (var i = 0u; i < lighting.sun_count; i++) {
        var reflected = reflect_light(response, lighting.suns[i].direction) * lighting.suns[i].color;
        if i == 0u && largest(reflected) > 0.0 {
            reflected *= sun_visibility(position, surface.face_normal, distance);
        }
        color += reflected;
    }
    return color + reflect_cluster(response, pixel, position, distance);
}

// Light as the half-float picture holds it.
fn expose(light: vec3f) -> vec3f {
    return clamp(light * view.exposure, vec3f(0.0), vec3f(LARGEST_HALF));
}
