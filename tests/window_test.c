// The real window, under Xvfb.
#include "desktop.h"

#define SCENE \
    "{'name': 'Camera', 'components': {'transform': {'position': [0, 0, 3]}, 'camera': {}, " \
    "'camera_rig': {'capture_mouse': false}}}," \
    "{'components': {'mesh': {'model': 'builtin:cube', 'color': [1, 0, 0]}}}"

/// Whether the window has this size, with the red cube in its middle and sky in its corner.
static bool shows_scene(const char *window, uint32_t width, uint32_t height) {
    ReedImage image = desktop_capture(window);
    if (image.width != width || image.height != height) {
        return false;
    }

    ReedVec3 middle = light_at(&image, width / 2, height / 2, 1);
    ReedVec3 corner = light_at(&image, width - 3, 2, 1);
    return middle.x > 0.05f && middle.x > 4 * middle.z && corner.z > 0.3f;
}

static void test_it_draws_through_resizing_and_minimising_with_its_rate_in_the_title(void **state) {
    (void)state;
    desktop_start();
    write_project(SCENE);
    const char *window = DESKTOP_RUN("play", "--size=160x120");
    assert_contains(XDOTOOL("getwindowname", window), "test - ");
    WAIT_UNTIL(shows_scene(window, 160, 120));

    XDOTOOL("windowsize", "--sync", window, "200", "1");
    XDOTOOL("windowsize", "--sync", window, "260", "90");
    WAIT_UNTIL(shows_scene(window, 260, 90));

    XDOTOOL("windowminimize", "--sync", window);
    XDOTOOL("sleep", "0.3", "windowactivate", "--sync", window);
    XDOTOOL("windowsize", "--sync", window, "120", "140");
    WAIT_UNTIL(shows_scene(window, 120, 140));

    assert_null(strstr(assert_status(desktop_finish(true), 0).log.data, "error"));
}

static void test_the_free_camera_flies_and_looks(void **state) {
    (void)state;
    desktop_start();
    write_project(SCENE);
    const char *window = DESKTOP_RUN("play", "--size=160x120", "--dump=state.json");
    WAIT_UNTIL(shows_scene(window, 160, 120));

    XDOTOOL("keydown", "e");
    WAIT_UNTIL(!shows_scene(window, 160, 120));
    XDOTOOL("keyup", "e", "mousemove", "--window", window, "60", "60", "mousedown", "3", "sleep",
            "0.5");
    for (int i = 0; i < 10; i++) {
        XDOTOOL("mousemove_relative", "5", "0", "sleep", "0.05");
    }
    XDOTOOL("sleep", "0.5", "mouseup", "3");
    assert_status(desktop_finish(true), 0);

    // Turning right is turning about -Y.
    const ReedJsonValue *camera = dumped_entity(parse_json(test_read("state.json")), "Camera");
    assert_true(json_vec3(camera, "world_position").y > 0.09f);
    assert_true(json_at(camera, "components.transform.rotation.1")->number < -0.01);
}

static void test_with_no_display_it_suggests_headless(void **state) {
    (void)state;
    write_project(SCENE);
    reed_environment_set("DISPLAY", NULL);
    reed_environment_set("SDL_VIDEO_DRIVER", "x11");
    assert_contains(assert_status(REED("play", "--ticks=1"), 1).log.data, "--headless");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_it_draws_through_resizing_and_minimising_with_its_rate_in_the_title),
        cmocka_unit_test(test_the_free_camera_flies_and_looks),
        cmocka_unit_test(test_with_no_display_it_suggests_headless),
    };
    return RUN_TESTS(tests);
}
