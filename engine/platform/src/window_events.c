#include "window_internal.h"

#include <reed/memory.h>

#define FIRST_QUEUE_CAPACITY 16

void event_queue_add(EventQueue *queue, ReedEvent event) {
    if (queue->count == queue->capacity) {
        queue->capacity = REED_MAX(2 * queue->capacity, FIRST_QUEUE_CAPACITY);
        queue->items = reed_reallocate(queue->items, queue->capacity * sizeof event);
    }
    queue->items[queue->count++] = event;
}

static void add_pair(ReedWindow *window, ReedEventKind kind, float x, float y) {
    event_queue_add(&window->queue, (ReedEvent){kind, .x = x, .y = y});
}

void window_report_sizes(ReedWindow *window) {
    int width, height;
    if (SDL_GetWindowSizeInPixels(window->handle, &width, &height)) {
        add_pair(window, REED_EVENT_WINDOW_SIZE, (float)width, (float)height);
    }

    const SDL_DisplayMode *mode =
        SDL_GetDesktopDisplayMode(SDL_GetDisplayForWindow(window->handle));
    if (mode) {
        add_pair(window, REED_EVENT_DISPLAY_SIZE, SDL_roundf((float)mode->w * mode->pixel_density),
                 SDL_roundf((float)mode->h * mode->pixel_density));
    }
}

static void add_position(ReedWindow *window, float x, float y) {
    float density = SDL_GetWindowPixelDensity(window->handle);
    add_pair(window, REED_EVENT_MOUSE_POSITION, x * density, y * density);
}

static void add_button(ReedWindow *window, const SDL_MouseButtonEvent *event) {
    uint32_t button = event->button - SDL_BUTTON_LEFT;
    if (button < REED_MOUSE_BUTTON_COUNT) {
        add_position(window, event->x, event->y);
        event_queue_add(&window->queue, (ReedEvent){REED_EVENT_MOUSE_BUTTON, button, event->down});
    }
}

static void add_key(ReedWindow *window, const SDL_KeyboardEvent *event) {
    ReedEventKind kind = event->repeat ? REED_EVENT_KEY_REPEAT : REED_EVENT_KEY;
    bool is_letter = event->key >= SDLK_A && event->key <= SDLK_Z;
    event_queue_add(&window->queue, (ReedEvent){kind, event->scancode, event->down,
                                                .letter = is_letter ? (uint16_t)event->key : 0});
}

static void add_text(ReedWindow *window, const char *text) {
    for (uint32_t character; (character = SDL_StepUTF8(&text, NULL)) != 0;) {
        event_queue_add(&window->queue, (ReedEvent){REED_EVENT_TEXT, character});
    }
}

static void translate(ReedWindow *window, const SDL_Event *event) {
    switch (event->type) {
    case SDL_EVENT_QUIT:
        event_queue_add(&window->queue, (ReedEvent){REED_EVENT_CLOSE});
        break;
    case SDL_EVENT_WINDOW_FOCUS_LOST:
        event_queue_add(&window->queue, (ReedEvent){REED_EVENT_FOCUS_LOST});
        break;
    case SDL_EVENT_WINDOW_FOCUS_GAINED:
        event_queue_add(&window->queue, (ReedEvent){REED_EVENT_FOCUS_GAINED});
        break;
    case SDL_EVENT_WINDOW_MINIMIZED:
        event_queue_add(&window->queue, (ReedEvent){REED_EVENT_MINIMIZED});
        break;
    case SDL_EVENT_WINDOW_RESTORED:
    case SDL_EVENT_WINDOW_MAXIMIZED:
        event_queue_add(&window->queue, (ReedEvent){REED_EVENT_RESTORED});
        break;
    case SDL_EVENT_WINDOW_PIXEL_SIZE_CHANGED:
    case SDL_EVENT_WINDOW_DISPLAY_CHANGED:
    case SDL_EVENT_DISPLAY_DESKTOP_MODE_CHANGED:
        window_report_sizes(window);
        break;
    case SDL_EVENT_KEY_DOWN:
    case SDL_EVENT_KEY_UP:
        add_key(window, &event->key);
        break;
    case SDL_EVENT_TEXT_INPUT:
        add_text(window, event->text.text);
        break;
    case SDL_EVENT_MOUSE_BUTTON_DOWN:
    case SDL_EVENT_MOUSE_BUTTON_UP:
        add_button(window, &event->button);
        break;
    case SDL_EVENT_MOUSE_MOTION:
        add_position(window, event->motion.x, event->motion.y);
        add_pair(window, REED_EVENT_MOUSE_MOVE, event->motion.xrel, event->motion.yrel);
        break;
    case SDL_EVENT_MOUSE_WHEEL:
        add_pair(window, REED_EVENT_MOUSE_WHEEL, event->wheel.x, event->wheel.y);
        break;
    default:
        break;
    }
}

bool reed_window_poll(ReedWindow *window, ReedEvent *event) {
    EventQueue *queue = &window->queue;
    while (queue->taken == queue->count) {
        SDL_Event next;
        if (!SDL_PollEvent(&next)) {
            return false;
        }

        queue->taken = queue->count = 0;
        translate(window, &next);
        gamepads_translate(&window->gamepads, &next, queue);
    }

    *event = queue->items[queue->taken++];
    return true;
}
