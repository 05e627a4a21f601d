#include "internal.h"

#include <reed/hash.h>

/// Kept bindings hold their textures in memory, so they do not wait long for another use.
enum {
    IDLE_FRAME_LIMIT = 4
};

#define SAMPLED(type, shape) \
    { \
        .texture = { \
            .sampleType = WGPUTextureSampleType_##type, \
            .viewDimension = WGPUTextureViewDimension_##shape \
        } \
    }

#define WRITTEN(texel, shape) \
    { \
        .visibility = WGPUShaderStage_Compute, .storageTexture = { \
            .access = WGPUStorageTextureAccess_WriteOnly, \
            .format = WGPUTextureFormat_##texel, \
            .viewDimension = WGPUTextureViewDimension_##shape \
        } \
    }

static const WGPUBindGroupLayoutEntry slot_entries[] = {
    [REED_SLOT_UNIFORM] = {.buffer.type = WGPUBufferBindingType_Uniform},
    [REED_SLOT_STORAGE] = {.buffer.type = WGPUBufferBindingType_ReadOnlyStorage},
    [REED_SLOT_WRITTEN_STORAGE] = {.visibility = WGPUShaderStage_Compute,
                                   .buffer.type = WGPUBufferBindingType_Storage},
    [REED_SLOT_SAMPLER] = {.sampler.type = WGPUSamplerBindingType_Filtering},
    [REED_SLOT_COMPARISON_SAMPLER] = {.sampler.type = WGPUSamplerBindingType_Comparison},
    [REED_SLOT_TEXTURE] = SAMPLED(Float, 2D),
    [REED_SLOT_CUBE] = SAMPLED(Float, Cube),
    [REED_SLOT_CUBE_ARRAY] = SAMPLED(Float, CubeArray),
    [REED_SLOT_UINT_TEXTURE] = SAMPLED(Uint, 2D),
    [REED_SLOT_DEPTH] = SAMPLED(Depth, 2D),
    [REED_SLOT_SAMPLES] = {.texture = {.sampleType = WGPUTextureSampleType_UnfilterableFloat,
                                       .viewDimension = WGPUTextureViewDimension_2D,
                                       .multisampled = true}},
    [REED_SLOT_WRITTEN_RGBA32_UINT] = WRITTEN(RGBA32Uint, 2D),
    [REED_SLOT_WRITTEN_RGBA8] = WRITTEN(RGBA8Unorm, 2D),
    [REED_SLOT_WRITTEN_RGBA16F] = WRITTEN(RGBA16Float, 2D),
    [REED_SLOT_WRITTEN_RGBA16F_ARRAY] = WRITTEN(RGBA16Float, 2DArray),
};

static void count_slot(SlotCounts *counts, const WGPUBindGroupLayoutEntry *entry) {
    counts->uniforms += entry->buffer.type == WGPUBufferBindingType_Uniform;
    counts->storages += entry->buffer.type > WGPUBufferBindingType_Uniform;
    counts->samplers += entry->sampler.type != WGPUSamplerBindingType_BindingNotUsed;
    counts->textures += entry->texture.sampleType != WGPUTextureSampleType_BindingNotUsed;
    counts->written_textures +=
        entry->storageTexture.access != WGPUStorageTextureAccess_BindingNotUsed;
}

ReedLayout reed_layout_create(ReedGpu *gpu, const ReedSlot slots[REED_SLOT_LIMIT]) {
    WGPUBindGroupLayoutEntry entries[REED_SLOT_LIMIT];
    Layout layout = {0};
    uint32_t count = 0;
    for (; count < REED_SLOT_LIMIT && slots[count] != REED_SLOT_END; count++) {
        entries[count] = slot_entries[slots[count]];
        entries[count].binding = count;
        count_slot(&layout.counts, &entries[count]);
        if (entries[count].visibility == WGPUShaderStage_None) {
            entries[count].visibility =
                WGPUShaderStage_Vertex | WGPUShaderStage_Fragment | WGPUShaderStage_Compute;
        }
    }

    gpu_check_slots(gpu, "a shader", &layout.counts);
    WGPUBindGroupLayoutDescriptor descriptor = {.entryCount = count, .entries = entries};
    layout.native = wgpuDeviceCreateBindGroupLayout(gpu->device, &descriptor);
    ReedHandle handle = object_add(gpu, (Object){OBJECT_LAYOUT, .layout = layout});
    return REED_HANDLE_AS(ReedLayout, handle);
}

/// The zeroed one ends a list.
static uint32_t count_resources(const ReedBinding resources[REED_SLOT_LIMIT]) {
    uint32_t count = 0;
    while (count < REED_SLOT_LIMIT &&
           (resources[count].buffer.generation || resources[count].texture.generation ||
            resources[count].sampler.generation)) {
        count++;
    }
    return count;
}

static uint64_t bound_size(ReedGpu *gpu, const Buffer *buffer, uint32_t offset) {
    // wgpu-native aborts on a size of zero. A device that has failed grows no buffer, and gets
    // here.
    if (offset >= buffer->size) {
        gpu_fail(gpu, "the buffer \"%s\" has %zu bytes, and is bound from byte %u", buffer->label,
                 buffer->size, offset);
        return WGPU_WHOLE_SIZE;
    }

    // Many devices bind only 64 KiB of uniforms, however little of it the shader reads.
    uint64_t rest = buffer->size - offset;
    return buffer->usage & (REED_BUFFER_STORAGE | REED_BUFFER_BINDABLE)
               ? rest
               : REED_MIN(rest, gpu->limits.maxUniformBufferBindingSize);
}

static WGPUBindGroupEntry describe_binding(ReedGpu *gpu, ReedBinding binding, uint32_t slot) {
    WGPUBindGroupEntry entry = {.binding = slot};
    if (binding.buffer.generation) {
        const Buffer *buffer = &FIND(gpu, binding.buffer, OBJECT_BUFFER)->buffer;
        entry.buffer = buffer->native;
        entry.offset = binding.offset;
        entry.size = bound_size(gpu, buffer, binding.offset);
    } else if (binding.texture.generation) {
        entry.textureView = FIND(gpu, binding.texture, OBJECT_TEXTURE)->texture.view;
    } else {
        entry.sampler = FIND(gpu, binding.sampler, OBJECT_SAMPLER)->sampler;
    }
    return entry;
}

void reed_bindings_replace(ReedGpu *gpu, ReedBindings *bindings, ReedLayout layout,
                           const ReedBinding resources[REED_SLOT_LIMIT]) {
    WGPUBindGroupEntry entries[REED_SLOT_LIMIT];
    uint32_t count = count_resources(resources);
    for (uint32_t i = 0; i < count; i++) {
        entries[i] = describe_binding(gpu, resources[i], i);
    }

    WGPUBindGroupDescriptor descriptor = {.layout = FIND(gpu, layout, OBJECT_LAYOUT)->layout.native,
                                          .entryCount = count,
                                          .entries = entries};
    WGPUBindGroup group = wgpuDeviceCreateBindGroup(gpu->device, &descriptor);

    reed_bindings_destroy(gpu, *bindings);
    ReedHandle handle = object_add(gpu, (Object){OBJECT_BINDINGS, .bindings = group});
    *bindings = REED_HANDLE_AS(ReedBindings, handle);
}

void reed_bindings_destroy(ReedGpu *gpu, ReedBindings bindings) {
    object_destroy(gpu, REED_HANDLE_AS(ReedHandle, bindings));
}

/// A buffer that has grown is another one to wgpu, so its size is part of the key.
static uint64_t key_of(const ReedGpu *gpu, ReedLayout layout,
                       const ReedBinding resources[REED_SLOT_LIMIT]) {
    uint64_t key = reed_hash_bytes(&layout, sizeof layout, 0);
    for (uint32_t i = 0, count = count_resources(resources); i < count; i++) {
        size_t size =
            resources[i].buffer.generation ? reed_buffer_size(gpu, resources[i].buffer) : 0;
        key = reed_hash_bytes(&resources[i], sizeof resources[i], key + size);
    }
    return key;
}

ReedBindings reed_bindings_get(ReedGpu *gpu, ReedLayout layout,
                               const ReedBinding resources[REED_SLOT_LIMIT]) {
    uint64_t key = key_of(gpu, layout, resources);
    if (!reed_map_get(&gpu->kept_places, key)) {
        KeptBindings kept = {key};
        const void *owner = reed_gpu_set_owner(gpu, NULL);
        reed_bindings_replace(gpu, &kept.bindings, layout, resources);
        reed_gpu_set_owner(gpu, owner);

        REED_ARRAY_PUSH(&gpu->kept_bindings, kept);
        reed_map_set(&gpu->kept_places, key, gpu->kept_bindings.count);
    }

    KeptBindings *kept = &gpu->kept_bindings.items[reed_map_get(&gpu->kept_places, key) - 1];
    kept->idle_frames = 0;
    return kept->bindings;
}

void reed_bindings_sweep(ReedGpu *gpu) {
    for (uint32_t i = gpu->kept_bindings.count; i-- > 0;) {
        KeptBindings *kept = &gpu->kept_bindings.items[i];
        if (++kept->idle_frames > IDLE_FRAME_LIMIT) {
            KeptBindings going = *kept;
            REED_ARRAY_REMOVE_SWAP(&gpu->kept_bindings, i);
            reed_map_set(&gpu->kept_places, kept->key, i + 1);
            reed_map_set(&gpu->kept_places, going.key, 0);
            reed_bindings_destroy(gpu, going.bindings);
        }
    }
}
