#pragma once

#include <reed/asset_type.h>

/// Their data are a ReedLayer, and WGSL as NUL-terminated UTF-8.
extern const ReedAssetType layer_asset_type;
