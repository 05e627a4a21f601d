/// Answers the game's questions about the keyboard, the mouse, gamepads and the window.
#include "internal.h"

static Button read_control(const ReedInput *input, Vocabulary vocabulary, Control first,
                           const char *name, ReedError *error) {
    uint32_t code;
    return vocabulary_find(vocabulary, reed_string(name), &code, error)
               ? input->devices.controls[first + code]
               : (Button){0};
}

bool reed_input_key_down(const ReedInput *input, const char *key, ReedError *error) {
    return read_control(input, KEYS, 0, key, error).down;
}

bool reed_input_key_pressed(const ReedInput *input, const char *key, ReedError *error) {
    return read_control(input, KEYS, 0, key, error).pressed;
}

bool reed_input_key_released(const ReedInput *input, const char *key, ReedError *error) {
    return read_control(input, KEYS, 0, key, error).released;
}

bool reed_input_key_typed(const ReedInput *input, const char *key, ReedError *error) {
    Button button = read_control(input, KEYS, 0, key, error);
    return button.pressed || button.repeated;
}

bool reed_input_mouse_down(const ReedInput *input, const char *button, ReedError *error) {
    return read_control(input, MOUSE_BUTTONS, CONTROL_MOUSE, button, error).down;
}

bool reed_input_mouse_pressed(const ReedInput *input, const char *button, ReedError *error) {
    return read_control(input, MOUSE_BUTTONS, CONTROL_MOUSE, button, error).pressed;
}

bool reed_input_mouse_released(const ReedInput *input, const char *button, ReedError *error) {
    return read_control(input, MOUSE_BUTTONS, CONTROL_MOUSE, button, error).released;
}

ReedVec2 reed_input_mouse_position(const ReedInput *input) {
    return input->devices.mouse_position;
}

ReedVec2 reed_input_mouse_delta(const ReedInput *input) {
    return input->devices.mouse_delta;
}

ReedVec2 reed_input_mouse_wheel(const ReedInput *input) {
    return input->devices.mouse_wheel;
}

const char *reed_input_text(const ReedInput *input) {
    return reed_text_string(&input->text).text;
}

const ReedNameArray *reed_input_clicks(const ReedInput *input) {
    return &input->clicks;
}

const char *reed_input_pressed_control(const ReedInput *input) {
    Control control = input->devices.first_pressed;
    return control != 0 ? reed_name_text(control_name(control)) : NULL;
}

static Button read_gamepad(const ReedInput *input, const char *button, uint32_t gamepad,
                           ReedError *error) {
    return gamepad <= REED_GAMEPAD_LIMIT
               ? read_control(input, GAMEPAD_BUTTONS, control_of_gamepad(gamepad, 0), button, error)
               : (Button){0};
}

bool reed_input_gamepad_down(const ReedInput *input, const char *button, uint32_t gamepad,
                             ReedError *error) {
    return read_gamepad(input, button, gamepad, error).down;
}

bool reed_input_gamepad_pressed(const ReedInput *input, const char *button, uint32_t gamepad,
                                ReedError *error) {
    return read_gamepad(input, button, gamepad, error).pressed;
}

bool reed_input_gamepad_released(const ReedInput *input, const char *button, uint32_t gamepad,
                                 ReedError *error) {
    return read_gamepad(input, button, gamepad, error).released;
}

float reed_input_gamepad_axis(const ReedInput *input, const char *axis, uint32_t gamepad,
                              ReedError *error) {
    uint32_t code;
    if (!vocabulary_find(GAMEPAD_AXES, reed_string(axis), &code, error) ||
        gamepad > REED_GAMEPAD_LIMIT) {
        return 0;
    }

    const Button *parts = &input->devices.controls[control_of_gamepad(gamepad, 0)];
    return parts[part_of_axis(code, true)].strength - parts[part_of_axis(code, false)].strength;
}

/// For gamepad 0, what holds of any gamepad, with the type of the first.
static Gamepad describe_gamepad(const ReedInput *input, uint32_t number) {
    Gamepad sum = {0};
    for (uint32_t i = 1; i <= REED_GAMEPAD_LIMIT; i++) {
        const Gamepad *gamepad = &input->devices.gamepads[i];
        if (number == 0 || number == i) {
            sum.type = sum.connected ? sum.type : gamepad->type;
            sum.connected |= gamepad->connected;
            sum.added |= gamepad->added;
            sum.removed |= gamepad->removed;
        }
    }
    return sum;
}

bool reed_input_gamepad_connected(const ReedInput *input, uint32_t gamepad) {
    return describe_gamepad(input, gamepad).connected;
}

bool reed_input_gamepad_added(const ReedInput *input, uint32_t gamepad) {
    return describe_gamepad(input, gamepad).added;
}

bool reed_input_gamepad_removed(const ReedInput *input, uint32_t gamepad) {
    return describe_gamepad(input, gamepad).removed;
}

const char *reed_input_gamepad_type(const ReedInput *input, uint32_t gamepad) {
    Gamepad found = describe_gamepad(input, gamepad);
    return found.connected ? reed_gamepad_type_name(found.type) : NULL;
}

ReedVec2 reed_input_window_size(const ReedInput *input) {
    return input->devices.window_size;
}

ReedVec2 reed_input_display_size(const ReedInput *input) {
    return input->devices.display_size;
}

bool reed_input_window_resized(const ReedInput *input) {
    return input->devices.resized;
}

bool reed_input_window_focused(const ReedInput *input) {
    return input->devices.focused;
}

bool reed_input_window_minimized(const ReedInput *input) {
    return input->devices.minimized;
}

bool reed_input_close_requested(const ReedInput *input) {
    return input->devices.close_requested;
}

bool reed_input_should_quit(const ReedInput *input) {
    return input->devices.should_quit;
}
