#include "draft.h"

#include <meshoptimizer.h>

static void build_levels(Mesh *mesh) {
    static const float weights[] = {0.2f, 0.2f, 0.2f, 0.5f, 0.5f, 0.5f};
    const Geometry *full = &mesh->levels[0].geometry;
    ReedBounds bounds = geometry_bounds(full, REED_BOUNDS_EMPTY);
    float error = reed_vec3_distance(bounds.min, bounds.max) / 512;

    for (int i = 1; i < REED_MESH_LEVEL_LIMIT; i++, error *= 2) {
        Geometry coarse = {0};
        geometry_append(&coarse, full);
        coarse.indices.count = (uint32_t)meshopt_simplifyWithAttributes(
            coarse.indices.items, full->indices.items, full->indices.count,
            &full->vertices.items->position.x, full->vertices.count, sizeof(Vertex),
            &full->vertices.items->normal.x, sizeof(Vertex), weights, REED_COUNT(weights), NULL, 0,
            error,
            meshopt_SimplifyErrorAbsolute | meshopt_SimplifyPrune | meshopt_SimplifyPermissive,
            NULL);

        geometry_weld(&coarse);
        if (coarse.indices.count < mesh->levels[mesh->level_count - 1].geometry.indices.count) {
            mesh->levels[mesh->level_count++] = (Level){coarse, error};
        } else {
            geometry_free(&coarse);
        }
    }
}

void draft_build_levels(Draft *draft) {
    REED_ARRAY_EACH(mesh, &draft->meshes) {
        if (mesh->topology == REED_TOPOLOGY_TRIANGLES) {
            build_levels(mesh);
        }
    }
}
