// Plugs SDL's virtual joysticks into a real window.
#include "desktop.h"

#include <reed/window.h>

#include <SDL3/SDL.h>

typedef struct Motors {
    Uint16 low, high;
} Motors;

static bool run_motors(void *user, Uint16 low, Uint16 high) {
    *(Motors *)user = (Motors){low, high};
    return true;
}

static ReedEvent next_event(ReedWindow *window, ReedEventKind kind) {
    ReedEvent event = {0};
    for (int tries = 0; event.kind != kind;) {
        if (!reed_window_poll(window, &event)) {
            desktop_pause(tries++, "the event comes");
        }
    }
    return event;
}

static ReedWindow *open_window(bool gamepads) {
    desktop_start();

    // Gamepads that are really plugged in stay out of it.
    SDL_SetHint(SDL_HINT_GAMECONTROLLER_IGNORE_DEVICES_EXCEPT, "0x1234/0x5678");
    ReedWindow *window =
        reed_window_create(&(ReedWindowDesc){"Test", 64, 48, .gamepads = gamepads}, NULL);
    assert_non_null(window);
    next_event(window, REED_EVENT_FOCUS_GAINED);
    return window;
}

static SDL_Joystick *plug_in(Motors *motors) {
    SDL_VirtualJoystickDesc desc;
    SDL_INIT_INTERFACE(&desc);
    desc.type = SDL_JOYSTICK_TYPE_GAMEPAD;
    desc.vendor_id = 0x1234;
    desc.product_id = 0x5678;
    desc.naxes = SDL_GAMEPAD_AXIS_COUNT;
    desc.nbuttons = SDL_GAMEPAD_BUTTON_COUNT;
    desc.userdata = motors;
    desc.Rumble = run_motors;

    SDL_Joystick *joystick = SDL_OpenJoystick(SDL_AttachVirtualJoystick(&desc));
    assert_non_null(joystick);
    return joystick;
}

static void pull_out(SDL_Joystick *joystick) {
    SDL_JoystickID id = SDL_GetJoystickID(joystick);
    SDL_CloseJoystick(joystick);
    assert_true(SDL_DetachVirtualJoystick(id));
}

static void expect_plug(ReedWindow *window, uint32_t number, bool in) {
    ReedEvent event = next_event(window, REED_EVENT_GAMEPAD);
    assert_int_equal(event.gamepad, number);
    assert_int_equal(event.down, in);
}

static void gamepads_come_and_go_and_keep_their_numbers(void **state) {
    (void)state;
    Motors motors = {0};
    ReedWindow *window = open_window(true);
    SDL_Joystick *first = plug_in(&motors);
    expect_plug(window, 1, true);
    SDL_Joystick *second = plug_in(&motors);
    expect_plug(window, 2, true);
    pull_out(first);
    expect_plug(window, 1, false);

    SDL_SetJoystickVirtualButton(second, SDL_GAMEPAD_BUTTON_DPAD_UP, true);
    ReedEvent event = next_event(window, REED_EVENT_GAMEPAD_BUTTON);
    assert_true(event.gamepad == 2 && event.down);
    assert_string_equal(reed_gamepad_button_name(event.code), "dpup");

    SDL_SetJoystickVirtualAxis(second, SDL_GAMEPAD_AXIS_RIGHTY, SDL_JOYSTICK_AXIS_MIN);
    do {
        event = next_event(window, REED_EVENT_GAMEPAD_AXIS);
    } while (event.x == 0);
    assert_true(event.gamepad == 2 && event.code == REED_GAMEPAD_RIGHT_Y);
    assert_near(event.x, -1, 0);

    first = plug_in(&motors);
    expect_plug(window, 1, true);
    pull_out(first);
    pull_out(second);
    reed_window_destroy(window);
}

static void a_rumble_reaches_one_gamepad_and_ends(void **state) {
    (void)state;
    Motors motors[2] = {0};
    ReedWindow *window = open_window(true);
    SDL_Joystick *joysticks[] = {plug_in(&motors[0]), plug_in(&motors[1])};
    expect_plug(window, 1, true);
    expect_plug(window, 2, true);

    reed_window_rumble(window, 3, 1, 1, 1);
    reed_window_rumble(window, 1, 1, 1, 0);
    reed_window_rumble(window, 2, 0.2f, 7, 0.05f);
    assert_int_equal(motors[0].low, 0);
    assert_int_equal(motors[1].low, 0xffff / 5);
    assert_int_equal(motors[1].high, 0xffff);

    ReedEvent event;
    WAIT_UNTIL(!reed_window_poll(window, &event) && motors[1].high == 0);
    pull_out(joysticks[0]);
    pull_out(joysticks[1]);
    reed_window_destroy(window);
}

static void gamepads_are_not_started_unless_asked_for(void **state) {
    (void)state;
    ReedWindow *window = open_window(false);
    assert_int_equal(SDL_WasInit(SDL_INIT_JOYSTICK), 0);
    reed_window_rumble(window, 1, 1, 1, 1);
    reed_window_destroy(window);
}

static void each_key_has_its_own_name_with_a_window_too(void **state) {
    (void)state;
    ReedWindow *window = open_window(false);
    assert_string_equal(reed_key_name(SDL_SCANCODE_APPLICATION), "Application");
    for (uint32_t key = 1; key < REED_KEY_COUNT; key++) {
        assert_int_equal(reed_key_from_name(reed_key_name(key)), *reed_key_name(key) ? key : 0);
    }
    reed_window_destroy(window);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(gamepads_come_and_go_and_keep_their_numbers),
        cmocka_unit_test(a_rumble_reaches_one_gamepad_and_ends),
        cmocka_unit_test(gamepads_are_not_started_unless_asked_for),
        cmocka_unit_test(each_key_has_its_own_name_with_a_window_too),
    };
    return RUN_TESTS(tests);
}
