/// One export. It runs as `reed export`, in a process of its own: the editor then stays awake, and
/// what ships owes nothing to the modules that the editor has loaded.
#pragma once

#include <reed/editor.h>
#include <reed/process.h>

/// Zeroed, it has not started.
typedef struct ExportRun {
    ReedProcess *process; ///< Null unless it is under way.
    ReedPath folder;      ///< Absolute.
    bool is_cancelled;

    float fraction;
    char task[256];

    bool has_succeeded;
    ReedText summary;  ///< What a success printed.
    ReedText problems; ///< Its warnings and errors, one a line.
} ExportRun;

/// Saves every edit first.
bool export_run_start(ExportRun *run, ReedEditor *editor, const char *folder, ReedError *error);

/// Takes in its progress, and finishes it if it has ended. Never waits.
void export_run_poll(ExportRun *run);

void export_run_cancel(ExportRun *run);

/// Cancels it if it is under way, and leaves it zeroed.
void export_run_free(ExportRun *run);
