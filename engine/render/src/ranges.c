#include <reed/ranges.h>

static void remove_gap(ReedRanges *ranges, uint32_t index) {
    ReedRange *gap = &ranges->gaps.items[index];
    memmove(gap, gap + 1, (--ranges->gaps.count - index) * sizeof *gap);
}

ReedRange reed_ranges_take(ReedRanges *ranges, uint32_t count) {
    for (uint32_t i = 0; i < ranges->gaps.count; i++) {
        ReedRange *gap = &ranges->gaps.items[i];
        if (gap->count >= count) {
            ReedRange taken = {gap->first, count};
            *gap = (ReedRange){gap->first + count, gap->count - count};
            if (gap->count == 0) {
                remove_gap(ranges, i);
            }
            return taken;
        }
    }

    ranges->end += count;
    return (ReedRange){ranges->end - count, count};
}

void reed_ranges_return(ReedRanges *ranges, ReedRange range) {
    if (range.count == 0) {
        return;
    }

    // Swallow the gaps on either side, and find where the result belongs.
    uint32_t place = 0;
    while (place < ranges->gaps.count) {
        ReedRange gap = ranges->gaps.items[place];
        if (gap.first > range.first + range.count) {
            break;
        }
        if (gap.first + gap.count < range.first) {
            place++;
        } else {
            range = (ReedRange){REED_MIN(gap.first, range.first), gap.count + range.count};
            remove_gap(ranges, place);
        }
    }

    if (range.first + range.count == ranges->end) {
        ranges->end = range.first;
        return;
    }

    REED_ARRAY_PUSH(&ranges->gaps, range);
    ReedRange *slot = &ranges->gaps.items[place];
    memmove(slot + 1, slot, (ranges->gaps.count - 1 - place) * sizeof *slot);
    *slot = range;
}

void reed_ranges_free(ReedRanges *ranges) {
    REED_ARRAY_FREE(&ranges->gaps);
    ranges->end = 0;
}
