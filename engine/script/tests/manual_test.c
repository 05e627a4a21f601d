// The manual's examples, and the generated descriptions of the API.
#include "game.h"
#include "manual.h"

static void the_manuals_examples_print_what_they_say(void **state) {
    (void)state;
    assert_true(manual_write_examples("scripting.md") >= 9);
    test_write("reed.json", json("{'start_scene': 'scenes/main.scene.lua'}"));
    REED_OK("check");
    manual_check_output("scripting.md",
                        REED_OK("play", "--headless", "--ticks", "600").output.data);
}

static void the_api_reference_is_current(void **state) {
    (void)state;
    write_project("");
    const char *fresh = REED_OK("api", "--reference", "-").output.data;
    assert_contains(fresh, "| `:translate(offset: Vec3\\|number[])` |");
    if (strcmp(fresh, test_read(REED_SOURCE_FOLDER "/docs/lua-api.md").text) != 0) {
        fail_msg("the reference is out of date: in a project with no scripts, run "
                 "`reed api --reference " REED_SOURCE_FOLDER "/docs/lua-api.md`");
    }
}

static void annotations_are_lua_and_name_only_what_exists(void **state) {
    (void)state;
    write_project("");
    test_write("scripts/main.lua", "reed.component('big_coin', {value = 1})");
    test_write(".luarc.json", "mine");
    REED_OK("api");
    assert_string_equal(test_read(".luarc.json").text, "mine");

    const char *annotations = test_read(".reed/lua/reed.lua").text;
    assert_contains(annotations, "---@field big_coin reed.BigCoin\n");
    assert_contains(annotations, "---@field value number Default: `1`.\n");
    assert_contains(annotations, "---@return reed.Hit?\nfunction reed.physics.raycast(");
    assert_prints(PLAY("",
                       test_format("local promised = {}\n"
                                   "assert(load([====[%s]====], 'annotations', 't', promised))()\n"
                                   "local function compare(a, b) for key, value in pairs(a) do\n"
                                   "  assert(type(b[key]) == type(value), key)\n"
                                   "  if type(value) == 'table' then compare(value, b[key]) end\n"
                                   "end end\n"
                                   "compare(promised.reed, reed) compare(reed, promised.reed)\n"
                                   "print('same')",
                                   annotations),
                       "0"),
                  "same\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_manuals_examples_print_what_they_say),
        cmocka_unit_test(the_api_reference_is_current),
        cmocka_unit_test(annotations_are_lua_and_name_only_what_exists),
    };
    return RUN_TESTS(tests);
}
