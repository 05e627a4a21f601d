// Scripted input's `click NAME`, which presses and releases the pointer where a player would.
#include "internal.h"

static const char *name_of(const ReedUi *ui, const Element *element) {
    while (element->parent && reed_entity_name(ui->world, element->entity).id == 0) {
        element = element->parent;
    }
    return reed_name_text(reed_entity_name(ui->world, element->entity));
}

static bool is_called(const ReedUi *ui, ReedEntity entity, ReedName name) {
    return reed_entity_peek_name(ui->world, entity).id == name.id ||
           reed_entity_id(ui->world, entity).id == name.id;
}

/// Of several with one name, the first that can be used; or else the last.
static Element *find_element(const ReedUi *ui, ReedName name) {
    Element *found = NULL;
    REED_ARRAY_EACH(element, &ui->elements) {
        found = !is_usable(ui, found) && is_called(ui, (*element)->entity, name) ? *element : found;
    }
    return found;
}

static bool explain_absence(const ReedUi *ui, ReedName name, ReedError *error) {
    ReedEntity entity = reed_scene_find(ui->world, reed_name_text(name));
    if (!reed_entity_is_null(entity)) {
        return reed_error_set(error, NULL, "%s",
                              reed_entity_is_active(ui->world, entity) ? "it has no UI component"
                                                                       : "it is not active");
    }

    ReedSuggestion suggestion = {reed_name_string(name)};
    REED_ARRAY_EACH(element, &ui->elements) {
        reed_suggestion_offer(&suggestion, name_of(ui, *element));
    }
    return reed_error_set(error, NULL, "no entity has that name%s",
                          reed_suggestion_hint(&suggestion));
}

static const char *find_obstacle(const ReedUi *ui, const Element *element) {
    return reed_entity_is_paused(ui->world, element->entity) ? "its scene is paused beneath another"
           : element->is_disabled                            ? "it is disabled"
           : element->opacity == 0                           ? "its opacity is zero"
           : element->click_through                          ? "it is click_through"
                                                             : NULL;
}

/// Finds a point, in units, at which a click reaches the element.
static bool aim(ReedUi *ui, Element *element, ReedVec2 *point, ReedError *error) {
    static const ReedVec2 places[] = {
        {0.5f, 0.5f}, {0.1f, 0.1f}, {0.9f, 0.1f}, {0.1f, 0.9f}, {0.9f, 0.9f}};
    Box seen = box_intersect(placed_box(ui, element, box_intersect(element->box, element->clip)),
                             window_box(ui));
    if (box_is_empty(seen) || element->root->is_out_of_sight) {
        return reed_error_set(error, NULL, "it is out of sight");
    }

    for (size_t i = 0; i < REED_COUNT(places); i++) {
        *point = (ReedVec2){seen.start[X] + seen.size[X] * places[i].x,
                            seen.start[Y] + seen.size[Y] * places[i].y};
        if (target_of(blocker_at(ui, *point)) == target_of(element)) {
            return true;
        }
    }

    const Element *blocker = blocker_at(ui, box_center(seen));
    return !blocker || is_within(element, blocker)
               ? reed_error_set(error, NULL, "it takes no clicks; give it a ui_button")
               : reed_error_set(error, NULL, "\"%s\" is in front of it", name_of(ui, blocker));
}

static bool choose_option(ReedUi *ui, const List *list, ReedName name) {
    const ReedUiDropdown *dropdown = list->element->dropdown;
    uint32_t count;
    const ReedName *options = reed_list_items(dropdown->options, sizeof *options, &count);
    for (uint32_t i = 0; i < count; i++) {
        ReedString option = reed_name_string(options[i]);
        ReedString shown = dropdown->translate
                               ? translator_text(&ui->translator, option, reed_string(""))
                               : option;
        if (options[i].id == name.id || reed_string_equal(shown, reed_name_string(name))) {
            ui->state.highlighted = i;
            list_choose(ui, list);
            return true;
        }
    }
    return false;
}

static bool click(ReedUi *ui, ReedName name, ReedError *error) {
    List list = list_find(ui);
    if (ui->state.ignores_input) {
        return reed_error_set(error, NULL, "reed.ui.interactive is false");
    }
    if (list.element && !is_called(ui, list.element->entity, name)) {
        return choose_option(ui, &list, name) ||
               reed_error_set(error, NULL, "the list of \"%s\" is open, and has no such option",
                              name_of(ui, list.element));
    }

    Element *element = find_element(ui, name);
    if (!element) {
        return explain_absence(ui, name, error);
    }
    if (find_obstacle(ui, element)) {
        return reed_error_set(error, NULL, "%s", find_obstacle(ui, element));
    }

    scroll_reveal(ui, element);
    tree_refresh(ui);
    ReedVec2 point = {0};
    if (!aim(ui, element, &point, error)) {
        return false;
    }

    ReedVec2 pointer = ui->state.pointer;
    ui->state.pointer = (ReedVec2){point.x * ui->scale, point.y * ui->scale};
    pointer_press(ui);
    pointer_release(ui);
    ui->state.pointer = pointer;
    return true;
}

void click_by_name(ReedUi *ui, ReedName name) {
    ReedError error;
    if (!click(ui, name, &error)) {
        // The input of a tick is filtered just before that tick begins.
        uint64_t tick = reed_world_tick_count(ui->world) + !reed_world_is_busy(ui->world);
        reed_log(REED_LOG_ERROR, UI_LOG, "tick %llu: cannot click \"%s\": %s",
                 (unsigned long long)tick, reed_name_text(name), error.message);
        ui->has_missed_click = true;
    }
}

bool reed_ui_has_missed_click(const ReedUi *ui) {
    return ui->has_missed_click;
}
