/// The `render` section of reed.json.
#pragma once

#include <reed/render.reflect.h>

/// How meshes are lit.
REED_ENUM()
typedef enum ReedRenderPipeline {
    REED_PIPELINE_DEFERRED, ///< Into a G-buffer, which a compute shader lights.
} ReedRenderPipeline;

/// How light becomes the colours of the picture.
REED_ENUM()
typedef enum ReedToneMapping {
    REED_TONE_MAPPING_NEUTRAL, ///< Keeps base colours true, and compresses highlights.
    REED_TONE_MAPPING_NONE,    ///< Clips at white.
} ReedToneMapping;

REED_ENUM()
typedef enum ReedAntialiasing {
    REED_ANTIALIASING_NONE,
    REED_ANTIALIASING_FXAA,
} ReedAntialiasing;

REED_SETTINGS(.name = "render")
typedef struct ReedRenderSettings {
    ReedRenderPipeline pipeline;
    /// In stops: each one doubles the brightness.
    float exposure REED_FIELD(.min = -32, .max = 32);
    ReedToneMapping tone_mapping;
    ReedAntialiasing antialiasing REED_FIELD(.initial = REED_ANTIALIASING_FXAA);
    /// How far from the camera the sun's shadows reach, in metres; 0 turns them off.
    float shadow_distance REED_FIELD(.initial = 150, .min = 0, .max = 1e6);
    /// Texels along the side of each of the four shadow cascades. Read at start-up.
    uint32_t shadow_size REED_FIELD(.initial = 2048, .min = 64, .max = 8192);
    /// The most samples taken of a texture seen at a slant. Read at start-up.
    uint32_t anisotropy REED_FIELD(.initial = 4, .min = 1, .max = 16);
    /// How many pixels a level of detail may stray from the full mesh; 0 keeps full detail.
    float lod_error REED_FIELD(.initial = 1, .min = 0, .max = 1000);
    /// Leaves out what a view cannot see. Turning it off changes nothing but the speed.
    bool culling REED_FIELD(.initial = true);
} ReedRenderSettings;
