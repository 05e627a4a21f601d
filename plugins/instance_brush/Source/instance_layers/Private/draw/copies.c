// Keeps the GPU's copy of each layer in step with the game's, within the budget for uploads.
#include "pass.h"

static void free_copy(Pass *pass, GpuCopy *copy) {
    pages_clear(&copy->pages);
    shape_destroy(&copy->shape, pass->gpu, pass->pipelines.layouts.materials);
    shape_destroy(&copy->coming, pass->gpu, pass->pipelines.layouts.materials);
}

static GpuCopy *find_copy(Pass *pass, uint64_t serial) {
    REED_ARRAY_EACH(copy, &pass->layers) {
        if (copy->shown.serial == serial) {
            return copy;
        }
    }
    REED_ARRAY_PUSH(&pass->layers, (GpuCopy){.pages = {pass->gpu}});
    return &pass->layers.items[pass->layers.count - 1];
}

/// False while its model is loading or being uploaded, when the layer keeps the look that it has.
static bool take_look(Pass *pass, GpuCopy *copy, const Look *look, ReedUploadBudget *budget) {
    ReedRenderMaterials *materials = pass->pipelines.layouts.materials;
    if (!look->model || look->serial == copy->shown.look.serial) {
        return look->model != NULL;
    }

    if (look->serial != copy->coming_look) {
        Shape overtaken = copy->coming;
        copy->coming = shape_create(pass->gpu, materials, look);
        copy->coming_look = look->serial;
        shape_destroy(&overtaken, pass->gpu, materials);
    }
    if (!shape_upload(&copy->coming, pass->gpu, budget)) {
        return false;
    }

    shape_destroy(&copy->shape, pass->gpu, materials);
    copy->shape = copy->coming;
    copy->coming = (Shape){0};
    return true;
}

static void update_copy(Pass *pass, const ShownLayer *shown, ReedVec3 eye) {
    ReedUploadBudget *budget = reed_renderer_upload_budget(pass->pipelines.layouts.renderer);
    GpuCopy *copy = find_copy(pass, shown->serial);
    Look look = take_look(pass, copy, &shown->look, budget) ? shown->look : copy->shown.look;

    copy->earlier_place = copy->shown.serial == shown->serial ? copy->shown.place : shown->place;
    copy->shown = *shown;
    copy->shown.look = look;
    copy->is_listed = true;

    // Until it has a look, it is not known whether custom values are wanted.
    if (look.serial != 0) {
        ReedAffine to_layer;
        eye =
            reed_affine_invert(&shown->place, &to_layer) ? reed_affine_point(&to_layer, eye) : eye;
        pass->uploaded +=
            pages_update(&copy->pages, shown->layer.table, copy->shape.has_shader, eye, budget);
    }
}

void copies_update(Pass *pass, const LayerChanges *changes) {
    for (uint32_t i = 0; i < changes->layer_count; i++) {
        update_copy(pass, &changes->layers[i], changes->eye);
    }

    for (uint32_t i = pass->layers.count; i-- > 0;) {
        GpuCopy *copy = &pass->layers.items[i];
        if (copy->is_listed) {
            copy->is_listed = false;
        } else {
            free_copy(pass, copy);
            REED_ARRAY_REMOVE_SWAP(&pass->layers, i);
        }
    }
}

void copies_free(Pass *pass) {
    REED_ARRAY_EACH(copy, &pass->layers) {
        free_copy(pass, copy);
    }
    REED_ARRAY_FREE(&pass->layers);
}
