#pragma once

#include "feed.h"
#include "replay/deck.h"

#include <reed/save_folder.h>
#include <reed/subsystem.h>

typedef struct Subsystem {
    const ReedSubsystem *calls;
    void *state;
    bool is_started; ///< One that has failed to is only destroyed.
} Subsystem;

#define EACH_SUBSYSTEM_WITH(call, subsystem, game) \
    REED_ARRAY_EACH(subsystem, &(game)->subsystems) \
        if ((subsystem)->is_started && (subsystem)->calls->call)

typedef struct Files {
    struct ReedWatcher *watcher;      ///< Null until the game has run for a while.
    double next_look;                 ///< By the clock, as are the next two.
    double first_change, last_change; ///< That have not been taken in; zero for none.
    uint64_t reload_count;            ///< Of those that changed the game.
} Files;

struct ReedGame {
    ReedHost *host;
    ReedProject *project;
    bool headless;
    bool has_waited;   ///< For its assets, since the last hand-over.
    ReedGameDesc desc; ///< For subsystems that are created late.

    ReedSaveFolder save_folder;
    ReedJobs *jobs;
    ReedAssets *assets;
    ReedInput *input;
    ReedScript *script;
    ReedPlayerSettings *settings;
    ReedWorld *world;
    Feed feed;
    Files files;
    Deck deck;
    ReedTickListener *listener;
    void *listener_user;
    REED_ARRAY(Subsystem) subsystems;
    REED_ARRAY(const ReedSystem *) offered_systems;
    uint64_t host_revision; ///< As those two were last brought up to date.

    ReedRenderCamera view;
    bool has_view; ///< Whether that takes the place of the game's camera.

    double tick_seconds;
    double elapsed, last_delta; ///< Seconds of game time, in all ticks and in the last.
    double progress; ///< From the tick before last to the last, as frames are to show it.
};

/// As game_admit_late_modules, and logs what fails.
void game_catch_up_with_host(ReedGame *game);

// reload.c

void files_start(ReedGame *game);
void files_poll(void *user);
void files_wait(ReedGame *game);
void files_stop(ReedGame *game);

// joining.c

/// Creates the subsystems, and adds the systems, that modules offer and the game lacks.
void game_add_offers(ReedGame *game, ReedWorldConfig *config);
bool game_start_subsystems(ReedGame *game, uint32_t first, ReedError *error);

/// Between ticks. What fails is not tried again.
bool game_admit_late_modules(ReedGame *game, ReedError *error);
void game_follow_host(ReedGame *game);
