// The light that reaches a point from all round: the probes' where there are any, else the sky's,
// less what is occluded nearby.
#include "lighting.wgsl"
#include "probe_grid.wgsl"
#include "sky_light.wgsl"
#include "surface.wgsl"
#include "view.wgsl"

@group(0) @binding(12) var screen_occlusion: texture_2d<f32>; // How open, and how far ahead.
@group(0) @binding(16) var probe_reflections: texture_cube_array<f32>;

// Light that is marked "weighted" has been multiplied by its share, which is in w.
struct Ambient {
    position: vec3f,
    openness: f32, // Of the surface itself, and of what is near it in the picture.
    bounced_openness: vec3f, // The same, with the light that the occluders bounce back.
    diffuse: vec4f, // From probes; weighted.
    mirrored: vec4f, // Likewise, where there is no reflection probe.
    reflectors: vec2u, // The two foremost boxes with reflections,
    reflector_shares: vec2f, // and how much each counts.
    shelter: f32, // How far both the point and the eye are indoors.
}

// Takes only from texels at the surface's own distance, which keeps edges sharp, and keeps the
// occlusion of what is behind off blended surfaces.
fn screen_openness(pixel: vec2f, distance: f32) -> f32 {
    let place = pixel * lighting.occlusion_scale - 0.5;
    let last = vec2i(textureDimensions(screen_occlusion)) - 1;
    let tolerance = 0.2 * lighting.occlusion_radius + 0.01 * distance;

    var sum = vec2f(1e-3);
    for (var i = 0; i < 4; i++) {
        let texel = vec2i(floor(place)) + vec2i(i & 1, i >> 1u);
        let found = textureLoad(screen_occlusion, clamp(texel, vec2i(0), last), 0).xy;
        let weights = 1.0 - abs(vec2f(texel) - place);
        sum += vec2f(found.x, 1.0) * (weights.x * weights.y * saturate(1.0 - abs(found.y - distance) / tolerance));
    }
    return sum.x / sum.y;
}

// Jimenez's fit to occlusion among surfaces of this colour.
fn with_bounces(openness: f32, color: vec3f) -> vec3f {
    let fit = ((2.0404 * color - 0.3324) * openness + 0.6417 - 4.7951 * color) * openness + 2.7552 * color + 0.6903;
    return clamp(fit * openness, vec3f(openness), vec3f(1.0));
}

fn distance_outside(box: ProbeBox, point: vec3f) -> f32 {
    return length(max(abs(point * box.axes) - box.extent, vec3f(0.0)));
}

// A box counts fully inside. Outside it fades, and counts only for what its probes can see, so it
// blends through a doorway but not through the wall beside it.
fn add_probe_box(ambient: ptr<function, Ambient>, index: u32, surface: Surface, to_eye: vec3f) {
    let box = probe_boxes[index];
    let eye = view.eye - box.center;
    let place = (*ambient).position + eye;
    let point = place + probe_lift(box, surface.face_normal, to_eye);

    // Under a thing that stands on the floor, the lift goes through the floor and out of the box.
    let nearer = place + to_eye * min(length((*ambient).position), 1.0);
    let is_seen_within = distance_outside(box, place) + distance_outside(box, nearer) == 0.0;
    let outside = select(distance_outside(box, point), 0.0, is_seen_within);
    if outside >= box.blend_distance {
        return;
    }

    let grid = grid_light(box, point, surface.normal, reflect(-to_eye, surface.normal));
    let weight = select(grid.seen * smoothstep(0.0, 1.0, 1.0 - outside / box.blend_distance), 1.0, outside == 0.0);
    let share = weight * (1.0 - (*ambient).diffuse.w);
    let enclosure = 1.0 - smoothstep(0.0, 0.3, grid.mirrored.w);
    (*ambient).diffuse += vec4f(grid.diffuse.rgb * box.intensity, 1.0) * share;
    (*ambient).mirrored += vec4f(grid.mirrored.rgb * box.intensity, 1.0) * (share * enclosure);
    (*ambient).shelter += share * (1.0 - smoothstep(0.0, 0.15, grid.openness))
        * saturate(1.0 - distance_outside(box, eye) / box.blend_distance);

    let shares = (*ambient).reflector_shares;
    if box.reflection != NO_REFLECTION && shares.y == 0.0 {
        let is_free = vec2(shares.x == 0.0, shares.x != 0.0);
        (*ambient).reflectors = select((*ambient).reflectors, vec2u(index), is_free);
        (*ambient).reflector_shares = select(shares, vec2f(weight * (1.0 - shares.x)), is_free);
    }
}

fn ambient_at(surface: Surface, position: vec3f, to_eye: vec3f, pixel: vec2f, distance: f32) -> Ambient {
    var ambient: Ambient;
    ambient.position = position;
    ambient.openness = surface.occlusion;
    ambient.bounced_openness = vec3f(surface.occlusion);
    if has_feature(HAS_OCCLUSION) && lighting.occlusion_scale > 0.0 {
        let openness = screen_openness(pixel, distance);
        ambient.openness = min(surface.occlusion, openness);
        ambient.bounced_openness = min(vec3f(surface.occlusion), with_bounces(openness, surface.base_color));
    }
    if has_feature(HAS_PROBES) {
        for (var i = 0u; i < lighting.probe_box_count; i++) {
            add_probe_box(&ambient, i, surface, to_eye);
        }
    }
    return ambient;
}

// With box projection, the probe is asked for the place where the ray leaves the box.
fn probe_radiance(box: ProbeBox, position: vec3f, direction: vec3f, roughness: f32) -> vec3f {
    var towards = direction;
    if box.projects != 0u {
        let start = clamp((position + (view.eye - box.center)) * box.axes, -box.extent, box.extent);
        let heading = direction * box.axes;
        let exits = (box.extent - start * sign(heading)) / max(abs(heading), vec3f(1e-6));
        let exit = box.axes * (start + heading * min(exits.x, min(exits.y, exits.z)));
        towards = mix(normalize(exit), direction, square(roughness));
    }
    return textureSampleLevel(probe_reflections, linear_sampler, towards, box.reflection, reflection_mip(roughness)).rgb * box.intensity;
}

fn ambient_radiance(ambient: Ambient, direction: vec3f, roughness: f32) -> vec3f {
    var light = sky_radiance(direction, roughness) * lighting.ambient;
    if has_feature(HAS_PROBES) {
        let shares = ambient.reflector_shares;
        light = (ambient.mirrored.rgb + light * (1.0 - ambient.mirrored.w)) * (1.0 - shares.x - shares.y);
        for (var i = 0; i < 2 && shares[i] > 0.0; i++) {
            light += probe_radiance(probe_boxes[ambient.reflectors[i]], ambient.position, direction, roughness) * shares[i];
        }
    }
    return light * ambient.openness;
}

// Divided by pi.
fn ambient_irradiance(ambient: Ambient, normal: vec3f) -> vec3f {
    let sky = textureSampleLevel(sky_irradiance, linear_sampler, normal, 0.0).rgb * lighting.ambient;
    return (ambient.diffuse.rgb + sky * (1.0 - ambient.diffuse.w)) * ambient.bounced_openness;
}
