// Choosing a camera, and the rays through it.
#include "stage.h"

/// At [1, 2, 3] and looking down -X, so that its right is -Z.
#define TURNED(camera) \
    "{'name': 'Camera', 'components': {'camera': " camera ", 'transform': " \
    "{'position': [1, 2, 3], 'rotation': [0, 90, 0], 'scale': [2, 2, 2]}}}"

static void assert_seen_at(ReedWorld *world, ReedVec3 point, float x, float y) {
    ReedVec2 pixel;
    assert_true(reed_camera_world_to_screen(world, stage_find("Camera"), point, &pixel));
    assert_near(pixel.x, x, 0.01);
    assert_near(pixel.y, y, 0.01);
}

static void test_perspective_rays_spread_from_the_eye(void **state) {
    (void)state;
    ReedWorld *world = reed_game_world(stage_open(TURNED("{'fov': 90, 'near': 0.3}")));
    ReedEntity camera = stage_find("Camera");

    // At 90 degrees the picture is 300 pixels from the eye.
    ReedRay ray = reed_camera_screen_to_ray(world, camera, (ReedVec2){800, 300});
    assert_vec3_near(ray.origin, reed_vec3(0.7f, 2, 2.6f), 1e-5);
    assert_vec3_near(ray.direction, reed_vec3(-0.6f, 0, -0.8f), 1e-5);
    ray = reed_camera_screen_to_ray(world, camera, (ReedVec2){400, 75});
    assert_vec3_near(ray.direction, reed_vec3(-0.8f, 0.6f, 0), 1e-5);

    assert_seen_at(world, reed_vec3(-9, 7, 5), 340, 150);
    assert_false(reed_camera_world_to_screen(world, camera, reed_vec3(2, 2, 3), &(ReedVec2){0}));
    assert_near(stage_frame(0)->camera.vertical_fov, acos(0), 1e-6);
}

static void test_orthographic_rays_are_parallel(void **state) {
    (void)state;
    ReedWorld *world = reed_game_world(
        stage_open(TURNED("{'projection': 'orthographic', 'size': 6, 'near': 0.5}")));

    ReedRay ray = reed_camera_screen_to_ray(world, stage_find("Camera"), (ReedVec2){0, 0});
    assert_vec3_near(ray.origin, reed_vec3(0.5f, 5, 7), 1e-5);
    assert_vec3_near(ray.direction, reed_vec3(-1, 0, 0), 1e-5);

    assert_seen_at(world, reed_vec3(-1, 1, 1), 600, 400);
    assert_seen_at(world, reed_vec3(-50, 1, 1), 600, 400);
    assert_near(stage_frame(0)->camera.orthographic_height, 6, 0);
}

static void assert_current(ReedWorld *world, const char *name) {
    stage_ticks(1);
    assert_string_equal(reed_name_text(reed_entity_name(world, reed_camera_current(world))), name);
}

static void test_the_scene_stack_and_then_priority_choose_the_camera(void **state) {
    (void)state;
    test_write("empty.scene.json", json("{'format': 1, 'entities': []}"));
    test_write("menu.scene.json", json("{'format': 1, 'entities': [{'name': 'Menu', "
                                       "'components': {'camera': {'priority': -9}}}]}"));
    ReedWorld *world =
        reed_game_world(stage_open("{'name': 'Low', 'components': {'camera': {}}},"
                                   "{'name': 'High', 'components': {'camera': {'priority': 2}}}"));
    assert_current(world, "High");

    reed_entity_set_active(world, stage_find("High"), false);
    assert_current(world, "Low");
    reed_entity_set_active(world, stage_find("High"), true);
    REED_WRITE(world, stage_find("Low"), ReedCamera)->priority = 3;
    assert_current(world, "Low");

    assert_true(reed_scene_push(world, "empty.scene.json", NULL, NULL));
    assert_current(world, "Low");
    assert_true(reed_scene_push(world, "menu.scene.json", NULL, NULL));
    assert_current(world, "Menu");
    reed_scene_pop(world);
    assert_current(world, "Low");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_perspective_rays_spread_from_the_eye),
        cmocka_unit_test(test_orthographic_rays_are_parallel),
        cmocka_unit_test(test_the_scene_stack_and_then_priority_choose_the_camera),
    };
    return RUN_TESTS(tests);
}
