#include "cells.h"

/// Either cell may be null.
static void compare_cells(const Cell *before, const Cell *after, ReedInstanceArray *removed,
                          ReedInstanceArray *added) {
    uint32_t old_count = before ? before->count : 0;
    uint32_t new_count = after ? after->count : 0;
    for (uint32_t i = 0, j = 0; i < old_count || j < new_count;) {
        Record old = i < old_count ? cell_record(before, i) : (Record){UINT64_MAX};
        Record new = j < new_count ? cell_record(after, j) : (Record){UINT64_MAX};
        int order = record_compare(&old, &new);
        if (order < 0) {
            REED_ARRAY_PUSH(removed, record_unpack(&old));
        } else if (order > 0) {
            REED_ARRAY_PUSH(added, record_unpack(&new));
        }
        i += order <= 0;
        j += order >= 0;
    }
}

void reed_layer_compare(const ReedLayer *before, const ReedLayer *after, ReedInstanceArray *removed,
                        ReedInstanceArray *added) {
    REED_ARRAY_EACH(entry, &before->table->entries) {
        const Cell *cell = table_cell(after->table, entry->key);
        if (!cell || cell->hash != entry->cell->hash) {
            compare_cells(entry->cell, cell, removed, added);
        }
    }
    REED_ARRAY_EACH(entry, &after->table->entries) {
        if (!table_cell(before->table, entry->key)) {
            compare_cells(NULL, entry->cell, removed, added);
        }
    }
}
