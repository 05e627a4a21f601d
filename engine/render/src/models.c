#include "models.h"

void models_create(Models *models, ReedGpu *gpu, uint32_t anisotropy) {
    *models = (Models){
        .gpu = gpu,
        .positions = reed_buffer_create(gpu, "vertex positions", REED_BUFFER_VERTEX, 0),
        .vertices = reed_buffer_create(gpu, "vertices", REED_BUFFER_VERTEX, 0),
        .indices = reed_buffer_create(gpu, "indices", REED_BUFFER_INDEX, 0),
    };
    materials_create(&models->materials, gpu, anisotropy);
}

static void upload(ReedGpu *gpu, ReedBuffer buffer, Range range, const void *items,
                   size_t item_size) {
    reed_buffer_reserve(gpu, buffer, ((size_t)range.first + range.count) * item_size);
    reed_buffer_write(gpu, buffer, range.first * item_size, items, range.count * item_size);
}

static Mesh make_mesh(Models *models, const Model *model, const ReedModelData *data,
                      uint32_t index) {
    Mesh mesh = {data->meshes[index], .batches = {NO_BATCH, NO_BATCH}};
    mesh.bounds = mesh.data.vertex_count > 0 ? REED_BOUNDS_EMPTY : (ReedBounds){0};
    for (uint32_t i = 0; i < mesh.data.vertex_count; i++) {
        mesh.bounds = reed_bounds_include(mesh.bounds, data->positions[mesh.data.first_vertex + i]);
    }

    mesh.data.first_vertex += model->vertices.first;
    for (uint32_t i = 0; i < mesh.data.level_count; i++) {
        mesh.data.levels[i].first_index += model->indices.first;
    }

    // Points and lines have no sides to light, and no area to see through.
    ReedMaterialData material = data->materials[mesh.data.material];
    if (mesh.data.topology != REED_TOPOLOGY_TRIANGLES) {
        material.flags |= REED_MATERIAL_UNLIT;
        material.alpha_mode = REED_ALPHA_OPAQUE;
    }
    mesh.material = material_acquire(&models->materials, material, data);
    return mesh;
}

void models_add(Models *models, uint32_t id, const ReedModelData *data) {
    REED_ASSERT(id != 0 && !reed_map_get(&models->by_id, id));
    Model *model = REED_NEW(Model);
    reed_map_set_pointer(&models->by_id, id, model);

    model->vertices = ranges_take(&models->vertex_ranges, data->vertex_count);
    model->indices = ranges_take(&models->index_ranges, data->index_count);
    upload(models->gpu, models->positions, model->vertices, data->positions, sizeof(ReedVec3));
    upload(models->gpu, models->vertices, model->vertices, data->vertices, sizeof(ReedVertex));
    upload(models->gpu, models->indices, model->indices, data->indices, sizeof(uint32_t));

    REED_ARRAY_APPEND(&model->parts, data->parts, data->part_count);
    for (uint32_t i = 0; i < data->mesh_count; i++) {
        Mesh mesh = make_mesh(models, model, data, i);
        REED_ARRAY_PUSH(&model->meshes, mesh);
    }
}

static void free_model(Models *models, Model *model) {
    REED_ARRAY_EACH(mesh, &model->meshes) {
        for (size_t i = 0; i < REED_COUNT(mesh->batches); i++) {
            if (mesh->batches[i] != NO_BATCH) {
                models->batches.items[mesh->batches[i]] = (Batch){0};
                REED_ARRAY_PUSH(&models->free_batches, mesh->batches[i]);
                models->batches_changed = true;
            }
        }
        material_release(&models->materials, mesh->material);
    }

    ranges_return(&models->vertex_ranges, model->vertices);
    ranges_return(&models->index_ranges, model->indices);
    REED_ARRAY_FREE(&model->meshes);
    REED_ARRAY_FREE(&model->parts);
    reed_free(model);
}

void models_remove(Models *models, uint32_t id) {
    free_model(models, models_find(models, id));
    reed_map_set_pointer(&models->by_id, id, NULL);
}

void models_destroy(Models *models) {
    for (uint32_t i = 0; i < models->by_id.capacity; i++) {
        if (models->by_id.slots[i].value != 0) {
            free_model(models, models_find(models, (uint32_t)models->by_id.slots[i].key));
        }
    }

    materials_destroy(&models->materials);
    reed_map_free(&models->by_id);
    REED_ARRAY_FREE(&models->vertex_ranges.gaps);
    REED_ARRAY_FREE(&models->index_ranges.gaps);
    REED_ARRAY_FREE(&models->batches);
    REED_ARRAY_FREE(&models->free_batches);
}

Model *models_find(const Models *models, uint32_t id) {
    Model *model = reed_map_get_pointer(&models->by_id, id);
    REED_ASSERT(model);
    return model;
}

uint32_t models_batch(Models *models, Mesh *mesh, bool mirrored) {
    uint32_t *batch = &mesh->batches[mirrored];
    if (*batch == NO_BATCH) {
        *batch = models->free_batches.count > 0
                     ? models->free_batches.items[--models->free_batches.count]
                     : models->batches.count;
        REED_ARRAY_EXTEND(&models->batches, *batch + 1);
        models->batches.items[*batch] = (Batch){mesh, mirrored};
        models->batches_changed = true;
    }
    return *batch;
}
