/// A layer's cells on the GPU. They lie in pages, because a shader can bind only so much.
#pragma once

#include "../store/cells.h"

#include <reed/gpu_pipeline.h>
#include <reed/ranges.h>
#include <reed/render_changes.h>

/// The bytes of a Drawn in drawn.wgsl.
#define DRAWN_SIZE 64

typedef struct Page {
    ReedBuffer instances, customs, cells;
    ReedRanges ranges, slots; ///< Of instances, and of cells.
    uint32_t capacity, count; ///< In instances.
    bool has_customs;

    ReedBuffer uniforms; ///< For the pass.
} Page;

typedef struct Berth {
    Page *page;
    uint32_t slot, first;
    uint32_t sent; ///< How many of its cell's instances are there yet.
} Berth;

typedef REED_ARRAY(Berth) Berths;

/// A cell that has not all been sent.
typedef struct Awaited {
    uint32_t entry;
    float distance;
} Awaited;

/// Zeroed but for `gpu`, it is empty and ready.
typedef struct Pages {
    ReedGpu *gpu;
    REED_ARRAY(Page *) list;
    Table *table;  ///< What they hold.
    Berths berths; ///< For each of its entries.
    bool wants_customs;

    REED_ARRAY(Awaited) queue;
    size_t missing; ///< The bytes of those.
    bool is_sorted; ///< The queue ends with the cell that is nearest to `eye`.
    ReedVec3 eye;
} Pages;

/// Drops the cells that `table` lacks, and uploads as much of its own as the budget allows, from
/// `eye` outwards, which is in the layer's space. A cell that replaces one that shows is never put
/// off. Returns the bytes sent.
uint64_t pages_update(Pages *pages, Table *table, bool wants_customs, ReedVec3 eye,
                      ReedUploadBudget *budget);

uint64_t pages_size(const Pages *pages);

/// Leaves them empty and ready.
void pages_clear(Pages *pages);
