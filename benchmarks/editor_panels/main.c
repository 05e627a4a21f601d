// What a frame of the editor costs with 100,000 entities selected, and with 10,000 files in one
// folder. It drives the real window as the tests do, and needs their tools.
#include "editor_window.h"

#include <reed/clock.h>

#include <stdio.h>

enum {
    ENTITY_COUNT = 100000,
    FILE_COUNT = 10000,
    REPEAT_COUNT = 5,
};

static void measure(const char *name, void (*act)(int turn), int count) {
    double frames = editor_figure("frames");
    double seconds = editor_figure("seconds");
    double start = reed_clock_seconds();
    editor_take_slowest();
    for (int i = 0; i < count; i++) {
        act(i);
    }

    frames = editor_figure("frames") - frames;
    printf("  %-22s %5.0f frames %8.3f ms each %9.3f ms the slowest %6.1f s in all\n", name, frames,
           (editor_figure("seconds") - seconds) / frames * 1000, editor_take_slowest() * 1000,
           reed_clock_seconds() - start);
}

static void select_all(int turn) {
    (void)turn;
    editor_key("ctrl+a");
}

static void compare(int turn) {
    (void)turn;
    EDITOR_AWAIT(editor_has(test_format("inspector/%d entities", ENTITY_COUNT)));
}

static void point(int turn) {
    editor_point_at(editor_center(turn % 2 ? "inspector/position/x" : "inspector/scale/z"));
}

static void type_in_field(int turn) {
    editor_fill("inspector/position/y", test_format("%d", turn + 1));
}

/// They have no meshes, so that the time to draw them on a CPU does not slow the run.
static void entities(void **state) {
    (void)state;
    ReedText list = {0};
    for (int i = 0; i < ENTITY_COUNT; i++) {
        reed_text_format(
            &list,
            "%s{'id': 'e%d', 'name': 'Box %d', 'components': {'transform': {'position': "
            "[%d, 0, 0], 'rotation': [0, %d, 0]}, 'rigid_body': {'mass': 2}}}",
            i > 0 ? ",\n" : "", i, i, i, i % 360);
    }
    write_project(list.text);
    reed_text_free(&list);

    EDITOR_START(".");
    editor_click("outliner/Box 1");
    printf("%d entities: the time in every panel's updating and drawing\n", ENTITY_COUNT);
    measure("selecting all", select_all, 1);
    measure("comparing them", compare, 1);
    measure("pointing", point, REPEAT_COUNT);
    measure("setting a field of all", type_in_field, 1);
}

static void scroll(int turn) {
    (void)turn;
    editor_point_at(editor_center("assets/grid"));
    XDOTOOL("click", "--repeat", "5", "--delay", "0", "5");
    editor_settle();
}

static void search(int turn) {
    editor_fill("assets/search", test_format("note %d", turn + 1));
}

static void add_file(int turn) {
    (void)turn;
    test_write("assets/added note 5.txt", "");
    EDITOR_AWAIT(editor_has("assets/grid/added note 5.txt"));
}

static void files(void **state) {
    (void)state;
    write_project("");
    for (int i = 0; i < FILE_COUNT; i++) {
        reed_file_write_cache(test_format("assets/note %d.txt", i), reed_string(""), NULL);
    }

    EDITOR_START(".");
    EDITOR_AWAIT(editor_has("assets/grid/note 0.txt"));
    printf("%d files in one folder\n", FILE_COUNT);
    measure("scrolling", scroll, REPEAT_COUNT);
    measure("searching", search, REPEAT_COUNT);
    measure("noticing a new one", add_file, 1);
}

int main(void) {
    const struct CMUnitTest parts[] = {cmocka_unit_test(entities), cmocka_unit_test(files)};
    return RUN_TESTS(parts);
}
