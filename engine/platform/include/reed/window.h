/// A window and its events. Main thread only.
#pragma once

#include <reed/error.h>

typedef struct ReedWindow ReedWindow;

typedef struct ReedWindowDesc {
    const char *title; ///< Not retained.
    uint32_t width, height;
} ReedWindowDesc;

/// Keys are known by their place on the keyboard: USB usage numbers, below this count.
#define REED_KEY_COUNT 512

typedef enum ReedMouseButton {
    REED_MOUSE_LEFT,
    REED_MOUSE_MIDDLE,
    REED_MOUSE_RIGHT,
    REED_MOUSE_BUTTON_COUNT,
} ReedMouseButton;

typedef enum ReedEventKind {
    REED_EVENT_CLOSE,
    REED_EVENT_FOCUS_LOST,
    REED_EVENT_KEY,          ///< `code` is the key. Auto-repeat is not reported.
    REED_EVENT_MOUSE_BUTTON, ///< `code` is a ReedMouseButton.
    REED_EVENT_MOUSE_MOVE,   ///< `x` and `y` are the distance moved, right and down.
    REED_EVENT_MOUSE_WHEEL,  ///< `y` is in notches, positive away from the user.
} ReedEventKind;

typedef struct ReedEvent {
    ReedEventKind kind;
    uint32_t code;
    bool down;
    float x, y;
} ReedEvent;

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

/// Null on failure, as when there is no display.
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

REED_API ReedNativeWindow reed_window_native(const ReedWindow *window);

/// The key with SDL's name `name`, such as "W" or "Left Shift"; zero when there is none.
REED_API uint32_t reed_key_from_name(const char *name);
