// Picks and outlines shapes whose pictures are known in closed form.
#include "program.h"

#include <reed/assets.h>
#include <reed/picker.h>

enum {
    SIZE = 96,
    CUBE = 1,
    SPHERE,
    LEAF,
    HERO
};

typedef struct Stage {
    ReedProject *project;
    ReedHost *host;
    ReedJobs *jobs;
    ReedAssets *assets;
    ReedGpu *gpu;
    ReedRenderer *renderer;
    ReedPicker *picker;
    ReedHandOver hand_over;
} Stage;

static ReedModelData *load(const Stage *stage, const char *name) {
    ReedAsset asset = reed_asset_load(stage->assets, REED_ASSET_MODEL, reed_name(name));
    reed_assets_wait(stage->assets);
    return reed_arena_copy(test_arena(), reed_asset_model(stage->assets, asset),
                           sizeof(ReedModelData));
}

/// A cube whose alpha rises from nothing at its left to one at its right, and is cut at a half.
static ReedModelData *load_leaf(const Stage *stage) {
    ReedModelData *model = load(stage, "builtin:cube");
    ReedVertex *vertices =
        reed_arena_copy(test_arena(), model->vertices, model->vertex_count * sizeof *vertices);
    for (uint32_t i = 0; i < model->vertex_count; i++) {
        vertices[i].color[3] = model->positions[i].x > 0 ? UINT16_MAX : 0;
    }

    ReedMaterialData *material = REED_ARENA_NEW(test_arena(), ReedMaterialData, 1);
    *material = reed_material_default();
    material->alpha_mode = REED_ALPHA_CUTOUT;
    material->alpha_cutoff = 0.5f;

    model->vertices = vertices;
    model->materials = material;
    return model;
}

static void open_stage(Stage *stage) {
    program_isolate();
    ReedPath path;
    *stage = (Stage){reed_project_around("none", reed_render_types, &path), reed_host_create(),
                     reed_jobs_create(1)};
    stage->assets = reed_assets_create(stage->project, stage->host, stage->jobs);
    stage->gpu = reed_gpu_create(&(ReedGpuDesc){0}, NULL);
    assert_non_null(stage->gpu);

    ReedRenderSettings *settings = REED_PROJECT_SETTINGS(stage->project, ReedRenderSettings);
    settings->shadow_size = 64;
    settings->antialiasing = REED_ANTIALIASING_FXAA;
    settings->bloom = false;
    stage->renderer = reed_renderer_create(stage->gpu, settings);
    stage->picker = reed_picker_create(stage->renderer);

    ReedModelUpload models[] = {{CUBE, load(stage, "builtin:cube")},
                                {SPHERE, load(stage, "builtin:sphere")},
                                {LEAF, load_leaf(stage)}};
    REED_ARRAY_APPEND(&reed_hand_over_changes(&stage->hand_over)->added_models, models,
                      REED_COUNT(models));
}

static void close_stage(Stage *stage) {
    assert_true(reed_gpu_check(stage->gpu, NULL));
    reed_renderer_destroy(stage->renderer);
    reed_hand_over_free(&stage->hand_over);
    reed_gpu_destroy(stage->gpu);
    reed_assets_destroy(stage->assets);
    reed_jobs_destroy(stage->jobs);
    reed_host_destroy(stage->host);
    reed_project_close(stage->project);
}

static void put(Stage *stage, uint32_t id, uint32_t model, ReedVec3 position, float size) {
    ReedAffine place = reed_affine_compose(position, REED_QUAT_IDENTITY,
                                           reed_vec3(size, fabsf(size), fabsf(size)));
    REED_ARRAY_PUSH(&reed_hand_over_changes(&stage->hand_over)->instances,
                    (ReedInstanceChange){id, model, false, {1, 1, 1}, place});
}

/// From ten metres along +Z; at the origin, a metre is eight pixels.
static void draw(Stage *stage, bool has_perspective) {
    ReedRenderChanges *changes = reed_hand_over_changes(&stage->hand_over);
    changes->camera = (ReedRenderCamera){
        {0, 0, 10}, REED_QUAT_IDENTITY, 2 * atanf(0.6f), has_perspective ? 0 : 12, 0.1f, 100};
    reed_renderer_apply(stage->renderer, reed_hand_over_swap(&stage->hand_over));
    reed_renderer_draw(stage->renderer, SIZE, SIZE, (ReedTexture){0});
}

static int instance_at(const Stage *stage, uint32_t x, uint32_t y, ReedPickFilter filter) {
    ReedPickHit hit;
    return reed_picker_find(stage->picker, x, y, filter, &hit) ? (int)hit.instance : -1;
}

static bool is_not_zero(void *user, uint32_t instance) {
    (void)user;
    return instance != 0;
}

static void test_picking_follows_the_drawn_shape(void **state) {
    (void)state;
    Stage stage;
    open_stage(&stage);
    put(&stage, 0, SPHERE, reed_vec3(-3, 3, 2), 4);
    put(&stage, 1, CUBE, reed_vec3(-3, 3, -4), -5);
    put(&stage, 5, LEAF, reed_vec3(3, -3, 0), 4);
    put(&stage, 6, CUBE, reed_vec3(0, 0, 0), 60);
    put(&stage, 7, CUBE, reed_vec3(-3, 3, -20), 1);
    draw(&stage, false);

    // The corner of the sphere's box shows the mirrored cube. The camera is inside number 6.
    ReedPickFilter any = {0};
    assert_int_equal(instance_at(&stage, 24, 24, any), 0);
    assert_int_equal(instance_at(&stage, 10, 10, any), 1);
    assert_int_equal(instance_at(&stage, 24, 24, (ReedPickFilter){is_not_zero}), 1);
    assert_int_equal(instance_at(&stage, 72, 72, any), 5);
    assert_int_equal(instance_at(&stage, 71, 72, any), -1);
    assert_int_equal(instance_at(&stage, SIZE, 0, any), -1);

    ReedIndexArray found = {0};
    reed_picker_find_all(stage.picker, (ReedRegion){0, 0, 72, 500}, any, &found);
    assert_int_equal(found.count, 2);
    assert_memory_equal(found.items, ((uint32_t[]){0, 1}), 2 * sizeof(uint32_t));
    reed_picker_find_all(stage.picker, (ReedRegion){44, 44, 29, 29}, any, &found);
    assert_int_equal(found.count, 1);
    assert_int_equal(found.items[0], 5);

    REED_ARRAY_FREE(&found);
    close_stage(&stage);
}

static void test_a_hit_has_the_point_and_normal_of_the_surface(void **state) {
    (void)state;
    Stage stage;
    open_stage(&stage);
    put(&stage, 3, CUBE, reed_vec3(0, -12, 0), 20);
    draw(&stage, true);

    // The ray falls 32.5 / 80 for each metre, to the cube's top two metres below the eye.
    ReedPickHit hit;
    float distance = 2 / (32.5f / 80);
    assert_true(reed_picker_find(stage.picker, 60, 80, (ReedPickFilter){0}, &hit));
    assert_vec3_near(hit.point, reed_vec3(12.5f / 80 * distance, -2, 10 - distance), 1e-3);
    assert_vec3_near(hit.normal, reed_vec3(0, 1, 0), 1e-2);
    close_stage(&stage);
}

static void test_a_posed_mesh_is_picked_where_its_pose_puts_it(void **state) {
    (void)state;
    test_write_bytes("hero.glb",
                     test_read(REED_SOURCE_FOLDER "/samples/meadow/assets/models/hero.glb"));
    Stage stage;
    open_stage(&stage);
    const ReedModelData *hero = load(&stage, "hero.glb");
    ReedRenderChanges *changes = reed_hand_over_changes(&stage.hand_over);
    REED_ARRAY_PUSH(&changes->added_models, (ReedModelUpload){HERO, hero});
    put(&stage, 2, HERO, reed_vec3(0, -2, 0), 2);

    // Every bone is two metres to the right, which is well out of the model's own box.
    ReedPose pose = reed_changes_pose(changes, reed_changes_add_pose(changes, 2, hero));
    reed_model_rest_pose(hero, pose);
    for (uint32_t i = 0; i < hero->node_count; i++) {
        pose.nodes[i].origin.x += 2;
    }
    draw(&stage, false);

    assert_int_equal(instance_at(&stage, 48, 48, (ReedPickFilter){0}), -1);
    assert_int_equal(instance_at(&stage, 80, 48, (ReedPickFilter){0}), 2);
    close_stage(&stage);
}

static float orange_at(const ReedImage *image, uint32_t x, uint32_t y) {
    ReedVec3 light = light_at(image, x, y, 0);
    return reed_linear_to_srgb(light.x);
}

static void test_an_outline_hugs_its_group_and_is_faint_where_hidden(void **state) {
    (void)state;
    Stage stage;
    open_stage(&stage);
    put(&stage, 0, CUBE, reed_vec3(-1, 0, 0), 2);
    put(&stage, 1, CUBE, reed_vec3(1, 0, 0.5f), 2);
    put(&stage, 2, CUBE, reed_vec3(3, 0, 5), 4);
    reed_picker_outline(stage.picker, (ReedOutlined[]){{0, 0}, {1, 0}, {99, 1}}, 3, 1);

    // The other tests are deferred.
    ReedRenderSettings *settings = REED_PROJECT_SETTINGS(stage.project, ReedRenderSettings);
    settings->pipeline = REED_PIPELINE_FORWARD;
    reed_hand_over_changes(&stage.hand_over)->settings = settings;
    draw(&stage, false);

    // Nothing is lit, so all is black but the line around pixels 32 to 63 by 40 to 55.
    ReedImage image;
    assert_true(reed_renderer_read_picture(stage.renderer, &image));
    assert_near(orange_at(&image, 31, 48), 1, 0.01);
    assert_near(orange_at(&image, 40, 39), 1, 0.01);
    assert_near(orange_at(&image, 64, 48), 0.4, 0.01);
    for (uint32_t x = 0; x < SIZE; x++) {
        bool is_near_edge = (x >= 30 && x < 32) || (x >= 64 && x < 66);
        assert_int_equal(orange_at(&image, x, 48) > 0.01f, is_near_edge);
    }

    reed_image_free(&image);
    close_stage(&stage);
}

static ReedShaderData parse_shader(const char *text) {
    ReedShaderData shader;
    assert_true(reed_shader_parse(NULL, "a.wgsl", reed_string(text), &shader, NULL));
    return shader;
}

/// Eight cubes that stand far out of view, until a shader brings each to a place of its own.
static void test_values_of_single_entities_shape_one_batch(void **state) {
    (void)state;
    enum {
        SLID = 100,
        COUNT = 8
    };
    Stage stage;
    open_stage(&stage);
    ReedShaderData shader =
        parse_shader("@parameter var slide: vec3f; @reach(40) fn vertex(given: Point) -> Point {"
                     "var it = given; it.position += slide; return it; }");

    ReedRenderChanges *changes = reed_hand_over_changes(&stage.hand_over);
    REED_ARRAY_PUSH(&changes->added_materials,
                    (ReedMaterialUpload){1, {reed_material_default(), .shader = &shader}});
    REED_ARRAY_PUSH(&changes->added_variants,
                    (ReedModelVariant){SLID, CUBE, (const uint32_t[]){1}});
    ReedKeyedValue slides[COUNT];
    for (uint32_t i = 0; i < COUNT; i++) {
        slides[i] =
            (ReedKeyedValue){reed_shader_key(reed_string("slide")), {(float)i - 3.5f, -30, 0}};
        REED_ARRAY_PUSH(&changes->appearances,
                        (ReedAppearanceChange){i, {1, 1, 1, (float)i / COUNT}, &slides[i], 1});
        put(&stage, i, SLID, reed_vec3(0, 30, 0), 0.5f);
    }
    draw(&stage, false);

    ReedRenderStatistics statistics = reed_renderer_read_statistics(stage.renderer);
    assert_int_equal(statistics.commands, 1);
    assert_int_equal(statistics.meshes, COUNT);
    for (uint32_t i = 0; i < COUNT; i++) {
        assert_int_equal(instance_at(&stage, 20 + 8 * i, SIZE / 2, (ReedPickFilter){0}), i);
    }
    close_stage(&stage);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_picking_follows_the_drawn_shape),
        cmocka_unit_test(test_a_hit_has_the_point_and_normal_of_the_surface),
        cmocka_unit_test(test_a_posed_mesh_is_picked_where_its_pose_puts_it),
        cmocka_unit_test(test_values_of_single_entities_shape_one_batch),
        cmocka_unit_test(test_an_outline_hugs_its_group_and_is_faint_where_hidden),
    };
    return RUN_TESTS(tests);
}
