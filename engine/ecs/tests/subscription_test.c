// When subscriptions and their listeners learn of changes. The numbers are those of the behaviours
// of artemis-odb that each test covers.
#include "fixture.h"

#define HAS_X ALL(REED_TYPE(X))
#define HAS_Y ALL(REED_TYPE(Y))
#define HAS_SLOW ALL(REED_TYPE(Slow))
#define ANYTHING (&(ReedAspect){0})

/// Makes one change in each of the first four ticks, and checks the counts before and after it.
static void change_in_steps(ReedContext context) {
    static const uint32_t entities[] = {0, 1, 1, 1, 0};
    static const uint32_t with_x[] = {0, 0, 1, 0, 0};
    ReedWorld *world = context.world;
    ReedEntity *entity = context.self;
    uint64_t step = reed_world_tick_count(world) - 1;

    assert_int_equal(member_count(world, ANYTHING), entities[step]);
    assert_int_equal(member_count(world, HAS_X), with_x[step]);
    if (step == 0) {
        *entity = reed_entity_create(world);
    } else if (step == 1) {
        const X *added = REED_ADD(world, *entity, X);
        assert_ptr_equal(REED_GET(world, *entity, X), added);
        assert_true(REED_HAS(world, *entity, X));
    } else if (step == 2) {
        REED_REMOVE(world, *entity, X);
        assert_false(REED_HAS(world, *entity, X));
        assert_null(REED_GET(world, *entity, X));
    } else {
        reed_entity_destroy(world, *entity);
    }
    assert_int_equal(member_count(world, ANYTHING), entities[step]);
    assert_int_equal(member_count(world, HAS_X), with_x[step]);
}

/// 1, 2, 3.
static void members_change_only_between_systems(void **state) {
    (void)state;
    ReedEntity entity;
    ReedWorld *world = WORLD_WITH({"steps", .self = &entity, .begin = change_in_steps});
    for (int i = 0; i < 5; i++) {
        reed_world_tick(world, 1);
    }
    reed_world_destroy(world);
}

/// 4.
static void adding_again_gives_a_new_component_and_one_insertion(void **state) {
    (void)state;
    const ReedType *types[] = {REED_TYPE(Y), REED_TYPE(Slow)};
    for (size_t i = 0; i < REED_COUNT(types); i++) {
        ReedWorld *world = create_world((ReedWorldConfig){0});
        ReedColumn *column = reed_world_column(world, types[i]);
        Heard heard = {0};
        listen_to(world, ALL(types[i]), &heard);

        ReedEntity entity = reed_entity_create(world);
        *(int32_t *)reed_column_add(column, entity) = 5;
        reed_column_remove(column, entity);
        assert_int_equal(*(int32_t *)reed_column_add(column, entity), 0);

        reed_world_sync(world);
        assert_heard(heard, 1, 0);
        assert_true(reed_column_has(column, entity));
        reed_world_destroy(world);
    }
}

/// 5, 16, 19; and 6, where Reed differs by reporting no removal.
static void what_is_undone_before_a_sync_is_not_heard(void **state) {
    (void)state;
    ReedWorld *world = create_world((ReedWorldConfig){0});
    Heard of_x = {0};
    Heard of_all = {0};
    listen_to(world, HAS_X, &of_x);
    listen_to(world, ANYTHING, &of_all);

    reed_entity_destroy(world, reed_entity_create(world));
    ReedEntity entity = create_with(world, REED_TYPE(X));
    REED_REMOVE(world, entity, X);
    for (int i = 0; i < 3; i++) {
        reed_world_tick(world, 1);
    }
    assert_heard(of_all, 1, 0);

    reed_entity_destroy(world, entity);
    REED_ADD(world, entity, X);
    reed_world_sync(world);
    assert_heard(of_x, 0, 0);
    assert_heard(of_all, 1, 1);
    reed_world_destroy(world);
}

typedef struct Tally {
    Heard heard;
    uint32_t processed;
} Tally;

static void count_processed(ReedContext context, ReedBatch batch) {
    Tally *tally = context.self;
    tally->processed += batch.count;
    assert_true(tally->processed <= tally->heard.inserted);
}

static ReedSystem tally_system(Tally *tally, const ReedAspect *aspect) {
    return (ReedSystem){"tally",
                        .self = tally,
                        .aspect = *aspect,
                        .process = count_processed,
                        .inserted = count_inserted,
                        .removed = count_removed};
}

static void create_an_x(ReedContext context) {
    create_with(context.world, REED_TYPE(X));
}

/// 7.
static void a_later_system_hears_before_it_runs(void **state) {
    (void)state;
    Tally tally = {0};
    ReedWorld *world = WORLD_WITH({"maker", .begin = create_an_x}, tally_system(&tally, HAS_X));
    reed_world_tick(world, 1);
    assert_int_equal(tally.processed, 1);
    reed_world_destroy(world);
}

/// 8, 14, 23, 24.
static void archetypes_edits_and_transmuters_agree(void **state) {
    (void)state;
    Tally tally = {0};
    ReedWorld *world = WORLD_WITH(tally_system(&tally, ALL(REED_TYPE(X), REED_TYPE(Y))));
    ReedArchetype *with_x = reed_archetype_create(world, (ReedTypeSet){REED_TYPE(X)});
    ReedTransmuter add_y = {.add = {REED_TYPE(Y)}, .remove = {REED_TYPE(Fuse)}};
    Heard of_x = {0};
    listen_to(world, HAS_X, &of_x);

    ReedEntity entities[] = {reed_entity_create_from(with_x), reed_entity_create_from(with_x),
                             create_with(world, REED_TYPE(X)), create_with(world, REED_TYPE(Y)),
                             create_with(world, REED_TYPE(X))};
    REED_ADD(world, entities[0], Y);
    reed_entity_transmute(world, entities[1], &add_y);

    REED_WRITE(world, entities[2], X)->value = 3;
    reed_entity_transmute(world, entities[2], &(ReedTransmuter){.add = {REED_TYPE(Fuse)}});
    assert_true(REED_HAS(world, entities[2], Fuse));
    reed_entity_transmute(world, entities[2], &add_y);
    assert_false(REED_HAS(world, entities[2], Fuse));
    assert_int_equal(REED_GET(world, entities[2], X)->value, 3);

    reed_world_tick(world, 1);
    assert_int_equal(tally.processed, 3);

    for (size_t i = 0; i < REED_COUNT(entities); i++) {
        reed_entity_destroy(world, entities[i]);
    }
    reed_world_tick(world, 1);
    assert_heard(tally.heard, 3, 3);
    assert_heard(of_x, 4, 4);
    reed_world_destroy(world);
}

/// 9.
static void equal_aspects_share_a_subscription(void **state) {
    (void)state;
    ReedWorld *world = create_world((ReedWorldConfig){0});
    ReedSubscription *both = reed_world_subscribe(world, ALL(REED_TYPE(X), REED_TYPE(Y)));
    assert_ptr_equal(reed_world_subscribe(world, ALL(REED_TYPE(Y), REED_TYPE(X), REED_TYPE(Y))),
                     both);

    ReedAspect narrower = {.all = {REED_TYPE(X), REED_TYPE(Y)}, .exclude = {REED_TYPE(Fuse)}};
    assert_ptr_not_equal(reed_world_subscribe(world, &narrower), both);
    reed_world_destroy(world);
}

typedef struct Sighting {
    const ReedType *type;
    bool is_had, is_readable;
} Sighting;

static void look_at_removed(ReedContext context, ReedBatch batch) {
    Sighting *sighting = context.self;
    const ReedColumn *column = reed_world_column(context.world, sighting->type);
    const int32_t *value = reed_column_get(column, first_of(context, batch));
    sighting->is_had = reed_column_has(column, first_of(context, batch));
    sighting->is_readable = value && *value == 42;
}

/// What a listener sees of a component that is removed, or whose entity is destroyed.
static Sighting sight_removal(const ReedType *type, bool delays_all, bool destroys) {
    ReedWorld *world = create_world((ReedWorldConfig){.delay_removal = delays_all});
    ReedColumn *column = reed_world_column(world, type);
    Sighting sighting = {type, true, !destroys};
    reed_subscription_listen(reed_world_subscribe(world, ALL(type)),
                             &(ReedListener){&sighting, .removed = look_at_removed});

    ReedEntity entity = reed_entity_create(world);
    *(int32_t *)reed_column_add(column, entity) = 42;
    reed_world_sync(world);
    if (destroys) {
        reed_entity_destroy(world, entity);
    } else {
        reed_column_remove(column, entity);
    }

    reed_world_sync(world);
    assert_null(reed_column_get(column, entity));
    reed_world_destroy(world);
    return sighting;
}

/// 10, 11, 13.
static void removal_can_be_delayed_for_listeners(void **state) {
    (void)state;
    assert_true(sight_removal(REED_TYPE(X), false, true).is_readable);

    Sighting ordinary = sight_removal(REED_TYPE(X), false, false);
    assert_false(ordinary.is_had || ordinary.is_readable);

    Sighting by_type = sight_removal(REED_TYPE(Slow), false, false);
    assert_true(!by_type.is_had && by_type.is_readable);

    Sighting by_world = sight_removal(REED_TYPE(X), true, false);
    assert_true(!by_world.is_had && by_world.is_readable);
}

static void add_slow_again(ReedContext context, ReedBatch batch) {
    REED_ADD(context.world, first_of(context, batch), Slow);
}

/// 12.
static void a_listener_can_add_a_delayed_component_back(void **state) {
    (void)state;
    ReedWorld *world = WORLD_WITH({"again", .aspect = *HAS_SLOW, .removed = add_slow_again});
    ReedEntity entity = create_with(world, REED_TYPE(Slow));
    reed_world_tick(world, 1);

    REED_REMOVE(world, entity, Slow);
    reed_world_tick(world, 1);
    assert_true(REED_HAS(world, entity, Slow));
    assert_int_equal(member_count(world, HAS_SLOW), 1);
    reed_world_destroy(world);
}

/// 15, 18, 25, 26.
static void a_new_subscription_holds_the_living_matches(void **state) {
    (void)state;
    ReedWorld *world = create_world((ReedWorldConfig){0});
    ReedEntity pairs[5];
    reed_entity_create_many(reed_archetype_create(world, (ReedTypeSet){0}), 2, NULL);
    reed_entity_create_many(reed_archetype_create(world, (ReedTypeSet){REED_TYPE(X), REED_TYPE(Y)}),
                            5, pairs);
    reed_entity_create_many(reed_archetype_create(world, (ReedTypeSet){REED_TYPE(X)}), 8, NULL);
    reed_entity_destroy(world, pairs[4]);

    ReedAspect only_x = {.all = {REED_TYPE(X)}, .exclude = {REED_TYPE(Y)}};
    assert_int_equal(member_count(world, HAS_X), 12);
    assert_int_equal(member_count(world, &only_x), 8);
    assert_int_equal(member_count(world, ANYTHING), 14);
    assert_int_equal(member_count(world, &(ReedAspect){.exclude = {REED_TYPE(X)}}), 2);

    Heard late = {0};
    listen_to(world, &only_x, &late);
    assert_heard(late, 8, 0);

    REED_REMOVE(world, pairs[0], Y);
    reed_world_sync(world);
    assert_heard(late, 9, 0);
    reed_world_destroy(world);
}

static void create_a_y(ReedContext context, ReedBatch batch) {
    (void)batch;
    create_with(context.world, REED_TYPE(Y));
}

/// 17.
static void what_a_listener_creates_joins_the_same_sync(void **state) {
    (void)state;
    ReedWorld *world = WORLD_WITH({"heir", .aspect = *HAS_X, .removed = create_a_y});
    Heard of_y = {0};
    listen_to(world, HAS_Y, &of_y);
    ReedEntity entity = create_with(world, REED_TYPE(X));
    reed_world_sync(world);

    reed_entity_destroy(world, entity);
    reed_world_sync(world);
    assert_heard(of_y, 1, 0);
    reed_world_destroy(world);
}

static void transmute_edit_and_destroy(ReedContext context, ReedBatch batch) {
    static const ReedTransmuter add_y = {.add = {REED_TYPE(Y)}};
    ReedEntity entity = first_of(context, batch);
    reed_entity_transmute(context.world, entity, &add_y);
    REED_ADD(context.world, entity, Slow);
    reed_entity_destroy(context.world, entity);
    reed_entity_transmute(context.world, entity, &add_y);
}

/// 20, 21.
static void no_edit_revives_a_destroyed_entity(void **state) {
    (void)state;
    ReedWorld *world = WORLD_WITH({"end", .aspect = *HAS_X, .process = transmute_edit_and_destroy});
    Heard heard = {0};
    listen_to(world, &(ReedAspect){.one = {REED_TYPE(Y), REED_TYPE(Slow)}}, &heard);

    ReedEntity entity = create_with(world, REED_TYPE(X));
    reed_world_tick(world, 1);
    assert_false(reed_entity_is_alive(world, entity));
    assert_heard(heard, 0, 0);
    reed_world_destroy(world);
}

static void count_and_destroy(ReedContext context, ReedBatch batch) {
    count_inserted(context, batch);
    reed_entity_destroy(context.world, first_of(context, batch));
}

static void count_and_edit(ReedContext context, ReedBatch batch) {
    count_removed(context, batch);
    REED_ADD(context.world, first_of(context, batch), Y);
}

/// 22.
static void an_entity_destroyed_by_a_listener_is_not_inserted_again(void **state) {
    (void)state;
    Heard heard = {0};
    ReedWorld *world = WORLD_WITH({"fickle", .self = &heard, .aspect = *HAS_X,
                                   .inserted = count_and_destroy, .removed = count_and_edit});
    create_with(world, REED_TYPE(X));
    reed_world_tick(world, 1);
    reed_world_tick(world, 1);
    assert_heard(heard, 1, 1);
    reed_world_destroy(world);
}

static void pausing_keeps_members_and_suspending_does_not(void **state) {
    (void)state;
    Tally tally = {0};
    ReedWorld *world = WORLD_WITH(tally_system(&tally, HAS_X));
    ReedEntity entities[4];
    reed_entity_create_many(reed_archetype_create(world, (ReedTypeSet){REED_TYPE(X)}), 4, entities);
    reed_world_sync(world);

    reed_entity_set_paused(world, entities[0], true);
    reed_entity_set_suspended(world, entities[1], true);
    reed_column_set_enabled(REED_COLUMN(world, X), entities[2], false);
    reed_world_tick(world, 1);
    assert_int_equal(tally.processed, 1);
    assert_heard(tally.heard, 4, 2);
    assert_int_equal(member_count(world, &(ReedAspect){{REED_TYPE(X)}, .include_inactive = true}),
                     4);

    reed_world_destroy(world);
    assert_heard(tally.heard, 4, 4);
}

int main(void) {
    static const struct CMUnitTest tests[] = {
        cmocka_unit_test(members_change_only_between_systems),
        cmocka_unit_test(adding_again_gives_a_new_component_and_one_insertion),
        cmocka_unit_test(what_is_undone_before_a_sync_is_not_heard),
        cmocka_unit_test(a_later_system_hears_before_it_runs),
        cmocka_unit_test(archetypes_edits_and_transmuters_agree),
        cmocka_unit_test(equal_aspects_share_a_subscription),
        cmocka_unit_test(removal_can_be_delayed_for_listeners),
        cmocka_unit_test(a_listener_can_add_a_delayed_component_back),
        cmocka_unit_test(a_new_subscription_holds_the_living_matches),
        cmocka_unit_test(what_a_listener_creates_joins_the_same_sync),
        cmocka_unit_test(no_edit_revives_a_destroyed_entity),
        cmocka_unit_test(an_entity_destroyed_by_a_listener_is_not_inserted_again),
        cmocka_unit_test(pausing_keeps_members_and_suspending_does_not),
    };
    return RUN_TESTS(tests);
}
