/// The sky, and the cube maps through which it lights the scene.
#pragma once

#include "cube_filter.h"
#include "daylight.h"
#include "textures.h"

/// As sky.wgsl declares it. The cube maps hold all but the last four.
typedef struct GpuSky {
    ReedVec3 zenith;
    float intensity;
    ReedVec3 horizon;
    float rotation;
    ReedVec3 ground;
    float clouds;
    ReedVec3 glow;
    uint32_t has_panorama;
    ReedVec3 cloud_light;
    float brightest;
    ReedVec3 sun_direction;
    float stars;
    ReedVec3 sun_color;
    float moon;
} GpuSky;

typedef struct Sky {
    ReedGpu *gpu;
    ReedLayout layout; ///< Of the group that sky.wgsl declares.
    ReedBindings bindings;
    Cube captured, reflection, irradiance;
    CubeFilter filter;

    ReedLayout capture_layout;
    ReedPipeline capture;
    ReedBuffer uniforms;
    Textures *textures;
    ReedTexture panorama;
    uint64_t panorama_key;
    bool has_panorama;

    GpuSky baked;  ///< What the cube maps hold,
    bool is_baked; ///< if anything.
    uint64_t bake_count;
} Sky;

void sky_create(Sky *sky, Textures *textures);
void sky_destroy(Sky *sky);

/// Null selects the procedural sky.
void sky_set_panorama(Sky *sky, const ReedTextureData *panorama);
