/// Turns a record into the state that the game reads.
#include "internal.h"

#include <reed/unicode.h>

/// A stick or trigger goes down at one lean and up at a lesser one, so that it cannot flutter.
#define PRESS_LEAN 0.5f
#define RELEASE_LEAN 0.4f

/// SDL's number for the type "standard".
#define STANDARD_GAMEPAD 1

static bool has_name(Control control) {
    return control >= CONTROL_MOUSE || *reed_key_name(control) != '\0';
}

static void set_control(Devices *devices, Control control, float strength, bool down) {
    Button *button = &devices->controls[control];
    if (down && !button->down && devices->first_pressed == 0 && has_name(control)) {
        devices->first_pressed = control;
    }
    button_set(button, strength, down);
}

/// Sets gamepad 0 first, so that it is the one to be named as pressed.
static void set_part(Devices *devices, uint32_t gamepad, uint32_t part, float strength, bool down) {
    Button any = {strength, down};
    for (uint32_t other = 1; other <= REED_GAMEPAD_LIMIT; other++) {
        const Button *button = &devices->controls[control_of_gamepad(other, part)];
        any.strength = other == gamepad ? any.strength : fmaxf(any.strength, button->strength);
        any.down |= other != gamepad && button->down;
    }

    set_control(devices, control_of_gamepad(0, part), any.strength, any.down);
    set_control(devices, control_of_gamepad(gamepad, part), strength, down);
}

/// A stick's dead zone is a circle, and what lies outside is stretched to start from zero.
static float past_dead_zone(const ReedInput *input, const float *axes, uint32_t axis) {
    bool is_trigger = axis_is_trigger(axis);
    float across = is_trigger ? 0 : axes[axis ^ 1];
    float lean = sqrtf(axes[axis] * axes[axis] + across * across);
    float dead = is_trigger ? input->settings.trigger_dead_zone : input->dead_zone;
    return lean > dead ? axes[axis] / lean * (fminf(lean, 1) - dead) / (1 - dead) : 0;
}

static void update_axis(ReedInput *input, uint32_t gamepad, uint32_t axis) {
    Devices *devices = &input->devices;
    const float *axes = devices->gamepads[gamepad].axes;
    float value = past_dead_zone(input, axes, axis);

    for (uint32_t positive = 0; positive < 2; positive++) {
        uint32_t part = part_of_axis(axis, positive);
        float strength = value != 0 && (value > 0) == positive ? fabsf(value) : 0;
        bool was_down = devices->controls[control_of_gamepad(gamepad, part)].down;
        bool down = strength > 0 && fabsf(axes[axis]) >= (was_down ? RELEASE_LEAN : PRESS_LEAN);
        set_part(devices, gamepad, part, strength, down);
    }
}

static void move_axis(ReedInput *input, uint32_t gamepad, uint32_t axis, float value) {
    input->devices.gamepads[gamepad].axes[axis] =
        REED_CLAMP(value, axis_is_trigger(axis) ? 0 : -1, 1);
    update_axis(input, gamepad, axis);
    if (!axis_is_trigger(axis)) {
        update_axis(input, gamepad, axis ^ 1);
    }
}

static void release_gamepad(Devices *devices, uint32_t gamepad) {
    memset(devices->gamepads[gamepad].axes, 0, sizeof devices->gamepads[gamepad].axes);
    for (uint32_t part = 0; part < CONTROLS_PER_GAMEPAD; part++) {
        set_part(devices, gamepad, part, 0, false);
    }
}

static void release_everything(ReedInput *input) {
    for (Control control = 0; control < CONTROL_GAMEPAD; control++) {
        set_control(&input->devices, control, 0, false);
    }
    for (uint32_t gamepad = 1; gamepad <= REED_GAMEPAD_LIMIT; gamepad++) {
        release_gamepad(&input->devices, gamepad);
    }
    REED_ARRAY_EACH(action, &input->actions) {
        action->forced = 0;
    }
}

static void apply_gamepad(ReedInput *input, const ReedEvent *event) {
    if (event->gamepad == 0 || event->gamepad > REED_GAMEPAD_LIMIT) {
        return;
    }

    // Scripted input need not plug a gamepad in before it uses it.
    Gamepad *gamepad = &input->devices.gamepads[event->gamepad];
    bool is_plug = event->kind == REED_EVENT_GAMEPAD;
    bool connected = !is_plug || event->down;
    if (connected && !gamepad->connected) {
        gamepad->added = true;
        gamepad->type = is_plug && event->code != 0 ? event->code : STANDARD_GAMEPAD;
    }
    gamepad->removed |= !connected && gamepad->connected;
    gamepad->connected = connected;

    if (!connected) {
        release_gamepad(&input->devices, event->gamepad);
    } else if (event->kind == REED_EVENT_GAMEPAD_AXIS && event->code < REED_GAMEPAD_AXIS_COUNT) {
        move_axis(input, event->gamepad, event->code, event->x);
    } else if (event->kind == REED_EVENT_GAMEPAD_BUTTON &&
               event->code < REED_GAMEPAD_BUTTON_COUNT) {
        set_part(&input->devices, event->gamepad, event->code, event->down, event->down);
    }
}

static void add_motion(ReedVec2 *sum, const ReedEvent *event) {
    sum->x += event->x;
    sum->y += event->y;
}

/// As a control, a direction of the wheel is held through each tick in which it turns that way.
static void turn_wheel(Devices *devices, const ReedEvent *event) {
    add_motion(&devices->mouse_wheel, event);
    if (event->y != 0) {
        set_control(devices, CONTROL_WHEEL + (event->y > 0 ? WHEEL_UP : WHEEL_DOWN), 1, true);
    }
    if (event->x != 0) {
        set_control(devices, CONTROL_WHEEL + (event->x > 0 ? WHEEL_RIGHT : WHEEL_LEFT), 1, true);
    }
}

static void resize(Devices *devices, ReedVec2 size) {
    if (size.x >= 1 && size.y >= 1) {
        devices->resized |= size.x != devices->window_size.x || size.y != devices->window_size.y;
        devices->window_size = size;
    }
}

static void force_action(ReedInput *input, const ReedEvent *event) {
    Action *action = action_with_id(input, event->code);
    if (action) {
        action->forced = REED_CLAMP(event->x, 0, 1);
    }
}

static void spell_click(ReedInput *input, uint32_t character) {
    if (character != 0) {
        reed_utf8_append(&input->click, character);
        return;
    }

    REED_ARRAY_PUSH(&input->clicks, reed_name_intern(reed_text_string(&input->click)));
    input->click.length = 0;
}

static void apply_event(ReedInput *input, const ReedEvent *event) {
    Devices *devices = &input->devices;
    ReedVec2 pair = {event->x, event->y};
    bool is_key = event->code > 0 && event->code < REED_KEY_COUNT;

    switch (event->kind) {
    case REED_EVENT_CLOSE:
        devices->close_requested = true;
        devices->should_quit |= !input->close_intercepted;
        break;
    case REED_EVENT_FOCUS_LOST:
        devices->focused = false;
        release_everything(input);
        break;
    case REED_EVENT_FOCUS_GAINED:
        devices->focused = true;
        break;
    case REED_EVENT_MINIMIZED:
    case REED_EVENT_RESTORED:
        devices->minimized = event->kind == REED_EVENT_MINIMIZED;
        break;
    case REED_EVENT_WINDOW_SIZE:
        resize(devices, pair);
        break;
    case REED_EVENT_DISPLAY_SIZE:
        devices->display_size = pair;
        break;
    case REED_EVENT_KEY:
        if (is_key) {
            set_control(devices, event->code, event->down, event->down);
        }
        break;
    case REED_EVENT_KEY_REPEAT:
        if (is_key) {
            devices->controls[event->code].repeated = true;
        }
        break;
    case REED_EVENT_TEXT:
        if (event->code != 0) {
            reed_utf8_append(&input->text, event->code);
        }
        break;
    case REED_EVENT_MOUSE_BUTTON:
        if (event->code < REED_MOUSE_BUTTON_COUNT) {
            set_control(devices, CONTROL_MOUSE + event->code, event->down, event->down);
        }
        break;
    case REED_EVENT_MOUSE_MOVE:
        add_motion(&devices->mouse_delta, event);
        break;
    case REED_EVENT_MOUSE_POSITION:
        devices->mouse_position = pair;
        break;
    case REED_EVENT_MOUSE_WHEEL:
        turn_wheel(devices, event);
        break;
    case REED_EVENT_GAMEPAD:
    case REED_EVENT_GAMEPAD_BUTTON:
    case REED_EVENT_GAMEPAD_AXIS:
        apply_gamepad(input, event);
        break;
    case REED_EVENT_ACTION:
        force_action(input, event);
        break;
    case REED_EVENT_CLICK:
        spell_click(input, event->code);
        break;
    }
}

static void forget_last_tick(ReedInput *input) {
    Devices *devices = &input->devices;
    for (Control control = 0; control < CONTROL_COUNT; control++) {
        Button *button = &devices->controls[control];
        *button = (Button){button->strength, button->down};
    }
    REED_ARRAY_EACH(action, &input->actions) {
        action->button = (Button){action->button.strength, action->button.down};
    }
    for (uint32_t gamepad = 1; gamepad <= REED_GAMEPAD_LIMIT; gamepad++) {
        devices->gamepads[gamepad].added = devices->gamepads[gamepad].removed = false;
    }
    for (Wheel wheel = 0; wheel < WHEEL_COUNT; wheel++) {
        set_control(devices, CONTROL_WHEEL + wheel, 0, false);
    }
    actions_update(input);

    devices->first_pressed = 0;
    devices->mouse_delta = devices->mouse_wheel = (ReedVec2){0};
    devices->resized = devices->close_requested = false;
    input->text.length = input->click.length = 0;
    input->clicks.count = 0;
}

/// The game always hears of a release, or it would think that the control is still held.
static bool is_taken(const ReedInput *input, const ReedEvent *event) {
    bool is_button = event->kind == REED_EVENT_KEY || event->kind == REED_EVENT_MOUSE_BUTTON ||
                     event->kind == REED_EVENT_GAMEPAD_BUTTON;
    return input->filter && input->filter(input->filter_user, event) && (!is_button || event->down);
}

void reed_input_set_filter(ReedInput *input, ReedInputFilter *filter, void *user) {
    input->filter = filter;
    input->filter_user = user;
}

void reed_input_apply(ReedInput *input, ReedInputRecord record) {
    forget_last_tick(input);
    input->record = record;

    // Actions follow each event, so that they too see a tap that fits within the tick.
    for (uint32_t i = 0; i < record.count; i++) {
        const ReedEvent *event = &record.events[i];
        if (isfinite(event->x) && isfinite(event->y) && !is_taken(input, event)) {
            apply_event(input, event);
            actions_update(input);
        }
    }
}

void reed_input_set_dead_zone(ReedInput *input, float dead_zone) {
    input->dead_zone = REED_CLAMP(dead_zone, 0, DEAD_ZONE_LIMIT);
    for (uint32_t gamepad = 1; gamepad <= REED_GAMEPAD_LIMIT; gamepad++) {
        for (uint32_t axis = 0; !axis_is_trigger(axis); axis++) {
            update_axis(input, gamepad, axis);
        }
    }
    actions_update(input);
}
