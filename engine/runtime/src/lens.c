#include <reed/lens.h>

/// A ray that meets a plane at less than this sine would land absurdly far away.
#define LEAST_SLOPE 1e-3f

ReedLens reed_lens_of(const ReedRenderCamera *camera, ReedVec2 size) {
    ReedAffine axes = reed_affine_compose(camera->position, camera->rotation, reed_vec3(1, 1, -1));
    bool is_orthographic = camera->orthographic_height > 0;
    float height =
        is_orthographic ? camera->orthographic_height : 2 * tanf(camera->vertical_fov / 2);

    ReedVec2 corner = {0, 0};
    if (camera->size.x > 0) {
        ReedRegion region = reed_render_camera_region(camera, (uint32_t)size.x, (uint32_t)size.y);
        corner = (ReedVec2){(float)region.x, (float)region.y};
        size = (ReedVec2){(float)region.width, (float)region.height};
    }
    return (ReedLens){axes.origin,  axes.x,          axes.y,          axes.z, size,
                      camera->near, size.y / height, is_orthographic, corner};
}

float reed_lens_depth(const ReedLens *lens, ReedVec3 point) {
    return reed_vec3_dot(reed_vec3_subtract(point, lens->eye), lens->forward);
}

static float pixel_width_at(const ReedLens *lens, float depth) {
    return (lens->is_orthographic ? 1 : depth) / lens->pixels_per_metre;
}

float reed_lens_metres_per_pixel(const ReedLens *lens, ReedVec3 point) {
    return pixel_width_at(lens, reed_lens_depth(lens, point));
}

ReedVec3 reed_lens_towards_viewer(const ReedLens *lens, ReedVec3 point) {
    return lens->is_orthographic ? reed_vec3_scale(lens->forward, -1)
                                 : reed_vec3_normalize(reed_vec3_subtract(lens->eye, point));
}

ReedVec2 reed_lens_project(const ReedLens *lens, ReedVec3 point) {
    ReedVec3 offset = reed_vec3_subtract(point, lens->eye);
    float width = reed_lens_metres_per_pixel(lens, point);
    return (ReedVec2){lens->corner.x + lens->size.x / 2 +
                          reed_vec3_dot(offset, lens->right) / width,
                      lens->corner.y + lens->size.y / 2 - reed_vec3_dot(offset, lens->up) / width};
}

static ReedVec3 offset_of(const ReedLens *lens, ReedVec2 pixel, float depth) {
    float width = pixel_width_at(lens, depth);
    ReedAffine axes = {lens->right, lens->up, lens->forward};
    return reed_affine_vector(
        &axes, reed_vec3((pixel.x - lens->corner.x - lens->size.x / 2) * width,
                         (lens->corner.y + lens->size.y / 2 - pixel.y) * width, depth));
}

ReedVec3 reed_lens_point(const ReedLens *lens, ReedVec2 pixel, float depth) {
    return reed_vec3_add(lens->eye, offset_of(lens, pixel, depth));
}

ReedRay reed_lens_ray(const ReedLens *lens, ReedVec2 pixel) {
    if (lens->is_orthographic) {
        return (ReedRay){reed_lens_point(lens, pixel, 0), lens->forward};
    }
    return (ReedRay){lens->eye, reed_vec3_normalize(offset_of(lens, pixel, lens->near))};
}

bool reed_lens_meet_plane(const ReedLens *lens, ReedVec2 pixel, ReedVec3 on_plane, ReedVec3 normal,
                          ReedVec3 *point) {
    ReedRay ray = reed_lens_ray(lens, pixel);
    float slope = reed_vec3_dot(ray.direction, normal);
    if (fabsf(slope) < LEAST_SLOPE) {
        return false;
    }

    float distance = reed_vec3_dot(reed_vec3_subtract(on_plane, ray.origin), normal) / slope;
    if (distance <= 0 && !lens->is_orthographic) {
        return false;
    }
    *point = reed_vec3_add_scaled(ray.origin, ray.direction, distance);
    return true;
}
