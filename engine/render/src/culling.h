/// The compute passes that decide what each view draws, and at which level of detail. cull.wgsl
/// describes their two rounds.
#pragma once

#include "draw_list.h"
#include "targets.h"
#include "views.h"

#include <reed/renderer.h>

/// A list of draws belongs to the view of that number, or else is one of these.
enum {
    LATE_LIST = VIEW_LIMIT,
    BLENDED_LIST
};

typedef struct Round {
    ReedPipeline classify, allocate, scatter;
} Round;

typedef struct Culling {
    ReedGpu *gpu;
    DrawList list;
    uint32_t view_count;

    /// Every list of draws: each in the order of `list`, but the last, which is of blended objects.
    ReedBuffer draws;

    /// The object that each instance of a draw shows; for blended draws, `blended` says.
    ReedBuffer visible, blended;

    ReedBuffer uniforms, batches, templates, verdicts, counters, pyramid;
    ReedLayout layout, pyramid_layout;
    ReedBindings bindings, pyramid_bindings;
    bool bindings_are_stale;
    Round early, late;
    ReedPipeline order_blended, build_pyramid;
} Culling;

void culling_create(Culling *culling, ReedGpu *gpu);
void culling_destroy(Culling *culling);
void culling_set_targets(Culling *culling, const Targets *targets);

/// Uploads what the pass needs. `objects_grew` says that Models.growth has changed.
void culling_prepare(Culling *culling, Objects *objects, bool objects_grew, const Views *views,
                     const ReedRenderSettings *settings);

/// The second needs the depth that the first's camera list leaves.
void culling_run_early(Culling *culling, const Objects *objects);
void culling_run_late(Culling *culling, const Objects *objects, const Targets *targets);

static inline uint32_t culling_first_draw(const Culling *culling, uint32_t list) {
    return list * culling->list.templates.count;
}

ReedRenderStatistics culling_read_statistics(const Culling *culling);
