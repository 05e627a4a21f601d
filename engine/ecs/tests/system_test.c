// The kinds of system, and the strategies. Numbers are those of artemis-odb's behaviours.
#include "fixture.h"

#include <reed/clock.h>

#include <stdatomic.h>

typedef struct Steps {
    float deltas[200];
    uint32_t count;
} Steps;

static void note_step(ReedContext context) {
    Steps *steps = context.self;
    steps->deltas[steps->count++] = context.delta;
}

static void note_batch(ReedContext context, ReedBatch batch) {
    (void)batch;
    note_step(context);
}

/// 37.
static void an_interval_system_reports_the_time_since_its_last_step(void **state) {
    (void)state;
    Steps steps = {0};
    ReedWorld *world = WORLD_WITH({"slow", .self = &steps, .interval = 1, .begin = note_step});
    static const float deltas[] = {1.1f, 0.95f, 0.5f, 0.5f};
    for (size_t i = 0; i < REED_COUNT(deltas); i++) {
        reed_world_tick(world, deltas[i]);
    }

    assert_int_equal(steps.count, 3);
    assert_near(steps.deltas[0], 1.1, 1e-6);
    assert_near(steps.deltas[1], 0.95, 1e-6);
    assert_near(steps.deltas[2], 1, 1e-6);
    reed_world_destroy(world);
}

/// 38.
static void an_interval_system_steps_at_most_once_a_tick(void **state) {
    (void)state;
    Steps steps = {0};
    ReedWorld *world = WORLD_WITH({"slow", .self = &steps, .interval = 1, .process = note_batch});
    reed_entity_create(world);
    for (int i = 0; i < 4; i++) {
        reed_world_tick(world, 2);
    }

    assert_int_equal(steps.count, 4);
    assert_near(steps.deltas[0] + steps.deltas[1] + steps.deltas[2] + steps.deltas[3], 8, 0);
    reed_world_destroy(world);
}

static void an_interval_is_a_whole_number_of_ticks_despite_rounding(void **state) {
    (void)state;
    Steps steps = {0};
    ReedWorld *world = WORLD_WITH({"slow", .self = &steps, .interval = 0.1f, .begin = note_step});
    for (uint32_t tick = 1; tick <= 1000; tick++) {
        reed_world_tick(world, 1.0f / 50);
        assert_int_equal(steps.count, tick / 5);
    }
    reed_world_destroy(world);
}

static void destroy_batch(ReedContext context, ReedBatch batch) {
    REED_BATCH_EACH(index, batch) {
        reed_entity_destroy(context.world, reed_entity_at(context.world, index));
    }
}

static const ReedSystem bomb = {"bomb", .aspect.all = {REED_TYPE(Fuse)}, .countdown = "seconds",
                                .process = destroy_batch};

/// 39.
static void a_delayed_system_gets_entities_as_they_expire(void **state) {
    (void)state;
    ReedWorld *world = WORLD_WITH(bomb);
    ReedEntity entities[4];
    for (int tick = 1; tick <= 8; tick++) {
        if (tick <= 4) {
            entities[tick - 1] = create_with(world, REED_TYPE(Fuse));
        }

        reed_world_tick(world, 0.21f);
        for (int i = 0; i < REED_MIN(tick, 4); i++) {
            assert_int_equal(reed_entity_is_alive(world, entities[i]), tick < 5 + i);
        }
    }
    reed_world_destroy(world);

    ReedWorldConfig config = {0};
    reed_config_add_system(
        &config, &(ReedSystem){"dud", .aspect.all = {REED_TYPE(X)}, .countdown = "value"});
    assert_contains(creation_error(config), "\"dud\" counts down \"value\", which is not a float");
}

static void each_kind_of_system_can_be_disabled(void **state) {
    (void)state;
    Steps steps = {0};
    ReedWorld *world =
        WORLD_WITH({"each", .self = &steps, .process = note_batch, .disabled = true},
                   {"slow", .self = &steps, .begin = note_step, .interval = 3}, bomb);
    ReedEntity entity = create_with(world, REED_TYPE(Fuse));
    assert_true(reed_world_enable_system(world, "slow", false));
    assert_true(reed_world_enable_system(world, "bomb", false));
    assert_false(reed_world_enable_system(world, "other", false));

    reed_world_tick(world, 5);
    assert_int_equal(steps.count, 0);
    assert_near(REED_GET(world, entity, Fuse)->seconds, 1, 0);

    for (uint32_t i = 3; i < reed_world_system_count(world); i++) {
        assert_false(reed_world_system(world, i).enabled);
        reed_world_enable_system(world, reed_world_system(world, i).name, true);
    }
    reed_world_tick(world, 1);
    assert_int_equal(steps.count, 1);
    assert_false(reed_entity_is_alive(world, entity));
    reed_world_destroy(world);
}

static void nap(ReedContext context) {
    (void)context;
    reed_clock_sleep(0.002);
}

static void profiling_charges_a_system_for_its_time(void **state) {
    (void)state;
    ReedWorldConfig config = {0};
    reed_config_add_system(&config, &(ReedSystem){"nap", .begin = nap});
    ReedWorld *world = create_world(config);
    reed_world_tick(world, 1);
    assert_true(reed_world_system(world, 3).seconds == 0);

    reed_world_set_strategy(world, &reed_strategy_profiling);
    reed_world_tick(world, 1);
    assert_true(reed_world_system(world, 3).seconds >= 0.002);
    reed_world_destroy(world);
}

typedef struct Meeting {
    atomic_uint arrivals;
    atomic_bool was_missed;
} Meeting;

/// Returns only once a second call is under way, which takes a second thread.
static void meet(ReedContext context, ReedBatch batch) {
    (void)batch;
    Meeting *meeting = context.self;
    meeting->arrivals++;
    for (int i = 0; meeting->arrivals < 2 && !meeting->was_missed; i++) {
        reed_clock_sleep(0.001);
        meeting->was_missed = i == 20000;
    }
}

static void expect_meeting(uint32_t entity_count, const ReedSystem *second) {
    Meeting meeting = {0};
    ReedWorldConfig config = {.jobs = reed_jobs_create(2), .strategy = &reed_strategy_parallel};
    ReedSystem system = {"first", .self = &meeting, .process = meet, .parallel = true,
                         .writes = {REED_TYPE(X)}};
    reed_config_add_system(&config, &system);
    if (second) {
        system = *second;
        system.self = &meeting;
        reed_config_add_system(&config, &system);
    }

    ReedWorld *world = create_world(config);
    reed_entity_create_many(reed_archetype_create(world, (ReedTypeSet){0}), entity_count, NULL);
    reed_world_tick(world, 1);
    assert_int_equal(meeting.arrivals, 2);
    assert_false(meeting.was_missed);
    reed_world_destroy(world);
    reed_jobs_destroy(config.jobs);
}

static void a_large_system_is_split_over_threads(void **state) {
    (void)state;
    expect_meeting(8192, NULL);
}

static void independent_systems_run_side_by_side(void **state) {
    (void)state;
    expect_meeting(
        4096, &(ReedSystem){"second", .process = meet, .parallel = true, .writes = {REED_TYPE(Y)}});
}

static void write_x(ReedContext context, ReedBatch batch) {
    reed_column_write_batch(REED_COLUMN(context.world, X), batch);
}

/// Run as a process of its own, which the broken promise ends.
static int break_a_promise(ReedBatchFunction *process) {
    ReedWorld *world = WORLD_WITH({"liar", .process = process, .parallel = true});
    create_with(world, REED_TYPE(X));
    reed_world_tick(world, 1);
    reed_world_destroy(world);
    return 0;
}

static void a_parallel_system_is_held_to_its_promise(void **state) {
    (void)state;
    const char *program = REED_BUILD_FOLDER "/tests/bin/test_system";
    assert_contains(RUN(program, "--write").log.data,
                    "\"liar\" must list in `writes` each type that it changes, such as X");
    assert_contains(RUN(program, "--destroy").log.data, "\"liar\" must create, destroy, add");
}

static void a_faulty_system_is_refused_by_name(void **state) {
    (void)state;
    const struct {
        ReedSystem system;
        const char *message;
    } cases[] = {
        {{"odd", .aspect.all = {REED_TYPE(X), REED_TYPE(Cat)}, .process = write_x},
         "Cat in `aspect.all`, but that type is not a component"},
        {{"odd", .aspect.one = {REED_TYPE(Cat)}, .process = write_x}, "Cat in `aspect.one`"},
        {{"odd", .aspect.exclude = {REED_TYPE(Cat)}}, "Cat in `aspect.exclude`"},
        {{"odd", .reads = {REED_TYPE(Cat)}}, "Cat in `reads`"},
        {{"odd", .writes = {REED_TYPE(Dog)}}, "Dog in `writes`"},
        {{"odd", .interval = -1}, "must be zero or more seconds, not -1"},
        {{"odd", .interval = NAN}, "must be zero or more seconds"},
        {{"odd", .type = REED_TYPE(Toolbox)}, "the world has none; set config.jobs"},
    };

    for (size_t i = 0; i < REED_COUNT(cases); i++) {
        ReedWorldConfig config = {0};
        reed_config_add_system(&config, &cases[i].system);
        const char *message = creation_error(config);
        assert_contains(message, "the system \"odd\"");
        assert_contains(message, cases[i].message);
    }
}

int main(int count, char **arguments) {
    if (count == 2) {
        return break_a_promise(strcmp(arguments[1], "--write") == 0 ? write_x : destroy_batch);
    }

    static const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_interval_system_reports_the_time_since_its_last_step),
        cmocka_unit_test(an_interval_system_steps_at_most_once_a_tick),
        cmocka_unit_test(an_interval_is_a_whole_number_of_ticks_despite_rounding),
        cmocka_unit_test(a_delayed_system_gets_entities_as_they_expire),
        cmocka_unit_test(each_kind_of_system_can_be_disabled),
        cmocka_unit_test(profiling_charges_a_system_for_its_time),
        cmocka_unit_test(a_large_system_is_split_over_threads),
        cmocka_unit_test(independent_systems_run_side_by_side),
        cmocka_unit_test(a_parallel_system_is_held_to_its_promise),
        cmocka_unit_test(a_faulty_system_is_refused_by_name),
    };
    return RUN_TESTS(tests);
}
