/// The components for fog, and for the light that comes from all round.
#pragma once

#include <reed/runtime.reflect.h>

/// Fog that lies low and thins with height. Of several, the first in the highest scene counts.
REED_COMPONENT()
typedef struct ReedFog {
    /// How thick it is at `height` and below. At 0.01, 100 metres of it hide 63% of what is behind.
    float density REED_FIELD(.initial = 0.01f, .min = 0, .max = 100);
    /// The world's height above which it thins.
    float height;
    /// Metres of climb over which it thins to 37%. A great thickness gives an even haze.
    float thickness REED_FIELD(.initial = 20, .min = 0.01, .max = 1e6);
    /// Metres from the camera that stay clear.
    float start REED_FIELD(.min = 0, .max = 1e6);
    /// Multiplies the light of the sky and the sun that it scatters.
    ReedColor color REED_FIELD(.min = 0);
    /// How much it brightens towards the sun.
    float sun_glow REED_FIELD(.initial = 0.4f, .min = 0, .max = 100);
    /// How much it hides the sky.
    float sky_cover REED_FIELD(.initial = 1, .min = 0, .max = 1);
} ReedFog;

/// When probes look at the meshes around them again. They follow lights and the sky in any case.
REED_ENUM()
typedef enum ReedProbeUpdate {
    REED_PROBE_UPDATE_WHEN_STILL, ///< Once meshes in the box have changed and come to rest.
    REED_PROBE_UPDATE_ONCE,       ///< Only when the component or its place changes.
    REED_PROBE_UPDATE_ALWAYS,     ///< Over and over, and they see skinned meshes too.
} ReedProbeUpdate;

/// Gives what is in a box the reflections and the ambient light that are seen from its middle, in
/// place of the sky's.
REED_COMPONENT(.icon = REED_ICON_MATERIAL, .icon_color = 0x8ff0eb, .icon_order = 30,
               .icon_in_viewport = true)
typedef struct ReedReflectionProbe {
    /// Of the box, in metres. For a room, let it end within the walls.
    ReedVec3 size REED_FIELD(.initial = {10, 4, 10}, .min = 0.01, .max = 1e5);
    /// Metres beyond the box over which it fades out, where no wall is in the way.
    float blend_distance REED_FIELD(.initial = 1, .min = 0, .max = 1e5);
    /// Reflections lie on the sides of the box, which suits a room; otherwise they seem far away.
    bool box_projection REED_FIELD(.initial = true);
    /// Scales its light.
    float intensity REED_FIELD(.initial = 1, .min = 0, .max = 1000);
    /// How many times light bounces off surfaces.
    uint32_t bounces REED_FIELD(.initial = 3, .min = 1, .max = 16);
    ReedProbeUpdate update;
} ReedReflectionProbe;

/// Fills a box with probes, which give what is in it the ambient light of its own place: dark in a
/// closed room, bright by a window, and tinted by what the light has bounced off.
REED_COMPONENT(.icon = REED_ICON_GRID, .icon_color = 0x8ff0eb, .icon_order = 40,
               .icon_in_viewport = true)
typedef struct ReedLightProbeVolume {
    /// Of the box, in metres. It may hold many rooms, and the outdoors too.
    ReedVec3 size REED_FIELD(.initial = {10, 4, 10}, .min = 0.01, .max = 1e5);
    /// The most metres between probes. Every room needs at least one.
    float spacing REED_FIELD(.initial = 2, .min = 0.1, .max = 1e5);
    /// Metres beyond the box over which it fades out, where no wall is in the way.
    float blend_distance REED_FIELD(.initial = 1, .min = 0, .max = 1e5);
    /// Scales its light.
    float intensity REED_FIELD(.initial = 1, .min = 0, .max = 1000);
    /// How many times light bounces off surfaces.
    uint32_t bounces REED_FIELD(.initial = 3, .min = 1, .max = 16);
    ReedProbeUpdate update;
} ReedLightProbeVolume;
