/// Cooked textures, ready for the GPU.
#pragma once

#include <reed/base.h>

typedef enum ReedTexelFormat {
    REED_TEXEL_RGBA8,      ///< Data: normals, roughness, occlusion.
    REED_TEXEL_RGBA8_SRGB, ///< Colour, with linear alpha.
    REED_TEXEL_RGBA16F,    ///< Linear light.
    REED_TEXEL_FORMAT_COUNT,
} ReedTexelFormat;

typedef struct ReedTextureData {
    uint64_t key; ///< A hash of the source and its use, never zero. Equal keys mean equal textures.
    uint32_t width, height;
    uint32_t mip_count;
    ReedTexelFormat format;
    const void *texels; ///< Every mip, largest first, with rows from the top and no padding.
} ReedTextureData;

/// A side of mip `level`: halved each time, rounding down, and at least one.
static inline uint32_t reed_mip_side(uint32_t side, uint32_t level) {
    return REED_MAX(side >> level, 1);
}

/// How many mips lead down to one texel.
REED_API uint32_t reed_mip_count(uint32_t width, uint32_t height);

REED_API uint32_t reed_texel_size(ReedTexelFormat format);

/// Where mip `level` starts in `texels`. With `mip_count`, the size of them all.
REED_API size_t reed_texture_mip_offset(const ReedTextureData *texture, uint32_t level);
