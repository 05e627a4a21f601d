/// The instance brush, with or without a window. Main thread only.
///
/// A layer is one that the scene on show places. It goes by its entity's name, by its file's path,
/// or by the NAME of `assets/NAME.instances`. Positions are in the world. Each call that changes a
/// layer is one undo step, and one that fails changes nothing.
#pragma once

#include <reed/brush_settings.h>
#include <reed/editor.h>
#include <reed/instance_brush.reflect.h>
#include <reed/instance_layer.h>

typedef REED_ARRAY(ReedVec3) ReedBrushPoints;

/// A layer that is to be added.
REED_STRUCT()
typedef struct ReedNewLayer {
    /// It is saved as `assets/NAME.instances`. Empty takes the model's name.
    ReedName name;
    /// What each instance shows.
    ReedName model REED_FIELD(.asset = "model");
    /// Takes the place of the model's own materials.
    ReedName material REED_FIELD(.asset = "material");
    /// No instance is added past this many. 0 is no cap.
    uint32_t cap;
    /// The id of the entity to put it under, if any.
    ReedName parent;
    /// A folder within `assets/` to save it in, such as "layers".
    ReedName folder;
} ReedNewLayer;

/// Makes a layer's file and an entity that shows it, and gives the entity's id. A layer of that
/// name and model that exists already is used as it is.
REED_FUNCTION(.name = "editor.brush.add_layer")
REED_API bool reed_brush_add_layer(ReedEditor *editor, const ReedNewLayer *layer, ReedName *id,
                                   ReedError *error);

/// The names of the scene's layers, in order.
REED_FUNCTION(.name = "editor.brush.layers")
REED_API void reed_brush_layers(ReedEditor *editor,
                                ReedNameArray *names REED_PARAMETER(.of = ReedName));

/// What all of a layer's instances share.
REED_FUNCTION(.name = "editor.brush.layer_settings")
REED_API bool reed_brush_layer_settings(ReedEditor *editor, const char *layer,
                                        ReedLayerSettings *settings, ReedError *error);

/// Changes those of a layer's settings that are given, such as `model`, `cap` or `sway`.
REED_FUNCTION(.name = "editor.brush.configure_layer")
REED_API bool reed_brush_configure_layer(ReedEditor *editor, const char *layer,
                                         ReedJsonText settings, ReedError *error);

/// How many instances a layer has.
REED_FUNCTION(.name = "editor.brush.count")
REED_API bool reed_brush_count(ReedEditor *editor, const char *layer, uint32_t *count,
                               ReedError *error);

/// A layer's instances, as they stand in the world.
REED_FUNCTION(.name = "editor.brush.instances")
REED_API bool reed_brush_instances(ReedEditor *editor, const char *layer,
                                   ReedInstanceArray *instances REED_PARAMETER(.of = ReedInstance),
                                   ReedError *error);

/// The brush's settings as they are now.
REED_FUNCTION(.name = "editor.brush.settings")
REED_API ReedBrushSettings reed_brush_settings(ReedEditor *editor);

/// Changes those of the brush's settings that are given. It is no edit, and is not undone.
REED_FUNCTION(.name = "editor.brush.configure")
REED_API bool reed_brush_configure(ReedEditor *editor, ReedJsonText settings, ReedError *error);

/// Gives the brush its default settings.
REED_FUNCTION(.name = "editor.brush.reset")
REED_API void reed_brush_reset(ReedEditor *editor);

/// Writes the brush's settings to `brushes/NAME.brush.json`.
REED_FUNCTION(.name = "editor.brush.save_profile")
REED_API bool reed_brush_save_profile(ReedEditor *editor, const char *name, ReedError *error);

/// Gives the brush the settings of a profile.
REED_FUNCTION(.name = "editor.brush.load_profile")
REED_API bool reed_brush_load_profile(ReedEditor *editor, const char *name, ReedError *error);

/// The names of the project's profiles, in order.
REED_FUNCTION(.name = "editor.brush.profiles")
REED_API void reed_brush_profiles(ReedEditor *editor,
                                  ReedNameArray *names REED_PARAMETER(.of = ReedName));

/// Paints a stroke: a dab at each point, and between them at every interval. Gives how many
/// instances it added; if none, a warning says why.
REED_FUNCTION(.name = "editor.brush.paint")
REED_API bool reed_brush_paint(ReedEditor *editor, const char *layer,
                               const ReedBrushPoints *points REED_PARAMETER(.of = ReedVec3),
                               uint32_t *count, ReedError *error);

/// Removes the instances under a stroke, and gives how many.
REED_FUNCTION(.name = "editor.brush.erase")
REED_API bool reed_brush_erase(ReedEditor *editor, const char *layer,
                               const ReedBrushPoints *points REED_PARAMETER(.of = ReedVec3),
                               uint32_t *count, ReedError *error);

/// Gives the instances under a stroke the colours that new ones would get, and says how many
/// changed.
REED_FUNCTION(.name = "editor.brush.recolor")
REED_API bool reed_brush_recolor(ReedEditor *editor, const char *layer,
                                 const ReedBrushPoints *points REED_PARAMETER(.of = ReedVec3),
                                 uint32_t *count, ReedError *error);

/// As recolor, for their scales.
REED_FUNCTION(.name = "editor.brush.rescale")
REED_API bool reed_brush_rescale(ReedEditor *editor, const char *layer,
                                 const ReedBrushPoints *points REED_PARAMETER(.of = ReedVec3),
                                 uint32_t *count, ReedError *error);

/// Moves the instances over or under a stroke straight down or up onto the ground, or with no
/// points, all of the layer's. Gives how many moved.
REED_FUNCTION(.name = "editor.brush.drop")
REED_API bool reed_brush_drop(ReedEditor *editor, const char *layer,
                              const ReedBrushPoints *points
                              REED_PARAMETER(.of = ReedVec3, .optional = true),
                              uint32_t *count, ReedError *error);

/// Paints from above all over an entity and its descendants, at the fill density. The entity is
/// found by its id or its name. Gives how many instances it added; if none, a warning says why.
REED_FUNCTION(.name = "editor.brush.fill")
REED_API bool reed_brush_fill(ReedEditor *editor, const char *layer, const char *entity,
                              uint32_t *count, ReedError *error);

/// Removes all of a layer's instances.
REED_FUNCTION(.name = "editor.brush.clear")
REED_API bool reed_brush_clear(ReedEditor *editor, const char *layer, ReedError *error);
