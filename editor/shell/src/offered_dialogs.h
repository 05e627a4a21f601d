/// The dialogs that modules offer. They are known by name, since a module's code may be swapped.
#pragma once

#include <reed/array.h>
#include <reed/dialog.h>

typedef struct OfferedDialog {
    ReedName name;
    bool is_wanted, is_open;
    void *state;
} OfferedDialog;

typedef REED_ARRAY(OfferedDialog *) OfferedDialogs;

/// Adds a command for each that has none yet.
void offered_dialogs_install(OfferedDialogs *dialogs, ReedWorkspace *workspace);
void offered_dialogs_draw(OfferedDialogs *dialogs, ReedWorkspace *workspace);
void offered_dialogs_free(OfferedDialogs *dialogs, const ReedWorkspace *workspace);
