// Rigid bodies: their fields on the way into Jolt, and their motion on the way out.
#include "simulation.h"

#include <reed/transform.h>

#define ALL_LOCKS 0x3fu
#define WORDS_PER_JOB 4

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

static void gather_awake(Simulation *simulation, ReedBitset *tags) {
    uint32_t count = jolt_space_awake_count(simulation->space);
    for (uint32_t place = 0; place < count; place++) {
        uint32_t tag = jolt_space_awake_tag(simulation->space, place);
        reed_bitset_add(&simulation->awake, tag_index(tag));
        if (tags) {
            reed_bitset_add(tags, tag);
        }
    }
}

void bodies_note_awake(Simulation *simulation) {
    gather_awake(simulation, &simulation->contacts.stirred);
}

static void copy_velocity(Actor *actor, ReedRigidBody *body) {
    JoltVelocity velocity = jolt_body_velocity(actor->solid);
    body->velocity = actor->body.velocity = velocity.linear;
    body->angular_velocity = actor->body.angular_velocity =
        reed_vec3_scale(velocity.angular, reed_degrees(1));
}

static void write_velocity(Simulation *simulation, Actor *actor) {
    copy_velocity(actor, reed_column_write(simulation->bodies.column, actor->entity));
}

/// Most bodies are loose: dynamic, with no parent and no body below. Nothing else depends on them,
/// so threads share them out by words of `awake`.
typedef struct LoosePass {
    Simulation *simulation;
    ReedTransform *transforms;
    ReedRigidBody *bodies;
} LoosePass;

static void write_loose_word(const LoosePass *pass, uint32_t word) {
    Simulation *simulation = pass->simulation;
    uint64_t loose = simulation->awake.words[word] & ~reed_bitset_word(&simulation->above, word) &
                     reed_bitset_word(&simulation->transforms.column->present, word);

    // In loops this short the cache misses overlap; in the last each would be waited for.
    for (uint64_t rest = loose; rest != 0; rest &= rest - 1) {
        const Actor *actor = simulation->actors.items[reed_first_index(word, rest)];
        __builtin_prefetch(actor, 1);
        __builtin_prefetch(&actor->place.pose, 1);
        __builtin_prefetch(&actor->body.velocity, 1);
    }
    for (uint64_t rest = loose; rest != 0; rest &= rest - 1) {
        const Actor *actor = simulation->actors.items[reed_first_index(word, rest)];
        if (actor_is(actor, JOLT_DYNAMIC) &&
            reed_entity_is_null(reed_entity_parent(simulation->world, actor->entity))) {
            jolt_body_prefetch(actor->solid);
        } else {
            loose &= ~(rest & -rest);
        }
    }

    for (uint64_t rest = loose; rest != 0; rest &= rest - 1) {
        uint32_t index = reed_first_index(word, rest);
        Actor *actor = simulation->actors.items[index];
        ReedTransform *transform = &pass->transforms[index];
        JoltPose pose = actor->place.pose = jolt_body_pose(actor->solid);

        transform->position = pose.position;
        transform->rotation = pose.rotation;
        actor->place.matrix = reed_affine_compose(pose.position, pose.rotation, transform->scale);
        copy_velocity(actor, &pass->bodies[index]);
    }
    simulation->loose.words[word] = loose;
}

static void write_loose_words(void *user, uint32_t begin, uint32_t end) {
    const LoosePass *pass = user;
    for (uint32_t word = begin; word < end; word++) {
        if (pass->simulation->awake.words[word] != 0) {
            write_loose_word(pass, word);
        }
    }
}

/// Writes back the loose bodies, and takes them out of `awake`.
static void write_back_loose(Simulation *simulation) {
    ReedBitset *loose = &simulation->loose;
    LoosePass pass = {simulation, reed_column_write_set(simulation->transforms.column, loose),
                      reed_column_write_set(simulation->bodies.column, loose)};
    reed_bitset_add_all(loose, &simulation->awake);

    bool is_worth_threads =
        jolt_space_awake_count(simulation->space) > 2 * WORDS_PER_JOB * REED_WORD_BITS;
    reed_jobs_parallel_for(is_worth_threads ? reed_world_jobs(simulation->world) : NULL,
                           simulation->awake.word_count, WORDS_PER_JOB, write_loose_words, &pass);

    reed_column_write_set(simulation->transforms.column, loose);
    reed_column_write_set(simulation->bodies.column, loose);
    REED_BITSET_EACH_WORD(word, loose) {
        simulation->awake.words[word] &= ~loose->words[word];
    }
    reed_bitset_clear(loose);
}

static void write_back(Simulation *simulation, Actor *actor) {
    if (actor_is(actor, JOLT_DYNAMIC)) {
        placement_adopt(simulation, actor, jolt_body_pose(actor->solid));
        write_velocity(simulation, actor);
    }
}

/// A dynamic body below another moves by itself, so its transform is written after that one's,
/// even when it is asleep. This finds those that will be reached that way.
static void cover_nested(Simulation *simulation) {
    REED_BITSET_EACH_WORD(word, &simulation->awake) {
        uint64_t parents =
            simulation->awake.words[word] & reed_bitset_word(&simulation->above, word);
        for (; parents != 0; parents &= parents - 1) {
            const Actor *actor = simulation->actors.items[reed_first_index(word, parents)];
            ReedEntity root = actor->entity;
            ReedEntity at = hierarchy_next(simulation, root, root, actor_is(actor, JOLT_DYNAMIC));
            while (!reed_entity_is_null(at)) {
                bool is_new = reed_bitset_put(&simulation->covered, at.index, true);
                at = hierarchy_next(simulation, root, at, is_new);
            }
        }
    }
}

/// Of the writes just made, only those that something else must follow are news.
static void forget_own_writes(Simulation *simulation) {
    reed_watch_take(simulation->bodies.watch);
    const ReedBitset *moved = reed_watch_take(simulation->transforms.watch);
    REED_BITSET_EACH_WORD(word, moved) {
        uint64_t followed = reed_bitset_word(&simulation->above, word) |
                            reed_bitset_word(&simulation->triggering, word);
        reed_bitset_add_word(&simulation->stale, word, moved->words[word] & followed);
    }
}

void bodies_write_back(Simulation *simulation) {
    gather_awake(simulation, NULL);
    cover_nested(simulation);

    write_back_loose(simulation);

    REED_BITSET_EACH(index, &simulation->awake) {
        const Actor *top = simulation->actors.items[index];
        if (actor_is(top, JOLT_DYNAMIC) && !reed_bitset_has(&simulation->covered, index)) {
            for (ReedEntity at = top->entity; !reed_entity_is_null(at);
                 at = hierarchy_next(simulation, top->entity, at, true)) {
                write_back(simulation, actor_of(simulation, at));
            }
        }
    }

    reed_bitset_clear(&simulation->awake);
    reed_bitset_clear(&simulation->covered);
    forget_own_writes(simulation);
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
        write_velocity(simulation, actor);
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
