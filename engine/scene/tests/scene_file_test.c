// Reading scenes, sound and broken, and dumping them.
#include "fixture.h"

#include <reed/scene_review.h>

#include <reed/json_tree.h>

static void loads_entities_in_a_hierarchy(void **state) {
    (void)state;
    Fixture fixture = fixture_open();
    fixture_load(&fixture,
                 "{'name': 'Lamp', 'parent': 'c1', 'components': {"
                 "  'transform': {'position': [1, 0, 0]}, 'glow': {'range': 4}}},"
                 "{'id': 'c1', 'name': 'Crate', 'components': {'transform': {"
                 "  'position': [0, 5, 0], 'rotation': [0, 90, 0], 'scale': [2, 2, 2]}}}");

    ReedEntity lamp = fixture_find(&fixture, "Lamp");
    assert_same_entity(reed_entity_parent(fixture.world, lamp), fixture_find(&fixture, "Crate"));
    assert_vec3_near(fixture_position(&fixture, "Lamp"), reed_vec3(0, 5, -2), 1e-5);
    assert_near(REED_GET(fixture.world, lamp, Glow)->range, 4, 0);
    assert_near(REED_GET(fixture.world, lamp, Glow)->power, 1, 0);
    fixture_close(&fixture);
}

static void dumps_every_field(void **state) {
    (void)state;
    Fixture fixture = fixture_open();
    fixture_load(&fixture, "{'id': 'a', 'name': 'A', 'active': false, 'components': {"
                           "  'transform': {'position': [1, 2, 3]}}},"
                           "{'name': 'B', 'parent': 'a', 'components': {"
                           "  'glow': {}, 'follow': {'target': 'a'}}}");
    reed_world_tick(fixture.world, TICK);

    ReedArena arena = {0};
    ReedJsonValue *dump = reed_json_parse("", reed_string(fixture_dump(&fixture)), &arena, NULL);
    assert_near(reed_json_member(dump, "tick")->number, 1, 0);
    assert_int_equal(reed_json_member(dump, "hash")->string.length, 16);

    ReedJsonValue *entities = reed_json_member(dump, "entities");
    ReedJsonValue *b = reed_json_item(entities, 1);
    ReedJsonValue *components = reed_json_member(b, "components");
    assert_int_equal(entities->count, 2);
    assert_int_equal(reed_json_member(entities->items, "parent")->kind, REED_JSON_NULL);
    assert_string_equal(reed_json_member(b, "id")->string.text, "#1");
    assert_string_equal(reed_json_member(b, "name")->string.text, "B");
    assert_string_equal(reed_json_member(b, "parent")->string.text, "a");
    assert_false(reed_json_member(b, "active")->boolean);
    assert_near(reed_json_item(reed_json_member(b, "world_position"), 2)->number, 3, 0);

    assert_int_equal(components->count, 3);
    assert_near(reed_json_member(reed_json_member(components, "glow"), "range")->number, 10, 0);
    assert_string_equal(
        reed_json_member(reed_json_member(components, "follow"), "target")->string.text, "a");
    reed_arena_free(&arena);
    fixture_close(&fixture);
}

static void reads_files_as_people_save_them(void **state) {
    (void)state;
    Fixture fixture = fixture_open();
    fixture_load(&fixture, "{'name': 'É', 'components': {'glow': {'range': 4}}}");
    const char *expected = fixture_saved(&fixture);

    test_write("My Scenes/é.scene.json",
               quoted("\xef\xbb\xbf// A comment\r\n{'Entities': [\r\n{'COMPONENTS': {'Lamp': "
                      "{'Range': 4,},}, /* here */ 'Name': 'É',},\r\n], 'format': 1}\r\n"));
    assert_true(reed_scene_change(fixture.world, ".\\my scenes\\é.scene.json", NULL, NULL));
    assert_string_equal(fixture_saved(&fixture), expected);

    static const char ascii[] = "{\"entities\": [{\"name\": \"Wide\"}]}";
    char wide[2 * sizeof ascii] = "\xff\xfe";
    for (size_t i = 0; ascii[i] != '\0'; i++) {
        wide[2 + 2 * i] = ascii[i];
    }
    test_write_bytes("wide.scene.json", (ReedString){wide, sizeof wide});
    assert_true(reed_scene_change(fixture.world, "wide.scene.json", NULL, NULL));
    fixture_find(&fixture, "Wide");
    fixture_close(&fixture);
}

static const char *problems_of_file(Fixture *fixture, const char *path) {
    assert_false(reed_scene_change(fixture->world, path, NULL, &fixture->problems));
    return fixture_problems(fixture);
}

static void names_the_place_and_cause_of_each_fault(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"{'components': {'rigidbody': {}}, 'name': 'Crate'}",
         "2:17: entity 'Crate' has an unknown component 'rigidbody'; did you mean 'rigid_body'?"},
        {"{'components': {'glow': {'rang': 1}}}",
         "2:26: 'glow' has no field 'rang'; did you mean 'range'?"},
        {"{'components': {'glow': {'range': 'far'}}}", "2:35: 'range' must be a number, not text"},
        {"{'components': {'transform': {'position': ['1', 2, 3]}}}",
         "2:44: each item of 'position' must be a number, not text"},
        {"{'id': 'a', 'tag': 't'},\n{'id': 'b', 'tag': 't'}",
         "3:20: entities 'a' and 'b' both have the tag 't'; a tag names one entity, so use "
         "'groups' "
         "for several"},
        {"{'id': 'a', 'parnet': 'b'}",
         "2:13: entity 'a' has an unknown key 'parnet'; did you mean 'parent'?"},
        {"{'children': []}", "2:2: this entity has an unknown key 'children'; list each child in "
                             "'entities', and give it a 'parent'"},
        {"{'glow': {}}",
         "2:2: this entity has an unknown key 'glow'; a component goes inside 'components'"},
        {"{'components': {'node': {}}}", "2:17: this entity has an unknown component 'node'"},
        {"{'id': 'crate'}, {'parent': 'crat'}",
         "2:29: 'parent' is 'crat', but no entity has that id; did you mean 'crate'?"},
        {"{'name': 'Ground'}, {'parent': 'Ground'}",
         "2:32: 'parent' is 'Ground', but no entity has that id; an entity has that name, so give "
         "it an 'id' and use that"},
        {"{'components': {'follow': {'friends': ['x']}}}",
         "2:40: 'friends' is 'x', but no entity has that id"},
        {"{'id': 'a', 'parent': 'b'}, {'id': 'b', 'parent': 'a'}",
         "2:23: entity 'a' is its own ancestor; its parents form a cycle: a -> b -> a"},
        {"{'id': 'a', 'parent': 'a'}",
         "2:23: entity 'a' is its own ancestor; its parents form a cycle: a -> a"},
        {"{'id': 'a'}, {'id': 'a'}",
         "2:21: entity 'a' has the id 'a', which an earlier entity has; ids must differ"},
        {"{'components': {'glow': {}, 'lamp': {}}}",
         "2:29: this entity has 'glow' twice; remove one"},
        {"{'name': 'A', 'name': 'B'}", "2:15: entity 'A' has 'name' twice; remove one"},
        {"{'disabled': ['glow']}", "2:14: this entity has no component 'glow' to disable"},
        {"{'overrides': {}}", "2:15: this entity has 'overrides' but no 'prefab'"},
        {"3", "2:1: an entity must be an object in braces, not a number"},
    };

    Fixture fixture = fixture_open();
    for (size_t i = 0; i < REED_COUNT(cases); i++) {
        write_entities("a.scene.json", cases[i][0]);
        assert_string_equal(problems_of_file(&fixture, "a.scene.json"),
                            test_format("a.scene.json:%s\n", quoted(cases[i][1])));
    }
    fixture_close(&fixture);
}

static void reports_every_fault_and_keeps_the_old_scene(void **state) {
    (void)state;
    Fixture fixture = fixture_open();
    fixture_load(&fixture, "{'name': 'Old'}");

    write_entities("a.scene.json", "{'nme': 1},\n{'active': 2},\n{'parent': 'x'}");
    const char *problems = problems_of_file(&fixture, "a.scene.json");
    assert_contains(problems, "a.scene.json:2:2: ");
    assert_contains(problems, "a.scene.json:3:12: ");
    assert_contains(problems, "a.scene.json:4:12: ");

    assert_contains(problems_of_file(&fixture, "mian.scene.json"), "main.scene.json");
    assert_contains(problems_of_file(&fixture, "../a.scene.json"), "out of the project");
    test_write("a.scene.json", "{\"format\": 2, \"things\": []}");
    assert_contains(problems_of_file(&fixture, "a.scene.json"), "use a newer Reed");

    fixture_find(&fixture, "Old");
    assert_int_equal(reed_bitset_count(reed_world_entities(fixture.world)), 1);
    fixture_close(&fixture);
}

static void refuses_a_file_cut_short_anywhere(void **state) {
    (void)state;
    Fixture fixture = fixture_open();
    write_entities("p.prefab.json", "{'id': 'root'}, {'id': 'in', 'components': {'glow': {}}}");
    const char *whole = quoted(
        "{'format': 1, 'entities': [{'id': 'a', 'components': {'follow': {'target': 'b/in'}}},"
        "{'components': {'glow': {}}, 'overrides': {'in': {'glow': {'range': 2}}}, 'id': 'b',"
        " 'prefab': 'p.prefab.json', 'parent': 'a', 'groups': ['g'], 'disabled': ['glow']}]}");

    for (size_t length = 0; length < strlen(whole); length++) {
        assert_true(reed_file_write_cache("a.scene.json", (ReedString){whole, length}, NULL));
        assert_contains(problems_of_file(&fixture, "a.scene.json"), "a.scene.json:1:");
    }

    test_write("a.scene.json", whole);
    assert_true(reed_scene_change(fixture.world, "a.scene.json", NULL, NULL));
    fixture_close(&fixture);
}

static void refuses_absurd_nesting(void **state) {
    (void)state;
    Fixture fixture = fixture_open();
    ReedText text = {0};
    reed_text_add(&text, "{'components': {'glow': ");
    for (int i = 0; i < 100000; i++) {
        reed_text_add(&text, "[");
    }

    write_entities("a.scene.json", text.text);
    assert_contains(problems_of_file(&fixture, "a.scene.json"), "nested more than 128 deep");
    reed_text_free(&text);
    fixture_close(&fixture);
}

/// Each entity is the child of the next, which is the worst order for every pass.
static void loads_a_hierarchy_of_absurd_depth(void **state) {
    (void)state;
    enum {
        DEPTH = 100000
    };
    Fixture fixture = fixture_open();
    ReedText text = {0};
    for (int i = 0; i < DEPTH; i++) {
        reed_text_format(&text,
                         "{'id': 'n%d', 'parent': 'n%d', "
                         "'components': {'transform': {'position': [1, 0, 0]}}},\n",
                         i, i + 1);
    }

    write_entities("a.scene.json",
                   test_format("%s{'id': 'n%d', 'parent': 'n0'}", text.text, DEPTH));
    assert_contains(problems_of_file(&fixture, "a.scene.json"), "n7 -> ... -> n0\n");

    fixture_load(&fixture, test_format("%s{'id': 'n%d', 'name': 'Root'}", text.text, DEPTH));
    assert_near(fixture_position(&fixture, "n0").x, DEPTH, 0);

    reed_entity_set_active(fixture.world, fixture_find(&fixture, "Root"), false);
    assert_false(reed_entity_is_active(fixture.world, fixture_find(&fixture, "n0")));
    reed_entity_destroy(fixture.world, fixture_find(&fixture, "Root"));
    assert_true(reed_bitset_is_empty(reed_world_entities(fixture.world)));

    reed_text_free(&text);
    fixture_close(&fixture);
}

static void knows_where_each_asset_is_named(void **state) {
    (void)state;
    Fixture fixture = fixture_open();
    write_entities("p.prefab.json", "{'id': 'hat', 'components': {'look': {'model': 'hat.glb'}}}");
    fixture_load(&fixture, "{'prefab': 'p.prefab.json'},\n"
                           "{'components': {'look': {'model': 'art\\\\a.glb'}}, 'name': 'É'}, "
                           "{'components': {'look': {'model': 'b.glb'}}},\n"
                           "{'name': 'Again', 'components': {'look': {'model': 'art/a.glb'}}}");

    ReedError error;
    reed_asset_use_blame(reed_scene_asset_use(fixture.world, reed_name("art/a.glb")), "gone",
                         &error);
    assert_string_equal(
        test_format("%s:%u:%u: %s", error.file, error.line, error.column, error.message),
        "main.scene.json:3:35: entity \"É\": gone");
    assert_int_equal(reed_scene_asset_use(fixture.world, reed_name("b.glb"))->column, 99);
    assert_null(reed_scene_asset_use(fixture.world, reed_name("other.glb")));

    ReedAssetUses assets = {0};
    assert_true(reed_scene_check(fixture.project, reed_world_types(fixture.world),
                                 "main.scene.json", &fixture.problems, &assets));
    assert_int_equal(assets.count, 3);
    assert_string_equal(reed_name_text(assets.items[2].file), "p.prefab.json");
    assert_string_equal(reed_name_text(assets.items[2].entity), "hat");
    assert_string_equal(assets.items[2].kind, "model");
    REED_ARRAY_FREE(&assets);
    fixture_close(&fixture);
}

static void lists_the_assets_of_faulty_files(void **state) {
    (void)state;
    Fixture fixture = fixture_open();
    write_entities("p.prefab.json", "{'components': {'lok': {}, 'look': {'model': 'hat.glb'}}}");
    static const char *const endings[] = {"{'components': {'glwo': {}}}", "{'name': ["};

    for (size_t i = 0; i < REED_COUNT(endings); i++) {
        write_entities("a.scene.json",
                       test_format("{'prefab': 'p.prefab.json'},\n"
                                   "{'components': {'look': {'model': 'a.glb'}}},%s",
                                   endings[i]));
        ReedAssetUses assets = {0};
        assert_false(reed_scene_check(fixture.project, reed_world_types(fixture.world),
                                      "a.scene.json", &fixture.problems, &assets));
        assert_contains(fixture_problems(&fixture), "\"lok\"");
        assert_int_equal(assets.count, 2);
        assert_string_equal(reed_name_text(assets.items[0].path), "hat.glb");
        assert_string_equal(reed_name_text(assets.items[1].path), "a.glb");
        assert_int_equal(assets.items[1].line, 3);
        REED_ARRAY_FREE(&assets);
    }
    fixture_close(&fixture);
}

static void instances_cannot_share_a_tag(void **state) {
    (void)state;
    Fixture fixture = fixture_open();
    write_entities("p.prefab.json", "{}, {'id': 'arm'}, {'id': 'in', 'parent': 'arm', 'tag': 't'}");
    const char *both = "{'id': 'a', 'prefab': 'p.prefab.json'},\n"
                       "{'id': 'b', 'prefab': 'p.prefab.json', 'overrides': ";
    write_entities("a.scene.json", test_format("%s{}}", both));
    assert_contains(problems_of_file(&fixture, "a.scene.json"),
                    quoted("a.scene.json:3:23: entities 'a/in' and 'b/in' both have the tag 't'"));

    static const char *const cures[] = {"{'in': {'tag': ''}}", "{'in': null}", "{'arm': null}"};
    for (size_t i = 0; i < REED_COUNT(cures); i++) {
        fixture_load(&fixture, test_format("%s%s}", both, cures[i]));
        assert_same_entity(reed_world_tagged(fixture.world, reed_name("t")),
                           fixture_find(&fixture, "a/in"));
    }
    fixture_close(&fixture);
}

static void review_glows(ReedWorld *world, ReedSceneReview *review) {
    (void)world;
    for (uint32_t record = 0; record < reed_review_count(review); record++) {
        const Glow *glow = reed_review_component(review, record, REED_TYPE(Glow));
        if (reed_review_gives(review, record, REED_TYPE(Glow)) && glow->power > 9) {
            reed_review_report(review, record, REED_TYPE(Glow), &(ReedJsonStep){NULL, "power"},
                               "it dazzles");
        }
    }
}

static void reviewers_blame_the_file_that_gives_a_value(void **state) {
    (void)state;
    Fixture fixture = fixture_open();
    reed_scene_add_reviewer(fixture.world, review_glows);
    write_entities("p.prefab.json", "{'id': 'in', 'components': {'glow': {'POWER': 10}}}");
    write_entities("a.scene.json", "{'name': 'Quiet', 'prefab': 'p.prefab.json'},\n"
                                   "{'name': 'Loud', 'prefab': 'p.prefab.json', 'components':\n"
                                   " {'glow': {'range': 1, 'power': 11}}}");

    assert_false(reed_scene_check_in(fixture.world, "a.scene.json", &fixture.problems, NULL));
    assert_string_equal(fixture_problems(&fixture),
                        quoted("p.prefab.json:2:47: entity 'in': it dazzles\n"
                               "a.scene.json:4:33: entity 'Loud': it dazzles\n"));
    assert_true(reed_scene_change(fixture.world, "a.scene.json", NULL, &fixture.problems));
    fixture_close(&fixture);
}

int main(void) {
    static const struct CMUnitTest tests[] = {
        cmocka_unit_test(loads_entities_in_a_hierarchy),
        cmocka_unit_test(dumps_every_field),
        cmocka_unit_test(reads_files_as_people_save_them),
        cmocka_unit_test(names_the_place_and_cause_of_each_fault),
        cmocka_unit_test(reports_every_fault_and_keeps_the_old_scene),
        cmocka_unit_test(refuses_a_file_cut_short_anywhere),
        cmocka_unit_test(refuses_absurd_nesting),
        cmocka_unit_test(loads_a_hierarchy_of_absurd_depth),
        cmocka_unit_test(knows_where_each_asset_is_named),
        cmocka_unit_test(lists_the_assets_of_faulty_files),
        cmocka_unit_test(instances_cannot_share_a_tag),
        cmocka_unit_test(reviewers_blame_the_file_that_gives_a_value),
    };
    return RUN_TESTS(tests);
}
