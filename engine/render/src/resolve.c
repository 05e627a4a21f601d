// Turns the forward pipeline's samples into pixels: opaque meshes over the sky, and with several
// samples, blended ones over that.
#include "renderer.h"
#include "shaders.h"

typedef enum Step {
    PIXELS_OVER_SKY,
    SAMPLES_OVER_SKY,
    SAMPLES_OVER_PIXELS,
    STEP_COUNT,
} Step;

typedef struct Resolver {
    ReedRenderer *renderer;
    ReedLayout layout;
    ReedShader shader;
    ReedPipeline steps[STEP_COUNT];
} Resolver;

static void *create(ReedGpu *gpu, const ReedRenderLayouts *layouts) {
    Resolver *resolver = REED_NEW(Resolver);
    *resolver = (Resolver){
        layouts->renderer,
        REED_LAYOUT(gpu, REED_SLOT_SAMPLES, REED_SLOT_TEXTURE, REED_SLOT_WRITTEN_RGBA16F),
        shader_load(gpu, "resolve.wgsl")};
    return resolver;
}

static ReedPipeline pipeline_of(Resolver *resolver, Step step) {
    static const char *const entries[] = {"pixels_over_sky", "samples_over_sky",
                                          "samples_over_pixels"};
    const ReedRenderer *renderer = resolver->renderer;
    if (!resolver->steps[step].generation) {
        ReedComputeDesc desc = {
            resolver->shader,
            entries[step],
            {renderer->layouts.lighting, renderer->sky.layout, resolver->layout}};
        resolver->steps[step] = reed_pipeline_create_compute(renderer->gpu, &desc);
    }
    return resolver->steps[step];
}

static bool prepare(void *state, const ReedRenderSettings *settings) {
    Resolver *resolver = state;
    bool has_samples = reed_render_sample_count(settings) > 1;
    bool is_ready = true;
    for (Step step = 0; step < STEP_COUNT && settings->pipeline == REED_PIPELINE_FORWARD; step++) {
        if ((step != PIXELS_OVER_SKY) == has_samples) {
            is_ready &= reed_pipeline_is_done(resolver->renderer->gpu, pipeline_of(resolver, step));
        }
    }
    return is_ready;
}

/// Fills the slot that a step does not read.
static ReedTexture stand_in(const ReedRenderFrame *frame, uint32_t sample_count) {
    return reed_frame_target(frame, "nothing to resolve",
                             (ReedTextureDesc){NULL, 1, 1, REED_LIT_FORMAT, REED_TEXTURE_TARGET,
                                               .sample_count = sample_count});
}

static void resolve(Resolver *resolver, const ReedRenderFrame *frame, Step step,
                    ReedTexture samples, ReedTexture pixels, const char *result) {
    ReedGpu *gpu = resolver->renderer->gpu;
    ReedTextureDesc desc = {.format = REED_LIT_FORMAT, .usage = REED_PICTURE_USAGE};

    reed_pass_begin_compute(gpu, "resolving");
    reed_pass_set_pipeline(gpu, pipeline_of(resolver, step));
    reed_pass_set_bindings(gpu, 0, frame->lighting);
    reed_pass_set_bindings(gpu, 1, resolver->renderer->sky.bindings);
    REED_PASS_BIND(gpu, 2, resolver->layout, {.texture = samples}, {.texture = pixels},
                   {.texture = reed_frame_target(frame, result, desc)});
    dispatch_texels(gpu, frame->width, frame->height, 1);
    reed_pass_end(gpu);
}

static void resolve_opaque(void *state, const ReedRenderFrame *frame) {
    ReedTexture drawn = reed_frame_texture(frame, "samples");
    if (frame->sample_count > 1) {
        resolve(state, frame, SAMPLES_OVER_SKY, drawn, stand_in(frame, 1), "backdrop");
    } else {
        resolve(state, frame, PIXELS_OVER_SKY, stand_in(frame, REED_MSAA_SAMPLE_COUNT), drawn,
                "backdrop");
    }
}

static bool is_multisampled(void *state, const ReedRenderFrame *frame) {
    (void)state;
    return frame->sample_count > 1;
}

/// Blended meshes get the samples to themselves, so what other passes drew in the backdrop stays.
static void blend_samples(void *state, const ReedRenderFrame *frame) {
    Resolver *resolver = state;
    ReedTexture backdrop = reed_frame_texture(frame, "backdrop");
    if (frame->viewer->sight.blended_order.objects.count == 0) {
        reed_frame_publish(frame, "lit", (ReedBinding){.texture = backdrop});
        return;
    }

    ReedRasterPass pass = {"blending", reed_frame_texture(frame, "samples"),
                           reed_frame_texture(frame, "sample depth"), .reads_depth = true};
    mesh_passes_draw_blended(&resolver->renderer->mesh_passes, frame, &pass);
    resolve(resolver, frame, SAMPLES_OVER_PIXELS, pass.color, backdrop, "lit");
}

static const ReedRenderPass sample_blending_pass = {
    "multisampled blending",          .reads = {"lighting", "sample depth"},
    .takes = {"backdrop", "samples"}, .writes = {"lit"},
    .is_on = is_multisampled,         .draw = blend_samples};

const ReedRenderPass resolve_pass = {"resolving",
                                     .reads = {"samples", "lighting"},
                                     .writes = {"backdrop"},
                                     .create = create,
                                     .destroy = reed_free,
                                     .prepare = prepare,
                                     .is_on = forward_is_on,
                                     .draw = resolve_opaque,
                                     .sequel = &sample_blending_pass};
