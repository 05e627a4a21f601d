#include "fixture.h"

#define FILE_PATH "saves/" REED_SETTINGS_FILE

static void add_line(void *user, ReedLogLevel level, const char *category, const char *line) {
    (void)level, (void)category;
    const char **log = (const char **)user;
    *log = test_format("%s%s\n", *log, line);
}

static const char *log_of_start(void) {
    const char *log = "";
    end_game();
    reed_log_set_sink(add_line, (void *)&log);
    start_game("");
    reed_log_set_sink(NULL, NULL);
    return log;
}

static void the_project_gives_the_defaults_and_nothing_is_written(void **state) {
    (void)state;
    start_game("'name': 'Yard', 'window': {'fullscreen': true, 'frame_cap': 30}");
    ReedWindowDesc desc = reed_settings_window(settings);
    assert_string_equal(desc.title, "Yard");
    assert_true(desc.width == 1280 && desc.height == 720 && desc.fullscreen && !desc.exclusive);
    assert_true(reed_settings_vsync(settings) && reed_settings_frame_cap(settings) == 30);
    assert_false(reed_settings_apply(settings, NULL));

    end_game();
    assert_int_equal(reed_file_info("saves").kind, REED_FILE_MISSING);
}

static void only_choices_are_saved_and_they_come_back(void **state) {
    (void)state;
    start_game("");
    reed_settings_set_resolution(settings, (ReedVec2){800, 600});
    reed_settings_set_vsync(settings, true);
    reed_settings_set(settings, "volume", "0.25", NULL);
    reed_settings_set(settings, "gone", "1", NULL);
    reed_settings_set(settings, "name", "\"A\\nñ\"", NULL);
    reed_settings_set(settings, "invert", "false", NULL);
    reed_settings_set(settings, "gone", NULL, NULL);
    reed_input_bind(input, "move_x+", &(ReedNameArray){(ReedName[]){reed_name("L")}, 1}, NULL);
    assert_true(reed_settings_apply(settings, NULL));
    assert_false(reed_settings_apply(settings, NULL));

    start_game("'window': {'vsync': false, 'frame_cap': 50}");
    assert_string_equal(
        test_read(FILE_PATH).text,
        json("{\n  'format': 1,\n  'window': {\n    'width': 800,\n    'height': 600,\n"
             "    'vsync': true\n  },\n  'bindings': {\n    'move_x+': [\n      'L'\n    ]\n  },\n"
             "  'game': {\n    'invert': false,\n    'name': 'A\\nñ',\n    'volume': 0.25\n  "
             "}\n}\n"));
    assert_int_equal(reed_settings_window(settings).width, 800);
    assert_near(reed_input_window_size(input).y, 600, 0);
    assert_true(reed_settings_vsync(settings) && reed_settings_frame_cap(settings) == 50);
    assert_string_equal(bindings_of("move_x+"), "L");
    assert_string_equal(reed_settings_get(settings, "volume", "1", NULL), "0.25");
    assert_string_equal(reed_settings_get(settings, "invert", "true", NULL), "false");
    assert_string_equal(reed_settings_get(settings, "name", "7", NULL), "7");
    assert_null(reed_settings_get(settings, "gone", NULL, NULL));

    reed_settings_reset(settings);
    start_game("");
    assert_int_equal(reed_settings_window(settings).width, 1280);
    assert_string_equal(bindings_of("move_x+"), "D,gamepad leftx+");
    assert_null(reed_settings_get(settings, "volume", NULL, NULL));
}

static void the_binding_of_an_action_that_is_gone_is_kept(void **state) {
    (void)state;
    test_write(FILE_PATH, json("\xef\xbb\xbf{'Bindings': {'fly': ['f',],}, // By hand.\r\n}"));
    assert_string_equal(log_of_start(), "");
    reed_settings_set_fullscreen(settings, true);

    start_game("'input': {'actions': {'fly': ['G']}}");
    assert_true(reed_settings_fullscreen(settings));
    assert_string_equal(bindings_of("fly"), "F");
}

static void a_damaged_file_is_kept_aside_and_what_is_sound_is_used(void **state) {
    (void)state;
    const char *damaged = json("{'window': {'width': -5, 'height': 400},\n'bindings': {'jump': "
                               "['Nope'], 'sprint': ['R']}, 'game': {'a': [], 'b': 2, 'c': ");
    test_write(FILE_PATH, damaged);
    const char *log = log_of_start();
    assert_contains(log, "settings.json:1:22: warning: \"width\" must be at least 1");
    assert_contains(log, "kept as saves/settings.damaged-1.json");

    assert_string_equal(log_of_start(), "");
    assert_int_equal(reed_settings_window(settings).width, 1280);
    assert_int_equal(reed_settings_window(settings).height, 400);
    assert_string_equal(bindings_of("jump"), "Space,gamepad a");
    assert_string_equal(bindings_of("sprint"), "R");
    assert_string_equal(reed_settings_get(settings, "b", NULL, NULL), "2");

    test_write(FILE_PATH, json("{'format': 2, 'window': {'width': 5}}"));
    assert_contains(log_of_start(), "settings.damaged-2.json");
    assert_int_equal(reed_settings_window(settings).width, 1280);
    assert_string_equal(test_read("saves/settings.damaged-1.json").text, damaged);
}

static void a_save_that_fails_is_tried_again(void **state) {
    (void)state;
    start_game("");
    test_write("saves", "in the way");
    reed_settings_set_frame_cap(settings, 144);

    const char *log = "";
    reed_log_set_sink(add_line, (void *)&log);
    reed_settings_save(settings);
    reed_log_set_sink(NULL, NULL);
    assert_contains(log, "cannot make the folder");

    assert_true(reed_file_remove("saves", NULL));
    start_game("");
    assert_int_equal(reed_settings_frame_cap(settings), 144);
}

static void wrong_values_are_refused(void **state) {
    (void)state;
    start_game("");
    ReedError error;
    reed_settings_set(settings, "list", "[1]", &error);
    assert_contains(error.message, "must be a boolean, a number or a string");
    reed_settings_set(settings, "fullscreen", "true", &error);
    assert_contains(error.message, "assign reed.settings.fullscreen");
    reed_settings_set(settings, "long", test_format("\"%05000d\"", 0), &error);
    assert_contains(error.message, "the limit is 4096");

    for (int i = 0; i <= 1024; i++) {
        reed_settings_set(settings, test_format("%d", i), test_format("%d", i), &error);
    }
    assert_contains(error.message, "at most 1024");
    assert_string_equal(reed_settings_get(settings, "1023", NULL, NULL), "1023");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_project_gives_the_defaults_and_nothing_is_written),
        cmocka_unit_test(only_choices_are_saved_and_they_come_back),
        cmocka_unit_test(the_binding_of_an_action_that_is_gone_is_kept),
        cmocka_unit_test(a_damaged_file_is_kept_aside_and_what_is_sound_is_used),
        cmocka_unit_test(a_save_that_fails_is_tried_again),
        cmocka_unit_test(wrong_values_are_refused),
    };
    return RUN_TESTS(tests);
}
