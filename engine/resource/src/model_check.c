// Checks what a cache entry holds, so that whoever uses a model can trust its indices.
#include "cache.h"

static bool fits(uint32_t first, uint64_t count, uint32_t total) {
    return first <= total && count <= total - first;
}

static bool is_valid_deformer(const ReedModelData *model, const ReedMeshData *mesh,
                              ReedDeformer deformer) {
    if (!fits(deformer.first_influence, deformer.influence_count, model->influence_count) ||
        !fits(deformer.first_delta, deformer.delta_count, model->delta_count)) {
        return false;
    }

    bool valid = (deformer.influence_count > 0) == (mesh->joint_count > 0);
    for (uint32_t i = 0; i < deformer.influence_count; i++) {
        valid &= model->influences[deformer.first_influence + i].joint < mesh->joint_count;
    }
    for (uint32_t i = 0; i < deformer.delta_count; i++) {
        valid &= model->deltas[deformer.first_delta + i].target < mesh->target_count;
    }
    return valid;
}

static bool has_valid_deformers(const ReedModelData *model, const ReedMeshData *mesh) {
    bool valid = fits(mesh->first_deformer, mesh->vertex_count, model->deformer_count) &&
                 mesh->joint_count <= model->joint_count &&
                 mesh->target_count <= model->morph_count;
    for (uint32_t i = 0; valid && i < mesh->vertex_count; i++) {
        valid = is_valid_deformer(model, mesh, model->deformers[mesh->first_deformer + i]);
    }
    return valid;
}

static bool is_valid_mesh(const ReedModelData *model, const ReedMeshData *mesh) {
    bool valid = fits(mesh->first_vertex, mesh->vertex_count, model->vertex_count) &&
                 mesh->material < model->material_count &&
                 (uint32_t)mesh->topology < REED_TOPOLOGY_COUNT && mesh->level_count >= 1 &&
                 mesh->level_count <= REED_MESH_LEVEL_LIMIT &&
                 (!reed_mesh_deforms(mesh) || has_valid_deformers(model, mesh));

    for (uint32_t i = 0; valid && i < mesh->level_count; i++) {
        ReedMeshLevel level = mesh->levels[i];
        if (!fits(level.first_index, level.index_count, model->index_count)) {
            return false;
        }
        for (uint32_t j = 0; j < level.index_count; j++) {
            valid &= model->indices[level.first_index + j] < mesh->vertex_count;
        }
    }
    return valid;
}

static bool is_valid_material(const ReedModelData *model, const ReedMaterialData *material) {
    bool valid = material->name < model->string_size &&
                 (uint32_t)material->alpha_mode < REED_ALPHA_MODE_COUNT;
    for (int i = 0; i < REED_MAP_COUNT; i++) {
        const ReedMaterialMap *map = &material->maps[i];
        valid &= (uint32_t)map->wrap_u < REED_WRAP_COUNT && (uint32_t)map->wrap_v < REED_WRAP_COUNT;
    }
    return valid;
}

static bool is_valid_part(const ReedModelData *model, const ReedPartData *part) {
    if (part->mesh >= model->mesh_count || (uint32_t)part->motion >= REED_PART_MOTION_COUNT) {
        return false;
    }

    const ReedMeshData *mesh = &model->meshes[part->mesh];
    if (part->motion == REED_PART_STILL) {
        return !reed_mesh_deforms(mesh);
    }

    bool has_joints = part->motion == REED_PART_SKINNED
                          ? part->skin < model->skin_count && mesh->joint_count > 0 &&
                                mesh->joint_count <= model->skins[part->skin].joint_count
                          : mesh->joint_count == 0;
    return has_joints && part->node < model->node_count &&
           fits(part->first_morph, mesh->target_count, model->morph_count);
}

static bool has_valid_hierarchy(const ReedModelData *model) {
    bool valid = true;
    for (uint32_t i = 0; i < model->node_count; i++) {
        const ReedNodeData *node = &model->nodes[i];
        valid &=
            node->name < model->string_size && (node->parent < i || node->parent == REED_NO_NODE);
    }
    for (uint32_t i = 0; i < model->morph_count; i++) {
        valid &=
            model->morphs[i].name < model->string_size && model->morphs[i].node < model->node_count;
    }
    for (uint32_t i = 0; i < model->skin_count; i++) {
        valid &= fits(model->skins[i].first_joint, model->skins[i].joint_count, model->joint_count);
    }
    for (uint32_t i = 0; i < model->joint_count; i++) {
        valid &= model->joints[i].node < model->node_count;
    }
    return valid;
}

static bool is_valid_channel(const ReedModelData *model, const ReedChannelData *channel) {
    uint32_t values_per_key = channel->interpolation == REED_INTERPOLATION_CUBIC ? 3 : 1;
    uint32_t target_count =
        channel->path == REED_CHANNEL_WEIGHT ? model->morph_count : model->node_count;
    bool valid = (uint32_t)channel->path < REED_CHANNEL_PATH_COUNT &&
                 (uint32_t)channel->interpolation < REED_INTERPOLATION_COUNT &&
                 channel->target < target_count && channel->key_count > 0 &&
                 fits(channel->first_time, channel->key_count, model->key_time_count) &&
                 fits(channel->first_value, (uint64_t)channel->key_count * values_per_key,
                      model->key_value_count);

    for (uint32_t i = 1; valid && i < channel->key_count; i++) {
        valid = model->key_times[channel->first_time + i - 1] <
                model->key_times[channel->first_time + i];
    }
    return valid;
}

static bool has_valid_clips(const ReedModelData *model) {
    bool valid = true;
    for (uint32_t i = 0; i < model->clip_count; i++) {
        const ReedClipData *clip = &model->clips[i];
        valid &= clip->name < model->string_size && isfinite(clip->duration) &&
                 clip->duration >= 0 &&
                 fits(clip->first_channel, clip->channel_count, model->channel_count);
    }
    for (uint32_t i = 0; i < model->channel_count; i++) {
        valid &= is_valid_channel(model, &model->channels[i]);
    }
    for (uint32_t i = 0; i < model->key_time_count; i++) {
        valid &= isfinite(model->key_times[i]) != 0;
    }
    for (uint32_t i = 0; i < model->key_value_count; i++) {
        ReedVec4 value = model->key_values[i];
        valid &= isfinite(value.x) && isfinite(value.y) && isfinite(value.z) && isfinite(value.w);
    }
    return valid;
}

bool model_is_valid(const ReedModelData *model) {
    bool valid = model->source_material_count <= model->material_count &&
                 (model->string_size == 0 || model->strings[model->string_size - 1] == '\0') &&
                 has_valid_hierarchy(model) && has_valid_clips(model);

    for (uint32_t i = 0; i < model->mesh_count; i++) {
        valid &= is_valid_mesh(model, &model->meshes[i]);
    }
    for (uint32_t i = 0; i < model->part_count; i++) {
        valid &= is_valid_part(model, &model->parts[i]);
    }
    for (uint32_t i = 0; i < model->material_count; i++) {
        valid &= is_valid_material(model, &model->materials[i]);
    }
    for (uint32_t i = 0; i < model->light_count; i++) {
        valid &= (uint32_t)model->lights[i].kind < REED_MODEL_LIGHT_KIND_COUNT &&
                 model->lights[i].node < model->node_count;
    }
    return valid;
}
