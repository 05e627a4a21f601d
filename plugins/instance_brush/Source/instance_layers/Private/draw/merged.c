#include "merged.h"

#include <stdlib.h>

/// A level with fewer saves little, since flecks soon take over. And where a blade of grass loses
/// a corner, every blade of a field loses the same one, which changes the field's colour.
#define FEWEST_TRIANGLES 32

typedef REED_ARRAY(float) Errors;

static bool has_faces(const ReedModelData *model, const ReedPartData *part) {
    return model->meshes[part->mesh].topology == REED_TOPOLOGY_TRIANGLES;
}

static float level_error(const ReedModelData *model, const ReedPartData *part, uint32_t level) {
    return model->meshes[part->mesh].levels[level].error * reed_affine_stretch(&part->transform);
}

static int compare_floats(const void *a, const void *b) {
    return (*(const float *)a > *(const float *)b) - (*(const float *)a < *(const float *)b);
}

/// Spreads the levels evenly over those of all the parts, ending with the coarsest.
static void choose_levels(Merged *merged, const ReedModelData *model) {
    Errors errors = {0};
    for (const ReedPartData *part = model->parts; part < model->parts + model->part_count; part++) {
        for (uint32_t i = 1; has_faces(model, part) && i < model->meshes[part->mesh].level_count;
             i++) {
            REED_ARRAY_PUSH(&errors, level_error(model, part, i));
        }
    }
    if (errors.count > 1) {
        qsort(errors.items, errors.count, sizeof(float), compare_floats);
    }

    uint32_t count = REED_MIN(errors.count, REED_MESH_LEVEL_LIMIT - 1);
    merged->level_count = 1 + count;
    for (uint32_t i = 1; i <= count; i++) {
        merged->level_errors[i] = errors.items[i * errors.count / count - 1];
    }
    REED_ARRAY_FREE(&errors);
}

static ReedVertex turn_vertex(ReedVertex vertex, const ReedAffine *m) {
    ReedAffine for_normals = reed_affine_for_normals(m);
    float handedness = reed_affine_determinant(m) < 0 ? -1 : 1;
    ReedVec3 normal = reed_affine_vector(&for_normals, reed_normal_decode(vertex.normal));
    reed_normal_encode(reed_vec3_normalize(normal), vertex.normal);

    ReedVec3 tangent = reed_vec3_normalize(
        reed_affine_vector(m, reed_vec3(vertex.tangent[0], vertex.tangent[1], vertex.tangent[2])));
    const float parts[] = {tangent.x * 127, tangent.y * 127, tangent.z * 127,
                           (float)vertex.tangent[3] * handedness};
    for (size_t i = 0; i < REED_COUNT(parts); i++) {
        vertex.tangent[i] = (int8_t)lrintf(parts[i]);
    }
    return vertex;
}

/// `firsts` gets the first vertex of each of the model's parts.
static void add_vertices(Merged *merged, const ReedModelData *model, ReedIndexArray *firsts) {
    ReedArena arena = {0};
    ReedPose rest = reed_model_make_rest_pose(model, &arena);
    for (const ReedPartData *part = model->parts; part < model->parts + model->part_count; part++) {
        const ReedMeshData *mesh = &model->meshes[part->mesh];
        REED_ARRAY_PUSH(firsts, merged->vertices.count);
        for (uint32_t i = 0; has_faces(model, part) && i < mesh->vertex_count; i++) {
            REED_ARRAY_PUSH(&merged->positions, reed_model_posed_point(model, rest, part, i));
            REED_ARRAY_PUSH(&merged->vertices,
                            turn_vertex(model->vertices[mesh->first_vertex + i], &part->transform));
        }
    }
    reed_arena_free(&arena);
}

static void add_triangles(Merged *merged, const ReedModelData *model, const ReedPartData *part,
                          uint32_t first_vertex, uint32_t merged_level) {
    const ReedMeshData *mesh = &model->meshes[part->mesh];
    uint32_t level = 0;
    while (merged_level > 0 && level + 1 < mesh->level_count &&
           level_error(model, part, level + 1) <= merged->level_errors[merged_level]) {
        level++;
    }

    bool is_mirrored = reed_affine_determinant(&part->transform) < 0;
    const uint32_t *indices = model->indices + mesh->levels[level].first_index;
    for (uint32_t i = 0; i < mesh->levels[level].index_count; i++) {
        uint32_t corner = is_mirrored ? i - i % 3 + (2 - i % 3) : i;
        REED_ARRAY_PUSH(&merged->indices, first_vertex + indices[corner]);
    }
}

static void add_part(Merged *merged, const Look *look, uint32_t material, const uint32_t *firsts) {
    const ReedModelData *model = look->model;
    MergedPart joined = {look_replaces_materials(look) ? look->material.data
                                                       : model->materials[material]};

    for (uint32_t level = 0; level < merged->level_count; level++) {
        uint32_t first = merged->indices.count;
        for (uint32_t i = 0; i < model->part_count; i++) {
            const ReedPartData *part = &model->parts[i];
            if (has_faces(model, part) &&
                (look_replaces_materials(look) || model->meshes[part->mesh].material == material)) {
                add_triangles(merged, model, part, firsts[i], level);
            }
        }
        joined.levels[level] = (ReedMeshLevel){first, merged->indices.count - first};
    }

    if (joined.levels[0].index_count > 0) {
        REED_ARRAY_PUSH(&merged->parts, joined);
    }
}

static uint32_t triangle_count(const Merged *merged, uint32_t level) {
    uint32_t count = 0;
    REED_ARRAY_EACH(part, &merged->parts) {
        count += part->levels[level].index_count / 3;
    }
    return count;
}

Merged merged_create(const Look *look) {
    const ReedModelData *model = look->model;
    bool replaces = look_replaces_materials(look);
    Merged merged = {
        .textures.textures = replaces ? look->material.textures : model->textures,
        .textures.texture_count = replaces ? REED_MAP_COUNT : model->texture_count,
    };
    choose_levels(&merged, model);

    ReedIndexArray firsts = {0};
    add_vertices(&merged, model, &firsts);
    for (uint32_t i = 0;
         firsts.items && i < (look_replaces_materials(look) ? 1 : model->material_count); i++) {
        add_part(&merged, look, i, firsts.items);
    }
    REED_ARRAY_FREE(&firsts);

    while (merged.level_count > 1 &&
           triangle_count(&merged, merged.level_count - 1) < FEWEST_TRIANGLES) {
        merged.level_count--;
    }
    return merged;
}

void merged_free(Merged *merged) {
    REED_ARRAY_FREE(&merged->positions);
    REED_ARRAY_FREE(&merged->vertices);
    REED_ARRAY_FREE(&merged->indices);
    REED_ARRAY_FREE(&merged->parts);
}
