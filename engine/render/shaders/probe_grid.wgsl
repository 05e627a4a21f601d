// Boxes of probes, and the light that their probes give a point. probes.h describes the scheme.
#include "cube.wgsl"
#include "math.wgsl"

const PROBE_BOX_LIMIT = 128u;
const SURFEL_WORDS = 3u;
const NO_REFLECTION = 0xffffffffu;
const THINNEST_WALL = 0.002;

struct ProbeBox {
    axes: mat3x3f, // Of unit length.
    center: vec3f,
    blend_distance: f32,
    extent: vec3f, // From the middle to a corner.
    intensity: f32,
    counts: vec3u, // A probe stands in the middle of each cell.
    side: u32, // Surfels along a face of each probe's cube.
    first_surfel: u32,
    first_light: u32,
    reflection: u32, // Its cube in `probe_reflections`, or NO_REFLECTION.
    projects: u32,
}

struct ProbeLight {
    // Irradiance over pi for a normal along each axis, and in w the share of it that is open sky.
    faces: array<vec4f, 6>,
    trust: f32, // Zero for a probe that is inside a wall.
    openness: f32, // The share of all directions that is open sky.
}

@group(0) @binding(13) var<uniform> probe_boxes: array<ProbeBox, PROBE_BOX_LIMIT>;
@group(0) @binding(14) var<storage> probe_lights: array<ProbeLight>;

// What probes saw. Depth and the first half of a normal; colour and the second; emitted light.
@group(0) @binding(15) var<storage> surfels: array<u32>;

struct Surfel {
    point: vec3f, // From its probe.
    normal: vec3f,
    is_sky: bool,
}

fn probe_index(box: ProbeBox, cell: vec3u) -> u32 {
    return (cell.z * box.counts.y + cell.y) * box.counts.x + cell.x;
}

// From the middle of the box.
fn probe_offset(box: ProbeBox, cell: vec3u) -> vec3f {
    return box.axes * (((vec3f(cell) + 0.5) / vec3f(box.counts) * 2.0 - 1.0) * box.extent);
}

fn surfel_address(box: ProbeBox, probe: u32, texel: vec3u) -> u32 {
    return (box.first_surfel + ((probe * 6u + texel.z) * box.side + texel.y) * box.side + texel.x) * SURFEL_WORDS;
}

fn surfel_at(box: ProbeBox, probe: u32, texel: vec3u) -> Surfel {
    let address = surfel_address(box, probe, texel);
    let words = vec2u(surfels[address], surfels[address + 1u]);
    let depth = bitcast<f32>(words.x & 0xffffff00u);
    let normal = octahedron_decode(vec2f(words & vec2u(0xffu)) / 127.0 - 1.0);
    return Surfel(cube_point(texel, box.side) * depth, normalize(normal), depth == 0.0);
}

// Whether nothing lies between a probe and the end of `ray`. Each surfel stands for its whole
// plane, so a wall of any thickness is told apart at any slant, however few surfels there are.
fn probe_sees(box: ProbeBox, probe: u32, ray: vec3f) -> f32 {
    let face = cube_face_of(ray);
    let local = ray * cube_face_axes(face);
    let place = clamp((local.xy / max(local.z, 1e-6) * 0.5 + 0.5) * f32(box.side) - 0.5, vec2f(0.0), vec2f(f32(box.side) - 1.001));

    var sum = 0.0;
    for (var i = 0u; i < 4u; i++) {
        let texel = vec2u(place) + vec2u(i & 1u, i >> 1u);
        let surfel = surfel_at(box, probe, vec3u(texel, face));
        let weights = 1.0 - abs(vec2f(texel) - place);
        sum += weights.x * weights.y * f32(surfel.is_sky || dot(ray - surfel.point, surfel.normal) > -THINNEST_WALL);
    }
    return smoothstep(0.5, 1.0, sum);
}

fn probe_light_along(light: u32, direction: vec3f) -> vec4f {
    let faces = vec3u(0u, 2u, 4u) + vec3u(direction < vec3f(0.0));
    let weights = direction * direction;
    return probe_lights[light].faces[faces.x] * weights.x + probe_lights[light].faces[faces.y] * weights.y
        + probe_lights[light].faces[faces.z] * weights.z;
}

// From a surface to where its light is looked up: enough to clear it, too little to cross a cell.
// Going towards whatever sees it also clears the other walls of a corner.
fn probe_lift(box: ProbeBox, normal: vec3f, to_viewer: vec3f) -> vec3f {
    let half_cell = box.extent / vec3f(box.counts);
    return (normal + 0.7 * to_viewer) * min(0.3 * min(half_cell.x, min(half_cell.y, half_cell.z)), 0.15);
}

struct GridLight {
    diffuse: vec4f, // As ProbeLight has them: around the normal,
    mirrored: vec4f, // and around the reflected view.
    openness: f32,
    seen: f32, // From 0 where no probe sees the point, to 1.
}

// Blends the eight probes around `point`, which is from the middle of the box and already lifted,
// leaving out those that cannot see it.
fn grid_light(box: ProbeBox, point: vec3f, normal: vec3f, mirror: vec3f) -> GridLight {
    let last = vec3f(box.counts - 1u);
    let place = clamp(((point * box.axes) / box.extent * 0.5 + 0.5) * vec3f(box.counts) - 0.5, vec3f(0.0), last);
    let first = vec3u(min(place, max(last - 1.0, vec3f(0.0))));

    var sum: GridLight;
    var total = 0.0;
    for (var i = 0u; i < 8u; i++) {
        let cell = first + (vec3u(i, i >> 1u, i >> 2u) & vec3u(1u));
        if any(cell >= box.counts) {
            continue;
        }

        let probe = probe_index(box, cell);
        let light = box.first_light + probe;
        let ray = point - probe_offset(box, cell);
        let sight = probe_sees(box, probe, ray) * probe_lights[light].trust;
        let nearness = max(1.0 - abs(vec3f(cell) - place), vec3f(0.01));
        let facing = square(0.5 - 0.5 * dot(ray, normal) * inverseSqrt(dot(ray, ray) + 1e-8)) + 0.01;
        let weight = nearness.x * nearness.y * nearness.z * facing * (sight + 1e-9);

        sum.diffuse += probe_light_along(light, normal) * weight;
        sum.mirrored += probe_light_along(light, mirror) * weight;
        sum.openness += probe_lights[light].openness * weight;
        sum.seen = max(sum.seen, sight);
        total += weight;
    }
    return GridLight(sum.diffuse / total, sum.mirrored / total, sum.openness / total, sum.seen);
}
