// One step of a system, alone or beside others.
#include "internal.h"

#include <reed/log.h>

#include <stdlib.h>

/// Sixty ticks of a sixtieth of a second must make a second, however the floats round.
#define TIME_TOLERANCE 1e-6

/// Waking other threads takes longer than processing fewer entities than this.
#define LEAST_SHARED_ENTITIES 2048

static bool find_countdown(System *system, ReedError *error) {
    const ReedSystem *description = &system->description;
    const ReedType *type = description->aspect.all[0];
    system->countdown =
        type ? reed_type_find_field(type, reed_string(description->countdown)) : NULL;

    return (system->countdown && system->countdown->kind == REED_KIND_FLOAT) ||
           reed_error_set(error, NULL,
                          "the system \"%s\" counts down \"%s\", which is not a float field of "
                          "the first component in its aspect",
                          description->name, description->countdown);
}

static bool check_types(const ReedSystem *system, const char *list, const ReedTypeSet types,
                        ReedError *error) {
    TYPE_SET_EACH(type, types) {
        if (!reed_type_is_component(*type)) {
            return reed_error_set(error, NULL,
                                  "the system \"%s\" lists %s in `%s`, but that type is not a "
                                  "component; declare it with REED_COMPONENT",
                                  system->name, (*type)->c_name, list);
        }
    }
    return true;
}

static bool check_description(const ReedSystem *system, ReedError *error) {
    if (!isfinite(system->interval) || system->interval < 0) {
        return reed_error_set(error, NULL,
                              "the interval of the system \"%s\" must be zero or more seconds, "
                              "not %g",
                              system->name, system->interval);
    }
    return check_types(system, "aspect.all", system->aspect.all, error) &&
           check_types(system, "aspect.one", system->aspect.one, error) &&
           check_types(system, "aspect.exclude", system->aspect.exclude, error) &&
           check_types(system, "reads", system->reads, error) &&
           check_types(system, "writes", system->writes, error);
}

bool system_prepare(ReedWorld *world, System *system, ReedError *error) {
    const ReedSystem *description = &system->description;
    if (!check_description(description, error)) {
        return false;
    }

    if (description->process || description->inserted || description->removed ||
        description->countdown) {
        system->subscription = reed_world_subscribe(world, &description->aspect);
    }

    TYPE_SET_EACH(type, description->reads) {
        reed_world_column(world, *type);
    }
    TYPE_SET_EACH(type, description->writes) {
        reed_world_column(world, *type);
    }
    return !description->countdown || find_countdown(system, error);
}

/// Lets a tick's time pass for the system, and returns whether it steps now.
static bool pass_time(System *system, float delta) {
    double interval = system->description.interval;
    system->time_owed += interval > 0 ? delta : 0;
    system->time_since_step += delta;
    if (system->time_owed < interval * (1 - TIME_TOLERANCE)) {
        return false;
    }

    system->delta = (float)system->time_since_step;
    double remainder = system->time_owed - interval;
    system->time_owed = remainder > interval * TIME_TOLERANCE ? remainder : 0;
    system->time_since_step = 0;
    return true;
}

/// Returns those of `batches` whose time is up.
static const ReedBatches *count_down(ReedWorld *world, System *system, const ReedBatches *batches) {
    ReedColumn *column = reed_world_column(world, system->description.aspect.all[0]);
    reed_bitset_clear(&system->expired);

    REED_ARRAY_EACH(batch, batches) {
        char *fields = (char *)reed_column_write_batch(column, *batch) + system->countdown->offset;
        REED_BATCH_EACH(index, *batch) {
            float *seconds = (float *)(fields + index * column->stride);
            *seconds -= system->delta;
            if (*seconds <= (float)TIME_TOLERANCE) {
                reed_bitset_add(&system->expired, (uint32_t)index);
            }
        }
    }

    reed_batches_fill(&system->expired_batches, &system->expired, NULL);
    return &system->expired_batches;
}

/// Adds a task for each of the system's batches, and returns how many entities they hold.
static uint32_t add_tasks(ReedWorld *world, System *system) {
    if (!system->description.process && !system->countdown) {
        return 0;
    }

    const ReedBatches *batches = reed_subscription_batches(system->subscription);
    if (system->countdown) {
        batches = count_down(world, system, batches);
    }

    uint32_t entity_count = 0;
    for (uint32_t i = 0; system->description.process && i < batches->count; i++) {
        REED_ARRAY_PUSH(&world->tasks, (Task){system, batches->items[i]});
        entity_count += batches->items[i].count;
    }
    return entity_count;
}

static void run_tasks(void *user, uint32_t begin, uint32_t end) {
    ReedWorld *world = user;
    for (uint32_t i = begin; i < end; i++) {
        Task task = world->tasks.items[i];
        task.system->description.process(system_context(world, task.system), task.batch);
    }
}

void stop_for_broken_promise(const ReedWorld *world, const ReedType *type, const char *rule) {
    // Of systems that run side by side, the world cannot tell which is calling.
    ReedText names = {0};
    const System *named = NULL;
    REED_ARRAY_EACH(task, &world->tasks) {
        if (task->system != named) {
            reed_text_format(&names, "%s\"%s\"", named ? " or " : "",
                             task->system->description.name);
            named = task->system;
        }
    }

    reed_log(REED_LOG_ERROR, "ecs", "the parallel system %s must %s%s%s", names.text, rule,
             type ? ", such as " : "", type ? type->c_name : "");
    abort();
}

static void declare_writes(ReedWorld *world, const System *system, bool is_running) {
    TYPE_SET_EACH(type, system->description.writes) {
        ReedColumn *column = reed_world_column(world, *type);
        column->is_declared_written = is_running;
        if (!is_running || column->watches.count == 0) {
            continue;
        }

        // With its chunks in use beforehand, each thread touches only the words of its batch.
        REED_BITSET_EACH_WORD(word, reed_subscription_members(system->subscription)) {
            reed_bitset_add_word(&column->written, word, 0);
        }
    }
}

/// The promise of parallel systems is checked under every strategy, so that a broken one shows
/// where it is easiest to debug.
static void set_frozen(ReedWorld *world, const System *systems, uint32_t count, bool is_frozen) {
    for (uint32_t i = 0; i < count; i++) {
        if (systems[i].is_stepping && systems[i].description.process) {
            declare_writes(world, &systems[i], is_frozen);
        }
    }
    if (is_frozen) {
        subscriptions_prepare_batches(world);
    }
    world->is_frozen = is_frozen;
}

static void process(ReedWorld *world, System *systems, uint32_t count, ReedJobs *jobs) {
    uint32_t entity_count = 0;
    world->tasks.count = 0;
    for (uint32_t i = 0; i < count; i++) {
        entity_count += systems[i].is_stepping ? add_tasks(world, &systems[i]) : 0;
    }
    if (entity_count == 0) {
        return;
    }

    world->is_processing = true;
    if (systems->description.parallel) {
        set_frozen(world, systems, count, true);
        reed_jobs_parallel_for(entity_count >= LEAST_SHARED_ENTITIES ? jobs : NULL,
                               world->tasks.count, 1, run_tasks, world);
        set_frozen(world, systems, count, false);
    } else {
        run_tasks(world, 0, world->tasks.count);
    }
    world->is_processing = false;
}

void systems_step(ReedWorld *world, System *systems, uint32_t count, ReedJobs *jobs) {
    // A listener may disable a system, so the sync comes before the choice.
    reed_world_sync(world);

    for (System *system = systems; system < systems + count; system++) {
        system->is_stepping = !system->description.disabled && pass_time(system, world->delta);
        if (system->is_stepping && system->description.begin) {
            system->description.begin(system_context(world, system));
        }
    }

    process(world, systems, count, jobs);

    for (System *system = systems; system < systems + count; system++) {
        if (system->is_stepping && system->description.end) {
            system->description.end(system_context(world, system));
        }
        system->is_stepping = false;
        system->delta = 0;
    }
}

void reed_world_run_system(ReedWorld *world, uint32_t number) {
    REED_ASSERT(number < world->plan->systems.count && !world->is_processing);
    systems_step(world, &world->plan->systems.items[number], 1, NULL);
}

uint32_t reed_world_system_count(const ReedWorld *world) {
    return world->plan->systems.count;
}

ReedSystemInfo reed_world_system(const ReedWorld *world, uint32_t number) {
    REED_ASSERT(number < world->plan->systems.count);
    const System *system = &world->plan->systems.items[number];
    return (ReedSystemInfo){system->description.name, system->description.self,
                            !system->description.disabled, system->seconds};
}

void *reed_world_state(const ReedWorld *world, const ReedType *type) {
    return reed_map_get_pointer(&world->state_by_type, (uintptr_t)type);
}

bool reed_world_enable_system(ReedWorld *world, const char *name, bool enabled) {
    check_not_frozen(world);
    System *system = plan_find_system(world->plan, name);
    if (system) {
        system->description.disabled = !enabled;
        system->was_switched = true;
    }
    return system != NULL;
}
