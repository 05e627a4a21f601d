/// How a module takes part in a game. It provides a ReedSubsystem as the service
/// REED_SUBSYSTEM_SERVICE, and every game calls it, on the game's thread. A game that runs
/// already takes it in before its next tick; see <reed/swap.h> for when the module is reloaded.
#pragma once

#include <reed/game.h>

#define REED_SUBSYSTEM_SERVICE "subsystem"

/// The frame that is being handed over.
typedef struct ReedFrame {
    /// To add to. Its camera, meshes and lights are there already.
    ReedRenderChanges *changes;
    float progress; ///< From 0 at the tick before last to 1 at the last.
    float tick_seconds;
} ReedFrame;

/// Every member is optional. Subsystems are called in the order in which they were provided, and
/// destroyed in reverse.
typedef struct ReedSubsystem {
    /// Adds its objects and systems to the world that is about to be made, after those of scenes,
    /// physics and cameras. Returns the state that the others get.
    void *(*create)(ReedGame *game, const ReedGameDesc *desc, ReedWorldConfig *config);

    /// Once the world exists.
    bool (*start)(void *state, ReedWorld *world, ReedError *error);

    /// After the tick's input is applied and before its systems; and after its systems.
    void (*begin_tick)(void *state);
    void (*end_tick)(void *state);

    /// Starts loading what the world now names, and takes in what has loaded. Called after each
    /// tick and before each frame. True when it started a load.
    bool (*request_assets)(void *state);

    /// Before anything of a frame is handed over; see reed_game_draw_at.
    void (*place)(void *state, float progress);

    void (*hand_over)(void *state, const ReedFrame *frame);

    /// Assets or the project's settings may have changed; see reed_asset_renew. Called between
    /// frames. True when that changes how the game plays, and not just how it looks.
    bool (*reload)(void *state);

    /// For `reed check`: problems of the project as a whole, which no one file has.
    void (*check)(void *state, ReedProblems *problems);

    /// After the world is destroyed, or has failed to be made, and before the assets are. When the
    /// module is reloaded the world lives on, without the module's systems.
    void (*destroy)(void *state);

    /// Asked just before `destroy`. True fails a headless run, as a script's error does.
    bool (*has_failed)(void *state);
} ReedSubsystem;

/// The state that this game's `subsystem` created, or null.
REED_API void *reed_game_subsystem(const ReedGame *game, const ReedSubsystem *subsystem);

/// Has this frame draw an entity, which has a parent, at `place` relative to that, and not between
/// where the last two ticks left it. Its descendants go with it. Only within `place`.
REED_API void reed_game_draw_at(ReedGame *game, ReedEntity entity, const ReedAffine *place);

/// Where the frame draws an entity. Only within `hand_over`.
REED_API ReedAffine reed_game_drawn_transform(const ReedGame *game, ReedEntity entity);
