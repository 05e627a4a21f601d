// Turns what goes wrong on the device into one message for the user.
#include "internal.h"

#include <reed/crash.h>

#include <stdio.h>

#define LOST "the GPU stopped responding, or its driver was reset"
#define FULL \
    "the GPU is out of memory; close other programs, or try a lower render.quality, a smaller " \
    "window or smaller textures"

_Thread_local ReedText *gpu_report;

void gpu_fail(ReedGpu *gpu, const char *format, ...) {
    if (!atomic_flag_test_and_set(&gpu->has_cause)) {
        va_list arguments;
        va_start(arguments, format);
        reed_error_set_list(&gpu->failure, NULL, format, arguments);
        va_end(arguments);
        gpu->failed = true;
    }
}

bool reed_gpu_check(const ReedGpu *gpu, ReedError *error) {
    bool failed = gpu->failed;
    if (failed && error) {
        *error = gpu->failure;
    }
    return !failed;
}

static ReedString trimmed(WGPUStringView view) {
    ReedString text = reed_string("");
    if (view.data) {
        text =
            (ReedString){view.data, view.length == WGPU_STRLEN ? strlen(view.data) : view.length};
    }
    while (text.length > 0 && text.text[text.length - 1] == '\n') {
        text.length--;
    }
    return text;
}

/// Fails the device, if that is what the message tells of. wgpu reports some of these as validation
/// errors.
static bool fail_if_fatal(ReedGpu *gpu, WGPUStringView message) {
    char text[512];
    snprintf(text, sizeof text, "%.*s", (int)trimmed(message).length, trimmed(message).text);
    const char *cause = strstr(text, "Not enough memory") ? FULL
                        : strstr(text, "device is lost")  ? LOST
                                                          : NULL;
    if (cause) {
        gpu_fail(gpu, "%s", cause);
    }
    return cause != NULL;
}

void gpu_fail_with_detail(ReedGpu *gpu, const char *cause, WGPUStringView detail) {
    if (!fail_if_fatal(gpu, detail)) {
        gpu_fail(gpu, "%s: %.*s", cause, (int)trimmed(detail).length, trimmed(detail).text);
    }
}

void gpu_on_error(const WGPUDevice *device, WGPUErrorType type, WGPUStringView message, void *gpu,
                  void *unused) {
    (void)device, (void)unused;
    if (type == WGPUErrorType_OutOfMemory) {
        gpu_fail(gpu, FULL);
    } else if (!gpu_report) {
        gpu_fail_with_detail(gpu, "the GPU refused a command", message);
    } else if (!fail_if_fatal(gpu, message) && gpu_report->length == 0) {
        reed_text_append(gpu_report, trimmed(message));
    }
}

/// wgpu also gives a device up when the driver has no memory for its own needs.
void gpu_on_lost(const WGPUDevice *device, WGPUDeviceLostReason reason, WGPUStringView message,
                 void *gpu, void *unused) {
    (void)device, (void)reason, (void)message, (void)unused;
    gpu_fail(gpu, LOST ", or it ran out of memory");
}

void gpu_guard(ReedGpu *gpu, void (*call)(void *user), void *user) {
    if (!gpu->has_aborted && !reed_crash_try(call, user)) {
        gpu->has_aborted = true;
        gpu_fail(gpu, LOST ", or it ran out of memory");
    }
}

/// What one stage of a pipeline can bind, over all its groups.
void gpu_check_slots(ReedGpu *gpu, const char *entry, const SlotCounts *counts) {
    const WGPULimits *limits = &gpu->limits;
    const struct {
        const char *what;
        uint32_t count, limit;
    } rows[] = {
        {"uniform buffers", counts->uniforms, limits->maxUniformBuffersPerShaderStage},
        {"storage buffers", counts->storages, limits->maxStorageBuffersPerShaderStage},
        {"samplers", counts->samplers, limits->maxSamplersPerShaderStage},
        {"textures", counts->textures, limits->maxSampledTexturesPerShaderStage},
        {"written textures", counts->written_textures, limits->maxStorageTexturesPerShaderStage},
    };

    for (size_t i = 0; i < REED_COUNT(rows); i++) {
        if (rows[i].count > rows[i].limit) {
            gpu_fail(gpu, "%s binds %u %s, and %s allows %u; a newer driver may allow more", entry,
                     rows[i].count, rows[i].what, gpu->info.name, rows[i].limit);
        }
    }
}
