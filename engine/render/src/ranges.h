/// Hands out ranges of a buffer that can grow, reusing those that come back.
#pragma once

#include <reed/array.h>
#include <reed/gpu.h>

typedef struct Range {
    uint32_t first, count;
} Range;

/// Zeroed, it is ready.
typedef struct Ranges {
    REED_ARRAY(Range) gaps; ///< In order, and never touching each other or `end`.
    uint32_t end;
} Ranges;

Range ranges_take(Ranges *ranges, uint32_t count);
void ranges_return(Ranges *ranges, Range range);

/// Fills a range of a buffer of items. True when the buffer had to grow for it.
bool range_write(ReedGpu *gpu, ReedBuffer buffer, Range range, const void *items, size_t item_size);
