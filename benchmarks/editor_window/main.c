// The editor in a real window on lavapipe: how soon it shows an empty project, and what a frame
// costs with 100,000 entities open. It drives the window as the tests do, and needs their tools.
#include "editor_window.h"
#include "measuring.h"

#include <reed/clock.h>

#include <stdio.h>

enum {
    START_COUNT = 7,
    ENTITY_COUNT = 100000,
    REPEAT_COUNT = 10,
    ROW_LENGTH = 316,
};

#define POLL_SECONDS 0.002

typedef struct Start {
    double whole, at_rest; ///< Seconds to the scene's first whole picture, and to its last.
    size_t peak_memory;
} Start;

/// The editor first writes its probe once it has nothing left to draw.
static Start time_start(void) {
    reed_file_remove("shown", NULL);
    double launched = reed_clock_seconds();
    desktop_launch((const char *const[]){"env", "REED_EDITOR_PROBE=shown", REED_PROGRAM, "edit",
                                         "game", "--size", "1280x720", NULL});
    while (reed_file_info("shown").kind == REED_FILE_MISSING) {
        assert_true(reed_clock_seconds() - launched < 60);
        reed_clock_sleep(POLL_SECONDS);
    }

    Start start = {.at_rest = reed_clock_seconds() - launched};
    const char *whole = strstr(test_read("shown").text, "whole ");
    assert_non_null(whole);
    start.whole = strtod(whole + strlen("whole "), NULL) - launched;
    assert_true(start.whole > 0 && start.whole <= start.at_rest);
    start.peak_memory = assert_status(desktop_finish(true), 0).peak_memory;
    return start;
}

static double median(double seconds[START_COUNT]) {
    sort_times(seconds, START_COUNT);
    return seconds[START_COUNT / 2];
}

static void starting(void **state) {
    (void)state;
    desktop_start_sized(1400, 800);
    REED_OK("new", "game");

    // The first start fills the caches.
    time_start();

    double whole[START_COUNT], at_rest[START_COUNT];
    size_t most_memory = 0;
    for (size_t i = 0; i < START_COUNT; i++) {
        Start start = time_start();
        whole[i] = start.whole;
        at_rest[i] = start.at_rest;
        most_memory = REED_MAX(most_memory, start.peak_memory);
    }

    printf("An empty project at 1280x720: shown whole in %.0f ms, at rest in %.0f (medians of %d), "
           "%.0f MiB at most\n",
           median(whole) * 1000, median(at_rest) * 1000, START_COUNT,
           (double)most_memory / REED_MIB(1));
}

static void write_field_of_crates(bool has_root) {
    ReedText entities = {0};
    for (int i = 0; i < ENTITY_COUNT; i++) {
        reed_text_format(&entities,
                         "%s{'id': 'e%d', 'name': 'Crate %d', %s'components': {'transform': "
                         "{'position': [%d, 0, %d]}, 'mesh': {'model': 'builtin:cube'}}}",
                         i > 0 ? ",\n" : "", i, i, has_root && i > 1 ? "'parent': 'e0', " : "",
                         i % ROW_LENGTH * 4, i / ROW_LENGTH * 4);
    }
    write_project(entities.text);
    reed_text_free(&entities);
}

static void point(int turn) {
    editor_point_at(editor_center(turn % 2 ? "outliner/Crate 1" : "viewport/picture"));
}

static void select_one(int turn) {
    editor_click(test_format("outliner/Crate %d", turn % 4));
}

static void edit_field(int turn) {
    editor_fill("inspector/transform/position/y", test_format("%d", turn + 1));
}

static void rename_one(int turn) {
    editor_key("F2");
    editor_type(test_format("Box %d", turn));
    editor_key("Return");
}

static void undo(int turn) {
    (void)turn;
    editor_key("ctrl+z");
}

static void measure(const char *name, void (*act)(int turn), int count) {
    double frames = editor_figure("frames");
    double seconds = editor_figure("seconds");
    double shown = editor_figure("shown");
    double rendering = editor_figure("rendering");
    editor_take_slowest();
    for (int i = 0; i < count; i++) {
        act(i);
    }

    frames = editor_figure("frames") - frames;
    printf(
        "  %-16s %5.0f frames %8.3f ms each %8.3f ms the slowest; %.3f ms a picture to hand over\n",
        name, frames, (editor_figure("seconds") - seconds) / frames * 1000,
        editor_take_slowest() * 1000,
        (editor_figure("rendering") - rendering) / fmax(editor_figure("shown") - shown, 1) * 1000);
}

/// All are at the top level, so that the outliner has a row for each.
static void working(void **state) {
    (void)state;
    write_field_of_crates(false);
    EDITOR_START(".");

    printf("%d entities: the time in every panel's updating and drawing, and in commands\n",
           ENTITY_COUNT);
    measure("pointing", point, REPEAT_COUNT);
    measure("selecting", select_one, REPEAT_COUNT);
    measure("editing a field", edit_field, REPEAT_COUNT / 2);
    measure("renaming", rename_one, REPEAT_COUNT / 2);
    measure("undoing", undo, REPEAT_COUNT);
}

static void select_root_or_other(int turn) {
    select_one(turn % 2);
}

static void working_under_one_root(void **state) {
    (void)state;
    write_field_of_crates(true);
    EDITOR_START(".");

    printf("The same under one root\n");
    measure("selecting it", select_root_or_other, REPEAT_COUNT);

    // An average over pictures would hide the one that lists all that is outlined.
    double before = editor_figure("seconds") + editor_figure("rendering");
    select_one(0);
    printf("  one click on it, with all its frames and pictures: %.3f ms\n",
           (editor_figure("seconds") + editor_figure("rendering") - before) * 1000);
}

int main(void) {
    const struct CMUnitTest parts[] = {cmocka_unit_test(starting), cmocka_unit_test(working),
                                       cmocka_unit_test(working_under_one_root)};
    return RUN_TESTS(parts);
}
