#include "texel_step.h"

TexelStep texel_step_create(ReedGpu *gpu, const char *file, const char *entry, ReedLayout layout) {
    TexelStep step = {gpu, file, entry, layout};
    if (!reed_gpu_info(gpu)->is_software) {
        texel_step_pipeline(&step);
    }
    return step;
}

ReedPipeline texel_step_pipeline(TexelStep *step) {
    if (!step->pipeline.generation) {
        ReedShader shader = shader_load(step->gpu, step->file);
        step->pipeline = reed_pipeline_create_compute(
            step->gpu, &(ReedComputeDesc){shader, step->entry, {step->layout}});
        reed_shader_destroy(step->gpu, shader);
    }
    return step->pipeline;
}

void texel_step_run(TexelStep *step, ReedTexture result,
                    const ReedBinding resources[REED_SLOT_LIMIT]) {
    ReedTextureDesc size = reed_texture_describe(step->gpu, result);
    reed_pass_set_pipeline(step->gpu, texel_step_pipeline(step));
    reed_pass_set_bindings(step->gpu, 0, reed_bindings_get(step->gpu, step->layout, resources));
    dispatch_texels(step->gpu, size.width, size.height, 1);
}
