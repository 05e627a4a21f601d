// Pictures of layers, against ordinary meshes and against drawing every instance.
#include "stage.h"

/// Draws a dozen instances under a turned and scaled entity, and then meshes in their places.
static void compare_with_meshes(const char *model, const char *material, ReedVec3 center,
                                float size) {
    ReedEntity entity = begin(reed_vec3_add(center, reed_vec3(0, -1.5f, 0)));
    ReedQuat turn = reed_quat_from_degrees(reed_vec3(0, 30, 0));
    *REED_WRITE(stage.world, entity, ReedTransform) = (ReedTransform){{8, 0, 0}, turn, {2, 2, 2}};
    ReedAffine to_layer;
    reed_affine_invert((ReedAffine[]){reed_entity_world_transform(stage.world, entity)}, &to_layer);
    look(reed_vec3_add(center, reed_vec3(0, 3, 7)), center);
    stage.settings->lod_error = 0;

    ReedRandom random = {1};
    ReedInstance instances[12];
    for (size_t i = 0; i < REED_COUNT(instances); i++) {
        float v[9];
        for (size_t j = 0; j < REED_COUNT(v); j++) {
            v[j] = reed_random_range(&random, 0, 1);
        }
        instances[i] = (ReedInstance){
            reed_affine_point(&to_layer,
                              reed_vec3_add(center, reed_vec3(v[0] * 10 - 5, 0, v[1] * 6 - 3))),
            reed_quat_from_degrees(reed_vec3(v[2] * 360, v[3] * 360, v[4] * 360)),
            reed_vec3_scale(reed_vec3(0.3f + v[5] / 2, 0.3f + v[6] / 2, 0.5f), size),
            {v[7], v[8], 1, 1}};
        reed_instance_round(&instances[i]);
    }

    ReedImage empty = draw();
    ReedLayer *layer = dress(entity, model, material);
    reed_layer_add(layer, instances, REED_COUNT(instances));
    ReedImage instanced = draw();

    reed_layer_remove(layer, instances, REED_COUNT(instances));
    for (const ReedInstance *it = instances; it < instances + REED_COUNT(instances); it++) {
        ReedEntity mesh =
            place_mesh(model, (ReedTransform){it->position, it->rotation, it->scale}, it->color);
        REED_WRITE(stage.world, mesh, ReedMesh)->material = reed_name(material);
        reed_entity_set_parent(stage.world, mesh, entity, REED_KEEP_LOCAL);
    }
    ReedImage meshes = draw();
    assert_true(likeness(empty, meshes, 1) < 28);
    assert_near(likeness(instanced, meshes, 1), 99, 99 - 42);
}

static void test_instances_look_like_meshes_also_10_km_out(void **state) {
    (void)state;
    compare_with_meshes("builtin:cube", "", (ReedVec3){0}, 1);
    compare_with_meshes(TUFT, GRASS, reed_vec3(10000, 0, -10000), 8);
}

static void test_a_model_s_parts_and_cut_outs_are_all_drawn(void **state) {
    (void)state;
    begin((ReedVec3){0});
    const char *source =
        test_shared_path("gltf/NegativeScaleTest/glTF-Binary/NegativeScaleTest.glb");
    test_write_bytes(reed_path_join(stage.folder.text, "parts.glb").text, test_read(source));
    compare_with_meshes("parts.glb", "", (ReedVec3){0}, 0.25f);

    ReedImage holes = reed_image_create(8, 8);
    for (int i = 0; i < 8 * 8 * 4; i++) {
        holes.pixels[i] = i % 4 == 3 && (i / 16 + i / 128) % 2 ? 0 : 255;
    }
    reed_image_write_png(&holes, reed_path_join(stage.folder.text, "holes.png").text, NULL);
    reed_image_free(&holes);
    write_asset("leaf.material.json",
                json("{'base_color_map': 'holes.png', 'alpha_mode': 'cutout', 'two_sided': true}"));
    compare_with_meshes("builtin:plane", "leaf.material.json", (ReedVec3){0}, 3);
}

static void test_thinning_keeps_the_picture_from_any_height(void **state) {
    (void)state;
    ReedLayer *layer = dress(begin((ReedVec3){0}), TUFT, GRASS);
    ReedImage bare[2];
    const ReedVec3 eyes[] = {{0, 1.8f, 20}, {0, 16, 14}};
    for (int i = 0; i < 2; i++) {
        look(eyes[i], (ReedVec3){0});
        bare[i] = draw();
    }

    sow(layer, 10000, 12);
    for (int i = 0; i < 2; i++) {
        look(eyes[i], (ReedVec3){0});
        stage.settings->lod_error = 1;
        ReedImage thinned = draw();
        uint64_t triangles = reed_renderer_read_statistics(stage.renderer).triangles;

        stage.settings->lod_error = 0;
        ReedImage full = draw();
        assert_true(triangles * 10 < reed_renderer_read_statistics(stage.renderer).triangles);
        assert_near(likeness(thinned, full, 32), 99, 99 - 10 - likeness(bare[i], full, 32));
    }
}

static void test_hidden_flecks_are_left_out_and_not_missed(void **state) {
    (void)state;
    ReedLayer *layer = dress(begin((ReedVec3){0}), TUFT, GRASS);
    sow(layer, 20000, 12);
    SET(layer, shadows, false);
    look(reed_vec3(0, 1, 30), (ReedVec3){0});
    ReedImage sifted = draw();
    uint64_t triangles = reed_renderer_read_statistics(stage.renderer).triangles;

    // All of the layer is in view, so nothing else is culled.
    stage.settings->culling = false;
    assert_near(likeness(sifted, draw(), 1), 99, 0);
    assert_true(triangles * 3 < reed_renderer_read_statistics(stage.renderer).triangles);
}

static void test_the_forward_pipeline_draws_the_same_and_cameras_choose_layers(void **state) {
    (void)state;
    ReedEntity entity = begin((ReedVec3){0});
    sow(dress(entity, TUFT, GRASS), 4000, 12);
    look(reed_vec3(0, 1, 13), (ReedVec3){0});
    ReedImage deferred = draw();
    stage.settings->pipeline = REED_PIPELINE_FORWARD;
    ReedImage forward = draw();
    stage.settings->pipeline = REED_PIPELINE_DEFERRED;
    assert_true(likeness(deferred, forward, 1) > 35);

    ReedName grass = reed_name("grass");
    REED_WRITE(stage.world, entity, ReedInstanceLayer)->render_layer = grass;
    reed_game_set_view(stage.game, &(ReedRenderCamera){
                                       {0, 1, 13},
                                       REED_QUAT_IDENTITY,
                                       1,
                                       0,
                                       0.1f,
                                       1000,
                                       .hidden_layers = reed_list_intern(&grass, sizeof grass, 1)});
    draw();
    assert_int_equal(reed_renderer_read_statistics(stage.renderer).meshes, 1);
}

/// The camera stays still while thinning creeps over one instance. If that turned into flecks at
/// once, one step would hold the whole change.
static void test_thinning_does_not_pop(void **state) {
    (void)state;
    ReedLayer *layer = dress(begin(reed_vec3(0, -1, 0)), "builtin:cube", "");
    reed_layer_add(layer, (ReedInstance[]){reed_instance_at((ReedVec3){0})}, 1);
    SET(layer, shadows, false);
    SET(layer, thinning, 256);
    look(reed_vec3(2, 2, 4), (ReedVec3){0});

    ReedImage first = draw();
    ReedImage last = first;
    double worst_step = 99;
    while (reed_renderer_read_statistics(stage.renderer).meshes > 1) {
        assert_true(stage.settings->lod_error < 4);
        stage.settings->lod_error += 0.008f;
        ReedImage next = draw();
        worst_step = fmin(worst_step, likeness(last, next, 1));
        last = next;
    }
    assert_true(likeness(first, last, 1) < 45);
    assert_near(worst_step, 99, 99 - 5 - likeness(first, last, 1));
}

static void test_culling_and_levels_save_triangles_and_not_pixels(void **state) {
    (void)state;
    ReedLayer *layer = dress(begin((ReedVec3){0}), "builtin:sphere", "");
    sow(layer, 200, 30);
    SET(layer, thinning, 0);
    SET(layer, shadows, false);
    look(reed_vec3(0, 1.8f, 5), (ReedVec3){0});
    ReedImage culled = draw();
    ReedRenderStatistics open = reed_renderer_read_statistics(stage.renderer);

    stage.settings->culling = false;
    assert_near(likeness(culled, draw(), 1), 99, 0);
    ReedRenderStatistics all = reed_renderer_read_statistics(stage.renderer);
    assert_int_equal(all.meshes, 200 + 1);
    assert_true(open.meshes < 100);

    stage.settings->lod_error = 0;
    assert_near(likeness(culled, draw(), 4), 99, 99 - 38);
    assert_true(reed_renderer_read_statistics(stage.renderer).triangles > 3 * all.triangles);

    stage.settings->culling = true;
    place_mesh("builtin:cube", (ReedTransform){{0, 0, 3}, REED_QUAT_IDENTITY, {50, 50, 1}},
               (ReedColor){1, 1, 1, 1});
    draw();
    draw();
    assert_true(reed_renderer_read_statistics(stage.renderer).meshes < 5);
}

static void test_a_shader_reads_custom_values(void **state) {
    (void)state;
    ReedInstance cube = reed_instance_at(reed_vec3(1.5f, 0, 0));
    cube.color = (ReedColor){1, 0, 0, 1};
    show_one_cube(cube);
    ReedImage expected = draw();

    cube = reed_instance_at((ReedVec3){0});
    cube.custom = reed_vec3(1.5f, 0, 1);
    ReedLayer *layer = show_one_cube(cube);
    write_asset("good.wgsl", "@reach(2) fn vertex(given: Point) -> Point {\n"
                             "var it = given; it.position.x += it.custom.x;\n"
                             "it.color = it.custom.zyyz; return it; }");
    write_asset("good.material.json", json("{'shader': 'good.wgsl', 'shader_only': true}"));
    SET(layer, material, reed_name("good.material.json"));
    assert_near(likeness(draw(), expected, 1), 99, 99 - 50);

    // Culling cannot call a function that takes derivatives, and must pass the values on anyway.
    cube = reed_instance_at(reed_vec3(1.5f, 0, 0));
    cube.custom = reed_vec3(0, 1, 0);
    layer = show_one_cube(cube);
    write_asset("slope.wgsl", "fn surface(given: Surface, point: Point) -> Surface {\n"
                              "var it = given; it.base_color *= point.custom.yxz;\n"
                              "it.emissive = saturate(dpdx(point.position) - 9.0); return it; }");
    write_asset("slope.material.json", json("{'shader': 'slope.wgsl', 'shader_only': true}"));
    SET(layer, material, reed_name("slope.material.json"));
    assert_near(likeness(draw(), expected, 1), 99, 99 - 50);
}

static void save_cube_layer(ReedInstance cube) {
    ReedLayer *layer = reed_layer_create(NULL);
    SET(layer, model, reed_name("builtin:cube"));
    SET(layer, material, reed_name("saved.material.json"));
    reed_layer_add(layer, &cube, 1);
    assert_true(reed_layer_save(
        layer, reed_path_join(stage.folder.text, "saved" REED_LAYER_SUFFIX).text, NULL));
    reed_layer_destroy(layer);
}

static void test_a_saved_layer_and_its_material_show(void **state) {
    (void)state;
    ReedInstance cube = reed_instance_at(reed_vec3(1.5f, 0, 0));
    ReedLayer *layer = show_one_cube(cube);
    write_asset("red.material.json", json("{'base_color': [1, 0, 0]}"));
    SET(layer, material, reed_name("red.material.json"));
    ReedImage expected = draw();

    write_asset("saved.material.json", json("{'base_color': [0, 0.5, 1]}"));
    save_cube_layer(reed_instance_at((ReedVec3){0}));
    REED_WRITE(stage.world, begin(reed_vec3(0, -1, 0)), ReedInstanceLayer)->layer =
        reed_name("saved" REED_LAYER_SUFFIX);
    assert_true(likeness(draw(), expected, 1) < 30);

    write_asset("saved.material.json", json("{'base_color': [1, 0, 0]}"));
    save_cube_layer(cube);
    reed_game_reload_assets(stage.game);
    assert_near(likeness(draw(), expected, 1), 99, 99 - 50);
}

static void test_wind_bends_tops_and_debug_views_paint(void **state) {
    (void)state;
    ReedLayer *layer = show_one_cube(reed_instance_at((ReedVec3){0}));
    ReedImage still = draw();
    ReedEntity wind = place((ReedVec3){0});
    *REED_ADD(stage.world, wind, ReedInstanceWind) = (ReedInstanceWind){-90, 1, 60, 5};
    SET(layer, sway, 1);
    ReedImage bent = draw();
    assert_true(likeness(still, bent, 1) < 45);
    reed_game_tick(stage.game);
    assert_true(likeness(bent, draw(), 1) < 60);
    REED_WRITE(stage.world, wind, ReedInstanceWind)->strength = 0;
    assert_near(likeness(still, draw(), 1), 99, 0);

    ReedInstanceSettings *settings = REED_PROJECT_SETTINGS(stage.project, ReedInstanceSettings);
    settings->debug_view = REED_INSTANCE_VIEW_LEVELS;
    ReedImage levels = draw();
    settings->debug_view = REED_INSTANCE_VIEW_DENSITY;
    ReedImage density = draw();
    settings->debug_view = REED_INSTANCE_VIEW_NONE;
    ReedVec3 green = light_at(&levels, WIDTH / 2, HEIGHT / 2, 2);
    ReedVec3 blue = light_at(&density, WIDTH / 2, HEIGHT / 2, 2);
    assert_true(green.y > 4 * (green.x + green.z) && blue.z > 4 * (blue.x + blue.y));

    SET(layer, draw_distance, 3);
    draw();
    assert_int_equal(reed_renderer_read_statistics(stage.renderer).meshes, 1);
}

static void test_instance_distance_multiplies_a_draw_distance(void **state) {
    (void)state;
    ReedLayer *layer = show_one_cube(reed_instance_at((ReedVec3){0}));
    ReedImage whole = draw();
    float usual = stage.settings->instance_distance;
    stage.settings->instance_distance = 0.01f;
    ReedImage unlimited = draw();

    // The cube is 4.1 m away, and so part of the way to having shrunk.
    stage.settings->instance_distance = 0.5f;
    SET(layer, draw_distance, 9);
    ReedImage halved = draw();
    stage.settings->instance_distance = usual;
    SET(layer, draw_distance, 4.5f);
    assert_near(likeness(halved, draw(), 1), 99, 0);
    assert_true(likeness(halved, whole, 1) < 45);
    assert_near(likeness(unlimited, whole, 1), 99, 0);
}

/// A cube this many metres downwind of the origin, in gusts that stand still.
static ReedImage draw_downwind(ReedEntity entity, float metres, float gust_size) {
    REED_WRITE(stage.world, entity, ReedTransform)->position.x = metres;
    *REED_WRITE(stage.world, entity, ReedInstanceWind) = (ReedInstanceWind){-90, 1, 0, gust_size};
    look(reed_vec3(metres, 0, 2), reed_vec3(metres, 0, 0));
    return draw();
}

static void test_gusts_twice_the_size_lie_twice_as_far_apart(void **state) {
    (void)state;
    ReedEntity entity = begin(reed_vec3(0, -500, 0));
    ReedLayer *layer = dress(entity, "builtin:cube", "");
    reed_layer_add(layer, (ReedInstance[]){reed_instance_at((ReedVec3){0})}, 1);
    SET(layer, sway, 1);
    SET(layer, shadows, false);
    REED_ADD(stage.world, entity, ReedInstanceWind);

    ReedImage bent = draw_downwind(entity, 3, 4);
    assert_near(likeness(bent, draw_downwind(entity, 6, 8), 1), 99, 99 - 60);
    assert_true(likeness(bent, draw_downwind(entity, 6, 4), 1) < 45);
}

/// Slides the entity through the wind, and compares the last frame with a still of that moment.
static double likeness_in_motion(ReedEntity entity, ReedRenderPipeline pipeline) {
    stage.settings->pipeline = pipeline;
    stage.settings->antialiasing = REED_ANTIALIASING_TEMPORAL;
    ReedImage moving;
    for (int tick = 1; tick <= 10; tick++) {
        REED_WRITE(stage.world, entity, ReedTransform)->position.x = -0.02f * (float)tick;
        reed_game_tick(stage.game);
        moving = draw();
    }
    reed_renderer_draw_still(stage.renderer, WIDTH, HEIGHT);
    stage.settings->pipeline = REED_PIPELINE_DEFERRED;
    stage.settings->antialiasing = REED_ANTIALIASING_FXAA;

    ReedImage still;
    assert_true(reed_renderer_read_picture(stage.renderer, &still));
    double decibels = likeness(moving, still, 1);
    reed_image_free(&still);
    return decibels;
}

static void test_temporal_anti_aliasing_follows_the_wind_and_the_layer(void **state) {
    (void)state;
    ReedEntity entity = begin(reed_vec3(0, -100, 0));
    write_asset("checks.wgsl", "fn surface(given: Surface, point: Point) -> Surface {\n"
                               "    var it = given;\n"
                               "    it.base_color *= 0.6 + 0.4 * sin(40.0 * point.local.x);\n"
                               "    return it;\n"
                               "}");
    write_asset("checks.material.json", json("{'format': 1, 'shader': 'checks.wgsl'}"));
    ReedLayer *layer = dress(entity, "builtin:sphere", "checks.material.json");
    reed_layer_add(layer, (ReedInstance[]){reed_instance_at((ReedVec3){0})}, 1);
    SET(layer, sway, 1);
    SET(layer, shadows, false);
    *REED_ADD(stage.world, entity, ReedInstanceWind) = (ReedInstanceWind){-90, 1, 12, 5};
    look(reed_vec3(0, 0.25f, 0.9f), reed_vec3(0, 0.25f, 0));
    stage.settings->sharpening = 0;

    assert_near(likeness_in_motion(entity, REED_PIPELINE_DEFERRED), 99, 99 - 32);
    assert_near(likeness_in_motion(entity, REED_PIPELINE_FORWARD), 99, 99 - 32);
}

static void test_only_cells_near_a_query_have_bodies_and_not_for_long(void **state) {
    (void)state;
    ReedEntity entity = begin((ReedVec3){0});
    sow(reed_entity_layer(stage.world, entity), 20000, 800);
    REED_ADD(stage.world, entity, ReedCollider);
    reed_game_tick(stage.game);
    assert_int_equal(reed_physics_patch_count(stage.world, entity), 0);

    // Of its ten thousand cells, a diagonal crosses at most two hundred.
    reed_physics_raycast(stage.world, reed_vec3(-900, 0, -900), reed_vec3(1, 0, 1), 5000, NULL,
                         NULL);
    assert_near(reed_physics_patch_count(stage.world, entity), 110, 100);
    for (int i = 0; i < 300; i++) {
        reed_game_tick(stage.game);
    }
    assert_int_equal(reed_physics_patch_count(stage.world, entity), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_instances_look_like_meshes_also_10_km_out),
        cmocka_unit_test(test_a_model_s_parts_and_cut_outs_are_all_drawn),
        cmocka_unit_test(test_thinning_keeps_the_picture_from_any_height),
        cmocka_unit_test(test_hidden_flecks_are_left_out_and_not_missed),
        cmocka_unit_test(test_the_forward_pipeline_draws_the_same_and_cameras_choose_layers),
        cmocka_unit_test(test_thinning_does_not_pop),
        cmocka_unit_test(test_culling_and_levels_save_triangles_and_not_pixels),
        cmocka_unit_test(test_a_shader_reads_custom_values),
        cmocka_unit_test(test_a_saved_layer_and_its_material_show),
        cmocka_unit_test(test_wind_bends_tops_and_debug_views_paint),
        cmocka_unit_test(test_instance_distance_multiplies_a_draw_distance),
        cmocka_unit_test(test_gusts_twice_the_size_lie_twice_as_far_apart),
        cmocka_unit_test(test_temporal_anti_aliasing_follows_the_wind_and_the_layer),
        cmocka_unit_test(test_only_cells_near_a_query_have_bodies_and_not_for_long),
    };
    bool has_failed = RUN_TESTS(tests) == 1;
    has_failed |= run_lamp_tests() == 1;
    int status = run_upload_tests();
    close_stage();
    return has_failed ? 1 : status;
}
