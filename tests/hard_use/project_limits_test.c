// Settings, plugins, scenes and scripts that ask too much.
#include "capped.h"

static void test_too_many_of_a_thing_in_a_project(void **state) {
    (void)state;
    static const Excess settings[] = {
        {"reed.json", "{'audio': {'buses': {", "'b$': {},", 257, "}}}", "at most 256 buses"},
        {"reed.json", "{'audio': {'voices': 257}}", "", 0, "", "at most 256"},
        {"reed.json", "{'threads': 257}", "", 0, "", "at most 256"},
        {"reed.json", "{'tick_rate': 1001}", "", 0, "", "at most 1000"},
        {"reed.json", "{'script': {'memory_limit': 1025}}", "", 0, "", "at most 1024"},
        {"reed.json", "{'script': {'time_limit': 86401}}", "", 0, "", "at most 86400"},
        {"reed.json", "{'render': {'lamp_shadows': 65}}", "", 0, "", "at most 64"},
        {"reed.json", "{'particles': {'limit': 2000001}}", "", 0, "", "at most 2"},
        {"reed.json", "{'input': {'actions': {'", "a", 101, "': []}}}", "at most 100 bytes"},
        {"reed.json", "{'physics': {'layers': [", "'l$',", 64, "]}}", "only 64 layers"},
    };

    write_project("");
    for (size_t i = 0; i < REED_COUNT(settings); i++) {
        write_excess(&settings[i]);
        assert_contains(CAPPED(PLAY).log.data, settings[i].message);
    }

    write_project("");
    assert_contains(CAPPED(PLAY, "--size=16385x1").log.data, "16384");
    for (int i = 0; i <= 1024; i++) {
        test_write(test_format("plugins/P%d/P%d.plugin.json", i, i), "{}");
    }
    assert_contains(REFUSED(PLAY), "at most 1024 plugins");
}

/// Prefab `i` holds `breadth` of the one before.
static void write_tower(int height, uint32_t breadth) {
    test_write("p0.prefab.json", json("{'entities': [{'components': {'mesh': {}, 'collider': {}, "
                                      "'light': {}, 'rigid_body': {}}}]}"));
    for (int i = 1; i <= height; i++) {
        write_excess(&(Excess){test_format("p%d.prefab.json", i), "{'entities': [{},",
                               test_format("{'prefab': 'p%d.prefab.json'},", i - 1), breadth,
                               "]}"});
    }
}

static void test_prefabs_that_multiply(void **state) {
    (void)state;
    write_project("{'prefab': 'p65.prefab.json'}");
    write_tower(65, 1);
    assert_contains(REFUSED(PLAY), "nested more than 64 deep");

    write_project("{'prefab': 'p9.prefab.json'}");
    write_tower(9, 30);
    assert_says(REFUSED(PLAY), "p4.prefab.json", "more than 250000 entities");

    // Four million of these would not fit under the cap.
    write_excess(&(Excess){"scenes/main.scene.json", "{'entities': [",
                           "{'prefab': 'p3.prefab.json'},", 144, "]}"});
    assert_says(REFUSED(PLAY), "main.scene.json", "more than 4000000 entities");
    test_write("edit.lua", "");
    assert_says(REFUSED(EDIT), "main.scene.json", "4000000 entities");
}

static void test_scripts_that_ask_too_much(void **state) {
    (void)state;
    static const char *const scripts[][2] = {
        {"local text = ('x'):rep(1 << 31)", "script.memory_limit is 256 MiB"},
        {"local function f() return 1 + f() end f()", "stack overflow"},
        {"local t = {} for i = 1, 61 do t = {t} end reed.save.write('a', t)", "60"},
        {"local t = ('x'):rep(1 << 24) for i = 1, 30 do t = {t, t} end reed.save.write('a', t)",
         "more than 128 MiB"},
        {"reed.save.write(('x'):rep(101), 1)", "1 to 100 bytes"},
        {"local e, text = reed.create{}, ('x'):rep(1 << 22) "
         "for i = 1, 1000 do e.name = text .. i end",
         "fill 256 MiB"},
        {"reed.component(('x'):rep(41))", "up to 40 letters"},
        {"reed.component('c', {[('x'):rep(41)] = 1})", "up to 40 letters"},
        {"local t = {} for i = 1, 61 do t = {t} end reed.scene.push('scenes/main', t)", "60"},
        {"local t = ('x'):rep(1 << 24) for i = 1, 30 do t = {t, t} end "
         "reed.scene.push('scenes/main', t)",
         "more than 128 MiB"},
        {"reed.settings.set(('x'):rep(257), 1)", "1 to 256 bytes"},
        {"local t = {} for i = 1, 257 do t['f' .. i] = 0 end reed.component('c', t)",
         "at most 256 fields"},
        {"for i = 1, 1024 do reed.component('c' .. i) end", "at most 1023 kinds"},
        {"local e = reed.create{components = {appearance = {}}} "
         "for i = 1, 17 do e.appearance:set('p' .. i, 1) end",
         "16 parameters at most"},
        {"reed.settings.set('a', ('x'):rep(4097))", "the limit is 4096"},
        {"for i = 1, 1025 do reed.settings.set('s' .. i, 1) end", "1024"},
        {"local t = {} for i = 1, 65 do t[i] = 'A' end reed.input.bind('jump', t)",
         "at most 64 controls"},
    };

    write_project("");
    for (size_t i = 0; i < REED_COUNT(scripts); i++) {
        test_write("scripts/a.lua", scripts[i][0]);
        assert_says(REFUSED(PLAY), "a.lua", scripts[i][1]);
    }

    test_write("scripts/a.lua", "while true do end");
    assert_contains(REFUSED(PLAY, "--set=script.time_limit=0.05"), "ran too long");

#ifndef REED_SANITIZED
    test_write("scripts/a.lua", "while true do reed.create{} end");
    assert_contains(REFUSED(PLAY), "no room for another entity; the limit is 4194304");
#endif
}

static void test_too_many_modules_and_too_long_a_name(void **state) {
    (void)state;
    write_project("");
    write_excess(
        &(Excess){"plugins/A/A.plugin.json", "{'modules': [", "{'name': 'm$'},", 1025, "]}"});
    assert_says(REFUSED(PLAY), "A.plugin.json", "at most 1024 plugins and as many modules");

    write_excess(&(Excess){"plugins/A/A.plugin.json", "{'modules': [{'name': '", "m", 65, "'}]}"});
    const char *name = test_format("P%064d", 0);
    test_write(test_format("plugins/%s/%s.plugin.json", name, name), "{}");
    const char *log = REFUSED(PLAY);
    assert_says(log, "A.plugin.json", "use up to 64");
    assert_says(log, name, "up to 64 bytes");
}

static void test_too_many_types_in_a_list(void **state) {
    (void)state;
    write_project("");
    write_excess(&(Excess){"source/game/Private/game.c",
                           "#include <reed/entity.h>\n#include <reed/module.h>\n"
                           "ReedTypeSet types = {",
                           "0,", 17, "};\nREED_MODULE(game);\n"});
    assert_says(TOLERATED("build"), "game.c:3", "warning: excess elements");
}

static void test_a_ninth_gamepad(void **state) {
    (void)state;
    write_project("");
    test_write("input.txt", "1 gamepad 9 down a");
    assert_says(REFUSED(PLAY, "--input=input.txt"), "input.txt:1", "from 1 to 8");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_too_many_of_a_thing_in_a_project),
        cmocka_unit_test(test_prefabs_that_multiply),
        cmocka_unit_test(test_scripts_that_ask_too_much),
        cmocka_unit_test(test_too_many_modules_and_too_long_a_name),
        cmocka_unit_test(test_too_many_types_in_a_list),
        cmocka_unit_test(test_a_ninth_gamepad),
    };
    return RUN_TESTS(tests);
}
