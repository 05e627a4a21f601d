#pragma once

#include "settings.h"

typedef struct Substitute {
    ReedName path;
    ReedBytes contents;
} Substitute;

struct ReedProject {
    ReedPath root, cache_folder;
    Settings settings;
    Names excused_sections;
    REED_ARRAY(ReedMount) mounts;
    REED_ARRAY(Substitute) substitutes;
};
