#include "darkroom.h"

static ReedGpu *gpu;
static ReedRenderer *renderer;

static void close_darkroom(void) {
    if (gpu) {
        reed_renderer_destroy(renderer);
        reed_gpu_destroy(gpu);
        gpu = NULL;
    }
}

Darkroom darkroom_open(const char *entities) {
    close_darkroom();
    program_isolate();
    test_write("flat.material.json", json("{'format': 1, 'unlit': true, 'base_color': [1, 1, 1]}"));

    ReedGame *game = stage_open_undrawn(entities);
    ReedRenderSettings *settings =
        REED_PROJECT_SETTINGS(reed_game_project(game), ReedRenderSettings);
    settings->quality = REED_QUALITY_LOWEST;
    settings->scale = 1;
    settings->lod_error = 0;
    settings->antialiasing = REED_ANTIALIASING_NONE;
    settings->tone_mapping = REED_TONE_MAPPING_NONE;

    gpu = reed_gpu_create(&(ReedGpuDesc){.defers_pipelines = true}, NULL);
    assert_non_null(gpu);
    renderer = reed_renderer_create(gpu, settings);
    test_at_end(close_darkroom);
    return (Darkroom){game, reed_game_world(game), renderer, settings};
}

ReedGpu *darkroom_gpu(void) {
    return gpu;
}

const char *darkroom_card(const char *name, ReedVec3 position, ReedVec2 size, ReedVec3 color) {
    return test_format("{'name': '%s', 'components': {'transform': {'position': [%g, %g, %g], "
                       "'scale': [%g, %g, 0.01]}, 'mesh': {'model': 'builtin:cube', 'material': "
                       "'flat.material.json', 'color': [%g, %g, %g]}}},",
                       name, position.x, position.y, position.z, size.x, size.y, color.x, color.y,
                       color.z);
}

static void hand_over(const Darkroom *room) {
    reed_game_wait_for_assets(room->game);
    reed_renderer_apply(renderer, reed_game_hand_over(room->game));
}

static ReedImage read_picture(void) {
    ReedImage image;
    ReedError error;
    if (!reed_renderer_read_picture(renderer, &image) && !reed_gpu_check(gpu, &error)) {
        fail_msg("%s", error.message);
    }

    ReedImage kept = {SIDE, SIDE,
                      reed_arena_copy(test_arena(), image.pixels, (size_t)SIDE * SIDE * 4)};
    reed_image_free(&image);
    return kept;
}

ReedImage darkroom_frame(const Darkroom *room) {
    reed_game_tick(room->game);
    hand_over(room);
    reed_renderer_draw(renderer, SIDE, SIDE, (ReedTexture){0});
    return read_picture();
}

ReedImage darkroom_still(const Darkroom *room) {
    hand_over(room);
    reed_renderer_draw_still(renderer, SIDE, SIDE);
    return read_picture();
}

ReedVec3 darkroom_light(const ReedImage *image, float right, float up) {
    return light_at(image, (uint32_t)(SIDE / 2.0f + right * PIXELS_PER_METRE),
                    (uint32_t)(SIDE / 2.0f - up * PIXELS_PER_METRE), 1);
}
