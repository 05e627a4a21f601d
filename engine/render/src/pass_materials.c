// Materials, as the passes of other modules see them.
#include "materials.h"

static Material *acquire(Materials *materials, const ReedMaterialData *data,
                         const ReedModelData *model, const ReedCookedMaterial *file) {
    if (!file) {
        return material_acquire(materials, *data, model);
    }
    Material *given = material_acquire_file(materials, file);
    if (!(file->data.flags & REED_MATERIAL_SHADER_ONLY)) {
        return given;
    }

    Material *own = material_acquire(materials, *data, model);
    Material *both = material_acquire_over(materials, own, given);
    material_release(materials, own);
    material_release(materials, given);
    return both;
}

ReedRenderMaterial *reed_render_material_acquire(ReedRenderMaterials *materials,
                                                 const ReedMaterialData *data,
                                                 const ReedModelData *model,
                                                 const ReedCookedMaterial *file) {
    // It is shared, and so must not go with the pass that happened to ask first.
    const void *owner = reed_gpu_set_owner(materials->gpu, NULL);
    Material *material = acquire(materials, data, model, file);
    reed_gpu_set_owner(materials->gpu, owner);
    materials->extensions.lent_transmitters += material_has(material, PROGRAM_TRANSMITS);
    return material;
}

void reed_render_material_release(ReedRenderMaterials *materials, ReedRenderMaterial *material) {
    materials->extensions.lent_transmitters -= material_has(material, PROGRAM_TRANSMITS);
    material_release(materials, material);
}

ReedMaterialTraits reed_render_material_traits(const ReedRenderMaterial *material) {
    const Program *program = material->program;
    return (ReedMaterialTraits){
        .is_mapped = material->mapped,
        .is_bumped = material->bumped,
        .is_two_sided = material->two_sided,
        .uses_alpha = material->data.alpha_mode != REED_ALPHA_OPAQUE,
        .has_shader = program && program->shader.file_count > 0,
        .moves_vertices = program_moves_vertices(program),
        .is_lobed = material_has(material, PROGRAM_LOBED),
        .transmits = material_has(material, PROGRAM_TRANSMITS),
        .reach = material_reach(material),
    };
}

void reed_render_material_bind(ReedRenderMaterials *materials, const ReedRenderMaterial *material) {
    reed_pass_set_bindings(materials->gpu, REED_MATERIAL_GROUP, material->bindings);
}

ReedAppearanceWords reed_render_appearance(const ReedRenderMaterials *materials, uint32_t id) {
    return appearances_find(&materials->extensions.appearances, id);
}

uint64_t reed_render_appearance_hash(const ReedRenderMaterials *materials, uint32_t id) {
    return appearances_hash_values(&materials->extensions.appearances, id);
}

ReedTexture reed_render_texture_acquire(ReedRenderMaterials *materials,
                                        const ReedTextureData *data) {
    const void *owner = reed_gpu_set_owner(materials->gpu, NULL);
    ReedTexture texture = texture_acquire(&materials->textures, data);
    reed_gpu_set_owner(materials->gpu, owner);
    return texture;
}

void reed_render_texture_release(ReedRenderMaterials *materials, uint64_t key) {
    texture_release(&materials->textures, key);
}
