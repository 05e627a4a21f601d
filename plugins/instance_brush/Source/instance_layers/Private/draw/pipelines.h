/// The pipelines that layers use. Each is compiled when the first layer that needs it arrives, so a
/// game with no layer compiles none. They last as long as the renderer.
#pragma once

#include "shape.h"

#include <reed/map.h>

typedef enum Purpose {
    PURPOSE_SHADOW,
    PURPOSE_DEPTH, ///< The forward pipeline's prepass.
    PURPOSE_GBUFFER,
    PURPOSE_SHADED,
    PURPOSE_MULTISAMPLED,
    PURPOSE_COUNT,
} Purpose;

/// Culls instances, and runs a layer's shader on them.
typedef struct Culler {
    ReedPipeline pipeline;
    ReedName path;
    uint32_t own_lines; ///< Of the user's, at the start of the source.
    bool has_reported;
} Culler;

typedef struct Pipelines {
    ReedGpu *gpu;
    ReedRenderLayouts layouts;
    ReedLayout culling_layout, drawn_layout;
    ReedShader draw_shader, shaded_shader;

    ReedPipeline select_cells, make_room, write_draws;
    ReedPipeline flecks[PURPOSE_COUNT], meshes[PURPOSE_COUNT][FINISH_COUNT][2][2][2];

    REED_ARRAY(Culler) cullers;
    ReedMap culler_by_source; ///< From a hash to an index, plus one.
} Pipelines;

/// Compiles those that every layer uses, unless it has. `gpu` and `layouts` must be set.
void pipelines_start(Pipelines *pipelines);
void pipelines_free(Pipelines *pipelines);

ReedPipeline pipelines_mesh(Pipelines *pipelines, Purpose purpose, Style style, bool is_painted);
ReedPipeline pipelines_fleck(Pipelines *pipelines, Purpose purpose);

/// Forgets those that shade, if they were compiled for other features of light.
void pipelines_follow_light(Pipelines *pipelines, uint32_t features);

/// The index of the culler for the look's shader.
uint32_t pipelines_add_culler(Pipelines *pipelines, const Look *look);

/// Null while any step of culling is being compiled. An error in the shader is logged once, and
/// gives the pipeline of a look with none.
ReedPipeline pipelines_culler(Pipelines *pipelines, uint32_t index);
