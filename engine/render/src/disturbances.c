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

static void note_instance(Disturbances *disturbances, const Objects *objects, uint32_t id) {
    const Instance *instance = id < objects->instances.count ? &objects->instances.items[id] : NULL;
    if (!instance || !instance->model) {
        return;
    }

    uint32_t index = instance->first_object;
    REED_ARRAY_EACH(part, &instance->model->parts) {
        const ReedMeshData *mesh = &instance->model->meshes.items[part->mesh].data;
        ReedAffine place = objects_mesh_place(objects, index);
        float reach = reed_mesh_deforms(mesh) ? POSED_REACH : 1;
        Disturbance disturbance = {reed_affine_point(&place, mesh->center),
                                   mesh->radius * reach * reed_affine_stretch(&place),
                                   object_casts_shadows(&objects->list.items[index]),
                                   instance->model->part_rigs != NULL};
        REED_ARRAY_PUSH(&disturbances->list, disturbance);
        index = objects->links.items[index].next;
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

    size_t count = (size_t)changes->instances.count + changes->moves.count + changes->poses.count;
    disturbances->is_everywhere |= disturbances->list.count + count > DISTURBANCE_LIMIT;
    if (disturbances->is_everywhere) {
        return;
    }

    REED_ARRAY_EACH(change, &changes->instances) {
        note_instance(disturbances, objects, change->id);
    }
    REED_ARRAY_EACH(move, &changes->moves) {
        note_instance(disturbances, objects, move->id);
    }
    REED_ARRAY_EACH(pose, &changes->poses) {
        note_instance(disturbances, objects, pose->id);
    }
}

void disturbances_clear(Disturbances *disturbances, bool is_watched) {
    disturbances->is_watched = is_watched;
    disturbances->has_been_drawn = true;
    disturbances->list.count = 0;
    disturbances->is_everywhere = false;
    disturbances->is_new_scene = false;
}
