/// What the files of this module share.
#pragma once

#include <reed/dialog.h>
#include <reed/project_import.h>

extern const ReedDialog importing_dialog;

/// As reed_editor_import, but hands over what was lost in place of logging it.
bool importing_run(ReedEditor *editor, const char *source, const ReedImportOptions *options,
                   ReedNameArray *paths, ReedProblems *losses, ReedError *error);
