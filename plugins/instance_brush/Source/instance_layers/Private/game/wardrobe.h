/// The assets that one layer's settings name, from their paths until they make a Look.
#pragma once

#include "../draw/changes.h"

#include <reed/assets.h>

enum {
    HELD_MODEL,
    HELD_MATERIAL,
    HELD_SHADER,
    HELD_PLACEHOLDER, ///< For a model that failed.
    HELD_MAPS,
    HELD_COUNT = HELD_MAPS + REED_MAP_COUNT,
};

typedef struct Held {
    ReedName path;
    ReedAsset asset;
    bool is_reported;
} Held;

/// Zeroed, it holds nothing.
typedef struct Wardrobe {
    Held held[HELD_COUNT];
    Look look; ///< Has no model until all have arrived.
} Wardrobe;

/// Starts loading what is new in `settings`, and takes in what has arrived. True when it started a
/// load. What failed goes to `problems` once, in the name of `file`.
bool wardrobe_update(Wardrobe *wardrobe, ReedAssets *assets, const ReedLayerSettings *settings,
                     const char *file, ReedProblems *problems);

/// Has the next update make the look again, if any of its assets has been reloaded.
void wardrobe_reload(Wardrobe *wardrobe, ReedAssets *assets);

void wardrobe_clear(Wardrobe *wardrobe, ReedAssets *assets);
