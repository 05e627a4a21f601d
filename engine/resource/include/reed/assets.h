/// Loads a project's assets on background jobs, from the cooked cache or else through the
/// importer. Call these from one thread.
#pragma once

#include <reed/jobs.h>
#include <reed/model.h>
#include <reed/pool.h>
#include <reed/project.h>

typedef struct ReedAssets ReedAssets;

REED_HANDLE(ReedAsset);

/// The model drawn in place of one that cannot be loaded.
#define REED_PLACEHOLDER_MODEL "builtin:placeholder"

typedef enum ReedAssetKind {
    REED_ASSET_MODEL,      ///< A model file, or a `builtin:` shape.
    REED_ASSET_TEXTURE,    ///< An image, used as colour. It alone is never compressed.
    REED_ASSET_COLOR_MAP,  ///< An image that colours a material.
    REED_ASSET_DATA_MAP,   ///< An image whose values are taken as they are, not as sRGB.
    REED_ASSET_NORMAL_MAP, ///< The same, whose mips stay of unit length.
} ReedAssetKind;

typedef enum ReedAssetState {
    REED_ASSET_LOADING,
    REED_ASSET_READY,
    REED_ASSET_FAILED,
} ReedAssetState;

/// All three outlive the result. `host` starts the `import` module if it is needed.
REED_API ReedAssets *reed_assets_create(const ReedProject *project, ReedHost *host, ReedJobs *jobs);

/// Abandons loads that have not begun, and waits for the others.
REED_API void reed_assets_destroy(ReedAssets *assets);

/// Takes in finished loads, logging their warnings, and shows the progress of long ones. States
/// change only here and in the two functions that wait.
REED_API void reed_assets_update(ReedAssets *assets);

/// As of the last update or load.
REED_API bool reed_assets_are_loading(const ReedAssets *assets);

/// Updates until nothing is loading.
REED_API void reed_assets_wait(ReedAssets *assets);

/// Starts loading, or shares the asset if it is held already. Release with reed_asset_release, once
/// for each load. Unless it says so, no function here takes a null or a released handle.
REED_API ReedAsset reed_asset_load(ReedAssets *assets, ReedAssetKind kind, ReedName path);
REED_API void reed_asset_release(ReedAssets *assets, ReedAsset asset);

/// Waits until this one is ready or has failed. Gameplay that depends on an asset calls this, so
/// that it never depends on how long a load took.
REED_API void reed_asset_wait(ReedAssets *assets, ReedAsset asset);

/// Does not wait.
REED_API ReedAssetState reed_asset_state(const ReedAssets *assets, ReedAsset asset);

/// Each is null unless the asset is ready and of that kind, and valid until it is released.
REED_API const ReedModelData *reed_asset_model(const ReedAssets *assets, ReedAsset asset);
REED_API const ReedTextureData *reed_asset_texture(const ReedAssets *assets, ReedAsset asset);

/// Null unless the asset failed. It is not logged, since only the caller knows what wanted it.
REED_API const ReedError *reed_asset_error(const ReedAssets *assets, ReedAsset asset);

/// Starts loading a new version of each asset, held or not, whose files have changed.
REED_API void reed_assets_reload(ReedAssets *assets);

/// Keeps reloads out of the log, for when others that load the same files tell of them.
REED_API void reed_assets_reload_quietly(ReedAssets *assets, bool is_quiet);

/// Whether reed_assets_take_reloaded has more to come.
REED_API bool reed_assets_are_reloading(const ReedAssets *assets);

/// Once all of those have loaded, logs the broken ones and makes the rest the versions that a load
/// gives. Returns whether there were any. Handles keep the versions that they had.
REED_API bool reed_assets_take_reloaded(ReedAssets *assets);

/// Changes whenever that takes one in.
REED_API uint64_t reed_assets_revision(const ReedAssets *assets);

/// How many reloads of its file it is from the first. Zero for the null handle. Kept in a snapshot,
/// it tells a game that has gone back that it must catch up.
REED_API uint32_t reed_asset_version(const ReedAssets *assets, ReedAsset asset);

/// Whether the last such call took in this file. It is for a holder that keeps only a copy.
REED_API bool reed_assets_have_new(const ReedAssets *assets, ReedName path);

/// Whether there is a newer version. False for the null handle.
REED_API bool reed_asset_is_outdated(const ReedAssets *assets, ReedAsset asset);

/// If there is, releases `asset` for that one, which is ready, and returns true.
REED_API bool reed_asset_renew(ReedAssets *assets, ReedAsset *asset);

typedef struct ReedCookedVisitor {
    void *user;

    /// Gets each piece that a pack must hold, with its path there. Models may share pieces.
    void (*add)(void *user, const char *path, ReedString bytes);

    /// Hears of each other file that the importer looked for.
    void (*note_source)(void *user, const char *path);
} ReedCookedVisitor;

/// Shows an exporter a model or image that is ready, and that came from a file.
REED_API void reed_asset_visit_cooked(const ReedAssets *assets, ReedAsset asset,
                                      const ReedCookedVisitor *visitor);

/// How many errors, and how many warnings, the assets loaded so far have logged.
REED_API uint32_t reed_assets_error_count(const ReedAssets *assets);
REED_API uint32_t reed_assets_warning_count(const ReedAssets *assets);

/// Tells the kind from a path's form. False when it is neither a model nor an image. With a null
/// `host`, it knows none of the formats that modules add.
REED_API bool reed_asset_kind_of(const ReedHost *host, const char *path, ReedAssetKind *kind);
