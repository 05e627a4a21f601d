#include "window_internal.h"

#include <reed/desktop.h>
#include <reed/file.h>
#include <reed/memory.h>

struct ReedDesktop {
    ReedWindow *window;
    SDL_Cursor *cursors[REED_CURSOR_COUNT];
    ReedCursor cursor;

    ReedDesktopNews news;
    char *dropping; ///< The paths of a drop that is under way.
    char *dropped;  ///< Those of the last one.
};

static void add_dropped_file(ReedDesktop *desktop, const SDL_DropEvent *event) {
    char *before = desktop->dropping;
    SDL_asprintf(&desktop->dropping, "%s%s%s", before ? before : "", before ? "\n" : "",
                 event->data);
    SDL_free(before);

    float density = SDL_GetWindowPixelDensity(desktop->window->handle);
    desktop->news.drop_x = event->x * density;
    desktop->news.drop_y = event->y * density;
}

static void finish_drop(ReedDesktop *desktop) {
    if (desktop->dropping) {
        SDL_free(desktop->dropped);
        desktop->news.dropped = desktop->dropped = desktop->dropping;
        desktop->dropping = NULL;
    }
}

/// SDL calls this as it queues an event; these kinds come only from the main thread's polling.
static bool watch(void *user, SDL_Event *event) {
    ReedDesktop *desktop = user;
    switch (event->type) {
    case SDL_EVENT_WINDOW_EXPOSED:
    case SDL_EVENT_WINDOW_DISPLAY_SCALE_CHANGED:
        desktop->news.was_exposed = true;
        break;
    case SDL_EVENT_WINDOW_MOUSE_ENTER:
    case SDL_EVENT_WINDOW_MOUSE_LEAVE:
        desktop->news.pointer_left = event->type == SDL_EVENT_WINDOW_MOUSE_LEAVE;
        break;
    case SDL_EVENT_DROP_FILE:
        add_dropped_file(desktop, &event->drop);
        break;
    case SDL_EVENT_DROP_COMPLETE:
        finish_drop(desktop);
        break;
    default:
        break;
    }
    return true;
}

ReedDesktop *reed_desktop_create(ReedWindow *window) {
    ReedDesktop *desktop = REED_NEW(ReedDesktop);
    desktop->window = window;
    SDL_AddEventWatch(watch, desktop);

    // Unlike a game, a tool lets the screen sleep, and heeds the click that gives it the focus.
    SDL_EnableScreenSaver();
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    return desktop;
}

void reed_desktop_destroy(ReedDesktop *desktop) {
    SDL_RemoveEventWatch(watch, desktop);
    for (size_t i = 0; i < REED_CURSOR_COUNT; i++) {
        SDL_DestroyCursor(desktop->cursors[i]);
    }

    SDL_free(desktop->dropping);
    SDL_free(desktop->dropped);
    reed_free(desktop);
}

ReedDesktopNews reed_desktop_news(ReedDesktop *desktop) {
    ReedDesktopNews news = desktop->news;
    desktop->news = (ReedDesktopNews){.drop_x = news.drop_x, .drop_y = news.drop_y};
    return news;
}

void reed_desktop_wait(ReedDesktop *desktop, double seconds) {
    const EventQueue *queue = &desktop->window->queue;
    if (queue->taken == queue->count) {
        // To SDL, a negative time is a wait without end.
        double milliseconds = SDL_ceil(seconds * SDL_MS_PER_SECOND);
        SDL_WaitEventTimeout(NULL, (Sint32)REED_CLAMP(milliseconds, 0, SDL_MAX_SINT32));
    }
}

float reed_desktop_scale(const ReedDesktop *desktop) {
    float scale = SDL_GetWindowDisplayScale(desktop->window->handle);
    return scale > 0 ? scale : 1;
}

void reed_desktop_sizes(const ReedDesktop *desktop, uint32_t room[2], uint32_t window[2]) {
    SDL_Rect usable = {0};
    SDL_GetDisplayUsableBounds(SDL_GetDisplayForWindow(desktop->window->handle), &usable);
    room[0] = (uint32_t)usable.w;
    room[1] = (uint32_t)usable.h;

    int width = 0;
    int height = 0;
    SDL_GetWindowSize(desktop->window->handle, &width, &height);
    window[0] = (uint32_t)width;
    window[1] = (uint32_t)height;
}

void reed_desktop_set_cursor(ReedDesktop *desktop, ReedCursor cursor) {
    static const SDL_SystemCursor shapes[REED_CURSOR_COUNT] = {
        SDL_SYSTEM_CURSOR_DEFAULT,   SDL_SYSTEM_CURSOR_TEXT,        SDL_SYSTEM_CURSOR_POINTER,
        SDL_SYSTEM_CURSOR_MOVE,      SDL_SYSTEM_CURSOR_EW_RESIZE,   SDL_SYSTEM_CURSOR_NS_RESIZE,
        SDL_SYSTEM_CURSOR_CROSSHAIR, SDL_SYSTEM_CURSOR_NOT_ALLOWED,
    };
    if (cursor == desktop->cursor) {
        return;
    }

    if (!desktop->cursors[cursor]) {
        desktop->cursors[cursor] = SDL_CreateSystemCursor(shapes[cursor]);
    }
    SDL_SetCursor(desktop->cursors[cursor]);
    desktop->cursor = cursor;
}

void reed_desktop_move_pointer(ReedDesktop *desktop, float x, float y) {
    float density = SDL_GetWindowPixelDensity(desktop->window->handle);
    SDL_WarpMouseInWindow(desktop->window->handle, x / density, y / density);
}

const char *reed_desktop_fallback_font(uint32_t index) {
    // Where Debian, Fedora and Arch put a font for Europe and the Near East, and one for East Asia.
    static const char *const families[][6] = {
        {"/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf",
         "/usr/share/fonts/dejavu-sans-fonts/DejaVuSans.ttf",
         "/usr/share/fonts/TTF/DejaVuSans.ttf"},
        {"/usr/share/fonts/truetype/wqy/wqy-microhei.ttc",
         "/usr/share/fonts/truetype/droid/DroidSansFallbackFull.ttf",
         "/usr/share/fonts/opentype/noto/NotoSansCJK-Regular.ttc",
         "/usr/share/fonts/google-noto-sans-cjk-fonts/NotoSansCJK-Regular.ttc",
         "/usr/share/fonts/noto-cjk/NotoSansCJK-Regular.ttc"},
    };

    for (size_t i = 0; i < REED_COUNT(families); i++) {
        const char *const *file = families[i];
        while (*file && reed_file_info(*file).kind != REED_FILE_REGULAR) {
            file++;
        }
        if (*file && index-- == 0) {
            return *file;
        }
    }
    return NULL;
}
