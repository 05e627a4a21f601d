// Exporting from the editor: its dialog, and `editor.export`.
#include "editor_window.h"
#include "shipping.h"

static void write_game(void) {
    test_write("game/reed.json", json("{'name': 'game'}"));
    test_write("game/scenes/main.scene.json", json("{'entities': []}"));
}

static const ReedJsonValue *play_exported(void) {
    ReedProcessResult run = ALONE("out/game", "--headless", "--ticks=0", "--dump=-");
    return parse_json(reed_bytes_string(assert_status(run, 0).output));
}

static void test_a_script_saves_and_exports_or_hears_why_not(void **state) {
    (void)state;
    write_game();
    test_write("ship.lua", "editor.create{name = 'Unsaved'} editor.export('../out')\n"
                           "editor.export('scenes')");
    ReedProcessResult run = REED("edit", "game", "--headless", "--script=ship.lua");
    assert_contains(assert_status(run, 1).log.data, "ship.lua:2");
    assert_contains(run.log.data, "not an earlier export");
    assert_non_null(dumped_entity(play_exported(), "Unsaved"));
}

/// A module that holds up every program but the editor while the file `hold` is there.
static void write_holding_module(void) {
    test_write(
        "game/source/Hold/Private/hold.c",
        test_format("#include <reed/game.h>\n#include <reed/process.h>\n#include <unistd.h>\n"
                    "static bool start(ReedHost *host, ReedError *error) {\n"
                    "    while (!reed_host_is_running(host, \"editor\") &&\n"
                    "           access(\"%s\", F_OK) == 0) usleep(10000);\n"
                    "    return true;\n"
                    "}\nREED_MODULE(Hold, .startup = start);\n",
                    absolute("hold")));
}

/// `reed play` puts the frame rate in its title after half a second.
static void check_the_exported_title(void) {
    test_write("log", "");
    desktop_launch((const char *const[]){
        "sh", "-c", "exec out/game --size=64x48 --set=render.quality=lowest >log", NULL});
    WAIT_UNTIL(strstr(test_read("log").text, "a second has passed"));
    assert_string_equal(XDOTOOL("getactivewindow", "getwindowname"), "game");
    assert_status(desktop_finish(true), 0);
}

static void test_the_dialog_shows_progress_stops_fails_and_succeeds(void **state) {
    (void)state;
    write_game();
    write_holding_module();
    test_write("hold", "");
    test_write("game/scripts/main.lua",
               "reed.system('clock').update = function()\n"
               "  if reed.tick() == 60 then print('a second has passed') end\nend");
    EDITOR_START("game");
    EDITOR_MENU("File", "Export Game\u2026");
    assert_string_equal(editor_text("export/folder"), "../game-linux");
    editor_save_picture("export_question");

    // The editor answers while the export cannot go on.
    editor_fill("export/folder", "../out");
    EDITOR_AWAIT(editor_has("export/progress"));
    editor_save_picture("export_progress");
    editor_click("export/Stop");
    assert_true(reed_file_remove("hold", NULL));
    EDITOR_AWAIT(editor_has("export/Export"));
    assert_false(exists("out"));

    test_write("game/broken.glb", "not a model");
    editor_click("export/Export");
    EDITOR_AWAIT(editor_has("export/problems/errors"));
    editor_save_picture("export_failure");
    editor_click("export/Cancel");

    assert_true(reed_file_remove("game/broken.glb", NULL));
    EDITOR_MENU("File", "Export Game\u2026");
    assert_string_equal(editor_text("export/folder"), "../out");
    editor_click("export/Export");
    EDITOR_AWAIT(editor_has("export/Show Folder"));
    editor_save_picture("export_success");
    assert_int_equal(json_at(play_exported(), "tick")->number, 0);

    editor_click("export/Close");
    assert_status(desktop_finish(true), 0);
    check_the_exported_title();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_a_script_saves_and_exports_or_hears_why_not),
        cmocka_unit_test(test_the_dialog_shows_progress_stops_fails_and_succeeds),
    };
    return RUN_TESTS(tests);
}
