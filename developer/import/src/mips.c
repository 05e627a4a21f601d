#include "images.h"

#include <reed/memory.h>

#include <meshoptimizer.h>

enum {
    BYTE_VALUES = 256,
    ENCODING_STEPS = 1 << 14, ///< Fine enough that the darkest sRGB values survive a round trip.
    TEXELS_PER_JOB = 1 << 16,
};

/// Makes one mip from the one above it.
typedef struct Filter {
    TextureUse use;
    ReedTexelFormat format;
    float decoded[BYTE_VALUES];
    uint8_t encoded[ENCODING_STEPS + 1];

    const uint8_t *source;
    uint8_t *target;
    uint32_t source_width, source_height, width, height;
} Filter;

/// The source texels under one target texel, along one axis, and how much each covers.
typedef struct Footprint {
    uint32_t count;
    float weights[3];
} Footprint;

static Footprint footprint(uint32_t source_size, uint32_t index) {
    if (source_size == 1) {
        return (Footprint){1, {1}};
    }
    if (source_size % 2 == 0) {
        return (Footprint){2, {0.5f, 0.5f}};
    }

    uint32_t size = source_size / 2;
    float unit = 1 / (float)source_size;
    return (Footprint){
        3, {(float)(size - index) * unit, (float)size * unit, (float)(index + 1) * unit}};
}

static ReedColor load_halves(const uint8_t *texels, size_t index) {
    const uint16_t *texel = (const uint16_t *)texels + index * 4;
    return (ReedColor){meshopt_dequantizeHalf(texel[0]), meshopt_dequantizeHalf(texel[1]),
                       meshopt_dequantizeHalf(texel[2]), meshopt_dequantizeHalf(texel[3])};
}

static ReedColor load(const Filter *filter, size_t index) {
    if (filter->format == REED_TEXEL_RGBA16F) {
        return load_halves(filter->source, index);
    }
    const uint8_t *texel = filter->source + index * 4;
    return (ReedColor){filter->decoded[texel[0]], filter->decoded[texel[1]],
                       filter->decoded[texel[2]], texel[3] * (1.0f / UINT8_MAX)};
}

static void store(const Filter *filter, size_t index, ReedVec3 color, float alpha) {
    if (filter->format == REED_TEXEL_RGBA16F) {
        uint16_t texel[] = {meshopt_quantizeHalf(color.x), meshopt_quantizeHalf(color.y),
                            meshopt_quantizeHalf(color.z), meshopt_quantizeHalf(alpha)};
        memcpy(filter->target + index * sizeof texel, texel, sizeof texel);
        return;
    }

    uint8_t *texel = filter->target + index * 4;
    texel[0] = filter->encoded[lrintf(color.x * ENCODING_STEPS)];
    texel[1] = filter->encoded[lrintf(color.y * ENCODING_STEPS)];
    texel[2] = filter->encoded[lrintf(color.z * ENCODING_STEPS)];
    texel[3] = (uint8_t)lrintf(alpha * UINT8_MAX);
}

static ReedVec3 renormalize(ReedVec3 color) {
    ReedVec3 middle = {0.5f, 0.5f, 0.5f};
    ReedVec3 normal = reed_vec3_subtract(color, middle);
    normal = reed_vec3_length(normal) > 0.01f ? reed_vec3_normalize(normal) : reed_vec3(0, 0, 1);
    return reed_vec3_add_scaled(middle, normal, 0.5f);
}

static void filter_texel(const Filter *filter, uint32_t x, uint32_t y, const Footprint *down) {
    // Clear texels still count a little, so that a wholly clear area keeps its colour.
    static const float least_weight = 1e-4f;
    bool weighs_alpha = filter->use.alpha_mode != REED_ALPHA_OPAQUE;
    Footprint across = footprint(filter->source_width, x);
    ReedVec3 sum = {0};
    float total = 0;
    float alpha = 0;

    for (uint32_t row = 0; row < down->count; row++) {
        for (uint32_t column = 0; column < across.count; column++) {
            ReedColor texel =
                load(filter, (size_t)(2 * y + row) * filter->source_width + 2 * x + column);
            float area = down->weights[row] * across.weights[column];
            float weight = weighs_alpha ? area * (texel.a + least_weight) : area;
            sum = reed_vec3_add_scaled(sum, reed_color_rgb(texel), weight);
            total += weight;
            alpha += texel.a * area;
        }
    }

    ReedVec3 color = reed_vec3_scale(sum, 1 / total);
    color = filter->use.kind == REED_MAP_NORMAL ? renormalize(color) : color;
    store(filter, (size_t)y * filter->width + x, color, alpha);
}

static void filter_rows(void *user, uint32_t begin, uint32_t end) {
    const Filter *filter = user;
    for (uint32_t y = begin; y < end; y++) {
        Footprint down = footprint(filter->source_height, y);
        for (uint32_t x = 0; x < filter->width; x++) {
            filter_texel(filter, x, y, &down);
        }
    }
}

static Filter *create_filter(TextureUse use, ReedTexelFormat format) {
    Filter *filter = REED_NEW(Filter);
    filter->use = use;
    filter->format = format;

    bool is_srgb = format == REED_TEXEL_RGBA8_SRGB;
    for (int i = 0; i < BYTE_VALUES; i++) {
        float value = (float)i / UINT8_MAX;
        filter->decoded[i] = is_srgb ? reed_srgb_to_linear(value) : value;
    }
    for (int i = 0; i <= ENCODING_STEPS; i++) {
        float value = (float)i / ENCODING_STEPS;
        filter->encoded[i] =
            (uint8_t)lrintf((is_srgb ? reed_linear_to_srgb(value) : value) * UINT8_MAX);
    }
    return filter;
}

/// The share of the texels whose alpha is at least each value.
static void measure_coverage(const uint8_t *texels, size_t count, double shares[BYTE_VALUES]) {
    size_t histogram[BYTE_VALUES] = {0};
    for (size_t i = 0; i < count; i++) {
        histogram[texels[i * 4 + 3]]++;
    }

    size_t above = 0;
    for (int value = BYTE_VALUES - 1; value >= 0; value--) {
        above += histogram[value];
        shares[value] = (double)above / (double)count;
    }
}

/// Scales a mip's alpha so that the share of it that passes `cutoff` is nearest to `wanted`, and
/// is never nothing.
static void restore_coverage(uint8_t *texels, size_t count, int cutoff, double wanted) {
    double shares[BYTE_VALUES];
    measure_coverage(texels, count, shares);

    int best = cutoff;
    double best_miss = INFINITY;
    for (int value = 1; value < BYTE_VALUES && shares[value] > 0; value++) {
        double miss = fabs(shares[value] - wanted) + 1e-9 * fabs((double)value - cutoff);
        if (miss < best_miss) {
            best = value;
            best_miss = miss;
        }
    }

    for (size_t i = 0; i < count; i++) {
        texels[i * 4 + 3] = (uint8_t)REED_MIN(texels[i * 4 + 3] * cutoff / best, UINT8_MAX);
    }
}

static void keep_coverage(const ReedTextureData *texture, uint8_t *texels, float alpha_cutoff) {
    if (!(alpha_cutoff > 0 && alpha_cutoff <= 1)) {
        return;
    }

    int cutoff = (int)ceilf(alpha_cutoff * UINT8_MAX);
    double shares[BYTE_VALUES];
    measure_coverage(texels, (size_t)texture->width * texture->height, shares);

    for (uint32_t mip = 1; mip < texture->mip_count && shares[cutoff] > 0; mip++) {
        size_t start = reed_texture_mip_offset(texture, mip);
        size_t count = (reed_texture_mip_offset(texture, mip + 1) - start) / 4;
        restore_coverage(texels + start, count, cutoff, shares[cutoff]);
    }
}

ReedTextureData texture_with_mips(const Picture *picture, TextureUse use, ReedArena *arena,
                                  ReedJobs *jobs) {
    const ReedImage *image = &picture->image;
    ReedTexelFormat format =
        use.kind == REED_MAP_BASE_COLOR ? REED_TEXEL_RGBA8_SRGB : REED_TEXEL_RGBA8;
    ReedTextureData texture = {0, image->width, image->height,
                               reed_mip_count(image->width, image->height),
                               picture->is_hdr ? REED_TEXEL_RGBA16F : format};

    uint8_t *texels = reed_arena_allocate(arena, reed_texture_size(&texture));
    memcpy(texels, image->pixels, reed_texture_mip_offset(&texture, 1));
    texture.texels = texels;

    Filter *filter = create_filter(use, texture.format);
    for (uint32_t mip = 1; mip < texture.mip_count; mip++) {
        filter->source = texels + reed_texture_mip_offset(&texture, mip - 1);
        filter->target = texels + reed_texture_mip_offset(&texture, mip);
        filter->source_width = reed_mip_side(texture.width, mip - 1);
        filter->source_height = reed_mip_side(texture.height, mip - 1);
        filter->width = reed_mip_side(texture.width, mip);
        filter->height = reed_mip_side(texture.height, mip);
        reed_jobs_parallel_for(jobs, filter->height, TEXELS_PER_JOB / filter->width, filter_rows,
                               filter);
    }
    reed_free(filter);

    if (use.alpha_mode == REED_ALPHA_CUTOUT && !picture->is_hdr) {
        keep_coverage(&texture, texels, use.alpha_cutoff);
    }
    return texture;
}

ReedColor texture_texel(const ReedTextureData *texture, uint32_t mip, uint32_t x, uint32_t y) {
    _Alignas(uint16_t) uint8_t texel[sizeof(uint16_t[4])];
    reed_texture_texel(texture, mip, x, y, texel);
    if (texture->format == REED_TEXEL_RGBA16F) {
        return load_halves(texel, 0);
    }

    float values[4];
    for (int channel = 0; channel < 4; channel++) {
        float value = texel[channel] * (1.0f / UINT8_MAX);
        bool is_encoded = texture->format == REED_TEXEL_RGBA8_SRGB && channel < 3;
        values[channel] = is_encoded ? reed_srgb_to_linear(value) : value;
    }
    return (ReedColor){values[0], values[1], values[2], values[3]};
}
