/// The compute pass that decides what each view draws, and at which level of detail.
#pragma once

#include "draw_list.h"
#include "views.h"

#include <reed/renderer.h>

typedef struct Culling {
    ReedGpu *gpu;
    DrawList list;
    uint32_t view_count;

    /// Each view's draws, in the order of `list`, and then those of the blended objects.
    ReedBuffer draws;

    /// The object that each instance of a draw shows; for blended draws, `blended` says.
    ReedBuffer visible, blended;

    ReedBuffer uniforms, batches, templates, verdicts, counters;
    ReedLayout layout;
    ReedBindings bindings;
    ReedPipeline classify, allocate, scatter, order_blended;
} Culling;

void culling_create(Culling *culling, ReedGpu *gpu);
void culling_destroy(Culling *culling);

/// Uploads what the pass needs. `objects_grew` says that the objects' buffer was replaced.
void culling_prepare(Culling *culling, Objects *objects, bool objects_grew, const Views *views,
                     const ReedRenderSettings *settings);
void culling_run(Culling *culling, const Objects *objects);

/// Where a view's draws start; with `view_count`, where the blended ones do.
static inline uint32_t culling_first_draw(const Culling *culling, uint32_t view) {
    return view * culling->list.templates.count;
}

ReedRenderStatistics culling_read_statistics(const Culling *culling);
