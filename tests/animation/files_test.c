// Bad input, what `reed check` says of it, and the manual's examples.
#include "manual.h"
#include "theatre.h"

#include <reed/json_reflect.h>
#include <reed/unicode.h>

static const char *check_fails(void) {
    return assert_status(REED("check"), 1).log.data;
}

static void assert_lines(const char *log, const char *const *lines, size_t count) {
    size_t line_count = 0;
    for (const char *at = log; (at = strchr(at, '\n')); at++) {
        line_count++;
    }
    for (size_t i = 0; i < count; i++) {
        assert_contains(log, json(lines[i]));
    }
    if (line_count != count) {
        fail_msg("expected %zu lines, not:\n%s", count, log);
    }
}

static const char faulty_machine[] =
    "{'model': 'puppet.gltf', 'start': 'idel',\n"
    "'parameters': {'speed': {}},\n"
    "'events': [{'clip': 'wakl'}, {'clip': 'x', 'time': 3, 'name': 'late'}],\n"
    "'states': {'idle': {'clip': 'x', 'next': 'nowhere'},\n"
    "  'move': {'x': 'sped', 'clips': [{'clip': 'walk'}, {'clip': 'runn'}]}},\n"
    "'transitions': [{'from': 'mvoe', 'to': 'idle'},\n"
    "  {'to': 'move', 'when': ['speed >> 1', 'Speeed']}, {}],\n"
    "'layers': [{'name': 'top', 'mask': {'spin': 1}, 'start': 'idle'}]}";

static void a_check_finds_every_fault_of_a_machine(void **state) {
    (void)state;
    static const char *const lines[] = {
        "m.machine.json:1:35: error: this machine has no state 'idel'; did you mean 'idle'?",
        "m.machine.json:3:21: error: puppet.gltf has no clip 'wakl'; did you mean 'walk'?",
        "m.machine.json:3:52: error: the event 'late' comes after the end of 'x', which lasts 1 ",
        "m.machine.json:4:42: error: this machine has no state 'nowhere'; it has 'idle', 'move'",
        "m.machine.json:5:17: error: this machine has no parameter 'sped'; did you mean 'speed'?",
        "m.machine.json:5:62: error: puppet.gltf has no clip 'runn'; did you mean 'run'?",
        "m.machine.json:6:26: error: this machine has no state 'mvoe'; did you mean 'move'?",
        "m.machine.json:7:27: error: 'speed >> 1' is not one condition",
        "m.machine.json:7:41: error: this machine has no parameter 'Speeed'; did you mean 'speed'?",
        "m.machine.json:7:53: error: a transition needs a state to go 'to'",
        "m.machine.json:8:45: error: puppet.gltf has no bone 'spin'; did you mean 'spine'?",
        "m.machine.json:8:58: error: this layer has no state 'idle'",
    };
    write_puppet();
    test_write("m.machine.json", json(faulty_machine));
    write_project("");
    assert_lines(check_fails(), lines, REED_COUNT(lines));

    // Being used adds nothing.
    write_project(PUPPET("'machine': 'm.machine.json'"));
    assert_lines(check_fails(), lines, REED_COUNT(lines));
}

static void a_game_warns_once_and_plays_the_rest(void **state) {
    (void)state;
    test_write("m.machine.json", json(faulty_machine));
    theatre_open(PUPPET("'machine': 'm.machine.json'") ACTOR(
        "Twin", "puppet.gltf", "'machine': 'm.machine.json', 'root_bone': 'hips'", ""));
    run(30);
    assert_marker(0.5f, 0, 0);
    const char *log = theatre_warnings();
    const char *line = strstr(log, json("m.machine.json:5:62: warning: puppet.gltf has no clip"));
    assert_non_null(line);
    assert_null(strstr(line + 1, "m.machine.json:5:62"));

    static const char *const lines[] = {
        "entity 'Puppet': its animator has no state or clip 'mave'; did you mean 'move'?",
        "m.machine.json has no parameter 'pace'; it has 'speed'",
        "m.machine.json has no layer 'tpo'; did you mean 'top'?",
        "puppet.gltf has no morph target 'smiel'; did you mean 'smile'?",
        "puppet.gltf has no bone 'hnad'; did you mean 'hand'?",
    };
    for (int i = 0; i < 3; i++) {
        ReedBonePlace place;
        PLAY("mave", 0);
        reed_animator_trigger(THE_PUPPET, "pace");
        reed_animator_seek(THE_PUPPET, 0, "tpo");
        reed_animator_set_morph(THE_PUPPET, "smiel", 1);
        assert_false(reed_animator_bone(THE_PUPPET, "hnad", &place));
        run(2);
    }
    assert_marker(0.6f, 0, 0);
    assert_lines(theatre_warnings(), lines, REED_COUNT(lines));
}

static void a_check_finds_the_faults_of_scenes_and_prefabs(void **state) {
    (void)state;
    write_puppet();
    write_model("bare.gltf", "{'name': 'stone'}", "0", (Keys[]){{0}});
    write_project("");
    test_write("m.machine.json",
               json("{'parameters': {'speed': {}}, 'states': {'idle': {'clip': 'x'}}}"));
    test_write("m.bones.json", json("{'bones': {\n'hisp': 'stone',\n'arm': 'stoen'}}"));
    test_write("p.prefab.lua", "return {entities = {\n"
                               "{id = 'p', components = {mesh = {model = 'puppet.gltf'},\n"
                               "  animator = {clip = 'walk'}}},\n"
                               "{id = 's', components = {attachment = {bone = 'hnad'}}}}}");
    test_write(
        "scenes/main.scene.json",
        json("{'entities': [{'prefab': 'p.prefab.lua'},\n"
             "{'name': 'A', 'prefab': 'p.prefab.lua', 'components': {'animator': {\n"
             "  'machine': 'm.machine.json', 'state': 'idel', 'parameters': {'sped': 1},\n"
             "  'morphs': {'smiel': 1}, 'root_bone': 'rot', 'events': [{'clip': 'bnd'}]}}},\n"
             "{'name': 'B', 'prefab': 'p.prefab.lua', 'components': {'mesh': {'model': "
             "'bare.gltf'}}},\n"
             "{'name': 'C', 'components': {'animator': {}, 'attachment': {'bone': 'arm'}}},\n"
             "{'name': 'D', 'components': {'mesh': {'model': 'bare.gltf'}, 'animator': {\n"
             "  'libraries': {'a': {'model': 'puppet.gltf', 'bone_map': 'm.bones.json'}},\n"
             "  'machine': 'lost.machine.json'}}}]}"));

    static const char *const lines[] = {
        "p.prefab.lua:4: error: entity 's': puppet.gltf has no bone 'hnad'; did you mean 'hand'?",
        "main.scene.json:3:41: error: entity 'A': m.machine.json has no state 'idel'; did you mean",
        "main.scene.json:3:72: error: entity 'A': m.machine.json has no parameter 'sped'; did you",
        "main.scene.json:4:23: error: entity 'A': puppet.gltf has no morph target 'smiel'; did you",
        "main.scene.json:4:40: error: entity 'A': puppet.gltf has no bone 'rot'; did you mean",
        "main.scene.json:4:67: error: entity 'A': puppet.gltf has no clip 'bnd'; did you mean",
        "main.scene.json:5:55: error: entity 'B': bare.gltf has no clip 'walk'",
        "main.scene.json:6:42: error: entity 'C': an animator goes on the entity that has the mesh",
        "main.scene.json:6:60: error: entity 'C': an attachment goes on a child of the entity",
        "main.scene.json:9:14: error: entity 'D': cannot load 'lost.machine.json'",
        "m.bones.json:2:9: error: puppet.gltf has no bone 'hisp'; did you mean 'hips'?",
        "m.bones.json:3:8: error: bare.gltf has no bone 'stoen'; did you mean 'stone'?",
    };
    assert_lines(check_fails(), lines, REED_COUNT(lines));
    assert_contains(REED_OK("play", "--headless", "--ticks", "3").log.data, "lost.machine.json");
}

static void a_machine_that_cannot_be_read_leaves_the_clip(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"'states': {'a': {'clpi': 'x'}}", "did you mean 'clip'?"},
        {"'states': {", "line 1"},
        {"'new': 1, 'format': 2", "use a newer Reed"},
    };
    for (size_t i = 0; i < REED_COUNT(cases); i++) {
        theatre_open_machine(cases[i][0], "'clip': 'y', 'state': 'a', 'parameters': {'v': 1}");
        run(60);
        assert_marker(0, 0.5f, 0);
        assert_lines(theatre_warnings(), &cases[i][1], 1);
    }
}

static void a_machine_runs_without_its_model(void **state) {
    (void)state;
    test_write("m.machine.json",
               json("{'start': 'a', 'states': {'a': {'clip': 'x', 'next': 'b'}, 'b': {}}}"));
    theatre_open(
        ACTOR("Puppet", "lost.glb", "'machine': 'm.machine.json', 'root_motion': 'move'", ""));
    assert_string_equal(run(2), "end:a state:b ");
    reed_game_wait_for_assets(theatre_game());
    assert_lines(theatre_warnings(), (const char *[]){"lost.glb"}, 1);
}

static void one_machine_is_checked_as_it_is_on_disk_now(void **state) {
    (void)state;
    static const char *const cases[][2] = {{"{'start': 'b'}", "no state 'b'"},
                                           {"{'model': 'lost.glb'}", "lost.glb"},
                                           {"{'strat': 'a'}", "did you mean 'start'?"}};
    ReedWorld *world = theatre_open_machine("'states': {'a': {}}", "");
    run(1);
    for (size_t i = 0; i < REED_COUNT(cases); i++) {
        ReedProblems problems = {0};
        test_write("puppet.machine.json", json(cases[i][0]));
        reed_animation_check_machine(world, "puppet.machine.json", &problems);
        assert_int_equal(problems.list.count, 1);
        assert_contains(problems.list.items->error.message, json(cases[i][1]));
        reed_problems_free(&problems);
    }
}

/// Copies of `item` with commas between them, each after a key of its own if `is_keyed`.
static const char *repeated(const char *item, int count, bool is_keyed) {
    ReedText text = {0};
    for (int i = 0; i < count; i++) {
        reed_text_format(&text, "%s%s,", is_keyed ? test_format("'n%d': ", i) : "", item);
    }
    const char *result = test_format("%s", text.text);
    reed_text_free(&text);
    return result;
}

static void limits_are_named_and_what_is_within_them_plays(void **state) {
    (void)state;
    static const char *const lines[] = {"at most 64 parameters", "at most 32 clips",
                                        "at most 8 layers"};
    const char *layers = "";
    for (int i = 0; i < 8; i++) {
        layers = test_format("%s{'name': 'n%d'},", layers, i);
    }
    theatre_open_machine(
        test_format("'parameters': {%s}, 'start': 'a', 'states': {'a': {'clips': [%s]}, %s},"
                    "'layers': [%s]",
                    repeated("{}", 65, true), repeated("{'clip': 'east'}", 33, false),
                    repeated("{'clip': 'x', 'next': 'a'}", 20000, true), layers),
        "");
    for (int i = 0; i < 40; i++) {
        PLAY("a", .fade = 9, .restart = true);
        run(1);
    }
    assert_marker(1, 0, 0);
    assert_lines(theatre_warnings(), lines, REED_COUNT(lines));
}

static void a_machine_may_be_saved_as_people_do(void **state) {
    (void)state;
    write_puppet();
    const char *text = json("// Mine\r\n{'FORMAT': 1, 'Start': 'reposo ñ',\r\n'States': {'Reposo "
                            "ñ': {'CLIP': 'East',},\r\n"
                            "'b': {'clip': 'esat'}},}");
    char wide[512] = "\xff\xfe";
    size_t length = 2;
    for (ReedString rest = reed_string(text); rest.length > 0; length += 2) {
        wide[length] = (char)reed_utf8_next(&rest);
    }
    test_write_bytes("my moves/a.machine.json", (ReedString){wide, length});

    theatre_open_with("", PUPPET("'machine': 'My Moves\\\\A.machine.json'"));
    assert_marker(1, 0, 0);
    assert_string_equal(playing(NULL), "Reposo ñ");
    assert_contains(theatre_warnings(), "machine.json:4:15: warning: ");
}

static ReedMachine read_machine(const char *text) {
    ReedMachine machine;
    ReedProblems problems = {0};
    ReedJsonReader reader;
    reed_type_initialize(REED_TYPE(ReedMachine), &machine);
    reed_json_open(&reader, "", reed_string(text), &problems);
    reed_json_read_struct(&reader, REED_TYPE(ReedMachine), &machine, NULL);
    assert_true(reed_json_close(&reader));
    return machine;
}

static void a_machine_is_saved_and_read_back_by_reflection(void **state) {
    (void)state;
    ReedMachine machine = read_machine(json(faulty_machine));
    ReedJsonWriter writer = {0};
    reed_json_write_struct(&writer, REED_TYPE(ReedMachine), &machine, NULL, NULL);
    ReedMachine again = read_machine(writer.text.text);
    reed_text_free(&writer.text);
    assert_memory_equal(&machine, &again, sizeof machine);
}

static void the_manuals_examples_print_what_they_say(void **state) {
    (void)state;
    write_project("");
    test_write_bytes("assets/hero.glb",
                     test_read(REED_SOURCE_FOLDER "/samples/meadow/assets/models/hero.glb"));
    write_model("assets/dances.gltf", "{'name': 'Pelvis'}", "0",
                (Keys[]){{"twirl", 0, "rotation", "0 1", STILL QUARTER_Y}, {0}});
    assert_true(manual_write_examples("animation.md") >= 5);
    assert_string_equal(REED_OK("check").log.data, "");

    ReedProcessResult result = REED_OK("play", "--headless", "--ticks", "240");
    assert_string_equal(result.log.data, "");
    manual_check_output("animation.md", result.output.data);
}

static void nothing_is_left_to_the_order_of_keys_or_without_a_name(void **state) {
    (void)state;
    static const char *const lines[] = {
        "m.machine.json:1:36: error: say which of these states comes first, as in 'start': 'a'",
        "m.machine.json:2:12: error: an event needs a 'name'",
        "m.machine.json:4:1: error: a layer needs a 'name' that no other has",
        "m.machine.json:5:1: error: a layer needs a 'name' that no other has",
        "m.machine.json:5:12: error: say which of these states comes first",
    };
    write_puppet();
    write_project("");
    test_write("m.machine.json", json("{'model': 'puppet.gltf', 'states': {'a': {}, 'b': {}},\n"
                                      "'events': [{'clip': 'x'}],\n"
                                      "'layers': [{'name': 'top', 'states': {'lone': {}}},\n"
                                      "{'name': 'Top'},\n"
                                      "{'states': {'c': {}, 'd': {}}}]}"));
    assert_lines(check_fails(), lines, REED_COUNT(lines));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_check_finds_every_fault_of_a_machine),
        cmocka_unit_test(a_game_warns_once_and_plays_the_rest),
        cmocka_unit_test(a_check_finds_the_faults_of_scenes_and_prefabs),
        cmocka_unit_test(a_machine_that_cannot_be_read_leaves_the_clip),
        cmocka_unit_test(a_machine_runs_without_its_model),
        cmocka_unit_test(one_machine_is_checked_as_it_is_on_disk_now),
        cmocka_unit_test(limits_are_named_and_what_is_within_them_plays),
        cmocka_unit_test(a_machine_may_be_saved_as_people_do),
        cmocka_unit_test(a_machine_is_saved_and_read_back_by_reflection),
        cmocka_unit_test(the_manuals_examples_print_what_they_say),
        cmocka_unit_test(nothing_is_left_to_the_order_of_keys_or_without_a_name),
    };
    return RUN_TESTS(tests);
}
