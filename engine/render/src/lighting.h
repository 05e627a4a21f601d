/// What lit passes bind, and the clustering of lights.
#pragma once

#include "lights.h"
#include "sky.h"
#include "views.h"

/// As lighting.wgsl has them.
enum {
    HAS_LAMPS = 1 << 0,
    HAS_SUN_SHADOWS = 1 << 1,
    HAS_LAMP_SHADOWS = 1 << 2,
    HAS_SOFT_SHADOWS = 1 << 3,
    HAS_OCCLUSION = 1 << 4,
    HAS_PROBES = 1 << 5,
    HAS_FOG = 1 << 6,
    HAS_MORE_SUNS = 1 << 7,
    ALL_LIGHT_FEATURES = (1 << 8) - 1,
};

typedef struct Lighting {
    ReedGpu *gpu;
    const Sky *sky;
    ReedLayout layout; ///< Of the group that shading.wgsl declares.

    /// What lit pipelines are compiled for: all on a real GPU, so that none compiles in play, and
    /// on a software one only what has been needed so far.
    uint32_t features;

    ReedBuffer uniforms, lights, slab_masks;
    ReedTexture reflectance, no_shadows;
    uint32_t light_count;
    uint64_t uploaded_revision;
    bool has_warned;

    ReedLayout cluster_layout;
    ReedPipeline cluster;
} Lighting;

/// What differs between one user of the lighting group and another. Only `view` is needed.
typedef struct LightingInputs {
    ReedBuffer view;
    ReedTexture shadows, occlusion;
    ReedBuffer probe_lights; ///< In place of those that are shown.
} LightingInputs;

/// `sky` outlives it.
void lighting_create(Lighting *lighting, const Sky *sky);

/// Writes the lights and the uniforms for the batch that is being recorded.
void lighting_upload(ReedRenderer *renderer, const ReedRenderFrame *frame);

/// For `layout`, and good for this frame.
ReedBindings lighting_bindings(const ReedRenderer *renderer, const LightingInputs *inputs);
