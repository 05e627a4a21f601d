#include "block_fit.h"
#include "images.h"

#include <reed/memory.h>

/// A texture that would come out worse than this, in decibels, is not compressed.
#define LEAST_PSNR 30.0

enum {
    /// Palettes and pixel art must stay exact, and are too small to gain from it.
    LARGEST_LEFT_ALONE = 64 * 64,

    /// A cut-out's alpha is kept this far from its cut-off, so that errors seldom cross it.
    CUTOFF_MARGIN = 6,
    BLOCKS_PER_JOB = 1 << 12
};

/// Compresses one mip.
typedef struct Press {
    ReedCompression compression;
    float cutoff; ///< Out of 255, or zero.

    const uint8_t *texels;
    uint32_t width, height;
    uint8_t *blocks;
    size_t row_size;
    float *row_errors;
} Press;

static void keep_clear_of_cutoff(float *alphas, float cutoff) {
    for (int i = 0; i < REED_BLOCK_TEXELS; i++) {
        alphas[i] = alphas[i] >= cutoff ? REED_CLAMP(cutoff + CUTOFF_MARGIN, alphas[i], UINT8_MAX)
                                        : REED_CLAMP(cutoff - 1 - CUTOFF_MARGIN, 0, alphas[i]);
    }
}

/// Past the edge of a mip, its last texels repeat.
static Texels gather(const Press *press, uint32_t left, uint32_t top) {
    Texels texels;
    for (uint32_t i = 0; i < REED_BLOCK_TEXELS; i++) {
        size_t x = REED_MIN(left + i % REED_BLOCK_SIDE, press->width - 1);
        size_t y = REED_MIN(top + i / REED_BLOCK_SIDE, press->height - 1);
        for (int channel = 0; channel < 4; channel++) {
            texels.values[channel][i] = press->texels[(y * press->width + x) * 4 + channel];
        }
    }
    if (press->cutoff > 0) {
        keep_clear_of_cutoff(texels.values[3], press->cutoff);
    }
    return texels;
}

static void press_rows(void *user, uint32_t begin, uint32_t end) {
    const Press *press = user;
    for (uint32_t row = begin; row < end; row++) {
        uint8_t *block = press->blocks + row * press->row_size;
        float error = 0;
        for (uint32_t x = 0; x < press->width; x += REED_BLOCK_SIDE, block += REED_BLOCK_SIZE) {
            Texels texels = gather(press, x, row * REED_BLOCK_SIDE);
            error += press->compression == REED_COMPRESSION_BC5 ? block_fit_normals(&texels, block)
                                                                : block_fit_colors(&texels, block);
        }
        press->row_errors[row] = error;
    }
}

static bool is_faithful(const Press *press) {
    double error = 0;
    for (uint32_t row = 0; row < press->height / REED_BLOCK_SIDE; row++) {
        error += press->row_errors[row];
    }

    double channel_count = press->compression == REED_COMPRESSION_BC5 ? 2 : 3;
    double mean = error / (channel_count * press->width * press->height);
    return mean <= UINT8_MAX * UINT8_MAX / pow(10, LEAST_PSNR / 10);
}

ReedTextureData texture_compressed(const ReedTextureData *plain, TextureUse use, ReedArena *arena,
                                   ReedJobs *jobs) {
    if (plain->format == REED_TEXEL_RGBA16F || (plain->width | plain->height) % REED_BLOCK_SIDE ||
        plain->width * plain->height <= LARGEST_LEFT_ALONE) {
        return *plain;
    }

    ReedTextureData texture = *plain;
    texture.compression = use.kind == REED_MAP_NORMAL ? REED_COMPRESSION_BC5 : REED_COMPRESSION_BC7;
    uint8_t *blocks = reed_arena_allocate(arena, reed_texture_size(&texture));
    texture.texels = blocks;

    bool cuts = use.alpha_mode == REED_ALPHA_CUTOUT && use.alpha_cutoff <= 1;
    Press press = {texture.compression, cuts ? ceilf(use.alpha_cutoff * UINT8_MAX) : 0,
                   .row_errors = REED_ARENA_NEW(arena, float, plain->height)};
    for (uint32_t mip = 0; mip < texture.mip_count; mip++) {
        ReedMipRows rows = reed_texture_rows(&texture, mip);
        press.texels = (const uint8_t *)plain->texels + reed_texture_mip_offset(plain, mip);
        press.width = reed_mip_side(plain->width, mip);
        press.height = reed_mip_side(plain->height, mip);
        press.blocks = blocks + reed_texture_mip_offset(&texture, mip);
        press.row_size = rows.size;
        reed_jobs_parallel_for(jobs, rows.count,
                               (uint32_t)((size_t)BLOCKS_PER_JOB * REED_BLOCK_SIZE / rows.size),
                               press_rows, &press);
        if (mip == 0 && !is_faithful(&press)) {
            return *plain;
        }
    }
    return texture;
}
