/// The pipelines that draw meshes. Each is made when it is first asked for.
#pragma once

#include "draw_list.h"

typedef enum MeshPurpose {
    MESH_GBUFFER,
    MESH_DEPTH, ///< The forward pipeline's prepass.
    MESH_FORWARD,
    MESH_BLENDED,
    MESH_BLENDED_MOTION,
    MESH_SHADOW,
    MESH_PURPOSE_COUNT,
} MeshPurpose;

/// All that tells one pipeline from another. It is its own key, so it has no padding.
typedef struct MeshStyle {
    uint8_t purpose; ///< A MeshPurpose.
    uint8_t kind;    ///< A DrawKind.
    uint8_t cull;    ///< A ReedCull.
    bool is_shaped;  ///< The material's shader moves vertices.
    bool mirrored, deformed;
    bool is_multisampled;
    uint8_t light_features; ///< mesh_style_simplest fills it in.
} MeshStyle;

static inline bool mesh_style_is_depth_alone(MeshStyle style) {
    return style.purpose == MESH_SHADOW || style.purpose == MESH_DEPTH;
}

typedef struct MeshPipelines {
    ReedGpu *gpu;
    const ReedRenderLayouts *layouts;
    ReedLayout objects_layout;
    ReedLayout movers_layout; ///< The view, and what mover.wgsl declares.
    ReedShader shaders[MESH_PURPOSE_COUNT];
    ReedMap by_style;
} MeshPipelines;

enum {
    GROUP_VIEW,
    GROUP_OBJECTS,
    GROUP_MATERIAL
};

enum {
    SLOT_INSTANCES,
    SLOT_POSITIONS,
    SLOT_VERTICES
};

/// `layouts` outlives them.
void mesh_pipelines_create(MeshPipelines *pipelines, ReedGpu *gpu,
                           const ReedRenderLayouts *layouts);
void mesh_pipelines_free(MeshPipelines *pipelines);

/// What every mesh pipeline shares, as mesh.wgsl declares it.
ReedRasterDesc mesh_pipelines_base(const MeshPipelines *pipelines);

/// Styles that can share a pipeline become one.
MeshStyle mesh_style_simplest(const MeshPipelines *pipelines, MeshStyle style);

/// All but the shader, which is made from the file that mesh_shader_name gives.
ReedRasterDesc mesh_pipelines_describe(const MeshPipelines *pipelines, MeshStyle style);
const char *mesh_shader_name(MeshPurpose purpose);

ReedPipeline mesh_pipelines_get(MeshPipelines *pipelines, MeshStyle style);

/// Makes every pipeline with the purpose of `style`, so that none is missed during play. True once
/// they are all ready.
bool mesh_pipelines_warm(MeshPipelines *pipelines, MeshStyle style);
