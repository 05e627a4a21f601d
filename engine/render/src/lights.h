/// The scene's lights, in the form that shaders read.
#pragma once

#include <reed/map.h>
#include <reed/render_changes.h>

#define NO_LAMP UINT32_MAX

/// As light.wgsl declares it.
typedef struct GpuLight {
    ReedVec3 position;
    float range;
    ReedVec3 color;
    float cone_scale;
    ReedVec3 direction;
    float cone_offset;
    ReedVec4 bounds;
    uint32_t shadow, is_even, padding[2];
} GpuLight;

/// Zeroed, it is ready.
typedef struct Lights {
    REED_ARRAY(ReedLightChange) suns; ///< Those with shadows first, then the brightest.
    REED_ARRAY(GpuLight) locals;
    uint64_t revision; ///< Goes up when they change.

    REED_ARRAY(ReedLightChange) local_sources; ///< Beside `locals`.
    ReedIndexArray shadowed;                   ///< The ids that lights_set_shadows last gave.
    ReedMap local_places;                      ///< One more than each id's place in `locals`.
} Lights;

void lights_change(Lights *lights, const ReedLightChange *change);
void lights_free(Lights *lights);

/// The point or spot light with that id, or null.
const ReedLightChange *lights_find(const Lights *lights, uint32_t id);

/// `ids` says which lamp has each block of the shadow atlas, or is NO_LAMP there.
void lights_set_shadows(Lights *lights, const uint32_t *ids, uint32_t count);
