#include "views.h"

/// The plane through the eye and one edge of the picture, which lies at `forward + side`.
static ReedVec4 side_plane(ReedVec3 forward, ReedVec3 side) {
    ReedVec3 normal = reed_vec3_subtract(reed_vec3_scale(forward, reed_vec3_dot(side, side)), side);
    return reed_vec4(reed_vec3_normalize(normal), 0);
}

void views_set_camera(Views *views, const ReedRenderCamera *camera, uint32_t width, uint32_t height,
                      float exposure) {
    ReedVec3 zero = {0, 0, 0};
    ReedVec3 one = {1, 1, 1};
    ReedAffine axes = reed_affine_compose(zero, camera->rotation, one);
    ReedAffine to_camera = reed_affine_compose(zero, reed_quat_inverse(camera->rotation), one);

    ReedMat4 turn = reed_mat4_from_affine(&to_camera);
    ReedMat4 projection = reed_mat4_perspective(camera->vertical_fov, (float)width / (float)height,
                                                camera->near, camera->far);
    GpuView view = {
        .to_clip = reed_mat4_multiply(&projection, &turn),
        .eye = camera->position,
        .right = reed_vec3_scale(axes.x, 1 / projection.columns[0].x),
        .up = reed_vec3_scale(axes.y, 1 / projection.columns[1].y),
        .forward = reed_vec3_scale(axes.z, -1),
        .depth_scale = projection.columns[3].z,
        .depth_offset = projection.columns[2].z,
        .exposure = exposure,
        .size = {(float)width, (float)height},
    };

    *views = (Views){
        .count = 1,
        .uniforms = {view},
        .planes = {{
            side_plane(view.forward, view.right),
            side_plane(view.forward, reed_vec3_scale(view.right, -1)),
            side_plane(view.forward, view.up),
            side_plane(view.forward, reed_vec3_scale(view.up, -1)),
            reed_vec4(view.forward, -camera->near),
            reed_vec4(axes.z, camera->far),
        }},
    };
}
