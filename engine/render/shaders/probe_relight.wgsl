// Lights the surfels of one box, and gathers them into its probes. The view's eye is the middle of
// the box, and `shadow_atlas` is one map of the sun around it.
#include "lamps.wgsl"
#include "probe_grid.wgsl"
#include "sky_light.wgsl"
#include "sun_shadow.wgsl"
#include "surface.wgsl"

const GATHERED_SIDE = 16u;
const GROUP_SIZE = 64u;
const RELIGHT_LAMP_LIMIT = 64u;

struct Relight {
    box: ProbeBox, // Its lights are those of the bounce before.
    sun_to_clip: mat4x4f,
    sun_texel: f32, // Zero when the sun casts no shadows.
    first_probe: u32,
    has_bounced: u32,
    lamp_count: u32,
    lamps: array<vec4u, RELIGHT_LAMP_LIMIT / 4u>,
}

@group(1) @binding(0) var<uniform> relight: Relight;
@group(1) @binding(1) var<storage, read_write> gathered: array<ProbeLight>;
@group(1) @binding(2) var faces: texture_storage_2d_array<rgba16float, write>;

// Beyond the map, a surface is taken to be as sheltered as the probes are.
fn surfel_sunlight(position: vec3f, normal: vec3f, openness: f32) -> f32 {
    if relight.sun_texel == 0.0 {
        return 1.0;
    }

    let side = f32(textureDimensions(shadow_atlas).x);
    let lookup = sun_lookup(relight.sun_to_clip, side, relight.sun_texel, position, normal);
    if any(abs(lookup.texel - side / 2.0) > vec2f(side / 2.0 - 1.0)) || lookup.depth > 1.0 {
        return smoothstep(0.0, 0.1, openness);
    }
    return shadow_tap(shadow_atlas, lookup, vec2f(0.0));
}

// The light that a probe gets through one texel, and in w whether it is the sky's.
fn surfel_light(probe: u32, cell: vec3u, texel: vec3u, sky_roughness: f32) -> vec4f {
    let box = relight.box;
    let surfel = surfel_at(box, probe, texel);
    if surfel.is_sky {
        return vec4f(sky_radiance(cube_point(texel, box.side), sky_roughness) * lighting.ambient, 1.0);
    }

    let position = probe_offset(box, cell) + surfel.point;
    var around: GridLight;
    if relight.has_bounced != 0u {
        let lift = probe_lift(box, surfel.normal, -normalize(surfel.point));
        around = grid_light(box, position + lift, surfel.normal, surfel.normal);
    }

    var light = around.diffuse.rgb;
    for (var i = 0u; i < lighting.sun_count; i++) {
        var share = saturate(dot(surfel.normal, lighting.suns[i].direction));
        if i == 0u {
            share *= surfel_sunlight(position, surfel.normal, around.openness);
        }
        light += lighting.suns[i].color * share;
    }
    for (var i = 0u; i < relight.lamp_count; i++) {
        let lamp = lights[relight.lamps[i / 4u][i % 4u]];
        let arrival = lamp_arrival(lamp, position);

        // One surfel right beside a lamp would otherwise outshine the rest.
        let share = saturate(dot(surfel.normal, arrival.xyz)) * min(arrival.w, 4.0);
        if share > 0.0 {
            light += lamp.color * (share * lamp_shade(lamp, position, surfel.normal));
        }
    }

    let address = surfel_address(box, probe, texel);
    let root = unpack4x8unorm(surfels[address + 1u]).yzw;
    return vec4f(min(light * root * root + unpack_light(surfels[address + 2u]), vec3f(LARGEST_HALF)), 0.0);
}

// From inside a wall, its faces are not drawn. So a probe there sees a neighbour that cannot see it.
fn seems_buried(probe: u32, cell: vec3u, neighbour: u32) -> bool {
    let box = relight.box;
    let other = cell + vec3u(neighbour % 3u, neighbour / 3u % 3u, neighbour / 9u) - 1u;
    if neighbour >= 27u || any(other >= box.counts) || all(other == cell) {
        return false;
    }

    let ray = probe_offset(box, other) - probe_offset(box, cell);
    return probe_sees(box, probe, ray) == 1.0 && probe_sees(box, probe_index(box, other), -ray) == 0.0;
}

var<workgroup> lane_sums: array<array<vec4f, 6>, GROUP_SIZE>;
var<workgroup> lane_weights: array<vec2f, GROUP_SIZE>; // Along one axis, and of buried verdicts.

// A workgroup for each probe.
@compute @workgroup_size(GROUP_SIZE)
fn gather(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
    let box = relight.box;
    let probe = relight.first_probe + group.x;
    let cell = vec3u(probe, probe / box.counts.x, probe / (box.counts.x * box.counts.y)) % box.counts;

    var sums: array<vec4f, 6>;
    var weight = 0.0;
    for (var i = lane; i < 6u * GATHERED_SIDE * GATHERED_SIDE; i += GROUP_SIZE) {
        let coarse = vec2u(i, i / GATHERED_SIDE) % GATHERED_SIDE;
        let texel = vec3u((2u * coarse + 1u) * box.side / (2u * GATHERED_SIDE), i / (GATHERED_SIDE * GATHERED_SIDE));
        let light = surfel_light(probe, cell, texel, 0.16);

        // Each cosine, times the texel's solid angle.
        let point = cube_point(vec3u(coarse, texel.z), GATHERED_SIDE);
        let cosines = point / square(dot(point, point));
        for (var axis = 0; axis < 3; axis++) {
            sums[2 * axis] += light * max(cosines[axis], 0.0);
            sums[2 * axis + 1] += light * max(-cosines[axis], 0.0);
        }
        weight += max(cosines.x, 0.0);
    }
    lane_sums[lane] = sums;
    lane_weights[lane] = vec2f(weight, f32(seems_buried(probe, cell, lane)));
    workgroupBarrier();

    if lane == 0u {
        var totals = vec2f(0.0);
        var result: ProbeLight;
        for (var i = 0u; i < GROUP_SIZE; i++) {
            totals += lane_weights[i];
        }
        for (var i = 0u; i < 6u * GROUP_SIZE; i++) {
            result.faces[i % 6u] += lane_sums[i / 6u][i % 6u] / totals.x;
            result.openness += lane_sums[i / 6u][i % 6u].w / (6.0 * totals.x);
        }
        result.trust = select(1.0, 0.0, totals.y > 0.0);
        gathered[probe] = result;
    }
}

@compute @workgroup_size(8, 8)
fn light_reflection(@builtin(global_invocation_id) texel: vec3u) {
    textureStore(faces, texel.xy, texel.z, surfel_light(0u, vec3u(0u), texel, 0.0));
}
