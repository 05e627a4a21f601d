// The shadows of lamps and of the sun, against geometry.
#include "studio.h"

/// Each slab is half way to the ground, so its shadow is twice as far out and twice as large. The
/// one at [2, 0] straddles two faces of the lamp's cube.
static const char *slabs(void) {
    return test_format("%s%s", box("Near", reed_vec3(2, 2, 0), reed_vec3(1, 0.02f, 1), "matte"),
                       box("Far", reed_vec3(-0.5f, 2, -1), reed_vec3(0.6f, 0.02f, 0.6f), "matte"));
}

static void assert_no_acne(void) {
    ReedImage with = stage.picture;
    stage.picture = (ReedImage){0};
    stage.settings->lamp_shadows = 0;
    stage.settings->shadow_distance = 0;
    draw();
    assert_true(brightest() > 0.1f);
    assert_true(reed_image_compare(&with, &stage.picture, 1).worst_row > 50);
    reed_image_free(&with);
    begin();
}

static void test_lamps_cast_shadows_where_geometry_says_and_none_on_open_ground(void **state) {
    (void)state;
    const char *kinds[] = {"'type': 'point'",
                           "'type': 'spot', 'inner_angle': 60, 'outer_angle': 60"};
    for (size_t i = 0; i < REED_COUNT(kinds); i++) {
        begin();
        look_down(1);
        const char *fields = test_format("%s, 'intensity': 16, 'range': 40", kinds[i]);
        show(test_format(NO_SKY GROUND "%s%s", lamp("Lamp", reed_vec3(0, 4, 0), fields), slabs()));
        draw();
        for (int step = 0; step <= 6; step++) {
            float x = 3.25f + 0.25f * (float)step;
            assert_near(ground_at(x, 0.7f), 0, 0.002);
            assert_true(ground_at(x, 1.3f) > 0.08f && ground_at(-x, 0.7f) > 0.08f);
        }
        assert_true(ground_at(2.7f, 0) > 0.1f && ground_at(5.3f, 0) > 0.05f);
        assert_true(ground_at(-1, -2) < 0.002f && ground_at(-1, 2) > 0.2f &&
                    ground_at(1, -2) > 0.2f);

        show(test_format(NO_SKY GROUND "%s", lamp("Lamp", reed_vec3(0, 0.7f, 0), fields)));
        draw();
        assert_no_acne();
    }
}

static void test_a_coarse_level_is_not_shaded_by_the_finer_one_in_a_lamps_map(void **state) {
    (void)state;
    begin();
    stage.settings->lod_error = 1;
    look(reed_vec3(0, 0, 2), reed_vec3(0, 0, -1), 0);
    show(test_format(NO_SKY
                     "%s{'components': {'transform': {}, 'mesh': {'model': 'builtin:sphere'}}}",
                     lamp("Lamp", reed_vec3(0, 0, 1.2f), "'intensity': 0.4")));
    draw();
    assert_no_acne();
}

static void test_a_lamps_maps_are_drawn_again_only_where_something_moves(void **state) {
    (void)state;
    begin();
    look_down(1);
    show(test_format(NO_SKY GROUND "%s%s%s", lamp("Lamp", reed_vec3(0, 4, 0), "'intensity': 16"),
                     slabs(), box("Away", reed_vec3(30, 1, 0), reed_vec3(1, 1, 1), "matte")));
    assert_int_equal(draw().lamp_maps, 6);
    draw();
    assert_int_equal(draw().lamp_maps, 0);

    look_down(1.5f);
    move("Away", reed_vec3(31, 1, 0));
    REED_WRITE(stage.world, find("Lamp"), ReedLight)->intensity = 20;
    assert_int_equal(draw().lamp_maps, 0);

    move("Far", reed_vec3(0, 1, 0));
    assert_uint_in_range(draw().lamp_maps, 1, 2);
    assert_true(ground_at(-1, -2) > 0.2f);
    draw();
    assert_int_equal(draw().lamp_maps, 0);

    reed_entity_destroy(stage.world, find("Near"));
    assert_uint_in_range(draw().lamp_maps, 1, 4);
    assert_true(ground_at(4, 0) > 0.1f);

    move("Lamp", reed_vec3(0, 4.5f, 0));
    assert_int_equal(draw().lamp_maps, 6);
}

/// Meadow's hero stands above what the camera sees, so only its shadow shows.
static void test_a_lamps_shadow_follows_a_skinned_mesh(void **state) {
    (void)state;
    begin();
    assert_true(reed_file_copy(REED_SOURCE_FOLDER "/samples/meadow/assets/models/hero.glb",
                               reed_path_join(stage.folder.text, "hero.glb").text, NULL));
    look_down(1);
    show(test_format(NO_SKY GROUND "%s{'name': 'Hero', 'components': {'transform': {'position': "
                                   "[0, 3, 0.6], 'rotation': [-90, 0, 0]}, 'mesh': {'model': "
                                   "'hero.glb'}, 'animator': {'clip': 'run', 'speed': 8}}}",
                     lamp("Lamp", reed_vec3(0, 4, 0), "'intensity': 16")));
    draw();
    assert_true(ground_at(0, 0) < 0.002f && ground_at(4, 0) > 0.1f);

    ReedImage before = stage.picture;
    stage.picture = (ReedImage){0};
    assert_true(draw().lamp_maps > 0);
    assert_true(reed_image_compare(&before, &stage.picture, 1).overall < 35);
    reed_image_free(&before);
}

static void test_many_lamps_share_the_atlas_and_the_budget(void **state) {
    (void)state;
    begin();
    stage.settings->lamp_shadows = 3;
    stage.settings->lamp_shadow_budget = 6;
    look_down(1);

    const char *scene = test_format(NO_SKY GROUND "%s", slabs());
    for (int i = 0; i < 8; i++) {
        scene = test_format("%s%s", scene, lamp("", reed_vec3(20 * (float)i, 4, 0), "'range': 50"));
    }
    show(scene);
    assert_int_equal(draw().lamp_maps, 3 * 6);
    assert_near(ground_at(-1, -2), ground_at(-1, 2) - 0.5f * 4 / powf(21, 1.5f), 0.003);
    draw();
    draw();
    draw();

    // All three reach this, and it reaches all round them.
    REED_WRITE(stage.world, find("Near"), ReedTransform)->scale = reed_vec3(100, 0.02f, 100);
    for (int i = 0; i < 3; i++) {
        assert_int_equal(draw().lamp_maps, 6);
    }
}

static void test_a_second_camera_far_away_has_its_lamps_shadows_too(void **state) {
    (void)state;
    begin();
    stage.camera = (ReedRenderCamera){0};
    show(test_format(
        NO_SKY GROUND
        "%s%s{'components': {'transform': {'position': [900, 1, 0]}, 'camera': {}}},"
        "{'components': {'transform': {'position': [0, 1, 0], 'rotation': [-90, 0, 0]}, 'camera': "
        "{'projection': 'orthographic', 'size': 6, 'area_size': [0.5, 0.5]}}}",
        lamp("", reed_vec3(0, 4, 0), "'intensity': 16"),
        box("", reed_vec3(-1, 2, 0), reed_vec3(2, 0.02f, 9), "matte")));
    draw();
    assert_true(pixel(SIZE / 8, SIZE / 4).y < 0.002f && pixel(3 * SIZE / 8, SIZE / 4).y > 0.2f);
}

/// Metres of ground along x over which the light climbs from a tenth of its full value to nine.
static float penumbra_width(float z) {
    float count = 0;
    for (uint32_t x = 0; x < SIZE; x++) {
        float share = pixel(x, (uint32_t)((0.5f + z / 3) * SIZE)).y / pixel(SIZE - 1, 0).y;
        count += share > 0.1f && share < 0.9f;
    }
    return count * 3 / SIZE;
}

/// A disc's light climbs from a tenth to nine tenths over 69% of its width.
static void test_the_suns_shadows_soften_with_distance_and_leave_no_gap(void **state) {
    (void)state;
    begin();
    stage.settings->shadow_distance = 150;
    look_down(0.4f);
    stage.camera.orthographic_height = 3;
    show(test_format(NO_SKY GROUND "%s%s%s", sun(90, "'angular_size': 4"),
                     box("", reed_vec3(-2, 0.5f, -2), reed_vec3(4, 0.01f, 4), "matte"),
                     box("", reed_vec3(-2, 4.5f, 2), reed_vec3(4, 0.01f, 4), "matte")));
    draw();
    assert_true(penumbra_width(-1) < 0.07f);
    assert_near(penumbra_width(1), 0.69 * 4.5 * reed_radians(4), 0.05);

    // The ground is dark from the very foot of a thin wall.
    stage.camera.position.y = 5;
    show(test_format(NO_SKY GROUND "%s%s", sun(30, ""),
                     box("", reed_vec3(0.025f, 1, 0), reed_vec3(0.05f, 2, 9), "black")));
    draw();
    for (uint32_t x = 0; x < SIZE / 2; x++) {
        assert_near(pixel(x, SIZE / 2).y, 0, 0.003);
    }
    assert_true(pixel(SIZE / 2 + 3, SIZE / 2).y > 0.2f);

    look(reed_vec3(0, 2, 0), reed_vec3(0, -0.5f, -1), 0);
    show(test_format(NO_SKY GROUND "%s", sun(8, "'intensity': 4, 'angular_size': 10")));
    draw();
    assert_no_acne();
}

int run_shadow_tests(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_lamps_cast_shadows_where_geometry_says_and_none_on_open_ground),
        cmocka_unit_test(test_a_coarse_level_is_not_shaded_by_the_finer_one_in_a_lamps_map),
        cmocka_unit_test(test_a_lamps_maps_are_drawn_again_only_where_something_moves),
        cmocka_unit_test(test_a_lamps_shadow_follows_a_skinned_mesh),
        cmocka_unit_test(test_many_lamps_share_the_atlas_and_the_budget),
        cmocka_unit_test(test_a_second_camera_far_away_has_its_lamps_shadows_too),
        cmocka_unit_test(test_the_suns_shadows_soften_with_distance_and_leave_no_gap),
    };
    return RUN_TESTS(tests);
}
