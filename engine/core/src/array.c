#include <reed/array.h>

enum {
    SMALLEST_CAPACITY = 8
};

void *reed_array_grow(void *items, uint32_t *capacity, size_t wanted, size_t item_size) {
    REED_ASSERT(wanted <= UINT32_MAX);
    size_t doubled = REED_CLAMP((size_t)*capacity * 2, SMALLEST_CAPACITY, UINT32_MAX);
    *capacity = (uint32_t)REED_MAX(wanted, doubled);
    return reed_reallocate(items, *capacity * item_size);
}

void reed_array_fill(void *items, uint32_t *count, const void *source, size_t added,
                     size_t item_size) {
    if (added == 0) {
        return;
    }

    char *end = (char *)items + *count * item_size;
    if (source) {
        memcpy(end, source, added * item_size);
    } else {
        memset(end, 0, added * item_size);
    }
    *count += (uint32_t)added;
}
