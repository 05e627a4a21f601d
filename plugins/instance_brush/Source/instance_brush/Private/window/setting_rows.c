// The brush's own settings, and its profiles.
#include "panel.h"

#include <reed/physics.h>

#include <stdio.h>

#define SETTINGS REED_TYPE(ReedBrushSettings)

static const char *doc_of(const char *field) {
    return reed_type_find_field(SETTINGS, reed_string(field))->doc;
}

static void list_profiles(BrushPanel *panel) {
    ReedGui *gui = panel->gui;
    ReedError error;
    if (reed_gui_popup_is_new(gui)) {
        panel->names.count = panel->text.length = 0;
        reed_brush_profiles(panel->editor, &panel->names);
        reed_text_append(&panel->text, reed_name_string(panel->profile));
    }

    if (reed_gui_menu_item(gui, &(ReedGuiMenuItem){"Defaults", .icon = REED_ICON_RESET})) {
        reed_brush_reset(panel->editor);
        panel->profile = (ReedName){0};
    }
    REED_ARRAY_EACH(name, &panel->names) {
        ReedGuiMenuItem item = {reed_name_text(*name), .is_checked = name->id == panel->profile.id};
        if (reed_gui_menu_item(gui, &item)) {
            reed_brush_load_profile(panel->editor, item.label, &error)
                ? (void)(panel->profile = *name)
                : panel_report(&error);
        }
    }

    reed_gui_separator(gui);
    if (reed_gui_text_field(gui, "save_as", &panel->text,
                            &(ReedGuiTextField){"Save as…", REED_ICON_SAVE})
            .entered) {
        const char *name = reed_text_string(&panel->text).text;
        reed_brush_save_profile(panel->editor, name, &error)
            ? (void)(panel->profile = reed_name(name))
            : panel_report(&error);
        reed_gui_close_popup(gui);
    }
}

static void offer_shape(ReedGui *gui, const char *name, ReedName *shape) {
    bool is_chosen = reed_string_like(reed_name_string(*shape), name);
    if (reed_gui_menu_item(gui, &(ReedGuiMenuItem){name, .is_checked = is_chosen})) {
        *shape = reed_name(name);
    }
}

static void draw_shape(BrushPanel *panel, ReedBrushSettings *settings) {
    ReedGui *gui = panel->gui;
    row_label(gui, "shape", doc_of("shape"));
    if (reed_gui_begin_choice(gui, "shape", reed_name_text(settings->shape))) {
        REED_SERVICE_EACH(ReedBrushShape, shape, panel->workspace->host, REED_BRUSH_SHAPE_SERVICE) {
            offer_shape(gui, shape->name, &settings->shape);
        }
        offer_shape(gui, IMAGE_SHAPE, &settings->shape);
        reed_gui_end_popup(gui);
    }

    if (reed_string_like(reed_name_string(settings->shape), IMAGE_SHAPE)) {
        row_field(panel, SETTINGS, settings, "mask", NULL);
    }
    if (!reed_string_like(reed_name_string(settings->shape), "circle")) {
        row_field(panel, SETTINGS, settings, "angle", NULL);
    }
}

void setting_rows_draw_brush(BrushPanel *panel) {
    static const char *const dab_fields[] = {"size", "density", "area_cap", "interval", NULL};
    static const char *const look_fields[] = {"object_size",    "color",      "noise_weight",
                                              "noise_strength", "noise_size", NULL};
    ReedGui *gui = panel->gui;
    ReedBrushSettings *settings = &panel->tool->brush->settings;
    if (!rows_begin(gui, "brush_settings")) {
        return;
    }

    row_label(gui, "profile", "Settings that are kept under a name, in " REED_BRUSH_FOLDER "/.");
    if (reed_gui_begin_choice(gui, "profile",
                              panel->profile.id != 0 ? reed_name_text(panel->profile) : "None")) {
        list_profiles(panel);
        reed_gui_end_popup(gui);
    }

    if (panel->tool->action == ACTION_FILL) {
        row_field(panel, SETTINGS, settings, "fill_density", NULL);
    } else {
        draw_shape(panel, settings);
        row_fields(panel, SETTINGS, settings, dab_fields);
    }
    row_fields(panel, SETTINGS, settings, look_fields);
    rows_end(gui);
}

static uint32_t find_name(const ReedName *names, uint32_t count, ReedName name) {
    uint32_t place = 0;
    while (place < count && names[place].id != name.id) {
        place++;
    }
    return place;
}

/// Those in the mask, and those that the scene's colliders are on.
static void gather_ray_layers(BrushPanel *panel, const ReedName *mask, uint32_t count) {
    ReedWorld *world = reed_game_world(reed_editor_preview(panel->editor));
    const ReedColumn *colliders = REED_COLUMN(world, ReedCollider);
    panel->names.count = 0;
    REED_ARRAY_APPEND(&panel->names, mask, count);
    reed_name_array_include(&panel->names, reed_name("default"));
    REED_BITSET_EACH(index, &colliders->present) {
        const ReedCollider *collider = reed_column_get_active(colliders, index);
        if (collider && !collider->trigger) {
            reed_name_array_include(&panel->names, collider->layer);
        }
    }
}

static void list_ray_layers(BrushPanel *panel, ReedList *list) {
    uint32_t count;
    const ReedName *mask = reed_list_items(*list, sizeof *mask, &count);
    if (reed_gui_popup_is_new(panel->gui)) {
        gather_ray_layers(panel, mask, count);
    }

    if (reed_gui_menu_item(panel->gui,
                           &(ReedGuiMenuItem){"Every layer", .is_checked = count == 0})) {
        *list = (ReedList){0};
    }
    REED_ARRAY_EACH(name, &panel->names) {
        uint32_t place = find_name(mask, count, *name);
        ReedGuiMenuItem item = {reed_name_text(*name), .is_checked = place < count,
                                .stays_open = true};
        if (reed_gui_menu_item(panel->gui, &item)) {
            ReedNameArray changed = {0};
            REED_ARRAY_APPEND(&changed, mask, count);
            place < count ? REED_ARRAY_REMOVE_SWAP(&changed, place)
                          : REED_ARRAY_PUSH(&changed, *name);
            *list = reed_list_intern(changed.items, sizeof *mask, changed.count);
            REED_ARRAY_FREE(&changed);
        }
    }
}

static void draw_ray_layers(BrushPanel *panel, ReedList *list) {
    uint32_t count;
    const ReedName *mask = reed_list_items(*list, sizeof *mask, &count);
    char shown[256];
    snprintf(shown, sizeof shown, count > 1 ? "%s and %u more" : "%s",
             count > 0 ? reed_name_text(mask[0]) : "Every layer", count - 1);

    row_label(panel->gui, "ray_layers", doc_of("ray_layers"));
    if (reed_gui_begin_choice(panel->gui, "ray_layers", shown)) {
        list_ray_layers(panel, list);
        reed_gui_end_popup(panel->gui);
    }
}

void setting_rows_draw_rays(BrushPanel *panel) {
    static const char *const fields[] = {"normal_height", "projection", "density_limit",
                                         "seed",          "ring_color", NULL};
    ReedBrushSettings *settings = &panel->tool->brush->settings;
    if (!rows_begin(panel->gui, "ray_settings")) {
        return;
    }

    row_field(panel, SETTINGS, settings, "surfaces", NULL);
    if (settings->surfaces != REED_BRUSH_SURFACES_MESHES) {
        draw_ray_layers(panel, &settings->ray_layers);
    }
    row_fields(panel, SETTINGS, settings, fields);
    settings->density = REED_MIN(settings->density, settings->density_limit);
    rows_end(panel->gui);
}
