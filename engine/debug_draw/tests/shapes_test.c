// Every line of a shape must lie on that shape, as its closed form gives it.
#include "testing.h"

#include <reed/debug_output.h>
#include <reed/jobs.h>

static const ReedRenderCamera camera = {{0, 0, 10}, {0, 0, 0, 1}, 1, 0, 0.1f, 100};

/// The result lasts until the test ends.
static ReedDebugOutput trace(const ReedDebugDraw *debug) {
    ReedDebugOutput output = {0};
    reed_debug_trace(debug, &camera, &output);

    ReedDebugOutput kept = output;
    if (output.lines.count > 0) {
        kept.lines.items = reed_arena_copy(test_arena(), output.lines.items,
                                           output.lines.count * sizeof(ReedDebugLine));
    }
    if (output.labels.count > 0) {
        kept.labels.items = reed_arena_copy(test_arena(), output.labels.items,
                                            output.labels.count * sizeof(ReedDebugLabel));
    }
    REED_ARRAY_FREE(&output.lines);
    REED_ARRAY_FREE(&output.labels);
    return kept;
}

static void test_a_capsule_is_its_radius_from_its_axis(void **state) {
    (void)state;
    ReedDebugDraw *debug = reed_debug_create();
    ReedVec3 from = {1, 2, 3};
    ReedVec3 axis = {0.6f, 0, 0.8f};
    reed_debug_capsule(debug, from, reed_vec3_add_scaled(from, axis, 2), 0.5f, NULL);

    float reach = 0;
    ReedDebugOutput output = trace(debug);
    REED_ARRAY_EACH(line, &output.lines) {
        float along = reed_vec3_dot(reed_vec3_subtract(line->to, from), axis);
        ReedVec3 nearest = reed_vec3_add_scaled(from, axis, REED_CLAMP(along, 0, 2));
        assert_near(reed_vec3_distance(line->to, nearest), 0.5, 1e-5);
        reach = fmaxf(reach, along);
    }
    assert_near(reach, 2.5, 1e-5);
    reed_debug_destroy(debug);
}

static void test_lines_of_sight_touch_the_outline_of_a_sphere(void **state) {
    (void)state;
    ReedDebugDraw *debug = reed_debug_create();
    ReedVec3 center = {3, 1, 2};
    reed_debug_sphere(debug, center, 2, NULL);

    uint32_t touching = 0;
    ReedDebugOutput output = trace(debug);
    REED_ARRAY_EACH(line, &output.lines) {
        ReedVec3 outwards = reed_vec3_subtract(line->to, center);
        ReedVec3 sight = reed_vec3_subtract(line->to, camera.position);
        assert_near(reed_vec3_length(outwards), 2, 1e-5);
        touching += fabsf(reed_vec3_dot(outwards, sight)) < 1e-3f;
    }
    assert_true(touching >= output.lines.count / 4);
    reed_debug_destroy(debug);
}

static void test_a_frustum_has_the_corners_of_its_view(void **state) {
    (void)state;
    ReedDebugDraw *debug = reed_debug_create();
    ReedQuat facing_left = reed_quat_from_degrees(reed_vec3(0, 90, 0));
    reed_debug_frustum(debug, reed_vec3(0, 5, 0), facing_left, 90, 2, 1, 4, NULL);

    ReedDebugOutput output = trace(debug);
    assert_int_equal(output.lines.count, 12);
    REED_ARRAY_EACH(line, &output.lines) {
        float ahead = -line->from.x;
        assert_near(fabsf(ahead - 2.5f), 1.5, 1e-5);
        assert_near(fabsf(line->from.y - 5), ahead, 1e-5);
        assert_near(fabsf(line->from.z), 2 * ahead, 1e-5);
    }
    reed_debug_destroy(debug);
}

static void test_drawings_last_for_their_duration(void **state) {
    (void)state;
    ReedDebugDraw *debug = reed_debug_create();
    ReedVec3 origin = {0, 0, 0};
    reed_debug_text(debug, origin, "brief", NULL);
    reed_debug_text(debug, origin, "lasting", &(ReedDebugStyle){.duration = 0.5f});
    assert_int_equal(trace(debug).labels.count, 2);

    reed_debug_advance(debug, 0);
    for (int tick = 0; tick < 30; tick++) {
        ReedDebugOutput output = trace(debug);
        assert_int_equal(output.labels.count, 1);
        assert_string_equal(output.labels.items[0].text, "lasting");
        reed_debug_advance(debug, 1.0f / 60);
    }
    assert_int_equal(trace(debug).labels.count, 0);

    reed_debug_point(debug, reed_vec3(NAN, 0, 0), NULL);
    reed_debug_set_recording(debug, false);
    reed_debug_point(debug, origin, NULL);
    assert_int_equal(trace(debug).lines.count, 0);
    reed_debug_destroy(debug);
}

static void draw_points(void *debug, uint32_t begin, uint32_t end) {
    for (uint32_t i = begin; i < end; i++) {
        reed_debug_point(debug, reed_vec3((float)i, 0, 0), NULL);
    }
}

static void test_threads_lose_no_drawing_below_the_limit(void **state) {
    (void)state;
    ReedDebugDraw *debug = reed_debug_create();
    ReedJobs *jobs = reed_jobs_create(4);
    reed_jobs_parallel_for(jobs, 20000, 50, draw_points, debug);

    double sum = 0;
    ReedDebugOutput output = trace(debug);
    REED_ARRAY_EACH(line, &output.lines) {
        sum += line->from.x;
    }
    assert_near(sum, 20000.0 * 19999 / 2, 0);

    reed_jobs_parallel_for(jobs, REED_DEBUG_DRAWING_LIMIT, 4096, draw_points, debug);
    assert_int_equal(trace(debug).lines.count, REED_DEBUG_DRAWING_LIMIT);
    reed_jobs_destroy(jobs);
    reed_debug_destroy(debug);
}

static void test_a_turned_box_has_its_corners_about_its_centre(void **state) {
    (void)state;
    ReedDebugDraw *debug = reed_debug_create();
    reed_debug_oriented_box(debug, reed_vec3(1, 2, 3), reed_vec3(2, 4, 6),
                            reed_quat_from_degrees(reed_vec3(0, 90, 0)), NULL);

    ReedDebugOutput output = trace(debug);
    assert_int_equal(output.lines.count, 12);
    REED_ARRAY_EACH(line, &output.lines) {
        ReedVec3 reach = {fabsf(line->to.x - 1), fabsf(line->to.y - 2), fabsf(line->to.z - 3)};
        assert_vec3_near(reach, reed_vec3(3, 2, 1), 1e-5);
    }
    reed_debug_destroy(debug);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_a_capsule_is_its_radius_from_its_axis),
        cmocka_unit_test(test_lines_of_sight_touch_the_outline_of_a_sphere),
        cmocka_unit_test(test_a_frustum_has_the_corners_of_its_view),
        cmocka_unit_test(test_drawings_last_for_their_duration),
        cmocka_unit_test(test_threads_lose_no_drawing_below_the_limit),
        cmocka_unit_test(test_a_turned_box_has_its_corners_about_its_centre),
    };
    return RUN_TESTS(tests);
}
