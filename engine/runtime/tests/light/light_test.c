// Lamps, ambient light, fog and the sky, against closed forms.
#include "studio.h"

/// Twelve white spheres: rougher to the right, and metal in the top row.
static const char *white_spheres(void) {
    const char *spheres = "";
    for (int i = 0; i < 12; i++) {
        int row = i / 4;
        write_asset(test_format("white%d.material.json", i),
                    test_format("{'roughness': %g, 'metallic': %g}", 0.4 + i % 4 * 0.2, row / 2.0));
        spheres = test_format("%s{'components': {'transform': {'position': [%g, %d, 0], 'scale': "
                              "[2.8, 2.8, 2.8]}, 'mesh': {'model': 'builtin:sphere', 'material': "
                              "'white%d.material.json'}}},",
                              spheres, i % 4 * 3 - 4.5, row * 3 - 3, i);
    }
    return spheres;
}

/// Lamps spread evenly over a far sphere are a furnace too, of radiance 0.5.
static const char *furnace_of_lamps(int count) {
    ReedText text = {0};
    for (int i = 0; i < count; i++) {
        float y = 1 - (float)(2 * i + 1) / (float)count;
        float across = 300 * sqrtf(1 - y * y);
        ReedVec3 place = {across * cosf(2.39996f * (float)i), 300 * y,
                          across * sinf(2.39996f * (float)i)};
        reed_text_add(&text, lamp("", place,
                                  test_format("'intensity': %g, 'range': 1e4, 'shadows': false",
                                              2 * 300.0 * 300 / count)));
    }
    const char *lamps = test_format("%s", text.text);
    reed_text_free(&text);
    return lamps;
}

static void test_white_surfaces_vanish_in_a_furnace_of_sky_and_in_one_of_lamps(void **state) {
    (void)state;
    begin();
    look(reed_vec3(0, 0, 20), reed_vec3(0, 0, -1), 12);
    show(test_format(EVEN_SKY "%s", white_spheres()));
    draw();
    for (uint32_t i = 0; i < SIZE * SIZE; i++) {
        assert_near(pixel(i % SIZE, i / SIZE).y, 0.5, 0.006);
    }

    // A tint colours the light on the lower left sphere, and leaves the sky alone.
    REED_WRITE(stage.world, find("Sky"), ReedEnvironment)->ambient_tint.g = 0.5f;
    draw();
    assert_vec3_near(pixel(0, 0), reed_vec3(0.5f, 0.5f, 0.5f), 0.006);
    assert_vec3_near(pixel(12, 72), reed_vec3(0.5f, 0.25f, 0.5f), 0.006);

    // With one bounce between facets, the roughest metal would keep under a third.
    show(test_format(NO_SKY "%s%s", white_spheres(), furnace_of_lamps(400)));
    draw();
    for (uint32_t i = 0; i < 12; i++) {
        assert_near(light_at(&stage.picture, 12 + i % 4 * 24, 24 + i / 4 * 24, 5).y, 0.5, 0.025);
    }
}

static void test_a_lamp_falls_off_as_the_inverse_square(void **state) {
    (void)state;
    begin();
    look_down(20);
    show(test_format(NO_SKY GROUND "%s",
                     lamp("Lamp", reed_vec3(0, 2, 0), "'intensity': 6, 'range': 200")));
    draw();
    float at_two_metres = middle().y;
    assert_near(at_two_metres, 0.5 * 6 / 4, 0.03);

    for (int metres = 3; metres < 10; metres += 3) {
        move("Lamp", reed_vec3(0, (float)metres, 0));
        draw();
        assert_near(middle().y * (float)(metres * metres) / (at_two_metres * 4), 1, 0.03);
    }

    show(test_format(NO_SKY GROUND "%s",
                     lamp("Lamp", reed_vec3(0, 9, 0),
                          "'intensity': 1.5, 'range': 200, 'inverse_square': false")));
    draw();
    assert_near(middle().y, at_two_metres, 0.01);
}

/// At the foot of a long wall, half of the sky is hidden.
static void test_occlusion_darkens_a_corner_and_leaves_open_ground_alone(void **state) {
    (void)state;
    begin();
    look(reed_vec3(0, 3, 3), reed_vec3(0, -1, -1), 0);
    write_asset("dark.material.json", "{'roughness': 1, 'base_color': [0.1, 0.1, 0.1]}");
    show(test_format(EVEN_SKY "%s%s", box("", reed_vec3(0, -1, 0), reed_vec3(90, 2, 90), "dark"),
                     box("", reed_vec3(0, 0, -1), reed_vec3(90, 20, 2), "dark")));
    stage.settings->exposure = 3;
    draw();
    float corner = pixel(SIZE / 2, SIZE / 2).y;
    float open = pixel(SIZE / 2, SIZE - 8).y;
    float beside = pixel(SIZE / 2, SIZE / 2 + 5).y;

    stage.settings->ambient_occlusion_strength = 1;
    for (int i = 0; i < 2; i++) {
        stage.settings->ambient_occlusion =
            i == 0 ? REED_AMBIENT_OCCLUSION_HALF : REED_AMBIENT_OCCLUSION_FULL;
        draw();
        assert_near(pixel(SIZE / 2, SIZE / 2).y / corner, 0.65, 0.15);
        assert_near(pixel(SIZE / 2, SIZE - 8).y, open, 0.001);
    }

    // That pixel shows the ground 0.62 m from the wall.
    assert_true(pixel(SIZE / 2, SIZE / 2 + 5).y < 0.95f * beside);
    stage.settings->ambient_occlusion_radius = 0.35f;
    draw();
    assert_near(pixel(SIZE / 2, SIZE / 2 + 5).y, beside, 0.001);
    assert_true(pixel(SIZE / 2, SIZE / 2).y < 0.95f * corner);
}

/// Four metres each way inside, from the ground up, with walls two centimetres thick.
static const char *room(const char *material, const char *probe) {
    const char *walls = "";
    for (int i = 0; i < 6; i++) {
        float side = i % 2 == 0 ? 2.01f : -2.01f;
        ReedVec3 axis = {i / 2 == 0, i / 2 == 1, i / 2 == 2};
        walls = test_format(
            "%s%s", walls,
            box(test_format("Wall%d", i), reed_vec3_add_scaled(reed_vec3(0, 2.01f, 0), axis, side),
                reed_vec3_add_scaled(reed_vec3(4.04f, 4.04f, 4.04f), axis, -4.02f), material));
    }
    return test_format(
        "%s{'name': 'Probe', 'components': {'transform': {'position': [0, 2.01, 0]}, %s}},", walls,
        probe);
}

#define ROOM_PROBE "'reflection_probe': {'size': [4.02, 4.02, 4.02]}"

/// In the second, half of the probes are outside. In the third, all but one are in the walls.
static void test_a_closed_room_is_dark_and_its_outside_is_not(void **state) {
    (void)state;
    const char *probes[] = {ROOM_PROBE,
                            "'light_probe_volume': {'size': [11.6, 4.02, 4.02], 'spacing': 3}",
                            "'light_probe_volume': {'size': [6.03, 6.03, 6.03], 'spacing': 2.01}"};
    for (size_t i = 0; i < REED_COUNT(probes); i++) {
        begin();
        show(
            test_format(EVEN_SKY GROUND "%s{'components': {'fog': {}}}", room("matte", probes[i])));
        for (int corner = 0; corner < 2; corner++) {
            float side = corner == 0 ? 1 : -1;
            look(reed_vec3(1.5f * side, 2, 1.5f * side), reed_vec3(-side, -0.2f, -side), 0);
            draw();
            assert_near(brightest(), 0, 0.003);
        }

        // A wall has between half a sky and a whole one, with what the ground bounces.
        look(reed_vec3(-2.5f, 2, 0), reed_vec3(1, 0, 0), 0);
        draw();
        assert_near(middle().y, 0.19, 0.065);
    }

    // Nor does the sky get under a low shelf, whose underside faces out of the box.
    show(test_format(EVEN_SKY "%s%s", room("matte", ROOM_PROBE),
                     box("", reed_vec3(0, 0.12f, 0), reed_vec3(2, 0.04f, 2), "matte")));
    look(reed_vec3(0, 0.03f, 1.1f), reed_vec3(0, 0, -1), 0);
    draw();
    assert_near(brightest(), 0, 0.003);

    // The sun's own shadows need walls that are some texels thick.
    show(test_format(EVEN_SKY GROUND "%s%s%s", sun(40, ""), room("matte", ROOM_PROBE),
                     box("", reed_vec3(0, 2, 0), reed_vec3(4.4f, 4.4f, 4.4f), "matte")));
    look(reed_vec3(0, 2, 0), reed_vec3(-1, -0.2f, -0.3f), 0);
    stage.settings->shadow_size = 1024;
    stage.settings->shadow_distance = 7;
    draw();
    assert_near(brightest(), 0, 0.003);

    stage.settings->sun_shadows = false;
    draw();
    assert_near(brightest(), 0, 0.003);

    stage.settings->sun_shadows = true;
    stage.settings->probe_budget = 0;
    draw();
    assert_near(middle().y, 0.25, 0.03);
}

/// Walls that emit E and reflect a share A of light show E (1 + A + A² + ...).
static void test_light_bounces_in_a_glowing_room_as_a_geometric_series(void **state) {
    (void)state;
    begin();
    write_asset("glowing.material.json",
                "{'roughness': 1, 'base_color': [0.5, 0.5, 0.5], 'emissive': [0.2, 0.2, 0.2]}");
    show(test_format(NO_SKY "%s", room("glowing", "'light_probe_volume': {'size': [4, 4, 4], "
                                                  "'spacing': 4, 'bounces': 1}")));
    look(reed_vec3(0, 2, 0), reed_vec3(0, 0, -1), 0);
    draw();
    assert_near(middle().y, 0.2 * (1 + 0.5 + 0.25), 0.008);

    REED_WRITE(stage.world, find("Probe"), ReedLightProbeVolume)->bounces = 10;
    assert_int_equal(draw().probe_faces, 0);
    assert_near(middle().y, 0.2 / (1 - 0.5), 0.01);
}

/// The floor is a mirror, and a red patch is on the far wall, to the right.
static void test_a_probe_reflects_its_room_in_place_and_follows_it(void **state) {
    (void)state;
    begin();
    show(test_format(EVEN_SKY "%s%s%s", room("matte", ROOM_PROBE),
                     box("", reed_vec3(0, 0.02f, 0), reed_vec3(4, 0.02f, 4), "mirror"),
                     box("Patch", reed_vec3(1, 1, -1.99f), reed_vec3(1, 1, 0.02f), "red")));
    look(reed_vec3(1, 1, 1), reed_vec3(0, -2, -3), 0);
    assert_int_equal(draw().probe_faces, 6);
    assert_vec3_near(middle(), reed_vec3(0.8f, 0, 0), 0.05);

    // A lamp needs no new look. A mesh gets one when it has come to rest, within the budget.
    REED_ADD(stage.world, find("Probe"), ReedLight)->intensity = 4;
    look(reed_vec3(0, 2, 1), reed_vec3(0, -4, -3), 0);
    assert_int_equal(draw().probe_faces, 0);
    assert_true(middle().y > 0.4f);

    stage.settings->probe_budget = 4;
    move("Patch", reed_vec3(-1, 1, -1.99f));
    look(reed_vec3(-1, 1, 1), reed_vec3(0, -2, -3), 0);
    uint32_t faces = 0;
    for (int i = 0; i < 16; i++) {
        uint32_t drawn = draw().probe_faces;
        assert_true(drawn <= (i < 5 ? 0 : 4));
        faces += drawn;
    }
    assert_int_equal(faces, 6);
    assert_vec3_near(middle(), reed_vec3(0.8f, 0, 0), 0.05);

    // From the probe's own place, that direction leads to the grey wall.
    REED_WRITE(stage.world, find("Probe"), ReedReflectionProbe)->box_projection = false;
    draw();
    draw();
    assert_true(middle().y > 0.1f);
}

/// A box that gives no light stands on open ground, and ends at x = -3.
static void test_a_probe_fades_out_over_its_blend_distance(void **state) {
    (void)state;
    begin();
    look_down(20);
    const struct {
        const char *component;
        float distance;
    } probes[] = {{"reflection_probe", 6}, {"light_probe_volume", 4}};
    for (size_t i = 0; i < REED_COUNT(probes); i++) {
        float distance = probes[i].distance;
        show(test_format(EVEN_SKY GROUND
                         "{'components': {'transform': {'position': [-4, 0.5, 0]}, "
                         "'%s': {'size': [2, 2, 2], 'intensity': 0, 'blend_distance': %g}}}",
                         probes[i].component, distance));
        draw();
        float inside = ground_at(-4, 0);
        float open = ground_at(5.5f, 0);
        assert_near(inside, 0, 0.02);
        assert_near(open, 0.25, 0.02);
        assert_near(ground_at(-3 + distance / 2, 0), (inside + open) / 2, 0.01);
        assert_near(ground_at(-3 + distance, 0), open, 0.006);
    }
}

/// The optical depth of the test's fog, by the midpoint rule.
static float fog_depth(ReedVec3 from, ReedVec3 along, float length) {
    float sum = 0;
    for (int i = 0; i < 1000; i++) {
        float metres = 2 + (length - 2) * ((float)i + 0.5f) / 1000;
        sum += 0.06f * expf(-fmaxf(from.y + along.y * metres - 3, 0) / 4) * (length - 2) / 1000;
    }
    return sum;
}

/// Black things show the fog's own light alone: on a wall, on a blended pane, and on a particle.
static void test_fog_matches_its_integral(void **state) {
    (void)state;
    begin();
    write_asset("pane.material.json",
                "{'unlit': true, 'base_color': [0, 0, 0, 1], 'alpha_mode': 'blend'}");
    show(test_format(EVEN_SKY
                     "%s%s{'components': {'fog': {'density': 0.06, 'height': 3, 'thickness': 4, "
                     "'start': 2, 'color': [1, 0.8, 0.5]}}},"
                     "{'components': {'transform': {'position': [5, 6, -10]}, 'particle_emitter': "
                     "{'rate': 600, 'speed': 0, 'size': 9, 'color': [0, 0, 0, 1]}}}",
                     box("", reed_vec3(0, 0, -21), reed_vec3(90, 90, 2), "black"),
                     box("", reed_vec3(-8, 0, -11), reed_vec3(6, 90, 2), "pane")));
    look(reed_vec3(0, 6, 0), reed_vec3(0, 0, -1), 0);
    for (int i = 0; i < 3; i++) {
        draw();
    }

    const struct {
        uint32_t x, first_y, last_y;
        float ahead;
    } columns[] = {{48, 0, SIZE - 1, 20}, {12, 0, SIZE - 1, 10}, {72, 48, 48, 10}};
    for (size_t i = 0; i < REED_COUNT(columns); i++) {
        for (uint32_t y = columns[i].first_y; y <= columns[i].last_y; y++) {
            ReedVec3 ray = {((float)columns[i].x + 0.5f) / 48 - 1, 1 - ((float)y + 0.5f) / 48, -1};
            float depth = fog_depth(stage.camera.position, reed_vec3_normalize(ray),
                                    columns[i].ahead * reed_vec3_length(ray));
            assert_vec3_near(pixel(columns[i].x, y),
                             reed_vec3_scale(reed_vec3(0.5f, 0.4f, 0.25f), 1 - expf(-depth)),
                             0.006);
        }
    }
}

/// The fog is so thick that none of the sky would get through it. The sun is towards +X.
static void test_fog_covers_the_sky_and_glows_towards_the_sun(void **state) {
    (void)state;
    begin();
    show(test_format(EVEN_SKY "%s{'name': 'Fog', 'components': {'fog': {'density': 1, "
                              "'thickness': 1e6, 'color': [1, 0.6, 0.2], 'sun_glow': 0.3}}}",
                     sun(30, "'intensity': 1")));
    ReedVec3 sky = {0.5f, 0.5f, 0.5f};
    ReedVec3 color = {1, 0.6f, 0.2f};
    look(reed_vec3(0, 0, 0), reed_vec3(sqrtf(3), 1, 0), 0);
    draw();
    assert_vec3_near(middle(), reed_vec3_scale(color, 0.5f + 0.3f), 0.01);

    look(reed_vec3(0, 0, 0), reed_vec3(-sqrtf(3), 1, 0), 0);
    const float covers[] = {1, 0.25f, 0};
    for (size_t i = 0; i < REED_COUNT(covers); i++) {
        REED_WRITE(stage.world, find("Fog"), ReedFog)->sky_cover = covers[i];
        draw();
        assert_vec3_near(middle(), reed_vec3_lerp(sky, reed_vec3_multiply(sky, color), covers[i]),
                         0.006);
    }
}

static void test_the_forward_pipeline_gets_the_same_light(void **state) {
    (void)state;
    begin();
    stage.settings->ambient_occlusion = REED_AMBIENT_OCCLUSION_HALF;
    look(reed_vec3(1, 2, 1.8f), reed_vec3(-0.3f, -0.5f, -1), 0);
    const char *scene =
        test_format("%s%s%s%s{'components': {'fog': {'density': 0.05}}}", room("matte", ROOM_PROBE),
                    sun(30, ""), lamp("", reed_vec3(-1, 3, -1), "'intensity': 4"),
                    box("", reed_vec3(0, 0.5f, -0.5f), reed_vec3(1, 1, 1), "mirror"));
    show(scene);
    draw();
    ReedImage deferred = stage.picture;
    stage.picture = (ReedImage){0};

    stage.settings->pipeline = REED_PIPELINE_FORWARD;
    REED_WRITE(stage.world, find("Probe"), ReedReflectionProbe)->size.x += 1e-3f;
    assert_int_equal(draw().probe_faces, 6);
    assert_true(brightest() > 0.3f);
    assert_true(reed_image_compare(&deferred, &stage.picture, 1).overall > 40);
    reed_image_free(&deferred);
}

static void test_the_sky_and_its_light_follow_the_sun(void **state) {
    (void)state;
    begin();
    ReedVec3 skies[3];
    ReedVec3 walls[3];
    const float heights[] = {40, 2, -30};
    for (int i = 0; i < 3; i++) {
        show(test_format("{'name': 'Sky', 'components': {'environment': {'clouds': 0}}},%s%s",
                         sun(heights[i], ""),
                         box("", reed_vec3(-5, 0, 0), reed_vec3(1, 1, 1), "matte")));
        look(reed_vec3(0, 0, 0), reed_vec3(1, 0.1f, 0.2f), 0);
        draw();
        skies[i] = middle();
        look(reed_vec3(0, 0, 0), reed_vec3(-1, 0, 0), 0);
        draw();
        walls[i] = middle();
    }

    assert_true(skies[0].z > skies[0].x && skies[1].x > 2 * skies[1].z);
    assert_true(skies[2].z > 2 * skies[2].x && skies[2].z < skies[0].z / 5);
    assert_true(walls[0].z > walls[0].x && walls[1].x > 2 * walls[1].z);
    assert_true(walls[2].z > walls[2].x && walls[2].z < walls[0].z / 10);

    // The moon is opposite the sun, and lights the other side.
    look(reed_vec3(-9, 0, 0), reed_vec3(1, 0, 0), 0);
    draw();
    assert_near(middle().z - walls[2].z, 0.5 * 0.2 * cosf(reed_radians(30)), 0.005);

    REED_WRITE(stage.world, find("Sky"), ReedEnvironment)->moonlight = 0.5f;
    draw();
    assert_near(middle().z - walls[2].z, 0.5 * 0.5 * cosf(reed_radians(30)), 0.0125);

    // With no light to give, it is not in the sky either.
    look(reed_vec3(-9, 0, 0), reed_vec3(-sqrtf(3), 1, 0), 0);
    stage.camera.vertical_fov = 0.2f;
    draw();
    assert_true(middle().y > 0.5f);
    REED_WRITE(stage.world, find("Sky"), ReedEnvironment)->moonlight = 0;
    draw();
    assert_true(middle().y < 0.1f);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_a_closed_room_is_dark_and_its_outside_is_not),
        cmocka_unit_test(test_light_bounces_in_a_glowing_room_as_a_geometric_series),
        cmocka_unit_test(test_a_probe_reflects_its_room_in_place_and_follows_it),
        cmocka_unit_test(test_a_probe_fades_out_over_its_blend_distance),
        cmocka_unit_test(test_white_surfaces_vanish_in_a_furnace_of_sky_and_in_one_of_lamps),
        cmocka_unit_test(test_a_lamp_falls_off_as_the_inverse_square),
        cmocka_unit_test(test_occlusion_darkens_a_corner_and_leaves_open_ground_alone),
        cmocka_unit_test(test_fog_matches_its_integral),
        cmocka_unit_test(test_fog_covers_the_sky_and_glows_towards_the_sun),
        cmocka_unit_test(test_the_forward_pipeline_gets_the_same_light),
        cmocka_unit_test(test_the_sky_and_its_light_follow_the_sun),
    };
    bool has_failed = RUN_TESTS(tests) == 1;
    int status = run_shadow_tests();
    close_stage();
    return has_failed ? 1 : status;
}
