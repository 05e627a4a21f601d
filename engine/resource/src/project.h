#pragma once

#include "settings.h"

typedef struct Substitute {
    ReedName path;
    ReedBytes contents;
} Substitute;

struct ReedProject {
    ReedPath root, cache_folder;
    ReedPack *pack; ///< Null unless it is a shipped game.
    Settings settings;
    Names excused_sections;
    Names settings_files; ///< Those that have been read, in order.
    REED_ARRAY(ReedMount) mounts;
    REED_ARRAY(Substitute) substitutes;
};

/// How the pack spells an absolute path that is inside a packed project.
const char *project_path_in_pack(const ReedProject *project, const char *found);
