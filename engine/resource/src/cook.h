/// One load, from a source file to cooked data in memory.
#pragma once

#include <reed/assets.h>
#include <reed/importer.h>
#include <reed/map.h>
#include <reed/source_format.h>
#include <reed/text.h>
#include <reed/thread.h>

#include <stdatomic.h>

/// What all of a project's loads share.
typedef struct Kitchen {
    const ReedProject *project;
    ReedJobs *jobs;
    ReedMutex *mutex; ///< Guards `textures`.
    ReedMap textures; ///< Those that some model holds, by key.
} Kitchen;

typedef enum CookOutcome {
    COOK_DONE,
    COOK_FAILED,
    COOK_NEEDS_IMPORTER,
} CookOutcome;

struct ReedCook {
    Kitchen *kitchen;
    ReedAssetKind kind;
    const char *path;
    const ReedImporter *importer; ///< While this is null, only the cache is tried.
    const ReedSourceFormat *format;
    _Atomic float progress;

    CookOutcome outcome;
    ReedError error;
    ReedModelData model;
    ReedTextureData texture;
    ReedString warnings; ///< NUL-terminated, one after another.

    // The rest is private.
    ReedBytes entry;
    ReedArena arena;
    REED_ARRAY(const ReedTextureData *) textures;
    ReedText new_warnings, dependency_paths;
    REED_ARRAY(uint64_t) dependency_hashes;
};

static inline const char *cook_cache_folder(const ReedCook *cook) {
    return reed_project_cache_folder(cook->kitchen->project);
}

/// Sets `outcome`, and the result or the error. Any thread.
void cook_run(ReedCook *cook);

/// cook_run, for a target's file. It needs no importer, and nothing of it is cached.
bool target_load(ReedCook *cook);

/// For a cook that is done, from a file.
void cook_visit(const ReedCook *cook, const ReedCookedVisitor *visitor);

void cook_free(ReedCook *cook);

// cook_textures.c

/// Gives the model every texture that its materials name. False when one is not cooked.
bool cook_gather_textures(ReedCook *cook);
void cook_visit_textures(const ReedCook *cook, const ReedCookedVisitor *visitor);
void cook_release_textures(ReedCook *cook);
