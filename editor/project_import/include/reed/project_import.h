/// The Import command, which runs a ReedProjectImporter and brings its files into the project.
#pragma once

#include <reed/editor.h>
#include <reed/project_importer.h>

/// How to import.
REED_STRUCT(.name = "import_options")
typedef struct ReedImportOptions {
    /// Moves a file of the project that is in the way to .reed/trash. Otherwise that is an error.
    bool replace;
} ReedImportOptions;

/// Converts a file or folder with the importer that a plugin has for it, as one undo step, and
/// gives the paths of the files that are new or changed. After a failure there are none.
REED_FUNCTION(.name = "editor.import")
REED_API bool reed_editor_import(ReedEditor *editor, const char *source,
                                 const ReedImportOptions *options,
                                 ReedNameArray *paths REED_PARAMETER(.of = ReedName),
                                 ReedError *error);
