// What buttons, toggles and sliders do, however the player works them.
#include "internal.h"

#include <reed/number.h>

/// In ems.
#define KNOB_SIZE 1.1f

/// Keys take a slider that has no step from end to end in so many presses.
#define SMOOTH_STEP_COUNT 20

void notify(ReedUi *ui, ReedEntity entity, Happening happening) {
    // A change is told with the value as it then is, so a paste needs only one.
    Notice last = ui->notices.count > 0 ? ui->notices.items[ui->notices.count - 1] : (Notice){0};
    bool is_repeat =
        happening == CHANGE && last.happening == CHANGE && reed_entity_equal(last.entity, entity);
    if (!is_repeat && (!reed_entity_is_null(entity) || happening == LANGUAGE_CHANGED)) {
        REED_ARRAY_PUSH(&ui->notices, (Notice){entity, happening});
    }
}

void control_hold(ReedUi *ui, const Element *element, Grip grip) {
    Interaction *state = &ui->state;
    if (state->grip == GRIP_POINTER || state->grip == GRIP_KEY) {
        notify(ui, state->pressed, RELEASE);
    }

    state->pressed = element ? element->entity : REED_NO_ENTITY;
    state->grip = element ? grip : NO_GRIP;
    if (state->grip == GRIP_POINTER || state->grip == GRIP_KEY) {
        notify(ui, state->pressed, PRESS);
    }
}

void control_click(ReedUi *ui, Element *element) {
    if (element->kind == KIND_TOGGLE) {
        ReedUiToggle *toggle = reed_column_write(ui->columns[PART_TOGGLE], element->entity);
        toggle->on = !toggle->on;
        element->knob_lag = 1 - element->knob_lag;
        ui->is_animating = true;
        notify(ui, element->entity, CHANGE);
    } else if (element->kind == KIND_DROPDOWN) {
        list_open(ui, element);
    }
    notify(ui, element->entity, CLICK);
}

Box slider_knob(const Element *element, float fraction) {
    Box content = content_box(element);
    float size = element->font_size * KNOB_SIZE;
    float x = content.start[X] + size / 2 + (content.size[X] - size) * fraction;
    return box_around((ReedVec2){x, box_middle(content, Y)}, size, size);
}

/// The number that was meant: 0.05, and not the float nearest to it, whose error would add up.
static double as_written(float number) {
    double written = number;
    if (isfinite(number)) {
        reed_number_parse(reed_string(reed_number_format_float(number).text), &written);
    }
    return written;
}

static void set_slider(ReedUi *ui, const Element *element, double value) {
    const ReedUiSlider *slider = element->slider;
    double low = fmin(slider->min, slider->max);
    double high = fmax(slider->min, slider->max);

    // The far end can be reached even when it lies between steps.
    if (slider->step > 0 && value > low && value < high) {
        double start = as_written(slider->min);
        double step = as_written(slider->step);
        value = start + round((value - start) / step) * step;
    }
    float chosen = (float)fmin(fmax(value, low), high);

    if (chosen != slider->value) {
        ReedUiSlider *written = reed_column_write(ui->columns[PART_SLIDER], element->entity);
        written->value = chosen;
        notify(ui, element->entity, CHANGE);
    }
}

void slider_drag(ReedUi *ui, const Element *element, float x) {
    const ReedUiSlider *slider = element->slider;
    float fraction = fraction_between(x, box_middle(slider_knob(element, 0), X),
                                      box_middle(slider_knob(element, 1), X));
    set_slider(ui, element, slider->min + ((double)slider->max - slider->min) * fraction);
}

void slider_step(ReedUi *ui, const Element *element, float steps) {
    const ReedUiSlider *slider = element->slider;
    double range = (double)slider->max - slider->min;
    double step = slider->step > 0 ? copysign(slider->step, range) : range / SMOOTH_STEP_COUNT;
    set_slider(ui, element, slider->value + step * steps);
}
