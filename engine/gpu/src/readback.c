// Everything that waits for the GPU to copy something back: buffers, pictures and timings.
#include "internal.h"

static WGPUBuffer create_buffer(ReedGpu *gpu, WGPUBufferUsage usage, size_t size) {
    WGPUBufferDescriptor descriptor = {
        .label = string_view("readback"), .usage = usage, .size = size};
    return wgpuDeviceCreateBuffer(gpu->device, &descriptor);
}

static WGPUBuffer create_staging(ReedGpu *gpu, size_t size) {
    return create_buffer(gpu, WGPUBufferUsage_MapRead | WGPUBufferUsage_CopyDst, size);
}

static void on_mapped(WGPUMapAsyncStatus status, WGPUStringView message, void *mapped,
                      void *unused) {
    (void)message, (void)unused;
    *(bool *)mapped = status == WGPUMapAsyncStatus_Success;
}

/// Submits, then copies rows that lie `stride` apart out of `staging`, and releases it.
static bool take_rows(ReedGpu *gpu, WGPUBuffer staging, size_t stride, size_t row_size,
                      uint32_t row_count, void *destination) {
    reed_gpu_submit(gpu);

    // After a failure, the callback comes as late as the buffer's release.
    bool mapped = false;
    if (!gpu->failed) {
        WGPUBufferMapCallbackInfo callback = {.mode = WGPUCallbackMode_AllowProcessEvents,
                                              .callback = on_mapped,
                                              .userdata1 = &mapped};
        wgpuBufferMapAsync(staging, WGPUMapMode_Read, 0, stride * row_count, callback);
        reed_gpu_wait(gpu);
    }

    mapped &= !gpu->failed;
    if (mapped) {
        const char *rows = wgpuBufferGetConstMappedRange(staging, 0, stride * row_count);
        for (uint32_t i = 0; i < row_count; i++) {
            memcpy((char *)destination + i * row_size, rows + i * stride, row_size);
        }
        wgpuBufferUnmap(staging);
    } else {
        gpu_fail(gpu, "the GPU did not hand back its results");
    }

    wgpuBufferRelease(staging);
    return mapped;
}

static bool read_native_buffer(ReedGpu *gpu, WGPUBuffer buffer, void *data, size_t size) {
    WGPUBuffer staging = create_staging(gpu, size);
    wgpuCommandEncoderCopyBufferToBuffer(current_encoder(gpu), buffer, 0, staging, 0, size);
    return take_rows(gpu, staging, size, size, 1, data);
}

bool reed_buffer_read(ReedGpu *gpu, ReedBuffer buffer, void *data, size_t size) {
    WGPUBuffer native = FIND(gpu, buffer, OBJECT_BUFFER)->buffer.native;
    return size > 0 ? read_native_buffer(gpu, native, data, size) : !gpu->failed;
}

bool reed_texture_read_texels(ReedGpu *gpu, ReedTexture handle, void *texels) {
    if (gpu->failed) {
        return false;
    }

    const Texture *texture = &FIND(gpu, handle, OBJECT_TEXTURE)->texture;
    WGPUExtent3D size = {texture->desc.width, texture->desc.height, 1};
    size_t row_size = (size_t)size.width * 4;
    size_t stride = reed_copy_row_size(row_size);

    WGPUTexelCopyBufferInfo staging = {{0, (uint32_t)stride, size.height},
                                       create_staging(gpu, stride * size.height)};
    wgpuCommandEncoderCopyTextureToBuffer(
        current_encoder(gpu), &(WGPUTexelCopyTextureInfo){texture->native}, &staging, &size);
    return take_rows(gpu, staging.buffer, stride, row_size, size.height, texels);
}

bool reed_texture_read(ReedGpu *gpu, ReedTexture texture, ReedImage *image) {
    *image = (ReedImage){0};
    if (gpu->failed) {
        return false;
    }

    const ReedTextureDesc *desc = &FIND(gpu, texture, OBJECT_TEXTURE)->texture.desc;
    REED_ASSERT(desc->format == REED_FORMAT_RGBA8 || desc->format == REED_FORMAT_R32_UINT);
    *image = reed_image_create(desc->width, desc->height);
    if (!reed_texture_read_texels(gpu, texture, image->pixels)) {
        reed_image_free(image);
    }
    return image->pixels != NULL;
}

void reed_gpu_start_timing(ReedGpu *gpu) {
    gpu->timer.running = gpu->timer.queries != NULL;
    gpu->timer.pass_count = 0;
}

static bool read_timestamps(ReedGpu *gpu, uint64_t *timestamps, uint32_t count) {
    size_t size = count * sizeof *timestamps;
    WGPUBuffer resolved =
        create_buffer(gpu, WGPUBufferUsage_QueryResolve | WGPUBufferUsage_CopySrc, size);
    wgpuCommandEncoderResolveQuerySet(current_encoder(gpu), gpu->timer.queries, 0, count, resolved,
                                      0);

    bool done = read_native_buffer(gpu, resolved, timestamps, size);
    wgpuBufferRelease(resolved);
    return done;
}

uint32_t reed_gpu_finish_timing(ReedGpu *gpu, ReedPassTime times[REED_TIMED_PASS_LIMIT]) {
    Timer *timer = &gpu->timer;
    timer->running = false;

    uint64_t timestamps[2 * REED_TIMED_PASS_LIMIT] = {0};
    if (timer->pass_count == 0 || !read_timestamps(gpu, timestamps, 2 * timer->pass_count)) {
        return 0;
    }

    double milliseconds_per_tick = wgpuQueueGetTimestampPeriod(gpu->queue) * 1e-6;
    uint32_t count = 0;
    for (uint32_t pass = 0; pass < timer->pass_count; pass++) {
        uint32_t slot = 0;
        while (slot < count && strcmp(times[slot].name, timer->names[pass]) != 0) {
            slot++;
        }
        if (slot == count) {
            times[count++] = (ReedPassTime){timer->names[pass]};
        }

        uint64_t begin = timestamps[2 * pass];
        uint64_t end = REED_MAX(timestamps[2 * pass + 1], begin);
        times[slot].milliseconds += (double)(end - begin) * milliseconds_per_tick;
    }
    return count;
}
