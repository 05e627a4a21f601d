// Fills a surface from above. Each square of a grid gets one ray at a random place in it, which
// leaves fewer gaps and heaps than throwing them all at random would.
#include "state.h"

/// Squares along a side of what is planted at once.
#define TILE_SIDE 64

/// A fill's undo step and journal take about 120 bytes an instance.
#define RAY_LIMIT 10000000

typedef struct Fill {
    ReedEntity target;
    ReedBounds bounds;
    float side; ///< Of a square.
    uint32_t columns, rows;
    ReedRandom random;
} Fill;

static void shuffle(ReedBrushCandidates *candidates, ReedRandom *random) {
    for (uint32_t i = candidates->count; i > 1; i--) {
        ReedBrushCandidate *other = &candidates->items[reed_random_below(random, i)];
        ReedBrushCandidate last = candidates->items[i - 1];
        candidates->items[i - 1] = *other;
        *other = last;
    }
}

static bool fill_tile(Stroke *stroke, Fill *fill, uint32_t left, uint32_t top, ReedError *error) {
    ReedBounds bounds = fill->bounds;
    float middle = reed_bounds_center(bounds).y;
    float height = bounds.max.y - middle + ray_height(&stroke->brush->settings);

    for (uint32_t row = top; row < REED_MIN(top + TILE_SIDE, fill->rows); row++) {
        for (uint32_t column = left; column < REED_MIN(left + TILE_SIDE, fill->columns); column++) {
            float x = ((float)column + reed_random_range(&fill->random, 0, 1)) * fill->side;
            float z = ((float)row + reed_random_range(&fill->random, 0, 1)) * fill->side;
            ReedVec3 point = {bounds.min.x + x, middle, bounds.min.z + z};
            if (point.x <= bounds.max.x && point.z <= bounds.max.z) {
                stroke_try(stroke, probe_through(point, UP, height), fill->target);
            }
        }
    }

    // In rows, minimum spacing would line them up.
    shuffle(&stroke->candidates, &fill->random);
    return stroke_plant(stroke, UINT32_MAX, error);
}

bool stroke_fill(Stroke *stroke, ReedName id, ReedError *error) {
    Brush *brush = stroke->brush;
    const ReedLayer *layer = layer_contents(&stroke->layer);
    Fill fill = {reed_editor_preview_entity(brush->editor, id),
                 .random = {reed_hash_integer(stroke->seed) + reed_layer_count(layer)}};
    fill.bounds = surfaces_bounds(&brush->surfaces, fill.target);

    const char *name = reed_name_text(reed_entity_name(brush->surfaces.world, fill.target));
    if (reed_bounds_is_empty(fill.bounds)) {
        return reed_error_set(error, NULL, "\"%s\" has no collider or visible mesh to fill", name);
    }
    if (brush->settings.fill_density == 0) {
        return true;
    }

    fill.side = 1 / sqrtf(brush->settings.fill_density);
    float columns = floorf((fill.bounds.max.x - fill.bounds.min.x) / fill.side) + 1;
    float rows = floorf((fill.bounds.max.z - fill.bounds.min.z) / fill.side) + 1;
    if (!((columns - 1) * (rows - 1) <= RAY_LIMIT && columns + rows <= RAY_LIMIT)) {
        return reed_error_set(error, NULL,
                              "filling \"%s\" would try %.0f instances, and one fill can try %d; "
                              "lower the fill density",
                              name, columns * rows, RAY_LIMIT);
    }

    fill.columns = (uint32_t)columns;
    fill.rows = (uint32_t)rows;
    for (uint32_t top = 0; top < fill.rows; top += TILE_SIDE) {
        for (uint32_t left = 0; left < fill.columns && reed_layer_room(layer) > 0;
             left += TILE_SIDE) {
            if (!fill_tile(stroke, &fill, left, top, error)) {
                return false;
            }
        }
    }
    return true;
}
