/// Shapes and modifiers of a plugin's own. An Editor module provides each as it starts:
///
///     static float cover_diamond(ReedVec2 place) { return fabsf(place.x) + fabsf(place.y) <= 1; }
///     static const ReedBrushShape diamond = {"diamond", cover_diamond};
///     reed_host_provide(host, REED_BRUSH_SHAPE_SERVICE, &diamond);
#pragma once

#include <reed/brush.h>
#include <reed/hash.h>

#define REED_BRUSH_SHAPE_SERVICE "brush shape"
#define REED_BRUSH_MODIFIER_SERVICE "brush modifier"

typedef struct ReedBrushShape {
    const char *name;

    /// How likely an instance is at a place, from 0 to 1; any place above 0 is inside the shape.
    /// Both parts of `place` are from -1 to 1. On level ground, they run along +X and +Z.
    float (*cover)(ReedVec2 place);
} ReedBrushShape;

/// An instance that is about to be painted, in the world.
REED_STRUCT()
typedef struct ReedBrushCandidate {
    /// Where it stands.
    ReedVec3 position;
    /// How it is turned.
    ReedQuat rotation;
    /// Along the model's own axes.
    ReedVec3 scale REED_FIELD(.initial = {1, 1, 1});
    /// Multiplies the model's base colours.
    ReedColor color;
    /// Three numbers for the layer's shader and for scripts.
    ReedVec3 custom;
    /// Out of the surface that it stands on.
    ReedVec3 normal;
} ReedBrushCandidate;

typedef REED_ARRAY(ReedBrushCandidate) ReedBrushCandidates;

/// What a modifier works with.
typedef struct ReedBrushContext {
    ReedEditor *editor;
    const ReedBrushSettings *settings;
    const ReedBrushModifier *modifier;
    ReedRandom random; ///< Draw from this alone, and strokes can be repeated.

    struct Stroke *stroke; ///< Private.
} ReedBrushContext;

typedef struct ReedBrushModifierType {
    const char *kind; ///< As settings name it.
    const char *title, *description;

    /// A JSON object of the fields of ReedBrushModifier that it uses, with their defaults.
    const char *defaults;

    /// Changes one candidate. False leaves it out.
    bool (*modify)(ReedBrushContext *context, ReedBrushCandidate *candidate);

    /// In place of `modify`, changes a dab's candidates together. False fails the stroke.
    bool (*modify_all)(ReedBrushContext *context, ReedBrushCandidates *candidates,
                       ReedError *error);

    /// It only colours or scales, so recolouring and rescaling use it too.
    bool restyles;
} ReedBrushModifierType;

/// Appends the instances that the layer already has in a box, and perhaps some near it, as they
/// stand in the world.
REED_API void reed_brush_find(const ReedBrushContext *context, ReedBounds region,
                              ReedInstanceArray *found);
