#include <reed/clock.h>
#include <reed/memory.h>
#include <reed/window.h>

#include <SDL3/SDL.h>

#define TITLE_INTERVAL_SECONDS 0.5

_Static_assert(REED_KEY_COUNT == SDL_SCANCODE_COUNT, "keys are SDL's scancodes");

struct ReedWindow {
    SDL_Window *handle;
    char *title;
    double counting_since;
    uint32_t frame_count;
};

ReedWindow *reed_window_create(const ReedWindowDesc *desc, ReedError *error) {
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    if (!SDL_InitSubSystem(SDL_INIT_VIDEO)) {
        reed_error_set(error, NULL, "cannot open a window: %s", SDL_GetError());
        return NULL;
    }

    ReedWindow *window = REED_NEW(ReedWindow);
    window->title = reed_duplicate(reed_string(desc->title));
    window->counting_since = reed_clock_seconds();
    window->handle = SDL_CreateWindow(desc->title, (int)desc->width, (int)desc->height,
                                      SDL_WINDOW_RESIZABLE | SDL_WINDOW_HIGH_PIXEL_DENSITY);

    // With no display, SDL falls back to a driver whose windows nobody can see.
    if (!window->handle || reed_window_native(window).system == REED_WINDOW_SYSTEM_UNKNOWN) {
        reed_error_set(error, NULL, "cannot open a window: %s",
                       window->handle ? "there is no X11 or Wayland display" : SDL_GetError());
        reed_window_destroy(window);
        return NULL;
    }
    return window;
}

void reed_window_destroy(ReedWindow *window) {
    if (window->handle) {
        SDL_DestroyWindow(window->handle);
    }
    SDL_QuitSubSystem(SDL_INIT_VIDEO);
    reed_free(window->title);
    reed_free(window);
}

static bool translate(const SDL_Event *from, ReedEvent *to) {
    switch (from->type) {
    case SDL_EVENT_QUIT:
        *to = (ReedEvent){REED_EVENT_CLOSE};
        return true;
    case SDL_EVENT_WINDOW_FOCUS_LOST:
        *to = (ReedEvent){REED_EVENT_FOCUS_LOST};
        return true;
    case SDL_EVENT_KEY_DOWN:
    case SDL_EVENT_KEY_UP:
        *to = (ReedEvent){REED_EVENT_KEY, .code = from->key.scancode, .down = from->key.down};
        return !from->key.repeat;
    case SDL_EVENT_MOUSE_BUTTON_DOWN:
    case SDL_EVENT_MOUSE_BUTTON_UP:
        *to = (ReedEvent){REED_EVENT_MOUSE_BUTTON, .code = from->button.button - SDL_BUTTON_LEFT,
                          .down = from->button.down};
        return to->code < REED_MOUSE_BUTTON_COUNT;
    case SDL_EVENT_MOUSE_MOTION:
        *to = (ReedEvent){REED_EVENT_MOUSE_MOVE, .x = from->motion.xrel, .y = from->motion.yrel};
        return true;
    case SDL_EVENT_MOUSE_WHEEL:
        *to = (ReedEvent){REED_EVENT_MOUSE_WHEEL, .x = from->wheel.x, .y = from->wheel.y};
        return true;
    default:
        return false;
    }
}

bool reed_window_poll(ReedWindow *window, ReedEvent *event) {
    (void)window;
    for (SDL_Event next; SDL_PollEvent(&next);) {
        if (translate(&next, event)) {
            return true;
        }
    }
    return false;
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

    char title[256];
    SDL_snprintf(title, sizeof title, "%.200s - %.0f FPS", window->title,
                 window->frame_count / elapsed);
    SDL_SetWindowTitle(window->handle, title);
    window->counting_since = now;
    window->frame_count = 0;
}

void reed_window_capture_mouse(ReedWindow *window, bool captured) {
    SDL_SetWindowRelativeMouseMode(window->handle, captured);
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

uint32_t reed_key_from_name(const char *name) {
    return SDL_GetScancodeFromName(name);
}
