/// An instance in sixteen bytes, as cells hold it and as packing.wgsl reads it.
#pragma once

#include <reed/hash.h>
#include <reed/layer.h>

#include <float.h>

enum {
    STEPS_PER_METRE = 512,
    OFFSET_BITS = 13,
    OFFSET_MASK = (1 << OFFSET_BITS) - 1,
    RANK_MASK = (1 << 2 * OFFSET_BITS) - 1,
    TURN_BITS = 26,
    SCALE_BITS = 10,
    SCALE_MASK = (1 << SCALE_BITS) - 1,
    KEY_BITS = 21,
    KEY_BIAS = 1 << (KEY_BITS - 1),
};
_Static_assert((1 << OFFSET_BITS) / STEPS_PER_METRE == REED_LAYER_CELL_SIZE, "offsets span a cell");

/// The offset along y has no word of its own, and fills what the first three leave over.
typedef struct Packed {
    uint32_t place; ///< The offsets along x and z.
    uint32_t turn;  ///< Three parts of the quaternion over its largest, and which that is.
    uint32_t scale; ///< Three logarithms.
    uint32_t color; ///< The square roots of red, green and blue; and alpha.
} Packed;

/// Whole cells or steps along x, y and z.
typedef struct Steps {
    int32_t x, y, z;
} Steps;

/// An instance outside any cell. Records sort in the order of a layer.
typedef struct Record {
    uint64_t key;
    uint32_t rank;
    Packed packed;
    ReedVec3 custom;
} Record;

typedef REED_ARRAY(Record) Records;

/// Keys sort by x, then z, then y.
static inline uint64_t key_of(Steps cell) {
    return (uint64_t)(cell.x + KEY_BIAS) << 2 * KEY_BITS |
           (uint64_t)(cell.z + KEY_BIAS) << KEY_BITS | (uint64_t)(cell.y + KEY_BIAS);
}

static inline Steps key_cell(uint64_t key) {
    const uint64_t mask = (1u << KEY_BITS) - 1;
    return (Steps){(int32_t)(key >> 2 * KEY_BITS) - KEY_BIAS, (int32_t)(key & mask) - KEY_BIAS,
                   (int32_t)(key >> KEY_BITS & mask) - KEY_BIAS};
}

static inline Steps packed_offset(Packed packed) {
    uint32_t y = packed.place >> 26 | packed.turn >> 26 << 6 | packed.scale >> 30 << 12;
    return (Steps){(int32_t)(packed.place & OFFSET_MASK), (int32_t)y,
                   (int32_t)(packed.place >> OFFSET_BITS & OFFSET_MASK)};
}

static inline Packed packed_join(uint32_t place, uint32_t y, uint32_t turn, uint32_t scale,
                                 uint32_t color) {
    return (Packed){place | y << 26, turn | y >> 6 << 26, scale | y >> 12 << 30, color};
}

static inline uint32_t packed_scale(Packed packed, int axis) {
    return packed.scale >> axis * SCALE_BITS & SCALE_MASK;
}

// A cell is sorted by rank, which shuffles the offsets along x and z and can be undone. So any
// first part of a cell is a fair sample of it, for thinning, and a file needs only the small gaps
// between ranks. These numbers are part of the format.

static inline uint32_t rank_seed(uint64_t key) {
    return (uint32_t)(key * 0x9e3779b97f4a7c15u >> 32);
}

static inline uint32_t rank_of(uint32_t place, uint32_t seed) {
    uint32_t bits = (place ^ seed) * 0x2c1b3c6du & RANK_MASK;
    bits = (bits ^ bits >> OFFSET_BITS) * 0x297a2d39u & RANK_MASK;
    return bits ^ bits >> OFFSET_BITS;
}

static inline uint32_t rank_place(uint32_t rank, uint32_t seed) {
    uint32_t bits = (rank ^ rank >> OFFSET_BITS) * 0xf0b109u & RANK_MASK;
    return ((bits ^ bits >> OFFSET_BITS) * 0xea2d65u ^ seed) & RANK_MASK;
}

static inline float step_metres(int32_t cell, int32_t offset) {
    return (float)(cell * (1 << OFFSET_BITS) + offset) * (1.0f / STEPS_PER_METRE);
}

static inline ReedVec3 steps_position(Steps cell, Steps offset) {
    return reed_vec3(step_metres(cell.x, offset.x), step_metres(cell.y, offset.y),
                     step_metres(cell.z, offset.z));
}

static inline bool is_finite(ReedVec3 v) {
    return isfinite(v.x) && isfinite(v.y) && isfinite(v.z);
}

float scale_decode(uint32_t code);

/// False as for reed_instance_round.
bool record_pack(const ReedInstance *instance, Record *record);
ReedInstance record_unpack(const Record *record);

/// Whether a cell lies within a layer's reach.
bool key_is_sound(uint64_t key);

/// Whether a float holds every position in the cell.
static inline bool key_is_near(uint64_t key) {
    const int32_t limit = 1 << (FLT_MANT_DIG - OFFSET_BITS);
    Steps cell = key_cell(key);
    return cell.x >= -limit && cell.x < limit && cell.y >= -limit && cell.y < limit &&
           cell.z >= -limit && cell.z < limit;
}

/// Whether its position is within reach, and is one that a float holds. Any other would be given
/// out rounded, perhaps into the next cell, and could then be neither found nor removed.
bool record_has_sound_position(const Record *record);

/// Whether record_pack could have made it, given a sound key and the right rank.
static inline bool record_is_sound(const Record *record) {
    uint32_t turn = record->packed.turn;
    return (turn & 0xff) != 0xff && (turn & 0xff00) != 0xff00 && (turn & 0xff0000) != 0xff0000 &&
           record->packed.scale >> 31 == 0 && is_finite(record->custom) &&
           (key_is_near(record->key) || record_has_sound_position(record));
}

int record_compare(const Record *a, const Record *b);
void records_sort(Records *records);
