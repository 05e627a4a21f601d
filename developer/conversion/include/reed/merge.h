/// Three-way merges of files, for `reed merge`. An Editor module adds a kind of file by providing a
/// ReedFileMerger.
#pragma once

#include <reed/asset_type.h>
#include <reed/json_tree.h>
#include <reed/module.h>

#define REED_FILE_MERGER_SERVICE "file_merger"

typedef enum ReedMergeSide {
    REED_MERGE_BASE,
    REED_MERGE_OURS,
    REED_MERGE_THEIRS,
    REED_MERGE_SIDE_COUNT,
} ReedMergeSide;

typedef struct ReedMergeDesc {
    const ReedHost *host;
    const char *files[REED_MERGE_SIDE_COUNT]; ///< Their names need not tell their kind.
    const char *path;                         ///< What the file is really called.

    /// The components that are known. Only those among `engine_types` are taken to have the same
    /// fields and defaults on both sides.
    ReedTypeList types, engine_types;
} ReedMergeDesc;

typedef struct ReedMergeConflict {
    const char *text;                                   ///< What clashed, and what was kept.
    const ReedJsonValue *values[REED_MERGE_SIDE_COUNT]; ///< Null where a side has none.
    const char *absence; ///< What the log says of such a side. Null selects "deleted".
} ReedMergeConflict;

typedef struct ReedMergeJob {
    const ReedMergeDesc *desc;
    ReedString versions[REED_MERGE_SIDE_COUNT]; ///< The base is empty when both added the file.
    const char *names[REED_MERGE_SIDE_COUNT];   ///< For errors.
    ReedArena arena;                            ///< Lasts as long as the job.

    ReedText merged;
    REED_ARRAY(ReedMergeConflict) conflicts;
    bool holds_conflicts; ///< `merged` lists them, so they need no file of their own.
} ReedMergeJob;

typedef struct ReedFileMerger {
    const char *suffixes[4];
    bool is_binary;

    /// Whether a file starts as this kind does. It is asked when the path has no known suffix.
    bool (*recognizes)(ReedString bytes);

    /// Leaves a valid file in `merged`, with conflicts or without. False for bad input.
    bool (*run)(ReedMergeJob *job, ReedError *error);
} ReedFileMerger;

/// `values` are structs of that type, or null where a side has none. All is copied.
REED_API void reed_merge_add_conflict(ReedMergeJob *job, const char *text, const ReedType *type,
                                      const void *const values[REED_MERGE_SIDE_COUNT]);

/// Merges three structs field by field. A field that both sides changed keeps our value, and is a
/// conflict of `subject`.
REED_API void reed_merge_struct(ReedMergeJob *job, const char *subject, const ReedType *type,
                                const void *const values[REED_MERGE_SIDE_COUNT], void *merged);

/// Replaces our file with the merged one, and logs and counts the conflicts. After a failure our
/// file is as it was. On the host's thread.
REED_API bool reed_merge_files(const ReedMergeDesc *desc, uint32_t *conflict_count,
                               ReedError *error);

/// The same function, for a program that loads the module `conversion` on demand.
#define REED_MERGE_DRIVER_SERVICE "merge_driver"

typedef struct ReedMergeDriver {
    bool (*merge_files)(const ReedMergeDesc *desc, uint32_t *conflict_count, ReedError *error);
} ReedMergeDriver;
