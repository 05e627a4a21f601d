#include "yard.h"

#include <reed/transform.h>

#define BOB(place, joint) \
    THING("Bob", place, \
          "'collider': {'shape': 'sphere', 'radius': 0.1}, " \
          "'rigid_body': {'angular_damping': 0, 'can_sleep': false}, 'joint': {" joint "}")

static float bob_roll(void) {
    return reed_quat_to_degrees(THE("Bob", ReedTransform)->rotation).z;
}

static void a_pendulum_has_its_period_on_a_hinge_or_a_rod(void **state) {
    (void)state;
    static const char *const scenes[] = {
        BOB("'position': [0.1, -1.9975, 0]",
            "'type': 'hinge', 'anchor': [-0.1, 1.9975, 0], 'axis': [0, 0, 1]"),
        BOB("'position': [0.1, -1.9975, 0]", "'type': 'distance'"),
    };
    for (size_t i = 0; i < REED_COUNT(scenes); i++) {
        yard_open(scenes[i]);
        int ticks = 0;
        for (int crossings = 0; crossings < 5 && ticks < 1000; ticks++) {
            bool was_right = position_of("Bob").x > 0;
            run(1);
            crossings += was_right != (position_of("Bob").x > 0);
            assert_near(reed_vec3_length(position_of("Bob")), 2, 1e-3);
        }
        assert_near(ticks * TICK, 2.25 * 2 * M_PI * sqrt(2 / GRAVITY), 2 * TICK);
    }
}

static void a_hinge_stops_at_its_limits_which_can_change(void **state) {
    (void)state;
    yard_open(BOB("'position': [1, 0, 0]",
                  "'type': 'hinge', 'anchor': [-1, 0, 0], "
                  "'axis': [0, 0, 1], 'limited': true, 'min': -30, 'max': 5"));
    THE("Bob", ReedCollider)->radius = 0.8f;
    run_for(2);
    assert_near(bob_roll(), -30, 0.1);

    // Neither new limits nor a new shape moves the zero.
    THE("Bob", ReedJoint)->min = -60;
    THE("Bob", ReedJoint)->max = -20;
    THE("Bob", ReedCollider)->offset.x = 0.3f;
    run_for(2);
    assert_near(bob_roll(), -60, 0.1);
    assert_vec3_near(position_of("Bob"), reed_vec3(0.5f, -sqrtf(0.75f), 0), 0.005);
}

static void a_motor_turns_a_hinge(void **state) {
    (void)state;
    yard_open(BOB("", "'type': 'hinge', 'motor_speed': 90, 'motor_force': 100"));
    run_for(0.5f);
    assert_vec3_near(THE("Bob", ReedRigidBody)->angular_velocity, reed_vec3(0, 90, 0), 0.01);
    assert_vec3_near(position_of("Bob"), (ReedVec3){0}, 1e-4);
}

static void a_slider_runs_down_its_axis_to_its_limit(void **state) {
    (void)state;
    yard_open(BOB("", "'type': 'slider', 'axis': [4, 3, 0], 'limited': true, 'min': -5, 'max': 1"));
    run_for(1);
    assert_vec3_near(THE("Bob", ReedRigidBody)->velocity,
                     reed_vec3_scale(reed_vec3(0.8f, 0.6f, 0), -0.6f * GRAVITY), 1e-3);
    run_for(2);
    assert_vec3_near(position_of("Bob"), reed_vec3(-4, -3, 0), 0.005);

    THE("Bob", ReedJoint)->motor_speed = 4;
    THE("Bob", ReedJoint)->motor_force = 100;
    run_for(3);
    assert_vec3_near(position_of("Bob"), reed_vec3(0.8f, 0.6f, 0), 0.005);
}

/// A mass of 1 kg comes to rest where the spring bears its weight.
static void springs_follow_hookes_law(void **state) {
    (void)state;
#define SPRING "'stiffness': 40, 'damping': 12, "
    const struct {
        const char *scene;
        double position, tolerance;
    } cases[] = {
        {BOB("", SPRING "'type': 'slider', 'limited': true, 'min': -3, 'max': 1"), -GRAVITY / 40,
         0.002},
        {BOB("'position': [0, -2, 0]", SPRING "'type': 'distance'"), 2 + GRAVITY / 40, 0.002},

        // 40 a = 9.81 cos a, at a = 0.2383.
        {BOB("'position': [1, 0, 0]",
             SPRING "'type': 'hinge', 'anchor': [-1, 0, 0], 'axis': [0, 0, 1], 'limited': true, "
                    "'min': -60, 'max': 10"),
         -13.65, 0.2},
    };

    for (size_t i = 0; i < REED_COUNT(cases); i++) {
        ReedWorld *world = yard_open(cases[i].scene);
        THE("Bob", ReedCollider)->radius = 0.8f;
        run_for(4);
        assert_near(reed_joint_position(world, named("Bob")), cases[i].position,
                    cases[i].tolerance);
    }
}

static void a_rope_is_slack_until_its_length(void **state) {
    (void)state;
    yard_open(THING("Hook", "'position': [0, 1, 0]", "")
                  BOB("", "'type': 'distance', 'other': 'Hook', 'limited': true, 'max': 4"));
    run_for(0.5f);
    assert_near(THE("Bob", ReedRigidBody)->velocity.y, -GRAVITY / 2, 1e-3);
    run_for(2);
    assert_near(position_of("Bob").y, -3, 0.005);
}

static void a_weld_shares_momentum_and_lets_go_of_a_destroyed_body(void **state) {
    (void)state;
    ReedWorld *world = yard_open_with(
        "'physics': {'gravity': [0, 0, 0]}",
        THING("Cart", "", "'collider': {}, 'rigid_body': {'mass': 3}")
            THING("Bob", "'position': [0.4, 0, 0]", "'collider': {}, 'rigid_body': {}")
                CHILD("Bob", "Weld", "", "'joint': {'other': 'Cart'}"));
    reed_body_add_impulse(world, named("Cart"), reed_vec3(8, 0, 0));
    run_for(1);
    assert_vec3_near(position_of("Cart"), reed_vec3(2, 0, 0), 1e-3);
    assert_vec3_near(position_of("Bob"), reed_vec3(2.4f, 0, 0), 1e-3);
    assert_string_equal(events_of("Bob"), "");

    THE("Weld", ReedJoint)->collide = true;
    run(1);
    assert_string_equal(events_of("Bob"), "enter Cart");

    reed_entity_destroy(world, named("Cart"));
    THE("Bob", ReedRigidBody)->velocity = reed_vec3(0, 1, 0);
    run_for(1);
    assert_near(position_of("Bob").y, 1, 0.01);
}

static void a_joint_that_cannot_work_says_why(void **state) {
    (void)state;
    yard_open(THING("Loose", "", "'joint': {}") BOB("", "'type': 'hinge', 'axis': [0, 0, 0]"));
    run_for(1);
    const char *warnings = yard_warnings();
    assert_contains(warnings, "\"Loose\": its joint does nothing: it needs a rigid_body");
    assert_contains(warnings, "\"Bob\": its joint does nothing, because its axis is zero");
    assert_near(THE("Bob", ReedRigidBody)->velocity.y, -GRAVITY, 1e-3);
}

static void a_slow_motor_does_not_fall_asleep(void **state) {
    (void)state;
    ReedWorld *world =
        yard_open(BOB("", "'type': 'slider', 'motor_speed': 0.01, 'motor_force': 100"));
    THE("Bob", ReedRigidBody)->can_sleep = true;
    run_for(3);
    assert_near(position_of("Bob").y, 0.03, 1e-3);

    THE("Bob", ReedJoint)->motor_speed = 0;
    run_for(1);
    assert_true(reed_body_is_sleeping(world, named("Bob")));
}

static void moving_scenery_wakes_what_hangs_from_it(void **state) {
    (void)state;
    ReedWorld *world = yard_open(THING("Hook", "'position': [0, 4, 0]", "'collider': {}")
                                     BOB("", "'type': 'distance', 'other': 'Hook'"));
    THE("Bob", ReedRigidBody)->can_sleep = true;
    run_for(1);
    assert_true(reed_body_is_sleeping(world, named("Bob")));

    THE("Hook", ReedTransform)->position.y = 5;
    run_for(2);
    assert_near(position_of("Bob").y, 1, 0.005);
    assert_true(reed_body_is_sleeping(world, named("Bob")));
}

/// A mass of 1 kg sinks at the speed at which the damper bears its weight.
static void damping_needs_no_stiffness(void **state) {
    (void)state;
    yard_open(BOB("", "'type': 'slider', 'damping': 20"));
    run_for(1);
    assert_near(THE("Bob", ReedRigidBody)->velocity.y, -GRAVITY / 20, 1e-3);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pendulum_has_its_period_on_a_hinge_or_a_rod),
        cmocka_unit_test(a_hinge_stops_at_its_limits_which_can_change),
        cmocka_unit_test(a_motor_turns_a_hinge),
        cmocka_unit_test(a_slider_runs_down_its_axis_to_its_limit),
        cmocka_unit_test(springs_follow_hookes_law),
        cmocka_unit_test(a_rope_is_slack_until_its_length),
        cmocka_unit_test(a_weld_shares_momentum_and_lets_go_of_a_destroyed_body),
        cmocka_unit_test(a_joint_that_cannot_work_says_why),
        cmocka_unit_test(a_slow_motor_does_not_fall_asleep),
        cmocka_unit_test(moving_scenery_wakes_what_hangs_from_it),
        cmocka_unit_test(damping_needs_no_stiffness),
    };
    return RUN_TESTS(tests);
}
