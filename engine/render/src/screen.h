/// The finished frame, in which the cameras' pictures meet, and its way to the window.
#pragma once

#include <reed/gpu_pipeline.h>

typedef struct Screen {
    ReedGpu *gpu;
    ReedTexture texture;
    uint32_t width, height;
    ReedLayout layout;
    ReedPipeline present; ///< Null when the device has no window.
} Screen;

void screen_create(Screen *screen, ReedGpu *gpu);
void screen_resize(Screen *screen, uint32_t width, uint32_t height);
void screen_clear(const Screen *screen);
void screen_present(const Screen *screen, ReedTexture window_image);
