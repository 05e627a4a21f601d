// What is drawn between ticks.
#include "stage.h"

#include <reed/motion.h>
#include <reed/transform.h>

#define MESH "'mesh': {'model': 'builtin:cube'}"

/// A body that drifts along +X at three metres a second.
#define BODY \
    "{'id': 'body', 'components': {" MESH ", 'collider': {}, " \
    "'rigid_body': {'gravity_scale': 0, 'velocity': [3, 0, 0]}}},"

#define CART \
    "{'id': 'camera', 'components': {'camera': {}}}," \
    "{'id': 'cart', 'components': {" MESH "}}," \
    "{'id': 'lamp', 'parent': 'cart', 'components': {" MESH ", 'light': {}}}"

static float drawn_x(const ReedRenderChanges *frame, const char *name) {
    REED_ARRAY_EACH(move, &frame->moves) {
        if (move->id == stage_find(name).index) {
            return move->transform.origin.x;
        }
    }
    fail_msg("the frame does not move %s", name);
    return NAN;
}

static void assert_smooth(const char *entities) {
    const int rates[] = {30, 60, 144};
    for (size_t i = 0; i < REED_COUNT(rates); i++) {
        stage_open(entities);
        stage_frame(TICK / 3);

        for (int count = 1; count <= rates[i]; count++) {
            const ReedRenderChanges *frame = stage_frame(1.0 / rates[i]);
            float x = (float)(3 * (TICK + TICK / 3 + (double)count / rates[i]));
            assert_near(drawn_x(frame, "body"), x, 1e-4);
            assert_vec3_near(frame->camera.position, reed_vec3(x, 2, 5), 1e-4);
        }
    }
}

static void test_a_body_and_its_rig_move_evenly_at_any_frame_rate(void **state) {
    (void)state;
    assert_smooth(BODY "{'components': {'camera': {}, "
                       "'camera_rig': {'mode': 'third_person', 'target': 'body', 'height': 2}}}");
}

static void test_a_body_and_its_child_camera_move_evenly_at_any_frame_rate(void **state) {
    (void)state;
    assert_smooth(BODY "{'parent': 'body', 'components': {'camera': {}, "
                       "'transform': {'position': [0, 2, 5]}}}");
}

static void test_skipping_interpolation_jumps_once_with_descendants(void **state) {
    (void)state;
    ReedWorld *world = reed_game_world(stage_open(CART));
    REED_WRITE(world, stage_find("cart"), ReedTransform)->position.x = 100;
    reed_entity_skip_interpolation(world, stage_find("cart"));

    const ReedRenderChanges *frame = stage_frame(TICK / 4);
    assert_near(drawn_x(frame, "cart"), 100, 0);
    assert_near(drawn_x(frame, "lamp"), 100, 0);

    REED_WRITE(world, stage_find("cart"), ReedTransform)->position.x = 200;
    frame = stage_frame(TICK);
    assert_near(drawn_x(frame, "lamp"), 125, 1e-3);
    assert_int_equal(frame->lights.count, 1);
    assert_near(frame->lights.items[0].position.x, 125, 1e-3);
}

static uint32_t count_changes(const ReedRenderChanges *frame) {
    return frame->added_models.count + frame->instances.count + frame->moves.count +
           frame->lights.count + frame->removed_models.count + frame->panorama_changed;
}

static void test_what_stops_is_drawn_at_rest_and_then_not_sent(void **state) {
    (void)state;
    ReedWorld *world = reed_game_world(stage_open(CART));
    REED_WRITE(world, stage_find("cart"), ReedTransform)->position.x = 8;
    assert_near(drawn_x(stage_frame(TICK / 2), "cart"), 4, 1e-4);
    assert_near(drawn_x(stage_frame(TICK), "cart"), 8, 0);

    for (int i = 0; i < 10; i++) {
        assert_int_equal(count_changes(stage_frame(TICK / 3)), 0);
    }
}

static void test_a_world_at_rest_hands_over_empty_lists(void **state) {
    (void)state;
    stage_open("{'components': {" MESH ", 'transform': {'position': [0, -0.5, 0]}, "
               "'collider': {'size': [99, 1, 99]}}},"
               "{'components': {" MESH ", 'transform': {'position': [3, 1, 0]}, "
               "'collider': {}, 'rigid_body': {}}},"
               "{'id': 'hero', 'components': {" MESH ", 'character': {'player': true}}},"
               "{'components': {'transform': {'rotation': [-20, 33, 0]}, 'camera': {}, "
               "'light': {}, 'camera_rig': {'mode': 'third_person', 'target': 'hero'}}}");
    stage_ticks(180);
    assert_true(count_changes(stage_frame(0)) > 0);

    for (int i = 0; i < 30; i++) {
        assert_int_equal(count_changes(stage_frame(1.0 / 144)), 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_a_body_and_its_rig_move_evenly_at_any_frame_rate),
        cmocka_unit_test(test_a_body_and_its_child_camera_move_evenly_at_any_frame_rate),
        cmocka_unit_test(test_skipping_interpolation_jumps_once_with_descendants),
        cmocka_unit_test(test_what_stops_is_drawn_at_rest_and_then_not_sent),
        cmocka_unit_test(test_a_world_at_rest_hands_over_empty_lists),
    };
    return RUN_TESTS(tests);
}
