#include "lights.h"

/// The least difference of cosines over which a cone fades, as glTF recommends.
#define SHARPEST_CONE 0.001f

static float brightness(const ReedLightChange *light) {
    return light->color.x + light->color.y + light->color.z;
}

static bool outranks(const ReedLightChange *a, const ReedLightChange *b) {
    if (a->casts_shadows != b->casts_shadows) {
        return a->casts_shadows;
    }
    return brightness(a) != brightness(b) ? brightness(a) > brightness(b) : a->id < b->id;
}

static void change_sun(Lights *lights, const ReedLightChange *change, bool present) {
    REED_ARRAY_REMOVE_IF(sun, &lights->suns, sun->id == change->id);
    if (present) {
        uint32_t place = lights->suns.count;
        REED_ARRAY_PUSH(&lights->suns, *change);
        for (; place > 0 && outranks(change, &lights->suns.items[place - 1]); place--) {
            lights->suns.items[place] = lights->suns.items[place - 1];
        }
        lights->suns.items[place] = *change;
    }
}

static GpuLight describe_local(const ReedLightChange *change) {
    GpuLight light = {change->position,
                      change->range,
                      change->color,
                      .cone_offset = 1,
                      .bounds = reed_vec4(change->position, change->range),
                      .is_even = change->is_even};
    if (change->kind != REED_RENDER_LIGHT_SPOT) {
        return light;
    }

    float cosine = cosf(change->outer_angle);
    light.direction = change->direction;
    light.cone_scale = 1 / fmaxf(cosf(change->inner_angle) - cosine, SHARPEST_CONE);
    light.cone_offset = -cosine * light.cone_scale;

    // A narrow cone fits the sphere through its tip and rim; a wide one, the sphere on its rim.
    if (cosine > 0) {
        bool is_narrow = change->outer_angle < REED_PI / 4;
        float ahead = change->range * (is_narrow ? 0.5f / cosine : cosine);
        float radius = is_narrow ? ahead : change->range * sinf(change->outer_angle);
        light.bounds =
            reed_vec4(reed_vec3_add_scaled(light.position, light.direction, ahead), radius);
    }
    return light;
}

static void change_local(Lights *lights, const ReedLightChange *change, bool present) {
    uint64_t place = reed_map_get(&lights->local_places, change->id);
    lights->revision += present || place != 0;

    if (present && place != 0) {
        GpuLight light = describe_local(change);
        light.shadow = lights->locals.items[place - 1].shadow;
        lights->locals.items[place - 1] = light;
        lights->local_sources.items[place - 1] = *change;
    } else if (present) {
        REED_ARRAY_PUSH(&lights->locals, describe_local(change));
        REED_ARRAY_PUSH(&lights->local_sources, *change);
        reed_map_set(&lights->local_places, change->id, lights->locals.count);
    } else if (place != 0) {
        reed_map_set(&lights->local_places,
                     lights->local_sources.items[lights->locals.count - 1].id, place);
        reed_map_set(&lights->local_places, change->id, 0);
        REED_ARRAY_REMOVE_SWAP(&lights->locals, place - 1);
        REED_ARRAY_REMOVE_SWAP(&lights->local_sources, place - 1);
    }
}

void lights_change(Lights *lights, const ReedLightChange *change) {
    float all = brightness(change) + change->range + reed_vec3_length(change->position) +
                reed_vec3_length(change->direction);
    bool shines = change->kind != REED_RENDER_LIGHT_NONE && isfinite(all) && brightness(change) > 0;
    bool is_sun = change->kind == REED_RENDER_LIGHT_SUN;

    change_sun(lights, change, shines && is_sun);
    change_local(lights, change, shines && !is_sun && change->range > 0);
}

const ReedLightChange *lights_find(const Lights *lights, uint32_t id) {
    uint64_t place = reed_map_get(&lights->local_places, id);
    return place != 0 ? &lights->local_sources.items[place - 1] : NULL;
}

static void set_shadow(Lights *lights, uint32_t id, uint32_t shadow) {
    uint64_t place = id != NO_LAMP ? reed_map_get(&lights->local_places, id) : 0;
    if (place != 0 && lights->locals.items[place - 1].shadow != shadow) {
        lights->locals.items[place - 1].shadow = shadow;
        lights->revision++;
    }
}

void lights_set_shadows(Lights *lights, const uint32_t *ids, uint32_t count) {
    for (uint32_t i = 0; i < lights->shadowed.count; i++) {
        if (i >= count || ids[i] != lights->shadowed.items[i]) {
            set_shadow(lights, lights->shadowed.items[i], 0);
        }
    }

    lights->shadowed.count = 0;
    for (uint32_t i = 0; i < count; i++) {
        set_shadow(lights, ids[i], i + 1);
        REED_ARRAY_PUSH(&lights->shadowed, ids[i]);
    }
}

void lights_free(Lights *lights) {
    REED_ARRAY_FREE(&lights->suns);
    REED_ARRAY_FREE(&lights->locals);
    REED_ARRAY_FREE(&lights->local_sources);
    REED_ARRAY_FREE(&lights->shadowed);
    reed_map_free(&lights->local_places);
}
