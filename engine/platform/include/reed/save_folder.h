/// The folder where a game keeps its saves and its player's settings. Any thread.
#pragma once

#include <reed/path.h>

typedef struct ReedSaveFolder {
    ReedPath path; ///< Absolute. It may not exist until something is saved.
    bool temporary;
} ReedSaveFolder;

/// Takes `chosen` unless that is null; else, when `headless`, a new temporary folder; else the
/// game's own among the user's data. Any `game_name` is safe, and no two share a folder.
REED_API bool reed_save_folder_open(ReedSaveFolder *folder, const char *chosen,
                                    const char *game_name, bool headless, ReedError *error);

/// Removes the folder if it is temporary.
REED_API void reed_save_folder_close(ReedSaveFolder *folder);
