#include "outliner.h"

#include <reed/assets_panel.h>

#include <stdio.h>

/// A drop within this share of a row's top or bottom goes beside it, not into it.
#define EDGE_SHARE 0.25f
#define INDENT 14.0f
#define SCROLL_POINTS_PER_SECOND 400

typedef struct Place {
    ReedName parent, before;
    float line_y; ///< Where a line shows it; zero for a drop into the row.
    uint32_t depth;
} Place;

void outliner_start_drag(Outliner *outliner, ReedGui *gui, Node node, const char *label) {
    ReedName id = id_of_node(node);
    const ReedName *ids = &id;
    uint32_t count = 1;
    if (outliner_is_selected(outliner, node)) {
        ids = reed_editor_selection(outliner->editor, &count);
    }

    ReedText text = {0};
    for (uint32_t i = 0; i < count; i++) {
        reed_text_format(&text, "%s%s", i > 0 ? "\n" : "", reed_name_text(ids[i]));
    }

    char several[32];
    snprintf(several, sizeof several, "%u entities", count);
    reed_gui_start_drag(gui, REED_DRAG_ENTITIES, text.text, count > 1 ? several : label);
    reed_text_free(&text);
}

static ReedName id_of(const ReedDocumentEntity *entity) {
    return entity ? entity->id : (ReedName){0};
}

static Place place_at(const Outliner *outliner, const OutlineRow *row, ReedRect rect, float y) {
    const ReedDocumentEntity *entity =
        row ? reed_document_entity(outliner->outline.document, id_of_node(row->node)) : NULL;
    if (!entity) {
        return (Place){.line_y = rect.y};
    }

    float share = (y - rect.y) / rect.height;
    float bottom = rect.y + rect.height;
    if (share < EDGE_SHARE) {
        return (Place){id_of(entity->parent), entity->id, rect.y, row->depth};
    }
    if (share <= 1 - EDGE_SHARE) {
        return (Place){entity->id};
    }
    return row->is_open
               ? (Place){entity->id, id_of(entity->first_child), bottom, row->depth + 1}
               : (Place){id_of(entity->parent), id_of(entity->next_sibling), bottom, row->depth};
}

static void draw_place(ReedGui *gui, Place place, ReedRect rect) {
    if (place.line_y == 0) {
        reed_gui_draw_rect(gui, rect, REED_GUI_ACCENT, REED_GUI_GAP, 1);
        return;
    }

    float left = fminf((float)(place.depth + 1) * INDENT, rect.width / 2);
    reed_gui_draw_rect(gui, (ReedRect){rect.x + left, place.line_y - 1, rect.width - left, 2},
                       REED_GUI_ACCENT, 0, 0);
    reed_gui_draw_circle(gui, (ReedVec2){rect.x + left, place.line_y}, 3, REED_GUI_ACCENT, 0);
}

/// Replaces the paths in `ids` with the entities that are made for them.
static bool place_assets(ReedDocument *document, ReedNameArray *ids, ReedName parent,
                         ReedError *error) {
    ReedVec3 position = reed_document_world_transform(document, parent).origin;
    REED_ARRAY_EACH(id, ids) {
        *id = reed_edit_place(document, reed_name_text(*id), parent, position, error);
        if (!id->id) {
            return false;
        }
    }
    return true;
}

static void finish_drop(Outliner *outliner, const char *text, bool is_assets, Place place) {
    ReedEditor *editor = outliner->editor;
    ReedDocument *document = reed_editor_document(editor);
    ReedNameArray *ids = &outliner->ids;
    reed_gui_drop_names(text, ids);

    ReedError error;
    reed_editor_begin(editor, is_assets ? "Place" : "Move in Hierarchy");
    bool succeeded = !is_assets || place_assets(document, ids, place.parent, &error);
    if (succeeded && (!is_assets || place.before.id)) {
        succeeded = reed_edit_reparent(document, ids->items, ids->count, place.parent, place.before,
                                       &error);
    }

    if (succeeded) {
        reed_editor_select(editor, ids->items, ids->count, REED_SELECT_REPLACE);
        reed_editor_commit(editor);
        outliner_set_open(outliner, place.parent.id, true);
    } else {
        reed_editor_cancel(editor);
        reed_log_error(REED_LOG_WARNING, "editor", &error);
    }
}

void outliner_take_drops(Outliner *outliner, ReedGui *gui, const OutlineRow *row, ReedRect rect) {
    ReedGuiDrop assets = reed_gui_drop_target(gui, REED_DRAG_ASSETS, rect);
    ReedGuiDrop drop = assets.text ? assets : reed_gui_drop_target(gui, REED_DRAG_ENTITIES, rect);
    if (!drop.text) {
        return;
    }

    // A drag that ends on the row where it began was a click with a shaky hand.
    const ReedGuiInput *input = reed_gui_input(gui);
    if (row && reed_rect_contains(rect, input->buttons[REED_MOUSE_LEFT].press_position)) {
        if (drop.is_dropped && !assets.text) {
            outliner_pick(outliner, (uint32_t)(row - outliner->outline.rows.items), input->control,
                          input->shift);
        }
        return;
    }

    Place place = place_at(outliner, row, rect, input->pointer.y);
    if (drop.is_dropped) {
        finish_drop(outliner, drop.text, assets.text != NULL, place);
    } else {
        draw_place(gui, place, rect);
    }
}

void outliner_scroll_for_drag(ReedGui *gui, ReedRect list) {
    const ReedGuiInput *input = reed_gui_input(gui);
    float y = input->pointer.y;
    float direction = (float)((y > list.y + list.height - REED_GUI_ROW_HEIGHT / 2) -
                              (y < list.y + REED_GUI_ROW_HEIGHT / 2));

    if (direction != 0 && input->buttons[REED_MOUSE_LEFT].is_down &&
        (reed_gui_drop_target(gui, REED_DRAG_ENTITIES, list).text ||
         reed_gui_drop_target(gui, REED_DRAG_ASSETS, list).text)) {
        reed_gui_scroll(gui,
                        direction * fmaxf(SCROLL_POINTS_PER_SECOND * (float)input->seconds, 1));
    }
}
