// Joins the meshes that are shown once, and that look and move alike.
#include "draft.h"

#include <stdlib.h>

/// Merging stops here, so that the pieces of a large level are still culled one by one.
#define MERGED_INDEX_LIMIT (3 * 16384)

typedef struct Candidate {
    uint64_t space; ///< Equal for parts that move as one.
    uint32_t part;
} Candidate;

typedef struct Merger {
    Draft merged;
    ReedMap open; ///< From a material to the mesh that is being filled, plus one.
    uint32_t group;
} Merger;

static uint64_t space_of(const ReedPartData *part) {
    uint32_t followed = part->motion == REED_PART_SKINNED ? part->skin
                        : part->motion == REED_PART_RIGID ? part->node
                                                          : 0;
    return (uint64_t)part->motion << 32 | followed;
}

static int compare_candidates(const void *left, const void *right) {
    const Candidate *a = left;
    const Candidate *b = right;
    if (a->space != b->space) {
        return a->space < b->space ? -1 : 1;
    }
    return (a->part > b->part) - (a->part < b->part);
}

static void apply_transform(Mesh *mesh, const ReedAffine *transform) {
    Geometry *geometry = &mesh->levels[0].geometry;
    REED_ARRAY_EACH(vertex, &geometry->vertices) {
        vertex_transform(vertex, transform);
    }
    if (reed_affine_determinant(transform) < 0) {
        geometry_reverse(geometry);
    }
}

/// Moves the vertices to the space of what the part follows. Skinned ones are there already.
static ReedPartData bake_part(const Draft *draft, ReedPartData part, Mesh *mesh) {
    if (part.motion == REED_PART_STILL) {
        apply_transform(mesh, &part.transform);
        return (ReedPartData){REED_AFFINE_IDENTITY};
    }
    if (part.motion == REED_PART_RIGID) {
        apply_transform(mesh, &part.offset);
        part.offset = REED_AFFINE_IDENTITY;
        part.transform = draft->rig.nodes.items[part.node].place;
    }
    return part;
}

/// Takes over the mesh's geometry.
static void merge_mesh(Merger *merger, ReedPartData part, Mesh *mesh) {
    Draft *merged = &merger->merged;
    Geometry *geometry = &mesh->levels[0].geometry;
    uint64_t slot = reed_map_get(&merger->open, mesh->material);
    Mesh *target = slot ? &merged->meshes.items[slot - 1] : NULL;

    if (target && target->group == merger->group &&
        target->levels[0].geometry.indices.count + geometry->indices.count <= MERGED_INDEX_LIMIT) {
        geometry_append(&target->levels[0].geometry, geometry);
        geometry_free(geometry);
    } else {
        part.mesh = merged->meshes.count;
        mesh->group = merger->group;
        REED_ARRAY_PUSH(&merged->parts, part);
        REED_ARRAY_PUSH(&merged->meshes, *mesh);
        reed_map_set(&merger->open, mesh->material, merged->meshes.count);
    }
}

/// Zeroes the `uses` of the meshes that it takes.
static void merge_candidates(Draft *draft, Merger *merger, uint32_t *uses) {
    Candidate *candidates = REED_ARENA_NEW(draft->arena, Candidate, draft->parts.count);
    uint32_t count = 0;
    for (uint32_t i = 0; i < draft->parts.count; i++) {
        const ReedPartData *part = &draft->parts.items[i];
        const Mesh *mesh = &draft->meshes.items[part->mesh];
        if (uses[part->mesh] == 1 && mesh->topology == REED_TOPOLOGY_TRIANGLES &&
            mesh->target_count == 0 &&
            draft->materials.items[mesh->material].data.alpha_mode != REED_ALPHA_BLEND) {
            candidates[count++] = (Candidate){space_of(part), i};
            uses[part->mesh] = 0;
        }
    }
    qsort(candidates, count, sizeof *candidates, compare_candidates);

    for (uint32_t i = 0; i < count; i++) {
        ReedPartData part = draft->parts.items[candidates[i].part];
        Mesh *mesh = &draft->meshes.items[part.mesh];
        merger->group += i == 0 || candidates[i].space != candidates[i - 1].space;
        merge_mesh(merger, bake_part(draft, part, mesh), mesh);
    }
}

static void merge_parts(Draft *draft) {
    uint32_t *uses = REED_ARENA_NEW(draft->arena, uint32_t, draft->meshes.count);
    REED_ARRAY_EACH(part, &draft->parts) {
        uses[part->mesh]++;
    }

    Merger merger = {0};
    merge_candidates(draft, &merger, uses);
    Draft *merged = &merger.merged;

    uint32_t *moved_to = REED_ARENA_NEW(draft->arena, uint32_t, draft->meshes.count);
    for (uint32_t i = 0; i < draft->meshes.count; i++) {
        if (uses[i] > 0) {
            moved_to[i] = merged->meshes.count;
            REED_ARRAY_PUSH(&merged->meshes, draft->meshes.items[i]);
        }
    }
    REED_ARRAY_EACH(part, &draft->parts) {
        if (uses[part->mesh] > 0) {
            part->mesh = moved_to[part->mesh];
            REED_ARRAY_PUSH(&merged->parts, *part);
        }
    }

    reed_map_free(&merger.open);
    REED_ARRAY_FREE(&draft->meshes);
    REED_ARRAY_FREE(&draft->parts);
    draft->meshes = merged->meshes;
    draft->parts = merged->parts;
}

static bool check_positions(Draft *draft) {
    bool valid = true;
    REED_ARRAY_EACH(mesh, &draft->meshes) {
        REED_ARRAY_EACH(vertex, &mesh->levels[0].geometry.vertices) {
            valid = valid && draft_check_point(draft, vertex->position);
        }
    }
    return valid;
}

static void complete_meshes(void *user, uint32_t begin, uint32_t end) {
    Draft *draft = user;
    for (Mesh *mesh = draft->meshes.items + begin; mesh < draft->meshes.items + end; mesh++) {
        Geometry *geometry = &mesh->levels[0].geometry;
        const ReedMaterialData *material = &draft->materials.items[mesh->material].data;
        if (mesh->topology == REED_TOPOLOGY_TRIANGLES) {
            geometry_complete(geometry, &material->maps[REED_MAP_NORMAL]);
        }
        geometry_weld(geometry);
    }
}

bool draft_merge(Draft *draft) {
    merge_parts(draft);
    if (!check_positions(draft)) {
        return false;
    }
    reed_jobs_parallel_for(reed_cook_jobs(draft->cook), draft->meshes.count, 1, complete_meshes,
                           draft);
    return true;
}
