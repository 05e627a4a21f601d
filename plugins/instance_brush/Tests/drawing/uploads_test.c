// How much of a layer reaches the GPU, and when.
#include "stage.h"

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

int run_upload_tests(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_an_edit_uploads_only_its_cell),
        cmocka_unit_test(test_a_large_layer_arrives_over_frames_from_the_camera_outwards),
        cmocka_unit_test(test_a_model_is_sent_with_what_the_budget_leaves),
    };
    return RUN_TESTS(tests);
}
