/// Draws the small quads of a dense run in a compute shader, since a rasteriser is slow at very
/// many quads of a few pixels. The run's large quads are left for indirect draws.
#pragma once

#include "streams.h"

/// As splat.wgsl has it. One indirect draw covers this many quads, if any of them is large.
enum {
    QUADS_PER_CHUNK = 1024
};

typedef struct Splats {
    ReedGpu *gpu;
    ReedBuffer runs, sums, draws;
    ReedLayout splat_layout, merge_layout, store_layout;
    ReedPipeline splat, merge, store;
} Splats;

/// In the pass's `create`, so that all of it goes with the pass.
void splats_create(Splats *splats, ReedGpu *gpu, ReedLayout view, ReedLayout picture);

/// Whether the device can hold the sums for a picture of this size.
bool splats_fit(const Splats *splats, const ReedRenderFrame *frame);

/// For each camera, outside any pass.
void splats_prepare(Splats *splats, const Plan *plan, const ReedRenderFrame *frame);

/// Records a pass that blends the run's small quads into the lit picture.
void splats_run(const Splats *splats, const QuadRun *run, ReedBuffer edges,
                const ReedRenderFrame *frame);

/// Within a raster pass that is set up for quads: draws what splats_run left.
void splats_draw_rest(const Splats *splats, const QuadRun *run);
