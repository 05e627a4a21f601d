// Opens what Reed 0.1 stored. No file under stored/ is ever changed or made again.
#include "editor_window.h"
#include "program.h"

#include <reed/pack.h>

#define STORED REED_SOURCE_FOLDER "/tests/stability/stored/0.1"
#define RINGING \
    "rang in tick 3, with 12 coins, at volume 0.25; typed \"Ana\"; pointed at vec2(40, 30)\n"

/// The editor's own files are stored apart, since git ignores .reed/.
static void copy_stored(void) {
    assert_status(RUN("cp", "-R", STORED "/.", "."), 0);
    assert_status(RUN("rm", "-rf", "project/.reed"), 0); // Linting builds the project's module.
    assert_true(reed_file_move("editor", "project/.reed", NULL));
}

static void test_a_game_opens_whole(void **state) {
    (void)state;
    copy_stored();
    assert_contains(REED_OK("check", "project").output.data, " 0 errors, 0 warnings");
    assert_contains(REED_OK("test", "project").output.data, "3 passed");

    ReedProcessResult play = REED_OK("play", "project", "--headless", "--ticks=5",
                                     "--input=input.txt", "--save-dir=player");
    assert_string_equal(play.output.data, RINGING);
    assert_string_equal(play.log.data, "");

    // Its hashes belong to the build that made it, and its input and answers to every later one.
    assert_string_equal(
        REED_OK("play", "project", "--headless", "--replay=run.replay", "--record=new.replay")
            .output.data,
        RINGING);

    assert_string_equal(
        REED_OK("edit", "project", "--headless", "--script=editing.lua").output.data, "whole\n");
}

static void test_the_editor_s_window_is_as_it_was_left(void **state) {
    (void)state;
    write_project("");
    test_write_bytes(".reed/export.json", test_read(STORED "/editor/export.json"));
    program_isolate();
    test_write_bytes(
        test_format("%s/reed/Reed Editor/preferences.json", reed_environment_get("XDG_DATA_HOME")),
        test_read(STORED "/preferences.json"));

    EDITOR_START(".");
    assert_true(editor_has("left tabs/console") && !editor_has("bottom tabs/profiler"));
    editor_key("ctrl+k");
    assert_string_equal(editor_text("export/folder"), "../keepsake-linux");
    editor_click("export/Cancel");
    assert_status(desktop_finish(true), 0);
}

static void compare_packed(void *user, const char *path) {
    ReedBytes bytes;
    assert_true(reed_pack_read(user, path, REED_MIB(1), &bytes, NULL));
    assert_true(reed_string_equal(reed_bytes_string(bytes),
                                  test_read(test_format(STORED "/project/%s", path))));
    reed_free(bytes.data);
}

static void test_a_pack_gives_its_files(void **state) {
    (void)state;
    ReedPack *pack = reed_pack_open(STORED "/game.pack", NULL);
    assert_non_null(pack);
    compare_packed(pack, "reed.json");
    compare_packed(pack, "scenes/main.scene.json");
    compare_packed(pack, "assets/lawn.instances");
    reed_pack_close(pack);
}

static void raise_format(const char *path) {
    const char *file = test_format("project/%s", path);
    char *text = (char *)test_format("%s", test_read(file).text);
    char *format = strstr(text, "format");
    format[strcspn(format, "1")] = '9';
    test_write(file, text);
}

static void assert_refused(const char *const *paths) {
    for (const char *const *path = paths; *path; path++) {
        raise_format(*path);
    }

    const char *log = assert_status(REED("check", "project"), 1).log.data;
    for (const char *const *path = paths; *path; path++) {
        assert_contains(log, *path);
        const char *line = strstr(log, *path);
        assert_contains(test_format("%.*s", (int)strcspn(line, "\n"), line), "has format 9");
    }
}

static void test_a_later_format_is_refused_by_name(void **state) {
    (void)state;
    copy_stored();
    assert_refused((const char *const[]){
        "source/Clock/Clock.module.json", "plugins/Wind/Wind.plugin.json", "scenes/main.scene.json",
        "scenes/cellar.scene.lua", "prefabs/lamp.prefab.json", "assets/brass.material.json",
        "assets/arm.machine.json", "assets/limb.bones.json", "assets/mirror.target.json",
        "assets/wide.theme.json", "translations/es.strings.json", "brushes/fine.brush.json", NULL});
    assert_refused((const char *const[]){"reed.json", NULL});
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_a_game_opens_whole),
        cmocka_unit_test(test_the_editor_s_window_is_as_it_was_left),
        cmocka_unit_test(test_a_pack_gives_its_files),
        cmocka_unit_test(test_a_later_format_is_refused_by_name),
    };
    return RUN_TESTS(tests);
}
