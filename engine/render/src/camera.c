#include "views.h"

#include <reed/ranges.h>

/// The plane along the edge of the picture that `side`, its `right` or `up` either way, points to.
static ReedVec4 side_plane(const GpuView *view, ReedVec3 side, float sign) {
    float extent = reed_vec3_length(side);
    ReedVec3 inwards = reed_vec3_scale(side, -sign / extent);
    if (view->is_orthographic) {
        return reed_vec4(inwards, extent);
    }
    return reed_vec4(reed_vec3_normalize(reed_vec3_add_scaled(inwards, view->forward, extent)), 0);
}

static ReedMat4 projection_of(const ReedRenderCamera *camera, float aspect) {
    if (camera->orthographic_height > 0) {
        return reed_mat4_orthographic(camera->orthographic_height, aspect, camera->near,
                                      camera->far);
    }
    return reed_mat4_perspective(camera->vertical_fov, aspect, camera->near, camera->far);
}

void views_set_camera(Views *views, const ReedRenderCamera *camera, uint32_t width, uint32_t height,
                      float exposure) {
    ReedVec3 zero = {0, 0, 0};
    ReedVec3 one = {1, 1, 1};
    ReedAffine axes = reed_affine_compose(zero, camera->rotation, one);
    ReedAffine to_camera = reed_affine_compose(zero, reed_quat_inverse(camera->rotation), one);

    ReedMat4 turn = reed_mat4_from_affine(&to_camera);
    ReedMat4 projection = projection_of(camera, (float)width / (float)height);
    GpuView view = {
        .to_clip = reed_mat4_multiply(&projection, &turn),
        .eye = camera->position,
        .right = reed_vec3_scale(axes.x, 1 / projection.columns[0].x),
        .up = reed_vec3_scale(axes.y, 1 / projection.columns[1].y),
        .forward = reed_vec3_scale(axes.z, -1),
        .depth_scale = projection.columns[3].z,
        .depth_offset = projection.columns[2].z,
        .exposure = exposure,
        .is_orthographic = camera->orthographic_height > 0,
        .size = {(float)width, (float)height},
    };

    *views = (Views){
        .count = 1,
        .uniforms = {view},
        .planes = {{
            side_plane(&view, view.right, 1),
            side_plane(&view, view.right, -1),
            side_plane(&view, view.up, 1),
            side_plane(&view, view.up, -1),
            reed_vec4(view.forward, -camera->near),
            reed_vec4(axes.z, camera->far),
        }},
    };
}

ReedMat4 view_shifted(const GpuView *view, ReedVec2 pixels) {
    ReedMat4 to_clip = view->to_clip;
    for (size_t i = 0; i < REED_COUNT(to_clip.columns); i++) {
        ReedVec4 *column = &to_clip.columns[i];
        column->x -= 2 * pixels.x / view->size.x * column->w;
        column->y += 2 * pixels.y / view->size.y * column->w;
    }
    return to_clip;
}

/// The pixels that a share of one side of the screen covers.
static ReedRange span_of(float start, float share, uint32_t side) {
    float first = fminf(fmaxf(roundf(start * (float)side), 0), (float)side - 1);
    float end = fminf(fmaxf(roundf((start + share) * (float)side), first + 1), (float)side);
    return (ReedRange){(uint32_t)first, (uint32_t)(end - first)};
}

ReedRegion reed_render_camera_region(const ReedRenderCamera *camera, uint32_t width,
                                     uint32_t height) {
    if (camera->size.x == 0 || width == 0 || height == 0) {
        return (ReedRegion){0, 0, width, height};
    }

    ReedRange across = span_of(camera->corner.x, camera->size.x, width);
    ReedRange down = span_of(camera->corner.y, camera->size.y, height);
    return (ReedRegion){across.first, down.first, across.count, down.count};
}
