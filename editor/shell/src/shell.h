/// The state of the editor's window, which the files of this module share.
#pragma once

#include "dialogs.h"
#include "keymap.h"
#include "layout.h"
#include "log_book.h"
#include "palette.h"
#include "probe.h"

#include <reed/editor.h>
#include <reed/gpu_commands.h>
#include <reed/gui_frame.h>
#include <reed/panel.h>

#define BAR_HEIGHT 30.0f
#define LEAST_ZOOM 0.5f
#define MOST_ZOOM 3.0f

/// What the last frame that was shown cost.
typedef struct FrameCost {
    double editor_seconds; ///< In the panels' updating and drawing, and so in a game's ticks.
    bool changed_picture;  ///< A panel rendered something.

    bool wants_passes; ///< Set in each frame by whoever reads these, as timing waits for the GPU.
    ReedPassTime passes[REED_TIMED_PASS_LIMIT];
    uint32_t pass_count;
} FrameCost;

/// The `user` of the command that shows and hides a panel.
typedef struct PanelCommand {
    struct Shell *shell;
    ReedName panel;
} PanelCommand;

typedef struct Shell {
    ReedWorkspace workspace; ///< First, so that this module's panels can find the rest.
    ReedDesktop *desktop;
    LogBook *log;

    Layout layout;
    Keymap keymap;
    float zoom;
    uint32_t window_size[2];
    ReedText saved_preferences;

    Dialogs dialogs;
    Palette palette;
    Probe probe;

    ReedNameArray pending; ///< Commands to run once the frame is drawn.
    PanelCommand *panel_commands;
    uint64_t host_revision;  ///< As the panels were last brought up to date.
    char command_title[160]; ///< Of the one last described.

    ReedText title;
    uint64_t drawn_revision, drawn_log_revision;
    FrameCost cost;
    uint64_t shown_count;
    bool owes_picture; ///< The window could not be drawn to when it last should have been.
    bool remembers_size;
    bool is_closing;
} Shell;

static inline Shell *shell_of(ReedWorkspace *workspace) {
    return (Shell *)workspace;
}

/// A document as people know it: its path, or a stand-in.
static inline const char *document_path(const ReedDocument *document) {
    ReedName path = reed_document_info(document).path;
    return path.id ? reed_name_text(path) : "Untitled scene";
}

extern const ReedPanel outliner_panel, console_panel, profiler_panel;

// window.c

bool window_run(ReedEditor *editor, const ReedEditorOptions *options, const ReedError *failure,
                ReedError *error);

// panels.c

void panels_start(Shell *shell);
void panels_stop(Shell *shell);

/// Between frames. Modules may be swapped in it.
void panels_poll(Shell *shell);

// frame.c

/// Draws one frame of widgets, and runs the commands that it gave.
void frame_run(Shell *shell, double slept);

/// What goes on even while the editor sleeps. Asks for a frame if there is something new to show.
void frame_keep_house(Shell *shell);

/// Whether the last frame no longer shows what the editor holds.
bool frame_is_stale(const Shell *shell);

// commands.c

/// Adds the window's own commands to the editor's, and the workspace's way to them all.
void commands_install(Shell *shell);
void commands_run_pending(Shell *shell);

/// Runs a command now, and tells the user if it fails.
bool commands_run(Shell *shell, const char *name, const char *argument);

/// Save the document on show, or every one. False when that fails, or a path must be asked for.
bool commands_save(Shell *shell);
bool commands_save_all(Shell *shell);

// bars.c

void menu_bar_draw(Shell *shell, ReedRect rect);
void main_toolbar_draw(Shell *shell, ReedRect rect);
void status_bar_draw(Shell *shell, ReedRect rect);

/// Lists the commands of a menu such as "Create", with its submenus.
void menu_fill(Shell *shell, const char *menu);

// preferences.c

/// A file that is missing or wrong gives the defaults.
void preferences_load(Shell *shell);

/// Writes the file if anything has changed.
void preferences_save(Shell *shell);
