// Calls the whole Lua API with wrong and stale arguments; wrong/ has the Lua that makes them up.
// REED_TEST_SEED picks other calls, and REED_TEST_TRACE prints each one before it is made.
#include "sampler.h"

#include <stdio.h>
#include <stdlib.h>

#define GAME "game"

static const char *seed(void) {
    const char *chosen = reed_environment_get("REED_TEST_SEED");
    return chosen ? chosen : "1";
}

/// Every member is used `rounds` times in its turn, and as often again at random.
static void write_game(int rounds) {
    reed_environment_set("REED_TEXT_EDITOR", "true");
    write_sampler(GAME);
    test_write("paint.lua", "editor.brush.add_layer{name = 'grass', model = 'builtin:cube'}\n"
                            "editor.brush.paint('grass', reed.vec3()) editor.save()");
    REED_OK("edit", GAME, "--headless", "--script", "paint.lua");
    REED_OK("api", GAME);

    const char *files = "";
    Paths paths = files_under(GAME);
    for (uint32_t i = 0; i < paths.count; i++) {
        files = test_format("%s'%s', ", files, paths.items[i]);
    }
    test_write(GAME "/wrong/plan.lua",
               test_format("return {seed = %s, rounds = %d, is_traced = %s, files = {%s},\n"
                           "definitions = [====[%s]====]}",
                           seed(), rounds,
                           reed_environment_get("REED_TEST_TRACE") ? "true" : "false", files,
                           test_read(GAME "/.reed/lua/reed.lua").text));

    paths = files_under(HARD_USE_FOLDER "/wrong");
    for (uint32_t i = 0; i < paths.count; i++) {
        test_write_bytes(test_format(GAME "/wrong/%s", paths.items[i]),
                         test_read(test_format(HARD_USE_FOLDER "/wrong/%s", paths.items[i])));
    }
}

static const char *end_of(ReedBytes text) {
    return text.data + text.size - REED_MIN(text.size, 3000);
}

/// `print` is among the wrong callbacks, and some of the strings that it gets hold a zero byte.
static void blank_zeros(ReedBytes text) {
    for (size_t i = 0; i < text.size; i++) {
        text.data[i] = text.data[i] ? text.data[i] : ' ';
    }
}

static long number_after(const char *text, const char *label) {
    assert_contains(text, label);
    return strtol(strstr(text, label) + strlen(label), NULL, 10);
}

/// Errors are expected, and so is the status that they give. Anything worse is not.
static void assert_survived(ReedProcessResult result, int least_members, int least_percent) {
    blank_zeros(result.output);
    blank_zeros(result.log);
    if (reed_environment_get("REED_TEST_TRACE")) {
        printf("%s%s", result.output.data, result.log.data);
    }
    const char *report = strstr(result.output.data, "members: ");
    if (!report || result.status < 0 || result.status > 1) {
        fail_msg("with seed %s, the status is %d, after:\n%s\n%s", seed(), result.status,
                 end_of(result.output), end_of(result.log));
    }
    assert_status(result, result.status);

    long members = number_after(report, "members: ");
    assert_true(members >= least_members);
    assert_int_equal(number_after(report, "called: "), members);

    // Calls that all stopped at their first check would prove little.
    assert_true(100 * number_after(report, "worked: ") >= least_percent * members);
}

static void test_a_game_survives_every_call(void **state) {
    (void)state;
    write_game(8);
    test_write(GAME "/scripts/wrong.lua", "require('wrong.game')");
    assert_survived(REED("play", GAME, "--headless", "--ticks=9999", "--seed", seed(),
                         "--set=script.time_limit=100"),
                    750, 95);
}

static void test_the_editor_survives_every_call(void **state) {
    (void)state;
    write_game(10);
    assert_survived(REED("edit", GAME, "--headless", "--script", GAME "/wrong/editor.lua",
                         "--set=script.time_limit=100"),
                    170, 60);
}

static void test_a_games_test_survives_every_call(void **state) {
    (void)state;
    write_game(100);
    test_write(GAME "/tests/wrong.lua", "require('wrong.test')");
    assert_survived(REED("test", GAME, "--filter=wrong", "--seed", seed()), 17, 25);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_a_game_survives_every_call),
        cmocka_unit_test(test_the_editor_survives_every_call),
        cmocka_unit_test(test_a_games_test_survives_every_call),
    };
    return RUN_TESTS(tests);
}
