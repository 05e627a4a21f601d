// The menu bar, the toolbar and the status bar.
#include "shell.h"

#include <stdio.h>

#define PLAYING_COLOR 0x1d3347ffu
#define TRANSPORT_WIDTH 32.0f
#define SEARCH_WIDTH 200.0f
#define COUNT_WIDTH 54.0f

static void begin_bar(ReedGui *gui, const char *name, ReedRect rect, ReedGuiColor color) {
    float padding = floorf((rect.height - REED_GUI_FIELD_HEIGHT) / 2);
    reed_gui_begin_pane(
        gui, name, rect,
        &(ReedGuiRegion){.padding = padding, .background = color, .is_fixed = true});
}

/// What follows `menu` in the command's own: "" when it is directly in it, or null when it is not
/// under it. Every command with a menu is under "".
static const char *path_below(const ReedCommand *command, const char *menu) {
    size_t length = strlen(menu);
    if (!command->menu || strncmp(command->menu, menu, length) != 0) {
        return NULL;
    }

    const char *rest = command->menu + length;
    return length == 0 || !*rest ? rest : *rest == '/' ? rest + 1 : NULL;
}

/// Draws the submenu of `menu` that holds command `index`, if that is the first that it holds.
static void draw_submenu(Shell *shell, const char *menu, uint32_t index) {
    uint32_t count;
    const ReedCommand *commands = reed_editor_commands(shell->workspace.editor, &count);
    const char *rest = path_below(&commands[index], menu);
    int start = (int)(rest - commands[index].menu);

    char path[256];
    snprintf(path, sizeof path, "%.*s", start + (int)strcspn(rest, "/"), commands[index].menu);
    for (uint32_t i = 0; i < index; i++) {
        if (path_below(&commands[i], path)) {
            return;
        }
    }

    if (strlen(path) > (size_t)start && reed_gui_begin_menu(shell->workspace.gui, path + start)) {
        menu_fill(shell, path);
        reed_gui_end_menu(shell->workspace.gui);
    }
}

void menu_fill(Shell *shell, const char *menu) {
    uint32_t count;
    const ReedCommand *commands = reed_editor_commands(shell->workspace.editor, &count);
    bool has_items = false;
    for (uint32_t i = 0; i < count; i++) {
        const char *rest = path_below(&commands[i], menu);
        if (rest && *rest) {
            draw_submenu(shell, menu, i);
        } else if (rest) {
            if (commands[i].starts_group && has_items) {
                reed_gui_separator(shell->workspace.gui);
            }
            reed_workspace_menu_item(&shell->workspace, commands[i].name);
        }
        has_items |= rest != NULL;
    }
}

void menu_bar_draw(Shell *shell, ReedRect rect) {
    ReedGui *gui = shell->workspace.gui;
    begin_bar(gui, "menu", rect, REED_GUI_BACKDROP);

    // Menus come in the order of their first commands, but Window is last, as everywhere.
    uint32_t count;
    const ReedCommand *commands = reed_editor_commands(shell->workspace.editor, &count);
    for (int is_window = 0; is_window < 2; is_window++) {
        for (uint32_t i = 0; i < count; i++) {
            if (commands[i].menu && *commands[i].menu &&
                (path_below(&commands[i], "Window") != NULL) == is_window) {
                draw_submenu(shell, "", i);
            }
        }
    }

    dialogs_draw(shell);
    palette_draw(shell);
    reed_gui_end_pane(gui);
}

static ReedIcon icon_of(ReedDocumentKind kind) {
    return kind == REED_DOCUMENT_PREFAB ? REED_ICON_PREFAB : REED_ICON_SCENE;
}

static void list_documents(ReedWorkspace *workspace) {
    uint32_t count;
    ReedDocument *const *documents = reed_editor_documents(workspace->editor, &count);
    ReedDocument *chosen = NULL;
    for (uint32_t i = 0; i < count; i++) {
        ReedDocumentInfo info = reed_document_info(documents[i]);
        ReedGuiMenuItem item = {document_path(documents[i]), info.is_modified ? "unsaved" : NULL,
                                icon_of(info.kind),
                                documents[i] == reed_editor_document(workspace->editor)};
        if (info.kind <= REED_DOCUMENT_PREFAB && reed_gui_menu_item(workspace->gui, &item)) {
            chosen = documents[i];
        }
    }
    if (chosen) {
        reed_editor_show(workspace->editor, chosen);
    }

    reed_gui_separator(workspace->gui);
    reed_workspace_menu_item(workspace, "new_scene");
    reed_workspace_menu_item(workspace, "open");
    reed_workspace_menu_item(workspace, "close");
}

/// Those are saved with the scene, and some, as a layer of grass is, are seen as part of it.
static bool has_unsaved_assets(const ReedEditor *editor) {
    uint32_t count;
    ReedDocument *const *documents = reed_editor_documents(editor, &count);
    for (uint32_t i = 0; i < count; i++) {
        ReedDocumentInfo info = reed_document_info(documents[i]);
        if (info.kind == REED_DOCUMENT_CUSTOM && info.is_modified) {
            return true;
        }
    }
    return false;
}

static void draw_document(ReedWorkspace *workspace) {
    ReedGui *gui = workspace->gui;
    const ReedDocument *document = reed_editor_document(workspace->editor);
    ReedDocumentInfo info = reed_document_info(document);
    if (info.came_from) {
        reed_workspace_tool(workspace, "go_back", REED_ICON_LEFT);
        reed_gui_same_line(gui);
    }

    char label[128];
    snprintf(label, sizeof label, "%.100s%s", reed_path_name(document_path(document)),
             info.is_modified || has_unsaved_assets(workspace->editor) ? " *" : "");
    ReedGuiButton button = {label, "The scenes and prefabs that are open", icon_of(info.kind),
                            info.kind == REED_DOCUMENT_PREFAB ? REED_GUI_PREFAB : REED_GUI_DIM,
                            .is_flat = true};
    if (reed_gui_button(gui, "document", &button)) {
        reed_gui_open_popup(gui, "documents");
    }
    if (reed_gui_begin_popup(gui, "documents", 0)) {
        list_documents(workspace);
        reed_gui_end_popup(gui);
    }
}

static void draw_transport(ReedWorkspace *workspace, ReedRect bar) {
    static const char *const commands[] = {"play", "pause", "step", "stop"};
    static const ReedIcon icons[] = {REED_ICON_PLAY, REED_ICON_PAUSE, REED_ICON_STEP,
                                     REED_ICON_STOP};
    ReedGui *gui = workspace->gui;
    reed_gui_same_line(gui);

    size_t count = REED_COUNT(commands);
    float width = (float)count * TRANSPORT_WIDTH;
    ReedRect room = reed_gui_room(gui);
    ReedRect face = {fmaxf(room.x, floorf((bar.width - width) / 2)), room.y, width,
                     REED_GUI_FIELD_HEIGHT};
    reed_gui_draw_rect(gui, face, REED_GUI_SURFACE, REED_GUI_GAP, 0);
    for (size_t i = 0; i < count; i++) {
        float x = face.x + (float)i * TRANSPORT_WIDTH + (TRANSPORT_WIDTH - face.height) / 2;
        reed_gui_move_to(gui, (ReedVec2){x, face.y});
        reed_workspace_tool(workspace, commands[i], icons[i]);
    }
}

static void draw_search(ReedWorkspace *workspace) {
    ReedGui *gui = workspace->gui;
    reed_gui_same_line(gui);
    if (reed_gui_room(gui).width < SEARCH_WIDTH + TRANSPORT_WIDTH) {
        return;
    }

    reed_gui_align_right(gui, SEARCH_WIDTH);
    ReedGuiButton button = {"Search commands", workspace->describe(workspace, "palette").shortcut,
                            REED_ICON_SEARCH,  REED_GUI_DIM,
                            SEARCH_WIDTH,      .is_flat = true};
    ReedRect room = reed_gui_room(gui);
    room.height = REED_GUI_FIELD_HEIGHT;
    reed_gui_draw_rect(gui, room, REED_GUI_SURFACE, REED_GUI_GAP, 0);
    if (reed_gui_button(gui, "commands", &button)) {
        reed_workspace_run(workspace, "palette");
    }
}

void main_toolbar_draw(Shell *shell, ReedRect rect) {
    ReedWorkspace *workspace = &shell->workspace;
    ReedGui *gui = workspace->gui;
    begin_bar(gui, "toolbar", rect,
              reed_editor_running_game(workspace->editor) ? PLAYING_COLOR : REED_GUI_BACKDROP);

    reed_workspace_tool(workspace, "save", REED_ICON_SAVE);
    reed_gui_same_line(gui);
    reed_workspace_tool(workspace, "undo", REED_ICON_UNDO);
    reed_gui_same_line(gui);
    reed_workspace_tool(workspace, "redo", REED_ICON_REDO);
    reed_gui_divider(gui);
    draw_document(workspace);

    for (uint32_t i = 0; i < workspace->panel_count; i++) {
        const ReedOpenPanel *open = &workspace->panels[i];
        if (open->panel->draw_toolbar) {
            reed_gui_divider(gui);
            reed_gui_push_scope(gui, open->panel->name);
            open->panel->draw_toolbar(open->state, gui);
            reed_gui_pop_scope(gui);
        }
    }

    draw_transport(workspace, rect);
    draw_search(workspace);
    reed_gui_end_pane(gui);
}

static void describe_scene(ReedEditor *editor, char *text, size_t size) {
    ReedGame *game = reed_editor_running_game(editor);
    if (game) {
        snprintf(text, size, "Playing: changes to the game are not kept");
        return;
    }

    uint32_t selected;
    reed_editor_selection(editor, &selected);
    uint32_t count = reed_document_info(reed_editor_document(editor)).entity_count;
    int length = snprintf(text, size, "%u %s", count, count == 1 ? "entity" : "entities");
    if (selected > 0) {
        snprintf(text + length, size - (size_t)length, ", %u selected", selected);
    }
}

static void draw_last_message(Shell *shell, ReedRect rect) {
    ReedGui *gui = shell->workspace.gui;
    if (reed_gui_area(gui, "message", rect)) {
        reed_workspace_show(&shell->workspace, console_panel.name);
    }

    const LogLines *lines = &shell->log->lines;
    uint32_t count = lines->count;
    while (count > 1 && lines->items[count - 1].continues) {
        count--;
    }

    // Plain messages, such as of progress, would stand here long after they stopped being true.
    LineKind kind = count > 0 ? lines->items[count - 1].kind : LINE_MESSAGE;
    if (kind == LINE_WARNING || kind == LINE_ERROR) {
        const LogLine *line = &lines->items[count - 1];
        reed_gui_draw_text_in(gui, rect, line->text, line_style(line->kind).color, 0);
    }
}

static void draw_count(Shell *shell, LineKind kind, const char *name) {
    ReedGui *gui = shell->workspace.gui;
    uint32_t count = shell->log->counts[kind];
    char label[16];
    snprintf(label, sizeof label, "%u", REED_MIN(count, 999));

    ReedGuiButton button = {label,
                            "Show the console",
                            line_style(kind).icon,
                            count > 0 ? line_style(kind).color : REED_GUI_FAINT,
                            COUNT_WIDTH,
                            .is_flat = true};
    if (reed_gui_button(gui, name, &button)) {
        reed_workspace_show(&shell->workspace, console_panel.name);
    }
}

void status_bar_draw(Shell *shell, ReedRect rect) {
    ReedGui *gui = shell->workspace.gui;
    begin_bar(gui, "status", rect, REED_GUI_BACKDROP);
    reed_gui_push_font(gui, REED_GUI_FONT_SMALL);

    char scene[96];
    describe_scene(shell->workspace.editor, scene, sizeof scene);
    float right = reed_gui_measure_text(gui, scene).x + 2 * COUNT_WIDTH + 5 * REED_GUI_GAP;

    ReedRect room = reed_gui_room(gui);
    float margin = 2 * REED_GUI_GAP;
    draw_last_message(shell,
                      (ReedRect){room.x + margin, room.y, fmaxf(room.width - right - 3 * margin, 0),
                                 REED_GUI_FIELD_HEIGHT});

    reed_gui_align_right(gui, right);
    reed_gui_label(gui, scene, REED_GUI_DIM);
    reed_gui_divider(gui);
    draw_count(shell, LINE_WARNING, "warnings");
    reed_gui_align_right(gui, COUNT_WIDTH);
    draw_count(shell, LINE_ERROR, "errors");

    reed_gui_pop_font(gui);
    reed_gui_end_pane(gui);
}
