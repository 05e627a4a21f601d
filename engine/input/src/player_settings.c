#include "settings_internal.h"

#include <reed/clock.h>

/// Saving waits for the disk, which a slider that is being dragged must not do every frame.
#define REST_SECONDS 0.5

static const ReedField *display_field(const char *name) {
    return reed_type_find_field(REED_TYPE(ReedWindowSettings), reed_string(name));
}

static uint32_t field_bit(const ReedField *field) {
    return 1u << (field - REED_TYPE(ReedWindowSettings)->fields);
}

void settings_choose_field(ReedPlayerSettings *settings, const ReedField *field) {
    settings->chosen_fields |= field_bit(field);
    settings->revision++;
}

/// Goes up with every change, to the bindings too.
static uint64_t revision_of(const ReedPlayerSettings *settings) {
    return settings->revision + settings->input->chosen_revision;
}

static void forget_render(ReedPlayerSettings *settings) {
    if (settings->render) {
        reed_type_initialize(settings->render_type, settings->render);
    }
}

ReedPlayerSettings *reed_settings_open(const ReedProject *project, ReedInput *input,
                                       const char *save_folder) {
    ReedPlayerSettings *settings = REED_NEW(ReedPlayerSettings);
    settings->input = input;
    settings->title = REED_PROJECT_SETTINGS(project, ReedProjectSettings)->name;
    settings->path = reed_path_join(save_folder, REED_SETTINGS_FILE);
    settings->display = *REED_PROJECT_SETTINGS(project, ReedWindowSettings);
    settings->project_display = settings->display;
    settings->render_type = reed_project_section(project, "render");
    settings->render = settings->render_type ? reed_allocate(settings->render_type->size) : NULL;
    forget_render(settings);
    settings_file_load(settings);

    settings->applied = settings->display;
    settings->applied_exclusive = reed_settings_window(settings).exclusive;
    settings->saved_revision = settings->seen_revision = revision_of(settings);
    input->devices.window_size = reed_settings_resolution(settings);
    return settings;
}

bool reed_settings_reload(ReedPlayerSettings *settings, const ReedProject *project) {
    const ReedType *type = REED_TYPE(ReedWindowSettings);
    const ReedWindowSettings *window = REED_PROJECT_SETTINGS(project, ReedWindowSettings);
    if (reed_type_equal(type, window, &settings->project_display)) {
        return false;
    }

    settings->project_display = *window;
    for (const ReedField *field = type->fields; field < type->fields + type->field_count; field++) {
        if (!(settings->chosen_fields & field_bit(field))) {
            memcpy((char *)&settings->display + field->offset, (const char *)window + field->offset,
                   field->size);
        }
    }
    return true;
}

void reed_settings_snapshot(ReedPlayerSettings *settings, ReedSnapshot *snapshot) {
    REED_SNAPSHOT(snapshot, settings->display);
    REED_SNAPSHOT(snapshot, settings->project_display);
    REED_SNAPSHOT(snapshot, settings->chosen_fields);
    reed_snapshot_bytes(snapshot, settings->render,
                        settings->render ? settings->render_type->size : 0);
    game_values_snapshot(settings, snapshot);
}

void reed_settings_close(ReedPlayerSettings *settings) {
    reed_settings_save(settings);
    game_values_forget(settings);
    reed_free(settings->render);
    reed_free(settings);
}

void reed_settings_save(ReedPlayerSettings *settings) {
    if (settings->saved_revision != revision_of(settings) && settings_file_write(settings)) {
        settings->saved_revision = revision_of(settings);
    }
}

void reed_settings_reset(ReedPlayerSettings *settings) {
    settings->display = settings->project_display;
    settings->chosen_fields = 0;
    forget_render(settings);
    game_values_forget(settings);
    reed_input_reset_bindings(settings->input);
}

ReedWindowDesc reed_settings_window(const ReedPlayerSettings *settings) {
    return (ReedWindowDesc){
        .title = reed_name_text(settings->title),
        .width = settings->display.width,
        .height = settings->display.height,
        .fullscreen = settings->display.fullscreen,
        .exclusive = settings->chosen_fields & field_bit(display_field("width")),
        .gamepads = true,
    };
}

const ReedWindowSettings *reed_settings_display(const ReedPlayerSettings *settings) {
    return &settings->display;
}

const void *reed_settings_render(const ReedPlayerSettings *settings) {
    return settings->render;
}

void reed_settings_set_render(ReedPlayerSettings *settings, const void *layer) {
    REED_ASSERT(settings->render);
    settings->revision += !reed_type_equal(settings->render_type, settings->render, layer);
    memcpy(settings->render, layer, settings->render_type->size);
}

/// A save that fails is tried again after the next change, and at the end.
static void save_when_rested(ReedPlayerSettings *settings) {
    if (settings->seen_revision != revision_of(settings)) {
        settings->seen_revision = revision_of(settings);
        settings->save_at = reed_clock_seconds() + REST_SECONDS;
    } else if (settings->save_at != 0 && reed_clock_seconds() >= settings->save_at) {
        settings->save_at = 0;
        reed_settings_save(settings);
    }
}

bool reed_settings_apply(ReedPlayerSettings *settings, ReedWindow *window) {
    save_when_rested(settings);

    const ReedWindowSettings *now = &settings->display;
    const ReedWindowSettings *before = &settings->applied;
    ReedWindowDesc desc = reed_settings_window(settings);
    bool mode_changed = now->width != before->width || now->height != before->height ||
                        now->fullscreen != before->fullscreen ||
                        desc.exclusive != settings->applied_exclusive;
    bool pace_changed = now->vsync != before->vsync || now->frame_cap != before->frame_cap;
    if (mode_changed && window) {
        reed_window_set_mode(window, &desc);
    }

    settings->applied = *now;
    settings->applied_exclusive = desc.exclusive;
    return mode_changed || pace_changed;
}

/// Sets a field of the display. Setting it every tick to what it is changes nothing.
static void choose(ReedPlayerSettings *settings, const char *name, const void *value) {
    const ReedField *field = display_field(name);
    void *place = (char *)&settings->display + field->offset;
    if (!(settings->chosen_fields & field_bit(field)) || !reed_field_equal(field, place, value)) {
        memcpy(place, value, field->size);
        settings_choose_field(settings, field);
    }
}

bool reed_settings_fullscreen(const ReedPlayerSettings *settings) {
    return settings->display.fullscreen;
}

void reed_settings_set_fullscreen(ReedPlayerSettings *settings, bool fullscreen) {
    choose(settings, "fullscreen", &fullscreen);
}

ReedVec2 reed_settings_resolution(const ReedPlayerSettings *settings) {
    return (ReedVec2){(float)settings->display.width, (float)settings->display.height};
}

static uint32_t whole_pixels(float size) {
    return (uint32_t)lroundf(REED_CLAMP(size, 1, REED_WINDOW_SIZE_LIMIT));
}

void reed_settings_set_resolution(ReedPlayerSettings *settings, ReedVec2 resolution) {
    choose(settings, "width", &(uint32_t){whole_pixels(resolution.x)});
    choose(settings, "height", &(uint32_t){whole_pixels(resolution.y)});
}

bool reed_settings_vsync(const ReedPlayerSettings *settings) {
    return settings->display.vsync;
}

void reed_settings_set_vsync(ReedPlayerSettings *settings, bool vsync) {
    choose(settings, "vsync", &vsync);
}

uint32_t reed_settings_frame_cap(const ReedPlayerSettings *settings) {
    return settings->display.frame_cap;
}

void reed_settings_set_frame_cap(ReedPlayerSettings *settings, uint32_t frame_cap) {
    choose(settings, "frame_cap", &(uint32_t){REED_MIN(frame_cap, REED_FRAME_CAP_LIMIT)});
}
