/// An asset named on the command line, which may lie outside any project.
#pragma once

#include "command.h"

#include <reed/assets.h>

/// Waits for the asset at `path`, relative to the assets' project. On failure, logs the error under
/// `shown`, the name that the user typed, and returns false.
bool await_loose_asset(ReedAssets *assets, ReedAsset asset, const char *path, const char *shown);
