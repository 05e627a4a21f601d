/// Where a game's ticks come from. A tick that its ReedGameDesc.history has already is run again
/// from that; any other takes its input from the recording that is being replayed, if that reaches
/// so far, or else from the player, and is added to the history. Between ticks.
#pragma once

#include <reed/game.h>
#include <reed/snapshot.h>

/// Replaces ReedGameDesc.replay and ReedGameDesc.history, which the caller goes on owning.
REED_API void reed_game_set_recordings(ReedGame *game, const ReedRecording *replay,
                                       ReedRecording *history);

/// Whether the next tick's input comes from a recording.
REED_API bool reed_game_is_replaying(const ReedGame *game);

/// Whether that of the tick under way did. Within a tick.
REED_API bool reed_game_tick_is_replayed(const ReedGame *game);

/// The module that runs tests. A game starts it when its recordings name one.
#define REED_TEST_MODULE "game_test"
REED_API ReedRecordedTest reed_game_test(const ReedGame *game);

typedef struct ReedDivergence {
    uint64_t tick;
    ReedEntity entity; ///< Null when it cannot be told.
    ReedError error;   ///< Says all of that, and names the fields.
} ReedDivergence;

/// The first tick that did not go as recorded since the recordings were set, or null.
REED_API const ReedDivergence *reed_game_divergence(ReedGame *game);

/// Whether a component has changed since the last tick, or since this was last asked.
REED_API bool reed_game_take_outside_changes(ReedGame *game);

/// Takes or restores the whole game. Restoring needs the modules that it had; see
/// reed_host_revision.
REED_API void reed_game_snapshot(ReedGame *game, ReedSnapshot *snapshot);

/// Hears of the end of each tick, which took `seconds` of real time. Returning false keeps
/// reed_game_advance from running another.
typedef bool ReedTickListener(void *user, double seconds);

/// A game has one at most.
REED_API void reed_game_set_listener(ReedGame *game, ReedTickListener *listener, void *user);
