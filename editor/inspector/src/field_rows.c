// The rows that a struct gets from its reflection, one for each field.
#include "sheet.h"

#define RESET_WIDTH 18.0f
#define SMALL_ICON_SIZE 13.0f

/// One row of the present scope.
typedef struct FieldRow {
    const ReedField *field;
    char *value;
    const char *initial;
    const ReedOverride *override;
    ReedRect rect;
} FieldRow;

static void reset_field(ReedSheet *sheet, const FieldRow *row) {
    memcpy(row->value, row->initial, row->field->size);
    reed_sheet_touch(sheet, row->value, row->field->size, REED_EDIT_AT_ONCE);
}

static bool is_at_default(const ReedSheet *sheet, const FieldRow *row) {
    return reed_field_equal(row->field, row->value, row->initial) &&
           !reed_sheet_is_mixed(sheet, row->value, row->field->size);
}

static void offer_field_menu(ReedSheet *sheet, const FieldRow *row) {
    if (!reed_gui_begin_context_menu(sheet->gui, "row menu")) {
        return;
    }

    ReedGuiMenuItem reset = {"Reset to Default", .icon = REED_ICON_RESET,
                             .is_disabled = is_at_default(sheet, row)};
    if (reed_gui_menu_item(sheet->gui, &reset)) {
        reset_field(sheet, row);
    }
    if (row->override) {
        prefab_fill_menu(sheet->inspector, row->override);
    }
    reed_gui_end_popup(sheet->gui);
}

static void draw_reset_button(ReedSheet *sheet, const FieldRow *row) {
    ReedGui *gui = sheet->gui;
    ReedRect rect = {row->rect.x + sheet_label_width(row->rect) - RESET_WIDTH, row->rect.y,
                     RESET_WIDTH, row->rect.height};
    bool was_clicked = reed_gui_area(gui, row->override ? "revert field" : "reset field", rect);
    ReedGuiColor color = reed_gui_last_widget(gui).is_hovered ? REED_GUI_TEXT
                         : row->override                      ? REED_GUI_PREFAB
                                                              : REED_GUI_FAINT;
    reed_gui_draw_icon(gui, (ReedVec2){rect.x + rect.width / 2 - 1, rect.y + rect.height / 2},
                       SMALL_ICON_SIZE, REED_ICON_RESET, color);
    reed_gui_tooltip(gui, row->override ? "Revert to the prefab's value" : "Reset to the default");

    if (was_clicked && row->override) {
        prefab_revert(sheet->inspector, row->override);
    } else if (was_clicked) {
        reset_field(sheet, row);
    }
}

/// It gives the name that scripts use, too.
static const char *tooltip_of(ReedSheet *sheet, const ReedField *field) {
    const char *doc = field->doc && *field->doc ? field->doc : NULL;
    if (!doc && !sheet->scope->outer) {
        doc = script_notes_doc(&sheet->inspector->notes, sheet->scope->type, field->name);
    }
    doc = !doc && field->type ? field->type->doc : doc;
    return reed_arena_format(&sheet->inspector->frame, "%s%s%s", field->name,
                             doc && *doc ? "\n" : "", doc ? doc : "");
}

/// A struct of up to three switches with one-letter names, such as x, y and z, fits on one row.
static bool is_row_of_switches(const ReedField *field) {
    bool fits = field->kind == REED_KIND_STRUCT && field->type->field_count <= 3;
    for (uint32_t i = 0; fits && i < field->type->field_count; i++) {
        fits =
            field->type->fields[i].kind == REED_KIND_BOOL && field->type->fields[i].name[1] == '\0';
    }
    return fits;
}

static void draw_switches(ReedSheet *sheet, const FieldRow *row) {
    const ReedType *type = row->field->type;
    sheet_go_to_value(sheet, row->rect, 0);
    float left = reed_gui_room(sheet->gui).x;
    for (uint32_t i = 0; i < type->field_count; i++) {
        const char *name = type->fields[i].name;
        bool *value = (bool *)(row->value + type->fields[i].offset);
        reed_gui_move_to(sheet->gui,
                         (ReedVec2){left + floorf(sheet->width * (float)i / 3), row->rect.y});
        reed_sheet_touch(sheet, value, sizeof *value,
                         reed_gui_checkbox(sheet->gui, name,
                                           inspector_title(sheet->inspector, name), value,
                                           reed_sheet_is_mixed(sheet, value, sizeof *value)));
    }
}

/// Lists and references have buttons of their own for emptying them, and what an instance inherits
/// is the prefab's business, whatever the default is.
static bool has_reset_button(const ReedSheet *sheet, const FieldRow *row) {
    const ReedField *field = row->field;
    bool is_cleared = field->kind == REED_KIND_LIST || field->kind == REED_KIND_ENTITY ||
                      (field->asset && !field->initial_text);
    return !is_cleared && !sheet->part->component.is_inherited && !is_at_default(sheet, row);
}

/// Returns whether what the field holds is unfolded.
static bool draw_field_label(ReedSheet *sheet, const FieldRow *row) {
    const ReedField *field = row->field;
    bool is_group = field->kind == REED_KIND_STRUCT && !is_row_of_switches(field);
    bool folds =
        is_group || (field->kind == REED_KIND_LIST && ((const ReedList *)row->value)->id != 0);
    bool is_open = folds && sheet_is_open(sheet, true, false);
    bool can_reset = row->override || (!is_group && has_reset_button(sheet, row));

    Label label = {inspector_title(sheet->inspector, field->name),
                   tooltip_of(sheet, field),
                   folds ? (is_open ? REED_ICON_DOWN : REED_ICON_RIGHT) : NULL,
                   row->override                            ? REED_GUI_PREFAB
                   : reed_field_is_unset(field, row->value) ? REED_GUI_DIM
                   : field->layered                         ? REED_GUI_ACCENT
                                                            : 0,
                   can_reset ? RESET_WIDTH : 0,
                   .is_wide = is_group && !can_reset};
    if (sheet_label(sheet, &label) && folds) {
        is_open = sheet_is_open(sheet, true, true);
    }
    offer_field_menu(sheet, row);

    if (row->override) {
        reed_gui_draw_rect(sheet->gui,
                           (ReedRect){row->rect.x, row->rect.y + 3, 2, row->rect.height - 6},
                           REED_GUI_PREFAB, 0, 0);
    }
    if (can_reset) {
        draw_reset_button(sheet, row);
    }
    return is_open;
}

/// It shows what the layers below give, until the user changes that.
static void draw_unset(ReedSheet *sheet, const FieldRow *row) {
    const ReedField *field = row->field;
    uint32_t change_count = sheet->change_count;
    memcpy(row->value, sheet->scope->complete + field->offset, field->size);
    value_draw(sheet, field, row->value);

    if (sheet->change_count == change_count) {
        reed_field_unset(field, row->value);
    } else {
        reed_sheet_touch(sheet, row->value, field->size, (ReedGuiEdit){.changed = true});
    }
}

static void draw_field(ReedSheet *sheet, const ReedField *field) {
    const Scope *scope = sheet->scope;
    FieldRow row = {field, scope->value + field->offset, scope->defaults + field->offset,
                    scope->outer ? NULL
                                 : subject_find_override(&sheet->inspector->subject,
                                                         sheet->part->component.name, field->name),
                    sheet_next_row(sheet)};

    uint64_t path = sheet_enter(sheet, field->name, 0);
    if (field->kind == REED_KIND_LIST && shader_rows_draw(sheet, field, (ReedList *)row.value)) {
        sheet_leave(sheet, path);
        return;
    }

    bool is_open = draw_field_label(sheet, &row);
    if (field->kind == REED_KIND_LIST) {
        list_draw(sheet, field, (ReedList *)row.value, row.rect, is_open);
    } else if (field->kind != REED_KIND_STRUCT) {
        sheet_go_to_value(sheet, row.rect, 0);
        if (reed_field_is_unset(field, row.value)) {
            draw_unset(sheet, &row);
        } else {
            value_draw(sheet, field, row.value);
        }
        sheet_draw_refusal(sheet);
    } else if (is_row_of_switches(field)) {
        draw_switches(sheet, &row);
    } else if (is_open) {
        sheet_draw_struct(sheet, (Scope){.type = field->type,
                                         .value = row.value,
                                         .defaults = row.initial,
                                         .field = field->name});
    }
    sheet_leave(sheet, path);
}

void reed_sheet_field(ReedSheet *sheet, const char *name) {
    const ReedField *field = reed_type_find_field(sheet->scope->type, reed_string(name));
    REED_ASSERT(field);
    draw_field(sheet, field);
}

static bool is_shown(const ReedSheet *sheet, const ReedField *field) {
    const Scope *scope = sheet->scope;
    const Subject *subject = &sheet->inspector->subject;
    if (!reed_field_is_saved(field) ||
        (!scope->outer && subject_is_file(subject) && strcmp(field->name, "format") == 0)) {
        return false;
    }

    // Another of the selected entities may have a use for it, and an override is never hidden.
    return !scope->inspector->shows || subject->count > 1 ||
           scope->inspector->shows(scope->complete ? scope->complete : scope->value, field->name) ||
           (!scope->outer &&
            subject_find_override(subject, sheet->part->component.name, field->name));
}

static void draw_heading(ReedSheet *sheet, const char *title) {
    reed_gui_push_scope(sheet->gui, title);
    reed_gui_push_font(sheet->gui, REED_GUI_FONT_BOLD);
    sheet_label(sheet, &(Label){title, .is_wide = true});
    reed_gui_pop_font(sheet->gui);
    reed_gui_pop_scope(sheet->gui);
}

void reed_sheet_fields(ReedSheet *sheet) {
    const ReedType *type = sheet->scope->type;
    const char *heading = NULL; // It waits for the first of its rows that is shown.
    for (uint32_t i = sheet->scope->skips_key; i < type->field_count; i++) {
        heading = type->fields[i].heading ? type->fields[i].heading : heading;
        if (!is_shown(sheet, &type->fields[i])) {
            continue;
        }

        if (heading) {
            draw_heading(sheet, heading);
            heading = NULL;
        }
        draw_field(sheet, &type->fields[i]);
    }
}

void sheet_draw_scope(ReedSheet *sheet) {
    if (sheet->scope->inspector->draw) {
        sheet->scope->inspector->draw(sheet, sheet->scope->value);
    } else {
        reed_sheet_fields(sheet);
    }
}

void sheet_draw_struct(ReedSheet *sheet, Scope scope) {
    scope.outer = sheet->scope;
    scope.inspector = inspector_for(sheet->inspector, scope.type);
    scope.defaults = scope.defaults ? scope.defaults : sheet_defaults(sheet, scope.type);
    const void *before = scope.inspector->follow ? reed_arena_copy(&sheet->inspector->frame,
                                                                   scope.value, scope.type->size)
                                                 : NULL;
    uint32_t change_count = sheet->change_count;

    sheet->scope = &scope;
    sheet->depth++;
    sheet_draw_scope(sheet);
    if (before && sheet->change_count != change_count) {
        scope.inspector->follow(sheet, before, scope.value);
    }
    sheet->depth--;
    sheet->scope = scope.outer;
}
