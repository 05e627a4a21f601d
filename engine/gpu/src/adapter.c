// Chooses what draws: the best GPU, or else lavapipe. wgpu-native answers a request for an adapter
// before it returns, whatever the mode.
#include "internal.h"

#include <reed/library.h>
#include <reed/log.h>
#include <reed/process.h>

#include <stdio.h>
#include <stdlib.h>

#define DRIVER_VARIABLE "VK_DRIVER_FILES"

static void on_adapter(WGPURequestAdapterStatus status, WGPUAdapter adapter, WGPUStringView message,
                       void *gpu, void *unused) {
    (void)message, (void)unused;
    ((ReedGpu *)gpu)->adapter = status == WGPURequestAdapterStatus_Success ? adapter : NULL;
}

void adapter_release(ReedGpu *gpu) {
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

/// The anisotropic filter of Mesa 22's lavapipe can take ten times as long as the rest of a frame.
/// That of 26 does not, and those between are not taken on trust.
static bool is_old_mesa(WGPUStringView description) {
    enum {
        TESTED_VERSION = 26
    };

    char text[32];
    snprintf(text, sizeof text, "%.*s", (int)description.length,
             description.data ? description.data : "");
    return reed_string_starts_with(reed_string(text), "Mesa ") &&
           strtoul(text + strlen("Mesa "), NULL, 10) < TESTED_VERSION;
}

static void describe_adapter(ReedGpu *gpu) {
    WGPUAdapterInfo info = {0};
    wgpuAdapterGetInfo(gpu->adapter, &info);
    snprintf(gpu->info.name, sizeof gpu->info.name, "%.*s", (int)info.device.length,
             info.device.data ? info.device.data : "");
    gpu->info.is_software = info.adapterType == WGPUAdapterType_CPU;
    gpu->info.rasterizes_slowly = is_made_for_compute(gpu->info.name);
    gpu->avoids_anisotropy = gpu->info.is_software && is_old_mesa(info.description);
    wgpuAdapterInfoFreeMembers(info);
}

static void request_adapter(ReedGpu *gpu, bool only_software) {
    if (gpu->failed) {
        return;
    }

    // The default flags add a compute pass that checks every indirect draw and dispatch. Naming any
    // flag drops it, and the renderer's own shaders write those draws.
    WGPUInstanceExtras extras = {.chain.sType = (WGPUSType)WGPUSType_InstanceExtras,
                                 .backends = WGPUInstanceBackend_Primary,
                                 .flags = WGPUInstanceFlag_DiscardHalLabels};
    adapter_release(gpu);
    gpu->instance = wgpuCreateInstance(&(WGPUInstanceDescriptor){.nextInChain = &extras.chain});

    // Asking for a surface with no driver behind it would abort.
    if (!gpu->instance || !has_any_adapter(gpu->instance)) {
        return;
    }
    if (gpu->surface.window && !surface_create(gpu)) {
        return;
    }

    WGPURequestAdapterOptions options = {.featureLevel = WGPUFeatureLevel_Core,
                                         .powerPreference = WGPUPowerPreference_HighPerformance,
                                         .forceFallbackAdapter = only_software,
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
static void request_lavapipe(ReedGpu *gpu, const char *manifest) {
    const char *drivers = reed_environment_get(DRIVER_VARIABLE);
    reed_environment_set(DRIVER_VARIABLE, manifest);
    request_adapter(gpu, true);
    reed_environment_set(DRIVER_VARIABLE, drivers);
}

bool adapter_find(ReedGpu *gpu) {
    // Outside a desktop, Mesa's device-ordering layer has nothing to go by, and prints errors.
    if (!reed_process_has_session()) {
        reed_environment_set("NODEVICE_SELECT", "1");
    }

    const char *choice = reed_environment_get("REED_GPU");
    bool wants_software = choice && reed_string_like(reed_string(choice), "software");
    if (choice && *choice && !wants_software) {
        reed_log(REED_LOG_WARNING, "gpu", "REED_GPU can only be \"software\", not \"%s\"", choice);
    }
    if (!wants_software) {
        request_adapter(gpu, false);
    }

    // The lavapipe that Reed is tested with is preferred to the system's, which may be years older.
    bool has_gpu = gpu->adapter && !gpu->info.is_software;
    ReedPath manifest = reed_path_installed("lavapipe.json");
    if (!has_gpu && reed_file_info(manifest.text).kind == REED_FILE_REGULAR) {
        request_lavapipe(gpu, manifest.text);
    }
    if (!gpu->adapter) {
        request_adapter(gpu, true);
    }
    if (!gpu->adapter && wants_software) {
        gpu_fail(gpu, "REED_GPU is \"software\", but there is no lavapipe; install Mesa's Vulkan "
                      "drivers, or unset it");
        return false;
    }
    if (!gpu->adapter) {
        gpu_fail(gpu, "found no GPU%s and no lavapipe to stand in for one; install a Vulkan driver",
                 gpu->surface.window ? " that can draw to this window," : ",");
        return false;
    }

    if (gpu->info.is_software) {
        reed_log(REED_LOG_INFO, "gpu", "%s; drawing on the CPU with lavapipe, which is slow",
                 wants_software ? "REED_GPU is \"software\"" : "found no GPU");
    }
    reed_log(REED_LOG_DEBUG, "gpu", "using %s", gpu->info.name);
    return true;
}
