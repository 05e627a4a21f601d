// Large uploads during play are spread over frames, and arrive whole.
#include "stage.h"

#include <reed/particles.h>
#include <reed/renderer.h>
#include <reed/scene.h>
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

/// 5.3 MiB with its mips.
static void write_plain(const char *path, const uint8_t color[4]) {
    ReedImage image = reed_image_create(1025, 1025);
    for (size_t i = 0; i < (size_t)image.width * image.height; i++) {
        memcpy(image.pixels + 4 * i, color, 4);
    }
    assert_true(reed_image_write_png(&image, path, NULL));
    reed_image_free(&image);
}

/// A red image on the left, a green particle on the right, and an effect that adds blue.
static void write_show(void) {
    write_plain("red.png", (const uint8_t[]){255, 0, 0, 255});
    write_plain("green.png", (const uint8_t[]){0, 255, 0, 255});
    write_plain("blue.png", (const uint8_t[]){0, 0, 255, 255});
    test_write("add.wgsl",
               "@parameter var extra: texture_2d<f32>;\n"
               "fn effect(pixel: Pixel) -> vec3f {\n"
               "    return pixel.color + textureSampleLevel(extra, clamped, pixel.uv, 9.0).rgb;\n"
               "}");
    test_write("show.scene.json",
               json("{'format': 1, 'entities': ["
                    "{'components': {'ui_image': {'image': 'red.png'}, 'ui_element': {'size': "
                    "[300, 300], 'anchor': 'left'}}},"
                    "{'name': 'Spark', 'components': {'transform': {'position': [3, 0, -9]}, "
                    "'particle_emitter': {'rate': 0, 'bursts': [{'count': 1}], 'size': 4, 'speed': "
                    "0, 'life': 9, 'texture': 'green.png', 'color_over_life': []}}},"
                    "{'components': {'screen_effect': {'shader': 'add.wgsl', 'textures': {'extra': "
                    "'blue.png'}}}}]}"));
}

static uint64_t bytes_of_frame(ReedGame *game, ReedGpu *gpu, ReedRenderer *renderer) {
    uint64_t before = reed_gpu_uploaded(gpu);
    reed_assets_wait(reed_game_assets(game));
    reed_renderer_apply(renderer, stage_frame(TICK));
    return reed_gpu_uploaded(gpu) - before;
}

static void images_particles_and_effects_share_one_budget(void **state) {
    (void)state;
    program_isolate();
    write_show();
    ReedGpu *gpu = reed_gpu_create(&(ReedGpuDesc){.defers_pipelines = true}, NULL);

    for (int waits = 0; waits < 2; waits++) {
        ReedGame *game = stage_open("{'components': {'camera': {'projection': 'orthographic', "
                                    "'size': 12}, 'environment': {'intensity': 0}}}");
        ReedRenderSettings *settings =
            REED_PROJECT_SETTINGS(reed_game_project(game), ReedRenderSettings);
        settings->quality = REED_QUALITY_LOWEST;
        settings->tone_mapping = REED_TONE_MAPPING_NONE;
        ReedRenderer *renderer = reed_renderer_create(gpu, settings);
        reed_renderer_add_passes(renderer, stage_host());
        reed_input_push(reed_game_input(game),
                        &(ReedEvent){REED_EVENT_WINDOW_SIZE, .x = PICTURE, .y = PICTURE});
        assert_true(reed_scene_push(reed_game_world(game), "show.scene.json", NULL, NULL));

        // A screenshot may come when a part has been sent.
        uint64_t total = 0;
        for (int frame = 0; frame < 12 && !(waits && total > BUDGET / 2); frame++) {
            uint64_t size = bytes_of_frame(game, gpu, renderer);
            assert_uint_in_range(size, 0, BUDGET + REED_KIB(64));
            total += size;
        }
        if (waits) {
            reed_game_wait_for_assets(game);
            total += bytes_of_frame(game, gpu, renderer);
        }
        assert_near((double)total, 3 * 1025.0 * 1025 * 4 * 4 / 3, 100000);

        ReedImage picture = draw(renderer);
        assert_vec3_near(light_at(&picture, 2, PICTURE / 2, 0), reed_vec3(1, 0, 0), 0.02);
        assert_vec3_near(light_at(&picture, PICTURE * 3 / 4, PICTURE / 2, 0), reed_vec3(0, 1, 1),
                         0.02);
        reed_image_free(&picture);

        // An emitter that rests keeps its texture.
        ReedParticleEmitter *spark =
            REED_WRITE(reed_game_world(game), stage_find("Spark"), ReedParticleEmitter);
        reed_emitter_clear(spark);
        total = bytes_of_frame(game, gpu, renderer);
        reed_emitter_play(
            REED_WRITE(reed_game_world(game), stage_find("Spark"), ReedParticleEmitter));
        assert_uint_in_range(total + bytes_of_frame(game, gpu, renderer), 0, REED_KIB(64));
        reed_renderer_destroy(renderer);
    }
    reed_gpu_destroy(gpu);
}

/// Small triangles, whose 48 morph targets take 8.8 MiB. The last target doubles their distances.
static void write_morphed(void) {
    enum {
        VERTICES = 6000
    };
    ReedVec3 *points = REED_ARENA_NEW(test_arena(), ReedVec3, VERTICES);
    for (int i = 0; i < VERTICES; i++) {
        int row = i / 3 / 50;
        int column = i / 3 % 50;
        points[i] = reed_vec3(1 + 0.02f * (float)column + (i % 3 == 1 ? 0.065f : 0),
                              0.02f * (float)(row - 20) + (i % 3 == 2 ? 0.065f : 0), 0);
    }
    test_write_bytes("points.bin", (ReedString){(const char *)points, VERTICES * sizeof *points});

    const char *targets = "";
    const char *weights = "";
    for (int i = 0; i < 47; i++) {
        targets = test_format("%s{'POSITION': 0}, ", targets);
        weights = test_format("%s0, ", weights);
    }
    test_write(
        "morphed.gltf",
        json(test_format(
            "{'asset': {'version': '2.0'}, 'nodes': [{'mesh': 0}], 'meshes': [{'weights': [%s1], "
            "'primitives': [{'attributes': {'POSITION': 0}, 'material': 0, 'targets': "
            "[%s{'POSITION': 0}]}]}], "
            "'materials': [{'extensions': {'KHR_materials_unlit': {}}}], "
            "'accessors': [{'bufferView': 0, 'componentType': 5126, 'type': 'VEC3', 'count': %d}], "
            "'bufferViews': [{'buffer': 0, 'byteLength': %zu}], 'buffers': [{'uri': "
            "'points.bin'}]}",
            weights, targets, VERTICES, VERTICES * sizeof *points)));
}

static void morph_targets_keep_to_the_budget(void **state) {
    (void)state;
    program_isolate();
    write_morphed();
    ReedGame *game = stage_open(
        "{'name': 'Face', 'components': {'transform': {'position': [0, 0, -5]}, 'mesh': {}}},"
        "{'components': {'camera': {'projection': 'orthographic', 'size': 12}, 'environment': "
        "{'intensity': 0}}}");
    ReedRenderSettings *settings =
        REED_PROJECT_SETTINGS(reed_game_project(game), ReedRenderSettings);
    settings->quality = REED_QUALITY_LOWEST;
    settings->lod_error = 0;
    ReedGpu *gpu = reed_gpu_create(&(ReedGpuDesc){.defers_pipelines = true}, NULL);
    ReedRenderer *renderer = reed_renderer_create(gpu, settings);
    REED_WRITE(reed_game_world(game), stage_find("Face"), ReedMesh)->model =
        reed_name("morphed.gltf");

    uint64_t total = 0;
    for (int frame = 0; frame < 8; frame++) {
        uint64_t size = bytes_of_frame(game, gpu, renderer);
        assert_uint_in_range(size, 0, BUDGET + REED_KIB(64));
        total += size;
    }
    assert_true(total > BUDGET);

    // They lay from one to two metres right of the middle, at four pixels a metre.
    ReedImage picture = draw(renderer);
    assert_near(light_at(&picture, PICTURE / 2 + 6, PICTURE / 2, 0).y, 0, 0.01);
    assert_true(light_at(&picture, PICTURE / 2 + 12, PICTURE / 2, 1).y > 0.3f);
    reed_image_free(&picture);
    reed_renderer_destroy(renderer);
    reed_gpu_destroy(gpu);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(play_spreads_an_upload_and_waiting_does_not),
        cmocka_unit_test(images_particles_and_effects_share_one_budget),
        cmocka_unit_test(morph_targets_keep_to_the_budget),
    };
    return RUN_TESTS(tests);
}
