#include <reed/event.h>

#include <SDL3/SDL_gamepad.h>
#include <SDL3/SDL_keyboard.h>

_Static_assert(sizeof(ReedEvent) == 20, "recordings hold events as they are");
_Static_assert(REED_KEY_COUNT == SDL_SCANCODE_COUNT, "keys are SDL's scancodes");
_Static_assert(REED_GAMEPAD_BUTTON_COUNT <= SDL_GAMEPAD_BUTTON_COUNT, "buttons are SDL's");
_Static_assert((int)REED_GAMEPAD_RIGHT_TRIGGER == SDL_GAMEPAD_AXIS_RIGHT_TRIGGER, "axes are SDL's");

static const char *or_empty(const char *name) {
    return name ? name : "";
}

uint32_t reed_key_from_name(const char *name) {
    for (uint32_t key = 1; *name && key < REED_KEY_COUNT; key++) {
        if (reed_string_like(reed_string(name), reed_key_name(key))) {
            return key;
        }
    }
    return 0;
}

const char *reed_key_name(uint32_t key) {
    switch (key) {
    case SDL_SCANCODE_APPLICATION: // Once it has a display, SDL calls it "Menu", as it does
                                   // another.
        return "Application";
    case SDL_SCANCODE_RETURN2: // SDL calls it "Return" too.
        return "Return2";
    default:
        return or_empty(SDL_GetScancodeName((SDL_Scancode)key));
    }
}

const char *reed_gamepad_button_name(uint32_t button) {
    return or_empty(SDL_GetGamepadStringForButton((SDL_GamepadButton)button));
}

const char *reed_gamepad_axis_name(uint32_t axis) {
    return or_empty(SDL_GetGamepadStringForAxis((SDL_GamepadAxis)axis));
}

const char *reed_gamepad_type_name(uint32_t type) {
    return or_empty(SDL_GetGamepadStringForType((SDL_GamepadType)type));
}
