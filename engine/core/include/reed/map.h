/// A hash map from one 64-bit integer to another. Key it by id, pointer or reed_hash_bytes.
#pragma once

#include <reed/base.h>

typedef struct ReedMapSlot {
    uint64_t key, value;
} ReedMapSlot;

/// A zeroed map is empty and ready. Any number of threads may read while none writes.
typedef struct ReedMap {
    ReedMapSlot *slots;
    uint32_t count, capacity;
} ReedMap;

/// The value under `key`, or zero when there is none.
REED_API uint64_t reed_map_get(const ReedMap *map, uint64_t key);

/// Sets the value under `key`; zero removes it. Returns the value that it had.
REED_API uint64_t reed_map_set(ReedMap *map, uint64_t key, uint64_t value);

/// The same two, for a map whose values are pointers.
static inline void *reed_map_get_pointer(const ReedMap *map, uint64_t key) {
    return (void *)(uintptr_t)reed_map_get(map, key);
}

static inline void reed_map_set_pointer(ReedMap *map, uint64_t key, const void *value) {
    reed_map_set(map, key, (uintptr_t)value);
}

/// Makes room for `count` entries in all.
REED_API void reed_map_reserve(ReedMap *map, uint32_t count);

/// Leaves it empty and ready.
REED_API void reed_map_free(ReedMap *map);
