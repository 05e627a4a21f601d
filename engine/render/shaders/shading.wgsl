// The light that leaves a surface for the camera. Every lit pass goes through `shade`.
//
// Loops with heavy bodies test at their ends. On the CPU, one that tests first runs its body once
// more, for no pixel, before it stops.
#include "ambient.wgsl"
#include "fog.wgsl"
#include "lamps.wgsl"
#include "response.wgsl"
#include "sun_shadow.wgsl"

@group(0) @binding(3) var<storage> slab_masks: array<vec4u>;
@group(0) @binding(8) var reflectance_table: texture_2d<f32>;

// There is at least one. Where the first has no shadow map, the probes keep it out of rooms.
fn reflect_suns(response: Response, ambient: Ambient, face_normal: vec3f, distance: f32) -> vec3f {
    var sum = reflect_light(response, lighting.suns[0].direction) * lighting.suns[0].color;
    if has_feature(HAS_SUN_SHADOWS | HAS_PROBES) && largest(sum) > 0.0 {
        let unmapped = 1.0 - ambient.shelter * lighting.suns[0].casts_shadows;
        sum *= sun_visibility(ambient.position, face_normal, distance, unmapped);
    }

    if has_feature(HAS_MORE_SUNS) {
        for (var i = 1u; i < lighting.sun_count; i++) {
            sum += reflect_light(response, lighting.suns[i].direction) * lighting.suns[i].color;
        }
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

// `lamps` has a bit for each lamp from `first` on, and is not empty.
fn reflect_lamps(response: Response, lamps: vec4u, first: u32, position: vec3f, face_normal: vec3f) -> vec3f {
    var sum = vec3f(0.0);
    var rest = lamps;
    loop {
        let word = firstTrailingBit(dot(min(rest, vec4u(1u)), vec4u(1u, 2u, 4u, 8u)));
        let bit = firstTrailingBit(rest[word]);
        sum += reflect_lamp(response, lights[first + 32u * word + bit], position, face_normal);
        continuing {
            rest ^= select(vec4u(0u), vec4u(1u << bit), vec4u(word) == vec4u(0u, 1u, 2u, 3u));
            break if all(rest == vec4u(0u));
        }
    }
    return sum;
}

// There is at least one lamp.
fn reflect_cluster(response: Response, pixel: vec2f, position: vec3f, face_normal: vec3f, distance: f32) -> vec3f {
    let stride = mask_count(lighting.light_count);
    let cell = floor(pixel / view.size * vec2f(f32(COLUMN_COUNT), f32(ROW_COUNT)));
    let cluster = vec4u(rounded(vec4f(cell, slice_at(distance), 0.0))).xyz;
    let slabs = (cluster + vec3u(0u, COLUMN_COUNT, COLUMN_COUNT + ROW_COUNT)) * stride;

    var sum = vec3f(0.0);
    var i = 0u;
    loop {
        let lamps = slab_masks[slabs.x + i] & slab_masks[slabs.y + i] & slab_masks[slabs.z + i];
        if any(lamps != vec4u(0u)) {
            sum += reflect_lamps(response, lamps, i * LIGHTS_PER_MASK, position, face_normal);
        }
        continuing {
            i++;
            break if i >= stride;
        }
    }
    return sum;
}

// The surface is at `pixel`, `distance` ahead of the camera.
fn shade(surface: Surface, pixel: vec2f, distance: f32) -> vec3f {
    let position = view_point(pixel, distance);
    let response = response_of(surface, -view_direction(pixel));
    let ambient = ambient_at(surface, position, response.to_eye, pixel, distance);

    var color = reflect_ambient(response, ambient);
    if lighting.sun_count > 0u {
        color += reflect_suns(response, ambient, surface.face_normal, distance);
    }
    if has_feature(HAS_LAMPS) && lighting.light_count > 0u {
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
