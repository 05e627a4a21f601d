#include "yard.h"

#include <reed/transform.h>

#define CRATE(place, body) THING("Crate", place, "'collider': {}, 'rigid_body': {" body "}")
#define WEIGHTLESS "'gravity_scale': 0, 'angular_damping': 0, "

static ReedVec3 crate_velocity(void) {
    return THE("Crate", ReedRigidBody)->velocity;
}

/// Semi-implicit Euler falls g t (t + dt) / 2.
static double fallen(double gravity, double seconds) {
    return gravity * seconds * (seconds + TICK) / 2;
}

static void free_fall_follows_the_closed_form(void **state) {
    (void)state;
    yard_open(CRATE("'position': [0, 100, 0]", "'velocity': [3, 0, 0], 'mass': 50"));
    run_for(2);
    assert_vec3_near(position_of("Crate"), reed_vec3(6, 100 - fallen(GRAVITY, 2), 0), 1e-3);
    assert_vec3_near(crate_velocity(), reed_vec3(3, -2 * GRAVITY, 0), 1e-3);
}

static void a_bounce_rises_by_the_square_of_its_coefficient(void **state) {
    (void)state;
    for (int tenths = 5; tenths <= 9; tenths += 2) {
        yard_open(GROUND THING("Ball", "'position': [0, 10.5, 0]",
                               "'collider': {'shape': 'sphere'}, 'rigid_body': {}"));
        THE("Ball", ReedCollider)->bounce = tenths / 10.0f;
        run_for(1.5f);

        float highest = 0;
        for (int i = 0; i < 90; i++) {
            run(1);
            highest = fmaxf(highest, position_of("Ball").y - 0.5f);
        }

        // The ball may be up to one tick's fall into the ground when it turns.
        assert_near(highest, 10 * pow(tenths / 10.0, 2), sqrt(2 * GRAVITY * 10) * TICK + 0.1);
    }
}

static void friction_on_a_slope_follows_coulombs_law(void **state) {
    (void)state;
    static const float frictions[] = {0, 0.2f, 0.5f, 0.62f};
    for (size_t i = 0; i < REED_COUNT(frictions); i++) {
        yard_open(THING("Slope", "'rotation': [0, 0, 30]", "'collider': {'size': [100, 1, 10]}")
                      CRATE("'position': [-0.5, 0.866, 0], 'rotation': [0, 0, 30]", ""));
        THE("Slope", ReedCollider)->friction = THE("Crate", ReedCollider)->friction = frictions[i];
        run_for(2);

        double acceleration = GRAVITY * (sin(M_PI / 6) - frictions[i] * cos(M_PI / 6));
        assert_near(reed_vec3_length(crate_velocity()), fmax(2 * acceleration, 0), 0.02);
    }
}

static void a_dropped_crate_rests_on_the_ground_and_sleeps(void **state) {
    (void)state;
    ReedWorld *world = yard_open(GROUND CRATE("'position': [0, 5, 0]", ""));
    assert_false(reed_body_is_sleeping(world, named("Crate")));
    run_for(3);
    assert_near(position_of("Crate").y, 0.5, SLOP);
    assert_vec3_near(crate_velocity(), (ReedVec3){0}, 0);
    assert_true(reed_body_is_sleeping(world, named("Crate")));

    reed_entity_destroy(world, named("Ground"));
    run_for(1);
    assert_near(position_of("Crate").y, 0.5 - fallen(GRAVITY, 1), SLOP);
}

static void forces_and_impulses_follow_newtons_laws(void **state) {
    (void)state;
    ReedWorld *world = yard_open(CRATE("", WEIGHTLESS "'mass': 6"));
    reed_body_add_impulse(world, named("Crate"), reed_vec3(12, 0, 0));
    assert_vec3_near(crate_velocity(), reed_vec3(2, 0, 0), 1e-6);

    // A unit cube of 6 kg has a moment of inertia of 1.
    for (int i = 0; i < 60; i++) {
        reed_body_add_force(world, named("Crate"), reed_vec3(0, 0, 18));
        reed_body_add_torque(world, named("Crate"), reed_vec3(0, 2, 0));
        run(1);
    }
    run(10);
    assert_vec3_near(crate_velocity(), reed_vec3(2, 0, 3), 1e-4);
    assert_near(THE("Crate", ReedRigidBody)->angular_velocity.y, reed_degrees(2), 0.01);

    ReedVec3 edge = reed_vec3_add(position_of("Crate"), reed_vec3(0.5f, 0, 0));
    reed_body_add_impulse_at(world, named("Crate"), reed_vec3(0, 0, 6), edge);
    reed_body_add_angular_impulse(world, named("Crate"), reed_vec3(0, 0.5f, 0));
    assert_vec3_near(crate_velocity(), reed_vec3(2, 0, 4), 1e-4);
    assert_near(THE("Crate", ReedRigidBody)->angular_velocity.y, reed_degrees(-0.5f), 0.01);

    reed_body_add_force_at(world, named("Crate"), reed_vec3(0, 0, -60), edge);
    run(1);
    assert_near(THE("Crate", ReedRigidBody)->angular_velocity.y, 0, 0.01);
}

static void an_elastic_collision_keeps_momentum_and_energy(void **state) {
    (void)state;
    yard_open(
        THING("Light", "",
              "'collider': {'shape': 'sphere', 'bounce': 1}, "
              "'rigid_body': {" WEIGHTLESS "'velocity': [4, 0, 0]}")
            THING("Heavy", "'position': [3, 0, 0]",
                  "'collider': {'shape': 'sphere'}, 'rigid_body': {" WEIGHTLESS "'mass': 3}"));
    run_for(1);
    assert_near(THE("Light", ReedRigidBody)->velocity.x, -2, 1e-3);
    assert_near(THE("Heavy", ReedRigidBody)->velocity.x, 2, 1e-3);
}

static void a_marble_has_the_inertia_of_a_marble(void **state) {
    (void)state;
    ReedWorld *world =
        yard_open(GROUND THING("Marble", "'position': [0, 0.008, 0]",
                               "'collider': {'shape': 'sphere', 'radius': 0.008}, 'rigid_body': "
                               "{'mass': 0.005, 'angular_damping': 0}"));
    double inertia = 0.4 * 0.005 * 0.008 * 0.008;
    reed_body_add_angular_impulse(world, named("Marble"), reed_vec3(0, inertia, 0));
    assert_near(THE("Marble", ReedRigidBody)->angular_velocity.y, reed_degrees(1), 0.01);

    // A ball that is set sliding comes to roll at five sevenths of its speed.
    reed_body_add_impulse(world, named("Marble"), reed_vec3(0.005f * 0.7f, 0, 0));
    run_for(0.5f);
    assert_near(THE("Marble", ReedRigidBody)->velocity.x, 0.5, 0.005);
}

static void a_change_of_gravity_wakes_what_sleeps(void **state) {
    (void)state;
    ReedWorld *world = yard_open(GROUND CRATE("'position': [0, 0.5, 0]", ""));
    run_for(1);
    assert_true(reed_body_is_sleeping(world, named("Crate")));

    reed_physics_set_gravity(world, reed_vec3(0, 4, 0));
    run_for(1);
    assert_near(position_of("Crate").y, 0.5 + fallen(4, 1), SLOP);
    assert_string_equal(events_of("Crate"), "");
}

static void damping_is_exponential(void **state) {
    (void)state;
    yard_open(CRATE("", "'gravity_scale': 0, 'damping': 0.5, 'angular_damping': 1, "
                        "'velocity': [10, 0, 0], 'angular_velocity': [0, 100, 0]"));
    run_for(1);
    assert_near(crate_velocity().x, 10 * exp(-0.5), 0.02);
    assert_near(THE("Crate", ReedRigidBody)->angular_velocity.y, 100 * exp(-1), 0.4);
}

static void locked_axes_hold(void **state) {
    (void)state;
    yard_open(CRATE("", "'velocity': [1, 1, 1], 'angular_velocity': [50, 90, 50], "
                        "'angular_damping': 0, 'lock_position': {'y': true, 'z': true}, "
                        "'lock_rotation': {'x': true, 'z': true}"));
    run_for(0.5f);
    assert_vec3_near(position_of("Crate"), reed_vec3(0.5f, 0, 0), 1e-5);
    assert_vec3_near(reed_quat_to_degrees(THE("Crate", ReedTransform)->rotation),
                     reed_vec3(0, 45, 0), 0.01);

    ReedRigidBody *body = THE("Crate", ReedRigidBody);
    body->lock_position = body->lock_rotation = (ReedAxisLocks){true, true, true};
    run_for(1);
    assert_vec3_near(position_of("Crate"), reed_vec3(0.5f, 0, 0), 1e-5);
}

static void only_a_continuous_bullet_is_stopped_by_a_thin_wall(void **state) {
    (void)state;
    for (int continuous = 0; continuous < 2; continuous++) {
        yard_open(THING("Wall", "'position': [12, 0, 0]", "'collider': {'size': [0.05, 9, 9]}")
                      THING("Bullet", "",
                            "'collider': {'shape': 'sphere', 'radius': 0.02}, "
                            "'rigid_body': {'velocity': [900, 0, 0]}"));
        THE("Bullet", ReedRigidBody)->continuous = continuous;
        run(1);
        assert_string_equal(events_of("Bullet"), continuous ? "enter Wall" : "");
        run(5);
        assert_int_equal(position_of("Bullet").x < 12, continuous);
    }
}

static void setting_a_position_teleports_and_keeps_the_velocity(void **state) {
    (void)state;
    yard_open(THING("Wall", "'position': [5, 0, 0]", "'collider': {'size': [1, 9, 9]}")
                  CRATE("", WEIGHTLESS "'velocity': [0, 0, 1]"));
    run(5);
    THE("Crate", ReedTransform)->position = reed_vec3(10, 0, 0);
    run_for(1);
    assert_vec3_near(position_of("Crate"), reed_vec3(10, 0, 1), 1e-4);
}

#define PLATFORM(body) \
    THING("Platform", "'position': [0, -0.5, 0]", \
          "'collider': {'size': [6, 1, 6], 'friction': 2}, " \
          "'rigid_body': {'type': 'kinematic', " body "}")

static void a_kinematic_body_carries_what_is_on_it_unless_teleported(void **state) {
    (void)state;
    ReedWorld *world = yard_open(PLATFORM("") CRATE("'position': [0, 0.5, 0]", ""));
    run_for(2);
    for (int i = 0; i < 240; i++) {
        THE("Platform", ReedTransform)->position.x += TICK;
        assert_near(height_at(position_of("Platform").x + 2.999f, 0), 0, 1e-4);
        run(1);
    }

    // Friction of 1 takes it to 1 m/s, and stops it again, after slipping v² / 2g each time.
    assert_near(position_of("Crate").x, 4 - 1 / (2 * GRAVITY), 0.02);
    run_for(1);
    assert_near(position_of("Crate").x, 4, 0.01);
    assert_near(position_of("Platform").x, 4, 1e-4);

    reed_body_teleport(world, named("Platform"), reed_vec3(5, -0.5f, 0));
    run_for(1);
    assert_near(position_of("Crate").x, 4, 0.01);
    assert_near(height_at(7.9f, 0), 0, 1e-4);
}

static void a_kinematic_body_follows_its_velocity(void **state) {
    (void)state;
    yard_open(PLATFORM("'velocity': [0, 1, 0], 'angular_velocity': [0, 30, 0]")
                  CRATE("'position': [0, 0.5, 0]", ""));
    run_for(2);
    assert_vec3_near(position_of("Platform"), reed_vec3(0, 1.5f, 0), 1e-4);
    assert_near(reed_quat_to_degrees(THE("Platform", ReedTransform)->rotation).y, 60, 0.01);
    assert_near(position_of("Crate").y, 2.5, SLOP);
}

static void a_body_changes_its_kind_and_mass_in_play(void **state) {
    (void)state;
    ReedWorld *world = yard_open(CRATE("", "'type': 'static'"));
    run(10);
    assert_near(position_of("Crate").y, 0, 0);

    THE("Crate", ReedRigidBody)->type = REED_BODY_DYNAMIC;
    run_for(1);
    THE("Crate", ReedRigidBody)->mass = 4;
    reed_body_add_impulse(world, named("Crate"), reed_vec3(8, 0, 0));
    assert_vec3_near(crate_velocity(), reed_vec3(2, -GRAVITY, 0), 1e-3);

    REED_REMOVE(world, named("Crate"), ReedRigidBody);
    run(10);
    assert_near(height_at(0, 0), 0.5 - fallen(GRAVITY, 1), 1e-3);
}

static void each_scene_has_its_gravity_and_pauses_below_the_top(void **state) {
    (void)state;
    ReedWorld *world = yard_open_with(
        "'physics': {'gravity': [0, -4, 0]}",
        CRATE("", "") THING("Kept", "'position': [9, 0, 0]", "'collider': {}, 'rigid_body': {}")
            THING("Shelf", "'position': [9, -4, 0]", "'collider': {}"));
    reed_entity_keep_across_scenes(world, named("Kept"));
    run_for(1);

    yard_write_scene("moon.scene.json",
                     THING("Moon", "", "'gravity': {'acceleration': [0, -1, 0]}"));
    assert_true(reed_scene_push(world, "moon.scene.json", NULL, NULL));
    run_for(1);
    assert_near(position_of("Crate").y, -fallen(4, 1), 1e-4);
    assert_near(position_of("Kept").y, -fallen(4, 1) - 4 - fallen(1, 1), 1e-3);
    assert_true(height_at(0, 0) == -INFINITY);

    reed_scene_pop(world);
    run_for(1);
    assert_near(position_of("Crate").y, -fallen(4, 2), 1e-3);

    reed_physics_set_gravity(world, reed_vec3(2, 0, 0));
    run_for(1);
    assert_vec3_near(crate_velocity(), reed_vec3(2, -8, 0), 1e-3);
}

static void nested_bodies_move_by_themselves(void **state) {
    (void)state;
    ReedWorld *world = yard_open(GROUND THING(
        "Group", "'position': [1, 2, 3], 'rotation': [0, 90, 0], 'scale': [-2, 2, 2]",
        "") CHILD("Group", "Crate", "'position': [0, 20, 0], 'scale': [1, 1, -1]",
                  "'collider': {}, 'rigid_body': {'angular_velocity': [0, 20, 0], "
                  "'angular_damping': 0}") CHILD("Crate", "Inner", "'position': [0, -20.5, 4]",
                                                 "'collider': {}, 'rigid_body': {}"));
    ReedVec3 inner = position_of("Inner");
    ReedVec3 nose = reed_entity_world_transform(world, named("Crate")).x;
    run_for(2);

    assert_vec3_near(position_of("Crate"), reed_vec3(1, 42 - fallen(GRAVITY, 2), 3), 1e-3);
    assert_vec3_near(reed_entity_world_transform(world, named("Crate")).x,
                     reed_quat_rotate(reed_quat_from_degrees(reed_vec3(0, 40, 0)), nose), 1e-3);
    assert_vec3_near(THE("Crate", ReedTransform)->scale, reed_vec3(1, 1, -1), 0);
    assert_true(reed_body_is_sleeping(world, named("Inner")));
    assert_vec3_near(position_of("Inner"), inner, SLOP);
}

static void a_tick_of_no_time_moves_nothing(void **state) {
    (void)state;
    ReedWorld *world =
        yard_open(CRATE("", "") THING("Hero", "'position': [5, 0, 0]", "'character': {}"));
    run(30);
    ReedVec3 crate = position_of("Crate");
    ReedVec3 hero = position_of("Hero");
    reed_world_tick(world, 0);
    assert_vec3_near(position_of("Crate"), crate, 0);
    assert_vec3_near(position_of("Hero"), hero, 0);
}

static void forces_do_not_build_up_while_time_stands_still(void **state) {
    (void)state;
    ReedWorld *world = yard_open(CRATE("", WEIGHTLESS));
    for (int i = 0; i < 10; i++) {
        reed_body_add_force(world, named("Crate"), reed_vec3(60, 0, 0));
        reed_body_add_torque(world, named("Crate"), reed_vec3(60, 0, 0));
        reed_world_tick(world, 0);
    }

    reed_body_add_force(world, named("Crate"), reed_vec3(60, 0, 0));
    run(1);
    assert_vec3_near(crate_velocity(), reed_vec3(1, 0, 0), 1e-5);
    assert_vec3_near(THE("Crate", ReedRigidBody)->angular_velocity, (ReedVec3){0}, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(free_fall_follows_the_closed_form),
        cmocka_unit_test(a_bounce_rises_by_the_square_of_its_coefficient),
        cmocka_unit_test(friction_on_a_slope_follows_coulombs_law),
        cmocka_unit_test(a_dropped_crate_rests_on_the_ground_and_sleeps),
        cmocka_unit_test(forces_and_impulses_follow_newtons_laws),
        cmocka_unit_test(an_elastic_collision_keeps_momentum_and_energy),
        cmocka_unit_test(a_marble_has_the_inertia_of_a_marble),
        cmocka_unit_test(a_change_of_gravity_wakes_what_sleeps),
        cmocka_unit_test(damping_is_exponential),
        cmocka_unit_test(locked_axes_hold),
        cmocka_unit_test(only_a_continuous_bullet_is_stopped_by_a_thin_wall),
        cmocka_unit_test(setting_a_position_teleports_and_keeps_the_velocity),
        cmocka_unit_test(a_kinematic_body_carries_what_is_on_it_unless_teleported),
        cmocka_unit_test(a_kinematic_body_follows_its_velocity),
        cmocka_unit_test(a_body_changes_its_kind_and_mass_in_play),
        cmocka_unit_test(each_scene_has_its_gravity_and_pauses_below_the_top),
        cmocka_unit_test(nested_bodies_move_by_themselves),
        cmocka_unit_test(a_tick_of_no_time_moves_nothing),
        cmocka_unit_test(forces_do_not_build_up_while_time_stands_still),
    };
    return RUN_TESTS(tests);
}
