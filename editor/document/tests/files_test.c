// Saving, files that change on the disk, settings, and moving files.
#include "desk.h"

#include <reed/render_settings.h>

#include <locale.h>
#include <sys/resource.h>

#define CRATE "{'id': 'crate', 'name': 'Crate', 'components': {'light': {'range': 2}}}"

static void saving_is_canonical_and_one_field_is_one_line(void **state) {
    (void)state;
    Desk desk =
        desk_open("{'Components': {'LIGHT': {'range': 2.50, 'intensity': 1, 'Color': '#ff8000'},\n"
                  " 'transform': {'scale': [1, 1, 1], 'rotation': [0, 90.0, 0],}}, // A lamp.\n"
                  " 'groups': ['a'], 'name': 'Lamp', 'id': 'a', 'active': true}");
    const char *by_hand = test_read(MAIN).text;
    LUA(&desk, "editor.save()");
    assert_string_equal(test_read(MAIN).text, by_hand);

    LUA(&desk, "editor.set('a', 'transform', 'position', {0.1, 0, 1e10}) editor.save()");
    const char *canonical = test_read(MAIN).text;
    assert_string_equal(canonical,
                        json("{\n  'format': 1,\n  'entities': [\n    {\n"
                             "      'id': 'a',\n      'name': 'Lamp',\n      'groups': ['a'],\n"
                             "      'components': {\n        'transform': {\n"
                             "          'position': [0.1, 0, 10000000000],\n"
                             "          'rotation': [0, 90, 0]\n        },\n"
                             "        'light': {\n          'color': '#ff8000',\n"
                             "          'range': 2.5\n        }\n      }\n    }\n  ]\n}\n"));
    assert_contains(take_log(), "without its comments; .reed/trash/");
    assert_contains(RUN("grep", "-r", "A lamp", ".reed/trash").output.data, "// A lamp.");

    LUA(&desk, "editor.set('a', 'light', 'range', 1.5) editor.save()");
    assert_string_equal(changed_lines(canonical, test_read(MAIN).text),
                        json("-          'range': 2.5\n+          'range': 1.5\n"));
    LUA(&desk, "while editor.undo() do end editor.save()");
    assert_string_equal(test_read(MAIN).text, by_hand);
    desk_close(&desk);
}

static void a_number_is_saved_alike_in_french(void **state) {
    (void)state;
    test_require_program("localedef");
    if (RUN("localedef", "-i", "fr_FR", "-f", "ISO-8859-1", "./fr_FR").status != 0) {
        test_skip("the source of the fr_FR locale is not installed");
    }

    Desk desk = desk_open(CRATE);
    reed_environment_set("LOCPATH", reed_path_absolute(".").text);
    assert_non_null(setlocale(LC_NUMERIC, "fr_FR"));
    LUA(&desk, "editor.set('crate', 'light', 'range', 3 / 2) editor.save()");
    desk_close(&desk);

    desk = desk_open_with(NULL);
    LUA(&desk, "assert(editor.get('crate', 'light', 'range') == 3 / 2)");
    assert_non_null(setlocale(LC_NUMERIC, "C"));
    assert_contains(test_read(MAIN).text, "\"range\": 1.5\n");
    desk_close(&desk);
}

static void what_nothing_knows_survives(void **state) {
    (void)state;
    Desk desk =
        desk_open("{'id': 'a', 'note': 'mine', 'disabled': ['weather'], 'components': {\n"
                  " 'weather': {'seed': 12345678901234567891, 'wind': {'gusts': [1.0, 2]}},\n"
                  " 'light': {'flicker': true, 'range': -4}}}");
    const char *log = take_log();
    assert_contains(log, "there is no component \"weather\"");
    assert_contains(log, "\"range\" must be at least 0");

    LUA(&desk,
        "editor.set('a', 'light', 'intensity', 2) editor.duplicate('a') editor.delete('a')\n"
        "editor.save() assert(editor.get(editor.children()[1], 'weather', 'wind').gusts[2] == 2)");
    static const char *const kept[] = {"'note': 'mine'",    "'disabled': ['weather']",
                                       "'gusts': [1.0, 2]", "'seed': 12345678901234567891",
                                       "'flicker': true",   "'range': -4"};
    for (size_t i = 0; i < REED_COUNT(kept); i++) {
        assert_contains(test_read(MAIN).text, json(kept[i]));
    }
    MUST(reed_editor_start_game(desk.editor, &error));
    desk_close(&desk);
}

static void a_file_that_could_not_be_saved_again_is_refused(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"{'entities': [\n{'id': 'a'},\n{'id': 'a'}]}", "json:3: an earlier entity has the id"},
        {"{'entities': [{'name': 'a',\n'Name': 'b'}]}", "json:2: \"name\" is given twice"},
        {"{'entities': [\n<<<<<<< HEAD\n]}", "json:2: "},
        {"{'entities': [{'components': {'light': 3}}]}", "must be an object"},
        {"{'format': 2, 'entities': []}", "newer"},
        {"", "json:1: "},
    };

    Desk desk = desk_open(CRATE);
    for (size_t i = 0; i < REED_COUNT(cases); i++) {
        test_write("bad.scene.json", json(cases[i][0]));
        LUA_FAILS(&desk, "editor.open('bad.scene.json')", cases[i][1]);
    }

    // What a file that is cut short would have gone on to say is not guessed at.
    take_log();
    test_write("bad.scene.json", json("{'entities': [{'components': {'light': {'range': "));
    LUA_FAILS(&desk, "editor.open('bad.scene.json')", "json:1: ");
    assert_null(strstr(take_log(), "kept as it is"));

    test_write("bad.scene.json",
               json("{'entities': [{'id': 'a', 'parent': 'b'}, {'id': 'b', 'parent': 'a'}]}"));
    LUA(&desk,
        "editor.open('bad.scene.json') editor.reparent('a') assert(editor.parent('b') == 'a')");
    desk_close(&desk);
}

static void a_failed_save_says_why_and_stays_unsaved(void **state) {
    (void)state;
    Desk desk = desk_open(CRATE);
    const char *before = test_read(MAIN).text;
    LUA(&desk, "editor.rename('crate', ('long'):rep(100))");

    struct rlimit limit;
    getrlimit(RLIMIT_FSIZE, &limit);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){200, limit.rlim_max});
    ReedError failure;
    bool is_saved = reed_editor_save(desk.editor, reed_editor_document(desk.editor), &failure);
    setrlimit(RLIMIT_FSIZE, &limit);

    assert_false(is_saved);
    assert_contains(failure.message, "too large");
    assert_string_equal(test_read(MAIN).text, before);
    LUA(&desk,
        "assert(editor.document().modified) editor.save() assert(not editor.document().modified)");
    desk_close(&desk);
}

static void a_changed_file_is_reloaded_or_flagged(void **state) {
    (void)state;
    Desk desk = desk_open(CRATE ", {'name': 'Rock'}");
    LUA(&desk, "rock = editor.find('Rock') editor.select(rock)");
    write_project("{'name': 'Tree'}, " CRATE ", {'name': 'Rock', 'active': false}");
    LUA(&desk,
        "editor.check_files() assert(editor.find('Tree') and not editor.document().modified)\n"
        "assert(editor.selection()[1] == rock and not editor.get(rock, 'entity', 'active'))\n"
        "editor.rename('crate', 'Mine')");

    write_project("{'id': 'crate', 'name': 'Theirs'}");
    LUA_FAILS(&desk, "editor.save()", "the file has changed");
    LUA(&desk, "assert(editor.document().conflict) editor.reload()\n"
               "assert(editor.name('crate') == 'Theirs' and not editor.document().modified)\n"
               "editor.undo() assert(editor.name('crate') == 'Mine')");

    test_write(MAIN, "<<<<<<< HEAD");
    LUA_FAILS(&desk, "editor.save()", "the file has changed");
    LUA(&desk, "editor.keep_edits() editor.save()");
    assert_contains(test_read(MAIN).text, "Mine");
    assert_contains(take_log(), "without the changes that were made on the disk; .reed/trash/");

    // The other version is kept, and only that.
    LUA(&desk, "editor.rename('crate', 'Mine again') editor.save()");
    assert_string_equal(RUN("grep", "-rh", "", ".reed/trash").output.data, "<<<<<<< HEAD\n");

    reed_file_remove(MAIN, NULL);
    LUA(&desk, "editor.check_files() assert(editor.document().modified) editor.save()");
    assert_contains(test_read(MAIN).text, "Mine");
    desk_close(&desk);
}

static void a_scene_in_lua_is_read_only_until_saved_as_json(void **state) {
    (void)state;
    Desk desk = desk_open("");
    test_write("row.scene.lua",
               "local list = {}\n"
               "for i = 1, 3 do list[i] = {name = 'P' .. i, prefab = '" LAMP "'} end\n"
               "return {entities = list}");
    LUA(&desk, "editor.open('row.scene.lua') assert(editor.document().read_only and "
               "#editor.children() == 3)");
    LUA_FAILS(&desk, "editor.delete(editor.find('P1'))", "save it as JSON first");
    MUST(reed_editor_start_game(desk.editor, &error));

    LUA(&desk, "editor.save_as('row') editor.delete(editor.find('P1')) editor.save()");
    assert_contains(test_read("row.scene.json").text, "\"name\": \"P2\"");
    desk_close(&desk);
}

static void settings_and_assets_are_edited_like_scenes(void **state) {
    (void)state;
    write_desk_project("");
    test_write("a.machine.json",
               json("{'format': 1, 'states': {'idle': {'clip': 'Idle'}, 'run': {'clip': 'Run'}}}"));
    Desk desk = desk_open_with(NULL);
    const ReedRenderSettings *render = REED_PROJECT_SETTINGS(desk.project, ReedRenderSettings);

    LUA(&desk, "editor.set_in('reed.json', 'render.exposure', 1.5) editor.set_in('reed.json', "
               "'tick_rate', 30)\n"
               "editor.set_in('a.machine.json', 'start', 'run') editor.save()");
    LUA_FAILS(&desk, "editor.set_in('reed.json', 'tick_rate', 0)", "at least 1");
    assert_near(render->exposure, 1.5, 0);
    assert_near(json_at(parse_json(test_read("reed.json")), "render.exposure")->number, 1.5, 0);

    const char *machine = test_read("a.machine.json").text;
    assert_contains(machine, json("{\n  'format': 1,\n"));
    LUA(&desk,
        "local states = editor.get_in('a.machine.json', 'states') states.run.clip = 'Sprint'\n"
        "editor.set_in('a.machine.json', 'states', states) editor.save()");
    assert_string_equal(changed_lines(machine, test_read("a.machine.json").text),
                        json("-      'clip': 'Run'\n+      'clip': 'Sprint'\n"));

    LUA(&desk, "while editor.undo() do end assert(editor.get_in('reed.json', 'tick_rate') == 60)");
    assert_true(render->exposure != 1.5f);
    desk_close(&desk);
}

static const char closed_scene[] =
    "\xef\xbb\xbf{'entities': [ // assets/sky.png\r\n"
    "  {'name':'assets/sky.png', 'components':{'environment':{'sky':'%s'},\r\n"
    "   'follower': {'icon': '%s'}, 'unknown': {'picture': '%s', 'word': 'assets'}}}]}";

static void moving_a_file_updates_every_reference_and_nothing_else(void **state) {
    (void)state;
    write_desk_project("{'id': 'a'}");
    const char *old = "assets/sky.png";
    const char *moved = "art/blue sky.png";
    test_write(old, "picture");
    test_write("closed.scene.json", test_format(json(closed_scene), old, "Assets\\\\Sky.png", old));
    test_write("scripts/sky.lua", "-- assets/sky.png2\nlocal sky = 'assets/sky.png'");
    test_write("models/m.gltf",
               json("{'images': [{'uri': '../assets/sky.png'}, {'uri': 'data:,'}]}"));
    Desk desk = desk_open_with(NULL);

    LUA(&desk, "editor.set('a', 'follower', 'icon', 'assets/sky.png')\n"
               "local left = editor.move_file('assets/sky.png', 'art/blue sky.png')\n"
               "assert(#left == 2 and left[1].file == 'closed.scene.json' and left[1].line == 2)\n"
               "assert(left[2].file == 'scripts/sky.lua' and left[2].line == 2)\n"
               "assert(editor.get('a', 'follower', 'icon') == 'art/blue sky.png')");
    assert_string_equal(test_read(moved).text, "picture");
    assert_string_equal(test_read("closed.scene.json").text,
                        test_format(json(closed_scene), moved, moved, moved));
    assert_contains(test_read("models/m.gltf").text,
                    "\"../art/blue%20sky.png\"}, {\"uri\": \"data:,\"");

    LUA(&desk, "editor.undo() assert(editor.get('a', 'follower', 'icon') == 'assets/sky.png')\n"
               "editor.undo() assert(not editor.document().modified)");
    assert_string_equal(test_read("closed.scene.json").text,
                        test_format(json(closed_scene), old, old, old));
    LUA_FAILS(&desk, "editor.move_file('assets/sky.png', 'models/m.gltf')", "already");
    LUA_FAILS(&desk, "editor.move_file('assets', 'assets/inner')", "into itself");
    LUA_FAILS(&desk, "editor.move_file('assets', '../assets')", "out of the project");
    desk_close(&desk);
}

static ReedString as_utf16(const char *ascii) {
    size_t length = strlen(ascii);
    char *bytes = reed_arena_allocate(test_arena(), 2 * length + 2);
    bytes[0] = '\xff';
    bytes[1] = '\xfe';
    for (size_t i = 0; i < length; i++) {
        bytes[2 + 2 * i] = ascii[i];
    }
    return (ReedString){bytes, 2 * length + 2};
}

static void moving_folders_takes_open_scenes_and_settings_along(void **state) {
    (void)state;
    write_desk_project("{'id': 's', 'prefab': '" STREET "'}");
    test_write_bytes("wide.scene.json", as_utf16(json("{'entities': [{'prefab': '" LAMP "'}]}")));
    Desk desk = desk_open_with(NULL);

    LUA(&desk, "editor.set_in('reed.json', 'levels', {'" MAIN "'}) editor.save()\n"
               "editor.move_file('prefabs', 'things/all') editor.move_file('" MAIN
               "', 'first.scene.json')\n"
               "editor.check_files()\n"
               "local document = editor.document()\n"
               "assert(document.path == 'first.scene.json' and not document.modified)\n"
               "assert(editor.get('s/right/bulb', 'light', 'range') == 5)\n"
               "assert(editor.get_in('reed.json', 'levels')[1] == 'first.scene.json')");
    assert_true(reed_string_equal(
        test_read("wide.scene.json"),
        as_utf16(json("{'entities': [{'prefab': 'things/all/lamp.prefab.json'}]}"))));
    REED_OK("check");
    desk_close(&desk);
}

static void a_moved_model_still_finds_its_own_files(void **state) {
    (void)state;
    write_desk_project("");
    RUN("cp", "-r", "--no-preserve=mode", test_shared_path("gltf/Box With Spaces"), "box");
    Desk desk = desk_open_with(NULL);
    LUA(&desk, "for _, path in ipairs(editor.files('box')) do\n"
               "  if path:find('gltf$') then editor.place(path) editor.move_file(path, "
               "'models/box.gltf') end\n"
               "end\n"
               "for _, path in ipairs(editor.files('box')) do\n"
               "  if path:find('Normal') then editor.move_file(path, 'maps/100% #1.png') end\n"
               "end\n"
               "editor.save()");
    assert_contains(test_read("models/box.gltf").text, "../maps/100%25%20%231.png");
    assert_contains(REED_OK("check").output.data, "0 errors, 0 warnings");
    desk_close(&desk);
}

static void a_binary_model_is_rewritten_around_its_data(void **state) {
    (void)state;
    static const char before[] =
        "glTF\2\0\0\0\x3c\0\0\0\x1c\0\0\0JSON{\"images\":[{\"uri\":\"a.png\"}]}"
        "\4\0\0\0BIN\0data";
    static const char after[] =
        "glTF\2\0\0\0\x40\0\0\0\x20\0\0\0JSON{\"images\":[{\"uri\":\"../a.png\"}]} "
        "\4\0\0\0BIN\0data";
    Desk desk = desk_open("");
    test_write_bytes("m.glb", (ReedString){before, sizeof before - 1});
    LUA(&desk, "editor.move_file('m.glb', 'models/m.glb')");
    assert_true(
        reed_string_equal(test_read("models/m.glb"), (ReedString){after, sizeof after - 1}));
    LUA(&desk, "editor.undo()");
    assert_true(reed_string_equal(test_read("m.glb"), (ReedString){before, sizeof before - 1}));
    desk_close(&desk);
}

static void a_deleted_files_document_returns_with_it(void **state) {
    (void)state;
    Desk desk = desk_open("{'id': 'lamp', 'prefab': '" LAMP "'}");
    LUA(&desk,
        "editor.open_prefab('lamp') editor.rename('bulb', 'Candle') editor.delete_file('prefabs')\n"
        "assert(editor.document().path == '" MAIN "' and not editor.find('lamp/bulb'))\n"
        "editor.save_all() assert(#editor.files('prefabs') == 0)\n"
        "editor.undo() assert(editor.name('lamp/bulb') == 'Candle')");
    desk_close(&desk);
}

static void a_step_that_cannot_be_undone_does_not_bar_the_way(void **state) {
    (void)state;
    Desk desk = desk_open(CRATE);
    LUA(&desk, "editor.rename('crate', 'Box') editor.create_file('a.txt', 'mine') "
               "editor.delete_file('a.txt')\n"
               "editor.undo()");
    assert_string_equal(test_read("a.txt").text, "mine");

    reed_file_remove("a.txt", NULL);
    LUA_FAILS(&desk, "editor.undo()", "undo again to pass over it");
    LUA(&desk, "editor.undo() editor.undo() assert(editor.name('crate') == 'Crate')");
    desk_close(&desk);
}

static void a_file_saved_from_outside_reaches_the_running_game(void **state) {
    (void)state;
    Desk desk = desk_open("{'id': 'a', 'name': 'Old'}, {'id': 'b', 'prefab': '" LAMP "'}");
    ReedGame *game = reed_editor_start_game(desk.editor, NULL);
    assert_false(reed_game_reload(game));

    test_write(MAIN, json("{'entities': [{'id': 'a', 'name': 'New'},"
                          "{'id': 'b', 'prefab': '" LAMP "'}]}"));
    test_write(LAMP, json("{'entities': [{'id': 'lamp'}, {'id': 'moth', 'name': 'Moth'}]}"));
    assert_true(reed_game_reload(game));
    assert_false(reed_entity_is_null(reed_scene_find(reed_game_world(game), "New")));
    assert_false(reed_entity_is_null(reed_scene_find(reed_game_world(game), "Moth")));
    desk_close(&desk);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(saving_is_canonical_and_one_field_is_one_line),
        cmocka_unit_test(a_number_is_saved_alike_in_french),
        cmocka_unit_test(what_nothing_knows_survives),
        cmocka_unit_test(a_file_that_could_not_be_saved_again_is_refused),
        cmocka_unit_test(a_failed_save_says_why_and_stays_unsaved),
        cmocka_unit_test(a_changed_file_is_reloaded_or_flagged),
        cmocka_unit_test(a_file_saved_from_outside_reaches_the_running_game),
        cmocka_unit_test(a_scene_in_lua_is_read_only_until_saved_as_json),
        cmocka_unit_test(settings_and_assets_are_edited_like_scenes),
        cmocka_unit_test(moving_a_file_updates_every_reference_and_nothing_else),
        cmocka_unit_test(moving_folders_takes_open_scenes_and_settings_along),
        cmocka_unit_test(a_moved_model_still_finds_its_own_files),
        cmocka_unit_test(a_binary_model_is_rewritten_around_its_data),
        cmocka_unit_test(a_deleted_files_document_returns_with_it),
        cmocka_unit_test(a_step_that_cannot_be_undone_does_not_bar_the_way),
    };
    return RUN_TESTS(tests);
}
