#include "internal.h"

#define PICKER_WIDTH 230.0f

static void encode(ReedColor color, float rgba[4]) {
    const float channels[] = {color.r, color.g, color.b};
    for (size_t i = 0; i < REED_COUNT(channels); i++) {
        rgba[i] = reed_linear_to_srgb(REED_CLAMP(channels[i], 0, 1));
    }
    rgba[3] = REED_CLAMP(color.a, 0, 1);
}

static void draw_swatch(ReedGui *gui, ReedRect rect, const float rgba[4], bool has_alpha) {
    ReedGuiColor color = 0xff;
    for (int i = 0; i < 3; i++) {
        color |= (uint32_t)lroundf(rgba[i] * 255) << (24 - 8 * i);
    }

    ReedRect face = {rect.x + 3, rect.y + 3, rect.width - 6, rect.height - 6};
    reed_gui_draw_rect(gui, face, color, 2, 0);
    if (has_alpha && rgba[3] < 1) {
        ReedRect bar = {face.x, face.y + face.height - 3, face.width, 3};
        reed_gui_draw_rect(gui, bar, REED_GUI_BACKDROP, 0, 0);
        reed_gui_draw_rect(gui, rect_cut(&bar, bar.width * rgba[3]), REED_GUI_TEXT, 0, 0);
    }
}

ReedGuiEdit reed_gui_color(ReedGui *gui, const char *id, ReedColor *color, bool has_alpha,
                           bool is_mixed) {
    uint32_t swatch = item_id(id);
    ReedRect rect = item_place(item_field_width(), REED_GUI_FIELD_HEIGHT);
    Item item = item_add(swatch, rect, 0);
    if (item.was_clicked) {
        reed_gui_open_popup(gui, id);
    }

    float rgba[4];
    encode(*color, rgba);
    marks_add(gui, id, rect, NULL);
    ReedRect inside = field_draw(gui, rect, NULL, item.is_hovered);
    if (is_mixed) {
        reed_gui_draw_text_in(gui, inside, "\u2014", REED_GUI_DIM, 0.5f);
    } else {
        draw_swatch(gui, rect, rgba, has_alpha);
    }

    ReedGuiEdit edit = {0};
    if (popup_begin_below(gui, id, (ReedRect){rect.x, rect.y, 0, rect.height})) {
        edit.changed = item_pick_color(rgba, has_alpha, PICKER_WIDTH);
        reed_gui_mark(gui, "picker", reed_gui_last_widget(gui).rect);
        reed_gui_end_popup(gui);
    }
    if (edit.changed) {
        *color = (ReedColor){reed_srgb_to_linear(rgba[0]), reed_srgb_to_linear(rgba[1]),
                             reed_srgb_to_linear(rgba[2]), has_alpha ? rgba[3] : color->a};
        gui->open_color = swatch;
    }

    edit.finished = gui->open_color == swatch && !item_any_is_held();
    gui->open_color = edit.finished ? 0 : gui->open_color;
    return edit;
}
