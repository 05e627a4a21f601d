// Writes what a step has moved back to transforms and rigid bodies.
#include "simulation.h"

#include <reed/transform.h>

#define WORDS_PER_JOB 4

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

void body_write_velocity(Simulation *simulation, Actor *actor) {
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
        body_write_velocity(simulation, actor);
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
