#include <reed/model.h>

ReedMaterialData reed_material_default(void) {
    ReedMaterialData material = {.base_color = {1, 1, 1, 1},
                                 .roughness = 0.5f,
                                 .normal_scale = 1,
                                 .occlusion_strength = 1,
                                 .alpha_cutoff = 0.5f};
    for (int i = 0; i < REED_MAP_COUNT; i++) {
        material.maps[i] = (ReedMaterialMap){.u = {1, 0, 0}, .v = {0, 1, 0}};
    }
    return material;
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
        if (model->textures[i]->key == key) {
            return model->textures[i];
        }
    }
    return NULL;
}
