#include "outliner.h"

#define PAGE_ROWS 15

bool outliner_is_selected(const Outliner *outliner, Node node) {
    if (outliner->outline.world) {
        return node == node_of_entity(reed_editor_running_selection(outliner->editor));
    }
    return reed_editor_is_selected(outliner->editor, id_of_node(node));
}

/// Rows that a search did not find are left out.
static void select_range(Outliner *outliner, uint32_t from, uint32_t to, ReedSelectMode mode) {
    const Outline *outline = &outliner->outline;
    outliner->ids.count = 0;
    for (uint32_t i = from;; i += from < to ? 1 : (uint32_t)-1) {
        if (!outline->rows.items[i].is_context || i == to) {
            REED_ARRAY_PUSH(&outliner->ids, id_of_node(outline->rows.items[i].node));
        }
        if (i == to) {
            break;
        }
    }
    reed_editor_select(outliner->editor, outliner->ids.items, outliner->ids.count, mode);
}

void outliner_pick(Outliner *outliner, uint32_t index, bool toggles, bool extends) {
    Node node = outliner->outline.rows.items[index].node;
    outliner->cursor = node;
    if (outliner->outline.world) {
        reed_editor_select_running(outliner->editor, entity_of_node(node));
        return;
    }

    uint32_t anchor = extends ? outline_find(&outliner->outline, outliner->anchor) : REED_NO_INDEX;
    if (anchor != REED_NO_INDEX) {
        select_range(outliner, anchor, index, toggles ? REED_SELECT_ADD : REED_SELECT_REPLACE);
    } else {
        select_range(outliner, index, index, toggles ? REED_SELECT_TOGGLE : REED_SELECT_REPLACE);
        outliner->anchor = node;
    }
    outliner->selection_revision = reed_editor_selection_revision(outliner->editor);
}

void outliner_follow_selection(Outliner *outliner) {
    ReedEditor *editor = outliner->editor;
    Node picked;
    if (outliner->outline.world) {
        picked = node_of_entity(reed_editor_running_selection(editor));
        if (picked == outliner->cursor) {
            return;
        }
    } else {
        if (outliner->selection_revision == reed_editor_selection_revision(editor)) {
            return;
        }

        uint32_t count;
        const ReedName *ids = reed_editor_selection(editor, &count);
        picked = count > 0 ? ids[count - 1].id : 0;
        outliner->selection_revision = reed_editor_selection_revision(editor);
    }

    outliner->cursor = outliner->anchor = outliner->revealed = picked;
    outliner->is_stale |= outline_open_to(&outliner->outline, picked);
}

void outliner_set_open(Outliner *outliner, Node node, bool is_open) {
    reed_map_set(&outliner->outline.open, node, is_open);
    outliner->is_stale = true;
}

static void go_to(Outliner *outliner, int64_t index, bool extends) {
    uint32_t row = (uint32_t)REED_CLAMP(index, 0, (int64_t)outliner->outline.rows.count - 1);
    outliner_pick(outliner, row, false, extends);
    outliner->revealed = outliner->cursor;
}

/// Right opens a row or goes into it, and Left closes it or goes to its parent.
static void go_across(Outliner *outliner, uint32_t index, bool inwards) {
    const Outline *outline = &outliner->outline;
    const OutlineRow *row = &outline->rows.items[index];
    uint32_t parent = outline_find(outline, outline_parent(outline, row->node));
    if (row->has_children && row->is_open != inwards) {
        outliner_set_open(outliner, row->node, inwards);
    } else if (inwards && row->has_children) {
        go_to(outliner, index + 1, false);
    } else if (!inwards && parent != REED_NO_INDEX) {
        go_to(outliner, parent, false);
    }
}

void outliner_handle_keys(Outliner *outliner, ReedGui *gui) {
    static const struct {
        const char *chord, *extending;
        int64_t step;
    } moves[] = {
        {"Up", "Shift+Up", -1},
        {"Down", "Shift+Down", 1},
        {"PageUp", "Shift+PageUp", -PAGE_ROWS},
        {"PageDown", "Shift+PageDown", PAGE_ROWS},
        {"Home", "Shift+Home", INT32_MIN},
        {"End", "Shift+End", INT32_MAX},
    };
    if (!*reed_gui_chord(gui) || !reed_gui_has_keyboard(gui) || outliner->outline.rows.count == 0) {
        return;
    }

    uint32_t index = outline_find(&outliner->outline, outliner->cursor);
    for (size_t i = 0; i < REED_COUNT(moves); i++) {
        bool extends = reed_gui_take_chord(gui, moves[i].extending);
        if (extends || reed_gui_take_chord(gui, moves[i].chord)) {
            go_to(outliner, (index == REED_NO_INDEX ? -1 : (int64_t)index) + moves[i].step,
                  extends);
        }
    }

    bool inwards = reed_gui_take_chord(gui, "Right");
    if ((inwards || reed_gui_take_chord(gui, "Left")) && index != REED_NO_INDEX) {
        go_across(outliner, index, inwards);
    }
}
