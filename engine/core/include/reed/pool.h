/// Objects known by generational handles, so that a stale handle is detected, never followed.
#pragma once

#include <reed/array.h>

/// Declares a typed handle. The zero handle is null.
#define REED_HANDLE(Name) \
    typedef struct Name { \
        uint32_t index, generation; \
    } Name

REED_HANDLE(ReedHandle);

/// Converts between a typed handle and ReedHandle.
#define REED_HANDLE_AS(Type, handle) ((Type){(handle).index, (handle).generation})

/// A handle as a ReedMap's value, and back. The null handle is zero.
#define REED_HANDLE_PACK(handle) ((uint64_t)(handle).generation << 32 | (handle).index)
#define REED_HANDLE_UNPACK(Type, bits) ((Type){(uint32_t)(bits), (uint32_t)((bits) >> 32)})

/// Set `item_size` and zero the rest. Adding may move the items. One thread at a time.
typedef struct ReedPool {
    size_t item_size;
    char *items;
    uint32_t capacity;
    ReedIndexArray generations; ///< Odd while the slot is in use.
    ReedIndexArray free_slots;
} ReedPool;

/// The new item is zeroed.
REED_API ReedHandle reed_pool_add(ReedPool *pool);

/// Null for a null or stale handle.
REED_API void *reed_pool_get(const ReedPool *pool, ReedHandle handle);

/// The item in slot `index`, below `generations.count`, or null when the slot is free.
REED_API void *reed_pool_slot(const ReedPool *pool, uint32_t index);

/// The handle is neither null nor stale.
REED_API void reed_pool_remove(ReedPool *pool, ReedHandle handle);

/// Leaves it empty and ready. Its old handles may then come to mean new items.
REED_API void reed_pool_free(ReedPool *pool);
