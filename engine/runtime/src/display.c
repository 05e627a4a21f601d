#include "render_thread.h"

#include <reed/display.h>
#include <reed/gpu_pipeline.h>

bool reed_display_open(ReedDisplay *display, ReedHost *host, const ReedWindowDesc *window,
                       bool vsync, const ReedRenderSettings *settings, ReedError *error) {
    *display = (ReedDisplay){0};
    if (window) {
        display->window = reed_window_create(window, error);
        if (!display->window) {
            return error && reed_error_set(error, NULL,
                                           "%s; to do without one, use `reed play --headless` or "
                                           "`reed view --screenshot`",
                                           error->message);
        }
    }

    display->gpu = reed_gpu_create(&(ReedGpuDesc){display->window, vsync}, error);
    if (display->gpu) {
        display->renderer = reed_renderer_create(display->gpu, settings);
        reed_renderer_add_passes(display->renderer, host);
    }
    if (!display->gpu || !reed_gpu_check(display->gpu, error)) {
        reed_display_close(display);
        return false;
    }
    return true;
}

void reed_display_close(ReedDisplay *display) {
    if (display->thread) {
        render_thread_destroy(display->thread);
    }
    if (display->gpu) {
        reed_renderer_destroy(display->renderer);
        reed_gpu_destroy(display->gpu);
    }
    if (display->window) {
        reed_window_destroy(display->window);
    }
    *display = (ReedDisplay){0};
}

static void draw_and_present(void *user) {
    ReedDisplay *display = user;
    reed_renderer_draw(display->renderer, display->width, display->height, display->image);
    reed_surface_present(display->gpu);
    reed_gpu_set_playing(display->gpu, true);
}

/// The image is taken on this thread. That is where the wait for the display falls, so the input
/// that is read next is no older than with one thread, and SDL's window is touched only here.
bool reed_display_present(ReedDisplay *display) {
    uint32_t width;
    uint32_t height;
    reed_window_size(display->window, &width, &height);

    display->image = reed_surface_acquire(display->gpu, width, height);
    if (!display->image.generation) {
        return false;
    }

    display->width = width;
    display->height = height;
    if (!display->thread) {
        display->thread = render_thread_create(draw_and_present, display);
    }
    render_thread_begin(display->thread);
    return true;
}

void reed_display_wait(ReedDisplay *display) {
    if (display->image.generation) {
        render_thread_wait(display->thread);
        if (!display->hides_rate) {
            reed_window_count_frame(display->window);
        }
        display->image = (ReedTexture){0};
    }
}

bool reed_display_save_picture(ReedDisplay *display, uint32_t width, uint32_t height,
                               const char *path, ReedError *error) {
    reed_renderer_draw_still(display->renderer, width, height);

    ReedImage image = {0};
    bool saved = reed_renderer_read_picture(display->renderer, &image)
                     ? reed_image_write_png(&image, path, error)
                     : reed_gpu_check(display->gpu, error);
    reed_image_free(&image);
    return saved;
}
