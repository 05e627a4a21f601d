// Blurred copies of the opaque scene, for materials that transmit light to look through.
#include "renderer.h"
#include "shaders.h"

static const char *const backdrop_names[BACKDROP_COUNT] = {"refracted", "refracted 1",
                                                           "refracted 2", "refracted 3"};

typedef struct Refraction {
    ReedRenderer *renderer;
    ReedLayout layout;
    ReedPipeline pipeline;
} Refraction;

static void *create(ReedGpu *gpu, const ReedRenderLayouts *layouts) {
    Refraction *pass = REED_NEW(Refraction);
    *pass = (Refraction){layouts->renderer, REED_LAYOUT(gpu, REED_SLOT_TEXTURE, REED_SLOT_SAMPLER,
                                                        REED_SLOT_WRITTEN_RGBA16F)};
    return pass;
}

static bool has_something_to_show_through(void *state, const ReedRenderFrame *frame) {
    Refraction *pass = state;
    ReedGpu *gpu = pass->renderer->gpu;
    bool transmits = pass->renderer->models.materials.extensions.lent_transmitters > 0;
    REED_ARRAY_EACH(run, &frame->viewer->sight.blended_order.runs) {
        transmits |= material_has(run->material, PROGRAM_TRANSMITS);
    }

    if (transmits && !pass->pipeline.generation) {
        pass->pipeline = reed_pipeline_create_compute(
            gpu, &(ReedComputeDesc){
                     shader_load(gpu, "refraction.wgsl"), "copy_backdrop", {pass->layout}});
    }
    return transmits && reed_pipeline_state(gpu, pass->pipeline, NULL) == REED_PIPELINE_READY;
}

static void copy_backdrop(void *state, const ReedRenderFrame *frame) {
    const Refraction *pass = state;
    ReedGpu *gpu = pass->renderer->gpu;
    ReedSampler sampler = pass->renderer->models.materials.extensions.clamped;
    ReedTexture source = reed_frame_texture(frame, "backdrop");

    reed_pass_begin_compute(gpu, "refraction");
    reed_pass_set_pipeline(gpu, pass->pipeline);
    for (uint32_t i = 0; i < BACKDROP_COUNT; i++) {
        ReedTextureDesc desc = {NULL, REED_MAX(frame->width >> 2 * i, 1),
                                REED_MAX(frame->height >> 2 * i, 1), REED_LIT_FORMAT,
                                REED_TEXTURE_STORAGE};
        ReedTexture copy = reed_frame_target(frame, backdrop_names[i], desc);
        REED_PASS_BIND(gpu, 0, pass->layout, {.texture = source}, {.sampler = sampler},
                       {.texture = copy});
        dispatch_texels(gpu, desc.width, desc.height, 1);
        source = copy;
    }
    reed_pass_end(gpu);
}

const ReedRenderPass refraction_pass = {"refraction",
                                        .reads = {"backdrop", "late draws"},
                                        .writes = {"refracted"},
                                        .create = create,
                                        .destroy = reed_free,
                                        .is_on = has_something_to_show_through,
                                        .draw = copy_backdrop};

void reed_render_show_through(ReedRenderMaterials *materials, const ReedRenderFrame *frame) {
    for (uint32_t i = 0; i < BACKDROP_COUNT; i++) {
        materials->extensions.backdrops[i] =
            frame ? reed_frame_texture(frame, backdrop_names[i]) : (ReedTexture){0};
    }
}
