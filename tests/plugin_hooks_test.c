// Each thing that a plugin can add, through samples/beacons, and the editor's tools for plugins.
#include "editor_window.h"
#include "program.h"

#include <reed/file_copy.h>

static const char *run_script(const char *script) {
    test_write("script.lua", script);
    return REED_OK("edit", "game", "--headless", "--script", "script.lua").output.data;
}

static double lamp_after(const char *ticks) {
    ReedProcessResult result = REED_OK("play", "game", "--headless", "--ticks", ticks, "--dump=-");
    const ReedJsonValue *dump = parse_json(reed_bytes_string(result.output));
    return json_at(dumped_entity(dump, "Lamp"), "components.light.intensity")->number;
}

static void check_picture(const char *path) {
    ReedImage picture = read_png(path);
    assert_true(light_at(&picture, 1, 88, 1).y < 0.25f * light_at(&picture, 50, 70, 1).y);

    // Only the cooked flag, on the cooked tower, is red.
    bool has_red = false;
    for (uint32_t y = 20; y < 70; y++) {
        ReedVec3 light = light_at(&picture, 80, y, 0);
        has_red |= light.x > 5 * light.y;
    }
    assert_true(has_red);
}

static void check_runtime_hooks(void) {
    // The signal starts with ten ticks lit and ten dark.
    assert_near(lamp_after("10"), 20, 0);
    assert_near(lamp_after("11"), 0, 0);

    // The exported game has the Runtime module and the cooked files, and no importer.
    REED_OK("export", "game", "--out", "shipped");
    assert_null(strstr(RUN("ls", "-R", "shipped").output.data, "BeaconFormats"));
    assert_status(
        RUN("env", "REED_GPU=", "VK_DRIVER_FILES=" REED_BUILD_FOLDER "/share/reed/lavapipe.json",
            "shipped/Beacons", "--headless", "--ticks=1", "--screenshot=game.png", "--size=160x90"),
        0);
    check_picture("game.png");
}

static void check_formats(void) {
    assert_string_equal(REED_OK("check", "game").log.data, "");

    test_write("game/assets/bad.tower", "?");
    test_write("game/assets/bad.flag", "");
    test_write("game/assets/bad.signal", "#?");
    const char *log = assert_status(REED("check", "game"), 1).log.data;
    assert_contains(log, "assets/bad.tower: error: a tower is lines of #");
    assert_contains(log, "assets/bad.flag: error: a flag has");
    assert_contains(log, "assets/bad.signal: error: a signal is");

    static const char *const files[] = {"tower", "flag", "signal"};
    for (size_t i = 0; i < REED_COUNT(files); i++) {
        assert_true(reed_file_remove(test_format("game/assets/bad.%s", files[i]), NULL));
    }
}

static void check_commands_and_importing(void) {
    assert_string_equal(
        run_script("editor.add_beacon()\n"
                   "print(editor.get(editor.find('Beacon'), 'beacon', 'brightness'))\n"
                   "editor.undo()\n"
                   "print(editor.find('Beacon'))"),
        "20\nnil\n");

    test_write("reef.chart", "3 4\n");
    assert_string_equal(
        run_script("print(editor.import('../reef.chart')[1], #editor.import('../reef.chart'))\n"
                   "print(editor.get(editor.find('Buoy'), 'transform', 'position').z)"),
        "scenes/reef.scene.json\t0\n4.0\n");

    // Edits that are not saved yet are merged too.
    const char *first = test_read("game/scenes/reef.scene.json").text;
    test_write("reef.chart", "5 6\n");
    const char *output = run_script("print(select(2, pcall(editor.import, '../script.lua')))\n"
                                    "editor.open('scenes/reef.scene.json')\n"
                                    "editor.set(editor.find('Buoy'), 'light', 'range', 3)\n"
                                    "editor.import('../reef.chart')\n"
                                    "local buoy = editor.find('Buoy')\n"
                                    "print(editor.get(buoy, 'transform', 'position').z, "
                                    "editor.get(buoy, 'light', 'range'))\n"
                                    "editor.undo()\n"
                                    "editor.undo()");
    assert_contains(output, "no plugin imports this");
    assert_contains(output, "\n6.0\t3");
    assert_string_equal(test_read("game/scenes/reef.scene.json").text, first);

    assert_contains(REED_OK("import", "reef.chart", "--into", "game").output.data, "2 files");
    assert_contains(test_read("game/scenes/reef.scene.json").text, "[5, 1, 6]");
}

static void check_editor_hooks(void) {
    EDITOR_MENU("Beacons", "Add Beacon");
    editor_click("inspector/brighter");
    assert_contains(editor_text("inspector/beacon/brightness"), "40");
    editor_key("ctrl+z");
    editor_key("ctrl+z");

    EDITOR_MENU("Window", "Beacon List");
    assert_true(editor_has("beacon_list/Lamp") && !editor_has("beacon_list/Beacon"));
    editor_click("viewport/place_beacons");
    editor_click("viewport/picture");
    assert_string_equal(editor_text("beacon_list/Beacon"), "selected");
    editor_save_picture("beacons");

    // With a tool in hand and icons in view, the editor still comes to rest.
    double shown = editor_figure("shown");
    editor_settle();
    assert_true(editor_figure("shown") <= shown + 2);

    EDITOR_MENU("File", "Import\u2026");
    EditorPlace row = editor_find("import_files/charts");
    editor_key("Return");
    editor_save_picture("import-refused");
    assert_int_equal(editor_find("import_files/charts").y, row.y);
    editor_click("import_files/path");
    editor_key("ctrl+a");
    editor_type("~/game/charts");
    assert_true(editor_has("import_files/harbour.chart"));
    editor_click("import_files/..");
    editor_click("import_files/charts");
    editor_click("import_files/harbour.chart");
    editor_save_picture("import");
    editor_key("Return");
    EDITOR_AWAIT(editor_has("beacon_list/Buoy"));
}

static void check_action_on_a_file(void) {
    test_write("game/assets/steady.signal", "#");
    editor_click("bottom tabs/assets");
    EDITOR_AWAIT(editor_has("assets/grid/steady.signal"));
    editor_right_click("assets/grid/stripes.flag");
    assert_true(editor_has("assets/menu/Rename") && !editor_has("assets/menu/Send This Signal"));
    editor_key("Escape");

    editor_right_click("assets/grid/steady.signal");
    editor_save_picture("file-action");
    editor_click("assets/menu/Send This Signal");
    editor_key("ctrl+s");
    assert_string_equal(
        json_at(parse_json(test_read("game/reed.json")), "beacons.signal")->string.text,
        "assets/steady.signal");
}

static void check_plugins_panel_and_generator(void) {
    EDITOR_MENU("Window", "Plugins");
    assert_true(editor_has("plugins/Beacons/icon") && !editor_has("plugins/Beacons/restart"));
    assert_true(editor_has("plugins/Beacons/Category: Examples"));
    assert_true(editor_has("plugins/Beacons/Support: help.example"));
    editor_click("plugins/Beacons/enabled");
    assert_true(editor_has("plugins/Beacons/restart") && editor_has("plugins/Beacons/left out"));
    editor_save_picture("plugins-off");
    editor_key("ctrl+z");
    assert_false(editor_has("plugins/Beacons/restart"));

    editor_click("plugins/new_plugin");
    editor_type("beacons");
    assert_true(editor_has("new_plugin/problem"));
    editor_save_picture("new-plugin");
    editor_click("new_plugin/Cancel");

    EDITOR_MENU("Tools", "New Module\u2026");
    editor_type("Fog");
    editor_click("new_module/owner");
    editor_click("new_module/Beacons");
    editor_click("new_module/type");
    editor_click("new_module/Developer");
    editor_save_picture("new-module");
    editor_click("new_module/Create");
    editor_save_picture("made");
    editor_click("new_module/OK");
    assert_contains(test_read("game/plugins/Beacons/Beacons.plugin.json").text,
                    json("{'name': 'Fog', 'type': 'Developer', 'loading_phase': 'Default'}"));
    editor_save_picture("plugins");
}

/// One test, so that the plugin is compiled once.
static void test_the_sample_plugin_adds_all_that_a_plugin_can(void **state) {
    (void)state;
    assert_true(reed_file_copy(REED_SOURCE_FOLDER "/samples/beacons", "game", NULL));
    assert_status(RUN("sed", "-i", "1a \"support_url\": \"help.example\",",
                      "game/plugins/Beacons/Beacons.plugin.json"),
                  0);
    assert_null(strstr(REED_OK("build", "game").log.data, "warning"));
    check_runtime_hooks();
    check_formats();
    check_commands_and_importing();

    reed_environment_set("HOME", reed_path_absolute(".").text);
    EDITOR_START("game");
    check_editor_hooks();
    check_action_on_a_file();
    check_plugins_panel_and_generator();
}

static void test_scripts_list_plugins_and_switch_them_as_undo_steps(void **state) {
    (void)state;
    test_write("game/reed.json", "{}");
    test_write("game/scenes/main.scene.json", json("{'entities': []}"));
    test_write("game/plugins/Wind/Wind.plugin.json",
               json("{'version_name': '2.1', 'FriendlyName': 'Fair Wind', 'CreatedBy': 'Ana', "
                    "'Description': 'It blows.', 'Category': 'Sky', 'CreatedByURL': 'ana.example', "
                    "'DocsURL': 'docs.example', 'MarketplaceURL': 'shop.example', "
                    "'SupportURL': 'help.example'}"));
    test_write("game/plugins/Kite/Kite.plugin.json", json("{'plugins': [{'name': 'Wind'}]}"));
    static const char show[] = "local function show(i)\n"
                               "  local p = editor.plugins.list()[i]\n"
                               "  print(p.name, p.enabled, p.loaded, p.needs_restart, p.left_out)\n"
                               "end\n";

    assert_string_equal(
        run_script(test_format("%sshow(2) editor.plugins.enable('wind', false) show(2) show(1)\n"
                               "editor.undo() show(2) editor.redo() editor.save()",
                               show)),
        "Wind\ttrue\ttrue\tfalse\t\n"
        "Wind\tfalse\ttrue\ttrue\tit is disabled in reed.json\n"
        "Kite\ttrue\ttrue\ttrue\tKite needs Wind, which is left out: it is disabled in reed.json\n"
        "Wind\ttrue\ttrue\tfalse\t\n");

    const char *output =
        run_script(test_format("%sshow(2) editor.plugins.enable('Wind') show(2)\n"
                               "print(select(2, pcall(editor.plugins.enable, 'Wnd')))",
                               show));
    assert_contains(output, "Wind\tfalse\tfalse\tfalse\tit is disabled in reed.json\n"
                            "Wind\ttrue\tfalse\ttrue\t\n");
    assert_contains(output, "did you mean \"Wind\"");

    assert_string_equal(
        run_script("local p = editor.plugins.list()[2]\n"
                   "print(p.title, p.version, p.author, p.description)\n"
                   "print(p.category, p.author_url, p.docs_url, p.marketplace_url, p.support_url)"),
        "Fair Wind\t2.1\tAna\tIt blows.\n"
        "Sky\tana.example\tdocs.example\tshop.example\thelp.example\n");

    test_write("game/reed.json", "{}");
    assert_contains(
        REED_OK("plugin", "list", "game").output.data,
        "    category: Sky\n    created_by_url: ana.example\n    docs_url: docs.example\n"
        "    marketplace_url: shop.example\n    support_url: help.example\n  Kite");
    assert_contains(REED_OK("plugin", "list", "game", "--json").output.data,
                    json("'docs_url': 'docs.example'"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_scripts_list_plugins_and_switch_them_as_undo_steps),
        cmocka_unit_test(test_the_sample_plugin_adds_all_that_a_plugin_can),
    };
    return RUN_TESTS(tests);
}
