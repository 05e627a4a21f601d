#include "panel.h"

#define MEMORY_FILE ".reed/brush.json"

static const ReedIcon action_icons[ACTION_COUNT] = {
    BRUSH_ICON,
    "P2 9.5 8.5 3 13.5 8 8.5 13 5.5 13 M5 6.5 10 11.5 M8.5 13.5 14 13.5",
    "P2 8.5 7.5 3 12 7.5 6.5 13 M2.5 8.5 11 8.5 M7.5 3 6 1.5 O13.3 12 1 F",
    "A8 9.5 4 4 -35 215 M4.7 7.2 8 2 11.3 7.2 A8 9.5 2 2 10 80",
    REED_ICON_SCALE,
    "M8.5 2 8.5 10 M5.5 7 8.5 10 11.5 7 M2 13.5 5 12.5 11 13.8 14 12.8",
};

static uint64_t hash_settings(const ReedBrushSettings *settings) {
    return reed_type_hash(REED_TYPE(ReedBrushSettings), settings, 0);
}

static void *create(ReedWorkspace *workspace) {
    Brush *brush = brush_of(workspace->editor);
    BrushPanel *panel = REED_NEW(BrushPanel);
    *panel = (BrushPanel){workspace, workspace->editor, workspace->gui, brush->tool};
    brush->tool->workspace = workspace;

    // Only a window remembers the settings, so that a script always starts from the defaults.
    ReedBrushSettings defaults = settings_default();
    if (hash_settings(&brush->settings) == hash_settings(&defaults)) {
        settings_load(brush, MEMORY_FILE, NULL);
    }
    panel->kept_hash = hash_settings(&brush->settings);
    return panel;
}

/// Nothing of value is lost if this fails, as it does in a project that is read-only.
static void remember_settings(BrushPanel *panel) {
    const Brush *brush = panel->tool->brush;
    uint64_t hash = hash_settings(&brush->settings);
    if (hash != panel->kept_hash) {
        settings_save(brush, MEMORY_FILE, NULL);
        panel->kept_hash = hash;
    }
}

static void update(void *state) {
    BrushPanel *panel = state;
    layers_show(panel->tool->brush);

    // A panel that is hidden in the middle of an edit would never see that end.
    if (!panel->was_drawn && reed_gui_input(panel->gui)->event_count > 0) {
        layer_rows_finish_edit(panel, true);
    }
    panel->was_drawn &= reed_gui_input(panel->gui)->event_count == 0;

    if (!reed_gui_input(panel->gui)->buttons[REED_MOUSE_LEFT].is_down &&
        panel->tool->adjustment == ADJUST_NOTHING) {
        remember_settings(panel);
    }
}

static void draw(void *state, ReedGui *gui) {
    BrushPanel *panel = state;
    panel->was_drawn = true;
    ReedRect room = reed_gui_room(gui);
    reed_gui_begin_region(gui, "contents", &(ReedGuiRegion){.padding = 2 * REED_GUI_GAP});

    for (size_t i = 0; i < ACTION_COUNT; i++) {
        reed_workspace_tool(panel->workspace, action_commands[i], action_icons[i]);
        reed_gui_same_line(gui);
    }
    layer_rows_draw_list(panel);

    if (reed_gui_header(gui, "settings", BRUSH_ICON, "Brush")) {
        setting_rows_draw_brush(panel);
    }
    if (reed_gui_header(gui, "modifiers", REED_ICON_STATES, "Modifiers")) {
        modifier_rows_draw(panel);
    }
    if (reed_gui_header(gui, "rays", REED_ICON_COLLIDER, "Rays")) {
        setting_rows_draw_rays(panel);
    }
    layer_rows_draw_settings(panel);

    layer_rows_take_drops(panel, room);
    reed_gui_end_region(gui);
}

static void destroy(void *state) {
    BrushPanel *panel = state;
    remember_settings(panel);
    REED_ARRAY_FREE(&panel->names);
    REED_ARRAY_FREE(&panel->files);
    reed_text_free(&panel->text);
    reed_free(panel);
}

const ReedPanel brush_panel = {
    .name = BRUSH,
    .title = "Brush",
    .icon = BRUSH_ICON,
    .area = REED_AREA_RIGHT,
    .is_bare = true,
    .create = create,
    .update = update,
    .draw = draw,
    .destroy = destroy,
};
