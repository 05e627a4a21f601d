#pragma once

#include <reed/assets.h>

/// Releases the asset unless it is null, and makes it so.
static inline void asset_drop(ReedAssets *assets, ReedAsset *asset) {
    if (asset->generation) {
        reed_asset_release(assets, *asset);
        *asset = (ReedAsset){0};
    }
}
