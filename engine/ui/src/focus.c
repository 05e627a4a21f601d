// Which control keys and gamepads work.
#include "internal.h"

/// How much worse it is for a control to lie to one side than to lie farther on.
#define SIDEWAYS_COST 4

/// Tells apart those that overlap equally, by their middles.
#define OFF_CENTER_COST 0.01f

/// Units by which neighbours may overlap.
#define OVERLAP_TOLERANCE 1

ReedEntity reed_ui_focused(const ReedUi *ui) {
    return ui->state.focused;
}

void reed_ui_focus(ReedUi *ui, ReedEntity entity) {
    Interaction *state = &ui->state;
    state->is_new_focus = true;
    if (reed_entity_equal(entity, state->focused)) {
        return;
    }

    notify(ui, state->focused, BLUR);
    notify(ui, entity, FOCUS);
    state->focused = entity;
    state->caret = state->selection_end = UINT32_MAX;
    state->text_scroll = state->blink_seconds = 0;
    list_close(ui);
}

bool can_take_focus(const ReedUi *ui, const Element *element) {
    return is_usable(ui, element) && is_control(element) && element->placement->focusable;
}

/// The first that asks for the focus; among those that have just appeared, if `is_new`.
static Element *find_autofocus(const ReedUi *ui, bool is_new) {
    REED_ARRAY_EACH(element, &ui->elements) {
        if ((*element)->placement->autofocus && !(is_new && (*element)->has_appeared) &&
            can_take_focus(ui, *element)) {
            return *element;
        }
    }
    return NULL;
}

/// The focus of a scene that has been paused waits for it to run again.
static void rest_paused_focus(ReedUi *ui) {
    Interaction *state = &ui->state;
    if (reed_entity_is_alive(ui->world, state->focused) &&
        reed_entity_is_paused(ui->world, state->focused) &&
        state->resting_count < RESTING_FOCUS_LIMIT) {
        state->resting[state->resting_count++] = state->focused;
    }
}

static Element *wake_resting_focus(ReedUi *ui) {
    Interaction *state = &ui->state;
    Element *element = NULL;
    while (!element && state->resting_count > 0) {
        ReedEntity entity = state->resting[state->resting_count - 1];
        if (reed_entity_is_alive(ui->world, entity) && reed_entity_is_paused(ui->world, entity)) {
            break;
        }
        state->resting_count--;
        element = can_take_focus(ui, tree_find(ui, entity)) ? tree_find(ui, entity) : NULL;
    }
    return element;
}

static Element *welcome_newcomers(ReedUi *ui) {
    if (!ui->may_have_newcomers) {
        return NULL;
    }

    Element *asking = find_autofocus(ui, true);
    REED_ARRAY_EACH(element, &ui->elements) {
        (*element)->has_appeared = true;
    }
    ui->may_have_newcomers = false;
    return asking;
}

void focus_settle(ReedUi *ui) {
    Interaction *state = &ui->state;
    bool is_sound = can_take_focus(ui, tree_find(ui, state->focused));
    bool is_lost = !is_sound && !reed_entity_is_null(state->focused);
    if (is_lost) {
        rest_paused_focus(ui);
    }

    // What a script has just chosen outranks what asks for it.
    Element *next = welcome_newcomers(ui);
    Element *woken = wake_resting_focus(ui);
    next = is_sound && state->is_new_focus ? NULL : next ? next : woken;
    next = !next && is_lost ? find_autofocus(ui, false) : next;
    if (next || is_lost) {
        reed_ui_focus(ui, next ? next->entity : REED_NO_ENTITY);
    }

    const Element *focused = tree_find(ui, state->focused);
    if (focused && state->is_new_focus) {
        scroll_reveal(ui, focused);
        tree_refresh(ui);
    }
    if (field_find(ui)) {
        field_settle(ui, focused);
    }
    state->is_new_focus = false;
}

/// Whether the player can see it, or scroll to it, with nothing such as a dialog in front.
static bool is_reachable(ReedUi *ui, const Element *element) {
    if (!can_take_focus(ui, element) || element->opacity == 0) {
        return false;
    }

    const Element *frame = element;
    for (const Element *outer = element->parent; outer; outer = outer->parent) {
        frame = outer->scroll ? outer : frame;
    }
    Box seen = box_intersect(placed_box(ui, frame, frame->box), window_box(ui));
    if (box_is_empty(seen) || element->root->is_out_of_sight) {
        return false;
    }

    const Element *blocker = blocker_at(ui, box_center(seen));
    return !blocker || is_within(blocker, frame) || is_within(frame, blocker);
}

/// How far it is to go from one box to the other; negative when that is the wrong way.
static float distance_ahead(Box from, Box to, Axis axis, bool backwards) {
    return OVERLAP_TOLERANCE + (backwards ? from.start[axis] - box_end(to, axis)
                                          : to.start[axis] - box_end(from, axis));
}

static float cost_of_going(Box from, Box to, Axis axis, bool backwards) {
    Axis across = other_axis(axis);
    float sideways =
        fmaxf(distance_ahead(from, to, across, false), distance_ahead(from, to, across, true));
    return distance_ahead(from, to, axis, backwards) + SIDEWAYS_COST * fmaxf(sideways, 0) +
           OFF_CENTER_COST * fabsf(box_middle(from, across) - box_middle(to, across));
}

/// With `wraps`, the farthest the other way. Only the descendants of `scope` count, if it is given.
static Element *find_neighbour(ReedUi *ui, const Element *start, const Element *scope,
                               Heading heading, bool wraps) {
    Axis axis = heading == LEFT || heading == RIGHT ? X : Y;
    bool backwards = heading == LEFT || heading == UP;
    Box from = placed_box(ui, start, start->box);
    Element *best = NULL;
    float best_cost = INFINITY;

    // Those that are nearest in the tree come first, which spares most of the others a hit test.
    for (uint32_t i = 0; i < ui->elements.count; i++) {
        Element *element = ui->elements.items[backwards != wraps ? ui->elements.count - 1 - i : i];
        Box to = placed_box(ui, element, element->box);
        float cost = cost_of_going(from, to, axis, backwards);
        if (element != start && cost < best_cost &&
            distance_ahead(from, to, axis, backwards != wraps) >= 0 &&
            (!scope || is_within(element, scope)) && is_reachable(ui, element)) {
            best = element;
            best_cost = cost;
        }
    }
    return best;
}

static bool go_to(ReedUi *ui, const Element *element) {
    if (element) {
        reed_ui_focus(ui, element->entity);
    }
    return !reed_entity_is_null(ui->state.focused);
}

bool focus_move(ReedUi *ui, Heading heading) {
    const Element *start = tree_find(ui, ui->state.focused);
    if (!start) {
        return focus_cycle(ui, false);
    }

    // A list is gone through to its end, though what follows it may be nearer than its hidden rows.
    const Element *next = NULL;
    for (const Element *outer = start->parent; outer && !next; outer = outer->parent) {
        next = outer->scroll ? find_neighbour(ui, start, outer, heading, false) : NULL;
    }
    next = next ? next : find_neighbour(ui, start, NULL, heading, false);
    if (!next && (heading == UP || heading == DOWN)) {
        next = find_neighbour(ui, start, NULL, heading, true);
    }
    return go_to(ui, next);
}

bool focus_cycle(ReedUi *ui, bool backwards) {
    uint32_t count = ui->elements.count;
    uint32_t start = backwards ? 0 : count - 1;
    for (uint32_t i = 0; i < count; i++) {
        start = reed_entity_equal(ui->elements.items[i]->entity, ui->state.focused) ? i : start;
    }

    for (uint32_t step = 1; step <= count; step++) {
        const Element *element =
            ui->elements.items[(start + (backwards ? count - step : step)) % count];
        if (is_reachable(ui, element)) {
            return go_to(ui, element);
        }
    }
    return go_to(ui, NULL);
}
