#include "internal.h"

#include <reed/gui_dropdown.h>

bool reed_gui_begin_dropdown(ReedGui *gui, const char *id, ReedRect anchor, float width) {
    return popup_begin_below(
        gui, id, (ReedRect){anchor.x + anchor.width - width, anchor.y, width, anchor.height});
}
