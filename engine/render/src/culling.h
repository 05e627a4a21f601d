/// What all culling shares: the order of draws, and the pipelines of cull.wgsl. The results belong
/// to a Sight.
#pragma once

#include "draw_list.h"

typedef struct Round {
    ReedPipeline classify, allocate, scatter;
} Round;

typedef struct Culling {
    ReedGpu *gpu;
    DrawList list;
    ReedBuffer batches, templates; ///< Those of `list`.
    uint32_t revision;             ///< Goes up when `list` changes.
    ReedBuffer no_depths;          ///< Zeroes, in place of the compute rasteriser's.

    ReedLayout layout, pyramid_layout;
    Round early, late;
    ReedPipeline order_blended, build_pyramid;
} Culling;

void culling_create(Culling *culling, ReedGpu *gpu);
void culling_destroy(Culling *culling);

/// Once a frame, before any Sight is prepared.
void culling_update(Culling *culling, Objects *objects);
