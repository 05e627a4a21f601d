/// What lit passes bind, the clustering of lights, and the pass that lights the G-buffer.
#pragma once

#include "lights.h"
#include "sky.h"
#include "targets.h"
#include "views.h"

typedef struct Lighting {
    ReedGpu *gpu;
    const Sky *sky;
    ReedLayout layout; ///< Of the group that shading.wgsl declares.
    ReedBindings bindings;

    ReedBuffer uniforms, lights, slab_masks;
    ReedTexture reflectance;
    uint32_t light_count;
    bool has_warned;

    ReedLayout cluster_layout, target_layout;
    ReedBindings cluster_bindings, target_bindings;
    ReedPipeline cluster, deferred;
} Lighting;

/// `sky` outlives it. lighting_bind must follow, once the passes that use `layout` exist.
void lighting_create(Lighting *lighting, const Sky *sky);
void lighting_bind(Lighting *lighting, ReedBuffer camera_uniforms, ReedTexture shadow_atlas);
void lighting_set_targets(Lighting *lighting, const Targets *targets);

void lighting_prepare(Lighting *lighting, Lights *lights, const Views *views, float ambient);

/// Clusters the lights, then fills `targets->lit` from the G-buffer and the sky.
void lighting_run(const Lighting *lighting, const Targets *targets);
