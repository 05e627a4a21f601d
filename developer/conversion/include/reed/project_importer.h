/// Turning another program's file or project into scenes, prefabs and assets. A module provides a
/// ReedProjectImporter as the service REED_PROJECT_IMPORTER_SERVICE, for `reed import` and the
/// editor's Import command.
///
/// An importer writes all of its files afresh each time, into an empty folder. They reach the
/// project together or not at all, merged with what the user has done since the last import:
///
/// - `*.scene.json`, `*.prefab.json` and `*.material.json` may be any valid JSON, and are made
///   canonical. A value that a game would refuse is left out, as a loss. Entities are matched by
///   id, and one with none gets one from its name.
/// - `reed.json` holds only the settings that the import wants.
/// - Any other file is taken whole.
#pragma once

#include <reed/json_tree.h>
#include <reed/project.h>

#define REED_PROJECT_IMPORTER_SERVICE "project importer"

/// It and its functions belong to the thread that runs the importer.
typedef struct ReedImportJob {
    const ReedProject *project; ///< Not to be written to. Its folder may not exist yet.
    const char *source;         ///< Absolute: a file or a folder. Not to be written to.

    /// Absolute and empty. What is written under it goes to the same path in the project.
    const char *folder;

    ReedTypeList components;     ///< Of the engine, the plugins and the game, in C and in Lua.
    const ReedJsonValue *memory; ///< What the last import of this source remembered, or null.
    ReedArena *arena;            ///< Lasts as long as the job.

    ReedName scene; ///< The importer names its main scene here.
} ReedImportJob;

typedef struct ReedProjectImporter {
    const char *title; ///< What it takes, as in "Blender files (.blend)".

    /// Is asked about each file and folder that the user browses past, so it must be quick.
    bool (*accepts)(const char *source);

    /// On any thread, so it must leave the program's host alone; it may make one of its own. It
    /// fails only when there is nothing to import: a bad asset is a loss.
    bool (*run)(ReedImportJob *job, ReedError *error);

    /// For a source that several paths stand for, such as a game's folder and its `bin`: the one
    /// that it is known by. Both are absolute. It may be null.
    ReedPath (*identify)(const char *source);
} ReedProjectImporter;

/// Says what is going on, and how far the importer has come, from 0 to 1. False once the user has
/// asked to stop: the importer should then return, with any result.
REED_API bool reed_import_progress(ReedImportJob *job, const char *task, float fraction);

/// Each adds to the list of what could not be carried over and why, unless that is on it already.
/// A null `file` is the source.
REED_API void reed_import_lose(ReedImportJob *job, const char *file, const char *format, ...)
    REED_PRINTF(3, 4);
REED_API void reed_import_lose_error(ReedImportJob *job, const ReedError *loss);

/// `folder`/`name``suffix`, with `name` made fit for any file system, and numbered if an earlier
/// call gave that path in any letter case. It is in the job's arena.
REED_API const char *reed_import_path(ReedImportJob *job, const char *folder, const char *name,
                                      const char *suffix);

/// Writes a file for the project. If that fails, so does the import, once the importer returns. One
/// that has not changed since the last import may not appear under `folder`.
REED_API void reed_import_write(ReedImportJob *job, const char *path, ReedString contents);

/// Writes a copy of the file at the absolute path `from`. False, with a loss, if it cannot be read.
REED_API bool reed_import_copy(ReedImportJob *job, const char *from, const char *path);

/// For a file whose source cannot be read now: leaves it as the last import made it. This import
/// then removes no file, no setting and no member of its memory, since that file may need them.
/// False if the project has none to keep.
REED_API bool reed_import_keep(ReedImportJob *job, const char *path);

/// Keeps a JSON value in the project, as the `memory` of the next import of this source. Text
/// that is not JSON fails the import.
REED_API void reed_import_remember(ReedImportJob *job, ReedString json);
