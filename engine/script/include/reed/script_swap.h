/// A game's scripts in the steps of <reed/swap.h>. Components and functions that a script holds,
/// in a local variable too, come to mean the new ones.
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
