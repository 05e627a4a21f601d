/// What a layer has near a lamp or in a box of probes, which keep what they have drawn of it.
#pragma once

#include "shape.h"

/// Zero when no instance can reach into the query's sphere. `table` holds the layer's cells.
/// The values of its entity's appearance are left to the caller.
uint64_t hash_layer_near(const ShownLayer *shown, const Table *table, const Shape *shape,
                         const Weather *weather, const ReedCasterQuery *query);
