// Layers in the shadows of lamps, and in what probes see.
#include "stage.h"

static uint32_t lamp_maps_drawn(void) {
    draw();
    return reed_renderer_read_statistics(stage.renderer).lamp_maps;
}

static void test_instances_cast_a_lamps_shadows_which_are_kept_until_they_change(void **state) {
    (void)state;
    ReedLayer *layer = dress(begin(reed_vec3(0, -1, 0)), "builtin:cube", "");
    ReedLight *lamp = REED_ADD(stage.world, place(reed_vec3(2, 2, 0)), ReedLight);
    lamp->intensity = 40;
    stage.settings->lamp_shadow_size = 128;
    look(reed_vec3(0, 4, 4), reed_vec3(0, -1, 0));
    draw();

    ReedInstance cubes[] = {reed_instance_at(reed_vec3(0, 0, 0)),
                            reed_instance_at(reed_vec3(90, 0, 0))};
    reed_layer_add(layer, &cubes[0], 1);
    assert_int_equal(lamp_maps_drawn(), 6);
    reed_layer_add(layer, &cubes[1], 1);
    assert_int_equal(lamp_maps_drawn(), 0);
    ReedImage painted = draw();

    reed_layer_remove(layer, cubes, 2);
    place_mesh("builtin:cube", (ReedTransform){{0, 0, 0}, REED_QUAT_IDENTITY, {1, 1, 1}},
               (ReedColor){1, 1, 1, 1});
    assert_true(likeness(painted, draw(), 1) > 45);
    stage.settings->lamp_shadows = 0;
    assert_true(likeness(painted, draw(), 1) < 30);
    stage.settings->lamp_shadows = 16;
}

/// From straight above, at 16 pixels a metre.
static void look_down(void) {
    ReedQuat down = reed_quat_from_degrees(reed_vec3(-90, 0, 0));
    reed_game_set_view(stage.game, &(ReedRenderCamera){{0, 5, 0}, down, 1, 6, 0.1f, 100});
}

static float red_at(const ReedImage *image, float x) {
    return light_at(image, (uint32_t)(WIDTH / 2.0f + 16 * x), HEIGHT / 2, 0).x;
}

/// A unit cube at the origin, with the ground a metre below and a lamp two metres above.
static ReedLayer *put_cube_under_lamp(ReedEntity entity, ReedEntity lamp) {
    ReedLayer *layer = dress(entity, "builtin:cube", "");
    reed_layer_add(layer, (ReedInstance[]){reed_instance_at((ReedVec3){0})}, 1);
    *REED_WRITE(stage.world, lamp, ReedTransform) =
        (ReedTransform){{0, 2, 0}, reed_quat_from_degrees(reed_vec3(-90, 0, 0)), {1, 1, 1}};

    ReedLight *light = REED_ADD(stage.world, lamp, ReedLight);
    light->intensity = 6;
    light->inner_angle = 45;
    light->outer_angle = 50;
    stage.settings->lamp_shadow_size = 128;
    look_down();
    return layer;
}

/// The ground is twice as far from the lamp as the cube's top, so the shadow ends a metre out.
static void assert_shadow_is_a_metre_long(ReedEntity lamp) {
    ReedImage shadowed = draw();
    REED_WRITE(stage.world, lamp, ReedLight)->shadows = false;
    ReedImage lit = draw();
    REED_WRITE(stage.world, lamp, ReedLight)->intensity = 0;
    ReedImage unlit = draw();
    REED_WRITE(stage.world, lamp, ReedLight)->shadows = true;
    REED_WRITE(stage.world, lamp, ReedLight)->intensity = 6;

    assert_true(red_at(&lit, -1.25f) > red_at(&unlit, -1.25f) + 0.1f);
    assert_near(red_at(&shadowed, -0.75f), red_at(&unlit, -0.75f), 0.01);
    assert_near(red_at(&shadowed, -1.25f), red_at(&lit, -1.25f), 0.01);
}

static void test_a_lamps_shadow_has_its_true_size_in_both_pipelines(void **state) {
    (void)state;
    ReedEntity entity = begin(reed_vec3(0, -1, 0));
    ReedEntity lamp = place((ReedVec3){0});
    put_cube_under_lamp(entity, lamp);
    for (int i = 0; i < 4; i++) {
        REED_WRITE(stage.world, lamp, ReedLight)->type = i % 2 ? REED_LIGHT_SPOT : REED_LIGHT_POINT;
        stage.settings->pipeline = i < 2 ? REED_PIPELINE_FORWARD : REED_PIPELINE_DEFERRED;
        assert_shadow_is_a_metre_long(lamp);
    }
}

static void test_what_a_camera_draws_casts_a_shadow_however_far_the_lamp_is(void **state) {
    (void)state;
    ReedEntity entity = begin(reed_vec3(0, -1, 0));
    ReedEntity lamp = place((ReedVec3){0});
    ReedLayer *layer = put_cube_under_lamp(entity, lamp);
    REED_WRITE(stage.world, lamp, ReedTransform)->position = reed_vec3(6, 6, 0);
    REED_WRITE(stage.world, lamp, ReedLight)->range = 30;
    REED_WRITE(stage.world, lamp, ReedLight)->intensity = 100;
    ReedImage unlimited = draw();

    // The cube is 5 metres from the camera, and 8.5 from the lamp.
    SET(layer, draw_distance, 7);
    REED_WRITE(stage.world, lamp, ReedLight)->range = 30.001f;
    assert_true(likeness(unlimited, draw(), 1) > 50);
    SET(layer, shadows, false);
    assert_true(likeness(unlimited, draw(), 1) < 35);
}

static uint32_t lamp_maps_after_a_tick(void) {
    draw();
    reed_game_tick(stage.game);
    return lamp_maps_drawn();
}

static void test_a_lamps_maps_follow_only_what_changes_its_shadows(void **state) {
    (void)state;
    ReedEntity entity = begin(reed_vec3(0, -1, 0));
    ReedLayer *layer = put_cube_under_lamp(entity, place((ReedVec3){0}));
    REED_ADD(stage.world, entity, ReedInstanceWind);
    assert_int_equal(lamp_maps_after_a_tick(), 0);
    SET(layer, thinning, 0);
    assert_int_equal(lamp_maps_drawn(), 6);

    // The wind counts from within twice the lamp's range, also while the game stands still.
    SET(layer, sway, 0.2f);
    assert_int_equal(lamp_maps_after_a_tick(), 6);
    REED_WRITE(stage.world, entity, ReedInstanceWind)->heading = 10;
    assert_int_equal(lamp_maps_drawn(), 6);
    look(reed_vec3(0, 2, 21), (ReedVec3){0});
    assert_int_equal(lamp_maps_after_a_tick(), 0);
    look_down();

    SET(layer, shadows, false);
    draw();
    reed_layer_add(layer, (ReedInstance[]){reed_instance_at(reed_vec3(2, 0, 0))}, 1);
    assert_int_equal(lamp_maps_drawn(), 0);
}

static void test_a_lamps_maps_follow_a_shaders_holes_and_not_the_time(void **state) {
    (void)state;
    ReedEntity entity = begin(reed_vec3(0, -1, 0));
    ReedLayer *layer = put_cube_under_lamp(entity, place((ReedVec3){0}));
    write_asset("holes.material.json", json("{'alpha_mode': 'cutout'}"));
    SET(layer, material, reed_name("holes.material.json"));
    draw();

    write_asset("fade.wgsl", "@parameter var gone: f32 = 1.0;\n"
                             "fn surface(given: Surface, point: Point) -> Surface {\n"
                             "var it = given; it.alpha = 1.0 - gone; return it; }");
    write_asset("fade.material.json", json("{'shader': 'fade.wgsl', 'alpha_mode': 'cutout'}"));
    SET(layer, material, reed_name("fade.material.json"));
    REED_ADD(stage.world, entity, ReedAppearance);

    // During play the whole cube stands in while the shader compiles. Its shadow must not be kept.
    reed_gpu_set_playing(stage.gpu, true);
    draw();
    reed_gpu_set_playing(stage.gpu, false);
    ReedImage gone = draw();
    assert_int_equal(lamp_maps_after_a_tick(), 0);

    assert_true(
        reed_appearance_set(stage.world, entity, reed_name("gone"), (ReedShaderValue){1, 0}, NULL));
    ReedImage whole = draw();
    assert_true(red_at(&gone, -0.75f) > red_at(&whole, -0.75f) + 0.1f);
}

/// Draws until the probes have looked again, and gives the light in the middle of the picture.
static ReedVec3 settled_middle(void) {
    ReedImage image;
    for (int frame = 0; frame < 14; frame++) {
        image = draw();
    }
    return light_at(&image, WIDTH / 2, HEIGHT / 2, 1);
}

/// The mirror faces the camera, and the green wall stands behind that.
static void test_a_probe_shows_instances_as_it_does_meshes(void **state) {
    (void)state;
    ReedEntity entity = begin(reed_vec3(0, -100, 0));
    write_asset("mirror.material.json", json("{'metallic': 1, 'roughness': 0}"));
    write_asset("green.material.json", json("{'unlit': true, 'base_color': [0, 0.5, 0]}"));
    ReedEntity mirror =
        place_mesh("builtin:cube", (ReedTransform){{0, 0, -1}, REED_QUAT_IDENTITY, {2, 2, 0.1f}},
                   (ReedColor){1, 1, 1, 1});
    REED_WRITE(stage.world, mirror, ReedMesh)->material = reed_name("mirror.material.json");
    REED_ADD(stage.world, place((ReedVec3){0}), ReedReflectionProbe)->bounces = 1;
    ReedRenderSettings before = *stage.settings;
    stage.settings->reflection_size = 64;
    stage.settings->probe_budget = 64;
    look(reed_vec3(0, 0, 2), (ReedVec3){0});
    assert_true(settled_middle().z > 0.1f);

    ReedInstance wall = reed_instance_at(reed_vec3(0, 0, 4));
    wall.scale = reed_vec3(4, 4, 1);
    ReedLayer *layer = dress(entity, "builtin:cube", "green.material.json");
    reed_layer_add(layer, &wall, 1);
    ReedVec3 painted = settled_middle();
    stage.settings->pipeline = REED_PIPELINE_FORWARD;
    ReedImage forward = draw();
    stage.settings->pipeline = REED_PIPELINE_DEFERRED;
    assert_true(painted.y > 0.3f && painted.y > 5 * (painted.x + painted.z));
    assert_true(likeness(forward, draw(), 1) > 35);

    // The wind is no reason to look again.
    SET(layer, sway, 0.01f);
    settled_middle();
    for (int tick = 0; tick < 12; tick++) {
        reed_game_tick(stage.game);
        draw();
        assert_int_equal(reed_renderer_read_statistics(stage.renderer).probe_faces, 0);
    }

    reed_layer_remove(layer, &wall, 1);
    assert_true(settled_middle().z > 0.1f);
    ReedEntity mesh = place_mesh(
        "builtin:cube", (ReedTransform){wall.position, wall.rotation, wall.scale}, wall.color);
    REED_WRITE(stage.world, mesh, ReedMesh)->material = reed_name("green.material.json");
    assert_near(reed_vec3_distance(settled_middle(), painted), 0, 0.01);
    *stage.settings = before;
}

/// The brightest channel in the picture, once the probes have settled.
static float settled_brightest(void) {
    hand_over();
    reed_renderer_draw_still(stage.renderer, WIDTH, HEIGHT);
    ReedImage image = draw_as_it_is();
    uint8_t most = 0;
    for (size_t i = 0; i < (size_t)WIDTH * HEIGHT * 4; i++) {
        most = i % 4 == 3 ? most : REED_MAX(most, image.pixels[i]);
    }
    return (float)most / 255;
}

/// The room's walls are instances, and so are the cube in it and the tufts, which thin to flecks.
static void test_instances_in_a_closed_room_are_not_lit_by_the_sky(void **state) {
    (void)state;
    ReedLayer *layer = dress(begin(reed_vec3(0, -100, 0)), "builtin:cube", "");
    for (int side = 0; side < 6; side++) {
        float position[3] = {0};
        float scale[3] = {5, 5, 5};
        position[side / 2] = side % 2 ? 2.25f : -2.25f;
        scale[side / 2] = 0.5f;
        ReedInstance wall = reed_instance_at(reed_vec3(position[0], position[1], position[2]));
        wall.scale = reed_vec3(scale[0], scale[1], scale[2]);
        reed_layer_add(layer, &wall, 1);
    }
    reed_layer_add(layer, (ReedInstance[]){reed_instance_at(reed_vec3(0, -1.5f, 0))}, 1);
    ReedEntity lawn = place(reed_vec3(0, -2, 0));
    REED_ADD(stage.world, lawn, ReedInstanceLayer);
    sow(dress(lawn, TUFT, GRASS), 300, 1.5f);

    ReedRenderSettings before = *stage.settings;
    stage.settings->reflection_size = 64;
    stage.settings->probe_budget = 64;
    stage.settings->shadow_distance = 7;
    stage.settings->shadow_size = 512;
    stage.settings->lod_error = 4;
    look(reed_vec3(0, 0, 1.9f), reed_vec3(0, -1.5f, 0));
    assert_true(settled_brightest() > 0.3f);

    ReedLightProbeVolume *volume =
        REED_ADD(stage.world, place((ReedVec3){0}), ReedLightProbeVolume);
    volume->size = reed_vec3(4.4f, 4.4f, 4.4f);
    volume->spacing = 2.2f;
    assert_near(settled_brightest(), 0, 0.03);
    stage.settings->pipeline = REED_PIPELINE_FORWARD;
    assert_near(settled_brightest(), 0, 0.03);
    *stage.settings = before;
    stage.settings->pipeline = REED_PIPELINE_DEFERRED;
}

int run_lamp_tests(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_instances_cast_a_lamps_shadows_which_are_kept_until_they_change),
        cmocka_unit_test(test_a_lamps_shadow_has_its_true_size_in_both_pipelines),
        cmocka_unit_test(test_what_a_camera_draws_casts_a_shadow_however_far_the_lamp_is),
        cmocka_unit_test(test_a_lamps_maps_follow_only_what_changes_its_shadows),
        cmocka_unit_test(test_a_lamps_maps_follow_a_shaders_holes_and_not_the_time),
        cmocka_unit_test(test_a_probe_shows_instances_as_it_does_meshes),
        cmocka_unit_test(test_instances_in_a_closed_room_are_not_lit_by_the_sky),
    };
    return RUN_TESTS(tests);
}
