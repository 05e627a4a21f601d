#include <reed/render_changes.h>

void *reed_changes_send(ReedRenderChanges *changes, const ReedRenderPass *pass, size_t size) {
    void *data = reed_arena_allocate(&changes->arena, size);
    REED_ARRAY_PUSH(&changes->passes, (ReedPassChanges){pass, data});
    return data;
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

const ReedRenderChanges *reed_hand_over_swap(ReedHandOver *hand_over) {
    const ReedRenderChanges *filled = reed_hand_over_changes(hand_over);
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
        reed_arena_free(&changes->arena);
    }
}
