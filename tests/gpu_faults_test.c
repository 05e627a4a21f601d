// The real program on a GPU that is lost, full or small; see support/faulty_gpu.c.
#include "editor_window.h"
#include "picture.h"

#include <reed/clock.h>

#include <signal.h>

#define SCENE \
    MAP_CAMERA GROUND "{'components': {'transform': {'rotation': [-60, 0, 0]}, 'light': {'type': " \
                      "'directional'}}}"

#define PLAY(...) \
    REED("play", "--headless", "--ticks=1", "--screenshot=picture.png", \
         "--set=render.quality=lowest", __VA_ARGS__)

static void add_layer(void) {
    test_write("layers/faulty_gpu.json",
               json("{'file_format_version': '1.0.0', 'layer': {'name': 'VK_LAYER_REED_faults', "
                    "'type': 'GLOBAL', 'library_path': '" REED_BUILD_FOLDER
                    "/tests/libfaulty_gpu.so', 'api_version': '1.3.0', "
                    "'implementation_version': '1', 'description': 'Faults for tests'}}"));
    reed_environment_set("VK_LAYER_PATH", reed_path_absolute("layers").text);
    reed_environment_set("VK_INSTANCE_LAYERS", "VK_LAYER_REED_faults");

    // What wgpu held when it gave up is not freed.
    reed_environment_set("ASAN_OPTIONS", "detect_leaks=0");
}

static void begin(const char *fault) {
    add_layer();
    write_project(SCENE);
    if (fault) {
        test_write(fault, "");
    }
}

/// wgpu's own account of a lost device comes first in the log, and looks like a crash.
static void assert_refused(ReedProcessResult result, const char *message) {
    assert_contains(result.log.data, message);
    assert_int_equal(result.status, 1);
}

static void test_a_full_gpu_is_named(void **state) {
    (void)state;
    begin("full");
    assert_refused(PLAY("--size=4000x4000"), "the GPU is out of memory");
}

static void test_limits_are_kept_to_or_named(void **state) {
    (void)state;
    begin("small");
    assert_status(
        PLAY("--size=32x32", "--set=render.shadow_distance=30", "--set=render.shadow_size=8192"),
        0);
    assert_refused(PLAY("--size=2049x16"), "this GPU allows 2048 pixels a side");

    test_write("tiny", "");
    assert_refused(PLAY("--size=32x32"), "storage buffers, and llvmpipe");
}

static ReedString slanted_stripes(const char *anisotropy) {
    assert_status(PLAY("--size=32x32", "--set", anisotropy), 0);
    return test_read("picture.png");
}

static void test_an_old_lavapipe_is_spared_anisotropic_filtering(void **state) {
    (void)state;
    add_layer();
    write_project(
        "{'components': {'camera': {}, 'transform': {'position': [0, 0, 1.5]}}},"
        "{'components': {'mesh': {'model': 'builtin:cube', 'material': 'a.material.json'}}}");
    uint8_t stripes[] = {0, 0, 0, 255, 255, 255, 255, 255, 0, 0, 0, 255, 255, 255, 255, 255};
    assert_true(reed_image_write_png(&(ReedImage){2, 2, stripes}, "stripes.png", NULL));
    test_write("a.material.json",
               json("{'unlit': true, 'base_color_map': 'stripes.png', 'tiling': [1, 100]}"));

    ReedString blurred = slanted_stripes("render.anisotropy=1");
    assert_false(reed_string_equal(slanted_stripes("render.anisotropy=16"), blurred));
    test_write("old", "");
    assert_true(reed_string_equal(slanted_stripes("render.anisotropy=16"), blurred));
}

static void test_a_game_that_loses_its_gpu_says_so(void **state) {
    (void)state;
    begin(NULL);
    desktop_start();
    DESKTOP_RUN("play", "--size=64x64", "--set=render.quality=lowest");
    test_write("lost", "");
    assert_refused(desktop_finish(false), "the GPU stopped responding");
}

/// The layer removes the file once the program has done what it calls for.
static void ask_and_wait(const char *file) {
    test_write(file, "");
    WAIT_UNTIL(reed_file_info(file).kind != REED_FILE_REGULAR);
}

static void test_a_surface_is_mended_while_it_can_be(void **state) {
    (void)state;
    begin(NULL);
    desktop_start();
    DESKTOP_RUN("play", "--size=64x64", "--set=render.quality=lowest");
    for (int round = 0; round < 2; round++) {
        ask_and_wait("suboptimal");
        ask_and_wait("awaited");
        ask_and_wait("surface_lost");
        ask_and_wait("awaited");
    }

    test_write("window_lost", "");
    ReedProcessResult result = desktop_finish(false);
    assert_refused(result, "the window system no longer lets the GPU draw to the window");
    assert_null(strstr(result.log.data, "panicked"));

    test_write("no_surface", "");
    assert_refused(REED("play", "--size=64x64"), "the Vulkan driver cannot draw to X11 windows");
}

/// An exported game has no lavapipe of its own.
static void test_software_drawing_takes_the_systems_lavapipe(void **state) {
    (void)state;
    write_project(SCENE);
    REED_OK("export", "--out=out", "--fast");

#define PLAY_WITH(drivers) \
    RUN("env", "REED_GPU=software", "VK_DRIVER_FILES=" drivers, "out/test", "--headless", \
        "--ticks=1", "--screenshot=picture.png", "--size=32x32")
    assert_status(PLAY_WITH(REED_BUILD_FOLDER "/share/reed/lavapipe.json"), 0);
    assert_refused(PLAY_WITH("none"), "REED_GPU is \"software\", but there is no lavapipe");
}

static void test_an_editor_that_loses_its_gpu_keeps_the_edits(void **state) {
    (void)state;
    begin(NULL);
    test_write("reed.json", json("{'format': 1, 'start_scene': 'scenes/main.scene.json', 'render': "
                                 "{'quality': 'lowest'}}"));
    EDITOR_START(".", "--size=800x500");
    EDITOR_MENU("Create", "Shape", "Cone");

    test_write("lost", "");
    XDOTOOL("key", "ctrl+d");
    ReedProcessResult result = desktop_finish(false);
    assert_refused(result, "the GPU stopped responding");
    assert_contains(result.log.data, "your edits are kept");

    reed_file_remove("lost", NULL);
    EDITOR_START(".", "--size=800x500");
    editor_click("recover/Recover");
    assert_true(editor_has("outliner/Cone"));
}

static void test_a_termination_request_ends_a_screenshot(void **state) {
    (void)state;
    write_project("{'components': {'camera': {}}}");
    program_isolate();
    ReedProcess *game =
        reed_process_start((const char *const[]){REED_PROGRAM, "play", "--headless", "--ticks=1",
                                                 "--size=2000x2000", "--screenshot=slow.png", NULL},
                           NULL);
    for (bool is_drawing = false; !is_drawing; reed_clock_sleep(0.01)) {
        ReedBytes log = reed_process_log(game);
        is_drawing = reed_process_has_ended(game) || strstr(log.data, "drawing on the CPU");
        reed_free(log.data);
    }

    reed_process_interrupt(game);
    assert_int_equal(test_finish(game).status, -SIGTERM);
    assert_int_equal(reed_file_info("slow.png").kind, REED_FILE_MISSING);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_a_termination_request_ends_a_screenshot),
        cmocka_unit_test(test_a_full_gpu_is_named),
        cmocka_unit_test(test_limits_are_kept_to_or_named),
        cmocka_unit_test(test_an_old_lavapipe_is_spared_anisotropic_filtering),
        cmocka_unit_test(test_a_game_that_loses_its_gpu_says_so),
        cmocka_unit_test(test_a_surface_is_mended_while_it_can_be),
        cmocka_unit_test(test_software_drawing_takes_the_systems_lavapipe),
        cmocka_unit_test(test_an_editor_that_loses_its_gpu_keeps_the_edits),
    };
    return RUN_TESTS(tests);
}
