/// Running the widgets in a window. Panels need none of this.
#pragma once

#include <reed/desktop.h>
#include <reed/gui.h>

typedef struct ReedGuiDesc {
    ReedWindow *window; ///< These three outlive the gui.
    ReedDesktop *desktop;
    ReedGpu *gpu;
    bool keeps_marks; ///< For reed_gui_marks.
} ReedGuiDesc;

/// Null on failure, as when a font is missing.
REED_API ReedGui *reed_gui_create(const ReedGuiDesc *desc, ReedError *error);
REED_API void reed_gui_destroy(ReedGui *gui);

/// Multiplies the desktop's scale, from the next frame on.
REED_API void reed_gui_set_zoom(ReedGui *gui, float zoom);

/// Both queue input for frames to come.
REED_API void reed_gui_add_event(ReedGui *gui, const ReedEvent *event);
REED_API void reed_gui_add_news(ReedGui *gui, const ReedDesktopNews *news);

/// Whether input is queued, or its effects are still settling: run frames until this is false, and
/// show only the last.
REED_API bool reed_gui_is_busy(const ReedGui *gui);

/// The seconds until a frame is wanted; infinite when none is.
REED_API double reed_gui_time_to_frame(const ReedGui *gui);

/// `slept` is how much of the time since the last frame was spent waiting for events.
REED_API void reed_gui_begin_frame(ReedGui *gui, double slept);
REED_API void reed_gui_end_frame(ReedGui *gui);

/// Empties reed_gui_input of all that was news in the last frame, for work between frames.
REED_API void reed_gui_forget_input(ReedGui *gui);

/// Whether the last frame looks different from the last one that was rendered.
REED_API bool reed_gui_has_changed(ReedGui *gui);

/// Records a pass that draws the last frame on an image of the window.
REED_API void reed_gui_render(ReedGui *gui, ReedTexture image, uint32_t width, uint32_t height);

/// Draws the last frame off screen, and saves it as a PNG.
REED_API bool reed_gui_save_picture(ReedGui *gui, const char *path, ReedError *error);

/// Starts a part of the window that takes the focus by itself, and is a scope. Panes do not
/// overlap. `region->size` is ignored.
struct ReedGuiRegion;
REED_API void reed_gui_begin_pane(ReedGui *gui, const char *id, ReedRect rect,
                                  const struct ReedGuiRegion *region);
REED_API void reed_gui_end_pane(ReedGui *gui);

/// Outlines and tints a part of the window, over all panes.
REED_API void reed_gui_highlight(ReedGui *gui, ReedRect rect);

/// Whether the pane being drawn, or a popup that it opened, has the focus.
REED_API bool reed_gui_pane_has_focus(ReedGui *gui);

/// Whether a popup, a menu or a dialog is open.
REED_API bool reed_gui_has_popup(ReedGui *gui);

/// Whether reed_gui_claim_keys was called in this frame.
REED_API bool reed_gui_keys_are_claimed(const ReedGui *gui);

/// Between frames, makes the field that is typed in finish in the next. False when there is none.
REED_API bool reed_gui_finish_typing(ReedGui *gui);

/// What the last frame marked and showed, a line each: x, y, width and height in pixels, a path, a
/// tab, and the widget's text.
REED_API const char *reed_gui_marks(const ReedGui *gui);
