/// The module, and the gathering of events into records.
#include "internal.h"

REED_MODULE(input, .dependencies = {"resource"}, .types = &reed_input_types,
            .functions = &reed_input_functions);

ReedInput *reed_input_create(const ReedProject *project) {
    const ReedInputSettings *settings = REED_PROJECT_SETTINGS(project, ReedInputSettings);
    const ReedWindowSettings *window = REED_PROJECT_SETTINGS(project, ReedWindowSettings);

    ReedInput *input = REED_NEW(ReedInput);
    input->settings = *settings;
    input->dead_zone = settings->dead_zone;
    input->devices.focused = true;
    input->devices.window_size = (ReedVec2){(float)window->width, (float)window->height};
    input->devices.display_size = input->devices.window_size;
    actions_create(input, settings);
    return input;
}

bool reed_input_reload(ReedInput *input, const ReedProject *project) {
    const ReedInputSettings *settings = REED_PROJECT_SETTINGS(project, ReedInputSettings);
    if (reed_type_equal(REED_TYPE(ReedInputSettings), settings, &input->settings)) {
        return false;
    }

    if (settings->dead_zone != input->settings.dead_zone) {
        input->dead_zone = settings->dead_zone;
    }
    input->settings = *settings;
    actions_redefine(input);
    return true;
}

void reed_input_destroy(ReedInput *input) {
    REED_ARRAY_FREE(&input->scripted);
    REED_ARRAY_FREE(&input->pushed);
    REED_ARRAY_FREE(&input->taken);
    REED_ARRAY_FREE(&input->clicks);
    REED_ARRAY_FREE(&input->actions);
    REED_ARRAY_FREE(&input->chosen);
    reed_map_free(&input->action_places);
    reed_map_free(&input->chosen_places);
    reed_text_free(&input->text);
    reed_text_free(&input->click);
    reed_text_free(&input->clipboard.text);
    reed_free(input);
}

static bool is_motion(const ReedEvent *event) {
    return event->kind == REED_EVENT_MOUSE_MOVE || event->kind == REED_EVENT_MOUSE_POSITION;
}

void reed_input_ignore_player(ReedInput *input, bool ignores) {
    if (ignores == input->ignores_player) {
        return;
    }

    input->ignores_player = ignores;
    REED_ARRAY_REMOVE_IF(event, &input->pushed, event->kind != REED_EVENT_GAMEPAD);
    if (!ignores) {
        REED_ARRAY_PUSH(&input->pushed, (ReedEvent){REED_EVENT_FOCUS_LOST});
        REED_ARRAY_PUSH(&input->pushed, (ReedEvent){REED_EVENT_FOCUS_GAINED});
    }
    if (input->last_size.x > 0) {
        REED_ARRAY_PUSH(&input->pushed, input->last_size);
    }
}

void reed_input_push(ReedInput *input, const ReedEvent *event) {
    // What the player's devices are like still counts, for drawing and for when they take over.
    if (event->kind == REED_EVENT_WINDOW_SIZE) {
        input->last_size = *event;
    } else if (input->ignores_player && event->kind != REED_EVENT_GAMEPAD) {
        input->devices.should_quit |= event->kind == REED_EVENT_CLOSE;
        return;
    }

    // A mouse reports thousands of times a second, and only the sum between other events matters.
    for (uint32_t i = input->pushed.count; i > 0 && is_motion(&input->pushed.items[i - 1]); i--) {
        ReedEvent *earlier = &input->pushed.items[i - 1];
        if (earlier->kind == event->kind) {
            bool adds_up = event->kind == REED_EVENT_MOUSE_MOVE;
            earlier->x = event->x + (adds_up ? earlier->x : 0);
            earlier->y = event->y + (adds_up ? earlier->y : 0);
            return;
        }
    }
    REED_ARRAY_PUSH(&input->pushed, *event);
}

/// The control that the event presses, or zero.
static Control control_pressed_by(const ReedEvent *event) {
    Control control = event->kind == REED_EVENT_KEY            ? event->code
                      : event->kind == REED_EVENT_MOUSE_BUTTON ? CONTROL_MOUSE + event->code
                      : event->kind == REED_EVENT_GAMEPAD_BUTTON
                          ? control_of_gamepad(event->gamepad, event->code)
                          : 0;
    return event->down && control < CONTROL_COUNT ? control : 0;
}

bool reed_input_is_bound(const ReedInput *input, const ReedEvent *event) {
    ReedEvent on_any_gamepad = *event;
    on_any_gamepad.gamepad = 0;
    Control pressed[] = {control_pressed_by(event), control_pressed_by(&on_any_gamepad)};

    REED_ARRAY_EACH(action, &input->actions) {
        uint32_t count;
        const Control *controls = reed_list_items(action->controls, sizeof *controls, &count);
        for (uint32_t i = 0; i < count; i++) {
            if (controls[i] == pressed[0] || controls[i] == pressed[1]) {
                return true;
            }
        }
    }
    return false;
}

/// How many events come before the second press of any control.
static uint32_t count_for_one_tick(const EventArray *events) {
    bool pressed[CONTROL_COUNT] = {0};
    for (uint32_t i = 0; i < events->count; i++) {
        Control control = control_pressed_by(&events->items[i]);
        if (control != 0 && pressed[control]) {
            return i;
        }
        pressed[control] = true;
    }
    return events->count;
}

ReedInputRecord reed_input_take(ReedInput *input, uint64_t tick) {
    if (!input->clipboard.is_shared) {
        clipboard_paste(input, reed_text_string(&input->clipboard.text));
    }

    input->taken.count = 0;
    scripted_take(input, tick, &input->taken);

    EventArray *pushed = &input->pushed;
    uint32_t count = count_for_one_tick(pushed);
    if (count > 0) {
        REED_ARRAY_APPEND(&input->taken, pushed->items, count);
        pushed->count -= count;
        memmove(pushed->items, pushed->items + count, pushed->count * sizeof(ReedEvent));
    }
    return (ReedInputRecord){input->taken.items, input->taken.count};
}

ReedInputRecord reed_input_record(const ReedInput *input) {
    return input->record;
}

void reed_input_snapshot(ReedInput *input, ReedSnapshot *snapshot) {
    REED_SNAPSHOT(snapshot, input->devices);
    reed_snapshot_text(snapshot, &input->click);
    REED_SNAPSHOT_ARRAY(snapshot, &input->actions);
    reed_snapshot_map(snapshot, &input->action_places);
    REED_SNAPSHOT(snapshot, input->settings);
    REED_SNAPSHOT(snapshot, input->dead_zone);
    REED_SNAPSHOT_ARRAY(snapshot, &input->chosen);
    reed_snapshot_map(snapshot, &input->chosen_places);

    REED_SNAPSHOT(snapshot, input->wishes);
    REED_SNAPSHOT(snapshot, input->clipboard.wants_paste);
    REED_SNAPSHOT(snapshot, input->close_intercepted);
}

ReedVec2 reed_input_peek_mouse_delta(const ReedInput *input) {
    ReedVec2 delta = {0};
    REED_ARRAY_EACH(event, &input->pushed) {
        if (event->kind == REED_EVENT_MOUSE_MOVE) {
            delta.x += event->x;
            delta.y += event->y;
        }
    }
    return delta;
}

static ReedVec2 peek_latest(const ReedInput *input, ReedEventKind kind, ReedVec2 pair) {
    REED_ARRAY_EACH(event, &input->pushed) {
        if (event->kind == kind &&
            (kind != REED_EVENT_WINDOW_SIZE || fminf(event->x, event->y) >= 1)) {
            pair = (ReedVec2){event->x, event->y};
        }
    }
    return pair;
}

ReedVec2 reed_input_peek_mouse_position(const ReedInput *input) {
    return peek_latest(input, REED_EVENT_MOUSE_POSITION, input->devices.mouse_position);
}

ReedVec2 reed_input_peek_window_size(const ReedInput *input) {
    return peek_latest(input, REED_EVENT_WINDOW_SIZE, input->devices.window_size);
}
