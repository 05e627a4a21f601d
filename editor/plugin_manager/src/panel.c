// The Plugins panel: a card for each plugin.
#include "manager.h"

#include <reed/clock.h>

#define PLUGIN_ICON \
    "R3.5 5.5 12.5 9.5 M6 5.5 6 2 M10 5.5 10 2 M5.5 9.5 6.5 12 9.5 12 10.5 9.5 M8 12 8 15"
#define ICON_SIDE 56.0f
#define MARGIN 10.0f
#define SWITCH_WIDTH 84.0f

/// Descriptors are read again for a frame that comes this long after they last were.
#define FRESH_SECONDS 0.5

typedef struct PluginsPanel {
    ReedWorkspace *workspace;
    ReedPluginStatuses plugins;
    uint64_t revision; ///< The editor's, and the time, when those were listed.
    double listed_at;

    PluginIcons icons;
    ReedText search, line;
} PluginsPanel;

static void *create(ReedWorkspace *workspace) {
    PluginsPanel *panel = REED_NEW(PluginsPanel);
    panel->workspace = workspace;
    return panel;
}

static void destroy(void *state) {
    PluginsPanel *panel = state;
    plugin_icons_free(&panel->icons, panel->workspace->gpu);
    REED_ARRAY_FREE(&panel->plugins);
    reed_text_free(&panel->search);
    reed_text_free(&panel->line);
    reed_free(panel);
}

static void refresh(PluginsPanel *panel) {
    ReedEditor *editor = panel->workspace->editor;
    bool is_stale = panel->revision != reed_editor_revision(editor) ||
                    reed_clock_seconds() > panel->listed_at + FRESH_SECONDS;
    if (is_stale && !reed_editor_is_in_transaction(editor)) {
        reed_editor_list_plugins(editor, &panel->plugins);
        panel->revision = reed_editor_revision(editor);
        panel->listed_at = reed_clock_seconds();
    }
}

static ReedText *new_line(PluginsPanel *panel) {
    panel->line.length = 0;
    return &panel->line;
}

static void draw_note(ReedGui *gui, const char *id, ReedIcon icon, const char *text,
                      ReedGuiColor color) {
    reed_gui_icon(gui, icon, color);
    reed_gui_mark(gui, id, reed_gui_last_widget(gui).rect);
    reed_gui_same_line(gui);

    // The first line stands level with the icon.
    ReedRect room = reed_gui_room(gui);
    float slack = REED_GUI_FIELD_HEIGHT - reed_gui_measure_text(gui, "X").y;
    reed_gui_move_to(gui, (ReedVec2){room.x, room.y + floorf(slack / 2)});
    reed_gui_paragraph(gui, text, color);
}

static void draw_icon(PluginsPanel *panel, ReedGui *gui, const ReedPluginStatus *plugin) {
    ReedRect room = reed_gui_room(gui);
    ReedRect rect = {room.x + REED_GUI_GAP, room.y + REED_GUI_GAP, ICON_SIDE, ICON_SIDE};
    ReedTexture texture;
    if (plugin_icons_get(&panel->icons, panel->workspace->gpu, plugin->folder, &texture)) {
        reed_gui_draw_image(gui, rect, texture);
        reed_gui_mark(gui, "icon", rect);
    } else {
        reed_gui_draw_rect(gui, rect, REED_GUI_RAISED, MARGIN, 0);
        reed_gui_draw_icon(gui, (ReedVec2){rect.x + ICON_SIDE / 2, rect.y + ICON_SIDE / 2},
                           2 * REED_GUI_ICON_SIZE, PLUGIN_ICON, REED_GUI_DIM);
    }

    if (!plugin->enabled) {
        reed_gui_draw_rect(gui, rect, reed_gui_fade(REED_GUI_SURFACE, 0.6f), 0, 0);
    }
    reed_gui_space(gui, ICON_SIDE, ICON_SIDE + 2 * REED_GUI_GAP);
}

static void draw_heading(PluginsPanel *panel, ReedGui *gui, const ReedPluginStatus *plugin) {
    reed_gui_push_font(gui, REED_GUI_FONT_BOLD);
    reed_gui_label(gui, reed_name_text(plugin->title), plugin->enabled ? 0 : REED_GUI_DIM);
    reed_gui_pop_font(gui);
    reed_gui_tooltip(gui, reed_name_text(plugin->folder));

    ReedText *facts = new_line(panel);
    reed_text_format(facts, " %s%s%s%s%s", reed_name_text(plugin->version),
                     plugin->version.id ? "  \u00b7  " : "", reed_name_text(plugin->author),
                     plugin->author.id ? "  \u00b7  " : "",
                     plugin->built_in ? "Engine" : "Project");
    reed_gui_same_line(gui);
    reed_gui_label(gui, facts->text, REED_GUI_DIM);
}

static void draw_details(PluginsPanel *panel, ReedGui *gui, const ReedPluginStatus *plugin) {
    const struct {
        const char *label;
        ReedName text;
    } details[] = {{"Category", plugin->category},
                   {"Author", plugin->author_url},
                   {"Documentation", plugin->docs_url},
                   {"Marketplace", plugin->marketplace_url},
                   {"Support", plugin->support_url}};

    for (size_t i = 0; i < REED_COUNT(details); i++) {
        if (details[i].text.id) {
            ReedText *line = new_line(panel);
            reed_text_format(line, "%s: %s", details[i].label, reed_name_text(details[i].text));
            reed_gui_paragraph(gui, line->text, REED_GUI_DIM);
            reed_gui_mark(gui, line->text, reed_gui_last_widget(gui).rect);
        }
    }
}

static void draw_modules(PluginsPanel *panel, ReedGui *gui, const ReedPluginStatus *plugin) {
    uint32_t count;
    const ReedModuleStatus *modules = reed_list_items(plugin->modules, sizeof *modules, &count);
    for (uint32_t i = 0; i < count; i++) {
        const ReedModuleStatus *module = &modules[i];
        ReedText *line = new_line(panel);
        reed_text_format(line, "%s  \u00b7  %s  \u00b7  %s", reed_name_text(module->name),
                         reed_name_text(module->type), reed_name_text(module->phase));

        bool is_expected = plugin->loaded && !plugin->left_out.id;
        bool is_missing = is_expected && (module->left_out.id || !module->loaded);
        if (is_missing && module->left_out.id) {
            reed_text_format(line, "  \u00b7  Left out: %s", reed_name_text(module->left_out));
        } else if (is_missing) {
            reed_text_add(line, "  \u00b7  Not loaded: it is new, or the Console says why");
        }
        draw_note(gui, reed_name_text(module->name), REED_ICON_COMPONENT, line->text,
                  is_missing ? REED_GUI_WARNING : REED_GUI_DIM);
    }
}

static void draw_state(PluginsPanel *panel, ReedGui *gui, const ReedPluginStatus *plugin) {
    if (plugin->left_out.id) {
        ReedText *line = new_line(panel);
        reed_text_format(line, "Left out: %s.", reed_name_text(plugin->left_out));
        draw_note(gui, "left out", plugin->enabled ? REED_ICON_ERROR : REED_ICON_INFO, line->text,
                  plugin->enabled ? REED_GUI_ERROR : REED_GUI_DIM);
    }
    if (!plugin->needs_restart) {
        return;
    }

    const ReedDocument *settings =
        reed_editor_open_file(panel->workspace->editor, REED_PROJECT_FILE, NULL);
    bool is_unsaved = settings && reed_document_info(settings).is_modified;
    ReedText *line = new_line(panel);
    reed_text_format(line, "%s until the editor starts again.%s",
                     plugin->loaded ? "It stays loaded" : "It is not loaded",
                     is_unsaved ? " Save " REED_PROJECT_FILE " first." : "");
    draw_note(gui, "restart", REED_ICON_RESET, line->text, REED_GUI_WARNING);
}

static void draw_switch(PluginsPanel *panel, ReedGui *gui, const ReedPluginStatus *plugin) {
    ReedError error;
    bool enabled = plugin->enabled;
    if (reed_gui_checkbox(gui, "enabled", "Enabled", &enabled, false).changed &&
        !reed_editor_enable_plugin(panel->workspace->editor, reed_name_text(plugin->name), enabled,
                                   &error)) {
        reed_log_error(REED_LOG_ERROR, "plugin", &error);
    }
}

static void draw_card(PluginsPanel *panel, ReedGui *gui, const ReedPluginStatus *plugin) {
    static const ReedGuiColumn columns[] = {
        {.width = ICON_SIDE + MARGIN}, {.weight = 1}, {.width = SWITCH_WIDTH}};
    reed_gui_push_scope(gui, reed_name_text(plugin->name));
    if (reed_gui_begin_table(gui, "card", columns, REED_COUNT(columns))) {
        reed_gui_next_cell(gui);
        draw_icon(panel, gui, plugin);

        reed_gui_next_cell(gui);
        draw_heading(panel, gui, plugin);
        if (plugin->description.id) {
            reed_gui_paragraph(gui, reed_name_text(plugin->description),
                               plugin->enabled ? 0 : REED_GUI_DIM);
        }
        draw_details(panel, gui, plugin);
        draw_state(panel, gui, plugin);
        draw_modules(panel, gui, plugin);

        reed_gui_next_cell(gui);
        draw_switch(panel, gui, plugin);
        reed_gui_end_table(gui);
    }
    reed_gui_separator(gui);
    reed_gui_pop_scope(gui);
}

static bool is_sought(PluginsPanel *panel, const ReedPluginStatus *plugin) {
    ReedText *words = new_line(panel);
    reed_text_format(words, "%s %s %s %s", reed_name_text(plugin->name),
                     reed_name_text(plugin->title), reed_name_text(plugin->category),
                     reed_name_text(plugin->description));
    return reed_gui_matches(reed_text_string(&panel->search).text, words->text);
}

/// The commands are the module generator's, which may be turned off.
static void draw_bar(PluginsPanel *panel, ReedGui *gui) {
    static const char *const commands[] = {"new_plugin", "new_module"};
    for (size_t i = 0; i < REED_COUNT(commands); i++) {
        const ReedCommand *command =
            reed_editor_find_command(panel->workspace->editor, commands[i]);
        if (!command) {
            continue;
        }
        if (reed_gui_button(gui, command->name,
                            &(ReedGuiButton){command->title, .icon = REED_ICON_ADD})) {
            reed_workspace_run(panel->workspace, command->name);
        }
        reed_gui_same_line(gui);
    }
    reed_gui_search_field(gui, "search", &panel->search);
}

static void draw(void *state, ReedGui *gui) {
    PluginsPanel *panel = state;
    refresh(panel);
    draw_bar(panel, gui);

    bool is_empty = true;
    reed_gui_begin_region(gui, "list", &(ReedGuiRegion){.padding = REED_GUI_GAP});
    REED_ARRAY_EACH(plugin, &panel->plugins) {
        if (is_sought(panel, plugin)) {
            draw_card(panel, gui, plugin);
            is_empty = false;
        }
    }
    if (is_empty) {
        reed_gui_placeholder(gui, PLUGIN_ICON, "No plugin matches");
    }
    reed_gui_end_region(gui);
}

const ReedPanel plugin_manager_panel = {.name = "plugins",
                                        .title = "Plugins",
                                        .icon = PLUGIN_ICON,
                                        .area = REED_AREA_CENTER,
                                        .starts_hidden = true,
                                        .create = create,
                                        .draw = draw,
                                        .destroy = destroy};
