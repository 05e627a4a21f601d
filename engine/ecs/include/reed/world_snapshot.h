/// Setting a world aside and putting it back, between ticks.
///
/// Restoring is silent: no listener or hook is called. Entities and components go back first, and
/// then each system's `snapshot` is called, in order. Every watch hears of all that may have
/// changed, which is what a cache needs; one that belongs to restored state uses
/// reed_snapshot_watch.
#pragma once

#include <reed/snapshot.h>
#include <reed/world.h>

/// To restore, the world must have the systems that it had, and each column the type that it had.
/// Columns, archetypes and groups that have been made since are emptied.
REED_API void reed_world_snapshot(ReedWorld *world, ReedSnapshot *snapshot);

/// Takes or restores the members.
REED_API void reed_snapshot_bitset(ReedSnapshot *snapshot, ReedBitset *set);

/// The watch comes to hold just what it held.
REED_API void reed_snapshot_watch(ReedSnapshot *snapshot, ReedWatch *watch);
