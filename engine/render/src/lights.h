/// The scene's lights, in the form that shaders read.
#pragma once

#include <reed/map.h>
#include <reed/render_changes.h>

/// As light.wgsl declares it.
typedef struct GpuLight {
    ReedVec3 position;
    float range;
    ReedVec3 color;
    float cone_scale;
    ReedVec3 direction;
    float cone_offset;
    ReedVec4 bounds;
} GpuLight;

/// Zeroed, it is ready.
typedef struct Lights {
    REED_ARRAY(ReedLightChange) suns; ///< Those with shadows first, then the brightest.
    REED_ARRAY(GpuLight) locals;
    bool locals_changed; ///< Cleared by whoever uploads them.

    ReedIndexArray local_ids;
    ReedMap local_places; ///< One more than each id's place in `locals`.
} Lights;

void lights_change(Lights *lights, const ReedLightChange *change);
void lights_free(Lights *lights);
