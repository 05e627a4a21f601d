// The commands of `reed`, as far as they need no GPU.
#include "program.h"

static const ReedJsonValue *dump_of(const char *folder) {
    return parse_json(reed_bytes_string(
        REED_OK("play", folder, "--headless", "--ticks", "3", "--dump", "-").output));
}

static void test_every_command_has_help_with_an_example(void **state) {
    (void)state;
    const char *line = REED_OK("--help").output.data;
    int count = 0;
    for (; (line = strstr(line, "\n  ")); count++) {
        line += strlen("\n  ");
        const char *first = test_format("%.*s", (int)strcspn(line, " "), line);
        const char *rest = line + strlen(first) + 1;
        const char *second =
            test_format("%.*s", (int)strspn(rest, "abcdefghijklmnopqrstuvwxyz"), rest);

        ReedProcessResult help =
            second[0] ? REED_OK(first, second, "--help") : REED_OK(first, "--help");
        assert_contains(help.output.data, test_format("Example: reed %s %s", first, second));
    }
    assert_true(count >= 16);
}

static void test_a_wrong_command_line_exits_with_two_and_says_why(void **state) {
    (void)state;
    write_project("");
    const struct {
        const char *words[4], *message;
    } cases[] = {
        {{"paly"}, "did you mean \"play\"?"},
        {{"play", "--headles"}, "did you mean \"--headless\"?"},
        {{"play", "--ticks"}, "--ticks needs a value"},
        {{"play", "--ticks", "-1"}, "--ticks needs a whole number"},
        {{"play", "--ticks=99999999999999999999999"}, "--ticks needs a whole number"},
        {{"play", "--size", "0x10"}, "as in 1280x720"},
        {{"play", "--size", "640"}, "as in 1280x720"},
        {{"play", "--set", "render.exposur=1"}, "did you mean \"render.exposure\"?"},
        {{"play", "--set", "render.exposure=1,5"}, "write values as in JSON"},
        {{"play", "--screenshot", "a.jpg"}, "end its name in .png"},
        {{"play", "--view", "1,2,3"}, "as in 0,5,10,-20,0"},
        {{"play", "a", "b"}, "takes one"},
        {{"new"}, "needs a DIR"},
        {{"new", "a", "--template", "emtpy"}, "did you mean \"empty\"?"},
        {{"view", "a.glb", "--angle", "up"}, "as in 30,20"},
        {{"bench", "village"}, "there is \"city\""},
    };

    for (size_t i = 0; i < REED_COUNT(cases); i++) {
        const char *const *words = cases[i].words;
        ReedProcessResult result = assert_status(REED(words[0], words[1], words[2], words[3]), 2);
        assert_contains(result.log.data, cases[i].message);
        assert_int_equal(result.output.size, 0);
    }
}

static void test_a_new_project_checks_and_plays_and_overwrites_nothing(void **state) {
    (void)state;
    const char *folder = "my games/\"Año\" 2";
    REED_OK("new", folder);
    const ReedJsonValue *settings = parse_json(test_read(test_format("%s/reed.json", folder)));
    assert_string_equal(json_at(settings, "name")->string.text, "\"Año\" 2");
    assert_contains(test_read(test_format("%s/.gitignore", folder)).text, ".reed/");

    assert_contains(REED_OK("check", folder).output.data, "0 errors, 0 warnings");
    assert_near(json_at(dump_of(folder), "tick")->number, 3, 0);

    test_write("taken/scenes/main.scene.json", "mine");
    assert_contains(assert_status(REED("new", "taken"), 1).log.data, "overwrites nothing");
    assert_string_equal(test_read("taken/scenes/main.scene.json").text, "mine");
    assert_int_equal(reed_file_info("taken/reed.json").kind, REED_FILE_MISSING);
}

static void test_the_dump_has_world_positions_and_every_field(void **state) {
    (void)state;
    write_project("{'id': 'p', 'name': 'Parent', 'components': {'transform': {'position': [1, 2, "
                  "3], 'rotation': [0, 90, 0], 'scale': [2, 2, 2]}}},"
                  "{'name': 'Child', 'parent': 'p', 'components': {'transform': {'position': [1, "
                  "0, 0]}, 'light': {'color': '#ff8000'}}}");

    const ReedJsonValue *child = dumped_entity(dump_of("."), "Child");
    assert_vec3_near(json_vec3(child, "world_position"), reed_vec3(1, 2, 1), 1e-5);
    assert_vec3_near(json_vec3(child, "components.light.color"), reed_vec3(1, 0.21586f, 0), 1e-4);
    assert_near(json_at(child, "components.light.range")->number, 10, 0);

    REED_OK("play", "--headless", "--ticks=0", "--dump=out/state.json");
    assert_near(json_at(parse_json(test_read("out/state.json")), "tick")->number, 0, 0);
}

static void test_a_headless_run_loads_no_driver_and_no_importer(void **state) {
    (void)state;
    REED_OK("new", "game");
    reed_environment_set("LD_DEBUG", "files");
    const char *log = REED_OK("play", "game", "--headless", "--ticks=1").log.data;
    reed_environment_set("LD_DEBUG", NULL);

    assert_contains(log, "libreed.so");
    assert_null(strstr(log, "libassimp"));
    assert_null(strstr(log, "libvulkan"));
}

static void test_a_broken_scene_gets_file_line_and_cause(void **state) {
    (void)state;
    const struct {
        const char *entities, *place, *message;
    } cases[] = {
        {"{'name': 'Crate', 'components': {'mseh': {}}}",
         ":2:34:", "unknown component \"mseh\"; did you mean \"mesh\"?"},
        {"{'components': {'camera': {'fov': 'wide'}}}", ":2:35:", "\"fov\" must be a number"},
        {"{'components': {'light': {'type': 'spto'}}}", ":2:35:", "did you mean \"spot\"?"},
        {"{'id': 'a', 'parent': 'b'},\n{'id': 'b', 'parent': 'a'}", ":", "cycle"},
        {"{'name': [", ":", "error: "},
    };

    for (size_t i = 0; i < REED_COUNT(cases); i++) {
        write_project(cases[i].entities);
        const char *logs[] = {assert_status(REED("play", "--headless", "--ticks=1"), 1).log.data,
                              assert_status(REED("check"), 1).log.data};
        for (size_t j = 0; j < REED_COUNT(logs); j++) {
            assert_contains(logs[j], test_format("scenes/main.scene.json%s", cases[i].place));
            assert_contains(logs[j], cases[i].message);
        }
    }

    assert_contains(assert_status(REED("play", "nowhere", "--headless"), 1).log.data, "reed new");
}

static void test_check_reports_every_problem_once(void **state) {
    (void)state;
    write_project("{'name': 'Crate', 'components': {'mesh': {'model': 'assets/crate.obj'}}}");
    test_write("assets/create.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    test_write("assets/unused.png", "version https://git-lfs.github.com/spec/v1\n");
    test_write("reed.json", json("{'levels': ['scenes/tow.scene.json']}"));
    test_write("prefabs/lamp.prefab.json",
               json("{'format': 1, 'entities': [{'components': {'light': {'rnage': 1}}}]}"));
    test_write("scenes/two.scene.json",
               json("{'format': 1, 'entities': [{'prefab': 'prefabs/lamp.prefab.json'}]}"));

    ReedProcessResult result = assert_status(REED("check"), 1);
    assert_contains(result.log.data, "entity \"Crate\": cannot load \"assets/crate.obj\"");
    assert_contains(result.log.data, "did you mean \"assets/create.obj\"?");
    assert_contains(result.log.data, "assets/unused.png: error: this is only a Git LFS pointer");
    assert_contains(result.log.data,
                    "reed.json: error: \"levels\" names \"scenes/tow.scene.json\"");

    const char *first = strstr(result.log.data, "\"rnage\"");
    assert_true(first && !strstr(first + 1, "\"rnage\""));
    assert_contains(REED_OK("check", REED_SOURCE_FOLDER "/samples/town").output.data,
                    "0 errors, 0 warnings");
}

/// The figures are in the models' own JSON and in the PngSuite's file names.
static void test_info_describes_models_and_images(void **state) {
    (void)state;
    const ReedJsonValue *box = parse_json(
        reed_bytes_string(REED_OK("info", test_shared_path("gltf/Box/glTF/Box.gltf")).output));
    assert_near(json_at(box, "triangles")->number, 12, 0);
    assert_near(json_at(box, "materials")->number, 1, 0);
    assert_vec3_near(json_vec3(box, "bounds.min"), reed_vec3(-0.5f, -0.5f, -0.5f), 1e-6);
    assert_vec3_near(json_vec3(box, "bounds.max"), reed_vec3(0.5f, 0.5f, 0.5f), 1e-6);

    const ReedJsonValue *fox = parse_json(reed_bytes_string(
        REED_OK("info", test_shared_path("gltf/Fox/glTF-Binary/Fox.glb")).output));
    assert_near(json_at(fox, "joints")->number, 24, 0);
    assert_string_equal(json_at(fox, "animations.0.name")->string.text, "Survey");
    assert_near(json_at(fox, "animations.0.duration")->number, 3.4167, 0.001);

    const ReedJsonValue *image =
        parse_json(reed_bytes_string(REED_OK("info", test_shared_path("png/s37i3p04.png")).output));
    assert_near(json_at(image, "width")->number, 37, 0);
    assert_near(json_at(image, "height")->number, 37, 0);
    assert_contains(assert_status(REED("info", "gone/model.glb"), 1).log.data,
                    "gone/model.glb: error:");
}

static void test_check_tries_a_file_as_each_kind_that_it_is_named_as(void **state) {
    (void)state;
    write_project("{'components': {'mesh': {'model': 'builtin:cube'}}},"
                  "{'name': 'Bell', 'components': {'audio_emitter': {'sound': 'builtin:cube'}}}");
    assert_contains(assert_status(REED("check"), 1).log.data,
                    json("entity 'Bell': cannot load 'builtin:cube'"));
}

static void test_check_looks_for_the_files_that_scripts_name_outright(void **state) {
    (void)state;
    write_project("");
    test_write("junk.ogg", "no sound");
    test_write(
        "scripts/a.lua",
        "local A = reed.component('a', {bell = reed.field.asset('sound', 'bell.wav')})\n"
        "function A:start()\n"
        "  reed.audio.play_music(\"junk.ogg\") -- reed.audio.play('comment.ogg')\n"
        "  reed.audio.play('steps/' .. 1 .. '.ogg') print([[reed.spawn('text')]])\n"
        "  self.entity.ui_text.font = 'gone.ttf' self.entity.ui_text.font = ''\n"
        "  self.entity.ui_text.font = 'builtin:sans' self.entity.mesh.model = 'builtin:cube'\n"
        "  reed.scene.push('scenes/main.scene.json') reed.spawn('gone.prefab.json')\n"
        "end");

    ReedProcessResult result = assert_status(REED("check"), 1);
    assert_contains(result.log.data, "scripts/a.lua:1:65: error: cannot load \"bell.wav\"");
    assert_contains(result.log.data, "a.lua:3:25: error: cannot load \"junk.ogg\": this is not a");
    assert_contains(result.log.data, "a.lua:5:30: error: cannot load \"gone.ttf\"");
    assert_contains(result.log.data, "a.lua:7:56: error: cannot load \"gone.prefab.json\"");
    assert_contains(result.output.data, "4 errors");
}

static void test_a_rotation_is_a_quaternion_or_roll_then_pitch_then_yaw(void **state) {
    (void)state;
    write_project(
        "{'id': 'q', 'components': {'transform': {'rotation': [0.5, 0.5, 0.5, 0.5]}}},"
        "{'id': 'd', 'components': {'transform': {'rotation': [90, 180, 90]}}},"
        "{'name': 'Q', 'parent': 'q', 'components': {'transform': {'position': [1, 2, 3]}}},"
        "{'name': 'D', 'parent': 'd', 'components': {'transform': {'position': [1, 2, 3]}}}");
    const ReedJsonValue *dump = dump_of(".");

    // The quaternion takes X to Y and Y to Z. The degrees give (-2, 1, 3) and then (-2, -3, 1).
    assert_vec3_near(json_vec3(dumped_entity(dump, "Q"), "world_position"), reed_vec3(3, 1, 2),
                     1e-5);
    assert_vec3_near(json_vec3(dumped_entity(dump, "D"), "world_position"), reed_vec3(2, -3, -1),
                     1e-5);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_every_command_has_help_with_an_example),
        cmocka_unit_test(test_a_wrong_command_line_exits_with_two_and_says_why),
        cmocka_unit_test(test_a_new_project_checks_and_plays_and_overwrites_nothing),
        cmocka_unit_test(test_the_dump_has_world_positions_and_every_field),
        cmocka_unit_test(test_a_headless_run_loads_no_driver_and_no_importer),
        cmocka_unit_test(test_a_broken_scene_gets_file_line_and_cause),
        cmocka_unit_test(test_check_reports_every_problem_once),
        cmocka_unit_test(test_info_describes_models_and_images),
        cmocka_unit_test(test_check_tries_a_file_as_each_kind_that_it_is_named_as),
        cmocka_unit_test(test_check_looks_for_the_files_that_scripts_name_outright),
        cmocka_unit_test(test_a_rotation_is_a_quaternion_or_roll_then_pitch_then_yaw),
    };
    return RUN_TESTS(tests);
}
