// Automatic exposure. It leaves a correction on the GPU, as "adaptation", which later passes apply.
#include "engine_passes.h"
#include "texel_step.h"

typedef struct Exposure {
    TexelStep meter;
    ReedBuffer uniforms, unadapted;
} Exposure;

/// As exposure.wgsl declares it.
typedef struct GpuMetering {
    float manual_stops, least_stops, most_stops, share;
} GpuMetering;

#define ADAPTATION_USAGE (REED_BUFFER_UNIFORM | REED_BUFFER_STORAGE)
#define ADAPTATION_SIZE sizeof(ReedVec4)

static void *create(ReedGpu *gpu, const ReedRenderLayouts *layouts) {
    (void)layouts;
    ReedLayout layout =
        REED_LAYOUT(gpu, REED_SLOT_UNIFORM, REED_SLOT_TEXTURE, REED_SLOT_WRITTEN_STORAGE);
    Exposure *exposure = REED_NEW(Exposure);
    *exposure =
        (Exposure){texel_step_create(gpu, "exposure.wgsl", "meter", layout),
                   reed_buffer_create(gpu, "metering", REED_BUFFER_UNIFORM, sizeof(GpuMetering)),
                   reed_buffer_create(gpu, "no adaptation", REED_BUFFER_UNIFORM, ADAPTATION_SIZE)};
    return exposure;
}

/// Where no time passes, as in the editor or a screenshot, there is nothing to wait for.
static float adapted_share(const ReedRenderFrame *frame, bool has_adapted) {
    float seconds = frame->time - frame->earlier_time;
    bool is_gradual = has_adapted && frame->age > 0 && seconds > 0;
    return is_gradual ? 1 - expf(-seconds * frame->settings->adaptation_speed) : 1;
}

static void draw(void *state, const ReedRenderFrame *frame) {
    Exposure *exposure = state;
    const ReedRenderSettings *settings = frame->settings;
    bool *has_adapted = reed_frame_memory(frame, "has adapted", sizeof *has_adapted);
    if (!settings->auto_exposure) {
        *has_adapted = false;
        reed_frame_publish(frame, "adaptation", (ReedBinding){exposure->unadapted});
        return;
    }

    ReedGpu *gpu = exposure->meter.gpu;
    GpuMetering metering = {settings->exposure, settings->least_exposure,
                            fmaxf(settings->most_exposure, settings->least_exposure),
                            adapted_share(frame, *has_adapted)};
    reed_buffer_write(gpu, exposure->uniforms, 0, &metering, sizeof metering);
    *has_adapted = true;

    ReedBuffer adaptation =
        reed_frame_storage(frame, "adaptation", ADAPTATION_USAGE, ADAPTATION_SIZE);
    reed_pass_begin_compute(gpu, "exposure");
    reed_pass_set_pipeline(gpu, texel_step_pipeline(&exposure->meter));
    REED_PASS_BIND(gpu, 0, exposure->meter.layout, {exposure->uniforms},
                   {.texture = reed_frame_texture(frame, "light")}, {adaptation});
    reed_pass_dispatch(gpu, 1, 1, 1);
    reed_pass_end(gpu);
}

const ReedRenderPass exposure_pass = {
    "exposure",       .reads = {"light"},   .writes = {"adaptation"},
    .create = create, .destroy = reed_free, .draw = draw};
