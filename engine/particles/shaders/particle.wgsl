// What the simulation is given, and each particle's own random numbers.
#include "edge.wgsl"
#include "math.wgsl"

const TRAIL_POINTS = 8;
const CURVE_KEY_LIMIT = 16;
const PARTICLE_SIZE = 2u; // In vec4s. Its trail follows.

const SHAPE_CONE = 1u;
const SHAPE_BOX = 2u;
const SHAPE_SPHERE = 3u;
const SHAPE_MESH = 4u;

const FLAG_LOCAL = 1u;
const FLAG_COLLIDES = 2u;
const FLAG_ADDITIVE = 4u;
const FLAG_LIT = 8u;

struct Emitter {
    carry: mat3x3f,
    last_origin: vec3f,
    elapsed: f32,
    origin: vec3f,
    drag: f32,
    acceleration: vec3f,
    life: f32,
    velocity: vec3f,
    life_variation: f32,
    extent: vec3f,
    spread_cosine: f32,

    first_group: u32,
    count: u32,
    kept_count: u32, // These come first, and are in the old buffer; the rest are born now.
    first_number: u32,
    old_offset: u32,
    old_stride: u32,
    offset: u32,
    stride: u32,
    first_birth: u32,
    birth_count: u32,
    first_triangle: u32,
    triangle_count: u32,
    first_quad: u32,
    seed: u32,
    shape: u32,
    flags: u32,
    columns: u32,
    rows: u32,
    size_count: u32,
    color_count: u32,

    speed: f32,
    speed_variation: f32,
    inherit_velocity: f32,
    sway: f32,
    bounce: f32,
    friction: f32,
    size_variation: f32,
    softness: f32,
    tilt: f32,
    spin: f32,
    stretch: f32,
    trail: f32,
    frame_rate: f32,
    @size(12) emitter_count: u32,
    sizes: array<f32, CURVE_KEY_LIMIT>,
    colors: array<vec4f, CURVE_KEY_LIMIT>,
}

struct Birth {
    x: vec3f,
    first: i32,
    y: vec3f,
    age: f32,
    z: vec3f,
    interval: f32,
    origin: vec3f,
    velocity: vec3f,
}

struct Triangle {
    a: vec3f,
    share: f32,
    b: vec3f,
    c: vec3f,
}

struct Particle {
    position: vec3f, // In the world.
    age: f32, // Below zero when it is born later in this tick, and waits at its start.
    velocity: vec3f,
    life: f32,
}

@group(1) @binding(0) var<storage> emitters: array<Emitter>;
@group(1) @binding(1) var<storage> births: array<Birth>;
@group(1) @binding(2) var<storage> triangles: array<Triangle>;
@group(1) @binding(3) var<storage> old_state: array<vec4f>;
@group(1) @binding(4) var<storage, read_write> state: array<vec4f>;
@group(1) @binding(5) var<storage, read_write> edges: array<Edge>;
@group(1) @binding(6) var scene_depth: texture_depth_2d;

// Which emitter and particle this invocation has, and where that is in `state`.
var<private> own: u32;
var<private> number: u32;
var<private> offset: u32;

const RANDOM_PLACE = 0u;
const RANDOM_MOTION = 1u;
const RANDOM_LOOK = 2u;
const RANDOM_SWAY = 3u;

// Four numbers from 0 to 1, the same for one particle and topic in every frame.
fn random(topic: u32) -> vec4f {
    let key = vec2i(bitcast<i32>(number), bitcast<i32>(emitters[own].seed * 16u + topic * 4u));
    return vec4f(hash(key), hash(key + vec2i(0, 1)), hash(key + vec2i(0, 2)), hash(key + vec2i(0, 3)));
}

fn has_flag(flag: u32) -> bool {
    return (emitters[own].flags & flag) != 0u;
}

fn has_trail() -> bool {
    return emitters[own].stride > PARTICLE_SIZE;
}

// A trail is a ring of where the particle was at each multiple of this age.
fn trail_interval() -> f32 {
    return max(emitters[own].trail, 1e-3) / f32(TRAIL_POINTS - 1);
}

fn trail_slot(sample: i32) -> u32 {
    return offset + PARTICLE_SIZE + u32(sample % TRAIL_POINTS);
}
