/// Draws a scene that lives on the GPU. One thread at a time. Failures show in reed_gpu_check.
#pragma once

#include <reed/gpu.h>
#include <reed/module.h>
#include <reed/render_changes.h>
#include <reed/render_settings.h>

typedef struct ReedRenderer ReedRenderer;

REED_API extern const ReedModule reed_module_render;

/// On a GPU, compiles the pipelines that standard materials need with these settings. `gpu`
/// outlives the renderer. `settings` hold until a list of changes brings others.
REED_API ReedRenderer *reed_renderer_create(ReedGpu *gpu, const ReedRenderSettings *settings);

/// Also destroys all that it and its passes made on the device.
REED_API void reed_renderer_destroy(ReedRenderer *renderer);

/// Makes the pass part of every frame; see <reed/render_pass.h>. `pass` outlives the renderer.
/// Returns the state that it created.
REED_API void *reed_renderer_add_pass(ReedRenderer *renderer, const ReedRenderPass *pass);

/// Adds every pass that the host's modules provide, and follows them as they come and go. Call it
/// once; `host` outlives the renderer.
REED_API void reed_renderer_add_passes(ReedRenderer *renderer, ReedHost *host);

/// Takes in the list, and keeps no pointer into it. Lists may be applied with no frame between.
REED_API void reed_renderer_apply(ReedRenderer *renderer, const ReedRenderChanges *changes);

/// For a pass's `apply`: what is left of the list's budget.
REED_API ReedUploadBudget *reed_renderer_upload_budget(ReedRenderer *renderer);

/// Submits a frame of at least one pixel, and copies it to `window_image`, of the same size, unless
/// that is null. It does not wait.
REED_API void reed_renderer_draw(ReedRenderer *renderer, uint32_t width, uint32_t height,
                                 ReedTexture window_image);

/// False while drawing again, with no list applied, would improve the picture.
REED_API bool reed_renderer_is_settled(const ReedRenderer *renderer);

/// Draws until the picture has settled, from a cut, so that it is the same whatever came before.
REED_API void reed_renderer_draw_still(ReedRenderer *renderer, uint32_t width, uint32_t height);

/// The texture that frames of this size are drawn into. It lasts until the size changes.
REED_API ReedTexture reed_renderer_picture(ReedRenderer *renderer, uint32_t width, uint32_t height);

/// Waits for the last frame, of which there must be one, and copies it into a new image, which the
/// caller frees. False when the device has failed.
REED_API bool reed_renderer_read_picture(ReedRenderer *renderer, ReedImage *image);

/// What the last frame drew, after culling and at the levels of detail that it chose.
typedef struct ReedRenderStatistics {
    uint64_t meshes, triangles; ///< For the camera.
    uint64_t shadow_triangles;  ///< For all the cascades.
    uint32_t lamp_maps;         ///< Lamps' shadow maps that had to be drawn again.
    uint32_t probe_faces;       ///< Likewise, of probes.
    uint32_t
        commands; ///< The most that a pass over all meshes takes. Each draws like ones together.
} ReedRenderStatistics;

/// Waits for the last frame and reads its draws back, which is slow.
REED_API ReedRenderStatistics reed_renderer_read_statistics(ReedRenderer *renderer);
