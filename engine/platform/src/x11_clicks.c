// XInput 2 reports each press twice, from the mouse and from the master pointer, and SDL passes
// over the second because the button is down already. But a window manager that grabs clicks, as
// Openbox does, holds the second back, and after a quick tap it would come as another click.
#include "window_internal.h"

/// A press is late if it came before the last release, by less than this many milliseconds.
#define LONGEST_DELAY 60000

// From X.h and XI2.h. These and the structs below are fixed by X's ABI, and spare the build its
// headers.
enum {
    GENERIC_EVENT = 35,
    BUTTON_PRESS = 4,
    BUTTON_RELEASE = 5
};

typedef struct GenericHeader {
    int type;
    unsigned long serial;
    int is_sent;
    void *display;
    int extension, kind;
} GenericHeader;

/// The start of an XIDeviceEvent.
typedef struct DeviceEvent {
    GenericHeader header;
    unsigned long milliseconds;
    int device, source, button;
} DeviceEvent;

/// An XGenericEventCookie.
typedef struct Cookie {
    GenericHeader header;
    unsigned cookie;
    const DeviceEvent *data;
} Cookie;

static bool SDLCALL is_wanted(void *user, XEvent *raw) {
    const Cookie *cookie = (const Cookie *)raw;
    if (cookie->header.type != GENERIC_EVENT || !cookie->data ||
        (cookie->header.kind != BUTTON_PRESS && cookie->header.kind != BUTTON_RELEASE)) {
        return true;
    }

    LastRelease *last = user;
    const DeviceEvent *event = cookie->data;
    bool is_from_master = event->device != event->source;
    if (cookie->header.kind == BUTTON_RELEASE && !is_from_master) {
        *last = (LastRelease){event->button, (uint32_t)event->milliseconds};
    }

    bool is_over = event->button == last->button &&
                   last->milliseconds - (uint32_t)event->milliseconds < LONGEST_DELAY;
    return !(cookie->header.kind == BUTTON_PRESS && is_from_master && is_over);
}

void x11_drop_late_presses(LastRelease *last) {
    SDL_SetX11EventHook(last ? is_wanted : NULL, last);
}
