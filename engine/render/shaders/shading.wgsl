// The light that leaves a surface for the camera. Every lit pass goes through `shade`.
#include "brdf.wgsl"
#include "lighting.wgsl"
#include "surface.wgsl"
#include "view.wgsl"

const SMOOTHEST = 0.05; // A smoother surface would shrink a light's highlight to nothing.
const CASCADE_OVERLAP = 0.15;
const SHADOW_OFFSET_TEXELS = 1.5;

@group(0) @binding(3) var<storage> slab_masks: array<vec4u>;
@group(0) @binding(4) var shadow_atlas: texture_depth_2d; // The cascades, two by two.
@group(0) @binding(5) var shadow_sampler: sampler_comparison;
@group(0) @binding(6) var sky_reflection: texture_cube<f32>; // Rougher in each mip.
@group(0) @binding(7) var sky_irradiance: texture_cube<f32>; // Divided by pi.
@group(0) @binding(8) var reflectance_table: texture_2d<f32>;
@group(0) @binding(9) var linear_sampler: sampler;

// A surface as seen from one direction.
struct Response {
    normal: vec3f,
    to_eye: vec3f,
    normal_dot_eye: f32,
    roughness: f32,
    diffuse: vec3f,
    head_on: vec3f, // Specular reflectance.
    grazing: f32,
}

fn response_of(surface: Surface, to_eye: vec3f) -> Response {
    let head_on = mix(vec3f(0.04), surface.base_color, surface.metallic);
    return Response(
        surface.normal,
        to_eye,
        clamp(dot(surface.normal, to_eye), 1e-4, 1.0),
        surface.roughness,
        surface.base_color * (1.0 - surface.metallic),
        head_on,
        // No real material reflects under 2% head on, so less than that means no reflection.
        saturate(50.0 * largest(head_on)),
    );
}

// Scaled so that a light of strength one makes a white surface that faces it white.
fn reflect_light(response: Response, to_light: vec3f) -> vec3f {
    let normal_dot_light = saturate(dot(response.normal, to_light));
    let halfway = normalize(to_light + response.to_eye + response.normal * 1e-6);
    let alpha = square(max(response.roughness, SMOOTHEST));

    let fresnel = mix(response.head_on, vec3f(response.grazing), grazing_weight(dot(halfway, to_light)));
    let lobe = ggx_distribution(saturate(dot(response.normal, halfway)), alpha)
        * ggx_visibility(response.normal_dot_eye, normal_dot_light, alpha);
    return mix(response.diffuse, vec3f(lobe * PI), fresnel) * normal_dot_light;
}

// The split-sum approximation, with the light that bounces between facets put back as
// Fdez-Agüera describes, so that rough metal keeps its energy.
fn reflect_sky(response: Response, occlusion: f32) -> vec3f {
    let table_uv = vec2f(response.normal_dot_eye, response.roughness);
    let table = textureSampleLevel(reflectance_table, linear_sampler, table_uv, 0.0).xy;
    let once = response.head_on * table.x + response.grazing * table.y;
    let lost = 1.0 - table.x - table.y;
    let average = mix(response.head_on, vec3f(response.grazing), 1.0 / 21.0);
    let again = once * average * lost / (1.0 - average * lost);

    // A rough lobe leans from the mirror direction towards the normal.
    let mirror = reflect(-response.to_eye, response.normal);
    let direction = mix(mirror, response.normal, square(square(response.roughness)));
    let mip = sqrt(response.roughness) * f32(textureNumLevels(sky_reflection) - 1u);
    let radiance = textureSampleLevel(sky_reflection, linear_sampler, direction, mip).rgb;
    let irradiance = textureSampleLevel(sky_irradiance, linear_sampler, response.normal, 0.0).rgb;

    let scattered = again + response.diffuse * (1.0 - once - again);
    return (once * radiance + scattered * irradiance) * occlusion * lighting.ambient;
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

    var color = surface.emissive + reflect_sky(response, surface.occlusion);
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
