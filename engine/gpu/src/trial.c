// Compiling a shader whose errors are its author's, and not the device's.
#include "internal.h"

#include <reed/text.h>

#include <stdlib.h>

#define LABEL "wgsl"

/// The compiler quotes the source below its first line, after this mark and `line:column`.
#define PLACE_MARK "┌─ " LABEL ":"
#define CAUSE_MARK "error: "

static void on_scope_closed(WGPUPopErrorScopeStatus status, WGPUErrorType type,
                            WGPUStringView message, void *report, void *unused) {
    (void)status, (void)unused;
    if (type != WGPUErrorType_NoError && message.data) {
        size_t length = message.length == WGPU_STRLEN ? strlen(message.data) : message.length;
        reed_text_append(report, (ReedString){message.data, length});
    }
}

static void add_line(ReedText *text, const char *line) {
    line += strspn(line, " ");
    size_t length = strcspn(line, "\n");
    if (length > 0) {
        reed_text_format(text, "%s%.*s", text->length > 0 ? "; " : "", (int)length, line);
    }
}

/// Keeps the cause and its notes, and drops the quoted source. A report with no place, which comes
/// from the pipeline, ends with its cause.
static void explain(const char *report, ReedError *error) {
    ReedText words = {0};
    const char *place = strstr(report, PLACE_MARK);
    const char *cause = strstr(report, CAUSE_MARK);
    const char *last_line = report;
    if (cause) {
        add_line(&words, cause + strlen(CAUSE_MARK));
    }

    for (const char *line = report; *line; line += strcspn(line, "\n"), line += *line == '\n') {
        const char *start = line + strspn(line, " ");
        last_line = *start != '\n' ? start : last_line;
        if (strncmp(start, "= ", 2) == 0) {
            add_line(&words, start + 2);
        }
    }
    if (words.length == 0) {
        add_line(&words, last_line);
    }

    reed_error_set(error, NULL, "%s", reed_text_string(&words).text);
    if (error && place) {
        char *end;
        error->line = (uint32_t)strtoul(place + strlen(PLACE_MARK), &end, 10);
        error->column = *end == ':' ? (uint32_t)strtoul(end + 1, NULL, 10) : 0;
    }
    reed_text_free(&words);
}

ReedPipeline reed_pipeline_try_compute(ReedGpu *gpu, const char *source,
                                       const ReedComputeDesc *desc, ReedError *error) {
    wgpuDevicePushErrorScope(gpu->device, WGPUErrorFilter_Validation);
    ReedComputeDesc own = *desc;
    own.shader = reed_shader_create(gpu, LABEL, source);
    ReedPipeline pipeline = reed_pipeline_create_compute(gpu, &own);
    pipeline_realize(gpu, pipeline);
    object_destroy(gpu, REED_HANDLE_AS(ReedHandle, own.shader));

    // The scope keeps its first error, and answers before this returns.
    ReedText report = {0};
    wgpuDevicePopErrorScope(
        gpu->device, (WGPUPopErrorScopeCallbackInfo){.mode = WGPUCallbackMode_AllowSpontaneous,
                                                     .callback = on_scope_closed,
                                                     .userdata1 = &report});
    if (report.length > 0) {
        explain(report.text, error);
        object_destroy(gpu, REED_HANDLE_AS(ReedHandle, pipeline));
        pipeline = (ReedPipeline){0};
    }
    reed_text_free(&report);
    return pipeline;
}
