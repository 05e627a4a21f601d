// Dragging the gizmo: one transaction on the document, or plain writes to the running game.
#include "panel.h"
#include "subject.h"

#include <reed/log.h>

static const char *const step_names[GIZMO_MODE_COUNT] = {"Move", "Rotate", "Scale"};

bool handles_gizmo(const Panel *panel, Gizmo *gizmo) {
    Viewport *viewport = panel->viewport;
    const Selection *selection = &panel->selection;
    *gizmo = (Gizmo){viewport->mode, selection->center,
                     *viewport_is_local(viewport) ? selection->rotation : REED_QUAT_IDENTITY};
    return viewport->has_gizmo && !panel->tool && selection->subjects.count > 0 &&
           panel->drop.ids.count == 0;
}

static bool edit_field(ReedDocument *document, ReedName id, const char *name,
                       const ReedTransform *before, const ReedTransform *after, ReedError *error) {
    const ReedField *field = reed_type_find_field(REED_TYPE(ReedTransform), reed_string(name));
    const char *value = (const char *)after + field->offset;
    return reed_field_equal(field, (const char *)before + field->offset, value) ||
           reed_edit_set(document, id, REED_TYPE(ReedTransform), field, value, error);
}

/// Only the fields that differ are set, so that an instance overrides no more than it must.
static bool write_transform(Panel *panel, const Subject *subject, ReedTransform transform,
                            ReedError *error) {
    if (subject->id.id == 0) {
        ReedTransform *live = REED_WRITE(panel->world, subject->entity, ReedTransform);
        if (live) {
            *live = transform;
        }
        return true;
    }

    ReedDocument *document = reed_editor_document(panel->viewport->editor);
    const ReedTransform *before = &subject->transform;
    return edit_field(document, subject->id, "position", before, &transform, error) &&
           edit_field(document, subject->id, "rotation", before, &transform, error) &&
           edit_field(document, subject->id, "scale", before, &transform, error);
}

static void begin_drag(Panel *panel, const Gizmo *gizmo) {
    ReedEditor *editor = panel->viewport->editor;
    REED_ARRAY_EACH(subject, &panel->selection.subjects) {
        subject->parent = reed_entity_world_transform(
            panel->world, reed_entity_parent(panel->world, subject->entity));
        subject->transform = *REED_GET(panel->world, subject->entity, ReedTransform);
        if (subject->id.id != 0) {
            reed_document_read(reed_editor_document(editor), subject->id, REED_TYPE(ReedTransform),
                               &subject->transform);
        }
    }

    panel->drag =
        gizmo_drag_begin(gizmo, &panel->frame.lens, panel->hovered_handle, panel->frame.pointer);
    panel->change = gizmo_drag_change(&panel->drag, 0);
    panel->has_transaction = !panel_is_running(panel);
    if (panel->has_transaction) {
        reed_editor_begin(editor, step_names[gizmo->mode]);
    }
}

void handles_cancel(Panel *panel) {
    if (panel->gesture != GESTURE_GIZMO) {
        return;
    }

    const Viewport *viewport = panel->viewport;
    panel->gesture = GESTURE_NONE;
    if (panel->has_transaction) {
        panel_cancel_edits(panel);
    } else if (reed_editor_running_game(viewport->editor) &&
               viewport->play.session == panel->running.session) {
        REED_ARRAY_EACH(subject, &panel->selection.subjects) {
            write_transform(panel, subject, subject->transform, NULL);
        }
    }
}

/// Ctrl reverses the setting for as long as it is held.
static float snapping_step(const Panel *panel) {
    const ViewportSettings *settings = &panel->viewport->settings;
    float steps[GIZMO_MODE_COUNT] = {settings->move_step, settings->rotate_step,
                                     settings->scale_step};
    return settings->snaps != panel->input->control ? steps[panel->drag.gizmo.mode] : 0;
}

static bool is_same_change(const GizmoChange *a, const GizmoChange *b) {
    return reed_vec3_distance(a->shift, b->shift) == 0 && a->degrees == b->degrees &&
           reed_vec3_distance(a->factors, b->factors) == 0;
}

static void follow_pointer(Panel *panel) {
    ReedEditor *editor = panel->viewport->editor;
    gizmo_drag_follow(&panel->drag, &panel->frame.lens, panel->frame.pointer);
    GizmoChange change = gizmo_drag_change(&panel->drag, snapping_step(panel));
    if (panel->has_transaction && is_same_change(&change, &panel->change)) {
        return;
    }
    panel->change = change;

    // Starting afresh leaves no trace of the places that the drag passed through.
    if (panel->has_transaction) {
        reed_editor_cancel(editor);
        reed_editor_begin(editor, step_names[change.gizmo.mode]);
    }

    REED_ARRAY_EACH(subject, &panel->selection.subjects) {
        ReedError error;
        ReedTransform moved = gizmo_change_apply(&change, subject->transform, &subject->parent);
        if (!write_transform(panel, subject, moved, &error)) {
            reed_log_error(REED_LOG_ERROR, "viewport", &error);
            handles_cancel(panel);
            return;
        }
    }
}

static void go_on_dragging(Panel *panel) {
    ReedGui *gui = panel->frame.gui;
    const ReedGuiInput *input = panel->input;

    // No command may run in the middle of the drag's transaction.
    bool is_cancelled = strstr(reed_gui_chord(gui), "Escape") != NULL ||
                        input->buttons[REED_MOUSE_RIGHT].was_pressed;
    reed_gui_take_chord(gui, reed_gui_chord(gui));
    if (is_cancelled) {
        handles_cancel(panel);
        return;
    }

    // A click that shakes a little is no drag.
    if (input->buttons[REED_MOUSE_LEFT].has_dragged) {
        follow_pointer(panel);
    }
    if (panel->gesture == GESTURE_GIZMO && !input->buttons[REED_MOUSE_LEFT].is_down) {
        panel->gesture = GESTURE_NONE;
        if (panel->has_transaction) {
            reed_editor_commit(panel->viewport->editor);
        }
    }
}

void handles_update(Panel *panel) {
    if (panel->gesture == GESTURE_GIZMO) {
        go_on_dragging(panel);
        return;
    }

    Gizmo gizmo;
    bool can_be_taken =
        handles_gizmo(panel, &gizmo) && panel->frame.is_hovered && panel->gesture == GESTURE_NONE;
    panel->hovered_handle = can_be_taken
                                ? gizmo_handle_at(&gizmo, &panel->frame.lens, panel->frame.pointer)
                                : HANDLE_NONE;

    if (panel->hovered_handle != HANDLE_NONE &&
        panel_begin_gesture(panel, GESTURE_GIZMO, REED_MOUSE_LEFT)) {
        begin_drag(panel, &gizmo);
    }
}
