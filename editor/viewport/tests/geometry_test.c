// The editor's camera and the gizmo, against closed forms.
#include "testing.h"

#include "gizmo.h"
#include "viewpoint.h"

#include <reed/hash.h>
#include <reed/transform.h>

static const ReedVec2 size = {800, 600};

static ReedLens lens_for(ReedViewpoint view) {
    ReedRenderCamera camera = viewpoint_camera(&view);
    return reed_lens_of(&camera, size);
}

static ReedViewpoint random_view(ReedRandom *random) {
    return (ReedViewpoint){{reed_random_range(random, -9, 9), 1, 2},
                           reed_random_range(random, 20, 70),
                           reed_random_range(random, -60, -20),
                           reed_random_range(random, 15, 40),
                           reed_random_below(random, 2)};
}

static void assert_seen_at(ReedViewpoint view, ReedVec3 point, ReedVec2 expected) {
    ReedLens lens = lens_for(view);
    assert_near(point_distance(reed_lens_project(&lens, point), expected), 0, 0.02);
}

static void test_orbiting_keeps_the_pivot_and_looking_keeps_the_eye(void **state) {
    (void)state;
    ReedViewpoint view = {{1, 2, 3}, 0, 0, 10};
    viewpoint_orbit(&view, 90, -30);
    assert_vec3_near(viewpoint_eye(&view), reed_vec3(1 + 5 * sqrtf(3), 7, 3), 1e-5);

    viewpoint_look(&view, 90, 30);
    assert_vec3_near(view.pivot, reed_vec3(1 + 5 * sqrtf(3), 7, 13), 1e-5);

    // It now faces +Z, so its right is -X.
    viewpoint_fly(&view, reed_vec3(1, 2, 4));
    assert_vec3_near(viewpoint_eye(&view), reed_vec3(5 * sqrtf(3), 9, 7), 1e-5);

    viewpoint_orbit(&view, 0, -500);
    assert_near(view.pitch, -90, 0);
}

static void test_panning_and_zooming_keep_a_point_under_the_pointer(void **state) {
    (void)state;
    ReedRandom random = {1};
    for (int i = 0; i < 50; i++) {
        ReedViewpoint view = random_view(&random);
        ReedVec3 point = view.pivot;
        viewpoint_pan(&view, size, (ReedVec2){130, -70});
        assert_seen_at(view, point, (ReedVec2){530, 230});

        float distance = view.distance;
        viewpoint_zoom(&view, size, (ReedVec2){530, 230}, 0.25f);
        assert_seen_at(view, point, (ReedVec2){530, 230});
        assert_near(view.distance, distance / 4, 1e-5);
    }
}

static void test_framing_fits_a_box_into_a_narrow_picture(void **state) {
    (void)state;
    ReedViewpoint view = {.yaw = 33, .pitch = -20};
    viewpoint_frame(&view, (ReedBounds){{10, 0, 0}, {12, 4, 4}}, 0.5f);
    assert_vec3_near(view.pivot, reed_vec3(11, 2, 2), 0);

    // The box's sphere has a radius of 3, and nearly fills the width.
    float half_width = atanf(tanf(reed_radians(VIEWPOINT_FOV / 2)) / 2);
    assert_near(asinf(3 / view.distance) / half_width, 0.9, 0.09);
}

/// Takes a handle where one point of the world is seen, and lets go where another is.
static GizmoChange drag(Gizmo gizmo, const ReedLens *lens, Handle handle, ReedVec3 from,
                        ReedVec3 to, float step) {
    ReedVec2 start = reed_lens_project(lens, reed_vec3_add(gizmo.origin, from));
    GizmoDrag dragged = gizmo_drag_begin(&gizmo, lens, handle, start);
    gizmo_drag_follow(&dragged, lens, reed_lens_project(lens, reed_vec3_add(gizmo.origin, to)));
    return gizmo_drag_change(&dragged, step);
}

static void test_a_handle_follows_the_pointer_from_any_view(void **state) {
    (void)state;
    ReedRandom random = {2};
    for (int i = 0; i < 100; i++) {
        ReedViewpoint view = random_view(&random);
        ReedLens lens = lens_for(view);
        Gizmo gizmo = {GIZMO_MOVE, reed_vec3_add(view.pivot, reed_vec3(1, 0, -1)),
                       REED_QUAT_IDENTITY};
        ReedVec3 x = {1, 0, 0};

        assert_vec3_near(drag(gizmo, &lens, HANDLE_X, x, reed_vec3(4.3f, 0, 0), 0).shift,
                         reed_vec3(3.3f, 0, 0), 1e-3);
        assert_vec3_near(drag(gizmo, &lens, HANDLE_ZX, x, reed_vec3(2.2f, 0, -3.4f), 0.5f).shift,
                         reed_vec3(1, 0, -3.5f), 0);

        gizmo.mode = GIZMO_SCALE;
        assert_vec3_near(drag(gizmo, &lens, HANDLE_X, x, reed_vec3(2.5f, 0, 0), 0).factors,
                         reed_vec3(2.5f, 1, 1), 1e-3);
        assert_near(drag(gizmo, &lens, HANDLE_X, x, reed_vec3(-2, 0, 0), 0.25f).factors.x, 0.25, 0);

        gizmo.mode = GIZMO_ROTATE;
        assert_near(drag(gizmo, &lens, HANDLE_Y, x, reed_vec3(2, 0, -2), 0).degrees, 45, 0.02);
        assert_near(drag(gizmo, &lens, HANDLE_Y, x, reed_vec3(1, 0, 2), 15).degrees, -60, 0);
    }
}

static void test_a_ring_counts_whole_turns_and_rolls_when_seen_edge_on(void **state) {
    (void)state;
    ReedLens lens = lens_for((ReedViewpoint){.distance = 10});
    Gizmo gizmo = {GIZMO_ROTATE, .rotation = REED_QUAT_IDENTITY};

    GizmoDrag dragged = gizmo_drag_begin(&gizmo, &lens, HANDLE_Z, (ReedVec2){476, 300});
    for (int degrees = 0; degrees <= 450; degrees += 50) {
        float angle = reed_radians((float)degrees);
        gizmo_drag_follow(&dragged, &lens,
                          (ReedVec2){400 + 50 * cosf(angle), 300 - 50 * sinf(angle)});
    }
    assert_near(gizmo_drag_change(&dragged, 0).degrees, 450, 0.01);

    dragged = gizmo_drag_begin(&gizmo, &lens, HANDLE_Y, (ReedVec2){420, 300});
    gizmo_drag_follow(&dragged, &lens, (ReedVec2){420 + GIZMO_RING, 340});
    assert_near(gizmo_drag_change(&dragged, 0).degrees, reed_degrees(1), 0.01);
}

static void test_a_pointer_above_the_horizon_moves_nothing_to_infinity(void **state) {
    (void)state;
    ReedLens lens = lens_for((ReedViewpoint){.pitch = -15, .distance = 10});
    Gizmo gizmo = {GIZMO_MOVE, .rotation = REED_QUAT_IDENTITY};

    for (Handle handle = HANDLE_Z; handle <= HANDLE_ZX; handle += 2) {
        GizmoDrag dragged = gizmo_drag_begin(&gizmo, &lens, handle, (ReedVec2){400, 320});
        gizmo_drag_follow(&dragged, &lens, (ReedVec2){400, 10});
        assert_vec3_near(gizmo_drag_change(&dragged, 0).shift, reed_vec3(0, 0, 0), 0);
    }
}

static void test_handles_are_found_where_they_are_seen(void **state) {
    (void)state;
    ReedLens lens = lens_for((ReedViewpoint){.distance = 700});
    Gizmo gizmo = {GIZMO_MOVE, .rotation = REED_QUAT_IDENTITY};
    assert_int_equal(gizmo_handle_at(&gizmo, &lens, (ReedVec2){490, 305}), HANDLE_X);
    assert_int_equal(gizmo_handle_at(&gizmo, &lens, (ReedVec2){400, 240}), HANDLE_Y);
    assert_int_equal(gizmo_handle_at(&gizmo, &lens, (ReedVec2){433, 267}), HANDLE_XY);
    assert_int_equal(gizmo_handle_at(&gizmo, &lens, (ReedVec2){402, 301}), HANDLE_CENTER);
    assert_int_equal(gizmo_handle_at(&gizmo, &lens, (ReedVec2){340, 300}), HANDLE_NONE);

    gizmo.mode = GIZMO_ROTATE;
    assert_int_equal(gizmo_handle_at(&gizmo, &lens, (ReedVec2){346, 354}), HANDLE_Z);
    assert_int_equal(gizmo_handle_at(&gizmo, &lens, (ReedVec2){370, 300}), HANDLE_Y);

    gizmo.origin.z = 800;
    assert_int_equal(gizmo_handle_at(&gizmo, &lens, (ReedVec2){400, 300}), HANDLE_NONE);
}

static ReedAffine in_world(const ReedAffine *parent, ReedTransform transform) {
    ReedAffine own = reed_affine_compose(transform.position, transform.rotation, transform.scale);
    return reed_affine_multiply(parent, &own);
}

static ReedQuat random_rotation(ReedRandom *random) {
    return reed_quat_from_degrees(reed_vec3(reed_random_range(random, -80, 80),
                                            reed_random_range(random, 0, 360),
                                            reed_random_range(random, 0, 360)));
}

static void test_changes_are_the_same_in_the_world_under_any_parent(void **state) {
    (void)state;
    ReedRandom random = {3};
    ReedVec3 pivot = {1, 2, 3};
    ReedVec3 point = {1, -2, 0.5f};

    for (int i = 0; i < 100; i++) {
        ReedQuat turned = random_rotation(&random);
        ReedTransform child = {{0.3f, 0.2f, -0.1f}, random_rotation(&random), {0.1f, 0.2f, 0.05f}};
        ReedAffine uneven = reed_affine_compose(reed_vec3(5, 0, 1), turned, reed_vec3(10, 5, 20));
        ReedAffine even =
            reed_affine_compose(uneven.origin, turned, reed_vec3(4, i % 2 ? 4 : -4, 4));

        GizmoChange move = {{GIZMO_MOVE, pivot, REED_QUAT_IDENTITY}, .shift = {2, 0, -1}};
        ReedTransform moved = gizmo_change_apply(&move, child, &uneven);
        assert_vec3_near(in_world(&uneven, moved).origin,
                         reed_vec3_add(in_world(&uneven, child).origin, move.shift), 2e-4);
        assert_memory_equal(&moved.rotation, &child.rotation, sizeof(ReedQuat) + sizeof(ReedVec3));

        // A quarter turn about +Y takes (x, z) to (z, -x).
        ReedAffine before = in_world(&even, child);
        ReedVec3 arm = reed_vec3_subtract(reed_affine_point(&before, point), pivot);
        GizmoChange turn = {{GIZMO_ROTATE, pivot, REED_QUAT_IDENTITY}, .axis = {0, 1, 0}, 90};
        ReedAffine after = in_world(&even, gizmo_change_apply(&turn, child, &even));
        assert_vec3_near(reed_affine_point(&after, point),
                         reed_vec3_add(pivot, reed_vec3(arm.z, arm.y, -arm.x)), 2e-4);

        GizmoChange grow = {{GIZMO_SCALE, pivot, turned}, .factors = {3, 3, 3}};
        after = in_world(&even, gizmo_change_apply(&grow, child, &even));
        assert_vec3_near(reed_affine_point(&after, point), reed_vec3_add_scaled(pivot, arm, 3),
                         5e-4);
    }
}

static void test_a_drag_leaves_short_numbers_and_spares_the_other_axes(void **state) {
    (void)state;
    ReedAffine parent = REED_AFFINE_IDENTITY;
    ReedQuat quarter = reed_quat_from_degrees(reed_vec3(0, 90, 0));
    ReedTransform start = {{1.1f, 0.123456f, 7}, quarter, {1, 1.1f, 1.2345678f}};

    GizmoChange move = {{GIZMO_MOVE, start.position, quarter}, .shift = {0, 0, 0.1f * 5}};
    assert_vec3_near(gizmo_change_apply(&move, start, &parent).position,
                     reed_vec3(1.6f, 0.123456f, 7), 0);

    // The world's Z is the entity's X.
    GizmoChange grow = {{GIZMO_SCALE, start.position, REED_QUAT_IDENTITY}, .factors = {1, 1, 1.3f}};
    ReedTransform grown = gizmo_change_apply(&grow, start, &parent);
    assert_vec3_near(grown.scale, reed_vec3(1.3f, 1.1f, 1.2345678f), 0);
    assert_vec3_near(grown.position, start.position, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_orbiting_keeps_the_pivot_and_looking_keeps_the_eye),
        cmocka_unit_test(test_panning_and_zooming_keep_a_point_under_the_pointer),
        cmocka_unit_test(test_framing_fits_a_box_into_a_narrow_picture),
        cmocka_unit_test(test_a_handle_follows_the_pointer_from_any_view),
        cmocka_unit_test(test_a_ring_counts_whole_turns_and_rolls_when_seen_edge_on),
        cmocka_unit_test(test_a_pointer_above_the_horizon_moves_nothing_to_infinity),
        cmocka_unit_test(test_handles_are_found_where_they_are_seen),
        cmocka_unit_test(test_changes_are_the_same_in_the_world_under_any_parent),
        cmocka_unit_test(test_a_drag_leaves_short_numbers_and_spares_the_other_axes),
    };
    return RUN_TESTS(tests);
}
