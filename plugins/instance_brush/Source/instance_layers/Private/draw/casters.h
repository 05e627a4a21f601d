/// What a layer has near a lamp or in a box of probes, which keep what they have drawn of it.
#pragma once

#include "shape.h"

/// Zeroed when no instance can reach into the query's sphere.
typedef struct Nearby {
    uint64_t hash; ///< Of all but the values of its entity's appearance.
    uint32_t cell_count;
} Nearby;

/// `table` holds the layer's cells.
Nearby find_nearby(const ShownLayer *shown, const Table *table, const Shape *shape,
                   const Weather *weather, const ReedCasterQuery *query);
