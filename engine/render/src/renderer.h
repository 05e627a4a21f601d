#pragma once

#include "cameras.h"
#include "decals.h"
#include "disturbances.h"
#include "engine_passes.h"
#include "graph.h"
#include "lamp_shadows.h"
#include "lighting.h"
#include "mesh_passes.h"
#include "model_lights.h"
#include "posing.h"
#include "probes.h"
#include "rasterizer.h"
#include "screen.h"
#include "viewer.h"

enum {
    MAIN_VIEWER,
    SCENE_VIEWER,
    FIRST_EXTRA_VIEWER
};

struct ReedRenderer {
    ReedGpu *gpu;
    ReedRenderSettings settings; ///< Complete.

    Models models;
    Objects objects;
    uint64_t instance_revision; ///< Goes up when instances are added, replaced or removed.
    Lights lights;
    ModelLights model_lights;
    Decals decals;
    ReedUploadBudget budget;
    float time;
    uint32_t repeats;   ///< The frames drawn since a list was applied.
    bool wants_another; ///< A pass of the last frame asked for one.
    ReedRenderCamera camera;
    ReedRenderSky sky_look;
    Daylight daylight;
    Disturbances disturbances;

    Sky sky;
    Posing posing;
    Culling culling;
    MeshPasses mesh_passes;
    Rasterizer rasterizer;
    Lighting lighting;
    LampShadows lamp_shadows;
    Probes probes;
    Cameras cameras;
    Screen screen;

    ReedRenderLayouts layouts;
    Graph graph;
    REED_ARRAY(ReedViewer *) viewers;
    ReedViewer *scene; ///< For the passes that are not a camera's.
    ReedHost *host;    ///< Whose passes it has, or null.
    uint64_t host_revision;
};

/// For floats too, where what matters is whether anything has changed.
static inline bool same_bits(const void *a, const void *b, size_t size) {
    return memcmp(a, b, size) == 0;
}

/// The one that may cast shadows, as the hour colours it; or null.
static inline const ReedLightChange *renderer_sun(const ReedRenderer *renderer) {
    return renderer->lights.suns.count > 0 ? &renderer->daylight.light : NULL;
}

/// Adds the passes of modules that have started since the last time.
void offered_passes_update(ReedRenderer *renderer);
void offered_passes_stop(ReedRenderer *renderer);
