#include "internal.h"

bool world_add_columns(ReedWorld *world, ReedTypeList types, ReedError *error) {
    for (uint32_t i = 0; i < types.count; i++) {
        const ReedType *type = types.items[i];
        if (!reed_type_is_component(type)) {
            continue;
        }

        ReedString name = reed_string(type->name);
        const ReedType *rival = reed_component_type_find(reed_world_types(world), name);
        if (rival && rival != type && !type->internal && reed_string_like(name, rival->name)) {
            return reed_error_set(error, NULL, "the components %s and %s are both called \"%s\"",
                                  rival->c_name, type->c_name, type->name);
        }
        reed_world_column(world, type);
    }
    return true;
}

static void create_state(ReedWorld *world, ReedSystem *system) {
    if (!system->type) {
        return;
    }

    if (!system->self) {
        system->self = reed_arena_allocate(&world->arena, system->type->size);
        if (system->type->initial) {
            reed_type_initialize(system->type, system->self);
        }
    }
    if (!reed_world_state(world, system->type)) {
        reed_map_set_pointer(&world->state_by_type, (uintptr_t)system->type, system->self);
    }
}

bool world_prepare_systems(ReedWorld *world, ReedError *error) {
    REED_ARRAY_EACH(system, &world->plan->systems) {
        if (!system->is_initialized) {
            create_state(world, &system->description);
        }
        if (!system_prepare(world, system, error)) {
            return false;
        }
    }
    return true;
}

static void start_listening(const System *system) {
    const ReedSystem *description = &system->description;
    ReedListener listener = {description->self, description->inserted, description->removed};
    if (listener.inserted || listener.removed) {
        (system->is_resumed ? subscription_resume : reed_subscription_listen)(system->subscription,
                                                                              &listener);
    }
}

bool world_start_systems(ReedWorld *world, ReedError *error) {
    REED_ARRAY_EACH(system, &world->plan->systems) {
        if (!inject_system(world, system, error)) {
            return false;
        }
    }

    REED_ARRAY_EACH(system, &world->plan->systems) {
        const ReedSystem *description = &system->description;
        if (!system->is_initialized && description->initialize &&
            !description->initialize(system_context(world, system), error)) {
            return false;
        }
        system->is_initialized = true;
    }

    REED_ARRAY_EACH(system, &world->plan->systems) {
        if (!system->is_started) {
            system->is_started = true;
            start_listening(system);
        }
    }
    return true;
}

ReedWorld *reed_world_create(ReedWorldConfig *config, ReedError *error) {
    ReedWorld *world = REED_NEW(ReedWorld);
    world->jobs = config->jobs;
    world->strategy = config->strategy ? *config->strategy : reed_strategy_sequential;
    world->components.delay_removal = config->delay_removal;
    world->plan = plan_take(config, world);
    entities_initialize(world, config->entity_limit > 0 ? config->entity_limit
                                                        : REED_DEFAULT_ENTITY_LIMIT);

    if (!plan_settle(world->plan, error) || !world_add_columns(world, config->types, error) ||
        !world_prepare_systems(world, error) || !world_start_systems(world, error)) {
        reed_world_destroy(world);
        return NULL;
    }

    if (world->strategy.initialize) {
        world->strategy.initialize((ReedContext){world, world->strategy.self});
    }
    return world;
}

void reed_world_destroy(ReedWorld *world) {
    REED_ASSERT(!reed_world_is_busy(world));
    REED_BITSET_EACH(index, &world->entities.alive) {
        reed_entity_destroy(world, reed_entity_at(world, index));
    }
    reed_world_sync(world);

    // Whatever a `dispose` does must not reach the listeners of a system that is gone.
    world->is_syncing = true;
    world->entities.hooks.count = 0;
    for (uint32_t i = world->plan->systems.count; i-- > 0;) {
        const System *system = &world->plan->systems.items[i];
        if (system->is_initialized && system->description.dispose) {
            system->description.dispose(system_context(world, system));
        }
    }

    changing_names_free(&world->changing_names);
    plan_free(world->plan);
    reed_map_free(&world->state_by_type);
    REED_ARRAY_FREE(&world->tasks);
    reed_arena_free(&world->arena);
    reed_free(world);
}

void reed_world_tick(ReedWorld *world, float delta) {
    REED_ASSERT(!reed_world_is_busy(world));
    world->is_ticking = true;
    world->tick_count++;
    world->delta = delta;

    world->strategy.run((ReedContext){world, world->strategy.self, delta});
    reed_world_sync(world);
    changing_names_sweep(world);
    world->is_ticking = false;
}

uint64_t reed_world_tick_count(const ReedWorld *world) {
    return world->tick_count;
}

ReedJobs *reed_world_jobs(const ReedWorld *world) {
    return world->jobs;
}

void *reed_world_object(const ReedWorld *world, const char *c_type) {
    REED_ARRAY_EACH(object, &world->plan->objects) {
        if (strcmp(object->c_type, c_type) == 0) {
            return object->pointer;
        }
    }
    return NULL;
}
