#include "viewpoint.h"

#define LEAST_DISTANCE 0.001f
#define GREATEST_DISTANCE 1e6f

/// Clipping follows the distance, so that a ring and a city can both be edited.
#define NEAR_SHARE 0.01f
#define GREATEST_NEAR 0.1f
#define FAR_FACTOR 100.0f
#define LEAST_FAR 10000.0f

/// With no perspective, zooming in must not cut away what stands in front of the pivot.
#define ORTHOGRAPHIC_STANDOFF 60.0f

#define FRAME_MARGIN 1.15f
#define POINT_RADIUS 1.0f ///< How much is framed around something that has no size.

static float half_fov_tangent(void) {
    return tanf(reed_radians(VIEWPOINT_FOV) / 2);
}

static float limit_distance(float distance) {
    return fminf(fmaxf(distance, LEAST_DISTANCE), GREATEST_DISTANCE);
}

ReedQuat viewpoint_rotation(const ReedViewpoint *view) {
    return reed_quat_from_degrees(reed_vec3(view->pitch, view->yaw, 0));
}

static ReedVec3 backward(const ReedViewpoint *view) {
    return reed_quat_rotate(viewpoint_rotation(view), reed_vec3(0, 0, 1));
}

ReedVec3 viewpoint_eye(const ReedViewpoint *view) {
    return reed_vec3_add_scaled(view->pivot, backward(view), view->distance);
}

ReedRenderCamera viewpoint_camera(const ReedViewpoint *view) {
    ReedRenderCamera camera = {
        .position = viewpoint_eye(view),
        .rotation = viewpoint_rotation(view),
        .vertical_fov = reed_radians(VIEWPOINT_FOV),
        .near = fminf(view->distance * NEAR_SHARE, GREATEST_NEAR),
        .far = fmaxf(view->distance * FAR_FACTOR, LEAST_FAR),
    };
    if (view->orthographic) {
        camera.position =
            reed_vec3_add_scaled(camera.position, backward(view), ORTHOGRAPHIC_STANDOFF);
        camera.orthographic_height = 2 * view->distance * half_fov_tangent();
    }
    return camera;
}

ReedViewpoint viewpoint_from_camera(ReedVec3 position, ReedQuat rotation, float distance) {
    ReedVec3 forward = reed_quat_rotate(rotation, reed_vec3(0, 0, -1));
    ReedVec3 angles = reed_quat_to_degrees(rotation);
    return (ReedViewpoint){reed_vec3_add_scaled(position, forward, distance), angles.y, angles.x,
                           distance};
}

void viewpoint_orbit(ReedViewpoint *view, float yaw, float pitch) {
    view->yaw = remainderf(view->yaw + yaw, 360);
    view->pitch = REED_CLAMP(view->pitch + pitch, -90, 90);
}

void viewpoint_look(ReedViewpoint *view, float yaw, float pitch) {
    ReedVec3 before = backward(view);
    viewpoint_orbit(view, yaw, pitch);
    view->pivot = reed_vec3_add_scaled(view->pivot, reed_vec3_subtract(before, backward(view)),
                                       view->distance);
}

void viewpoint_fly(ReedViewpoint *view, ReedVec3 step) {
    ReedVec3 level = reed_quat_rotate(viewpoint_rotation(view), reed_vec3(step.x, 0, -step.z));
    view->pivot = reed_vec3_add(view->pivot, reed_vec3_add(level, reed_vec3(0, step.y, 0)));
}

void viewpoint_pan(ReedViewpoint *view, ReedVec2 size, ReedVec2 pixels) {
    float pixel_width = 2 * view->distance * half_fov_tangent() / size.y;
    ReedVec3 along = reed_quat_rotate(viewpoint_rotation(view), reed_vec3(-pixels.x, pixels.y, 0));
    view->pivot = reed_vec3_add_scaled(view->pivot, along, pixel_width);
}

void viewpoint_zoom(ReedViewpoint *view, ReedVec2 size, ReedVec2 pixel, float factor) {
    ReedVec2 from_middle = point_add_scaled(pixel, size, -0.5f);
    viewpoint_pan(view, size, (ReedVec2){-from_middle.x, -from_middle.y});
    view->distance = limit_distance(view->distance * factor);
    viewpoint_pan(view, size, from_middle);
}

void viewpoint_frame(ReedViewpoint *view, ReedBounds bounds, float aspect) {
    float radius = reed_vec3_distance(bounds.min, bounds.max) / 2;
    if (!isfinite(radius)) {
        return;
    }

    float half_angle = atanf(half_fov_tangent() * fminf(aspect, 1));
    view->pivot = reed_bounds_center(bounds);
    view->distance =
        limit_distance((radius > 0 ? radius : POINT_RADIUS) * FRAME_MARGIN / sinf(half_angle));
}

ReedViewpoint viewpoint_blend(const ReedViewpoint *from, const ReedViewpoint *to, float share) {
    return (ReedViewpoint){
        .pivot = reed_vec3_lerp(from->pivot, to->pivot, share),
        .yaw = from->yaw + remainderf(to->yaw - from->yaw, 360) * share,
        .pitch = reed_lerp(from->pitch, to->pitch, share),
        .distance = reed_lerp(from->distance, to->distance, share),
        .orthographic = to->orthographic,
    };
}
