// Changing, pushing and popping scenes, kept entities, and loading in the background.
#include "journal.h"

#include <reed/clock.h>
#include <reed/hash.h>
#include <reed/rank.h>
#include <reed/transform.h>

static Fixture open_level_one(Journal *journal) {
    Fixture fixture = journal_open(journal);
    write_entities("scenes/one.scene.json", "{'name': 'One', 'components': {'glow': {}}}");
    write_entities("scenes/two.scene.json", "{'name': 'Two', 'components': {'glow': {}}}");
    assert_true(reed_scene_change(fixture.world, "one", NULL, NULL));
    journal_take(journal);
    return fixture;
}

static uint32_t stack_height(const Fixture *fixture) {
    uint32_t count;
    reed_scene_stack(fixture->world, &count);
    return count;
}

static void only_the_top_scene_runs(void **state) {
    (void)state;
    Journal journal;
    Fixture fixture = open_level_one(&journal);
    ReedWorld *world = fixture.world;
    ReedEntity one = fixture_find(&fixture, "One");

    assert_true(reed_scene_push(world, "scenes/two.scene.json", "{\"door\": 2}", NULL));
    assert_journal(&journal, "init:Two awake:Two enable:Two start:Two");
    assert_string_equal(journal_tick(&journal, &fixture), "update:Two late:Two");
    assert_true(reed_entity_is_active(world, one) && reed_entity_is_paused(world, one));
    assert_non_null(reed_column_get_active(REED_COLUMN(world, Glow), one.index));
    assert_same_entity(fixture_find(&fixture, "One"), one);

    uint32_t count;
    const ReedSceneInfo *stack = reed_scene_stack(world, &count);
    assert_int_equal(count, 2);
    assert_int_equal(reed_entity_scene(world, one).id, stack[0].scene.id);
    assert_int_equal(reed_scene_top(world).id, stack[1].scene.id);
    assert_string_equal(reed_name_text(stack[1].arguments), "{\"door\": 2}");

    reed_scene_pop(world);
    assert_journal(&journal, "disable:Two destroy:Two changed:One");
    assert_string_equal(journal_tick(&journal, &fixture), "update:One late:One");

    reed_scene_pop(world);
    reed_scene_pop(world);
    assert_int_equal(reed_scene_top(world).id, 0);
    assert_string_equal(journal_close(&journal, &fixture), "disable:One destroy:One");
}

static void a_paused_scene_is_searched_last_and_can_be_unloaded(void **state) {
    (void)state;
    Journal journal;
    Fixture fixture = open_level_one(&journal);
    ReedEntity below = fixture_find(&fixture, "One");
    assert_true(reed_scene_push(fixture.world, "one", NULL, NULL));
    ReedEntity above = fixture_find(&fixture, "One");
    assert_false(reed_entity_equal(above, below));

    ReedEntityArray found = {0};
    reed_scene_find_all(fixture.world, REED_TYPE(Glow), &found);
    assert_int_equal(found.count, 1);
    REED_ARRAY_FREE(&found);

    journal_take(&journal);
    reed_scene_unload(fixture.world, reed_entity_scene(fixture.world, below));
    assert_string_equal(journal_tick(&journal, &fixture),
                        "disable:One destroy:One update:One late:One");
    assert_true(reed_entity_is_alive(fixture.world, above));
    assert_int_equal(stack_height(&fixture), 1);
    journal_close(&journal, &fixture);
}

static void change_to_next_level(ReedContext context, ReedEntity entity) {
    (void)entity;
    const char *next = reed_name_text(reed_scene_next_level(context.world));
    assert_true(reed_scene_change(context.world, next, NULL, NULL));
    assert_true(reed_entity_is_null(reed_scene_find(context.world, "Two")));
}

static void a_kept_entity_hears_of_the_change_once_the_new_scene_has_started(void **state) {
    (void)state;
    Journal journal;
    Fixture fixture = open_level_one(&journal);
    ReedWorld *world = fixture.world;
    ReedEntity one = fixture_find(&fixture, "One");
    ReedEntity kept = reed_scene_create_entity(world, &(ReedEntityDesc){"Kept", .parent = one});
    ReedEntity child = reed_scene_create_entity(world, &(ReedEntityDesc){"Child", .parent = kept});
    REED_WRITE(world, one, ReedTransform)->position.x = 4;
    REED_ADD(world, kept, Body);
    REED_ADD(world, kept, Follow)->target = one;
    reed_entity_keep_across_scenes(world, kept);
    journal_tick(&journal, &fixture);

    journal_react(&journal, "update:One", change_to_next_level);
    assert_string_equal(journal_tick(&journal, &fixture),
                        "update:One update:Kept late:One late:Kept disable:One destroy:One "
                        "init:Two awake:Two enable:Two start:Two changed:Kept");
    assert_false(reed_entity_is_alive(world, REED_GET(world, kept, Follow)->target));
    assert_int_equal(reed_entity_scene(world, child).id, 0);
    assert_near(fixture_position(&fixture, "Child").x, 4, 0);
    assert_int_equal(reed_scene_next_level(world).id, 0);

    assert_true(reed_scene_push(world, "one", NULL, NULL));
    assert_string_equal(journal_tick(&journal, &fixture),
                        "init:One awake:One enable:One start:One changed:Kept "
                        "update:One update:Kept late:One late:Kept");
    journal_close(&journal, &fixture);
}

static void leave_an_heir(ReedContext context, ReedEntity entity) {
    (void)entity;
    REED_ADD(context.world, reed_scene_create_entity(context.world, &(ReedEntityDesc){"Heir"}),
             Glow);
}

static void what_is_created_as_a_scene_ends_goes_with_it(void **state) {
    (void)state;
    Journal journal;
    Fixture fixture = open_level_one(&journal);
    journal_react(&journal, "destroy:One", leave_an_heir);
    assert_true(reed_scene_change(fixture.world, "two", NULL, NULL));
    assert_journal(&journal, "disable:One destroy:One init:Two awake:Two enable:Two start:Two");
    assert_int_equal(reed_bitset_count(reed_world_entities(fixture.world)), 1);
    journal_close(&journal, &fixture);
}

static void restart(ReedContext context, ReedEntity entity) {
    (void)entity;
    ++*(uint32_t *)context.self;
    assert_true(reed_scene_change(context.world, "main.scene.json", NULL, NULL));
}

static void a_scene_that_changes_to_itself_does_so_once_a_tick(void **state) {
    (void)state;
    uint32_t count = 0;
    Fixture fixture = fixture_open();
    reed_lifecycle_add(fixture.world, &(ReedLifecycle){REED_TYPE(Glow), &count, .start = restart});
    fixture_load(&fixture, "{'components': {'glow': {}}}");
    reed_world_tick(fixture.world, TICK);
    reed_world_tick(fixture.world, TICK);
    assert_int_equal(count, 3);
    fixture_close(&fixture);
}

static void a_scene_too_large_for_its_world_is_a_problem(void **state) {
    (void)state;
    Fixture fixture = fixture_open_with((ReedWorldConfig){.entity_limit = 4096});
    reed_entity_create_many(reed_archetype_create(fixture.world, (ReedTypeSet){0}), 4096, NULL);
    write_entities("a.scene.json", "{}");
    assert_false(reed_scene_change(fixture.world, "a.scene.json", NULL, &fixture.problems));
    assert_contains(fixture_problems(&fixture), "a.scene.json:0:0: the world is full");
    fixture_close(&fixture);
}

/// `user` is the path of the one asset that is still loading.
static bool load_asset(void *user, const ReedAssetUse *use) {
    return use->path.id != ((const ReedName *)user)->id;
}

static float wait_for_progress(const Fixture *fixture, const char *path, float wanted) {
    float progress = 0;
    for (int i = 0; i < 30000 && progress < wanted; i++) {
        float next = reed_scene_progress(fixture->world, path);
        assert_true(next >= progress);
        progress = next;
        reed_world_tick(fixture->world, TICK);
        reed_clock_sleep(0.001);
    }
    return progress;
}

static void write_large_level(void) {
    ReedText text = {0};
    for (int i = 0; i < 20000; i++) {
        reed_text_add(&text, "{'prefab': 'p.prefab.json'},");
    }
    reed_text_add(&text, "{'name': 'Last', 'components': {'look': {'model': 'a.glb'}}}");
    write_entities("scenes/two.scene.json", text.text);
    write_entities("p.prefab.json", "{'components': {'look': {'model': 'b.glb'}}}");
    reed_text_free(&text);
}

static void a_scene_loads_in_the_background_with_progress(void **state) {
    (void)state;
    write_large_level();
    uint64_t hashes[2];
    for (int preloads = false; preloads <= true; preloads++) {
        Fixture fixture = fixture_open();
        ReedName loading = reed_name("b.glb");
        reed_scene_set_asset_loader(fixture.world, load_asset, &loading);
        assert_near(reed_scene_progress(fixture.world, "two"), 0, 0);

        if (preloads) {
            reed_scene_preload(fixture.world, "two");
            assert_near(wait_for_progress(&fixture, "two", 0.5f), 0.625, 1e-6);
            loading = (ReedName){0};
            assert_near(reed_scene_progress(fixture.world, "two"), 1, 0);
            assert_true(reed_file_remove("scenes/two.scene.json", NULL));
        }

        assert_true(reed_scene_change(fixture.world, "scenes/two.scene.json", NULL, NULL));
        fixture_find(&fixture, "Last");
        hashes[preloads] =
            reed_hash_bytes(fixture_saved(&fixture), strlen(fixture_saved(&fixture)), 0);
        fixture_close(&fixture);
    }
    assert_int_equal(hashes[0], hashes[1]);
}

static void a_preload_can_fail_or_be_abandoned(void **state) {
    (void)state;
    write_large_level();
    Fixture fixture = fixture_open();
    write_entities("bad.scene.json", "{'active': 1}");
    reed_scene_preload(fixture.world, "bad.scene.json");
    assert_near(wait_for_progress(&fixture, "bad.scene.json", 1), 1, 0);
    assert_false(reed_scene_push(fixture.world, "bad.scene.json", NULL, &fixture.problems));
    assert_contains(fixture_problems(&fixture), "bad.scene.json:2:12: ");

    reed_scene_preload(fixture.world, "two");
    reed_scene_cancel_preload(fixture.world, "two");
    assert_near(reed_scene_progress(fixture.world, "two"), 0, 0);
    reed_scene_preload(fixture.world, "two");
    fixture_close(&fixture);
}

static void entities_rank_by_scene_and_by_their_order_in_the_file(void **state) {
    (void)state;
    Fixture fixture = fixture_open();
    ReedWorld *world = fixture.world;
    fixture_load(&fixture, "{'name': 'A'}, {'name': 'B'}, {'name': 'Kept'}");
    reed_entity_keep_across_scenes(world, fixture_find(&fixture, "Kept"));
    write_entities("top.scene.json", "{'name': 'C'}");
    assert_true(reed_scene_push(world, "top.scene.json", NULL, NULL));

    ReedEntity b = fixture_find(&fixture, "B");
    assert_int_equal(reed_entity_scene_height(world, b), 1);
    assert_int_equal(reed_entity_scene_height(world, fixture_find(&fixture, "C")), 2);
    assert_int_equal(reed_entity_scene_height(world, fixture_find(&fixture, "Kept")), 2);
    assert_true(reed_entity_order(world, fixture_find(&fixture, "A")) <
                reed_entity_order(world, b));
    fixture_close(&fixture);
}

static ReedEntity preload_and_spawn(Fixture *fixture) {
    reed_scene_preload(fixture->world, "town.scene.json");
    assert_true(reed_scene_change(fixture->world, "town.scene.json", NULL, NULL));
    fixture_find(fixture, "main/left/bulb");

    ReedEntity lamp = reed_prefab_spawn(fixture->world, "lamp.prefab.json", REED_NO_ENTITY, NULL);
    reed_entity_keep_across_scenes(fixture->world, lamp);
    return lamp;
}

/// Each copy of a prefab would have a block of indices to itself.
static void preloading_again_keeps_no_second_copy_of_a_prefab(void **state) {
    (void)state;
    Fixture fixture = fixture_open();
    write_sample_prefabs();
    write_entities("town.scene.json", "{'id': 'main', 'prefab': 'street.prefab.json'}");
    ReedEntity first = preload_and_spawn(&fixture);
    assert_int_equal(preload_and_spawn(&fixture).index, first.index + 3);

    write_entities("lamp.prefab.json", "{'id': 'lamp'}, {'id': 'bulb', 'name': 'New'}");
    ReedEntity bulb = reed_entity_first_child(fixture.world, preload_and_spawn(&fixture));
    assert_string_equal(reed_name_text(reed_entity_name(fixture.world, bulb)), "New");
    fixture_close(&fixture);
}

static void checking_needs_no_list_of_problems(void **state) {
    (void)state;
    Fixture fixture = fixture_open();
    write_entities("good.scene.json", "{'active': true}");
    write_entities("bad.scene.json", "{'active': 1}");
    assert_true(reed_scene_check_in(fixture.world, "good.scene.json", NULL, NULL));
    assert_false(reed_scene_check_in(fixture.world, "bad.scene.json", NULL, NULL));
    fixture_close(&fixture);
}

int main(void) {
    static const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_the_top_scene_runs),
        cmocka_unit_test(entities_rank_by_scene_and_by_their_order_in_the_file),
        cmocka_unit_test(a_paused_scene_is_searched_last_and_can_be_unloaded),
        cmocka_unit_test(a_kept_entity_hears_of_the_change_once_the_new_scene_has_started),
        cmocka_unit_test(what_is_created_as_a_scene_ends_goes_with_it),
        cmocka_unit_test(a_scene_that_changes_to_itself_does_so_once_a_tick),
        cmocka_unit_test(a_scene_too_large_for_its_world_is_a_problem),
        cmocka_unit_test(a_scene_loads_in_the_background_with_progress),
        cmocka_unit_test(a_preload_can_fail_or_be_abandoned),
        cmocka_unit_test(preloading_again_keeps_no_second_copy_of_a_prefab),
        cmocka_unit_test(checking_needs_no_list_of_problems),
    };
    return RUN_TESTS(tests);
}
