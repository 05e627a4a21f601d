#include "draw_list.h"

#include <stdlib.h>

/// A level whose error is this share of its mesh's radius is drawn when the mesh is some 64 pixels
/// across, by when a normal map's mips have averaged its bumps away.
#define SMOOTH_ERROR_SHARE (1.0f / 32)

static DrawKind kind_of(const Mesh *mesh, uint32_t level) {
    if (mesh->data.topology != REED_TOPOLOGY_TRIANGLES) {
        return mesh->data.topology == REED_TOPOLOGY_LINES ? DRAW_LINES : DRAW_POINTS;
    }
    if (mesh->material->alpha_mode != REED_ALPHA_OPAQUE) {
        return mesh_is_blended(mesh) ? DRAW_BLENDED : DRAW_CUTOUT;
    }
    bool is_near = mesh->data.levels[level].error <= mesh->data.radius * SMOOTH_ERROR_SHARE;
    if (mesh->material->program || (mesh->material->bumped && is_near)) {
        return DRAW_BUMPED;
    }
    return mesh->material->mapped ? DRAW_MAPPED : DRAW_PLAIN;
}

static int compare_keys(const void *left, const void *right) {
    const SortKey *a = left;
    const SortKey *b = right;
    if (a->order != b->order) {
        return a->order < b->order ? -1 : 1;
    }
    return (a->index > b->index) - (a->index < b->index);
}

static void sort_keys(SortKeys *keys) {
    if (keys->count > 1) {
        qsort(keys->items, keys->count, sizeof(SortKey), compare_keys);
    }
}

static void extend_runs(DrawRuns *runs, const Batch *batch, uint32_t level, uint32_t draw) {
    DrawRun run = {kind_of(batch->mesh, level),
                   batch->mirrored,
                   reed_mesh_deforms(&batch->mesh->data),
                   batch->mesh->material,
                   draw,
                   1};
    if (runs->count > 0) {
        DrawRun *last = &runs->items[runs->count - 1];
        if (last->kind == run.kind && last->mirrored == run.mirrored &&
            last->deformed == run.deformed && last->material == run.material) {
            last->count++;
            return;
        }
    }
    REED_ARRAY_PUSH(runs, run);
}

/// Pipeline first, then material; but a material's levels with and without their normal map stay
/// together. The finest level, which is the nearest, comes first, so that the depth test rejects
/// most of what is hidden before it is shaded.
static uint64_t draw_order(const Batch *batch, uint32_t level) {
    const Material *material = batch->mesh->material;
    DrawKind kind = kind_of(batch->mesh, level);
    uint64_t pipeline = (kind == DRAW_BUMPED ? DRAW_MAPPED : kind) << 3 |
                        (unsigned)reed_mesh_deforms(&batch->mesh->data) << 2 |
                        (unsigned)batch->mirrored << 1 | material->two_sided;
    uint64_t order = (pipeline << 32 | material->serial) << 1 | (kind != DRAW_BUMPED);
    return order * REED_MESH_LEVEL_LIMIT + level;
}

void draw_list_build(DrawList *list, const Models *models) {
    list->batches.count = 0;
    list->templates.count = 0;
    list->runs.count = 0;
    list->keys.count = 0;
    REED_ARRAY_EXTEND(&list->batches, models->batches.count);

    for (uint32_t i = 0; i < models->batches.count; i++) {
        const Mesh *mesh = models->batches.items[i].mesh;
        if (!mesh) {
            continue;
        }

        ReedVec3 center = reed_bounds_center(mesh->bounds);
        list->batches.items[i] =
            (GpuBatch){center, mesh->data.level_count, reed_vec3_subtract(mesh->bounds.max, center),
                       mesh_is_blended(mesh), material_reach(mesh->material)};
        for (uint32_t level = 0; level < mesh->data.level_count; level++) {
            REED_ARRAY_PUSH(&list->keys,
                            (SortKey){draw_order(&models->batches.items[i], level), i});
        }
    }
    sort_keys(&list->keys);

    for (uint32_t draw = 0; draw < list->keys.count; draw++) {
        SortKey key = list->keys.items[draw];
        const Batch *batch = &models->batches.items[key.index];
        uint32_t level_index = key.order % REED_MESH_LEVEL_LIMIT;
        ReedMeshLevel level = batch->mesh->data.levels[level_index];

        list->batches.items[key.index].levels[level_index].draw = draw;
        list->batches.items[key.index].levels[level_index].error =
            mesh_level_error(batch->mesh, level_index);
        REED_ARRAY_PUSH(&list->templates,
                        (ReedIndirectDraw){.index_count = level.index_count,
                                           .first_index = level.first_index,
                                           .base_vertex = (int32_t)batch->mesh->data.first_vertex});
        extend_runs(&list->runs, batch, level_index, draw);
    }

    list->is_all_standard = true;
    REED_ARRAY_EACH(run, &list->runs) {
        list->is_all_standard &= draw_run_is_standard(run);
    }
}

void draw_list_free(DrawList *list) {
    REED_ARRAY_FREE(&list->batches);
    REED_ARRAY_FREE(&list->templates);
    REED_ARRAY_FREE(&list->runs);
    REED_ARRAY_FREE(&list->keys);
}

void blended_order_sort(BlendedOrder *order, const Objects *objects, ReedVec3 eye,
                        ReedVec3 forward) {
    const Batch *batches = objects->models->batches.items;
    order->keys.count = 0;

    REED_ARRAY_EACH(index, &objects->blended) {
        const GpuObject *object = &objects->list.items[*index];
        const ReedMeshData *mesh = &batches[object->batch].mesh->data;
        ReedAffine world = objects_mesh_place(objects, *index);
        ReedVec3 offset = reed_vec3_subtract(reed_affine_point(&world, mesh->center), eye);
        if (!reed_mesh_deforms(mesh) &&
            reed_vec3_dot(offset, forward) <
                -mesh->radius * object->stretch -
                    material_reach(batches[object->batch].mesh->material)) {
            continue;
        }

        // Floats that are not negative are in the same order as their bits.
        float distance = reed_vec3_length(offset);
        uint32_t bits;
        memcpy(&bits, &distance, sizeof bits);
        REED_ARRAY_PUSH(&order->keys, (SortKey){UINT32_MAX - bits, *index});
    }
    sort_keys(&order->keys);

    order->objects.count = 0;
    order->runs.count = 0;
    REED_ARRAY_EACH(key, &order->keys) {
        extend_runs(&order->runs, &batches[objects->list.items[key->index].batch], 0,
                    order->objects.count);
        REED_ARRAY_PUSH(&order->objects, key->index);
    }
}

void blended_order_free(BlendedOrder *order) {
    REED_ARRAY_FREE(&order->objects);
    REED_ARRAY_FREE(&order->runs);
    REED_ARRAY_FREE(&order->keys);
}
