/// The device's state, shared by the files of this module.
#pragma once

#include <reed/gpu_commands.h>
#include <reed/map.h>

#include <wgpu.h>

#include <stdatomic.h>

typedef enum ObjectKind {
    OBJECT_BUFFER,
    OBJECT_TEXTURE,
    OBJECT_SAMPLER,
    OBJECT_SHADER,
    OBJECT_LAYOUT,
    OBJECT_BINDINGS,
    OBJECT_COMPUTE_PIPELINE,
    OBJECT_RASTER_PIPELINE,
    OBJECT_DEFERRED_PIPELINE,
} ObjectKind;

typedef struct Buffer {
    WGPUBuffer native;
    const char *label;
    uint32_t usage;
    size_t size;
} Buffer;

typedef struct Texture {
    WGPUTexture native; ///< Null for a view of another texture.
    WGPUTextureView view;
    ReedTextureDesc desc;
} Texture;

typedef struct Object {
    ObjectKind kind;
    union {
        Buffer buffer;
        Texture texture;
        WGPUSampler sampler;
        WGPUShaderModule shader;
        WGPUBindGroupLayout layout;
        WGPUBindGroup bindings;
        WGPUComputePipeline compute;
        WGPURenderPipeline raster;
        struct DeferredPipeline *deferred;
    };
    const void *owner;
} Object;

typedef struct Surface {
    WGPUSurface native;
    ReedFormat format;
    WGPUPresentMode present_mode;
    uint32_t width, height; ///< As configured; zero when it must be configured again.
    ReedTexture image;
} Surface;

typedef struct Timer {
    WGPUQuerySet queries; ///< Null when the device has no timestamps.
    bool running;
    const char *names[REED_TIMED_PASS_LIMIT];
    uint32_t pass_count;
} Timer;

struct ReedGpu {
    WGPUInstance instance;
    WGPUAdapter adapter;
    WGPUDevice device;
    WGPUQueue queue;
    ReedGpuInfo info;
    Surface surface;
    Timer timer;

    ReedPool objects;
    const void *owner;
    ReedMap samplers;
    bool defers_pipelines;

    WGPUCommandEncoder encoder;
    WGPUComputePassEncoder compute_pass;
    WGPURenderPassEncoder raster_pass;

    atomic_bool failed;
    ReedError failure;
};

static inline WGPUStringView string_view(const char *text) {
    return (WGPUStringView){text, text ? strlen(text) : WGPU_STRLEN};
}

/// Keeps the first failure.
void gpu_fail(ReedGpu *gpu, const char *format, ...) REED_PRINTF(2, 3);

ReedHandle object_add(ReedGpu *gpu, Object object);
void object_release(Object *object);
void object_destroy(ReedGpu *gpu, ReedHandle handle);

/// Asserts that the handle is live and of that kind. The result moves when an object is added.
Object *object_find(const ReedGpu *gpu, ReedHandle handle, ObjectKind kind);
#define FIND(gpu, handle, kind) object_find(gpu, REED_HANDLE_AS(ReedHandle, handle), kind)

/// Makes the pipeline now, if it was deferred.
void pipeline_realize(ReedGpu *gpu, ReedPipeline pipeline);

WGPUTextureFormat native_format(ReedFormat format);

/// The encoder of the next submit.
WGPUCommandEncoder current_encoder(ReedGpu *gpu);

/// Finishes, submits and releases an encoder.
void submit_encoder(ReedGpu *gpu, WGPUCommandEncoder encoder);

WGPUSurface surface_create(WGPUInstance instance, const ReedWindow *window);
void surface_choose_modes(ReedGpu *gpu, bool vsync);
