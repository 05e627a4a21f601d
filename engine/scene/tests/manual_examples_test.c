// Runs the programs that the build took from the manual, which must print what it says they do.
#include <program.h>

static void expect_output_in_page(const char *page) {
    ReedProcessResult result =
        RUN("sh", "-c", "cd \"$0/examples/$1\" && exec \"$0/games/example_$1\"", REED_BUILD_FOLDER,
            page);
    assert_string_equal(result.log.data, "");
    assert_int_equal(result.status, 0);
    assert_contains(test_read(test_format("%s/docs/%s.md", REED_SOURCE_FOLDER, page)).text,
                    test_format("It prints:\n\n```text\n%s```", result.output.data));
}

static void the_example_of_entities_runs(void **state) {
    (void)state;
    expect_output_in_page("entities");
}

static void the_example_of_scenes_runs(void **state) {
    (void)state;
    expect_output_in_page("scenes");
}

static void the_first_scene_and_prefab_play_as_they_are(void **state) {
    (void)state;
    static const char *const files[] = {"scenes/main.scene.json", "prefabs/lamp.prefab.json"};
    write_project("");
    for (size_t i = 0; i < REED_COUNT(files); i++) {
        const char *example = test_format("%s/examples/scenes/%s", REED_BUILD_FOLDER, files[i]);
        test_write_bytes(files[i], test_read(example));
    }

    REED_OK("check");
    REED_OK("play", "--headless", "--ticks=1", "--dump", "state.json");
    const ReedJsonValue *bulb = dumped_entity(parse_json(test_read("state.json")), "Bulb");
    assert_string_equal(json_at(bulb, "id")->string.text, "porch/bulb");
    assert_vec3_near(json_vec3(bulb, "world_position"), reed_vec3(0, 6, 0), 0);
    assert_near(json_at(bulb, "components.light.range")->number, 8, 0);
}

int main(void) {
    static const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_example_of_entities_runs),
        cmocka_unit_test(the_example_of_scenes_runs),
        cmocka_unit_test(the_first_scene_and_prefab_play_as_they_are),
    };
    return RUN_TESTS(tests);
}
