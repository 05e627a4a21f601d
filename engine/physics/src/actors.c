// Keeps Jolt's bodies in line with the components. An entity that may have changed is compared with
// what was last passed on, so that a write which changes nothing wakes nothing.
#include "simulation.h"

/// Splitting a matrix rounds differently as it turns. Less change than this is no change of scale.
#define STRETCH_TOLERANCE 1e-5f

/// The components of an entity that count now. All are null when it is not running.
typedef struct Wanted {
    const ReedCollider *collider;
    const ReedRigidBody *body;
    const ReedCharacter *character;
} Wanted;

static void destroy_body(Simulation *simulation, Actor *actor, JoltBody **body) {
    if (*body) {
        scatter_release(actor);
        uint32_t tag = body_tag(actor->entity.index, body == &actor->trigger);
        reed_bitset_add(&simulation->contacts.stirred, tag);
        jolt_body_destroy(*body);
        *body = NULL;
    }
}

static void drop_solid(Simulation *simulation, Actor *actor) {
    character_suspend(actor);
    destroy_body(simulation, actor, &actor->solid);
    reed_bitset_remove(&simulation->driven, actor->entity.index);
    reed_bitset_remove(&simulation->sweeping, actor->entity.index);
    reed_bitset_remove(&simulation->swept, actor->entity.index);
}

static void drop_trigger(Simulation *simulation, Actor *actor) {
    destroy_body(simulation, actor, &actor->trigger);
    reed_bitset_remove(&simulation->triggering, actor->entity.index);
}

static JoltBody *create_body(Simulation *simulation, const Actor *actor, JoltRole role,
                             bool is_trigger) {
    if (!simulation->space) {
        simulation->space =
            jolt_space_create(reed_world_jobs(simulation->world), simulation->layers.collides);
    }

    uint32_t index = actor->entity.index;
    reed_bitset_add(&simulation->reshaped, index);
    return jolt_body_create(simulation->space, role, body_tag(index, is_trigger),
                            actor->place.pose);
}

bool actor_need_solid(Simulation *simulation, Actor *actor, JoltRole role) {
    if (actor_is(actor, role)) {
        return false;
    }

    drop_solid(simulation, actor);
    actor->solid = create_body(simulation, actor, role, false);
    actor->solid_role = role;
    actor->birth = simulation->step_count;
    return true;
}

static void need_trigger(Simulation *simulation, Actor *actor) {
    const ReedRigidBody *carrier = reed_column_get(simulation->bodies.column, actor->carrier);
    bool is_still =
        reed_entity_is_null(actor->carrier) || (carrier && carrier->type == REED_BODY_STATIC);
    JoltRole role = is_still ? JOLT_TRIGGER : JOLT_CARRIED_TRIGGER;

    if (!actor->trigger || actor->trigger_role != role) {
        drop_trigger(simulation, actor);
        actor->trigger = create_body(simulation, actor, role, true);
        actor->trigger_role = role;
        reed_bitset_add(&simulation->triggering, actor->entity.index);
    }
}

/// Has the shape that the actor's collider is in, if any, made again.
static void reshape_holder(Simulation *simulation, const Actor *actor) {
    bool is_carried = actor->has_part && !reed_entity_is_null(actor->carrier);
    reed_bitset_add(&simulation->reshaped, is_carried ? actor->carrier.index : actor->entity.index);
}

Actor *actor_create(Simulation *simulation, ReedEntity entity) {
    Actor *actor = simulation->spare_actors.count > 0
                       ? simulation->spare_actors.items[--simulation->spare_actors.count]
                       : REED_ARENA_NEW(&simulation->actor_memory, Actor, 1);
    *actor = (Actor){entity};
    REED_ARRAY_EXTEND(&simulation->actors, entity.index + 1);
    simulation->actors.items[entity.index] = actor;
    reed_bitset_add(&simulation->acting, entity.index);
    return actor;
}

static void destroy_actor(Simulation *simulation, uint32_t index) {
    Actor *actor = simulation->actors.items[index];
    reshape_holder(simulation, actor);
    joint_release(actor);
    drop_solid(simulation, actor);
    drop_trigger(simulation, actor);
    character_release(actor);

    reed_bitset_remove(&simulation->acting, index);
    reed_bitset_remove(&simulation->dormant, index);
    reed_bitset_remove(&simulation->scattered, index);
    simulation->actors.items[index] = NULL;
    REED_ARRAY_PUSH(&simulation->spare_actors, actor);
}

/// Also marks the entity's ancestors, so that their changes reach it.
static ReedEntity find_carrier(Simulation *simulation, ReedEntity entity) {
    ReedEntity carrier = REED_NO_ENTITY;
    for (ReedEntity at = entity; !reed_entity_is_null(at);
         at = reed_entity_parent(simulation->world, at)) {
        if (at.index != entity.index) {
            reed_bitset_add(&simulation->above, at.index);
        }
        if (reed_entity_is_null(carrier) &&
            (reed_column_get_active(simulation->bodies.column, at.index) ||
             reed_column_get_active(simulation->characters.column, at.index))) {
            carrier = at;
        }
    }
    return carrier;
}

static void refresh_collider(Simulation *simulation, Actor *actor, const ReedCollider *collider) {
    ReedEntity carrier = find_carrier(simulation, actor->entity);
    const ReedScatter *scatter = collider ? scatter_of(simulation, actor->entity) : NULL;
    carrier = scatter ? REED_NO_ENTITY : carrier;
    if (scatter != actor->scatter) {
        reshape_holder(simulation, actor);
        reed_bitset_put(&simulation->scattered, actor->entity.index, scatter != NULL);
        actor->scatter = scatter;
        scatter_release(actor);
    }

    if (!collider) {
        if (actor->has_part) {
            reshape_holder(simulation, actor);
        }
        actor->has_part = false;
        actor->carrier = carrier;
        return;
    }

    bool has_part = !collider->trigger;
    ReedAffine relative = has_part && !reed_entity_is_null(carrier)
                              ? placement_matrix(simulation, actor->entity, carrier)
                              : REED_AFFINE_IDENTITY;
    CollisionModel *model = collision_model_request(simulation, actor->entity, collider);
    if (has_part == actor->has_part && model == actor->model &&
        reed_entity_equal(carrier, actor->carrier) && is_same_matrix(&relative, &actor->relative) &&
        is_same_component(REED_TYPE(ReedCollider), collider, &actor->collider)) {
        return;
    }

    reshape_holder(simulation, actor);
    actor->has_part = has_part;
    actor->carrier = carrier;
    actor->collider = *collider;
    actor->relative = relative;
    actor->model = model;
    actor->model_version = collision_model_version(simulation, model);
    reshape_holder(simulation, actor);
}

/// A trigger also follows when the step, and not a change of transform, has moved its entity.
static void trigger_follow(const Actor *actor) {
    if (!is_same_pose(jolt_body_pose(actor->trigger), actor->place.pose)) {
        jolt_body_teleport(actor->trigger, actor->place.pose);
    }
}

static bool is_near_axis(ReedVec3 a, ReedVec3 b) {
    return reed_vec3_distance(a, b) <= STRETCH_TOLERANCE * reed_vec3_length(a);
}

/// Moves the bodies that the actor has already. False when its transform is of no use.
static bool refresh_place(Simulation *simulation, Actor *actor) {
    ReedAffine matrix = placement_matrix(simulation, actor->entity, REED_NO_ENTITY);
    if (!is_moderate(&matrix, GREATEST_DISTANCE)) {
        complain(simulation, actor->entity,
                 "its transform, or a parent's, is not a number or is too large, so it takes no "
                 "part in physics until that is mended");
        return false;
    }
    if ((actor->solid || actor->trigger) && is_same_matrix(&matrix, &actor->place.matrix)) {
        return true;
    }

    Placement old = actor->place;
    Placement *place = &actor->place;
    *place = placement_split(simulation, actor->entity, &matrix);
    if (is_near_axis(place->stretch.x, old.stretch.x) &&
        is_near_axis(place->stretch.y, old.stretch.y) &&
        is_near_axis(place->stretch.z, old.stretch.z)) {
        place->stretch = old.stretch;
    } else {
        reed_bitset_add(&simulation->reshaped, actor->entity.index);
    }

    if (actor->solid && actor->walker) {
        character_teleport(actor);
    } else if (actor->solid) {
        body_move(simulation, actor, old.pose);
    }
    return true;
}

static void refresh_bodies(Simulation *simulation, Actor *actor, const Wanted *wanted) {
    bool is_static = actor->has_part && reed_entity_is_null(actor->carrier);
    bool is_solid = wanted->character || wanted->body || is_static;
    bool is_trigger = wanted->collider && wanted->collider->trigger;
    if ((is_solid || is_trigger) && !refresh_place(simulation, actor)) {
        is_solid = is_trigger = false;
    }

    if (!is_solid) {
        drop_solid(simulation, actor);
    } else if (wanted->character) {
        if (!actor->walker) {
            drop_solid(simulation, actor);
        }
        character_refresh(simulation, actor, wanted->character);
    } else {
        if (actor->walker) {
            drop_solid(simulation, actor);
            character_release(actor);
        }
        body_refresh(simulation, actor, wanted->body);
    }

    if (is_trigger) {
        need_trigger(simulation, actor);
        trigger_follow(actor);
    } else {
        drop_trigger(simulation, actor);
    }
}

static bool has_any_component(const Simulation *simulation, ReedEntity entity) {
    return reed_column_has(simulation->colliders.column, entity) ||
           reed_column_has(simulation->bodies.column, entity) ||
           reed_column_has(simulation->characters.column, entity) ||
           reed_column_has(simulation->joints.column, entity);
}

static void refresh(Simulation *simulation, uint32_t index) {
    ReedEntity entity = reed_entity_at(simulation->world, index);
    bool acts =
        reed_entity_is_alive(simulation->world, entity) && has_any_component(simulation, entity);
    Actor *actor = acts ? actor_of(simulation, entity) : NULL;
    if (!actor && reed_bitset_has(&simulation->acting, index)) {
        destroy_actor(simulation, index);
    }
    if (!acts) {
        return;
    }
    actor = actor ? actor : actor_create(simulation, entity);

    Wanted wanted = {0};
    bool runs = is_running(simulation->world, entity);
    reed_bitset_put(&simulation->dormant, index, !runs);
    if (runs) {
        wanted = (Wanted){mended_component(simulation, simulation->colliders.column, entity),
                          mended_component(simulation, simulation->bodies.column, entity),
                          mended_component(simulation, simulation->characters.column, entity)};
    }

    refresh_collider(simulation, actor, wanted.collider);
    refresh_bodies(simulation, actor, &wanted);
    if (!reed_column_has(simulation->characters.column, entity)) {
        character_release(actor);
    }
    if (!reed_column_has(simulation->joints.column, entity)) {
        joint_release(actor);
    }
}

/// Most entities that move have nothing to do with physics.
static void take_changes_near_actors(Simulation *simulation, ReedWatch *watch) {
    const ReedBitset *changed = reed_watch_take(watch);
    REED_BITSET_EACH_WORD(word, changed) {
        uint64_t near = changed->words[word] & (reed_bitset_word(&simulation->acting, word) |
                                                reed_bitset_word(&simulation->above, word));
        if (near != 0) {
            reed_bitset_add_word(&simulation->stale, word, near);
        }
    }
}

/// Watches hear that an entity was activated only at the world's next sync, too late for a query.
static void take_awakenings(Simulation *simulation) {
    REED_BITSET_EACH_WORD(word, &simulation->dormant) {
        uint64_t running = reed_column_running(simulation->colliders.column, word) |
                           reed_column_running(simulation->bodies.column, word) |
                           reed_column_running(simulation->characters.column, word);
        if ((running &= simulation->dormant.words[word]) != 0) {
            reed_bitset_add_word(&simulation->stale, word, running);
        }
    }
}

static void add_descendants(Simulation *simulation) {
    ReedBitset *stale = &simulation->stale;
    REED_BITSET_EACH(index, stale) {
        if (!reed_bitset_has(&simulation->above, index)) {
            continue;
        }

        // What is stale already has its own turn. Only what this adds with a higher index has two.
        ReedEntity root = reed_entity_at(simulation->world, index);
        for (ReedEntity at = hierarchy_next(simulation, root, root, true);
             !reed_entity_is_null(at);) {
            at = hierarchy_next(simulation, root, at, reed_bitset_put(stale, at.index, true));
        }
    }
}

void actors_sync(Simulation *simulation) {
    ReedBitset *stale = &simulation->stale;
    reed_bitset_add_all(stale, reed_watch_take(simulation->colliders.watch));
    reed_bitset_add_all(stale, reed_watch_take(simulation->bodies.watch));
    reed_bitset_add_all(stale, reed_watch_take(simulation->characters.watch));
    reed_bitset_add_all(stale, reed_watch_take(simulation->joints.watch));
    take_changes_near_actors(simulation, simulation->transforms.watch);
    if (simulation->meshes.watch) {
        take_changes_near_actors(simulation, simulation->meshes.watch);
    }
    REED_ARRAY_EACH(scatter, &simulation->scatters) {
        take_changes_near_actors(simulation, scatter->source.watch);
    }
    take_awakenings(simulation);
    if (reed_bitset_is_empty(stale)) {
        return;
    }

    add_descendants(simulation);
    REED_BITSET_EACH(index, stale) {
        refresh(simulation, index);
    }
    reed_bitset_clear(stale);

    // Shapes come last, when every part is known and every model has begun to load.
    REED_BITSET_EACH(index, &simulation->reshaped) {
        if (reed_bitset_has(&simulation->acting, index)) {
            shapes_rebuild(simulation, simulation->actors.items[index]);
        }
    }
    reed_bitset_clear(&simulation->reshaped);
}

void actor_reshape(Simulation *simulation, Actor *actor) {
    reshape_holder(simulation, actor);
    reed_bitset_add(&simulation->reshaped, actor->entity.index);
    reed_bitset_add(&simulation->stale, actor->entity.index);
}

void actors_free(Simulation *simulation) {
    REED_BITSET_EACH(index, &simulation->acting) {
        destroy_actor(simulation, index);
    }
    REED_ARRAY_FREE(&simulation->actors);
    REED_ARRAY_FREE(&simulation->spare_actors);
    reed_arena_free(&simulation->actor_memory);

    ReedBitset *sets[] = {&simulation->acting,     &simulation->above,   &simulation->dormant,
                          &simulation->triggering, &simulation->driven,  &simulation->sweeping,
                          &simulation->swept,      &simulation->stale,   &simulation->reshaped,
                          &simulation->awake,      &simulation->covered, &simulation->loose};
    for (size_t i = 0; i < REED_COUNT(sets); i++) {
        reed_bitset_free(sets[i]);
    }
}
