#include "stage.h"

Stage stage;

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

void close_stage(void) {
    if (!stage.host) {
        return;
    }

    reed_renderer_destroy(stage.renderer);
    reed_gpu_destroy(stage.gpu);
    reed_game_destroy(stage.game);
    reed_project_close(stage.project);
    reed_host_destroy(stage.host);
    reed_file_remove(stage.folder.text, NULL);
    REED_ARRAY_FREE(&stage.entities);
}

void write_asset(const char *name, const char *text) {
    test_write(reed_path_join(stage.folder.text, name).text, text);
}

void look(ReedVec3 from, ReedVec3 to) {
    ReedQuat rotation = reed_quat_look(reed_vec3_subtract(to, from), reed_vec3(0, 1, 0));
    reed_game_set_view(stage.game, &(ReedRenderCamera){from, rotation, 1, 0, 0.1f, 1000});
}

ReedEntity place(ReedVec3 position) {
    ReedEntity entity = reed_bench_place(stage.world, position, (ReedVec3){0});
    REED_ARRAY_PUSH(&stage.entities, entity);
    return entity;
}

ReedEntity place_mesh(const char *model, ReedTransform transform, ReedColor color) {
    ReedEntity entity = place((ReedVec3){0});
    *REED_WRITE(stage.world, entity, ReedTransform) = transform;
    *REED_ADD(stage.world, entity, ReedMesh) = (ReedMesh){reed_name(model), color, true};
    return entity;
}

ReedEntity begin(ReedVec3 ground) {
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

ReedLayer *dress(ReedEntity entity, const char *model, const char *material) {
    ReedLayer *layer = reed_entity_layer(stage.world, entity);
    ReedLayerSettings settings = *reed_layer_settings(layer);
    settings.model = reed_name(model);
    settings.material = reed_name(material);
    reed_layer_configure(layer, &settings);
    return layer;
}

void hand_over(void) {
    reed_scene_settle(stage.world);
    reed_game_wait_for_assets(stage.game);
    reed_renderer_apply(stage.renderer, reed_game_hand_over(stage.game));
}

ReedImage draw_as_it_is(void) {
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

ReedImage draw(void) {
    hand_over();
    return draw_as_it_is();
}

double likeness(ReedImage a, ReedImage b, uint32_t block) {
    return fmin(reed_image_compare(&a, &b, block).overall, 99);
}

void sow(ReedLayer *layer, uint32_t count, float reach) {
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

ReedLayer *show_one_cube(ReedInstance cube) {
    ReedLayer *layer = dress(begin(reed_vec3(0, -1, 0)), "builtin:cube", "");
    reed_layer_add(layer, &cube, 1);
    look(reed_vec3(0, 1, 4), (ReedVec3){0});
    return layer;
}
