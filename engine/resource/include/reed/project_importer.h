/// Turning another program's file or project into scenes, prefabs and assets. A module provides a
/// ReedProjectImporter as the service REED_PROJECT_IMPORTER_SERVICE, for the editor's Import
/// command.
#pragma once

#include <reed/project.h>

#define REED_PROJECT_IMPORTER_SERVICE "project importer"

typedef struct ReedImportJob {
    const ReedProject *project; ///< That the files are for. It is not to be written to.
    const char *source;         ///< Absolute: a file or a folder.

    /// Absolute and empty. What is written under it goes to the same path in the project.
    const char *folder;

    ReedProblems *losses; ///< Gets a warning for each thing that could not be carried over.
    ReedName scene;       ///< The importer may name one of its scenes here, to have it opened.
} ReedImportJob;

/// Both functions are called on the main thread.
typedef struct ReedProjectImporter {
    const char *title; ///< What it takes, as in "Blender files (.blend)".

    /// Is asked about each file and folder that the user browses past, so it must be quick.
    bool (*accepts)(const char *source);

    /// After a failure, nothing that it wrote reaches the project.
    bool (*run)(ReedImportJob *job, ReedError *error);
} ReedProjectImporter;

/// The first that accepts `source`, or null.
REED_API const ReedProjectImporter *reed_project_importer_of(const ReedHost *host,
                                                             const char *source);
