#include <reed/texture_blocks.h>

uint32_t reed_mip_count(uint32_t width, uint32_t height) {
    return 32 - (uint32_t)__builtin_clz(width | height | 1);
}

uint32_t reed_texel_size(ReedTexelFormat format) {
    return format == REED_TEXEL_RGBA16F ? 8 : 4;
}

ReedMipRows reed_texture_rows(const ReedTextureData *texture, uint32_t level) {
    uint32_t side = texture->compression ? REED_BLOCK_SIDE : 1;
    size_t size = texture->compression ? REED_BLOCK_SIZE : reed_texel_size(texture->format);
    return (ReedMipRows){(reed_mip_side(texture->height, level) + side - 1) / side, side,
                         (reed_mip_side(texture->width, level) + side - 1) / side * size};
}

size_t reed_texture_mip_offset(const ReedTextureData *texture, uint32_t level) {
    size_t offset = 0;
    for (uint32_t i = 0; i < level; i++) {
        ReedMipRows rows = reed_texture_rows(texture, i);
        offset += rows.count * rows.size;
    }
    return offset;
}

static const uint8_t *find_row(const ReedTextureData *texture, uint32_t level, uint32_t y) {
    ReedMipRows rows = reed_texture_rows(texture, level);
    return (const uint8_t *)texture->texels + reed_texture_mip_offset(texture, level) +
           y / rows.height * rows.size;
}

void reed_texture_texel(const ReedTextureData *texture, uint32_t level, uint32_t x, uint32_t y,
                        void *texel) {
    const uint8_t *row = find_row(texture, level, y);
    size_t size = reed_texel_size(texture->format);
    if (!texture->compression) {
        memcpy(texel, row + x * size, size);
        return;
    }

    uint8_t texels[REED_BLOCK_TEXELS][4];
    reed_block_decode(texture->compression, row + (size_t)(x / REED_BLOCK_SIDE) * REED_BLOCK_SIZE,
                      texels);
    memcpy(texel, texels[y % REED_BLOCK_SIDE * REED_BLOCK_SIDE + x % REED_BLOCK_SIDE], size);
}

void reed_texture_expand(const ReedTextureData *texture, uint32_t level, uint32_t first_row,
                         uint32_t row_count, uint8_t *texels) {
    REED_ASSERT(texture->compression);
    size_t width = reed_mip_side(texture->width, level);
    uint32_t top = first_row * REED_BLOCK_SIDE;
    uint32_t height =
        REED_MIN(row_count * REED_BLOCK_SIDE, reed_mip_side(texture->height, level) - top);

    const uint8_t *block = find_row(texture, level, top);
    for (size_t y = 0; y < height; y += REED_BLOCK_SIDE) {
        for (size_t x = 0; x < width; x += REED_BLOCK_SIDE, block += REED_BLOCK_SIZE) {
            uint8_t decoded[REED_BLOCK_TEXELS][4];
            reed_block_decode(texture->compression, block, decoded);
            for (size_t i = 0; i < REED_BLOCK_SIDE && y + i < height; i++) {
                memcpy(texels + ((y + i) * width + x) * 4, decoded[i * REED_BLOCK_SIDE],
                       REED_MIN(width - x, REED_BLOCK_SIDE) * 4);
            }
        }
    }
}
