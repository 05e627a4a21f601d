/// Words for an asset that cannot be loaded.
#pragma once

#include <reed/scene.h>

/// Fills `error` with a message that names the asset, the cause and the entity, placed at the use.
REED_API void reed_asset_use_explain(const ReedAssetUse *use, const ReedError *cause,
                                     ReedError *error);

/// Logs that error for an asset that `entity` wanted, placed where a scene or prefab names it, if
/// one does. `entity` may be null.
REED_API void reed_asset_report(ReedWorld *world, ReedEntity entity, ReedName path,
                                const ReedError *cause);
