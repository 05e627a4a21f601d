/// The pipelines that layers use. Each is compiled when the first layer that needs it arrives, so a
/// game with no layer compiles none. They last as long as the renderer.
#pragma once

#include "shape.h"

typedef enum Purpose {
    PURPOSE_SHADOW,
    PURPOSE_DEPTH,        ///< The forward pipeline's prepass.
    PURPOSE_MOVING_DEPTH, ///< The same, and "motion" beside it.
    PURPOSE_GBUFFER,
    PURPOSE_MOVING_GBUFFER,
    PURPOSE_SHADED,
    PURPOSE_MULTISAMPLED,
    PURPOSE_LOBES, ///< The deferred pipeline shades again what the G-buffer cannot hold.
    PURPOSE_GLASS, ///< What transmits light is drawn only here, over the opaque scene.
    PURPOSE_COUNT,
} Purpose;

static inline bool purpose_has_motion(Purpose purpose) {
    return purpose == PURPOSE_MOVING_DEPTH || purpose == PURPOSE_MOVING_GBUFFER;
}

/// For each finish: whether it cuts out, is two-sided, and is painted.
enum {
    MESH_VARIANT_COUNT = FINISH_COUNT << 3
};

typedef struct Pipelines {
    ReedGpu *gpu;
    ReedRenderLayouts layouts;
    ReedLayout culling_layout, drawn_layout, empty_layout;
    ReedShader draw_shader, shaded_shader;

    ReedPipeline select_cells, cull_instances, make_room, write_draws;
    ReedPipeline flecks[PURPOSE_COUNT], meshes[PURPOSE_COUNT][MESH_VARIANT_COUNT];
} Pipelines;

/// Compiles those that every layer uses. `gpu` and `layouts` must be set.
void pipelines_start(Pipelines *pipelines);

ReedPipeline pipelines_mesh(Pipelines *pipelines, Purpose purpose, Style style, bool is_painted);
ReedPipeline pipelines_fleck(Pipelines *pipelines, Purpose purpose);

/// Destroys those that shade, if they were compiled for other features of light.
void pipelines_follow_light(Pipelines *pipelines, uint32_t features);

/// Whether every step of culling has compiled.
bool pipelines_can_cull(const Pipelines *pipelines);

/// Within a pass, these set the pipeline that draws a part, and that which culls a shape's
/// instances and shades its flecks. While a material's own compiles, the plain one stands in.
void pipelines_set_part(Pipelines *pipelines, Purpose purpose, const ShapePart *part,
                        bool is_painted);
void pipelines_set_culler(const Pipelines *pipelines, const Shape *shape);
