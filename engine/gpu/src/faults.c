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

void gpu_fail_with_detail(ReedGpu *gpu, const char *cause, WGPUStringView detail) {
    ReedString text = trimmed(detail);
    gpu_fail(gpu, "%s: %.*s", cause, (int)text.length, text.text);
}

void gpu_on_error(const WGPUDevice *device, WGPUErrorType type, WGPUStringView message, void *gpu,
                  void *unused) {
    (void)device, (void)unused;

    // wgpu reports some of these two as validation errors.
    char text[512];
    snprintf(text, sizeof text, "%.*s", (int)trimmed(message).length, trimmed(message).text);
    if (type == WGPUErrorType_OutOfMemory || strstr(text, "Not enough memory")) {
        gpu_fail(gpu, FULL);
    } else if (strstr(text, "device is lost")) {
        gpu_fail(gpu, LOST);
    } else if (!gpu_report) {
        gpu_fail_with_detail(gpu, "the GPU refused a command", message);
    } else if (gpu_report->length == 0) {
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
