/// Finding the files that a script names, without running it.
#pragma once

#include <reed/scene_file.h>

/// Appends each path that the script gives outright where the engine is known to take one.
void script_assets_list(const ReedProject *project, const char *path, ReedAssetUses *uses);
