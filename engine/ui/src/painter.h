/// Turns shapes, images and text, given in units, into quads that lie on whole pixels.
#pragma once

#include "atlas.h"
#include "element.h"
#include "images.h"

/// Zeroed but for the first two members, it is ready.
typedef struct Painter {
    Fonts *fonts;
    Images *images;
    Atlas atlas;
    REED_ARRAY(Quad) quads;
    REED_ARRAY(Batch) batches;

    // These apply to whatever is painted next.
    float scale; ///< Pixels to the unit.
    Projection projection;
    float opacity;
} Painter;

typedef struct Shape {
    ReedColor fill;
    float radius;
    ReedColor border;
    float border_width;
    float softness; ///< Blurs it into a shadow.
} Shape;

typedef struct Picture {
    ReedName path;
    ReedColor tint;
    ReedUiSlice slice;
    ReedUiFit fit;
    float radius;
    float rotation; ///< Radians clockwise.
} Picture;

typedef struct Lettering {
    float size;
    ReedColor color;
    float line_height;
    float align[AXIS_COUNT]; ///< From 0 at the box's start to 1 at its end.
    float outline;
    ReedColor outline_color;
    ReedVec2 shadow;
    ReedColor shadow_color;
} Lettering;

/// Narrows the clip to a box.
void painter_clip(Painter *painter, Box box);

void paint_shape(Painter *painter, Box box, const Shape *shape);

/// A line with round ends.
void paint_stroke(Painter *painter, ReedVec2 from, ReedVec2 to, float width, ReedColor color);

/// With an empty path, a rectangle of the tint. An image that has yet to load is left out.
void paint_picture(Painter *painter, Box box, const Picture *picture);

void paint_label(Painter *painter, Box box, const Label *label, const Lettering *lettering);

/// Before the fonts.
void painter_free(Painter *painter);
