// Saving scenes from a world.
#include "fixture.h"

#include <reed/hash.h>
#include <reed/transform.h>

static void saves_in_canonical_form(void **state) {
    (void)state;
    write_sample_prefabs();
    Fixture fixture = fixture_open();
    fixture_load(&fixture, "{'components': {'rigid_body': {'mass': 1}, 'transform': {},"
                           "  'glow': {'power': 0.10}}, 'active': true, 'tag': 'sun', 'name': 'A'},"
                           "{'prefab': 'lamp.prefab.json', 'components': {'glow': {'range': 2}}}");
    ReedEntity bulb = fixture_find(&fixture, "bulb");
    REED_WRITE(fixture.world, bulb, Glow)->range = 10;
    REED_ADD(fixture.world, bulb, Follow)->target = fixture_find(&fixture, "A");
    reed_entity_destroy(fixture.world, fixture_find(&fixture, "Moth"));

    assert_string_equal(fixture_saved(&fixture), quoted("{\n"
                                                        "  'format': 1,\n"
                                                        "  'entities': [\n"
                                                        "    {\n"
                                                        "      'id': 'entity-1',\n"
                                                        "      'name': 'A',\n"
                                                        "      'tag': 'sun',\n"
                                                        "      'components': {\n"
                                                        "        'glow': {\n"
                                                        "          'power': 0.1\n"
                                                        "        },\n"
                                                        "        'rigid_body': {}\n"
                                                        "      }\n"
                                                        "    },\n"
                                                        "    {\n"
                                                        "      'prefab': 'lamp.prefab.json',\n"
                                                        "      'overrides': {\n"
                                                        "        'bulb': {\n"
                                                        "          'follow': {\n"
                                                        "            'target': 'entity-1'\n"
                                                        "          },\n"
                                                        "          'glow': {\n"
                                                        "            'range': 10\n"
                                                        "          }\n"
                                                        "        },\n"
                                                        "        '#2': null\n"
                                                        "      }\n"
                                                        "    }\n"
                                                        "  ]\n"
                                                        "}\n"));
    fixture_close(&fixture);
}

static void saves_only_inside_the_project(void **state) {
    (void)state;
    Fixture fixture = fixture_open();
    ReedWorld *world = fixture.world;
    fixture_load(&fixture, "{'name': 'A'}");
    ReedScene scene = reed_scene_top(world);

    assert_true(reed_scene_save(world, scene, "new folder\\a.scene.json", NULL));
    assert_string_equal(test_read("new folder/a.scene.json").text, fixture_saved(&fixture));
    assert_true(reed_scene_save(world, scene, "MAIN.scene.json", NULL));
    assert_string_equal(test_read("main.scene.json").text, fixture_saved(&fixture));

    ReedError error;
    assert_false(reed_scene_save(world, scene, "../a.scene.json", &error));
    assert_contains(error.message, "out of the project");
    assert_false(reed_scene_save(world, scene, "main.scene.json/a.scene.json", &error));

    reed_scene_pop(world);
    assert_false(reed_scene_save(world, scene, "main.scene.json", &error));
    assert_contains(test_read("main.scene.json").text, "\"A\"");
    fixture_close(&fixture);
}

static ReedEntity pick(ReedWorld *world, ReedRandom *random) {
    const ReedBitset *alive = reed_world_entities(world);
    uint32_t index = reed_bitset_next(alive, 0);
    for (uint32_t i = reed_random_below(random, reed_bitset_count(alive) + 1); i > 0; i--) {
        index = reed_bitset_next(alive, index + 1);
    }
    return reed_entity_at(world, index);
}

static void edit_components(ReedWorld *world, ReedEntity entity, ReedEntity other, uint32_t choice,
                            float number) {
    ReedEntity friends[] = {other, entity};
    switch (choice) {
    case 0:
        REED_ADD(world, entity, Glow)->range = number;
        break;
    case 1:
        REED_WRITE(world, entity, ReedTransform)->position.x = number;
        break;
    case 2:
        REED_ADD(world, entity, Follow)->target = other;
        break;
    case 3:
        REED_ADD(world, entity, Follow)->friends = reed_list_intern(friends, sizeof *friends, 2);
        break;
    case 4:
        REED_REMOVE(world, entity, Glow);
        break;
    default:
        reed_column_set_enabled(REED_COLUMN(world, Glow), entity, number < 0.3f);
    }
}

static void edit_at_random(ReedWorld *world, ReedRandom *random) {
    ReedEntity entity = pick(world, random);
    ReedEntity other = pick(world, random);
    float number = reed_random_range(random, 0, 1);
    uint32_t choice = reed_random_below(random, 15);

    if (reed_entity_is_null(entity) || choice == 6) {
        reed_scene_create_entity(
            world, &(ReedEntityDesc){.id = number < 0.5f ? "x" : NULL, .parent = other});
    } else if (choice < 6) {
        edit_components(world, entity, other, choice, number);
    } else if (choice == 7) {
        reed_prefab_spawn(world, number < 0.5f ? "lamp.prefab.json" : "street.prefab.json", other,
                          NULL);
    } else if (choice == 8) {
        reed_entity_destroy(world, entity);
    } else if (choice == 9) {
        reed_entity_set_active(world, entity, number < 0.5f);
    } else if (choice == 10) {
        reed_entity_set_tag(world, entity, reed_name(number < 0.5f ? "red" : "blue"));
    } else if (choice == 11) {
        reed_entity_set_in_group(world, entity, reed_name("lamps"), number < 0.5f);
    } else {
        reed_entity_set_parent(world, entity, other, REED_KEEP_LOCAL);
    }
}

static const char *name_of(ReedWorld *world, ReedEntity entity) {
    return reed_entity_is_alive(world, entity) ? reed_name_text(reed_entity_name(world, entity))
                                               : "-";
}

static const char *describe_follow(ReedWorld *world, const Follow *follow) {
    uint32_t count;
    const ReedEntity *friends = reed_list_items(follow->friends, sizeof(ReedEntity), &count);
    const char *text = name_of(world, follow->target);
    for (uint32_t i = 0; i < count; i++) {
        text = test_format("%s,%s", text, name_of(world, friends[i]));
    }
    return text;
}

/// Everything about an entity that an edit can change, with entities given by name.
static const char *describe(ReedWorld *world, ReedEntity entity) {
    const Glow *glow = REED_GET(world, entity, Glow);
    const Follow *follow = REED_GET(world, entity, Follow);
    return test_format("%s %s %d %s %d %a %a %d %s", name_of(world, entity),
                       name_of(world, reed_entity_parent(world, entity)),
                       reed_entity_is_set_active(world, entity),
                       reed_name_text(reed_entity_tag(world, entity)),
                       reed_entity_is_in_group(world, entity, reed_name("lamps")),
                       REED_GET(world, entity, ReedTransform)->position.x, glow ? glow->range : -1,
                       reed_column_is_enabled(REED_COLUMN(world, Glow), entity),
                       follow ? describe_follow(world, follow) : "none");
}

static void random_scenes_survive_saving(void **state) {
    (void)state;
    write_sample_prefabs();
    for (uint64_t seed = 1; seed <= 60; seed++) {
        Fixture original = fixture_open();
        ReedRandom random = {seed};
        fixture_load(&original, "{'id': 's', 'prefab': 'street.prefab.json'}");
        for (int i = 0; i < 80; i++) {
            edit_at_random(original.world, &random);
        }

        const ReedBitset *entities = reed_world_entities(original.world);
        REED_BITSET_EACH(index, entities) {
            reed_entity_set_name(original.world, reed_entity_at(original.world, index),
                                 reed_name(test_format("n%u", index)));
        }
        const char *saved = fixture_saved(&original);
        test_write("saved.scene.json", saved);

        Fixture copy = fixture_open();
        assert_true(reed_scene_change(copy.world, "saved.scene.json", NULL, NULL));
        assert_int_equal(reed_bitset_count(reed_world_entities(copy.world)),
                         reed_bitset_count(entities));
        REED_BITSET_EACH(index, entities) {
            assert_string_equal(
                describe(copy.world, fixture_find(&copy, test_format("n%u", index))),
                describe(original.world, reed_entity_at(original.world, index)));
        }

        assert_string_equal(fixture_saved(&copy), saved);
        fixture_close(&copy);
        fixture_close(&original);
    }
}

int main(void) {
    static const struct CMUnitTest tests[] = {
        cmocka_unit_test(saves_in_canonical_form),
        cmocka_unit_test(saves_only_inside_the_project),
        cmocka_unit_test(random_scenes_survive_saving),
    };
    return RUN_TESTS(tests);
}
