#include "arithmetic.h"
#include "internal.h"

#include <reed/number.h>

#define POINTS_ACROSS_RANGE 200
#define USUAL_SPEED 0.02
#define INTEGER_SPEED 0.1
#define FINE_FACTOR 0.1
#define MOST_DECIMALS 3

static bool has_range(const ReedGuiNumber *options) {
    return options->min < options->max && isfinite(options->max - options->min);
}

static double limit(double value, const ReedGuiNumber *options) {
    value = options->is_integer ? round(value) : value;
    return options->min < options->max ? REED_CLAMP(value, options->min, options->max) : value;
}

/// Most values come from floats, whose digits would otherwise run on.
static ReedNumberText exact_text(double value) {
    if (!isfinite(value)) {
        return (ReedNumberText){"\u221e"};
    }
    bool is_float = (float)value == value && value != round(value);
    return is_float ? reed_number_format_float((float)value) : reed_number_format(value + 0.0);
}

/// Small values keep their digits, unless they are too small to be more than rounding errors.
static ReedNumberText short_text(double value, int decimals) {
    double rounded = round(value * pow(10, decimals)) / pow(10, decimals);
    return exact_text(fabs(value) < 1e-5 || fabs(value) >= 0.01 ? rounded : value);
}

static double speed_of(const ReedGuiNumber *options) {
    if (options->speed > 0) {
        return options->speed;
    }
    if (has_range(options)) {
        return fmin((options->max - options->min) / POINTS_ACROSS_RANGE, 1);
    }
    return options->is_integer ? INTEGER_SPEED : USUAL_SPEED;
}

static ReedGuiEdit drag(ReedGui *gui, Item item, double *value, const ReedGuiNumber *options) {
    Numbers *numbers = &gui->numbers;
    bool has_dragged = gui->input.buttons[REED_MOUSE_LEFT].has_dragged;
    if (item.was_pressed) {
        numbers->before_drag = numbers->unrounded = *value;
    }
    if (!item.is_held || !has_dragged) {
        return (ReedGuiEdit){.finished = item.was_released && has_dragged};
    }

    if (input_take_escape(gui)) {
        item_release();
        *value = numbers->before_drag;
        return (ReedGuiEdit){.changed = true, .finished = true, .cancelled = true};
    }
    if (gui->input.motion.x == 0) {
        return (ReedGuiEdit){0};
    }

    // Dragged values land on round decimals, no finer than the speed calls for.
    double speed = speed_of(options) * (gui->input.shift ? FINE_FACTOR : 1);
    double steps = pow(10, -fmin(floor(log10(speed)), 0));
    ReedGuiNumber unrounded = {options->min, options->max};
    numbers->unrounded = limit(numbers->unrounded + gui->input.motion.x * speed, &unrounded);

    double before = *value;
    *value = limit(round(numbers->unrounded * steps) / steps, options);
    return (ReedGuiEdit){.changed = *value != before};
}

static void draw_value(ReedGui *gui, ReedRect inside, double value, const ReedGuiNumber *options) {
    if (has_range(options) && !options->is_mixed) {
        double part = (limit(value, options) - options->min) / (options->max - options->min);
        ReedRect bar = {inside.x, inside.y + inside.height - 3, inside.width * (float)part, 2};
        reed_gui_draw_rect(gui, bar, reed_gui_fade(REED_GUI_ACCENT, 0.6f), 0, 0);
    }

    if (options->is_mixed) {
        reed_gui_draw_text_in(gui, inside, "\u2014", REED_GUI_DIM, 0);
        return;
    }

    inside.width += FIELD_PADDING - 1;
    ReedNumberText text = short_text(value, MOST_DECIMALS);
    for (int decimals = MOST_DECIMALS - 1;
         decimals > 0 && reed_gui_measure_text(gui, text.text).x > inside.width; decimals--) {
        text = short_text(value, decimals);
    }

    reed_gui_draw_text_in(gui, inside, text.text, REED_GUI_TEXT, 0);
    rect_cut(&inside, reed_gui_measure_text(gui, text.text).x + 2);
    if (reed_gui_measure_text(gui, options->unit).x <= inside.width) {
        reed_gui_draw_text_in(gui, inside, options->unit, REED_GUI_FAINT, 0);
    }
}

static void start_typing(Numbers *numbers, uint32_t id, double value, bool is_mixed) {
    Typing spare = numbers->left;
    numbers->left = numbers->typing;
    numbers->typing = (Typing){id, spare.text};
    numbers->typing.text.length = 0;
    numbers->clicked = 0;
    reed_text_add(&numbers->typing.text, is_mixed ? "" : exact_text(value).text);
}

static ReedGuiEdit finish_typing(Typing *typing, ReedGuiEdit edit, double *value,
                                 const ReedGuiNumber *options) {
    typing->id = 0;
    edit.finished = true;
    edit.changed = typing->is_edited && !edit.cancelled &&
                   arithmetic_evaluate(reed_text_string(&typing->text).text, value);
    if (edit.changed) {
        *value = limit(*value, options);
    }
    return edit;
}

static ReedGuiEdit type(ReedGui *gui, ReedRect rect, bool starts, double *value,
                        const ReedGuiNumber *options) {
    Typing *typing = &gui->numbers.typing;
    field_draw(gui, rect, NULL, false);
    ReedGuiEdit edit = item_edit_text(gui, typing->id, rect, FIELD_PADDING, &typing->text,
                                      &(ReedGuiTextField){.takes_focus = starts});
    typing->is_edited |= edit.changed;

    if (reed_gui_last_widget(gui).is_active) {
        return (ReedGuiEdit){0};
    }
    return finish_typing(typing, edit, value, options);
}

static ReedGuiEdit show(ReedGui *gui, uint32_t id, ReedRect rect, double *value,
                        const ReedGuiNumber *options) {
    item_place(rect.width, rect.height);
    Item item = item_add(id, rect, ITEM_TAB_STOP);
    ReedGuiEdit edit = drag(gui, item, value, options);
    if (item.was_clicked && !edit.finished) {
        gui->numbers.clicked = id;
    }
    if (item.is_hovered || item.is_held) {
        reed_gui_set_cursor(gui, REED_CURSOR_RESIZE_ACROSS);
    }
    if (!item.is_visible) {
        return edit;
    }

    ReedRect inside = field_draw(gui, rect, NULL, item.is_hovered || item.is_held);
    if (options->prefix) {
        float width = reed_gui_measure_text(gui, options->prefix).x + REED_GUI_GAP;
        reed_gui_draw_text_in(gui, rect_cut(&inside, width), options->prefix,
                              color_or(options->prefix_color, REED_GUI_DIM), 0);
    }
    draw_value(gui, inside, *value, options);
    return edit;
}

ReedGuiEdit reed_gui_number(ReedGui *gui, const char *id, double *value,
                            const ReedGuiNumber *options) {
    static const ReedGuiNumber usual;
    options = options ? options : &usual;

    Numbers *numbers = &gui->numbers;
    uint32_t field = item_id(id);
    ReedRect rect = reed_gui_room(gui);
    rect.width = item_field_width();
    rect.height = REED_GUI_FIELD_HEIGHT;

    bool starts = numbers->clicked == field || item_was_tabbed_to(field);
    if (starts) {
        start_typing(numbers, field, *value, options->is_mixed);
        numbers->left.id = numbers->left.id == field ? 0 : numbers->left.id;
    }

    ReedGuiEdit edit = numbers->typing.id == field ? type(gui, rect, starts, value, options)
                                                   : show(gui, field, rect, value, options);
    if (numbers->left.id == field) {
        edit = finish_typing(&numbers->left, (ReedGuiEdit){0}, value, options);
    }
    if (gui->keeps_marks) {
        marks_add(gui, id, rect,
                  options->is_mixed ? "mixed" : short_text(*value, MOST_DECIMALS).text);
    }
    return edit;
}
