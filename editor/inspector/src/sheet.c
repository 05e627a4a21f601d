// The copy of a value that is being edited, and the labels and columns of its rows.
#include "sheet.h"

#include <reed/hash.h>

#define LABEL_SHARE 0.39f
#define LEAST_LABEL_WIDTH 70.0f
#define MOST_LABEL_WIDTH 220.0f
#define MARGIN 6.0f
#define INDENT 9.0f
#define LABEL_COLOR 0xb4bac4ffu

ReedWorkspace *reed_sheet_workspace(const ReedSheet *sheet) {
    return sheet->inspector->workspace;
}

ReedEntity reed_sheet_entity(ReedSheet *sheet, ReedWorld **world) {
    Inspector *inspector = sheet->inspector;
    const Subject *subject = &inspector->subject;
    if (subject_is_file(subject)) {
        return workbench_entity(&inspector->workbench, world);
    }

    *world =
        reed_game_world(subject->game ? subject->game : reed_editor_preview(inspector->editor));
    return subject->game ? subject->entity
                         : reed_editor_preview_entity(inspector->editor, subject->id);
}

/// False for a part of a list's item, which lies in a copy of the list.
static bool find_offset(const ReedSheet *sheet, const void *part, size_t *offset) {
    *offset = (uintptr_t)part - (uintptr_t)sheet->value;
    return *offset < sheet->part->component.type->size;
}

bool reed_sheet_is_mixed(const ReedSheet *sheet, const void *part, size_t size) {
    size_t offset;
    return find_offset(sheet, part, &offset) && memchr(sheet->part->mixed + offset, true, size);
}

void reed_sheet_touch(ReedSheet *sheet, const void *part, size_t size, ReedGuiEdit edit) {
    size_t offset;
    if (edit.changed && find_offset(sheet, part, &offset)) {
        memset(sheet->touched + offset, true, size);
    }

    if (edit.changed && sheet->change_count++ == 0) {
        sheet->inspector->editing.row = sheet->path;
    }
    sheet->edit.changed |= edit.changed;
    sheet->edit.finished |= edit.finished;
    sheet->edit.cancelled |= edit.cancelled;
}

const char *sheet_defaults(ReedSheet *sheet, const ReedType *type) {
    char *defaults = reed_arena_allocate(&sheet->inspector->frame, type->size + 1);
    if (type->size > 0) {
        reed_type_initialize(type, defaults);
    }
    return defaults;
}

static const char *complete_value(ReedSheet *sheet) {
    const Scope *top = &sheet->top;
    char *complete = reed_arena_copy(&sheet->inspector->frame, top->value, top->type->size);
    if (top->inspector->complete) {
        top->inspector->complete(sheet, complete);
    } else {
        reed_type_initialize_base(top->type, complete);
        reed_type_lay_over(top->type, complete, top->value);
    }
    return complete;
}

void sheet_begin(ReedSheet *sheet, Inspector *inspector, Part *part) {
    const ReedType *type = part->component.type;
    *sheet = (ReedSheet){inspector, inspector->gui, part,
                         reed_arena_copy(&inspector->frame, part->value, type->size + 1),
                         reed_arena_allocate(&inspector->frame, type->size + 1)};
    sheet->top = (Scope){NULL, type, inspector_for(inspector, type), sheet->value,
                         sheet_defaults(sheet, type)};
    sheet->scope = &sheet->top;
    sheet->path = part->component.name.id;
    sheet->top.complete = type->layered ? complete_value(sheet) : NULL;
}

void sheet_end(ReedSheet *sheet) {
    if (sheet->edit.changed && sheet->top.inspector->follow) {
        sheet->top.inspector->follow(sheet, sheet->part->value, sheet->value);
    }
    if (sheet->edit.changed) {
        editing_change(sheet->inspector, sheet->part, sheet->value, sheet->touched, sheet->turn);
    }
    if (sheet->edit.finished) {
        editing_finish(sheet->inspector, sheet->edit.cancelled);
    }
    inspector_draw_refusal(sheet->inspector, sheet->part->component.name, 0);
    sheet_draw_refusal(sheet);
}

void sheet_refuse(ReedSheet *sheet, const ReedError *error) {
    inspector_refuse(sheet->inspector, sheet->part->component.name, error);
    sheet->inspector->refused_row = sheet->path;
}

void sheet_draw_refusal(ReedSheet *sheet) {
    inspector_draw_refusal(sheet->inspector, sheet->part->component.name, sheet->path);
}

uint64_t sheet_enter(ReedSheet *sheet, const char *name, uint32_t index) {
    uint64_t outer = sheet->path;
    if (name) {
        reed_gui_push_scope(sheet->gui, name);
    } else {
        reed_gui_push_index(sheet->gui, index + 1);
    }
    sheet->path = name ? reed_hash_bytes(name, strlen(name), outer)
                       : reed_hash_bytes(&index, sizeof index, outer);
    return outer;
}

void sheet_leave(ReedSheet *sheet, uint64_t path) {
    reed_gui_pop_scope(sheet->gui);
    sheet->path = path;
}

bool sheet_is_open(ReedSheet *sheet, bool starts_open, bool flips) {
    ReedMap *flipped = &sheet->inspector->flipped;
    bool is_flipped = (reed_map_get(flipped, sheet->path) != 0) != flips;
    if (flips) {
        reed_map_set(flipped, sheet->path, is_flipped);
        reed_gui_request_frame(sheet->gui, 0);
    }
    return starts_open != is_flipped;
}

ReedRect sheet_next_row(const ReedSheet *sheet) {
    ReedRect row = reed_gui_room(sheet->gui);
    row.height = REED_GUI_FIELD_HEIGHT;
    return row;
}

float sheet_label_width(ReedRect row) {
    return floorf(REED_CLAMP(row.width * LABEL_SHARE, LEAST_LABEL_WIDTH, MOST_LABEL_WIDTH));
}

float sheet_indent(const ReedSheet *sheet, ReedRect row) {
    return floorf(fminf((float)sheet->depth * INDENT, sheet_label_width(row) / 2));
}

bool sheet_label(ReedSheet *sheet, const Label *label) {
    ReedGui *gui = sheet->gui;
    ReedRect rect = sheet_next_row(sheet);
    float indent = sheet_indent(sheet, rect);
    rect.width = (label->is_wide ? rect.width : sheet_label_width(rect)) - label->reserved;
    bool was_clicked = reed_gui_area(gui, "row label", rect) &&
                       !reed_gui_input(gui)->buttons[REED_MOUSE_LEFT].has_dragged;

    float left = MARGIN + indent;
    if (label->icon) {
        reed_gui_draw_icon(gui, (ReedVec2){rect.x + left + REED_GUI_GAP, rect.y + rect.height / 2},
                           REED_GUI_ICON_SIZE, label->icon, REED_GUI_DIM);
        left += REED_GUI_ICON_SIZE - 2;
    }
    ReedRect line = {rect.x + left, rect.y, rect.width - left - 2, rect.height};
    reed_gui_draw_text_in(gui, line, label->text, label->color ? label->color : LABEL_COLOR, 0);

    float used =
        label->detail ? reed_gui_measure_text(gui, label->text).x + 2 * REED_GUI_GAP : INFINITY;
    if (used < line.width) {
        reed_gui_draw_text_in(gui,
                              (ReedRect){line.x + used, line.y, line.width - used, line.height},
                              label->detail, REED_GUI_DIM, 0);
    }
    reed_gui_tooltip(gui, label->tooltip);
    return was_clicked;
}

void sheet_go_to_value(ReedSheet *sheet, ReedRect row, float reserved) {
    float left = sheet_label_width(row);
    reed_gui_move_to(sheet->gui, (ReedVec2){row.x + left, row.y});
    sheet->width = fmaxf(row.width - left - reserved, TOOL_WIDTH);
}

void reed_sheet_row(ReedSheet *sheet, const char *label, const char *tooltip) {
    ReedRect row = sheet_next_row(sheet);
    reed_gui_push_scope(sheet->gui, label);
    sheet_label(sheet, &(Label){label, tooltip});
    reed_gui_pop_scope(sheet->gui);
    sheet_go_to_value(sheet, row, 0);
}

bool sheet_tool(ReedSheet *sheet, const char *id, ReedIcon icon, const char *tooltip) {
    ReedRect last = reed_gui_last_widget(sheet->gui).rect;
    reed_gui_move_to(sheet->gui, (ReedVec2){last.x + last.width, last.y});
    return reed_gui_button(sheet->gui, id,
                           &(ReedGuiButton){.tooltip = tooltip,
                                            .icon = icon,
                                            .color = REED_GUI_DIM,
                                            .width = TOOL_WIDTH,
                                            .is_flat = true});
}
