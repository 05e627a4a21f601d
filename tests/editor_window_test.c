// The editor's window and its own panels, driven as a user would.
#include "editor_window.h"

#include <reed/clock.h>
#include <reed/save_folder.h>

#define SCENE "scenes/main.scene.json"

static void write_yard(void) {
    test_write("reed.json", json("{'format': 1, 'name': 'Yard'}"));
    test_write(SCENE,
               json("{'format': 1, 'entities': ["
                    "{'id': 'camera', 'name': 'Camera', 'components': {'camera': {}}},"
                    "{'id': 'shed', 'name': 'Shed'},"
                    "{'id': 'rake', 'name': 'Rake', 'parent': 'shed'},"
                    "{'id': 'crate', 'name': 'Crate'},"
                    "{'id': 'well', 'name': 'Колодец'},"
                    "{'id': 'lamp', 'name': 'Lamp', 'prefab': 'prefabs/lamp.prefab.json'}]}"));
    test_write("prefabs/lamp.prefab.json",
               json("{'format': 1, 'entities': [{'id': 'post', 'name': 'Post'},"
                    "{'id': 'bulb', 'name': 'Bulb', 'parent': 'post'}]}"));
}

/// The saved scene's entities in order, as in "Shed Rake<shed".
static const char *saved_outline(const char *path) {
    const ReedJsonValue *entities = json_at(parse_json(test_read(path)), "entities");
    const char *outline = "";
    for (uint32_t i = 0; i < entities->count; i++) {
        const ReedJsonValue *entity = &entities->items[i];
        const char *parent = reed_json_string_or(reed_json_member(entity, "parent"), NULL);
        outline = test_format("%s%s%s%s%s", outline, i > 0 ? " " : "",
                              reed_json_string_or(reed_json_member(entity, "name"), "(instance)"),
                              parent ? "<" : "", parent ? parent : "");
    }
    return outline;
}

static bool is_selected(const char *name) {
    return strcmp(editor_text(test_format("outliner/%s", name)), "selected") == 0;
}

static void rename_row(const char *path, const char *name) {
    editor_click(path);
    editor_key("F2");
    editor_type(name);
    editor_key("Return");
}

static void check_selecting(void) {
    editor_click("outliner/Shed");
    editor_click_holding("outliner/Колодец", "shift");
    assert_true(is_selected("Shed") && is_selected("Crate") && is_selected("Колодец"));
    editor_click_holding("outliner/Crate", "ctrl");
    assert_true(is_selected("Shed") && !is_selected("Crate") && !is_selected("Camera"));
    assert_true(editor_has("status/7 entities, 2 selected"));

    editor_key("Up");
    assert_true(is_selected("Shed") && !is_selected("Колодец") && !editor_has("outliner/Rake"));
    editor_key("Right");
    editor_key("Right");
    assert_true(is_selected("Rake"));
    editor_key("Left");
    editor_key("Left");
    assert_true(is_selected("Shed") && !editor_has("outliner/Rake"));

    editor_click("outliner/Lamp/arrow");
    assert_true(editor_has("outliner/Bulb") && is_selected("Shed"));
}

static void check_searching(void) {
    editor_key("ctrl+f");
    editor_type("RAK");
    assert_true(editor_has("outliner/Shed") && editor_has("outliner/Rake"));
    assert_false(editor_has("outliner/Crate"));
    editor_key("Escape");
    assert_true(editor_has("outliner/Crate"));
}

static void check_adding_without_a_drag(void) {
    const char *before = saved_outline(SCENE);
    editor_click("bottom tabs/console");
    editor_fill("console/prompt", "editor.viewport.set_view{pivot = {3, 1, -2}}");
    editor_click("bottom tabs/assets");
    editor_right_click("assets/grid/lamp.prefab.json");
    editor_save_picture("add-to-scene");
    editor_click("assets/menu/Add to Scene");
    assert_string_equal(editor_text("inspector/position/x"), "3");
    assert_string_equal(editor_text("inspector/position/z"), "-2");

    editor_click("assets/grid/lamp.prefab.json");
    editor_key("shift+Return");
    editor_key("ctrl+s");
    assert_string_equal(saved_outline(SCENE), test_format("%s (instance) (instance)", before));

    editor_click("assets/tree/scenes");
    editor_right_click("assets/grid/main.scene.json");
    assert_true(editor_has("assets/menu/Rename") && !editor_has("assets/menu/Add to Scene"));
    editor_key("Escape");

    editor_key("ctrl+z");
    editor_key("ctrl+z");
    editor_key("ctrl+s");
    assert_string_equal(saved_outline(SCENE), before);
}

static void the_outliner_selects_renames_and_rearranges(void **state) {
    (void)state;
    write_yard();
    EDITOR_START(".");
    assert_string_equal(editor_title(), "main.scene.json - Yard - Reed");
    check_selecting();
    check_searching();

    // None of this means anything to the widgets, and the keys in it start no command.
    rename_row("outliner/Crate", "100%s ##hot###tub");
    assert_string_equal(editor_title(), "*main.scene.json - Yard - Reed");
    editor_drag("outliner/100%s ##hot###tub", "outliner/Shed");

    ReedVec2 top = editor_center("outliner/Camera");
    top.y = (float)editor_find("outliner/Camera").y + 2;
    editor_drag_between(editor_center("outliner/Колодец"), top);

    // An entity cannot go under its own child.
    editor_drag("outliner/Shed", "outliner/Rake");
    editor_click("outliner/Rake/hide");
    editor_click("outliner/Camera/lock");
    editor_click("bottom tabs/console");
    editor_fill("console/prompt", "print(editor.is_hidden('rake'), editor.is_locked('camera'))");
    assert_true(editor_has("console/lines/true true"));

    editor_right_click("outliner/Rake");
    editor_save_picture("outliner");
    editor_click("outliner/menu/Delete");
    editor_click("bottom tabs/assets");
    editor_click("assets/tree/prefabs");
    editor_drag("assets/grid/lamp.prefab.json", "outliner/Camera");

    editor_key("ctrl+s");
    assert_string_equal(editor_title(), "main.scene.json - Yard - Reed");
    assert_string_equal(saved_outline(SCENE),
                        "Колодец Camera (instance)<camera Shed 100%s ##hot###tub<shed Lamp");
    check_adding_without_a_drag();

    // A prefab is named after its entity.
    rename_row("outliner/Shed", "Shed 1.5/B");
    EDITOR_MENU("Prefab", "Make Prefab\u2026");
    editor_key("Return");
    editor_key("ctrl+s");
    assert_contains(saved_outline("prefabs/shed_1_5_b.prefab.json"), "tub");

    // The command refuses a path that is taken, so the picker must not offer to replace it.
    editor_click("outliner/Колодец");
    EDITOR_MENU("Prefab", "Make Prefab\u2026");
    editor_fill("file/path", "prefabs/shed_1_5_b.prefab.json");
    assert_false(editor_has("file/Replace"));
    assert_true(editor_has("failure/Make Prefab"));
    editor_key("Escape");
    assert_contains(saved_outline("prefabs/shed_1_5_b.prefab.json"), "tub");
    assert_contains(assert_status(desktop_finish(true), 0).log.data, "file of that name already");
}

static void rearrange_and_rebind(void) {
    ReedVec2 handle = editor_center("left divider/handle");
    editor_drag_between(handle, (ReedVec2){handle.x + 40, handle.y});
    editor_drag("bottom tabs/console", "left tabs/outliner");
    editor_click("bottom tabs/profiler");
    EDITOR_MENU("Window", "Profiler");

    editor_key("ctrl+shift+p");
    editor_type("cube");
    editor_click("palette/create_cube/key");
    editor_save_picture("palette");
    editor_key("ctrl+d");
    assert_true(editor_has("palette/Ctrl+D was taken from Duplicate."));
    editor_key("Escape");
    assert_false(editor_has("palette/search"));
}

static void the_layout_and_keys_are_remembered(void **state) {
    (void)state;
    write_yard();
    EDITOR_START(".");
    int width = editor_find("outliner/rows").width;
    rearrange_and_rebind();
    assert_status(desktop_finish(true), 0);

    EDITOR_START(".");
    assert_int_equal(editor_find("console/lines").width, width + 40);
    assert_false(editor_has("outliner/Crate") || editor_has("bottom tabs/profiler"));

    editor_key("ctrl+shift+p");
    editor_type("reset lay");
    editor_key("Return");
    assert_int_equal(editor_find("outliner/rows").width, width);
    assert_true(editor_has("bottom tabs/profiler") && editor_has("bottom tabs/console"));

    editor_key("ctrl+d");
    assert_true(is_selected("Cube"));

    // A tab that is dropped by an edge splits the area there.
    ReedVec2 edge = editor_center("right divider/handle");
    edge = (ReedVec2){edge.x - 20, editor_center("bottom tabs/console").y + 60};
    editor_drag_between(editor_center("bottom tabs/console"), edge);
    assert_true(editor_has("bottom tabs 2/console") && editor_has("bottom tabs/profiler"));

    int height = editor_find("outliner/Camera").height;
    editor_key("ctrl+equal");
    editor_key("ctrl+equal");
    editor_save_picture("zoomed");
    assert_int_equal(editor_find("outliner/Camera").height, height * 3 / 2);
}

static void check_failed_save(void) {
    editor_key("ctrl+shift+s");
    editor_type("reed.json/inside");
    editor_key("Return");
    editor_save_picture("failed-save");
    assert_true(editor_has("failure/Could not save"));
    editor_key("Return");
    assert_string_equal(editor_title(), "*main.scene.json - Yard - Reed");
}

static void check_conflict(void) {
    test_write(SCENE, json("{'format': 1, 'entities': [{'name': 'Pulled'}]}"));
    EDITOR_AWAIT(editor_has("conflict/Reload"));
    editor_save_picture("conflict");
    editor_click("conflict/Reload");
    assert_true(editor_has("outliner/Pulled") && !editor_has("outliner/Box"));
    editor_key("ctrl+z");
    assert_true(editor_has("outliner/Box"));
}

static void no_edit_is_lost(void **state) {
    (void)state;
    write_yard();
    EDITOR_START(".");
    rename_row("outliner/Crate", "Box");
    editor_kill();

    EDITOR_START(".");
    editor_save_picture("recover");
    editor_click("recover/Recover");
    assert_true(editor_has("outliner/Box"));
    check_failed_save();
    check_conflict();

    editor_key("ctrl+o");
    editor_type("lamp");
    editor_save_picture("open");
    editor_key("Return");
    assert_true(editor_has("outliner/Bulb"));
    editor_key("ctrl+n");
    EDITOR_MENU("Create", "Empty Entity");

    editor_key("ctrl+q");
    editor_key("Escape");
    editor_key("ctrl+q");
    editor_save_picture("quit");
    editor_click("quit/Save");

    // The new scene needs a name, and that of another is not taken without a word.
    editor_type("main");
    editor_key("Return");
    editor_save_picture("save-as");
    assert_true(editor_has("file/Replace"));
    editor_type("cave");
    XDOTOOL("key", "Return");

    assert_status(desktop_finish(false), 0);
    assert_contains(saved_outline(SCENE), "Box");
    assert_contains(saved_outline("scenes/cave.scene.json"), "Camera Sun");
}

static void run_line(const char *line) {
    editor_type(line);
    editor_key("Return");
}

static void check_prompt(void) {
    editor_click("bottom tabs/console");
    editor_click("console/prompt");
    run_line("editor.create{name = 'Typed'} print(6 * 7)");
    assert_true(editor_has("console/lines/42") && editor_has("outliner/Typed"));

    run_line("error('no such luck', 0)");
    editor_save_picture("console");
    assert_string_equal(editor_text("console/errors"), "1");
    editor_key("Up");
    editor_key("Up");
    assert_contains(editor_text("console/prompt"), "6 * 7");

    editor_click("console/messages");
    assert_false(editor_has("console/lines/42"));
    editor_click("console/messages");
    editor_fill("console/search", "42");
    assert_true(editor_has("console/lines/42"));
    assert_false(editor_has("console/lines/error('no such luck', 0)"));
}

static void the_console_runs_lua_and_an_idle_editor_stops_drawing(void **state) {
    (void)state;
    write_yard();
    EDITOR_START(".");
    check_prompt();

    // Long enough for the editor to look at its files twice, which must wake nothing.
    editor_point_at(editor_center("outliner/rest"));
    double shown = editor_figure("shown");
    double frames = editor_figure("frames");
    reed_clock_sleep(1.2);
    editor_settle();
    assert_int_equal(editor_figure("shown"), shown);
    assert_int_equal(editor_figure("frames"), frames);

    editor_point_at(editor_center("outliner/Crate"));
    assert_true(editor_figure("shown") > shown);
}

static void the_panels_show_the_running_game(void **state) {
    (void)state;
    write_project("{'name': 'Hive', 'components': {'hive': {}}}");
    test_write("prefabs/bee.prefab.json", json("{'format': 1, 'entities': [{'name': 'Bee'}]}"));
    test_write("scripts/hive.lua", "local Hive = reed.component('hive', {})\n"
                                   "function Hive:start()\n"
                                   "  reed.spawn('prefabs/bee.prefab.json') print('buzz')\n"
                                   "end\n");
    EDITOR_START(".");
    editor_click("bottom tabs/profiler");
    editor_click("toolbar/play");
    EDITOR_AWAIT(editor_has("outliner/Bee") && editor_has("profiler/script_update") &&
                 editor_has("profiler/lighting"));

    editor_click("toolbar/pause");
    editor_click("outliner/Bee");
    assert_true(is_selected("Bee"));
    editor_save_picture("profiler");

    editor_click("bottom tabs/console");
    editor_fill("console/prompt", "reed.find('Bee').name .. '!'");
    assert_true(editor_has("console/lines/buzz") && editor_has("console/lines/Bee!"));

    editor_click("toolbar/stop");
    assert_true(editor_has("outliner/Hive") && !editor_has("outliner/Bee"));
    assert_string_equal(editor_title(), "main.scene.json - test - Reed");
}

static void a_dense_display_gets_larger_widgets_whatever_the_preferences(void **state) {
    (void)state;
    write_yard();
    program_isolate();
    ReedSaveFolder folder;
    assert_true(reed_save_folder_open(&folder, NULL, "Reed Editor", false, NULL));
    test_write(test_format("%s/preferences.json", folder.path.text),
               json("{'zoom': -3, 'window': [1, 'wide'], 'areas': {'left': {'size': 1e30}}, "
                    "'panels': [7, {'name': 'outliner', 'area': 'attic'}, "
                    "{'name': 'gone', 'area': 'left', 'in_front': true}], 'keys': ['x']}"));

    reed_environment_set("SDL_VIDEO_X11_SCALING_FACTOR", "2");
    EDITOR_START(".");
    reed_environment_set("SDL_VIDEO_X11_SCALING_FACTOR", NULL);
    assert_int_equal(editor_find("outliner/Camera").height, 44);
    editor_click_at((ReedVec2){64, editor_center("outliner/Shed").y});
    editor_save_picture("dense");
    assert_true(is_selected("Shed"));

    // Nor does a window with no room at all upset it.
    const char *window = XDOTOOL("getactivewindow");
    XDOTOOL("windowsize", "--sync", window, "8", "8");
    editor_settle();
    XDOTOOL("windowminimize", "--sync", window);
    XDOTOOL("windowactivate", "--sync", window, "windowsize", "--sync", window, "900", "600");
    EDITOR_AWAIT(editor_has("outliner/Shed"));
    assert_null(strstr(assert_status(desktop_finish(true), 0).log.data, "error"));
}

static void a_scene_that_cannot_be_opened_is_not_passed_over(void **state) {
    (void)state;
    write_yard();
    test_write(SCENE, "{\n<<<<<<< HEAD\n");
    EDITOR_START(".");
    editor_save_picture("unopened");
    assert_true(editor_has("failure/Could not open the scene"));
    editor_key("Return");
    assert_status(desktop_finish(true), 0);
    assert_string_equal(test_read(SCENE).text, "{\n<<<<<<< HEAD\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_outliner_selects_renames_and_rearranges),
        cmocka_unit_test(the_layout_and_keys_are_remembered),
        cmocka_unit_test(no_edit_is_lost),
        cmocka_unit_test(the_console_runs_lua_and_an_idle_editor_stops_drawing),
        cmocka_unit_test(the_panels_show_the_running_game),
        cmocka_unit_test(a_dense_display_gets_larger_widgets_whatever_the_preferences),
        cmocka_unit_test(a_scene_that_cannot_be_opened_is_not_passed_over),
    };
    return RUN_TESTS(tests);
}
