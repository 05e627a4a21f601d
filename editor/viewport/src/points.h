/// Arithmetic on places in the window.
#pragma once

#include <reed/lens.h>

static inline ReedVec2 point_scale(ReedVec2 point, float factor) {
    return (ReedVec2){point.x * factor, point.y * factor};
}

static inline ReedVec2 point_add_scaled(ReedVec2 a, ReedVec2 b, float factor) {
    return (ReedVec2){a.x + b.x * factor, a.y + b.y * factor};
}

static inline ReedVec2 point_add(ReedVec2 a, ReedVec2 b) {
    return point_add_scaled(a, b, 1);
}

static inline ReedVec2 point_subtract(ReedVec2 a, ReedVec2 b) {
    return point_add_scaled(a, b, -1);
}

static inline float point_dot(ReedVec2 a, ReedVec2 b) {
    return a.x * b.x + a.y * b.y;
}

static inline float point_distance(ReedVec2 a, ReedVec2 b) {
    return hypotf(a.x - b.x, a.y - b.y);
}
