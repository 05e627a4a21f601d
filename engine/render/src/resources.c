// The named textures, buffers and memory that passes share, and keep for each camera.
#include "renderer.h"

enum {
    IDLE_FRAME_LIMIT = 4
};

static ReedGpu *gpu_of(const ReedRenderFrame *frame) {
    return frame->viewer->renderer->gpu;
}

static Resource *find(const ReedViewer *viewer, ReedName name) {
    REED_ARRAY_EACH(resource, &viewer->resources) {
        if (resource->name.id == name.id) {
            return resource;
        }
    }
    return NULL;
}

static Resource *claim(const ReedRenderFrame *frame, const char *text) {
    ReedViewer *viewer = frame->viewer;
    ReedName name = reed_name(text);
    Resource *resource = find(viewer, name);
    if (!resource) {
        REED_ARRAY_PUSH(&viewer->resources, (Resource){name});
        resource = &viewer->resources.items[viewer->resources.count - 1];
    }
    resource->idle_frames = 0;
    return resource;
}

void resources_sweep(ReedViewer *viewer, bool frees_all) {
    ReedGpu *gpu = viewer->renderer->gpu;
    for (uint32_t i = viewer->resources.count; i-- > 0;) {
        Resource *resource = &viewer->resources.items[i];
        resource->published = (ReedBinding){0};
        if (++resource->idle_frames > IDLE_FRAME_LIMIT || frees_all) {
            reed_texture_destroy(gpu, resource->target);
            reed_texture_destroy(gpu, resource->twin);
            reed_buffer_destroy(gpu, resource->storage);
            reed_free(resource->memory);
            REED_ARRAY_REMOVE_SWAP(&viewer->resources, i);
        }
    }
}

static bool is_like(const ReedTextureDesc *made, const ReedTextureDesc *wanted) {
    return made->width == wanted->width && made->height == wanted->height &&
           made->format == wanted->format && made->usage == wanted->usage &&
           made->shape == wanted->shape && made->mip_count == REED_MAX(wanted->mip_count, 1) &&
           made->sample_count == wanted->sample_count &&
           (wanted->layer_count == 0 || made->layer_count == wanted->layer_count);
}

ReedTexture reed_frame_target(const ReedRenderFrame *frame, const char *name,
                              ReedTextureDesc desc) {
    ReedGpu *gpu = gpu_of(frame);
    Resource *resource = claim(frame, name);
    desc.label = reed_name_text(resource->name);
    desc.width = desc.width > 0 ? desc.width : frame->width;
    desc.height = desc.height > 0 ? desc.height : frame->height;

    ReedTextureDesc made = resource->target.generation
                               ? reed_texture_describe(gpu, resource->target)
                               : (ReedTextureDesc){0};
    if (!is_like(&made, &desc)) {
        reed_texture_destroy(gpu, resource->target);
        resource->target = reed_texture_create(gpu, &desc);
    }
    resource->published = (ReedBinding){.texture = resource->target};
    return resource->target;
}

ReedTexture reed_frame_flip(const ReedRenderFrame *frame, const char *name) {
    ReedTexture old = reed_frame_texture(frame, name);
    REED_ASSERT(old.generation);

    Resource *resource = claim(frame, name);
    if (memcmp(&old, &resource->target, sizeof old) == 0) {
        resource->target = resource->twin;
        resource->twin = old;
    }
    reed_frame_target(frame, name, reed_texture_describe(gpu_of(frame), old));
    return old;
}

ReedBuffer reed_frame_storage(const ReedRenderFrame *frame, const char *name, uint32_t usage,
                              size_t size) {
    Resource *resource = claim(frame, name);
    if (!resource->storage.generation) {
        resource->storage =
            reed_buffer_create(gpu_of(frame), reed_name_text(resource->name), usage, size);
    }
    reed_buffer_reserve(gpu_of(frame), resource->storage, size);
    resource->published = (ReedBinding){resource->storage};
    return resource->storage;
}

void *reed_frame_memory(const ReedRenderFrame *frame, const char *name, size_t size) {
    Resource *resource = claim(frame, name);
    if (resource->memory_size != size) {
        reed_free(resource->memory);
        resource->memory = REED_NEW_ARRAY(char, size);
        resource->memory_size = size;
    }
    return resource->memory;
}

void reed_frame_publish(const ReedRenderFrame *frame, const char *name, ReedBinding resource) {
    claim(frame, name)->published = resource;
}

static ReedBinding look_up(const ReedRenderFrame *frame, const char *text) {
    ReedName name = reed_name(text);
    const Resource *resource = find(frame->viewer, name);
    resource = resource ? resource : find(frame->viewer->renderer->scene, name);
    return resource ? resource->published : (ReedBinding){0};
}

ReedTexture reed_frame_texture(const ReedRenderFrame *frame, const char *name) {
    return look_up(frame, name).texture;
}

ReedBuffer reed_frame_buffer(const ReedRenderFrame *frame, const char *name) {
    return look_up(frame, name).buffer;
}
