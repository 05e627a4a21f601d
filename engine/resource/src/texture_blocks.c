#include <reed/texture_blocks.h>

#include <math.h>
#include <string.h>

const uint16_t reed_block_partitions[REED_PARTITION_COUNT] = {
    0xcccc, 0x8888, 0xeeee, 0xecc8, 0xc880, 0xfeec, 0xfec8, 0xec80, 0xc800, 0xffec, 0xfe80,
    0xe800, 0xffe8, 0xff00, 0xfff0, 0xf000, 0xf710, 0x008e, 0x7100, 0x08ce, 0x008c, 0x7310,
    0x3100, 0x8cce, 0x088c, 0x3110, 0x6666, 0x366c, 0x17e8, 0x0ff0, 0x718e, 0x399c, 0xaaaa,
    0xf0f0, 0x5a5a, 0x33cc, 0x3c3c, 0x55aa, 0x9696, 0xa55a, 0x73ce, 0x13c8, 0x324c, 0x3bdc,
    0x6996, 0xc33c, 0x9966, 0x0660, 0x0272, 0x04e4, 0x4e40, 0x2720, 0xc936, 0x936c, 0x39c6,
    0x639c, 0x9336, 0x9cc6, 0x817e, 0xe718, 0xccf0, 0x0fcc, 0x7744, 0xee22};

static const uint8_t second_anchors[REED_PARTITION_COUNT] = {
    15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 2,  8, 2, 2, 8,
    8,  15, 2,  8,  2,  2,  8,  8,  2,  2,  15, 15, 6,  8,  2,  8,  15, 15, 2, 8, 2, 2,
    2,  15, 15, 6,  6,  2,  6,  8,  15, 15, 2,  2,  15, 15, 15, 15, 15, 2,  2, 15};

/// The texel of a line whose index lacks its highest bit.
static uint32_t anchor_of(const ReedColorBlock *block, uint32_t line) {
    return block->mode == REED_BLOCK_HALVES && line == 1 ? second_anchors[block->shape] : 0;
}

static uint32_t half_of(const ReedColorBlock *block, uint32_t texel) {
    return block->mode == REED_BLOCK_HALVES ? reed_block_partitions[block->shape] >> texel & 1 : 0;
}

/// One walk over a block's fields serves both ways: it writes them when `bits` starts as zero, and
/// reads them when they do.
typedef struct Walk {
    unsigned __int128 bits;
    uint32_t place;
} Walk;

static inline void visit(Walk *walk, uint8_t *field, uint32_t count, uint32_t shift) {
    uint32_t mask = (1u << count) - 1;
    walk->bits |= (unsigned __int128)(*field >> shift & mask) << walk->place;
    *field |= (uint8_t)(((uint32_t)(walk->bits >> walk->place) & mask) << shift);
    walk->place += count;
}

static void visit_ends(Walk *walk, ReedColorBlock *block) {
    bool has_halves = block->mode == REED_BLOCK_HALVES;
    for (uint32_t channel = 0; channel < 4u - has_halves; channel++) {
        bool is_apart = block->mode == REED_BLOCK_SPLIT && channel == 3;
        uint32_t count = has_halves ? 6 : is_apart ? 8 : 7;
        for (uint32_t end = 0; end < 2u << has_halves; end++) {
            visit(walk, &block->lines[end / 2 + is_apart].ends[end % 2][channel], count, 8 - count);
        }
    }

    // A half's line, or an end of a whole block's, has one more bit that all its values share.
    for (uint32_t i = 0; i < 2 && block->mode != REED_BLOCK_SPLIT; i++) {
        visit(walk, has_halves ? block->lines[i].ends[0] : block->lines[0].ends[i], 1, has_halves);
    }
}

static void visit_fields(Walk *walk, ReedColorBlock *block) {
    uint32_t index_bits = reed_block_index_bits(block->mode);
    bool is_split = block->mode == REED_BLOCK_SPLIT;
    uint8_t shape = (uint8_t)block->shape;

    walk->place = block->mode + 1;
    visit(walk, &shape, block->mode == REED_BLOCK_HALVES ? 6 : is_split ? 2 : 0, 0);
    block->shape = shape;
    visit_ends(walk, block);

    for (uint32_t i = 0; i < (uint32_t)REED_BLOCK_TEXELS << is_split; i++) {
        uint32_t texel = i % REED_BLOCK_TEXELS;
        uint32_t line = i / REED_BLOCK_TEXELS + half_of(block, texel);
        visit(walk, &block->lines[line].indices[texel],
              index_bits - (texel == anchor_of(block, line)), 0);
    }
}

static void reverse_line(ReedBlockLine *line, uint32_t last_index) {
    ReedBlockLine old = *line;
    memcpy(line->ends[0], old.ends[1], sizeof line->ends[0]);
    memcpy(line->ends[1], old.ends[0], sizeof line->ends[1]);
    for (int i = 0; i < REED_BLOCK_TEXELS; i++) {
        line->indices[i] = (uint8_t)(last_index - old.indices[i]);
    }
}

void reed_color_block_pack(ReedColorBlock block, uint8_t bytes[REED_BLOCK_SIZE]) {
    uint32_t last_index = (1u << reed_block_index_bits(block.mode)) - 1;
    for (uint32_t i = 0; i < 2; i++) {
        if (block.lines[i].indices[anchor_of(&block, i)] > last_index / 2) {
            reverse_line(&block.lines[i], last_index);
        }
    }

    Walk walk = {1u << block.mode};
    visit_fields(&walk, &block);
    memcpy(bytes, &walk.bits, REED_BLOCK_SIZE);
}

/// Spreads the shared bits, and repeats the highest bit of a value that has only seven.
static void complete_ends(ReedColorBlock *block) {
    for (int i = 0; i < 4; i++) {
        uint8_t *end = block->lines[i / 2].ends[i % 2];
        uint8_t shared =
            block->mode == REED_BLOCK_HALVES ? block->lines[i / 2].ends[0][0] & 2 : end[0] & 1;
        for (int channel = 0; channel < 4; channel++) {
            bool is_short = block->mode != REED_BLOCK_WHOLE && channel < 3;
            end[channel] |= shared | (is_short ? end[channel] >> 7 : 0);
        }
        end[3] = block->mode == REED_BLOCK_HALVES ? UINT8_MAX : end[3];
    }
}

static void decode_colors(const uint8_t *bytes, uint8_t texels[REED_BLOCK_TEXELS][4]) {
    ReedColorBlock block = {(ReedBlockMode)__builtin_ctz(bytes[0] | 0x100u)};
    bool is_split = block.mode == REED_BLOCK_SPLIT;
    if (!is_split && block.mode != REED_BLOCK_HALVES && block.mode != REED_BLOCK_WHOLE) {
        memset(texels, 0, sizeof(uint8_t[REED_BLOCK_TEXELS][4]));
        return;
    }

    Walk walk = {0};
    memcpy(&walk.bits, bytes, REED_BLOCK_SIZE);
    visit_fields(&walk, &block);
    complete_ends(&block);

    int last_index = (1 << reed_block_index_bits(block.mode)) - 1;
    int weights[REED_BLOCK_TEXELS];
    for (int i = 0; i <= last_index; i++) {
        weights[i] = reed_block_weight(i, last_index);
    }

    uint32_t traded = is_split && block.shape > 0 ? block.shape - 1 : 3;
    for (uint32_t i = 0; i < REED_BLOCK_TEXELS; i++) {
        for (uint32_t channel = 0; channel < 4; channel++) {
            const ReedBlockLine *line = &block.lines[is_split ? channel == 3 : half_of(&block, i)];
            texels[i][channel == 3        ? traded
                      : channel == traded ? 3
                                          : channel] =
                (uint8_t)reed_block_blend(line->ends[0][channel], line->ends[1][channel],
                                          weights[line->indices[i]]);
        }
    }
}

/// Cooking never puts the lesser end first, which would select another palette.
static void decode_channel(const uint8_t *bytes, uint8_t texels[REED_BLOCK_TEXELS][4],
                           int channel) {
    uint64_t indices = 0;
    memcpy(&indices, bytes + 2, 6);
    for (int i = 0; i < REED_BLOCK_TEXELS; i++, indices >>= 3) {
        int index = (int)(indices & 7);
        int step = index == 0 ? 0 : index == 1 ? 7 : index - 1;
        texels[i][channel] = (uint8_t)((bytes[0] * (7 - step) + bytes[1] * step + 3) / 7);
    }
}

static void decode_normals(const uint8_t *bytes, uint8_t texels[REED_BLOCK_TEXELS][4]) {
    static const float middle = UINT8_MAX / 2.0f;
    decode_channel(bytes, texels, 0);
    decode_channel(bytes + REED_BLOCK_SIZE / 2, texels, 1);
    for (int i = 0; i < REED_BLOCK_TEXELS; i++) {
        float x = (float)texels[i][0] - middle;
        float y = (float)texels[i][1] - middle;
        texels[i][2] =
            (uint8_t)lrintf(middle + sqrtf(REED_MAX(middle * middle - x * x - y * y, 0)));
        texels[i][3] = UINT8_MAX;
    }
}

void reed_block_decode(ReedCompression compression, const uint8_t bytes[REED_BLOCK_SIZE],
                       uint8_t texels[REED_BLOCK_TEXELS][4]) {
    (compression == REED_COMPRESSION_BC5 ? decode_normals : decode_colors)(bytes, texels);
}
