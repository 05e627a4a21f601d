/// The steps of an export: survey the files, cook and pack them, add the program, check the result,
/// and only then put it in place. Each step logs what goes wrong.
#pragma once

#include <reed/assets.h>
#include <reed/export.h>
#include <reed/map.h>
#include <reed/pack_writer.h>
#include <reed/shipment.h>

typedef struct ExportFile {
    const char *path; ///< Project-relative.
    uint32_t flags;   ///< Of ReedPackFlag.
} ExportFile;

typedef struct Export {
    ReedHost *host;
    const ReedProject *project;
    const ReedExportSettings *settings;
    ReedPlugins plugins; ///< As a shipped game sees them.
    const char *program; ///< The name of its file.
    ReedArena arena;
    ReedJobs *jobs;

    ReedPath folder; ///< Where the game goes; absolute.
    ReedPath stage;  ///< Where it is put together.
    ReedHeldFile *lock;
    bool made_folder;

    REED_ARRAY(ExportFile) files;
    ReedMap cooked_in; ///< Files that are no use once a model is cooked, by export_key.
    ReedPackWriter *pack;
    uint32_t packed_count, error_count;
} Export;

/// Logs and counts the error, and returns false.
bool export_fail(Export *export, const ReedError *error);

/// Logs progress. False, with an error, once the process has been interrupted.
bool export_progress(Export *export, const char *task, float fraction);

/// Of a path, for maps.
uint64_t export_key(const char *path);

/// Whether `folder` is one that an export wrote.
bool destination_is_export(const char *folder);

/// Locks `folder` and makes an empty `stage`. destination_close must follow, whatever the result.
bool destination_open(Export *export);

/// Moves the stage's entries into the folder, in place of an earlier export's: all or none.
bool destination_commit(Export *export);
void destination_close(Export *export);

/// Fills `files`.
void survey_files(Export *export);

/// Whether the last of the patterns that matches `path` does not start with `!`; `otherwise` when
/// none matches.
bool patterns_select(ReedList patterns, const char *path, bool otherwise);
bool pattern_matches(const char *pattern, const char *path);

/// Adds the models and images among `files` to `pack`, and fills `cooked_in`.
void cooking_run(Export *export);

/// Each writes its part of the stage.
bool contents_write(Export *export);
bool program_write(Export *export);

/// The name of the file that plays the game.
const char *program_name(Export *export);
