/// The colours of the procedural sky and of its sun at each height of that sun.
#pragma once

#include <reed/render_changes.h>

typedef struct Daylight {
    ReedVec3 zenith, horizon, ground;
    ReedVec3 glow;        ///< Of the horizon under a low sun.
    ReedVec3 cloud_light; ///< Of clouds, besides the glow.
    ReedVec3 sun_color;   ///< Of its disc.
    float stars, moon;    ///< How brightly they show.

    /// What shines on the scene: the sun through the air, or at night the moon, opposite it.
    ReedLightChange light;
} Daylight;

/// With no sun, or a sky that does not follow it, it is always day.
Daylight daylight_at(const ReedRenderSky *look, const ReedLightChange *sun);
