/// The components that put something in the picture.
#pragma once

#include <reed/icons.h>
#include <reed/runtime.reflect.h>

/// A material file in place of one of a model's own materials.
REED_STRUCT()
typedef struct ReedMeshMaterial {
    /// What the model calls the material.
    ReedName name;
    /// The file that takes its place.
    ReedName material REED_FIELD(.asset = "material");
} ReedMeshMaterial;

/// Draws a model at its entity.
REED_COMPONENT(.icon = REED_ICON_MESH, .icon_color = 0xa9bccf, .icon_order = 60)
typedef struct ReedMesh {
    /// A model file, or a shape such as "builtin:cube".
    ReedName model REED_FIELD(.asset = "model");
    /// Multiplies the model's base colours. Its alpha is not used.
    ReedColor color REED_FIELD(.min = 0, .max = 1);
    /// Whether it casts shadows.
    bool shadows REED_FIELD(.initial = true);
    /// A material file, in place of all of the model's own materials.
    ReedName material REED_FIELD(.asset = "material");
    /// Material files in place of single ones of the model's, by their names.
    ReedList materials REED_FIELD(.of = ReedMeshMaterial, .keyed = true);
    /// Multiplies the lights that a glTF model has. 0 turns them off.
    float lights REED_FIELD(.initial = 1, .min = 0, .max = 1e9);
    /// The layer that cameras know it by.
    ReedName render_layer REED_FIELD(.initial = "default");
} ReedMesh;

REED_ENUM()
typedef enum ReedLightType {
    REED_LIGHT_POINT,       ///< Shines all round.
    REED_LIGHT_SPOT,        ///< Shines in a cone down -Z.
    REED_LIGHT_DIRECTIONAL, ///< A sun: shines down -Z everywhere.
} ReedLightType;

/// Lights the scene from its entity.
REED_COMPONENT(.icon = REED_ICON_LIGHT, .icon_color = 0xf5d478, .icon_order = 20,
               .icon_in_viewport = true, .icon_of = reed_light_icon)
typedef struct ReedLight {
    ReedLightType type;
    ReedColor color REED_FIELD(.min = 0);
    /// At 1, a white surface is white when it faces a sun, or a point or spot light a metre away.
    float intensity REED_FIELD(.initial = 1, .min = 0, .max = 1e9);
    /// Metres at which a point or spot light has faded to nothing.
    float range REED_FIELD(.initial = 10, .min = 0, .max = 1e6);
    /// Off, a point or spot light is as bright at any distance, until it fades out near its range.
    bool inverse_square REED_FIELD(.initial = true);
    /// Degrees from a spot's axis at which it starts to fade.
    float inner_angle REED_FIELD(.initial = 20, .min = 0, .max = 90);
    /// Degrees from a spot's axis at which it ends.
    float outer_angle REED_FIELD(.initial = 30, .min = 0, .max = 90);
    /// Whether it casts shadows. Of the directional lights that have this, only the brightest does.
    bool shadows REED_FIELD(.initial = true);
    /// Of a point or spot light's bulb, in metres. A larger one casts softer shadows.
    float radius REED_FIELD(.initial = 0.05f, .min = 0, .max = 100);
    /// Degrees across a directional light's disc. A larger one casts softer shadows.
    float angular_size REED_FIELD(.initial = 1, .min = 0, .max = 45);
} ReedLight;

/// The component's `icon_of`.
static inline ReedIcon reed_light_icon(const void *light, bool *never_fades) {
    ReedLightType type = ((const ReedLight *)light)->type;
    *never_fades = type == REED_LIGHT_DIRECTIONAL;
    return *never_fades              ? REED_ICON_SUN
           : type == REED_LIGHT_SPOT ? REED_ICON_SPOT
                                     : REED_ICON_LIGHT;
}

/// The sky, which is both the background and a source of light. A scene needs one at most, and
/// gets these defaults without it.
REED_COMPONENT()
typedef struct ReedEnvironment {
    /// An equirectangular image, best a Radiance HDR, to replace the procedural sky.
    ReedName sky REED_FIELD(.asset = "texture");
    /// Scales the sky and its light.
    float intensity REED_FIELD(.initial = 1, .min = 0, .max = 1e9);
    /// Scales the sky's light on surfaces, but not the background.
    float ambient REED_FIELD(.initial = 0.55f, .min = 0, .max = 1e9);
    /// Multiplies the colour of the sky's light on surfaces.
    ReedColor ambient_tint REED_FIELD(.min = 0);
    /// Degrees by which the sky is turned about +Y.
    float rotation;
    /// The procedural sky overhead.
    ReedColor zenith REED_FIELD(.initial = {0.14f, 0.31f, 0.68f, 1}, .min = 0);
    /// The procedural sky at the horizon.
    ReedColor horizon REED_FIELD(.initial = {0.6f, 0.7f, 0.82f, 1}, .min = 0);
    /// What the procedural sky has below the horizon.
    ReedColor ground REED_FIELD(.initial = {0.24f, 0.23f, 0.21f, 1}, .min = 0);
    /// How much of the procedural sky is cloud.
    float clouds REED_FIELD(.initial = 0.45f, .min = 0, .max = 1);
    /// As the sun, the main directional light, sets, the procedural sky and that light turn to
    /// sunset and then to night. The colours above are those of the day.
    bool follows_sun REED_FIELD(.initial = true);
    /// The share of the sun's light that the moon gives, from the opposite side.
    float moonlight REED_FIELD(.initial = 0.2f, .min = 0, .max = 1);
    /// How brightly the stars show at night.
    float stars REED_FIELD(.initial = 1, .min = 0, .max = 1000);
} ReedEnvironment;
