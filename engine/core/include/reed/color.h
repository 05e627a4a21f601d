/// Colours, held in linear light with straight alpha.
#pragma once

#include <reed/math.h>

typedef struct ReedColor {
    float r, g, b, a;
} ReedColor;

/// Without its alpha.
static inline ReedVec3 reed_color_rgb(ReedColor color) {
    return reed_vec3(color.r, color.g, color.b);
}

/// Each channel, alpha too, as by reed_lerp.
static inline ReedColor reed_color_lerp(ReedColor a, ReedColor b, float t) {
    return (ReedColor){reed_lerp(a.r, b.r, t), reed_lerp(a.g, b.g, t), reed_lerp(a.b, b.b, t),
                       reed_lerp(a.a, b.a, t)};
}

/// The sRGB transfer functions, on values from 0 to 1.
REED_API float reed_srgb_to_linear(float encoded);
REED_API float reed_linear_to_srgb(float linear);

/// The nearest of a byte's steps from 0 to 1. What is below them, or not a number, gives zero.
static inline uint32_t reed_unit_byte(float share) {
    return share > 0 ? (uint32_t)lrintf(REED_MIN(share, 1) * UINT8_MAX) : 0;
}

/// A byte each of sRGB red, green, blue and alpha, from the lowest.
REED_API uint32_t reed_color_encode(ReedColor color);

/// Reads `#rgb`, `#rrggbb` or `#rrggbbaa`, which are sRGB. Other text leaves `color` alone.
REED_API bool reed_color_parse(ReedString text, ReedColor *color);
