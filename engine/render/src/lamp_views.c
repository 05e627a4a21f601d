#include "lamp_views.h"

#include "cube_filter.h"

/// A wider spot would spread one map too thinly, and gets a cube.
#define WIDEST_SPOT reed_radians(62)
#define NARROWEST_SPOT reed_radians(1)

/// Depth has 16 bits. With the near plane at this share of the range, a step of it at the far end
/// is about as long as a texel is wide. Nearer casters are clamped to that plane, and still count.
#define NEAR_SHARE 0.005f
#define FARTHEST_NEAR 0.25f

GpuLampShadow lamp_shadow_place(const ReedLightChange *lamp, ReedVec2 corner, uint32_t side) {
    bool is_cube = lamp->kind != REED_RENDER_LIGHT_SPOT || lamp->outer_angle > WIDEST_SPOT;
    float near = fminf(lamp->range * NEAR_SHARE, FARTHEST_NEAR);
    GpuLampShadow shadow = {.position = lamp->position,
                            .corner = corner,
                            .side = (float)(is_cube ? side : LAMP_BLOCK_ROWS * side),
                            .tangent = is_cube ? 1 : tanf(fmaxf(lamp->outer_angle, NARROWEST_SPOT)),
                            .depth_offset = lamp->range / (lamp->range - near),
                            .depth_scale = near * lamp->range / (lamp->range - near),
                            .is_cube = is_cube};

    // Maps overlap by as much as the filter reaches, so that no seam shows.
    shadow.tangent *= shadow.side / (shadow.side - 2 * SHADOW_MARGIN_TEXELS);
    if (!is_cube) {
        ReedQuat rotation = reed_quat_look(lamp->direction, reed_vec3(0, 1, 0));
        shadow.axes[0] = reed_vec4(reed_quat_rotate(rotation, reed_vec3(1, 0, 0)), 0);
        shadow.axes[1] = reed_vec4(reed_quat_rotate(rotation, reed_vec3(0, -1, 0)), 0);
        shadow.axes[2] = reed_vec4(lamp->direction, 0);
    }
    return shadow;
}

/// To the right of a map, down it, and ahead.
static ReedAffine axes_of(const GpuLampShadow *shadow, uint32_t map) {
    if (!shadow->is_cube) {
        return (ReedAffine){reed_vec4_xyz(shadow->axes[0]), reed_vec4_xyz(shadow->axes[1]),
                            reed_vec4_xyz(shadow->axes[2])};
    }

    CubeFace face = cube_face(map);
    return (ReedAffine){reed_vec3_cross(face.down, face.out), face.down, face.out};
}

uint32_t lamp_shadow_maps_touched(const GpuLampShadow *shadow, float range, ReedVec3 center,
                                  float radius) {
    ReedVec3 offset = reed_vec3_subtract(center, shadow->position);
    if (reed_vec3_dot(offset, offset) > (range + radius) * (range + radius)) {
        return 0;
    }

    uint32_t touched = 0;
    float reach = radius * sqrtf(1 + shadow->tangent * shadow->tangent);
    for (uint32_t map = 0; lamp_shadow_maps(shadow) >> map != 0; map++) {
        ReedAffine axes = axes_of(shadow, map);
        float aside =
            fmaxf(fabsf(reed_vec3_dot(offset, axes.x)), fabsf(reed_vec3_dot(offset, axes.y)));
        touched |= (uint32_t)(aside <= reed_vec3_dot(offset, axes.z) * shadow->tangent + reach)
                   << map;
    }
    return touched;
}

static ReedVec4 side_plane(ReedVec3 ahead, float tangent, ReedVec3 side, float sign) {
    ReedVec3 inwards = reed_vec3_add_scaled(reed_vec3_scale(ahead, tangent), side, sign);
    return reed_vec4(reed_vec3_normalize(inwards), 0);
}

SideView lamp_shadow_view(const GpuLampShadow *shadow, float range, uint32_t map) {
    ReedAffine axes = axes_of(shadow, map);
    float zoom = 1 / shadow->tangent;
    ReedVec3 x = reed_vec3_scale(axes.x, zoom);
    ReedVec3 y = reed_vec3_scale(axes.y, -zoom);
    ReedVec3 z = reed_vec3_scale(axes.z, shadow->depth_offset);
    uint32_t side = (uint32_t)shadow->side;

    return (SideView){
        {{{x.x, y.x, z.x, axes.z.x},
          {x.y, y.y, z.y, axes.z.y},
          {x.z, y.z, z.z, axes.z.z},
          {0, 0, -shadow->depth_scale, 0}}},
        {side_plane(axes.z, shadow->tangent, axes.x, 1),
         side_plane(axes.z, shadow->tangent, axes.x, -1),
         side_plane(axes.z, shadow->tangent, axes.y, 1),
         side_plane(axes.z, shadow->tangent, axes.y, -1),
         reed_vec4(reed_vec3_scale(axes.z, -1), range)},
        {(uint32_t)shadow->corner.x + map % LAMP_BLOCK_COLUMNS * side,
         (uint32_t)shadow->corner.y + map / LAMP_BLOCK_COLUMNS * side, side, side},
    };
}
