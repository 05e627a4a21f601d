#include "cameras.h"

#include <reed/input.h>
#include <reed/scene.h>

/// Kept entities run with the top scene, and rank with it.
static uint32_t stack_height(ReedWorld *world, ReedEntity entity) {
    uint32_t count;
    const ReedSceneInfo *stack = reed_scene_stack(world, &count);
    ReedScene scene = reed_entity_scene(world, entity);

    for (uint32_t i = 0; i < count; i++) {
        if (stack[i].scene.id == scene.id) {
            return i + 1;
        }
    }
    return count;
}

ReedEntity choose_foremost(ReedWorld *world, const ReedType *type,
                           int32_t (*priority)(const void *component)) {
    const ReedColumn *column = reed_world_column(world, type);
    ReedEntity best = REED_NO_ENTITY;
    int64_t best_rank = INT64_MIN;

    REED_BITSET_EACH(index, &column->present) {
        const void *component = reed_column_get_active(column, index);
        if (!component) {
            continue;
        }

        ReedEntity entity = reed_entity_at(world, index);
        int64_t rank =
            ((int64_t)stack_height(world, entity) << 32) + (priority ? priority(component) : 0);
        if (rank > best_rank) {
            best = entity;
            best_rank = rank;
        }
    }
    return best;
}

static int32_t camera_priority(const void *camera) {
    return ((const ReedCamera *)camera)->priority;
}

ReedEntity reed_camera_current(ReedWorld *world) {
    return choose_foremost(world, REED_TYPE(ReedCamera), camera_priority);
}

/// NaN becomes `low`.
static float limit(float value, float low, float high) {
    return fminf(fmaxf(value, low), high);
}

ReedRenderCamera camera_describe(const ReedCamera *camera, const ReedAffine *place) {
    bool is_orthographic = camera->projection == REED_PROJECTION_ORTHOGRAPHIC;
    float near = limit(camera->near, 1e-6f, 1e9f);

    ReedRenderCamera result = {
        .vertical_fov = reed_radians(limit(camera->fov, 0.01f, 179)),
        .orthographic_height = is_orthographic ? limit(camera->size, 1e-6f, 1e9f) : 0,
        .near = near,
        .far = limit(camera->far, near * 1.001f, 1e12f),
    };

    ReedVec3 scale;
    reed_affine_decompose(place, &result.position, &result.rotation, &scale);
    if (!isfinite(reed_vec3_length(result.position))) {
        result.position = reed_vec3(0, 0, 0);
    }
    return result;
}

/// A camera as the game sees it, and the picture that it makes.
typedef struct Lens {
    ReedRenderCamera camera;
    ReedVec2 middle;
    bool has_perspective;
    float pixels_per_metre; ///< With perspective, one metre ahead.
} Lens;

static Lens lens_of(ReedWorld *world, ReedEntity entity) {
    ReedCamera fallback;
    reed_type_initialize(REED_TYPE(ReedCamera), &fallback);
    const ReedCamera *own = REED_GET(world, entity, ReedCamera);
    ReedAffine place = reed_entity_world_transform(world, entity);

    ReedRenderCamera camera = camera_describe(own ? own : &fallback, &place);
    ReedVec2 size = reed_input_window_size(reed_world_object(world, "ReedInput"));
    bool has_perspective = camera.orthographic_height == 0;
    float height = has_perspective ? 2 * tanf(camera.vertical_fov / 2) : camera.orthographic_height;
    return (Lens){camera, {size.x / 2, size.y / 2}, has_perspective, size.y / height};
}

/// Where a pixel is on the near plane, in the camera's own space.
static ReedVec3 near_point(const Lens *lens, ReedVec2 pixel) {
    float scale = (lens->has_perspective ? lens->camera.near : 1) / lens->pixels_per_metre;
    return reed_vec3((pixel.x - lens->middle.x) * scale, (lens->middle.y - pixel.y) * scale,
                     -lens->camera.near);
}

float camera_near_reach(ReedWorld *world, ReedEntity entity) {
    Lens lens = lens_of(world, entity);
    return reed_vec3_length(near_point(&lens, (ReedVec2){0, 0}));
}

ReedRay reed_camera_screen_to_ray(ReedWorld *world, ReedEntity entity, ReedVec2 pixel) {
    Lens lens = lens_of(world, entity);
    ReedVec3 start = near_point(&lens, pixel);
    ReedVec3 direction =
        lens.has_perspective ? reed_vec3_scale(start, 1 / lens.camera.near) : reed_vec3(0, 0, -1);

    return (ReedRay){
        reed_vec3_add(lens.camera.position, reed_quat_rotate(lens.camera.rotation, start)),
        reed_quat_rotate(lens.camera.rotation, reed_vec3_normalize(direction))};
}

bool reed_camera_world_to_screen(ReedWorld *world, ReedEntity entity, ReedVec3 point,
                                 ReedVec2 *pixel) {
    Lens lens = lens_of(world, entity);
    ReedVec3 seen = reed_quat_rotate(reed_quat_inverse(lens.camera.rotation),
                                     reed_vec3_subtract(point, lens.camera.position));
    if (!(seen.z < 0)) {
        return false;
    }

    float scale = lens.pixels_per_metre / (lens.has_perspective ? -seen.z : 1);
    *pixel = (ReedVec2){lens.middle.x + seen.x * scale, lens.middle.y - seen.y * scale};
    return true;
}
