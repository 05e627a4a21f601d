// Runs the programs that the build took from the manual, which must print what it says they do.
#include <testing.h>

static void expect_output_in_page(const char *page) {
    ReedProcessResult result =
        RUN("sh", "-c", "cd \"$0/examples/$1\" && exec \"./example_$1\"", REED_BUILD_FOLDER, page);
    assert_string_equal(result.log.data, "");
    assert_int_equal(result.status, 0);
    assert_contains(test_read(test_format("%s/docs/%s.md", REED_SOURCE_FOLDER, page)).text,
                    test_format("It prints:\n\n```text\n%s```", result.output.data));
}

static void the_example_of_entities_runs(void **state) {
    (void)state;
    expect_output_in_page("entities");
}

static void the_example_of_scenes_runs(void **state) {
    (void)state;
    expect_output_in_page("scenes");
}

int main(void) {
    static const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_example_of_entities_runs),
        cmocka_unit_test(the_example_of_scenes_runs),
    };
    return RUN_TESTS(tests);
}
