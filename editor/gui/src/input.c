#include "internal.h"

#include <reed/name.h>

#include <stdio.h>

#define DRAG_THRESHOLD 4.0f

/// Opening a popup and giving its field the keyboard takes Dear ImGui this many frames.
#define SETTLING_FRAMES 3

/// Stands in the queue for a drop of files. No device makes an event of this kind.
#define EVENT_DROP REED_EVENT_ACTION

void reed_gui_add_event(ReedGui *gui, const ReedEvent *event) {
    if (gui->taken == gui->queue.count) {
        gui->taken = gui->queue.count = 0;
    }
    REED_ARRAY_PUSH(&gui->queue, *event);
}

void reed_gui_add_news(ReedGui *gui, const ReedDesktopNews *news) {
    if (news->was_exposed) {
        gui->painter.painted_hash = 0;
        reed_gui_request_frame(gui, 0);
    }
    if (news->pointer_left && !gui->input.buttons[REED_MOUSE_LEFT].is_down) {
        reed_gui_add_event(gui, &(ReedEvent){REED_EVENT_MOUSE_POSITION, .x = -1, .y = -1});
    }

    if (news->dropped) {
        gui->dropped_files.length = 0;
        reed_text_add(&gui->dropped_files, news->dropped);
        reed_gui_add_event(
            gui, &(ReedEvent){REED_EVENT_MOUSE_POSITION, .x = news->drop_x, .y = news->drop_y});
        reed_gui_add_event(gui, &(ReedEvent){EVENT_DROP});
    }
}

bool reed_gui_is_busy(const ReedGui *gui) {
    return gui->quiet_frames > 0 || gui->taken < gui->queue.count;
}

static void move_pointer(ReedGui *gui, const ReedEvent *event) {
    ReedGuiInput *input = &gui->input;
    input->pointer = (ReedVec2){event->x / gui->scale, event->y / gui->scale};
}

static void note_drags(ReedGuiInput *input, bool is_captured) {
    for (size_t i = 0; i < REED_MOUSE_BUTTON_COUNT; i++) {
        ReedGuiButtonState *button = &input->buttons[i];
        float distance = is_captured ? hypotf(input->motion.x, input->motion.y) * DRAG_THRESHOLD
                                     : hypotf(input->pointer.x - button->press_position.x,
                                              input->pointer.y - button->press_position.y);
        button->has_dragged |= button->is_down && distance >= DRAG_THRESHOLD;
    }
}

static void change_button(ReedGui *gui, uint32_t code, bool is_down) {
    ReedGuiButtonState *button = &gui->input.buttons[code];
    if (is_down) {
        *button = (ReedGuiButtonState){
            .is_down = true, .was_pressed = true, .press_position = gui->input.pointer};
    } else {
        button->was_released = button->is_down;
        button->is_down = false;
    }

    if (code == REED_MOUSE_LEFT) {
        gui->drag.is_dropped = !is_down;
        gui->drag.was_started = false;
    }
}

static void change_key(ReedGui *gui, const ReedEvent *event) {
    uint32_t key = event->code;
    bool is_down = event->down;
    ReedGuiInput *input = &gui->input;
    input->keys[key] = is_down;
    input->control = input->keys[KEY_LEFT_CONTROL] || input->keys[KEY_RIGHT_CONTROL];
    input->shift = input->keys[KEY_LEFT_SHIFT] || input->keys[KEY_RIGHT_SHIFT];
    input->alt = input->keys[KEY_LEFT_ALT] || input->keys[KEY_RIGHT_ALT];

    bool is_modifier = key >= KEY_LEFT_CONTROL && key <= KEY_LAST_MODIFIER;
    const char *name = reed_key_name(key_meaning(event));
    if (is_down && !is_modifier && *name) {
        snprintf(gui->frame.chord, sizeof gui->frame.chord, "%s%s%s%s",
                 input->control ? "Ctrl+" : "", input->shift ? "Shift+" : "",
                 input->alt ? "Alt+" : "", name);
    }
}

/// What is let go in another window is never reported.
static void let_go(ReedGui *gui) {
    memset(gui->input.keys, 0, sizeof gui->input.keys);
    gui->input.control = gui->input.shift = gui->input.alt = false;
    for (uint32_t i = 0; i < REED_MOUSE_BUTTON_COUNT; i++) {
        change_button(gui, i, false);
    }
    gui->drag.kind = NULL;
}

static void apply(ReedGui *gui, const ReedEvent *event) {
    ReedGuiInput *input = &gui->input;
    switch (event->kind) {
    case REED_EVENT_MOUSE_POSITION:
        if (gui->is_captured) {
            return;
        }
        move_pointer(gui, event);
        break;
    case REED_EVENT_MOUSE_MOVE:
        input->motion.x += event->x / gui->scale;
        input->motion.y += event->y / gui->scale;
        break;
    case REED_EVENT_MOUSE_WHEEL:
        input->wheel.x += event->x;
        input->wheel.y += event->y;
        break;
    case REED_EVENT_MOUSE_BUTTON:
        change_button(gui, event->code, event->down);
        break;
    case REED_EVENT_KEY:
    case REED_EVENT_KEY_REPEAT:
        change_key(gui, event);
        break;
    case REED_EVENT_FOCUS_LOST:
        let_go(gui);
        break;
    case EVENT_DROP:
        reed_gui_start_drag(gui, REED_DRAG_FILES, gui->dropped_files.text, NULL);
        gui->drag.is_dropped = true;
        input->event_count = 0;
        break;
    default:
        break;
    }
    imgui_add_event(gui, event);
}

static bool needs_own_frame(const ReedEvent *event) {
    return event->kind == REED_EVENT_MOUSE_BUTTON || event->kind == REED_EVENT_KEY ||
           event->kind == REED_EVENT_KEY_REPEAT || event->kind == REED_EVENT_FOCUS_LOST ||
           event->kind == EVENT_DROP;
}

static void take_events(ReedGui *gui) {
    const ReedEvent *first = &gui->queue.items[gui->taken];
    uint32_t count = 1;
    while (!needs_own_frame(first) && gui->taken + count < gui->queue.count &&
           !needs_own_frame(&first[count])) {
        count++;
    }

    gui->taken += count;
    gui->quiet_frames = needs_own_frame(first) ? SETTLING_FRAMES : 1;
    gui->input.events = first;
    gui->input.event_count = count;
    for (uint32_t i = 0; i < count; i++) {
        apply(gui, &first[i]);
    }
}

void reed_gui_forget_input(ReedGui *gui) {
    ReedGuiInput *input = &gui->input;
    input->seconds = 0;
    input->motion = input->wheel = (ReedVec2){0};
    input->event_count = 0;
    for (size_t i = 0; i < REED_MOUSE_BUTTON_COUNT; i++) {
        ReedGuiButtonState *button = &input->buttons[i];
        button->was_pressed = button->was_released = false;
        button->has_dragged &= button->is_down;
    }
}

void input_begin_frame(ReedGui *gui) {
    if (gui->quiet_frames > 0) {
        gui->quiet_frames--;
    } else if (gui->taken < gui->queue.count) {
        take_events(gui);
    }

    note_drags(&gui->input, gui->is_captured);
    if (gui->drag.kind && input_take_escape(gui)) {
        gui->drag.kind = NULL;
    }
}

void input_end_frame(ReedGui *gui) {
    if (gui->drag.is_dropped) {
        gui->drag.kind = NULL;
        gui->drag.is_dropped = false;
    }

    if (gui->frame.captures_pointer != gui->is_captured) {
        gui->is_captured = gui->frame.captures_pointer;
        if (!gui->is_captured) {
            reed_desktop_move_pointer(gui->desktop, gui->input.pointer.x * gui->scale,
                                      gui->input.pointer.y * gui->scale);
        }
        reed_window_capture_mouse(gui->window, gui->is_captured);
    }

    if ((gui->is_typing || gui->frame.accepts_text) != gui->accepts_text) {
        gui->accepts_text = !gui->accepts_text;
        reed_window_accept_text(gui->window, gui->accepts_text);
    }
    gui->were_keys_claimed = gui->frame.claims_keys;
    reed_desktop_set_cursor(gui->desktop, gui->frame.cursor);
}

bool input_take_escape(ReedGui *gui) {
    return reed_gui_take_chord(gui, "Escape");
}

const ReedGuiInput *reed_gui_input(const ReedGui *gui) {
    return &gui->input;
}

const char *reed_gui_chord(const ReedGui *gui) {
    return gui->frame.chord;
}

bool reed_gui_take_chord(ReedGui *gui, const char *chord) {
    if (!*chord || !reed_string_like(reed_string(gui->frame.chord), chord)) {
        return false;
    }
    gui->frame.chord[0] = '\0';
    return true;
}

void reed_gui_claim_keys(ReedGui *gui) {
    gui->frame.claims_keys = true;
}

void reed_gui_accept_text(ReedGui *gui) {
    gui->frame.accepts_text = true;
}

bool reed_gui_keys_are_claimed(const ReedGui *gui) {
    return gui->frame.claims_keys;
}

bool reed_gui_finish_typing(ReedGui *gui) {
    if (gui->is_typing) {
        item_release();
        gui->quiet_frames = SETTLING_FRAMES;
    }
    return gui->is_typing;
}

void reed_gui_set_cursor(ReedGui *gui, ReedCursor cursor) {
    gui->frame.cursor = cursor;
}

void reed_gui_capture_pointer(ReedGui *gui) {
    // A game must not keep the user from answering a question.
    gui->frame.captures_pointer = !dialog_is_open();
}

bool reed_gui_drag_began(ReedGui *gui) {
    const ReedGuiButtonState *left = &gui->input.buttons[REED_MOUSE_LEFT];
    return left->is_down && left->has_dragged && !gui->drag.was_started &&
           reed_gui_last_widget(gui).is_active;
}

void reed_gui_start_drag(ReedGui *gui, const char *kind, const char *text, const char *label) {
    Drag *drag = &gui->drag;
    drag->kind = reed_name_text(reed_name(kind));
    drag->was_started = true;
    drag->text.length = drag->label.length = 0;
    reed_text_add(&drag->text, text);
    reed_text_add(&drag->label, label ? label : "");
    item_release();
}

ReedGuiDrop reed_gui_drop_target(ReedGui *gui, const char *kind, ReedRect rect) {
    Drag *drag = &gui->drag;
    if (!drag->kind || strcmp(drag->kind, kind) != 0 ||
        !reed_rect_contains(rect, gui->input.pointer) || !region_is_under_pointer()) {
        return (ReedGuiDrop){0};
    }

    if (drag->is_dropped) {
        drag->kind = NULL;
    }
    return (ReedGuiDrop){reed_text_string(&drag->text).text, drag->is_dropped};
}

void reed_gui_drop_names(const char *text, ReedNameArray *names) {
    names->count = 0;
    for (const char *line = text; line && *line; line += strspn(line, "\n")) {
        ReedString name = {line, strcspn(line, "\n")};
        REED_ARRAY_PUSH(names, reed_name_intern(name));
        line += name.length;
    }
}
