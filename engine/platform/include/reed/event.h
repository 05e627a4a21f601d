/// What devices and the window report, and the names of keys and buttons. Any thread.
#pragma once

#include <reed/base.h>

/// Keys are known by their place on the keyboard: USB usage numbers, below this count.
#define REED_KEY_COUNT 512

/// Gamepads are numbered from one up to this. Each takes the lowest free number when plugged in.
#define REED_GAMEPAD_LIMIT 8
#define REED_GAMEPAD_BUTTON_COUNT 26

typedef enum ReedMouseButton {
    REED_MOUSE_LEFT,
    REED_MOUSE_MIDDLE,
    REED_MOUSE_RIGHT,
    REED_MOUSE_BACK,
    REED_MOUSE_FORWARD,
    REED_MOUSE_BUTTON_COUNT,
} ReedMouseButton;

/// Sticks go from -1 to 1, right and down; triggers from 0 to 1.
typedef enum ReedGamepadAxis {
    REED_GAMEPAD_LEFT_X,
    REED_GAMEPAD_LEFT_Y,
    REED_GAMEPAD_RIGHT_X,
    REED_GAMEPAD_RIGHT_Y,
    REED_GAMEPAD_LEFT_TRIGGER,
    REED_GAMEPAD_RIGHT_TRIGGER,
    REED_GAMEPAD_AXIS_COUNT,
} ReedGamepadAxis;

/// Recordings hold these numbers, so a new kind goes at the end.
typedef enum ReedEventKind {
    REED_EVENT_CLOSE,
    REED_EVENT_FOCUS_LOST,
    REED_EVENT_FOCUS_GAINED,
    REED_EVENT_MINIMIZED,
    REED_EVENT_RESTORED,
    REED_EVENT_WINDOW_SIZE,    ///< `x` and `y`, in pixels. A new window reports its own.
    REED_EVENT_DISPLAY_SIZE,   ///< The same, for the desktop that the window is on.
    REED_EVENT_KEY,            ///< `code` is the key.
    REED_EVENT_KEY_REPEAT,     ///< `code` is a key that has been held long enough to repeat.
    REED_EVENT_TEXT,           ///< `code` is one Unicode character.
    REED_EVENT_MOUSE_BUTTON,   ///< `code` is a ReedMouseButton.
    REED_EVENT_MOUSE_MOVE,     ///< `x` and `y` are the distance moved, right and down.
    REED_EVENT_MOUSE_POSITION, ///< `x` and `y` are pixels from the window's top left.
    REED_EVENT_MOUSE_WHEEL,    ///< In notches: `x` to the right, `y` up, as the user has set it.
    REED_EVENT_GAMEPAD,        ///< Plugged in if `down`, else pulled out. `code` is its type.
    REED_EVENT_GAMEPAD_BUTTON, ///< `code` is the button.
    REED_EVENT_GAMEPAD_AXIS,   ///< `code` is a ReedGamepadAxis, and `x` has no dead zone yet.

    // No device makes these two; scripted input does.
    REED_EVENT_ACTION, ///< Holds the action whose id is `code` at strength `x`; zero lets go.
    REED_EVENT_CLICK,  ///< `code` is the next character of a UI entity's name; zero ends it.
} ReedEventKind;

/// Twenty bytes with no padding and no pointers, which mean the same in every process.
typedef struct ReedEvent {
    ReedEventKind kind;
    uint32_t code;
    bool down;
    uint8_t gamepad; ///< From one.
    uint16_t letter; ///< From 'a' to 'z' where the player's layout makes the key one; else zero.
    float x, y;
} ReedEvent;

/// The key with SDL's name `name`, such as "W" or "Left Shift", in any letter case; or zero.
REED_API uint32_t reed_key_from_name(const char *name);

/// SDL's names, such as "Left Shift", "dpup", "leftx" and "ps5"; "" for a number that has none.
/// They are the same with a window and without, and no two keys share one.
REED_API const char *reed_key_name(uint32_t key);
REED_API const char *reed_gamepad_button_name(uint32_t button);
REED_API const char *reed_gamepad_axis_name(uint32_t axis);
REED_API const char *reed_gamepad_type_name(uint32_t type);
