#include "added_passes.h"

#include "materials.h"

void added_pass_destroy(const AddedPass *added, ReedGpu *gpu) {
    added->pass->destroy(added->state);
    reed_gpu_destroy_owned(gpu, added->owner);
    reed_free(added->owner);
}

void added_passes_free(AddedPasses *passes, ReedGpu *gpu) {
    REED_ARRAY_EACH(added, passes) {
        added_pass_destroy(added, gpu);
    }
    REED_ARRAY_FREE(passes);
}

void added_passes_apply(const AddedPasses *passes, const ReedRenderChanges *changes) {
    REED_ARRAY_EACH(message, &changes->passes) {
        REED_ARRAY_EACH(added, passes) {
            if (added->pass == message->pass) {
                added->pass->apply(added->state, message->data);
            }
        }
    }
}

void added_passes_draw(const AddedPasses *passes, ReedRenderStage stage, ReedRenderFrame frame) {
    REED_ARRAY_EACH(added, passes) {
        if (added->pass->stage == stage) {
            frame.has_new_targets = added->known_target.index != frame.picture.index ||
                                    added->known_target.generation != frame.picture.generation;
            added->known_target = frame.picture;
            added->pass->draw(added->state, &frame);
        }
    }
}

void added_passes_count(const AddedPasses *passes, ReedRenderStatistics *statistics) {
    REED_ARRAY_EACH(added, passes) {
        if (added->pass->count) {
            added->pass->count(added->state, statistics);
        }
    }
}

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
