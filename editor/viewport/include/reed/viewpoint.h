/// Where the editor's own camera is.
#pragma once

#include <reed/math.h>
#include <reed/reflect.h>

/// The editor's camera looks at a point, which it orbits and zooms towards.
REED_STRUCT()
typedef struct ReedViewpoint {
    /// The point in the middle of the picture.
    ReedVec3 pivot;
    /// Degrees about +Y. At 0 it looks down -Z.
    float yaw REED_FIELD(.initial = 30, .min = -1e6, .max = 1e6);
    /// Degrees above the horizon.
    float pitch REED_FIELD(.initial = -25, .min = -90, .max = 90);
    /// Metres from the pivot.
    float distance REED_FIELD(.initial = 12, .min = 0.001, .max = 1e6);
    /// Draws with no perspective, at the size that things have at the pivot.
    bool orthographic;
} ReedViewpoint;
