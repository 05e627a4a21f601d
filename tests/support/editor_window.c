#include "editor_window.h"

#include <stdio.h>
#include <stdlib.h>

#define PROBE_FILE ".probe"

enum {
    SCREEN_WIDTH = 1100,
    SCREEN_HEIGHT = 700,

    /// Clicks in turn fall this far to either side of a middle, so that two never make a double.
    CLICK_OFFSET = 4,
};

static struct {
    const char *window, *report;
    uint32_t asked, clicks;
    double slowest;
} editor;

static bool has_answered(void) {
    if (reed_file_info(PROBE_FILE).kind != REED_FILE_REGULAR) {
        return false;
    }
    editor.report = test_read(PROBE_FILE).text;
    return editor_figure("answer") == editor.asked;
}

static void await_answer(void) {
    editor.asked++;
    WAIT_UNTIL(has_answered());
    editor.slowest = REED_MAX(editor.slowest, editor_figure("slowest"));
}

double editor_take_slowest(void) {
    double slowest = editor.slowest;
    editor.slowest = 0;
    return slowest;
}

/// Input reaches the editor in order, so its answer to the Pause key comes after all the rest.
#define SEND(...) (XDOTOOL(__VA_ARGS__, "key", "Pause"), await_answer())

void editor_settle(void) {
    XDOTOOL("key", "Pause");
    await_answer();
}

void editor_start(const char *const *arguments) {
    if (reed_file_info("managed").kind != REED_FILE_REGULAR) {
        // A window manager that watches for clicks holds them up, and lets keys overtake them.
        test_write(".config/openbox/rc.xml", "<openbox_config><mouse/></openbox_config>");
        reed_environment_set("XDG_CONFIG_HOME", NULL);
        desktop_start_sized(SCREEN_WIDTH, SCREEN_HEIGHT);
    }

    const char *probe = test_format("REED_EDITOR_PROBE=%s", reed_path_absolute(PROBE_FILE).text);
    const char *command[18] = {"env",
                               probe,
                               REED_PROGRAM,
                               "edit",
                               "--set=render.antialiasing=fxaa",
                               "--set=render.bloom=false"};
    for (size_t i = 0; arguments[i]; i++) {
        command[6 + i] = arguments[i];
    }

    editor.asked = 0;
    reed_file_remove(PROBE_FILE, NULL);
    desktop_launch(command);
    WAIT_UNTIL(has_answered());
    WAIT_UNTIL(strstr(RUN("xdotool", "getactivewindow", "getwindowname").output.data, "- Reed"));
    editor.window = XDOTOOL("getactivewindow");
    editor_settle();
}

void editor_kill(void) {
    assert_status(RUN("sh", "-c", "kill -KILL $0", XDOTOOL("getwindowpid", editor.window)), 0);
    desktop_finish(false);
}

double editor_figure(const char *name) {
    const char *label = test_format("%s ", name);
    assert_contains(editor.report, label);
    return strtod(strstr(editor.report, label) + strlen(label), NULL);
}

/// `path` ends at a tab.
static bool path_matches(const char *path, const char *wanted) {
    for (;;) {
        size_t length = strcspn(path, "/\t");
        size_t wanted_length = strcspn(wanted, "/");
        bool is_same = length == wanted_length && strncmp(path, wanted, length) == 0;
        if (path[length] != '/') {
            return is_same && !wanted[length];
        }

        path += length + 1;
        wanted += is_same && wanted[length] ? length + 1 : 0;
    }
}

/// Gives the widget's text, up to the end of its line; null when there is no such widget.
static const char *look_up(const char *path, EditorPlace *place) {
    for (char *line = strchr(editor.report, '\n'); line[1]; line = strchr(line + 1, '\n')) {
        int *numbers[] = {&place->x, &place->y, &place->width, &place->height};
        for (size_t i = 0; i < REED_COUNT(numbers); i++) {
            *numbers[i] = (int)strtol(line, &line, 10);
        }
        if (path_matches(line + 1, path)) {
            return strchr(line, '\t') + 1;
        }
    }
    return NULL;
}

static const char *require(const char *path, EditorPlace *place) {
    const char *text = look_up(path, place);
    if (!text) {
        fputs(editor.report, stderr);
        editor_save_picture("failure");
        fail_msg("the editor shows no \"%s\"", path);
    }
    return text ? text : "";
}

bool editor_has(const char *path) {
    return look_up(path, &(EditorPlace){0}) != NULL;
}

EditorPlace editor_find(const char *path) {
    EditorPlace place = {0};
    require(path, &place);
    return place;
}

ReedVec2 editor_center(const char *path) {
    EditorPlace place = editor_find(path);
    return (ReedVec2){(float)place.x + (float)place.width / 2,
                      (float)place.y + (float)place.height / 2};
}

const char *editor_text(const char *path) {
    const char *text = require(path, &(EditorPlace){0});
    return test_format("%.*s", (int)strcspn(text, "\n"), text);
}

#define MOVE_TO(point) \
    "mousemove", "--window", editor.window, test_format("%d", (int)(point).x), \
        test_format("%d", (int)(point).y)

static ReedVec2 aim_at(const char *path) {
    ReedVec2 point = editor_center(path);
    if (editor_find(path).width > 3 * CLICK_OFFSET) {
        point.x += editor.clicks++ % 2 ? CLICK_OFFSET : -CLICK_OFFSET;
    }
    return point;
}

void editor_point_at(ReedVec2 point) {
    SEND(MOVE_TO(point));
}

void editor_click_at(ReedVec2 point) {
    SEND(MOVE_TO(point), "mousedown", "1", "mouseup", "1");
}

void editor_click(const char *path) {
    editor_click_at(aim_at(path));
}

void editor_right_click(const char *path) {
    ReedVec2 point = aim_at(path);
    SEND(MOVE_TO(point), "mousedown", "3", "mouseup", "3");
}

void editor_double_click(const char *path) {
    ReedVec2 point = aim_at(path);
    SEND(MOVE_TO(point), "mousedown", "1", "mouseup", "1", "mousedown", "1", "mouseup", "1");
}

void editor_click_holding(const char *path, const char *modifier) {
    ReedVec2 point = aim_at(path);
    SEND(MOVE_TO(point), "keydown", modifier, "mousedown", "1", "mouseup", "1", "keyup", modifier);
}

void editor_drag_between(ReedVec2 from, ReedVec2 to) {
    ReedVec2 halfway = {(from.x + to.x) / 2, (from.y + to.y) / 2};
    SEND(MOVE_TO(from), "mousedown", "1", MOVE_TO(halfway));
    SEND(MOVE_TO(to));
    SEND("mouseup", "1");
}

void editor_drag(const char *from, const char *to) {
    editor_drag_between(aim_at(from), editor_center(to));
}

void editor_key(const char *chord) {
    SEND("key", chord);
}

void editor_type(const char *text) {
    XDOTOOL("type", "--delay", "0", "--", text);
    editor_settle();
}

void editor_fill(const char *path, const char *text) {
    editor_click(path);
    editor_key("ctrl+a");
    editor_type(text);
    editor_key("Return");
}

void editor_menu(const char *const *labels) {
    for (const char *path = "menu"; *labels; labels++) {
        path = test_format("%s/%s", path, *labels);
        editor_click(path);
    }
}

const char *editor_title(void) {
    return XDOTOOL("getwindowname", editor.window);
}

ReedImage editor_capture(void) {
    return desktop_capture(editor.window);
}

void editor_save_picture(const char *name) {
    const char *folder = reed_environment_get("REED_TEST_PICTURES");
    if (folder) {
        ReedImage image = editor_capture();
        reed_image_write_png(&image, test_format("%s/%s.png", folder, name), NULL);
    }
}
