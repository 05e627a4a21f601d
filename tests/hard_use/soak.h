/// Plays Meadow round after round, for the test and the benchmark of a long run. A round is the
/// walkthrough from the title, and then quick changes through every scene and back to the title.
#pragma once

#include <reed/base.h>

typedef struct SoakPlan {
    uint32_t walked_ticks; ///< Of the walkthrough, in each round.
    uint32_t ticks;        ///< Of a whole round.
    uint32_t changes;      ///< Of scene in a round, with those that the walkthrough makes.
    bool draws;            ///< The renderer gets every tick, and draws each scene once a round.
} SoakPlan;

typedef struct SoakState {
    uint64_t ticks;
    uint32_t changes, wins;
    size_t resident, heap; ///< Bytes.
} SoakState;

typedef struct Soak Soak;

/// Call it first in main. Starts the program again without malloc's caches for each thread, whose
/// free blocks count as used.
void soak_prepare_heap(char **arguments);

/// These end the program if anything fails.
Soak *soak_start(SoakPlan plan);
void soak_play_round(Soak *soak);
void soak_finish(Soak *soak);

SoakState soak_state(const Soak *soak);
