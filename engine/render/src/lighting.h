/// What lit passes bind, the clustering of lights, and the pass that lights the G-buffer.
#pragma once

#include "lights.h"
#include "sky.h"
#include "views.h"

typedef struct Lighting {
    ReedGpu *gpu;
    const Sky *sky;
    ReedLayout layout; ///< Of the group that shading.wgsl declares.

    ReedBuffer uniforms, lights, slab_masks;
    ReedTexture reflectance;
    uint32_t light_count;
    bool has_warned;

    ReedLayout cluster_layout, target_layout;
    ReedPipeline cluster, deferred;
} Lighting;

/// `sky` outlives it.
void lighting_create(Lighting *lighting, const Sky *sky);
