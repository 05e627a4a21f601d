#include "loose_asset.h"

bool await_loose_asset(ReedAssets *assets, ReedAsset asset, const char *path, const char *shown) {
    reed_assets_wait(assets);
    if (reed_asset_state(assets, asset) == REED_ASSET_READY) {
        return true;
    }

    ReedError error = *reed_asset_error(assets, asset);
    if (strcmp(error.file, path) == 0) {
        reed_error_blame(&error, shown);
    }
    failure(&error);
    return false;
}
