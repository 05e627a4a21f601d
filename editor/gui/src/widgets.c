#include "internal.h"

#define TOOLTIP_DELAY_SECONDS 0.5
#define INDENT 14.0f
#define ARROW_WIDTH 18.0f
#define ICON_COLUMN 22.0f
#define MENU_LEAST_WIDTH 170.0f
#define SHORTCUT_GAP 28.0f
#define PRIMARY_COLOR 0x3a78adffu

static void draw_icon_in(ReedGui *gui, ReedRect rect, ReedIcon icon, ReedGuiColor color) {
    reed_gui_draw_icon(gui, rect_center(rect), REED_GUI_ICON_SIZE, icon, color);
}

void reed_gui_label(ReedGui *gui, const char *text, ReedGuiColor color) {
    float width = fminf(reed_gui_measure_text(gui, text).x, reed_gui_room(gui).width);
    ReedRect rect = item_place(fmaxf(width, 0), REED_GUI_FIELD_HEIGHT);
    if (item_add(0, rect, ITEM_PASSIVE).is_visible) {
        reed_gui_draw_text_in(gui, rect, text, color_or(color, REED_GUI_TEXT), 0);
        marks_add(gui, text, rect, text);
    }
}

void reed_gui_placeholder(ReedGui *gui, ReedIcon icon, const char *text) {
    ReedRect room = reed_gui_room(gui);
    ReedVec2 center = rect_center(room);
    float size = 2 * REED_GUI_ICON_SIZE;
    if (room.height > 3 * size) {
        reed_gui_draw_icon(gui, (ReedVec2){center.x, center.y - size / 2 - REED_GUI_GAP}, size,
                           icon, REED_GUI_LINE);
    } else {
        center.y -= REED_GUI_FIELD_HEIGHT / 2;
    }

    ReedRect line = {room.x, center.y, room.width, REED_GUI_FIELD_HEIGHT};
    reed_gui_draw_text_in(gui, line, text, REED_GUI_DIM, 0.5f);
    marks_add(gui, "placeholder", line, text);
}

void reed_gui_icon(ReedGui *gui, ReedIcon icon, ReedGuiColor color) {
    ReedRect rect = item_place(REED_GUI_ICON_SIZE, REED_GUI_FIELD_HEIGHT);
    item_add(0, rect, ITEM_PASSIVE);
    draw_icon_in(gui, rect, icon, color_or(color, REED_GUI_TEXT));
}

void reed_gui_divider(ReedGui *gui) {
    reed_gui_same_line(gui);
    ReedRect rect = item_place(2 * REED_GUI_GAP + 1, REED_GUI_FIELD_HEIGHT);
    ReedRect line = {rect.x + REED_GUI_GAP, rect.y + REED_GUI_GAP, 1,
                     rect.height - 2 * REED_GUI_GAP};
    reed_gui_draw_rect(gui, line, REED_GUI_LINE, 0, 0);
    reed_gui_same_line(gui);
}

void reed_gui_tooltip(ReedGui *gui, const char *text) {
    if (!text || !*text || gui->drag.kind || gui->is_captured || gui->frame.has_tooltip) {
        return;
    }
    ReedGuiWidget widget = reed_gui_last_widget(gui);
    if (!widget.is_hovered || widget.is_active) {
        return;
    }

    if (widget.rect.x != gui->resting_on.x || widget.rect.y != gui->resting_on.y) {
        gui->resting_on = widget.rect;
        gui->resting_since = gui->time;
    }
    gui->frame.has_tooltip = true;

    double wait = gui->resting_since + TOOLTIP_DELAY_SECONDS - gui->time;
    if (wait > 0) {
        reed_gui_request_frame(gui, wait);
    } else {
        tooltip_show(gui, text);
    }
}

ReedRect field_draw(ReedGui *gui, ReedRect rect, ReedIcon icon, bool is_hovered) {
    reed_gui_draw_rect(gui, rect, REED_GUI_WELL, ROUNDING, 0);
    if (is_hovered) {
        reed_gui_draw_rect(gui, rect, REED_GUI_LINE, ROUNDING, 1);
    }

    rect_cut(&rect, FIELD_PADDING);
    if (icon) {
        draw_icon_in(gui, rect_cut(&rect, REED_GUI_ICON_SIZE), icon, REED_GUI_DIM);
        rect_cut(&rect, REED_GUI_GAP);
    }
    rect.width -= FIELD_PADDING;
    return rect;
}

static float button_content_width(ReedGui *gui, const ReedGuiButton *button) {
    float icon = button->icon ? REED_GUI_ICON_SIZE : 0;
    float gap = button->icon && button->label ? FIELD_PADDING : 0;
    return icon + gap + reed_gui_measure_text(gui, button->label).x;
}

static void draw_button(ReedGui *gui, ReedRect rect, const ReedGuiButton *button, Item item) {
    ReedGuiColor face = button->is_flat ? 0 : REED_GUI_RAISED;
    face = button->is_on ? REED_GUI_SELECTED : button->is_primary ? PRIMARY_COLOR : face;
    reed_gui_draw_rect(gui, rect, face, ROUNDING, 0);
    if (item.is_hovered) {
        reed_gui_draw_rect(gui, rect, item.is_held ? 0x00000030u : REED_GUI_HOVER, ROUNDING, 0);
    }

    float margin = fmaxf((rect.width - button_content_width(gui, button)) / 2, 0);
    rect_cut(&rect, floorf(margin));
    if (button->icon) {
        draw_icon_in(gui, rect_cut(&rect, REED_GUI_ICON_SIZE), button->icon,
                     color_or(button->color, REED_GUI_TEXT));
        rect_cut(&rect, FIELD_PADDING);
    }
    reed_gui_draw_text_in(gui, rect, button->label, REED_GUI_TEXT, 0);
}

bool reed_gui_button(ReedGui *gui, const char *id, const ReedGuiButton *button) {
    float padding = button->label ? 2 * REED_GUI_GAP + 2 : REED_GUI_GAP;
    float width = button->width > 0   ? button->width
                  : button->width < 0 ? item_field_width()
                                      : ceilf(button_content_width(gui, button)) + 2 * padding;
    ReedRect rect = item_place(width, REED_GUI_FIELD_HEIGHT);

    reed_gui_begin_disabled(gui, button->is_disabled);
    Item item = item_add(item_id(id), rect, 0);
    if (item.is_visible && button->is_field) {
        ReedRect inside = field_draw(gui, rect, button->icon, item.is_hovered);
        reed_gui_draw_text_in(gui, inside, button->label, color_or(button->color, REED_GUI_TEXT),
                              0);
    } else if (item.is_visible) {
        draw_button(gui, rect, button, item);
    }
    reed_gui_end_disabled(gui);

    marks_add(gui, id, rect, button->label);
    reed_gui_tooltip(gui, button->tooltip);
    return item.was_clicked;
}

bool reed_gui_tool(ReedGui *gui, const char *id, ReedIcon icon, const char *tooltip, bool is_on) {
    return reed_gui_button(
        gui, id,
        &(ReedGuiButton){.icon = icon, .tooltip = tooltip, .is_flat = true, .is_on = is_on});
}

bool reed_gui_area(ReedGui *gui, const char *id, ReedRect rect) {
    reed_gui_move_to(gui, (ReedVec2){rect.x, rect.y});
    item_place(rect.width, rect.height);
    marks_add(gui, id, rect, NULL);
    return item_add(item_id(id), rect, ITEM_OVERLAPPED | ITEM_ANY_BUTTON).was_clicked &&
           gui->input.buttons[REED_MOUSE_LEFT].was_released;
}

float menu_item_width(ReedGui *gui, const ReedGuiMenuItem *item) {
    float width = 2 * FIELD_PADDING + ICON_COLUMN + reed_gui_measure_text(gui, item->label).x +
                  SHORTCUT_GAP + reed_gui_measure_text(gui, item->shortcut).x;
    return fmaxf(width, MENU_LEAST_WIDTH);
}

void menu_item_draw(ReedGui *gui, ReedRect rect, const ReedGuiMenuItem *item) {
    marks_add(gui, item->label, rect, item->is_checked ? "checked" : NULL);

    rect_cut(&rect, 2);
    ReedRect icon = rect_cut(&rect, ICON_COLUMN);
    draw_icon_in(gui, icon, item->is_checked ? REED_ICON_CHECK : item->icon,
                 item->is_checked ? REED_GUI_ACCENT : REED_GUI_DIM);

    rect_cut(&rect, REED_GUI_GAP);
    rect.width -= FIELD_PADDING;
    reed_gui_draw_text_in(gui, rect, item->label, REED_GUI_TEXT, 0);
    reed_gui_draw_text_in(gui, rect, item->shortcut, REED_GUI_DIM, 1);
}

bool reed_gui_menu_item(ReedGui *gui, const ReedGuiMenuItem *item) {
    ReedRect rect = item_place_row(menu_item_width(gui, item), REED_GUI_FIELD_HEIGHT);

    // Items may share a label, but not a place.
    reed_gui_begin_disabled(gui, item->is_disabled);
    Item state = item_add(item_key((uint64_t)(int64_t)rect.y), rect, ITEM_IN_MENU);
    if (state.is_hovered) {
        reed_gui_draw_rect(gui, rect, REED_GUI_SELECTED, ROUNDING, 0);
    }
    if (state.is_visible) {
        menu_item_draw(gui, rect, item);
    }
    reed_gui_end_disabled(gui);

    if (state.was_clicked && !item->stays_open) {
        reed_gui_close_popup(gui);
    }
    return state.was_clicked;
}

bool reed_gui_begin_choice(ReedGui *gui, const char *id, const char *shown) {
    ReedRect rect = item_place(item_field_width(), REED_GUI_FIELD_HEIGHT);
    Item item = item_add(item_id(id), rect, 0);
    if (item.was_clicked) {
        reed_gui_open_popup(gui, id);
    }

    ReedRect inside = field_draw(gui, rect, NULL, item.is_hovered);
    reed_gui_draw_text_in(gui, rect_cut(&inside, inside.width - INDENT), shown, REED_GUI_TEXT, 0);
    draw_icon_in(gui, inside, REED_ICON_DOWN, REED_GUI_DIM);
    marks_add(gui, id, rect, shown);
    return popup_begin_below(gui, id, rect);
}

bool reed_gui_header(ReedGui *gui, const char *id, ReedIcon icon, const char *label) {
    ReedRect rect = item_place(reed_gui_room(gui).width, REED_GUI_FIELD_HEIGHT);
    Item item = item_add(item_id(id), rect, ITEM_OVERLAPPED);
    bool *is_open = item_flag(item_id(id), true);
    *is_open ^= item.was_clicked;
    marks_add(gui, id, rect, label);

    reed_gui_draw_rect(gui, rect, REED_GUI_RAISED, ROUNDING, 0);
    reed_gui_draw_rect(gui, rect, item.is_hovered ? REED_GUI_HOVER : 0, ROUNDING, 0);
    draw_icon_in(gui, rect_cut(&rect, ICON_COLUMN), *is_open ? REED_ICON_DOWN : REED_ICON_RIGHT,
                 REED_GUI_DIM);
    if (icon) {
        draw_icon_in(gui, rect_cut(&rect, REED_GUI_ICON_SIZE), icon, REED_GUI_ACCENT);
        rect_cut(&rect, FIELD_PADDING);
    }

    reed_gui_push_font(gui, REED_GUI_FONT_BOLD);
    reed_gui_draw_text_in(gui, rect, label, REED_GUI_TEXT, 0);
    reed_gui_pop_font(gui);
    return *is_open;
}

static void draw_row_contents(ReedGui *gui, ReedRect rect, const ReedGuiRow *row) {
    ReedGuiColor color = color_or(row->color, REED_GUI_TEXT);
    if (row->icon) {
        draw_icon_in(gui, rect_cut(&rect, REED_GUI_ICON_SIZE), row->icon,
                     color_or(row->icon_color, color));
        rect_cut(&rect, FIELD_PADDING);
    }

    rect.width -= row->reserved + FIELD_PADDING;
    if (row->detail) {
        float width = fminf(reed_gui_measure_text(gui, row->detail).x, rect.width / 2);
        ReedRect label = rect_cut(&rect, rect.width - width);
        reed_gui_draw_text_in(gui, rect, row->detail, REED_GUI_DIM, 1);
        rect = rect_cut(&label, label.width - FIELD_PADDING);
    }
    reed_gui_draw_text_in(gui, rect, row->label, color, 0);
}

/// Gives the room that is left for the row's contents.
static ReedRect add_row_arrow(ReedGui *gui, ReedRect rect, const ReedGuiRow *row, Item *item) {
    // However deep the row, some of its name stays in sight.
    rect_cut(&rect, fminf((float)row->depth * INDENT, floorf(rect.width / 2)));
    ReedRect arrow = rect_cut(&rect, row->is_in_tree ? ARROW_WIDTH : FIELD_PADDING);
    if (!row->is_open) {
        return rect;
    }

    if (item->was_pressed && reed_rect_contains(arrow, gui->input.pointer)) {
        *row->is_open = !*row->is_open;
        gui->input.buttons[REED_MOUSE_LEFT].was_double_clicked = false;
        item_release();
    }
    draw_icon_in(gui, arrow, *row->is_open ? REED_ICON_DOWN : REED_ICON_RIGHT, REED_GUI_DIM);

    marks_push(gui, row->label);
    marks_add(gui, "arrow", arrow, NULL);
    marks_pop(gui);
    return rect;
}

bool reed_gui_row(ReedGui *gui, const ReedGuiRow *row) {
    ReedRect rect = item_place_row(0, REED_GUI_ROW_HEIGHT);
    Item item = item_add(item_key(row->key), rect, ITEM_OVERLAPPED);
    if (!item.is_visible) {
        return false;
    }

    if (row->is_selected || item.is_hovered) {
        reed_gui_draw_rect(gui, rect, row->is_selected ? REED_GUI_SELECTED : REED_GUI_HOVER,
                           ROUNDING, 0);
    }
    marks_add(gui, row->label, rect, row->is_selected ? "selected" : row->detail);
    draw_row_contents(gui, add_row_arrow(gui, rect, row, &item), row);
    return item.was_clicked && !gui->input.buttons[REED_MOUSE_LEFT].has_dragged;
}
