// The row of tools above the picture.
#include "panel.h"

#include <inttypes.h>
#include <stdio.h>

#define TOOLBAR_PADDING 3.0f
#define POPUP_WIDTH 200.0f

static void tool(Panel *panel, const char *command, ReedIcon icon) {
    reed_workspace_tool(panel->workspace, command, icon);
    reed_gui_same_line(panel->frame.gui);
}

static void edit_setting(Panel *panel, const char *name, const char *label, const char *unit) {
    const ReedField *field = reed_type_find_field(REED_TYPE(ViewportSettings), reed_string(name));
    float *setting = (float *)((char *)&panel->viewport->settings + field->offset);
    double value = *setting;

    ReedGuiNumber options = {field->min, INFINITY, .prefix = label, .unit = unit};
    if (reed_gui_number(panel->frame.gui, name, &value, &options).changed) {
        *setting = (float)REED_CLAMP(value, field->min, field->max);
    }
}

static void draw_steps(Panel *panel) {
    ReedGui *gui = panel->frame.gui;
    if (reed_gui_tool(gui, "steps", REED_ICON_DOWN, "Steps for snapping", false)) {
        reed_gui_open_popup(gui, "snapping");
    }
    reed_gui_same_line(gui);

    if (reed_gui_begin_popup(gui, "snapping", POPUP_WIDTH)) {
        reed_gui_label(gui, "Snap in steps of", REED_GUI_DIM);
        edit_setting(panel, "move_step", "Move", "m");
        edit_setting(panel, "rotate_step", "Rotate", "°");
        edit_setting(panel, "scale_step", "Scale", "×");
        reed_gui_end_popup(gui);
    }
}

static void draw_debug_menu(Panel *panel) {
    ReedGui *gui = panel->frame.gui;
    bool is_any_on = false;
    for (size_t i = 0; i < REED_DEBUG_VIEW_COUNT; i++) {
        is_any_on |= panel->viewport->debug_views[i];
    }

    if (reed_gui_tool(gui, "debug", REED_ICON_DEBUG, "Debug drawing", is_any_on)) {
        reed_gui_open_popup(gui, "debug views");
    }
    reed_gui_same_line(gui);

    if (reed_gui_begin_popup(gui, "debug views", POPUP_WIDTH)) {
        uint32_t count;
        const ReedCommand *commands = reed_editor_commands(panel->viewport->editor, &count);
        for (uint32_t i = 0; i < count; i++) {
            if (commands[i].menu && strcmp(commands[i].menu, "Debug") == 0) {
                reed_workspace_menu_item(panel->workspace, commands[i].name);
            }
        }
        reed_gui_end_popup(gui);
    }
}

/// Beside the tools, where it covers nothing of the game.
static void draw_play_state(const Panel *panel) {
    const Viewport *viewport = panel->viewport;
    const Play *play = &viewport->play;
    ReedGui *gui = panel->frame.gui;
    const ReedGame *game = reed_editor_running_game(viewport->editor);
    if (!game) {
        return;
    }

    char paused[64];
    snprintf(paused, sizeof paused, "Paused at tick %" PRIu64,
             reed_world_tick_count(reed_game_world(game)));
    const char *text = play->is_paused              ? paused
                       : play->uses_editor_camera   ? "Seen from the editor's camera"
                       : !play->has_input           ? "Click to control the game"
                       : panel->devices.is_captured ? "Shift+Esc frees the mouse"
                                                    : "Shift+Esc frees the keyboard";

    ReedRect room = reed_gui_room(gui);
    room = (ReedRect){room.x, room.y, room.width - REED_GUI_GAP, REED_GUI_FIELD_HEIGHT};
    reed_gui_draw_text_in(gui, room, text, play->has_input ? REED_GUI_SUCCESS : REED_GUI_WARNING,
                          1);
    reed_gui_mark(gui, text, room);
}

void toolbar_draw(Panel *panel) {
    ReedGui *gui = panel->frame.gui;
    Viewport *viewport = panel->viewport;
    ReedRect room = reed_gui_room(gui);
    float height = REED_GUI_FIELD_HEIGHT + 2 * TOOLBAR_PADDING;
    reed_gui_begin_region(gui, "tools",
                          &(ReedGuiRegion){{0, height}, TOOLBAR_PADDING, .is_fixed = true});

    tool(panel, "select_tool", REED_ICON_SELECT);
    tool(panel, "move_tool", REED_ICON_MOVE);
    tool(panel, "rotate_tool", REED_ICON_ROTATE);
    tool(panel, "scale_tool", REED_ICON_SCALE);
    REED_ARRAY_EACH(added, &viewport->tools) {
        tool(panel, (*added)->name, (*added)->icon);
    }

    reed_gui_divider(gui);
    tool(panel, "local_axes", *viewport_is_local(viewport) ? REED_ICON_LOCAL : REED_ICON_WORLD);
    tool(panel, "snap", REED_ICON_SNAP);
    draw_steps(panel);

    reed_gui_divider(gui);
    tool(panel, "frame_selection", REED_ICON_FRAME);
    tool(panel, "editor_camera", REED_ICON_CAMERA);

    reed_gui_divider(gui);
    tool(panel, "show_grid", REED_ICON_GRID);
    tool(panel, "show_icons", REED_ICON_LIGHT);
    tool(panel, "show_game_ui", REED_ICON_INTERFACE);
    tool(panel, "preview_everything", REED_ICON_PARTICLES);
    draw_debug_menu(panel);
    draw_play_state(panel);

    reed_gui_end_region(gui);
    reed_gui_move_to(gui, (ReedVec2){room.x, room.y + height});
}
