/// The pipelines that layers use. Each is compiled when the first layer that needs it arrives, so a
/// game with no layer compiles none. They last as long as the renderer.
#pragma once

#include "shape.h"

#include <reed/map.h>

typedef struct Pipelines {
    ReedGpu *gpu;
    ReedRenderLayouts layouts;
    ReedLayout culling_layout, drawn_layout;
    ReedShader draw_shader;

    ReedPipeline select_cells, make_room, write_draws;
    ReedPipeline flecks, fleck_shadows;
    ReedPipeline meshes[FINISH_COUNT][2][2][2], shadows[2][2];

    REED_ARRAY(ReedPipeline) cullers;
    ReedMap culler_by_source; ///< From a hash to an index, plus one.
} Pipelines;

/// Compiles those that every layer uses, unless it has. `gpu` and `layouts` must be set.
void pipelines_start(Pipelines *pipelines);
void pipelines_free(Pipelines *pipelines);

ReedPipeline pipelines_mesh(Pipelines *pipelines, Style style, bool is_painted);
ReedPipeline pipelines_shadow(Pipelines *pipelines, Style style);

/// The one that culls instances and runs the look's shader. An error in that is logged once, and
/// gives the pipeline of a look with none.
ReedPipeline pipelines_culler(Pipelines *pipelines, const Look *look);
