// docs/tutorial.md, followed from top to bottom.
#include "manual.h"
#include "program.h"

/// Where the page opens a window, the game runs for a second with none.
#define PREAMBLE \
    "reed() { if [ \"$1\" = play ]; then set -- \"$@\" --headless --ticks 60; fi\n" \
    "  \"$0\" \"$@\"; }\n"

/// A shell script that runs the page's commands, and saves its other examples as their first lines
/// say. What the page shows as output is left out.
static const char *script_of(const char *page) {
    const char *script = PREAMBLE;
    for (const char *at = page; (at = strstr(at, MANUAL_FENCE));) {
        const char *language = at + strlen(MANUAL_FENCE);
        language = test_format("%.*s", (int)strcspn(language, "\n"), language);
        const char *example = manual_next_example(&at, language);

        if (strcmp(language, "sh") == 0) {
            script = test_format("%s%s", script, example);
        } else if (strcmp(language, "text") != 0) {
            const char *name = example + strspn(example, "-/ ");
            assert_true(name > example);
            name = test_format("%.*s", (int)strcspn(name, "\n"), name);
            script = test_format("%smkdir -p $(dirname %s)\ncat >%s <<'END'\n%sEND\n", script, name,
                                 name, strchr(example, '\n') + 1);
        }
    }
    return script;
}

static void test_the_page_leads_to_an_exported_game_that_is_won(void **state) {
    (void)state;
    program_isolate();
    ReedProcessResult result =
        assert_status(RUN("sh", "-ec", script_of(manual_read("tutorial.md")), REED_PROGRAM), 0);

    assert_null(strstr(result.log.data, "warning"));
    assert_contains(result.output.data, " 0 errors, 0 warnings");
    assert_contains(result.output.data, "1 passed, 0 failed");
    assert_contains(result.output.data, manual_example("tutorial.md", "text"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_the_page_leads_to_an_exported_game_that_is_won),
    };
    return RUN_TESTS(tests);
}
