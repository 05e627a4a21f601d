// Has an entity's collider stand at each instance of its layer. Each cell is a patch.
#include "plots.h"

typedef struct Search {
    float radius;
    ReedScatterPatches *patches;
} Search;

static const Table *table_of(ReedWorld *world, ReedEntity entity) {
    return reed_entity_layer(world, entity)->table;
}

static uint64_t revision(ReedWorld *world, ReedEntity entity) {
    return table_of(world, entity)->hash;
}

static void note_cell(void *user, const Cell *cell) {
    const Search *search = user;
    ReedBounds bounds =
        reed_bounds_grow(cell_bounds(cell), search->radius * scale_decode(cell->largest_scale));
    REED_ARRAY_PUSH(search->patches, (ReedScatterPatch){cell->key, bounds});
}

static void find(ReedWorld *world, ReedEntity entity, ReedBounds region, float radius,
                 ReedScatterPatches *patches) {
    const Table *table = table_of(world, entity);
    table_visit(table, reed_bounds_grow(region, radius * scale_decode(table->largest_scale)),
                note_cell, &(Search){radius, patches});
}

static uint64_t stamp(ReedWorld *world, ReedEntity entity, uint64_t key) {
    const Cell *cell = table_cell(table_of(world, entity), key);
    return cell ? cell->hash : 0;
}

static void list(ReedWorld *world, ReedEntity entity, uint64_t key, ReedScatterPlaces *places) {
    const Cell *cell = table_cell(table_of(world, entity), key);
    for (uint32_t i = 0; i < cell->count; i++) {
        Record record = cell_record(cell, i);
        ReedInstance instance = record_unpack(&record);
        REED_ARRAY_PUSH(places,
                        reed_affine_compose(instance.position, instance.rotation, instance.scale));
    }
}

static ReedName model(ReedWorld *world, ReedEntity entity) {
    return reed_entity_layer(world, entity)->settings.model;
}

const ReedScatter plots_scatter = {
    REED_TYPE(ReedInstanceLayer), revision, find, stamp, list, model};
