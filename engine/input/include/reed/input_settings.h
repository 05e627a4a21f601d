/// The `input` and `window` sections of reed.json.
#pragma once

#include <reed/error.h>
#include <reed/input.reflect.h>

#define REED_WINDOW_SIZE_LIMIT 16384
#define REED_FRAME_CAP_LIMIT 1000

/// Whether `name` is a control: a key such as "Left Shift", "mouse left", "mouse wheel up",
/// "gamepad a", "gamepad 2 a", "gamepad leftx-" or "gamepad righttrigger", in any letter case.
REED_API bool reed_input_check_control(const char *name, ReedError *error);

/// Whether `name` can name an action or an axis.
REED_API bool reed_input_check_action(const char *name, ReedError *error);

/// Something that the player does, such as jumping.
REED_STRUCT(.name = "action")
typedef struct ReedActionBinding {
    ReedName name REED_FIELD(.check = reed_input_check_action);
    /// Any of these holds the action down.
    ReedList controls REED_FIELD(.of = ReedName, .check = reed_input_check_control);
} ReedActionBinding;

/// A value from -1 to 1. Its halves are actions too, called NAME- and NAME+.
REED_STRUCT(.name = "axis")
typedef struct ReedAxisBinding {
    ReedName name REED_FIELD(.check = reed_input_check_action);
    /// The controls that push towards -1.
    ReedList negative REED_FIELD(.of = ReedName, .check = reed_input_check_control);
    /// The controls that push towards 1.
    ReedList positive REED_FIELD(.of = ReedName, .check = reed_input_check_control);
} ReedAxisBinding;

/// The game's actions and axes.
REED_SETTINGS(.name = "input")
typedef struct ReedInputSettings {
    /// Each action's controls, by its name. "jump" and "sprint" exist unless given here.
    ReedList actions REED_FIELD(.of = ReedActionBinding, .keyed = true);
    /// Each axis, by its name. "move_x", "move_y", "look_x" and "look_y" exist unless given here.
    ReedList axes REED_FIELD(.of = ReedAxisBinding, .keyed = true);
    /// How far a stick leans, in any direction, before it counts.
    float dead_zone REED_FIELD(.initial = 0.2f, .min = 0, .max = 0.9);
    /// How far a trigger is pulled before it counts.
    float trigger_dead_zone REED_FIELD(.initial = 0.05f, .min = 0, .max = 0.9);
} ReedInputSettings;

/// How the game is shown until the player chooses otherwise.
REED_SETTINGS(.name = "window")
typedef struct ReedWindowSettings {
    /// The window's width.
    uint32_t width REED_FIELD(.initial = 1280, .min = 1, .max = REED_WINDOW_SIZE_LIMIT);
    /// The window's height.
    uint32_t height REED_FIELD(.initial = 720, .min = 1, .max = REED_WINDOW_SIZE_LIMIT);
    /// Whether the game fills the screen.
    bool fullscreen;
    /// Whether frames wait for the display.
    bool vsync REED_FIELD(.initial = true);
    /// The most frames a second; 0 is no limit.
    uint32_t frame_cap REED_FIELD(.max = REED_FRAME_CAP_LIMIT);
} ReedWindowSettings;
