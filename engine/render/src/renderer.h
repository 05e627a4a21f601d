#pragma once

#include "added_passes.h"
#include "lighting.h"
#include "mesh_passes.h"
#include "posing.h"
#include "post.h"

struct ReedRenderer {
    ReedGpu *gpu;
    ReedRenderSettings settings; ///< Complete.

    Models models;
    Objects objects;
    uint64_t instance_revision; ///< Goes up when instances are added, replaced or removed.
    Lights lights;
    ReedRenderCamera camera;
    ReedRenderSky sky_look;

    Targets targets;
    Sky sky;
    Posing posing;
    uint32_t bound_growth; ///< Models.growth, as the passes last bound its buffers.
    Culling culling;
    Sight sight;
    MeshPasses mesh_passes;
    Lighting lighting;
    Post post;
    AddedPasses added_passes;
    ReedHost *host; ///< Whose passes it has, or null.
    uint64_t host_revision;
};

/// Adds the passes of modules that have started since the last time.
void offered_passes_update(ReedRenderer *renderer);
void offered_passes_stop(ReedRenderer *renderer);
