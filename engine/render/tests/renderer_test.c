// A scene that is changed at random, step by step, must draw as one that is made in its last state.
#include "program.h"

#include <reed/assets.h>
#include <reed/hash.h>
#include <reed/renderer.h>

enum {
    MODEL_COUNT = 4,
    GRID = 12,
    INSTANCE_COUNT = GRID * GRID,
    LIGHT_COUNT = 8,
    ROUND_COUNT = 12,
    SIZE = 96
};

typedef struct Scene {
    ReedModelData models[MODEL_COUNT];
    uint32_t model_ids[MODEL_COUNT], last_model_id;
    ReedInstanceChange instances[INSTANCE_COUNT];
    ReedLightChange lights[LIGHT_COUNT];
    ReedRandom random;
} Scene;

/// Each instance keeps to a cell of its own, so no two surfaces tie in depth.
static ReedAffine random_place(Scene *scene, uint32_t id) {
    uint32_t row = id / GRID;
    ReedVec3 position = {(float)(id % GRID) - 5.5f, (float)row - 5.5f,
                         reed_random_range(&scene->random, -1, 1)};
    ReedVec3 scale = {reed_random_below(&scene->random, 2) ? 0.4f : -0.4f, 0.4f, 0.4f};
    return reed_affine_compose(
        position,
        reed_quat_from_degrees(reed_vec3(reed_random_range(&scene->random, 0, 360), 30, 0)), scale);
}

static void replace_model(Scene *scene, ReedRenderChanges *changes, uint32_t slot) {
    uint32_t old = scene->model_ids[slot];
    scene->model_ids[slot] = ++scene->last_model_id;
    REED_ARRAY_PUSH(&changes->added_models,
                    (ReedModelUpload){scene->model_ids[slot], &scene->models[slot]});

    for (uint32_t id = 0; id < INSTANCE_COUNT && old != 0; id++) {
        if (scene->instances[id].model == old) {
            scene->instances[id].model = 0;
            REED_ARRAY_PUSH(&changes->instances, scene->instances[id]);
        }
    }
    if (old != 0) {
        REED_ARRAY_PUSH(&changes->removed_models, old);
    }
}

static void change_at_random(Scene *scene, ReedRenderChanges *changes, uint32_t round) {
    ReedRandom *random = &scene->random;
    for (uint32_t slot = 0; slot < MODEL_COUNT; slot++) {
        if (round == 0 || reed_random_below(random, 4) == 0) {
            replace_model(scene, changes, slot);
        }
    }

    for (uint32_t id = 0; id < INSTANCE_COUNT; id++) {
        uint32_t roll = reed_random_below(random, 12);
        if (roll <= MODEL_COUNT) {
            scene->instances[id] =
                (ReedInstanceChange){id,
                                     roll < MODEL_COUNT ? scene->model_ids[roll] : 0,
                                     true,
                                     {1, reed_random_range(random, 0, 1), 1},
                                     random_place(scene, id)};
            REED_ARRAY_PUSH(&changes->instances, scene->instances[id]);
        } else if (roll < 7) {
            scene->instances[id].transform = random_place(scene, id);
            REED_ARRAY_PUSH(&changes->moves,
                            (ReedInstanceMove){id, scene->instances[id].transform});
        }
    }

    for (uint32_t id = round % 2; id < LIGHT_COUNT; id += 2) {
        uint32_t kind = reed_random_below(random, 4);
        scene->lights[id] = (ReedLightChange){
            id,
            id > 2 && kind == REED_RENDER_LIGHT_SUN ? REED_RENDER_LIGHT_NONE : kind,
            {reed_random_range(random, -5, 5), reed_random_range(random, -5, 5), 3},
            {0.6f, 0, -0.8f},
            {reed_random_range(random, 0.2f, 2), 0.3f, 0.3f},
            6,
            0.2f,
            0.6f,
            true};
        REED_ARRAY_PUSH(&changes->lights, scene->lights[id]);
    }
}

static void describe_whole(const Scene *scene, ReedRenderChanges *changes) {
    for (uint32_t slot = 0; slot < MODEL_COUNT; slot++) {
        REED_ARRAY_PUSH(&changes->added_models,
                        (ReedModelUpload){scene->model_ids[slot], &scene->models[slot]});
    }
    for (uint32_t id = 0; id < INSTANCE_COUNT; id++) {
        REED_ARRAY_PUSH(&changes->instances, scene->instances[id]);
        changes->instances.items[id].id = id;
    }
    REED_ARRAY_APPEND(&changes->lights, scene->lights, LIGHT_COUNT);
}

static void draw(ReedRenderer *renderer, ReedHandOver *hand_over) {
    ReedRenderChanges *changes = reed_hand_over_changes(hand_over);
    changes->camera = (ReedRenderCamera){{0, 0, 12}, REED_QUAT_IDENTITY, 1, 0, 0.1f, 100};
    changes->sky = (ReedRenderSky){{0.2f, 0.2f, 0.2f}, .intensity = 1, .ambient = 1};
    reed_renderer_apply(renderer, reed_hand_over_swap(hand_over));
    reed_renderer_draw(renderer, SIZE, SIZE, (ReedTexture){0});
}

/// The last model is blended, and has two parts.
static void load_models(Scene *scene, ReedAssets *assets) {
    const char *names[MODEL_COUNT] = {"builtin:cube", "builtin:cone", "builtin:sphere",
                                      "builtin:cylinder"};
    for (uint32_t slot = 0; slot < MODEL_COUNT; slot++) {
        ReedAsset asset = reed_asset_load(assets, REED_ASSET_MODEL, reed_name(names[slot]));
        reed_assets_wait(assets);
        scene->models[slot] = *reed_asset_model(assets, asset);
    }

    ReedMaterialData *glass = REED_ARENA_NEW(test_arena(), ReedMaterialData, 1);
    *glass = reed_material_default();
    glass->alpha_mode = REED_ALPHA_BLEND;
    glass->base_color.a = 0.6f;

    ReedPartData *parts = REED_ARENA_NEW(test_arena(), ReedPartData, 2);
    parts[0].transform = parts[1].transform = REED_AFFINE_IDENTITY;
    parts[1].transform.origin = reed_vec3(0.3f, 0.7f, 0.2f);

    ReedModelData *last = &scene->models[MODEL_COUNT - 1];
    last->materials = glass;
    last->parts = parts;
    last->part_count = 2;
}

static void test_a_changed_scene_draws_as_a_fresh_one(void **state) {
    (void)state;
    program_isolate();
    ReedPath path;
    ReedProject *project = reed_project_around("none", reed_render_types, &path);
    ReedRenderSettings *settings = REED_PROJECT_SETTINGS(project, ReedRenderSettings);
    settings->shadow_size = 256;

    ReedHost *host = reed_host_create();
    ReedJobs *jobs = reed_jobs_create(1);
    ReedAssets *assets = reed_assets_create(project, host, jobs);
    ReedGpu *gpu = reed_gpu_create(&(ReedGpuDesc){0}, NULL);
    assert_non_null(gpu);

    Scene scene = {.random = {7}};
    load_models(&scene, assets);
    ReedHandOver hand_over = {0};
    ReedImage images[2];

    for (int is_fresh = 0; is_fresh < 2; is_fresh++) {
        ReedRenderer *renderer = reed_renderer_create(gpu, settings);
        for (uint32_t round = 0; round < ROUND_COUNT && !is_fresh; round++) {
            change_at_random(&scene, reed_hand_over_changes(&hand_over), round);
            draw(renderer, &hand_over);
        }
        if (is_fresh) {
            describe_whole(&scene, reed_hand_over_changes(&hand_over));
            draw(renderer, &hand_over);
        }

        assert_true(reed_renderer_read_picture(renderer, &images[is_fresh]));
        assert_true(reed_renderer_read_statistics(renderer).meshes > INSTANCE_COUNT / 3);
        reed_renderer_destroy(renderer);
    }

    // Lights are summed in another order, which may round differently.
    assert_true(reed_image_compare(&images[0], &images[1], 1).worst_row > 60);

    reed_image_free(&images[0]);
    reed_image_free(&images[1]);
    reed_hand_over_free(&hand_over);
    reed_gpu_destroy(gpu);
    reed_assets_destroy(assets);
    reed_jobs_destroy(jobs);
    reed_host_destroy(host);
    reed_project_close(project);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(test_a_changed_scene_draws_as_a_fresh_one)};
    return RUN_TESTS(tests);
}
