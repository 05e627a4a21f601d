/// What `reed bench` draws. Each scene is the same in every run. A module of an engine plugin adds
/// one by providing a ReedBenchScene as the service REED_BENCH_SCENE_SERVICE.
#pragma once

#include <reed/game.h>
#include <reed/node.h>
#include <reed/transform.h>

#define REED_BENCH_SCENE_SERVICE "benchmark scene"

enum {
    REED_BENCH_COUNT_LIMIT = 2,
    REED_BENCH_FIGURE_LIMIT = 8
};

/// A size of the scene, which an option can change.
typedef struct ReedBenchCount {
    const char *option;
    uint32_t usual, without_gpu, min, max;
} ReedBenchCount;

/// What the report says of the scene. The list ends at a null key.
typedef struct ReedBenchFigure {
    const char *key;
    double value;
} ReedBenchFigure;

typedef struct ReedBenchStage {
    ReedGame *game;
    uint32_t counts[REED_BENCH_COUNT_LIMIT];

    /// `build` sets these.
    ReedBenchFigure figures[REED_BENCH_FIGURE_LIMIT];
    ReedEntity camera;
    float width;  ///< Metres.
    void *memory; ///< For the scene's own use; it is given to reed_free at the end.
} ReedBenchStage;

typedef struct ReedBenchScene {
    const char *name;

    /// Installed with the program; its start scene is not loaded. Null takes the project and the
    /// scene that the user names.
    const char *project;
    ReedBenchCount counts[REED_BENCH_COUNT_LIMIT];
    uint32_t warm_up_frames; ///< Beyond the few that every scene gets.
    bool compares;           ///< With frames drawn with no culling and no levels of detail.

    /// Fills the game's world. Its assets are then waited for.
    bool (*build)(ReedBenchStage *stage, ReedError *error);

    /// Optional: puts the camera on its flight, as `progress` runs from 0 to 1.
    void (*fly)(const ReedBenchStage *stage, float progress);
} ReedBenchScene;

/// Makes an entity for a scene.
static inline ReedEntity reed_bench_place(ReedWorld *world, ReedVec3 position, ReedVec3 degrees) {
    ReedEntity entity = reed_scene_create_entity(world, &(ReedEntityDesc){0});
    *REED_WRITE(world, entity, ReedTransform) =
        (ReedTransform){position, reed_quat_from_degrees(degrees), {1, 1, 1}};
    return entity;
}
