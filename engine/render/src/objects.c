#include "objects.h"

enum {
    TINT_BITS = 10,
    PAGE_SIZE = 64,
    /// Sending this many clean pages costs about as much as starting another write.
    PAGES_WORTH_BRIDGING = 8,
};

void objects_create(Objects *objects, Models *models) {
    *objects = (Objects){
        models, reed_buffer_create(models->gpu, "meshes", REED_BUFFER_STORAGE, 0),
        .deformations = reed_buffer_create(models->gpu, "deformations", REED_BUFFER_STORAGE, 0)};
}

void objects_destroy(Objects *objects) {
    reed_map_free(&objects->shaped);
    REED_ARRAY_FREE(&objects->list);
    REED_ARRAY_FREE(&objects->links);
    REED_ARRAY_FREE(&objects->blended);
    REED_ARRAY_FREE(&objects->anchors);
    reed_ranges_free(&objects->anchor_ranges);
    reed_ranges_free(&objects->deformation_ranges);
    REED_ARRAY_FREE(&objects->awaiting_pose);
    REED_ARRAY_FREE(&objects->movers.list);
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

static GpuMover *mover_of(const Objects *objects, uint32_t index) {
    uint32_t place = objects->list.items[index].mover;
    GpuMover *mover =
        place < objects->movers.list.count ? &objects->movers.list.items[place] : NULL;
    return mover && mover->object == index ? mover : NULL;
}

/// Before an object that has been placed is changed.
static void note_mover(Objects *objects, uint32_t index) {
    const GpuObject *was = &objects->list.items[index];
    if (objects->movers.is_wanted && was->batch != NO_BATCH && !mover_of(objects, index)) {
        edit(objects, index)->mover = objects->movers.list.count;
        REED_ARRAY_PUSH(&objects->movers.list, (GpuMover){was->x, index, was->y, NO_BATCH, was->z,
                                                          was->deformation, was->origin});
    }
}

static uint32_t add_object(Objects *objects, const Mesh *mesh) {
    uint32_t index = objects->free_slots.count > 0
                         ? objects->free_slots.items[--objects->free_slots.count]
                         : objects->list.count;
    REED_ARRAY_EXTEND(&objects->list, index + 1);
    REED_ARRAY_EXTEND(&objects->links, index + 1);
    REED_ARRAY_EXTEND(&objects->dirty_pages, index / PAGE_SIZE + 1);
    if (program_moves_vertices(mesh->material->program)) {
        reed_map_set(&objects->shaped, index, true);
    }

    if (mesh_is_blended(mesh)) {
        REED_ARRAY_PUSH(&objects->blended, index);
        reed_map_set(&objects->blended_places, index, objects->blended.count);
    }
    return index;
}

static void remove_object(Objects *objects, uint32_t index, const Mesh *mesh) {
    GpuMover *mover = mover_of(objects, index);
    if (mover) {
        mover->object = NO_OBJECT;
    }
    edit(objects, index)->batch = NO_BATCH;
    reed_map_set(&objects->shaped, index, false);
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
        index = objects->links.items[index].next;
    }

    const Model *model = instance->model;
    if (model->part_rigs) {
        reed_ranges_return(&objects->anchor_ranges,
                           (ReedRange){instance->first_anchor, 1 + model->parts.count});
        reed_ranges_return(&objects->deformation_ranges,
                           (ReedRange){instance->first_deformation, 2 * model->deformation_size});
    }
    *instance = (Instance){0};
    objects->instance_count--;
}

static uint32_t pack_channel(float value) {
    return value > 0 ? (uint32_t)lrintf(sqrtf(fminf(value, 1)) * ((1 << TINT_BITS) - 1)) : 0;
}

static uint32_t pack_look(const ReedInstanceChange *change, const Mesh *mesh) {
    bool casts_shadows = change->casts_shadows && mesh->data.topology == REED_TOPOLOGY_TRIANGLES;
    return pack_channel(change->tint.x) | pack_channel(change->tint.y) << TINT_BITS |
           pack_channel(change->tint.z) << 2 * TINT_BITS | (uint32_t)casts_shadows << 3 * TINT_BITS;
}

static void await_pose(Objects *objects, uint32_t id, PosePlace place) {
    Instance *instance = &objects->instances.items[id];
    instance->pose = place;
    if (instance->model->deformation_size > 0 && !instance->awaits_pose) {
        instance->awaits_pose = true;
        REED_ARRAY_PUSH(&objects->awaiting_pose, id);
    }
}

static PosePlace rest_place(const Model *model) {
    return (PosePlace){model->rest_nodes.first, model->rest_weights.first};
}

/// Gives a new instance of a model that can move what it needs for that, and its rest pose.
static void rig_instance(Objects *objects, uint32_t id) {
    Instance *instance = &objects->instances.items[id];
    const Model *model = instance->model;
    instance->first_anchor =
        reed_ranges_take(&objects->anchor_ranges, 1 + model->parts.count).first;
    instance->first_deformation =
        reed_ranges_take(&objects->deformation_ranges, 2 * model->deformation_size).first;
    REED_ARRAY_EXTEND(&objects->anchors, objects->anchor_ranges.end);

    uint32_t deformation = instance->first_deformation;
    uint32_t index = instance->first_object;
    for (uint32_t i = 0; i < model->parts.count; i++, index = objects->links.items[index].next) {
        objects->links.items[index].anchor = instance->first_anchor + 1 + i;
        objects->anchors.items[instance->first_anchor + 1 + i] = model->parts.items[i].transform;
        if (model->part_rigs[i].deformation_size > 0) {
            objects->list.items[index].deformation = deformation;
            deformation += model->part_rigs[i].deformation_size;
        }
    }
    await_pose(objects, id, rest_place(model));
}

static void fill_instance(Objects *objects, uint32_t id, Model *model) {
    Instance *instance = &objects->instances.items[id];
    instance->model = model;

    // Each object is linked in front of the one before, so the parts are taken from the last.
    for (uint32_t i = model->parts.count; i-- > 0;) {
        uint32_t index = add_object(objects, &model->meshes.items[model->parts.items[i].mesh]);
        objects->list.items[index] = (GpuObject){.batch = NO_BATCH, .deformation = NO_DEFORMATION};
        objects->links.items[index].next = instance->first_object;
        instance->first_object = index;
    }
    if (model->part_rigs) {
        rig_instance(objects, id);
    }
}

void objects_change(Objects *objects, const ReedInstanceChange *change) {
    if (change->model == 0 && change->id >= objects->instances.count) {
        return;
    }

    // While its model stays, an instance keeps its objects, so that their motion is still known.
    REED_ARRAY_EXTEND(&objects->instances, change->id + 1);
    Instance *instance = &objects->instances.items[change->id];
    Model *model = change->model != 0 ? models_find(objects->models, change->model) : NULL;
    if (instance->model && instance->model != model) {
        clear_instance(objects, instance);
    }
    if (!model) {
        return;
    }
    if (instance->model) {
        objects_pose(objects, &(ReedPoseChange){change->id}, NULL, (PosePlace){0});
    } else {
        fill_instance(objects, change->id, model);
        objects->instance_count++;
    }

    uint32_t index = instance->first_object;
    REED_ARRAY_EACH(part, &model->parts) {
        GpuObject *object = edit(objects, index);
        object->look = pack_look(change, &model->meshes.items[part->mesh]);
        object->layer = render_layers_bit(&objects->layers, change->layer);
        index = objects->links.items[index].next;
    }
    objects_take_appearance(objects, change->id);
    objects_move(objects, change->id, &change->transform);
}

/// `anchor` leads from the part's mesh to the model's space, and `transform` on to the world.
static void place_object(Objects *objects, uint32_t index, Model *model, const ReedPartData *part,
                         const ReedAffine *transform, const ReedAffine *anchor) {
    ReedAffine world = reed_affine_multiply(transform, anchor);
    bool is_mirrored = reed_affine_determinant(&world) < 0;
    world = part->motion == REED_PART_SKINNED ? *transform : world;
    float stretch = reed_affine_stretch(&world);

    // Shaders need not handle infinities, so such an object shrinks to nothing.
    if (!isfinite(stretch + world.origin.x + world.origin.y + world.origin.z)) {
        world = (ReedAffine){0};
        stretch = 0;
    }

    note_mover(objects, index);
    GpuObject *object = edit(objects, index);
    object->x = world.x;
    object->y = world.y;
    object->z = world.z;
    object->origin = world.origin;
    object->stretch = stretch;
    object->batch = models_batch(objects->models, &model->meshes.items[part->mesh], is_mirrored);
}

void objects_take_appearance(Objects *objects, uint32_t id) {
    const Instance *instance = objects_find_instance(objects, id);
    ReedAppearanceWords words = reed_render_appearance(&objects->models->materials, id);
    INSTANCE_EACH_OBJECT(index, objects, instance) {
        GpuObject *object = edit(objects, index);
        object->flash = words.flash;
        object->values = words.values;
    }
}

void objects_move(Objects *objects, uint32_t id, const ReedAffine *transform) {
    const Instance *instance = objects_find_instance(objects, id);
    if (!instance) {
        return;
    }

    Model *model = instance->model;
    ReedAffine *anchor = model->part_rigs ? &objects->anchors.items[instance->first_anchor] : NULL;
    if (anchor) {
        *anchor = *transform;
    }

    uint32_t index = instance->first_object;
    REED_ARRAY_EACH(part, &model->parts) {
        place_object(objects, index, model, part, transform, anchor ? ++anchor : &part->transform);
        index = objects->links.items[index].next;
    }
}

/// One that awaits a pose has no deformations yet that are worth keeping.
static void keep_deformations(Objects *objects, Instance *instance) {
    if (!objects->movers.is_wanted || instance->awaits_pose ||
        instance->posed_frame == objects->frame) {
        return;
    }

    uint32_t before = instance_deformation(instance);
    instance->uses_second_set = !instance->uses_second_set;
    instance->posed_frame = objects->frame;

    INSTANCE_EACH_OBJECT(index, objects, instance) {
        if (objects->list.items[index].deformation != NO_DEFORMATION) {
            note_mover(objects, index);
            edit(objects, index)->deformation += instance_deformation(instance) - before;
        }
    }
}

void objects_pose(Objects *objects, const ReedPoseChange *change, const ReedAffine *nodes,
                  PosePlace place) {
    Instance *instance = objects_find_instance(objects, change->id);
    Model *model = instance ? instance->model : NULL;
    bool rests = change->node_count == 0;
    if (!model || !model->part_rigs ||
        !(rests || (change->node_count == model->node_count &&
                    change->weight_count == model->morph_count))) {
        return;
    }

    keep_deformations(objects, instance);
    const ReedAffine *transform = &objects->anchors.items[instance->first_anchor];
    uint32_t index = instance->first_object;
    REED_ARRAY_EACH(part, &model->parts) {
        ReedAffine *anchor = &objects->anchors.items[objects->links.items[index].anchor];
        bool was_mirrored = reed_affine_determinant(anchor) < 0;
        if (part->motion != REED_PART_STILL) {
            *anchor =
                rests ? part->transform : reed_affine_multiply(&nodes[part->node], &part->offset);
        }
        if (part->motion == REED_PART_RIGID ||
            was_mirrored != (reed_affine_determinant(anchor) < 0)) {
            place_object(objects, index, model, part, transform, anchor);
        }
        index = objects->links.items[index].next;
    }
    await_pose(objects, change->id, rests ? rest_place(model) : place);
}

ReedAffine objects_mesh_place(const Objects *objects, uint32_t index) {
    const GpuObject *object = &objects->list.items[index];
    ReedAffine world = {object->x, object->y, object->z, object->origin};
    bool is_skinned = objects->models->batches.items[object->batch].mesh->data.joint_count > 0;
    return is_skinned ? reed_affine_multiply(
                            &world, &objects->anchors.items[objects->links.items[index].anchor])
                      : world;
}

void objects_note_shaped(Objects *objects) {
    for (uint32_t i = 0; i < objects->shaped.capacity; i++) {
        if (objects->shaped.slots[i].value) {
            note_mover(objects, (uint32_t)objects->shaped.slots[i].key);
        }
    }
}

void objects_upload(Objects *objects) {
    if (!objects->any_dirty) {
        return;
    }

    Models *models = objects->models;
    ReedGpu *gpu = models->gpu;
    reed_buffer_reserve(gpu, objects->buffer, objects->list.count * sizeof(GpuObject));
    reed_buffer_reserve(gpu, objects->deformations, objects->deformation_ranges.end * sizeof(Row));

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
}

void objects_end_frame(Objects *objects) {
    objects->movers.list.count = 0;
    objects->frame++;
}
