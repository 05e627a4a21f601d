/// Running a ReedProjectImporter, and bringing its files into a project:
///
///     ReedImport *import = reed_import_create(&desc, error);
///     bool is_done = import && reed_import_run(import, error) &&
///                    reed_import_commit(import, error);
#pragma once

#include <reed/project_importer.h>

/// Where a project keeps what each import last wrote, which is how it knows the user's changes.
#define REED_IMPORT_RECORD_FOLDER "imports"
#define REED_IMPORT_RECORD_SUFFIX ".import.json"

typedef struct ReedImport ReedImport;

typedef struct ReedImportDesc {
    const ReedHost *host;

    /// Outlives the import. If it has no reed.json, the import makes one, and the folder too.
    const ReedProject *project;

    const char *source; ///< Not retained.

    /// Those that are no components are passed over. The types outlive the import.
    ReedTypeList types;

    /// Lets all that the source gives win over the user's files and changes, which go to
    /// .reed/trash. Otherwise a file in the way is an error, and the user's changes stay.
    bool replaces;

    /// Otherwise the first import of a source makes its scene the start scene.
    bool keeps_start_scene;

    /// As reed_import_progress, on the import's thread. It may be null.
    bool (*progress)(void *user, const char *task, float fraction);
    void *user;
} ReedImportDesc;

typedef struct ReedImportChange {
    const char *path;   ///< In the project.
    const char *staged; ///< The absolute path of its new contents; null when it is to go.
    bool exists;        ///< The project has a file there now.
    bool loses_work;    ///< That file has something of the user's that the new one lacks.
    const char *target; ///< `path` as an absolute one, in the letter case that is on the disk.
    bool comes_back;    ///< The last import made it, and the user has deleted it.
} ReedImportChange;

typedef struct ReedImportResult {
    /// What the project needs, with the record last. None when it is up to date.
    REED_ARRAY(ReedImportChange) changes;

    ReedProblems losses; ///< Warnings.
    ReedName scene;      ///< The main one, if there is one.
} ReedImportResult;

/// The first that accepts `source`, or null. On the host's thread.
REED_API const ReedProjectImporter *reed_project_importer_of(const ReedHost *host,
                                                             const char *source);

/// On the host's thread. Null when the source is missing, nothing imports it, or the project cannot
/// take it. Release with reed_import_destroy.
REED_API ReedImport *reed_import_create(const ReedImportDesc *desc, ReedError *error);

/// Once, on any thread, while no module is swapped. It converts and merges, and writes nothing in
/// the project.
REED_API bool reed_import_run(ReedImport *import, ReedError *error);

/// After a run. It belongs to the import.
REED_API ReedImportResult *reed_import_result(ReedImport *import);

/// After a run that succeeded. Makes all of the changes, or none. Any thread.
REED_API bool reed_import_commit(ReedImport *import, ReedError *error);

/// Removes the staged files too. Not during a run.
REED_API void reed_import_destroy(ReedImport *import);

/// Imports a source in the project again whenever it is saved. That is done by `reed import` in a
/// process of its own, which reed_host_poll starts, so the host needs no importer.
typedef struct ReedReimporter ReedReimporter;

/// On the host's thread. Both outlive the result.
REED_API ReedReimporter *reed_reimporter_create(ReedHost *host, const ReedProject *project);

/// Stops an import that is under way, which then changes nothing.
REED_API void reed_reimporter_destroy(ReedReimporter *reimporter);

/// The same functions, for a program that loads the module `conversion` on demand.
#define REED_CONVERTER_SERVICE "converter"

typedef struct ReedConverter {
    ReedImport *(*create)(const ReedImportDesc *desc, ReedError *error);
    bool (*run)(ReedImport *import, ReedError *error);
    ReedImportResult *(*result)(ReedImport *import);
    bool (*commit)(ReedImport *import, ReedError *error);
    void (*destroy)(ReedImport *import);
    ReedReimporter *(*create_reimporter)(ReedHost *host, const ReedProject *project);
    void (*destroy_reimporter)(ReedReimporter *reimporter);
} ReedConverter;
