/// The scene module's part in the steps of <reed/swap.h>.
#pragma once

#include <reed/world_swap.h>

/// Forgets the callbacks of the code that is going. A lifecycle that is added again for the same
/// component carries on where this one was, so `init` and `start` are not repeated.
REED_API void reed_scene_leave(ReedWorld *world, const ReedSwap *swap);

/// Migrates the prefabs and scenes that have been read.
REED_API void reed_scene_retype(ReedWorld *world, ReedSwap *swap);

/// Reads again the prefabs that have migrated components, so that they get the new defaults. One
/// whose file no longer fits stays as it was migrated.
REED_API void reed_scene_join(ReedWorld *world);

/// Has prefabs, and scenes that are preloaded or about to be added, read again from their files.
/// Entities that came from them stay as they are.
REED_API void reed_scene_forget_files(ReedWorld *world);

/// Scenes that are loaded from now on keep their files in memory, for reed_scene_reload.
REED_API void reed_scene_keep_files(ReedWorld *world);

/// Finds the scenes and prefabs whose files have changed, and makes those changes, and no others,
/// to the entities that came from them. A file with errors is reported once and changes nothing.
/// Between ticks. Returns whether any was taken in.
REED_API bool reed_scene_reload(ReedWorld *world);
