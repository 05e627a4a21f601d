// Textures and samplers.
#include "internal.h"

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
        .maxAnisotropy =
            desc->nearest || gpu->avoids_anisotropy ? 1 : REED_MAX(desc->anisotropy, 1),
    };
    ReedHandle handle =
        object_add(gpu, (Object){OBJECT_SAMPLER,
                                 .sampler = wgpuDeviceCreateSampler(gpu->device, &descriptor)});
    reed_map_set(&gpu->samplers, key, REED_HANDLE_PACK(handle));
    return REED_HANDLE_AS(ReedSampler, handle);
}
