/// Kinds of asset that modules add, such as sounds and fonts. A module provides a ReedAssetType as
/// the service REED_ASSET_TYPE_SERVICE; `reed check` and `reed info` then know its files.
#pragma once

#include <reed/assets.h>
#include <reed/json_writer.h>

#define REED_ASSET_TYPE_SERVICE "asset type"
#define REED_ASSET_SUFFIX_LIMIT 8

typedef struct ReedAssetType {
    const char *kind; ///< As fields name it, in `REED_FIELD(.asset = "sound")`.
    const char *suffixes[REED_ASSET_SUFFIX_LIMIT];

    /// Reads the file at a project-relative path, on a background job; several run at once. Null,
    /// with at least one error among `problems`, when it cannot be used at all.
    void *(*load)(const ReedProject *project, const char *path, ReedProblems *problems);
    void (*free)(void *data);

    /// Optional: writes keys and values into the object that `reed info` prints.
    void (*describe)(const void *data, ReedJsonWriter *writer);

    /// For a JSON file that is one reflected struct, that struct, so that the editor can edit it.
    const ReedType *form;

    /// Optional, for a format in which a part of a file is a good file too. What fails this is
    /// taken to be half written, and is not reloaded in place of what passed it.
    bool (*check_whole)(const void *data, ReedError *error);
} ReedAssetType;

/// Each is null when no running module provides such a type.
REED_API const ReedAssetType *reed_asset_type_named(const ReedHost *host, const char *kind);
REED_API const ReedAssetType *reed_asset_type_of(const ReedHost *host, const char *path);

/// As reed_asset_load. The load's problems are logged once, but for the last error of one that
/// failed, which is reed_asset_error's.
REED_API ReedAsset reed_asset_load_as(ReedAssets *assets, const ReedAssetType *type, ReedName path);

/// What `load` returned. Null unless the asset is ready; valid until it is released.
REED_API const void *reed_asset_data(const ReedAssets *assets, ReedAsset asset);

/// Writes the object that `reed info` prints about an asset that is ready. `type` is null for a
/// model or an image.
REED_API void reed_asset_describe(const ReedAssets *assets, const ReedAssetType *type,
                                  ReedAsset asset, ReedJsonWriter *writer);

/// The path of each shape that needs no file, such as "builtin:cube"; null after the last.
REED_API const char *reed_builtin_model(uint32_t index);

/// Added to a file's path, for the conflicts that `reed merge` found in a kind of file that cannot
/// hold them itself. Its `load` should warn while there is such a file.
#define REED_MERGE_CONFLICTS_SUFFIX ".conflicts.json"
