#include "cells.h"

Cell *cell_create(uint64_t key, uint32_t count, bool has_customs) {
    Cell *cell = reed_reallocate(NULL, sizeof(Cell) + count * sizeof(Packed));
    *cell = (Cell){1, count, key, .customs = has_customs ? REED_NEW_ARRAY(ReedVec3, count) : NULL};
    return cell;
}

static bool is_zero(const void *data, size_t size) {
    const char *bytes = data;
    return bytes[0] == 0 && memcmp(bytes, bytes + 1, size - 1) == 0;
}

void cell_seal(Cell *cell) {
    Steps low = {OFFSET_MASK, OFFSET_MASK, OFFSET_MASK};
    Steps high = {0};
    uint32_t scale = 0;
    for (uint32_t i = 0; i < cell->count; i++) {
        Packed packed = cell->items[i];
        Steps at = packed_offset(packed);
        low = (Steps){REED_MIN(low.x, at.x), REED_MIN(low.y, at.y), REED_MIN(low.z, at.z)};
        high = (Steps){REED_MAX(high.x, at.x), REED_MAX(high.y, at.y), REED_MAX(high.z, at.z)};
        for (int axis = 0; axis < 3; axis++) {
            scale = REED_MAX(scale, packed_scale(packed, axis));
        }
    }
    cell->low = low;
    cell->high = high;
    cell->largest_scale = scale;

    cell->hash = reed_hash_bytes(cell->items, cell->count * sizeof(Packed), cell->key);
    if (cell->customs && is_zero(cell->customs, cell->count * sizeof(ReedVec3))) {
        reed_free(cell->customs);
        cell->customs = NULL;
    }
    if (cell->customs) {
        cell->hash = reed_hash_bytes(cell->customs, cell->count * sizeof(ReedVec3), cell->hash);
    }
}

void cell_release(Cell *cell) {
    if (cell && atomic_fetch_sub(&cell->users, 1) == 1) {
        reed_free(cell->customs);
        reed_free(cell);
    }
}

static bool has_customs(Span span) {
    for (uint32_t i = 0; i < span.count; i++) {
        if (!is_zero(&span.items[i].custom, sizeof(ReedVec3))) {
            return true;
        }
    }
    return false;
}

static void put(Cell *cell, uint32_t *filled, const Record *record) {
    if (cell->customs) {
        cell->customs[*filled] = record->custom;
    }
    cell->items[(*filled)++] = record->packed;
}

Cell *cell_edit(uint64_t key, const Cell *old, Span removed, Span added) {
    uint32_t old_count = old ? old->count : 0;
    uint32_t count = old_count - removed.count + added.count;
    if (count == 0) {
        return NULL;
    }

    Cell *cell = cell_create(key, count, (old && old->customs) || has_customs(added));
    uint32_t filled = 0;
    uint32_t next_removed = 0;
    uint32_t next_added = 0;
    for (uint32_t i = 0; i < old_count; i++) {
        Record record = cell_record(old, i);
        while (next_added < added.count && record_compare(&added.items[next_added], &record) < 0) {
            put(cell, &filled, &added.items[next_added++]);
        }
        if (next_removed < removed.count &&
            record_compare(&removed.items[next_removed], &record) == 0) {
            next_removed++;
        } else {
            put(cell, &filled, &record);
        }
    }
    while (next_added < added.count) {
        put(cell, &filled, &added.items[next_added++]);
    }

    cell_seal(cell);
    return cell;
}

Table *table_create(Entries entries) {
    Table *table = REED_NEW(Table);
    *table = (Table){1, entries};
    REED_ARRAY_EACH(entry, &entries) {
        table->count += entry->cell->count;
        table->hash += entry->cell->hash;
        table->largest_scale = REED_MAX(table->largest_scale, entry->cell->largest_scale);
    }
    return table;
}

Table *table_share(Table *table) {
    atomic_fetch_add(&table->users, 1);
    return table;
}

void table_release(Table *table) {
    if (table && atomic_fetch_sub(&table->users, 1) == 1) {
        REED_ARRAY_EACH(entry, &table->entries) {
            cell_release(entry->cell);
        }
        REED_ARRAY_FREE(&table->entries);
        reed_free(table);
    }
}

/// The first entry whose key is at least `key`.
static uint32_t seek(const Table *table, uint64_t key) {
    uint32_t low = 0;
    for (uint32_t high = table->entries.count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (table->entries.items[middle].key < key) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

const Cell *table_cell(const Table *table, uint64_t key) {
    uint32_t index = seek(table, key);
    bool is_there = index < table->entries.count && table->entries.items[index].key == key;
    return is_there ? table->entries.items[index].cell : NULL;
}

static int32_t cell_along(float metres) {
    float reach = 2 * REED_LAYER_REACH;
    return (int32_t)floorf(fminf(fmaxf(metres, -reach), reach) / REED_LAYER_CELL_SIZE);
}

void table_visit(const Table *table, ReedBounds region, void (*visit)(void *user, const Cell *cell),
                 void *user) {
    Steps low = {cell_along(region.min.x), cell_along(region.min.y), cell_along(region.min.z)};
    Steps high = {cell_along(region.max.x), cell_along(region.max.y), cell_along(region.max.z)};

    for (uint32_t index = seek(table, key_of(low)); index < table->entries.count;) {
        const Entry *entry = &table->entries.items[index];
        Steps at = key_cell(entry->key);
        if (at.x > high.x) {
            break;
        }

        if (at.z < low.z || at.z > high.z) {
            index = seek(table, key_of((Steps){at.x + (at.z >= low.z), low.y, low.z}));
            continue;
        }
        if (at.y >= low.y && at.y <= high.y) {
            visit(user, entry->cell);
        }
        index++;
    }
}

/// Takes from the front of `span` the records of one cell.
static Span take_cell(Span *span, uint64_t key) {
    Span taken = {span->items};
    while (taken.count < span->count && span->items[taken.count].key == key) {
        taken.count++;
    }
    if (taken.count > 0) {
        *span = (Span){span->items + taken.count, span->count - taken.count};
    }
    return taken;
}

void table_keep_present(const Table *table, Records *records) {
    Span rest = span_of(records);
    records->count = 0;
    while (rest.count > 0) {
        const Cell *cell = table_cell(table, rest.items->key);
        Span wanted = take_cell(&rest, rest.items->key);

        for (uint32_t i = 0, next = 0; cell && i < cell->count && next < wanted.count;) {
            Record held = cell_record(cell, i);
            int order = record_compare(&held, &wanted.items[next]);
            if (order == 0) {
                records->items[records->count++] = held;
            }
            i += order <= 0;
            next += order >= 0;
        }
    }
}

void table_keep_fitting(const Table *table, Span removed, Records *added) {
    Span rest = span_of(added);
    added->count = 0;
    while (rest.count > 0) {
        uint64_t key = rest.items->key;
        while (removed.count > 0 && removed.items->key < key) {
            take_cell(&removed, removed.items->key);
        }

        const Cell *cell = table_cell(table, key);
        uint32_t room =
            REED_LAYER_CELL_LIMIT - (cell ? cell->count : 0) + take_cell(&removed, key).count;
        Span wanted = take_cell(&rest, key);
        uint32_t count = REED_MIN(wanted.count, room);
        memmove(added->items + added->count, wanted.items, count * sizeof(Record));
        added->count += count;
    }
}

static Table *own(Table *table) {
    if (atomic_load(&table->users) == 1) {
        return table;
    }

    Entries entries = {0};
    REED_ARRAY_APPEND(&entries, table->entries.items, table->entries.count);
    REED_ARRAY_EACH(entry, &entries) {
        atomic_fetch_add(&entry->cell->users, 1);
    }
    table_release(table);
    return table_create(entries);
}

static void copy_entries(Entries *to, const Entries *from, uint32_t begin, uint32_t end) {
    if (end > begin) {
        REED_ARRAY_APPEND(to, from->items + begin, end - begin);
    }
}

Table *table_edit(Table *table, Span removed, Span added) {
    if (removed.count == 0 && added.count == 0) {
        return table;
    }
    table = own(table);
    table->count += added.count - removed.count;

    Entries entries = {0};
    REED_ARRAY_RESERVE(&entries, table->entries.count + 1);
    uint32_t next = 0;
    while (removed.count > 0 || added.count > 0) {
        uint64_t key = REED_MIN(removed.count > 0 ? removed.items->key : UINT64_MAX,
                                added.count > 0 ? added.items->key : UINT64_MAX);
        uint32_t index = seek(table, key);
        Cell *old = (Cell *)table_cell(table, key);
        copy_entries(&entries, &table->entries, next, index);
        next = index + (old != NULL);

        Cell *cell = cell_edit(key, old, take_cell(&removed, key), take_cell(&added, key));
        if (cell) {
            REED_ARRAY_PUSH(&entries, (Entry){key, cell});
            table->largest_scale = REED_MAX(table->largest_scale, cell->largest_scale);
        }
        table->hash += (cell ? cell->hash : 0) - (old ? old->hash : 0);
        cell_release(old);
    }

    copy_entries(&entries, &table->entries, next, table->entries.count);
    REED_ARRAY_FREE(&table->entries);
    table->entries = entries;
    return table;
}
