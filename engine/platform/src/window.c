#include "window_internal.h"

#include <reed/clock.h>
#include <reed/library.h>
#include <reed/memory.h>
#include <reed/process.h>

#define TITLE_INTERVAL_SECONDS 0.5

/// Chooses what full screen does to the display, for whenever the window is in it.
static void choose_display_mode(ReedWindow *window, const ReedWindowDesc *desc) {
    SDL_DisplayMode mode;
    bool found = desc->exclusive && SDL_GetClosestFullscreenDisplayMode(
                                        SDL_GetDisplayForWindow(window->handle), (int)desc->width,
                                        (int)desc->height, 0, false, &mode);
    SDL_SetWindowFullscreenMode(window->handle, found ? &mode : NULL);
}

/// An installation brings an Xlib of its own, which cannot know where that was unpacked.
static void show_xlib_its_tables(void) {
    ReedPath tables = reed_path_installed("x11_locale");
    if (!reed_environment_get("XLOCALEDIR") &&
        reed_file_info(tables.text).kind == REED_FILE_FOLDER) {
        reed_environment_set("XLOCALEDIR", tables.text);
    }
}

ReedWindow *reed_window_create(const ReedWindowDesc *desc, ReedError *error) {
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    show_xlib_its_tables();

    // With neither of these there is no Wayland to find, and looking for it prints an error.
    if (!reed_environment_get("XDG_RUNTIME_DIR") && !reed_environment_get("WAYLAND_DISPLAY")) {
        SDL_SetHint(SDL_HINT_VIDEO_DRIVER, "x11");
    }
    if (!SDL_InitSubSystem(SDL_INIT_VIDEO)) {
        reed_error_set(error, NULL, "cannot open a window: %s", SDL_GetError());
        return NULL;
    }

    ReedWindow *window = REED_NEW(ReedWindow);
    window->title = reed_duplicate(reed_string(desc->title));
    window->counting_since = reed_clock_seconds();
    window->handle =
        SDL_CreateWindow(desc->title, (int)desc->width, (int)desc->height,
                         SDL_WINDOW_RESIZABLE | SDL_WINDOW_HIGH_PIXEL_DENSITY | SDL_WINDOW_HIDDEN);

    // With no display, SDL falls back to a driver whose windows nobody can see.
    if (!window->handle || reed_window_native(window).system == REED_WINDOW_SYSTEM_UNKNOWN) {
        reed_error_set(error, NULL, "cannot open a window: %s",
                       window->handle ? "there is no X11 or Wayland display" : SDL_GetError());
        reed_window_destroy(window);
        return NULL;
    }

    reed_window_set_mode(window, desc);
    x11_drop_late_presses(&window->last_release);
    SDL_ShowWindow(window->handle);
    if (desc->gamepads) {
        gamepads_start(&window->gamepads);
    }
    window_report_sizes(window);
    return window;
}

void reed_window_destroy(ReedWindow *window) {
    x11_drop_late_presses(NULL);
    gamepads_stop(&window->gamepads);
    if (window->handle) {
        SDL_DestroyWindow(window->handle);
    }

    // SDL_Quit would also take away what the threads that still run need of SDL.
    SDL_QuitSubSystem(SDL_INIT_VIDEO);
    reed_free(window->queue.items);
    reed_free(window->title);
    reed_free(window);
}

void reed_window_size(const ReedWindow *window, uint32_t *width, uint32_t *height) {
    int x = 0;
    int y = 0;
    if (!(SDL_GetWindowFlags(window->handle) & SDL_WINDOW_MINIMIZED)) {
        SDL_GetWindowSizeInPixels(window->handle, &x, &y);
    }
    *width = (uint32_t)x;
    *height = (uint32_t)y;
}

void reed_window_count_frame(ReedWindow *window) {
    double now = reed_clock_seconds();
    double elapsed = now - window->counting_since;
    window->frame_count++;
    if (elapsed < TITLE_INTERVAL_SECONDS) {
        return;
    }

    // SDL needs whole characters, so the title is not cut to fit a buffer.
    char *title;
    if (SDL_asprintf(&title, "%s - %.0f FPS", window->title, window->frame_count / elapsed) >= 0) {
        SDL_SetWindowTitle(window->handle, title);
        SDL_free(title);
    }
    window->counting_since = now;
    window->frame_count = 0;
}

void reed_window_capture_mouse(ReedWindow *window, bool captured) {
    SDL_SetWindowRelativeMouseMode(window->handle, captured);
}

void reed_window_show_pointer(ReedWindow *window, bool shown) {
    (void)window;
    (shown ? SDL_ShowCursor : SDL_HideCursor)();
}

void reed_window_accept_text(ReedWindow *window, bool accepted) {
    if (accepted) {
        SDL_StartTextInput(window->handle);
    } else {
        SDL_StopTextInput(window->handle);
    }
}

void reed_window_set_caret(ReedWindow *window, float x, float y, float height) {
    float density = SDL_GetWindowPixelDensity(window->handle);
    SDL_Rect area = {(int)(x / density), (int)(y / density), 1, (int)(height / density)};
    SDL_SetTextInputArea(window->handle, &area, 0);
}

char *reed_clipboard_get(void) {
    char *borrowed = SDL_GetClipboardText();
    char *text = reed_duplicate(reed_string(borrowed ? borrowed : ""));
    SDL_free(borrowed);
    return text;
}

void reed_clipboard_set(const char *text) {
    SDL_SetClipboardText(text);
}

void reed_window_set_title(ReedWindow *window, const char *title) {
    reed_free(window->title);
    window->title = reed_duplicate(reed_string(title));
    SDL_SetWindowTitle(window->handle, title);
}

void reed_window_set_mode(ReedWindow *window, const ReedWindowDesc *desc) {
    choose_display_mode(window, desc);

    bool is_fullscreen = SDL_GetWindowFlags(window->handle) & SDL_WINDOW_FULLSCREEN;
    if (desc->fullscreen != is_fullscreen) {
        SDL_SetWindowFullscreen(window->handle, desc->fullscreen);
        SDL_SyncWindow(window->handle);
    }
    if (desc->fullscreen) {
        return;
    }

    // A maximised window ignores a new size.
    if (SDL_GetWindowFlags(window->handle) & SDL_WINDOW_MAXIMIZED) {
        SDL_RestoreWindow(window->handle);
        SDL_SyncWindow(window->handle);
    }
    SDL_SetWindowSize(window->handle, (int)desc->width, (int)desc->height);
}

void reed_window_rumble(ReedWindow *window, uint32_t gamepad, float low, float high,
                        float seconds) {
    gamepads_rumble(&window->gamepads, gamepad, low, high, seconds);
}

ReedNativeWindow reed_window_native(const ReedWindow *window) {
    SDL_PropertiesID properties = SDL_GetWindowProperties(window->handle);

    void *display = SDL_GetPointerProperty(properties, SDL_PROP_WINDOW_X11_DISPLAY_POINTER, NULL);
    if (display) {
        Sint64 number = SDL_GetNumberProperty(properties, SDL_PROP_WINDOW_X11_WINDOW_NUMBER, 0);
        return (ReedNativeWindow){REED_WINDOW_SYSTEM_X11, display, .number = (uint64_t)number};
    }

    display = SDL_GetPointerProperty(properties, SDL_PROP_WINDOW_WAYLAND_DISPLAY_POINTER, NULL);
    if (display) {
        return (ReedNativeWindow){
            REED_WINDOW_SYSTEM_WAYLAND, display,
            SDL_GetPointerProperty(properties, SDL_PROP_WINDOW_WAYLAND_SURFACE_POINTER, NULL)};
    }
    return (ReedNativeWindow){REED_WINDOW_SYSTEM_UNKNOWN};
}
