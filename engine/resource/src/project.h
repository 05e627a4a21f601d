#pragma once

#include "settings.h"

typedef struct Substitute {
    ReedName path;
    ReedBytes contents;
    uint64_t stamp; ///< Of the file that it stands for.
} Substitute;

struct ReedProject {
    ReedPath root, cache_folder;
    ReedPack *pack; ///< Null unless it is a shipped game.
    Settings settings;
    ReedNameArray excused_sections;
    ReedNameArray settings_files; ///< Those that have been read, in order.
    ReedNameArray assignments;    ///< Those that reed_project_set has made.
    ReedList kept_texts; ///< Of the settings files, as ReedNames; see reed_project_keep_settings.
    ReedList refused_texts;
    REED_ARRAY(ReedMount) mounts;
    REED_ARRAY(Substitute) substitutes;
};

/// How the pack spells an absolute path that is inside a packed project.
const char *project_path_in_pack(const ReedProject *project, const char *found);
