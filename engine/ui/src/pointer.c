// What the mouse does to the UI.
#include "internal.h"

#define UNITS_PER_NOTCH 64
#define DOUBLE_CLICK_SECONDS 0.4f

static bool is_pointing(const ReedUi *ui) {
    return ui->state.has_pointer && !ui->state.ignores_input &&
           !reed_input_mouse_captured(ui->input);
}

static Element *blocker_under_pointer(ReedUi *ui) {
    ReedVec2 pointer = ui->state.pointer;
    return blocker_at(ui, (ReedVec2){pointer.x / ui->scale, pointer.y / ui->scale});
}

ReedEntity reed_ui_hovered(const ReedUi *ui) {
    return ui->state.hovered;
}

void pointer_hover(ReedUi *ui) {
    Interaction *state = &ui->state;
    const Element *element = NULL;
    if (is_pointing(ui)) {
        element = list_find(ui).element;
        element = element ? element : target_of(blocker_under_pointer(ui));
    }

    ReedEntity hovered = is_usable(ui, element) ? element->entity : REED_NO_ENTITY;
    if (!reed_entity_equal(hovered, state->hovered)) {
        notify(ui, state->hovered, HOVER_EXIT);
        notify(ui, hovered, HOVER_ENTER);
        state->hovered = hovered;
        ui->is_animating = true;
    }
}

static void drag(ReedUi *ui) {
    const Interaction *state = &ui->state;
    const Element *element = tree_find(ui, state->pressed);
    if (!is_usable(ui, element)) {
        return;
    }

    ReedVec2 pointer = local_pointer(ui, element);
    if (state->grip == GRIP_THUMB_X || state->grip == GRIP_THUMB_Y) {
        Axis axis = state->grip == GRIP_THUMB_X ? X : Y;
        scroll_drag(ui, element, axis, along(pointer, axis) - state->grip_offset);
    } else if (state->grip == GRIP_POINTER && element->kind == KIND_SLIDER) {
        slider_drag(ui, element, pointer.x);
    } else if (state->grip == GRIP_POINTER && element == field_find(ui)) {
        field_point(ui, element, true);
    }
}

/// A scroll bar lies over its panel's children. A press beside the thumb brings it there.
static bool press_scroll_bar(ReedUi *ui, const Element *element) {
    for (; element; element = element->parent) {
        for (Axis axis = X; element->scroll && axis < AXIS_COUNT; axis++) {
            ReedVec2 pointer = local_pointer(ui, element);
            Box thumb = scroll_thumb(element, axis);
            if (box_contains(scroll_track(element, axis), pointer)) {
                control_hold(ui, element, axis == X ? GRIP_THUMB_X : GRIP_THUMB_Y);
                ui->state.grip_offset = box_contains(thumb, pointer)
                                            ? along(pointer, axis) - thumb.start[axis]
                                            : thumb.size[axis] / 2;
                drag(ui);
                return true;
            }
        }
    }
    return false;
}

static void press_field(ReedUi *ui, const Element *element, bool had_focus) {
    Interaction *state = &ui->state;
    uint64_t tick = reed_world_tick_count(ui->world);
    uint32_t earlier_caret = state->caret;
    field_point(ui, element, had_focus && keys_hold_shift(ui));

    if (had_focus && state->caret == earlier_caret &&
        (float)(tick - state->press_tick) * ui->tick_seconds < DOUBLE_CLICK_SECONDS) {
        field_select_word(ui, element);
    }
    state->press_tick = tick;
}

/// A button on a HUD gets no focus from a click, or the key for jumping would press it again.
static void press_element(ReedUi *ui, const Element *element) {
    bool had_focus = reed_entity_equal(element->entity, ui->state.focused);
    bool is_field = element->kind == KIND_TEXT_FIELD;
    if (can_take_focus(ui, element) && (is_field || !reed_entity_is_null(ui->state.focused))) {
        reed_ui_focus(ui, element->entity);
    }

    control_hold(ui, element, GRIP_POINTER);
    if (element == field_find(ui)) {
        press_field(ui, element, had_focus);
    } else {
        drag(ui);
    }
}

bool pointer_press(ReedUi *ui) {
    ui->state.hides_focus = true;
    List list = list_find(ui);
    if (list.element) {
        list_point(ui, &list) ? control_hold(ui, list.element, GRIP_LIST) : list_close(ui);
        return true;
    }

    Element *blocker = blocker_under_pointer(ui);
    const Element *target = target_of(blocker);
    if (field_find(ui) && field_find(ui) != target && !can_take_focus(ui, target)) {
        reed_ui_focus(ui, REED_NO_ENTITY);
    }
    if (!press_scroll_bar(ui, blocker) && is_usable(ui, target)) {
        press_element(ui, target);
    }
    return blocker != NULL;
}

void pointer_release(ReedUi *ui) {
    Grip grip = ui->state.grip;
    Element *element = tree_find(ui, ui->state.pressed);
    if (grip == GRIP_KEY) {
        return;
    }

    control_hold(ui, NULL, NO_GRIP);
    List list = list_find(ui);
    if (grip == GRIP_LIST && list.element && list_point(ui, &list)) {
        list_choose(ui, &list);
    } else if (grip == GRIP_POINTER && is_usable(ui, element) &&
               element == target_of(blocker_under_pointer(ui))) {
        control_click(ui, element);
    }
}

static void move(ReedUi *ui, ReedVec2 pointer) {
    Interaction *state = &ui->state;
    bool has_moved = pointer.x != state->pointer.x || pointer.y != state->pointer.y;
    state->pointer = pointer;
    state->has_pointer = true;

    // A window tells where the pointer is with each press and release, too.
    if (has_moved && is_pointing(ui)) {
        List list = list_find(ui);
        if (list.element) {
            list_point(ui, &list);
        }
        drag(ui);
    }
}

static bool take_button(ReedUi *ui, const ReedEvent *event) {
    if (event->code != REED_MOUSE_LEFT) {
        return is_pointing(ui) && (list_find(ui).element || blocker_under_pointer(ui));
    }

    ui->state.is_pointer_down = event->down;
    pointer_hover(ui);
    if (!event->down) {
        pointer_release(ui);
    }
    return event->down && is_pointing(ui) && pointer_press(ui);
}

static bool take_wheel(ReedUi *ui, const ReedEvent *event) {
    List list = list_find(ui);
    if (list.element) {
        list_scroll(ui, &list, -event->y);
        list = list_find(ui);
        list_point(ui, &list);
        return true;
    }

    const Element *blocker = blocker_under_pointer(ui);
    scroll_by(ui, blocker, X, event->x * UNITS_PER_NOTCH);
    scroll_by(ui, blocker, Y, -event->y * UNITS_PER_NOTCH);
    return blocker != NULL;
}

bool pointer_take(ReedUi *ui, const ReedEvent *event) {
    switch (event->kind) {
    case REED_EVENT_MOUSE_POSITION:
        move(ui, (ReedVec2){event->x, event->y});
        return false;
    case REED_EVENT_MOUSE_MOVE:
        return ui->state.grip != NO_GRIP && ui->state.grip != GRIP_KEY;
    case REED_EVENT_MOUSE_BUTTON:
        return take_button(ui, event);
    default:
        return is_pointing(ui) && take_wheel(ui, event);
    }
}
