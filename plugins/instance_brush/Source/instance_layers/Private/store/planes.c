#include "planes.h"

/// Where each value starts. Numbers go from their lowest byte to their highest.
enum {
    PLANE_GAP = 0,
    PLANE_HEIGHT = 4,
    PLANE_TURN = 6,
    PLANE_SCALE = 10,
    PLANE_COLOR = 16,
};

/// One instance's place in every plane.
typedef struct Column {
    uint8_t *bytes;
    size_t stride;
} Column;

static inline void put(Column column, size_t plane, size_t size, uint32_t value) {
    for (size_t i = 0; i < size; i++) {
        column.bytes[(plane + i) * column.stride] = (uint8_t)(value >> 8 * i);
    }
}

static inline uint32_t take_two(Column column, size_t plane) {
    return column.bytes[plane * column.stride] | column.bytes[(plane + 1) * column.stride] << 8;
}

static inline uint32_t take_four(Column column, size_t plane) {
    return take_two(column, plane) | take_two(column, plane + 2) << 16;
}

/// Adds green to red and blue, `times` over. Tints mostly vary in brightness, which then shows in
/// green alone.
static inline uint32_t add_green(uint32_t color, uint32_t times) {
    uint32_t green = (color >> 8) * times & 0xff;
    return (color & 0xff00ff00) | (((color & 0xff00ff) + green * 0x10001) & 0xff00ff);
}

void planes_put(Planes planes, uint32_t first, const Cell *cell) {
    uint32_t last_rank = 0;
    for (uint32_t i = 0; i < cell->count; i++) {
        Column column = {planes.bytes + first + i, planes.length};
        Record record = cell_record(cell, i);
        Packed packed = record.packed;
        put(column, PLANE_GAP, 4, record.rank - last_rank);
        put(column, PLANE_HEIGHT, 2, (uint32_t)packed_offset(packed).y);
        put(column, PLANE_TURN, 4, packed.turn & ((1u << TURN_BITS) - 1));
        put(column, PLANE_COLOR, 4, add_green(packed.color, UINT32_MAX));
        last_rank = record.rank;

        uint32_t scale = packed_scale(packed, 0);
        put(column, PLANE_SCALE, 2, scale);
        put(column, PLANE_SCALE + 2, 2, (packed_scale(packed, 1) - scale) & SCALE_MASK);
        put(column, PLANE_SCALE + 4, 2, (packed_scale(packed, 2) - scale) & SCALE_MASK);

        uint8_t custom[sizeof(ReedVec3)];
        memcpy(custom, &record.custom, sizeof custom);
        for (size_t plane = PLAIN_PLANE_COUNT; plane < planes.plane_count; plane++) {
            put(column, plane, 1, custom[plane - PLAIN_PLANE_COUNT]);
        }
    }
}

/// Leaves out the offsets along x and z. Bits that should be zero are added to `stray`.
static inline Packed take_packed(Column column, uint32_t *stray) {
    uint32_t height = take_two(column, PLANE_HEIGHT);
    uint32_t turn = take_four(column, PLANE_TURN);
    uint32_t x = take_two(column, PLANE_SCALE);
    uint32_t y = take_two(column, PLANE_SCALE + 2);
    uint32_t z = take_two(column, PLANE_SCALE + 4);
    *stray |= height >> OFFSET_BITS | turn >> TURN_BITS | (x | y | z) >> SCALE_BITS;

    uint32_t scale =
        x | ((x + y) & SCALE_MASK) << SCALE_BITS | ((x + z) & SCALE_MASK) << 2 * SCALE_BITS;
    return packed_join(0, height, turn, scale, add_green(take_four(column, PLANE_COLOR), 1));
}

static ReedVec3 take_custom(Column column) {
    uint32_t words[3];
    for (size_t i = 0; i < 3; i++) {
        words[i] = take_four(column, PLAIN_PLANE_COUNT + 4 * i);
    }

    ReedVec3 custom;
    memcpy(&custom, words, sizeof custom);
    return custom;
}

Cell *planes_take(Planes planes, uint32_t first, uint64_t key, uint32_t count) {
    Cell *cell = cell_create(key, count, planes.plane_count == CUSTOM_PLANE_COUNT);
    uint32_t seed = rank_seed(key);
    uint32_t stray = 0;
    uint32_t rank = 0;

    for (uint32_t i = 0; i < count; i++) {
        Column column = {planes.bytes + first + i, planes.length};
        uint32_t gap = take_four(column, PLANE_GAP);
        rank += gap;
        stray |= (gap | rank) & ~(uint32_t)RANK_MASK;

        Record record = {key, rank, take_packed(column, &stray)};
        record.packed.place |= rank_place(rank, seed);
        cell->items[i] = record.packed;
        if (cell->customs) {
            cell->customs[i] = record.custom = take_custom(column);
        }

        stray |= !record_is_sound(&record);
        if (gap == 0 && i > 0) {
            Record before = cell_record(cell, i - 1);
            stray |= record_compare(&before, &record) > 0;
        }
    }

    if (stray != 0) {
        cell_release(cell);
        return NULL;
    }
    cell_seal(cell);
    return cell;
}
