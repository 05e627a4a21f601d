// Selecting with a click or a box.
#include "panel.h"

#include <reed/ui.h>

enum {
    FRAMED_ELEMENT_LIMIT = 64
};

#define BOX_FILL_OPACITY 0.12f

static ReedName id_of(const Panel *panel, ReedEntity entity) {
    return reed_editor_preview_id(panel->viewport->editor, entity);
}

static bool is_unlocked(const Panel *panel, ReedEntity entity) {
    return panel_is_running(panel) ||
           !reed_document_is_locked(reed_editor_document(panel->viewport->editor),
                                    id_of(panel, entity));
}

static bool accepts_instance(void *user, uint32_t instance) {
    const Panel *panel = user;
    return is_unlocked(panel, reed_entity_at(panel->world, instance));
}

/// The outermost prefab instance that an entity is in, or else the entity.
static ReedName whole_of(const Panel *panel, ReedName id) {
    const ReedDocumentEntity *entity =
        reed_document_entity(reed_editor_document(panel->viewport->editor), id);
    return entity && entity->instance.id != 0 ? entity->instance : id;
}

static ReedEntity entity_at(Panel *panel, ReedVec2 place) {
    const Icon *icon = icons_find(panel, place);
    if (icon && is_unlocked(panel, icon->entity)) {
        return icon->entity;
    }

    ReedEntity element = REED_NO_ENTITY;
    if (stage_shows_game_ui(panel)) {
        element = reed_ui_element_at(reed_world_object(panel->world, "ReedUi"),
                                     point_scale(place, reed_gui_scale(panel->frame.gui)));
    }
    if (!reed_entity_is_null(element) && is_unlocked(panel, element)) {
        return element;
    }

    ReedPickHit hit;
    return stage_pick(panel, place, (ReedPickFilter){accepts_instance, panel}, &hit)
               ? reed_entity_at(panel->world, hit.instance)
               : REED_NO_ENTITY;
}

/// A click takes a prefab instance whole, and the next one the part of it that is pointed at.
static void click(Panel *panel) {
    ReedEditor *editor = panel->viewport->editor;
    ReedEntity entity = entity_at(panel, panel->frame.pointer);
    if (panel_is_running(panel)) {
        reed_editor_select_running(editor, entity);
        return;
    }

    ReedSelectMode mode = panel->input->control ? REED_SELECT_TOGGLE
                          : panel->input->shift ? REED_SELECT_ADD
                                                : REED_SELECT_REPLACE;
    ReedName part = id_of(panel, entity);
    ReedName whole = whole_of(panel, part);

    uint32_t count;
    const ReedName *selected = reed_editor_selection(editor, &count);
    bool goes_inside = mode == REED_SELECT_REPLACE && count == 1 && selected[0].id != part.id &&
                       whole_of(panel, selected[0]).id == whole.id;
    reed_editor_select(editor, goes_inside ? &part : &whole, part.id != 0, mode);
}

static ReedRect box_of(const Panel *panel) {
    ReedVec2 start =
        panel_from_window(panel, panel->input->buttons[REED_MOUSE_LEFT].press_position);
    ReedVec2 end = {REED_CLAMP(panel->frame.pointer.x, 0, panel->frame.rect.width),
                    REED_CLAMP(panel->frame.pointer.y, 0, panel->frame.rect.height)};
    return (ReedRect){fmaxf(fminf(start.x, end.x), 0), fmaxf(fminf(start.y, end.y), 0),
                      fabsf(end.x - start.x), fabsf(end.y - start.y)};
}

static void select_box(Panel *panel) {
    ReedRect box = box_of(panel);
    float scale = reed_gui_scale(panel->frame.gui);
    ReedRegion region = {(uint32_t)(box.x * scale), (uint32_t)(box.y * scale),
                         (uint32_t)(box.width * scale) + 1, (uint32_t)(box.height * scale) + 1};

    ReedIndexArray found = {0};
    reed_picker_find_all(panel->stage->picker, region, (ReedPickFilter){accepts_instance, panel},
                         &found);
    REED_ARRAY_EACH(icon, &panel->icons) {
        if (!icon->is_hidden && reed_rect_contains(box, icon->place) &&
            is_unlocked(panel, icon->entity)) {
            REED_ARRAY_PUSH(&found, icon->entity.index);
        }
    }

    ReedNameArray ids = {0};
    REED_ARRAY_EACH(index, &found) {
        ReedName id = whole_of(panel, id_of(panel, reed_entity_at(panel->world, *index)));
        if (id.id != 0) {
            REED_ARRAY_PUSH(&ids, id);
        }
    }

    reed_editor_select(panel->viewport->editor, ids.items, ids.count,
                       panel->input->control ? REED_SELECT_REMOVE
                       : panel->input->shift ? REED_SELECT_ADD
                                             : REED_SELECT_REPLACE);
    REED_ARRAY_FREE(&found);
    REED_ARRAY_FREE(&ids);
}

/// The running game has one selected entity at most, so there a drag is a click.
static bool is_boxing(const Panel *panel) {
    return panel->gesture == GESTURE_SELECT && panel->input->buttons[REED_MOUSE_LEFT].has_dragged &&
           !panel_is_running(panel);
}

void selecting_update(Panel *panel) {
    panel_begin_gesture(panel, GESTURE_SELECT, REED_MOUSE_LEFT);
    if (panel->gesture != GESTURE_SELECT) {
        return;
    }

    if (reed_gui_take_chord(panel->frame.gui, "Escape")) {
        panel->gesture = GESTURE_NONE;
    } else if (panel->input->buttons[REED_MOUSE_LEFT].was_released) {
        (is_boxing(panel) ? select_box : click)(panel);
    }
}

static ReedRect to_window(const Panel *panel, ReedRect rect) {
    ReedVec2 corner = panel_to_window(panel, (ReedVec2){rect.x, rect.y});
    return (ReedRect){corner.x, corner.y, rect.width, rect.height};
}

static void frame_elements(const Panel *panel) {
    const ReedEntityArray *entities = &panel->selection.entities;
    ReedUi *ui = reed_world_object(panel->world, "ReedUi");
    float scale = reed_gui_scale(panel->frame.gui);

    for (uint32_t i = 0; i < REED_MIN(entities->count, FRAMED_ELEMENT_LIMIT); i++) {
        ReedUiRect pixels;
        if (reed_ui_rect(ui, entities->items[i], &pixels)) {
            ReedRect rect = {pixels.position.x / scale, pixels.position.y / scale,
                             pixels.size.x / scale, pixels.size.y / scale};
            reed_gui_draw_rect(panel->frame.gui, to_window(panel, rect), SELECTION_COLOR, 0, 2);
        }
    }
}

void selecting_draw(const Panel *panel) {
    frame_elements(panel);
    if (is_boxing(panel)) {
        ReedRect box = to_window(panel, box_of(panel));
        reed_gui_draw_rect(panel->frame.gui, box, reed_gui_fade(REED_GUI_ACCENT, BOX_FILL_OPACITY),
                           0, 0);
        reed_gui_draw_rect(panel->frame.gui, box, REED_GUI_ACCENT, 0, 1);
    }
}
