/// What `reed bench` draws. Each scene is the same in every run.
#pragma once

#include <reed/game.h>

enum {
    BENCH_COUNT_LIMIT = 2,
    BENCH_FIGURE_LIMIT = 8
};

/// A size of the scene, which an option can change.
typedef struct BenchCount {
    const char *option;
    uint32_t usual, without_gpu, min, max;
} BenchCount;

/// What the report says of the scene. The list ends at a null key.
typedef struct BenchFigure {
    const char *key;
    double value;
} BenchFigure;

typedef struct BenchStage {
    ReedGame *game;
    uint32_t counts[BENCH_COUNT_LIMIT];

    /// `build` sets these.
    BenchFigure figures[BENCH_FIGURE_LIMIT];
    ReedEntity camera;
    float width; ///< Metres.
} BenchStage;

typedef struct BenchScene {
    const char *name;
    const char *project; ///< Installed with the program; its start scene is not loaded.
    BenchCount counts[BENCH_COUNT_LIMIT];
    uint32_t warm_up_frames; ///< Beyond the few that every scene gets.
    bool compares;           ///< With frames drawn with no culling and no levels of detail.

    /// Fills the game's world. Its assets are then waited for.
    bool (*build)(BenchStage *stage, ReedError *error);

    /// Optional: puts the camera on its flight, as `progress` runs from 0 to 1.
    void (*fly)(const BenchStage *stage, float progress);
} BenchScene;

/// Makes an entity for a scene.
ReedEntity bench_place(ReedWorld *world, ReedVec3 position, ReedVec3 degrees);

extern const BenchScene city_scene, crowd_scene, particles_scene;
