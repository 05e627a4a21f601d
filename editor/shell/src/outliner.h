/// What the files of the outliner share.
#pragma once

#include "outline.h"
#include "shell.h"

typedef struct Outliner {
    Shell *shell;
    ReedEditor *editor;
    Outline outline;
    ReedText search;
    bool starts_search;

    bool is_stale; ///< The rows must be made again. So must they when one of these changes:
    uint64_t tree_revision, tick;
    double rebuilt_time;

    Node cursor; ///< Where the keyboard is.
    Node anchor; ///< Where a range that is picked with Shift starts.
    Node revealed;
    uint64_t selection_revision; ///< The last that was seen. A new one is scrolled to.

    Node renamed;
    bool starts_renaming;
    ReedText new_name;

    ReedNameArray ids;
    ReedDocumentComponents components;
} Outliner;

// outliner_selection.c

bool outliner_is_selected(const Outliner *outliner, Node node);

/// Selects as a click on the row does: toggling it, or taking the range up to it.
void outliner_pick(Outliner *outliner, uint32_t index, bool toggles, bool extends);

/// Opens the way to what was selected elsewhere, and asks for it to be scrolled to.
void outliner_follow_selection(Outliner *outliner);
void outliner_handle_keys(Outliner *outliner, ReedGui *gui);
void outliner_set_open(Outliner *outliner, Node node, bool is_open);

// outliner_drops.c

void outliner_start_drag(Outliner *outliner, ReedGui *gui, Node node, const char *label);

/// Takes what is dropped on a row or, with a null one, below them all.
void outliner_take_drops(Outliner *outliner, ReedGui *gui, const OutlineRow *row, ReedRect rect);

/// Scrolls while something is dragged near an end of the list.
void outliner_scroll_for_drag(ReedGui *gui, ReedRect list);
