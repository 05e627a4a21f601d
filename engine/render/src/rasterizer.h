/// Rasterising in compute shaders, for GPUs that are far better at those. It takes the runs with
/// standard materials from a camera's lists, and the hardware draws the rest into the same targets.
/// rasterizer.wgsl tells how.
#pragma once

#include "draw_list.h"

typedef enum RasterStep {
    RASTER_NUMBER,
    RASTER_OPAQUE_TRIANGLES,
    RASTER_OPAQUE_TILES,
    RASTER_CUTOUT_TRIANGLES,
    RASTER_CUTOUT_TILES,
    RASTER_PACK_ATLAS,
    RASTER_FILL_GBUFFER,
    RASTER_STEP_COUNT,
} RasterStep;

/// As rasterizer.wgsl declares it, spaced so that all jobs can share a buffer.
typedef struct GpuRasterJob {
    uint32_t first_draw, draw_count, first_list, list_step, leaves_numbers, queue;
    char padding[REED_OFFSET_ALIGNMENT - 6 * sizeof(uint32_t)];
} GpuRasterJob;

/// Zeroed, it is ready. All on the GPU is made when it is first needed.
typedef struct Rasterizer {
    ReedLayout layout, merge_layout;
    ReedPipeline steps[RASTER_STEP_COUNT], merge;
    ReedTexture no_depth, no_gbuffer; ///< Bound by the steps that use neither.

    /// What the draw list comes to.
    uint32_t revision;
    ReedBuffer traits;
    DrawRuns drawn;  ///< All that is opaque as one run, and then each run that tests alpha.
    DrawRuns shaded; ///< One for each stretch of draws with the same material.

    /// For the camera that is being drawn.
    ReedBinding resources[REED_SLOT_LIMIT];
    REED_ARRAY(GpuRasterJob) jobs;
    uint32_t next_job;
} Rasterizer;
