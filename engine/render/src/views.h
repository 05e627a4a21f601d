/// The points of view of one frame: the camera's, and the sun's for each shadow cascade. Like the
/// shaders, they measure positions from the camera.
#pragma once

#include <reed/render_pass.h>

enum {
    VIEW_LIMIT = REED_VIEW_LIMIT,
    CASCADE_COUNT = VIEW_LIMIT - 1,
    PLANE_COUNT = REED_VIEW_PLANE_COUNT,
    CAMERA_PLANE_COUNT = 6
};

/// Texels at the edge of a shadow map that filtering, offsets and snapping may reach into.
#define SHADOW_MARGIN_TEXELS 12.0f

/// As view.wgsl declares it, spaced so that all the views can share a buffer and one write.
typedef union GpuView {
    struct {
        ReedMat4 to_clip;
        ReedVec3 eye;
        float depth_scale;
        ReedVec3 right;
        float depth_offset;
        ReedVec3 up;
        float exposure;
        ReedVec3 forward;
        uint32_t is_orthographic;
        ReedVec2 size;
        float time, earlier_time;
        ReedVec2 jitter, scene_jitter;
        uint32_t frame;
        float mip_bias, level_error;
    };
    char spacing[REED_OFFSET_ALIGNMENT];
} GpuView;

typedef struct Views {
    uint32_t count; ///< The camera comes first, and alone when there are no shadows.
    GpuView uniforms[VIEW_LIMIT];
    ReedVec4 planes[VIEW_LIMIT][PLANE_COUNT]; ///< Facing inwards. A zeroed one culls nothing.
    ReedRegion regions[VIEW_LIMIT];           ///< Of the picture, or of a shadow atlas.
    float cascade_ends[CASCADE_COUNT];        ///< Distances ahead of the camera.
    float cascade_texels[CASCADE_COUNT];      ///< In metres.
} Views;

/// Starts `views` afresh with the camera. `exposure` is a factor.
void views_set_camera(Views *views, const ReedRenderCamera *camera, uint32_t width, uint32_t height,
                      float exposure);

/// The matrix of a view that samples its pixels this much further right and down.
ReedMat4 view_shifted(const GpuView *view, ReedVec2 pixels);

/// Adds cascades of `size` texels a side that cover the camera's view out to `distance`.
void views_add_cascades(Views *views, ReedVec3 to_sun, float distance, uint32_t size);

/// Covers `half` each way from `center`, which is given along the sun's own axes, and some way more
/// towards the sun, where depth is 0. Nearer casters are clamped to 0.
ReedMat4 sun_projection(const ReedAffine *sun, ReedVec3 center, float half);

/// The texels along a cascade's side: what the settings ask, or what the device can hold.
static inline uint32_t cascade_size(const ReedGpu *gpu, const ReedRenderSettings *settings) {
    return REED_MIN(settings->shadow_size, reed_gpu_info(gpu)->texture_side_limit / 2);
}
