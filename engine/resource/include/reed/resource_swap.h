/// Settings and assets in the steps of <reed/swap.h>.
#pragma once

#include <reed/assets.h>
#include <reed/swap.h>

/// Migrates the sections of the types that are going, which thereby move, and adds those of new
/// ones. What has no old value gets the one in the project's files. Repeating it does nothing.
REED_API void reed_project_retype(ReedProject *project, ReedTypeList types, ReedSwap *swap);

/// Waits for every load, and frees the data of the asset types that are going. Their assets count
/// as failed, until reed_assets_join finds a type of the same kind and loads them again.
REED_API void reed_assets_leave(ReedAssets *assets, const ReedSwap *swap);
REED_API void reed_assets_join(ReedAssets *assets);
