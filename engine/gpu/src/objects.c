#include "internal.h"

ReedHandle object_add(ReedGpu *gpu, Object object) {
    ReedHandle handle = reed_pool_add(&gpu->objects);
    *(Object *)reed_pool_get(&gpu->objects, handle) = object;
    return handle;
}

Object *object_find(const ReedGpu *gpu, ReedHandle handle, ObjectKind kind) {
    Object *object = reed_pool_get(&gpu->objects, handle);
    REED_ASSERT(object && object->kind == kind);
    return object;
}

void object_release(Object *object) {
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
        wgpuShaderModuleRelease(object->shader);
        break;
    case OBJECT_LAYOUT:
        wgpuBindGroupLayoutRelease(object->layout);
        break;
    case OBJECT_BINDINGS:
        wgpuBindGroupRelease(object->bindings);
        break;
    case OBJECT_COMPUTE_PIPELINE:
        wgpuComputePipelineRelease(object->compute);
        break;
    case OBJECT_RASTER_PIPELINE:
        wgpuRenderPipelineRelease(object->raster);
        break;
    }
}

void object_destroy(ReedGpu *gpu, ReedHandle handle) {
    if (handle.generation != 0) {
        Object *object = reed_pool_get(&gpu->objects, handle);
        REED_ASSERT(object);
        object_release(object);
        reed_pool_remove(&gpu->objects, handle);
    }
}
