/// What a tool needs of the desktop, beyond a game's window. Main thread only.
#pragma once

#include <reed/window.h>

typedef struct ReedDesktop ReedDesktop;

typedef enum ReedCursor {
    REED_CURSOR_ARROW,
    REED_CURSOR_TEXT,
    REED_CURSOR_HAND,
    REED_CURSOR_MOVE,
    REED_CURSOR_RESIZE_ACROSS,
    REED_CURSOR_RESIZE_DOWN,
    REED_CURSOR_CROSSHAIR,
    REED_CURSOR_FORBIDDEN,
    REED_CURSOR_COUNT,
} ReedCursor;

/// What happened to the window that no ReedEvent tells.
typedef struct ReedDesktopNews {
    bool was_exposed;     ///< It must be drawn again.
    bool pointer_left;    ///< And has not come back.
    const char *dropped;  ///< Files dropped on it, one path a line; or null.
    float drop_x, drop_y; ///< Where, in pixels.
} ReedDesktopNews;

/// `window` outlives it.
REED_API ReedDesktop *reed_desktop_create(ReedWindow *window);
REED_API void reed_desktop_destroy(ReedDesktop *desktop);

/// What reed_window_poll came across since the last call. Valid until the next of either.
REED_API ReedDesktopNews reed_desktop_news(ReedDesktop *desktop);

/// Sleeps until the window has an event, or for `seconds` at most.
REED_API void reed_desktop_wait(ReedDesktop *desktop, double seconds);

/// The pixels that make a point, as the user has set it for the window's display.
REED_API float reed_desktop_scale(const ReedDesktop *desktop);

/// The size of the part of the window's display that windows may cover, and of the window, in
/// the units of ReedWindowDesc.
REED_API void reed_desktop_sizes(const ReedDesktop *desktop, uint32_t room[2], uint32_t window[2]);

/// It stays until another is set.
REED_API void reed_desktop_set_cursor(ReedDesktop *desktop, ReedCursor cursor);

/// In pixels of the window.
REED_API void reed_desktop_move_pointer(ReedDesktop *desktop, float x, float y);

/// The file of an installed font that covers many scripts, for `index` from zero; then null.
REED_API const char *reed_desktop_fallback_font(uint32_t index);
