/// A text field over a list that Up and Down move through, as in the palette and the file picker.
#pragma once

#include <reed/panel.h>

typedef struct Chooser {
    ReedText text;
    uint32_t chosen;
    bool reveals; ///< The chosen row is to be scrolled to.
} Chooser;

/// Moves the choice by this frame's key, and keeps it among `count`. True when a key moved it.
bool chooser_move(Chooser *chooser, ReedGui *gui, uint32_t count);

/// The list's region, `shown` rows high at most.
ReedGuiRows chooser_begin_list(Chooser *chooser, ReedGui *gui, uint32_t count, uint32_t shown);
void chooser_end_list(ReedGui *gui, const ReedGuiRows *rows, const char *if_empty);
