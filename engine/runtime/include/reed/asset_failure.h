/// Words for an asset that cannot be loaded.
#pragma once

#include <reed/scene_file.h>

/// Fills `error` with a message that names the asset, the cause and the entity, placed at the use.
REED_API void reed_asset_use_explain(const ReedAssetUse *use, const ReedError *cause,
                                     ReedError *error);
