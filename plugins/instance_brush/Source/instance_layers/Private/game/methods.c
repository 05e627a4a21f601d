#include "methods.h"

#include "../store/cells.h"
#include "../store/settings.h"

#include <stdlib.h>

typedef struct Near {
    float distance;
    uint32_t index;
} Near;

uint32_t layer_method_count(ReedWorld *world, ReedEntity entity) {
    return reed_layer_count(reed_entity_layer(world, entity));
}

void layer_method_settings(ReedWorld *world, ReedEntity entity, ReedLayerSettings *settings) {
    *settings = *reed_layer_settings(reed_entity_layer(world, entity));
}

void layer_method_configure(ReedWorld *world, ReedEntity entity, ReedJsonText settings,
                            ReedError *error) {
    ReedLayer *layer = reed_entity_layer(world, entity);
    ReedLayerSettings changed = layer->settings;
    if (layer_settings_change(reed_string(settings ? settings : "{}"), &changed, error)) {
        reed_layer_configure(layer, &changed);

        // A collider may have the shape of the model.
        (void)REED_WRITE(world, entity, ReedInstanceLayer);
    }
}

uint32_t layer_method_add(ReedWorld *world, ReedEntity entity, const ReedInstanceArray *instances) {
    return reed_layer_add(reed_entity_layer(world, entity), instances->items, instances->count);
}

uint32_t layer_method_remove(ReedWorld *world, ReedEntity entity,
                             const ReedInstanceArray *instances) {
    return reed_layer_remove(reed_entity_layer(world, entity), instances->items, instances->count);
}

static void find_in_sphere(const ReedLayer *layer, ReedVec3 center, float radius,
                           ReedInstanceArray *found) {
    reed_layer_find(layer, reed_bounds_grow((ReedBounds){center, center}, radius), found);
    REED_ARRAY_REMOVE_IF(instance, found, reed_vec3_distance(instance->position, center) > radius);
}

uint32_t layer_method_erase(ReedWorld *world, ReedEntity entity, ReedVec3 center, float radius) {
    ReedLayer *layer = reed_entity_layer(world, entity);
    ReedInstanceArray found = {0};
    find_in_sphere(layer, center, radius, &found);

    uint32_t count = reed_layer_remove(layer, found.items, found.count);
    REED_ARRAY_FREE(&found);
    return count;
}

void layer_method_clear(ReedWorld *world, ReedEntity entity) {
    ReedLayer *layer = reed_entity_layer(world, entity);
    table_release(layer->table);
    layer->table = table_create((Entries){0});
}

static int compare_near(const void *first, const void *second) {
    const Near *a = first;
    const Near *b = second;
    return a->distance != b->distance ? (a->distance > b->distance) - (a->distance < b->distance)
                                      : (a->index > b->index) - (a->index < b->index);
}

void layer_method_find(ReedWorld *world, ReedEntity entity, ReedVec3 center, float radius,
                       ReedInstanceArray *found) {
    ReedInstanceArray unsorted = {0};
    find_in_sphere(reed_entity_layer(world, entity), center, radius, &unsorted);

    Near *order = REED_NEW_ARRAY(Near, unsorted.count);
    for (uint32_t i = 0; i < unsorted.count; i++) {
        order[i] = (Near){reed_vec3_distance(unsorted.items[i].position, center), i};
    }
    qsort(order, unsorted.count, sizeof *order, compare_near);
    for (uint32_t i = 0; i < unsorted.count; i++) {
        REED_ARRAY_PUSH(found, unsorted.items[order[i].index]);
    }

    reed_free(order);
    REED_ARRAY_FREE(&unsorted);
}

void layer_method_find_in_box(ReedWorld *world, ReedEntity entity, ReedVec3 corner,
                              ReedVec3 opposite, ReedInstanceArray *found) {
    reed_layer_find(reed_entity_layer(world, entity),
                    reed_bounds_include((ReedBounds){corner, corner}, opposite), found);
}
