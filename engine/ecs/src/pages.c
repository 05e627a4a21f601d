// Arrays indexed by entity, which reserve their address space once and commit it as it is used.
#include "internal.h"

#define LARGE_PAGE_SIZE REED_MIB(2)

/// A dense stretch of this many bytes is worth a large page.
#define LEAST_DENSE_SIZE REED_MIB(1)

static size_t reserved_size(const ReedWorld *world, size_t stride) {
    return reed_align(world->entities.limit * stride, LARGE_PAGE_SIZE);
}

void *pages_reserve(const ReedWorld *world, size_t stride) {
    return reed_virtual_reserve(reserved_size(world, stride));
}

void pages_release(const ReedWorld *world, void *items, size_t stride) {
    if (items) {
        reed_virtual_release(items, reserved_size(world, stride));
    }
}

void pages_commit_chunk(void *items, size_t stride, uint32_t chunk, uint32_t dense_count,
                        size_t *large_page_end) {
    size_t begin = (size_t)chunk * CHUNK_SIZE * stride;
    size_t end = begin + CHUNK_SIZE * stride;
    if (end <= *large_page_end && begin + LARGE_PAGE_SIZE >= *large_page_end) {
        return;
    }

    bool is_dense = dense_count * stride >= LEAST_DENSE_SIZE;
    size_t unit = is_dense ? LARGE_PAGE_SIZE : REED_VIRTUAL_GRANULE;
    begin -= begin % unit;
    end = reed_align(end, unit);

    reed_virtual_commit((char *)items + begin, end - begin);
    if (is_dense) {
        reed_virtual_prefer_large_pages((char *)items + begin, end - begin);
        *large_page_end = end;
    }
}
