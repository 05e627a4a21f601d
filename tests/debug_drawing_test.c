// Debug drawings in pictures of the real program, at eight pixels a metre.
#include "manual.h"
#include "picture.h"

#include <reed/color.h>

#define WALL \
    "{'components': {'transform': {'position': [3, 0, 1], 'scale': [6, 12, 1]}, " \
    "'mesh': {'model': 'builtin:cube'}}},"
#define PAINTER "{'components': {'painter': {}}}"

static ReedImage paint(const char *entities, const char *body) {
    test_write("scripts/painter.lua", test_format("local Painter = reed.component('painter', {})\n"
                                                  "local vec3, debug = reed.vec3, reed.debug\n"
                                                  "function Painter:update() %s end",
                                                  body));
    return DRAW(test_format(NO_SKY "%s" PAINTER, entities));
}

/// The share of a pixel that a line of full colour covers, on black.
static ReedVec3 ink(const ReedImage *image, uint32_t x, uint32_t y) {
    ReedVec3 light = light_at(image, x, y, 0);
    return reed_vec3(reed_linear_to_srgb(light.x), reed_linear_to_srgb(light.y),
                     reed_linear_to_srgb(light.z));
}

/// In pixels, down one column between two rows.
static ReedVec3 ink_down(const ReedImage *image, uint32_t x, uint32_t top, uint32_t bottom) {
    ReedVec3 sum = {0, 0, 0};
    for (uint32_t y = top; y < bottom; y++) {
        sum = reed_vec3_add(sum, ink(image, x, y));
    }
    return sum;
}

static bool has_ink(const ReedImage *image, float right, float up) {
    return reed_vec3_length(seen_at(image, right, up)) > 0.02f;
}

static void test_lines_have_their_width_and_colour_and_hide_behind_meshes(void **state) {
    (void)state;
    ReedImage image =
        paint(FRONT_CAMERA WALL,
              "debug.line(vec3(-5, 4, 0), vec3(5, 4, 0), {color = '#ff0000'})\n"
              "debug.line(vec3(-5, 2, 0), vec3(5, 2, 0), {color = '#00ff00', on_top = true})\n"
              "debug.line(vec3(-5, -1, 1.5), vec3(5, -1.5, 1.5), {size = 3})\n"
              "debug.point(vec3(-3, -4, 0), {color = {0, 0, 1, 0.5}})");

    assert_vec3_near(ink_down(&image, 20, 10, 22), reed_vec3(2, 0, 0), 0.02);
    assert_vec3_near(ink_down(&image, 70, 10, 22), reed_vec3(0, 0, 0), 0.02);
    assert_vec3_near(ink_down(&image, 70, 26, 38), reed_vec3(0, 2, 0), 0.02);
    assert_vec3_near(ink_down(&image, 24, 70, 90), reed_vec3(0, 0, 4), 0.1);

    // The slanting line lies on the wall's face. Each column has the same ink: it has no steps.
    for (uint32_t x = 12; x < 84; x++) {
        assert_vec3_near(ink_down(&image, x, 50, 66), grey(3), 0.03);
    }
}

static void test_a_line_from_behind_the_camera_keeps_its_width(void **state) {
    (void)state;
    ReedImage image = paint("{'components': {'camera': {'fov': 90}}},",
                            "debug.line(vec3(1, 0, 500), vec3(1, 0, -500))");
    assert_vec3_near(ink_down(&image, 52, 0, PICTURE_SIZE), grey(2), 0.02);
    assert_vec3_near(ink_down(&image, 95, 0, PICTURE_SIZE), grey(2), 0.02);
    assert_vec3_near(ink_down(&image, 40, 0, PICTURE_SIZE), grey(0), 0);
}

static void test_views_draw_what_physics_and_lights_use(void **state) {
    (void)state;
    ReedImage image =
        paint(FRONT_CAMERA
              "{'components': {'transform': {'position': [-3, 3, 0], 'scale': [4, 1, 1]}, "
              "'collider': {'shape': 'sphere'}}},"
              "{'components': {'transform': {'position': [3, 3, 0], 'scale': [4, 2, 1]}, "
              "'collider': {'shape': 'convex', 'model': 'builtin:cube', 'trigger': true}}},"
              "{'components': {'transform': {'position': [-3, -3, 0]}, 'light': {'range': 2}}},"
              "{'components': {'transform': {'position': [3, -3, 0], 'scale': [3, 3, 3]}, "
              "'mesh': {'model': 'builtin:sphere'}}},",
              "debug.show('colliders') debug.show('lights') debug.show('bounds')");

    // A scaled sphere stays round, and a hull has no diagonals.
    assert_true(has_ink(&image, -3 + sqrtf(2), 3 + sqrtf(2)));
    assert_false(has_ink(&image, -2.2f, 3.8f));
    assert_true(has_ink(&image, 5, 3) && has_ink(&image, 3, 4));
    assert_false(has_ink(&image, 3, 3));

    assert_true(has_ink(&image, -3 - sqrtf(2), -3 - sqrtf(2)));
    assert_true(has_ink(&image, 4.5f, -4.5f));
}

static void test_a_skeleton_is_drawn_between_its_joints(void **state) {
    (void)state;
    ReedString model =
        test_read(test_shared_path("gltf/RiggedSimple/glTF-Binary/RiggedSimple.glb"));
    test_write_bytes("rigged.glb", model);

    // The file's two joints are 4.18 m below its origin, and at it.
    ReedImage image = paint(FRONT_CAMERA "{'components': {'mesh': {'model': 'rigged.glb'}, "
                                         "'animator': {}}},",
                            "debug.show('skeletons') debug.show('bone_names')");
    assert_true(has_ink(&image, 0, -4.18f) && has_ink(&image, 0, -2) && has_ink(&image, 0, 0));
    assert_false(has_ink(&image, 0, 2) || has_ink(&image, 0, -5.8f));

    // Only a name reaches sideways from a joint.
    float named = 0, bare = 0;
    for (uint32_t x = 54; x < 70; x++) {
        named += ink_down(&image, x, 40, 56).y;
        bare += ink_down(&image, x, 60, 68).y;
    }
    assert_true(named > 10);
    assert_near(bare, 0, 0);
}

static const char *hash_of_run(const char *option) {
    ReedProcessResult result =
        REED_OK("play", "--headless", "--ticks=3", "--size=96x96", "--dump=state.json", option);
    assert_null(strstr(result.log.data, "warning"));
    return test_format("%s", strstr(test_read("state.json").text, "\"hash\""));
}

static void test_the_manuals_example_draws_and_leaves_the_state_alone(void **state) {
    (void)state;
    test_write("scripts/guard.lua", manual_example("debug-drawing.md", "lua"));
    write_project(NO_SKY FRONT_CAMERA
                  "{'components': {'transform': {'rotation': [0, -90, 0]}, 'guard': {}}}");

    assert_string_equal(hash_of_run("--screenshot=picture.png"), hash_of_run("--seed=0"));

    ReedImage image = read_png("picture.png");
    assert_true(seen_at(&image, 2, 0).x > 0.01f);
    assert_true(seen_at(&image, -2.83f, -2.83f).y > 0.02f);

    // Only the text is blue, and its middle is two metres up.
    double weight = 0;
    ReedVec2 sum = {0, 0};
    for (uint32_t i = 0; i < PICTURE_SIZE * PICTURE_SIZE; i++) {
        uint32_t row = i / PICTURE_SIZE;
        float blue = ink(&image, i % PICTURE_SIZE, row).z;
        sum = (ReedVec2){sum.x + blue * (float)(i % PICTURE_SIZE), sum.y + blue * (float)row};
        weight += blue;
    }
    assert_near(sum.x / weight, 48, 4);
    assert_near(sum.y / weight, 32, 3);
}

static void test_views_draw_what_cameras_see_and_where_bodies_touch(void **state) {
    (void)state;
    ReedImage image =
        paint(FRONT_CAMERA
              "{'components': {'transform': {'position': [-4, 2, 0], 'rotation': [0, -90, 0]}, "
              "'camera': {'fov': 90, 'priority': -1}}},"
              "{'components': {'transform': {'position': [3, -4, 0]}, 'collider': {}}},"
              "{'components': {'transform': {'position': [3, -3, 0]}, "
              "'collider': {'shape': 'sphere'}, 'rigid_body': {}}},",
              "debug.show('cameras') debug.show('contacts')");

    // The camera looks along +X, and its view is drawn for 3 m.
    assert_true(has_ink(&image, -2.5f, 3.5f) && has_ink(&image, -1, 2));
    assert_false(has_ink(&image, -2.5f, 2) || has_ink(&image, 0, 2));
    assert_true(has_ink(&image, 3, -3.5f));
    assert_false(has_ink(&image, 2, -3.5f));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_lines_have_their_width_and_colour_and_hide_behind_meshes),
        cmocka_unit_test(test_a_line_from_behind_the_camera_keeps_its_width),
        cmocka_unit_test(test_views_draw_what_physics_and_lights_use),
        cmocka_unit_test(test_a_skeleton_is_drawn_between_its_joints),
        cmocka_unit_test(test_the_manuals_example_draws_and_leaves_the_state_alone),
        cmocka_unit_test(test_views_draw_what_cameras_see_and_where_bodies_touch),
    };
    return RUN_TESTS(tests);
}
