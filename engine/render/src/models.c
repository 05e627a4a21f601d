#include "models.h"

/// A simpler level has fewer vertices for a shader to move, and strays by about this share of its
/// reach.
#define REACH_ERROR_SHARE 0.125f

/// Trim is dropped from coarse levels, and tints what lies behind it instead. A tint cannot glow,
/// so trim that does is kept this many times as far. Only here is its final material known.
#define GLOWING_TRIM_FACTOR 4.0f

void models_create(Models *models, ReedGpu *gpu, uint32_t anisotropy) {
    *models = (Models){
        .gpu = gpu,
        .positions = reed_buffer_create(gpu, "vertex positions",
                                        REED_BUFFER_VERTEX | REED_BUFFER_BINDABLE, 0),
        .vertices =
            reed_buffer_create(gpu, "vertices", REED_BUFFER_VERTEX | REED_BUFFER_BINDABLE, 0),
        .indices = reed_buffer_create(gpu, "indices", REED_BUFFER_INDEX | REED_BUFFER_BINDABLE, 0),
        .rigs = reed_buffer_create(gpu, "rigs", REED_BUFFER_STORAGE, 0),
        .poses = reed_buffer_create(gpu, "poses", REED_BUFFER_STORAGE, 0),
    };
    materials_create(&models->materials, gpu, anisotropy);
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

ReedRange models_take_pose_room(Models *models, uint32_t count) {
    ReedRange range = count > 0 ? reed_ranges_take(&models->pose_ranges, count) : (ReedRange){0};
    reed_buffer_reserve(models->gpu, models->poses, models->pose_ranges.end * sizeof(float));
    return range;
}

static ReedRange send_pose(Models *models, const void *floats, uint32_t count) {
    ReedRange range = models_take_pose_room(models, count);
    reed_buffer_write(models->gpu, models->poses, range.first * sizeof(float), floats,
                      count * sizeof(float));
    return range;
}

static void add_rest_pose(Models *models, Model *model, const ReedModelData *data) {
    ReedArena arena = {0};
    ReedPose rest = reed_model_make_rest_pose(data, &arena);
    model->rest_nodes =
        send_pose(models, rest.nodes, data->node_count * (sizeof(ReedAffine) / sizeof(float)));
    model->rest_weights = send_pose(models, rest.weights, data->morph_count);
    reed_arena_free(&arena);
}

/// Rows refer to each other, so they are laid out for the likely place, and again if they get
/// another.
static void lay_out_rig(Models *models, Model *model, const ReedModelData *data) {
    model->part_rigs = REED_NEW_ARRAY(PartRig, data->part_count);
    model->node_count = data->node_count;
    model->morph_count = data->morph_count;

    uint32_t likely = models->rig_ranges.end;
    model->unsent_rig = rigs_lay_out(data, model->vertices.first, likely, model->part_rigs);
    if (model->unsent_rig.count > 0) {
        model->rig = reed_ranges_take(&models->rig_ranges, model->unsent_rig.count);
        if (model->rig.first != likely) {
            REED_ARRAY_FREE(&model->unsent_rig);
            model->unsent_rig =
                rigs_lay_out(data, model->vertices.first, model->rig.first, model->part_rigs);
        }
        add_rest_pose(models, model, data);
    }

    for (uint32_t i = 0; i < data->part_count; i++) {
        model->deformation_size += model->part_rigs[i].deformation_size;
    }
}

static bool can_move(const ReedModelData *data) {
    bool moves = false;
    for (uint32_t i = 0; i < data->part_count; i++) {
        moves |= data->parts[i].motion != REED_PART_STILL;
    }
    return moves;
}

static Model *find_room(Models *models, uint32_t id, const ReedModelData *data) {
    Model *model = reed_map_get_pointer(&models->by_id, id);
    REED_ASSERT(id != 0 && (!model || model->meshes.count == 0));
    if (!model) {
        model = REED_NEW(Model);
        model->vertices = reed_ranges_take(&models->vertex_ranges, data->vertex_count);
        model->indices = reed_ranges_take(&models->index_ranges, data->index_count);
        if (can_move(data)) {
            lay_out_rig(models, model, data);
        }
        reed_map_set_pointer(&models->by_id, id, model);
    }
    return model;
}

/// Sees that the first `size` bytes of its four arrays, taken as one, are on the GPU.
static Model *send_geometry(Models *models, uint32_t id, const ReedModelData *data, size_t size) {
    Model *model = find_room(models, id, data);
    const struct {
        ReedBuffer buffer;
        ReedRange range;
        const void *items;
        size_t item_size;
    } arrays[] = {{models->positions, model->vertices, data->positions, sizeof(ReedVec3)},
                  {models->vertices, model->vertices, data->vertices, sizeof(ReedVertex)},
                  {models->indices, model->indices, data->indices, sizeof(uint32_t)},
                  {models->rigs, model->rig, model->unsent_rig.items, sizeof(Row)}};

    size_t start = 0;
    for (size_t i = 0; i < REED_COUNT(arrays); i++) {
        size_t place = arrays[i].range.first * arrays[i].item_size;
        size_t length = arrays[i].range.count * arrays[i].item_size;
        size_t end = REED_MIN(start + length, size & ~(size_t)3);
        if (model->sent_size < end) {
            size_t done = model->sent_size - start;
            reed_buffer_reserve(models->gpu, arrays[i].buffer, place + length);
            reed_buffer_write(models->gpu, arrays[i].buffer, place + done,
                              (const char *)arrays[i].items + done, end - model->sent_size);
            model->sent_size = end;
        }
        start += length;
    }
    return model;
}

size_t reed_model_upload_size(const ReedModelData *model) {
    size_t rows = 2 * ((size_t)model->deformer_count + model->delta_count);
    return reed_model_geometry_size(model) + rows * sizeof(Row) +
           model->influence_count * sizeof(uint32_t);
}

void models_send_ahead(Models *models, const ReedUploadAhead *upload) {
    size_t start = 0;
    if (upload->model.data) {
        send_geometry(models, upload->model.id, upload->model.data, upload->size);
        start = reed_model_upload_size(upload->model.data);
    }

    for (uint32_t i = 0; i < upload->texture_count && start < upload->size; i++) {
        if (upload->textures[i]) {
            texture_send_ahead(&models->materials.textures, upload->textures[i],
                               upload->size - start);
            start += reed_texture_size(upload->textures[i]);
        }
    }
}

void models_add(Models *models, uint32_t id, const ReedModelData *data) {
    Model *model = send_geometry(models, id, data, SIZE_MAX);
    REED_ARRAY_APPEND(&model->parts, data->parts, data->part_count);
    REED_ARRAY_APPEND(&model->lights, data->lights, data->light_count);
    for (uint32_t i = 0; i < data->mesh_count; i++) {
        Mesh mesh = make_mesh(models, model, data, i);
        REED_ARRAY_PUSH(&model->meshes, mesh);
    }
    REED_ARRAY_FREE(&model->unsent_rig);
}

void models_add_variant(Models *models, const ReedModelVariant *variant) {
    REED_ASSERT(variant->id != 0 && !reed_map_get(&models->by_id, variant->id));
    const Model *base = models_find(models, variant->model);
    Model *model = REED_NEW(Model);
    reed_map_set_pointer(&models->by_id, variant->id, model);

    *model = *base;
    model->is_variant = true;
    memset(&model->meshes, 0, sizeof model->meshes);
    REED_ARRAY_APPEND(&model->meshes, base->meshes.items, base->meshes.count);

    REED_ARRAY_EACH(mesh, &model->meshes) {
        uint32_t id = variant->materials[mesh->data.material];
        if (id != 0 && mesh->data.topology == REED_TOPOLOGY_TRIANGLES) {
            Material *file = materials_find(&models->materials, id);
            mesh->material = material_acquire_over(&models->materials, mesh->material, file);
        } else {
            mesh->material->users++;
        }
        mesh->batches[0] = mesh->batches[1] = NO_BATCH;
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

    REED_ARRAY_FREE(&model->meshes);
    if (model->is_variant) {
        reed_free(model);
        return;
    }

    reed_ranges_return(&models->vertex_ranges, model->vertices);
    reed_ranges_return(&models->index_ranges, model->indices);
    reed_ranges_return(&models->rig_ranges, model->rig);
    reed_ranges_return(&models->pose_ranges, model->rest_nodes);
    reed_ranges_return(&models->pose_ranges, model->rest_weights);
    reed_free(model->part_rigs);
    REED_ARRAY_FREE(&model->unsent_rig);
    REED_ARRAY_FREE(&model->parts);
    REED_ARRAY_FREE(&model->lights);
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
    reed_ranges_free(&models->vertex_ranges);
    reed_ranges_free(&models->index_ranges);
    reed_ranges_free(&models->rig_ranges);
    reed_ranges_free(&models->pose_ranges);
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

float mesh_level_error(const Mesh *mesh, uint32_t level) {
    if (level == 0) {
        return 0;
    }

    const ReedMeshLevel *levels = mesh->data.levels;
    bool is_trim = levels[mesh->data.level_count - 1].index_count == 0;
    float factor = is_trim && material_may_glow(mesh->material) ? GLOWING_TRIM_FACTOR : 1;
    return levels[level].error * factor + material_reach(mesh->material) * REACH_ERROR_SHARE;
}
