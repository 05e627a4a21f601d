// What keys and gamepads do to the UI.
#include "internal.h"
#include "keyboard.h"

/// A stick points at one lean and lets go at a lesser one, so that it cannot flutter.
#define POINTING_LEAN 0.6f
#define RESTING_LEAN 0.35f

/// A stick that leans less than this is at rest, which the game must hear of.
#define CENTRED_LEAN 0.15f

#define FIRST_REPEAT_SECONDS 0.4f
#define REPEAT_SECONDS 0.1f

/// How much of a panel Page Up and Page Down scroll by.
#define PAGE_FRACTION 0.9f

typedef enum Command {
    NO_COMMAND,
    GO_UP = UP,
    GO_DOWN = DOWN,
    GO_LEFT = LEFT,
    GO_RIGHT = RIGHT,
    GO_ON,
    ACCEPT,
    CANCEL,
    PAGE_UP,
    PAGE_DOWN,
} Command;

bool keys_hold_shift(const ReedUi *ui) {
    return ui->state.modifiers & SHIFT_BITS;
}

/// Control with Alt is how some systems report AltGr, which types.
bool keys_hold_control(const ReedUi *ui) {
    return ui->state.modifiers & CONTROL_BITS && !(ui->state.modifiers & ALT_BITS);
}

static Command command_of(const ReedEvent *event) {
    static const Command keys[] = {
        [KEY_UP] = GO_UP,        [KEY_DOWN] = GO_DOWN,        [KEY_LEFT] = GO_LEFT,
        [KEY_RIGHT] = GO_RIGHT,  [KEY_TAB] = GO_ON,           [KEY_RETURN] = ACCEPT,
        [KEY_SPACE] = ACCEPT,    [KEY_KEYPAD_ENTER] = ACCEPT, [KEY_ESCAPE] = CANCEL,
        [KEY_PAGE_UP] = PAGE_UP, [KEY_PAGE_DOWN] = PAGE_DOWN};
    static const Command buttons[] = {[BUTTON_UP] = GO_UP,     [BUTTON_DOWN] = GO_DOWN,
                                      [BUTTON_LEFT] = GO_LEFT, [BUTTON_RIGHT] = GO_RIGHT,
                                      [BUTTON_A] = ACCEPT,     [BUTTON_B] = CANCEL};

    if (event->kind == REED_EVENT_GAMEPAD_BUTTON) {
        return event->code < REED_COUNT(buttons) ? buttons[event->code] : NO_COMMAND;
    }
    return event->code < REED_COUNT(keys) ? keys[event->code] : NO_COMMAND;
}

static void command_list(ReedUi *ui, const List *list, Command command) {
    if (command == GO_UP || command == GO_DOWN) {
        list_move(ui, list, command == GO_UP ? -1 : 1);
    } else if (command == PAGE_UP || command == PAGE_DOWN) {
        list_move(ui, list, (command == PAGE_UP ? -1 : 1) * (int64_t)list->row_count);
    } else if (command == ACCEPT) {
        list_choose(ui, list);
    } else if (command == CANCEL || command == GO_ON) {
        list_close(ui);
    }
}

static bool accept(ReedUi *ui, Element *focused) {
    if (focused && focused->kind == KIND_TEXT_FIELD) {
        notify(ui, focused->entity, SUBMIT);
    } else if (focused) {
        control_hold(ui, focused, GRIP_KEY);
        control_click(ui, focused);
    }
    return focused != NULL;
}

/// Scrolls the panel around the focus, or else the foremost one, such as a page of credits.
static bool turn_page(ReedUi *ui, const Element *panel, float direction) {
    while (panel && !panel->scroll) {
        panel = panel->parent;
    }
    for (uint32_t i = ui->elements.count; !panel && i-- > 0;) {
        const Element *element = ui->elements.items[i];
        panel = element->scroll && is_usable(ui, element) ? element : NULL;
    }

    if (panel) {
        scroll_by(ui, panel, Y, direction * PAGE_FRACTION * panel->box.size[Y]);
    }
    return panel != NULL;
}

/// Returns whether the command meant anything to the UI.
static bool obey(ReedUi *ui, Command command) {
    Element *focused = tree_find(ui, ui->state.focused);
    List list = list_find(ui);
    if (list.element) {
        command_list(ui, &list, command);
        return true;
    }

    switch (command) {
    case ACCEPT:
        return accept(ui, focused);
    case CANCEL:
        if (!field_find(ui)) {
            return false;
        }
        reed_ui_focus(ui, REED_NO_ENTITY);
        return true;
    case GO_ON:
        return focus_cycle(ui, keys_hold_shift(ui));
    case PAGE_UP:
    case PAGE_DOWN:
        return turn_page(ui, focused, command == PAGE_UP ? -1 : 1);
    default:
        if (focused && focused->kind == KIND_SLIDER &&
            (command == GO_LEFT || command == GO_RIGHT)) {
            slider_step(ui, focused, command == GO_LEFT ? -1 : 1);
            return true;
        }
        return focus_move(ui, (Heading)command);
    }
}

static bool obey_and_show(ReedUi *ui, Command command) {
    bool is_obeyed = obey(ui, command);
    ui->state.hides_focus &= !is_obeyed;
    return is_obeyed;
}

static bool is_engaged(ReedUi *ui) {
    return !reed_entity_is_null(ui->state.focused) || list_find(ui).element;
}

static void hold_heading(ReedUi *ui, Heading heading) {
    ui->state.held_heading = heading;
    ui->state.repeat_seconds = FIRST_REPEAT_SECONDS;
}

void keys_repeat(ReedUi *ui) {
    Interaction *state = &ui->state;
    if (state->held_heading == NO_HEADING || state->ignores_input || !is_engaged(ui)) {
        state->held_heading = NO_HEADING;
        return;
    }

    state->repeat_seconds -= ui->tick_seconds;
    if (state->repeat_seconds <= 0) {
        state->repeat_seconds += REPEAT_SECONDS;
        obey_and_show(ui, (Command)state->held_heading);
    }
}

static Heading heading_of(ReedVec2 stick, Heading before) {
    float leans[] = {
        [NO_HEADING] = 0, [UP] = -stick.y, [DOWN] = stick.y, [LEFT] = -stick.x, [RIGHT] = stick.x};
    Heading heading = leans[before] > RESTING_LEAN ? before : NO_HEADING;
    for (Heading other = UP; heading == NO_HEADING && other <= RIGHT; other++) {
        heading = leans[other] > POINTING_LEAN ? other : heading;
    }
    return heading;
}

static bool take_stick(ReedUi *ui, const ReedEvent *event) {
    Interaction *state = &ui->state;
    if (event->code != REED_GAMEPAD_LEFT_X && event->code != REED_GAMEPAD_LEFT_Y) {
        return false;
    }

    *(event->code == REED_GAMEPAD_LEFT_X ? &state->stick.x : &state->stick.y) = event->x;
    Heading heading = heading_of(state->stick, state->stick_heading);
    bool is_new = heading != state->stick_heading;
    state->stick_heading = heading;
    if (state->ignores_input || !is_engaged(ui)) {
        return false;
    }

    if (is_new) {
        hold_heading(ui, heading);
    }
    if (is_new && heading != NO_HEADING) {
        obey_and_show(ui, (Command)heading);
    }
    return fabsf(event->x) > CENTRED_LEAN;
}

static void release(ReedUi *ui, const ReedEvent *event) {
    Command command = command_of(event);
    if (command == ACCEPT && ui->state.grip == GRIP_KEY) {
        control_hold(ui, NULL, NO_GRIP);
    }
    if (event->kind == REED_EVENT_GAMEPAD_BUTTON && command == (Command)ui->state.held_heading) {
        hold_heading(ui, NO_HEADING);
    }
}

/// A field keeps every key from the game, but for the row of function keys.
static bool take_in_field(ReedUi *ui, const Element *field, const ReedEvent *event,
                          Command command) {
    if (command == NO_COMMAND || command == GO_LEFT || command == GO_RIGHT) {
        field_press(ui, field, event);
    } else if (event->code != KEY_SPACE) {
        obey_and_show(ui, command);
    }
    return event->code < KEY_F1 || event->code > KEY_PAUSE;
}

static bool take_press(ReedUi *ui, const ReedEvent *event) {
    Command command = command_of(event);
    bool is_gamepad = event->kind == REED_EVENT_GAMEPAD_BUTTON;
    if (event->kind == REED_EVENT_KEY_REPEAT && (command == ACCEPT || command == CANCEL)) {
        return is_engaged(ui);
    }
    if (field_find(ui) && !is_gamepad) {
        return take_in_field(ui, field_find(ui), event, command);
    }

    // With no focus, the player is playing, and the controls of the game's actions are the game's.
    bool is_wanted_by_game =
        event->kind == REED_EVENT_KEY_REPEAT || reed_input_is_bound(ui->input, event);
    if (command == NO_COMMAND || (!is_engaged(ui) && is_wanted_by_game)) {
        return false;
    }
    if (is_gamepad && command <= GO_RIGHT) {
        hold_heading(ui, (Heading)command);
    }
    return obey_and_show(ui, command);
}

bool keys_take(ReedUi *ui, const ReedEvent *event) {
    Interaction *state = &ui->state;
    if (event->kind == REED_EVENT_GAMEPAD_AXIS) {
        return take_stick(ui, event);
    }

    bool is_modifier = event->code >= KEY_LEFT_CONTROL && event->code <= KEY_RIGHT_GUI;
    if (event->kind == REED_EVENT_KEY && is_modifier) {
        uint32_t bit = 1u << (event->code - KEY_LEFT_CONTROL);
        state->modifiers = event->down ? state->modifiers | bit : state->modifiers & ~bit;
    }
    if (!event->down && event->kind != REED_EVENT_KEY_REPEAT) {
        release(ui, event);
        return false;
    }
    return !state->ignores_input && take_press(ui, event);
}
