#include "studio.h"

Stage stage;

void write_asset(const char *name, const char *text) {
    test_write(reed_path_join(stage.folder.text, name).text, json(text));
}

static void open_stage(void) {
    program_isolate();
    reed_folder_create_temporary(&stage.folder, NULL);
    write_asset("reed.json", "{'format': 1, 'render': {'tone_mapping': 'none', 'antialiasing': "
                             "'none', 'shadow_size': 512, 'shadow_distance': 30, "
                             "'lamp_shadow_size': 256, 'reflection_size': 32, "
                             "'ambient_occlusion': 'off', 'probe_budget': 6000, 'bloom': false}}");
    write_asset("matte.material.json", "{'roughness': 1, 'base_color': [0.5, 0.5, 0.5]}");
    write_asset("mirror.material.json", "{'roughness': 0, 'metallic': 1}");
    write_asset("red.material.json", "{'unlit': true, 'base_color': [0.8, 0, 0]}");
    write_asset("black.material.json", "{'unlit': true, 'base_color': [0, 0, 0]}");

    ReedProblems problems = {0};
    stage.host = reed_host_create();
    assert_true(reed_engine_start(stage.host, NULL));
    stage.project = reed_project_open(stage.folder.text, reed_host_types(stage.host), &problems);
    assert_int_equal(problems.error_count, 0);
    stage.game =
        reed_game_create(&(ReedGameDesc){stage.host, stage.project, .headless = true}, NULL);
    stage.world = reed_game_world(stage.game);
    stage.settings = REED_PROJECT_SETTINGS(stage.project, ReedRenderSettings);
    stage.first_settings = *stage.settings;
    stage.gpu = reed_gpu_create(&(ReedGpuDesc){.defers_pipelines = true}, NULL);
    stage.renderer = reed_renderer_create(stage.gpu, stage.settings);
    reed_renderer_add_passes(stage.renderer, stage.host);
}

void close_stage(void) {
    if (!stage.host) {
        return;
    }

    reed_image_free(&stage.picture);
    reed_renderer_destroy(stage.renderer);
    reed_gpu_destroy(stage.gpu);
    reed_game_destroy(stage.game);
    reed_project_close(stage.project);
    reed_host_destroy(stage.host);
    reed_file_remove(stage.folder.text, NULL);
}

void begin(void) {
    if (!stage.host) {
        open_stage();
    }
    *stage.settings = stage.first_settings;
}

void show(const char *entities) {
    const char *path = test_format("%u.scene.json", stage.scene_count++);
    write_asset(path, test_format("{'format': 1, 'entities': [%s]}", entities));
    assert_true(reed_scene_change(stage.world, path, NULL, NULL));
}

void look(ReedVec3 from, ReedVec3 along, float height) {
    stage.camera = (ReedRenderCamera){.position = from,
                                      .rotation = reed_quat_look(along, reed_vec3(0, 1, -1e-3f)),
                                      .vertical_fov = REED_PI / 2,
                                      .orthographic_height = height,
                                      .near = 0.01f,
                                      .far = 500};
}

void look_down(float altitude) {
    look(reed_vec3(0, altitude, 0), reed_vec3(0, 0, -1), 12);
    stage.camera.rotation = reed_quat_from_degrees(reed_vec3(-90, 0, 0));
}

ReedRenderStatistics draw(void) {
    reed_game_set_view(stage.game, stage.camera.far > 0 ? &stage.camera : NULL);
    reed_game_tick(stage.game);
    reed_game_wait_for_assets(stage.game);
    reed_renderer_apply(stage.renderer, reed_game_hand_over(stage.game));
    reed_renderer_draw(stage.renderer, SIZE, SIZE, (ReedTexture){0});

    ReedError error;
    reed_image_free(&stage.picture);
    if (!reed_renderer_read_picture(stage.renderer, &stage.picture)) {
        reed_gpu_check(stage.gpu, &error);
        fail_msg("%s", error.message);
    }
    return reed_renderer_read_statistics(stage.renderer);
}

ReedVec3 pixel(uint32_t x, uint32_t y) {
    return light_at(&stage.picture, x, y, 0);
}

ReedVec3 middle(void) {
    return light_at(&stage.picture, SIZE / 2, SIZE / 2, 1);
}

float ground_at(float x, float z) {
    return pixel((uint32_t)((6 + x) * SIZE / 12), (uint32_t)((6 + z) * SIZE / 12)).y;
}

float brightest(void) {
    float most = 0;
    for (uint32_t i = 0; i < SIZE * SIZE; i++) {
        most = fmaxf(most, pixel(i % SIZE, i / SIZE).y);
    }
    return most;
}

const char *box(const char *name, ReedVec3 place, ReedVec3 size, const char *material) {
    return test_format("{'name': '%s', 'components': {'transform': {'position': [%g, %g, %g], "
                       "'scale': [%g, %g, %g]}, 'mesh': {'model': 'builtin:cube', 'material': "
                       "'%s.material.json'}}},",
                       name, place.x, place.y, place.z, size.x, size.y, size.z, material);
}

const char *lamp(const char *name, ReedVec3 place, const char *fields) {
    return test_format("{'name': '%s', 'components': {'transform': {'position': [%g, %g, %g], "
                       "'rotation': [-90, 0, 0]}, 'light': {%s}}},",
                       name, place.x, place.y, place.z, fields);
}

const char *sun(float degrees_high, const char *fields) {
    return test_format("{'name': 'Sun', 'components': {'transform': {'rotation': [%g, 90, 0]}, "
                       "'light': {'type': 'directional', %s}}},",
                       -degrees_high, fields);
}

ReedEntity find(const char *name) {
    return reed_scene_find(stage.world, name);
}

void move(const char *name, ReedVec3 place) {
    REED_WRITE(stage.world, find(name), ReedTransform)->position = place;
}
