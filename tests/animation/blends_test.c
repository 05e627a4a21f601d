// Blends, blend spaces and layers.
#include "theatre.h"

#include <reed/hash.h>

static void set(const char *parameter, float value) {
    reed_animator_set_number(THE_PUPPET, parameter, value);
}

/// The degrees by which a bone is turned about +Z in the world.
static float roll(const char *name) {
    ReedVec3 x = reed_quat_rotate(bone(name).rotation, reed_vec3(1, 0, 0));
    return reed_degrees(atan2f(x.y, x.x));
}

static void weights_are_shares_of_their_sum(void **state) {
    (void)state;
    theatre_open_machine("'parameters': {'w': {'value': 1}}, 'states': {'a': {'clips': ["
                         "{'clip': 'east'}, {'clip': 'north', 'weight': 3},"
                         "{'clip': 'out', 'weight': 2, 'parameter': 'w'}]}}",
                         "'parameters': {'w': 2}");
    assert_marker(0.125f, 0.375f, 0.5f);
    set("w", -1);
    run(1);
    assert_marker(0.25f, 0.75f, 0);
}

static void rotations_blend_the_short_way_round(void **state) {
    (void)state;
    static const Keys keys[] = {{"left", 0, "rotation", "0", "0 0 0.98480775 0.17364818"},
                                {"right", 0, "rotation", "0", "0 0 -0.98480775 0.17364818"},
                                {0}};
    write_model("dial.gltf", "{'name': 'dial'}", "0", keys);
    theatre_open_with("", ACTOR("Puppet", "dial.gltf", "'clip': 'left'", ""));
    reed_animator_cross_fade(THE_PUPPET, "right", 1);
    run(15);

    // From 160 degrees to 200: the direction of the weighted sum of the two quaternions.
    float half = atan2f(sinf(reed_radians(80)), (0.75f - 0.25f) * cosf(reed_radians(80)));
    assert_near(roll("dial"), 2 * reed_degrees(half), 0.01);
}

static void a_line_blends_neighbours_in_phase(void **state) {
    (void)state;
    theatre_open_machine("'parameters': {'v': {}}, 'states': {'a': {'x': 'v', 'clips': ["
                         "{'clip': 'z', 'x': 6, 'speed': 2, 'offset': 0.5}, {'clip': 'x', 'x': 0},"
                         "{'clip': 'y', 'x': 2}]}}",
                         "");
    set("v", 1);
    run(45);
    assert_near(animator()->time, 0.75, CLOSE);
    assert_marker(0.25f, 0.25f, 0);

    set("v", 5);
    run(30);
    assert_marker(0, 0.25f * 0.75f, 0.75f * 0.25f);
    set("v", 99);
    run(6);
    assert_marker(0, 0, 0.3f);
    set("v", -99);
    run(6);
    assert_marker(0.9f, 0, 0);
}

static void a_plane_is_exact_at_its_clips_and_smooth_between(void **state) {
    (void)state;
    theatre_open_machine("'parameters': {'u': {}, 'v': {}}, 'states': {'a': {'x': 'u', 'y': 'v', "
                         "'clips': [{'clip': 'out'}, {'clip': 'east', 'x': 2},"
                         "{'clip': 'west', 'x': -2}, {'clip': 'north', 'y': 2}]}}",
                         "");
    static const float cases[][5] = {{0, 0, 0, 0, 1},
                                     {2, 0, 1, 0, 0},
                                     {-9, 0, -1, 0, 0},
                                     {0.5f, 0, 0.25f, 0, 0.75f},
                                     {0, 1, 0, 0.5f, 0.5f},
                                     {2, 2, 0.5f, 0.5f, 0},
                                     {1, 1, 1.f / 3, 1.f / 3, 1.f / 3}};
    for (size_t i = 0; i < REED_COUNT(cases); i++) {
        set("u", cases[i][0]);
        set("v", cases[i][1]);
        run(1);
        assert_marker(cases[i][2], cases[i][3], cases[i][4]);
    }

    ReedRandom random = {7};
    for (int i = 0; i < 200; i++) {
        ReedVec2 point = {reed_random_range(&random, -4, 4), reed_random_range(&random, -4, 4)};
        ReedVec3 ends[2];
        for (int end = 0; end < 2; end++) {
            set("u", point.x + 0.01f * (float)end);
            set("v", point.y + 0.01f * (float)end);
            run(1);
            ends[end] = bone("marker").position;
        }
        assert_vec3_near(ends[0], ends[1], 0.02);
    }
}

static void a_smoothed_parameter_closes_in_exponentially(void **state) {
    (void)state;
    theatre_open_machine("'parameters': {'v': {'smoothing': 0.25}}, 'states': {'a': {'x': 'v', "
                         "'clips': [{'clip': 'out'}, {'clip': 'east', 'x': 1}]}}",
                         "");
    run(1);
    set("v", 1);
    run(30);
    assert_marker(1 - expf(-2), 0, expf(-2));
    assert_near(reed_animator_get_number(THE_PUPPET, "v"), 1, 0);
}

static void a_mask_covers_a_bone_and_those_below(void **state) {
    (void)state;
    theatre_open_machine("'states': {'a': {'clip': 'raise'}}, 'layers': [{'name': 'top', "
                         "'mask': {'hips': 1, 'leg': 0.5}, 'states': {'b': {'clip': 'bend', "
                         "'loop': false}}}]",
                         "");
    run(60);
    assert_near(roll("spine"), 90, 0.01);
    assert_near(roll("leg"), 45, 0.01);

    // The layer's clip says nothing of the arm, which keeps what the base gave it.
    assert_bone("hand", -0.5f, 2, 0);

    reed_animator_set_layer_weight(THE_PUPPET, "top", 0.5f);
    run(1);
    assert_near(roll("spine"), 45, 0.01);

    // The marker is outside the mask.
    PLAY("east", .layer = reed_name("top"));
    assert_marker(0, 1, 0);
    assert_near(roll("spine"), 0, 0.01);
}

static void layers_stack_and_fade_to_what_is_below(void **state) {
    (void)state;
    theatre_open_machine("'states': {'a': {'clip': 'east'}}, 'layers': ["
                         "{'name': 'one', 'weight': 0.5, 'states': {'b': {'clip': 'north'}}},"
                         "{'name': 'two', 'weight': 0.2, 'start': 'c', 'states': {'c': {'clip': "
                         "'out'}, 'none': {}}}]",
                         "");
    assert_marker(0.4f, 0.4f, 0.2f);
    PLAY("none", .fade = 1, .layer = reed_name("two"));
    run(30);
    assert_marker(0.45f, 0.45f, 0.1f);
    assert_string_equal(playing("two"), "none");
}

static void an_additive_layer_adds_the_change_from_its_first_frame(void **state) {
    (void)state;
    theatre_open_machine(
        "'states': {'a': {'clip': 'bend'}}, 'layers': ["
        "{'name': 'more', 'additive': true, 'states': {'b': {'clip': 'bend'}}},"
        "{'name': 'put', 'states': {'c': {'clip': 'out'}}},"
        "{'name': 'slide', 'additive': true, 'weight': 0.5, 'states': {'d': {'clip': 'x'}}},"
        "{'name': 'face', 'weight': 0.5, 'states': {'e': {'clip': 'grin'}}},"
        "{'name': 'wider', 'additive': true, 'states': {'f': {'clip': 'grin'}}},"
        "{'name': 'still', 'additive': true, 'states': {'g': {'clip': 'raise'}}}]",
        "");
    run(20);
    assert_near(roll("spine"), 60, 0.01);
    assert_near(roll("arm"), 60, 0.01);
    assert_marker(1.f / 6, 0, 1);
    assert_near(reed_animator_get_morph(THE_PUPPET, "smile"), 0.5, CLOSE);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(weights_are_shares_of_their_sum),
        cmocka_unit_test(rotations_blend_the_short_way_round),
        cmocka_unit_test(a_line_blends_neighbours_in_phase),
        cmocka_unit_test(a_plane_is_exact_at_its_clips_and_smooth_between),
        cmocka_unit_test(a_smoothed_parameter_closes_in_exponentially),
        cmocka_unit_test(a_mask_covers_a_bone_and_those_below),
        cmocka_unit_test(layers_stack_and_fade_to_what_is_below),
        cmocka_unit_test(an_additive_layer_adds_the_change_from_its_first_frame),
    };
    return RUN_TESTS(tests);
}
