#include "cells.h"

#include <reed/hash.h>
#include <reed/instance_layers.reflect.h>

ReedLayer *reed_layer_create(const ReedLayerSettings *settings) {
    ReedLayerSettings defaults;
    reed_type_initialize(REED_TYPE(ReedLayerSettings), &defaults);

    ReedLayer *layer = REED_NEW(ReedLayer);
    reed_layer_configure(layer, settings ? settings : &defaults);
    layer->table = table_create((Entries){0});
    return layer;
}

ReedLayer *reed_layer_copy(const ReedLayer *layer) {
    ReedLayer *copy = REED_NEW(ReedLayer);
    *copy = (ReedLayer){layer->settings, layer->settings_hash, table_share(layer->table)};
    return copy;
}

void reed_layer_destroy(ReedLayer *layer) {
    if (layer) {
        table_release(layer->table);
        reed_free(layer);
    }
}

const ReedLayerSettings *reed_layer_settings(const ReedLayer *layer) {
    return &layer->settings;
}

void reed_layer_configure(ReedLayer *layer, const ReedLayerSettings *settings) {
    layer->settings = *settings;
    layer->settings_hash = reed_type_hash(REED_TYPE(ReedLayerSettings), settings, 0);
}

uint32_t reed_layer_count(const ReedLayer *layer) {
    return layer->table->count;
}

ReedBounds reed_layer_bounds(const ReedLayer *layer) {
    ReedBounds bounds = REED_BOUNDS_EMPTY;
    REED_ARRAY_EACH(entry, &layer->table->entries) {
        bounds = reed_bounds_join(bounds, cell_bounds(entry->cell));
    }
    return bounds;
}

uint64_t reed_layer_hash(const ReedLayer *layer) {
    return reed_hash_integer(layer->settings_hash + layer->table->hash);
}

typedef struct Search {
    ReedBounds region;
    ReedInstanceArray *found;
} Search;

static void search_cell(void *user, const Cell *cell) {
    const Search *search = user;
    ReedVec3 low = search->region.min;
    ReedVec3 high = search->region.max;
    Steps place = key_cell(cell->key);

    for (uint32_t i = 0; i < cell->count; i++) {
        ReedVec3 at = steps_position(place, packed_offset(cell->items[i]));
        if (at.x >= low.x && at.x <= high.x && at.z >= low.z && at.z <= high.z && at.y >= low.y &&
            at.y <= high.y) {
            Record record = cell_record(cell, i);
            REED_ARRAY_PUSH(search->found, record_unpack(&record));
        }
    }
}

void reed_layer_find(const ReedLayer *layer, ReedBounds region, ReedInstanceArray *found) {
    table_visit(layer->table, region, search_cell, &(Search){region, found});
}
