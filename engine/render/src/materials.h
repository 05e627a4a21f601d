/// Materials and their textures on the GPU. Equal ones are shared, whichever models they come
/// from, so that their meshes draw together.
#pragma once

#include "textures.h"

#include <reed/gpu_pipeline.h>
#include <reed/map.h>
#include <reed/model.h>
#include <reed/render_pass.h>

typedef struct Material {
    ReedBindings bindings;
    ReedAlphaMode alpha_mode;
    bool two_sided, mapped, bumped;
    uint32_t serial; ///< Orders materials the same way in every run.

    uint64_t key;
    uint32_t users;
    ReedBuffer uniforms;
    uint64_t textures[REED_MAP_COUNT];
} Material;

typedef struct Materials {
    ReedGpu *gpu;
    ReedLayout layout;
    ReedTexture blank; ///< Bound where a material has no map.
    uint16_t anisotropy;
    Textures textures;
    ReedMap materials;
    ReedMap by_id; ///< Those that were sent apart from any model.
    uint32_t last_serial;
} Materials;

void materials_create(Materials *materials, ReedGpu *gpu, uint32_t anisotropy);

/// Every material that was acquired must have been released.
void materials_destroy(Materials *materials);

/// The textures that `data` names come from `model`.
Material *material_acquire(Materials *materials, ReedMaterialData data, const ReedModelData *model);
void material_release(Materials *materials, Material *material);

void materials_add(Materials *materials, const ReedMaterialUpload *upload);
void materials_remove(Materials *materials, uint32_t id);

/// Asserts that there is such a material.
Material *materials_find(const Materials *materials, uint32_t id);
