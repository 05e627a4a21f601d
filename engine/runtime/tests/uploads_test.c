// Large uploads during play are spread over frames, and arrive whole.
#include "stage.h"

#include <reed/renderer.h>
#include <reed/visuals.h>

#define BUDGET REED_MIB(4)

enum {
    SIDE = 1281, ///< Odd, so it stays uncompressed: 8.3 MiB with its mips.
    PICTURE = 48
};

static const char *const entities =
    "{'name': 'Ball', 'components': {'transform': {'position': [0, 0, -1.2]}, 'mesh': {}}},"
    "{'components': {'camera': {}}}";

static void write_material(void) {
    ReedImage image = reed_image_create(SIDE, SIDE);
    for (uint32_t y = 0; y < SIDE; y++) {
        for (uint32_t x = 0; x < SIDE; x++) {
            memcpy(reed_image_pixel(&image, x, y), (uint8_t[]){x / 6, y / 6, 200, 255}, 4);
        }
    }
    assert_true(reed_image_write_png(&image, "large.png", NULL));
    reed_image_free(&image);
    test_write("large.material.json", json("{'base_color_map': 'large.png', 'unlit': true}"));
}

static void dress_ball(ReedGame *game) {
    ReedMesh *mesh = REED_WRITE(reed_game_world(game), stage_find("Ball"), ReedMesh);
    mesh->model = reed_name("builtin:sphere");
    mesh->material = reed_name("large.material.json");
}

/// Sends the geometry of any new model ahead in three uneven parts, as if it were large too.
static void apply_in_parts(ReedRenderer *renderer, const ReedRenderChanges *changes) {
    REED_ARRAY_EACH(model, &changes->added_models) {
        ReedRenderChanges early = {0};
        for (size_t part = 1; part <= 3; part++) {
            size_t size = reed_model_geometry_size(model->data) * part * part / 10 + 1;
            REED_ARRAY_PUSH(&early.ahead, (ReedUploadAhead){*model, .size = size});
        }
        reed_renderer_apply(renderer, &early);
        REED_ARRAY_FREE(&early.ahead);
    }
    reed_renderer_apply(renderer, changes);
}

/// Returns how many frames the map took.
static int play_until_dressed(ReedGame *game, ReedRenderer *renderer) {
    size_t sent = 0;
    for (int frame = 0, count = 1; frame < 20; frame++) {
        reed_assets_wait(reed_game_assets(game));
        const ReedRenderChanges *changes = stage_frame(TICK);
        apply_in_parts(renderer, changes);

        if (changes->added_materials.count > 0) {
            size_t size = reed_texture_size(changes->added_materials.items[0].file.textures[0]);
            assert_uint_in_range(size - sent, 1, BUDGET);
            return count;
        }
        REED_ARRAY_EACH(upload, &changes->ahead) {
            assert_uint_in_range(upload->size - sent, 1, BUDGET);
            sent = upload->size;
            count++;
        }
    }
    return 0;
}

static ReedImage draw(ReedRenderer *renderer) {
    ReedImage image;
    reed_renderer_draw(renderer, PICTURE, PICTURE, (ReedTexture){0});
    assert_true(reed_renderer_read_picture(renderer, &image));
    return image;
}

static void play_spreads_an_upload_and_waiting_does_not(void **state) {
    (void)state;
    program_isolate();
    write_material();
    ReedGpu *gpu = reed_gpu_create(&(ReedGpuDesc){.defers_pipelines = true}, NULL);
    ReedImage pictures[2];

    for (int waits = 0; waits < 2; waits++) {
        ReedGame *game = stage_open(entities);
        ReedRenderSettings *settings =
            REED_PROJECT_SETTINGS(reed_game_project(game), ReedRenderSettings);
        settings->antialiasing = REED_ANTIALIASING_NONE;
        ReedRenderer *renderer = reed_renderer_create(gpu, settings);
        dress_ball(game);

        if (waits) {
            reed_game_wait_for_assets(game);
            const ReedRenderChanges *changes = stage_frame(TICK);
            assert_int_equal(changes->ahead.count, 0);
            reed_renderer_apply(renderer, changes);
        } else {
            assert_int_equal(play_until_dressed(game, renderer), 3);
        }
        pictures[waits] = draw(renderer);
        reed_renderer_destroy(renderer);
    }

    const uint8_t *middle = reed_image_pixel(&pictures[0], PICTURE / 2, PICTURE / 2);
    assert_uint_in_range(middle[2] - middle[1], 60, 130);
    assert_memory_equal(pictures[0].pixels, pictures[1].pixels, (size_t)PICTURE * PICTURE * 4);
    reed_image_free(&pictures[0]);
    reed_image_free(&pictures[1]);
    reed_gpu_destroy(gpu);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(play_spreads_an_upload_and_waiting_does_not),
    };
    return RUN_TESTS(tests);
}
