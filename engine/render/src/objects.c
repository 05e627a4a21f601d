#include "objects.h"

enum {
    TINT_BITS = 10,
    PAGE_SIZE = 64,
    /// Sending this many clean pages costs about as much as starting another write.
    PAGES_WORTH_BRIDGING = 8,
};

void objects_create(Objects *objects, Models *models) {
    *objects = (Objects){models, reed_buffer_create(models->gpu, "meshes", REED_BUFFER_STORAGE, 0)};
}

void objects_destroy(Objects *objects) {
    REED_ARRAY_FREE(&objects->list);
    REED_ARRAY_FREE(&objects->blended);
    REED_ARRAY_FREE(&objects->instances);
    REED_ARRAY_FREE(&objects->free_slots);
    REED_ARRAY_FREE(&objects->dirty_pages);
    reed_map_free(&objects->blended_places);
}

static GpuObject *edit(Objects *objects, uint32_t index) {
    objects->dirty_pages.items[index / PAGE_SIZE] = true;
    objects->any_dirty = true;
    return &objects->list.items[index];
}

static uint32_t add_object(Objects *objects, const Mesh *mesh) {
    uint32_t index = objects->free_slots.count > 0
                         ? objects->free_slots.items[--objects->free_slots.count]
                         : objects->list.count;
    REED_ARRAY_EXTEND(&objects->list, index + 1);
    REED_ARRAY_EXTEND(&objects->dirty_pages, index / PAGE_SIZE + 1);

    if (mesh_is_blended(mesh)) {
        REED_ARRAY_PUSH(&objects->blended, index);
        reed_map_set(&objects->blended_places, index, objects->blended.count);
    }
    return index;
}

static void remove_object(Objects *objects, uint32_t index, const Mesh *mesh) {
    edit(objects, index)->batch = NO_BATCH;
    REED_ARRAY_PUSH(&objects->free_slots, index);

    if (mesh_is_blended(mesh)) {
        uint64_t place = reed_map_get(&objects->blended_places, index);
        reed_map_set(&objects->blended_places, objects->blended.items[objects->blended.count - 1],
                     place);
        reed_map_set(&objects->blended_places, index, 0);
        REED_ARRAY_REMOVE_SWAP(&objects->blended, place - 1);
    }
}

static void clear_instance(Objects *objects, Instance *instance) {
    uint32_t index = instance->first_object;
    REED_ARRAY_EACH(part, &instance->model->parts) {
        remove_object(objects, index, &instance->model->meshes.items[part->mesh]);
        index = objects->list.items[index].next;
    }
    *instance = (Instance){0};
}

static uint32_t pack_channel(float value) {
    return value > 0 ? (uint32_t)lrintf(sqrtf(fminf(value, 1)) * ((1 << TINT_BITS) - 1)) : 0;
}

static uint32_t pack_look(const ReedInstanceChange *change, const Mesh *mesh) {
    bool casts_shadows = change->casts_shadows && mesh->data.topology == REED_TOPOLOGY_TRIANGLES;
    return pack_channel(change->tint.x) | pack_channel(change->tint.y) << TINT_BITS |
           pack_channel(change->tint.z) << 2 * TINT_BITS | (uint32_t)casts_shadows << 3 * TINT_BITS;
}

void objects_change(Objects *objects, const ReedInstanceChange *change) {
    if (change->model == 0 && change->id >= objects->instances.count) {
        return;
    }

    REED_ARRAY_EXTEND(&objects->instances, change->id + 1);
    Instance *instance = &objects->instances.items[change->id];
    if (instance->model) {
        clear_instance(objects, instance);
    }
    if (change->model == 0) {
        return;
    }

    // Each object is linked in front of the one before, so the parts are taken from the last.
    Model *model = models_find(objects->models, change->model);
    instance->model = model;
    for (uint32_t i = model->parts.count; i-- > 0;) {
        const Mesh *mesh = &model->meshes.items[model->parts.items[i].mesh];
        uint32_t index = add_object(objects, mesh);
        objects->list.items[index] =
            (GpuObject){.look = pack_look(change, mesh), .next = instance->first_object};
        instance->first_object = index;
    }
    objects_move(objects, change->id, &change->transform);
}

void objects_move(Objects *objects, uint32_t id, const ReedAffine *transform) {
    Model *model = id < objects->instances.count ? objects->instances.items[id].model : NULL;
    if (!model) {
        return;
    }

    uint32_t index = objects->instances.items[id].first_object;
    REED_ARRAY_EACH(part, &model->parts) {
        ReedAffine world = reed_affine_multiply(transform, &part->transform);
        float stretch = reed_affine_stretch(&world);

        // Shaders need not handle infinities, so such an object shrinks to nothing.
        if (!isfinite(stretch + world.origin.x + world.origin.y + world.origin.z)) {
            world = (ReedAffine){0};
            stretch = 0;
        }

        GpuObject *object = edit(objects, index);
        object->x = world.x;
        object->y = world.y;
        object->z = world.z;
        object->origin = world.origin;
        object->stretch = stretch;
        object->batch = models_batch(objects->models, &model->meshes.items[part->mesh],
                                     reed_affine_determinant(&world) < 0);
        index = object->next;
    }
}

bool objects_upload(Objects *objects) {
    if (!objects->any_dirty) {
        return false;
    }

    ReedGpu *gpu = objects->models->gpu;
    bool grew = reed_buffer_reserve(gpu, objects->buffer, objects->list.count * sizeof(GpuObject));
    bool *dirty = objects->dirty_pages.items;
    uint32_t page_count = objects->dirty_pages.count;

    for (uint32_t page = 0; page < page_count; page++) {
        if (!dirty[page]) {
            continue;
        }

        uint32_t first = page * PAGE_SIZE;
        for (uint32_t next = page; next < page_count && next <= page + PAGES_WORTH_BRIDGING;
             next++) {
            page = dirty[next] ? next : page;
            dirty[next] = false;
        }

        uint32_t end = REED_MIN((page + 1) * PAGE_SIZE, objects->list.count);
        reed_buffer_write(gpu, objects->buffer, first * sizeof(GpuObject),
                          &objects->list.items[first], (end - first) * sizeof(GpuObject));
    }

    objects->any_dirty = false;
    return grew;
}
