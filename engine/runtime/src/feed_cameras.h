/// Tells the renderer of the cameras besides the current one: those that draw to a texture, or to a
/// part of the window.
#pragma once

#include "cameras.h"

#include <reed/assets.h>

typedef struct HeldTarget {
    ReedName path;
    ReedAsset asset;
    bool is_wanted, has_reported;
} HeldTarget;

/// Zeroed but for `assets`, it is ready.
typedef struct FeedCameras {
    ReedAssets *assets;
    REED_ARRAY(HeldTarget) targets;
    bool has_warned;
} FeedCameras;

void feed_cameras_free(FeedCameras *feed);

/// Starts loading the targets that cameras name, and reports those that cannot be drawn to.
void feed_cameras_request(FeedCameras *feed, ReedWorld *world);
void feed_cameras_send(FeedCameras *feed, ReedWorld *world, const Motion *motion, float progress,
                       ReedRenderChanges *changes);
