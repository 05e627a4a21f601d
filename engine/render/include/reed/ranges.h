/// Hands out ranges of a buffer that can grow, reusing those that come back.
#pragma once

#include <reed/array.h>

typedef struct ReedRange {
    uint32_t first, count;
} ReedRange;

/// Zeroed, it is ready. One thread at a time.
typedef struct ReedRanges {
    REED_ARRAY(ReedRange) gaps; ///< In order, and never touching each other or `end`.
    uint32_t end;
} ReedRanges;

/// The first gap that is large enough, or else room at `end`, which grows. In any unit.
REED_API ReedRange reed_ranges_take(ReedRanges *ranges, uint32_t count);
/// `range` was taken from these, and has not come back since, unless it is empty.
REED_API void reed_ranges_return(ReedRanges *ranges, ReedRange range);
/// Leaves them as if zeroed.
REED_API void reed_ranges_free(ReedRanges *ranges);
