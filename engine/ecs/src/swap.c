// Takes systems out of a running world, and puts others in.
#include "internal.h"

#include <reed/migrate.h>

/// What is kept of a system for its successor.
typedef struct Parked {
    System system;
    _Alignas(16) char state[];
} Parked;

static bool is_going(const ReedSwap *swap, const System *system) {
    const ReedSystem *description = &system->description;
    return REED_SWAP_DROPS(swap, description->name, description->type, description->self,
                           description->initialize, description->dispose, description->begin,
                           description->process, description->end, description->inserted,
                           description->removed, description->hash, description->snapshot,
                           description->aspect.all[0]);
}

static uint64_t key_of(const System *system) {
    return reed_name(system->description.name).id;
}

/// What was parked first counts, so that the way back finds the old system as it was.
static void park(ReedWorld *world, const System *system, ReedSwap *swap) {
    if (reed_swap_kept(swap, world, key_of(system))) {
        return;
    }

    const ReedSystem *description = &system->description;
    size_t size = description->type ? description->type->size : 0;
    Parked *parked = reed_swap_keep(swap, world, key_of(system), sizeof(Parked) + size);
    parked->system = *system;
    if (size > 0) {
        memcpy(parked->state, description->self, size);
    }
}

static void remove_system(ReedWorld *world, System *system) {
    const ReedSystem *description = &system->description;
    if (description->type && reed_world_state(world, description->type) == description->self) {
        reed_map_set(&world->state_by_type, (uintptr_t)description->type, 0);
    }
    system_free(system);

    const System *end = world->plan->systems.items + --world->plan->systems.count;
    memmove(system, system + 1, (size_t)(end - system) * sizeof *system);
}

static void forget_callbacks(ReedWorld *world, const ReedSwap *swap) {
    subscriptions_leave(world, swap);
    REED_ARRAY_REMOVE_IF(hooks, &world->entities.hooks,
                         REED_SWAP_DROPS(swap, hooks->destroyed, hooks->releasing));
    REED_ARRAY_EACH(column, &world->components.columns) {
        if (reed_swap_drops(swap, (*column)->replace_hook)) {
            (*column)->replace_hook = NULL;
        }
    }
    if (reed_swap_drops(swap, world->strategy.run)) {
        world->strategy = reed_strategy_parallel;
    }
}

void reed_world_leave(ReedWorld *world, ReedSwap *swap) {
    REED_ASSERT(!reed_world_is_busy(world));
    reed_world_sync(world);
    forget_callbacks(world, swap);

    Plan *plan = world->plan;
    for (uint32_t i = plan->systems.count; i-- > 0;) {
        System *system = &plan->systems.items[i];
        if (!is_going(swap, system)) {
            continue;
        }

        park(world, system, swap);
        if (system->description.dispose) {
            system->description.dispose(system_context(world, system));
        }
        remove_system(world, system);
    }

    REED_ARRAY_EACH(column, &world->components.columns) {
        watches_leave(*column, swap);
    }
    REED_ARRAY_REMOVE_IF(use, &plan->bundles, reed_swap_drops(swap, use->bundle));
    REED_ARRAY_REMOVE_IF(object, &plan->objects,
                         REED_SWAP_DROPS(swap, object->c_type, object->name, object->pointer));
    REED_ARRAY_REMOVE_IF(resolver, &plan->resolvers, reed_swap_drops(swap, resolver->resolve));
}

ReedWorldConfig reed_world_reopen(ReedWorld *world) {
    REED_ASSERT(!reed_world_is_busy(world));

    // A module that is swapped adds again the engine's bundles that it added before.
    REED_ARRAY_EACH(use, &world->plan->bundles) {
        use->is_added = false;
    }
    return (ReedWorldConfig){.jobs = world->jobs, .plan = world->plan};
}

static const Parked *find_parked(const ReedWorld *world, const System *system,
                                 const ReedSwap *swap) {
    return swap && !system->is_initialized ? reed_swap_kept(swap, world, key_of(system)) : NULL;
}

/// Hidden fields are not carried over: what they point to went with `dispose`.
static void resume(System *system, const Parked *parked) {
    const System *old = &parked->system;
    system->time_owed = old->time_owed;
    system->time_since_step = old->time_since_step;
    system->is_resumed = old->subscription == system->subscription &&
                         (old->description.inserted || old->description.removed);

    ReedSystem *description = &system->description;
    if (old->was_switched) {
        system->was_switched = true;
        description->disabled = old->description.disabled;
    }
    if (description->type && old->description.type) {
        reed_type_migrate(description->type, description->self, old->description.type,
                          parked->state, false);
    }
}

static bool take_in(ReedWorld *world, ReedTypeList types, ReedSwap *swap, ReedError *error) {
    REED_ARRAY_EACH(system, &world->plan->systems) {
        const Parked *parked = find_parked(world, system, swap);
        system->sequence = parked ? parked->system.sequence : system->sequence;
    }
    if (!plan_settle(world->plan, error) || !world_add_columns(world, types, error) ||
        !world_prepare_systems(world, error)) {
        return false;
    }

    REED_ARRAY_EACH(system, &world->plan->systems) {
        const Parked *parked = find_parked(world, system, swap);
        if (parked) {
            resume(system, parked);
        }
    }
    reed_world_sync(world);
    return world_start_systems(world, error);
}

/// One that was initialised stays, disabled, for whatever it has handed out and for its `dispose`.
static void abandon_new_systems(ReedWorld *world) {
    Plan *plan = world->plan;
    plan->mistake = (ReedError){0};
    REED_ARRAY_REMOVE_IF(use, &plan->bundles, !use->bundle->set_up);

    for (uint32_t i = plan->systems.count; i-- > 0;) {
        System *system = &plan->systems.items[i];
        if (!system->is_initialized) {
            remove_system(world, system);
        } else if (!system->is_started) {
            system->is_started = system->description.disabled = true;
        }
    }
}

bool reed_world_extend(ReedWorld *world, ReedWorldConfig *config, ReedSwap *swap,
                       ReedError *error) {
    REED_ASSERT(config->plan == world->plan);
    config->plan = NULL;

    bool succeeded = take_in(world, config->types, swap, error);
    if (!succeeded) {
        abandon_new_systems(world);
    }
    return succeeded;
}
