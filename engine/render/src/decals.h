/// Materials that are projected onto whatever opaque surface lies within a box.
#pragma once

#include "materials.h"

typedef struct Decal {
    ReedDecalChange change;
    Material *material;
} Decal;

/// Zeroed, it is ready.
typedef struct Decals {
    REED_ARRAY(Decal) list;
    ReedMap places;   ///< One more than each id's place in `list`.
    bool has_changed; ///< Cleared by whoever uploads them.
} Decals;

void decals_change(Decals *decals, Materials *materials, const ReedDecalChange *change);
void decals_free(Decals *decals, Materials *materials);
