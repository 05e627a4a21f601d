#include "internal.h"

#include <reed/hash.h>

/// Of a write that threads share.
#define PIECE_SIZE REED_KIB(768)

/// A shader's unsized array must have room for one item, even when none is read. Most fit this.
enum {
    SMALLEST_BUFFER = 256
};

static uint64_t size_limit(const ReedGpu *gpu, uint32_t usage) {
    return usage & REED_BUFFER_STORAGE ? gpu->info.storage_size_limit : gpu->info.buffer_size_limit;
}

static Buffer make_buffer(ReedGpu *gpu, const char *label, uint32_t usage, size_t size) {
    if (size > size_limit(gpu, usage)) {
        gpu_fail(gpu, "the scene's %s need %zu MiB in one buffer, and this GPU allows %zu MiB",
                 label, size >> 20, (size_t)size_limit(gpu, usage) >> 20);
        size = 0;
    }

    WGPUBufferDescriptor descriptor = {
        .label = string_view(label),
        .usage =
            WGPUBufferUsage_CopySrc | WGPUBufferUsage_CopyDst |
            (usage & REED_BUFFER_VERTEX ? WGPUBufferUsage_Vertex : 0) |
            (usage & REED_BUFFER_INDEX ? WGPUBufferUsage_Index : 0) |
            (usage & REED_BUFFER_UNIFORM ? WGPUBufferUsage_Uniform : 0) |
            (usage & (REED_BUFFER_STORAGE | REED_BUFFER_BINDABLE) ? WGPUBufferUsage_Storage : 0) |
            (usage & REED_BUFFER_INDIRECT ? WGPUBufferUsage_Indirect : 0),
        .size = REED_MAX(size, SMALLEST_BUFFER),
    };
    return (Buffer){wgpuDeviceCreateBuffer(gpu->device, &descriptor), label, usage,
                    descriptor.size};
}

ReedBuffer reed_buffer_create(ReedGpu *gpu, const char *label, uint32_t usage, size_t size) {
    ReedHandle handle =
        object_add(gpu, (Object){OBJECT_BUFFER, .buffer = make_buffer(gpu, label, usage, size)});
    return REED_HANDLE_AS(ReedBuffer, handle);
}

void reed_buffer_destroy(ReedGpu *gpu, ReedBuffer buffer) {
    object_destroy(gpu, REED_HANDLE_AS(ReedHandle, buffer));
}

size_t reed_buffer_size(const ReedGpu *gpu, ReedBuffer buffer) {
    return FIND(gpu, buffer, OBJECT_BUFFER)->buffer.size;
}

bool reed_buffer_reserve(ReedGpu *gpu, ReedBuffer handle, size_t size) {
    Buffer *buffer = &FIND(gpu, handle, OBJECT_BUFFER)->buffer;
    if (size <= buffer->size || gpu->failed) {
        return false;
    }

    size_t roomy = REED_MIN(2 * buffer->size, size_limit(gpu, buffer->usage) & ~(uint64_t)3);
    Buffer grown = make_buffer(gpu, buffer->label, buffer->usage, REED_MAX(size, roomy));

    // The copy is submitted at once: left for later, it would run after newer writes and undo them.
    WGPUCommandEncoder encoder = wgpuDeviceCreateCommandEncoder(gpu->device, NULL);
    wgpuCommandEncoderCopyBufferToBuffer(encoder, buffer->native, 0, grown.native, 0, buffer->size);
    queue_submit_first(gpu, encoder);

    wgpuBufferRelease(buffer->native);
    *buffer = grown;
    return true;
}

/// Most uniforms are the same in every frame, and hashing them is much quicker than a write.
static bool repeats_last_write(Buffer *buffer, size_t offset, const void *data, size_t size) {
    if (buffer->usage != REED_BUFFER_UNIFORM || buffer->size >= PIECE_SIZE) {
        return false;
    }

    uint64_t earlier = buffer->last_write;
    buffer->last_write = reed_hash_bytes(data, size, offset) | 1;
    return buffer->last_write == earlier;
}

void reed_buffer_write(ReedGpu *gpu, ReedBuffer handle, size_t offset, const void *data,
                       size_t size) {
    if (size == 0 || gpu->failed) {
        return;
    }

    Buffer *buffer = &FIND(gpu, handle, OBJECT_BUFFER)->buffer;
    if (!repeats_last_write(buffer, offset, data, size)) {
        gpu->uploaded += size;
        queue_write(gpu, buffer->native, offset, data, size);
    }
}

void reed_buffer_put(ReedGpu *gpu, ReedBuffer buffer, size_t offset, const void *data,
                     size_t size) {
    reed_buffer_reserve(gpu, buffer, offset + size);
    reed_buffer_write(gpu, buffer, offset, data, size);
}

uint64_t reed_gpu_uploaded(const ReedGpu *gpu) {
    return gpu->uploaded;
}

typedef struct Transfer {
    ReedGpu *gpu;
    ReedBuffer buffer;
    size_t offset, size;
    const char *data;
} Transfer;

/// wgpu takes writes from any thread, and copies each before it locks its queue.
static void write_pieces(void *user, uint32_t begin, uint32_t end) {
    const Transfer *transfer = user;
    size_t start = begin * PIECE_SIZE;
    reed_buffer_write(transfer->gpu, transfer->buffer, transfer->offset + start,
                      transfer->data + start, REED_MIN(end * PIECE_SIZE, transfer->size) - start);
}

void reed_buffer_write_parallel(ReedGpu *gpu, ReedJobs *jobs, ReedBuffer buffer, size_t offset,
                                const void *data, size_t size) {
    queue_catch_up(gpu);
    reed_jobs_parallel_for(jobs, (uint32_t)((size + PIECE_SIZE - 1) / PIECE_SIZE), 1, write_pieces,
                           &(Transfer){gpu, buffer, offset, size, data});
}
