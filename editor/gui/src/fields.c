#include "internal.h"

#include <reed/unicode.h>

#define BOX_SIZE 16.0f
#define LINE_HEIGHT 18.0f
#define PICKER_WIDTH 230.0f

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

/// Folds the Latin-1, Greek and Cyrillic capitals, which lie a fixed distance from their letters.
static uint32_t fold(uint32_t letter) {
    bool is_capital = (letter >= 'A' && letter <= 'Z') ||
                      (letter >= 0xc0 && letter <= 0xde && letter != 0xd7) ||
                      (letter >= 0x391 && letter <= 0x3ab) || (letter >= 0x410 && letter <= 0x42f);
    return is_capital ? letter + ('a' - 'A') : letter;
}

static uint32_t take_folded(ReedString *string) {
    unsigned char first = (unsigned char)string->text[0];
    if (first >= 0x80) {
        return fold(reed_utf8_next(string));
    }
    string->text++;
    string->length--;
    return (uint32_t)reed_lower_case((char)first);
}

static bool starts_with(ReedString text, ReedString word) {
    while (word.length > 0) {
        if (text.length == 0 || take_folded(&text) != take_folded(&word)) {
            return false;
        }
    }
    return true;
}

bool reed_gui_matches(const char *search, const char *text) {
    for (search += strspn(search, " "); *search; search += strspn(search, " ")) {
        ReedString word = {search, strcspn(search, " ")};
        ReedString rest = reed_string(text);
        while (!starts_with(rest, word)) {
            if (rest.length == 0) {
                return false;
            }
            take_folded(&rest);
        }
        search += word.length;
    }
    return true;
}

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
