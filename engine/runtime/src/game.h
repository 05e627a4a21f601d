#pragma once

#include "feed.h"

#include <reed/game.h>
#include <reed/save_folder.h>

struct ReedGame {
    ReedProject *project;
    bool headless;

    ReedSaveFolder save_folder;
    ReedJobs *jobs;
    ReedAssets *assets;
    ReedInput *input;
    ReedScript *script;
    ReedPlayerSettings *settings;
    ReedWorld *world;
    Feed feed;

    double tick_seconds;
    double progress; ///< From the tick before last to the last, as frames are to show it.
};
