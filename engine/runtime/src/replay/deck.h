/// Plays a game's ticks from recordings, and adds them to one.
#pragma once

#include <reed/fingerprint.h>
#include <reed/replay.h>

typedef struct Deck {
    const ReedRecording *replay;
    ReedRecording *history;
    ReedRecordedTest test;
    ReedAnswers answers;
    ReedFingerprinter *printer; ///< Null until a tick needs it.

    // Of the tick that is under way, which at first is the loading.
    bool is_open, is_recording;
    const ReedRecording *source;
    REED_ARRAY(ReedEvent) events;

    ReedDivergence divergence;
    bool has_diverged;
} Deck;

/// Before the player's settings are read from `save_folder`, where it may put the recorded ones.
bool deck_open(Deck *deck, const ReedGameDesc *desc, const char *save_folder, ReedError *error);

/// Before the world is destroyed.
void deck_close(ReedGame *game);

ReedInputRecord deck_begin_tick(ReedGame *game);
void deck_end_tick(ReedGame *game);
