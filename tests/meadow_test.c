// The sample game, played through the real program with scripted input.
#include "program.h"

#include <stdlib.h>

#define MEADOW REED_SOURCE_FOLDER "/samples/meadow"

/// The first level is under way by tick 60.
#define NEW_GAME "10 click Play\n"
#define TAP(tick, key) #tick " key down " key "\n" #tick " key up " key "\n"
#define PRESS(tick, button) #tick " gamepad down " button "\n" #tick " gamepad up " button "\n"

/// More than the walkthrough takes. It quits by itself, so this only ends a run that has gone
/// wrong.
#define WHOLE_GAME_TICKS 9000

typedef const ReedJsonValue *Dump;

static Dump play_in(const char *project, const char *input, int ticks) {
    test_write("input.txt", input);
    ReedProcessResult result =
        REED_OK("play", project, "--headless", test_format("--ticks=%d", ticks),
                "--input=input.txt", "--save-dir=saves", "--dump=state.json");
    assert_null(strstr(result.log.data, "warning"));
    return parse_json(test_read("state.json"));
}

/// The runs of one test share their saved game and settings.
static Dump play(const char *input, int ticks) {
    return play_in(MEADOW, input, ticks);
}

static const ReedJsonValue *field(Dump dump, const char *name, const char *path) {
    return json_at(dumped_entity(dump, name), test_format("components.%s", path));
}

static double number(Dump dump, const char *name, const char *path) {
    return field(dump, name, path)->number;
}

static const char *text(Dump dump, const char *name, const char *path) {
    return field(dump, name, path)->string.text;
}

static ReedVec3 position(Dump dump, const char *name) {
    return json_vec3(dumped_entity(dump, name), "world_position");
}

static bool is_active(Dump dump, const char *name) {
    return json_at(dumped_entity(dump, name), "active")->boolean;
}

/// Boars have a "Body" too.
static const char *hero_state(Dump dump) {
    const ReedJsonValue *entities = json_at(dump, "entities");
    const ReedJsonValue *entity = dumped_entity(dump, "Hero");
    while (strcmp(json_at(entity, "name")->string.text, "Body") != 0) {
        assert_true(++entity < entities->items + entities->count);
    }
    return json_at(entity, "components.animator.state")->string.text;
}

static const char *walkthrough(void) {
    return test_read(MEADOW "/walkthrough/input.txt").text;
}

static void assert_wins(const char *input) {
    Dump dump = play(input, WHOLE_GAME_TICKS);
    assert_string_equal(text(dump, "Level", "level.title"), "level.dusk");
    assert_string_equal(text(dump, "Level", "level.outcome"), "won");
    assert_int_equal(number(dump, "Level", "level.sparks"), 8);
    assert_string_equal(text(dump, "Heading", "ui_text.key"), "won.heading");
    assert_string_equal(hero_state(dump), "cheer");
    assert_true(json_at(dump, "tick")->number < WHOLE_GAME_TICKS);
}

static void test_check_finds_nothing_wrong(void **state) {
    (void)state;
    assert_contains(REED_OK("check", MEADOW).output.data, " 0 errors, 0 warnings");
}

/// If this fails and the next passes, record the walkthrough again, as docs/meadow.md says.
static void test_the_walkthrough_wins_and_leaves_nothing_to_continue(void **state) {
    (void)state;
    assert_wins(walkthrough());
    assert_false(is_active(play("", 1), "Continue"));
}

static void test_a_fresh_recording_wins(void **state) {
    (void)state;
    assert_wins(
        REED_OK("play", MEADOW, "--headless", "--scene=walkthrough/record.scene.json").output.data);
}

static void test_continue_goes_to_the_level_that_was_reached(void **state) {
    (void)state;
    assert_false(is_active(play("", 1), "Continue"));

    const char *input = walkthrough();
    int tick = (int)strtol(strstr(input, "# dusk\n") + strlen("# dusk\n"), NULL, 10);
    double seconds = number(play(input, tick), "Level", "level.seconds");

    Dump dump = play("10 click Continue\n", 60);
    assert_string_equal(text(dump, "Level", "level.title"), "level.dusk");
    assert_near(number(dump, "Level", "level.seconds"), seconds, 1);

    dump = play(NEW_GAME, 60);
    assert_string_equal(text(dump, "Level", "level.title"), "level.morning");
    assert_near(number(dump, "Level", "level.seconds"), 0, 1);
}

static void test_pausing_stops_the_game_until_it_is_resumed(void **state) {
    (void)state;
    const char *input = NEW_GAME "60 key down W\n" TAP(90, "Escape") "200 click Resume\n";
    Dump early = play(input, 91);
    Dump late = play(input, 199);
    assert_string_equal(text(late, "Heading", "ui_text.key"), "pause.heading");
    assert_vec3_near(position(late, "Hero"), position(early, "Hero"), 0);
    assert_vec3_near(position(late, "Boar"), position(early, "Boar"), 0);

    Dump resumed = play(input, 230);
    assert_near(reed_vec3_distance(position(resumed, "Hero"), position(late, "Hero")), 2, 0.3);
}

static void test_three_soakings_lose_and_the_level_can_be_tried_again(void **state) {
    (void)state;
    const char *input = NEW_GAME "60 key down W\n60 mouse delta 60 0\n900 key up W\n";
    Dump dump = play(input, 900);
    assert_string_equal(text(dump, "Level", "level.outcome"), "lost");
    assert_string_equal(text(dump, "Heading", "ui_text.key"), "lost.heading");
    assert_int_equal(number(dump, "Hero", "hero.hearts"), 0);

    dump = play(test_format("%s901 click Retry\n", input), 920);
    assert_string_equal(text(dump, "Level", "level.outcome"), "playing");
    assert_int_equal(number(dump, "Hero", "hero.hearts"), 3);

    dump = play(test_format("%s901 click Leave\n", input), 920);
    assert_true(is_active(dump, "Continue"));
}

static void test_options_are_kept_for_the_next_run(void **state) {
    (void)state;
    play("10 click Options\n20 click Music\n30 click Sensitivity\n40 click Fullscreen\n"
         "50 click Language\n60 click Español\n65 click Quality\n70 click Back\n",
         80);

    // A slider is clicked in its middle.
    Dump dump = play("10 click Options\n", 20);
    assert_near(number(dump, "Master", "ui_slider.value"), 1, 1e-6);
    assert_near(number(dump, "Music", "ui_slider.value"), 0.5, 1e-6);
    assert_true(field(dump, "Fullscreen", "ui_toggle.on")->boolean);
    assert_int_equal(number(dump, "Language", "ui_dropdown.selected"), 2);
    assert_int_equal(number(dump, "Quality", "ui_slider.value"), 3);
    assert_near(number(play(NEW_GAME, 60), "Camera", "camera_rig.sensitivity"), 0.15 * 1.6, 1e-6);
}

static void test_a_gamepad_alone_starts_walks_jumps_and_pauses(void **state) {
    (void)state;
    const char *input = PRESS(10, "a") "60 gamepad axis lefty -1\n" PRESS(100, "a")
        PRESS(160, "start") PRESS(170, "dpdown") PRESS(180, "a") PRESS(190, "b");

    assert_string_equal(hero_state(play(input, 95)), "move");
    assert_string_equal(hero_state(play(input, 110)), "jump");
    assert_true(is_active(play(input, 185), "Options panel"));
    assert_true(is_active(play(input, 195), "Resume"));
}

#define PREFAB(name, components) \
    "{'prefab': 'prefabs/" name ".prefab.json', 'components': {" components "}},"
#define AT(x, y, z) "'transform': {'position': [" #x ", " #y ", " #z "]}"

/// Makes the test's folder a copy of the game that starts on a lawn one metre up. The hero is at
/// its middle, and W walks towards -Z.
static void make_lawn(const char *entities) {
    assert_status(RUN("cp", "-r", MEADOW "/assets", MEADOW "/prefabs", MEADOW "/scripts",
                      MEADOW "/scenes", MEADOW "/translations", MEADOW "/reed.json", "."),
                  0);
    const char *lawn = PREFAB("level", "'level': {'music': 'assets/music/dusk.ogg'}")
        PREFAB("hero", AT(0, 1, 0)) "{'components': {'collider': {'size': [99, 2, 99]}}},";
    test_write("scenes/title.scene.json",
               json(test_format("{'format': 1, 'entities': [%s%s]}", lawn, entities)));
}

static void test_a_boar_hurts_a_hero_in_its_range_and_a_heart_heals(void **state) {
    (void)state;
    make_lawn(PREFAB("boar", AT(0, 1, -12)) PREFAB("heart", AT(0, 1.8, 6)));
    assert_int_equal(number(play_in(".", "", 300), "Hero", "hero.hearts"), 3);

    const char *input = "1 key down W\n75 key up W\n260 key down S\n";
    assert_int_equal(number(play_in(".", input, 250), "Hero", "hero.hearts"), 2);
    assert_int_equal(number(play_in(".", input, 420), "Hero", "hero.hearts"), 3);
}

static void test_landing_on_a_boar_makes_it_dizzy(void **state) {
    (void)state;
    make_lawn(PREFAB("boar", AT(0, 1, -1.9)));
    Dump dump = play_in(".", "1 key down W\n" TAP(4, "Space") "28 key up W\n", 50);
    assert_true(position(dump, "Hero").y > 2.5f);
    assert_contains(test_read("state.json").text, "\"dizzy\"");
}

static void test_a_crate_that_is_pushed_too_far_comes_back(void **state) {
    (void)state;
    make_lawn(PREFAB("crate", AT(0, 1.55, -2) ", 'crate': {'range': 3}"));
    Dump dump = play_in(".", "1 key down W\n", 90);
    assert_true(position(dump, "Crate").z < -3);
    assert_string_equal(hero_state(dump), "push");

    assert_vec3_near(position(play_in(".", "1 key down W\n", 240), "Crate"),
                     reed_vec3(0, 1.55f, -2), 0.1);
}

static void test_a_plate_keeps_its_crate_and_opens_its_gate(void **state) {
    (void)state;
    make_lawn(PREFAB("crate", AT(0, 1.55, -2)) PREFAB(
        "gate", AT(9, 1, 0) ", 'gate': {'plates': ['plate']}") "{'id': 'plate', 'prefab': "
                                                               "'prefabs/plate.prefab.json', "
                                                               "'components': {" AT(0.4, 1,
                                                                                    -5) "}}");
    assert_near(position(play_in(".", "1 key down W\n", 60), "Bars").y, 1, 1e-3);

    Dump dump = play_in(".", "1 key down W\n", 300);
    assert_vec3_near(position(dump, "Crate"), reed_vec3(0.4f, 1.55f, -5), 0.01);
    assert_true(position(dump, "Bars").y < -3);
}

static void test_the_seesaw_bears_the_hero_only_with_a_crate_in_its_pan(void **state) {
    (void)state;
    const char *from_the_side =
        "1 key down D\n" TAP(1, "Space") "22 key up D\n50 key down W\n135 key up W\n";

    // The plank's far end rests 1.8 m above the lawn.
    make_lawn(PREFAB("seesaw", AT(1.2, 1, -2)));
    assert_true(position(play_in(".", from_the_side, 160), "Hero").y < 1.5f);

    make_lawn(PREFAB("seesaw", AT(1.2, 1, -2)) PREFAB("crate", AT(1.2, 1.75, 2.8)));
    assert_near(position(play_in(".", from_the_side, 160), "Hero").y, 2.8, 0.15);
}

static void test_a_beacon_waits_for_every_spark(void **state) {
    (void)state;
    make_lawn(PREFAB("beacon", AT(0, 1, -5)) PREFAB("spark", AT(9, 2, 0)));
    Dump dump = play_in(".", "1 key down W\n", 90);
    assert_false(field(dump, "Beacon", "beacon.lit")->boolean);
    assert_string_equal(text(dump, "Words", "ui_text.key"), "hint.missing");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_check_finds_nothing_wrong),
        cmocka_unit_test(test_the_walkthrough_wins_and_leaves_nothing_to_continue),
        cmocka_unit_test(test_a_fresh_recording_wins),
        cmocka_unit_test(test_continue_goes_to_the_level_that_was_reached),
        cmocka_unit_test(test_pausing_stops_the_game_until_it_is_resumed),
        cmocka_unit_test(test_three_soakings_lose_and_the_level_can_be_tried_again),
        cmocka_unit_test(test_options_are_kept_for_the_next_run),
        cmocka_unit_test(test_a_gamepad_alone_starts_walks_jumps_and_pauses),
        cmocka_unit_test(test_a_boar_hurts_a_hero_in_its_range_and_a_heart_heals),
        cmocka_unit_test(test_landing_on_a_boar_makes_it_dizzy),
        cmocka_unit_test(test_a_crate_that_is_pushed_too_far_comes_back),
        cmocka_unit_test(test_a_plate_keeps_its_crate_and_opens_its_gate),
        cmocka_unit_test(test_the_seesaw_bears_the_hero_only_with_a_crate_in_its_pan),
        cmocka_unit_test(test_a_beacon_waits_for_every_spark),
    };
    return RUN_TESTS(tests);
}
