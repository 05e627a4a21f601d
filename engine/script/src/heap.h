/// The memory of one Lua state: a single block, with the allocator's own state at its start.
///
/// Lua hashes the low 32 bits of addresses. The block is aligned to 4 GiB and the same requests get
/// the same offsets, so tables keyed by objects have the same order in every run.
#pragma once

#include <reed/base.h>

typedef struct Heap Heap;

/// Hears that the heap has passed its warning level, with `refused` zero, or has refused a request
/// of that many bytes. It must not allocate.
typedef void HeapListener(void *user, size_t refused);

Heap *heap_create(size_t capacity, HeapListener *listener, void *user);
void heap_destroy(Heap *heap);

/// A lua_Alloc, whose `user` is the heap.
void *heap_reallocate(void *user, void *block, size_t old_size, size_t size);

void heap_set_warning_level(Heap *heap, size_t bytes);

/// The bytes in pages that hold something.
size_t heap_used(const Heap *heap);

/// How far from the start of the heap anything has ever been written.
size_t heap_extent(const Heap *heap);

/// Whether the allocator has been interrupted in the middle of a long operation.
bool heap_is_busy(const Heap *heap);
