/// `@group(3)` of the materials that have a shader or further lobes.
#pragma once

#include "appearances.h"
#include "programs.h"

enum {
    SHEEN_TABLE_SIDE = 8,
    BACKDROP_COUNT = 4,
};

/// As map_transform.wgsl declares it.
typedef struct GpuMapTransform {
    ReedVec2 u[2], v[2];
    ReedVec2 offset, padding;
} GpuMapTransform;

typedef struct Extensions {
    Programs programs;
    Appearances appearances;
    ReedLayout layout;
    ReedSampler repeating, clamped;
    float sheen_table[SHEEN_TABLE_SIDE][SHEEN_TABLE_SIDE];
    bool has_sheen_table;

    /// What shows through the materials that transmit light. Null but while those are drawn.
    ReedTexture backdrops[BACKDROP_COUNT];
    uint32_t lent_transmitters; ///< How many such materials the passes of other modules hold.
} Extensions;

void extensions_create(Extensions *extensions, ReedGpu *gpu, uint16_t anisotropy);
void extensions_destroy(Extensions *extensions);

/// Gives a new material its program and its `extension`, if it needs any. `shader` may be null.
void material_extend(Extensions *extensions, ReedRenderMaterial *material,
                     const ReedShaderData *shader);

GpuMapTransform map_transform_of(const ReedMaterialMap *map);

/// The albedo of white sheen, by its roughness and by the root of the cosine at which it is seen.
void sheen_table_fill(float table[SHEEN_TABLE_SIDE][SHEEN_TABLE_SIDE]);
