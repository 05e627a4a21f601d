/// State that is set aside, to be put back later in the same process. One function does both, so
/// the two cannot drift apart:
///
///     static void snapshot(ReedContext context, ReedSnapshot *snapshot) {
///         Spawner *spawner = context.self;
///         REED_SNAPSHOT(snapshot, spawner->countdown);
///         REED_SNAPSHOT_ARRAY(snapshot, &spawner->queue);
///     }
#pragma once

#include <reed/array.h>
#include <reed/map.h>
#include <reed/name.h>
#include <reed/text.h>

typedef void ReedReleaseFunction(void *object);

typedef struct ReedSnapshotHold {
    void *object;
    ReedReleaseFunction *release;
} ReedSnapshotHold;

/// Zeroed, it is ready to be taken. One thread at a time.
typedef struct ReedSnapshot {
    bool is_restoring;

    // The rest is private.
    ReedText bytes;
    size_t place;
    REED_ARRAY(ReedSnapshotHold) holds;
} ReedSnapshot;

/// Makes the calls that follow restore what they took, in the same order. It can be done again and
/// again.
REED_API void reed_snapshot_begin_restoring(ReedSnapshot *snapshot);

/// Roughly the memory that it takes.
REED_API size_t reed_snapshot_size(const ReedSnapshot *snapshot);
REED_API void reed_snapshot_free(ReedSnapshot *snapshot);

/// Takes or restores plain bytes.
REED_API void reed_snapshot_bytes(ReedSnapshot *snapshot, void *data, size_t size);
#define REED_SNAPSHOT(snapshot, variable) \
    reed_snapshot_bytes(snapshot, (void *)&(variable), sizeof(variable))

/// Returns `number` as it was taken: a count to loop to, or a flag to branch on.
REED_API uint64_t reed_snapshot_number(ReedSnapshot *snapshot, uint64_t number);

/// For a REED_ARRAY of plain items.
#define REED_SNAPSHOT_ARRAY(snapshot, array) \
    (REED_SNAPSHOT(snapshot, (array)->count), REED_ARRAY_RESERVE(array, (array)->count), \
     reed_snapshot_bytes(snapshot, (void *)(array)->items, \
                         (array)->count * sizeof *(array)->items))

/// These take or restore all that the container holds.
REED_API void reed_snapshot_text(ReedSnapshot *snapshot, ReedText *text);
REED_API void reed_snapshot_map(ReedSnapshot *snapshot, ReedMap *map);

/// For a name that is borrowed. The snapshot borrows it too, so that its id keeps its meaning, and
/// returns it as it was taken.
REED_API ReedName reed_snapshot_name(ReedSnapshot *snapshot, ReedName name);

/// For what is shared rather than copied. A snapshot that is being taken comes to own `object`, and
/// releases it when it is freed. One that is restoring ignores `object`, and lends what it took.
REED_API void *reed_snapshot_hold(ReedSnapshot *snapshot, void *object,
                                  ReedReleaseFunction *release);
