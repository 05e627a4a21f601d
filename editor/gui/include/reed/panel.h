/// The panels of the editor's window. A module offers one as it starts:
///
///     static const ReedPanel panel = {.name = "notes", .title = "Notes", .draw = draw};
///     reed_host_provide(host, REED_PANEL_SERVICE, &panel);
///
/// Menu items and keys belong to commands, which the window lists by itself. Main thread only.
#pragma once

#include <reed/gui_draw.h>
#include <reed/gui_input.h>
#include <reed/gui_layout.h>
#include <reed/gui_widgets.h>
#include <reed/module.h>

#define REED_PANEL_SERVICE "panel"

typedef struct ReedEditor ReedEditor;
typedef struct ReedPanel ReedPanel;

typedef struct ReedOpenPanel {
    const ReedPanel *panel;
    void *state;
    bool is_wanted; ///< The window is to bring it to the front.
} ReedOpenPanel;

/// What the panels of one window share. All of it outlives them.
typedef struct ReedWorkspace {
    ReedHost *host;
    ReedEditor *editor;
    ReedWindow *window;
    ReedGpu *gpu;
    ReedGui *gui;

    ReedOpenPanel *panels; ///< In the order in which they were offered, and made.
    uint32_t panel_count;

    /// The window's, for the functions below. An unknown command has no label.
    void (*run)(struct ReedWorkspace *workspace, const char *command);
    ReedGuiMenuItem (*describe)(struct ReedWorkspace *workspace, const char *command);
} ReedWorkspace;

/// Where a panel lies until the user moves it.
typedef enum ReedPanelArea {
    REED_AREA_RIGHT,
    REED_AREA_LEFT,
    REED_AREA_CENTER,
    REED_AREA_BOTTOM,
} ReedPanelArea;

/// Every function but `draw` is optional. They are listed in the order in which they are called.
struct ReedPanel {
    const char *name; ///< In the saved layout, and the scope of its widgets.
    const char *title;
    ReedIcon icon;
    ReedPanelArea area;
    bool starts_hidden;
    bool is_bare; ///< It has no padding, and does not scroll.

    /// Gives the state that the others get; without it they get the workspace.
    void *(*create)(ReedWorkspace *workspace);

    /// In each frame, even while the panel is hidden, and twice a second while the editor sleeps.
    /// It draws nothing, but may call reed_gui_request_frame.
    void (*update)(void *state);

    /// Adds to the left of the window's toolbar, even while the panel is hidden.
    void (*draw_toolbar)(void *state, ReedGui *gui);

    void (*draw)(void *state, ReedGui *gui);

    /// Does the panel's work on the GPU, once before the window is shown: several frames may have
    /// been drawn since the last time. Returns whether it changed a texture that is on show.
    bool (*render)(void *state);

    void (*destroy)(void *state);
};

/// The state of another panel; null when there is none of that name, or it is not made yet.
REED_API void *reed_workspace_find(const ReedWorkspace *workspace, const char *name);

/// Shows a panel, in front of the others in its area.
REED_API void reed_workspace_show(ReedWorkspace *workspace, const char *name);

/// Runs a command as its key would, once the frame is drawn, and tells the user if it fails.
REED_API void reed_workspace_run(ReedWorkspace *workspace, const char *command);

/// A command as an item of a menu, or as a button of a toolbar, with its title and its key.
REED_API void reed_workspace_menu_item(ReedWorkspace *workspace, const char *command);
REED_API void reed_workspace_tool(ReedWorkspace *workspace, const char *command, ReedIcon icon);
