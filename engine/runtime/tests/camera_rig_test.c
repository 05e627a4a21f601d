// The three modes of a rig, and its use of the mouse.
#include "stage.h"

/// A player at the origin, and a rig that turns by a tenth of a degree for each pixel.
#define YARD(camera, rig) \
    "{'components': {'transform': {'position': [0, -0.5, 0]}, 'collider': {'size': [99, 1, " \
    "99]}}}," \
    "{'id': 'hero', 'components': {'character': {'player': true, 'acceleration': 1e6}}}," \
    "{'id': 'camera', 'components': {'camera': {" camera "}, " \
    "'camera_rig': {'target': 'hero', 'height': 1.5, 'sensitivity': 0.1, " rig "}}}"

#define THIRD_PERSON "'mode': 'third_person'"

/// Its face is at z = 3.
#define WALL(collider) \
    ",{'components': {'transform': {'position': [0, 0, 3.05]}, " \
    "'collider': {'size': [99, 99, 0.1]" collider "}}}"

/// A character rests a little above the ground.
#define SKIN 0.03

static ReedVec3 forward(const ReedRenderChanges *frame) {
    return reed_quat_rotate(frame->camera.rotation, reed_vec3(0, 0, -1));
}

static void hold(const char *key, int ticks) {
    stage_key(key, true);
    stage_ticks(ticks);
    stage_key(key, false);
    stage_ticks(1);
}

static ReedCameraRig *rig(ReedWorld *world) {
    return REED_WRITE(world, stage_find("camera"), ReedCameraRig);
}

static void test_a_free_camera_flies_where_it_looks(void **state) {
    (void)state;
    stage_open(YARD("", "'speed': 2"));
    stage_mouse(900, -300);
    hold("W", 60);
    assert_vec3_near(stage_position("camera"), reed_vec3(sqrtf(3), 1, 0), 1e-3);

    stage_key("Left Shift", true);
    hold("E", 30);
    assert_vec3_near(stage_position("camera"), reed_vec3(sqrtf(3), 5, 0), 1e-3);
}

static void test_a_followed_character_walks_where_the_camera_looks(void **state) {
    (void)state;
    stage_open(YARD("", "'mode': 'first_person'"));
    stage_mouse(900, 400);
    hold("W", 60);
    assert_vec3_near(stage_position("hero"), reed_vec3(4, 0, 0), SKIN);
    assert_vec3_near(stage_position("camera"), reed_vec3(4, 1.5f, 0), SKIN);
}

static void test_third_person_circles_its_target_within_the_pitch_limits(void **state) {
    (void)state;
    stage_open(YARD("", THIRD_PERSON ", 'distance': 4, 'min_pitch': -30, 'max_pitch': 10"));
    assert_vec3_near(stage_position("camera"), reed_vec3(0, 1.5f, 4), SKIN);

    stage_mouse(-900, 5000);
    stage_ticks(1);
    assert_vec3_near(stage_position("camera"), reed_vec3(2 * sqrtf(3), 3.5f, 0), SKIN);

    stage_mouse(0, -5000);
    assert_near(forward(stage_frame(TICK)).y, sinf(reed_radians(10)), 1e-4);
}

static void test_modes_switch_in_play(void **state) {
    (void)state;
    ReedWorld *world = reed_game_world(stage_open(YARD("", THIRD_PERSON)));
    stage_mouse(900, 0);
    assert_vec3_near(stage_frame(TICK)->camera.position, reed_vec3(-5, 1.5f, 0), SKIN);

    rig(world)->mode = REED_RIG_FIRST_PERSON;
    assert_vec3_near(stage_frame(TICK / 2)->camera.position, reed_vec3(0, 1.5f, 0), SKIN);

    // With no camera following it, the hero's forward is -Z again.
    rig(world)->mode = REED_RIG_FREE;
    hold("W", 60);
    assert_vec3_near(stage_position("camera"), reed_vec3(6, 1.5f, 0), SKIN);
    assert_vec3_near(stage_position("hero"), reed_vec3(0, 0, -4), SKIN);

    rig(world)->mode = REED_RIG_THIRD_PERSON;
    assert_vec3_near(stage_frame(TICK / 2)->camera.position, reed_vec3(-5, 1.5f, -4), SKIN);
}

static void test_either_of_camera_and_target_can_be_destroyed(void **state) {
    (void)state;
    ReedWorld *world = reed_game_world(stage_open(YARD("", THIRD_PERSON)));
    reed_entity_destroy(world, stage_find("hero"));
    assert_vec3_near(stage_frame(3 * TICK)->camera.position, reed_vec3(0, 1.5f, 5), SKIN);

    world = reed_game_world(stage_open(YARD("", THIRD_PERSON)));
    stage_mouse(300, 0);
    stage_ticks(1);
    assert_near(REED_GET(world, stage_find("hero"), ReedCharacter)->view_yaw, -30, 1e-3);
    reed_entity_destroy(world, stage_find("camera"));
    stage_ticks(1);
    assert_near(REED_GET(world, stage_find("hero"), ReedCharacter)->view_yaw, 0, 0);
}

static void test_third_person_stops_at_a_wall_but_not_at_a_trigger(void **state) {
    (void)state;
    stage_open(YARD("", THIRD_PERSON ", 'recovery': 0") WALL(""));
    assert_near(stage_position("camera").z, 2.8, 0.01);
    hold("W", 60);
    assert_near(stage_position("camera").z, 1, SKIN);

    stage_open(YARD("", THIRD_PERSON) WALL(", 'trigger': true"));
    assert_near(stage_position("camera").z, 5, 1e-3);
}

static void test_third_person_heeds_only_its_layers(void **state) {
    (void)state;
    stage_open(YARD("", THIRD_PERSON ", 'layers': ['default']") WALL(", 'layer': 'hedge'"));
    assert_near(stage_position("camera").z, 5, 1e-3);

    stage_open(YARD("", THIRD_PERSON ", 'layers': ['sky', 'hedge']") WALL(", 'layer': 'hedge'"));
    assert_near(stage_position("camera").z, 2.8, 0.01);
}

static void test_third_person_eases_back_out_but_jumps_in(void **state) {
    (void)state;
    stage_open(YARD("", THIRD_PERSON ", 'recovery': 0.5") WALL(""));

    // Turned away from the wall, it makes up nine tenths of its 2.2 m in each half second.
    stage_mouse(1800, 0);
    stage_ticks(30);
    assert_near(stage_position("camera").z, -5 + 0.22, 0.002);
    stage_ticks(30);
    assert_near(stage_position("camera").z, -5 + 0.022, 0.002);

    stage_mouse(1800, 0);
    assert_near(stage_frame(TICK / 4)->camera.position.z, 2.8, 0.01);
}

static void test_easing_out_is_even_between_ticks(void **state) {
    (void)state;
    stage_open(YARD("", THIRD_PERSON) WALL(""));
    stage_mouse(1800, 0);

    float last = stage_frame(2 * TICK)->camera.position.z;
    for (int i = 0; i < 12; i++) {
        float next = stage_frame(TICK / 4)->camera.position.z;
        assert_near(last - next, 0.03, 0.006);
        last = next;
    }
}

static void test_the_near_plane_stays_out_of_wall_and_ground_in_every_frame(void **state) {
    (void)state;
    stage_open(YARD("'fov': 90, 'near': 0.3", THIRD_PERSON) WALL(""));

    // Most of these frames have no tick before them.
    float nearest = INFINITY;
    for (int i = 0; i < 400; i++) {
        stage_key("S", i < 100);
        stage_mouse(i < 100 ? 0 : 47, i < 100 ? 0 : 40 * sinf((float)i / 9));
        ReedRenderCamera camera = stage_frame(TICK / 4)->camera;

        for (int corner = 0; corner < 4; corner++) {
            ReedVec3 own = {corner & 1 ? 0.4f : -0.4f, corner & 2 ? 0.3f : -0.3f, -0.3f};
            ReedVec3 point = reed_vec3_add(camera.position, reed_quat_rotate(camera.rotation, own));
            nearest = fminf(nearest, fminf(3 - point.z, point.y));
        }
    }
    assert_true(nearest > 0 && nearest < 0.2f);
}

static void test_mouse_look_shows_in_the_next_frame_and_counts_once(void **state) {
    (void)state;
    const char *scenes[] = {YARD("", "'mode': 'free'"), YARD("", "'mode': 'first_person'"),
                            YARD("", THIRD_PERSON)};
    for (size_t i = 0; i < REED_COUNT(scenes); i++) {
        ReedWorld *world = reed_game_world(stage_open(scenes[i]));
        stage_frame(TICK / 4);
        uint64_t ticks = reed_world_tick_count(world);

        stage_mouse(900, 0);
        assert_vec3_near(forward(stage_frame(TICK / 4)), reed_vec3(1, 0, 0), 1e-4);
        assert_int_equal(reed_world_tick_count(world), ticks);

        assert_vec3_near(forward(stage_frame(TICK)), reed_vec3(1, 0, 0), 1e-4);
        assert_int_equal(reed_world_tick_count(world), ticks + 1);
    }
}

static void test_escape_frees_the_mouse_and_a_click_takes_it(void **state) {
    (void)state;
    ReedInput *input = reed_game_input(stage_open(YARD("", THIRD_PERSON)));
    assert_true(reed_input_mouse_captured(input));

    hold("Escape", 1);
    assert_false(reed_input_mouse_captured(input));
    stage_mouse(900, 0);
    assert_vec3_near(forward(stage_frame(2 * TICK)), reed_vec3(0, 0, -1), 1e-4);

    stage_button(REED_MOUSE_LEFT, true);
    stage_ticks(1);
    assert_true(reed_input_mouse_captured(input));
}

static void test_without_capture_only_a_right_drag_looks(void **state) {
    (void)state;
    stage_open(YARD("", "'capture_mouse': false, 'invert_y': true"));
    stage_mouse(900, 0);
    assert_vec3_near(forward(stage_frame(TICK)), reed_vec3(0, 0, -1), 1e-4);

    stage_button(REED_MOUSE_RIGHT, true);
    stage_mouse(0, 300);
    assert_vec3_near(forward(stage_frame(TICK)), reed_vec3(0, 0.5f, -sqrtf(0.75f)), 1e-4);
}

static void test_the_stick_looks_while_time_is_stopped(void **state) {
    (void)state;
    write_project(YARD("", THIRD_PERSON));
    test_write("scripts/pause.lua", "reed.time.scale = 0");
    test_write("input.txt", "1 action axis look_x 1\n");

    // Half a second at 180 degrees a second.
    ReedProcessResult result =
        REED_OK("play", "--headless", "--ticks=30", "--input=input.txt", "--dump=state.json");
    assert_string_equal(result.log.data, "");
    const ReedJsonValue *dump = parse_json(test_read("state.json"));
    assert_vec3_near(json_vec3(dump, "entities.2.world_position"), reed_vec3(-5, 1.5f, 0), SKIN);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_a_free_camera_flies_where_it_looks),
        cmocka_unit_test(test_a_followed_character_walks_where_the_camera_looks),
        cmocka_unit_test(test_third_person_circles_its_target_within_the_pitch_limits),
        cmocka_unit_test(test_modes_switch_in_play),
        cmocka_unit_test(test_either_of_camera_and_target_can_be_destroyed),
        cmocka_unit_test(test_third_person_stops_at_a_wall_but_not_at_a_trigger),
        cmocka_unit_test(test_third_person_heeds_only_its_layers),
        cmocka_unit_test(test_third_person_eases_back_out_but_jumps_in),
        cmocka_unit_test(test_easing_out_is_even_between_ticks),
        cmocka_unit_test(test_the_near_plane_stays_out_of_wall_and_ground_in_every_frame),
        cmocka_unit_test(test_mouse_look_shows_in_the_next_frame_and_counts_once),
        cmocka_unit_test(test_escape_frees_the_mouse_and_a_click_takes_it),
        cmocka_unit_test(test_without_capture_only_a_right_drag_looks),
        cmocka_unit_test(test_the_stick_looks_while_time_is_stopped),
    };
    return RUN_TESTS(tests);
}
