// The prefab that an entity comes from, and how its instance differs from that.
#include "state.h"

#define LIST_WIDTH 420.0f
#define SHOWN_ROWS 10
#define ROW_HEIGHT (REED_GUI_FIELD_HEIGHT + REED_GUI_GAP)
#define BUTTON_WIDTH 60.0f

typedef bool Settler(ReedDocument *document, const ReedOverride *overrides, uint32_t count,
                     ReedError *error);

static void settle(Inspector *inspector, Settler *settler, const ReedOverride *overrides,
                   uint32_t count) {
    ReedError error;
    if (!settler(inspector->subject.document, overrides, count, &error)) {
        inspector_refuse(inspector, inspector->subject.parts.items[0].component.name, &error);
    }
}

/// Reverts the like of `argument` in an entity that has such an override.
static bool revert_like(const Subject *subject, ReedName id, ReedName component,
                        const void *argument, ReedError *error) {
    const ReedOverride *like = argument;
    ReedOverrides overrides = {0};
    reed_document_overrides(subject->document, id, &overrides);

    bool is_reverted = true;
    REED_ARRAY_EACH(override, &overrides) {
        if (override->id.id == id.id && override->kind == like->kind &&
            override->component.id == component.id && override->field.id == like->field.id) {
            is_reverted = reed_edit_revert(subject->document, override, 1, error);
        }
    }
    REED_ARRAY_FREE(&overrides);
    return is_reverted;
}

void prefab_revert(Inspector *inspector, const ReedOverride *override) {
    editing_for_each(inspector, "Revert", override->component, revert_like, override);
}

void prefab_fill_menu(Inspector *inspector, const ReedOverride *override) {
    ReedGui *gui = inspector->gui;
    reed_gui_separator(gui);
    if (reed_gui_menu_item(gui, &(ReedGuiMenuItem){"Revert to Prefab", .icon = REED_ICON_UNDO})) {
        prefab_revert(inspector, override);
    }

    ReedGuiMenuItem apply = {"Apply to Prefab", .icon = REED_ICON_PREFAB,
                             .is_disabled = inspector->subject.count > 1};
    if (reed_gui_menu_item(gui, &apply)) {
        settle(inspector, reed_edit_apply, override, 1);
    }
}

static const char *describe(Inspector *inspector, const ReedOverride *override) {
    const ReedDocumentEntity *entity =
        reed_document_entity(inspector->subject.document, override->id);
    const char *name = reed_name_text(entity && entity->name.id ? entity->name : override->id);
    const char *component = inspector_title(inspector, reed_name_text(override->component));
    ReedArena *frame = &inspector->frame;

    switch (override->kind) {
    case REED_OVERRIDE_FIELD:
        return reed_arena_format(frame, "%s: %s \u203a %s", name, component,
                                 inspector_title(inspector, reed_name_text(override->field)));
    case REED_OVERRIDE_ADDED_COMPONENT:
        return reed_arena_format(frame, "%s: %s added", name, component);
    case REED_OVERRIDE_REMOVED_COMPONENT:
        return reed_arena_format(frame, "%s: %s removed", name, component);
    case REED_OVERRIDE_ADDED_ENTITY:
        return reed_arena_format(frame, "%s added", name);
    case REED_OVERRIDE_REMOVED_ENTITY:
        return reed_arena_format(frame, "%s removed", name);
    default:
        return reed_arena_format(frame, "%s is no longer in the prefab", name);
    }
}

static void draw_buttons(Inspector *inspector, const ReedOverride *overrides, uint32_t count,
                         const char *revert, const char *apply, float width) {
    ReedGui *gui = inspector->gui;
    reed_gui_align_right(gui, 2 * width + REED_GUI_GAP);
    if (reed_gui_button(gui, revert, &(ReedGuiButton){revert, .width = width})) {
        settle(inspector, reed_edit_revert, overrides, count);
    }

    reed_gui_same_line(gui);
    bool is_unused = count == 1 && overrides->kind == REED_OVERRIDE_UNUSED;
    if (reed_gui_button(gui, apply,
                        &(ReedGuiButton){apply, .width = width, .is_disabled = is_unused})) {
        settle(inspector, reed_edit_apply, overrides, count);
    }
}

static void draw_overrides(Inspector *inspector) {
    ReedGui *gui = inspector->gui;
    const ReedOverrides *overrides = &inspector->subject.overrides;
    if (overrides->count == 0) {
        reed_gui_close_popup(gui);
        return;
    }

    float height = (float)REED_MIN(overrides->count, SHOWN_ROWS) * ROW_HEIGHT;
    reed_gui_begin_region(gui, "list", &(ReedGuiRegion){{0, height}});
    ReedGuiRows rows = reed_gui_begin_rows(gui, overrides->count, ROW_HEIGHT);
    for (uint32_t i = rows.first; i < rows.end; i++) {
        const char *text = describe(inspector, &overrides->items[i]);
        ReedRect room = reed_gui_room(gui);
        reed_gui_draw_text_in(gui,
                              (ReedRect){room.x + REED_GUI_GAP, room.y,
                                         room.width - 2 * BUTTON_WIDTH - 3 * REED_GUI_GAP,
                                         REED_GUI_FIELD_HEIGHT},
                              text, REED_GUI_TEXT, 0);

        reed_gui_push_index(gui, i);
        reed_gui_push_scope(gui, text);
        reed_gui_space(gui, 0, REED_GUI_FIELD_HEIGHT);
        draw_buttons(inspector, &overrides->items[i], 1, "Revert", "Apply", BUTTON_WIDTH);
        reed_gui_pop_scope(gui);
        reed_gui_pop_scope(gui);
    }
    reed_gui_end_rows(gui, &rows);
    reed_gui_end_region(gui);

    reed_gui_separator(gui);
    reed_gui_space(gui, 0, REED_GUI_FIELD_HEIGHT);
    draw_buttons(inspector, overrides->items, overrides->count, "Revert All", "Apply All",
                 1.5f * BUTTON_WIDTH);
}

static void draw_source(Inspector *inspector, const ReedDocumentEntity *entity,
                        const ReedDocumentEntity *instance) {
    const char *path = reed_name_text(instance->prefab);
    ReedString name = reed_file_short_name(inspector->workspace->host, path);
    const char *lead = instance->lacks_prefab ? "Missing: " : entity == instance ? "" : "Inside ";

    ReedGuiButton button = {
        reed_arena_format(&inspector->frame, "%s%.*s", lead, REED_STRING_ARGS(name)),
        path,
        REED_ICON_PREFAB,
        instance->lacks_prefab ? REED_GUI_ERROR : REED_GUI_PREFAB,
        .width = -1,
        .is_field = true};
    if (reed_gui_button(inspector->gui, "source", &button)) {
        reed_assets_panel_reveal(inspector->workspace, path);
    }
}

void prefab_view_draw(Inspector *inspector) {
    ReedGui *gui = inspector->gui;
    const Subject *subject = &inspector->subject;
    const ReedDocumentEntity *entity = reed_document_entity(subject->document, subject->id);
    const ReedDocumentEntity *instance =
        entity && entity->prefab.id == 0 ? reed_document_entity(subject->document, entity->instance)
                                         : entity;
    if (!instance) {
        return;
    }

    uint32_t count = subject->overrides.count;
    const char *label = count == 0 ? "No Overrides"
                                   : reed_arena_format(&inspector->frame, "%u Override%s", count,
                                                       count == 1 ? "" : "s");
    float width = ceilf(reed_gui_measure_text(gui, label).x) + 5 * REED_GUI_GAP;
    reed_gui_push_scope(gui, "prefab");
    reed_gui_set_width(gui, -(width + BUTTON_WIDTH + 2 * REED_GUI_GAP));
    draw_source(inspector, entity, instance);

    reed_gui_same_line(gui);
    if (reed_gui_button(gui, "open",
                        &(ReedGuiButton){"Open", "Edit the prefab itself", .width = BUTTON_WIDTH,
                                         .is_disabled = instance->lacks_prefab})) {
        reed_workspace_run(inspector->workspace, "open_prefab");
    }

    reed_gui_same_line(gui);
    if (reed_gui_button(gui, "overrides",
                        &(ReedGuiButton){label, "How this instance differs from its prefab",
                                         .width = width, .is_on = count > 0,
                                         .is_disabled = count == 0})) {
        reed_gui_open_popup(gui, "differences");
    }
    if (reed_gui_begin_dropdown(gui, "differences", reed_gui_last_widget(gui).rect, LIST_WIDTH)) {
        draw_overrides(inspector);
        reed_gui_end_popup(gui);
    }
    reed_gui_pop_scope(gui);
}
