/// The keys and gamepad buttons that the UI knows, by the numbers that events give them.
#pragma once

/// From the keyboard page of the USB HID usage tables.
enum {
    KEY_A = 4,
    KEY_Z = 29,
    KEY_RETURN = 40,
    KEY_ESCAPE = 41,
    KEY_BACKSPACE = 42,
    KEY_TAB = 43,
    KEY_SPACE = 44,
    KEY_F1 = 58,
    KEY_PAUSE = 72, ///< The last of the row that starts with F1.
    KEY_HOME = 74,
    KEY_PAGE_UP = 75,
    KEY_DELETE = 76,
    KEY_END = 77,
    KEY_PAGE_DOWN = 78,
    KEY_RIGHT = 79,
    KEY_LEFT = 80,
    KEY_DOWN = 81,
    KEY_UP = 82,
    KEY_KEYPAD_ENTER = 88,
    KEY_LEFT_CONTROL = 224, ///< Then Shift, Alt and GUI, and the same four on the right.
    KEY_RIGHT_GUI = 231,
};

/// Of Interaction.modifiers.
enum {
    CONTROL_BITS = 0x11,
    SHIFT_BITS = 0x22,
    ALT_BITS = 0x44,
};

/// As SDL numbers them.
enum {
    BUTTON_A = 0,
    BUTTON_B = 1,
    BUTTON_UP = 11,
    BUTTON_DOWN = 12,
    BUTTON_LEFT = 13,
    BUTTON_RIGHT = 14,
};
