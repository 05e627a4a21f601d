/// A tool's Lua that runs among a game's own, as a test does. It lives in the game's heap, so
/// snapshots hold it.
#pragma once

#include <reed/script.h>

/// All that it points to outlives the script.
typedef struct ReedScriptGuest {
    /// Runs after the game's files, and errors in it blame its callers. It is given a table of
    /// `functions`, and the internals of lua/tasks.lua. It returns the function that steps it.
    const char *source;
    const ReedFunctionList *functions;

    const char *file; ///< Of the project's, which is loaded last.
} ReedScriptGuest;

/// Before reed_script_load. A script has one at most.
REED_API void reed_script_admit_guest(ReedScript *script, const ReedScriptGuest *guest);

/// From a system. The guest is given the tick's length in game time, and in real time.
REED_API void reed_script_step_guest(ReedScript *script);
