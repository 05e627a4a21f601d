#include "yard.h"

#include <reed/hash.h>
#include <reed/transform.h>

#define HERO(fields) THING("Hero", "", "'character': {" fields "}")
#define NORTH reed_vec3(0, 0, -1)

static void walk(ReedWorld *world, ReedVec3 direction, uint32_t ticks) {
    for (uint32_t i = 0; i < ticks; i++) {
        reed_character_move(world, named("Hero"), direction);
        run(1);
    }
}

static const ReedCharacter *hero(void) {
    return THE("Hero", ReedCharacter);
}

static void it_reaches_its_speeds_at_its_acceleration(void **state) {
    (void)state;
    ReedWorld *world = yard_open(GROUND HERO("'walk_speed': 3, 'run_speed': 6, 'acceleration': 6"));
    walk(world, reed_vec3(0, 5, -9), 15);
    assert_vec3_near(hero()->velocity, reed_vec3(0, 0, -1.5f), 1e-3);
    walk(world, NORTH, 45);

    // v t - v² / 2a, and half a tick more since each tick moves at its final speed.
    assert_vec3_near(position_of("Hero"), reed_vec3(0, 0, -(3 - 0.75f + 1.5f * TICK)), 2e-3);
    assert_true(hero()->grounded);
    assert_true(reed_entity_equal(hero()->ground, named("Ground")));

    THE("Hero", ReedCharacter)->sprinting = true;
    walk(world, NORTH, 60);
    assert_near(hero()->velocity.z, -6, 1e-3);
    walk(world, reed_vec3(0, 0, -0.25f), 60);
    assert_near(hero()->velocity.z, -1.5, 1e-3);
    run(20);
    assert_vec3_near(hero()->velocity, (ReedVec3){0}, 1e-5);
}

static float highest_in(float seconds, uint32_t tick_rate) {
    float highest = -INFINITY;
    for (long i = lroundf(seconds * tick_rate); i > 0; i--) {
        run(1);
        highest = fmaxf(highest, position_of("Hero").y);
    }
    return highest;
}

static void a_jump_has_its_height_at_any_tick_rate(void **state) {
    (void)state;
    for (uint32_t rate = 30; rate <= 240; rate *= 2) {
        ReedWorld *world =
            yard_open_with(test_format("'tick_rate': %u", rate), GROUND HERO("'jump_height': 2"));
        reed_character_jump(world, named("Hero"));
        run_for(0.3f);
        assert_false(hero()->grounded);

        // In the air this must do nothing, then or on landing.
        reed_character_jump(world, named("Hero"));
        assert_near(highest_in(0.9f, rate), 2, 0.003);
        assert_false(hero()->grounded);

        // It lands after 2 sqrt(2h / g), which is 1.277 s.
        run_for(0.1f);
        assert_true(hero()->grounded);
        assert_near(highest_in(1, rate), 0, 0.002);
    }
}

/// Whether it rises when asked to jump so many ticks after its ground has vanished.
static bool jumps_late(uint32_t ticks) {
    ReedWorld *world = yard_open(GROUND HERO("'jump_grace': 0.1"));
    run(2);
    reed_entity_destroy(world, named("Ground"));
    run(ticks);
    reed_character_jump(world, named("Hero"));
    run(1);
    return hero()->velocity.y > 0;
}

/// Whether it is in the air again after a jump of 60 ticks, during which it is asked for another.
static bool jumps_early(uint32_t ticks_after_the_first) {
    ReedWorld *world = yard_open(GROUND HERO("'jump_grace': 0.1, 'jump_height': 1.226"));
    reed_character_jump(world, named("Hero"));
    run(ticks_after_the_first);
    reed_character_jump(world, named("Hero"));
    run(63 - ticks_after_the_first);
    return !hero()->grounded;
}

static void a_jump_may_be_late_or_early_by_its_grace(void **state) {
    (void)state;
    assert_true(jumps_late(4));
    assert_false(jumps_late(8));
    assert_true(jumps_early(57));
    assert_false(jumps_early(52));

    // The grace after leaving the ground gives no second jump.
    assert_false(jumps_early(4));
}

static void a_ceiling_ends_a_jump(void **state) {
    (void)state;
    ReedWorld *world = yard_open(GROUND HERO("'jump_height': 5") THING(
        "Ceiling", "'position': [0, 2.8, 0]", "'collider': {'size': [9, 1, 9]}"));
    reed_character_jump(world, named("Hero"));
    assert_near(highest_in(0.45f, 60), 0.5, 0.01);
    assert_true(hero()->grounded);
}

static void it_climbs_steps_up_to_its_step_height_and_no_higher(void **state) {
    (void)state;
    ReedRandom random = {1};
    for (int i = 0; i < 120; i++) {
        bool is_too_high = i % 2;
        float limit = reed_random_range(&random, 0.15f, 0.7f);
        float step = limit * (i % 3 == 0 ? 1 : reed_random_range(&random, 0.1f, 1));
        step = is_too_high ? limit + reed_random_range(&random, 0.02f, 0.2f) : step;

        float speed = reed_random_range(&random, 1, 9);
        float x = reed_random_range(&random, -1.5f, 1.5f);
        ReedWorld *world =
            yard_open(GROUND HERO("") THING("Step", "'position': [0, 0, -21], 'scale': [90, 1, 40]",
                                            "'collider': {'model': 'builtin:cube'}"));
        THE("Step", ReedTransform)->position.y = step - 0.5f;
        THE("Step", ReedCollider)->shape = i % 4 < 2 ? REED_SHAPE_BOX : REED_SHAPE_MESH;
        THE("Hero", ReedCharacter)->step_height = limit;
        THE("Hero", ReedCharacter)->walk_speed = speed;

        walk(world, reed_vec3(x, 0, -1), 180);
        assert_near(position_of("Hero").y, is_too_high ? 0 : step, 0.003);
    }
}

static void it_walks_up_and_down_stairs_without_leaving_them(void **state) {
    (void)state;
    const char *entities = GROUND HERO("");
    for (int i = 1; i <= 10; i++) {
        entities = test_format("%s{'components': {'transform': {'position': [0, 0, %de-1]}, "
                               "'collider': {'size': [4, %de-1, 20]}}},",
                               entities, -110 - 3 * i, 4 * i);
    }
    ReedWorld *world = yard_open(entities);

    for (int i = 0; i < 240; i++) {
        walk(world, reed_vec3(0, 0, i < 110 ? -1 : 1), 1);
        assert_true(hero()->grounded);
        if (i == 110) {
            assert_near(position_of("Hero").y, 2, 0.003);
        }
    }
    assert_near(position_of("Hero").y, 0, 0.003);
}

static void it_slides_along_a_wall(void **state) {
    (void)state;
    ReedWorld *world = yard_open(GROUND HERO("") THING("Wall", "'position': [0, 0, -1.5]",
                                                       "'collider': {'size': [90, 9, 1]}"));
    walk(world, reed_vec3(0.6f, 0, -0.8f), 60);
    assert_near(position_of("Hero").z, -1 + 0.3, 0.003);
    assert_vec3_near(hero()->velocity, reed_vec3(4 * 0.6f, 0, 0), 0.01);
    assert_string_equal(events_of("Hero"), "stay Ground, stay Wall");
}

static ReedWorld *open_slope(float degrees) {
    ReedWorld *world = yard_open(
        GROUND HERO("") THING("Slope", "'position': [0, 0, -2]",
                              "'collider': {'size': [40, 1, 60], 'offset': [0, -0.5, 0]}"));
    THE("Slope", ReedTransform)->rotation = reed_quat_from_degrees(reed_vec3(degrees, 0, 0));
    return world;
}

static void it_stands_on_a_slope_within_its_limit(void **state) {
    (void)state;
    ReedWorld *world = open_slope(40);
    THE("Hero", ReedCharacter)->step_height = 0;
    walk(world, reed_vec3(0.6f, 0, -0.8f), 120);
    assert_vec3_near(hero()->velocity, reed_vec3(2.4f, 0, -3.2f), 0.02);
    run(30);

    ReedVec3 stop = position_of("Hero");
    assert_near(stop.y, (-2 - stop.z) * tan(reed_radians(40)), 0.1);
    run(120);
    assert_vec3_near(position_of("Hero"), stop, 1e-3);

    for (int i = 0; i < 120; i++) {
        walk(world, reed_vec3(0, 0, 1), 1);
        assert_true(hero()->grounded);
    }
}

static void it_cannot_climb_a_steeper_slope_and_slides_off_one(void **state) {
    (void)state;
    ReedWorld *world = open_slope(50);
    walk(world, NORTH, 120);
    assert_near(position_of("Hero").y, 0, 0.05);

    for (int i = 0; i < 120; i++) {
        reed_character_jump(world, named("Hero"));
        walk(world, NORTH, 1);
        assert_true(position_of("Hero").y < 2);
    }

    THE("Hero", ReedTransform)->position = reed_vec3(0, 6.2f, -7);
    run_for(4);
    assert_near(position_of("Hero").y, 0, 0.01);
}

#define PLATFORM(body) \
    THING("Platform", "'position': [-2, -0.5, 0]", \
          "'collider': {'size': [8, 1, 8]}, 'rigid_body': {'type': 'kinematic', " body "}")

static void it_rides_a_platform_in_any_direction(void **state) {
    (void)state;
    ReedWorld *world = yard_open(PLATFORM("") HERO(""));
    run(1);
    for (int i = 1; i <= 600; i++) {
        ReedVec3 shift = {3 * sinf(i * TICK), 2 * sinf(3 * i * TICK), 5 * i * TICK};
        THE("Platform", ReedTransform)->position = reed_vec3_add(reed_vec3(-2, -0.5f, 0), shift);
        run(1);
        assert_vec3_near(position_of("Hero"), shift, 0.005);
        assert_true(hero()->grounded);
    }

    // A jump keeps the platform's speed, and lands where it left.
    THE("Platform", ReedRigidBody)->velocity = reed_vec3(5, 0, 0);
    run(10);
    reed_character_jump(world, named("Hero"));
    run(90);
    assert_vec3_near(reed_vec3_subtract(position_of("Hero"), position_of("Platform")),
                     reed_vec3(2, 0.5f, 0), 0.01);
}

static void it_turns_with_a_platform(void **state) {
    (void)state;
    yard_open(PLATFORM("'angular_velocity': [0, 45, 0]") HERO(""));
    run_for(10);
    assert_vec3_near(position_of("Hero"), reed_vec3(-2, 0, -2), 0.005);
    assert_near(reed_quat_to_degrees(THE("Hero", ReedTransform)->rotation).y, 90, 0.05);
}

static void a_kinematic_wall_pushes_it(void **state) {
    (void)state;
    yard_open(GROUND HERO("") THING("Wall", "'position': [-2, 0, 0]",
                                    "'collider': {'size': [1, 9, 9]}, "
                                    "'rigid_body': {'type': 'kinematic', 'velocity': [2, 0, 0]}"));
    run_for(3);
    assert_vec3_near(position_of("Hero"), reed_vec3(4 + 0.5f + 0.3f, 0, 0), 0.01);
}

static void it_pushes_what_its_force_can_slide(void **state) {
    (void)state;

    // Friction holds a crate with 4.9 N a kilogram, against the 400 N of the push.
    static const float masses[] = {1, 10, 40, 120};
    for (size_t i = 0; i < REED_COUNT(masses); i++) {
        ReedWorld *world = yard_open(GROUND HERO("") THING("Crate", "'position': [0, 0.5, -2]",
                                                           "'collider': {}, 'rigid_body': {}"));
        THE("Crate", ReedRigidBody)->mass = masses[i];
        walk(world, NORTH, 120);

        ReedVec3 crate = position_of("Crate");
        assert_true(masses[i] < 80 ? crate.z < -5 : crate.z > -2.05f);
        assert_near(crate.y, 0.5, 0.02);
        assert_true(position_of("Hero").z > crate.z + 0.75f);
    }
}

static void it_stands_still_on_a_light_crate_and_under_fire(void **state) {
    (void)state;
    yard_open(GROUND THING("Hero", "'position': [0.3, 1.5, 0]", "'character': {}")
                  THING("Crate", "'position': [0, 0.5, 0]", "'collider': {}, 'rigid_body': {}")
                      THING("Ball", "'position': [-9, 2.5, 0]",
                            "'collider': {'shape': 'sphere', 'radius': 0.1}, 'rigid_body': "
                            "{'velocity': [9, 0, 0], 'gravity_scale': 0, 'mass': 0.1}"));
    run_for(5);
    assert_vec3_near(position_of("Hero"), reed_vec3(0.3f, 1, 0), 0.02);
    assert_true(position_of("Ball").x < 0.3f);
}

static void characters_block_each_other_and_rays_hit_them(void **state) {
    (void)state;
    ReedWorld *world = yard_open(
        GROUND HERO("") THING("Guard", "'position': [0, 0, -3]", "'character': {}")
            CHILD("Hero", "Body", "'position': [0, 1, 0]", "'collider': {}")
                CHILD("Hero", "Sword", "'position': [0.3, 1, 0]",
                      "'collider': {'size': [0.1, 1, 0.1]}, 'rigid_body': {'type': 'kinematic'}"));
    walk(world, NORTH, 60);
    assert_near(position_of("Hero").z, -3 + 0.6, 0.03);
    assert_near(height_at(0, -3), 1.8, 0.025);
    assert_contains(events_of("Guard"), "stay Hero");
}

static void a_player_follows_the_default_actions_and_its_view(void **state) {
    (void)state;
    yard_open(GROUND HERO("'player': true, 'face_motion': true"));
    yard_input("1 key down W\n31 key down D\n31 key down Left Shift\n61 key up D\n"
               "91 key down Space\n");
    run(30);
    assert_vec3_near(hero()->velocity, reed_vec3(0, 0, -4), 1e-3);
    run(30);
    assert_vec3_near(hero()->velocity, reed_vec3(7 * M_SQRT1_2, 0, -7 * M_SQRT1_2), 1e-3);
    assert_near(reed_quat_to_degrees(THE("Hero", ReedTransform)->rotation).y, -45, 0.01);

    THE("Hero", ReedCharacter)->view_yaw = 90;
    run(30);
    assert_vec3_near(hero()->velocity, reed_vec3(-7, 0, 0), 1e-3);
    assert_near(highest_in(1, 60), 1.2, 0.003);
}

static void setting_its_velocity_launches_it(void **state) {
    (void)state;
    yard_open(GROUND HERO("'air_control': 0"));
    run(5);
    THE("Hero", ReedCharacter)->velocity = reed_vec3(2, GRAVITY, 0);
    run_for(1);
    assert_vec3_near(position_of("Hero"), reed_vec3(2, GRAVITY / 2, 0), 0.003);
}

static void its_weight_stays_on_ground_that_gives_way(void **state) {
    (void)state;
    yard_open(THING("Raft", "'position': [0, -0.5, 0]",
                    "'collider': {'size': [4, 1, 4]}, "
                    "'rigid_body': {'mass': 280, 'gravity_scale': 0}") HERO("'mass': 70"));
    run_for(1);
    assert_near(THE("Raft", ReedRigidBody)->velocity.y, -GRAVITY * 70 / 280, 0.1);
    assert_true(hero()->grounded);
}

static void a_shift_is_exact_whatever_its_acceleration(void **state) {
    (void)state;
    ReedWorld *world = yard_open(GROUND HERO("'acceleration': 1"));
    for (int i = 0; i < 30; i++) {
        reed_character_move(world, named("Hero"), NORTH);
        reed_character_shift(world, named("Hero"), reed_vec3(0.1f, 5, 0), 3);
        run(1);
    }
    assert_vec3_near(position_of("Hero"), reed_vec3(3, 0, 0), 2e-3);

    // Only the speed that it was left with carries on.
    run(1);
    assert_near(hero()->velocity.x, 6 - TICK, 2e-3);
    assert_near(reed_quat_to_degrees(THE("Hero", ReedTransform)->rotation).y, 90, 0.01);
}

static void its_ground_may_vanish_in_the_slowest_motion(void **state) {
    (void)state;
    ReedWorld *world = yard_open(GROUND HERO(""));
    run(2);
    reed_entity_destroy(world, named("Ground"));
    reed_world_tick(world, TICK / 1000);
    assert_false(hero()->grounded);
}

static void more_force_slides_a_heavier_crate(void **state) {
    (void)state;
    ReedWorld *world = yard_open(GROUND HERO("'push_force': 1200") THING(
        "Crate", "'position': [0, 0.5, -2]", "'collider': {}, 'rigid_body': {'mass': 120}"));
    walk(world, NORTH, 120);
    assert_true(position_of("Crate").z < -4);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_reaches_its_speeds_at_its_acceleration),
        cmocka_unit_test(a_jump_has_its_height_at_any_tick_rate),
        cmocka_unit_test(a_jump_may_be_late_or_early_by_its_grace),
        cmocka_unit_test(a_ceiling_ends_a_jump),
        cmocka_unit_test(it_climbs_steps_up_to_its_step_height_and_no_higher),
        cmocka_unit_test(it_walks_up_and_down_stairs_without_leaving_them),
        cmocka_unit_test(it_slides_along_a_wall),
        cmocka_unit_test(it_stands_on_a_slope_within_its_limit),
        cmocka_unit_test(it_cannot_climb_a_steeper_slope_and_slides_off_one),
        cmocka_unit_test(it_rides_a_platform_in_any_direction),
        cmocka_unit_test(it_turns_with_a_platform),
        cmocka_unit_test(a_kinematic_wall_pushes_it),
        cmocka_unit_test(it_pushes_what_its_force_can_slide),
        cmocka_unit_test(it_stands_still_on_a_light_crate_and_under_fire),
        cmocka_unit_test(characters_block_each_other_and_rays_hit_them),
        cmocka_unit_test(a_player_follows_the_default_actions_and_its_view),
        cmocka_unit_test(setting_its_velocity_launches_it),
        cmocka_unit_test(its_weight_stays_on_ground_that_gives_way),
        cmocka_unit_test(a_shift_is_exact_whatever_its_acceleration),
        cmocka_unit_test(its_ground_may_vanish_in_the_slowest_motion),
        cmocka_unit_test(more_force_slides_a_heavier_crate),
    };
    return RUN_TESTS(tests);
}
