// Render settings in layers: the quality, the project, scenes and the player.
#include "program.h"

#define SHOW \
    "local function show()\n" \
    "  local now = reed.render_settings()\n" \
    "  print(now.quality, now.anisotropy, now.exposure, now.culling)\n" \
    "end\n"

#define MAIN "{'components': {'main': {}}},"

/// Runs `script` as the game starts, and gives what it printed.
static const char *play(const char *script, const char *option) {
    test_write("scripts/main.lua", test_format(SHOW "local Main = reed.component('main', {})\n"
                                                    "function Main:start()\n%s\nend",
                                               script));
    return (const char *)REED_OK("play", "--headless", "--ticks=2", "--save-dir=saves", option)
        .output.data;
}

static void test_a_quality_fills_only_what_nothing_sets(void **state) {
    (void)state;
    write_project(MAIN);
    assert_string_equal(play("show()", "--seed=1"), "high\t4\t0.0\ttrue\n");
    assert_string_equal(play("show()", "--set=render.quality=Lowest"), "lowest\t1\t0.0\ttrue\n");

    // A value counts as set even where it equals the default.
    test_write("reed.json", json("{'format': 1, 'render': {'anisotropy': 4, 'quality': 'low'}}"));
    assert_string_equal(play("show()", "--seed=1"), "low\t4\t0.0\ttrue\n");
    assert_string_equal(play("show()", "--set=render.anisotropy=null"), "low\t2\t0.0\ttrue\n");
}

static void test_components_override_the_project_field_by_field(void **state) {
    (void)state;
    write_project(MAIN "{'name': 'A', 'components': {'render': {'exposure': 0, 'culling': false}}},"
                       "{'name': 'B', 'components': {'render': {'anisotropy': 3}}}");
    assert_string_equal(play("local a, b = reed.find('A').render, reed.find('B').render\n"
                             "show() print(a.exposure, b.exposure, b.culling)\n"
                             "b.exposure = -1 b.culling = true show()\n"
                             "b.exposure = nil show()\n"
                             "a.enabled = false show()",
                             "--set=render.exposure=2"),
                        "high\t3\t0.0\tfalse\n0.0\tnil\tnil\n"
                        "high\t3\t-1.0\ttrue\n"
                        "high\t3\t0.0\ttrue\n"
                        "high\t3\t2.0\ttrue\n");
}

static void test_the_players_choices_are_on_top_and_are_saved(void **state) {
    (void)state;
    write_project(MAIN "{'components': {'render': {'quality': 'highest', 'exposure': 1}}}");
    play("reed.settings.render = {exposure = 0.5} reed.settings.quality = 'low'", "--seed=1");
    assert_contains(test_read("saves/settings.json").text,
                    json("'render': {\n    'quality': 'low',\n    'exposure': 0.5\n  }"));
    assert_string_equal(play("show() print(reed.settings.quality, reed.settings.render.culling)\n"
                             "reed.settings.reset() show()",
                             "--seed=1"),
                        "low\t2\t0.5\ttrue\nlow\tnil\nhighest\t16\t1.0\ttrue\n");
}

static void test_one_of_the_players_choices_can_be_set_alone(void **state) {
    (void)state;
    write_project(MAIN);
    assert_string_equal(
        play("local old = reed.settings.render\n"
             "reed.settings.quality = 'low'\n"
             "old.exposure = 1 reed.settings.render.exposure = 2 show()\n"
             "for key, value in pairs(old) do print(key, value) end\n"
             "reed.settings.render = old show()\n"
             "print(self.entity:add('render', old).exposure)\n"
             "reed.settings.render.exposure = nil self.entity.render.enabled = false show()\n"
             "print(select(2, pcall(function() old.scael = 1 end)), old.scael)",
             "--seed=1"),
        "low\t2\t2.0\ttrue\nexposure\t1\nhigh\t4\t1.0\ttrue\n1.0\nhigh\t4\t0.0\ttrue\n"
        "scripts/main.lua:14: settings.render: \"render\" has no field \"scael\"; did you mean "
        "\"scale\"?\tnil\n");
}

static void test_the_check_finds_a_reversed_range_of_exposures(void **state) {
    (void)state;
    write_project("{'components': {'render': {'exposure': 1}}},\n"
                  "{'components': {'render': {'least_exposure': 3, 'most_exposure': 3}}},\n"
                  "{'components': {'render': {'most_exposure': 4}}}");
    test_write("reed.json", json("{'format': 1,\n'render': {'least_exposure': 5}}"));
    ReedProcessResult result = assert_status(REED("check"), 1);
    assert_contains(result.log.data, "reed.json:2:30: error: \"least_exposure\" is 5, and must not "
                                     "be more than \"most_exposure\", which is 4");
    assert_contains(result.log.data, "main.scene.json:");
    assert_contains(result.output.data, " 2 errors");
}

static void test_the_editor_saves_an_override_that_equals_the_default(void **state) {
    (void)state;
    write_project("{'name': 'A', 'components': {'render': {'exposure': 1}}}");
    test_write("edit.lua", "local a = editor.find('A')\n"
                           "editor.set(a, 'render', 'culling', true)\n"
                           "editor.set(a, 'render', 'exposure', nil)\n"
                           "assert(editor.get(a, 'render', 'lod_error') == nil)\n"
                           "editor.save()");
    REED_OK("edit", "--headless", "--script=edit.lua");

    const ReedJsonValue *render =
        json_at(parse_json(test_read("scenes/main.scene.json")), "entities.0.components.render");
    assert_int_equal(render->count, 1);
    assert_true(json_at(render, "culling")->boolean);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_a_quality_fills_only_what_nothing_sets),
        cmocka_unit_test(test_components_override_the_project_field_by_field),
        cmocka_unit_test(test_the_players_choices_are_on_top_and_are_saved),
        cmocka_unit_test(test_one_of_the_players_choices_can_be_set_alone),
        cmocka_unit_test(test_the_check_finds_a_reversed_range_of_exposures),
        cmocka_unit_test(test_the_editor_saves_an_override_that_equals_the_default),
    };
    return RUN_TESTS(tests);
}
