/// Changing a game's scripts, or what is under them, while it runs. In the steps of <reed/swap.h>,
/// components and functions that a script holds, in a local variable too, come to mean the new
/// ones.
#pragma once

#include <reed/script.h>
#include <reed/swap.h>

/// Until it comes back, calling a function that is going raises an error.
REED_API void reed_script_leave(ReedScript *script, const ReedSwap *swap);

/// After reed_world_retype.
REED_API void reed_script_retype(ReedScript *script);

/// Offers the components and functions that scripts lack, and finds every function's objects anew.
/// Also for when a module has started late.
REED_API void reed_script_join(ReedScript *script);

/// Runs again each Lua file that has changed since it was run, and runs new ones. A file that fails
/// is reported once and changes nothing. Between ticks. Returns whether any was taken in.
REED_API bool reed_script_reload(ReedScript *script);

/// Takes or restores the heap, and what scripts have declared. It comes before the world's.
REED_API void reed_script_snapshot(ReedScript *script, ReedSnapshot *snapshot);
