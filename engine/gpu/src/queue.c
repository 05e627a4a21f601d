// Takes recorded commands to the GPU. Most of their cost is in finishing their encoder, when wgpu
// checks them and hands them to the driver, so workers finish a frame in pieces while it is still
// being recorded. The pieces of all its batches then go in one submit.
#include "internal.h"

enum {
    THREAD_LIMIT = 5,

    /// Dispatches and draws that are worth a piece, which itself costs as much as a few.
    PIECE_COST = 20,

    HELD_LIMIT = 256 * 1024,
};

void queue_open(ReedGpu *gpu) {
    gpu->pending.jobs = reed_jobs_create(REED_MIN(reed_thread_core_count(), THREAD_LIMIT));
}

void queue_close(ReedGpu *gpu) {
    Pending *pending = &gpu->pending;
    reed_jobs_destroy(pending->jobs);
    REED_ARRAY_FREE(&pending->pieces);
    REED_ARRAY_FREE(&pending->held);
}

static void finish_piece(void *user) {
    Piece *piece = user;
    piece->commands = wgpuCommandEncoderFinish(piece->encoder, NULL);
    wgpuCommandEncoderRelease(piece->encoder);
}

/// Puts the encoder at that place in the order, and takes it.
static Piece *add_piece(Pending *pending, WGPUCommandEncoder *encoder, uint32_t place) {
    Piece *piece = REED_NEW(Piece);
    piece->encoder = *encoder;
    *encoder = NULL;

    REED_ARRAY_PUSH(&pending->pieces, piece);
    for (uint32_t i = pending->pieces.count - 1; i > place; i--) {
        pending->pieces.items[i] = pending->pieces.items[i - 1];
    }
    pending->pieces.items[place] = piece;
    return piece;
}

static void finish_later(Pending *pending, Piece *piece) {
    reed_jobs_start(pending->jobs, &pending->finishing, finish_piece, piece);
}

static void close_bridge(Pending *pending) {
    if (pending->bridge) {
        finish_later(pending, add_piece(pending, &pending->bridge, pending->ended_count++));
    }
}

static void end_open_pass(ReedGpu *gpu) {
    REED_ASSERT(!gpu->compute_pass && !gpu->raster_pass);
    if (gpu->ended_pass) {
        wgpuComputePassEncoderEnd(gpu->ended_pass);
        wgpuComputePassEncoderRelease(gpu->ended_pass);
        gpu->ended_pass = NULL;
    }
}

bool queue_is_piece_full(const ReedGpu *gpu) {
    return gpu->pending.cost >= PIECE_COST;
}

WGPUCommandEncoder current_encoder(ReedGpu *gpu) {
    Pending *pending = &gpu->pending;
    end_open_pass(gpu);
    if (pending->encoder && queue_is_piece_full(gpu)) {
        finish_later(pending, add_piece(pending, &pending->encoder, pending->pieces.count));
    }
    if (!pending->encoder) {
        pending->encoder = wgpuDeviceCreateCommandEncoder(gpu->device, NULL);
        pending->cost = 0;
    }
    pending->cost++;
    return pending->encoder;
}

typedef struct Submission {
    WGPUQueue queue;
    const WGPUCommandBuffer *commands;
    uint32_t count;
} Submission;

static void call_submit(void *user) {
    const Submission *submission = user;
    wgpuQueueSubmit(submission->queue, submission->count, submission->commands);
}

static void submit(ReedGpu *gpu, const WGPUCommandBuffer *commands, uint32_t count) {
    // wgpu-native aborts on an invalid submit, and any error so far may have made this one so.
    if (!gpu->failed) {
        gpu_guard(gpu, call_submit, &(Submission){gpu->queue, commands, count});
    }
    for (uint32_t i = 0; i < count; i++) {
        wgpuCommandBufferRelease(commands[i]);
    }
}

static void submit_pieces(ReedGpu *gpu, uint32_t count) {
    Pending *pending = &gpu->pending;
    if (pending->held.count > 0 && !gpu->failed) {
        wgpuQueueWriteBuffer(gpu->queue, pending->held_buffer, 0, pending->held.items,
                             pending->held.count);
    }
    pending->held.count = 0;
    reed_jobs_wait(pending->jobs, &pending->finishing);

    WGPUCommandBuffer *commands = REED_NEW_ARRAY(WGPUCommandBuffer, count);
    for (uint32_t i = 0; i < count; i++) {
        commands[i] = pending->pieces.items[i]->commands;
        reed_free(pending->pieces.items[i]);
    }
    for (uint32_t i = count; i < pending->pieces.count; i++) {
        pending->pieces.items[i - count] = pending->pieces.items[i];
    }
    pending->pieces.count -= count;
    pending->ended_count = 0;

    submit(gpu, commands, count);
    reed_free(commands);
}

void queue_catch_up(ReedGpu *gpu) {
    Pending *pending = &gpu->pending;
    if (pending->bridge) {
        close_bridge(pending);
        submit_pieces(gpu, pending->ended_count);
    }
}

void queue_submit_first(ReedGpu *gpu, WGPUCommandEncoder encoder) {
    queue_catch_up(gpu);
    Piece piece = {encoder};
    finish_piece(&piece);
    submit(gpu, &piece.commands, 1);
}

static void hold_write(ReedGpu *gpu, WGPUBuffer buffer, size_t offset, const char *data,
                       size_t size) {
    Pending *pending = &gpu->pending;
    if (!pending->held_buffer) {
        WGPUBufferDescriptor descriptor = {
            .usage = WGPUBufferUsage_CopySrc | WGPUBufferUsage_CopyDst, .size = HELD_LIMIT};
        pending->held_buffer = wgpuDeviceCreateBuffer(gpu->device, &descriptor);
    }
    wgpuCommandEncoderCopyBufferToBuffer(pending->bridge, pending->held_buffer, pending->held.count,
                                         buffer, offset, size);
    REED_ARRAY_APPEND(&pending->held, data, size);
}

void queue_write(ReedGpu *gpu, WGPUBuffer buffer, size_t offset, const void *data, size_t size) {
    Pending *pending = &gpu->pending;
    if (pending->bridge && size <= HELD_LIMIT - pending->held.count) {
        hold_write(gpu, buffer, offset, data, size);
    } else {
        queue_catch_up(gpu);
        wgpuQueueWriteBuffer(gpu->queue, buffer, offset, data, size);
        gpu->has_writes = true;
    }
}

void reed_gpu_end_batch(ReedGpu *gpu) {
    Pending *pending = &gpu->pending;
    end_open_pass(gpu);
    if (pending->encoder) {
        close_bridge(pending);
        pending->bridge = pending->encoder;
        pending->encoder = NULL;
        pending->ended_count = pending->pieces.count;
    }
}

void reed_gpu_submit(ReedGpu *gpu) {
    Pending *pending = &gpu->pending;
    end_open_pass(gpu);
    close_bridge(pending);
    if (pending->encoder) {
        finish_piece(add_piece(pending, &pending->encoder, pending->pieces.count));
    }
    if (atomic_exchange(&gpu->has_writes, false) || pending->pieces.count > 0) {
        submit_pieces(gpu, pending->pieces.count);
    }
}

static void poll(void *device) {
    wgpuDevicePoll(device, true, NULL);
}

void reed_gpu_wait(ReedGpu *gpu) {
    if (!gpu->failed) {
        gpu_guard(gpu, poll, gpu->device);
    }
}
