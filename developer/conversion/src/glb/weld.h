/// Finding which vertices are the same.
#pragma once

#include <reed/array.h>

/// One attribute of every vertex.
typedef struct Stream {
    const void *items;
    uint32_t item_size;
} Stream;

typedef struct Welding {
    ReedIndexArray vertices; ///< The old number of each distinct one, in order of first use.
    ReedIndexArray indices;  ///< Into `vertices`.
} Welding;

/// Null `indices` takes the vertices in order.
Welding weld(const Stream *streams, uint32_t stream_count, const uint32_t *indices,
             uint32_t index_count);
void welding_free(Welding *welding);
