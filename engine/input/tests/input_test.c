#include "fixture.h"

#include <reed/hash.h>
#include <reed/input_filter.h>

#define PUSH(...) reed_input_push(input, &(ReedEvent){__VA_ARGS__})

enum {
    BUTTON_A = 0,
    TYPE_PS5 = 6
};

static void lean(uint8_t gamepad, ReedGamepadAxis axis, float value) {
    PUSH(REED_EVENT_GAMEPAD_AXIS, axis, .gamepad = gamepad, .x = value);
}

static const char *next_state(const char *action) {
    tick();
    return action_state(action);
}

static void a_held_key_is_pressed_once_and_released_once(void **state) {
    (void)state;
    start_game("");
    push_key("Space", true);
    assert_string_equal(action_state("jump"), "");
    assert_string_equal(next_state("jump"), "dp");
    assert_true(reed_input_key_pressed(input, "space", NULL));

    PUSH(REED_EVENT_KEY_REPEAT, reed_key_from_name("Space"), true);
    assert_string_equal(next_state("jump"), "d");
    assert_true(reed_input_key_typed(input, "Space", NULL));
    assert_false(reed_input_key_pressed(input, "Space", NULL));

    push_key("Space", false);
    assert_string_equal(next_state("jump"), "r");
    assert_true(reed_input_key_released(input, "Space", NULL));
    assert_string_equal(next_state("jump"), "");
}

static void taps_between_ticks_are_each_reported_once(void **state) {
    (void)state;
    start_game("");
    for (int i = 0; i < 2; i++) {
        push_key("Space", true);
        push_key("Space", false);
    }
    assert_string_equal(next_state("jump"), "pr");
    assert_string_equal(next_state("jump"), "pr");
    assert_string_equal(next_state("jump"), "");
}

static void an_action_lasts_while_any_of_its_controls_is_held(void **state) {
    (void)state;
    start_game("");
    push_key("Space", true);
    tick();
    PUSH(REED_EVENT_GAMEPAD_BUTTON, BUTTON_A, true, 2);
    push_key("Space", false);
    assert_string_equal(next_state("jump"), "d");

    PUSH(REED_EVENT_GAMEPAD, .gamepad = 2);
    assert_string_equal(next_state("jump"), "r");
}

static void losing_the_focus_releases_everything(void **state) {
    (void)state;
    start_game("");
    push_key("W", true);
    push_key("Left Shift", true);
    PUSH(REED_EVENT_MOUSE_BUTTON, REED_MOUSE_RIGHT, true);
    lean(1, REED_GAMEPAD_RIGHT_X, 1);
    tick();
    assert_near(reed_input_axis(input, "move_y", NULL), 1, 0);

    PUSH(REED_EVENT_FOCUS_LOST);
    assert_string_equal(next_state("sprint"), "r");
    assert_near(reed_input_axis(input, "move_y", NULL), 0, 0);
    assert_near(reed_input_axis(input, "look_x", NULL), 0, 0);
    assert_true(reed_input_mouse_released(input, "right", NULL));
    assert_false(reed_input_window_focused(input));

    push_key("Left Shift", false);
    PUSH(REED_EVENT_FOCUS_GAINED);
    assert_string_equal(next_state("sprint"), "");
    assert_true(reed_input_window_focused(input));
}

static void a_diagonal_is_no_longer_than_one(void **state) {
    (void)state;
    start_game("");
    push_key("W", true);
    push_key("A", true);
    tick();
    ReedVec2 move = reed_input_vector(input, "move_x", "move_y", NULL);
    assert_near(move.x, -sqrt(0.5), 1e-6);
    assert_near(move.y, sqrt(0.5), 1e-6);
}

static void a_dead_zone_is_round_and_what_is_left_is_stretched(void **state) {
    (void)state;
    start_game("'input': {'dead_zone': 0.25, 'trigger_dead_zone': 0.5}");
    lean(1, REED_GAMEPAD_LEFT_X, 0.15f);
    lean(1, REED_GAMEPAD_LEFT_Y, -0.15f);
    tick();
    assert_near(reed_input_axis(input, "move_x", NULL), 0, 0);

    // A lean of 0.5 is a third of the way from the dead zone to the rim.
    lean(1, REED_GAMEPAD_LEFT_X, 0.3f);
    lean(1, REED_GAMEPAD_LEFT_Y, -0.4f);
    lean(1, REED_GAMEPAD_LEFT_TRIGGER, 0.75f);
    tick();
    assert_near(reed_input_axis(input, "move_x", NULL), 0.6 / 3, 1e-6);
    assert_near(reed_input_axis(input, "move_y", NULL), 0.8 / 3, 1e-6);
    assert_near(reed_input_gamepad_axis(input, "lefty", 1, NULL), -0.8 / 3, 1e-6);
    assert_near(reed_input_gamepad_axis(input, "lefty", 2, NULL), 0, 0);
    assert_near(reed_input_gamepad_axis(input, "lefttrigger", 0, NULL), 0.5, 1e-6);

    reed_input_set_dead_zone(input, 0);
    assert_near(reed_input_axis(input, "move_x", NULL), 0.3, 1e-6);
}

static void a_trigger_that_trembles_is_one_press(void **state) {
    (void)state;
    start_game("'input': {'actions': {'fire': ['gamepad righttrigger']}}");
    static const float pulls[] = {0.49f, 0.51f, 0.49f, 0.51f, 0.3f};
    static const char *const states[] = {"", "dp", "d", "d", "r"};
    for (size_t i = 0; i < REED_COUNT(pulls); i++) {
        lean(1, REED_GAMEPAD_RIGHT_TRIGGER, pulls[i]);
        assert_string_equal(next_state("fire"), states[i]);
    }
}

static void gamepads_are_told_apart(void **state) {
    (void)state;
    start_game("'input': {'actions': {'one': ['gamepad 1 a'], 'two': ['Gamepad  2 A']}}");
    PUSH(REED_EVENT_GAMEPAD, TYPE_PS5, true, 2);
    PUSH(REED_EVENT_GAMEPAD_BUTTON, BUTTON_A, true, 2);
    assert_string_equal(next_state("one"), "");
    assert_string_equal(action_state("two"), "dp");
    assert_true(reed_input_gamepad_added(input, 2) && reed_input_gamepad_connected(input, 0));
    assert_false(reed_input_gamepad_connected(input, 1));
    assert_string_equal(reed_input_gamepad_type(input, 2), "ps5");
    assert_true(reed_input_gamepad_pressed(input, "a", 0, NULL));

    PUSH(REED_EVENT_GAMEPAD, .gamepad = 2);
    tick();
    assert_true(reed_input_gamepad_removed(input, 0) && !reed_input_gamepad_added(input, 0));
    assert_true(reed_input_gamepad_released(input, "a", 2, NULL));
    assert_null(reed_input_gamepad_type(input, 2));
}

static void motion_can_be_peeked_at_and_is_given_once(void **state) {
    (void)state;
    start_game("'input': {'axes': {'zoom': {'negative': ['mouse wheel down']}}}");
    for (int i = 1; i <= 1000; i++) {
        PUSH(REED_EVENT_MOUSE_POSITION, .x = (float)i, .y = 7);
        PUSH(REED_EVENT_MOUSE_MOVE, .x = 1, .y = -2);
    }
    PUSH(REED_EVENT_MOUSE_WHEEL, .y = -2);
    assert_near(reed_input_peek_mouse_delta(input).y, -2000, 0);
    assert_near(reed_input_mouse_delta(input).y, 0, 0);

    tick();
    assert_int_equal(reed_input_record(input).count, 3);
    assert_near(reed_input_peek_mouse_delta(input).y, 0, 0);
    assert_near(reed_input_mouse_delta(input).x, 1000, 0);
    assert_near(reed_input_mouse_wheel(input).y, -2, 0);
    assert_near(reed_input_axis(input, "zoom", NULL), -1, 0);

    tick();
    assert_near(reed_input_mouse_delta(input).x, 0, 0);
    assert_near(reed_input_axis(input, "zoom", NULL), 0, 0);
    assert_near(reed_input_mouse_position(input).x, 1000, 0);
}

static void the_game_hears_of_its_window(void **state) {
    (void)state;
    start_game("'window': {'width': 640}");
    assert_near(reed_input_window_size(input).x, 640, 0);
    PUSH(REED_EVENT_WINDOW_SIZE, .x = 300, .y = 200);
    PUSH(REED_EVENT_MINIMIZED);
    PUSH(REED_EVENT_WINDOW_SIZE, .x = 300, .y = 0);
    reed_input_intercept_close(input, true);
    PUSH(REED_EVENT_CLOSE);
    tick();
    assert_true(reed_input_window_resized(input) && reed_input_window_minimized(input));
    assert_near(reed_input_window_size(input).y, 200, 0);
    assert_true(reed_input_close_requested(input) && !reed_input_should_quit(input));

    reed_input_intercept_close(input, false);
    tick();
    assert_false(reed_input_window_resized(input) || reed_input_close_requested(input));
    PUSH(REED_EVENT_CLOSE);
    tick();
    assert_true(reed_input_should_quit(input));
}

static void a_project_replaces_only_the_defaults_that_it_names(void **state) {
    (void)state;
    assert_string_equal(
        start_game("'input': {'actions': {'jump': ['j', 'MOUSE LEFT'], 'sprint': []},"
                   "'axes': {'move_x': {'positive': ['Right']}}}"),
        "");
    assert_string_equal(bindings_of("jump"), "J,mouse left");
    assert_string_equal(bindings_of("sprint"), "");
    assert_string_equal(bindings_of("move_x-"), "");
    assert_string_equal(bindings_of("move_y+"), "W,gamepad lefty-");
}

static void mistakes_in_the_project_are_placed_and_explained(void **state) {
    (void)state;
    assert_string_equal(
        start_game("'input': {'actions': {\n'a': ['Spcae', 'gamepad leftx', 'Enter'],\n"
                   "'b+': ['gamepad 9 a', 'mouse lfet']},\n'axes': {'x': {'postive': []}}}"),
        "2:7: there is no key \"Spcae\"; did you mean \"Space\"?\n"
        "2:16: \"leftx\" leans both ways; write \"leftx-\" or \"leftx+\"\n"
        "2:33: there is no key \"Enter\"; did you mean \"Return\"?\n"
        "3:1: \"b+\" names half of an axis; put the axis in \"axes\"\n"
        "3:8: gamepads are numbered from 1 to 8, not \"9\"\n"
        "3:23: there is no mouse control \"lfet\"; did you mean \"left\"?\n"
        "4:16: \"x\" has no field \"postive\"; did you mean \"positive\"?\n");
}

static void a_wrong_name_is_explained(void **state) {
    (void)state;
    start_game("");
    ReedError error;
    assert_false(reed_input_down(input, "jmup", &error));
    assert_string_equal(error.message, "there is no action \"jmup\"; did you mean \"jump\"?");
    reed_input_pressed(input, "move_x", &error);
    assert_contains(error.message, "its actions are \"move_x-\" and \"move_x+\"");
    reed_input_axis(input, "throttle", &error);
    assert_contains(error.message, "add it to the \"input\" section of reed.json");
    reed_input_key_down(input, "LeftShift", &error);
    assert_contains(error.message, "did you mean \"Left Shift\"?");
}

static void the_control_just_pressed_can_be_bound(void **state) {
    (void)state;
    start_game("");
    lean(3, REED_GAMEPAD_RIGHT_Y, -0.9f);
    push_key("J", true);
    tick();
    assert_string_equal(reed_input_pressed_control(input), "gamepad righty-");

    ReedName names[] = {reed_name(reed_input_pressed_control(input)), reed_name("nonsense")};
    reed_input_bind(input, "jump", &(ReedNameArray){names, 2}, NULL);
    assert_string_equal(bindings_of("jump"), "Space,gamepad a");
    reed_input_bind(input, "jump", &(ReedNameArray){names, 1}, NULL);
    assert_string_equal(action_state("jump"), "d");
    assert_string_equal(next_state("jump"), "d");
    assert_null(reed_input_pressed_control(input));

    reed_input_reset_bindings(input);
    assert_string_equal(action_state("jump"), "r");
    assert_string_equal(bindings_of("jump"), "Space,gamepad a");
}

static ReedEvent random_event(ReedRandom *random) {
    static const float numbers[] = {0, 0.3f, -0.7f, 1, 50, NAN, INFINITY};
    static const uint32_t codes[] = {0, 1, 2, 4, 7, 22, 26, 44, 511, 512, UINT32_MAX};
    return (ReedEvent){
        reed_random_below(random, REED_EVENT_CLICK + 2),
        codes[reed_random_below(random, REED_COUNT(codes))],
        reed_random_below(random, 2),
        (uint8_t)reed_random_below(random, REED_GAMEPAD_LIMIT + 2),
        .x = numbers[reed_random_below(random, REED_COUNT(numbers))],
    };
}

static uint64_t hash_what_is_seen(uint64_t seed) {
    const char *seen = test_format("%s %a %a %a %s", action_state("jump"),
                                   (double)reed_input_axis(input, "move_x", NULL),
                                   (double)reed_input_axis(input, "look_x", NULL),
                                   (double)reed_input_mouse_delta(input).x, reed_input_text(input));
    assert_true(fabsf(reed_input_axis(input, "move_x", NULL)) <= 1);
    return reed_hash_bytes(seen, strlen(seen), seed);
}

static void saved_records_of_any_events_give_the_same_game(void **state) {
    (void)state;
    enum {
        TICKS = 2000
    };
    ReedInputRecord *records = REED_ARENA_NEW(test_arena(), ReedInputRecord, TICKS);
    ReedRandom random = {4};
    uint64_t live = 0;
    start_game("");
    for (int i = 0; i < TICKS; i++) {
        for (uint32_t count = 1 + reed_random_below(&random, 12); count > 0; count--) {
            ReedEvent event = random_event(&random);
            reed_input_push(input, &event);
        }
        tick();
        live = hash_what_is_seen(live);
        records[i] = reed_input_record(input);
        records[i].events =
            reed_arena_copy(test_arena(), records[i].events, records[i].count * sizeof(ReedEvent));
    }

    uint64_t replayed = 0;
    start_game("");
    for (int i = 0; i < TICKS; i++) {
        push_key("Space", i % 2);
        reed_input_apply(input, records[i]);
        replayed = hash_what_is_seen(replayed);
    }
    assert_int_equal(replayed, live);
}

static bool take_all(void *user, const ReedEvent *event) {
    (void)event;
    return *(bool *)user;
}

static void a_filter_keeps_presses_from_the_game_but_not_releases(void **state) {
    (void)state;
    start_game("");
    bool takes = false;
    reed_input_set_filter(input, take_all, &takes);
    push_key("Space", true);
    assert_string_equal(next_state("jump"), "dp");

    takes = true;
    push_key("Space", false);
    assert_string_equal(next_state("jump"), "r");

    push_key("Space", true);
    PUSH(REED_EVENT_TEXT, ' ');
    assert_string_equal(next_state("jump"), "");
    assert_string_equal(reed_input_text(input), "");
    assert_int_equal(reed_input_record(input).count, 2);

    takes = false;
    push_key("Space", false);
    assert_string_equal(next_state("jump"), "");
}

static void with_no_window_a_paste_gives_what_was_copied(void **state) {
    (void)state;
    start_game("");
    reed_input_copy(input, reed_string("año"));
    reed_input_paste(input);
    tick();
    assert_string_equal(reed_input_text(input), "año");
    tick();
    assert_string_equal(reed_input_text(input), "");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_held_key_is_pressed_once_and_released_once),
        cmocka_unit_test(taps_between_ticks_are_each_reported_once),
        cmocka_unit_test(an_action_lasts_while_any_of_its_controls_is_held),
        cmocka_unit_test(losing_the_focus_releases_everything),
        cmocka_unit_test(a_diagonal_is_no_longer_than_one),
        cmocka_unit_test(a_dead_zone_is_round_and_what_is_left_is_stretched),
        cmocka_unit_test(a_trigger_that_trembles_is_one_press),
        cmocka_unit_test(gamepads_are_told_apart),
        cmocka_unit_test(motion_can_be_peeked_at_and_is_given_once),
        cmocka_unit_test(the_game_hears_of_its_window),
        cmocka_unit_test(a_project_replaces_only_the_defaults_that_it_names),
        cmocka_unit_test(mistakes_in_the_project_are_placed_and_explained),
        cmocka_unit_test(a_wrong_name_is_explained),
        cmocka_unit_test(the_control_just_pressed_can_be_bound),
        cmocka_unit_test(saved_records_of_any_events_give_the_same_game),
        cmocka_unit_test(a_filter_keeps_presses_from_the_game_but_not_releases),
        cmocka_unit_test(with_no_window_a_paste_gives_what_was_copied),
    };
    return RUN_TESTS(tests);
}
