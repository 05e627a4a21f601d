// Buffers, textures and samplers.
#include "internal.h"

#include <reed/hash.h>

/// Of a write that threads share.
#define PIECE_SIZE REED_KIB(768)

/// A shader's unsized array must have room for one item, even when none is read. Most fit this.
enum {
    SMALLEST_BUFFER = 256
};

static const struct {
    WGPUTextureFormat native;
    uint32_t texel_size;
    bool has_blocks; ///< Of four by four texels; `texel_size` is then that of a block.
} formats[REED_FORMAT_COUNT] = {
    [REED_FORMAT_R8] = {WGPUTextureFormat_R8Unorm, 1},
    [REED_FORMAT_RGBA8] = {WGPUTextureFormat_RGBA8Unorm, 4},
    [REED_FORMAT_RGBA8_SRGB] = {WGPUTextureFormat_RGBA8UnormSrgb, 4},
    [REED_FORMAT_BGRA8] = {WGPUTextureFormat_BGRA8Unorm, 4},
    [REED_FORMAT_BGRA8_SRGB] = {WGPUTextureFormat_BGRA8UnormSrgb, 4},
    [REED_FORMAT_RGBA16F] = {WGPUTextureFormat_RGBA16Float, 8},
    [REED_FORMAT_R32_UINT] = {WGPUTextureFormat_R32Uint, 4},
    [REED_FORMAT_RGBA32_UINT] = {WGPUTextureFormat_RGBA32Uint, 16},
    [REED_FORMAT_DEPTH16] = {WGPUTextureFormat_Depth16Unorm, 2},
    [REED_FORMAT_DEPTH32F] = {WGPUTextureFormat_Depth32Float, 4},
    [REED_FORMAT_BC5] = {WGPUTextureFormat_BC5RGUnorm, 16, true},
    [REED_FORMAT_BC7] = {WGPUTextureFormat_BC7RGBAUnorm, 16, true},
    [REED_FORMAT_BC7_SRGB] = {WGPUTextureFormat_BC7RGBAUnormSrgb, 16, true},
};

static const WGPUTextureViewDimension shapes[] = {
    [REED_SHAPE_2D] = WGPUTextureViewDimension_2D,
    [REED_SHAPE_ARRAY] = WGPUTextureViewDimension_2DArray,
    [REED_SHAPE_CUBE_ARRAY] = WGPUTextureViewDimension_CubeArray,
    [REED_SHAPE_CUBE] = WGPUTextureViewDimension_Cube,
};

WGPUTextureFormat native_format(ReedFormat format) {
    return formats[format].native;
}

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

static ReedTexture add_texture(ReedGpu *gpu, Texture texture) {
    ReedHandle handle = object_add(gpu, (Object){OBJECT_TEXTURE, .texture = texture});
    return REED_HANDLE_AS(ReedTexture, handle);
}

ReedTexture reed_texture_create(ReedGpu *gpu, const ReedTextureDesc *desc) {
    Texture texture = {.desc = *desc};
    texture.desc.layer_count = REED_MAX(desc->layer_count, desc->shape == REED_SHAPE_CUBE ? 6 : 1);
    texture.desc.mip_count = REED_MAX(desc->mip_count, 1);
    if (REED_MAX(desc->width, desc->height) > gpu->info.texture_side_limit) {
        gpu_fail(gpu, "the %s would be %ux%u, and this GPU allows %u pixels a side", desc->label,
                 desc->width, desc->height, gpu->info.texture_side_limit);
    }
    if (texture.desc.layer_count > gpu->limits.maxTextureArrayLayers) {
        gpu_fail(gpu, "the %s would have %u layers, and this GPU allows %u", desc->label,
                 texture.desc.layer_count, gpu->limits.maxTextureArrayLayers);
    }

    WGPUTextureDescriptor descriptor = {
        .label = string_view(desc->label),
        .usage =
            WGPUTextureUsage_TextureBinding |
            (desc->sample_count > 1 ? 0 : WGPUTextureUsage_CopySrc | WGPUTextureUsage_CopyDst) |
            (desc->usage & REED_TEXTURE_TARGET ? WGPUTextureUsage_RenderAttachment : 0) |
            (desc->usage & REED_TEXTURE_STORAGE ? WGPUTextureUsage_StorageBinding : 0),
        .dimension = WGPUTextureDimension_2D,
        .size = {desc->width, desc->height, texture.desc.layer_count},
        .format = native_format(desc->format),
        .mipLevelCount = texture.desc.mip_count,
        .sampleCount = REED_MAX(desc->sample_count, 1),
    };
    texture.native = wgpuDeviceCreateTexture(gpu->device, &descriptor);

    WGPUTextureViewDescriptor view = {.dimension = shapes[desc->shape],
                                      .mipLevelCount = texture.desc.mip_count,
                                      .arrayLayerCount = texture.desc.layer_count};
    texture.view = wgpuTextureCreateView(texture.native, &view);
    return add_texture(gpu, texture);
}

ReedTexture reed_texture_view(ReedGpu *gpu, ReedTexture texture, ReedTextureShape shape,
                              uint32_t mip, uint32_t layer) {
    const Texture *whole = &FIND(gpu, texture, OBJECT_TEXTURE)->texture;
    WGPUTextureViewDescriptor view = {
        .dimension = shapes[shape],
        .baseMipLevel = mip,
        .mipLevelCount = 1,
        .baseArrayLayer = shape == REED_SHAPE_2D ? layer : 0,
        .arrayLayerCount = shape == REED_SHAPE_2D ? 1 : whole->desc.layer_count,
    };
    return add_texture(gpu, (Texture){.view = wgpuTextureCreateView(whole->native, &view)});
}

ReedTextureDesc reed_texture_describe(const ReedGpu *gpu, ReedTexture texture) {
    return FIND(gpu, texture, OBJECT_TEXTURE)->texture.desc;
}

void reed_texture_destroy(ReedGpu *gpu, ReedTexture texture) {
    object_destroy(gpu, REED_HANDLE_AS(ReedHandle, texture));
}

/// A `stride` of zero means no padding.
static void write_texels(ReedGpu *gpu, const Texture *texture, uint32_t mip, ReedRegion region,
                         const void *texels, uint32_t stride) {
    if (gpu->failed || region.width == 0 || region.height == 0) {
        return;
    }

    uint32_t side = formats[texture->desc.format].has_blocks ? 4 : 1;
    uint32_t columns = (region.width + side - 1) / side;
    uint32_t rows = (region.height + side - 1) / side;
    uint32_t row_size = columns * formats[texture->desc.format].texel_size;

    WGPUTexelCopyTextureInfo to = {texture->native, mip, {region.x, region.y, 0}};
    WGPUTexelCopyBufferLayout layout = {.bytesPerRow = stride ? stride : row_size,
                                        .rowsPerImage = rows};
    gpu->has_writes = true;
    gpu->uploaded += (uint64_t)rows * row_size;
    queue_catch_up(gpu);
    wgpuQueueWriteTexture(gpu->queue, &to, texels,
                          (size_t)layout.bytesPerRow * (rows - 1) + row_size, &layout,
                          &(WGPUExtent3D){columns * side, rows * side, 1});
}

void reed_texture_write_rows(ReedGpu *gpu, ReedTexture handle, uint32_t mip, uint32_t top,
                             uint32_t height, const void *texels) {
    const Texture *texture = &FIND(gpu, handle, OBJECT_TEXTURE)->texture;
    ReedRegion rows = {0, top, REED_MAX(texture->desc.width >> mip, 1), height};
    write_texels(gpu, texture, mip, rows, texels, 0);
}

void reed_texture_write(ReedGpu *gpu, ReedTexture handle, uint32_t mip, const void *texels) {
    uint32_t height = FIND(gpu, handle, OBJECT_TEXTURE)->texture.desc.height;
    reed_texture_write_rows(gpu, handle, mip, 0, REED_MAX(height >> mip, 1), texels);
}

void reed_texture_write_region(ReedGpu *gpu, ReedTexture texture, ReedRegion region,
                               const void *texels, uint32_t stride) {
    write_texels(gpu, &FIND(gpu, texture, OBJECT_TEXTURE)->texture, 0, region, texels, stride);
}

void reed_texture_copy_from(ReedGpu *gpu, ReedTexture handle, ReedBuffer buffer) {
    const Texture *texture = &FIND(gpu, handle, OBJECT_TEXTURE)->texture;
    const ReedTextureDesc *desc = &texture->desc;
    size_t row_size = reed_copy_row_size((size_t)desc->width * formats[desc->format].texel_size);
    WGPUTexelCopyBufferInfo from = {{0, (uint32_t)row_size, desc->height},
                                    FIND(gpu, buffer, OBJECT_BUFFER)->buffer.native};
    WGPUTexelCopyTextureInfo to = {texture->native, .aspect = WGPUTextureAspect_All};
    wgpuCommandEncoderCopyBufferToTexture(current_encoder(gpu), &from, &to,
                                          &(WGPUExtent3D){desc->width, desc->height, 1});
}

ReedSampler reed_sampler_get(ReedGpu *gpu, const ReedSamplerDesc *desc) {
    static const WGPUAddressMode modes[] = {[REED_ADDRESS_CLAMP] = WGPUAddressMode_ClampToEdge,
                                            [REED_ADDRESS_REPEAT] = WGPUAddressMode_Repeat,
                                            [REED_ADDRESS_MIRROR] = WGPUAddressMode_MirrorRepeat};

    uint64_t key = (uint64_t)desc->anisotropy << 8 | desc->u << 4 | desc->v << 2 |
                   (unsigned)desc->nearest << 1 | desc->compares;
    uint64_t known = reed_map_get(&gpu->samplers, key);
    if (known) {
        return REED_HANDLE_UNPACK(ReedSampler, known);
    }

    WGPUSamplerDescriptor descriptor = {
        .addressModeU = modes[desc->u],
        .addressModeV = modes[desc->v],
        .addressModeW = WGPUAddressMode_ClampToEdge,
        .magFilter = desc->nearest ? WGPUFilterMode_Nearest : WGPUFilterMode_Linear,
        .minFilter = WGPUFilterMode_Linear,
        .mipmapFilter = WGPUMipmapFilterMode_Linear,
        .lodMaxClamp = 32,
        .compare = desc->compares ? WGPUCompareFunction_LessEqual : WGPUCompareFunction_Undefined,
        .maxAnisotropy = desc->nearest ? 1 : REED_MAX(desc->anisotropy, 1),
    };
    ReedHandle handle =
        object_add(gpu, (Object){OBJECT_SAMPLER,
                                 .sampler = wgpuDeviceCreateSampler(gpu->device, &descriptor)});
    reed_map_set(&gpu->samplers, key, REED_HANDLE_PACK(handle));
    return REED_HANDLE_AS(ReedSampler, handle);
}
