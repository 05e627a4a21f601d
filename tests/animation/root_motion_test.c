// The root's travel, given to an entity or a character.
#include "theatre.h"

#include <reed/physics.h>

#define MOVES "'root_motion': 'move'"
#define assert_at(name, x, y, z) assert_vec3_near(position_of(name), reed_vec3(x, y, z), 1e-3)

static void the_entity_travels_and_the_model_keeps_its_bob(void **state) {
    (void)state;
    theatre_open(ACTOR("Puppet", "puppet.gltf", "'clip': 'walk', " MOVES,
                       ", 'transform': {'rotation': [0, 90, 0], 'scale': [2, 2, 2]}"));
    run(150);
    assert_at("Puppet", 10, 0, 0);
    assert_vec3_near(bone("root").position, reed_vec3(10, 0.4f, 0), 1e-3);
    assert_vec3_near(reed_animator_root_shift(THE_PUPPET), reed_vec3(4 * TICK, 0, 0), CLOSE);

    animator()->speed = -200;
    run(3);
    assert_at("Puppet", -30, 0, 0);
}

static void off_leaves_the_travel_in_the_pose_and_in_place_drops_it(void **state) {
    (void)state;
    theatre_open(PUPPET("'clip': 'walk'"));
    run(30);
    assert_bone("root", 0, 0.2f, 1);
    animator()->root_motion = REED_ROOT_MOTION_IN_PLACE;
    run(15);
    assert_bone("root", 0, 0.1f, 0);
    assert_at("Puppet", 0, 0, 0);
}

static void turning_laps_go_round_a_square(void **state) {
    (void)state;
    static const ReedVec3 corners[] = {{1, 0, 1}, {2, 0, 0}, {1, 0, -1}, {0, 0, 0}};
    theatre_open(PUPPET("'clip': 'turn', 'root_turns': true, " MOVES));
    run(30);
    assert_at("Puppet", 0.5f, 0, 0.5f);
    assert_bone("hand", 0.5f + sqrtf(0.5f), 1.5f, 0.5f - sqrtf(0.5f));
    for (size_t i = 0; i < REED_COUNT(corners); i++) {
        run(i == 0 ? 30 : 60);
        assert_vec3_near(position_of("Puppet"), corners[i], 1e-3);
    }

    animator()->speed = 60 * 7;
    run(1);
    assert_vec3_near(position_of("Puppet"), corners[2], 1e-3);
}

static void blends_and_fades_travel_by_their_weights(void **state) {
    (void)state;
    theatre_open_machine("'states': {'both': {'clips': [{'clip': 'walk'}, {'clip': 'run'}]}}",
                         MOVES);

    // A lap is 2.5 m in 0.75 s.
    run(90);
    assert_at("Puppet", 0, 0, 5);

    // From 2 m/s to 6 m/s in half a second, and then half a second more.
    PLAY("walk", .loop = true);
    reed_animator_cross_fade(THE_PUPPET, "run", 0.5f);
    run(60);
    assert_at("Puppet", 0, 0, 10);
}

static void the_root_may_lie_in_another_space(void **state) {
    (void)state;
    write_model("z_up.gltf",
                "{'rotation': [-0.70710678, 0, 0, 0.70710678], 'scale': [0.01, 0.01, 0.01], "
                "'children': [1, 2]}, {'name': 'prop'}, {'name': 'hips'}",
                "0",
                (Keys[]){{"go", 2, "translation", "0 1", "50 0 100 50 -300 140"},
                         {"go", 1, "translation", "0 1", "0 0 0 900 0 0"},
                         {0}});
    theatre_open_with(
        "", ACTOR("Puppet", "z_up.gltf", "'clip': 'go', 'root_bone': 'hips', " MOVES, ""));
    run(30);
    assert_at("Puppet", 0, 0, 1.5f);
    assert_bone("hips", 0.5f, 1.2f, 1.5f);
}

static void a_character_is_walked_until_a_wall_or_its_state_stops_it(void **state) {
    (void)state;
    test_write("m.machine.json",
               json("{'start': 'go', 'states': {'go': {'clip': 'walk'}, 'free': {'clip': "
                    "'walk', 'root_motion': false}}}"));
    ReedWorld *world = theatre_open(
        "{'components': {'transform': {'position': [0, -0.5, 0]}, 'collider': {'size': [50, 1, "
        "50]}}},"
        "{'components': {'transform': {'position': [0, 0, -4]}, 'collider': {'size': [9, 9, 1]}}},"
        "{'id': 'Hero', 'components': {'character': {'acceleration': 1000}}},"
        "{'name': 'Puppet', 'parent': 'Hero', 'components': {'transform': {'rotation': [0, 180, "
        "0]},"
        "'mesh': {'model': 'puppet.gltf'}, 'animator': {'machine': 'm.machine.json', " MOVES "}}}");
    run(60);
    assert_vec3_near(position_of("Hero"), reed_vec3(0, 0, -2), 0.01);
    assert_vec3_near(position_of("Puppet"), position_of("Hero"), CLOSE);
    run(90);
    assert_near(position_of("Hero").z, -3.2, 0.05);

    PLAY("free", 0);
    for (int i = 0; i < 30; i++) {
        reed_character_move(world, named("Hero"), reed_vec3(1, 0, 0));
        run(1);
    }
    assert_near(position_of("Hero").x, 2, 0.01);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_entity_travels_and_the_model_keeps_its_bob),
        cmocka_unit_test(off_leaves_the_travel_in_the_pose_and_in_place_drops_it),
        cmocka_unit_test(turning_laps_go_round_a_square),
        cmocka_unit_test(blends_and_fades_travel_by_their_weights),
        cmocka_unit_test(the_root_may_lie_in_another_space),
        cmocka_unit_test(a_character_is_walked_until_a_wall_or_its_state_stops_it),
    };
    return RUN_TESTS(tests);
}
