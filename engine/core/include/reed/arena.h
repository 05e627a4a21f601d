/// Memory that is handed out by moving a pointer and given back all at once. One thread at a time.
#pragma once

#include <reed/base.h>

/// A zeroed arena is empty and ready.
typedef struct ReedArena {
    struct ReedArenaBlock *first, *current;
    size_t used; ///< Within `current`.
} ReedArena;

/// Zeroed and aligned to 16 bytes. It never moves.
REED_API __attribute__((returns_nonnull)) void *reed_arena_allocate(ReedArena *arena, size_t size);

#define REED_ARENA_NEW(arena, Type, count) \
    ((Type *)reed_arena_allocate(arena, sizeof(Type) * (size_t)(count)))

/// `data` may be null when `size` is zero.
REED_API void *reed_arena_copy(ReedArena *arena, const void *data, size_t size);

/// A NUL-terminated copy.
REED_API char *reed_arena_string(ReedArena *arena, ReedString string);

/// As sprintf, into the arena.
REED_API char *reed_arena_format(ReedArena *arena, const char *format, ...) REED_PRINTF(2, 3);

/// Takes back every allocation but keeps the memory, so a steady workload stops allocating.
REED_API void reed_arena_reset(ReedArena *arena);

/// Returns the memory to the system and leaves the arena empty.
REED_API void reed_arena_free(ReedArena *arena);
