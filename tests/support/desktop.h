/// A virtual screen with a window manager, for tests that drive a real window with xdotool.
/// Whatever these start is ended with the test, even when it fails.
#pragma once

#include "program.h"

/// Starts an 800 by 600 screen and points DISPLAY at it. Skips the test when a tool is missing.
void desktop_start(void);

/// The same, with a screen of another size.
void desktop_start_sized(uint32_t width, uint32_t height);

/// Starts `reed`, and waits for nothing. The list ends with null.
void desktop_launch(const char *const *arguments);

/// Starts `reed`, and waits until its window is drawing and has the focus. Returns the window's id.
#define DESKTOP_RUN(...) desktop_run((const char *const[]){REED_PROGRAM, __VA_ARGS__, NULL})
const char *desktop_run(const char *const *arguments);

/// Runs xdotool, which must succeed, and returns its output without the last line end.
#define XDOTOOL(...) desktop_xdotool((const char *const[]){"xdotool", __VA_ARGS__, NULL})
const char *desktop_xdotool(const char *const *arguments);

/// What a window shows now; an empty image while it is not wholly on the screen.
ReedImage desktop_capture(const char *window);

/// Waits for the program to end, after closing the focused window as a user would if `close`.
ReedProcessResult desktop_finish(bool close);

/// Tries `condition` until it holds, and fails the test when it does not within a minute.
#define WAIT_UNTIL(condition) \
    for (int tries = 0; !(condition); tries++) { \
        desktop_pause(tries, #condition); \
    }
void desktop_pause(int tries, const char *condition);
