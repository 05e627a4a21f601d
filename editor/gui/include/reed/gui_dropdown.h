/// A popup that hangs from a widget.
#pragma once

#include <reed/gui.h>

/// As reed_gui_begin_popup, but below `anchor`, or above it if there is no room, and flush with its
/// right edge. It is at least `width` wide.
REED_API bool reed_gui_begin_dropdown(ReedGui *gui, const char *id, ReedRect anchor, float width);
