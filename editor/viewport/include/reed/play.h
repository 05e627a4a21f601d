/// Playing the scene within the editor. In a window the viewport runs the game in real time;
/// without one, only stepping does. <reed/preview.h> gives the running game. Main thread only.
#pragma once

#include <reed/reflect_function.h>

typedef struct ReedEditor ReedEditor;

REED_ENUM()
typedef enum ReedPlayState {
    REED_PLAY_STATE_STOPPED,
    REED_PLAY_STATE_PLAYING,
    REED_PLAY_STATE_PAUSED,
} ReedPlayState;

/// "stopped", "playing" or "paused".
REED_FUNCTION(.name = "editor.play_state")
REED_API ReedPlayState reed_editor_play_state(ReedEditor *editor);

/// Starts the scene as a game, with its unsaved edits, or resumes a game that is paused.
REED_FUNCTION(.name = "editor.play")
REED_API bool reed_editor_play(ReedEditor *editor, ReedError *error);

/// Pauses the game, if one is running.
REED_FUNCTION(.name = "editor.pause")
REED_API void reed_editor_pause(ReedEditor *editor);

/// Runs some ticks and pauses, starting the game first if need be. A script's error ends that
/// early, and a game that quits is stopped.
REED_FUNCTION(.name = "editor.step")
REED_API bool reed_editor_step(ReedEditor *editor, uint32_t ticks REED_PARAMETER(.initial = 1),
                               ReedError *error);

/// Ends the game, if one is running. Nothing that happened in it reaches the document.
REED_FUNCTION(.name = "editor.stop")
REED_API void reed_editor_stop(ReedEditor *editor);

/// Starts a game from a recording, paused at its beginning.
REED_FUNCTION(.name = "editor.replay")
REED_API bool reed_editor_replay(ReedEditor *editor, const char *path, ReedError *error);

/// The same for a file that need not be in the project.
REED_API bool reed_editor_replay_file(ReedEditor *editor, const char *file, ReedError *error);

/// Pauses the running game at the end of a tick that it has had or has input for, or as near as it
/// can. From there it plays the same input again.
REED_FUNCTION(.name = "editor.game.seek")
REED_API bool reed_editor_game_seek(ReedEditor *editor, uint32_t tick, ReedError *error);

/// Forgets all that came after the running game's present tick, so that input is the player's.
REED_FUNCTION(.name = "editor.game.take_over")
REED_API bool reed_editor_game_take_over(ReedEditor *editor, ReedError *error);

/// Saves what the running game has been through as a recording, at a path in the project.
REED_FUNCTION(.name = "editor.game.save_recording")
REED_API bool reed_editor_game_save_recording(ReedEditor *editor, const char *path,
                                              ReedError *error);

/// How many ticks the running game has had; 0 when there is none.
REED_FUNCTION(.name = "editor.game.tick")
REED_API int64_t reed_editor_game_tick(ReedEditor *editor);

/// The running game's state hash, as `reed play --dump` gives it; empty when there is none.
REED_FUNCTION(.name = "editor.game.hash")
REED_API ReedName reed_editor_game_hash(ReedEditor *editor);

/// A field of an entity in the running game, which is found by its id or its name.
REED_FUNCTION(.name = "editor.game.get")
REED_API ReedJsonText reed_editor_game_get(ReedEditor *editor, const char *entity,
                                           const char *component, const char *field,
                                           ReedError *error);

/// Changes such a field, until the game stops.
REED_FUNCTION(.name = "editor.game.set")
REED_API bool reed_editor_game_set(ReedEditor *editor, const char *entity, const char *component,
                                   const char *field, ReedJsonText value, ReedError *error);
