#include "internal.h"

ReedHandle object_add(ReedGpu *gpu, Object object) {
    ReedHandle handle = reed_pool_add(&gpu->objects);
    object.owner = object.kind == OBJECT_SAMPLER ? NULL : gpu->owner;
    *(Object *)reed_pool_get(&gpu->objects, handle) = object;
    return handle;
}

Object *object_find(const ReedGpu *gpu, ReedHandle handle, ObjectKind kind) {
    Object *object = reed_pool_get(&gpu->objects, handle);
    REED_ASSERT(object && object->kind == kind);
    return object;
}

void object_release(ReedGpu *gpu, Object *object) {
    switch (object->kind) {
    case OBJECT_BUFFER:
        wgpuBufferRelease(object->buffer.native);
        break;
    case OBJECT_TEXTURE:
        wgpuTextureViewRelease(object->texture.view);
        if (object->texture.native) {
            wgpuTextureRelease(object->texture.native);
        }
        break;
    case OBJECT_SAMPLER:
        wgpuSamplerRelease(object->sampler);
        break;
    case OBJECT_SHADER:
        shader_release(object->shader);
        break;
    case OBJECT_LAYOUT:
        wgpuBindGroupLayoutRelease(object->layout.native);
        break;
    case OBJECT_BINDINGS:
        wgpuBindGroupRelease(object->bindings);
        break;
    case OBJECT_PIPELINE:
        pipeline_release(gpu, object->pipeline);
        break;
    }
}

void object_destroy(ReedGpu *gpu, ReedHandle handle) {
    if (handle.generation != 0) {
        Object *object = reed_pool_get(&gpu->objects, handle);
        REED_ASSERT(object);
        object_release(gpu, object);
        reed_pool_remove(&gpu->objects, handle);
    }
}

const void *reed_gpu_set_owner(ReedGpu *gpu, const void *owner) {
    const void *before = gpu->owner;
    gpu->owner = owner;
    return before;
}

void reed_gpu_destroy_owned(ReedGpu *gpu, const void *owner) {
    REED_ASSERT(owner);
    for (uint32_t i = 0; i < gpu->objects.generations.count; i++) {
        const Object *object = reed_pool_slot(&gpu->objects, i);
        if (object && object->owner == owner) {
            object_destroy(gpu, (ReedHandle){i, gpu->objects.generations.items[i]});
        }
    }
}

uint32_t reed_gpu_object_count(const ReedGpu *gpu) {
    return gpu->objects.generations.count - gpu->objects.free_slots.count -
           gpu->kept_bindings.count;
}
