// How a particle moves, over a frame or over all the time since its birth.
#include "particle.wgsl"
#include "surface.wgsl"

const COLLISION_STEP = 1.0 / 60.0;
const COLLISION_STEP_LIMIT = 256.0;
const SURFACE_GAP = 0.002;

// The depth buffer shows only the front of things. A particle hits a surface if it has crossed that
// plane, and the point that hides it is near.
const CROSSING_SLACK = 0.05;
const NEAR_METRES = 0.2;
const NEAR_STEPS = 8.0;

// Exact for a steady acceleration and a drag in proportion to speed, so a step can have any length.
fn fly(particle: ptr<function, Particle>, seconds: f32) {
    let drag = emitters[own].drag;
    let fade = drag * seconds;
    var first = seconds * (1.0 - fade / 2.0 + fade * fade / 6.0);
    var second = seconds * seconds * (0.5 - fade / 6.0 + fade * fade / 24.0);
    if fade > 0.05 {
        first = (1.0 - exp(-fade)) / drag;
        second = (seconds - first) / drag;
    }

    let acceleration = emitters[own].acceleration;
    (*particle).position += (*particle).velocity * first + acceleration * second;
    (*particle).velocity = (*particle).velocity * exp(-fade) + acceleration * first;
}

fn seen_point(pixel: vec2f) -> vec3f {
    let depth = textureLoad(scene_depth, view_texel(pixel + 0.5, textureDimensions(scene_depth)), 0);
    return view_point(pixel + 0.5, view_distance(depth));
}

// Along the surface. The nearer of the two neighbours is the likelier to be on the same face.
fn surface_step(pixel: vec2f, middle: vec3f, step: vec2f) -> vec3f {
    let ahead = seen_point(pixel + step) - middle;
    let behind = middle - seen_point(pixel - step);
    return select(behind, ahead, dot(ahead, ahead) < dot(behind, behind));
}

fn normal_at(pixel: vec2f) -> vec3f {
    let inner = clamp(pixel, vec2f(1.0), view.size - 2.0);
    let middle = seen_point(inner);
    return normalize(cross(surface_step(inner, middle, vec2f(0.0, 1.0)), surface_step(inner, middle, vec2f(1.0, 0.0))));
}

fn collide(particle: ptr<function, Particle>, before: vec3f) {
    let point = (*particle).position - view.eye;
    let pixel = floor(pixel_of(point));
    if dot(point, view.forward) <= 0.0 || any(pixel < vec2f(0.0)) || any(pixel >= view.size) {
        return;
    }

    let depth = textureLoad(scene_depth, vec2u(pixel), 0);
    let normal = normal_at(pixel);
    let from_surface = point - view_point(pixel + 0.5, view_distance(depth));
    let travel = (*particle).position - before;
    let height = dot(from_surface, normal);
    let closing = -dot((*particle).velocity, normal);

    let has_crossed = height < 0.0 && height - dot(travel, normal) > -CROSSING_SLACK;
    let is_near = length(from_surface) < NEAR_METRES + NEAR_STEPS * length(travel);
    if depth > 0.0 && has_crossed && is_near && closing > 0.0 {
        let bounce = emitters[own].bounce;
        let sliding = (*particle).velocity + normal * closing;
        let braking = emitters[own].friction * closing * (1.0 + bounce);
        (*particle).velocity = sliding * max(1.0 - braking / max(length(sliding), 1e-6), 0.0) + normal * closing * bounce;
        (*particle).position += normal * (SURFACE_GAP - height * (1.0 + bounce));
    }
}

// Takes the particle from the age `start` to its own, stopping to collide and to mark its trail.
fn advance(particle: ptr<function, Particle>, start: f32) {
    let end = (*particle).age;
    let collides = has_flag(FLAG_COLLIDES);
    let longest = select(end, max(COLLISION_STEP, (end - start) / COLLISION_STEP_LIMIT), collides);

    let interval = trail_interval();
    let last_sample = select(-1, i32(end / interval), has_trail());
    var sample = max(i32(start / interval) + 1, last_sample - TRAIL_POINTS + 1);

    for (var age = start; age < end || sample <= last_sample;) {
        let stop = select(end, clamp(f32(sample) * interval, age, end), sample <= last_sample);
        let next = min(age + longest, stop);
        let before = (*particle).position;
        fly(particle, next - age);
        if collides {
            collide(particle, before);
        }

        if sample <= last_sample && next >= stop {
            state[trail_slot(sample)] = vec4f((*particle).position, 0.0);
            sample++;
        }
        age = next;
    }
}
