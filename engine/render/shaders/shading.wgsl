// The light that leaves a surface for the camera. Every lit pass goes through `shade`.
#include "ambient.wgsl"
#include "fog.wgsl"
#include "lamps.wgsl"
#include "response.wgsl"
#include "sun_shadow.wgsl"

@group(0) @binding(3) var<storage> slab_masks: array<vec4u>;
@group(0) @binding(8) var reflectance_table: texture_2d<f32>;

fn reflect_suns(response: Response, position: vec3f, face_normal: vec3f, distance: f32) -> vec3f {
    var sum = vec3f(0.0);
    for (var i = 0u; i < lighting.sun_count; i++) {
        var reflected = reflect_light(response, lighting.suns[i].direction) * lighting.suns[i].color;
        if has_feature(HAS_SUN_SHADOWS) && i == 0u && largest(reflected) > 0.0 {
            reflected *= sun_visibility(position, face_normal, distance);
        }
        sum += reflected;
    }
    return sum;
}

fn reflect_lamp(response: Response, light: Light, position: vec3f, face_normal: vec3f) -> vec3f {
    let arrival = lamp_arrival(light, position);
    if arrival.w <= 0.0 {
        return vec3f(0.0);
    }

    var reflected = reflect_light(response, arrival.xyz) * light.color * arrival.w;
    if largest(reflected) > 0.0 {
        reflected *= lamp_shade(light, position, face_normal);
    }
    return reflected;
}

fn reflect_cluster(response: Response, pixel: vec2f, position: vec3f, face_normal: vec3f, distance: f32) -> vec3f {
    let stride = mask_count(lighting.light_count);
    let cell = vec2u(pixel / view.size * vec2f(f32(COLUMN_COUNT), f32(ROW_COUNT)));
    let slabs = vec3u(cell.x, COLUMN_COUNT + cell.y, COLUMN_COUNT + ROW_COUNT + slice_at(distance)) * stride;

    var sum = vec3f(0.0);
    for (var i = 0u; i < stride; i++) {
        var mask = slab_masks[slabs.x + i] & slab_masks[slabs.y + i] & slab_masks[slabs.z + i];
        for (var first = i * LIGHTS_PER_MASK; any(mask != vec4u(0u)); first += 32u) {
            for (var bits = mask.x; bits != 0u; bits &= bits - 1u) {
                sum += reflect_lamp(response, lights[first + firstTrailingBit(bits)], position, face_normal);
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
    let ambient = ambient_at(surface, position, response.to_eye, pixel, distance);

    var color = reflect_ambient(response, ambient) + reflect_suns(response, position, surface.face_normal, distance);
    if has_feature(HAS_LAMPS) {
        color += reflect_cluster(response, pixel, position, surface.face_normal, distance);
    }

    // Indoors, the sky does not light the fog either.
    let fog = fog_at(position);
    return color * fog.clearness + fog.light * (1.0 - ambient.shelter);
}

// Light as the half-float picture holds it.
fn expose(light: vec3f) -> vec3f {
    return clamp(light * view.exposure, vec3f(0.0), vec3f(LARGEST_HALF));
}
