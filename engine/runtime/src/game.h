#pragma once

#include "feed.h"

#include <reed/save_folder.h>
#include <reed/subsystem.h>

typedef struct Subsystem {
    const ReedSubsystem *calls;
    void *state;
} Subsystem;

struct ReedGame {
    ReedHost *host;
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
    REED_ARRAY(Subsystem) subsystems;

    ReedRenderCamera view;
    bool has_view; ///< Whether that takes the place of the game's camera.

    double tick_seconds;
    double progress; ///< From the tick before last to the last, as frames are to show it.
};
