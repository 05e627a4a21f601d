/// A hash of what each tick changes. Two runs that start alike are alike for as long as their
/// fingerprints are, and unlike reed_world_hash it costs only as much as has been written. Use it
/// between ticks, on the world's thread.
#pragma once

#include <reed/text.h>
#include <reed/world.h>

typedef struct ReedFingerprinter ReedFingerprinter;

/// The first fingerprint covers the whole world. Destroy it before the world.
REED_API ReedFingerprinter *reed_fingerprinter_create(ReedWorld *world);
REED_API void reed_fingerprinter_destroy(ReedFingerprinter *printer);

/// Of the changes since the last one.
REED_API uint64_t reed_fingerprint_take(ReedFingerprinter *printer);

/// Leaves what has changed in components out of the next one, and returns whether anything had.
REED_API bool reed_fingerprint_skip(ReedFingerprinter *printer);

/// A few bytes for each entity and field in the last fingerprint, 2 KiB at most. Valid until the
/// next.
REED_API ReedString reed_fingerprint_clues(const ReedFingerprinter *printer);

/// Compares those with another run's. Returns the index of an entity that differs, or
/// REED_NO_INDEX, and appends the fields to blame, as in "transform.position, health.value".
REED_API uint32_t reed_fingerprint_explain(const ReedFingerprinter *printer, ReedString clues,
                                           ReedText *fields);
