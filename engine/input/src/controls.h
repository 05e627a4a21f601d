/// Controls: everything that can be held, under one numbering, and their names.
#pragma once

#include <reed/event.h>
#include <reed/input_settings.h>

/// Messages quote this much of a wrong word at most.
#define QUOTE_LIMIT 80

/// The two arguments of `%.*s`, for a word that may be of any length.
#define QUOTED(word) (int)REED_MIN((word).length, QUOTE_LIMIT), (word).text

/// A key is its own number, so zero is no control.
typedef uint32_t Control;

typedef enum Wheel {
    WHEEL_UP,
    WHEEL_DOWN,
    WHEEL_LEFT,
    WHEEL_RIGHT,
    WHEEL_COUNT,
} Wheel;

/// Each gamepad has its buttons and then both halves of each axis. Gamepad 0 stands for any.
enum {
    CONTROL_MOUSE = REED_KEY_COUNT,
    CONTROL_WHEEL = CONTROL_MOUSE + REED_MOUSE_BUTTON_COUNT,
    CONTROL_GAMEPAD = CONTROL_WHEEL + WHEEL_COUNT,
    CONTROLS_PER_GAMEPAD = REED_GAMEPAD_BUTTON_COUNT + 2 * REED_GAMEPAD_AXIS_COUNT,
    CONTROL_COUNT = CONTROL_GAMEPAD + (REED_GAMEPAD_LIMIT + 1) * CONTROLS_PER_GAMEPAD,
};

static inline Control control_of_gamepad(uint32_t gamepad, uint32_t part) {
    return CONTROL_GAMEPAD + gamepad * CONTROLS_PER_GAMEPAD + part;
}

/// The part of a gamepad that is one half of an axis. A button's part is its own number.
static inline uint32_t part_of_axis(uint32_t axis, bool positive) {
    return REED_GAMEPAD_BUTTON_COUNT + 2 * axis + positive;
}

static inline bool axis_is_trigger(uint32_t axis) {
    return axis >= REED_GAMEPAD_LEFT_TRIGGER;
}

typedef enum Vocabulary {
    KEYS,
    MOUSE_BUTTONS,
    GAMEPAD_BUTTONS,
    GAMEPAD_AXES,
    GAMEPAD_PARTS,
    MOUSE_PARTS,
} Vocabulary;

/// Finds a name in any letter case. A failure suggests what was meant.
bool vocabulary_find(Vocabulary vocabulary, ReedString name, uint32_t *code, ReedError *error);

bool control_find(ReedString name, Control *control, ReedError *error);

/// The zero name for a key that has none.
ReedName control_name(Control control);

/// Without the blanks at either end.
ReedString words_trim(ReedString words);

/// Takes the first word off `words`, with the blanks around it.
ReedString words_next(ReedString *words);

/// Takes a gamepad's number off `words` if they start with a digit, or else leaves `gamepad` alone.
bool words_take_gamepad(ReedString *words, uint32_t *gamepad, ReedError *error);

static inline bool is_blank(char letter) {
    return letter == ' ' || letter == '\t';
}
