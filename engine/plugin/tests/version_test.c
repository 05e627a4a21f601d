#include "testing.h"

#include <reed/plugin.h>

static void test_ranges(void **state) {
    (void)state;
    const struct {
        const char *range, *inside, *outside;
    } cases[] = {
        {"1.2", "3.0", "1.1.9"},
        {">=1.2 <2", "1.10", "2.0.1"},
        {">= 1.2, <= 1.4", "1.4.7", "1.5"},
        {"^1.2", "v1.9-beta", "2.0"},
        {"~1.2.3", "1.2.9", "1.3.0"},
        {"=1.2", "1.2.5", "1.3"},
        {">1", "2", "1.9"},
        {"0.1", "0.1.0", ""},
    };
    for (size_t i = 0; i < REED_COUNT(cases); i++) {
        assert_true(reed_version_in_range(cases[i].inside, cases[i].range, NULL));
        assert_false(reed_version_in_range(cases[i].outside, cases[i].range, NULL));
    }
    assert_true(reed_version_in_range("anything", "", NULL));

    const char *wrong[] = {"latest", ">=", "=>1", "1.x", "1.2.3.4", "99999999999999"};
    for (size_t i = 0; i < REED_COUNT(wrong); i++) {
        ReedError error;
        assert_false(reed_version_in_range("1", wrong[i], &error));
        assert_contains(error.message, "not a range");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(test_ranges)};
    return RUN_TESTS(tests);
}
