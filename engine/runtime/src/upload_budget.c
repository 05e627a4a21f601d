#include "upload_budget.h"

bool upload_fits(ReedRenderChanges *changes, size_t *sent, ReedUploadAhead upload) {
    size_t size = upload.model.data ? reed_model_upload_size(upload.model.data) : 0;
    for (uint32_t i = 0; i < upload.texture_count; i++) {
        size += upload.textures[i] ? reed_texture_size(upload.textures[i]) : 0;
    }

    *sent += reed_upload_budget_take(&changes->budget, size - REED_MIN(*sent, size));
    if (*sent >= size) {
        *sent = 0;
        return true;
    }

    if (*sent > 0) {
        upload.size = *sent;
        upload.textures = reed_arena_copy(&changes->arena, upload.textures,
                                          upload.texture_count * sizeof(ReedTextureData *));
        REED_ARRAY_PUSH(&changes->ahead, upload);
    }
    return false;
}
