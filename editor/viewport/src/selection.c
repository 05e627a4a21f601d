// Keeps what follows from the selection up to date, at the cost of what is selected.
#include "panel.h"
#include "subject.h"

#include <reed/ui.h>

enum {
    /// A selection of up to this many entities, with descendants, is looked over after every edit.
    /// A larger one is only when it or the hierarchy changes.
    WATCHED_LIMIT = 4096
};

static bool has_selected_ancestor(const Panel *panel, ReedName id) {
    const ReedEditor *editor = panel->viewport->editor;
    const ReedDocumentEntity *entity = reed_document_entity(reed_editor_document(editor), id);
    for (entity = entity ? entity->parent : NULL; entity; entity = entity->parent) {
        if (reed_editor_is_selected(editor, entity->id)) {
            return true;
        }
    }
    return false;
}

static bool is_element(const Panel *panel, ReedEntity entity) {
    ReedUiRect rect;
    return reed_ui_rect(reed_world_object(panel->world, "ReedUi"), entity, &rect);
}

static bool can_be_moved(const Panel *panel, Subject subject) {
    const ReedDocument *document = reed_editor_document(panel->viewport->editor);
    return REED_HAS(panel->world, subject.entity, ReedTransform) &&
           !reed_document_is_locked(document, subject.id) &&
           !reed_document_is_hidden(document, subject.id);
}

static void add_tree(Panel *panel, ReedEntity root) {
    Selection *selection = &panel->selection;
    selection->tree.count = 0;
    reed_entity_list_tree(panel->world, root, &selection->tree);
    REED_ARRAY_EACH(at, &selection->tree) {
        REED_ARRAY_PUSH(&selection->outlined, (ReedOutlined){at->index, root.index});
    }
}

static void gather(Panel *panel) {
    Selection *selection = &panel->selection;
    viewport_find_selected(panel->viewport, &selection->entities);
    selection->subjects.count = 0;
    selection->outlined.count = 0;
    selection->outline_is_stale = true;
    selection->has_elements = false;

    REED_ARRAY_EACH(entity, &selection->entities) {
        Subject subject = {*entity};
        if (!panel_is_running(panel)) {
            subject.id = reed_editor_preview_id(panel->viewport->editor, *entity);
        }
        if (has_selected_ancestor(panel, subject.id)) {
            continue;
        }

        add_tree(panel, *entity);
        if (is_element(panel, *entity)) {
            selection->has_elements = true;
        } else if (can_be_moved(panel, subject)) {
            REED_ARRAY_PUSH(&selection->subjects, subject);
        }
    }
    previews_pick(panel);
}

static void place_gizmo(Panel *panel) {
    Selection *selection = &panel->selection;
    double sum[3] = {0};
    ReedAffine place = REED_AFFINE_IDENTITY;
    REED_ARRAY_EACH(subject, &selection->subjects) {
        place = reed_entity_world_transform(panel->world, subject->entity);
        sum[0] += place.origin.x;
        sum[1] += place.origin.y;
        sum[2] += place.origin.z;
    }

    double count = REED_MAX(selection->subjects.count, 1);
    ReedTransform parts;
    reed_affine_decompose(&place, &parts.position, &parts.rotation, &parts.scale);
    selection->rotation = parts.rotation;
    selection->center =
        reed_vec3((float)(sum[0] / count), (float)(sum[1] / count), (float)(sum[2] / count));
}

void selection_update(Panel *panel) {
    Selection *selection = &panel->selection;
    ReedEditor *editor = panel->viewport->editor;
    ReedDocumentInfo info = reed_document_info(reed_editor_document(editor));
    uint64_t revision = reed_editor_selection_revision(editor);

    // A running game changes with no revision to tell of it.
    bool is_new = panel_is_running(panel) || selection->is_of_running_game ||
                  revision != selection->revision || info.tree_revision != selection->tree_revision;
    bool is_edited = info.revision != selection->document_revision;

    // A drag holds on to its subjects, and so to how they began.
    if (panel->gesture != GESTURE_GIZMO) {
        if (is_new || (is_edited && selection->outlined.count <= WATCHED_LIMIT)) {
            gather(panel);
        }
        selection->revision = revision;
        selection->tree_revision = info.tree_revision;
        selection->is_of_running_game = panel_is_running(panel);
    }

    if (is_new || is_edited) {
        place_gizmo(panel);
    }
    selection->document_revision = info.revision;
}

void selection_free(Selection *selection) {
    REED_ARRAY_FREE(&selection->entities);
    REED_ARRAY_FREE(&selection->subjects);
    REED_ARRAY_FREE(&selection->outlined);
    REED_ARRAY_FREE(&selection->playable);
    REED_ARRAY_FREE(&selection->tree);
}
