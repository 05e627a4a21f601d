#include "shell.h"

#include <reed/clock.h>

#include <stdio.h>

#define STATUS_HEIGHT 26.0f

static void update_panels(Shell *shell) {
    const ReedWorkspace *workspace = &shell->workspace;
    for (uint32_t i = 0; i < workspace->panel_count; i++) {
        const ReedOpenPanel *open = &workspace->panels[i];
        if (open->panel->update) {
            open->panel->update(open->state);
        }
    }
    log_book_update(shell->log);
}

static void update_title(Shell *shell) {
    ReedEditor *editor = shell->workspace.editor;
    ReedName project =
        REED_PROJECT_SETTINGS(reed_editor_project(editor), ReedProjectSettings)->name;

    char title[512];
    snprintf(title, sizeof title, "%s%.200s - %.200s - Reed",
             reed_editor_is_modified(editor) ? "*" : "",
             reed_path_name(document_path(reed_editor_document(editor))), reed_name_text(project));
    if (strcmp(title, reed_text_string(&shell->title).text) != 0) {
        shell->title.length = 0;
        reed_text_add(&shell->title, title);
        reed_window_set_title(shell->workspace.window, title);
    }
}

static void draw(Shell *shell) {
    ReedRect screen = reed_gui_screen(shell->workspace.gui);
    float width = screen.width;
    float bottom = floorf(fmaxf(screen.height - STATUS_HEIGHT, 2 * BAR_HEIGHT));

    menu_bar_draw(shell, (ReedRect){0, 0, ceilf(width), BAR_HEIGHT});
    main_toolbar_draw(shell, (ReedRect){0, BAR_HEIGHT, ceilf(width), BAR_HEIGHT});
    layout_draw(&shell->layout, &shell->workspace,
                (ReedRect){0, 2 * BAR_HEIGHT, ceilf(width), bottom - 2 * BAR_HEIGHT});
    status_bar_draw(shell, (ReedRect){0, bottom, ceilf(width), ceilf(screen.height - bottom)});
}

void frame_run(Shell *shell, double slept) {
    ReedWorkspace *workspace = &shell->workspace;
    double start = reed_clock_thread_seconds();
    reed_gui_set_zoom(workspace->gui, shell->zoom);
    reed_gui_begin_frame(workspace->gui, slept);

    update_panels(shell);
    shell->drawn_revision = reed_editor_revision(workspace->editor);
    shell->drawn_log_revision = shell->log->revision;
    draw(shell);
    keymap_dispatch(&shell->keymap, workspace);
    reed_gui_end_frame(workspace->gui);

    commands_run_pending(shell);
    update_title(shell);
    log_book_update(shell->log);
    if (frame_is_stale(shell)) {
        reed_gui_request_frame(workspace->gui, 0);
    }
    probe_count_frame(&shell->probe, reed_clock_thread_seconds() - start);
}

/// A running game may log in every frame, and the next frame shows that soon enough.
bool frame_is_stale(const Shell *shell) {
    ReedEditor *editor = shell->workspace.editor;
    return shell->drawn_revision != reed_editor_revision(editor) || shell->pending.count > 0 ||
           (shell->drawn_log_revision != shell->log->revision && !reed_editor_running_game(editor));
}

void frame_keep_house(Shell *shell) {
    ReedWorkspace *workspace = &shell->workspace;
    reed_editor_check_files(workspace->editor);

    // Frames update the panels by themselves.
    if (reed_gui_time_to_frame(workspace->gui) > 0) {
        reed_gui_forget_input(workspace->gui);
        update_panels(shell);
    }
    if (frame_is_stale(shell) || shell->drawn_log_revision != shell->log->revision) {
        reed_gui_request_frame(workspace->gui, 0);
    }

    if (shell->remembers_size) {
        uint32_t room[2];
        reed_desktop_sizes(shell->desktop, room, shell->window_size);
    }
    preferences_save(shell);
}
