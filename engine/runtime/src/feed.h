/// Turns what changed in the world into the renderer's list of changes.
#pragma once

#include "feed_cameras.h"
#include "feed_lighting.h"
#include "feed_looks.h"
#include "render_assets.h"

typedef struct Feed {
    ReedWorld *world;
    Motion motion;
    RenderAssets assets;
    LightingFeed lighting;
    FeedCameras cameras;
    ReedHandOver hand_over;
    FeedLooks looks;

    const ReedColumn *meshes;
    ReedWatch *mesh_watch;
    REED_ARRAY(RenderModel *) models; ///< What each entity shows, by index.
    ReedBitset unsent;                ///< Meshes that changed since the last frame.
    ReedBitset waiting;               ///< Meshes whose models are loading.
    bool has_warned_of_camera;
} Feed;

/// `feed` is zeroed, and stays where it is.
void feed_start(Feed *feed, ReedWorld *world, ReedAssets *assets);

/// After the world is destroyed.
void feed_free(Feed *feed);

/// Starts loading what the world now names, and reports what has failed to load. True when that
/// started a placeholder.
bool feed_request_assets(Feed *feed);

/// Follows the assets that have just been reloaded.
void feed_reload(Feed *feed);

/// Fills the next list, after feed_request_assets. `progress` is how far the frame is from the tick
/// before last to the last. Others may add to the list until feed_end_frame hands it over.
ReedRenderChanges *feed_begin_frame(Feed *feed, float progress, float tick_seconds);
const ReedRenderChanges *feed_end_frame(Feed *feed);
