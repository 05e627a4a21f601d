/// Meadow at several times its size, and what each job costs on it, for a test and a benchmark.
#pragma once

#include <reed/base.h>

typedef enum ScaleJob {
    SCALE_COOK, ///< The first check.
    SCALE_CHECK,
    SCALE_LOAD,
    SCALE_PLAY,
    SCALE_EDIT, ///< Opening the level, changing it and saving it.
    SCALE_EXPORT,
    SCALE_JOB_COUNT,
} ScaleJob;

typedef struct ScaleCost {
    double processor_seconds;
    size_t peak_memory;
} ScaleCost;

/// Writes a Meadow whose first level has `valleys` valleys side by side. They share `copies` copies
/// of all its assets, prefabs and scenes. Both functions end the program if anything fails.
void scale_write_project(const char *folder, uint32_t valleys, uint32_t copies);

ScaleCost scale_measure(const char *folder, ScaleJob job);
