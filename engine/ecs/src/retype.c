// Migrates columns to the types of newly swapped code.
#include "internal.h"

#include <reed/migrate.h>

static void move_components(ReedColumn *column, const ReedColumn *old, ReedSwap *swap) {
    column->large_page_end = 0;
    column_open(column);

    uint32_t chunk_count = (column->present.word_count + REED_CHUNK_WORDS - 1) / REED_CHUNK_WORDS;
    for (uint32_t chunk = 0; chunk < chunk_count; chunk++) {
        if (column->present.used_chunks[chunk]) {
            pages_commit_chunk(column->items, column->stride, chunk, 0, &column->large_page_end);
        }
    }

    REED_BITSET_EACH(index, &column->present) {
        void *value =
            memcpy(column->items + index * column->stride, column->defaults, column->stride);
        const void *old_value = old->items + index * old->stride;
        if (swap) {
            reed_swap_migrate(swap, column, index, column->type, value, old->type, old_value);
        } else {
            reed_type_migrate(column->type, value, old->type, old_value, true);
        }
    }
    pages_release(column->world, old->items, old->stride);
    reed_column_write_set(column, &column->present);
}

static void retype_column(ReedColumn *column, const ReedType *type, ReedSwap *swap) {
    ComponentManager *components = &column->world->components;
    ReedColumn old = *column;
    column->type = type;
    column->stride = REED_MAX(type->size, 1);
    column->delays_removal =
        type->delay_removal || components->delay_removal || column->replace_hook;
    reed_map_set(&components->by_type, (uintptr_t)old.type, 0);
    reed_map_set_pointer(&components->by_type, (uintptr_t)type, column);

    if (column->items && reed_type_layout(type) != reed_type_layout(old.type)) {
        move_components(column, &old, swap);
    } else if (column->items) {
        column_make_defaults(column);
    }

    REED_ARRAY_EACH(listed, &components->types) {
        *listed = *listed == old.type ? type : *listed;
    }

    // Those places hold the old defaults.
    REED_ARRAY_EACH(archetype, &column->world->entities.archetypes) {
        (*archetype)->primed_places = 0;
    }
}

void reed_world_retype(ReedWorld *world, ReedSwap *swap) {
    // What is about to be released is not worth moving.
    reed_world_sync(world);
    REED_ARRAY_EACH(column, &world->components.columns) {
        const ReedType *type = reed_swap_successor(swap, (*column)->type);
        if (type != (*column)->type) {
            retype_column(*column, type, swap);
        }
    }
}

void reed_column_retype(ReedColumn *column, const ReedType *type) {
    reed_world_sync(column->world);
    retype_column(column, type, NULL);
}
