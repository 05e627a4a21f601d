// One invocation a particle: fetches it or gives birth to it, moves it, and writes its quads.
#include "birth.wgsl"
#include "quads.wgsl"

const WORKGROUP_SIZE = 64u;
const GROUPS_PER_ROW = 4096u;

fn find_emitter(group: u32) -> u32 {
    var low = 0u;
    var high = emitters[0].emitter_count - 1u;
    while low < high {
        let middle = (low + high + 1u) / 2u;
        if emitters[middle].first_group <= group {
            low = middle;
        } else {
            high = middle - 1u;
        }
    }
    return low;
}

fn carried(position: vec3f) -> vec3f {
    if !has_flag(FLAG_LOCAL) {
        return position;
    }
    return emitters[own].origin + emitters[own].carry * (position - emitters[own].last_origin);
}

// Copies the trail too. One that the particle did not have starts as a point.
fn fetch(index: u32) -> Particle {
    let old = emitters[own].old_offset + index * emitters[own].old_stride;
    for (var i = PARTICLE_SIZE; i < emitters[own].stride; i++) {
        state[offset + i] = vec4f(carried(old_state[old + select(0u, i, i < emitters[own].old_stride)].xyz), 0.0);
    }

    let first = old_state[old];
    let second = old_state[old + 1u];
    let velocity = select(second.xyz, emitters[own].carry * second.xyz, has_flag(FLAG_LOCAL));
    return Particle(carried(first.xyz), first.w, velocity, second.w);
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn simulate(@builtin(workgroup_id) group_id: vec3u, @builtin(local_invocation_index) lane: u32) {
    let group = group_id.y * GROUPS_PER_ROW + group_id.x;
    own = find_emitter(group);
    let index = (group - emitters[own].first_group) * WORKGROUP_SIZE + lane;
    if index >= emitters[own].count {
        return;
    }
    number = emitters[own].first_number + index;
    offset = emitters[own].offset + index * emitters[own].stride;

    var particle: Particle;
    var start = 0.0;
    if index < emitters[own].kept_count {
        particle = fetch(index);
        start = max(particle.age, 0.0);
        particle.age += emitters[own].elapsed;
    } else {
        particle = give_birth(index);
        if has_trail() {
            state[trail_slot(0)] = vec4f(particle.position, 0.0);
        }
    }

    let quad_count = emitters[own].stride - PARTICLE_SIZE + 1u;
    let first_quad = emitters[own].first_quad + index * quad_count;
    if particle.age >= 0.0 && particle.age < particle.life {
        advance(&particle, start);
        write_quads(first_quad, quad_count, particle);
    } else {
        for (var i = 0u; i < 2u * quad_count; i++) {
            edges[2u * first_quad + i] = Edge();
        }
    }

    state[offset] = vec4f(particle.position, particle.age);
    state[offset + 1u] = vec4f(particle.velocity, particle.life);
}
