// Entities, columns, watches and labels. Numbers are those of artemis-odb's behaviours.
#include "fixture.h"

/// 27 and 28, where Reed differs by having generations.
static void a_stale_entity_is_detected(void **state) {
    (void)state;
    ReedWorld *world = create_world((ReedWorldConfig){0});
    ReedEntity old = create_with(world, REED_TYPE(X));
    reed_entity_destroy(world, old);
    assert_false(reed_entity_is_alive(world, old));
    assert_int_not_equal(reed_entity_create(world).index, old.index);

    reed_world_tick(world, 1);
    ReedEntity heir = reed_entity_create(world);
    assert_int_equal(heir.index, old.index);
    assert_false(REED_HAS(world, heir, X));
    REED_ADD(world, heir, X);

    ReedEntity unusable[] = {old, REED_NO_ENTITY, {5, 1}, {UINT32_MAX, 1}};
    for (size_t i = 0; i < REED_COUNT(unusable); i++) {
        assert_false(reed_entity_is_alive(world, unusable[i]));
        assert_null(REED_GET(world, unusable[i], X));
        assert_null(REED_ADD(world, unusable[i], Y));
        REED_REMOVE(world, unusable[i], X);
        reed_entity_destroy(world, unusable[i]);
    }
    assert_true(reed_entity_is_alive(world, heir) && REED_HAS(world, heir, X));
    reed_world_destroy(world);
}

/// 29.
static void adding_or_removing_twice_changes_nothing(void **state) {
    (void)state;
    ReedWorld *world = create_world((ReedWorldConfig){0});
    ReedEntity entity = reed_entity_create(world);
    X *x = REED_ADD(world, entity, X);
    assert_int_equal(x->value, 7);
    x->value = 8;

    assert_ptr_equal(REED_ADD(world, entity, X), x);
    REED_REMOVE(world, entity, Y);
    assert_int_equal(REED_GET(world, entity, X)->value, 8);
    assert_vec3_near(REED_ADD(world, entity, Y)->place, reed_vec3(1, 2, 3), 0);
    assert_string_equal(reed_name_text(REED_ADD(world, entity, Slow)->label), "slow");
    reed_world_destroy(world);
}

static void like_entities_get_adjacent_indices(void **state) {
    (void)state;
    ReedWorld *world = create_world((ReedWorldConfig){0});
    ReedArchetype *common = reed_archetype_create(world, (ReedTypeSet){REED_TYPE(X)});
    ReedArchetype *rare = reed_archetype_create(world, (ReedTypeSet){REED_TYPE(Y)});
    const X *first = REED_GET(world, reed_entity_create_from(common), X);
    for (int i = 0; i < 128; i++) {
        reed_entity_create_from(rare);
        reed_entity_create_many(common, 1000, NULL);
    }

    const ReedBatches *batches =
        reed_subscription_batches(reed_world_subscribe(world, ALL(REED_TYPE(Y))));
    assert_int_equal(batches->count, 2);
    assert_true(!batches->items[0].indices && !batches->items[1].indices);
    assert_int_equal(member_count(world, ALL(REED_TYPE(X))), 128001);
    assert_ptr_equal(REED_GET(world, reed_entity_at(world, 0), X), first);
    reed_world_destroy(world);
}

static void a_full_world_refuses_entities(void **state) {
    (void)state;
    ReedWorld *world = create_world((ReedWorldConfig){.entity_limit = 4096});
    ReedArchetype *archetype = reed_archetype_create(world, (ReedTypeSet){REED_TYPE(X)});
    assert_false(reed_entity_create_many(archetype, 4097, NULL));
    assert_true(reed_entity_create_many(archetype, 4096, NULL));
    assert_true(reed_entity_is_null(reed_entity_create(world)));

    for (uint32_t i = 64; i < 128; i++) {
        reed_entity_destroy(world, reed_entity_at(world, i));
    }
    reed_world_sync(world);
    assert_int_equal(reed_world_room(world), 64);
    assert_int_equal(reed_entity_create(world).index, 64);
    reed_world_destroy(world);
}

static void a_type_can_be_made_at_run_time(void **state) {
    (void)state;
    static const double initial = 2.5;
    ReedField field = {"speed", .kind = REED_KIND_DOUBLE, .size = sizeof(double)};
    ReedType coin = {
        "coin",           .role = REED_ROLE_COMPONENT, .size = sizeof(double), .fields = &field,
        .field_count = 1, .initial = &initial};
    ReedType marker = {"marker", .role = REED_ROLE_COMPONENT};

    ReedWorld *world = create_world((ReedWorldConfig){0});
    assert_null(reed_world_find_column(world, reed_string("coin")));
    ReedEntity entity = create_with(world, &coin);
    assert_non_null(reed_column_add(reed_world_column(world, &marker), entity));

    const ReedColumn *column = reed_world_find_column(world, reed_string("Coin"));
    assert_near(*(const double *)reed_column_get(column, entity), 2.5, 0);
    assert_int_equal(member_count(world, ALL(&coin, &marker)), 1);
    reed_world_destroy(world);
}

static uint64_t take(ReedWatch *watch) {
    return reed_bitset_word(reed_watch_take(watch), 0);
}

static void a_watch_gathers_each_kind_of_change(void **state) {
    (void)state;
    ReedWorld *world = create_world((ReedWorldConfig){0});
    ReedColumn *column = REED_COLUMN(world, X);
    ReedEntity e[8];
    reed_entity_create_many(reed_archetype_create(world, (ReedTypeSet){REED_TYPE(X)}), 8, e);
    ReedWatch *eager = reed_watch_create(column);
    ReedWatch *lazy = reed_watch_create(column);
    assert_int_equal(take(eager) & take(lazy), 0xff);

    REED_GET(world, e[0], X);
    REED_ADD(world, e[0], Y);
    reed_world_tick(world, 1);
    assert_int_equal(take(eager), 0);

    REED_WRITE(world, e[1], X);
    REED_REMOVE(world, e[2], X);
    reed_column_set_enabled(column, e[3], false);
    assert_true(reed_watch_has(eager, 1) && !reed_watch_has(eager, 0));
    assert_int_equal(take(eager), 0x0e);

    reed_entity_set_suspended(world, e[4], true);
    reed_entity_destroy(world, e[5]);
    reed_column_write_batch(column, (ReedBatch){.first = 7, .count = 1});
    reed_world_sync(world);
    assert_int_equal(take(eager), 0xb0);
    assert_int_equal(take(lazy), 0xbe);

    for (uint32_t i = 0; i < 8; i++) {
        assert_int_equal(reed_column_get_active(column, i) != NULL, i < 2 || i > 5);
    }
    reed_world_destroy(world);
}

static void a_tag_names_one_entity(void **state) {
    (void)state;
    ReedWorld *world = create_world((ReedWorldConfig){0});
    ReedName player = reed_name("player");
    ReedEntity first = reed_entity_create(world);
    ReedEntity second = reed_entity_create(world);

    reed_entity_set_tag(world, first, player);
    reed_entity_set_tag(world, second, player);
    assert_true(reed_entity_equal(reed_world_tagged(world, player), second));
    assert_int_equal(reed_entity_tag(world, first).id, 0);

    reed_entity_set_tag(world, second, reed_name("ghost"));
    assert_true(reed_entity_is_null(reed_world_tagged(world, player)));

    reed_entity_destroy(world, second);
    assert_true(reed_entity_is_null(reed_world_tagged(world, reed_name("ghost"))));
    reed_world_sync(world);
    assert_int_equal(reed_entity_tag(world, reed_entity_create(world)).id, 0);
    reed_world_destroy(world);
}

static void a_group_holds_many_entities(void **state) {
    (void)state;
    ReedWorld *world = create_world((ReedWorldConfig){0});
    ReedName red = reed_name("red");
    ReedEntity entities[3];
    for (size_t i = 0; i < REED_COUNT(entities); i++) {
        entities[i] = reed_entity_create(world);
        reed_entity_set_in_group(world, entities[i], red, true);
    }

    reed_entity_set_in_group(world, entities[0], reed_name("blue"), true);
    reed_entity_set_in_group(world, entities[1], red, false);
    reed_entity_destroy(world, entities[2]);
    reed_world_sync(world);
    assert_int_equal(reed_bitset_count(reed_world_group(world, red)), 1);
    assert_true(reed_entity_is_in_group(world, entities[0], red));
    assert_true(reed_bitset_is_empty(reed_world_group(world, reed_name("green"))));

    uint32_t count;
    assert_string_equal(reed_name_text(reed_world_groups(world, &count)[0]), "blue");
    assert_int_equal(count, 2);
    reed_world_destroy(world);
}

static void the_hash_notices_each_kind_of_change(void **state) {
    (void)state;
    ReedWorld *world = create_world((ReedWorldConfig){0});
    ReedEntity entity = create_with(world, REED_TYPE(Slow));
    uint64_t hashes[9] = {reed_world_hash(world)};

    reed_world_tick(world, 1);
    hashes[1] = reed_world_hash(world);
    REED_WRITE(world, entity, Slow)->label = reed_name("quick");
    hashes[2] = reed_world_hash(world);
    reed_column_set_enabled(REED_COLUMN(world, Slow), entity, false);
    hashes[3] = reed_world_hash(world);
    reed_entity_set_suspended(world, entity, true);
    hashes[4] = reed_world_hash(world);
    reed_entity_set_paused(world, entity, true);
    hashes[5] = reed_world_hash(world);
    reed_entity_set_tag(world, entity, reed_name("a"));
    hashes[6] = reed_world_hash(world);
    reed_entity_set_in_group(world, entity, reed_name("a"), true);
    hashes[7] = reed_world_hash(world);
    reed_entity_create(world);
    hashes[8] = reed_world_hash(world);

    for (size_t i = 0; i < REED_COUNT(hashes); i++) {
        for (size_t j = 0; j < i; j++) {
            assert_int_not_equal(hashes[i], hashes[j]);
        }
    }
    reed_world_destroy(world);
}

/// Run as a process of its own, under a limit on memory.
static int fill_a_large_world(void) {
    ReedWorld *world = create_world((ReedWorldConfig){0});
    reed_entity_create_many(reed_archetype_create(world, (ReedTypeSet){REED_TYPE(X)}), 2000000,
                            NULL);
    bool has_rare = REED_ADD(world, reed_entity_at(world, 1999999), Slow);
    reed_world_tick(world, 1);
    reed_world_destroy(world);
    return has_rare ? 0 : 1;
}

/// The entities and X take 16 MB, and the whole of Slow's column would take 48 more.
static void a_rare_component_commits_little_memory(void **state) {
    (void)state;
#ifndef REED_SANITIZED
    const char *program = REED_BUILD_FOLDER "/tests/bin/test_entity";
    assert_int_equal(RUN("sh", "-c", "ulimit -d 30000 && exec \"$0\" --fill", program).status, 0);
#else
    assert_int_equal(fill_a_large_world(), 0);
#endif
}

int main(int count, char **arguments) {
    if (count == 2 && strcmp(arguments[1], "--fill") == 0) {
        return fill_a_large_world();
    }

    static const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_stale_entity_is_detected),
        cmocka_unit_test(adding_or_removing_twice_changes_nothing),
        cmocka_unit_test(like_entities_get_adjacent_indices),
        cmocka_unit_test(a_full_world_refuses_entities),
        cmocka_unit_test(a_type_can_be_made_at_run_time),
        cmocka_unit_test(a_watch_gathers_each_kind_of_change),
        cmocka_unit_test(a_tag_names_one_entity),
        cmocka_unit_test(a_group_holds_many_entities),
        cmocka_unit_test(the_hash_notices_each_kind_of_change),
        cmocka_unit_test(a_rare_component_commits_little_memory),
    };
    return RUN_TESTS(tests);
}
