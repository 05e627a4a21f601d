#include "casters.h"

#include <reed/hash.h>

typedef struct Search {
    ReedVec3 center;
    float radius;
    uint64_t hash;
    uint32_t cell_count;
} Search;

static void add_cell(void *user, const Cell *cell) {
    Search *search = user;
    ReedBounds bounds = cell_bounds(cell);
    ReedVec3 nearest = {REED_CLAMP(search->center.x, bounds.min.x, bounds.max.x),
                        REED_CLAMP(search->center.y, bounds.min.y, bounds.max.y),
                        REED_CLAMP(search->center.z, bounds.min.z, bounds.max.z)};
    if (reed_vec3_distance(nearest, search->center) <= search->radius) {
        search->hash += cell->hash | 1;
        search->cell_count++;
    }
}

Nearby find_nearby(const ShownLayer *shown, const Table *table, const Shape *shape,
                   const Weather *weather, const ReedCasterQuery *query) {
    const ReedLayerSettings *settings = &shown->layer.settings;
    ReedAffine to_layer;
    if (!table || shape->parts.count == 0 || (query->is_for_shadows && !settings->shadows) ||
        !reed_affine_invert(&shown->place, &to_layer)) {
        return (Nearby){0};
    }

    float size = reed_vec3_length(shape->center) + shape->radius + shape->top * settings->sway;
    Search search = {reed_affine_point(&to_layer, query->center),
                     (query->radius + shape->reach) * reed_affine_stretch(&to_layer) +
                         size * scale_decode(table->largest_scale)};
    table_visit(table, reed_bounds_grow((ReedBounds){search.center, search.center}, search.radius),
                add_cell, &search);
    if (search.cell_count == 0) {
        return (Nearby){0};
    }

    float choices[] = {settings->shadows, settings->sway, settings->thinning,
                       query->is_for_shadows ? 0 : settings->draw_distance};
    uint64_t hash = reed_hash_bytes(choices, sizeof choices, search.hash + shown->look.serial);
    hash = reed_hash_bytes(&shown->place, sizeof shown->place, hash);
    if (query->counts_sway && settings->sway * weather->wind.strength > 0) {
        hash = reed_hash_bytes(&weather->wind, sizeof weather->wind, hash);
        hash = reed_hash_bytes(&weather->gusts_passed, sizeof weather->gusts_passed, hash);
    }
    if (query->counts_sway && shape->moves_vertices) {
        hash = reed_hash_bytes(&weather->time, sizeof weather->time, hash);
    }
    return (Nearby){hash, search.cell_count};
}
