// Opens and closes the device. wgpu-native answers a request for one before it returns.
#include "internal.h"

#include <reed/log.h>

static void on_log(WGPULogLevel level, WGPUStringView message, void *unused) {
    (void)level, (void)unused;
    reed_log(REED_LOG_DEBUG, "gpu", "%.*s", (int)message.length, message.data);
}

static void on_device(WGPURequestDeviceStatus status, WGPUDevice device, WGPUStringView message,
                      void *gpu, void *unused) {
    (void)unused;
    if (status == WGPURequestDeviceStatus_Success) {
        ((ReedGpu *)gpu)->device = device;
    } else {
        gpu_fail_with_detail(gpu, "the GPU lacks something that Reed needs; update its driver",
                             message);
    }
}

/// Adds an optional feature to the list if the adapter has it.
static bool add_feature(const ReedGpu *gpu, WGPUFeatureName feature, WGPUFeatureName *list,
                        size_t *count) {
    bool has_it = wgpuAdapterHasFeature(gpu->adapter, feature);
    if (has_it) {
        list[(*count)++] = feature;
    }
    return has_it;
}

static bool open_device(ReedGpu *gpu) {
    WGPULimits limits = {0};
    wgpuAdapterGetLimits(gpu->adapter, &limits);
    gpu->limits = limits;
    gpu->info.texture_side_limit = REED_MIN(limits.maxTextureDimension2D, REED_IMAGE_SIZE_LIMIT);
    gpu->info.buffer_size_limit = limits.maxBufferSize;
    gpu->info.storage_size_limit =
        REED_MIN(limits.maxStorageBufferBindingSize, limits.maxBufferSize);

    WGPUFeatureName features[4] = {WGPUFeatureName_IndirectFirstInstance,
                                   WGPUFeatureName_DepthClipControl};
    size_t feature_count = 2;
    bool has_timestamps =
        add_feature(gpu, WGPUFeatureName_TimestampQuery, features, &feature_count);
    gpu->info.has_block_formats =
        add_feature(gpu, WGPUFeatureName_TextureCompressionBC, features, &feature_count);

    WGPUDeviceDescriptor descriptor = {
        .requiredFeatureCount = feature_count,
        .requiredFeatures = features,
        .requiredLimits = &limits,
        .deviceLostCallbackInfo = {.mode = WGPUCallbackMode_AllowSpontaneous,
                                   .callback = gpu_on_lost,
                                   .userdata1 = gpu},
        .uncapturedErrorCallbackInfo = {.callback = gpu_on_error, .userdata1 = gpu},
    };
    wgpuAdapterRequestDevice(gpu->adapter, &descriptor,
                             (WGPURequestDeviceCallbackInfo){
                                 .mode = WGPUCallbackMode_AllowProcessEvents,
                                 .callback = on_device,
                                 .userdata1 = gpu,
                             });
    if (!gpu->device) {
        return false;
    }

    gpu->queue = wgpuDeviceGetQueue(gpu->device);
    if (has_timestamps) {
        WGPUQuerySetDescriptor queries = {.type = WGPUQueryType_Timestamp,
                                          .count = 2 * REED_TIMED_PASS_LIMIT};
        gpu->timer.queries = wgpuDeviceCreateQuerySet(gpu->device, &queries);
    }
    return true;
}

ReedGpu *reed_gpu_create(const ReedGpuDesc *desc, ReedError *error) {
    wgpuSetLogCallback(on_log, NULL);
    wgpuSetLogLevel(WGPULogLevel_Warn);

    ReedGpu *gpu = REED_NEW(ReedGpu);
    gpu->objects.item_size = sizeof(Object);
    gpu->surface.window = desc->window;
    compiler_open(&gpu->compiler);
    queue_open(gpu);
    if (adapter_find(gpu) && open_device(gpu) && desc->window) {
        surface_choose_modes(gpu, desc->vsync);
    }

    if (!reed_gpu_check(gpu, error)) {
        reed_gpu_destroy(gpu);
        return NULL;
    }

    gpu->defers_pipelines = desc->defers_pipelines && gpu->info.is_software;
    return gpu;
}

static void release_device(void *user) {
    ReedGpu *gpu = user;
    wgpuQueueRelease(gpu->queue);
    wgpuDeviceRelease(gpu->device);
}

static void close_device(ReedGpu *gpu) {
    reed_gpu_submit(gpu);
    reed_gpu_wait(gpu);

    for (uint32_t i = 0; i < gpu->objects.generations.count; i++) {
        Object *object = reed_pool_slot(&gpu->objects, i);
        // Releasing a window's image, or the last hold on the device, would abort again.
        if (object && !gpu->has_aborted) {
            object_release(gpu, object);
        }
    }
    if (gpu->pending.held_buffer && !gpu->has_aborted) {
        wgpuBufferRelease(gpu->pending.held_buffer);
    }
    if (gpu->timer.queries) {
        wgpuQuerySetRelease(gpu->timer.queries);
    }
    gpu_guard(gpu, release_device, gpu);
}

void reed_gpu_destroy(ReedGpu *gpu) {
    if (gpu->device) {
        close_device(gpu);
    }
    compiler_close(&gpu->compiler);
    queue_close(gpu);
    if (!gpu->has_aborted) {
        adapter_release(gpu);
    }

    REED_ARRAY_FREE(&gpu->kept_bindings);
    reed_map_free(&gpu->kept_places);
    reed_pool_free(&gpu->objects);
    reed_map_free(&gpu->samplers);
    reed_free(gpu);
}

const ReedGpuInfo *reed_gpu_info(const ReedGpu *gpu) {
    return &gpu->info;
}
