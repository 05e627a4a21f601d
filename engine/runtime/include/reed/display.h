/// Where a game's frames go: a GPU with a renderer, and perhaps a window. Main thread only.
#pragma once

#include <reed/renderer.h>

typedef struct ReedDisplay {
    ReedWindow *window; ///< Null when headless.
    ReedGpu *gpu;
    ReedRenderer *renderer;
    uint32_t width, height; ///< Of the last frame; zero before the first.
    bool hides_rate;        ///< Leaves the frame rate out of the window's title.

    struct ReedRenderThread *thread; ///< Private, as is the image that it draws to.
    ReedTexture image;
} ReedDisplay;

/// With a null `window`, frames are drawn off screen. The renderer gets the passes of the host's
/// modules. `settings` are copied. On failure the display is left zeroed.
REED_API bool reed_display_open(ReedDisplay *display, ReedHost *host, const ReedWindowDesc *window,
                                bool vsync, const ReedRenderSettings *settings, ReedError *error);

/// Does nothing to a zeroed display.
REED_API void reed_display_close(ReedDisplay *display);

/// Starts drawing the renderer's scene in the window, on another thread. Until reed_display_wait,
/// the display stays where it is, and its GPU and renderer are that thread's. After the first
/// frame, pipelines compile in the background. False when the window cannot be drawn to for now.
REED_API bool reed_display_present(ReedDisplay *display);

/// Returns once that frame has been presented, or at once if none is being drawn.
REED_API void reed_display_wait(ReedDisplay *display);

/// Draws the renderer's scene off screen at this size, and saves it as a PNG. Not between
/// reed_display_present and reed_display_wait.
REED_API bool reed_display_save_picture(ReedDisplay *display, uint32_t width, uint32_t height,
                                        const char *path, ReedError *error);
