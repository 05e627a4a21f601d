#include "fixture.h"

#include <reed/unicode.h>

static void start_script(const char *text) {
    start_game("");
    assert_string_equal(load_script(reed_string(text)), "");
}

static void each_line_is_seen_by_its_tick(void **state) {
    (void)state;
    start_script("3 key up Left Shift\n1 key up A\n0 key down A\n2 key down Left Shift");
    tick();
    assert_string_equal(action_state("move_x-"), "pr");
    assert_string_equal(action_state("sprint"), "");
    tick();
    assert_string_equal(action_state("sprint"), "dp");
    tick();
    assert_string_equal(action_state("sprint"), "r");
    tick();
    assert_int_equal(reed_input_record(input).count, 0);
}

static void every_kind_of_line_has_its_effect(void **state) {
    (void)state;
    start_script("1 mouse move 640 360\n1 mouse down left\n1 mouse delta 40 -0.5\n1 mouse wheel 2\n"
                 "1 mouse wheel -1 1\n1 action down jump\n1 action axis look_y -0.25\n"
                 "1 click Slot #1\n1 click Reanudar ñ\n1 text Ana 你\n1 gamepad axis leftx 0.6\n"
                 "1 gamepad 2 down dpup\n1 gamepad 3 connect\n1 window resize 320 200\n"
                 "2 action up jump\n2 gamepad 3 disconnect\n2 window unfocus\n2 window minimize\n"
                 "3 window restore\n3 window focus\n3 window close\n");
    tick();
    assert_near(reed_input_mouse_position(input).y, 360, 0);
    assert_true(reed_input_mouse_pressed(input, "left", NULL));
    assert_near(reed_input_mouse_delta(input).x, 40, 0);
    assert_near(reed_input_mouse_delta(input).y, -0.5, 0);
    assert_near(reed_input_mouse_wheel(input).x, -1, 0);
    assert_near(reed_input_mouse_wheel(input).y, 3, 0);
    assert_string_equal(action_state("jump"), "dp");
    assert_near(reed_input_axis(input, "look_y", NULL), -0.25, 0);
    assert_int_equal(reed_input_clicks(input)->count, 2);
    assert_string_equal(reed_name_text(reed_input_clicks(input)->items[0]), "Slot #1");
    assert_string_equal(reed_name_text(reed_input_clicks(input)->items[1]), "Reanudar ñ");
    assert_string_equal(reed_input_text(input), "Ana 你");
    assert_near(reed_input_axis(input, "move_x", NULL), 0.5, 1e-6);
    assert_true(reed_input_gamepad_down(input, "dpup", 2, NULL));
    assert_string_equal(reed_input_gamepad_type(input, 3), "standard");
    assert_near(reed_input_window_size(input).x, 320, 0);

    tick();
    assert_string_equal(action_state("jump"), "r");
    assert_string_equal(reed_input_text(input), "");
    assert_int_equal(reed_input_clicks(input)->count, 0);
    assert_true(reed_input_gamepad_removed(input, 3) && reed_input_window_minimized(input));
    assert_false(reed_input_window_focused(input));

    tick();
    assert_true(reed_input_window_focused(input) && !reed_input_window_minimized(input));
    assert_true(reed_input_should_quit(input));
}

static ReedString first_record(ReedString text) {
    start_game("");
    assert_string_equal(load_script(text), "");
    ReedInputRecord record = reed_input_take(input, 1);
    size_t size = record.count * sizeof(ReedEvent);
    assert_true(size > 0);
    return (ReedString){reed_arena_copy(test_arena(), record.events, size), size};
}

static ReedString as_utf16(const char *text) {
    ReedString rest = reed_string(text);
    uint16_t *units = REED_ARENA_NEW(test_arena(), uint16_t, rest.length + 1);
    size_t count = 0;
    for (units[count++] = 0xfeff; rest.length > 0;) {
        units[count++] = (uint16_t)reed_utf8_next(&rest);
    }
    return (ReedString){(const char *)units, count * sizeof *units};
}

static void a_file_as_people_type_it_reads_as_a_clean_one(void **state) {
    (void)state;
    static const char clean[] = "1 key down Left Shift\n1 text Añ a\n1 action down jump\n"
                                "1 mouse wheel 1\n1 gamepad down a\n";
    static const char *const others[] = {
        "\xef\xbb\xbf# Start.\r\n\r\n1 KEY Down left   shift #run\r\n1 TEXT Añ a  \r\n"
        "1 ACTION DOWN JUMP // hop\r\n1 mouse wheel +1 # up\r\n1 gamepad 1 button down A",
        "  1\tkey\tdown\t\"Left Shift\"\r01 text \"Añ a\" #name\r1 action down jump\r"
        "// Next.\r1 mouse wheel 0 1.0\r1 gamepad down a\r",
        "\u00a01\u00a0key down Left Shift\u00a0\n1 text Añ a\n1 action down jump\n"
        "1 mouse wheel 1\n1 gamepad down a\n",
    };

    ReedString expected = first_record(reed_string(clean));
    assert_true(reed_string_equal(first_record(as_utf16(clean)), expected));
    for (size_t i = 0; i < REED_COUNT(others); i++) {
        assert_true(reed_string_equal(first_record(reed_string(others[i])), expected));
    }
}

static void every_name_of_a_key_can_be_scripted(void **state) {
    (void)state;
    start_game("");
    for (uint32_t key = 0; key < REED_KEY_COUNT; key++) {
        const char *name = reed_key_name(key);
        if (*name) {
            assert_string_equal(load_script(reed_string(test_format("1 key down %s", name))), "");
            assert_int_equal(reed_input_take(input, 1).events[0].code, reed_key_from_name(name));
        }
    }
}

static void mistakes_are_placed_and_explained(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"key down W", "2:1: a line starts with its tick"},
        {"-1 key down W", "not \"-1\""},
        {"1.5 key down W", "not \"1.5\""},
        {"1e99 key down W", "not \"1e99\""},
        {"7", "2:2: the line ends early; expected key, mouse, gamepad, action, text, click or"},
        {"7 kye down W", "2:3: expected key, mouse,"},
        {"7 key dwon W", "2:7: expected down or up, not \"dwon\"; did you mean \"down\"?"},
        {"7 key down Left Shfit",
         "2:12: there is no key \"Left Shfit\"; did you mean \"Left Shift\"?"},
        {"7 key down", "write a name such as \"W\""},
        {"7 mouse move 1", "2:15: the line ends early; expected a number"},
        {"7 mouse move 1 2 3", "2:18: unexpected \"3\""},
        {"7 mouse delta nan 0", "not \"nan\""},
        {"7 gamepad axis leftx 0,5", "not \"0,5\"; write no commas"},
        {"7 gamepad axis lefttrigger -1", "from 0 to 1"},
        {"7 gamepad 0 down a", "2:11: gamepads are numbered from 1 to 8"},
        {"7 action down jmup", "2:15: there is no action \"jmup\"; did you mean \"jump\"?"},
        {"7 click", "expected the name of a UI entity"},
        {"7 text A\xf1o", "save the file as UTF-8"},
        {"7 window resize 0 5", "from 1 to 16384"},
        {"format one", "2:8: write the format as in \"format 1\""},
        {"format 2", "2:8: this file has format 2, and this Reed reads up to 1"},
    };

    start_game("");
    for (size_t i = 0; i < REED_COUNT(cases); i++) {
        const char *text = test_format("1 key down W\r\n%s\r\n", cases[i][0]);
        assert_contains(load_script(reed_string(text)), cases[i][1]);
        assert_int_equal(reed_input_take(input, 1).count, 0);
    }
    assert_contains(load_script(reed_string("x\n1 key down W\ny")), "\n3:1: ");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_line_is_seen_by_its_tick),
        cmocka_unit_test(every_kind_of_line_has_its_effect),
        cmocka_unit_test(a_file_as_people_type_it_reads_as_a_clean_one),
        cmocka_unit_test(every_name_of_a_key_can_be_scripted),
        cmocka_unit_test(mistakes_are_placed_and_explained),
    };
    return RUN_TESTS(tests);
}
