#include <reed/nearby.h>
#include <reed/world_transform.h>

#include <stdlib.h>

enum {
    ENTITIES_PER_UPDATE = 16384
};

static int compare_distances(const void *left, const void *right) {
    const ReedNearEntity *a = left;
    const ReedNearEntity *b = right;
    if (a->distance != b->distance) {
        return a->distance < b->distance ? -1 : 1;
    }
    return (a->entity.index > b->entity.index) - (a->entity.index < b->entity.index);
}

static void keep_nearest(ReedNearby *nearby) {
    ReedNearEntities *candidates = &nearby->candidates;
    if (candidates->count > 1) {
        qsort(candidates->items, candidates->count, sizeof(ReedNearEntity), compare_distances);
    }
    if (candidates->count > REED_NEARBY_LIMIT) {
        candidates->count = REED_NEARBY_LIMIT;
        nearby->reach = candidates->items[REED_NEARBY_LIMIT - 1].distance;
    }
}

static void finish_search(ReedNearby *nearby) {
    keep_nearest(nearby);
    nearby->found.count = 0;
    while (nearby->candidates.count > 0) {
        REED_ARRAY_PUSH(&nearby->found, nearby->candidates.items[--nearby->candidates.count]);
    }
    nearby->next_index = 0;
}

void reed_nearby_update(ReedNearby *nearby, ReedWorld *world, const ReedColumn *column,
                        ReedVec3 point) {
    if (nearby->next_index == 0) {
        nearby->start = point;
        nearby->reach = INFINITY;
    }

    const ReedColumn *places = REED_COLUMN(world, ReedWorldTransform);
    const ReedWorldTransform *place = reed_column_items(places);
    uint32_t index = reed_bitset_next(&column->present, nearby->next_index);

    for (int left = ENTITIES_PER_UPDATE; left > 0 && index != REED_NO_INDEX; left--) {
        float distance = reed_bitset_has(&places->present, index)
                             ? reed_vec3_distance(place[index].matrix.origin, nearby->start)
                             : INFINITY;
        if (distance < nearby->reach && reed_column_get_active(column, index)) {
            REED_ARRAY_PUSH(&nearby->candidates,
                            (ReedNearEntity){reed_entity_at(world, index), distance});

            // Sorting costs as much as looking at many entities.
            if (nearby->candidates.count == 2 * REED_NEARBY_LIMIT) {
                keep_nearest(nearby);
                left -= ENTITIES_PER_UPDATE / 4;
            }
        }
        index = reed_bitset_next(&column->present, index + 1);
    }

    nearby->next_index = index;
    nearby->is_behind = index != REED_NO_INDEX || reed_vec3_distance(point, nearby->start) > 0;
    if (index == REED_NO_INDEX) {
        finish_search(nearby);
    }
}

bool reed_nearby_is_current(const ReedNearby *nearby, ReedVec3 point) {
    return nearby->reach > 0 && !nearby->is_behind && reed_vec3_distance(point, nearby->start) == 0;
}

void reed_nearby_free(ReedNearby *nearby) {
    REED_ARRAY_FREE(&nearby->found);
    REED_ARRAY_FREE(&nearby->candidates);
    *nearby = (ReedNearby){0};
}
