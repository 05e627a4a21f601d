// Materials, as the passes of other modules see them.
#include "materials.h"

ReedRenderMaterial *reed_render_material_acquire(ReedRenderMaterials *materials,
                                                 const ReedMaterialData *data,
                                                 const ReedModelData *model) {
    // It is shared, and so must not go with the pass that happened to ask first.
    const void *owner = reed_gpu_set_owner(materials->gpu, NULL);
    Material *material = material_acquire(materials, *data, model);
    reed_gpu_set_owner(materials->gpu, owner);
    return material;
}

void reed_render_material_release(ReedRenderMaterials *materials, ReedRenderMaterial *material) {
    material_release(materials, material);
}

ReedBindings reed_render_material_bindings(const ReedRenderMaterial *material) {
    return material->bindings;
}
