#include "loose_asset.h"

#include <stdio.h>

bool load_loose_asset(ReedAssets *assets, ReedAssetKind kind, const char *path, const char *shown,
                      ReedAsset *asset) {
    *asset = reed_asset_load(assets, kind, reed_name(path));
    reed_assets_wait(assets);
    if (reed_asset_state(assets, *asset) == REED_ASSET_READY) {
        return true;
    }

    ReedError error = *reed_asset_error(assets, *asset);
    if (strcmp(error.file, path) == 0) {
        snprintf(error.file, sizeof error.file, "%s", shown);
    }
    failure(&error);
    return false;
}
