// Lights the G-buffer.
#include "renderer.h"
#include "shaders.h"

typedef struct Deferred {
    const ReedRenderer *renderer;
    ReedLayout layout;
    ReedShader shader;
    ReedPipeline pipeline;
    uint32_t light_features; ///< That the pipeline was made for.
} Deferred;

static ReedPipeline pipeline_for(Deferred *pass, uint32_t light_features) {
    const ReedRenderer *renderer = pass->renderer;
    if (!pass->pipeline.generation || pass->light_features != light_features) {
        ReedComputeDesc desc = {pass->shader,
                                "light_pixels",
                                {renderer->layouts.lighting, renderer->sky.layout, pass->layout},
                                {{"LIGHT_FEATURES", light_features}}};
        reed_pipeline_destroy(renderer->gpu, pass->pipeline);
        pass->pipeline = reed_pipeline_create_compute(renderer->gpu, &desc);
        pass->light_features = light_features;
    }
    return pass->pipeline;
}

static void *create(ReedGpu *gpu, const ReedRenderLayouts *layouts) {
    Deferred *pass = REED_NEW(Deferred);
    *pass = (Deferred){
        layouts->renderer,
        REED_LAYOUT(gpu, REED_SLOT_UINT_TEXTURE, REED_SLOT_DEPTH, REED_SLOT_WRITTEN_RGBA16F),
        shader_load(gpu, "deferred.wgsl")};
    if (layouts->light_features == ALL_LIGHT_FEATURES) {
        pipeline_for(pass, ALL_LIGHT_FEATURES);
    }
    return pass;
}

static bool is_on(void *state, const ReedRenderFrame *frame) {
    (void)state;
    return frame->pipeline == REED_PIPELINE_DEFERRED;
}

static void draw(void *state, const ReedRenderFrame *frame) {
    Deferred *pass = state;
    ReedGpu *gpu = pass->renderer->gpu;
    ReedTexture lit = reed_frame_target(
        frame, "backdrop",
        (ReedTextureDesc){.format = REED_LIT_FORMAT, .usage = REED_PICTURE_USAGE});

    reed_pass_begin_compute(gpu, "lighting");
    reed_pass_set_pipeline(gpu, pipeline_for(pass, frame->light_features));
    reed_pass_set_bindings(gpu, 0, frame->lighting);
    reed_pass_set_bindings(gpu, 1, pass->renderer->sky.bindings);
    REED_PASS_BIND(gpu, 2, pass->layout, {.texture = reed_frame_texture(frame, "gbuffer")},
                   {.texture = reed_frame_texture(frame, "depth")}, {.texture = lit});
    dispatch_texels(gpu, frame->width, frame->height, 1);
    reed_pass_end(gpu);
}

const ReedRenderPass deferred_pass = {"deferred lighting",
                                      .reads = {"lighting", "gbuffer", "depth"},
                                      .writes = {"backdrop"},
                                      .create = create,
                                      .destroy = reed_free,
                                      .is_on = is_on,
                                      .draw = draw};
