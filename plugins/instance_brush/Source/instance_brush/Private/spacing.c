// The modifier that keeps instances apart, through a grid of cubes as wide as the spacing.
#include "state.h"

#include <reed/map.h>

typedef struct Neighbor {
    ReedVec3 position;
    uint32_t next; ///< One more than the place of another in its cube; zero after the last.
} Neighbor;

typedef struct Grid {
    float distance;
    ReedMap cubes; ///< As `next`, for the first in each.
    REED_ARRAY(Neighbor) neighbors;
} Grid;

/// `step` picks one of the 27 cubes around the point's own, which is 13.
static uint64_t cube_key(const Grid *grid, ReedVec3 point, int step) {
    int64_t cube[] = {(int64_t)floorf(point.x / grid->distance) + step % 3,
                      (int64_t)floorf(point.y / grid->distance) + step / 3 % 3,
                      (int64_t)floorf(point.z / grid->distance) + step / 9};
    return reed_hash_bytes(cube, sizeof cube, 0);
}

enum {
    CUBES_AROUND = 27,
    OWN_CUBE = 13,
};

static void grid_add(Grid *grid, ReedVec3 point) {
    uint64_t next =
        reed_map_set(&grid->cubes, cube_key(grid, point, OWN_CUBE), grid->neighbors.count + 1);
    REED_ARRAY_PUSH(&grid->neighbors, (Neighbor){point, (uint32_t)next});
}

static bool grid_has_room(const Grid *grid, ReedVec3 point) {
    for (int step = 0; step < CUBES_AROUND && grid->neighbors.count > 0; step++) {
        uint64_t next = reed_map_get(&grid->cubes, cube_key(grid, point, step));
        for (; next != 0; next = grid->neighbors.items[next - 1].next) {
            if (reed_vec3_distance(grid->neighbors.items[next - 1].position, point) <
                grid->distance) {
                return false;
            }
        }
    }
    return true;
}

static bool keep_apart(ReedBrushContext *context, ReedBrushCandidates *candidates,
                       ReedError *error) {
    (void)error;
    Grid grid = {context->modifier->distance};
    ReedBounds region = REED_BOUNDS_EMPTY;
    REED_ARRAY_EACH(candidate, candidates) {
        region = reed_bounds_include(region, candidate->position);
    }

    ReedInstanceArray standing = {0};
    reed_brush_find(context, reed_bounds_grow(region, grid.distance), &standing);
    REED_ARRAY_EACH(instance, &standing) {
        grid_add(&grid, instance->position);
    }

    uint32_t kept = 0;
    REED_ARRAY_EACH(candidate, candidates) {
        if (grid_has_room(&grid, candidate->position)) {
            grid_add(&grid, candidate->position);
            candidates->items[kept++] = *candidate;
        }
    }
    candidates->count = kept;

    REED_ARRAY_FREE(&standing);
    REED_ARRAY_FREE(&grid.neighbors);
    reed_map_free(&grid.cubes);
    return true;
}

const ReedBrushModifierType spacing_modifier = {
    "spacing", "Minimum spacing", "Keeps those that are this far from every other in the layer.",
    "{\"distance\": 1}", .modify_all = keep_apart};
