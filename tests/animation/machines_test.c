// States, transitions and parameters.
#include "theatre.h"

#include <reed/hash.h>

#define CROWD_SIZE 200

#define POSES "'start': 'e', " STATES
#define STATES "'states': {'e': {'clip': 'east'}, 'n': {'clip': 'north'}, 'w': {'clip': 'west'}}, "

static void conditions_compare_as_they_are_written(void **state) {
    (void)state;
    static const char *const cases[][2] = {{"v > 1", "een"},     {"v>=1", "enn"},
                                           {" v < 1 ", "nee"},   {"v <= 1e0", "nne"},
                                           {"v == 1", "ene"},    {"v ~= 1", "nen"},
                                           {"V != 1", "nen"},    {"v", "enn"},
                                           {"not v", "nee"},     {"!v", "nee"},
                                           {"not v > 1", "nne"}, {"v = false", "nee"},
                                           {"v > -.5", "nnn"},   {"v > 0', 'v < 2", "ene"}};

    for (size_t i = 0; i < REED_COUNT(cases); i++) {
        theatre_open_machine(
            test_format("'parameters': {'v': {}}, " POSES
                        "'transitions': [{'from': 'e', 'to': 'n', 'when': ['%s']}]",
                        cases[i][0]),
            "");
        for (int value = 0; value < 3; value++) {
            PLAY("e", 0);
            reed_animator_set_number(THE_PUPPET, "v", (float)value);
            run(1);
            assert_int_equal(*playing(NULL), cases[i][1][value]);
        }
    }
}

static void the_first_transition_that_holds_is_taken_with_its_fade(void **state) {
    (void)state;
    theatre_open_machine("'parameters': {'go': {'type': 'boolean'}}, 'start': 'n', " STATES
                         "'transitions': [{'from': 'w', 'to': 'n', 'when': ['go']},"
                         "{'from': 'n', 'to': 'e', 'when': ['go'], 'fade': 0.5},"
                         "{'from': 'n', 'to': 'w', 'when': ['go']}]",
                         "");
    assert_string_equal(run(5), "");
    reed_animator_set_boolean(THE_PUPPET, "go", true);
    assert_string_equal(run(6), "state:e ");
    assert_marker(0.2f, 0.8f, 0);
    assert_string_equal(reed_name_text(animator()->state), "e");
}

static void a_trigger_waits_and_is_used_once_by_every_layer(void **state) {
    (void)state;
    theatre_open_machine("'parameters': {'hit': {'type': 'trigger'}}, " POSES
                         "'transitions': [{'from': 'e', 'to': 'n', 'when': ['hit'], 'after': 0.5},"
                         "{'from': 'n', 'to': 'w', 'when': ['hit']}], 'layers': [{'name': 'top', "
                         "'start': 'a', 'states': {'a': {'clip': 'x'}, 'b': {}}, 'transitions': "
                         "[{'from': 'a', 'to': 'b', 'when': ['hit'], 'after': 0.5}]}]",
                         "");
    reed_animator_trigger(THE_PUPPET, "hit");
    assert_string_equal(run(30), "");
    assert_true(reed_animator_get_boolean(THE_PUPPET, "hit"));
    assert_string_equal(run(30), "state:n state:b ");
    assert_false(reed_animator_get_boolean(THE_PUPPET, "hit"));

    reed_animator_trigger(THE_PUPPET, "hit");
    reed_animator_reset_trigger(THE_PUPPET, "hit");
    assert_string_equal(run(5), "");
}

static void any_state_restarts_its_target_only_for_a_trigger(void **state) {
    (void)state;
    theatre_open_machine(
        "'parameters': {'hit': {'type': 'trigger'}, 'dead': {'type': 'boolean'}}," POSES
        "'transitions': [{'to': 'w', 'when': ['dead']},"
        "{'to': 'n', 'when': ['hit']}]",
        "");
    for (int i = 0; i < 2; i++) {
        reed_animator_trigger(THE_PUPPET, "hit");
        assert_string_equal(run(30), "state:n ");
        assert_near(animator()->time, 0.5, CLOSE);
    }
    reed_animator_set_boolean(THE_PUPPET, "dead", true);
    assert_string_equal(run(30), "state:w ");
}

static void the_next_state_gets_the_rest_of_the_tick(void **state) {
    (void)state;
    theatre_open_machine(
        "'start': 'a', 'states': {'a': {'clip': 'x', 'speed': 7, 'next': 'b', 'fade': 0},"
        "'b': {'clip': 'instant', 'next': 'c', 'fade': 0},"
        "'c': {'clip': 'y', 'next': 'd', 'fade': 1}, 'd': {'clip': 'out'}}",
        "");
    assert_string_equal(run(60), "end:a state:b end:b state:c ");
    assert_marker(0, (1 - 1.f / 7) / 2, 0);
    assert_string_equal(run(90), "end:c state:d ");
    float faded = 0.5f - 1.f / 7;
    assert_marker(0, 1 - faded, faded);
}

static void a_ring_of_empty_states_does_not_hang(void **state) {
    (void)state;
    theatre_open_machine(
        "'start': 'a', 'states': {'a': {'next': 'b'}, 'b': {'clip': 'instant', 'next': 'a'}}", "");
    assert_contains(run(3), "end:a state:b end:b state:a ");
    assert_true(isfinite(bone("marker").position.x));
}

static void a_parameter_sets_a_states_speed(void **state) {
    (void)state;
    theatre_open_machine("'parameters': {'pace': {'value': -0.5}}, 'states': {'a': {'clip': 'x', "
                         "'loop': false, 'speed': 3, 'speed_parameter': 'pace'}}",
                         "'speed': 0.5");
    run(20);
    assert_marker(0.75f, 0, 0);
}

static void the_fields_choose_a_state_or_another_machine(void **state) {
    (void)state;
    test_write("other.machine.json", json("{'states': {'only': {'clip': 'z'}}}"));
    theatre_open_machine(POSES, "'state': 'w', 'clip': 'x'");
    assert_marker(-1, 0, 0);
    run(1);
    animator()->state = reed_name("n");
    run(1);
    assert_marker(0, 1, 0);

    PLAY("y", .loop = true);
    run(12);
    assert_marker(0, 0.1f, 0);
    assert_int_equal(animator()->state.id, 0);

    PLAY("e", 0);
    run(5);
    animator()->machine = reed_name("other.machine.json");
    run(24);
    assert_marker(0, 0, 0.1f);
}

/// A crowd whose members do as a seeded generator says. Returns the hash of its hashes.
static uint64_t play_crowd(int threads, bool is_watched) {
    ReedText entities = {0};
    for (int i = 0; i < CROWD_SIZE; i++) {
        reed_text_format(
            &entities,
            ACTOR("p%d", "puppet.gltf",
                  "'machine': 'crowd.machine.json', 'root_motion': '%s', 'root_turns': true",
                  "") "{'parent': 'p%d', 'components': {'attachment': {'bone': 'hand'}}},",
            i, i, i % 3 == 0 ? "move" : "off", i);
    }
    ReedGame *game = theatre_open_with(test_format("'threads': %d", threads), entities.text);
    reed_text_free(&entities);
    if (is_watched) {
        reed_game_wait_for_assets(game);
    }

    ReedWorld *world = reed_game_world(game);
    ReedRandom random = {3};
    uint64_t hash = 0;
    for (int tick = 0; tick < 90; tick++) {
        if (is_watched) {
            reed_game_hand_over(game);
            theatre_warnings();
        }

        ReedEntity entity = named(test_format("p%u", reed_random_below(&random, CROWD_SIZE)));
        hash = reed_hash_integer(hash + reed_world_hash(world));
        reed_animator_set_number(world, entity, "v", reed_random_range(&random, 0, 1));
        reed_animator_set_boolean(world, entity, "hit", tick % 2);
        run(1);

        uint32_t count;
        const ReedAnimationEvent *events = reed_animation_events(world, &count);
        for (uint32_t i = 0; i < count; i++) {
            assert_true(i == 0 || events[i - 1].entity.index <= events[i].entity.index);
            hash = reed_hash_integer(hash + events[i].entity.index);
        }
    }
    return hash;
}

static void the_hash_is_the_same_on_any_threads_and_when_drawn(void **state) {
    (void)state;
    write_puppet();
    test_write("crowd.machine.json",
               json("{'parameters': {'v': {'smoothing': 0.1}, 'hit': {'type': 'trigger'}},"
                    "'start': 'go', 'states': {'go': {'x': 'v', 'clips': [{'clip': 'walk'}, "
                    "{'clip': 'turn', "
                    "'x': 1}]}, 'bow': {'clip': 'bend', 'next': 'go'}},"
                    "'events': [{'name': 'step', 'clip': 'walk', 'time': 0.5}], 'transitions': "
                    "[{'to': 'bow', "
                    "'when': ['hit']}]}"));

    uint64_t hash = play_crowd(1, false);
    assert_int_equal(play_crowd(2, true), hash);
    assert_int_equal(play_crowd(8, false), hash);

    // What is kept beside the component's fields counts.
    ReedWorld *world = reed_game_world(theatre_game());
    hash = reed_world_hash(world);
    reed_animator_set_number(world, named("p0"), "v", 5);
    assert_int_not_equal(reed_world_hash(world), hash);
}

static void a_boolean_starts_as_true_or_false(void **state) {
    (void)state;
    theatre_open_machine("'parameters': {'a': {'type': 'boolean', 'value': true},"
                         "'b': {'value': true, 'type': 'boolean'}, 'c': {'type': 'boolean'}}",
                         "'parameters': {'b': false, 'c': true}");
    assert_true(reed_animator_get_boolean(THE_PUPPET, "a"));
    assert_false(reed_animator_get_boolean(THE_PUPPET, "b"));
    assert_true(reed_animator_get_boolean(THE_PUPPET, "c"));

    test_write(
        "scripts/maker.lua",
        "reed.component('maker').start = function(self)\n"
        "  self.entity:add('animator', {machine = 'puppet.machine.json', parameters = {a = false, "
        "c = true}})\n"
        "  print(self.entity.animator:get_boolean('a'), self.entity.animator:get_boolean('c'))\n"
        "end");
    write_project("{'components': {'maker': {}, 'mesh': {'model': 'puppet.gltf'}}}");
    assert_string_equal(REED_OK("play", "--headless", "--ticks=1").output.data, "false\ttrue\n");
}

static void save(const char *path, const char *text) {
    test_write(path, json(text));
    reed_game_reload_assets(theatre_game());
    reed_game_wait_for_assets(theatre_game());
    run(1);
}

static void a_saved_machine_or_model_goes_on_from_the_same_state(void **state) {
    (void)state;
    theatre_open_machine(POSES "'transitions': []", "");
    PLAY("w", 0);
    run(30);

    const char *path = reed_name_text(animator()->machine);
    save(path,
         "{'format': 1, 'start': 'e', 'states': {'w': {'clip': 'y'}, 'e': {'clip': 'east'}}}");
    assert_string_equal(playing(NULL), "w");
    assert_marker(0, 31 * TICK / 2, 0);

    save(path, "{'format': 1, 'sta");
    assert_contains(theatre_warnings(), path);
    assert_marker(0, 32 * TICK / 2, 0);

    write_model("puppet.gltf", "{'name': 'marker', 'mesh': 0}", "0",
                (Keys[]){{"y", 0, "translation", "0 2", "0 0 5 0 0 5"},
                         {"east", 0, "translation", "0 1", "1 0 0 1 0 0"},
                         {0}});
    save(path,
         "{'format': 1, 'start': 'e', 'states': {'w': {'clip': 'y'}, 'e': {'clip': 'east'}}}");
    assert_marker(0, 0, 5);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(conditions_compare_as_they_are_written),
        cmocka_unit_test(the_first_transition_that_holds_is_taken_with_its_fade),
        cmocka_unit_test(a_trigger_waits_and_is_used_once_by_every_layer),
        cmocka_unit_test(any_state_restarts_its_target_only_for_a_trigger),
        cmocka_unit_test(the_next_state_gets_the_rest_of_the_tick),
        cmocka_unit_test(a_ring_of_empty_states_does_not_hang),
        cmocka_unit_test(a_parameter_sets_a_states_speed),
        cmocka_unit_test(the_fields_choose_a_state_or_another_machine),
        cmocka_unit_test(the_hash_is_the_same_on_any_threads_and_when_drawn),
        cmocka_unit_test(a_saved_machine_or_model_goes_on_from_the_same_state),
        cmocka_unit_test(a_boolean_starts_as_true_or_false),
    };
    return RUN_TESTS(tests);
}
