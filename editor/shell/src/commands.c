#include "shell.h"

#include <stdio.h>

#define ZOOM_STEP 0.25f

static bool quit(ReedEditor *editor, void *user, const char *argument, ReedError *error) {
    (void)argument, (void)error;
    Shell *shell = user;
    if (reed_editor_is_modified(editor)) {
        dialogs_ask(&shell->dialogs, QUESTION_QUIT);
    } else {
        shell->is_closing = true;
    }
    return true;
}

static bool open_palette(ReedEditor *editor, void *user, const char *argument, ReedError *error) {
    (void)editor, (void)argument, (void)error;
    ((Shell *)user)->palette.is_wanted = true;
    return true;
}

static bool maximize(ReedEditor *editor, void *user, const char *argument, ReedError *error) {
    (void)editor, (void)argument, (void)error;
    Layout *layout = &((Shell *)user)->layout;
    layout->maximized = layout->maximized.id ? (ReedName){0} : layout->focused;
    return true;
}

static bool is_maximized(ReedEditor *editor, void *user) {
    (void)editor;
    return ((Shell *)user)->layout.maximized.id != 0;
}

static bool reset_layout(ReedEditor *editor, void *user, const char *argument, ReedError *error) {
    (void)editor, (void)argument, (void)error;
    Shell *shell = user;
    layout_reset(&shell->layout);
    layout_attach(&shell->layout, &shell->workspace);
    return true;
}

static bool set_zoom(Shell *shell, float zoom) {
    shell->zoom = REED_CLAMP(zoom, LEAST_ZOOM, MOST_ZOOM);
    return true;
}

static bool zoom_in(ReedEditor *editor, void *user, const char *argument, ReedError *error) {
    (void)editor, (void)argument, (void)error;
    return set_zoom(user, ((Shell *)user)->zoom + ZOOM_STEP);
}

static bool zoom_out(ReedEditor *editor, void *user, const char *argument, ReedError *error) {
    (void)editor, (void)argument, (void)error;
    return set_zoom(user, ((Shell *)user)->zoom - ZOOM_STEP);
}

static bool reset_zoom(ReedEditor *editor, void *user, const char *argument, ReedError *error) {
    (void)editor, (void)argument, (void)error;
    return set_zoom(user, 1);
}

static Tab *tab_of(const PanelCommand *command) {
    return layout_find(&command->shell->layout, command->panel);
}

/// A panel that is behind another comes to the front; only one that is in sight is hidden.
static bool toggle_panel(ReedEditor *editor, void *user, const char *argument, ReedError *error) {
    (void)editor, (void)argument, (void)error;
    Layout *layout = &((PanelCommand *)user)->shell->layout;
    Tab *tab = tab_of(user);
    if (layout_front(layout, tab->slot) == tab) {
        tab->is_hidden = true;
    } else {
        layout_show(layout, tab);
        layout->to_focus = tab->name;
    }
    return true;
}

static bool panel_is_shown(ReedEditor *editor, void *user) {
    (void)editor;
    return !tab_of(user)->is_hidden;
}

static void add_panel_commands(Shell *shell) {
    const ReedWorkspace *workspace = &shell->workspace;
    reed_free(shell->panel_commands);
    shell->panel_commands = REED_NEW_ARRAY(PanelCommand, workspace->panel_count);
    for (uint32_t i = 0; i < workspace->panel_count; i++) {
        const ReedPanel *panel = workspace->panels[i].panel;
        char name[128];
        snprintf(name, sizeof name, "toggle_%s", panel->name);

        shell->panel_commands[i] = (PanelCommand){shell, reed_name(panel->name)};
        ReedCommand command = {reed_name_text(reed_name(name)),
                               panel->title,
                               "Window",
                               .run = toggle_panel,
                               .is_checked = panel_is_shown,
                               .user = &shell->panel_commands[i]};
        reed_editor_add_command(workspace->editor, &command);
    }
}

static void queue(ReedWorkspace *workspace, const char *name) {
    ReedName command = reed_name(name);
    REED_ARRAY_PUSH(&shell_of(workspace)->pending, command);
    reed_gui_request_frame(workspace->gui, 0);
}

/// Undo and redo say what they would do.
static const char *title_of(Shell *shell, const ReedCommand *command) {
    ReedEditor *editor = shell->workspace.editor;
    const char *step = strcmp(command->name, "undo") == 0   ? reed_editor_undo_name(editor)
                       : strcmp(command->name, "redo") == 0 ? reed_editor_redo_name(editor)
                                                            : NULL;
    snprintf(shell->command_title, sizeof shell->command_title, "%s%s%s%s", command->title,
             step ? " " : "", step ? step : "", command->argument ? "\u2026" : "");
    return shell->command_title;
}

static ReedGuiMenuItem describe(ReedWorkspace *workspace, const char *name) {
    const ReedCommand *command = reed_editor_find_command(workspace->editor, name);
    if (!command) {
        return (ReedGuiMenuItem){.is_disabled = true};
    }

    const char *key = keymap_key(&shell_of(workspace)->keymap, command);
    return (ReedGuiMenuItem){
        .label = title_of(shell_of(workspace), command),
        .shortcut = *key ? key : NULL,
        .is_checked = command->is_checked && command->is_checked(workspace->editor, command->user),
        .is_disabled = !reed_editor_can_run(workspace->editor, command),
    };
}

static void write_clipboard(void *user, const char *text) {
    (void)user;
    reed_clipboard_set(text);
}

static void read_clipboard(void *user, ReedText *text) {
    (void)user;
    char *contents = reed_clipboard_get();
    reed_text_add(text, contents);
    reed_free(contents);
}

void commands_install(Shell *shell) {
    static const ReedCommand commands[] = {
        {"quit", "Quit", "File", "Ctrl+Q", quit, .starts_group = true},
        {"palette", "Commands and Keys", "Window", "Ctrl+Shift+P", open_palette,
         .starts_group = true},
        {"maximize", "Maximize Panel", "Window", "Ctrl+Space", maximize, .is_checked = is_maximized,
         .starts_group = true},
        {"reset_layout", "Reset Layout", "Window", NULL, reset_layout},
        {"zoom_in", "Larger Interface", "Window", "Ctrl+=", zoom_in, .starts_group = true},
        {"zoom_out", "Smaller Interface", "Window", "Ctrl+-", zoom_out},
        {"reset_zoom", "Usual Interface Size", "Window", "Ctrl+0", reset_zoom},
    };

    ReedWorkspace *workspace = &shell->workspace;
    workspace->run = queue;
    workspace->describe = describe;
    reed_editor_set_clipboard(workspace->editor,
                              &(ReedEditorClipboard){NULL, write_clipboard, read_clipboard});

    add_panel_commands(shell);
    offered_dialogs_install(&shell->dialogs.offered, workspace);
    for (size_t i = 0; i < REED_COUNT(commands); i++) {
        ReedCommand command = commands[i];
        command.user = shell;
        reed_editor_add_command(workspace->editor, &command);
    }
}

static bool saves_documents(const char *name) {
    return strcmp(name, "save") == 0 || strcmp(name, "save_as") == 0 ||
           strcmp(name, "save_all") == 0;
}

bool commands_run(Shell *shell, const char *name, const char *argument) {
    ReedError error;
    if (reed_editor_run(shell->workspace.editor, name, argument, &error)) {
        return true;
    }

    // What the user went through a dialog for, or counts on, must not fail in a corner.
    reed_log_error(REED_LOG_ERROR, "editor", &error);
    if (saves_documents(name) || argument) {
        const ReedCommand *command = reed_editor_find_command(shell->workspace.editor, name);
        dialogs_report(&shell->dialogs, saves_documents(name) ? "Could not save" : command->title,
                       &error, saves_documents(name));
    }
    return false;
}

static bool needs_path(const ReedDocument *document) {
    ReedDocumentInfo info = reed_document_info(document);
    return !info.path.id || info.is_read_only;
}

bool commands_save_all(Shell *shell) {
    ReedEditor *editor = shell->workspace.editor;
    uint32_t count;
    ReedDocument *const *documents = reed_editor_documents(editor, &count);
    for (uint32_t i = 0; i < count; i++) {
        if (reed_document_info(documents[i]).is_modified && needs_path(documents[i])) {
            reed_editor_show(editor, documents[i]);
            dialogs_pick_file(&shell->dialogs, editor, "save_as");
            return false;
        }
    }
    return !reed_editor_is_modified(editor) || commands_run(shell, "save_all", NULL);
}

bool commands_save(Shell *shell) {
    if (needs_path(reed_editor_document(shell->workspace.editor))) {
        dialogs_pick_file(&shell->dialogs, shell->workspace.editor, "save_as");
        return false;
    }
    return commands_run(shell, "save", NULL);
}

/// Some commands need something of the user first.
static void start(Shell *shell, const char *name) {
    ReedEditor *editor = shell->workspace.editor;
    const ReedCommand *command = reed_editor_find_command(editor, name);
    if (!command || !reed_editor_can_run(editor, command)) {
        return;
    }

    if (strcmp(name, "save") == 0) {
        commands_save(shell);
    } else if (strcmp(name, "save_all") == 0) {
        commands_save_all(shell);
    } else if (strcmp(name, "close") == 0 &&
               reed_document_info(reed_editor_document(editor)).is_modified) {
        dialogs_ask(&shell->dialogs, QUESTION_CLOSE);
    } else if (command->argument != REED_ARGUMENT_NONE) {
        dialogs_pick_file(&shell->dialogs, editor, name);
    } else {
        commands_run(shell, name, NULL);
    }
}

void commands_run_pending(Shell *shell) {
    ReedGui *gui = shell->workspace.gui;
    if (shell->pending.count == 0) {
        return;
    }

    // What is being typed is written first, so that Ctrl+S saves it.
    if (reed_gui_finish_typing(gui)) {
        return;
    }

    for (uint32_t i = 0; i < shell->pending.count; i++) {
        start(shell, reed_name_text(shell->pending.items[i]));
    }
    shell->pending.count = 0;
    reed_gui_request_frame(gui, 0);
}
