#include "testing.h"

#include <reed/clock.h>
#include <reed/problems.h>
#include <reed/text.h>

static void keep_line(void *user, ReedLogLevel level, const char *category, const char *line) {
    (void)level, (void)category;
    *(const char **)user = test_format("%s%s\n", *(const char **)user, line);
}

static const char *log_at_each_level(const char *category) {
    const char *lines = "";
    reed_log_set_sink(keep_line, (void *)&lines);
    for (ReedLogLevel level = REED_LOG_DEBUG; level <= REED_LOG_ERROR; level++) {
        reed_log(level, category, "%d", level);
    }
    reed_log_set_sink(NULL, NULL);
    return lines;
}

static void levels_are_set_overall_and_by_category(void **state) {
    (void)state;
    reed_environment_set("REED_LOG", NULL);
    assert_string_equal(log_at_each_level("a"), "a: info: 1\na: warning: 2\na: error: 3\n");

    reed_environment_set("REED_LOG", "gpu=debug,error");
    assert_string_equal(log_at_each_level("a"), "a: error: 3\n");
    assert_contains(log_at_each_level("gpu"), "gpu: debug: 0\n");

    reed_log_set_levels("Warning, GPU = error,,=,loud");
    assert_string_equal(log_at_each_level("gp"), "gp: warning: 2\ngp: error: 3\n");
    assert_string_equal(log_at_each_level("gpu"), "gpu: error: 3\n");
}

static void problems_print_with_as_much_place_as_is_known(void **state) {
    (void)state;
    ReedProblems problems = {0};
    reed_problems_add(&problems, REED_LOG_ERROR, &(ReedError){"a.json", 14, 9, "one"});
    reed_problems_add(&problems, REED_LOG_WARNING, &(ReedError){"a.lua", 3, 0, "two"});
    reed_problems_add(&problems, REED_LOG_ERROR, &(ReedError){"", 0, 0, "\033[2J"});

    const char *lines = "";
    reed_log_set_levels("info");
    reed_log_set_sink(keep_line, (void *)&lines);
    reed_problems_flush(&problems, "scene");
    reed_problems_flush(&problems, "scene");
    reed_log_set_sink(NULL, NULL);

    assert_string_equal(lines,
                        "a.json:14:9: error: one\na.lua:3: warning: two\nscene: error: ?[2J\n");
    assert_true(problems.error_count == 2 && problems.warning_count == 1);
    reed_problems_free(&problems);
}

static void progress_that_stands_still_is_not_repeated(void **state) {
    (void)state;
    const char *lines = "";
    reed_log_set_levels("info");
    reed_log_set_sink(keep_line, (void *)&lines);
    reed_log_progress("cook", "soup", 0.25f);
    reed_clock_sleep(1.1);
    reed_log_progress("cook", "soup", 0.25f);
    reed_log_progress("cook", "soup", 0.5f);
    reed_log_set_sink(NULL, NULL);
    assert_string_equal(lines, "cook:  25% soup\ncook:  50% soup\n");
}

static void only_near_words_are_suggested(void **state) {
    (void)state;
    static const char *const known[] = {"rigid_body", "light", "right", "position", "mesh"};
    static const char *const cases[][2] = {
        {"rigidbody", "rigid_body"}, {"Lihgt", "light"}, {"rigth", "right"},
        {"pos", "position"},         {"camera", ""},     {"", ""},
    };
    for (size_t i = 0; i < REED_COUNT(cases); i++) {
        ReedSuggestion suggestion = {reed_string(cases[i][0])};
        for (size_t j = 0; j < REED_COUNT(known); j++) {
            reed_suggestion_offer(&suggestion, known[j]);
        }
        assert_string_equal(suggestion.best, cases[i][1]);
    }
}

static void a_message_is_logged_once_for_each_place(void **state) {
    (void)state;
    const ReedError errors[] = {{"a", 1, 1, "one"},
                                {"a", 2, 1, "one"},
                                {"b", 1, 1, "one"},
                                {"a", 1, 1, "two"},
                                {"a", 1, 1, "one"}};
    const char *lines = "";
    ReedMap told = {0};
    reed_log_set_levels("info");
    reed_log_set_sink(keep_line, (void *)&lines);
    for (size_t i = 0; i < REED_COUNT(errors); i++) {
        reed_log_once(&told, REED_LOG_ERROR, "test", &errors[i]);
    }
    reed_log_set_sink(NULL, NULL);
    reed_map_free(&told);
    assert_string_equal(
        lines, "a:1:1: error: one\na:2:1: error: one\nb:1:1: error: one\na:1:1: error: two\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(levels_are_set_overall_and_by_category),
        cmocka_unit_test(problems_print_with_as_much_place_as_is_known),
        cmocka_unit_test(progress_that_stands_still_is_not_repeated),
        cmocka_unit_test(only_near_words_are_suggested),
        cmocka_unit_test(a_message_is_logged_once_for_each_place),
    };
    return RUN_TESTS(tests);
}
