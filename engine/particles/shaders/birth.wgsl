// Where a particle starts, and how fast.
#include "particle.wgsl"

const UP = vec3f(0.0, 1.0, 0.0);

struct Start {
    position: vec3f,
    direction: vec3f,
}

// Evenly spread over the directions whose cosine with `axis` is at least `cosine`.
fn within_cone(axis: vec3f, cosine: f32, dice: vec2f) -> vec3f {
    let along = mix(1.0, cosine, dice.x);
    let turn = 2.0 * PI * dice.y;
    let side = normalize(cross(axis, select(UP, vec3f(1.0, 0.0, 0.0), abs(axis.y) > 0.7)));
    return axis * along + (side * cos(turn) + cross(axis, side) * sin(turn)) * sqrt(max(1.0 - along * along, 0.0));
}

fn on_mesh(dice: vec4f) -> Start {
    var low = emitters[own].first_triangle;
    var high = low + emitters[own].triangle_count - 1u;
    while low < high {
        let middle = (low + high) / 2u;
        if triangles[middle].share > dice.z {
            high = middle;
        } else {
            low = middle + 1u;
        }
    }

    let triangle = triangles[low];
    let sides = mat2x3f(triangle.b - triangle.a, triangle.c - triangle.a);
    let normal = cross(sides[0], sides[1]);
    let inside = select(dice.xy, 1.0 - dice.xy, dice.x + dice.y > 1.0);
    return Start(triangle.a + sides * inside, select(UP, normalize(normal), dot(normal, normal) > 0.0));
}

// In the emitter's own space.
fn start_in_shape(place: vec4f, aim: vec2f) -> Start {
    let extent = emitters[own].extent;
    var start = Start(vec3f(0.0), UP);

    switch emitters[own].shape {
        case SHAPE_CONE: {
            let turn = 2.0 * PI * place.x;
            start.position = vec3f(cos(turn), 0.0, sin(turn)) * sqrt(place.y) * extent;
        }
        case SHAPE_BOX: {
            start.position = (place.xyz - 0.5) * extent;
        }
        case SHAPE_MESH: {
            if emitters[own].triangle_count > 0u {
                start = on_mesh(place);
            }
        }
        case SHAPE_SPHERE: {
            let outwards = within_cone(UP, -1.0, aim);
            return Start(outwards * extent * pow(place.x + 1e-9, 1.0 / 3.0), outwards);
        }
        default: {
            return Start(vec3f(0.0), within_cone(UP, -1.0, aim));
        }
    }
    return Start(start.position, within_cone(start.direction, emitters[own].spread_cosine, aim));
}

fn find_birth(index: i32) -> Birth {
    var low = emitters[own].first_birth;
    var high = low + emitters[own].birth_count - 1u;
    while low < high {
        let middle = (low + high + 1u) / 2u;
        if births[middle].first <= index {
            low = middle;
        } else {
            high = middle - 1u;
        }
    }
    return births[low];
}

fn unit(axis: vec3f) -> vec3f {
    return axis / max(length(axis), 1e-20);
}

// The particle as it is at its birth, but with the age that it has now.
fn give_birth(index: u32) -> Particle {
    let birth = find_birth(i32(index));
    let delay = f32(i32(index) - birth.first) * birth.interval;
    let dice = random(RANDOM_MOTION);
    let start = start_in_shape(random(RANDOM_PLACE), dice.xy);

    // The entity's scale stretches its shape, but not the speed.
    let speed = emitters[own].speed * (1.0 - emitters[own].speed_variation * dice.z);
    let turn = mat3x3f(unit(birth.x), unit(birth.y), unit(birth.z));
    return Particle(
        birth.origin + birth.velocity * delay + mat3x3f(birth.x, birth.y, birth.z) * start.position,
        birth.age - delay,
        turn * (start.direction * speed + emitters[own].velocity) + birth.velocity * emitters[own].inherit_velocity,
        emitters[own].life * (1.0 - emitters[own].life_variation * dice.w),
    );
}
