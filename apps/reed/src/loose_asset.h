/// An asset named on the command line, which may lie outside any project.
#pragma once

#include "command.h"

#include <reed/assets.h>

/// Loads `path`, relative to the assets' project, and waits for it. On failure, logs the error
/// under `shown`, the name that the user typed, and returns false.
bool load_loose_asset(ReedAssets *assets, ReedAssetKind kind, const char *path, const char *shown,
                      ReedAsset *asset);
