// How a particle looks: the edges of its quad, and those of its trail.
#include "motion.wgsl"
#include "shading.wgsl"

const SWAY_RATES = vec3f(1.1, 0.9, 1.3); // Radians a second.

fn size_at(progress: f32) -> f32 {
    let last = emitters[own].size_count - 1u;
    let at = progress * f32(last);
    return mix(emitters[own].sizes[u32(at)], emitters[own].sizes[min(u32(at) + 1u, last)], fract(at));
}

fn color_at(progress: f32) -> vec4f {
    let last = emitters[own].color_count - 1u;
    let at = progress * f32(last);
    return mix(emitters[own].colors[u32(at)], emitters[own].colors[min(u32(at) + 1u, last)], fract(at));
}

// Where the camera sees a particle that has come to `position` at `age`.
fn swayed(position: vec3f, age: f32) -> vec3f {
    var wander = vec3f(0.0);
    if emitters[own].sway > 0.0 {
        let dice = random(RANDOM_SWAY);
        let phase = dice.xyz * 2.0 * PI;
        wander = (sin(phase + SWAY_RATES * age * (0.7 + dice.w)) - sin(phase)) * emitters[own].sway * 0.5;
    }
    return position - view.eye + wander;
}

// A puff scatters light from all sides, so it is shaded as if it leant towards the sun.
fn lit_color(color: vec3f, point: vec3f) -> vec3f {
    let pixel = clamp(pixel_of(point), vec2f(0.0), view.size - 1.0);
    let to_sun = select(vec3f(0.0), lighting.suns[0].direction, lighting.sun_count > 0u);

    var surface: Surface;
    surface.base_color = color;
    surface.normal = normalize(to_sun * 1.5 - view.forward);
    surface.face_normal = surface.normal;
    surface.roughness = 1.0;
    surface.occlusion = 1.0;
    return shade(surface, pixel, max(dot(point, view.forward), 1e-3));
}

// Premultiplied light, and cover.
fn blended_color(progress: f32, point: vec3f) -> vec4f {
    var color = color_at(progress);
    if has_flag(FLAG_LIT) {
        color = vec4f(lit_color(color.rgb, point), color.a);
    } else {
        color = vec4f(add_fog(color.rgb, point), color.a);
    }

    // What is behind an additive particle already has all of the fog's own light.
    if has_flag(FLAG_ADDITIVE) {
        color -= vec4f(fog_at(point).light, 0.0);
    }
    let alpha = saturate(color.a);
    return vec4f(expose(color.rgb) * alpha, select(alpha, 0.0, has_flag(FLAG_ADDITIVE)));
}

// The top left corner of the flipbook's frame, then its size.
fn frame_at(age: f32, progress: f32) -> vec4f {
    let grid = vec2u(emitters[own].columns, emitters[own].rows);
    let count = grid.x * grid.y;
    let rate = emitters[own].frame_rate;
    let frame = select(min(u32(progress * f32(count)), count - 1u), u32(age * rate) % count, rate > 0.0);
    return vec4f(vec2f(f32(frame % grid.x), f32(frame / grid.x)), 1.0, 1.0) / vec2f(grid).xyxy;
}

// A movement at `point`, as metres to the right and up in the picture.
fn seen_movement(point: vec3f, movement: vec3f) -> vec2f {
    let receding = dot(movement, view.forward) / max(dot(point, view.forward), 1e-3);
    let across = movement - point * select(receding, 0.0, view.is_orthographic != 0u);
    return vec2f(dot(across, normalize(view.right)), dot(across, normalize(view.up)));
}

fn direction_or_up(seen: vec2f) -> vec2f {
    return select(vec2f(0.0, 1.0), normalize(seen), dot(seen, seen) > 1e-12);
}

fn make_edge(middle: vec3f, up: vec2f, size: f32, color: vec4f, frame: vec4f, down: f32) -> Edge {
    return Edge(
        middle,
        pack2x16float(vec2f(up.y, -up.x) * size * 0.5),
        pack2x16float(color.rg),
        pack2x16float(color.ba),
        pack2x16unorm(frame.xy + frame.zw * vec2f(0.5, down)),
        pack2x16float(vec2f(frame.z * 0.5, emitters[own].softness)),
    );
}

// A ribbon from the oldest point to the particle. It narrows and fades with age, and is textured by
// the middle row of the particle's picture.
fn write_trail(quad: u32, particle: Particle, size: f32, color: vec4f, frame: vec4f) {
    let interval = trail_interval();
    let newest = i32(particle.age / interval);
    let oldest_age = max(particle.age - emitters[own].trail, 0.0);

    var point = swayed(particle.position, particle.age);
    var age = particle.age;
    var edge = make_edge(point, direction_or_up(seen_movement(point, particle.velocity)), size, color, frame, 0.5);

    for (var i = 0; i < TRAIL_POINTS; i++) {
        let sample = max(newest - i, 0);
        let sample_age = f32(sample) * interval;
        let next_age = max(sample_age, oldest_age);
        let share = saturate((age - next_age) / max(age - sample_age, 1e-6));
        let next = mix(point, swayed(state[trail_slot(sample)].xyz, sample_age), share);

        let at = 2u * (quad + u32(TRAIL_POINTS - 1 - i));
        edges[at] = edge;
        if any(next != point) {
            let left = 1.0 - (particle.age - next_age) / emitters[own].trail;
            let up = direction_or_up(seen_movement(next, point - next));
            edge = make_edge(next, up, size * left, color * left, frame, 0.5);
        }
        edges[at + 1u] = edge;
        point = next;
        age = next_age;
    }
}

fn write_quads(first: u32, count: u32, particle: Particle) {
    let dice = random(RANDOM_LOOK);
    let progress = particle.age / particle.life;
    let point = swayed(particle.position, particle.age);
    let size = size_at(progress) * (1.0 - emitters[own].size_variation * dice.x);
    let color = blended_color(progress, point);
    let frame = frame_at(particle.age, progress);

    let angle = (dice.y * 2.0 - 1.0) * emitters[own].tilt + (dice.z * 2.0 - 1.0) * emitters[own].spin * particle.age;
    var up = vec2f(sin(angle), cos(angle));
    var height = size;
    if emitters[own].stretch > 0.0 {
        let seen = seen_movement(point, particle.velocity);
        up = direction_or_up(seen);
        height += length(seen) * emitters[own].stretch;
    }

    let to_top = (normalize(view.right) * up.x + normalize(view.up) * up.y) * height * 0.5;
    let at = 2u * (first + count - 1u);
    edges[at] = make_edge(point + to_top, up, size, color, frame, 0.0);
    edges[at + 1u] = make_edge(point - to_top, up, size, color, frame, 1.0);
    if has_trail() {
        write_trail(first, particle, size, color, frame);
    }
}
