/// One run of `reed bench`: measuring a scene, and reporting on it.
#pragma once

#include "scene.h"

#include <reed/display.h>
#include <reed/gpu_commands.h>

enum {
    FLIGHT_FRAMES = 1000,
    SAMPLE_LIMIT = 5,
    SLOWEST_LIMIT = 3,
    BLOCK_SIZE = 8 ///< Pictures are compared in blocks of this many pixels a side.
};

typedef struct Frame {
    double milliseconds;      ///< From the start of its tick until the GPU has finished it.
    double cpu_milliseconds;  ///< Until it has been submitted.
    double game_milliseconds; ///< Until its changes have been handed over.
    double busy_milliseconds; ///< The processor time that all threads used meanwhile.
    uint32_t number;
} Frame;

/// One place on the flight, timed by pass, and perhaps drawn again as its own reference.
typedef struct Sample {
    float progress;
    double milliseconds, reference_milliseconds;
    ReedImageLikeness likeness;
    ReedRenderStatistics statistics;
    ReedPassTime passes[REED_TIMED_PASS_LIMIT];
    uint32_t pass_count;
} Sample;

typedef struct Bench {
    uint32_t width, height, frame_count;
    const char *screenshot;

    const ReedBenchScene *scene;
    ReedBenchStage stage;
    ReedDisplay display;

    Frame median, worst; ///< Each of their times is found by itself.
    Frame slowest[SLOWEST_LIMIT];
    uint32_t hitch_count; ///< Frames that took twice the median.
    Sample samples[SAMPLE_LIMIT];
    uint32_t sample_count;
} Bench;

/// Flies through the scene, which has been built.
bool bench_measure(Bench *bench, ReedError *error);

void bench_print_text(const Bench *bench);
void bench_print_json(const Bench *bench);
