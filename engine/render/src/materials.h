/// Materials and their textures on the GPU. Equal ones are shared, whichever models they come
/// from, so that their meshes draw together.
#pragma once

#include "extensions.h"
#include "textures.h"

/// The maps that material.wgsl declares.
#define PLAIN_MAP_COUNT REED_MAP_FIRST_LOBE

typedef struct Material {
    ReedBindings bindings;
    ReedAlphaMode alpha_mode; ///< As it is drawn: one that transmits light is blended.
    bool two_sided, mapped, bumped;
    uint32_t serial;  ///< Orders materials the same way in every run.
    Program *program; ///< Null unless it has a shader or further lobes.

    uint64_t key;
    uint32_t users;
    ReedMaterialData data;
    ReedVec4 values[REED_SHADER_VALUE_LIMIT];
    ReedBuffer uniforms, extension;
    ReedTexture maps[REED_MAP_COUNT];
    ReedSampler lobe_sampler;

    /// Where a shader alone was laid over a material: those two, whose maps it borrows.
    struct Material *parents[2];
} Material;

typedef struct Materials {
    ReedGpu *gpu;
    ReedLayout layout;
    ReedTexture blank; ///< Bound where a material has no map.
    uint16_t anisotropy;
    Textures textures;
    Extensions extensions;
    ReedMap materials;
    ReedMap by_id; ///< Those that were sent apart from any model.
    uint32_t last_serial;
} Materials;

void materials_create(Materials *materials, ReedGpu *gpu, uint32_t anisotropy);
void materials_set_anisotropy(Materials *materials, uint32_t anisotropy);

/// Every material that was acquired must have been released.
void materials_destroy(Materials *materials);

/// The textures that `data` names come from `model`.
Material *material_acquire(Materials *materials, ReedMaterialData data, const ReedModelData *model);
Material *material_acquire_file(Materials *materials, const ReedCookedMaterial *file);

/// What a mesh is drawn with, whose `own` material is replaced or changed by that of a file.
Material *material_acquire_over(Materials *materials, Material *own, Material *file);
void material_release(Materials *materials, Material *material);

void materials_add(Materials *materials, const ReedMaterialUpload *upload);
void materials_remove(Materials *materials, uint32_t id);

/// Asserts that there is such a material.
Material *materials_find(const Materials *materials, uint32_t id);

static inline bool material_has(const Material *material, uint32_t program_features) {
    return material->program && (material->program->features & program_features);
}

/// The most metres by which its shader moves a vertex.
static inline float material_reach(const Material *material) {
    return material->program ? material->program->shader.reach : 0;
}

static inline bool material_may_glow(const Material *material) {
    return reed_vec3_length(material->data.emissive) > 0 ||
           (material->program && (material->program->shader.traits & REED_SHADER_GLOWS));
}
