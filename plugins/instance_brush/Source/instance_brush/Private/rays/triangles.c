#include "triangles.h"

/// Triangles overlap by this share, so that no ray slips between two.
#define SEAM 1e-5f

typedef struct Search {
    const Triangles *triangles;
    ReedVec3 normal;
    bool has_hit;
} Search;

static void add_part(Triangles *triangles, const ReedModelData *model, ReedPose pose,
                     const ReedPartData *part) {
    const ReedMeshData *mesh = &model->meshes[part->mesh];
    const uint32_t *indices = model->indices + mesh->levels[0].first_index;
    bool is_mirrored = reed_affine_determinant(&part->transform) < 0;

    for (uint32_t first = 0; first + 3 <= mesh->levels[0].index_count; first += 3) {
        Triangle triangle = {.is_two_sided =
                                 model->materials[mesh->material].flags & REED_MATERIAL_TWO_SIDED};
        BoxItem item = {REED_BOUNDS_EMPTY, triangles->list.count};
        for (uint32_t i = 0; i < 3; i++) {
            uint32_t vertex = indices[first + (is_mirrored ? 2 - i : i)];
            triangle.corners[i] = reed_model_posed_point(model, pose, part, vertex);
            item.bounds = reed_bounds_include(item.bounds, triangle.corners[i]);
        }
        REED_ARRAY_PUSH(&triangles->list, triangle);
        REED_ARRAY_PUSH(&triangles->tree.items, item);
    }
}

Triangles triangles_of(const ReedModelData *model) {
    Triangles triangles = {0};
    ReedArena arena = {0};
    ReedPose pose = reed_model_make_rest_pose(model, &arena);
    for (uint32_t i = 0; i < model->part_count; i++) {
        if (model->meshes[model->parts[i].mesh].topology == REED_TOPOLOGY_TRIANGLES) {
            add_part(&triangles, model, pose, &model->parts[i]);
        }
    }

    reed_arena_free(&arena);
    box_tree_build(&triangles.tree);
    return triangles;
}

/// Solves origin + distance × direction = corner + u × first + v × second by Cramer's rule.
static void test_triangle(void *user, uint32_t index, Probe *probe) {
    Search *search = user;
    const Triangle *triangle = &search->triangles->list.items[index];
    ReedVec3 first = reed_vec3_subtract(triangle->corners[1], triangle->corners[0]);
    ReedVec3 second = reed_vec3_subtract(triangle->corners[2], triangle->corners[0]);
    ReedVec3 normal = reed_vec3_cross(first, second);
    float facing = -reed_vec3_dot(normal, probe->direction);
    if (facing == 0 || (facing < 0 && !triangle->is_two_sided)) {
        return;
    }

    ReedVec3 offset = reed_vec3_subtract(probe->origin, triangle->corners[0]);
    ReedVec3 moment = reed_vec3_cross(offset, probe->direction);
    float distance = reed_vec3_dot(offset, normal) / facing;
    float u = reed_vec3_dot(second, moment) / facing;
    float v = -reed_vec3_dot(first, moment) / facing;
    if (u >= -SEAM && v >= -SEAM && u + v <= 1 + SEAM && distance >= 0 &&
        distance <= probe->length) {
        probe->length = distance;
        search->normal = reed_vec3_scale(normal, 1 / facing);
        search->has_hit = true;
    }
}

bool triangles_cast(const Triangles *triangles, Probe *probe, ReedVec3 *normal) {
    Search search = {triangles};
    box_tree_cast(&triangles->tree, probe, test_triangle, &search);
    *normal = search.normal;
    return search.has_hit;
}

void triangles_free(Triangles *triangles) {
    REED_ARRAY_FREE(&triangles->list);
    box_tree_free(&triangles->tree);
}
