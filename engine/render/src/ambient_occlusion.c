// The pass that finds how much of its sky each point of the picture has. ambient_occlusion.wgsl
// has the method.
#include "engine_passes.h"
#include "shaders.h"

typedef struct Pass {
    ReedGpu *gpu;
    ReedLayout view_layout, layout;
    ReedPipeline find_horizons, blur;
    ReedBuffer uniforms;
} Pass;

/// As ambient_occlusion.wgsl declares it.
typedef struct GpuOcclusion {
    float radius, strength;
    uint32_t stride;
} GpuOcclusion;

static void start(Pass *pass) {
    ReedGpu *gpu = pass->gpu;
    pass->layout = REED_LAYOUT(gpu, REED_SLOT_UNIFORM, REED_SLOT_DEPTH, REED_SLOT_TEXTURE,
                               REED_SLOT_WRITTEN_RGBA16F);
    pass->uniforms =
        reed_buffer_create(gpu, "ambient occlusion", REED_BUFFER_UNIFORM, sizeof(GpuOcclusion));

    ReedComputeDesc desc = {shader_load(gpu, "ambient_occlusion.wgsl"),
                            "find_horizons",
                            {pass->view_layout, pass->layout}};
    pass->find_horizons = reed_pipeline_create_compute(gpu, &desc);
    desc.entry = "blur";
    pass->blur = reed_pipeline_create_compute(gpu, &desc);
}

static void *create(ReedGpu *gpu, const ReedRenderLayouts *layouts) {
    Pass *pass = REED_NEW(Pass);
    *pass = (Pass){gpu, layouts->view};
    if (!reed_gpu_info(gpu)->is_software) {
        start(pass);
    }
    return pass;
}

static bool is_on(void *state, const ReedRenderFrame *frame) {
    (void)state;
    return frame->settings->ambient_occlusion != REED_AMBIENT_OCCLUSION_OFF &&
           frame->settings->ambient_occlusion_strength > 0;
}

static void draw(void *state, const ReedRenderFrame *frame) {
    Pass *pass = state;
    ReedGpu *gpu = pass->gpu;
    if (!pass->layout.generation) {
        start(pass);
    }

    const ReedRenderSettings *settings = frame->settings;
    uint32_t stride = settings->ambient_occlusion == REED_AMBIENT_OCCLUSION_HALF ? 2 : 1;
    GpuOcclusion uniforms = {settings->ambient_occlusion_radius,
                             settings->ambient_occlusion_strength, stride};
    reed_buffer_write(gpu, pass->uniforms, 0, &uniforms, sizeof uniforms);

    ReedTextureDesc desc = {NULL, (frame->width + stride - 1) / stride,
                            (frame->height + stride - 1) / stride, REED_FORMAT_RGBA16F,
                            REED_TEXTURE_STORAGE};
    ReedTexture textures[] = {reed_frame_target(frame, "occlusion", desc),
                              reed_frame_target(frame, "grainy occlusion", desc)};

    reed_pass_begin_compute(gpu, "ambient occlusion");
    reed_pass_set_bindings(gpu, 0, frame->view);
    for (int step = 0; step < 2; step++) {
        reed_pass_set_pipeline(gpu, step == 0 ? pass->find_horizons : pass->blur);
        REED_PASS_BIND(gpu, 1, pass->layout, {pass->uniforms},
                       {.texture = reed_frame_texture(frame, "depth")}, {.texture = textures[step]},
                       {.texture = textures[1 - step]});
        dispatch_texels(gpu, desc.width, desc.height, 1);
    }
    reed_pass_end(gpu);
}

const ReedRenderPass ambient_occlusion_pass = {
    "ambient occlusion", .reads = {"depth"},   .writes = {"occlusion"},
    .create = create,    .destroy = reed_free, .is_on = is_on,
    .draw = draw};
