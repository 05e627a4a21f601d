#include "internal.h"

enum {
    COMPONENT_MANAGER,
    ENTITY_MANAGER,
    SUBSCRIPTION_MANAGER,
    MANAGER_COUNT
};

static const ReedSystem managers[MANAGER_COUNT] = {
    [COMPONENT_MANAGER] = {"component_manager", .dispose = components_dispose},
    [ENTITY_MANAGER] = {"entity_manager", .dispose = entities_dispose},
    [SUBSCRIPTION_MANAGER] = {"subscription_manager", .dispose = subscriptions_dispose},
};

static Plan *plan_of(ReedWorldConfig *config) {
    if (!config->plan) {
        config->plan = REED_NEW(Plan);
        for (size_t i = 0; i < MANAGER_COUNT; i++) {
            REED_ARRAY_PUSH(&config->plan->systems, (System){managers[i], .is_initialized = true});
        }
    }
    return config->plan;
}

/// Where to describe a mistake: nowhere, once there has been one.
static ReedError *first_mistake(Plan *plan) {
    return plan->mistake.message[0] == '\0' ? &plan->mistake : NULL;
}

static void add_system(ReedWorldConfig *config, const ReedSystem *system, bool is_only_needed) {
    Plan *plan = plan_of(config);
    if (!system->name) {
        reed_error_set(first_mistake(plan), NULL, "a system has no name");
        return;
    }

    System *known = plan_find_system(plan, system->name);
    System added = {*system, is_only_needed};
    added.sequence = known ? known->sequence : plan->next_sequence++;
    if (!known) {
        REED_ARRAY_PUSH(&plan->systems, added);
    } else if (is_only_needed) {
        return;
    } else if (known->is_only_needed && !known->is_initialized) {
        *known = added;
    } else {
        bool is_manager = known < plan->systems.items + MANAGER_COUNT;
        reed_error_set(first_mistake(plan), NULL, "the system \"%s\" %s", system->name,
                       is_manager ? "is built in and cannot be replaced" : "is added twice");
    }
}

System *plan_find_system(const Plan *plan, const char *name) {
    REED_ARRAY_EACH(system, &plan->systems) {
        if (strcmp(system->description.name, name) == 0) {
            return system;
        }
    }
    return NULL;
}

void reed_config_add_system(ReedWorldConfig *config, const ReedSystem *system) {
    add_system(config, system, false);
}

void reed_config_need_system(ReedWorldConfig *config, const ReedSystem *system) {
    add_system(config, system, true);
}

static void use_bundle(ReedWorldConfig *config, const ReedBundle *bundle, bool is_added) {
    Plan *plan = plan_of(config);
    REED_ARRAY_EACH(use, &plan->bundles) {
        if (use->bundle == bundle) {
            if (use->is_added && is_added) {
                reed_error_set(first_mistake(plan), NULL, "the bundle \"%s\" is added twice",
                               bundle->name);
            }
            use->is_added |= is_added;
            return;
        }
    }

    REED_ARRAY_PUSH(&plan->bundles, (BundleUse){bundle, is_added});
    if (bundle->set_up) {
        bundle->set_up(config);
    }
}

void reed_config_add_bundle(ReedWorldConfig *config, const ReedBundle *bundle) {
    use_bundle(config, bundle, true);
}

void reed_config_need_bundle(ReedWorldConfig *config, const ReedBundle *bundle) {
    use_bundle(config, bundle, false);
}

void reed_config_add_object(ReedWorldConfig *config, const char *c_type, const char *name,
                            void *object) {
    Plan *plan = plan_of(config);
    REED_ARRAY_PUSH(&plan->objects, (Object){c_type, name, object});
}

void reed_config_add_resolver(ReedWorldConfig *config, ReedResolver *resolver, void *self) {
    Plan *plan = plan_of(config);
    if (!resolver) {
        reed_error_set(first_mistake(plan), NULL, "a resolver is null");
    }
    REED_ARRAY_PUSH(&plan->resolvers, (Resolver){resolver, self});
}

static bool is_implemented(const Plan *plan, const ReedBundle *bundle) {
    for (uint32_t i = 0; i < plan->bundles.count; i++) {
        if (plan->bundles.items[i].bundle->implements == bundle) {
            return true;
        }
    }
    return bundle->set_up != NULL;
}

static void check_abstract_bundles(Plan *plan) {
    for (uint32_t i = 0; i < plan->bundles.count; i++) {
        const ReedBundle *bundle = plan->bundles.items[i].bundle;
        if (!is_implemented(plan, bundle)) {
            reed_error_set(first_mistake(plan), NULL,
                           "the bundle \"%s\" is abstract; add one that implements it",
                           bundle->name);
        }
    }
}

static bool runs_after(const System *system, const System *other) {
    int32_t priority = system->description.priority;
    return priority != other->description.priority ? priority < other->description.priority
                                                   : system->sequence > other->sequence;
}

static void sort_by_priority(System *systems, uint32_t count) {
    for (uint32_t i = 1; i < count; i++) {
        System moved = systems[i];
        uint32_t place = i;
        for (; place > 0 && runs_after(&systems[place - 1], &moved); place--) {
            systems[place] = systems[place - 1];
        }
        systems[place] = moved;
    }
}

Plan *plan_take(ReedWorldConfig *config, ReedWorld *world) {
    Plan *plan = plan_of(config);
    config->plan = NULL;

    if (config->strategy && !config->strategy->run) {
        reed_error_set(first_mistake(plan), NULL, "the strategy has no `run` function");
    }

    System *systems = plan->systems.items;
    systems[COMPONENT_MANAGER].description.self = &world->components;
    systems[ENTITY_MANAGER].description.self = &world->entities;
    systems[SUBSCRIPTION_MANAGER].description.self = &world->subscriptions;
    return plan;
}

bool plan_settle(Plan *plan, ReedError *error) {
    check_abstract_bundles(plan);
    sort_by_priority(plan->systems.items + MANAGER_COUNT, plan->systems.count - MANAGER_COUNT);
    return plan->mistake.message[0] == '\0' ||
           reed_error_set(error, NULL, "%s", plan->mistake.message);
}

void system_free(System *system) {
    reed_bitset_free(&system->expired);
    reed_batches_free(&system->expired_batches);
}

void plan_free(Plan *plan) {
    REED_ARRAY_EACH(system, &plan->systems) {
        system_free(system);
    }

    REED_ARRAY_FREE(&plan->systems);
    REED_ARRAY_FREE(&plan->bundles);
    REED_ARRAY_FREE(&plan->objects);
    REED_ARRAY_FREE(&plan->resolvers);
    reed_free(plan);
}
