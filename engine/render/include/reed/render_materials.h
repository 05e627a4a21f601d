/// Materials, for passes that draw geometry of their own with them.
#pragma once

#include <reed/material.h>
#include <reed/render_pass.h>

/// Where material.wgsl has its bindings, and where a shader and further lobes have theirs.
#define REED_MATERIAL_GROUP 2
#define REED_EXTENSION_GROUP 3

/// A material on the GPU, which equal ones share, those of meshes too. It is `data`, whose textures
/// come from `model`, as a material `file` replaces or changes it; that may be null. Release it
/// before the pass is destroyed.
REED_API ReedRenderMaterial *reed_render_material_acquire(ReedRenderMaterials *materials,
                                                          const ReedMaterialData *data,
                                                          const ReedModelData *model,
                                                          const ReedCookedMaterial *file);
REED_API void reed_render_material_release(ReedRenderMaterials *materials,
                                           ReedRenderMaterial *material);

typedef struct ReedMaterialTraits {
    bool is_mapped, is_bumped; ///< What it needs of MAPPED and BUMPED in material.wgsl.
    bool is_two_sided, uses_alpha;
    bool has_shader;
    bool moves_vertices; ///< So passes that draw depth alone need it too.
    bool is_lobed;       ///< The G-buffer cannot hold all of it.
    bool transmits; ///< It is drawn after "refracted", between calls of reed_render_show_through.
    float reach;    ///< The most metres by which it moves a vertex.
} ReedMaterialTraits;

/// What a pass needs to choose a pipeline for it.
REED_API ReedMaterialTraits reed_render_material_traits(const ReedRenderMaterial *material);

/// A pipeline whose shader includes material.wgsl, or for compute, calls.wgsl.
typedef struct ReedMaterialPipeline {
    /// These two are as reed_shader_load takes them. Each table has one address for good.
    const ReedEmbeddedFile *files;
    const char *name;

    /// One of these, with groups up to REED_MATERIAL_GROUP. Its `shader` is not read.
    const ReedRasterDesc *raster;
    const ReedComputeDesc *compute;

    /// Bytes that tell it from the others that are made from this file.
    const void *key;
    size_t key_size;
} ReedMaterialPipeline;

/// Within a pass: binds the material as REED_MATERIAL_GROUP, for a pipeline that the pass made
/// itself.
REED_API void reed_render_material_bind(ReedRenderMaterials *materials,
                                        const ReedRenderMaterial *material);

/// Within a pass: sets the material's own version of a pipeline, and binds the material. False,
/// with nothing done, unless it has a shader or further lobes, and that version has compiled.
/// Until it has, each call counts in reed_gpu_drop_count.
REED_API bool reed_render_material_use(ReedRenderMaterials *materials,
                                       const ReedRenderMaterial *material,
                                       const ReedMaterialPipeline *pipeline);

/// Lets the materials that transmit light show this frame's opaque scene, until it is called with a
/// null `frame`. At other times they show the sky.
REED_API void reed_render_show_through(ReedRenderMaterials *materials,
                                       const ReedRenderFrame *frame);

/// What with_appearance in material.wgsl takes.
typedef struct ReedAppearanceWords {
    uint32_t flash, values;
} ReedAppearanceWords;

/// For the id of a ReedAppearanceChange, which need not have been sent.
REED_API ReedAppearanceWords reed_render_appearance(const ReedRenderMaterials *materials,
                                                    uint32_t id);

/// Changes with the values that it gives to shaders, and is zero when it gives none.
REED_API uint64_t reed_render_appearance_hash(const ReedRenderMaterials *materials, uint32_t id);

/// Compiles a user's shader as a material would use it, and waits. The error has the user's file.
REED_API bool reed_renderer_check_shader(ReedRenderer *renderer, const ReedShaderData *shader,
                                         ReedError *error);
