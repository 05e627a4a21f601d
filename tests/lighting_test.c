// Lights, shadows and the sky, against closed forms.
#include "picture.h"

#include <reed/text.h>

/// What a white light of strength one shows of the builtin material, lying flat and seen from
/// above, when it comes from `angle` off the vertical. From appendix B of the glTF specification.
static float builtin_shade(float angle) {
    float alpha2 = powf(0.5f, 4);
    float light = cosf(angle);
    float halfway = cosf(angle / 2);

    float distribution = alpha2 / (REED_PI * powf(halfway * halfway * (alpha2 - 1) + 1, 2));
    float visibility = 0.5f / (light + sqrtf(light * light * (1 - alpha2) + alpha2));
    float fresnel = 0.04f + 0.96f * powf(1 - halfway, 5);
    return REED_PI * light * ((1 - fresnel) * 0.6f / REED_PI + fresnel * distribution * visibility);
}

static const char *sun(float degrees_from_vertical, const char *fields) {
    return test_format("{'components': {'transform': {'rotation': [%g, 90, 0]}, "
                       "'light': {'type': 'directional', %s}}},",
                       degrees_from_vertical - 90, fields);
}

static void test_sunlight_follows_the_gltf_model_and_exposure_is_in_stops(void **state) {
    (void)state;
    for (int degrees = 0; degrees <= 60; degrees += 30) {
        const char *scene = test_format(NO_SKY MAP_CAMERA GROUND "%s",
                                        sun((float)degrees, "'color': [1, 0.5, 0.25]"));
        ReedImage image = DRAW(scene, degrees == 60 ? "exposure=1" : "exposure=0", );

        float expected =
            builtin_shade(reed_radians((float)degrees)) * (degrees == 60 ? 2.0f : 1.0f);
        assert_vec3_near(seen_at(&image, 1, 2),
                         reed_vec3_scale(reed_vec3(1, 0.5f, 0.25f), expected), 0.01);
    }
}

static void test_lamps_fall_off_as_the_inverse_square_and_spots_end_at_their_cone(void **state) {
    (void)state;
    ReedImage image = DRAW(
        NO_SKY MAP_CAMERA GROUND
        "{'components': {'transform': {'position': [-3, 2, 0]}, 'light': {'color': [1, 0, 0], "
        "'intensity': 4, 'range': 500}}},"
        "{'components': {'transform': {'position': [-3, 4, 0]}, 'light': {'color': [0, 1, 0], "
        "'intensity': 4, 'range': 500}}},"
        "{'components': {'transform': {'position': [3, 4, 0], 'rotation': [-90, 0, 0]}, 'light': "
        "{'type': 'spot', 'color': [0, 0, 1], 'intensity': 16, 'range': 500, 'inner_angle': 20, "
        "'outer_angle': 30}}}", );

    assert_near(seen_at(&image, -3, 0).x, builtin_shade(0), 0.02);
    assert_near(seen_at(&image, -3, 0).y, builtin_shade(0) / 4, 0.01);
    assert_near(seen_at(&image, 0, 0).x, 4 * builtin_shade(atan2f(3.06f, 2)) / (3.06f * 3.06f + 4),
                0.005);

    assert_near(seen_at(&image, 3, 1.06f).z, builtin_shade(atan2f(1.06f, 4)) * 16 / 17.1f, 0.02);
    assert_true(seen_at(&image, 3, 2).z > 0.01f && seen_at(&image, 3, 2).z < 0.2f);
    assert_near(seen_at(&image, 3, 2.6f).z, 0, 0.001);
}

/// More lights than one mask holds, each over a place of its own, seen with and without
/// perspective.
static void test_every_one_of_many_lights_reaches_its_own_cluster(void **state) {
    (void)state;
    ReedText lamps = {0};
    for (int i = 0; i < 144; i++) {
        int row = i / 12;
        reed_text_format(&lamps,
                         "{'components': {'transform': {'position': [%g, 0.2, %g]}, 'light': "
                         "{'color': [%d, %d, 1], 'intensity': 0.03, 'range': 0.6}}},",
                         i % 12 - 5.5, row - 5.5, i % 2, row % 2);
    }
    const char *cameras[] = {MAP_CAMERA, "{'components': {'transform': {'position': [0, 6, 0], "
                                         "'rotation': [-90, 0, 0]}, 'camera': {'fov': 90}}},"};
    const char *all = test_format("%s", lamps.text);
    reed_text_free(&lamps);

    for (size_t camera = 0; camera < REED_COUNT(cameras); camera++) {
        ReedImage image = DRAW(test_format(NO_SKY GROUND "%s%s", cameras[camera], all), );
        for (int i = 0; i < 144; i++) {
            int row = i / 12;
            ReedVec3 seen = seen_at(&image, (float)(i % 12) - 5.5f, 5.5f - (float)row);
            assert_true(seen.z > 0.15f);
            assert_vec3_near(
                seen, reed_vec3(seen.z * (float)(i % 2), seen.z * (float)(row % 2), seen.z), 0.01);
        }
    }
}

static const char *slab(float x, float y, float z, const char *fields) {
    return test_format(
        "{'components': {'transform': {'position': [%g, %g, %g], 'scale': [2, 0.01, 2]}, "
        "'mesh': {'model': 'builtin:cube', %s}}},",
        x, y, z, fields);
}

/// At 45 degrees from +X, a shadow falls as far towards -X as its caster is high.
static void test_shadows_fall_where_geometry_says_even_from_out_of_view(void **state) {
    (void)state;
    const char *casters = test_format("%s%s%s", slab(3, 4, -4, ""), slab(300, 301, 0, ""),
                                      slab(3, 4, 4, "'shadows': false"));
    ReedImage image = DRAW(test_format(NO_SKY MAP_CAMERA GROUND "%s%s", sun(45, ""), casters), );
    ReedVec3 lit = grey(builtin_shade(reed_radians(45)));

    for (int caster = 0; caster < 2; caster++) {
        float up = 4 * (float)caster;
        assert_vec3_near(seen_at(&image, -1.6f, up), grey(0), 0.002);
        assert_vec3_near(seen_at(&image, -0.4f, up), grey(0), 0.002);
        assert_vec3_near(seen_at(&image, -2.5f, up), lit, 0.01);
        assert_vec3_near(seen_at(&image, 0.5f, up), lit, 0.01);
    }
    assert_vec3_near(seen_at(&image, -1, -4), lit, 0.01);
}

/// The casters are planes: one that faces up, its mirror image, and one that faces down.
static void test_only_faces_that_the_sun_sees_cast_shadows(void **state) {
    (void)state;
    const char *transforms[] = {"'scale': [2, 1, 2]", "'scale': [-2, 1, 2]",
                                "'scale': [2, 1, 2], 'rotation': [180, 0, 0]"};
    const char *scene = test_format(NO_SKY MAP_CAMERA GROUND "%s", sun(45, ""));
    for (int i = 0; i < 3; i++) {
        scene = test_format("%s{'components': {'transform': {'position': [3, 4, %d], %s}, 'mesh': "
                            "{'model': 'builtin:plane'}}},",
                            scene, 4 * i - 4, transforms[i]);
    }

    ReedImage image = DRAW(scene, );
    assert_vec3_near(seen_at(&image, -1, 4), grey(0), 0.002);
    assert_vec3_near(seen_at(&image, -1, 0), grey(0), 0.002);
    assert_vec3_near(seen_at(&image, -1, -4), grey(builtin_shade(reed_radians(45))), 0.01);
}

static void test_open_ground_has_no_acne_in_any_cascade(void **state) {
    (void)state;
    const char *scene = test_format(NO_SKY "%s{'components': {'transform': {'position': [0, 2, 0], "
                                           "'rotation': [-20, 0, 0]}, 'camera': {}}},"
                                           "{'components': {'transform': {'scale': [900, 1, 900]}, "
                                           "'mesh': {'model': 'builtin:plane'}}}",
                                    sun(78, "'intensity': 3"));

    ReedImage with = DRAW(scene, );
    ReedImage without = DRAW(scene, "shadow_distance=0", );
    assert_true(light_at(&with, 48, 80, 1).x > 0.2f);
    assert_true(reed_image_compare(&with, &without, 1).worst_row > 55);
}

/// The camera moves by exactly one pixel, which is no whole number of shadow texels.
static void test_shadow_edges_stay_put_as_the_camera_moves(void **state) {
    (void)state;
    ReedImage images[2];
    for (int i = 0; i < 2; i++) {
        images[i] = DRAW(
            test_format(
                NO_SKY GROUND
                "%s{'components': {'transform': {'position': [2, 4, 0], 'rotation': "
                "[0, 17, 0], 'scale': [3, 0.1, 3]}, 'mesh': {'model': 'builtin:cube'}}},"
                "{'components': {'transform': {'position': [%g, 20, 0], 'rotation': [-90, 0, 0]}, "
                "'camera': {'projection': 'orthographic', 'size': 12}}}",
                sun(45, ""), i * 0.125),
            "shadow_size=256", );
    }

    uint32_t soft_count = 0;
    for (uint32_t y = 0; y < PICTURE_SIZE; y++) {
        for (uint32_t x = 0; x < PICTURE_SIZE / 2; x++) {
            int level = reed_image_pixel(&images[1], x, y)[1];
            assert_near(level, reed_image_pixel(&images[0], x + 1, y)[1], 6);
            soft_count += level > 30 && level < 150;
        }
    }
    assert_true(soft_count > 50);
}

/// Flat Radiance pixels: red where the middle of the image is, blue at its sides, green below.
static void write_panorama(void) {
    ReedText file = {0};
    reed_text_add(&file, "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 32 +X 64\n");
    for (int i = 0; i < 32 * 64; i++) {
        char pixel[4] = {0, 0, 0, (char)130};
        pixel[i >= 16 * 64 ? 1 : i % 64 >= 16 && i % 64 < 48 ? 0 : 2] = (char)128;
        reed_text_append(&file, (ReedString){pixel, sizeof pixel});
    }
    test_write_bytes("sky.hdr", reed_text_string(&file));
    reed_text_free(&file);
}

static void test_a_panorama_is_the_background_and_lights_the_scene(void **state) {
    (void)state;
    write_panorama();
    const char *camera = "{'components': {'transform': {'position': [0, 0, 4]}, 'camera': {}}},";
    const char *sky =
        "{'components': {'environment': {'sky': 'sky.hdr', 'intensity': 0.25, 'ambient': 1";

    ReedImage image = DRAW(
        test_format("%s%s}}},{'components': {'mesh': {'model': 'builtin:quad'}}}", camera, sky), );
    assert_vec3_near(light_at(&image, 48, 10, 2), reed_vec3(0.5f, 0, 0), 0.01);
    assert_vec3_near(light_at(&image, 48, 86, 2), reed_vec3(0, 0.5f, 0), 0.01);

    // Facing +Z, the quad has blue over half of its sky and green over the rest.
    assert_vec3_near(light_at(&image, 48, 48, 2), reed_vec3(0, 0.153f, 0.153f), 0.015);

    image = DRAW(test_format("%s%s, 'rotation': 90}}}", camera, sky), );
    assert_vec3_near(light_at(&image, 10, 10, 2), reed_vec3(0.5f, 0, 0), 0.01);
    assert_vec3_near(light_at(&image, 86, 10, 2), reed_vec3(0, 0, 0.5f), 0.01);
}

/// The panorama is 64 all over, so its light on the ground is cut to an eighth.
static void test_a_directional_light_stands_in_for_a_panoramas_sun(void **state) {
    (void)state;
    test_write("sky.hdr",
               "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 2\n\x80\x80\x80\x87\x80\x80\x80\x87");
    const char *scene =
        MAP_CAMERA GROUND "{'components': {'environment': {'sky': 'sky.hdr', 'intensity': 0.02}}},";

    ReedImage alone = DRAW(scene, );
    ReedImage beside = DRAW(test_format("%s%s", scene, sun(0, "'intensity': 1e-6")), );
    assert_near(seen_at(&alone, 0, 0).x / seen_at(&beside, 0, 0).x, 8, 0.2);
}

/// The values are those of the Khronos PBR Neutral specification's formula.
static void test_the_tone_curve_keeps_base_colours_and_compresses_highlights(void **state) {
    (void)state;
    ReedImage image = DRAW(EVEN_SKY FRONT_CAMERA, "tone_mapping=neutral", );
    assert_vec3_near(seen_at(&image, 0, 0), grey(0.46f), 0.008);

    image = DRAW(EVEN_SKY FRONT_CAMERA, "tone_mapping=neutral", "exposure=1", );
    assert_vec3_near(seen_at(&image, 0, 0), grey(1 - 0.24f * 0.24f / (0.96f - 0.52f)), 0.012);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_sunlight_follows_the_gltf_model_and_exposure_is_in_stops),
        cmocka_unit_test(test_lamps_fall_off_as_the_inverse_square_and_spots_end_at_their_cone),
        cmocka_unit_test(test_every_one_of_many_lights_reaches_its_own_cluster),
        cmocka_unit_test(test_shadows_fall_where_geometry_says_even_from_out_of_view),
        cmocka_unit_test(test_only_faces_that_the_sun_sees_cast_shadows),
        cmocka_unit_test(test_a_directional_light_stands_in_for_a_panoramas_sun),
        cmocka_unit_test(test_open_ground_has_no_acne_in_any_cascade),
        cmocka_unit_test(test_shadow_edges_stay_put_as_the_camera_moves),
        cmocka_unit_test(test_a_panorama_is_the_background_and_lights_the_scene),
        cmocka_unit_test(test_the_tone_curve_keeps_base_colours_and_compresses_highlights),
    };
    return RUN_TESTS(tests);
}
