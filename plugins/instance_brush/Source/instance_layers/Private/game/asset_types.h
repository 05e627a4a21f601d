#pragma once

#include <reed/asset_type.h>

/// Its data is a ReedLayer.
extern const ReedAssetType layer_asset_type;
