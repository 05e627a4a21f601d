#include "uniforms.h"

/// The most by which `lod_error` multiplies a layer's thinning. An instance has few flecks, and
/// those of a larger one stretch into streaks.
#define MOST_THINNING 2.0f

static GpuLayerView describe_view(const ReedRenderView *view) {
    const ReedVec4 *columns = view->to_clip.columns;
    ReedVec3 right = {columns[0].x, columns[1].x, columns[2].x};
    ReedVec3 up = {columns[0].y, columns[1].y, columns[2].y};
    float pixel = 2 / (reed_vec3_length(up) * (float)view->region.height);
    bool has_perspective = columns[3].w == 0;

    GpuLayerView described = {
        .to_clip = view->to_clip,
        .right = reed_vec3_normalize(right),
        .forward = reed_vec3_normalize(reed_vec3_cross(up, right)),
        .pixel_anywhere = has_perspective ? 0 : pixel,
        .pixel_per_metre = has_perspective ? pixel : 0,
    };
    memcpy(described.planes, view->planes, sizeof described.planes);
    return described;
}

void uniforms_set_frame(GpuLayer *uniforms, const ReedRenderFrame *frame, const Weather *weather) {
    float heading = reed_radians(weather->wind.heading);
    *uniforms = (GpuLayer){
        .eye = frame->camera->position,
        .time = weather->time,
        .wind = {-sinf(heading), -cosf(heading)},
        .gusts_per_metre = 1 / weather->wind.gust_size,
        .gusts_passed = weather->gusts_passed,
        .earlier_gusts_passed = weather->gusts_passed,
        .width = frame->width,
        .height = frame->height,
        .lod_error = frame->settings->lod_error,
        .culls = frame->settings->culling,
        .sifts_flecks = frame->settings->culling && frame->sample_count == 1,
    };
    for (uint32_t i = 0; i < frame->view_count; i++) {
        uniforms->views[i] = describe_view(&frame->views[i]);
    }
}

static int32_t split(float metres, float *rest) {
    float cells = floorf(metres / REED_LAYER_CELL_SIZE);
    *rest = metres - cells * REED_LAYER_CELL_SIZE;
    return (int32_t)cells;
}

static bool set_place(GpuLayer *uniforms, const ReedAffine *place) {
    ReedAffine inverse;
    if (!reed_affine_invert(place, &inverse)) {
        return false;
    }
    ReedVec3 eye = reed_affine_vector(&inverse, reed_vec3_subtract(uniforms->eye, place->origin));
    if (!(reed_vec3_length(eye) < FARTHEST_EYE)) {
        return false;
    }

    ReedVec3 *rest = &uniforms->eye_offset;
    uniforms->eye_cell =
        (Steps){split(eye.x, &rest->x), split(eye.y, &rest->y), split(eye.z, &rest->z)};
    uniforms->axes[0] = reed_vec4(place->x, 0);
    uniforms->axes[1] = reed_vec4(place->y, 0);
    uniforms->axes[2] = reed_vec4(place->z, 0);
    uniforms->stretch = reed_affine_stretch(place);
    uniforms->handedness = reed_affine_determinant(place) < 0 ? -1 : 1;
    return true;
}

bool uniforms_set_layer(GpuLayer *uniforms, const ReedRenderFrame *frame, const ShownLayer *shown,
                        const Shape *shape, const Weather *weather) {
    memcpy(uniforms->level_errors, shape->level_errors, sizeof uniforms->level_errors);
    uniforms->center = shape->center;
    uniforms->radius = shape->radius;
    uniforms->top = shape->top;
    uniforms->per_top = 1 / shape->top;
    uniforms->area = shape->area;
    uniforms->level_count = shape->level_count;
    uniforms->part_count = shape->parts.count;

    const ReedLayerSettings *settings = &shown->layer.settings;
    uniforms->sway = fminf(settings->sway * weather->wind.strength, 1);
    uniforms->shader_reach = shape->reach;
    uniforms->thinning = settings->thinning * fminf(uniforms->lod_error, MOST_THINNING);
    uniforms->draw_distance = settings->draw_distance > 0
                                  ? settings->draw_distance * frame->settings->instance_distance
                                  : FARTHEST_EYE;
    uniforms->view_count = settings->shadows ? frame->view_count : 1;
    return set_place(uniforms, &shown->place);
}

void uniforms_set_motion(GpuLayer *uniforms, const ReedAffine *place, const ReedAffine *earlier) {
    ReedAffine inverse = REED_AFFINE_IDENTITY;
    reed_affine_invert(place, &inverse);

    // The difference comes first, so that a layer at rest gives exactly zero however far out it is.
    ReedAffine change = {reed_vec3_subtract(earlier->x, place->x),
                         reed_vec3_subtract(earlier->y, place->y),
                         reed_vec3_subtract(earlier->z, place->z),
                         reed_vec3_subtract(earlier->origin, place->origin)};
    ReedAffine moved = reed_affine_multiply(&change, &inverse);
    ReedVec3 at_eye = reed_affine_point(&moved, uniforms->eye);
    uniforms->moved[0] = (ReedVec4){moved.x.x, moved.y.x, moved.z.x, at_eye.x};
    uniforms->moved[1] = (ReedVec4){moved.x.y, moved.y.y, moved.z.y, at_eye.y};
    uniforms->moved[2] = (ReedVec4){moved.x.z, moved.y.z, moved.z.z, at_eye.z};
}
