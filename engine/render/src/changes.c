#include <reed/render_changes.h>

void *reed_changes_send(ReedRenderChanges *changes, const ReedRenderPass *pass, size_t size) {
    void *data = reed_arena_allocate(&changes->arena, size);
    REED_ARRAY_PUSH(&changes->passes, (ReedPassChanges){pass, data});
    return data;
}

size_t reed_upload_budget_take(ReedUploadBudget *budget, size_t size) {
    if (!budget->is_limited) {
        return size;
    }

    size_t limit = REED_UPLOAD_BUDGET + (size <= REED_SMALL_UPLOAD ? REED_UPLOAD_RESERVE : 0);
    size_t share = REED_MIN(size, limit - REED_MIN(budget->spent, limit));
    budget->spent += share;
    return share;
}

/// The maps hold, by key, one more than the bytes that have been sent.
bool reed_changes_keep_texture(ReedRenderChanges *changes, const ReedTextureData *texture) {
    if (texture->is_target) {
        return true;
    }

    size_t size = reed_texture_size(texture);
    uint64_t known = reed_map_get(&changes->kept_textures, texture->key);
    if (known != 0) {
        return known > size;
    }

    size_t sent = REED_MAX(reed_map_get(&changes->kept_before, texture->key), 1) - 1;
    sent += reed_upload_budget_take(&changes->budget, size - sent);
    reed_map_set(&changes->kept_textures, texture->key, sent + 1);

    const ReedTextureData **list = REED_ARENA_NEW(&changes->arena, const ReedTextureData *, 1);
    *list = texture;
    REED_ARRAY_PUSH(&changes->ahead, (ReedUploadAhead){.textures = list, 1, sent});
    return sent == size;
}

uint32_t reed_changes_add_pose(ReedRenderChanges *changes, uint32_t id,
                               const ReedModelData *model) {
    ReedPoseChange change = {id, changes->pose_nodes.count, model ? model->node_count : 0,
                             changes->pose_weights.count, model ? model->morph_count : 0};

    // One spare item each, so that a pose never points into a null array.
    REED_ARRAY_RESERVE(&changes->pose_nodes, (size_t)change.first_node + change.node_count + 1);
    REED_ARRAY_RESERVE(&changes->pose_weights,
                       (size_t)change.first_weight + change.weight_count + 1);
    changes->pose_nodes.count += change.node_count;
    changes->pose_weights.count += change.weight_count;

    REED_ARRAY_PUSH(&changes->poses, change);
    return changes->poses.count - 1;
}

static void pass_on_kept_textures(ReedRenderChanges *filled, ReedRenderChanges *next) {
    ReedMap spare = next->kept_before;
    next->kept_before = filled->kept_textures;
    if (spare.count > 0) {
        memset(spare.slots, 0, spare.capacity * sizeof *spare.slots);
        spare.count = 0;
    }
    filled->kept_textures = spare;
}

const ReedRenderChanges *reed_hand_over_swap(ReedHandOver *hand_over) {
    ReedRenderChanges *filled = reed_hand_over_changes(hand_over);
    hand_over->filling ^= 1;

    ReedRenderChanges *next = reed_hand_over_changes(hand_over);
    next->ahead.count = 0;
    next->added_models.count = 0;
    next->added_materials.count = 0;
    next->added_variants.count = 0;
    next->appearances.count = 0;
    next->decals.count = 0;
    next->instances.count = 0;
    next->moves.count = 0;
    next->poses.count = 0;
    next->pose_nodes.count = 0;
    next->pose_weights.count = 0;
    next->lights.count = 0;
    next->probes.count = 0;
    next->removed_models.count = 0;
    next->removed_materials.count = 0;
    next->panorama = NULL;
    next->panorama_changed = false;
    next->settings = NULL;
    next->extra_cameras.count = 0;
    next->passes.count = 0;
    next->budget = (ReedUploadBudget){0};
    pass_on_kept_textures(filled, next);
    reed_arena_reset(&next->arena);
    return filled;
}

void reed_hand_over_free(ReedHandOver *hand_over) {
    for (size_t i = 0; i < REED_COUNT(hand_over->lists); i++) {
        ReedRenderChanges *changes = &hand_over->lists[i];
        REED_ARRAY_FREE(&changes->ahead);
        REED_ARRAY_FREE(&changes->added_models);
        REED_ARRAY_FREE(&changes->added_materials);
        REED_ARRAY_FREE(&changes->added_variants);
        REED_ARRAY_FREE(&changes->appearances);
        REED_ARRAY_FREE(&changes->decals);
        REED_ARRAY_FREE(&changes->instances);
        REED_ARRAY_FREE(&changes->moves);
        REED_ARRAY_FREE(&changes->poses);
        REED_ARRAY_FREE(&changes->pose_nodes);
        REED_ARRAY_FREE(&changes->pose_weights);
        REED_ARRAY_FREE(&changes->lights);
        REED_ARRAY_FREE(&changes->probes);
        REED_ARRAY_FREE(&changes->removed_models);
        REED_ARRAY_FREE(&changes->removed_materials);
        REED_ARRAY_FREE(&changes->extra_cameras);
        REED_ARRAY_FREE(&changes->passes);
        reed_map_free(&changes->kept_textures);
        reed_map_free(&changes->kept_before);
        reed_arena_free(&changes->arena);
    }
}
