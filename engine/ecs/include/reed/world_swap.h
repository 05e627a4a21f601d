/// Changing the systems and types of a world that exists, between its ticks: for a module that
/// starts late, and for the steps of <reed/swap.h>.
#pragma once

#include <reed/swap.h>
#include <reed/world.h>

/// A configuration to add to, which reed_world_extend must then be given. Set its `types`.
REED_API ReedWorldConfig reed_world_reopen(ReedWorld *world);

/// Takes in what was added, and meets every system's requests anew. After a failure, none of the
/// new systems runs.
///
/// `swap` may be null. Otherwise a system with the name of one that left takes over its place in
/// the order, its interval's time and the saved fields of its state, all before `initialize`; and
/// if its aspect is the same, `inserted` does not hear again of the present members.
REED_API bool reed_world_extend(ReedWorld *world, ReedWorldConfig *config, ReedSwap *swap,
                                ReedError *error);

/// Disposes of the systems of the code that is going, and forgets its objects, bundles, resolvers,
/// listeners, watches and hooks. No listener hears of that.
REED_API void reed_world_leave(ReedWorld *world, ReedSwap *swap);

/// Gives each column its type's successor, and migrates its components. Columns stay where they
/// are; components whose layout changes do not.
REED_API void reed_world_retype(ReedWorld *world, ReedSwap *swap);

/// The same for one column, whose type was put together at run time.
REED_API void reed_column_retype(ReedColumn *column, const ReedType *type);
