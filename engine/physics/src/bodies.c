// Rigid bodies: their fields, and what games ask of them, on the way into Jolt.
#include "simulation.h"

#include <reed/transform.h>

#define ALL_LOCKS 0x3fu

/// More than any game needs, and little enough that nothing overflows.
#define GREATEST_PUSH 1e12f

static uint32_t lock_bits(const ReedRigidBody *body) {
    ReedAxisLocks along = body->lock_position;
    ReedAxisLocks about = body->lock_rotation;
    return along.x | along.y << 1 | along.z << 2 | about.x << 3 | about.y << 4 | about.z << 5;
}

static JoltRole role_of(const ReedRigidBody *body) {
    if (!body || body->type == REED_BODY_STATIC) {
        return JOLT_STATIC;
    }

    // Jolt has no dynamic body that cannot move at all.
    bool is_dynamic = body->type == REED_BODY_DYNAMIC && lock_bits(body) != ALL_LOCKS;
    return is_dynamic ? JOLT_DYNAMIC : JOLT_KINEMATIC;
}

void body_apply_motion(const Actor *actor) {
    const ReedRigidBody *body = &actor->body;
    jolt_body_set_motion(actor->solid,
                         &(JoltMotion){body->mass, body->damping, body->angular_damping,
                                       body->gravity_scale, lock_bits(body), body->continuous,
                                       body->can_sleep});
}

static bool is_same_motion(const ReedRigidBody *a, const ReedRigidBody *b) {
    return a->mass == b->mass && a->damping == b->damping &&
           a->angular_damping == b->angular_damping && a->gravity_scale == b->gravity_scale &&
           lock_bits(a) == lock_bits(b) && a->continuous == b->continuous &&
           a->can_sleep == b->can_sleep;
}

/// What was not changed stays as Jolt has it, which degrees would round.
static void refresh_velocity(const Actor *actor, const ReedRigidBody *old) {
    const ReedRigidBody *body = &actor->body;
    bool has_linear = !is_same_vector(body->velocity, old->velocity);
    bool has_angular = !is_same_vector(body->angular_velocity, old->angular_velocity);
    if (has_linear || has_angular) {
        JoltVelocity velocity = jolt_body_velocity(actor->solid);
        velocity.linear = has_linear ? body->velocity : velocity.linear;
        velocity.angular = has_angular ? reed_vec3_scale(body->angular_velocity, reed_radians(1))
                                       : velocity.angular;
        jolt_body_set_velocity(actor->solid, velocity);
    }
}

void body_refresh(Simulation *simulation, Actor *actor, const ReedRigidBody *body) {
    bool is_new = actor_need_solid(simulation, actor, role_of(body));
    if (!body) {
        return;
    }

    ReedRigidBody old = is_new ? (ReedRigidBody){0} : actor->body;
    actor->body = *body;
    if (actor->solid_role == JOLT_DYNAMIC) {
        if (!is_new && !is_same_motion(body, &old)) {
            body_apply_motion(actor);
        }
        refresh_velocity(actor, &old);
    }

    bool has_velocity = !is_within(body->velocity, 0) || !is_within(body->angular_velocity, 0);
    reed_bitset_put(&simulation->driven, actor->entity.index,
                    body->type == REED_BODY_KINEMATIC && has_velocity);
}

/// A kinematic body is put at its goal too, for queries to see, and goes back to sweep there.
void body_move(Simulation *simulation, Actor *actor, JoltPose from) {
    if (actor->solid_role == JOLT_KINEMATIC && actor->birth != simulation->step_count &&
        reed_bitset_put(&simulation->sweeping, actor->entity.index, true)) {
        actor->swept_from = from;
    }
    jolt_body_teleport(actor->solid, actor->place.pose);
}

static void drive(Simulation *simulation, Actor *actor, float seconds) {
    JoltPose pose = actor->place.pose;
    if (reed_bitset_put(&simulation->sweeping, actor->entity.index, true)) {
        actor->swept_from = pose;
    }

    ReedVec3 spin = actor->body.angular_velocity;
    float angle = reed_radians(reed_vec3_length(spin)) * seconds;
    ReedQuat turn = reed_quat_from_axis(reed_vec3_normalize(spin), angle);
    pose.position = reed_vec3_add_scaled(pose.position, actor->body.velocity, seconds);
    pose.rotation = reed_quat_normalize(reed_quat_multiply(turn, pose.rotation));
    placement_write(simulation, actor, pose);
}

void bodies_sweep(Simulation *simulation, float seconds) {
    // A body below another is driven on from where that one has taken it.
    REED_BITSET_EACH(index, &simulation->driven) {
        drive(simulation, simulation->actors.items[index], seconds);
        if (reed_bitset_has(&simulation->above, index)) {
            actors_sync(simulation);
        }
    }
    actors_sync(simulation);

    REED_BITSET_EACH(index, &simulation->swept) {
        jolt_body_set_velocity(simulation->actors.items[index]->solid, (JoltVelocity){0});
    }
    REED_BITSET_EACH(index, &simulation->sweeping) {
        const Actor *actor = simulation->actors.items[index];
        jolt_body_sweep(actor->solid, actor->swept_from, actor->place.pose, seconds);
    }

    ReedBitset spent = simulation->swept;
    reed_bitset_clear(&spent);
    simulation->swept = simulation->sweeping;
    simulation->sweeping = spent;
}

void bodies_wake_all(Simulation *simulation) {
    REED_BITSET_EACH(index, &simulation->acting) {
        const Actor *actor = simulation->actors.items[index];
        if (actor_is(actor, JOLT_DYNAMIC)) {
            jolt_body_wake(actor->solid);
        }
    }
}

static void push(ReedWorld *world, ReedEntity entity, JoltPush amount) {
    Simulation *simulation = simulation_of(world);
    actors_sync(simulation);
    Actor *actor = actor_of(simulation, entity);
    if (!actor_is(actor, JOLT_DYNAMIC)) {
        return;
    }

    if (!is_within(amount.linear, GREATEST_PUSH) || !is_within(amount.angular, GREATEST_PUSH) ||
        (amount.point && !is_within(*amount.point, GREATEST_DISTANCE))) {
        complain(simulation, entity, "a push that is not a number or is too large was ignored");
        return;
    }

    jolt_body_push(actor->solid, &amount);
    if (amount.is_impulse) {
        body_write_velocity(simulation, actor);
    }
}

void reed_body_add_force(ReedWorld *world, ReedEntity entity, ReedVec3 force) {
    push(world, entity, (JoltPush){.linear = force});
}

void reed_body_add_force_at(ReedWorld *world, ReedEntity entity, ReedVec3 force, ReedVec3 point) {
    push(world, entity, (JoltPush){.linear = force, .point = &point});
}

void reed_body_add_torque(ReedWorld *world, ReedEntity entity, ReedVec3 torque) {
    push(world, entity, (JoltPush){.angular = torque});
}

void reed_body_add_impulse(ReedWorld *world, ReedEntity entity, ReedVec3 impulse) {
    push(world, entity, (JoltPush){.linear = impulse, .is_impulse = true});
}

void reed_body_add_impulse_at(ReedWorld *world, ReedEntity entity, ReedVec3 impulse,
                              ReedVec3 point) {
    push(world, entity, (JoltPush){.linear = impulse, .point = &point, .is_impulse = true});
}

void reed_body_add_angular_impulse(ReedWorld *world, ReedEntity entity, ReedVec3 impulse) {
    push(world, entity, (JoltPush){.angular = impulse, .is_impulse = true});
}

void reed_body_teleport(ReedWorld *world, ReedEntity entity, ReedVec3 position) {
    Simulation *simulation = simulation_of(world);
    ReedAffine parent =
        placement_matrix(simulation, reed_entity_parent(world, entity), REED_NO_ENTITY);
    ReedAffine to_parent;
    if (!reed_entity_is_alive(world, entity) || !reed_affine_invert(&parent, &to_parent)) {
        return;
    }
    REED_ADD(world, entity, ReedTransform)->position = reed_affine_point(&to_parent, position);
    actors_sync(simulation);

    for (ReedEntity at = entity; !reed_entity_is_null(at);
         at = hierarchy_next(simulation, entity, at, true)) {
        reed_bitset_remove(&simulation->sweeping, at.index);
    }
}

bool reed_body_is_sleeping(ReedWorld *world, ReedEntity entity) {
    Simulation *simulation = simulation_of(world);
    actors_sync(simulation);
    const Actor *actor = actor_of(simulation, entity);
    return actor_is(actor, JOLT_DYNAMIC) && !jolt_body_is_awake(actor->solid);
}
