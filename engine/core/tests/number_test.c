#include "testing.h"

#include <reed/hash.h>
#include <reed/number.h>

#include <float.h>
#include <locale.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    TRIALS = 20000
};

static void check_against_strtod(const char *text) {
    char *end;
    double expected = strtod(text, &end);
    double value = 0;
    assert_int_equal(reed_number_parse(reed_string(text), &value), end - text);
    if (value != expected || signbit(value) != signbit(expected)) {
        fail_msg("%.60s reads as %a, not %a", text, value, expected);
    }
}

static void hard_cases_read_as_strtod_does(void **state) {
    (void)state;
    static const char *const cases[] = {
        "0",
        "-0",
        "+2",
        ".5",
        "5.",
        "1e",
        "1e+",
        "1E5x",
        "1,5",
        "",
        ".",
        "e5",
        "1e23",
        "4.9e-324",
        "2.4703282292062327e-324",
        "2.4703282292062328e-324",
        "2.2250738585072011e-308",
        "1.7976931348623157e308",
        "1.7976931348623159e308",
        "9007199254740993",
        "0e99999999999999999999",
        "1e-99999999999999999999",
        "1e99999999999999999999",
    };
    for (size_t i = 0; i < REED_COUNT(cases); i++) {
        check_against_strtod(cases[i]);
    }

    // Halfway between two doubles, but for a digit far down.
    check_against_strtod(test_format("9007199254740993.%01000d", 1));
    check_against_strtod(test_format("0.%0200000de200000", 15));
}

static void random_decimals_read_as_strtod_does(void **state) {
    (void)state;
    ReedRandom random = {1};
    for (int trial = 0; trial < TRIALS; trial++) {
        char text[64];
        uint32_t length = 2 + reed_random_below(&random, 24);
        for (uint32_t i = 0; i < length; i++) {
            text[i] = (char)('0' + reed_random_below(&random, 10));
        }
        text[reed_random_below(&random, length)] = '.';

        int reach = trial % 2 ? 30 : 340;
        snprintf(text + length, sizeof text - length, "e%d",
                 (int)reed_random_below(&random, 2 * reach) - reach);
        check_against_strtod(text);
    }
}

static bool reads_as(const char *text, double value, bool as_float) {
    return as_float ? (float)strtod(text, NULL) == value : strtod(text, NULL) == value;
}

static void check_shortest(double value, bool as_float) {
    if (!isfinite(value)) {
        return;
    }

    ReedNumberText written =
        as_float ? reed_number_format_float((float)value) : reed_number_format(value);
    assert_true(reads_as(written.text, value, as_float));

    int count = 0;
    int significant = 0;
    for (const char *letter = written.text; *letter && *letter != 'e'; letter++) {
        bool is_nonzero = *letter >= '1' && *letter <= '9';
        count += is_nonzero || (*letter == '0' && count > 0);
        significant = is_nonzero ? count : significant;
    }
    if (significant > 1) {
        assert_false(reads_as(test_format("%.*e", significant - 2, value), value, as_float));
    }
}

static void random_values_round_trip_in_the_fewest_digits(void **state) {
    (void)state;
    ReedRandom random = {2};
    for (int trial = 0; trial < TRIALS; trial++) {
        union {
            uint64_t bits;
            double wide;
            float narrow;
        } any = {reed_random_next(&random)};
        check_shortest(any.wide, false);
        check_shortest(any.narrow, true);
        check_shortest(reed_random_range(&random, -100, 100), true);
    }

    for (int exponent = -1074; exponent < 1024; exponent++) {
        check_shortest(ldexp(1, exponent), false);
        check_shortest(ldexpf(1, exponent), true);
    }
}

static void check_spellings(void) {
    static const struct {
        double value;
        const char *text;
    } cases[] = {
        {0, "0"},
        {-0.0, "-0"},
        {1.5, "1.5"},
        {1000, "1000"},
        {0.1 + 0.2, "0.30000000000000004"},
        {1e-6, "0.000001"},
        {1e-7, "1e-7"},
        {1e20, "100000000000000000000"},
        {1e21, "1e21"},
        {5e-324, "5e-324"},
        {-DBL_MAX, "-1.7976931348623157e308"},
        {0x1p-44, "5.684341886080802e-14"},
    };
    for (size_t i = 0; i < REED_COUNT(cases); i++) {
        double value = NAN;
        assert_string_equal(reed_number_format(cases[i].value).text, cases[i].text);
        reed_number_parse(reed_string(cases[i].text), &value);
        assert_near(value, cases[i].value, 0);
    }

    assert_string_equal(reed_number_format_float(0.1f).text, "0.1");
    assert_string_equal(reed_number_format_float(FLT_MAX).text, "3.4028235e38");
}

static void numbers_have_their_known_spellings(void **state) {
    (void)state;
    check_spellings();
}

static void a_french_locale_changes_nothing(void **state) {
    (void)state;
    test_require_program("localedef");
    if (RUN("localedef", "-i", "fr_FR", "-f", "ISO-8859-1", "./fr_FR").status != 0) {
        test_skip("the source of the fr_FR locale is not installed");
    }

    reed_environment_set("LOCPATH", reed_path_absolute(".").text);
    assert_non_null(setlocale(LC_ALL, "fr_FR"));
    assert_string_equal(test_format("%.1f", 1.5), "1,5");
    check_spellings();
    assert_non_null(setlocale(LC_ALL, "C"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(hard_cases_read_as_strtod_does),
        cmocka_unit_test(random_decimals_read_as_strtod_does),
        cmocka_unit_test(random_values_round_trip_in_the_fewest_digits),
        cmocka_unit_test(numbers_have_their_known_spellings),
        cmocka_unit_test(a_french_locale_changes_nothing),
    };
    return RUN_TESTS(tests);
}
