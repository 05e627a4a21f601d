/// What a layer is made of. A cell never changes once it is sealed: an edit makes a new one. So
/// layers share cells, a copy costs nothing, and comparing pointers tells what an edit touched.
#pragma once

#include "packing.h"

#include <stdatomic.h>

typedef struct Cell {
    atomic_uint users;
    uint32_t count;
    uint64_t key, hash;
    Steps low, high;        ///< The least and greatest offsets.
    uint32_t largest_scale; ///< As Packed has it.
    ReedVec3 *customs;      ///< Null when all are zero.
    Packed items[];
} Cell;

typedef struct Entry {
    uint64_t key;
    Cell *cell;
} Entry;

typedef REED_ARRAY(Entry) Entries;

/// It changes only while it has one user.
typedef struct Table {
    atomic_uint users;
    Entries entries; ///< By key. No cell is empty.
    uint32_t count;
    uint32_t largest_scale; ///< At least that of any cell.
    uint64_t hash;
} Table;

struct ReedLayer {
    ReedLayerSettings settings; ///< Set by reed_layer_configure alone.
    uint64_t settings_hash;
    Table *table;
};

/// The caller fills its items, in order, and then seals it.
Cell *cell_create(uint64_t key, uint32_t count, bool has_customs);
void cell_seal(Cell *cell);

/// Accepts null.
void cell_release(Cell *cell);

static inline Record cell_record(const Cell *cell, uint32_t index) {
    Packed packed = cell->items[index];
    return (Record){cell->key, rank_of(packed.place, rank_seed(cell->key)), packed,
                    cell->customs ? cell->customs[index] : (ReedVec3){0}};
}

static inline ReedBounds cell_bounds(const Cell *cell) {
    Steps place = key_cell(cell->key);
    return (ReedBounds){steps_position(place, cell->low), steps_position(place, cell->high)};
}

/// Sorted records that belong to someone else.
typedef struct Span {
    const Record *items;
    uint32_t count;
} Span;

static inline Span span_of(const Records *records) {
    return (Span){records->items, records->count};
}

/// A new cell: `old`, which may be null, without `removed`, all of which it has, and with `added`.
/// Null when that leaves nothing.
Cell *cell_edit(uint64_t key, const Cell *old, Span removed, Span added);

/// Takes over the entries, which are in order, and their cells.
Table *table_create(Entries entries);
Table *table_share(Table *table);

/// Accepts null.
void table_release(Table *table);

/// Null when it has no such cell.
const Cell *table_cell(const Table *table, uint64_t key);

/// Visits, in order, at least every cell that has a position in `region`.
void table_visit(const Table *table, ReedBounds region, void (*visit)(void *user, const Cell *cell),
                 void *user);

/// Keeps those of the sorted records that the table has, each as often as it has it.
void table_keep_present(const Table *table, Records *records);

/// Keeps those of the sorted records `added` that their cells have room for once `removed` are
/// gone.
void table_keep_fitting(const Table *table, Span removed, Records *added);

/// Takes over `table`, and gives it as cell_edit would leave it.
Table *table_edit(Table *table, Span removed, Span added);
