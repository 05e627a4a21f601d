/// What the files of this module share.
#pragma once

#include <reed/conversion.h>
#include <reed/dialog.h>
#include <reed/project_import.h>

extern const ReedDialog importing_dialog;

/// An import that runs on a thread of its own. The editor is in a transaction meanwhile.
typedef struct Importing Importing;

typedef struct ImportingProgress {
    char task[128];
    float fraction;
    bool has_ended; ///< importing_finish will not wait.
} ImportingProgress;

/// Null on failure; otherwise importing_finish must follow.
Importing *importing_start(ReedEditor *editor, const char *source, const ReedImportOptions *options,
                           ReedError *error);

ImportingProgress importing_progress(Importing *importing);
void importing_stop(Importing *importing);

/// Waits for the import, brings its files in, and releases it. `paths` may be null, and `losses` is
/// empty.
bool importing_finish(Importing *importing, ReedNameArray *paths, ReedProblems *losses,
                      ReedError *error);
