/// The brush's rays.
#pragma once

#include <reed/brush_settings.h>

#define UP ((ReedVec3){0, 1, 0})

/// A size or a normal height counts as at least and at most this many metres. A longer ray would
/// lose the millimetres of where it hits.
#define LEAST_REACH 0.01f
#define GREATEST_REACH 4000.0f

/// A ray that ends.
typedef struct Probe {
    ReedVec3 origin, direction;
    float length; ///< In lengths of the direction.
} Probe;

static inline float ray_height(const ReedBrushSettings *settings) {
    return REED_CLAMP(settings->normal_height, LEAST_REACH, GREATEST_REACH);
}

/// Against the normal, from `height` above a point to as far below it.
static inline Probe probe_through(ReedVec3 point, ReedVec3 normal, float height) {
    return (Probe){reed_vec3_add_scaled(point, normal, height), reed_vec3_scale(normal, -1),
                   2 * height};
}

/// The least turn that takes +Y to a direction.
static inline ReedQuat quat_from_up(ReedVec3 direction) {
    ReedQuat halfway = {direction.z, 0, -direction.x, 1 + direction.y};
    return halfway.w < 1e-6f ? (ReedQuat){1, 0, 0, 0} : reed_quat_normalize(halfway);
}
