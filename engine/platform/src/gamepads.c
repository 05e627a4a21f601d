#include "window_internal.h"

/// SDL rumbles for this long at most.
#define RUMBLE_SECONDS_LIMIT 65.535f

void gamepads_start(Gamepads *gamepads) {
    gamepads->started = SDL_InitSubSystem(SDL_INIT_GAMEPAD);
}

void gamepads_stop(Gamepads *gamepads) {
    for (uint32_t i = 0; i < REED_GAMEPAD_LIMIT; i++) {
        if (gamepads->handles[i]) {
            SDL_CloseGamepad(gamepads->handles[i]);
        }
    }
    if (gamepads->started) {
        SDL_QuitSubSystem(SDL_INIT_GAMEPAD);
    }
    *gamepads = (Gamepads){0};
}

/// The number of the gamepad with SDL's `id`, or with zero the lowest free one. Zero when none.
static uint8_t find_number(const Gamepads *gamepads, SDL_JoystickID id) {
    for (uint8_t i = 0; i < REED_GAMEPAD_LIMIT; i++) {
        if ((gamepads->handles[i] ? SDL_GetGamepadID(gamepads->handles[i]) : 0) == id) {
            return i + 1;
        }
    }
    return 0;
}

static void add_button(EventQueue *queue, uint8_t number, uint32_t button, bool down) {
    if (number != 0 && button < REED_GAMEPAD_BUTTON_COUNT) {
        event_queue_add(queue, (ReedEvent){REED_EVENT_GAMEPAD_BUTTON, button, down, number});
    }
}

static void add_axis(EventQueue *queue, uint8_t number, uint32_t axis, Sint16 value) {
    if (number != 0 && axis < REED_GAMEPAD_AXIS_COUNT) {
        float fraction = REED_MAX((float)value / SDL_JOYSTICK_AXIS_MAX, -1);
        event_queue_add(
            queue, (ReedEvent){REED_EVENT_GAMEPAD_AXIS, axis, .gamepad = number, .x = fraction});
    }
}

static void plug_in(Gamepads *gamepads, SDL_JoystickID id, EventQueue *queue) {
    uint8_t number = find_number(gamepads, 0);
    SDL_Gamepad *handle =
        number != 0 && find_number(gamepads, id) == 0 ? SDL_OpenGamepad(id) : NULL;
    if (!handle) {
        return;
    }

    gamepads->handles[number - 1] = handle;
    SDL_SetGamepadPlayerIndex(handle, number - 1);
    uint32_t type = REED_MAX(SDL_GetGamepadType(handle), SDL_GAMEPAD_TYPE_STANDARD);
    event_queue_add(queue, (ReedEvent){REED_EVENT_GAMEPAD, type, true, number});
}

static void pull_out(Gamepads *gamepads, uint8_t number, EventQueue *queue) {
    if (number != 0) {
        SDL_CloseGamepad(gamepads->handles[number - 1]);
        gamepads->handles[number - 1] = NULL;
        event_queue_add(queue, (ReedEvent){REED_EVENT_GAMEPAD, .gamepad = number});
    }
}

/// Losing the focus let go of everything, and SDL says no more of a stick that has stayed put.
static void report_axes(const Gamepads *gamepads, EventQueue *queue) {
    for (uint8_t i = 0; i < REED_GAMEPAD_LIMIT; i++) {
        for (int axis = 0; gamepads->handles[i] && axis < REED_GAMEPAD_AXIS_COUNT; axis++) {
            add_axis(queue, i + 1, (uint32_t)axis, SDL_GetGamepadAxis(gamepads->handles[i], axis));
        }
    }
}

void gamepads_translate(Gamepads *gamepads, const SDL_Event *event, EventQueue *queue) {
    switch (event->type) {
    case SDL_EVENT_GAMEPAD_ADDED:
        plug_in(gamepads, event->gdevice.which, queue);
        break;
    case SDL_EVENT_GAMEPAD_REMOVED:
        pull_out(gamepads, find_number(gamepads, event->gdevice.which), queue);
        break;
    case SDL_EVENT_GAMEPAD_BUTTON_DOWN:
    case SDL_EVENT_GAMEPAD_BUTTON_UP:
        add_button(queue, find_number(gamepads, event->gbutton.which), event->gbutton.button,
                   event->gbutton.down);
        break;
    case SDL_EVENT_GAMEPAD_AXIS_MOTION:
        add_axis(queue, find_number(gamepads, event->gaxis.which), event->gaxis.axis,
                 event->gaxis.value);
        break;
    case SDL_EVENT_WINDOW_FOCUS_GAINED:
        report_axes(gamepads, queue);
        break;
    default:
        break;
    }
}

static Uint16 motor_speed(float fraction) {
    return (Uint16)SDL_lroundf(REED_CLAMP(fraction, 0, 1) * SDL_MAX_UINT16);
}

void gamepads_rumble(Gamepads *gamepads, uint32_t number, float low, float high, float seconds) {
    if (number == 0 || number > REED_GAMEPAD_LIMIT || !gamepads->handles[number - 1]) {
        return;
    }

    // To SDL, a duration of zero is a rumble without end.
    Uint32 milliseconds =
        (Uint32)(REED_CLAMP(seconds, 0, RUMBLE_SECONDS_LIMIT) * SDL_MS_PER_SECOND);
    SDL_RumbleGamepad(gamepads->handles[number - 1], milliseconds > 0 ? motor_speed(low) : 0,
                      milliseconds > 0 ? motor_speed(high) : 0, milliseconds);
}
