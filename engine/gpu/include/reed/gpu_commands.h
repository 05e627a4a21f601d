/// Recording work for the GPU. Commands go inside a pass, and run in order once submitted. Passes
/// do not nest, and what needs the GPU's results, submits or ends a batch comes between them.
#pragma once

#include <reed/gpu_pipeline.h>

/// The arguments of one indexed draw, also as shaders write them into an indirect buffer.
typedef struct ReedIndirectDraw {
    uint32_t index_count, instance_count, first_index;
    int32_t base_vertex;
    uint32_t first_instance;
} ReedIndirectDraw;

typedef struct ReedRasterPass {
    const char *name; ///< For timings; not copied.
    ReedTexture color, depth;
    bool keeps; ///< Starts from what the targets hold, instead of clearing them.
    float clear_depth;
    bool reads_depth; ///< Only tests against `depth`, so that shaders may have it bound too.
    ReedTexture more_colors[REED_COLOR_LIMIT - 1]; ///< From `@location(1)` on.
    bool keeps_colors;                             ///< Even if the depth is cleared.
    float clear_alpha;                             ///< Colours are cleared to black.
} ReedRasterPass;

/// Each begins a pass that reed_pass_end closes. Names are for timings, and are not copied.
REED_API void reed_pass_begin_raster(ReedGpu *gpu, const ReedRasterPass *pass);
REED_API void reed_pass_begin_compute(ReedGpu *gpu, const char *name);
REED_API void reed_pass_end(ReedGpu *gpu);

/// What is set holds until it is set again, or the pass ends.
REED_API void reed_pass_set_pipeline(ReedGpu *gpu, ReedPipeline pipeline);
REED_API void reed_pass_set_bindings(ReedGpu *gpu, uint32_t group, ReedBindings bindings);

/// Sets the bindings that REED_BINDINGS gives.
#define REED_PASS_BIND(gpu, group, layout, ...) \
    reed_pass_set_bindings(gpu, group, REED_BINDINGS(gpu, layout, __VA_ARGS__))

/// `slot` is the buffer's place in the pipeline's description.
REED_API void reed_pass_set_vertices(ReedGpu *gpu, uint32_t slot, ReedBuffer buffer);

/// Draws into one part of the targets, given in pixels from the top left.
REED_API void reed_pass_set_viewport(ReedGpu *gpu, uint32_t x, uint32_t y, uint32_t width,
                                     uint32_t height);

/// Leaves alone what is outside the region, which lies within the targets.
REED_API void reed_pass_set_scissor(ReedGpu *gpu, ReedRegion region);

/// Indices have 32 bits.
REED_API void reed_pass_set_indices(ReedGpu *gpu, ReedBuffer buffer);

/// These draw with what has been set, in a raster pass. The first draws one instance.
REED_API void reed_pass_draw(ReedGpu *gpu, uint32_t vertex_count);
REED_API void reed_pass_draw_instances(ReedGpu *gpu, uint32_t vertex_count, uint32_t first_instance,
                                       uint32_t instance_count);
REED_API void reed_pass_draw_indexed(ReedGpu *gpu, const ReedIndirectDraw *draw);

/// Runs `count` ReedIndirectDraws, from the one at index `first`. Nothing checks them: one that
/// reaches past its indices or instances may lose the device.
REED_API void reed_pass_draw_indirect(ReedGpu *gpu, ReedBuffer buffer, uint32_t first,
                                      uint32_t count);

/// Counts are in workgroups, at most 65535 each way.
REED_API void reed_pass_dispatch(ReedGpu *gpu, uint32_t x, uint32_t y, uint32_t z);

/// Copies the start of one buffer to `offset` in another, between passes.
REED_API void reed_buffer_copy(ReedGpu *gpu, ReedBuffer from, ReedBuffer to, size_t offset,
                               size_t size);

/// Zeroes a buffer, between passes.
REED_API void reed_buffer_clear(ReedGpu *gpu, ReedBuffer buffer);

/// Copies all of mip zero to a place in another texture of the same format, between passes.
REED_API void reed_texture_copy(ReedGpu *gpu, ReedTexture from, ReedTexture to, uint32_t x,
                                uint32_t y);

/// How far apart rows of `size` bytes are in a buffer that a texture is copied from.
static inline size_t reed_copy_row_size(size_t size) {
    return reed_align(size, REED_OFFSET_ALIGNMENT);
}

/// Fills mip zero of a 2D texture, between passes. It cannot be DEPTH32F, or in blocks.
REED_API void reed_texture_copy_from(ReedGpu *gpu, ReedTexture texture, ReedBuffer buffer);

/// Later writes will take effect after what was recorded so far, which can so share its uniforms
/// with what follows. Much quicker than a submit.
REED_API void reed_gpu_end_batch(ReedGpu *gpu);

/// Ends the batch, sends off all that was recorded, and does not wait.
REED_API void reed_gpu_submit(ReedGpu *gpu);

/// Waits until all that was submitted has run.
REED_API void reed_gpu_wait(ReedGpu *gpu);

#define REED_TIMED_PASS_LIMIT 128

typedef struct ReedPassTime {
    const char *name;
    double milliseconds;
} ReedPassTime;

/// Times the next REED_TIMED_PASS_LIMIT passes, if the device can.
REED_API void reed_gpu_start_timing(ReedGpu *gpu);

/// Submits, waits, and gives the GPU's time for each name that passes had since
/// reed_gpu_start_timing. Returns how many there are.
REED_API uint32_t reed_gpu_finish_timing(ReedGpu *gpu, ReedPassTime times[REED_TIMED_PASS_LIMIT]);
