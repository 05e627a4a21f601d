// The third-person template, made and played as a user would. The hero starts at [0, 0, 6], and
// walks a metre in 15 ticks.
#include "desktop.h"

#define HOLD(key, from, to) #from " key down " key "\n" #to " key up " key "\n"

#define TO_THE_TERRACE HOLD("W", 1, 235)
#define TO_THE_TOWER TO_THE_TERRACE HOLD("D", 340, 414) HOLD("D", 615, 660)
#define OFF_THE_JETTY TO_THE_TOWER HOLD("S", 680, 869) HOLD("D", 880, 1010)
#define UP_THE_RAMP OFF_THE_JETTY HOLD("W", 1100, 1145) HOLD("A", 1150, 1255) HOLD("W", 1260, 1335)
#define OVER_THE_CRATES \
    UP_THE_RAMP HOLD("S", 1350, 1425) HOLD("D", 1440, 1623) HOLD("W", 1630, 1700) \
        HOLD("Space", 1650, 1651)

typedef struct Outcome {
    const char *output;
    const ReedJsonValue *dump;
} Outcome;

static void make_project(void) {
    REED_OK("new", ".", "--template", "third-person");
}

static Outcome play(const char *input, const char *ticks) {
    test_write("input.txt", input);
    ReedProcessResult result =
        REED_OK("play", "--headless", "--ticks", ticks, "--input=input.txt", "--dump=state.json");
    assert_string_equal(result.log.data, "");
    return (Outcome){result.output.data, parse_json(test_read("state.json"))};
}

static ReedVec3 position(Outcome outcome, const char *name) {
    return json_vec3(dumped_entity(outcome.dump, name), "world_position");
}

static const char *rig_mode(Outcome outcome) {
    return json_at(dumped_entity(outcome.dump, "Camera"), "components.camera_rig.mode")
        ->string.text;
}

static void test_check_finds_nothing_wrong(void **state) {
    (void)state;
    make_project();
    assert_contains(REED_OK("check").output.data, " 0 errors, 0 warnings");
}

static void test_the_hero_climbs_the_stairs_and_picks_up_coins(void **state) {
    (void)state;
    make_project();
    Outcome outcome = play(TO_THE_TERRACE, "260");
    assert_vec3_near(position(outcome, "Hero"), reed_vec3(0, 1.5f, -9.6f), 0.4);
    assert_near(position(outcome, "Hero").y, 1.5, 0.03);
    assert_string_equal(outcome.output, "Picked up 1 of 6.\nPicked up 2 of 6.\n");
}

static void test_the_hero_pushes_a_crate(void **state) {
    (void)state;
    make_project();
    assert_vec3_near(position(play("", "130"), "Crate"), reed_vec3(-4, 0.5f, 6), 0.03);

    Outcome outcome = play(HOLD("A", 1, 120), "130");
    assert_true(position(outcome, "Crate").x < -6);
    assert_true(position(outcome, "Crate").x < position(outcome, "Hero").x);
}

static void test_the_platform_leads_to_the_tower_and_a_fall_to_the_start(void **state) {
    (void)state;
    make_project();
    assert_near(position(play(TO_THE_TOWER, "675"), "Hero").y, 3.4, 0.03);
    assert_vec3_near(position(play(OFF_THE_JETTY, "1090"), "Hero"), reed_vec3(0, 0, 6), 0.03);
}

static void test_every_coin_can_be_reached(void **state) {
    (void)state;
    make_project();
    assert_contains(play(OVER_THE_CRATES, "1720").output,
                    "Picked up 5 of 6.\nPicked up 6 of 6.\nThat was the last one.");
}

static void test_v_steps_through_the_camera_modes(void **state) {
    (void)state;
    make_project();
    const char *input = HOLD("V", 5, 6) HOLD("V", 15, 16) HOLD("D", 20, 80) HOLD("V", 95, 96);

    Outcome outcome = play(input, "10");
    assert_vec3_near(position(outcome, "Camera"), reed_vec3(0, 1.45f, 6), 0.03);
    assert_false(json_at(dumped_entity(outcome.dump, "Head"), "active")->boolean);

    outcome = play(input, "90");
    assert_vec3_near(position(outcome, "Camera"), reed_vec3(6, 1.45f, 6), 0.03);
    assert_vec3_near(position(outcome, "Hero"), reed_vec3(0, 0, 6), 0.03);

    outcome = play(input, "100");
    assert_string_equal(rig_mode(outcome), "third_person");
    assert_true(json_at(dumped_entity(outcome.dump, "Head"), "active")->boolean);
}

/// The window's title tells the test how far the game has come, however slowly that runs.
#define WITNESS \
    "function Witness:update()\n" \
    "  local camera = reed.camera.current()\n" \
    "  reed.window.set_title(('found %d, %s, %s'):format(reed.find('hero').collector.found,\n" \
    "    camera.transform.forward.x > 0.05 and 'turned' or 'straight', camera.camera_rig.mode))\n" \
    "end"

static bool has_title(const char *window, const char *part) {
    return strstr(XDOTOOL("getwindowname", window), part);
}

static void test_it_plays_in_a_real_window(void **state) {
    (void)state;
    desktop_start();
    make_project();
    test_write("scripts/witness.lua", "local Witness = reed.system('witness')\n" WITNESS);
    const char *window = DESKTOP_RUN("play", "--size=160x90", "--set=render.shadow_size=256",
                                     "--set=render.quality=low", "--dump=state.json");

    XDOTOOL("keydown", "w");
    WAIT_UNTIL(has_title(window, "found 2"));
    XDOTOOL("keyup", "w", "key", "v");
    WAIT_UNTIL(has_title(window, "straight, first_person"));
    WAIT_UNTIL(XDOTOOL("mousemove_relative", "10", "0") && has_title(window, "turned"));

    XDOTOOL("key", "Escape");
    assert_contains(assert_status(desktop_finish(true), 0).output.data, "Picked up 2 of 6.");
    Outcome outcome = {.dump = parse_json(test_read("state.json"))};
    assert_near(position(outcome, "Hero").y, 1.5, 0.03);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_check_finds_nothing_wrong),
        cmocka_unit_test(test_the_hero_climbs_the_stairs_and_picks_up_coins),
        cmocka_unit_test(test_the_hero_pushes_a_crate),
        cmocka_unit_test(test_the_platform_leads_to_the_tower_and_a_fall_to_the_start),
        cmocka_unit_test(test_every_coin_can_be_reached),
        cmocka_unit_test(test_v_steps_through_the_camera_modes),
        cmocka_unit_test(test_it_plays_in_a_real_window),
    };
    return RUN_TESTS(tests);
}
