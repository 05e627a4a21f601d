/// Colours, held in linear light with straight alpha.
#pragma once

#include <reed/base.h>

typedef struct ReedColor {
    float r, g, b, a;
} ReedColor;

/// The sRGB transfer functions, on values from 0 to 1.
REED_API float reed_srgb_to_linear(float encoded);
REED_API float reed_linear_to_srgb(float linear);

/// Reads `#rgb`, `#rrggbb` or `#rrggbbaa`, which are sRGB.
REED_API bool reed_color_parse(ReedString text, ReedColor *color);
