/// The Import command, which runs a ReedProjectImporter and brings its files into the project.
#pragma once

#include <reed/editor.h>

/// How to import.
REED_STRUCT(.name = "import_options")
typedef struct ReedImportOptions {
    /// Lets the source win over the project's files and over changes made here, which go to
    /// .reed/trash. Otherwise a file in the way is an error, and those changes stay.
    bool replace;
} ReedImportOptions;

/// Converts a file or folder with the importer that a plugin has for it, as one undo step, and
/// gives the paths of the files that are new, changed or removed. After a failure there are none.
/// A relative `source` starts from the project's folder.
REED_FUNCTION(.name = "editor.import")
REED_API bool reed_editor_import(ReedEditor *editor, const char *source,
                                 const ReedImportOptions *options,
                                 ReedNameArray *paths REED_PARAMETER(.of = ReedName),
                                 ReedError *error);
