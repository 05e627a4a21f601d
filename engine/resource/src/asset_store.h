/// What loading assets and reloading them share.
#pragma once

#include "cook.h"
#include "sources.h"

#include <reed/asset_type.h>
#include <reed/resource_swap.h>

typedef struct Asset {
    /// These belong to the job while one runs. An asset with a `type` uses only the path, the
    /// outcome and the error of `cook`.
    ReedCook cook;
    const ReedAssetType *type;
    void *data;
    ReedName awaited_kind; ///< While its type is away in a swap.
    ReedProblems problems;
    Sources sources;

    ReedJobGroup job;
    atomic_bool abandoned;
    ReedHandle handle;
    uint64_t key;
    ReedAssetState state;
    uint32_t users;
    uint32_t version;
    bool is_outdated; ///< Another has its key.
} Asset;

/// What is remembered of each asset that has ever been loaded, since a holder may keep a copy of it
/// and let it go.
typedef struct Origin {
    ReedAssetKind kind;
    const ReedAssetType *type;
    ReedName path;
    Sources sources;
    bool has_errors, is_whole;
    Asset *successor; ///< From when its sources change until it is taken in.
} Origin;

struct ReedAssets {
    Kitchen kitchen;
    ReedHost *host;
    ReedPool pool; ///< Of pointers, because jobs need assets to stay put.
    ReedMap by_key;
    REED_ARRAY(Asset *) loading;
    uint32_t warning_count, error_count;

    /// Progress is shown for the loads since the last time that nothing was loading.
    uint32_t started_count;
    double start_time;
    bool showing_progress;

    REED_ARRAY(Origin) origins;
    ReedMap versions; ///< By the key of each origin: one more than that of its newest asset.
    uint64_t revision;
    uint32_t successor_count;
    bool must_look_again; ///< Files changed while successors were loading.
    bool reloads_quietly;
    ReedMap new_paths;
    REED_ARRAY(ReedAsset) newest; ///< Held for those who ask for them only when next needed.
};

// assets.c

Asset *asset_find(const ReedAssets *assets, ReedAsset handle);
uint64_t asset_key(ReedAssetKind kind, const ReedAssetType *type, ReedName path);

/// It has no users, and cannot be found by its key yet.
Asset *asset_create(ReedAssets *assets, ReedAssetKind kind, const ReedAssetType *type,
                    ReedName path);
void asset_start_job(ReedAssets *assets, Asset *asset);

/// Whether its job has ended, and has not had to be started again.
bool asset_has_loaded(ReedAssets *assets, Asset *asset);

/// Gives it its state, and may log its problems. Returns whether it had errors.
bool asset_conclude(ReedAssets *assets, Asset *asset, bool logs);

// asset_reload.c

/// For an asset whose first load has ended.
void asset_note_origin(ReedAssets *assets, Asset *asset, bool has_errors);

/// Forgets those whose types are going. A null `swap` forgets all.
void assets_drop_origins(ReedAssets *assets, const ReedSwap *swap);
