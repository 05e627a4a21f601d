#include <reed/arena.h>
#include <reed/memory.h>

#include <stdalign.h>
#include <stdarg.h>
#include <stdio.h>

#ifdef REED_FUZZED
#include <sanitizer/asan_interface.h>
#define GUARD_SIZE 16 // After each allocation, so that ASan sees where it ends.
#else
#define ASAN_POISON_MEMORY_REGION(address, size)
#define ASAN_UNPOISON_MEMORY_REGION(address, size)
#define GUARD_SIZE 0
#endif

#define ALIGNMENT 16
#define SMALLEST_BLOCK REED_KIB(16)
#define LARGEST_SHARED_BLOCK REED_MIB(4)

typedef struct ReedArenaBlock {
    struct ReedArenaBlock *next;
    size_t capacity;
    alignas(ALIGNMENT) char data[];
} Block;

/// Moves to the next block. A kept one that is too small is replaced, so that a workload whose
/// requests keep growing does not hoard a block of every size.
static void advance(ReedArena *arena, size_t size) {
    Block **link = arena->current ? &arena->current->next : &arena->first;
    if (!*link || (*link)->capacity < size) {
        size_t doubled = arena->current ? 2 * arena->current->capacity : SMALLEST_BLOCK;
        size_t capacity = REED_MAX(size, REED_MIN(doubled, LARGEST_SHARED_BLOCK));
        Block *next = *link ? (*link)->next : NULL;
        reed_free(*link);

        *link = reed_reallocate(NULL, sizeof(Block) + capacity);
        (*link)->next = next;
        (*link)->capacity = capacity;
    }

    ASAN_POISON_MEMORY_REGION((*link)->data, (*link)->capacity);
    arena->current = *link;
    arena->used = 0;
}

void *reed_arena_allocate(ReedArena *arena, size_t size) {
    REED_ASSERT(size < SIZE_MAX / 2);
    size_t span = reed_align(size, ALIGNMENT) + GUARD_SIZE;
    if (!arena->current || arena->current->capacity - arena->used < span) {
        advance(arena, span);
    }

    void *memory = arena->current->data + arena->used;
    arena->used += span;
    ASAN_UNPOISON_MEMORY_REGION(memory, size);
    return memset(memory, 0, GUARD_SIZE > 0 ? size : span);
}

void *reed_arena_copy(ReedArena *arena, const void *data, size_t size) {
    void *copy = reed_arena_allocate(arena, size);
    return size > 0 ? memcpy(copy, data, size) : copy;
}

char *reed_arena_string(ReedArena *arena, ReedString string) {
    char *copy = reed_arena_allocate(arena, string.length + 1);
    return string.length > 0 ? memcpy(copy, string.text, string.length) : copy;
}

char *reed_arena_format(ReedArena *arena, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
    va_end(arguments);

    char *text = reed_arena_allocate(arena, size);
    va_start(arguments, format);
    vsnprintf(text, size, format, arguments);
    va_end(arguments);
    return text;
}

void reed_arena_reset(ReedArena *arena) {
    arena->current = NULL;
    arena->used = 0;
}

void reed_arena_free(ReedArena *arena) {
    for (Block *block = arena->first, *next; block; block = next) {
        next = block->next;
        reed_free(block);
    }
    *arena = (ReedArena){0};
}
