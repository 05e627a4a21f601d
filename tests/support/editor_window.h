/// Drives the editor's real window, as a user would. Each action returns once the editor has dealt
/// with it and has come to rest, so a test needs no pauses.
///
/// Widgets are found by path, such as "outliner/Crate" or "inspector/position/x": the names of the
/// panel, of any of the scopes within it, in order, and of the widget. A row or a menu item goes by
/// its label. A path that matches nothing fails the test, which lists all that there is.
#pragma once

#include "desktop.h"

/// Starts a screen unless there is one, and `reed edit` with these arguments on it.
#define EDITOR_START(...) editor_start((const char *const[]){__VA_ARGS__, NULL})
void editor_start(const char *const *arguments);

/// Ends the editor as a crash would.
void editor_kill(void);

/// Waits for rest after input that was sent with XDOTOOL, or after a file was changed.
void editor_settle(void);

/// Pixels from the window's top left.
typedef struct EditorPlace {
    int x, y, width, height;
} EditorPlace;

bool editor_has(const char *path);
EditorPlace editor_find(const char *path);
ReedVec2 editor_center(const char *path);

/// What a field or a button shows; "selected" for such a row, and "checked" for such an item.
const char *editor_text(const char *path);

/// Waits for what the editor does in its own time, as in
/// `EDITOR_AWAIT(editor_has("conflict/Reload"))`.
#define EDITOR_AWAIT(condition) WAIT_UNTIL((editor_settle(), condition))

void editor_click(const char *path);
void editor_right_click(const char *path);
void editor_double_click(const char *path);

/// `modifier` is one of xdotool's keys, such as "ctrl".
void editor_click_holding(const char *path, const char *modifier);
void editor_click_at(ReedVec2 point);
void editor_point_at(ReedVec2 point);

void editor_drag(const char *from, const char *to);
void editor_drag_between(ReedVec2 from, ReedVec2 to);

/// One of xdotool's chords, such as "ctrl+z" or "Return".
void editor_key(const char *chord);
void editor_type(const char *text);

/// Clicks a field, replaces what it holds, and presses Enter.
void editor_fill(const char *path, const char *text);

/// Goes through the menu bar, as in `EDITOR_MENU("Create", "Light", "Sun")`.
#define EDITOR_MENU(...) editor_menu((const char *const[]){__VA_ARGS__, NULL})
void editor_menu(const char *const *labels);

/// A running total: pictures "shown", "frames" of widgets, the "seconds" that those took, or the
/// seconds that panels spent "rendering".
double editor_figure(const char *name);

/// The seconds of the slowest frame since the last call.
double editor_take_slowest(void);

const char *editor_title(void);
ReedImage editor_capture(void);

/// Saves the window as NAME.png in the folder that REED_TEST_PICTURES names, if it is set.
void editor_save_picture(const char *name);
