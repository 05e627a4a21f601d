/// Cells as a file holds them before compression: a plane for each byte of an instance, with that
/// byte of every instance, so that like values lie together. docs/formats.md lists them.
#pragma once

#include "cells.h"

enum {
    PLAIN_PLANE_COUNT = 20,
    CUSTOM_PLANE_COUNT = PLAIN_PLANE_COUNT + sizeof(ReedVec3),
};

typedef struct Planes {
    uint8_t *bytes;
    uint32_t plane_count;
    uint32_t length; ///< Of each plane.
} Planes;

/// Fills the places in each plane from `first` on.
void planes_put(Planes planes, uint32_t first, const Cell *cell);

/// The reverse. Null when planes_put could not have written those bytes.
Cell *planes_take(Planes planes, uint32_t first, uint64_t key, uint32_t count);
