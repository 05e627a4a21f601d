/// Blocks of four by four texels in sixteen bytes, as BC7 and BC5 lay them out. Of BC7's eight
/// modes, cooking writes three, and only those are read.
#pragma once

#include <reed/texture.h>

enum {
    REED_BLOCK_SIDE = 4,
    REED_BLOCK_TEXELS = 16,
    REED_BLOCK_SIZE = 16,
    REED_PARTITION_COUNT = 64
};

/// In every mode, each texel has an index to a point on a line between two colours.
typedef enum ReedBlockMode {
    REED_BLOCK_HALVES = 1, ///< Opaque, with a line for each half of a partition.
    REED_BLOCK_SPLIT = 5,  ///< A line for three channels, and another for the fourth.
    REED_BLOCK_WHOLE = 6,  ///< One line for all four.
} ReedBlockMode;

typedef struct ReedBlockLine {
    uint8_t ends[2][4];                 ///< As decoded, so their low bits follow from the mode.
    uint8_t indices[REED_BLOCK_TEXELS]; ///< Those of the other half mean nothing.
} ReedBlockLine;

typedef struct ReedColorBlock {
    ReedBlockMode mode;

    /// The partition. In a split block: one more than the channel that has traded places with
    /// alpha, or zero.
    uint32_t shape;
    ReedBlockLine lines[2];
} ReedColorBlock;

/// A bit for each texel of the second half.
REED_API extern const uint16_t reed_block_partitions[REED_PARTITION_COUNT];

/// The bits that each texel's index takes.
static inline uint32_t reed_block_index_bits(ReedBlockMode mode) {
    return mode == REED_BLOCK_WHOLE ? 4 : mode == REED_BLOCK_HALVES ? 3 : 2;
}

/// How far along its line an index is, out of 64. `last` is the greatest index.
static inline int reed_block_weight(int index, int last) {
    return (index * 64 + last / 2) / last;
}

/// Between two endpoints, as the GPU rounds it. `weight` runs from 0 to 64.
static inline int reed_block_blend(int from, int to, int weight) {
    return (from * (64 - weight) + to * weight + 32) >> 6;
}

/// Writes BC7, turning a line round where the format needs that.
REED_API void reed_color_block_pack(ReedColorBlock block, uint8_t bytes[REED_BLOCK_SIZE]);

/// Gives RGBA, in rows from the top. A normal gets its third coordinate back.
REED_API void reed_block_decode(ReedCompression compression, const uint8_t bytes[REED_BLOCK_SIZE],
                                uint8_t texels[REED_BLOCK_TEXELS][4]);
