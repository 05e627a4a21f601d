/// Shadow maps that belong to no camera: those of lamps, and the sun's around a box of probes.
#pragma once

#include "views.h"

enum {
    SIDE_VIEW_LIMIT = VIEW_LIMIT - 1
};

/// Positions are measured from the `eye` that it is drawn with.
typedef struct SideView {
    ReedMat4 to_clip;
    ReedVec4 planes[CAMERA_PLANE_COUNT];
    ReedRegion region;
} SideView;

typedef struct SideShadows {
    const char *name; ///< For timings.
    ReedTexture atlas;

    /// Casters get the levels of detail that it would give them at the size of the first view, and
    /// none matters that is beyond its `far`.
    ReedRenderCamera eye;
    SideView views[SIDE_VIEW_LIMIT];
    uint32_t count;
} SideShadows;

ReedPipeline side_shadows_create_eraser(ReedGpu *gpu);

/// Empties the views' regions, draws every caster into them, and ends the batch.
void side_shadows_draw(ReedRenderer *renderer, const SideShadows *shadows);

/// Changes when anything changes that added passes draw within the sphere.
uint64_t added_casters_hash(const ReedRenderer *renderer, const ReedCasterQuery *query);
