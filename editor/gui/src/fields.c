#include "internal.h"

#define BOX_SIZE 16.0f
#define LINE_HEIGHT 18.0f

ReedGuiEdit reed_gui_checkbox(ReedGui *gui, const char *id, const char *label, bool *value,
                              bool is_mixed) {
    float label_width = label ? FIELD_PADDING + reed_gui_measure_text(gui, label).x : 0;
    ReedRect rect = item_place(BOX_SIZE + label_width, REED_GUI_FIELD_HEIGHT);
    Item item = item_add(item_id(id), rect, 0);
    if (item.was_clicked) {
        *value = is_mixed || !*value;
    }
    marks_add(gui, id, rect, is_mixed ? "mixed" : *value ? "true" : "false");

    ReedRect box = {rect.x, rect.y + (rect.height - BOX_SIZE) / 2, BOX_SIZE, BOX_SIZE};
    bool is_ticked = *value && !is_mixed;
    reed_gui_draw_rect(gui, box, is_ticked ? REED_GUI_ACCENT : REED_GUI_WELL, ROUNDING - 1, 0);
    if (!is_ticked) {
        reed_gui_draw_rect(gui, box, item.is_hovered ? REED_GUI_FAINT : REED_GUI_LINE, ROUNDING - 1,
                           1);
    }
    if (is_ticked || is_mixed) {
        reed_gui_draw_icon(gui, rect_center(box), BOX_SIZE,
                           is_mixed ? REED_ICON_REMOVE : REED_ICON_CHECK,
                           is_mixed ? REED_GUI_TEXT : REED_GUI_BACKDROP);
    }

    rect_cut(&rect, BOX_SIZE + FIELD_PADDING);
    reed_gui_draw_text_in(gui, rect, label, REED_GUI_TEXT, 0);
    return (ReedGuiEdit){.changed = item.was_clicked, .finished = item.was_clicked};
}

ReedGuiEdit reed_gui_text_field(ReedGui *gui, const char *id, ReedText *text,
                                const ReedGuiTextField *options) {
    static const ReedGuiTextField usual;
    options = options ? options : &usual;

    float height = REED_GUI_FIELD_HEIGHT + LINE_HEIGHT * (float)(REED_MAX(options->lines, 1) - 1);
    ReedRect rect = reed_gui_room(gui);
    rect.width = item_field_width();
    rect.height = height;

    bool is_hovered = reed_rect_contains(rect, gui->input.pointer) && region_is_under_pointer();
    ReedRect inside = field_draw(gui, rect, options->icon, is_hovered);
    ReedGuiEdit edit = item_edit_text(gui, item_id(id), rect, inside.x - rect.x, text, options);
    marks_add(gui, id, rect, reed_text_string(text).text);
    return edit;
}

bool reed_gui_search_field(ReedGui *gui, const char *id, ReedText *text) {
    ReedGuiTextField field = {.hint = "Search", .icon = REED_ICON_SEARCH};
    ReedGuiEdit edit = reed_gui_text_field(gui, id, text, &field);
    if (edit.cancelled) {
        text->length = 0;
    }
    return edit.changed || edit.cancelled;
}
