#include <reed/model.h>

ReedMaterialData reed_material_default(void) {
    ReedMaterialData material = {
        .base_color = {1, 1, 1, 1},
        .roughness = 0.5f,
        .normal_scale = 1,
        .occlusion_strength = 1,
        .alpha_cutoff = 0.5f,
        .lobes = {{1, 1, 1}, 1, .ior = 1.5f, .clear_coat_normal_scale = 1}};
    for (int i = 0; i < REED_MAP_COUNT; i++) {
        material.maps[i] = (ReedMaterialMap){.u = {1, 0, 0}, .v = {0, 1, 0}};
    }
    return material;
}

bool reed_material_has_lobes(const ReedMaterialData *material) {
    const ReedLobes *lobes = &material->lobes;
    ReedLobes plain = reed_material_default().lobes;
    bool changes_specular = lobes->specular != plain.specular || lobes->ior != plain.ior ||
                            reed_vec3_distance(lobes->specular_color, plain.specular_color) > 0 ||
                            material->maps[REED_MAP_SPECULAR].texture != 0 ||
                            material->maps[REED_MAP_SPECULAR_COLOR].texture != 0;
    return !(material->flags & REED_MATERIAL_UNLIT) &&
           (changes_specular || lobes->clear_coat > 0 || reed_vec3_length(lobes->sheen) > 0 ||
            lobes->anisotropy > 0 || lobes->transmission > 0);
}

static float absorption_of(float share, float distance) {
    static const float least = 1e-6f;
    return distance > 0 ? 0 - logf(fminf(fmaxf(share, least), 1)) / fmaxf(distance, least) : 0;
}

ReedVec3 reed_absorption(ReedVec3 color, float distance) {
    return reed_vec3(absorption_of(color.x, distance), absorption_of(color.y, distance),
                     absorption_of(color.z, distance));
}

/// Reflects the lower half of the octahedron into the corners of the square, and back.
static ReedVec2 fold(float x, float y) {
    return (ReedVec2){copysignf(1 - fabsf(y), x), copysignf(1 - fabsf(x), y)};
}

void reed_normal_encode(ReedVec3 normal, int16_t encoded[2]) {
    float sum = fabsf(normal.x) + fabsf(normal.y) + fabsf(normal.z);
    ReedVec2 flat = {0, 0};
    if (sum > 0 && isfinite(sum)) {
        flat = (ReedVec2){normal.x / sum, normal.y / sum};
        flat = normal.z < 0 ? fold(flat.x, flat.y) : flat;
    }

    encoded[0] = (int16_t)lrintf(flat.x * INT16_MAX);
    encoded[1] = (int16_t)lrintf(flat.y * INT16_MAX);
}

ReedVec3 reed_normal_decode(const int16_t encoded[2]) {
    ReedVec2 flat = {(float)encoded[0] / INT16_MAX, (float)encoded[1] / INT16_MAX};
    float z = 1 - fabsf(flat.x) - fabsf(flat.y);
    flat = z < 0 ? fold(flat.x, flat.y) : flat;
    return reed_vec3_normalize(reed_vec3(flat.x, flat.y, z));
}

uint64_t reed_model_triangle_count(const ReedModelData *model) {
    uint64_t count = 0;
    for (uint32_t i = 0; i < model->part_count; i++) {
        const ReedMeshData *mesh = &model->meshes[model->parts[i].mesh];
        count += mesh->topology == REED_TOPOLOGY_TRIANGLES ? mesh->levels[0].index_count / 3 : 0;
    }
    return count;
}

const ReedTextureData *reed_model_texture(const ReedModelData *model, uint64_t key) {
    for (uint32_t i = 0; i < model->texture_count; i++) {
        if (model->textures[i] && model->textures[i]->key == key) {
            return model->textures[i];
        }
    }
    return NULL;
}

void reed_model_rest_pose(const ReedModelData *model, ReedPose pose) {
    for (uint32_t i = 0; i < model->node_count; i++) {
        const ReedNodeData *node = &model->nodes[i];
        ReedAffine local = reed_affine_compose(node->translation, node->rotation, node->scale);
        pose.nodes[i] = node->parent == REED_NO_NODE
                            ? local
                            : reed_affine_multiply(&pose.nodes[node->parent], &local);
    }
    for (uint32_t i = 0; i < model->morph_count; i++) {
        pose.weights[i] = model->morphs[i].weight;
    }
}

ReedPose reed_model_make_rest_pose(const ReedModelData *model, ReedArena *arena) {
    ReedPose pose = {REED_ARENA_NEW(arena, ReedAffine, model->node_count),
                     REED_ARENA_NEW(arena, float, model->morph_count)};
    reed_model_rest_pose(model, pose);
    return pose;
}

static ReedVec3 skin_point(const ReedModelData *model, ReedPose pose, const ReedSkinData *skin,
                           ReedDeformer deformer, ReedVec3 point) {
    ReedVec3 sum = {0, 0, 0};
    for (uint32_t i = 0; i < deformer.influence_count; i++) {
        ReedInfluence influence = model->influences[deformer.first_influence + i];
        const ReedJointData *joint = &model->joints[skin->first_joint + influence.joint];
        ReedVec3 held = reed_affine_point(&pose.nodes[joint->node],
                                          reed_affine_point(&joint->inverse_bind, point));
        sum = reed_vec3_add_scaled(sum, held, (float)influence.weight / UINT16_MAX);
    }
    return sum;
}

ReedVec3 reed_model_posed_point(const ReedModelData *model, ReedPose pose, const ReedPartData *part,
                                uint32_t vertex) {
    const ReedMeshData *mesh = &model->meshes[part->mesh];
    ReedVec3 point = model->positions[mesh->first_vertex + vertex];
    if (part->motion == REED_PART_STILL) {
        return reed_affine_point(&part->transform, point);
    }

    ReedDeformer deformer = reed_mesh_deforms(mesh)
                                ? model->deformers[mesh->first_deformer + vertex]
                                : (ReedDeformer){0};
    for (uint32_t i = 0; i < deformer.delta_count; i++) {
        const ReedMorphDelta *delta = &model->deltas[deformer.first_delta + i];
        point = reed_vec3_add_scaled(point, delta->position,
                                     pose.weights[part->first_morph + delta->target]);
    }

    return part->motion == REED_PART_SKINNED
               ? skin_point(model, pose, &model->skins[part->skin], deformer, point)
               : reed_affine_point(&pose.nodes[part->node],
                                   reed_affine_point(&part->offset, point));
}

ReedBounds reed_model_posed_bounds(const ReedModelData *model, ReedPose pose) {
    ReedBounds bounds = REED_BOUNDS_EMPTY;
    for (const ReedPartData *part = model->parts; part < model->parts + model->part_count; part++) {
        ReedMeshLevel level = model->meshes[part->mesh].levels[0];

        // Vertices are in the order of first use, so the finest level has the first ones.
        uint32_t count = 0;
        for (uint32_t i = 0; i < level.index_count; i++) {
            count = REED_MAX(count, model->indices[level.first_index + i] + 1);
        }
        for (uint32_t i = 0; i < count; i++) {
            bounds = reed_bounds_include(bounds, reed_model_posed_point(model, pose, part, i));
        }
    }
    return bounds;
}
