/// Formats of model and image that modules add. A module provides a ReedSourceFormat as the service
/// REED_SOURCE_FORMAT_SERVICE, and its files are then cooked, cached and shipped like any others.
/// The module should be a Developer one: `reed play` and `reed export` load no Editor module, and a
/// shipped game needs only what was cooked.
#pragma once

#include <reed/asset_type.h>
#include <reed/image.h>
#include <reed/importer.h>

#define REED_SOURCE_FORMAT_SERVICE "source format"

/// It has one of the two functions. Those run on background jobs, several at once, and get the
/// file's bytes, which a NUL follows. They read any other file with reed_cook_read.
typedef struct ReedSourceFormat {
    const char *suffixes[REED_ASSET_SUFFIX_LIMIT];
    uint32_t version; ///< Raise it when the results change, to have the files cooked again.

    /// Appends the model in the format that `model_suffix` names: ".glb", ".gltf", ".fbx" or
    /// ".obj". Paths in that start from the source's folder.
    bool (*convert_model)(ReedCook *cook, ReedString source, ReedText *model, ReedError *error);
    const char *model_suffix;

    /// Makes `image` with reed_image_create. The caller frees it, after a failure too.
    bool (*decode_image)(ReedCook *cook, ReedString source, ReedImage *image, ReedError *error);
} ReedSourceFormat;

/// Null when no running module provides one for this path. It goes before the engine's own.
REED_API const ReedSourceFormat *reed_source_format_of(const ReedHost *host, const char *path);

/// That of the file being cooked, or null.
REED_API const ReedSourceFormat *reed_cook_source_format(const ReedCook *cook);
