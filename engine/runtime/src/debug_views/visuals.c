// The views of meshes, skeletons, cameras, lights and probes.
#include "views.h"

#include "../cameras.h"
#include "../feed_lighting.h"

#include <reed/visuals.h>

/// Metres. A whole frustum would reach out of sight, and say nothing of where it starts.
#define FRUSTUM_LENGTH 3.0f

#define SUN_RADIUS 0.3f
#define SUN_RAY_LENGTH 1.6f

/// Names of bones that are farther than this many metres would be one blot.
#define NAME_DISTANCE 25.0f

static const ReedDebugStyle bounds_style = {{0.8f, 0.8f, 0.8f, 0.7f}, .size = 1};
static const ReedDebugStyle camera_style = {{0.75f, 0.8f, 1, 1}, .size = 1.5f};
static const ReedDebugStyle light_style = {{1, 0.75f, 0.2f, 1}, .size = 1.5f};
static const ReedDebugStyle inner_light_style = {{1, 0.75f, 0.2f, 0.45f}, .size = 1};
static const ReedDebugStyle probe_box_style = {
    {0.3f, 0.9f, 0.85f, 1}, .size = 1.5f, .on_top = true};
static const ReedDebugStyle probe_blend_style = {{0.3f, 0.9f, 0.85f, 0.4f}, .size = 1};
static const ReedDebugStyle probe_style = {{0.3f, 0.9f, 0.85f, 1}, .size = 7};
static const ReedDebugStyle bone_style = {{0.1f, 0.8f, 1, 1}, .on_top = true};
static const ReedDebugStyle joint_style = {{1, 1, 1, 1}, .size = 5, .on_top = true};
static const ReedDebugStyle name_style = {.size = 12};

void paint_bounds(ReedDebugViews *views, ReedEntity entity, const void *component,
                  const ReedAffine *place) {
    (void)entity;
    ReedBounds bounds = reed_debug_model_bounds(views, ((const ReedMesh *)component)->model);
    if (!reed_bounds_is_empty(bounds)) {
        reed_debug_bounds(views->frame, bounds, place, &bounds_style);
    }
}

/// Bones come where the last tick left them, and the frame may show their entity short of that.
static void find_bones(ReedDebugViews *views, ReedEntity entity, const ReedAffine *place) {
    reed_animator_bones(views->world, entity, &views->bones);

    ReedAffine ticked = reed_entity_world_transform(views->world, entity);
    ReedAffine to_model;
    if (reed_affine_invert(&ticked, &to_model)) {
        ReedAffine correction = reed_affine_multiply(place, &to_model);
        REED_ARRAY_EACH(bone, &views->bones) {
            bone->place = reed_affine_multiply(&correction, &bone->place);
        }
    }
}

void paint_skeleton(ReedDebugViews *views, ReedEntity entity, const void *component,
                    const ReedAffine *place) {
    (void)component;
    find_bones(views, entity, place);
    REED_ARRAY_EACH(bone, &views->bones) {
        const ReedPosedBone *parent =
            bone->parent < views->bones.count ? &views->bones.items[bone->parent] : NULL;
        if (bone->is_joint && parent && parent->is_joint) {
            reed_debug_line(views->frame, parent->place.origin, bone->place.origin, &bone_style);
        }
    }
    REED_ARRAY_EACH(bone, &views->bones) {
        if (bone->is_joint) {
            reed_debug_point(views->frame, bone->place.origin, &joint_style);
        }
    }
}

void paint_bone_names(ReedDebugViews *views, ReedEntity entity, const void *component,
                      const ReedAffine *place) {
    (void)component;
    if (views->camera->orthographic_height == 0 &&
        reed_vec3_distance(place->origin, views->camera->position) > NAME_DISTANCE) {
        return;
    }

    find_bones(views, entity, place);
    REED_ARRAY_EACH(bone, &views->bones) {
        if (bone->is_joint) {
            reed_debug_text(views->frame, bone->place.origin, reed_name_text(bone->name),
                            &name_style);
        }
    }
}

void paint_camera(ReedDebugViews *views, ReedEntity entity, const void *component,
                  const ReedAffine *place) {
    (void)entity;
    ReedRenderCamera camera = camera_describe(component, place);
    ReedVec2 size = reed_input_window_size(reed_game_input(views->game));
    float aspect = size.x / fmaxf(size.y, 1);
    float far = fminf(camera.far, camera.near + FRUSTUM_LENGTH);

    // Seen from itself, it would be a frame around the picture.
    if (reed_vec3_distance(camera.position, views->camera->position) < FRUSTUM_LENGTH / 10) {
        return;
    }

    if (camera.orthographic_height > 0) {
        ReedAffine axes = reed_affine_compose(camera.position, camera.rotation, reed_vec3(1, 1, 1));
        float top = camera.orthographic_height / 2;
        ReedBounds seen = {{-top * aspect, -top, -far}, {top * aspect, top, -camera.near}};
        reed_debug_bounds(views->frame, seen, &axes, &camera_style);
    } else {
        reed_debug_frustum(views->frame, camera.position, camera.rotation,
                           reed_degrees(camera.vertical_fov), aspect, camera.near, far,
                           &camera_style);
    }
}

static void paint_beam(ReedDebugDraw *frame, ReedVec3 tip, ReedVec3 direction, float range,
                       float degrees, const ReedDebugStyle *style) {
    float angle = reed_radians(degrees);
    reed_debug_cone(frame, tip, reed_vec3_add_scaled(tip, direction, range * cosf(angle)),
                    range * sinf(angle), style);
}

void paint_light(ReedDebugViews *views, ReedEntity entity, const void *component,
                 const ReedAffine *place) {
    (void)entity;
    const ReedLight *light = component;
    ReedVec3 origin = place->origin;
    ReedVec3 direction = reed_vec3_normalize(reed_vec3_scale(place->z, -1));

    if (light->type == REED_LIGHT_POINT) {
        reed_debug_sphere(views->frame, origin, light->range, &light_style);
    } else if (light->type == REED_LIGHT_SPOT) {
        paint_beam(views->frame, origin, direction, light->range, light->outer_angle, &light_style);
        paint_beam(views->frame, origin, direction, light->range,
                   fminf(light->inner_angle, light->outer_angle), &inner_light_style);
    } else {
        reed_debug_circle(views->frame, origin, direction, SUN_RADIUS, &light_style);
        reed_debug_arrow(views->frame, origin,
                         reed_vec3_add_scaled(origin, direction, SUN_RAY_LENGTH), &light_style);
    }
}

static void paint_probes(ReedDebugDraw *frame, ReedProbeChange box) {
    ReedAffine place = reed_affine_compose(box.center, box.rotation, reed_vec3(1, 1, 1));
    ReedVec3 faded = reed_vec3_add_scaled(box.extent, reed_vec3(1, 1, 1), box.blend_distance);
    reed_debug_bounds(frame, (ReedBounds){reed_vec3_scale(box.extent, -1), box.extent}, &place,
                      &probe_box_style);
    reed_debug_bounds(frame, (ReedBounds){reed_vec3_scale(faded, -1), faded}, &place,
                      &probe_blend_style);

    uint64_t count = (uint64_t)box.counts[0] * box.counts[1] * box.counts[2];
    for (uint32_t i = 0; i < count && count <= REED_PROBE_LIMIT; i++) {
        reed_debug_point(frame, reed_probe_position(&box, i), &probe_style);
    }
}

void paint_reflection_probe(ReedDebugViews *views, ReedEntity entity, const void *component,
                            const ReedAffine *place) {
    (void)entity;
    paint_probes(views->frame, describe_reflection_probe(component, place));
}

void paint_probe_volume(ReedDebugViews *views, ReedEntity entity, const void *component,
                        const ReedAffine *place) {
    (void)entity;
    paint_probes(views->frame, describe_probe_volume(component, place));
}
