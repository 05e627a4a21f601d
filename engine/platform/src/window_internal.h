/// What the files of the window share.
#pragma once

#include <reed/window.h>

#include <SDL3/SDL.h>

/// Events waiting for reed_window_poll, since one of SDL's may make several.
typedef struct EventQueue {
    ReedEvent *items;
    uint32_t count, capacity, taken;
} EventQueue;

typedef struct Gamepads {
    bool started;
    SDL_Gamepad *handles[REED_GAMEPAD_LIMIT]; ///< By number, less one.
} Gamepads;

/// Of any mouse button, as X numbers and times them.
typedef struct LastRelease {
    int button;
    uint32_t milliseconds;
} LastRelease;

struct ReedWindow {
    SDL_Window *handle;
    char *title;
    double counting_since;
    uint32_t frame_count;

    EventQueue queue;
    Gamepads gamepads;
    LastRelease last_release;
};

void event_queue_add(EventQueue *queue, ReedEvent event);

/// Queues the sizes of the window and of its display.
void window_report_sizes(ReedWindow *window);

/// Keeps X11 from reporting a click twice, until it is called with null.
void x11_drop_late_presses(LastRelease *last);

/// A system with no support for gamepads just has none.
void gamepads_start(Gamepads *gamepads);
void gamepads_stop(Gamepads *gamepads);

/// Queues what `event` means for gamepads, if anything.
void gamepads_translate(Gamepads *gamepads, const SDL_Event *event, EventQueue *queue);

void gamepads_rumble(Gamepads *gamepads, uint32_t number, float low, float high, float seconds);
