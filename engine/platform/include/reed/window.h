/// A window and its events. Main thread only, and one window at a time. All text is UTF-8.
#pragma once

#include <reed/error.h>
#include <reed/event.h>

typedef struct ReedWindow ReedWindow;

typedef struct ReedWindowDesc {
    const char *title;      ///< Not retained.
    uint32_t width, height; ///< From one, in the desktop's units, which may be several pixels.
    bool fullscreen;
    bool exclusive; ///< Full screen sets the display to the nearest size it has, not the desktop's.
    bool gamepads;  ///< Whether to report gamepads among the window's events.
} ReedWindowDesc;

typedef enum ReedWindowSystem {
    REED_WINDOW_SYSTEM_UNKNOWN,
    REED_WINDOW_SYSTEM_X11,
    REED_WINDOW_SYSTEM_WAYLAND,
} ReedWindowSystem;

/// What a graphics API needs to draw into the window.
typedef struct ReedNativeWindow {
    ReedWindowSystem system;
    void *display;
    void *surface;   ///< Wayland.
    uint64_t number; ///< X11.
} ReedNativeWindow;

/// Null on failure, as when there is no display. Release with reed_window_destroy.
REED_API ReedWindow *reed_window_create(const ReedWindowDesc *desc, ReedError *error);
REED_API void reed_window_destroy(ReedWindow *window);

/// Takes the next event; false when there is none. Sizes change only during this call.
REED_API bool reed_window_poll(ReedWindow *window, ReedEvent *event);

/// The size in pixels; zero by zero while the window is minimised.
REED_API void reed_window_size(const ReedWindow *window, uint32_t *width, uint32_t *height);

/// Counts a drawn frame. The title shows the rate, updated twice a second.
REED_API void reed_window_count_frame(ReedWindow *window);

/// Hides the pointer and keeps it in the window, so that the mouse can move without end.
REED_API void reed_window_capture_mouse(ReedWindow *window, bool captured);

/// Whether the pointer is seen while it is over the window.
REED_API void reed_window_show_pointer(ReedWindow *window, bool shown);

/// Text events come only while this is on. It may bring up an input method or a screen keyboard.
REED_API void reed_window_accept_text(ReedWindow *window, bool accepted);

/// Tells an input method where the top of the text cursor is, in pixels.
REED_API void reed_window_set_caret(ReedWindow *window, float x, float y, float height);

/// The desktop's clipboard, while there is a window. Release the text, never null, with reed_free.
REED_API char *reed_clipboard_get(void);
REED_API void reed_clipboard_set(const char *text);

/// `title` is copied.
REED_API void reed_window_set_title(ReedWindow *window, const char *title);

/// Asks for the size, `fullscreen` and `exclusive` of `desc`. Events tell what came of it.
REED_API void reed_window_set_mode(ReedWindow *window, const ReedWindowDesc *desc);

/// Runs a gamepad's slow and fast motors, each from 0 to 1, in place of any rumble under way.
/// Nothing happens when there is no such gamepad, or it has no motors.
REED_API void reed_window_rumble(ReedWindow *window, uint32_t gamepad, float low, float high,
                                 float seconds);

/// Valid for as long as the window is.
REED_API ReedNativeWindow reed_window_native(const ReedWindow *window);
