#include "draft.h"

#include <reed/map.h>

/// Merging stops here, so that the pieces of a large level are still culled one by one.
#define MERGED_INDEX_LIMIT (3 * 16384)

/// The largest half float, which is what light is rendered in.
#define BRIGHTNESS_LIMIT 65504.0f

void draft_free(Draft *draft) {
    REED_ARRAY_EACH(mesh, &draft->meshes) {
        for (int i = 0; i < REED_MESH_LEVEL_LIMIT; i++) {
            geometry_free(&mesh->levels[i].geometry);
        }
    }
    REED_ARRAY_EACH(file, &draft->files) {
        reed_free(*file);
    }

    REED_ARRAY_FREE(&draft->meshes);
    REED_ARRAY_FREE(&draft->parts);
    REED_ARRAY_FREE(&draft->materials);
    REED_ARRAY_FREE(&draft->maps);
    REED_ARRAY_FREE(&draft->clips);
    REED_ARRAY_FREE(&draft->files);
    reed_text_free(&draft->strings);
}

bool draft_fail(Draft *draft, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    reed_error_set_list(draft->error, draft->path, format, arguments);
    va_end(arguments);
    return false;
}

bool draft_read(Draft *draft, const char *path, ReedString *bytes, ReedError *error) {
    ReedBytes file;
    if (!reed_cook_read(draft->cook, path, &file, error)) {
        return false;
    }
    REED_ARRAY_PUSH(&draft->files, file.data);
    *bytes = reed_bytes_string(file);
    return true;
}

uint32_t draft_add_name(Draft *draft, const char *name) {
    size_t offset = draft->strings.length;
    reed_text_append(&draft->strings, (ReedString){name, strlen(name) + 1});
    return (uint32_t)offset;
}

/// NaN becomes `low`.
static void limit(float *value, float low, float high) {
    *value = fminf(fmaxf(*value, low), high);
}

static void limit_vector(ReedVec3 *vector, float low, float high) {
    limit(&vector->x, low, high);
    limit(&vector->y, low, high);
    limit(&vector->z, low, high);
}

uint32_t draft_add_material(Draft *draft, const char *name, ReedMaterialData data) {
    float *fractions[] = {&data.base_color.r,      &data.base_color.g, &data.base_color.b,
                          &data.base_color.a,      &data.metallic,     &data.roughness,
                          &data.occlusion_strength};
    for (size_t i = 0; i < REED_COUNT(fractions); i++) {
        limit(fractions[i], 0, 1);
    }
    limit_vector(&data.emissive, 0, BRIGHTNESS_LIMIT);
    limit(&data.alpha_cutoff, 0, BRIGHTNESS_LIMIT);
    limit(&data.normal_scale, -BRIGHTNESS_LIMIT, BRIGHTNESS_LIMIT);
    for (int i = 0; i < REED_MAP_COUNT; i++) {
        limit_vector(&data.maps[i].u, -COORDINATE_LIMIT, COORDINATE_LIMIT);
        limit_vector(&data.maps[i].v, -COORDINATE_LIMIT, COORDINATE_LIMIT);
    }

    data.name = draft_add_name(draft, name);
    REED_ARRAY_PUSH(&draft->materials, (Material){data});
    return draft->materials.count - 1;
}

static bool is_within_reach(ReedVec3 point) {
    return fabsf(point.x) <= COORDINATE_LIMIT && fabsf(point.y) <= COORDINATE_LIMIT &&
           fabsf(point.z) <= COORDINATE_LIMIT;
}

static bool check_positions(Draft *draft) {
    bool valid = true;
    REED_ARRAY_EACH(mesh, &draft->meshes) {
        REED_ARRAY_EACH(vertex, &mesh->levels[0].geometry.vertices) {
            valid &= is_within_reach(vertex->position);
        }
    }
    REED_ARRAY_EACH(part, &draft->parts) {
        valid &= is_within_reach(part->transform.x) && is_within_reach(part->transform.y) &&
                 is_within_reach(part->transform.z) && is_within_reach(part->transform.origin);
    }
    return valid || draft_fail(draft, "a position or transform is not a number, is infinite, or is "
                                      "more than a billion metres");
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

/// Moves `mesh` into `merged`. `open` maps a material to the mesh that is being filled, plus one.
static void merge_mesh(Draft *merged, ReedMap *open, Mesh *mesh) {
    Geometry *geometry = &mesh->levels[0].geometry;
    uint64_t slot = reed_map_get(open, mesh->material);
    Geometry *target = slot ? &merged->meshes.items[slot - 1].levels[0].geometry : NULL;

    if (target && target->indices.count + geometry->indices.count <= MERGED_INDEX_LIMIT) {
        geometry_append(target, geometry);
        geometry_free(geometry);
    } else {
        REED_ARRAY_PUSH(&merged->parts, (ReedPartData){REED_AFFINE_IDENTITY, merged->meshes.count});
        REED_ARRAY_PUSH(&merged->meshes, *mesh);
        reed_map_set(open, mesh->material, merged->meshes.count);
    }
}

static void merge_parts(Draft *draft) {
    uint32_t *uses = REED_ARENA_NEW(draft->arena, uint32_t, draft->meshes.count);
    REED_ARRAY_EACH(part, &draft->parts) {
        uses[part->mesh]++;
    }

    Draft merged = {0};
    ReedMap open = {0};
    REED_ARRAY_EACH(part, &draft->parts) {
        Mesh *mesh = &draft->meshes.items[part->mesh];
        if (uses[part->mesh] == 1 && mesh->topology == REED_TOPOLOGY_TRIANGLES &&
            draft->materials.items[mesh->material].data.alpha_mode != REED_ALPHA_BLEND) {
            apply_transform(mesh, &part->transform);
            merge_mesh(&merged, &open, mesh);
            uses[part->mesh] = 0;
        }
    }
    draft->merged_count = merged.meshes.count;

    uint32_t *moved_to = REED_ARENA_NEW(draft->arena, uint32_t, draft->meshes.count);
    for (uint32_t i = 0; i < draft->meshes.count; i++) {
        if (uses[i] > 0) {
            moved_to[i] = merged.meshes.count;
            REED_ARRAY_PUSH(&merged.meshes, draft->meshes.items[i]);
        }
    }
    REED_ARRAY_EACH(part, &draft->parts) {
        if (uses[part->mesh] > 0) {
            REED_ARRAY_PUSH(&merged.parts, (ReedPartData){part->transform, moved_to[part->mesh]});
        }
    }

    reed_map_free(&open);
    REED_ARRAY_FREE(&draft->meshes);
    REED_ARRAY_FREE(&draft->parts);
    draft->meshes = merged.meshes;
    draft->parts = merged.parts;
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
