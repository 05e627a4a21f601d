/// A running game: a project's world, with its input and assets. It needs no window and no GPU.
/// One thread at a time; several games can run side by side.
#pragma once

#include <reed/assets.h>
#include <reed/player_settings.h>
#include <reed/recording.h>
#include <reed/render_changes.h>
#include <reed/script.h>

typedef struct ReedGame ReedGame;

/// Each game offers itself under this name, from when it begins to be made; see ReedPhase.
#define REED_GAME_SERVICE "game"

/// A module offers a ReedSystem under this name to have it run in every game.
#define REED_SYSTEM_SERVICE "system"

/// Starts the engine's modules, whose types projects and worlds are then made from.
REED_API bool reed_engine_start(ReedHost *host, ReedError *error);

typedef struct ReedGameDesc {
    ReedHost *host;       ///< Outlives the game.
    ReedProject *project; ///< Outlives the game.

    /// Where saved games and the player's settings go. Null selects the user's own folder for
    /// this game or, when headless, a temporary one.
    const char *save_folder;
    bool headless;

    uint64_t seed; ///< Of scripts' random numbers.
    bool is_quiet; ///< Scripts print nothing.

    /// Takes in changes to the project's files, in reed_host_poll.
    bool reloads;

    /// Both are optional, and outlive the game; see <reed/replay.h>. The first gives the game its
    /// seed, the player's settings and its input, and keeps it from the player's save folder. The
    /// second is new, and gets every tick.
    const ReedRecording *replay;
    ReedRecording *history;
} ReedGameDesc;

/// The world starts with no scripts and no scene; see reed_script_load and reed_scene_change. Null
/// on failure.
REED_API ReedGame *reed_game_create(const ReedGameDesc *desc, ReedError *error);

/// Returns whether its scripts ran without an error, to their last `on_destroy`, and no subsystem
/// failed.
REED_API bool reed_game_destroy(ReedGame *game);

/// These belong to the game. In a loading phase, those that it does not have yet are null.
REED_API ReedWorld *reed_game_world(const ReedGame *game);
REED_API ReedInput *reed_game_input(const ReedGame *game);
REED_API ReedAssets *reed_game_assets(const ReedGame *game);
REED_API ReedPlayerSettings *reed_game_settings(const ReedGame *game);
REED_API ReedScript *reed_game_script(const ReedGame *game);
REED_API ReedProject *reed_game_project(const ReedGame *game);

/// Runs one fixed tick on the next input record. False when its ReedTickListener asks for a stop.
REED_API bool reed_game_tick(ReedGame *game);

/// Lets real time pass, and runs the ticks that fall due, but none past tick `last_tick`. A game
/// that cannot keep up slows down, rather than falling ever further behind.
REED_API void reed_game_advance(ReedGame *game, double seconds, uint64_t last_tick);

/// Takes in every file that has changed since the game read it. Between ticks. Returns whether
/// that changed the game.
REED_API bool reed_game_reload(ReedGame *game);

/// The part of that which any game can do: it follows its project's settings as they now are, and
/// loads changed assets in the background. They arrive in reed_host_poll, or when it waits for
/// them.
REED_API void reed_game_reload_assets(ReedGame *game);

/// Whether the game or its player has asked for it to end.
REED_API bool reed_game_is_over(const ReedGame *game);

/// Waits until all that the world now shows is loaded, or has been reported and replaced.
REED_API void reed_game_wait_for_assets(ReedGame *game);

/// Adds the problems that its subsystems find with the project as a whole.
REED_API void reed_game_check(ReedGame *game, ReedProblems *problems);

/// What the renderer needs to draw the game now: after reed_game_advance, that is between the last
/// two ticks, and large uploads are spread over frames, unless assets were waited for. Valid until
/// the next call. Give the renderer every list, or none.
REED_API const ReedRenderChanges *reed_game_hand_over(ReedGame *game);

/// Frames show the world from `view` in place of the game's own camera, until it is set to null.
REED_API void reed_game_set_view(ReedGame *game, const ReedRenderCamera *view);

typedef struct ReedMaterial ReedMaterial;

/// Frames show a copy of `material` wherever that file is used. Null reads the file again.
REED_API void reed_game_set_material(ReedGame *game, ReedName path, const ReedMaterial *material);

/// The next hand-over takes back the models and materials that no entity has, which otherwise stay
/// for a while. They are read again when they are next needed.
REED_API void reed_game_forget_unused_assets(ReedGame *game);

#define REED_NO_TICK_LIMIT UINT64_MAX

typedef struct ReedPlayOptions {
    uint64_t tick_limit;
    uint32_t width, height; ///< Zero selects the player's or the project's.
    const char *screenshot; ///< Where to save the last frame, or null.
} ReedPlayOptions;

/// Runs the game to its end, its tick limit or an interrupt: in a window and in real time, or, if
/// it is headless, as fast as it can and with no GPU but for the screenshot. Main thread only.
REED_API bool reed_game_play(ReedGame *game, const ReedPlayOptions *options, ReedError *error);
