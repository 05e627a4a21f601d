// Prefab instances, overrides, spawning, and what can go wrong with them.
#include "fixture.h"

static Fixture open_with_prefabs(void) {
    write_sample_prefabs();
    return fixture_open();
}

static void expect_glow(const Fixture *fixture, const char *id, float range, float power) {
    const Glow *glow = REED_GET(fixture->world, fixture_find(fixture, id), Glow);
    assert_near(glow->range, range, 0);
    assert_near(glow->power, power, 0);
}

static void an_instance_overrides_field_by_field_in_any_key_order(void **state) {
    (void)state;
    Fixture fixture = open_with_prefabs();
    fixture_load(&fixture,
                 "{'id': 'a', 'prefab': 'lamp.prefab.json', 'components': {'glow': {'range': 4}}},"
                 "{'overrides': {'bulb': {'glow': {'power': 9}, 'rigid_body': {}}},"
                 " 'components': {'glow': {'power': 8}, 'follow': null}, 'name': 'Mine',"
                 " 'prefab': '.\\\\lamp.prefab.json', 'id': 'b'}");

    expect_glow(&fixture, "a", 4, 3);
    expect_glow(&fixture, "a/bulb", 5, 6);
    expect_glow(&fixture, "b", 2, 8);
    expect_glow(&fixture, "b/bulb", 5, 9);
    assert_same_entity(fixture_find(&fixture, "Lamp"), fixture_find(&fixture, "a"));
    assert_same_entity(fixture_find(&fixture, "Mine"), fixture_find(&fixture, "b"));
    assert_true(REED_HAS(fixture.world, fixture_find(&fixture, "b/bulb"), Body));
    assert_false(REED_HAS(fixture.world, fixture_find(&fixture, "b"), Follow));
    assert_int_equal(reed_bitset_count(reed_world_group(fixture.world, reed_name("lamps"))), 2);
    fixture_close(&fixture);
}

static void prefabs_nest_and_the_outermost_override_wins(void **state) {
    (void)state;
    Fixture fixture = open_with_prefabs();
    ReedWorld *world = fixture.world;
    fixture_load(&fixture, "{'id': 'flag', 'parent': 's/right/bulb'},"
                           "{'id': 's', 'prefab': 'street.prefab.json', 'overrides': {"
                           "  'right/bulb': {'glow': {'power': 1}}, 'left/bulb': null,"
                           "  'right/#2': {'name': 'Bat', 'active': false},"
                           "  'left': {'follow': {'target': 'flag'}}}}");

    expect_glow(&fixture, "s/right/bulb", 7, 1);
    assert_vec3_near(fixture_position(&fixture, "flag"), reed_vec3(8, 3, 0), 0);
    assert_same_entity(REED_GET(world, fixture_find(&fixture, "s"), Follow)->target,
                       fixture_find(&fixture, "s/right/bulb"));
    assert_same_entity(REED_GET(world, fixture_find(&fixture, "s/left"), Follow)->target,
                       fixture_find(&fixture, "flag"));

    assert_false(reed_entity_is_active(world, fixture_find(&fixture, "Bat")));
    assert_true(reed_entity_is_null(reed_scene_find(world, "s/left/bulb")));
    assert_true(reed_entity_is_null(reed_scene_find(world, "Moth")));
    assert_contains(fixture_dump(&fixture), "\"parent\": \"s/right/bulb\"");
    fixture_close(&fixture);
}

static void each_spawn_refers_to_its_own_entities(void **state) {
    (void)state;
    Fixture fixture = open_with_prefabs();
    ReedWorld *world = fixture.world;
    fixture_load(&fixture, "{'id': 'hill', 'active': false, 'components': {"
                           "  'transform': {'position': [0, 10, 0]}}}");
    ReedEntity parents[] = {REED_NO_ENTITY, fixture_find(&fixture, "hill")};

    for (size_t i = 0; i < REED_COUNT(parents); i++) {
        ReedEntity lamp = reed_prefab_spawn(world, "lamp.prefab.json", parents[i], NULL);
        ReedEntity bulb = reed_entity_find_child(world, lamp, "bulb");
        assert_near(reed_entity_world_transform(world, bulb).origin.y, 3 + 10 * i, 0);
        assert_int_equal(reed_entity_is_active(world, bulb), i == 0);
        assert_int_equal(reed_entity_scene(world, bulb).id, reed_scene_top(world).id);

        uint32_t count;
        const Follow *follow = REED_GET(world, lamp, Follow);
        const ReedEntity *friends = reed_list_items(follow->friends, sizeof(ReedEntity), &count);
        const Stop *route = reed_list_items(follow->route, sizeof(Stop), &count);
        assert_same_entity(follow->target, bulb);
        assert_same_entity(friends[0], lamp);
        assert_same_entity(friends[1], REED_NO_ENTITY);
        assert_same_entity(friends[2], bulb);
        assert_same_entity(route->place, bulb);
    }

    reed_entity_destroy(world, parents[1]);
    assert_true(reed_entity_is_null(
        reed_prefab_spawn(world, "lamp.prefab.json", parents[1], &fixture.problems)));
    assert_contains(fixture_problems(&fixture), "has been destroyed");
    fixture_close(&fixture);
}

static void a_prefab_is_read_once_until_it_is_forgotten(void **state) {
    (void)state;
    Fixture fixture = open_with_prefabs();
    ReedWorld *world = fixture.world;
    reed_prefab_spawn(world, "lamp.prefab.json", REED_NO_ENTITY, NULL);
    write_entities("lamp.prefab.json", "{'name': 'Torch'}");

    ReedEntity second = reed_prefab_spawn(world, "./lamp.prefab.json", REED_NO_ENTITY, NULL);
    assert_string_equal(reed_name_text(reed_entity_name(world, second)), "Lamp");
    reed_prefab_forget_all(world);
    ReedEntity third = reed_prefab_spawn(world, "lamp.prefab.json", REED_NO_ENTITY, NULL);
    assert_string_equal(reed_name_text(reed_entity_name(world, third)), "Torch");
    fixture_close(&fixture);
}

static const char *problems_of(Fixture *fixture, const char *path, const char *entities) {
    write_entities(path, entities);
    assert_false(reed_scene_check(fixture->project, reed_world_types(fixture->world), path,
                                  &fixture->problems, NULL));
    return fixture_problems(fixture);
}

static void a_cycle_names_the_chain(void **state) {
    (void)state;
    Fixture fixture = fixture_open();
    write_entities("a.prefab.json", "{}, {'prefab': 'b.prefab.json'}");
    write_entities("b.prefab.json", "{'name': 'B', 'prefab': 'a.prefab.json'}");
    const char *expected =
        quoted("b.prefab.json:2:25: entity 'B' cannot use the prefab 'a.prefab.json': it contains "
               "itself: a.prefab.json -> b.prefab.json -> a.prefab.json\n");

    assert_string_equal(problems_of(&fixture, "s.scene.json",
                                    "{'prefab': 'a.prefab.json'}, {'prefab': 'a.prefab.json'}"),
                        expected);
    reed_prefab_spawn(fixture.world, "a.prefab.json", REED_NO_ENTITY, &fixture.problems);
    assert_string_equal(fixture_problems(&fixture), expected);
    fixture_close(&fixture);
}

static void each_fault_is_reported_once_with_its_cause(void **state) {
    (void)state;
    Fixture fixture = open_with_prefabs();
    const char *missing = problems_of(&fixture, "s.scene.json",
                                      "{'id': 'a', 'prefab': 'lmp.prefab.json', 'overrides': {}},"
                                      "{'parent': 'a/bulb'}");
    assert_contains(missing, quoted("s.scene.json:2:23: entity 'a' cannot use the prefab"));
    assert_string_equal(strstr(missing, "; did"), quoted("; did you mean 'lamp.prefab.json'?\n"));

    assert_string_equal(problems_of(&fixture, "s.scene.json",
                                    "{'prefab': 'lamp.prefab.json', 'overrides': {'blb': {}}}"),
                        quoted("s.scene.json:2:46: this entity overrides 'blb', which is no id in "
                               "lamp.prefab.json; did you mean 'bulb'?\n"));
    assert_contains(problems_of(&fixture, "s.scene.json",
                                "{'id': 'a', 'prefab': 'lamp.prefab.json', 'parent': 'a/bulb'}"),
                    "a -> a/bulb -> a\n");
    assert_contains(problems_of(&fixture, "s.scene.json", "{'prefab': '../x.prefab.json'}"),
                    "leads out of the project");
    assert_contains(problems_of(&fixture, "p.prefab.json", ""), "needs at least one entity");
    assert_contains(problems_of(&fixture, "p.prefab.json", "{'parent': 'b'}, {'id': 'b'}"),
                    "is its root, and cannot have a parent");
    fixture_close(&fixture);
}

/// Prefab N holds `width` instances of prefab N - 1.
static void write_tower(int height, int width) {
    write_entities("0.prefab.json", "{}");
    for (int i = 1; i <= height; i++) {
        const char *entities = "{}";
        for (int j = 0; j < width; j++) {
            entities = test_format("%s, {'prefab': '%d.prefab.json'}", entities, i - 1);
        }
        write_entities(test_format("%d.prefab.json", i), entities);
    }
}

static void absurd_nesting_and_growth_are_refused(void **state) {
    (void)state;
    Fixture fixture = fixture_open();
    write_tower(70, 1);
    assert_contains(problems_of(&fixture, "s.scene.json", "{'prefab': '70.prefab.json'}"),
                    "nested more than 64 deep");
    assert_contains(problems_of(&fixture, "s.scene.json",
                                "{'prefab': '40.prefab.json'}, {'prefab': '70.prefab.json'}"),
                    "nested more than 64 deep");

    write_tower(12, 10);
    assert_contains(problems_of(&fixture, "s.scene.json", "{'prefab': '12.prefab.json'}"),
                    "this prefab has more than 250000 entities");
    fixture_close(&fixture);
}

int main(void) {
    static const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_instance_overrides_field_by_field_in_any_key_order),
        cmocka_unit_test(prefabs_nest_and_the_outermost_override_wins),
        cmocka_unit_test(each_spawn_refers_to_its_own_entities),
        cmocka_unit_test(a_prefab_is_read_once_until_it_is_forgotten),
        cmocka_unit_test(a_cycle_names_the_chain),
        cmocka_unit_test(each_fault_is_reported_once_with_its_cause),
        cmocka_unit_test(absurd_nesting_and_growth_are_refused),
    };
    return RUN_TESTS(tests);
}
