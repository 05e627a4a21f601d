// What the renderer is told about materials, frame by frame.
#include "stage.h"

#include <reed/material.h>
#include <reed/visuals.h>

#define CUBE(name, material) \
    "{'name': '" name "', 'components': {'mesh': {'model': 'builtin:cube', 'material': '" material \
    "'}}},"

static const ReedRenderChanges *loaded_frame(ReedGame *game) {
    reed_game_wait_for_assets(game);
    return reed_game_hand_over(game);
}

static void wear(ReedGame *game, const char *entity, const char *material) {
    REED_WRITE(reed_game_world(game), stage_find(entity), ReedMesh)->material = reed_name(material);
}

/// Three cubes in two files' materials, which are alike.
static const ReedRenderChanges *open_dressed(ReedGame **game) {
    test_write("a.material.json", json("{'roughness': 0.25}"));
    test_write("b.material.json", json("{'format': 1, 'roughness': 0.25, 'metallic': 0}"));
    *game = stage_open(CUBE("One", "") CUBE("Two", "")
                           CUBE("Three", "") "{'components': {'camera': {}}}");
    loaded_frame(*game);
    wear(*game, "One", "a.material.json");
    wear(*game, "Two", "a.material.json");
    wear(*game, "Three", "b.material.json");
    return loaded_frame(*game);
}

/// The renderer draws together what has equal bytes for a material.
static void like_meshes_share_their_geometry_and_their_batch(void **state) {
    (void)state;
    ReedGame *game;
    const ReedRenderChanges *changes = open_dressed(&game);
    assert_int_equal(changes->added_models.count, 0);
    assert_int_equal(changes->added_variants.count, 2);
    assert_int_equal(changes->instances.count, 3);
    assert_int_equal(changes->instances.items[0].model, changes->instances.items[1].model);
    assert_int_equal(changes->added_materials.count, 2);
    assert_memory_equal(&changes->added_materials.items[0].file.data,
                        &changes->added_materials.items[1].file.data, sizeof(ReedMaterialData));

    changes = loaded_frame(game);
    assert_int_equal(changes->instances.count + changes->added_materials.count, 0);
}

static void an_edit_reaches_its_meshes_alone_and_leaves_nothing_behind(void **state) {
    (void)state;
    ReedGame *game;
    open_dressed(&game);

    ReedMaterial edited;
    reed_type_initialize(REED_TYPE(ReedMaterial), &edited);
    edited.roughness = 1;
    const ReedMaterial *const values[] = {&edited, NULL};
    for (size_t i = 0; i < REED_COUNT(values); i++) {
        reed_game_set_material(game, reed_name("a.material.json"), values[i]);
        const ReedRenderChanges *changes = loaded_frame(game);
        assert_near(changes->added_materials.items[0].file.data.roughness, values[i] ? 1 : 0.25, 0);
        assert_int_equal(changes->instances.count, 2);
        assert_int_equal(changes->instances.items[0].model, changes->added_variants.items[0].id);
        assert_int_equal(changes->removed_models.count, 1);
        assert_int_equal(changes->removed_materials.count, 1);
    }

    wear(game, "Three", "");
    reed_game_forget_unused_assets(game);
    const ReedRenderChanges *changes = loaded_frame(game);
    assert_int_equal(changes->removed_models.count, 1);
    assert_int_equal(changes->removed_materials.count, 1);
}

static void shaders_time_slows_and_stops_with_the_games(void **state) {
    (void)state;
    test_write("scripts/brake.lua", "local Brake = reed.component('brake', {})\n"
                                    "function Brake:update()\n"
                                    "reed.time.scale = math.max(reed.time.scale - 0.5, 0) end");
    test_write("slow.scene.json",
               json("{'format': 1, 'entities': [{'components': {'camera': {}, 'brake': {}}}]}"));
    ReedGame *game = stage_open("{'components': {'camera': {}}}");
    ReedProblems problems = {0};
    reed_script_load(reed_game_script(game), &problems);
    assert_int_equal(problems.list.count, 0);
    assert_true(reed_scene_change(reed_game_world(game), "slow.scene.json", NULL, NULL));

    // Two whole ticks, and one at half speed.
    stage_ticks(5);
    assert_near(stage_frame(0)->time, 2.5 * TICK, 1e-6);
    assert_near(stage_frame(0.5 * TICK)->time, 2.5 * TICK, 1e-6);
}

static void a_shader_with_neither_function_leaves_its_material_magenta(void **state) {
    (void)state;
    test_write("typo.wgsl", "fn Surface() {}");
    test_write("typo.material.json", json("{'shader': 'typo.wgsl'}"));
    ReedGame *game;
    open_dressed(&game);
    wear(game, "One", "typo.material.json");

    const ReedRenderChanges *changes = loaded_frame(game);
    assert_int_equal(changes->added_materials.count, 1);
    ReedColor color = changes->added_materials.items[0].file.data.base_color;
    assert_true(color.r == 1 && color.g == 0 && color.b == 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(like_meshes_share_their_geometry_and_their_batch),
        cmocka_unit_test(an_edit_reaches_its_meshes_alone_and_leaves_nothing_behind),
        cmocka_unit_test(shaders_time_slows_and_stops_with_the_games),
        cmocka_unit_test(a_shader_with_neither_function_leaves_its_material_magenta),
    };
    return RUN_TESTS(tests);
}
