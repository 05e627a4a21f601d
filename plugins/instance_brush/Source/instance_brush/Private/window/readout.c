// What the brush writes over the picture: a card in the top left, and a note by the pointer.
#include "tool.h"

#include <stdio.h>

#define BACKDROP 0x14161ae0u
#define MARGIN 10.0f
#define PADDING 8.0f
#define WIDTH 204.0f
#define TAG_WIDTH 170.0f
#define LINE 16.0f
#define KEY_WIDTH 54.0f
#define ROUNDING 6.0f
#define SWATCH_WIDTH 22.0f
#define POINTER_GAP 24.0f
#define BAR_HEIGHT 3.0f

enum {
    /// The title, two counts, and the settings that have keys.
    LINE_COUNT = 3 + ADJUST_NOTHING
};

Numeral numeral_of(uint32_t count) {
    Numeral numeral;
    char digits[sizeof numeral.text];
    int length = snprintf(digits, sizeof digits, "%u", count);
    char *end = numeral.text;
    for (int i = 0; i < length; i++) {
        *end++ = digits[i];
        if (i + 1 < length && (length - i) % 3 == 1) {
            *end++ = ',';
        }
    }
    *end = '\0';
    return numeral;
}

static Numeral describe(const ReedBrushSettings *settings, Adjustment adjustment) {
    Numeral numeral;
    if (adjustment == ADJUST_COLOR) {
        snprintf(numeral.text, sizeof numeral.text, "#%06x", gui_color_of(settings->color) >> 8);
    } else {
        snprintf(numeral.text, sizeof numeral.text, adjustment == ADJUST_SIZE ? "%g m" : "%g",
                 adjustment_value(settings, adjustment));
    }
    return numeral;
}

/// Tests find the value under the label.
static void draw_line(ReedGui *gui, ReedRect line, const char *label, const char *value,
                      ReedGuiColor color) {
    reed_gui_draw_text_in(gui, line, label, REED_GUI_DIM, 0);
    reed_gui_draw_text_in(gui, line, value, color, 1);
    reed_gui_push_scope(gui, label);
    reed_gui_mark(gui, value, line);
    reed_gui_pop_scope(gui);
}

static void draw_count(ReedGui *gui, ReedRect line, const char *label, uint32_t count,
                       uint32_t cap) {
    char text[2 * sizeof(Numeral) + sizeof " of "];
    snprintf(text, sizeof text, cap > 0 ? "%s of %s" : "%s", numeral_of(count).text,
             numeral_of(cap).text);
    draw_line(gui, line, label, text, cap > 0 && count >= cap ? REED_GUI_WARNING : REED_GUI_TEXT);
}

static void draw_title(const Tool *tool, ReedGui *gui, ReedRect line, const OpenLayer *layer) {
    Action action = tool_action(tool, reed_gui_input(gui));
    const char *name = layer ? reed_name_text(layer->placement.name) : "No layer";
    reed_gui_draw_text_in(gui, line, action_titles[action],
                          action == ACTION_ERASE ? REED_GUI_ERROR : REED_GUI_ACCENT, 1);
    reed_gui_mark(gui, action_titles[action], line);

    line.width -= KEY_WIDTH + PADDING;
    reed_gui_push_font(gui, REED_GUI_FONT_BOLD);
    reed_gui_draw_text_in(gui, line, name, REED_GUI_TEXT, 0);
    reed_gui_pop_font(gui);
    reed_gui_mark(gui, name, line);
}

static void draw_setting(const Tool *tool, ReedGui *gui, ReedRect line, Adjustment adjustment) {
    const ReedBrushSettings *settings = &tool->brush->settings;
    const char *key =
        tool->workspace->describe(tool->workspace, adjustables[adjustment].command).shortcut;
    ReedRect key_room = {line.x + line.width - KEY_WIDTH + PADDING, line.y, KEY_WIDTH - PADDING,
                         LINE};
    reed_gui_draw_text_in(gui, key_room, key ? key : "", REED_GUI_DIM, 1);

    line.width -= KEY_WIDTH;
    draw_line(gui, line, adjustables[adjustment].label, describe(settings, adjustment).text,
              tool->adjustment == adjustment ? REED_GUI_ACCENT : REED_GUI_TEXT);
    if (adjustment == ADJUST_COLOR) {
        ReedRect swatch = {line.x + KEY_WIDTH, line.y + 4, SWATCH_WIDTH, LINE - 8};
        reed_gui_draw_rect(gui, swatch, gui_color_of(settings->color) | 0xff, 2, 0);
    }
}

static void draw_card(const Tool *tool, const ReedViewportFrame *frame, const OpenLayer *layer) {
    ReedGui *gui = frame->gui;
    ReedRect card = {frame->rect.x + MARGIN, frame->rect.y + MARGIN, WIDTH,
                     LINE_COUNT * LINE + 2 * PADDING + 3 * REED_GUI_GAP};
    ReedRect line = {card.x + PADDING, card.y + PADDING, WIDTH - 2 * PADDING, LINE};
    const ReedLayer *contents = layer ? layer_contents(layer) : NULL;
    reed_gui_draw_rect(gui, card, BACKDROP, ROUNDING, 0);
    draw_title(tool, gui, line, layer);

    line.y += LINE + REED_GUI_GAP;
    draw_count(gui, line, "Instances", contents ? reed_layer_count(contents) : 0,
               contents ? reed_layer_settings(contents)->cap : 0);
    line.y += LINE;
    draw_count(gui, line, "Under the brush", tool->under.count, tool->brush->settings.area_cap);

    line.y += LINE + REED_GUI_GAP;
    reed_gui_draw_line(gui, (ReedVec2){line.x, line.y}, (ReedVec2){line.x + line.width, line.y},
                       REED_GUI_LINE, 1);
    line.y += REED_GUI_GAP;
    for (Adjustment adjustment = 0; adjustment < ADJUST_NOTHING; adjustment++, line.y += LINE) {
        draw_setting(tool, gui, line, adjustment);
    }
}

/// A line along the bottom of the picture.
static void draw_note(const ReedViewportFrame *frame, const char *text, ReedGuiColor color) {
    ReedRect picture = frame->rect;
    float width = fminf(reed_gui_measure_text(frame->gui, text).x + 4 * PADDING, picture.width);
    ReedRect rect = {picture.x + (picture.width - width) / 2,
                     picture.y + picture.height - REED_GUI_FIELD_HEIGHT - MARGIN, width,
                     REED_GUI_FIELD_HEIGHT};
    reed_gui_draw_rect(frame->gui, rect, BACKDROP, rect.height / 2, 0);
    reed_gui_draw_text_in(frame->gui, rect, text, color, 0.5f);
    reed_gui_mark(frame->gui, text, rect);
}

static void draw_reason(const ReedViewportFrame *frame, const ReedError *reason) {
    char text[sizeof *reason];
    snprintf(text, sizeof text, "%s%s%s", reason->file, *reason->file ? ": " : "", reason->message);
    if (!*reason->file && *text >= 'a' && *text <= 'z') {
        *text = (char)(*text - 'a' + 'A');
    }
    draw_note(frame, text, REED_GUI_WARNING);
}

static void draw_adjustment(const Tool *tool, const ReedViewportFrame *frame) {
    ReedGui *gui = frame->gui;
    const ReedBrushSettings *settings = &tool->brush->settings;
    ReedVec2 pointer = reed_gui_input(gui)->pointer;
    ReedRect tag = {pointer.x + POINTER_GAP, pointer.y + POINTER_GAP / 2, TAG_WIDTH,
                    LINE + 2 * PADDING};
    tag.x = fmaxf(fminf(tag.x, frame->rect.x + frame->rect.width - tag.width), frame->rect.x);
    reed_gui_draw_rect(gui, tag, BACKDROP, ROUNDING, 0);

    ReedRect line = {tag.x + PADDING, tag.y + PADDING / 2, tag.width - 2 * PADDING, LINE};
    reed_gui_push_scope(gui, "adjusting");
    draw_line(gui, line, adjustables[tool->adjustment].label,
              describe(settings, tool->adjustment).text, REED_GUI_TEXT);
    reed_gui_pop_scope(gui);

    ReedRect bar = {line.x, line.y + LINE + 2, line.width, BAR_HEIGHT};
    if (tool->adjustment == ADJUST_COLOR) {
        bar.height *= 2;
        reed_gui_draw_rect(gui, bar, gui_color_of(settings->color), 1, 0);
        draw_note(frame, "Click to pick  ·  Right click to cancel", REED_GUI_TEXT);
        return;
    }

    // The object size has no end, so its bar is half full at 1.
    float value = adjustment_value(settings, tool->adjustment);
    reed_gui_draw_rect(gui, bar, REED_GUI_LINE, 1, 0);
    bar.width *= value / (tool->adjustment == ADJUST_OBJECT_SIZE
                              ? value + 1
                              : adjustment_limit(settings, tool->adjustment));
    reed_gui_draw_rect(gui, bar, REED_GUI_ACCENT, 1, 0);
    draw_note(frame,
              "Move sideways  ·  Shift for fine  ·  Click to accept  ·  Right click to cancel",
              REED_GUI_TEXT);
}

void readout_draw(const Tool *tool, const ReedViewportFrame *frame, const OpenLayer *layer) {
    reed_gui_push_scope(frame->gui, "readout");
    reed_gui_push_font(frame->gui, REED_GUI_FONT_SMALL);
    draw_card(tool, frame, layer);
    reed_gui_pop_font(frame->gui);

    if (tool->adjustment != ADJUST_NOTHING) {
        draw_adjustment(tool, frame);
    } else if (!layer || *tool->note.message) {
        draw_reason(frame, layer ? &tool->note : &tool->fault);
    }
    reed_gui_pop_scope(frame->gui);
}
