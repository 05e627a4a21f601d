// A component under its header, or a section of a file.
#include "sheet.h"

static ReedColumn *running_column(const Subject *subject, ReedName component) {
    return reed_world_find_column(reed_game_world(subject->game), reed_name_string(component));
}

static bool has_component(const Subject *subject, ReedName id, ReedName component) {
    ReedDocumentComponents components = {0};
    reed_document_components(subject->document, id, &components);
    bool has_it = false;
    REED_ARRAY_EACH(other, &components) {
        has_it |= other->name.id == component.id;
    }
    REED_ARRAY_FREE(&components);
    return has_it;
}

static bool enable(const Subject *subject, ReedName id, ReedName component, const void *is_enabled,
                   ReedError *error) {
    if (subject->game) {
        reed_column_set_enabled(running_column(subject, component), subject->entity,
                                *(const bool *)is_enabled);
        return true;
    }
    return !has_component(subject, id, component) ||
           reed_edit_enable_component(subject->document, id, reed_name_text(component),
                                      *(const bool *)is_enabled, error);
}

static bool remove_component(const Subject *subject, ReedName id, ReedName component,
                             const void *unused, ReedError *error) {
    (void)unused;
    if (subject->game) {
        reed_column_remove(running_column(subject, component), subject->entity);
        return true;
    }
    return !has_component(subject, id, component) ||
           reed_edit_remove_component(subject->document, id, reed_name_text(component), error);
}

static bool reset(const Subject *subject, ReedName id, ReedName component, const void *unused,
                  ReedError *error) {
    (void)unused;
    if (!subject->game) {
        return !has_component(subject, id, component) ||
               reed_edit_reset(subject->document, id, reed_name_text(component), NULL, error);
    }

    // Hidden fields are the running game's own.
    ReedColumn *column = running_column(subject, component);
    const ReedType *type = column->type;
    char *value = reed_column_write(column, subject->entity);
    char *defaults = reed_allocate(type->size + 1);
    reed_type_initialize(type, defaults);
    for (const ReedField *field = type->fields; field < type->fields + type->field_count; field++) {
        if (reed_field_is_saved(field)) {
            memcpy(value + field->offset, defaults + field->offset, field->size);
        }
    }
    reed_free(defaults);
    return true;
}

static bool paste(const Subject *subject, ReedName id, ReedName component, const void *json,
                  ReedError *error) {
    return reed_edit_set_json(subject->document, id, reed_name_text(component), NULL, json, error);
}

static void fill_clipboard_items(Inspector *inspector, ReedName name) {
    const Subject *subject = &inspector->subject;
    if (reed_gui_menu_item(inspector->gui,
                           &(ReedGuiMenuItem){"Copy Values", .icon = REED_ICON_COPY})) {
        inspector->copied_component = name;
        inspector->copied_values.length = 0;
        reed_document_describe(subject->document, subject->id, reed_name_text(name), NULL,
                               &inspector->copied_values);
    }

    ReedGuiMenuItem item = {"Paste Values",
                            .is_disabled = inspector->copied_component.id != name.id};
    if (reed_gui_menu_item(inspector->gui, &item)) {
        editing_for_each(inspector, "Paste", name, paste, inspector->copied_values.text);
    }
}

static bool is_removable(const Subject *subject, const Part *part) {
    return !subject_is_file(subject) && part->component.type != REED_TYPE(ReedTransform);
}

static void fill_menu(Inspector *inspector, const Part *part) {
    ReedGui *gui = inspector->gui;
    const Subject *subject = &inspector->subject;
    const ReedType *type = part->component.type;
    ReedName name = part->component.name;

    ReedGuiMenuItem item = {part->component.is_inherited ? "Reset to Prefab" : "Reset",
                            .icon = REED_ICON_RESET, .is_disabled = !type || type->size == 0};
    if (reed_gui_menu_item(gui, &item)) {
        editing_for_each(inspector, "Reset", name, reset, NULL);
    }
    if (type && subject->document) {
        fill_clipboard_items(inspector, name);
    }

    ReedError error;
    ReedName script = type ? script_notes_file(&inspector->notes, type) : (ReedName){0};
    if (script.id != 0 &&
        reed_gui_menu_item(gui, &(ReedGuiMenuItem){"Edit Script", .icon = REED_ICON_SCRIPT}) &&
        !reed_editor_assets_open(inspector->editor, reed_name_text(script), &error)) {
        inspector_refuse(inspector, name, &error);
    }

    const ReedOverride *addition = subject_find_override(subject, name, NULL);
    if (addition) {
        prefab_fill_menu(inspector, addition);
    }
    if (is_removable(subject, part)) {
        reed_gui_separator(gui);
        if (reed_gui_menu_item(gui,
                               &(ReedGuiMenuItem){"Remove Component", .icon = REED_ICON_TRASH})) {
            editing_for_each(inspector, "Remove", name, remove_component, NULL);
        }
    }
}

ReedIcon section_icon(Inspector *inspector, const ReedType *type) {
    if (!type) {
        return REED_ICON_WARNING;
    }
    return type->icon                                           ? type->icon
           : type == REED_TYPE(ReedTransform)                   ? REED_ICON_MOVE
           : type->role == REED_ROLE_SETTINGS                   ? REED_ICON_SETTINGS
           : script_notes_file(&inspector->notes, type).id != 0 ? REED_ICON_SCRIPT
                                                                : REED_ICON_COMPONENT;
}

static void draw_switch(Inspector *inspector, const Part *part, ReedRect bar) {
    ReedGui *gui = inspector->gui;
    bool is_enabled = part->component.is_enabled;
    reed_gui_move_to(gui,
                     (ReedVec2){bar.x + bar.width - TOOL_WIDTH - REED_GUI_ICON_SIZE - 2, bar.y});
    if (reed_gui_checkbox(gui, "is enabled", NULL, &is_enabled, part->is_enabled_mixed).changed) {
        editing_for_each(inspector, is_enabled ? "Enable" : "Disable", part->component.name, enable,
                         &is_enabled);
    }
    reed_gui_tooltip(gui, "A disabled component keeps its values, and does nothing");
}

/// Returns whether it is unfolded.
static bool draw_header(Inspector *inspector, const Part *part) {
    ReedGui *gui = inspector->gui;
    const ReedType *type = part->component.type;
    const char *name = reed_name_text(part->component.name);
    bool is_open = reed_gui_header(gui, "section header", section_icon(inspector, type),
                                   type ? inspector_title(inspector, name) : name);
    ReedGuiWidget bar = reed_gui_last_widget(gui);
    if (type && bar.is_hovered) {
        reed_gui_tooltip(gui, script_notes_summary(&inspector->notes, type));
    }

    if (subject_find_override(&inspector->subject, part->component.name, NULL)) {
        reed_gui_draw_rect(gui, (ReedRect){bar.rect.x, bar.rect.y, 2, bar.rect.height},
                           REED_GUI_PREFAB, 0, 0);
    }
    if (is_removable(&inspector->subject, part)) {
        draw_switch(inspector, part, bar.rect);
    }

    reed_gui_move_to(gui, (ReedVec2){bar.rect.x + bar.rect.width - TOOL_WIDTH, bar.rect.y});
    if (reed_gui_tool(gui, "section menu", REED_ICON_MORE, NULL, false) ||
        (bar.is_hovered && reed_gui_input(gui)->buttons[REED_MOUSE_RIGHT].was_released)) {
        reed_gui_open_popup(gui, "section items");
    }
    if (reed_gui_begin_popup(gui, "section items", 0)) {
        fill_menu(inspector, part);
        reed_gui_end_popup(gui);
    }
    return is_open;
}

static void draw_unknown(Inspector *inspector, const Part *part) {
    ReedGui *gui = inspector->gui;
    reed_gui_paragraph(gui, "No script or plugin declares this. It is kept, and saved as it is.",
                       REED_GUI_WARNING);
    reed_gui_push_font(gui, REED_GUI_FONT_CODE);
    reed_gui_paragraph(gui, reed_arena_format(&inspector->frame, "%.4000s", part->json),
                       REED_GUI_DIM);
    reed_gui_pop_font(gui);
}

void section_draw(Inspector *inspector, Part *part) {
    ReedGui *gui = inspector->gui;
    reed_gui_space(gui, 0, 0);
    reed_gui_push_scope(gui, reed_name_text(part->component.name));
    bool is_open = draw_header(inspector, part);

    if (is_open && part->component.type) {
        ReedSheet sheet;
        sheet_begin(&sheet, inspector, part);
        sheet_draw_scope(&sheet);
        sheet_end(&sheet);
    } else if (is_open) {
        draw_unknown(inspector, part);
    }
    reed_gui_pop_scope(gui);
}
