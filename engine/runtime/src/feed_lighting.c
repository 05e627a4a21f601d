#include "feed_lighting.h"

#include "cameras.h"

#include <reed/atmosphere.h>
#include <reed/visuals.h>

void lighting_feed_start(LightingFeed *feed, ReedWorld *world) {
    ReedColumn *columns[SOURCE_COUNT] = {REED_COLUMN(world, ReedLight),
                                         REED_COLUMN(world, ReedReflectionProbe),
                                         REED_COLUMN(world, ReedLightProbeVolume)};
    feed->world = world;
    for (LightSource source = 0; source < SOURCE_COUNT; source++) {
        feed->columns[source] = columns[source];
        feed->watches[source] = reed_watch_create(columns[source]);
    }
}

ReedEnvironment current_environment(ReedWorld *world) {
    const ReedEnvironment *chosen =
        REED_GET(world, choose_foremost(world, REED_TYPE(ReedEnvironment)), ReedEnvironment);
    ReedEnvironment fallback;
    reed_type_initialize(REED_TYPE(ReedEnvironment), &fallback);
    return chosen ? *chosen : fallback;
}

static ReedLightChange describe_light(const ReedLight *light, const ReedAffine *place) {
    bool is_sun = light->type == REED_LIGHT_DIRECTIONAL;
    return (ReedLightChange){
        .kind = is_sun                           ? REED_RENDER_LIGHT_SUN
                : light->type == REED_LIGHT_SPOT ? REED_RENDER_LIGHT_SPOT
                                                 : REED_RENDER_LIGHT_POINT,
        .position = place->origin,
        .direction = reed_vec3_normalize(reed_vec3_scale(place->z, -1)),
        .color = reed_vec3_scale(reed_color_rgb(light->color), light->intensity),
        .range = light->range,
        .is_even = !light->inverse_square,
        .inner_angle = reed_radians(fminf(light->inner_angle, light->outer_angle)),
        .outer_angle = reed_radians(light->outer_angle),
        .casts_shadows = light->shadows,
        .radius = is_sun ? tanf(reed_radians(light->angular_size / 2)) : light->radius,
    };
}

static ReedProbeChange describe_box(ReedVec3 size, const ReedAffine *place,
                                    ReedProbeUpdate update) {
    ReedProbeChange box = {.counts = {1, 1, 1},
                           .follows_meshes = update != REED_PROBE_UPDATE_ONCE,
                           .is_live = update == REED_PROBE_UPDATE_ALWAYS};
    ReedVec3 scale;
    reed_affine_decompose(place, &box.center, &box.rotation, &scale);
    box.extent = reed_vec3(fabsf(size.x * scale.x) / 2, fabsf(size.y * scale.y) / 2,
                           fabsf(size.z * scale.z) / 2);
    return box;
}

ReedProbeChange describe_reflection_probe(const void *component, const ReedAffine *place) {
    const ReedReflectionProbe *probe = component;
    ReedProbeChange box = describe_box(probe->size, place, probe->update);
    box.blend_distance = probe->blend_distance;
    box.intensity = probe->intensity;
    box.bounces = probe->bounces;
    box.reflects = true;
    box.projects = probe->box_projection;
    return box;
}

static uint32_t count_along(float extent, float spacing) {
    return (uint32_t)fminf(fmaxf(ceilf(2 * extent / spacing - 0.001f), 1), REED_PROBE_LIMIT);
}

ReedProbeChange describe_probe_volume(const void *component, const ReedAffine *place) {
    const ReedLightProbeVolume *volume = component;
    ReedProbeChange box = describe_box(volume->size, place, volume->update);
    box.blend_distance = volume->blend_distance;
    box.intensity = volume->intensity;
    box.bounces = volume->bounces;
    box.counts[0] = count_along(box.extent.x, volume->spacing);
    box.counts[1] = count_along(box.extent.y, volume->spacing);
    box.counts[2] = count_along(box.extent.z, volume->spacing);
    return box;
}

static void send_source(LightSource source, uint32_t index, const void *component,
                        const ReedAffine *place, ReedRenderChanges *changes) {
    if (source == SOURCE_LIGHT) {
        ReedLightChange light = component ? describe_light(component, place) : (ReedLightChange){0};
        light.id = index;
        REED_ARRAY_PUSH(&changes->lights, light);
        return;
    }

    bool is_volume = source == SOURCE_PROBE_VOLUME;
    ReedProbeChange box = !component  ? (ReedProbeChange){0}
                          : is_volume ? describe_probe_volume(component, place)
                                      : describe_reflection_probe(component, place);
    box.id = 2 * index + is_volume;
    REED_ARRAY_PUSH(&changes->probes, box);
}

static ReedRenderSky describe_sky(ReedWorld *world) {
    ReedEnvironment environment = current_environment(world);
    ReedRenderSky sky = {
        .zenith = reed_color_rgb(environment.zenith),
        .horizon = reed_color_rgb(environment.horizon),
        .ground = reed_color_rgb(environment.ground),
        .clouds = environment.clouds,
        .intensity = environment.intensity,
        .ambient = reed_vec3_scale(reed_color_rgb(environment.ambient_tint), environment.ambient),
        .rotation = reed_radians(environment.rotation),
        .follows_sun = environment.follows_sun,
        .moonlight = environment.moonlight,
        .stars = environment.stars};

    const ReedFog *fog = REED_GET(world, choose_foremost(world, REED_TYPE(ReedFog)), ReedFog);
    if (fog) {
        sky.fog = (ReedRenderFog){reed_color_rgb(fog->color),
                                  fog->density,
                                  fog->height,
                                  fog->thickness,
                                  fog->start,
                                  fog->sun_glow,
                                  fog->sky_cover};
    }
    return sky;
}

void lighting_feed_send(LightingFeed *feed, const Motion *motion, float progress,
                        ReedRenderChanges *changes) {
    for (LightSource source = 0; source < SOURCE_COUNT; source++) {
        const ReedColumn *column = feed->columns[source];
        ReedBitset *changed = reed_watch_take(feed->watches[source]);
        REED_BITSET_EACH_WORD(word, &motion->changed) {
            reed_bitset_add_word(changed, word,
                                 motion->changed.words[word] &
                                     reed_bitset_word(&column->present, word));
        }

        REED_BITSET_EACH(index, changed) {
            ReedAffine place = motion_transform(motion, index, progress);
            send_source(source, index, reed_column_get_active(column, index), &place, changes);
        }
    }
    changes->sky = describe_sky(feed->world);
}
