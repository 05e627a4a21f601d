#include "internal.h"

/// Gives the pass the next two timestamps, if it is to be timed.
static bool claim_timestamps(Timer *timer, const char *name, uint32_t *first) {
    if (!timer->running || timer->pass_count == REED_TIMED_PASS_LIMIT) {
        return false;
    }
    *first = 2 * timer->pass_count;
    timer->names[timer->pass_count++] = name;
    return true;
}

static WGPUTextureView find_view(const ReedGpu *gpu, ReedTexture texture) {
    return texture.generation ? FIND(gpu, texture, OBJECT_TEXTURE)->texture.view : NULL;
}

/// Returns how many there are, with any gaps.
static uint32_t describe_colors(const ReedGpu *gpu, const ReedRasterPass *pass, WGPULoadOp load,
                                WGPURenderPassColorAttachment colors[REED_COLOR_LIMIT]) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < REED_COLOR_LIMIT; i++) {
        colors[i] = (WGPURenderPassColorAttachment){
            .view = find_view(gpu, i == 0 ? pass->color : pass->more_colors[i - 1]),
            .depthSlice = WGPU_DEPTH_SLICE_UNDEFINED,
            .loadOp = load,
            .clearValue.a = pass->clear_alpha,
            .storeOp = WGPUStoreOp_Store};
        count = colors[i].view ? i + 1 : count;
    }
    return count;
}

void reed_pass_begin_raster(ReedGpu *gpu, const ReedRasterPass *pass) {
    WGPULoadOp load = pass->keeps ? WGPULoadOp_Load : WGPULoadOp_Clear;
    WGPURenderPassColorAttachment colors[REED_COLOR_LIMIT];
    uint32_t color_count =
        describe_colors(gpu, pass, pass->keeps_colors ? WGPULoadOp_Load : load, colors);
    WGPURenderPassDepthStencilAttachment depth = {.view = find_view(gpu, pass->depth),
                                                  .depthLoadOp = load,
                                                  .depthStoreOp = WGPUStoreOp_Store,
                                                  .depthClearValue = pass->clear_depth};
    if (pass->reads_depth) {
        depth = (WGPURenderPassDepthStencilAttachment){.view = depth.view, .depthReadOnly = true};
    }

    uint32_t first = 0;
    bool timed = claim_timestamps(&gpu->timer, pass->name, &first);
    WGPURenderPassTimestampWrites timestamps = {gpu->timer.queries, first, first + 1};

    WGPURenderPassDescriptor descriptor = {.label = string_view(pass->name),
                                           .colorAttachmentCount = color_count,
                                           .colorAttachments = colors,
                                           .depthStencilAttachment = depth.view ? &depth : NULL,
                                           .timestampWrites = timed ? &timestamps : NULL};
    gpu->raster_pass = wgpuCommandEncoderBeginRenderPass(current_encoder(gpu), &descriptor);
}

void reed_pass_begin_compute(ReedGpu *gpu, const char *name) {
    // A pass costs the CPU as much as several dispatches, and only timing tells one from the next.
    if (gpu->ended_pass && !gpu->timer.running && !queue_is_piece_full(gpu)) {
        gpu->compute_pass = gpu->ended_pass;
        gpu->ended_pass = NULL;
        return;
    }

    uint32_t first = 0;
    bool timed = claim_timestamps(&gpu->timer, name, &first);
    WGPUComputePassTimestampWrites timestamps = {gpu->timer.queries, first, first + 1};

    WGPUComputePassDescriptor descriptor = {.label = string_view(name),
                                            .timestampWrites = timed ? &timestamps : NULL};
    gpu->compute_pass = wgpuCommandEncoderBeginComputePass(current_encoder(gpu), &descriptor);
}

void reed_pass_end(ReedGpu *gpu) {
    if (gpu->compute_pass) {
        gpu->ended_pass = gpu->compute_pass;
    } else {
        wgpuRenderPassEncoderEnd(gpu->raster_pass);
        wgpuRenderPassEncoderRelease(gpu->raster_pass);
    }
    gpu->compute_pass = NULL;
    gpu->raster_pass = NULL;
    gpu->lacks_pipeline = false;
}

void reed_pass_set_pipeline(ReedGpu *gpu, ReedPipeline handle) {
    Pipeline *pipeline = FIND(gpu, handle, OBJECT_PIPELINE)->pipeline;
    if (gpu->compute_pass) {
        // Later work counts on what a dispatch leaves.
        compiler_finish(gpu, pipeline);
    }

    bool is_compiled = compiler_request(gpu, pipeline);
    gpu->compiler.drop_count += !is_compiled;
    gpu->lacks_pipeline = !is_compiled || pipeline->report.length > 0;
    if (gpu->lacks_pipeline) {
        return;
    }
    if (gpu->compute_pass) {
        wgpuComputePassEncoderSetPipeline(gpu->compute_pass, pipeline->compute);
    } else {
        wgpuRenderPassEncoderSetPipeline(gpu->raster_pass, pipeline->raster);
    }
}

void reed_pass_set_bindings(ReedGpu *gpu, uint32_t group, ReedBindings bindings) {
    WGPUBindGroup native = FIND(gpu, bindings, OBJECT_BINDINGS)->bindings;
    if (gpu->compute_pass) {
        wgpuComputePassEncoderSetBindGroup(gpu->compute_pass, group, native, 0, NULL);
    } else {
        wgpuRenderPassEncoderSetBindGroup(gpu->raster_pass, group, native, 0, NULL);
    }
}

static WGPUBuffer find_buffer(const ReedGpu *gpu, ReedBuffer buffer) {
    return FIND(gpu, buffer, OBJECT_BUFFER)->buffer.native;
}

void reed_pass_set_vertices(ReedGpu *gpu, uint32_t slot, ReedBuffer buffer) {
    wgpuRenderPassEncoderSetVertexBuffer(gpu->raster_pass, slot, find_buffer(gpu, buffer), 0,
                                         WGPU_WHOLE_SIZE);
}

void reed_pass_set_viewport(ReedGpu *gpu, uint32_t x, uint32_t y, uint32_t width, uint32_t height) {
    wgpuRenderPassEncoderSetViewport(gpu->raster_pass, (float)x, (float)y, (float)width,
                                     (float)height, 0, 1);
    reed_pass_set_scissor(gpu, (ReedRegion){x, y, width, height});
}

void reed_pass_set_scissor(ReedGpu *gpu, ReedRegion region) {
    wgpuRenderPassEncoderSetScissorRect(gpu->raster_pass, region.x, region.y, region.width,
                                        region.height);
}

void reed_pass_set_indices(ReedGpu *gpu, ReedBuffer buffer) {
    wgpuRenderPassEncoderSetIndexBuffer(gpu->raster_pass, find_buffer(gpu, buffer),
                                        WGPUIndexFormat_Uint32, 0, WGPU_WHOLE_SIZE);
}

void reed_pass_draw(ReedGpu *gpu, uint32_t vertex_count) {
    reed_pass_draw_instances(gpu, vertex_count, 0, 1);
}

void reed_pass_draw_instances(ReedGpu *gpu, uint32_t vertex_count, uint32_t first_instance,
                              uint32_t instance_count) {
    if (!gpu->lacks_pipeline) {
        gpu->pending.cost++;
        wgpuRenderPassEncoderDraw(gpu->raster_pass, vertex_count, instance_count, 0,
                                  first_instance);
    }
}

void reed_pass_draw_indexed(ReedGpu *gpu, const ReedIndirectDraw *draw) {
    if (!gpu->lacks_pipeline) {
        gpu->pending.cost++;
        wgpuRenderPassEncoderDrawIndexed(gpu->raster_pass, draw->index_count, draw->instance_count,
                                         draw->first_index, draw->base_vertex,
                                         draw->first_instance);
    }
}

void reed_pass_draw_indirect(ReedGpu *gpu, ReedBuffer buffer, uint32_t first, uint32_t count) {
    // Vulkan promises no more than this many draws in one command.
    enum {
        DRAWS_PER_COMMAND = 65535
    };

    for (uint32_t done = 0; done < count && !gpu->lacks_pipeline; done += DRAWS_PER_COMMAND) {
        gpu->pending.cost++;
        wgpuRenderPassEncoderMultiDrawIndexedIndirect(gpu->raster_pass, find_buffer(gpu, buffer),
                                                      (first + done) * sizeof(ReedIndirectDraw),
                                                      REED_MIN(count - done, DRAWS_PER_COMMAND));
    }
}

void reed_pass_dispatch(ReedGpu *gpu, uint32_t x, uint32_t y, uint32_t z) {
    uint32_t most = REED_MAX(x, REED_MAX(y, z));
    if (most > gpu->limits.maxComputeWorkgroupsPerDimension) {
        gpu_fail(gpu, "the scene needs %u workgroups in a row, and this GPU allows %u", most,
                 gpu->limits.maxComputeWorkgroupsPerDimension);
    }
    if (!gpu->lacks_pipeline) {
        gpu->pending.cost++;
        wgpuComputePassEncoderDispatchWorkgroups(gpu->compute_pass, x, y, z);
    }
}

void reed_buffer_copy(ReedGpu *gpu, ReedBuffer from, ReedBuffer to, size_t offset, size_t size) {
    FIND(gpu, to, OBJECT_BUFFER)->buffer.last_write = 0;
    wgpuCommandEncoderCopyBufferToBuffer(current_encoder(gpu), find_buffer(gpu, from), 0,
                                         find_buffer(gpu, to), offset, size);
}

void reed_buffer_clear(ReedGpu *gpu, ReedBuffer buffer) {
    FIND(gpu, buffer, OBJECT_BUFFER)->buffer.last_write = 0;
    wgpuCommandEncoderClearBuffer(current_encoder(gpu), find_buffer(gpu, buffer), 0,
                                  WGPU_WHOLE_SIZE);
}

void reed_texture_copy(ReedGpu *gpu, ReedTexture from, ReedTexture to, uint32_t x, uint32_t y) {
    const Texture *source = &FIND(gpu, from, OBJECT_TEXTURE)->texture;
    WGPUTexelCopyTextureInfo place = {FIND(gpu, to, OBJECT_TEXTURE)->texture.native, 0, {x, y, 0}};
    wgpuCommandEncoderCopyTextureToTexture(
        current_encoder(gpu), &(WGPUTexelCopyTextureInfo){source->native}, &place,
        &(WGPUExtent3D){source->desc.width, source->desc.height, 1});
}
