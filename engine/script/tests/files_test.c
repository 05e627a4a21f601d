// Modules, scenes written in Lua, saved games and settings.
#include "game.h"

static void files_load_once_in_path_order(void **state) {
    (void)state;
    test_write("scripts/a.lua", "\xef\xbb\xbfprint('a', require('util.z').n)\r\n");
    test_write("scripts/util/z.lua", "print('z') return {n = 3}");
    test_write_bytes("lib/wide.lua", (ReedString){"\xff\xfer\0e\0t\0u\0r\0n\0 \0"
                                                  "4\0",
                                                  18});
    assert_prints(PLAY("", "print(require('scripts/Util/Z.lua').n, require('lib.wide'))", "0"),
                  "z\na\t3\n3\t4\n");

    assert_fails(PLAY("", "require('main')", "0"), "require each other in a cycle");
    assert_fails(PLAY("", "\nrequire('none')", "0"),
                 "main.lua:2: error: module \"none\" not found");

    test_write("lib/broken.lua", "error()");
    assert_fails(PLAY("", "pcall(require, 'lib.broken') require('lib.broken')", "0"),
                 "lib/broken.lua could not be loaded");

    test_write("lib/unused.lua", "\n\nif then");
    assert_fails(REED("check"), "lib/unused.lua:3: error:");
}

static void an_error_names_a_long_path_in_full(void **state) {
    (void)state;
    const char *path = "scripts/enemies/that live in the caves/and come out at night/bät.lua";
    test_write(path, "\nlocal = 1");
    assert_fails(PLAY("", "", "0"), test_format("%s:2: error: <name> expected", path));
}

static void scenes_and_prefabs_can_be_written_in_lua(void **state) {
    (void)state;
    test_write("prefabs/post.prefab.lua",
               "return {entities = {{name = 'Post', components = {transform = {}, light = {}}}}}");
    test_write("scenes/row.scene.lua",
               "local entities = {}\n"
               "for i = 1, 3 do entities[i] = {id = 'p' .. i, prefab = 'prefabs/post.prefab.lua',\n"
               "  components = {transform = {position = reed.vec3(i, 0, 0) * 2}}} end\n"
               "return {format = 1, entities = entities}");
    assert_prints(
        PLAY(
            PROBE,
            AT_START(
                "self.entity:keep_across_scenes()\n"
                "reed.scene.change('scenes/row.scene.lua', {level = 2})") " function "
                                                                          "Probe:on_scene_changed()"
                                                                          " print(#reed.find_all('"
                                                                          "light'),\n"
                                                                          "  "
                                                                          "reed.find('p3')."
                                                                          "transform.position, "
                                                                          "reed.scene.arguments."
                                                                          "level) end",
            "2"),
        "3\tvec3(6, 0, 0)\t2\n");
    REED_OK("check");
}

static void mistakes_in_a_lua_scene_name_their_line(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"lihgt = {}", "scenes/a.scene.lua:6: error: entity \"B\" has an unknown component"},
        {"light = {\nrange = 'far'}", "scenes/a.scene.lua:7: error:"},
        {"light = {range = print}", "scenes/a.scene.lua:6: error: \"range\" is a function"},
        {"light = nothing.here", "scenes/a.scene.lua:6: error: attempt to index"},
        {"light = coroutine.wrap(function() error('no light') end)()",
         "scenes/a.scene.lua:6: error: no light"},
        {"mesh = {model = 'assets/none.glb'}", "scenes/a.scene.lua:6: error:"},
    };
    write_project("");
    for (size_t i = 0; i < REED_COUNT(cases); i++) {
        test_write("scenes/a.scene.lua",
                   test_format("return {entities = {\n{name = 'A', components = {light = {}}},\n"
                               "{name = 'B',\ncomponents = {\ntransform = {},\n%s}}}}",
                               cases[i][0]));
        assert_fails(REED("check"), cases[i][1]);
    }
}

#define PLAY_SAVED(script) PLAY("", script, "0", "--save-dir", "saved")

/// Both runs have the same seed, and so make the same value.
static const char random_value[] =
    "local function make(depth)\n"
    "  local scalars = {true, false, 0.1, -math.huge, math.maxinteger, math.random(0), "
    "math.random(),\n"
    "    '', 'é\"\\n', '$vec3', '\\0\\255', reed.vec3(0.1, 2, 3), reed.quat(1, 2, 3), "
    "reed.color()}\n"
    "  if depth == 0 then return scalars[math.random(#scalars)] end\n"
    "  local value, keys = {}, ({{1, 2, 3}, {'a', 'b'}, {1, 5, 'a', '$x', 2.5}, "
    "{}})[math.random(4)]\n"
    "  for _, key in ipairs(keys) do value[key] = make(math.random(0, depth - 1)) end\n"
    "  return value\n"
    "end\n"
    "local function same(a, b)\n"
    "  if type(a) ~= 'table' then return a == b end\n"
    "  for key in pairs(a) do if not same(a[key], b[key]) then return false end end\n"
    "  for key in pairs(b) do if a[key] == nil then return false end end\n"
    "  return true\n"
    "end\n"
    "local value = {} for i = 1, 300 do value[i] = make(4) end\n";

static void a_save_comes_back_as_it_was(void **state) {
    (void)state;
    assert_prints(PLAY_SAVED(test_format("%sprint(reed.save.read('slot 1'))\n"
                                         "print(reed.save.write('slot 1', value, 3))",
                                         random_value)),
                  "nil\t0\ntrue\n");
    assert_prints(
        PLAY_SAVED(test_format("%slocal saved, version = reed.save.read('slot 1')\n"
                               "print(same(value, saved), version, reed.save.list()[1])\n"
                               "reed.save.delete('slot 1') print(reed.save.exists('slot 1'))",
                               random_value)),
        "true\t3\tslot 1\nfalse\n");
}

static void a_bad_save_loses_nothing(void **state) {
    (void)state;
    assert_prints(PLAY_SAVED("reed.save.write('a', {n = 1})"), "");
    assert_fails(PLAY_SAVED("reed.save.write('a', {f = print})"), "\"f\" is a function");
    assert_fails(PLAY_SAVED("local t = {} t.t = t reed.save.write('a', t)"), "contains itself");
    assert_prints(PLAY_SAVED("print(reed.save.read('a').n)"), "1\n");

    test_write("saved/saves/a.json", "{\"format\": 2}");
    assert_fails(PLAY_SAVED("reed.save.read('a')"), "written by a newer version");

    test_write("saved/saves/a.json", "{\"format\": 1, \"val");
    assert_prints(PLAY_SAVED("print((reed.save.read('a'))) reed.save.write('a', 2)"), "nil\n");
    assert_string_equal(test_read("saved/saves/a.json.damaged-1").text, "{\"format\": 1, \"val");

    test_write("saved/saves/b.json/in the way", "");
    assert_prints(PLAY_SAVED("print(reed.save.write('b', 1))"), "false\n");
}

static void settings_last_from_run_to_run(void **state) {
    (void)state;
    assert_prints(PLAY_SAVED("print(reed.settings.get('volume', 1))\n"
                             "reed.settings.set('volume', 0.25) reed.settings.frame_cap = 30"),
                  "1\n");
    assert_prints(PLAY_SAVED("print(reed.settings.get('volume', 1) * 2, reed.settings.frame_cap)"),
                  "0.5\t30\n");
    assert_fails(PLAY_SAVED("reed.settings.vsinc = true"), "did you mean \"vsync\"?");
}

static void test_a_save_keeps_floats_and_integers_apart(void **state) {
    (void)state;
    assert_prints(PLAY(PROBE,
                       AT_START("reed.save.write('a', {1, 1.0, 1e10}) local a = reed.save.read('a')"
                                "print(math.type(a[1]), a[2], a[3] * a[3])"),
                       "1"),
                  "integer\t1.0\t1e+20\n");
}

static void a_save_takes_an_object_s_own_members_whatever_its_class_has(void **state) {
    (void)state;
    assert_prints(PLAY_SAVED("reed.save.write('a', setmetatable({gold = 7}, {__fields = {'gold'}}))"
                             "print(reed.save.read('a').gold)"),
                  "7\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_a_save_keeps_floats_and_integers_apart),
        cmocka_unit_test(files_load_once_in_path_order),
        cmocka_unit_test(an_error_names_a_long_path_in_full),
        cmocka_unit_test(scenes_and_prefabs_can_be_written_in_lua),
        cmocka_unit_test(mistakes_in_a_lua_scene_name_their_line),
        cmocka_unit_test(a_save_comes_back_as_it_was),
        cmocka_unit_test(a_bad_save_loses_nothing),
        cmocka_unit_test(settings_last_from_run_to_run),
        cmocka_unit_test(a_save_takes_an_object_s_own_members_whatever_its_class_has),
    };
    return RUN_TESTS(tests);
}
