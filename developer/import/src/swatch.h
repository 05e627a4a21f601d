/// What the levels of detail need to know of a material's textures.
#pragma once

#include "draft.h"

#define SWATCH_SIDE 64

/// A small copy of the base colour: the factor times the texture, in linear light.
typedef struct Swatch {
    const ReedMaterialData *material;
    uint32_t width, height;
    ReedColor texels[SWATCH_SIDE * SWATCH_SIDE];
} Swatch;

void swatch_fill(Swatch *swatch, const Material *material);

/// `uv` is as vertex_map_uv gives it.
ReedColor swatch_color(const Swatch *swatch, ReedVec2 uv);

/// How much a texture varies, as a standard deviation, once blurred to `side` texels across.
float texture_contrast(const ReedTextureData *texture, float side);
