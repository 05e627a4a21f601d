/// Hands out ranges of a buffer that can grow, reusing those that come back.
#pragma once

#include <reed/array.h>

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
