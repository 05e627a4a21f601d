/// A model's triangles at rest, for rays to hit with no GPU.
#pragma once

#include "box_tree.h"

#include <reed/model.h>

typedef struct Triangle {
    ReedVec3 corners[3]; ///< Counter-clockwise from the front.
    bool is_two_sided;
} Triangle;

typedef struct Triangles {
    REED_ARRAY(Triangle) list;
    BoxTree tree;
} Triangles;

/// Keeps nothing of the model.
Triangles triangles_of(const ReedModelData *model);

/// Shortens the probe to the nearest face that it would see, and gives a normal of any length.
bool triangles_cast(const Triangles *triangles, Probe *probe, ReedVec3 *normal);
void triangles_free(Triangles *triangles);
