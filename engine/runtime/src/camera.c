#include "cameras.h"

#include <reed/input.h>
#include <reed/lens.h>
#include <reed/rank.h>
#include <reed/scene.h>

ReedEntity choose_foremost(ReedWorld *world, const ReedType *type) {
    const ReedColumn *column = reed_world_column(world, type);
    ReedEntity best = REED_NO_ENTITY;
    int64_t best_rank = INT64_MIN;

    REED_BITSET_EACH(index, &column->present) {
        const void *component = reed_column_get_active(column, index);
        if (!component) {
            continue;
        }

        ReedEntity entity = reed_entity_at(world, index);
        int64_t rank = reed_entity_scene_height(world, entity);
        if (rank > best_rank) {
            best = entity;
            best_rank = rank;
        }
    }
    return best;
}

bool camera_fills_window(const ReedCamera *camera) {
    return camera->area_position.x <= 0 && camera->area_position.y <= 0 &&
           camera->area_size.x >= 1 && camera->area_size.y >= 1;
}

/// The foremost that fills the window. Of parts, it is the one that is drawn first.
ReedEntity reed_camera_current(ReedWorld *world) {
    const ReedColumn *column = REED_COLUMN(world, ReedCamera);
    ReedEntity best = REED_NO_ENTITY;
    int64_t best_rank = INT64_MIN;

    REED_BITSET_EACH(index, &column->present) {
        const ReedCamera *camera = reed_column_get_active(column, index);
        if (!camera || camera->target.id != 0) {
            continue;
        }

        ReedEntity entity = reed_entity_at(world, index);
        int64_t height = reed_entity_scene_height(world, entity);
        int64_t rank = camera_fills_window(camera)
                           ? (height << 32) + camera->priority
                           : INT64_MIN / 2 + (height << 32) - camera->priority;
        if (rank > best_rank) {
            best = entity;
            best_rank = rank;
        }
    }
    return best;
}

ReedRenderCamera camera_describe(const ReedCamera *camera, const ReedAffine *place) {
    bool is_orthographic = camera->projection == REED_PROJECTION_ORTHOGRAPHIC;
    float near = REED_CLAMP(camera->near, 1e-6f, 1e9f);

    ReedRenderCamera result = {
        .vertical_fov = reed_radians(REED_CLAMP(camera->fov, 0.01f, 179)),
        .orthographic_height = is_orthographic ? REED_CLAMP(camera->size, 1e-6f, 1e9f) : 0,
        .near = near,
        .far = REED_CLAMP(camera->far, near * 1.001f, 1e12f),
        .layers = camera->layers,
        .hidden_layers = camera->hidden_layers,
    };

    if (camera->target.id == 0 && !camera_fills_window(camera)) {
        result.corner = (ReedVec2){REED_CLAMP(camera->area_position.x, 0, 1),
                                   REED_CLAMP(camera->area_position.y, 0, 1)};
        result.size = (ReedVec2){REED_CLAMP(camera->area_size.x, 1e-6f, 1),
                                 REED_CLAMP(camera->area_size.y, 1e-6f, 1)};
    }

    ReedVec3 scale;
    reed_affine_decompose(place, &result.position, &result.rotation, &scale);
    if (!isfinite(reed_vec3_length(result.position))) {
        result.position = reed_vec3(0, 0, 0);
    }
    return result;
}

static ReedLens lens_of(ReedWorld *world, ReedEntity entity) {
    ReedCamera fallback;
    reed_type_initialize(REED_TYPE(ReedCamera), &fallback);
    const ReedCamera *own = REED_GET(world, entity, ReedCamera);
    ReedAffine place = reed_entity_world_transform(world, entity);

    ReedRenderCamera camera = camera_describe(own ? own : &fallback, &place);
    return reed_lens_of(&camera, reed_input_window_size(reed_world_object(world, "ReedInput")));
}

float camera_near_reach(ReedWorld *world, ReedEntity entity) {
    ReedLens lens = lens_of(world, entity);
    lens.eye = reed_vec3(0, 0, 0);
    return reed_vec3_length(reed_lens_point(&lens, lens.corner, lens.near));
}

ReedRay reed_camera_screen_to_ray(ReedWorld *world, ReedEntity entity, ReedVec2 pixel) {
    ReedLens lens = lens_of(world, entity);
    return (ReedRay){reed_lens_point(&lens, pixel, lens.near),
                     reed_lens_ray(&lens, pixel).direction};
}

bool reed_camera_world_to_screen(ReedWorld *world, ReedEntity entity, ReedVec3 point,
                                 ReedVec2 *pixel) {
    ReedLens lens = lens_of(world, entity);
    if (!(reed_lens_depth(&lens, point) > 0)) {
        return false;
    }
    *pixel = reed_lens_project(&lens, point);
    return true;
}
