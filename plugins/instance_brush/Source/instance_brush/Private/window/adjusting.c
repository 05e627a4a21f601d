// A key starts it, the pointer changes the setting, and a click accepts or cancels.
#include "tool.h"

/// Points of travel that cross a setting's whole range, or multiply an open one by e².
#define TRAVEL 500.0f
#define OPEN_GROWTH 2.0f
#define FINE_SHARE 0.1f

#define LEAST_OBJECT_SIZE 0.01f
#define GREATEST_OBJECT_SIZE 250.0f
#define STEPS_PER_UNIT 100.0f

const Adjustable adjustables[ADJUST_NOTHING] = {
    {"brush_size", "Size", "size"},
    {"brush_density", "Density", "density"},
    {"brush_object_size", "Object size", "object_size"},
    {"brush_noise_weight", "Noise weight", "noise_weight"},
    {"brush_noise_strength", "Noise strength", "noise_strength"},
    {"brush_color", "Colour", "color"},
};

static const ReedField *field_of(Adjustment adjustment) {
    return reed_type_find_field(REED_TYPE(ReedBrushSettings),
                                reed_string(adjustables[adjustment].field));
}

float adjustment_value(const ReedBrushSettings *settings, Adjustment adjustment) {
    return adjustment == ADJUST_DENSITY
               ? (float)settings->density
               : *(const float *)((const char *)settings + field_of(adjustment)->offset);
}

float adjustment_limit(const ReedBrushSettings *settings, Adjustment adjustment) {
    return adjustment == ADJUST_DENSITY       ? (float)settings->density_limit
           : adjustment == ADJUST_OBJECT_SIZE ? GREATEST_OBJECT_SIZE
                                              : (float)field_of(adjustment)->max;
}

void adjustment_begin(Tool *tool, Adjustment adjustment) {
    tool->adjustment = adjustment;
    tool->before = tool->brush->settings;
    tool->exact = adjustment == ADJUST_COLOR ? 0 : adjustment_value(&tool->before, adjustment);
    tool->note = (ReedError){0};
}

void adjustment_end(Tool *tool, bool is_accepted) {
    if (tool->adjustment != ADJUST_NOTHING && !is_accepted) {
        tool->brush->settings = tool->before;
    }
    tool->adjustment = ADJUST_NOTHING;
}

static void slide(Tool *tool, const ReedViewportFrame *frame, float points) {
    ReedBrushSettings *settings = &tool->brush->settings;
    Adjustment adjustment = tool->adjustment;
    float limit = adjustment_limit(settings, adjustment);

    // The ring's edge keeps pace with the pointer.
    if (adjustment == ADJUST_SIZE && tool->has_surface) {
        tool->exact += points * reed_lens_metres_per_pixel(&frame->lens, tool->surface.point);
    } else if (adjustment == ADJUST_OBJECT_SIZE) {
        tool->exact = fmaxf(tool->exact, LEAST_OBJECT_SIZE) * expf(points / TRAVEL * OPEN_GROWTH);
    } else {
        tool->exact += points / TRAVEL * limit;
    }

    tool->exact = REED_CLAMP(tool->exact, 0, limit);
    if (adjustment == ADJUST_DENSITY) {
        settings->density = (uint32_t)lroundf(tool->exact);
    } else {
        *(float *)((char *)settings + field_of(adjustment)->offset) =
            roundf(tool->exact * STEPS_PER_UNIT) / STEPS_PER_UNIT;
    }
}

void adjustment_update(Tool *tool, const ReedViewportFrame *frame) {
    ReedGui *gui = frame->gui;
    const ReedGuiInput *input = reed_gui_input(gui);
    float points = frame->pointer.x - tool->last_pointer.x;
    tool->last_pointer = frame->pointer;

    if (tool->adjustment == ADJUST_COLOR) {
        reed_viewport_color_at(frame, frame->pointer, &tool->brush->settings.color);
    } else if (points != 0) {
        slide(tool, frame, input->shift ? points * FINE_SHARE : points);
    }

    if (input->buttons[REED_MOUSE_LEFT].was_pressed || reed_gui_take_chord(gui, "Return")) {
        adjustment_end(tool, true);
    } else if (input->buttons[REED_MOUSE_RIGHT].was_pressed || reed_gui_take_chord(gui, "Escape")) {
        adjustment_end(tool, false);
    }
}
