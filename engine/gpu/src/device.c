// wgpu-native answers requests for adapters and devices before it returns, whatever the mode.
#include "internal.h"

#include <reed/library.h>
#include <reed/log.h>
#include <reed/process.h>
#include <reed/text.h>

#include <stdio.h>

#define DRIVER_VARIABLE "VK_DRIVER_FILES"

static void on_log(WGPULogLevel level, WGPUStringView message, void *unused) {
    (void)level, (void)unused;
    reed_log(REED_LOG_DEBUG, "gpu", "%.*s", (int)message.length, message.data);
}

static void on_adapter(WGPURequestAdapterStatus status, WGPUAdapter adapter, WGPUStringView message,
                       void *gpu, void *unused) {
    (void)message, (void)unused;
    ((ReedGpu *)gpu)->adapter = status == WGPURequestAdapterStatus_Success ? adapter : NULL;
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

static void release_instance(ReedGpu *gpu) {
    if (gpu->adapter) {
        wgpuAdapterRelease(gpu->adapter);
    }
    if (gpu->surface.native) {
        wgpuSurfaceRelease(gpu->surface.native);
    }
    if (gpu->instance) {
        wgpuInstanceRelease(gpu->instance);
    }
    gpu->adapter = NULL;
    gpu->surface.native = NULL;
    gpu->instance = NULL;
}

static bool has_any_adapter(WGPUInstance instance) {
    return wgpuInstanceEnumerateAdapters(instance, NULL, NULL) > 0;
}

/// NVIDIA's Hopper chips, on which two of some sixty clusters can draw.
static bool is_made_for_compute(const char *name) {
    static const char *const cards[] = {"NVIDIA H100", "NVIDIA H200", "NVIDIA H800",
                                        "NVIDIA GH200"};
    bool is_one = false;
    for (size_t i = 0; i < REED_COUNT(cards); i++) {
        is_one |= strstr(name, cards[i]) != NULL;
    }
    return is_one;
}

static void describe_adapter(ReedGpu *gpu) {
    WGPUAdapterInfo info = {0};
    wgpuAdapterGetInfo(gpu->adapter, &info);
    snprintf(gpu->info.name, sizeof gpu->info.name, "%.*s", (int)info.device.length,
             info.device.data ? info.device.data : "");
    gpu->info.is_software = info.adapterType == WGPUAdapterType_CPU;
    gpu->info.rasterizes_slowly = is_made_for_compute(gpu->info.name);
    wgpuAdapterInfoFreeMembers(info);
}

static void request_adapter(ReedGpu *gpu, const ReedWindow *window) {
    // The default flags add a compute pass that checks every indirect draw. Naming any flag drops
    // it, and the renderer's own shaders write those draws.
    WGPUInstanceExtras extras = {.chain.sType = (WGPUSType)WGPUSType_InstanceExtras,
                                 .backends = WGPUInstanceBackend_Primary,
                                 .flags = WGPUInstanceFlag_DiscardHalLabels};
    release_instance(gpu);
    gpu->instance = wgpuCreateInstance(&(WGPUInstanceDescriptor){.nextInChain = &extras.chain});

    // Asking for a surface with no driver behind it would abort.
    if (!gpu->instance || !has_any_adapter(gpu->instance)) {
        return;
    }

    gpu->surface.native = window ? surface_create(gpu->instance, window) : NULL;
    WGPURequestAdapterOptions options = {.featureLevel = WGPUFeatureLevel_Core,
                                         .powerPreference = WGPUPowerPreference_HighPerformance,
                                         .compatibleSurface = gpu->surface.native};
    wgpuInstanceRequestAdapter(gpu->instance, &options,
                               (WGPURequestAdapterCallbackInfo){
                                   .mode = WGPUCallbackMode_AllowProcessEvents,
                                   .callback = on_adapter,
                                   .userdata1 = gpu,
                               });
    if (gpu->adapter) {
        describe_adapter(gpu);
    }
}

/// Shows the Vulkan loader lavapipe alone, for this one request, so that no later one misses a GPU.
static void request_lavapipe(ReedGpu *gpu, const ReedWindow *window, const char *manifest) {
    const char *drivers = reed_environment_get(DRIVER_VARIABLE);
    char *saved = drivers ? reed_duplicate(reed_string(drivers)) : NULL;

    reed_environment_set(DRIVER_VARIABLE, manifest);
    request_adapter(gpu, window);
    reed_environment_set(DRIVER_VARIABLE, saved);
    reed_free(saved);
}

static bool find_adapter(ReedGpu *gpu, const ReedWindow *window) {
    // Outside a desktop, Mesa's device-ordering layer has nothing to go by, and prints errors.
    if (!reed_environment_get("XDG_RUNTIME_DIR")) {
        reed_environment_set("NODEVICE_SELECT", "1");
    }

    const char *choice = reed_environment_get("REED_GPU");
    bool wants_software = choice && reed_string_like(reed_string(choice), "software");
    if (choice && *choice && !wants_software) {
        reed_log(REED_LOG_WARNING, "gpu", "REED_GPU can only be \"software\", not \"%s\"", choice);
    }
    if (!wants_software) {
        request_adapter(gpu, window);
    }

    // The lavapipe that Reed is tested with is preferred to the system's, which may be years older.
    bool has_gpu = gpu->adapter && !gpu->info.is_software;
    ReedPath manifest = reed_path_installed("lavapipe.json");
    if (!has_gpu && reed_file_info(manifest.text).kind == REED_FILE_REGULAR) {
        request_lavapipe(gpu, window, manifest.text);
    }
    if (!gpu->adapter) {
        gpu_fail(gpu, "found no GPU%s and no lavapipe to stand in for one; install a Vulkan driver",
                 window ? " that can draw to this window," : ",");
        return false;
    }

    if (gpu->info.is_software) {
        reed_log(REED_LOG_INFO, "gpu", "%s; drawing on the CPU with lavapipe, which is slow",
                 wants_software ? "REED_GPU is \"software\"" : "found no GPU");
    }
    reed_log(REED_LOG_DEBUG, "gpu", "using %s", gpu->info.name);
    return true;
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
    compiler_open(&gpu->compiler);
    queue_open(gpu);
    if (find_adapter(gpu, desc->window) && open_device(gpu) && desc->window) {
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
        release_instance(gpu);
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
