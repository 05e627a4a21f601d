#include "model_lights.h"

/// Keeps their ids apart from those that the game picks.
#define OWN_ID (1u << 31)

/// A light with no range of its own ends where it has become this faint.
#define FAINTEST 0.001f

/// The lights of one instance.
typedef struct Lit {
    ReedRange ids;
    ReedAffine transform;
    float strength;
    bool casts_shadows;
    ReedModelLight lights[]; ///< With their transforms as they are posed.
} Lit;

static void shine(const Lit *lit, Lights *lights) {
    static const ReedRenderLightKind kinds[] = {[REED_MODEL_LIGHT_DIRECTIONAL] =
                                                    REED_RENDER_LIGHT_SUN,
                                                [REED_MODEL_LIGHT_POINT] = REED_RENDER_LIGHT_POINT,
                                                [REED_MODEL_LIGHT_SPOT] = REED_RENDER_LIGHT_SPOT};
    for (uint32_t i = 0; i < lit->ids.count; i++) {
        const ReedModelLight *light = &lit->lights[i];
        ReedAffine place = reed_affine_multiply(&lit->transform, &light->transform);
        ReedVec3 color = reed_vec3_scale(light->color, lit->strength);
        float brightest = fmaxf(color.x, fmaxf(color.y, color.z));
        lights_change(
            lights,
            &(ReedLightChange){
                .id = OWN_ID | (lit->ids.first + i),
                .kind = kinds[light->kind],
                .position = place.origin,
                .direction = reed_vec3_normalize(reed_vec3_scale(place.z, -1)),
                .color = color,
                .range = light->range > 0 ? light->range : sqrtf(brightest / FAINTEST),
                .inner_angle = light->inner_angle,
                .outer_angle = light->outer_angle,
                .casts_shadows = lit->casts_shadows && light->kind == REED_MODEL_LIGHT_DIRECTIONAL,
            });
    }
}

static void change_instance(ModelLights *all, Lights *lights, const Objects *objects,
                            const ReedInstanceChange *change) {
    Lit *lit = reed_map_get_pointer(&all->by_instance, change->id);
    if (lit) {
        lit->strength = 0;
        shine(lit, lights);
        reed_ranges_return(&all->ids, lit->ids);
        reed_map_set_pointer(&all->by_instance, change->id, NULL);
        reed_free(lit);
    }

    const Model *model = change->light_strength > 0 && change->model != 0
                             ? objects->instances.items[change->id].model
                             : NULL;
    if (model && model->lights.count > 0) {
        size_t size = model->lights.count * sizeof(ReedModelLight);
        lit = reed_allocate(sizeof *lit + size);
        *lit = (Lit){reed_ranges_take(&all->ids, model->lights.count), change->transform,
                     change->light_strength, change->casts_shadows};
        memcpy(lit->lights, model->lights.items, size);
        reed_map_set_pointer(&all->by_instance, change->id, lit);
        shine(lit, lights);
    }
}

static void pose(Lit *lit, const Model *model, const ReedPoseChange *change,
                 const ReedAffine *nodes) {
    for (uint32_t i = 0; i < lit->ids.count; i++) {
        const ReedModelLight *rest = &model->lights.items[i];
        lit->lights[i].transform = rest->node < change->node_count
                                       ? nodes[change->first_node + rest->node]
                                       : rest->transform;
    }
}

void model_lights_apply(ModelLights *all, Lights *lights, const Objects *objects,
                        const ReedRenderChanges *changes) {
    REED_ARRAY_EACH(change, &changes->instances) {
        change_instance(all, lights, objects, change);
    }
    if (all->by_instance.count == 0) {
        return;
    }

    REED_ARRAY_EACH(move, &changes->moves) {
        Lit *lit = reed_map_get_pointer(&all->by_instance, move->id);
        if (lit) {
            lit->transform = move->transform;
            shine(lit, lights);
        }
    }
    REED_ARRAY_EACH(change, &changes->poses) {
        Lit *lit = reed_map_get_pointer(&all->by_instance, change->id);
        if (lit) {
            pose(lit, objects->instances.items[change->id].model, change,
                 changes->pose_nodes.items);
            shine(lit, lights);
        }
    }
}

void model_lights_free(ModelLights *all) {
    for (uint32_t i = 0; i < all->by_instance.capacity; i++) {
        reed_free((void *)(uintptr_t)all->by_instance.slots[i].value);
    }
    reed_map_free(&all->by_instance);
    reed_ranges_free(&all->ids);
}
