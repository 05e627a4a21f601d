/// What material files and cooked models both say of alpha.
#pragma once

#include <reed/reflect.h>

/// What a surface's alpha does.
REED_ENUM()
typedef enum ReedAlphaMode {
    REED_ALPHA_OPAQUE, ///< Nothing.
    REED_ALPHA_CUTOUT, ///< The surface has holes where its alpha is below the cutoff.
    REED_ALPHA_BLEND,  ///< What is behind shows through.
} ReedAlphaMode;

#define REED_ALPHA_MODE_COUNT (REED_ALPHA_BLEND + 1)
