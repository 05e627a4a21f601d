// The entities that are selected.
#include "state.h"

/// Takes out of the list what is no longer a member.
static void compact(Selection *selection) {
    uint32_t kept = 0;
    REED_ARRAY_EACH(id, &selection->ids) {
        uint64_t place = reed_map_get(&selection->members, id->id);
        if (place == (uint64_t)(id - selection->ids.items) + 1) {
            selection->ids.items[kept++] = *id;
            reed_map_set(&selection->members, id->id, kept);
        }
    }
    selection->ids.count = kept;
}

void reed_editor_select(ReedEditor *editor, const ReedName *ids, uint32_t count,
                        ReedSelectMode mode) {
    Selection *selection = &editor->selection;
    history_note_selection(editor);

    // The ids may be the selection's own.
    ReedNameArray given = {0};
    REED_ARRAY_APPEND(&given, ids, count);
    if (mode == REED_SELECT_REPLACE) {
        reed_map_free(&selection->members);
        selection->ids.count = 0;
    }

    REED_ARRAY_EACH(id, &given) {
        bool is_wanted = mode == REED_SELECT_TOGGLE ? !reed_editor_is_selected(editor, *id)
                                                    : mode != REED_SELECT_REMOVE;
        if (is_wanted && node_find(editor->document, *id)) {
            REED_ARRAY_PUSH(&selection->ids, *id);
            reed_map_set(&selection->members, id->id, selection->ids.count);
        } else {
            reed_map_set(&selection->members, id->id, 0);
        }
    }

    if (selection->ids.count != selection->members.count) {
        compact(selection);
    }
    REED_ARRAY_FREE(&given);
    selection->revision = next_revision(editor);
}

void selection_prune(ReedEditor *editor) {
    ReedDocument *document = editor->document;
    if (!document || !document->has_lost_entities) {
        return;
    }

    ReedNameArray gone = {0};
    REED_ARRAY_EACH(id, &editor->selection.ids) {
        if (!node_find(document, *id)) {
            REED_ARRAY_PUSH(&gone, *id);
        }
    }
    if (gone.count > 0) {
        reed_editor_select(editor, gone.items, gone.count, REED_SELECT_REMOVE);
    }
    REED_ARRAY_FREE(&gone);
    document->has_lost_entities = false;
}

const ReedName *reed_editor_selection(const ReedEditor *editor, uint32_t *count) {
    *count = editor->selection.ids.count;
    return editor->selection.ids.items;
}

bool reed_editor_is_selected(const ReedEditor *editor, ReedName id) {
    return reed_map_get(&editor->selection.members, id.id) != 0;
}

uint64_t reed_editor_selection_revision(const ReedEditor *editor) {
    return editor->selection.revision;
}
