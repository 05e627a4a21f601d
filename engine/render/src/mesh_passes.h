/// The passes that rasterise meshes: shadows, the G-buffer, and blending over the lit picture.
#pragma once

#include "sight.h"
#include "targets.h"

typedef struct MeshPasses {
    ReedGpu *gpu;
    const Models *models;

    ReedBuffer view_uniforms;
    ReedBindings view_bindings[VIEW_LIMIT];
    ReedLayout view_layout, objects_layout, lighting_layout;
    ReedBindings objects_bindings;

    ReedTexture shadow_atlas; ///< The cascades, two by two, so that one pass draws them all.
    uint32_t shadow_size;

    /// By kind, whether mirrored, which faces are culled and whether deformed; only those that are
    /// used.
    ReedPipeline pipelines[DRAW_KIND_COUNT][2][REED_CULL_FRONT + 1][2];

    /// By whether they test alpha, which faces are culled and whether deformed.
    ReedPipeline shadow_pipelines[2][REED_CULL_FRONT + 1][2];
    bool can_deform; ///< Whether the pipelines for deformed meshes have been made.
} MeshPasses;

/// `lighting_layout` is that of the bindings which mesh_passes_draw_blended will get.
void mesh_passes_create(MeshPasses *passes, const Models *models, ReedLayout lighting_layout,
                        uint32_t shadow_size);

/// `objects_grew` says that Models.growth has changed.
void mesh_passes_prepare(MeshPasses *passes, const Objects *objects, bool objects_grew,
                         const Views *views);

/// What every mesh pipeline shares, as mesh.wgsl declares it.
ReedRasterDesc mesh_passes_describe(const MeshPasses *passes, ReedShader shader);

/// Begins a pass, and binds all but a material. `instances` holds the index of each one's object.
void mesh_passes_begin(const MeshPasses *passes, const ReedRasterPass *pass, ReedBindings view,
                       ReedBuffer instances);

void mesh_passes_draw_shadows(const MeshPasses *passes, const Sight *sight);

/// Draws list zero over nothing, or LATE_LIST over that.
void mesh_passes_draw_gbuffer(const MeshPasses *passes, const Sight *sight, const Targets *targets,
                              uint32_t list);
void mesh_passes_draw_blended(const MeshPasses *passes, const Sight *sight, const Targets *targets,
                              ReedBindings lighting);

/// Where a cascade is in the atlas.
static inline ReedRegion mesh_passes_cascade_region(const MeshPasses *passes, uint32_t cascade) {
    uint32_t size = passes->shadow_size;
    return (ReedRegion){cascade % 2 * size, cascade / 2 * size, size, size};
}
