/// Cooked textures, ready for the GPU.
#pragma once

#include <reed/base.h>

typedef enum ReedTexelFormat {
    REED_TEXEL_RGBA8,      ///< Data: normals, roughness, occlusion.
    REED_TEXEL_RGBA8_SRGB, ///< Colour, with linear alpha.
    REED_TEXEL_RGBA16F,    ///< Linear light.
    REED_TEXEL_FORMAT_COUNT,
} ReedTexelFormat;

/// How texels of eight bits a channel are stored; see texture_blocks.h.
typedef enum ReedCompression {
    REED_COMPRESSION_NONE,
    REED_COMPRESSION_BC7,
    REED_COMPRESSION_BC5, ///< The first two coordinates of a normal.
    REED_COMPRESSION_COUNT,
} ReedCompression;

typedef struct ReedTextureData {
    uint64_t key; ///< A hash of the source and its use, never zero. Equal keys mean equal textures.
    uint32_t width, height;
    uint32_t mip_count;
    ReedTexelFormat format;
    const void *texels; ///< Every mip, largest first, with rows from the top and no padding.
    ReedCompression compression;
    bool is_target; ///< A camera draws it on the GPU; see target.h.
} ReedTextureData;

/// A side of mip `level`: halved each time, rounding down, and at least one.
static inline uint32_t reed_mip_side(uint32_t side, uint32_t level) {
    return REED_MAX(side >> level, 1);
}

/// How many mips lead down to one texel.
REED_API uint32_t reed_mip_count(uint32_t width, uint32_t height);

/// In bytes, uncompressed.
REED_API uint32_t reed_texel_size(ReedTexelFormat format);

/// The rows of a mip as it is stored: of texels, or of blocks.
typedef struct ReedMipRows {
    uint32_t count;
    uint32_t height; ///< Of each, in texels.
    size_t size;     ///< Of each, in bytes.
} ReedMipRows;

/// How the bytes of one mip are laid out.
REED_API ReedMipRows reed_texture_rows(const ReedTextureData *texture, uint32_t level);

/// Where mip `level` starts in `texels`.
REED_API size_t reed_texture_mip_offset(const ReedTextureData *texture, uint32_t level);

/// The bytes of all its mips.
static inline size_t reed_texture_size(const ReedTextureData *texture) {
    return reed_texture_mip_offset(texture, texture->mip_count);
}

/// Copies out one texel in the texture's `format`, whether or not it is compressed.
REED_API void reed_texture_texel(const ReedTextureData *texture, uint32_t level, uint32_t x,
                                 uint32_t y, void *texel);

/// Decodes some rows of blocks into rows of texels with no padding.
REED_API void reed_texture_expand(const ReedTextureData *texture, uint32_t level,
                                  uint32_t first_row, uint32_t row_count, uint8_t *texels);
