/// The editor's view of the scene, and the tools that plugins add to it. All but a tool's `use`
/// works without a window. Main thread only.
#pragma once

#include <reed/debug_draw.h>
#include <reed/gui_icons.h>
#include <reed/gui_input.h>
#include <reed/lens.h>
#include <reed/viewpoint.h>

typedef struct ReedEditor ReedEditor;

/// Where the editor's camera is, in the scene on show.
REED_FUNCTION(.name = "editor.viewport.view")
REED_API ReedViewpoint reed_viewport_view(ReedEditor *editor);

/// Moves the editor's camera.
REED_FUNCTION(.name = "editor.viewport.set_view")
REED_API void reed_viewport_set_view(ReedEditor *editor, const ReedViewpoint *view);

/// What a tool works with in one frame. Places in the picture are points from its top left.
typedef struct ReedViewportFrame {
    ReedEditor *editor;
    ReedGui *gui;  ///< For input, and for drawing over the picture.
    ReedRect rect; ///< Of the picture in the window.
    ReedLens lens;
    ReedVec2 pointer;
    bool is_hovered;      ///< The pointer is on the picture, and is not moving the camera.
    ReedDebugDraw *lines; ///< What is drawn with this shows in this frame.

    struct Panel *panel; ///< Private.
} ReedViewportFrame;

typedef struct ReedViewportHit {
    ReedName id; ///< Of the entity in the document.
    ReedVec3 point, normal;
} ReedViewportHit;

/// The mesh that is seen at a place in the picture, locked or not. It waits for the GPU.
REED_API bool reed_viewport_surface_at(const ReedViewportFrame *frame, ReedVec2 place,
                                       ReedViewportHit *hit);

/// The colour that is seen at a place in the picture. It waits for the GPU.
REED_API bool reed_viewport_color_at(const ReedViewportFrame *frame, ReedVec2 place,
                                     ReedColor *color);

/// While a tool is in use, it has the left button in place of selecting and the gizmo. Strings and
/// `user` outlive the editor.
typedef struct ReedViewportTool {
    const char *name; ///< Also that of the command which chooses it.
    const char *title;
    const char *key; ///< The default, or null.
    ReedIcon icon;

    /// In each frame that the viewport shows the document.
    void (*use)(void *user, const ReedViewportFrame *frame);

    /// Optional: `use` was called in the last frame and is not in this one, so end any stroke.
    void (*put_down)(void *user);
    void *user;
} ReedViewportTool;

/// Copies `tool`, and gives it a command and a button. An extension may call this as it is created.
REED_API void reed_viewport_add_tool(ReedEditor *editor, const ReedViewportTool *tool);
