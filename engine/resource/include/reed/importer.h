/// How the asset loader asks for a source file to be cooked. The `import` module provides a
/// ReedImporter, and is loaded only when the cache lacks something.
#pragma once

#include <reed/arena.h>
#include <reed/assets.h>
#include <reed/file.h>
#include <reed/jobs.h>
#include <reed/model.h>

#define REED_IMPORTER_SERVICE "importer"

/// Raise this when cooked layouts or what the importer makes of a file change. Caches are keyed
/// by it, so everything is then cooked again.
#define REED_COOK_VERSION 10

#define REED_SOURCE_SIZE_LIMIT REED_MIB(2047)

/// The cooking of one file, on one background job. Several run at once.
typedef struct ReedCook ReedCook;

/// Rows from the top, in linear light. Release `pixels` with reed_free.
typedef struct ReedLinearImage {
    uint32_t width, height;
    ReedColor *pixels;
} ReedLinearImage;

/// Results may point into the cook's arena. `source` is the file's bytes, and a NUL follows it.
typedef struct ReedImporter {
    bool (*cook_model)(ReedCook *cook, ReedString source, ReedModelData *model, ReedError *error);

    /// Cooks an image for that use. The loader sets the key.
    bool (*cook_texture)(ReedCook *cook, ReedString source, ReedAssetKind kind,
                         ReedTextureData *texture, ReedError *error);

    /// These two need no cook, and work on any thread. `file` is for messages.
    bool (*decode_image)(const char *file, ReedString bytes, ReedLinearImage *image,
                         ReedError *error);
    bool (*check_image)(const char *file, ReedString bytes, ReedError *error);
} ReedImporter;

/// The source's project-relative path.
REED_API const char *reed_cook_path(const ReedCook *cook);

/// Freed when the cook ends.
REED_API ReedArena *reed_cook_arena(ReedCook *cook);

/// For reed_jobs_parallel_for. Its ranges must not call the other functions here.
REED_API ReedJobs *reed_cook_jobs(ReedCook *cook);

/// Reads a file that the source refers to, by a path from the source's folder that stays inside
/// the project. The asset is cooked again when that file changes, appears or disappears.
REED_API bool reed_cook_read(ReedCook *cook, const char *path, ReedBytes *bytes, ReedError *error);

/// How far the cook has come, from 0 to 1.
REED_API void reed_cook_progress(ReedCook *cook, float fraction);

/// Notes something that was lost but leaves the asset usable. It is kept with the cooked asset, so
/// every load repeats it.
REED_API void reed_cook_warn(ReedCook *cook, const char *format, ...) REED_PRINTF(2, 3);

/// Gives the model the texture with this key if it was cooked before, for this model or another.
/// After null, cook it and call reed_cook_add_texture. The result lasts as long as the cook.
REED_API const ReedTextureData *reed_cook_reuse_texture(ReedCook *cook, uint64_t key);

/// Gives the model a texture, which is cached under its key. Returns the model's copy.
REED_API const ReedTextureData *reed_cook_add_texture(ReedCook *cook,
                                                      const ReedTextureData *texture);
