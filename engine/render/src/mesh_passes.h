/// What the passes that rasterise meshes share.
#pragma once

#include "mesh_pipelines.h"
#include "sight.h"

typedef struct MeshPasses {
    ReedGpu *gpu;
    const Objects *objects;
    MeshPipelines pipelines;
} MeshPasses;

void mesh_passes_create(MeshPasses *passes, const Objects *objects,
                        const ReedRenderLayouts *layouts);

/// In a pass of either kind, binds what mesh.wgsl declares.
void mesh_passes_bind_objects(const MeshPasses *passes);

/// Begins a pass, and binds all but a material. `instances` holds the index of each one's object.
void mesh_passes_begin(const MeshPasses *passes, const ReedRasterPass *pass, ReedBindings view,
                       ReedBuffer instances);

/// The engine's own pipeline for a run. `style` is as below.
ReedPipeline mesh_passes_pipeline(MeshPasses *passes, const DrawRun *run, MeshStyle style);
/// Sets the run's pipeline and material. `style` gives its purpose and which faces it culls.
void mesh_passes_set_style(MeshPasses *passes, const DrawRun *run, MeshStyle style);

/// The same, only if its material has a pipeline of its own for that, which has compiled.
bool mesh_passes_set_own_style(MeshPasses *passes, const DrawRun *run, MeshStyle style);

/// Within a pass: draws all of one list that is not blended.
void mesh_passes_draw_opaque(MeshPasses *passes, const Sight *sight, uint32_t list,
                             MeshStyle style);

/// Within a pass: draws the shadows of `count` lists from `first` on, each in the view of its
/// number.
void mesh_passes_draw_shadows(MeshPasses *passes, const Sight *sight, const ReedRenderView *views,
                              uint32_t first, uint32_t count);

/// A whole pass, of the camera's blended meshes from far to near.
void mesh_passes_draw_blended(MeshPasses *passes, const ReedRenderFrame *frame,
                              const ReedRasterPass *pass);
