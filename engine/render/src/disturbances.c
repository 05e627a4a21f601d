#include "disturbances.h"

/// Only the GPU knows the bounds of a pose. Limbs are taken to stay within this many times the
/// radius of the mesh at rest.
#define POSED_REACH 2.0f

/// Past this many, testing them would cost more than drawing everything again.
enum {
    DISTURBANCE_LIMIT = 8192
};

/// Changing fewer meshes than this is play, however few there are.
enum {
    FEWEST_OF_A_SCENE = 8
};

static void note_object(Disturbances *disturbances, const Objects *objects, uint32_t index,
                        bool is_posable) {
    const GpuObject *object = &objects->list.items[index];
    const Mesh *mesh = objects->models->batches.items[object->batch].mesh;
    ReedAffine place = objects_mesh_place(objects, index);
    float radius = mesh->data.radius * (reed_mesh_deforms(&mesh->data) ? POSED_REACH : 1);
    Disturbance disturbance = {reed_affine_point(&place, mesh->data.center),
                               radius * reed_affine_stretch(&place) +
                                   material_reach(mesh->material),
                               object_casts_shadows(object), is_posable};
    REED_ARRAY_PUSH(&disturbances->list, disturbance);
}

static void note_instance(Disturbances *disturbances, const Objects *objects, uint32_t id,
                          bool is_fleeting) {
    const Instance *instance = objects_find_instance(objects, id);
    INSTANCE_EACH_OBJECT(index, objects, instance) {
        note_object(disturbances, objects, index, is_fleeting || instance->model->part_rigs);
    }
}

/// A shader may change a mesh's shape with the time, and its shape or its holes with any parameter.
static void note_shaders(Disturbances *disturbances, const Objects *objects,
                         const ReedRenderChanges *changes) {
    for (uint32_t i = 0; changes->time != disturbances->time && i < objects->shaped.capacity; i++) {
        if (objects->shaped.slots[i].value) {
            note_object(disturbances, objects, (uint32_t)objects->shaped.slots[i].key, true);
        }
    }
    disturbances->time = changes->time;

    REED_ARRAY_EACH(change, &changes->appearances) {
        if (change->value_count > 0 ||
            appearances_has_values(&objects->models->materials.extensions.appearances,
                                   change->id)) {
            note_instance(disturbances, objects, change->id, true);
        }
    }
}

void disturbances_note(Disturbances *disturbances, const Objects *objects,
                       const ReedRenderChanges *changes) {
    disturbances->is_new_scene |=
        !disturbances->has_been_drawn || (changes->instances.count >= FEWEST_OF_A_SCENE &&
                                          2 * changes->instances.count > objects->instance_count);
    if (!disturbances->is_watched) {
        return;
    }

    size_t count = (size_t)changes->instances.count + changes->moves.count + changes->poses.count +
                   changes->appearances.count + objects->shaped.count;
    disturbances->is_everywhere |= disturbances->list.count + count > DISTURBANCE_LIMIT;
    if (disturbances->is_everywhere) {
        return;
    }

    REED_ARRAY_EACH(change, &changes->instances) {
        note_instance(disturbances, objects, change->id, false);
    }
    REED_ARRAY_EACH(move, &changes->moves) {
        note_instance(disturbances, objects, move->id, false);
    }
    REED_ARRAY_EACH(pose, &changes->poses) {
        note_instance(disturbances, objects, pose->id, false);
    }
    note_shaders(disturbances, objects, changes);
}

void disturbances_clear(Disturbances *disturbances, bool is_watched) {
    disturbances->is_watched = is_watched;
    disturbances->has_been_drawn = true;
    disturbances->list.count = 0;
    disturbances->is_everywhere = false;
    disturbances->is_new_scene = false;
}
