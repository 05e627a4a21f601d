/// A text field over a list that Up and Down move through, as in the palette and the file picker.
#pragma once

#include <reed/panel.h>

typedef struct ReedGuiChooser {
    ReedText text;
    uint32_t chosen;
    bool reveals; ///< The chosen row is to be scrolled to.
} ReedGuiChooser;

/// Moves the choice by this frame's key, and keeps it among `count`. True when a key moved it.
REED_API bool reed_gui_chooser_move(ReedGuiChooser *chooser, ReedGui *gui, uint32_t count);

/// The list's region, `shown` rows high at most.
REED_API ReedGuiRows reed_gui_chooser_begin_list(ReedGuiChooser *chooser, ReedGui *gui,
                                                 uint32_t count, uint32_t shown);
REED_API void reed_gui_chooser_end_list(ReedGui *gui, const ReedGuiRows *rows,
                                        const char *if_empty);
