#include "internal.h"

#include <reed/clock.h>

static void run_sequentially(ReedContext context) {
    for (uint32_t i = 0; i < reed_world_system_count(context.world); i++) {
        reed_world_run_system(context.world, i);
    }
}

/// A system is charged for the sync after it, which is the work that it caused.
static void run_timed(ReedContext context) {
    for (uint32_t i = 0; i < reed_world_system_count(context.world); i++) {
        double start = reed_clock_seconds();
        reed_world_run_system(context.world, i);
        reed_world_sync(context.world);
        context.world->plan->systems.items[i].seconds = reed_clock_seconds() - start;
    }
}

static bool lists(const ReedTypeSet types, const ReedType *wanted) {
    TYPE_SET_EACH(type, types) {
        if (*type == wanted) {
            return true;
        }
    }
    return false;
}

static bool uses(const ReedSystem *system, const ReedType *type) {
    return lists(system->reads, type) || lists(system->writes, type) ||
           lists(system->aspect.all, type) || lists(system->aspect.one, type);
}

static bool disturbs(const ReedSystem *writer, const ReedSystem *other) {
    TYPE_SET_EACH(type, writer->writes) {
        if (uses(other, *type)) {
            return true;
        }
    }
    return writer->countdown && uses(other, writer->aspect.all[0]);
}

/// `begin` and `end` may do anything, so a system that has either is split but has no company.
static bool can_share(const ReedSystem *system) {
    return system->parallel && !system->begin && !system->end;
}

/// How many systems from the first on can step together.
static uint32_t stage_length(const System *systems, uint32_t count) {
    if (!can_share(&systems[0].description)) {
        return 1;
    }

    for (uint32_t length = 1; length < count; length++) {
        const ReedSystem *next = &systems[length].description;
        for (uint32_t i = 0; i < length; i++) {
            const ReedSystem *earlier = &systems[i].description;
            if (!can_share(next) || disturbs(earlier, next) || disturbs(next, earlier)) {
                return length;
            }
        }
    }
    return count;
}

static void run_in_stages(ReedContext context) {
    ReedWorld *world = context.world;
    System *systems = world->plan->systems.items;
    for (uint32_t left = world->plan->systems.count; left > 0;) {
        uint32_t length = stage_length(systems, left);
        systems_step(world, systems, length, world->jobs);
        systems += length;
        left -= length;
    }
}

void reed_world_set_strategy(ReedWorld *world, const ReedStrategy *strategy) {
    world->strategy = *strategy;
    if (strategy->initialize) {
        strategy->initialize((ReedContext){world, strategy->self});
    }
}

const ReedStrategy reed_strategy_sequential = {.run = run_sequentially};
const ReedStrategy reed_strategy_profiling = {.run = run_timed};
const ReedStrategy reed_strategy_parallel = {.run = run_in_stages};
