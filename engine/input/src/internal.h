/// What the files of the input module share.
#pragma once

#include "controls.h"

#include <reed/input_filter.h>
#include <reed/map.h>
#include <reed/text.h>

#define DEAD_ZONE_LIMIT 0.9f

/// The state of a control or an action.
typedef struct Button {
    float strength;
    bool down, pressed, released;
    bool repeated; ///< Of a key.
} Button;

typedef struct Action {
    ReedName name;
    ReedList project_controls, controls; ///< Of Control.
    float forced;                        ///< The strength at which scripted input holds it.
    Button button;
} Action;

typedef struct Gamepad {
    bool connected, added, removed;
    uint32_t type;
    float axes[REED_GAMEPAD_AXIS_COUNT]; ///< Before the dead zone.
} Gamepad;

/// All that has come of the records so far, but for actions and text.
typedef struct Devices {
    Button controls[CONTROL_COUNT];
    Control first_pressed;
    Gamepad gamepads[REED_GAMEPAD_LIMIT + 1]; ///< By number.
    ReedVec2 mouse_position, mouse_delta, mouse_wheel;

    ReedVec2 window_size, display_size;
    bool resized, focused, minimized, close_requested, should_quit;
} Devices;

/// What the game asks of the window.
typedef struct Wishes {
    bool mouse_captured, text_accepted;
    char title[256];
    ReedFilterWishes filter;
} Wishes;

typedef struct Clipboard {
    ReedText text; ///< What the game last copied.
    bool has_copy, wants_paste;
    bool is_shared; ///< With the desktop, through a window.
} Clipboard;

typedef struct Rumble {
    bool pending;
    float low, high, seconds;
} Rumble;

typedef struct ScriptedEvent {
    uint64_t tick;
    uint32_t order;
    ReedEvent event;
} ScriptedEvent;

typedef REED_ARRAY(ReedEvent) EventArray;
typedef REED_ARRAY(ScriptedEvent) ScriptedEventArray;

struct ReedInput {
    ReedInputSettings settings; ///< The project's.

    // On their way into a record.
    ScriptedEventArray scripted; ///< In order of tick.
    EventArray pushed, taken;
    ReedEvent last_size; ///< Of those pushed; its `x` is zero before any.
    bool ignores_player;

    ReedInputFilter *filter;
    void *filter_user;

    // What the game sees.
    ReedInputRecord record;
    Devices devices;
    ReedText text;
    ReedText click; ///< The name that REED_EVENT_CLICK is spelling.
    ReedNameArray clicks;

    REED_ARRAY(Action) actions;
    ReedMap action_places; ///< From an action's id to its index, plus one.
    float dead_zone;

    /// The player's bindings, including those of actions that this version of the game lacks.
    REED_ARRAY(ReedActionBinding) chosen;
    ReedMap chosen_places;
    uint32_t chosen_revision;

    // On their way out.
    Wishes wishes, granted;
    Rumble rumbles[REED_GAMEPAD_LIMIT + 1]; ///< By number.
    Clipboard clipboard;
    bool close_intercepted;
};

static inline void button_set(Button *button, float strength, bool down) {
    button->pressed |= down && !button->down;
    button->released |= !down && button->down;
    button->down = down;
    button->strength = strength;
}

/// Adds the default actions and the project's.
void actions_create(ReedInput *input, const ReedInputSettings *settings);

/// Follows `input->settings`. What is held stays held, and the player's own bindings stay.
void actions_redefine(ReedInput *input);

/// Brings every action in line with its controls.
void actions_update(ReedInput *input);

/// A hash of the name that ignores letter case. Recordings hold it, so it must never change.
uint32_t action_id(ReedString name);

/// Both are null when there is no such action.
Action *action_with_id(const ReedInput *input, uint32_t id);
Action *action_find(const ReedInput *input, ReedString name, ReedError *error);

/// Finds the negative and the positive half.
bool axis_find(const ReedInput *input, ReedString name, Action *halves[2], ReedError *error);

/// Keeps a binding of the player's, whose controls are checked, and uses it if its action exists.
void action_choose(ReedInput *input, ReedActionBinding binding);

/// Appends the scripted events of `tick`.
void scripted_take(const ReedInput *input, uint64_t tick, EventArray *events);

/// Pushes `text` as the answer to reed_input_paste, if that is waiting for one.
void clipboard_paste(ReedInput *input, ReedString text);
