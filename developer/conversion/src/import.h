/// What the files of this module share.
#pragma once

#include "trees.h"

#include <reed/conversion.h>
#include <reed/map.h>

/// The largest file that an import reads or writes.
#define FILE_SIZE_LIMIT REED_MIB(2047)

/// The kinds of file that are merged value by value, and the rest.
typedef enum FileKind {
    FILE_WHOLE,
    FILE_ENTITIES,
    FILE_MATERIAL,
    FILE_SETTINGS,
} FileKind;

/// A file as an import made it, before any merging.
typedef struct Recorded {
    const char *path;
    uint64_t hash;
    const Value *contents; ///< Null for FILE_WHOLE.
} Recorded;

typedef struct Record {
    const char *source; ///< "./" and its path in the project, or its name. Null at first.
    const char *origin; ///< The way from the project to a source outside it, or null.
    REED_ARRAY(Recorded) files;
    ReedMap places; ///< From a path's key to its place in `files`, plus one.
    const Value *memory;
} Record;

/// A file of the project, as it was when the changes were planned.
typedef struct SeenFile {
    const char *path; ///< Absolute.
    ReedFileInfo info;
} SeenFile;

struct ReedImport {
    ReedImportJob job; ///< First, so that a job is its import.
    ReedImportDesc desc;
    const ReedProjectImporter *importer;
    ReedTypeList settings;
    ReedImportResult result;
    REED_ARRAY(SeenFile) seen;
    ReedArena arena;

    const char *identity; ///< The absolute path that the source is known by.
    const char *record_path;
    Record last, next;
    Record unstaged;    ///< What the importer made as the last import did, and so was not written.
    ReedHost *decoders; ///< Null until an image is read.

    ReedMap known_losses, given_paths;
    ReedMap images;  ///< From an image of the source to its path, which is empty for a bad one.
    bool is_partial; ///< Some file is kept from the last import.
    bool has_failed;
    ReedError failure; ///< The first, once it has failed.
};

static inline ReedImport *import_of(ReedImportJob *job) {
    return (ReedImport *)job;
}

FileKind file_kind_of(const char *path);

/// Writes a file under the job's folder.
void import_stage(ReedImport *import, const char *path, ReedString contents);

/// Returns false.
bool import_fail(ReedImport *import, const ReedError *error);

/// `fraction` is of the whole import. It fails the import when the user has asked to stop.
bool import_progress(ReedImport *import, const char *task, float fraction);

/// The share of an import's progress that is its importer's.
#define IMPORTER_SHARE 0.9f

/// A document in canonical form. Values that a game would refuse are losses if `is_imported`, and
/// otherwise the user's, which are kept.
Value canonical_form(ReedImport *import, const char *path, const Value *document, bool is_imported);

/// Applies to `ours` the changes from `base`, which may be null, to `theirs`. All are canonical.
/// `overrules` is set when a change of the user's gave way.
Value merge_documents(ReedImport *import, const char *path, const Value *base, const Value *ours,
                      const Value *theirs, bool *overrules);

/// `made`, with those of the last import's entities that it lacks and that `present` still has.
const Value *dropped_note(ReedArena *arena, const Value *made, const Value *last,
                          const Value *present);

/// A recorded document without those entities, or with them among the rest.
Value dropped_resolve(ReedArena *arena, const Value *recorded, bool includes);

/// The wanted settings or memory, with all that the last import wanted besides. Either may be null.
const Value *settings_unite(ReedArena *arena, const Value *wanted, const Value *last);

/// As merge_documents, for reed.json. All imports and the user share its lists of names.
Value settings_merge(ReedImport *import, const Value *base, const Value *ours, const Value *theirs,
                     bool *overrules);

/// Names the import's record, and says in the next one where the source is.
void origin_note(ReedImport *import);

/// Fails the import when the record is that of another source with the same name.
bool origin_check(ReedImport *import);

/// Lists the changes that bring the staged files into the project.
bool plan_changes(ReedImport *import);

/// Adds the removal of the last import's files that this one lacks, unless they are still of use.
void plan_leftovers(ReedImport *import);

bool record_read(ReedImport *import);
ReedText record_write(const Record *record);
void record_add(Record *record, Recorded file);
const Recorded *record_find(const Record *record, const char *path);
void record_free(Record *record);
