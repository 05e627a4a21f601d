#include "swatch.h"

#include "images.h"

static uint32_t first_mip_within(const ReedTextureData *texture, float side) {
    uint32_t mip = 0;
    while ((float)reed_mip_side(REED_MAX(texture->width, texture->height), mip) > side) {
        mip++;
    }
    return mip;
}

void swatch_fill(Swatch *swatch, const Material *material) {
    const ReedTextureData *texture = material->textures[REED_MAP_BASE_COLOR];
    uint32_t mip = texture ? first_mip_within(texture, SWATCH_SIDE) : 0;
    swatch->material = &material->data;
    swatch->width = texture ? reed_mip_side(texture->width, mip) : 1;
    swatch->height = texture ? reed_mip_side(texture->height, mip) : 1;

    ReedColor factor = material->data.base_color;
    for (uint32_t i = 0; i < swatch->width * swatch->height; i++) {
        ReedColor texel = texture
                              ? texture_texel(texture, mip, i % swatch->width, i / swatch->width)
                              : (ReedColor){1, 1, 1, 1};
        swatch->texels[i] = (ReedColor){factor.r * texel.r, factor.g * texel.g, factor.b * texel.b,
                                        factor.a * texel.a};
    }
}

static uint32_t wrap(float coordinate, ReedWrap mode, uint32_t size) {
    if (mode == REED_WRAP_REPEAT) {
        coordinate -= floorf(coordinate);
    } else if (mode == REED_WRAP_MIRROR) {
        coordinate = 1 - fabsf(coordinate - 2 * floorf(coordinate / 2) - 1);
    }
    return (uint32_t)REED_CLAMP(coordinate * (float)size, 0, (float)size - 1);
}

ReedColor swatch_color(const Swatch *swatch, ReedVec2 uv) {
    const ReedMaterialMap *map = &swatch->material->maps[REED_MAP_BASE_COLOR];
    return swatch->texels[wrap(uv.y, map->wrap_v, swatch->height) * swatch->width +
                          wrap(uv.x, map->wrap_u, swatch->width)];
}

float texture_contrast(const ReedTextureData *texture, float side) {
    // Blurred any further, an atlas could not be told from an even pattern.
    static const float least_side = 8;
    uint32_t mip = first_mip_within(texture, REED_CLAMP(side, least_side, SWATCH_SIDE));
    uint32_t width = reed_mip_side(texture->width, mip);
    uint32_t count = width * reed_mip_side(texture->height, mip);

    ReedVec3 sum = {0};
    float squares = 0;
    for (uint32_t i = 0; i < count; i++) {
        ReedColor texel = texture_texel(texture, mip, i % width, i / width);
        ReedVec3 color = reed_color_rgb(texel);
        sum = reed_vec3_add(sum, color);
        squares += reed_vec3_dot(color, color);
    }

    ReedVec3 mean = reed_vec3_scale(sum, 1 / (float)count);
    return sqrtf(fmaxf(squares / (float)count - reed_vec3_dot(mean, mean), 0) / 3);
}
