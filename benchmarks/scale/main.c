// What each job costs on Meadow, and on a Meadow with ten times the entities and files. A number on
// the command line makes the level that many times as large instead.
#include "scale.h"

#include <reed/file.h>

#include <stdio.h>
#include <stdlib.h>

enum {
    COPY_COUNT = 10,
    RUN_COUNT = 3
};

static ScaleCost least_cost(const char *folder, ScaleJob job) {
    ScaleCost least = scale_measure(folder, job);
    for (int i = 1; i < RUN_COUNT && job != SCALE_COOK && job != SCALE_EXPORT; i++) {
        ScaleCost cost = scale_measure(folder, job);
        least = cost.processor_seconds < least.processor_seconds ? cost : least;
    }
    return least;
}

int main(int count, char **arguments) {
    uint32_t valleys = count > 1 ? (uint32_t)strtoul(arguments[1], NULL, 10) : COPY_COUNT;
    ReedPath folder;
    if (valleys == 0 || !reed_folder_create_temporary(&folder, NULL)) {
        fprintf(stderr, "Usage: ./dev bench scale [TIMES]\n");
        return 2;
    }

    ReedPath small = reed_path_join(folder.text, "small");
    ReedPath large = reed_path_join(folder.text, "large");
    scale_write_project(small.text, 1, 1);
    scale_write_project(large.text, valleys, REED_MIN(valleys, COPY_COUNT));

    static const char *const names[SCALE_JOB_COUNT] = {"Cook and check", "Check",         "Load",
                                                       "Play a minute",  "Open and save", "Export"};
    printf("Meadow, and %u times Meadow: processor time and peak memory\n", valleys);
    for (ScaleJob job = 0; job < SCALE_JOB_COUNT; job++) {
        ScaleCost one = least_cost(small.text, job);
        ScaleCost many = least_cost(large.text, job);
        printf("%-15s %7.3f s %8.3f s %5.1f times %6.0f MiB %6.0f MiB %5.1f times\n", names[job],
               one.processor_seconds, many.processor_seconds,
               many.processor_seconds / one.processor_seconds,
               (double)one.peak_memory / REED_MIB(1), (double)many.peak_memory / REED_MIB(1),
               (double)many.peak_memory / (double)one.peak_memory);
        fflush(stdout);
    }

    reed_file_remove(folder.text, NULL);
    return 0;
}
