/// Hands out ranges of a buffer that can grow, reusing those that come back.
#pragma once

#include <reed/array.h>
#include <reed/gpu.h>

typedef struct ReedRange {
    uint32_t first, count;
} ReedRange;

/// Zeroed, it is ready.
typedef struct ReedRanges {
    REED_ARRAY(ReedRange) gaps; ///< In order, and never touching each other or `end`.
    uint32_t end;
} ReedRanges;

REED_API ReedRange reed_ranges_take(ReedRanges *ranges, uint32_t count);
REED_API void reed_ranges_return(ReedRanges *ranges, ReedRange range);

/// Fills a range of a buffer of items. True when the buffer had to grow for it.
REED_API bool reed_range_write(ReedGpu *gpu, ReedBuffer buffer, ReedRange range, const void *items,
                               size_t item_size);
