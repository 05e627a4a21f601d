/// What the instance brush paints with. A profile, `brushes/NAME.brush.json`, holds the same.
#pragma once

#include <reed/reflect.h>

#define REED_BRUSH_FOLDER "brushes"
#define REED_BRUSH_SUFFIX ".brush.json"
#define REED_BRUSH_FORMAT 1

/// One step of the chain that each new instance goes through. Its kind says which of the other
/// fields count, and gives their defaults.
REED_STRUCT()
typedef struct ReedBrushModifier {
    /// "yaw", "tilt", "scale", "tint", "align", "lift", "slope", "height", "spacing", "patches",
    /// "map", "lua", or a plugin's own.
    ReedName kind;
    /// The lower end of its range.
    float min REED_FIELD(.min = -1e6, .max = 1e6);
    /// The upper end of its range.
    float max REED_FIELD(.min = -1e6, .max = 1e6);
    /// From no effect to all of it.
    float amount REED_FIELD(.initial = 1, .min = 0, .max = 1);
    /// Metres: between instances, or across a patch or a map.
    float distance REED_FIELD(.initial = 1, .min = 0.01, .max = 1e6);
    /// The colour that it works with.
    ReedColor color REED_FIELD(.min = 0, .max = 1);
    /// The image or the Lua file that it works with.
    ReedName file;
} ReedBrushModifier;

REED_ENUM()
typedef enum ReedBrushSurfaces {
    REED_BRUSH_SURFACES_BOTH,      ///< Colliders, and the visible meshes that have none.
    REED_BRUSH_SURFACES_COLLIDERS, ///< Colliders alone.
    REED_BRUSH_SURFACES_MESHES,    ///< Every visible mesh, and no collider.
} ReedBrushSurfaces;

REED_ENUM()
typedef enum ReedBrushProjection {
    REED_BRUSH_PROJECTION_NORMAL, ///< Against the normal of the surface at the brush's middle.
    REED_BRUSH_PROJECTION_DOWN,   ///< Straight down.
} ReedBrushProjection;

/// How the instance brush paints.
REED_STRUCT()
typedef struct ReedBrushSettings {
    /// Metres from the brush's middle to its edge.
    float size REED_FIELD(.initial = 5, .min = 0, .max = 25);
    /// How many instances each dab tries to place, up to the density limit.
    uint32_t density REED_FIELD(.initial = 6, .max = 4096);
    /// A dab adds none once this many are inside the brush. 0 is no cap.
    uint32_t area_cap REED_FIELD(.initial = 64);
    /// The scale of new instances.
    float object_size REED_FIELD(.initial = 1, .min = 0);
    /// The colour of new instances, which multiplies their model's.
    ReedColor color REED_FIELD(.min = 0, .max = 1);
    /// The contrast of the noise: at 0 it is flat, and at 5 nearly all peaks and troughs.
    float noise_strength REED_FIELD(.initial = 1, .min = 0, .max = 5);
    /// How much the noise changes the scale. At 1, peaks double it and troughs are bare.
    float noise_weight REED_FIELD(.initial = 0.5, .min = 0, .max = 1);
    /// Metres from a peak of the noise to a trough.
    float noise_size REED_FIELD(.initial = 4, .min = 0.01, .max = 1e6);
    /// From one dab to the next: a share of the size as the brush moves, and seconds at rest.
    float interval REED_FIELD(.initial = 0.25, .min = 0, .max = 1);
    /// "circle", "square", "image", or a plugin's own.
    ReedName shape REED_FIELD(.initial = "circle");
    /// The picture of the shape "image". White paints, and black or clear does not.
    ReedName mask REED_FIELD(.asset = "texture");
    /// Degrees by which the shape is turned.
    float angle REED_FIELD(.min = -360, .max = 360);
    /// What the brush's rays hit.
    ReedBrushSurfaces surfaces;
    /// The layers of the colliders that they hit: at first "default". Empty is every layer.
    ReedList ray_layers REED_FIELD(.of = ReedName);
    /// Metres above the surface at which rays start. They reach as far below it.
    float normal_height REED_FIELD(.initial = 5, .min = 0);
    /// Which way the rays go.
    ReedBrushProjection projection;
    /// Instances that filling tries to place on each square metre, as seen from above.
    float fill_density REED_FIELD(.initial = 1, .min = 0, .max = 1000);
    /// The most that the density can be.
    uint32_t density_limit REED_FIELD(.initial = 64, .min = 1, .max = 4096);
    /// The same strokes with the same seed give the same instances.
    uint32_t seed;
    /// The colour of the ring that shows the brush.
    ReedColor ring_color REED_FIELD(.initial = {1, 0.75f, 0.1f, 1}, .min = 0, .max = 1);
    /// What each new instance goes through, in order: at first "yaw" and "align".
    ReedList modifiers REED_FIELD(.of = ReedBrushModifier);
} ReedBrushSettings;
