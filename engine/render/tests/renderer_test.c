// A scene that is changed at random, step by step, must draw as one that is made in its last state.
#include "program.h"

#include <reed/assets.h>
#include <reed/hash.h>
#include <reed/render_materials.h>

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
    bool is_posed[INSTANCE_COUNT];
    ReedAffine poses[INSTANCE_COUNT];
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

/// Only instances of the first two models have a node, so the others must ignore this.
static void send_pose(const Scene *scene, ReedRenderChanges *changes, uint32_t id) {
    uint32_t index = reed_changes_add_pose(changes, id, scene->is_posed[id] ? scene->models : NULL);
    if (scene->is_posed[id]) {
        reed_changes_pose(changes, index).nodes[0] = scene->poses[id];
    }
}

static void pose_at_random(Scene *scene, ReedRenderChanges *changes) {
    for (uint32_t id = 0; id < INSTANCE_COUNT; id++) {
        uint32_t roll = reed_random_below(&scene->random, 8);
        if (roll < 3) {
            scene->is_posed[id] = roll > 0;
            scene->poses[id] = random_place(scene, id);
            scene->poses[id].origin = reed_vec3(0.2f, 0, 0);
            send_pose(scene, changes, id);
        }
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
            scene->is_posed[id] = false;
            REED_ARRAY_PUSH(&changes->instances, scene->instances[id]);
        } else if (roll < 7) {
            scene->instances[id].transform = random_place(scene, id);
            REED_ARRAY_PUSH(&changes->moves,
                            (ReedInstanceMove){id, scene->instances[id].transform});
        }
    }

    pose_at_random(scene, changes);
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
        send_pose(scene, changes, id);
    }
    REED_ARRAY_APPEND(&changes->lights, scene->lights, LIGHT_COUNT);
}

static void draw(ReedRenderer *renderer, ReedHandOver *hand_over) {
    ReedRenderChanges *changes = reed_hand_over_changes(hand_over);
    changes->camera = (ReedRenderCamera){{0, 0, 12}, REED_QUAT_IDENTITY, 1, 0, 0.1f, 100};
    changes->sky = (ReedRenderSky){{0.2f, 0.2f, 0.2f}, .intensity = 1, .ambient = {1, 1, 1}};
    reed_renderer_apply(renderer, reed_hand_over_swap(hand_over));
    reed_renderer_draw(renderer, SIZE, SIZE, (ReedTexture){0});
}

/// Makes the model follow one node, as a whole or by a skin.
static void add_rig(ReedModelData *model, ReedPartMotion motion) {
    static const ReedNodeData node = {0, REED_NO_NODE, {0, 0, 0}, {0, 0, 0, 1}, {1, 1, 1}};
    static const ReedJointData joint = {0, {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {0, 0, 0}}};
    static const ReedSkinData skin = {0, 1};
    static const ReedInfluence whole = {0, UINT16_MAX};

    ReedPartData part = {REED_AFFINE_IDENTITY, .motion = motion, .offset = REED_AFFINE_IDENTITY};
    ReedMeshData mesh = model->meshes[0];
    mesh.joint_count = motion == REED_PART_SKINNED;
    ReedDeformer *deformers = REED_ARENA_NEW(test_arena(), ReedDeformer, model->vertex_count);
    for (uint32_t i = 0; i < model->vertex_count; i++) {
        deformers[i].influence_count = 1;
    }

    model->parts = reed_arena_copy(test_arena(), &part, sizeof part);
    model->meshes = reed_arena_copy(test_arena(), &mesh, sizeof mesh);
    model->nodes = &node;
    model->node_count = 1;
    model->skins = &skin;
    model->joints = &joint;
    model->deformers = deformers;
    model->influences = &whole;
}

/// The first model is rigid and the second skinned. The last is blended, and has two parts.
static void load_models(Scene *scene, ReedAssets *assets) {
    const char *names[MODEL_COUNT] = {"builtin:cube", "builtin:cone", "builtin:sphere",
                                      "builtin:cylinder"};
    for (uint32_t slot = 0; slot < MODEL_COUNT; slot++) {
        ReedAsset asset = reed_asset_load(assets, REED_ASSET_MODEL, reed_name(names[slot]));
        reed_assets_wait(assets);
        scene->models[slot] = *reed_asset_model(assets, asset);
    }

    add_rig(&scene->models[0], REED_PART_RIGID);
    add_rig(&scene->models[1], REED_PART_SKINNED);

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

typedef struct Stage {
    ReedProject *project;
    ReedHost *host;
    ReedJobs *jobs;
    ReedAssets *assets;
    ReedGpu *gpu;
    ReedRenderSettings *settings;
    ReedHandOver hand_over;
} Stage;

static Stage open_stage(Scene *scene) {
    program_isolate();
    ReedPath path;
    Stage stage = {reed_project_around("none", reed_render_types, &path), reed_host_create(),
                   reed_jobs_create(1)};
    stage.assets = reed_assets_create(stage.project, stage.host, stage.jobs);
    stage.gpu = reed_gpu_create(&(ReedGpuDesc){0}, NULL);
    assert_non_null(stage.gpu);

    stage.settings = REED_PROJECT_SETTINGS(stage.project, ReedRenderSettings);
    stage.settings->shadow_size = 256;
    stage.settings->antialiasing = REED_ANTIALIASING_FXAA;
    stage.settings->bloom = false;
    load_models(scene, stage.assets);
    return stage;
}

static void close_stage(Stage *stage) {
    reed_hand_over_free(&stage->hand_over);
    reed_gpu_destroy(stage->gpu);
    reed_assets_destroy(stage->assets);
    reed_jobs_destroy(stage->jobs);
    reed_host_destroy(stage->host);
    reed_project_close(stage->project);
}

/// Compares the last frame with the first of a new renderer that culls nothing.
static double likeness_to_fresh(Stage *stage, ReedRenderer *renderer, const Scene *scene) {
    ReedRenderSettings settings = *stage->settings;
    settings.culling = false;
    uint32_t object_count = reed_gpu_object_count(stage->gpu);
    ReedRenderer *fresh = reed_renderer_create(stage->gpu, &settings);
    describe_whole(scene, reed_hand_over_changes(&stage->hand_over));
    draw(fresh, &stage->hand_over);

    ReedImage images[2];
    assert_true(reed_renderer_read_picture(renderer, &images[0]));
    assert_true(reed_renderer_read_picture(fresh, &images[1]));
    double likeness = reed_image_compare(&images[0], &images[1], 1).worst_row;

    reed_image_free(&images[0]);
    reed_image_free(&images[1]);
    reed_renderer_destroy(fresh);
    assert_int_equal(reed_gpu_object_count(stage->gpu), object_count);
    return likeness;
}

static void test_a_changed_scene_draws_as_a_fresh_one(void **state) {
    (void)state;
    Scene scene = {.random = {7}};
    Stage stage = open_stage(&scene);
    ReedRenderer *renderer = reed_renderer_create(stage.gpu, stage.settings);
    for (uint32_t round = 0; round < ROUND_COUNT; round++) {
        change_at_random(&scene, reed_hand_over_changes(&stage.hand_over), round);
        if (round % 2 == 0) {
            reed_renderer_apply(renderer, reed_hand_over_swap(&stage.hand_over));
        } else {
            draw(renderer, &stage.hand_over);
        }
    }

    // Lights are summed in another order, which may round differently.
    assert_true(reed_renderer_read_statistics(renderer).meshes > INSTANCE_COUNT / 3);
    assert_true(likeness_to_fresh(&stage, renderer, &scene) > 60);

    stage.settings->pipeline = REED_PIPELINE_FORWARD;
    assert_true(likeness_to_fresh(&stage, renderer, &scene) > 35);
    reed_renderer_destroy(renderer);
    close_stage(&stage);
}

static void hide_and_bare(ReedRasterizer rasterizer) {
    Scene scene = {.model_ids = {1, 2, 3, 4}, .random = {3}};
    Stage stage = open_stage(&scene);
    stage.settings->rasterizer = rasterizer;
    for (uint32_t id = 0; id < INSTANCE_COUNT; id++) {
        scene.instances[id] = (ReedInstanceChange){
            id, 1 + id % MODEL_COUNT, true, {1, 0, 1}, random_place(&scene, id)};
    }
    ReedAffine *wall = &scene.instances[0].transform;
    *wall = reed_affine_compose(reed_vec3(0, 0, 4), REED_QUAT_IDENTITY, reed_vec3(20, 20, 1));
    describe_whole(&scene, reed_hand_over_changes(&stage.hand_over));

    ReedRenderer *renderer = reed_renderer_create(stage.gpu, stage.settings);
    for (int frame = 0; frame < 3; frame++) {
        draw(renderer, &stage.hand_over);
    }
    assert_int_equal(reed_renderer_read_statistics(renderer).meshes, 1);

    wall->origin.x = 10.3f;
    REED_ARRAY_PUSH(&reed_hand_over_changes(&stage.hand_over)->moves, (ReedInstanceMove){0, *wall});
    draw(renderer, &stage.hand_over);
    assert_uint_in_range(reed_renderer_read_statistics(renderer).meshes, INSTANCE_COUNT / 2,
                         INSTANCE_COUNT);
    assert_true(likeness_to_fresh(&stage, renderer, &scene) > 60);

    reed_renderer_destroy(renderer);
    close_stage(&stage);
}

static void test_what_is_hidden_is_not_drawn_and_is_back_in_the_frame_that_bares_it(void **state) {
    (void)state;
    hide_and_bare(REED_RASTERIZER_HARDWARE);
    hide_and_bare(REED_RASTERIZER_COMPUTE);
}

/// The rasteriser has 256 bytes of uniforms for each, which then pass what a shader can bind.
static void test_compute_draws_hundreds_of_materials_as_the_hardware_does(void **state) {
    (void)state;
    Scene scene = {0};
    Stage stage = open_stage(&scene);
    ReedImage images[2];
    for (int i = 0; i < 2; i++) {
        ReedRenderChanges *changes = reed_hand_over_changes(&stage.hand_over);
        REED_ARRAY_PUSH(&changes->added_models, (ReedModelUpload){1, &scene.models[2]});
        for (uint32_t id = 2; id < 2 + 20 * 15; id++) {
            ReedMaterialUpload upload = {id, {.data = reed_material_default()}};
            upload.file.data.emissive = reed_vec3((float)(id % 2), (float)id / 300, 0);
            REED_ARRAY_PUSH(&changes->added_materials, upload);
            REED_ARRAY_PUSH(
                &changes->added_variants,
                (ReedModelVariant){id, 1, reed_arena_copy(&changes->arena, &id, sizeof id)});

            uint32_t row = id / 20;
            ReedAffine place =
                reed_affine_compose(reed_vec3((float)(id % 20) / 2 - 5, (float)row / 2 - 4, 0),
                                    REED_QUAT_IDENTITY, reed_vec3(0.5f, 0.5f, 0.5f));
            REED_ARRAY_PUSH(&changes->instances,
                            (ReedInstanceChange){id, id, false, {1, 1, 1}, place});
        }

        stage.settings->rasterizer = i == 0 ? REED_RASTERIZER_HARDWARE : REED_RASTERIZER_COMPUTE;
        ReedRenderer *renderer = reed_renderer_create(stage.gpu, stage.settings);
        draw(renderer, &stage.hand_over);
        assert_true(reed_renderer_read_picture(renderer, &images[i]));
        assert_int_equal(reed_renderer_read_statistics(renderer).commands, 300);
        reed_renderer_destroy(renderer);
    }

    assert_true(reed_image_compare(&images[0], &images[1], 1).worst_row > 35);
    reed_image_free(&images[0]);
    reed_image_free(&images[1]);
    close_stage(&stage);
}

static void *keep_layouts(ReedGpu *gpu, const ReedRenderLayouts *layouts) {
    (void)gpu;
    return reed_arena_copy(test_arena(), layouts, sizeof *layouts);
}

static void draw_nothing(void *state, const ReedRenderFrame *frame) {
    (void)state, (void)frame;
}

#define ADDING(number) \
    "@group(0) @binding(0) var<storage, read_write> sum: u32;\n" \
    "@compute @workgroup_size(1) fn main() { sum += " number "; }\n"

static void test_two_modules_may_give_their_shaders_one_name(void **state) {
    (void)state;
    static const ReedEmbeddedFile files[][2] = {{{"draw.wgsl", ADDING("1u")}},
                                                {{"draw.wgsl", ADDING("20u")}}};
    static const ReedRenderPass pass = {"mine", .create = keep_layouts, .draw = draw_nothing};
    Scene scene = {0};
    Stage stage = open_stage(&scene);
    ReedGpu *gpu = stage.gpu;
    ReedRenderer *renderer = reed_renderer_create(gpu, stage.settings);
    reed_renderer_apply(renderer, reed_hand_over_swap(&stage.hand_over));
    const ReedRenderLayouts *layouts = reed_renderer_add_pass(renderer, &pass);

    ReedMaterialData coated = reed_material_default();
    coated.lobes.clear_coat = 1;
    ReedRenderMaterial *material =
        reed_render_material_acquire(layouts->materials, &coated, scene.models, NULL);
    ReedLayout layout = REED_LAYOUT(gpu, REED_SLOT_WRITTEN_STORAGE);
    ReedLayout empty = REED_LAYOUT(gpu, REED_SLOT_END);
    ReedComputeDesc desc = {.entry = "main", .groups = {layout, empty, layouts->material}};
    ReedBuffer sum = reed_buffer_create(gpu, "sum", REED_BUFFER_STORAGE, sizeof(uint32_t));

    reed_pass_begin_compute(gpu, "mine");
    for (size_t i = 0; i < REED_COUNT(files); i++) {
        ReedMaterialPipeline own = {files[i], "draw.wgsl", NULL, &desc, "", 1};
        assert_true(reed_render_material_use(layouts->materials, material, &own));
        REED_PASS_BIND(gpu, 0, layout, {sum});
        REED_PASS_BIND(gpu, 1, empty, {.offset = 0});
        reed_pass_dispatch(gpu, 1, 1, 1);
    }
    reed_pass_end(gpu);

    uint32_t result;
    assert_true(reed_buffer_read(gpu, sum, &result, sizeof result));
    assert_int_equal(result, 21);
    reed_render_material_release(layouts->materials, material);
    reed_renderer_destroy(renderer);
    close_stage(&stage);
}

static void test_checking_a_shader_waits_for_it(void **state) {
    (void)state;
    Scene scene = {0};
    Stage stage = open_stage(&scene);
    ReedRenderer *renderer = reed_renderer_create(stage.gpu, stage.settings);

    // During play, pipelines otherwise compile in their own time.
    ReedShaderData shader;
    ReedError error;
    assert_true(reed_shader_parse(
        NULL, "a.wgsl", reed_string("fn effect(pixel: Pixel) -> vec3f { return missing; }"),
        &shader, NULL));
    reed_gpu_set_playing(stage.gpu, true);
    assert_false(reed_renderer_check_shader(renderer, &shader, &error));
    assert_contains(error.message, "missing");

    reed_renderer_destroy(renderer);
    close_stage(&stage);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_a_changed_scene_draws_as_a_fresh_one),
        cmocka_unit_test(test_what_is_hidden_is_not_drawn_and_is_back_in_the_frame_that_bares_it),
        cmocka_unit_test(test_compute_draws_hundreds_of_materials_as_the_hardware_does),
        cmocka_unit_test(test_two_modules_may_give_their_shaders_one_name),
        cmocka_unit_test(test_checking_a_shader_waits_for_it),
    };
    return RUN_TESTS(tests);
}
