// The Assets panel in the real window, and its functions in editor scripts.
#include "editor_window.h"
#include "manual.h"

#include <reed/clock.h>

#define SCENE "scenes/main.scene.json"
#define TRIANGLE "v -1 -1 0\nv 1 -1 0\nv 0 1 0\nf 1 2 3\n"

static bool exists(const char *path) {
    return reed_file_info(path).kind != REED_FILE_MISSING;
}

static void write_green_image(const char *path) {
    ReedImage image = reed_image_create(300, 200);
    for (size_t i = 0; i < (size_t)image.width * image.height; i++) {
        memcpy(image.pixels + 4 * i, (const uint8_t[]){0, 255, 0, 255}, 4);
    }
    assert_true(reed_image_write_png(&image, path, NULL));
    reed_image_free(&image);
}

/// Which of red, green and blue is more than twice the others in a thumbnail's middle; or else 0.
static char thumbnail_color(const char *name) {
    const char *path = test_format("assets/grid/%s/thumbnail", name);
    if (!editor_has(path)) {
        return 0;
    }

    ReedImage image = editor_capture();
    ReedVec3 light =
        light_at(&image, (uint32_t)editor_center(path).x, (uint32_t)editor_center(path).y, 3);
    return (char)(light.x > 2 * fmaxf(light.y, light.z)   ? 'r'
                  : light.y > 2 * fmaxf(light.x, light.z) ? 'g'
                  : light.z > 2 * fmaxf(light.x, light.y) ? 'b'
                                                          : 0);
}

static void check_thumbnails(void) {
    EDITOR_AWAIT(
        thumbnail_color("grass.png") == 'g' && thumbnail_color("paint.material.json") == 'r' &&
        thumbnail_color("box.prefab.json") == 'b' && editor_has("assets/rock.obj/thumbnail"));
    editor_click("assets/grid/grass.png");
    EDITOR_AWAIT(editor_has("inspector/Width/300"));
    editor_click("assets/grid/rock.obj");
    EDITOR_AWAIT(editor_has("inspector/Triangles/1"));

    // Files that others write are noticed with no input.
    test_write("assets/paint.material.json", json("{'format': 1, 'base_color': [0, 0, 1]}"));
    test_write("assets/broken.glb", "not a model");
    EDITOR_AWAIT(thumbnail_color("paint.material.json") == 'b' && editor_has("assets/broken.glb"));
    editor_click("assets/grid/broken.glb");
    EDITOR_AWAIT(editor_has("inspector/problem/paragraph"));
    editor_save_picture("assets");
}

static void name_it(const char *name) {
    editor_type(name);
    editor_key("Return");
}

static void check_moving(void) {
    editor_click("assets/new");
    editor_click("assets/New Folder");
    name_it("Big rocks");
    EDITOR_AWAIT(editor_has("assets/tree/assets/arrow"));
    editor_click("assets/tree/assets/arrow");
    editor_fill("assets/search", "rock.obj");
    editor_drag("assets/grid/rock.obj", "assets/tree/Big rocks");
    assert_true(exists("assets/Big rocks/rock.obj") && !exists("assets/rock.obj"));
    assert_contains(test_read("scenes/other.scene.json").text, "assets/Big rocks/rock.obj");
    assert_contains(editor_text("assets/report/place/paragraph"), ";.lua:1");
    editor_save_picture("assets-report");
    editor_key("Return");

    editor_key("ctrl+z");
    assert_true(exists("assets/rock.obj"));
    assert_contains(test_read("scenes/other.scene.json").text, "\"assets/rock.obj\"");

    editor_click("assets/tree/assets");
    editor_click("assets/grid/box.prefab.json");
    editor_key("F2");
    name_it("a/b");
    assert_contains(editor_text("assets/naming/paragraph"), "slash");
    editor_key("ctrl+a");
    name_it("crate");
    assert_true(exists("assets/crate.prefab.json"));
    EDITOR_AWAIT(editor_has("assets/grid/crate.prefab.json"));
}

static void check_copying_and_deleting(void) {
    editor_key("ctrl+d");
    assert_string_equal(test_read("assets/crate 2.prefab.json").text,
                        test_read("assets/crate.prefab.json").text);

    EDITOR_AWAIT(editor_has("assets/grid/crate 2.prefab.json"));
    editor_click_holding("assets/grid/broken.glb", "ctrl");
    editor_key("Delete");
    assert_false(exists("assets/crate 2.prefab.json") || exists("assets/broken.glb"));
    EDITOR_AWAIT(!editor_has("assets/grid/broken.glb"));
    editor_key("ctrl+z");
    assert_true(exists("assets/crate 2.prefab.json"));
    EDITOR_AWAIT(editor_has("assets/grid/broken.glb"));
}

static void check_opening(void) {
    editor_fill("assets/search", "rock.obj");
    editor_drag("assets/grid/rock.obj", "outliner/rest");
    editor_drag("outliner/rock", "assets/tree/scenes");
    assert_contains(test_read("scenes/rock.prefab.json").text, "assets/rock.obj");

    editor_key("ctrl+s");
    EDITOR_AWAIT(editor_has("assets/grid/other.scene.json"));
    editor_double_click("assets/grid/other.scene.json");
    assert_contains(editor_title(), "other.scene.json");

    editor_fill("assets/search", "script ODD");
    assert_false(editor_has("assets/grid/other.scene.json"));
    editor_double_click("assets/grid/-odd $(name) ;.lua");
    WAIT_UNTIL(exists(".opened"));
    assert_string_equal(
        test_read(".opened").text,
        test_format("1 %s\n", reed_path_absolute("scripts/-odd $(name) ;.lua").text));
}

static void check_listening(void) {
    // Ten minutes of eight-bit mono at 1,000 samples a second.
    enum {
        SAMPLE_COUNT = 600000,
        RATE = 1000
    };
    const uint32_t header[] = {0x46464952,  SAMPLE_COUNT + 36, 0x45564157,  0x20746d66,
                               16,          1 << 16 | 1,       RATE,        RATE,
                               8 << 16 | 1, 0x61746164,        SAMPLE_COUNT};
    char *wave = reed_arena_allocate(test_arena(), sizeof header + SAMPLE_COUNT);
    test_write_bytes("assets/hum.wav", (ReedString){memcpy(wave, header, sizeof header),
                                                    sizeof header + SAMPLE_COUNT});

    editor_fill("assets/search", "sound");
    EDITOR_AWAIT(editor_has("assets/grid/hum.wav"));
    editor_click("assets/grid/hum.wav");
    EDITOR_AWAIT(editor_has("inspector/Duration/600 s"));
    editor_click("assets/grid/hum.wav/listen");
    assert_string_equal(editor_text("inspector/listen"), "Stop");
    editor_click("inspector/listen");
    assert_string_equal(editor_text("inspector/listen"), "Listen");
}

/// Whether no frame is drawn in a time that is long enough for two looks at the disk.
static bool rests(void) {
    double frames = editor_figure("frames");
    reed_clock_sleep(1.2);
    editor_settle();
    return editor_figure("frames") == frames;
}

/// A timer, such as a tooltip's, may still bring a frame at first.
static void check_rest(void) {
    editor_point_at(editor_center("menu/File"));
    for (int tries = 0; !rests(); tries++) {
        assert_true(tries < 10);
    }
}

static void files_are_shown_moved_and_opened(void **state) {
    (void)state;
    write_project("");
    test_write("assets/rock.obj", TRIANGLE);
    write_green_image("assets/grass.png");
    test_write("assets/paint.material.json", json("{'format': 1, 'base_color': [1, 0, 0]}"));
    test_write("assets/box.prefab.json",
               json("{'format': 1, 'entities': [{'id': 'top'}, {'parent': 'top', 'components': "
                    "{'transform': {'position': [40, 0, 0]}, "
                    "'mesh': {'model': 'builtin:cube', 'color': [0, 0, 1]}}}]}"));
    test_write(
        "scenes/other.scene.json",
        json(
            "{'format': 1, 'entities': [{'components': {'mesh': {'model': 'assets/rock.obj'}}}]}"));
    test_write("scripts/-odd $(name) ;.lua", "local path = 'assets/rock.obj'\n");
    test_write(".text_editor", "#!/bin/sh\necho \"$# $1\" > .opening && mv .opening .opened\n");
    assert_status(RUN("chmod", "+x", ".text_editor"), 0);
    reed_environment_set("REED_TEXT_EDITOR", reed_path_absolute(".text_editor").text);

    EDITOR_START(".");
    check_thumbnails();
    check_moving();
    check_copying_and_deleting();
    check_opening();
    check_listening();
    check_rest();
    assert_status(desktop_finish(true), 0);
}

static ReedProcessResult run_script(const char *script) {
    test_write("script.lua", script);
    return REED("edit", "game", "--headless", "--script", "script.lua");
}

static void scripts_make_files_that_pass_the_check(void **state) {
    (void)state;
    REED_OK("new", "game", "--template", "empty");
    ReedProcessResult result = assert_status(
        run_script("for _, kind in ipairs{'folder', 'scene', 'material', 'machine', 'target'} do\n"
                   "  print(editor.assets.create(kind, 'assets/deep/a'))\n"
                   "end\n"
                   "for _, name in ipairs{'Moving Platform', 'light', '\")os.exit()--', '7'} do\n"
                   "  editor.assets.create('script', 'scripts/' .. name)\n"
                   "end\n"
                   "editor.create{components = {moving_platform = {}, light_2 = {}, os_exit = {},\n"
                   "  behaviour = {speed = 2}}}\n"
                   "editor.save()\n"
                   "print(table.concat(editor.assets.search('STATE deep')))\n"),
        0);
    assert_string_equal(result.output.data,
                        "assets/deep/a\nassets/deep/a.scene.json\nassets/deep/a.material.json\n"
                        "assets/deep/a.machine.json\nassets/deep/a.target.json\n"
                        "assets/deep/a.machine.json\n");
    assert_contains(REED_OK("check", "game").output.data, "0 errors, 0 warnings");

    static const char *const refused[][2] = {
        {"create('scene', 'scenes/MAIN')", "already"},
        {"create('folder', 'scenes')", "taken"},
        {"create('folder', '../out')", "dot"},
        {"create('material', 'assets/')", "empty"},
        {"create('sound', 'a')", "\"machine\""},
        {"duplicate('nothing')", "no such"},
        {"import('.', 'assets')", "dot"},
        {"import('script.lua', '..')", "leads out"},
        {"listen('assets/none.wav')", "no such"},
    };
    ReedText script = {0};
    for (size_t i = 0; i < REED_COUNT(refused); i++) {
        reed_text_format(&script,
                         "local ok, why = pcall(function() editor.assets.%s end)\n"
                         "assert(not ok and why:find([[%s]], 1, true), why or 'not refused')\n",
                         refused[i][0], refused[i][1]);
    }
    const char *text = test_format("%s", script.text);
    reed_text_free(&script);
    assert_status(run_script(text), 0);
}

static void copies_replace_nothing_and_are_undone(void **state) {
    (void)state;
    REED_OK("new", "game", "--template", "empty");
    test_write("game/assets/Rock.obj", "mine");
    test_write("desktop/rock.obj", TRIANGLE);
    test_write("desktop/pack v1.2/inner/leaf.txt", "leaf");
    test_write("desktop/pack v1.2/.git/config", "");
    assert_status(RUN("ln", "-s", "..", "desktop/pack v1.2/circle"), 0);

    ReedProcessResult result =
        assert_status(run_script("print(editor.assets.import('../desktop/rock.obj', 'assets'))\n"
                                 "print(editor.assets.import('../desktop/pack v1.2/', 'assets'))\n"
                                 "print(editor.assets.duplicate('assets/pack v1.2'))\n"
                                 "print(editor.assets.duplicate('assets/rock 2.obj'))\n"
                                 "print(editor.assets.import('assets', 'assets'))\n"
                                 "editor.undo() editor.undo()\n"),
                      0);
    assert_string_equal(result.output.data,
                        "assets/rock 2.obj\nassets/pack v1.2\n"
                        "assets/pack v1.2 2\nassets/rock 3.obj\nassets/assets\n");
    assert_string_equal(test_read("game/assets/Rock.obj").text, "mine");
    assert_string_equal(test_read("game/assets/rock 2.obj").text, TRIANGLE);
    assert_string_equal(test_read("game/assets/pack v1.2 2/inner/leaf.txt").text, "leaf");
    assert_false(exists("game/assets/rock 3.obj") || exists("game/assets/assets") ||
                 exists("game/assets/pack v1.2/.git") || exists("game/assets/pack v1.2/circle"));
}

static void the_manuals_example_runs(void **state) {
    (void)state;
    REED_OK("new", ".", "--template", "empty");
    manual_write_examples("editor-inspector.md");
    manual_check_output("editor-inspector.md",
                        REED_OK("edit", "--headless", "--script", "tools/gold.lua").output.data);
    assert_contains(test_read("assets/metals/gold 2.material.json").text, "\"metallic\": 1");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(files_are_shown_moved_and_opened),
        cmocka_unit_test(scripts_make_files_that_pass_the_check),
        cmocka_unit_test(copies_replace_nothing_and_are_undone),
        cmocka_unit_test(the_manuals_example_runs),
    };
    return RUN_TESTS(tests);
}
