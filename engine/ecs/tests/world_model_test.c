// Random operations on a world and on a naive model of it, which must then agree.
#include "fixture.h"

#include <reed/hash.h>

#include <stdio.h>

enum {
    TYPE_COUNT = 3,
    ASPECT_COUNT = 12,
    TICK_COUNT = 40,
    OPERATIONS_A_TICK = 1500,
    BULK_COUNT = 5000,
    MODULUS = 10007,
};

/// Each begins with an int32_t.
static const ReedType *const types[TYPE_COUNT] = {REED_TYPE(X), REED_TYPE(Y), REED_TYPE(Slow)};

/// Sets of types are masks.
typedef struct Thing {
    ReedEntity entity;
    bool is_alive, is_suspended, is_paused;
    uint32_t present, disabled;
    int32_t values[TYPE_COUNT];
    bool has_x_changed;
} Thing;

typedef struct Rule {
    uint32_t all, one, exclude;
    bool include_inactive;
    ReedSubscription *subscription;
    ReedBitset heard;
} Rule;

/// A parallel system: `target = target × 3 + source`.
typedef struct Mixer {
    const char *name;
    uint32_t target, source;
} Mixer;

/// The first two can run side by side; each of the others must wait for the one before it.
static const Mixer mixers[] = {{"a", 0, 2}, {"b", 1, 2}, {"c", 2, 0}, {"d", 0, 1}, {"e", 0, 0}};

typedef struct Model {
    ReedRandom random;
    REED_ARRAY(Thing) things;
    Rule rules[ASPECT_COUNT];
    ReedArchetype *archetypes[1 << TYPE_COUNT];
    ReedWatch *x_watch;
} Model;

static void fill_types(ReedTypeSet set, uint32_t mask) {
    for (uint32_t i = 0; i < TYPE_COUNT; i++) {
        if (mask >> i & 1) {
            *set++ = types[i];
        }
    }
}

static bool matches(const Rule *rule, const Thing *thing) {
    uint32_t had = rule->include_inactive ? thing->present : thing->present & ~thing->disabled;
    return thing->is_alive && (rule->include_inactive || !thing->is_suspended) &&
           (had & rule->all) == rule->all && (rule->one == 0 || (had & rule->one) != 0) &&
           (had & rule->exclude) == 0;
}

static void model_add(Thing *thing, uint32_t mask) {
    for (uint32_t i = 0; i < TYPE_COUNT; i++) {
        if ((mask & ~thing->present) >> i & 1) {
            thing->values[i] = i == 0 ? 7 : 0;
        }
    }
    thing->has_x_changed |= mask & 1;
    thing->present |= mask;
}

static void model_remove(Thing *thing, uint32_t mask) {
    thing->has_x_changed |= mask & thing->present & 1;
    thing->present &= ~mask;
    thing->disabled &= ~mask;
}

static void create(Model *model, uint32_t mask, uint32_t count) {
    ReedEntity *entities = REED_NEW_ARRAY(ReedEntity, count);
    if (count == 1) {
        entities[0] = reed_entity_create_from(model->archetypes[mask]);
    } else {
        assert_true(reed_entity_create_many(model->archetypes[mask], count, entities));
    }

    for (uint32_t i = 0; i < count; i++) {
        Thing thing = {entities[i], .is_alive = true};
        model_add(&thing, mask);
        REED_ARRAY_PUSH(&model->things, thing);
    }
    reed_free(entities);
}

static void change_component(Model *model, ReedWorld *world, Thing *thing, uint32_t choice) {
    uint32_t type = reed_random_below(&model->random, TYPE_COUNT);
    uint32_t number = reed_random_below(&model->random, MODULUS);
    ReedColumn *column = reed_world_column(world, types[type]);

    if (choice == 0) {
        int32_t *value = reed_column_add(column, thing->entity);
        model_add(thing, 1u << type);
        if (value) {
            *value = thing->values[type] = (int32_t)number;
        }
    } else if (choice == 1) {
        reed_column_remove(column, thing->entity);
        model_remove(thing, 1u << type);
    } else {
        bool is_enabled = number % 3 > 0;
        reed_column_set_enabled(column, thing->entity, is_enabled);
        thing->disabled &= ~(1u << type);
        thing->disabled |= is_enabled ? 0 : thing->present & 1u << type;
    }
}

static void transmute(ReedWorld *world, Thing *thing, uint32_t added, uint32_t removed) {
    ReedTransmuter transmuter = {0};
    fill_types(transmuter.add, added);
    fill_types(transmuter.remove, removed);
    reed_entity_transmute(world, thing->entity, &transmuter);
    model_remove(thing, removed);
    model_add(thing, added);
}

/// Dead things stay in the list, so operations fall on stale entities too.
static void operate(Model *model, ReedWorld *world) {
    ReedRandom *random = &model->random;
    Thing *thing = &model->things.items[reed_random_below(random, model->things.count)];
    uint32_t mask = reed_random_below(random, 1 << TYPE_COUNT);
    uint32_t choice = reed_random_below(random, 9);

    if (choice < 3) {
        change_component(model, world, thing, choice);
    } else if (choice == 3) {
        transmute(world, thing, mask, reed_random_below(random, 1 << TYPE_COUNT));
    } else if (choice == 4) {
        reed_entity_set_suspended(world, thing->entity, thing->is_suspended = mask < 2);
    } else if (choice == 5) {
        reed_entity_set_paused(world, thing->entity, thing->is_paused = mask < 2);
    } else if (choice == 6) {
        create(model, mask, reed_random_below(random, 50) > 0 ? 1 : 70);
    } else {
        // Destroying neighbours empties whole blocks now and then.
        uint32_t count = reed_random_below(random, 200) > 0 ? 1 : 150;
        for (; count > 0 && thing < model->things.items + model->things.count; count--, thing++) {
            reed_entity_destroy(world, thing->entity);
            thing->is_alive = false;
        }
    }
}

static void operate_at_random(ReedContext context) {
    for (int i = 0; i < OPERATIONS_A_TICK; i++) {
        operate(context.self, context.world);
    }
}

static void mix_batch(ReedContext context, ReedBatch batch) {
    const Mixer *mixer = context.self;
    ReedColumn *targets = reed_world_column(context.world, types[mixer->target]);
    const ReedColumn *sources = reed_world_column(context.world, types[mixer->source]);
    reed_column_write_batch(targets, batch);

    REED_BATCH_EACH(index, batch) {
        ReedEntity entity = reed_entity_at(context.world, index);
        int32_t *target = reed_column_write(targets, entity);
        *target = (*target * 3 + *(const int32_t *)reed_column_get(sources, entity)) % MODULUS;
    }
}

static void mix_model(Thing *thing) {
    for (const Mixer *mixer = mixers; mixer < mixers + REED_COUNT(mixers); mixer++) {
        Rule rule = {.all = 1u << mixer->target | 1u << mixer->source};
        if (matches(&rule, thing) && !thing->is_paused) {
            int32_t *target = &thing->values[mixer->target];
            *target = (*target * 3 + thing->values[mixer->source]) % MODULUS;
            thing->has_x_changed |= mixer->target == 0;
        }
    }
}

static void hear_inserted(ReedContext context, ReedBatch batch) {
    REED_BATCH_EACH(index, batch) {
        assert_true(reed_bitset_put(context.self, (uint32_t)index, true));
    }
}

static void hear_removed(ReedContext context, ReedBatch batch) {
    REED_BATCH_EACH(index, batch) {
        assert_true(reed_bitset_put(context.self, (uint32_t)index, false));
    }
}

static void invent_rule(Model *model, ReedWorld *world, Rule *rule) {
    uint32_t bits = (uint32_t)reed_random_next(&model->random);
    *rule = (Rule){bits & bits >> 3 & 7, bits >> 6 & 7, bits >> 9 & bits >> 12 & 7, bits >> 15 & 1};

    ReedAspect aspect = {.include_inactive = rule->include_inactive};
    fill_types(aspect.all, rule->all);
    fill_types(aspect.one, rule->one);
    fill_types(aspect.exclude, rule->exclude);
    rule->subscription = reed_world_subscribe(world, &aspect);
    reed_subscription_listen(rule->subscription,
                             &(ReedListener){&rule->heard, hear_inserted, hear_removed});
}

static void check_thing(ReedWorld *world, const Thing *thing) {
    assert_int_equal(reed_entity_is_alive(world, thing->entity), thing->is_alive);
    for (uint32_t i = 0; i < TYPE_COUNT; i++) {
        const int32_t *value = reed_column_get(reed_world_column(world, types[i]), thing->entity);
        assert_int_equal(value != NULL, thing->is_alive && (thing->present >> i & 1));
        assert_true(!value || *value == thing->values[i]);
    }
}

static void check_rule(const Model *model, const Rule *rule) {
    const ReedBitset *members = reed_subscription_members(rule->subscription);
    uint32_t count = 0;
    REED_ARRAY_EACH(thing, &model->things) {
        if (matches(rule, thing)) {
            assert_true(reed_bitset_has(members, thing->entity.index));
            assert_true(reed_bitset_has(&rule->heard, thing->entity.index));
            count++;
        }
    }
    assert_int_equal(reed_bitset_count(members), count);
    assert_int_equal(reed_bitset_count(&rule->heard), count);
}

static void check_tick(Model *model, ReedWorld *world) {
    const ReedBitset *changed = reed_watch_take(model->x_watch);
    REED_ARRAY_EACH(thing, &model->things) {
        mix_model(thing);
        check_thing(world, thing);
        assert_true(!thing->is_alive || !thing->has_x_changed ||
                    reed_bitset_has(changed, thing->entity.index));
        thing->has_x_changed = false;
    }

    for (const Rule *rule = model->rules; rule < model->rules + ASPECT_COUNT; rule++) {
        if (rule->subscription) {
            check_rule(model, rule);
        }
    }
}

static ReedWorld *create_modelled_world(Model *model, ReedWorldConfig config) {
    reed_config_add_system(&config,
                           &(ReedSystem){"chaos", .self = model, .begin = operate_at_random});
    for (const Mixer *mixer = mixers; mixer < mixers + REED_COUNT(mixers); mixer++) {
        reed_config_add_system(
            &config, &(ReedSystem){mixer->name, .self = (void *)mixer, .process = mix_batch,
                                   .aspect.all = {types[mixer->target], types[mixer->source]},
                                   .parallel = true, .writes = {types[mixer->target]}});
    }

    ReedWorld *world = create_world(config);
    for (uint32_t mask = 0; mask < REED_COUNT(model->archetypes); mask++) {
        ReedTypeSet set = {0};
        fill_types(set, mask);
        model->archetypes[mask] = reed_archetype_create(world, set);
    }
    model->x_watch = reed_watch_create(REED_COLUMN(world, X));
    return world;
}

/// Returns the final hash.
static uint64_t run_model(uint64_t seed, const ReedStrategy *strategy, uint32_t thread_count) {
    Model model = {.random = {seed}};
    ReedJobs *jobs = reed_jobs_create(thread_count);
    ReedWorld *world =
        create_modelled_world(&model, (ReedWorldConfig){.jobs = jobs, .strategy = strategy});

    for (int tick = 0; tick < TICK_COUNT; tick++) {
        if (tick % 10 == 0) {
            create(&model, (1 << TYPE_COUNT) - 1, BULK_COUNT);
        }
        if (tick < ASPECT_COUNT) {
            invent_rule(&model, world, &model.rules[tick]);
        }
        reed_world_tick(world, 1);
        check_tick(&model, world);
    }

    uint64_t hash = reed_world_hash(world);
    reed_world_destroy(world);
    reed_jobs_destroy(jobs);
    for (Rule *rule = model.rules; rule < model.rules + ASPECT_COUNT; rule++) {
        assert_true(reed_bitset_is_empty(&rule->heard));
        reed_bitset_free(&rule->heard);
    }
    REED_ARRAY_FREE(&model.things);
    return hash;
}

static void every_strategy_agrees_with_the_model(void **state) {
    (void)state;
    for (uint64_t seed = 1; seed <= 3; seed++) {
        uint64_t hash = run_model(seed, &reed_strategy_sequential, 1);
        assert_int_equal(run_model(seed, &reed_strategy_parallel, 2), hash);
        assert_int_equal(run_model(seed, &reed_strategy_parallel, 8), hash);
    }
}

static void another_process_comes_to_the_same_hash(void **state) {
    (void)state;
    unsigned long long hash = run_model(9, &reed_strategy_profiling, 1);
    assert_string_equal(RUN(REED_BUILD_FOLDER "/tests/bin/test_world_model", "--hash").output.data,
                        test_format("%llx", hash));
}

int main(int count, char **arguments) {
    if (count == 2 && strcmp(arguments[1], "--hash") == 0) {
        reed_name("a name that gives every later one another id");
        printf("%llx", (unsigned long long)run_model(9, &reed_strategy_parallel, 3));
        return 0;
    }

    static const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_strategy_agrees_with_the_model),
        cmocka_unit_test(another_process_comes_to_the_same_hash),
    };
    return RUN_TESTS(tests);
}
