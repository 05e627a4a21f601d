#include "yard.h"

#include <reed/transform.h>

static void primitives_have_their_sizes_times_the_scale(void **state) {
    (void)state;
    yard_open(
        THING("Box", "'scale': [2, -3, 1]", "'collider': {'size': [1, 2, 1], 'offset': [1, 1, 0]}")
            THING("Sphere", "'position': [10, 0, 0], 'scale': [1, 1, 4]",
                  "'collider': {'shape': 'sphere'}")
                THING("Capsule", "'position': [20, 0, 0], 'scale': [2, 2, 2]",
                      "'collider': {'shape': 'capsule', 'height': 3}")
                    THING(
                        "Cylinder", "'position': [30, 0, 0]",
                        "'collider': {'shape': 'cylinder', 'height': 6, 'rotation': [0, 0, 90]}"));
    assert_near(height_at(2.9f, 0), 0, 1e-4);
    assert_true(height_at(0.9f, 0) == -INFINITY);
    assert_near(height_at(11, 0), sqrt(3), 1e-3);
    assert_near(height_at(20.6f, 0), 2 + 0.8, 1e-3);
    assert_near(height_at(32.9f, 0.3f), 0.4, 1e-3);

    THE("Box", ReedTransform)->scale.y = 3;
    assert_near(height_at(2.9f, 0), 6, 1e-4);
    THE("Box", ReedCollider)->shape = REED_SHAPE_SPHERE;
    assert_near(height_at(2, 0), 3 + 1.5, 1e-3);
}

static void a_static_collider_follows_its_ancestors(void **state) {
    (void)state;
    yard_open(THING("Root", "'position': [5, 0, 0], 'rotation': [0, 0, 90], 'scale': [-2, 1, 1]",
                    "") CHILD("Root", "Middle", "'position': [-3, 0, 0]", "")
                  CHILD("Middle", "Leaf", "'position': [0, 1, 0]", "'collider': {}"));
    assert_near(height_at(4, 0), 7, 1e-4);
    run(1);
    THE("Root", ReedTransform)->scale.x = 1;
    assert_near(height_at(4, 0), -2.5, 1e-4);
}

static void a_model_gives_a_hull_or_triangles_even_mirrored(void **state) {
    (void)state;
    static const char *const shapes[] = {"convex", "mesh"};
    for (size_t i = 0; i < REED_COUNT(shapes); i++) {
        yard_open(test_format(
            THING("Cone", "'scale': [-4, 2, 4]",
                  "'collider': {'shape': '%s', 'model': 'builtin:cone'}")
                THING("Floor", "'position': [20, 1, 0], 'scale': [9, 1, -9]",
                      "'collider': {'shape': 'mesh', 'model': 'builtin:plane'}")
                    THING("Cube", "'position': [20, 4, 0], 'scale': [-2, 2, 2]",
                          "'collider': {'shape': '%s', 'model': 'builtin:cube'}, 'rigid_body': {}")
                        THING("Hero", "'position': [23, 3, 0]", "'character': {}"),
            shapes[i], shapes[i]));
        assert_near(height_at(1, 0), 0, 0.02);
        run_for(3);
        assert_near(position_of("Cube").y, 2, SLOP);
        assert_near(position_of("Hero").y, 1, SLOP);
    }
}

static void a_missing_model_is_named_and_becomes_a_box(void **state) {
    (void)state;
    yard_open(THING("Rock", "", "'collider': {'shape': 'convex', 'model': 'assets/rock.glb'}")
                  THING("Bare", "'position': [5, 0, 0]", "'collider': {'shape': 'mesh'}"));
    assert_near(height_at(0, 0), 0.5, 1e-4);
    assert_near(height_at(5, 0), 0.5, 1e-4);

    const char *warnings = yard_warnings();
    assert_contains(warnings,
                    "\"Rock\": its collider is a box, because assets/rock.glb did not load");
    assert_contains(warnings, "\"Bare\": its collider has no model");
}

#define TABLE \
    THING("Table", "'position': [0, 4, 0], 'scale': [2, 2, 2]", "'rigid_body': {'mass': 10}") \
    CHILD("Table", "Top", "", "'collider': {'size': [3, 0.2, 1]}") \
    CHILD("Table", "Legs", "'position': [0, -0.5, 0]", "") \
    CHILD("Legs", "Left", "'position': [-1, 0, 0]", "'collider': {}") \
    CHILD("Legs", "Right", "'position': [1, 0, 0]", "'collider': {}")

static void descendants_make_one_body_and_can_change(void **state) {
    (void)state;
    ReedWorld *world = yard_open(GROUND TABLE);
    run_for(3);
    assert_vec3_near(position_of("Table"), reed_vec3(0, 2, 0), 0.02);
    assert_true(reed_body_is_sleeping(world, named("Table")));
    assert_string_equal(events_of("Ground"), "stay Table");

    THE("Legs", ReedTransform)->position.y = 0;
    run_for(3);
    assert_near(position_of("Table").y, 1, SLOP);

    // One leg is destroyed, and the other stays behind as scenery.
    reed_entity_destroy(world, named("Left"));
    reed_entity_set_parent(world, named("Right"), REED_NO_ENTITY, REED_KEEP_WORLD);
    THE("Right", ReedTransform)->position.z = 9;
    run_for(3);
    assert_near(position_of("Table").y, 0.2, SLOP);
    assert_near(height_at(2, 9), 2, SLOP);
}

static void a_body_turns_about_the_centre_of_its_parts(void **state) {
    (void)state;
    yard_open(THING("Hammer", "",
                    "'collider': {'offset': [2, 0, 0]}, 'rigid_body': {'gravity_scale': 0, "
                    "'angular_damping': 0, 'angular_velocity': [0, 180, 0]}"));
    run_for(1);
    assert_vec3_near(position_of("Hammer"), reed_vec3(4, 0, 0), 1e-3);
}

static void each_part_has_its_own_surface(void **state) {
    (void)state;
    yard_open(THING("Floor", "", "'rigid_body': {'type': 'static'}")
                  CHILD("Floor", "Mud", "'position': [-2, 0, 0]", "'collider': {}")
                      CHILD("Floor", "Rubber", "'position': [2, 0, 0]", "'collider': {'bounce': 1}")
                          THING("Left", "'position': [-2, 2, 0]",
                                "'collider': {'shape': 'sphere'}, 'rigid_body': {}")
                              THING("Right", "'position': [2, 2, 0]",
                                    "'collider': {'shape': 'sphere'}, 'rigid_body': {}"));
    run_for(0.9f);
    assert_near(position_of("Left").y, 1, SLOP);
    assert_near(position_of("Right").y, 2, 0.1);
}

static void zero_and_negative_sizes_give_small_shapes(void **state) {
    (void)state;
    yard_open(GROUND THING("Flat", "'position': [0, 2, 0], 'scale': [1, 0, 1]",
                           "'collider': {}, 'rigid_body': {}")
                  THING("Dot", "'position': [3, 0.01, 0]",
                        "'collider': {'shape': 'sphere', 'radius': 0}, 'rigid_body': {}")
                      THING("Wrong", "'position': [6, 1, 0]", "'collider': {}"));
    THE("Wrong", ReedCollider)->size.y = -4;
    run_for(2);
    assert_near(position_of("Flat").y, 0, SLOP);
    assert_near(position_of("Dot").y, 0, SLOP);
    assert_near(height_at(6, 0), 1, 1e-3);
    assert_contains(yard_warnings(), "\"Wrong\": collider.size was out of range");
}

static void a_body_at_no_number_sits_out_until_it_is_mended(void **state) {
    (void)state;
    yard_open(GROUND THING("Crate", "'position': [0, 2, 0]", "'collider': {}, 'rigid_body': {}"));
    run(1);
    THE("Crate", ReedTransform)->position.x = NAN;
    THE("Crate", ReedRigidBody)->velocity.z = NAN;
    run(10);
    assert_string_equal(yard_warnings(),
                        "physics: warning: entity \"Crate\": rigid_body.velocity was not a number, "
                        "and has been put right\n"
                        "physics: warning: entity \"Crate\": its transform, or a parent's, is not "
                        "a number or is too large, so it takes no part in physics until that is "
                        "mended\n");

    THE("Crate", ReedTransform)->position.x = 0;
    run_for(2);
    assert_vec3_near(position_of("Crate"), reed_vec3(0, 0.5f, 0), SLOP);
}

/// Each runner bears half of the weight, so the sled slows by the mean of their frictions.
static void parts_on_one_floor_keep_their_frictions(void **state) {
    (void)state;
    yard_open(THING("Floor", "'position': [0, -0.5, 0]",
                    "'collider': {'size': [99, 1, 99], 'friction': 1}")
                  THING("Sled", "'position': [0, 0.01, 0]", "'rigid_body': {'velocity': [9, 0, 0]}")
                      CHILD("Sled", "Ice", "'position': [2, 0, 0]",
                            "'collider': {'size': [0.2, 0.02, 1], 'friction': 0}")
                          CHILD("Sled", "Rubber", "'position': [-2, 0, 0]",
                                "'collider': {'size': [0.2, 0.02, 1], 'friction': 1}"));
    run_for(1);
    assert_near(THE("Sled", ReedRigidBody)->velocity.x, 9 - GRAVITY / 2, 0.1);
}

static void a_continuous_hull_stops_at_a_wall_though_mirrored(void **state) {
    (void)state;
    static const char *const scales[] = {"4, 0.2, 0.2", "-4, 0.2, 0.2"};
    for (size_t i = 0; i < REED_COUNT(scales); i++) {
        yard_open(test_format(
            THING("Wall", "'position': [0, 0, 12]", "'collider': {'size': [9, 9, 0.1]}")
                THING("Plank", "'scale': [%s]",
                      "'collider': {'shape': 'convex', 'model': 'builtin:cube'}, 'rigid_body': "
                      "{'continuous': true, 'gravity_scale': 0, 'velocity': [0, 0, 75]}"),
            scales[i]));
        run_for(0.5f);
        assert_near(position_of("Plank").z, 12 - 0.05 - 0.1, 0.02);
    }
}

static void a_continuous_flat_hull_slides_freely(void **state) {
    (void)state;
    yard_open(
        GROUND THING("Card", "'position': [0, 1, 0]",
                     "'collider': {'shape': 'convex', 'model': 'builtin:plane', 'friction': 0}, "
                     "'rigid_body': {'continuous': true, 'velocity': [2, 0, 0]}"));
    run_for(3);
    assert_near(position_of("Card").x, 6, 0.1);
    assert_near(position_of("Card").y, 0, SLOP);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(primitives_have_their_sizes_times_the_scale),
        cmocka_unit_test(a_static_collider_follows_its_ancestors),
        cmocka_unit_test(a_model_gives_a_hull_or_triangles_even_mirrored),
        cmocka_unit_test(a_missing_model_is_named_and_becomes_a_box),
        cmocka_unit_test(descendants_make_one_body_and_can_change),
        cmocka_unit_test(a_body_turns_about_the_centre_of_its_parts),
        cmocka_unit_test(each_part_has_its_own_surface),
        cmocka_unit_test(zero_and_negative_sizes_give_small_shapes),
        cmocka_unit_test(a_body_at_no_number_sits_out_until_it_is_mended),
        cmocka_unit_test(parts_on_one_floor_keep_their_frictions),
        cmocka_unit_test(a_continuous_hull_stops_at_a_wall_though_mirrored),
        cmocka_unit_test(a_continuous_flat_hull_slides_freely),
    };
    return RUN_TESTS(tests);
}
