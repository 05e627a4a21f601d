/// A layer's cells on the GPU. They lie in pages, because a shader can bind only so much.
#pragma once

#include "../store/cells.h"

#include <reed/gpu_pipeline.h>
#include <reed/ranges.h>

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
} Berth;

typedef REED_ARRAY(Berth) Berths;

/// Zeroed but for `gpu`, it is empty and ready.
typedef struct Pages {
    ReedGpu *gpu;
    REED_ARRAY(Page *) list;
    Table *table;  ///< What they hold.
    Berths berths; ///< For each of its entries.
    bool wants_customs;
} Pages;

/// Uploads the cells of `table` that the pages lack, and drops the others. Returns the bytes sent.
uint64_t pages_update(Pages *pages, Table *table, bool wants_customs);

uint64_t pages_size(const Pages *pages);

/// Leaves them empty and ready.
void pages_clear(Pages *pages);
