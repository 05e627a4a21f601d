/// The sky, and the cube maps through which it lights the scene.
#pragma once

#include <reed/gpu_pipeline.h>
#include <reed/render_changes.h>

/// As sky.wgsl declares it.
typedef struct GpuSky {
    ReedVec3 zenith;
    float intensity;
    ReedVec3 horizon;
    float rotation;
    ReedVec3 ground;
    float clouds;
    ReedVec3 sun_direction;
    uint32_t has_panorama;
    ReedVec3 sun_color;
    float brightest;
} GpuSky;

typedef struct BakeStep {
    ReedPipeline pipeline;
    ReedBindings bindings;
    uint32_t size;
} BakeStep;

typedef struct Sky {
    ReedGpu *gpu;
    ReedLayout layout; ///< Of the group that sky.wgsl declares.
    ReedBindings bindings;
    ReedTexture reflection, irradiance;

    ReedBuffer uniforms;
    ReedTexture panorama;
    bool has_panorama;
    REED_ARRAY(BakeStep) steps;
    GpuSky shown;
    bool is_baked;
} Sky;

void sky_create(Sky *sky, ReedGpu *gpu);
void sky_destroy(Sky *sky);

/// Null selects the procedural sky.
void sky_set_panorama(Sky *sky, const ReedTextureData *panorama);

/// Bakes the cube maps again if what they hold has changed. `sun` may be null.
void sky_update(Sky *sky, const ReedRenderSky *look, const ReedLightChange *sun);
