/// The maps that hold one lamp's shadows: one for a spot, or else the six faces of a cube.
#pragma once

#include "side_shadows.h"

/// As lamps.wgsl declares it.
typedef struct GpuLampShadow {
    ReedVec4 axes[3];
    ReedVec3 position;
    float strength;
    ReedVec2 corner;
    float side, tangent;
    float depth_offset, depth_scale, radius;
    uint32_t is_cube;
} GpuLampShadow;

/// Each lamp has a block of the atlas, this many maps across and down. A spot's takes four.
enum {
    LAMP_BLOCK_COLUMNS = 3,
    LAMP_BLOCK_ROWS = 2
};

/// `corner` is its block's, and `side` that of a cube's face. The strength is left at zero.
GpuLampShadow lamp_shadow_place(const ReedLightChange *lamp, ReedVec2 corner, uint32_t side);

/// A bit for each of its maps.
static inline uint32_t lamp_shadow_maps(const GpuLampShadow *shadow) {
    return shadow->is_cube ? 0x3f : 1;
}

/// The same, for those that a sphere can show in.
uint32_t lamp_shadow_maps_touched(const GpuLampShadow *shadow, float range, ReedVec3 center,
                                  float radius);

SideView lamp_shadow_view(const GpuLampShadow *shadow, float range, uint32_t map);
