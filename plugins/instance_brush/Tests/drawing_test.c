// Pictures of layers, against ordinary meshes and against drawing every instance. The tests share
// one game and one renderer, because compiling shaders is most of the time that they take.
#include "program.h"

#include <reed/appearance.h>
#include <reed/atmosphere.h>
#include <reed/bench_scene.h>
#include <reed/camera.h>
#include <reed/hash.h>
#include <reed/instance_layer.h>
#include <reed/layer_pass.h>
#include <reed/physics.h>
#include <reed/plugin.h>
#include <reed/transform.h>
#include <reed/visuals.h>

#define TUFT "plugins/instance_brush/Content/tuft.obj"
#define GRASS "plugins/instance_brush/Content/grass.material.json"

enum {
    WIDTH = 160,
    HEIGHT = 96,
};

typedef struct Stage {
    ReedPath folder;
    ReedHost *host;
    ReedProject *project;
    ReedGame *game;
    ReedWorld *world;
    ReedGpu *gpu;
    ReedRenderer *renderer;
    void *pass;
    ReedRenderSettings *settings;
    ReedEntityArray entities;
} Stage;

static Stage stage;

static void open_stage(void) {
    program_isolate();
    reed_folder_create_temporary(&stage.folder, NULL);
    reed_file_write(reed_path_join(stage.folder.text, "reed.json").text,
                    reed_string("{\"format\": 1}"), NULL);

    ReedProblems problems = {0};
    stage.host = reed_host_create();
    assert_true(reed_engine_start(stage.host, NULL));
    stage.project =
        reed_plugins_open_project(stage.host, stage.folder.text, REED_MODULE_RUNTIME, &problems);
    assert_int_equal(problems.error_count, 0);
    stage.game =
        reed_game_create(&(ReedGameDesc){stage.host, stage.project, .headless = true}, NULL);
    stage.world = reed_game_world(stage.game);

    stage.settings = REED_PROJECT_SETTINGS(stage.project, ReedRenderSettings);
    stage.settings->shadow_size = 256;
    stage.settings->antialiasing = REED_ANTIALIASING_FXAA;
    stage.settings->bloom = false;
    stage.settings->shadow_distance = 40;
    stage.gpu = reed_gpu_create(&(ReedGpuDesc){.defers_pipelines = true}, NULL);
    stage.renderer = reed_renderer_create(stage.gpu, stage.settings);
    stage.pass = reed_renderer_add_pass(stage.renderer, &reed_layer_pass);

    ReedEntity sun = reed_bench_place(stage.world, (ReedVec3){0}, reed_vec3(-40, -50, 0));
    REED_ADD(stage.world, sun, ReedLight)->type = REED_LIGHT_DIRECTIONAL;
    REED_ADD(stage.world, sun, ReedEnvironment)->clouds = 0;
}

static void close_stage(void) {
    reed_renderer_destroy(stage.renderer);
    reed_gpu_destroy(stage.gpu);
    reed_game_destroy(stage.game);
    reed_project_close(stage.project);
    reed_host_destroy(stage.host);
    reed_file_remove(stage.folder.text, NULL);
    REED_ARRAY_FREE(&stage.entities);
}

static void write_asset(const char *name, const char *text) {
    test_write(reed_path_join(stage.folder.text, name).text, text);
}

static void look(ReedVec3 from, ReedVec3 to) {
    ReedQuat rotation = reed_quat_look(reed_vec3_subtract(to, from), reed_vec3(0, 1, 0));
    reed_game_set_view(stage.game, &(ReedRenderCamera){from, rotation, 1, 0, 0.1f, 1000});
}

static ReedEntity place(ReedVec3 position) {
    ReedEntity entity = reed_bench_place(stage.world, position, (ReedVec3){0});
    REED_ARRAY_PUSH(&stage.entities, entity);
    return entity;
}

static ReedEntity place_mesh(const char *model, ReedTransform transform, ReedColor color) {
    ReedEntity entity = place((ReedVec3){0});
    *REED_WRITE(stage.world, entity, ReedTransform) = transform;
    *REED_ADD(stage.world, entity, ReedMesh) = (ReedMesh){reed_name(model), color, true};
    return entity;
}

/// Empties the stage but for a brown ground, and gives an entity with an empty layer.
static ReedEntity begin(ReedVec3 ground) {
    if (!stage.host) {
        open_stage();
    }
    REED_ARRAY_EACH(entity, &stage.entities) {
        reed_entity_destroy(stage.world, *entity);
    }
    stage.entities.count = 0;
    stage.settings->lod_error = 1;
    stage.settings->culling = true;

    place_mesh("builtin:plane", (ReedTransform){ground, REED_QUAT_IDENTITY, {200, 1, 200}},
               (ReedColor){0.6f, 0.3f, 0.2f, 1});
    ReedEntity entity = place((ReedVec3){0});
    REED_ADD(stage.world, entity, ReedInstanceLayer);
    return entity;
}

static ReedLayer *dress(ReedEntity entity, const char *model, const char *material) {
    ReedLayer *layer = reed_entity_layer(stage.world, entity);
    ReedLayerSettings settings = *reed_layer_settings(layer);
    settings.model = reed_name(model);
    settings.material = reed_name(material);
    reed_layer_configure(layer, &settings);
    return layer;
}

#define SET(layer, field, value) \
    do { \
        ReedLayerSettings changed = *reed_layer_settings(layer); \
        changed.field = value; \
        reed_layer_configure(layer, &changed); \
    } while (0)

static void hand_over(void) {
    reed_scene_settle(stage.world);
    reed_game_wait_for_assets(stage.game);
    reed_renderer_apply(stage.renderer, reed_game_hand_over(stage.game));
}

static ReedImage draw_as_it_is(void) {
    reed_renderer_draw(stage.renderer, WIDTH, HEIGHT, (ReedTexture){0});

    ReedImage image;
    ReedError error = {0};
    bool is_drawn = reed_renderer_read_picture(stage.renderer, &image);
    reed_gpu_check(stage.gpu, &error);
    assert_string_equal(error.message, "");
    assert_true(is_drawn);

    ReedImage kept = image;
    kept.pixels = reed_arena_copy(test_arena(), image.pixels, (size_t)WIDTH * HEIGHT * 4);
    reed_image_free(&image);
    return kept;
}

static ReedImage draw(void) {
    hand_over();
    return draw_as_it_is();
}

/// In decibels, and at most 99.
static double likeness(ReedImage a, ReedImage b, uint32_t block) {
    return fmin(reed_image_compare(&a, &b, block).overall, 99);
}

static void sow(ReedLayer *layer, uint32_t count, float reach) {
    ReedRandom random = {count};
    ReedInstance *tufts = REED_ARENA_NEW(test_arena(), ReedInstance, count);
    for (uint32_t i = 0; i < count; i++) {
        float x = reed_random_range(&random, -reach, reach);
        tufts[i] = reed_instance_at(reed_vec3(x, 0, reed_random_range(&random, -reach, reach)));
        tufts[i].rotation =
            reed_quat_from_degrees(reed_vec3(0, reed_random_range(&random, 0, 360), 0));
    }
    reed_layer_add(layer, tufts, count);
}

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

static void test_an_edit_uploads_only_its_cell(void **state) {
    (void)state;
    ReedEntity entity = begin((ReedVec3){0});
    ReedLayer *layer = reed_layer_create(&(ReedLayerSettings){reed_name(TUFT), .thinning = 16});
    sow(layer, 100000, 80);
    REED_WRITE(stage.world, entity, ReedInstanceLayer)->layer = reed_name("unsaved.instances");
    reed_world_substitute_layer(stage.world, reed_name("unsaved.instances"), layer);
    hand_over();
    ReedLayerMemory before = reed_layer_pass_memory(stage.pass);
    assert_near((double)before.stored / 100000, 16, 0.4);

    // Each of its hundred cells has about a thousand.
    look(reed_vec3(1, 30, 9), reed_vec3(1, 0, 1));
    ReedImage plain = draw();
    ReedInstance giant = reed_instance_at(reed_vec3(1, 0, 1));
    giant.scale = reed_vec3(50, 50, 50);
    reed_layer_add(layer, &giant, 1);
    reed_world_substitute_layer(stage.world, reed_name("unsaved.instances"), layer);
    assert_true(likeness(plain, draw(), 4) < 38);
    assert_near((double)(reed_layer_pass_memory(stage.pass).uploaded - before.uploaded), 16000,
                2500);

    reed_layer_remove(layer, &giant, 1);
    reed_world_substitute_layer(stage.world, reed_name("unsaved.instances"), layer);
    assert_near(likeness(plain, draw(), 4), 99, 99 - 55);
    reed_layer_destroy(layer);
}

/// Hands over a frame of play, and gives the bytes that reach the GPU.
static uint64_t play_frame(void) {
    uint64_t before = reed_gpu_uploaded(stage.gpu);
    reed_game_advance(stage.game, 0, REED_NO_TICK_LIMIT);
    reed_renderer_apply(stage.renderer, reed_game_hand_over(stage.game));
    return reed_gpu_uploaded(stage.gpu) - before;
}

static uint64_t instances_drawn(void) {
    draw_as_it_is();
    return reed_renderer_read_statistics(stage.renderer).meshes - 1;
}

/// A cell of 4.6 MiB lies far off on either side, and one cube near the camera.
static void test_a_large_layer_arrives_over_frames_from_the_camera_outwards(void **state) {
    (void)state;
    enum {
        CROWD = 300000
    };
    ReedEntity entity = begin(reed_vec3(0, -1, 0));
    REED_WRITE(stage.world, entity, ReedTransform)->position.x = -800;
    ReedLayer *layer = dress(entity, "builtin:cube", "");
    SET(layer, shadows, false);
    SET(layer, draw_distance, 50);
    look(reed_vec3(0, 1, 4), (ReedVec3){0});
    hand_over();

    ReedRandom random = {1};
    ReedInstance *crowd = REED_ARENA_NEW(test_arena(), ReedInstance, 2 * CROWD + 1);
    crowd[0] = reed_instance_at(reed_vec3(800, 0, 0));
    for (int i = 1; i <= 2 * CROWD; i++) {
        float x = (i % 2 ? 0.0f : 1600.0f) + reed_random_range(&random, 1, 15);
        crowd[i] = reed_instance_at(reed_vec3(x, 0, reed_random_range(&random, 1, 15)));
    }
    reed_layer_add(layer, crowd, 2 * CROWD + 1);

    assert_near((double)play_frame(), REED_MIB(4), 4096);
    assert_int_equal(instances_drawn(), 1);

    // An edit shows at once, though the rest has not arrived.
    reed_layer_add(layer, (ReedInstance[]){reed_instance_at(reed_vec3(801, 0, 0))}, 1);
    assert_near((double)play_frame(), REED_MIB(4), 4096);
    assert_int_equal(instances_drawn(), 2);
    assert_near((double)play_frame(), 2 * CROWD * 16 - REED_MIB(8), 4096);
    assert_near((double)play_frame(), 0, 4096);

    // What came in parts is what a screenshot would have had at once.
    look(reed_vec3(-792, 3, 40), reed_vec3(-792, 0, 8));
    ReedImage in_parts = draw();
    ReedLayer *copy = reed_layer_copy(layer);
    REED_WRITE(stage.world, entity, ReedInstanceLayer)->layer = reed_name("crowd.instances");
    reed_world_substitute_layer(stage.world, reed_name("crowd.instances"), copy);
    uint64_t before = reed_gpu_uploaded(stage.gpu);
    hand_over();
    assert_true(reed_gpu_uploaded(stage.gpu) - before > (uint64_t)2 * CROWD * 16);
    assert_near(likeness(in_parts, draw_as_it_is(), 1), 99, 99 - 50);
    reed_layer_destroy(copy);

    // Its maps keep to the budget too, and it keeps its old look meanwhile.
    ReedImage map = reed_image_create(1025, 1025);
    reed_image_write_png(&map, reed_path_join(stage.folder.text, "large.png").text, NULL);
    reed_image_free(&map);
    write_asset("large.material.json", json("{'base_color_map': 'large.png'}"));
    SET(reed_entity_layer(stage.world, entity), material, reed_name("large.material.json"));
    uint64_t size = 0;
    for (int frame = 0; frame < 8 && size < REED_MIB(1); frame++) {
        reed_assets_wait(reed_game_assets(stage.game));
        size = play_frame();
    }
    assert_near((double)size, REED_MIB(4), 8192);
    assert_near(likeness(in_parts, draw_as_it_is(), 1), 99, 99 - 50);
    assert_true(play_frame() < REED_MIB(2));
    assert_true(likeness(in_parts, draw_as_it_is(), 1) < 35);
}

static ReedLayer *show_one_cube(ReedInstance cube) {
    ReedLayer *layer = dress(begin(reed_vec3(0, -1, 0)), "builtin:cube", "");
    reed_layer_add(layer, &cube, 1);
    look(reed_vec3(0, 1, 4), (ReedVec3){0});
    return layer;
}

static void test_a_model_is_sent_with_what_the_budget_leaves(void **state) {
    (void)state;
    ReedLayer *layer = show_one_cube(reed_instance_at((ReedVec3){0}));
    ReedImage cube = draw();
    SET(layer, model, reed_name("builtin:sphere"));
    play_frame();
    reed_assets_wait(reed_game_assets(stage.game));

    // Other uploads leave each frame this much, and the sphere has many times more.
    const size_t left = 4099;
    int frames = 0;
    for (uint64_t size = 1; size > 0 && frames < 1000; frames++) {
        uint64_t before = reed_gpu_uploaded(stage.gpu);
        reed_game_advance(stage.game, 0, REED_NO_TICK_LIMIT);
        ReedRenderChanges changes = *reed_game_hand_over(stage.game);
        changes.budget.spent = REED_UPLOAD_BUDGET + REED_UPLOAD_RESERVE - left;
        reed_renderer_apply(stage.renderer, &changes);
        size = reed_gpu_uploaded(stage.gpu) - before;
        if (frames == 1) {
            assert_int_equal(size, 4096);
            assert_near(likeness(cube, draw_as_it_is(), 1), 99, 99 - 50);
        }
    }
    assert_int_in_range(frames, 4, 999);

    ReedImage in_parts = draw_as_it_is();
    reed_layer_add(dress(begin(reed_vec3(0, -1, 0)), "builtin:sphere", ""),
                   (ReedInstance[]){reed_instance_at((ReedVec3){0})}, 1);
    look(reed_vec3(0, 1, 4), (ReedVec3){0});
    assert_near(likeness(in_parts, draw(), 1), 99, 99 - 50);
    assert_true(likeness(in_parts, cube, 1) < 35);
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
        cmocka_unit_test(test_instances_cast_a_lamps_shadows_which_are_kept_until_they_change),
        cmocka_unit_test(test_a_lamps_shadow_has_its_true_size_in_both_pipelines),
        cmocka_unit_test(test_what_a_camera_draws_casts_a_shadow_however_far_the_lamp_is),
        cmocka_unit_test(test_a_lamps_maps_follow_only_what_changes_its_shadows),
        cmocka_unit_test(test_a_lamps_maps_follow_a_shaders_holes_and_not_the_time),
        cmocka_unit_test(test_a_probe_shows_instances_as_it_does_meshes),
        cmocka_unit_test(test_instances_in_a_closed_room_are_not_lit_by_the_sky),
        cmocka_unit_test(test_an_edit_uploads_only_its_cell),
        cmocka_unit_test(test_a_large_layer_arrives_over_frames_from_the_camera_outwards),
        cmocka_unit_test(test_a_model_is_sent_with_what_the_budget_leaves),
        cmocka_unit_test(test_a_shader_reads_custom_values),
        cmocka_unit_test(test_a_saved_layer_and_its_material_show),
        cmocka_unit_test(test_wind_bends_tops_and_debug_views_paint),
        cmocka_unit_test(test_temporal_anti_aliasing_follows_the_wind_and_the_layer),
        cmocka_unit_test(test_only_cells_near_a_query_have_bodies_and_not_for_long),
    };
    int status = RUN_TESTS(tests);
    if (stage.host) {
        close_stage();
    }
    return status;
}
