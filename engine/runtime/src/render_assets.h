/// Gets the models and the sky that entities name to the renderer: loads each once, hands it over,
/// and takes it back when nothing has used it for a while.
#pragma once

#include <reed/assets.h>
#include <reed/map.h>
#include <reed/render_changes.h>

typedef struct RenderModel {
    ReedName path;
    uint32_t id; ///< The renderer's; zero until it has been handed over.
    uint32_t users;

    ReedAsset asset; ///< Held while loading.
    uint64_t last_use;
} RenderModel;

/// Told why a model or a sky cannot be loaded.
typedef void AssetFailure(void *user, ReedName path, const ReedError *error);

typedef struct RenderAssets {
    ReedAssets *assets;
    AssetFailure *on_failure;
    void *user;

    ReedMap by_path;
    REED_ARRAY(RenderModel *) models, loading;
    uint32_t last_id;
    uint64_t frame;

    ReedName sky_path;
    ReedAsset sky;
    bool sky_changed;

    /// What the last hand-over points into, kept until the next.
    REED_ARRAY(ReedAsset) lent;
} RenderAssets;

void render_assets_free(RenderAssets *assets);

/// Starts loading it if need be. `path` is not empty.
RenderModel *render_assets_acquire(RenderAssets *assets, ReedName path);
void render_assets_release(RenderAssets *assets, RenderModel *model);

/// Starts loading a model that nothing shows yet, and returns whether it has arrived.
bool render_assets_preload(RenderAssets *assets, ReedName path);

/// The empty name selects the procedural sky.
void render_assets_set_sky(RenderAssets *assets, ReedName path);

/// Reports failed loads and starts their placeholders. True when there were any.
bool render_assets_check(RenderAssets *assets);

/// Adds what has arrived, and what is to go, to `changes`. True when a model got its id.
bool render_assets_hand_over(RenderAssets *assets, ReedRenderChanges *changes);
