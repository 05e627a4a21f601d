#include "internal.h"

#include <reed/clock.h>
#include <reed/library.h>

#define FONT_SIZE_LIMIT REED_MIB(64)

/// A slow frame counts for no more than this between two clicks, so that they still make a double.
#define BUSY_SECONDS_LIMIT 0.03

static bool read_fonts(ReedGui *gui, ReedError *error) {
    static const char *const names[FONT_FILE_FALLBACKS] = {
        "IBMPlexSans-Regular.ttf", "IBMPlexSans-SemiBold.ttf", "SourceCodePro-Regular.ttf"};

    ReedPath folder = reed_path_installed("fonts");
    for (size_t i = 0; i < REED_COUNT(names); i++) {
        ReedPath file = reed_path_join(folder.text, names[i]);
        if (!reed_file_read(file.text, FONT_SIZE_LIMIT, &gui->font_files[i], error)) {
            return false;
        }
    }

    for (uint32_t i = 0; i < FALLBACK_LIMIT && reed_desktop_fallback_font(i); i++) {
        reed_file_read(reed_desktop_fallback_font(i), FONT_SIZE_LIMIT,
                       &gui->font_files[FONT_FILE_FALLBACKS + i], NULL);
    }
    return imgui_create(gui) || reed_error_set(error, folder.text, "a font is damaged");
}

ReedGui *reed_gui_create(const ReedGuiDesc *desc, ReedError *error) {
    ReedGui *gui = REED_NEW(ReedGui);
    gui->window = desc->window;
    gui->desktop = desc->desktop;
    gui->gpu = desc->gpu;
    gui->keeps_marks = desc->keeps_marks;
    gui->zoom = 1;
    gui->scale = reed_desktop_scale(gui->desktop);
    gui->time = gui->wanted_time = reed_clock_seconds();
    gui->input.pointer = (ReedVec2){-1, -1};

    // Tables and popups find their sizes in their first frames.
    gui->quiet_frames = 2;

    if (!read_fonts(gui, error)) {
        reed_gui_destroy(gui);
        return NULL;
    }
    painter_create(&gui->painter, gui->gpu);
    return gui;
}

void reed_gui_destroy(ReedGui *gui) {
    painter_destroy(&gui->painter, gui->gpu);
    imgui_destroy(gui);
    for (size_t i = 0; i < FONT_FILE_COUNT; i++) {
        reed_free(gui->font_files[i].data);
    }

    ReedText *texts[] = {
        &gui->dropped_files,     &gui->drag.text, &gui->drag.label, &gui->numbers.typing.text,
        &gui->numbers.left.text, &gui->scope,     &gui->marks};
    for (size_t i = 0; i < REED_COUNT(texts); i++) {
        reed_text_free(texts[i]);
    }

    reed_free(gui->clipboard);
    reed_map_free(&gui->icons);
    REED_ARRAY_FREE(&gui->queue);
    REED_ARRAY_FREE(&gui->scope_lengths);
    REED_ARRAY_FREE(&gui->picture.vertices);
    REED_ARRAY_FREE(&gui->picture.indices);
    REED_ARRAY_FREE(&gui->picture.batches);
    reed_free(gui);
}

void reed_gui_set_zoom(ReedGui *gui, float zoom) {
    gui->zoom = zoom;
}

float reed_gui_scale(const ReedGui *gui) {
    return gui->scale;
}

ReedRect reed_gui_screen(const ReedGui *gui) {
    return (ReedRect){0, 0, gui->size.x, gui->size.y};
}

void reed_gui_request_frame(ReedGui *gui, double seconds) {
    gui->wanted_time = fmin(gui->wanted_time, reed_clock_seconds() + seconds);
}

double reed_gui_time_to_frame(const ReedGui *gui) {
    return reed_gui_is_busy(gui) ? 0 : fmax(gui->wanted_time - reed_clock_seconds(), 0);
}

static void measure_window(ReedGui *gui) {
    gui->scale = reed_desktop_scale(gui->desktop) * gui->zoom;

    // A minimised window keeps its layout.
    uint32_t width, height;
    reed_window_size(gui->window, &width, &height);
    if (width > 0 && height > 0) {
        gui->size = (ReedVec2){(float)width / gui->scale, (float)height / gui->scale};
    }
}

void reed_gui_begin_frame(ReedGui *gui, double slept) {
    reed_gui_forget_input(gui);
    double now = reed_clock_seconds();
    gui->input.seconds = fmax(now - gui->time - slept, 0);
    gui->time = now;
    gui->wanted_time = INFINITY;
    gui->frame = (Frame){0};
    gui->marks.length = 0;
    gui->picture.is_current = false;

    measure_window(gui);
    input_begin_frame(gui);
    imgui_begin_frame(gui, slept + fmin(gui->input.seconds, BUSY_SECONDS_LIMIT));
}

void reed_gui_end_frame(ReedGui *gui) {
    if (gui->drag.kind && gui->drag.label.length > 0 && !gui->drag.is_dropped) {
        tooltip_show(gui, gui->drag.label.text);
    }
    if (!gui->frame.has_tooltip) {
        gui->resting_on = (ReedRect){0};
    }

    imgui_end_frame(gui);
    input_end_frame(gui);
}
