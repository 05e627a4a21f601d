// Memory over an hour of Meadow with 1,000 changes of scene. With --draw the renderer runs too.
#include "soak.h"

#include <stdio.h>

enum {
    ROUND_COUNT = 25,
    ROUND_TICKS = 60 * 60 * 60 / ROUND_COUNT,
    ROUND_CHANGES = 1000 / ROUND_COUNT,
    WALKTHROUGH_TICKS = 6950,
    ROUNDS_IN_A_ROW = 4
};

static void report(const Soak *soak) {
    SoakState state = soak_state(soak);
    printf("%7u %8u %5u %10.2f MiB %10.3f MiB\n", (unsigned)state.ticks, state.changes, state.wins,
           (double)state.resident / REED_MIB(1), (double)state.heap / REED_MIB(1));
    fflush(stdout);
}

int main(int count, char **arguments) {
    soak_prepare_heap(arguments);
    bool draws = count == 2 && strcmp(arguments[1], "--draw") == 0;
    if (count > 1 && !draws) {
        fprintf(stderr, "Usage: ./dev bench soak [--draw]\n");
        return 2;
    }

    Soak *soak = soak_start((SoakPlan){WALKTHROUGH_TICKS, ROUND_TICKS, ROUND_CHANGES, draws});
    printf("Meadow, at its title: as it starts, and after playing it through again and again\n");
    printf("%7s %8s %5s %14s %14s\n", "Ticks", "Changes", "Wins", "Resident", "Heap");
    report(soak);
    for (int round = 0; round < ROUND_COUNT; round++) {
        soak_play_round(soak);
        if (round % ROUNDS_IN_A_ROW == 0) {
            report(soak);
        }
    }
    soak_finish(soak);
    return 0;
}
