// The sample game, exported, moved, and played where there is nothing of Reed's.
#include "shipping.h"

#define MEADOW REED_SOURCE_FOLDER "/samples/meadow"
#define GAME "moved here/Meadow"
#define PROGRAM_SIZE_LIMIT REED_MIB(35)

static void add_size(void *user, const char *path) {
    *(uint64_t *)user += reed_file_info(test_format("moved here/lib/%s", path)).size;
}

static void check_that_it_wins_as_in_reed_play(void) {
    const char *input = "--input=" MEADOW "/walkthrough/input.txt";
    ReedProcessResult run = ALONE(GAME, "--headless", "--ticks=9000", input, "--dump=-");
    assert_string_equal(run.log.data, "");
    assert_string_equal(hash_in(run), hash_in(REED("play", MEADOW, "--headless", "--ticks=9000",
                                                   input, "--dump=-", "--record=won.replay")));

    ReedProcessResult replay = assert_status(
        ALONE(GAME, "--headless", "--replay", reed_path_absolute("won.replay").text), 0);
    assert_null(strstr(replay.log.data, "warning"));

    const ReedJsonValue *level = dumped_entity(parse_json(reed_bytes_string(run.output)), "Level");
    assert_string_equal(json_at(level, "components.level.title")->string.text, "level.dusk");
    assert_string_equal(json_at(level, "components.level.outcome")->string.text, "won");
}

static void check_that_it_plays_as_in_the_editor(void) {
    const char *scene = "--scene=scenes/morning.scene.json";
    test_write("play.lua", "editor.step(120) print(editor.game.hash())");
    assert_string_equal(
        REED_OK("edit", MEADOW, scene, "--headless", "--script=play.lua").output.data,
        test_format("%s\n", hash_in(ALONE(GAME, scene, "--headless", "--ticks=120", "--dump=-"))));
}

static void check_that_it_is_small_and_only_runtime(void) {
    uint64_t size = reed_file_info(GAME).size;
    reed_folder_walk("moved here/lib", add_size, &size);
    assert_uint_in_range(size, REED_MIB(10), PROGRAM_SIZE_LIMIT);

    // Each is in one library of the checkout, which shows that the search can find it.
    const char *marks[] = {"reed_module_editor",
                           "reed_module_import",
                           "reed_module_build",
                           "reed_module_export",
                           "ImGui",
                           "aiImportFile"};
    for (size_t i = 0; i < REED_COUNT(marks); i++) {
        assert_status(RUN("grep", "-rqF", marks[i], REED_BUILD_FOLDER "/lib"), 0);
        assert_string_equal(RUN("grep", "-rlF", marks[i], "moved here").output.data, "");
    }
}

static void check_licenses(void) {
    const char *paths[] = {"reed/LICENSE",
                           "sdl3",
                           "jolt-physics",
                           "wgpu-native",
                           "openal-soft",
                           "libsndfile",
                           "lua",
                           "zstd",
                           "libfreetype6",
                           "libstdcxx/GPL-3.0",
                           "font-ttf-ibm-plex-sans",
                           "font-ttf-dejavu-sans-mono"};
    for (size_t i = 0; i < REED_COUNT(paths); i++) {
        assert_true(exists(test_format("moved here/licenses/%s", paths[i])));
    }

    // Every package that the list names has a text.
    const char *list = strstr(test_read("moved here/licenses/README.txt").text, "\n\n") + 1;
    for (const char *end = list; end[1]; end = strchr(end + 1, '\n')) {
        assert_true(
            exists(test_format("moved here/licenses/%.*s", (int)strcspn(end + 1, " "), end + 1)));
    }
}

/// One test, since each export takes seconds.
static void test_meadow_ships(void **state) {
    (void)state;
    REED_OK("export", MEADOW, "--out=out", "--fast");
    assert_true(reed_file_move("out", "moved here", NULL));

    check_that_it_wins_as_in_reed_play();
    check_that_it_plays_as_in_the_editor();
    check_that_it_is_small_and_only_runtime();
    check_licenses();
    assert_self_contained("moved here");
    assert_no_path_of_the_checkout("moved here");
}

static void test_a_game_draws_with_the_driver_of_the_system(void **state) {
    (void)state;
    if (RUN("sh", "-c", "ls /usr/share/vulkan/icd.d/lvp_icd*").status != 0) {
        test_skip("the system has no software Vulkan driver");
    }

    test_write("reed.json", json("{'name': 'sign'}"));
    test_write("red.material.json", json("{'base_color': [1, 0, 0], 'unlit': true}"));
    test_write(
        "scenes/main.scene.json",
        json("{'entities': [{'components': {'camera': {}, 'transform': {'position': [0, 0, 2]}}},"
             "{'components': {'mesh': {'model': 'builtin:cube', 'material': "
             "'RED.material.json'}}}]}"));
    REED_OK("export", "--out=out", "--fast");
    assert_status(RUN("env", "-i", "MESA_SHADER_CACHE_DIR=" REED_BUILD_FOLDER "/tests/shaders",
                      "out/sign", "--headless", "--ticks=1", "--size=64x64", "--screenshot=a.png"),
                  0);

    ReedImage picture = read_png("a.png");
    ReedVec3 middle = light_at(&picture, 32, 32, 2);
    assert_true(middle.x > 0.4f && middle.y < 0.1f && middle.z < 0.1f);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_meadow_ships),
        cmocka_unit_test(test_a_game_draws_with_the_driver_of_the_system),
    };
    return RUN_TESTS(tests);
}
