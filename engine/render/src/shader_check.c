// Compiles users' shaders without drawing them, for `reed check`.
#include "effects.h"
#include "renderer.h"

static bool material_check(ReedRenderer *renderer, const ReedShaderData *shader, ReedError *error) {
    ReedGpu *gpu = renderer->gpu;
    Program *program = REED_NEW(Program);
    program->shader = *shader;
    ReedRasterDesc desc = mesh_pipelines_describe(&renderer->mesh_passes.pipelines,
                                                  (MeshStyle){MESH_GBUFFER, DRAW_CUTOUT});
    desc.groups[REED_EXTENSION_GROUP] = renderer->models.materials.extensions.layout;

    ReedText wgsl = {0};
    program_write(program, &(ReedMaterialPipeline){NULL, mesh_shader_name(MESH_GBUFFER), &desc},
                  &wgsl);
    desc.shader = reed_shader_try(gpu, wgsl.text);
    ReedPipeline pipeline = reed_pipeline_create_raster(gpu, &desc);
    bool compiles = reed_pipeline_state(gpu, pipeline, error) != REED_PIPELINE_BROKEN;
    if (!compiles) {
        reed_shader_explain(shader, error);
    }

    reed_pipeline_destroy(gpu, pipeline);
    reed_shader_destroy(gpu, desc.shader);
    reed_text_free(&wgsl);
    reed_free(program);
    return compiles;
}

bool reed_renderer_check_shader(ReedRenderer *renderer, const ReedShaderData *shader,
                                ReedError *error) {
    bool is_effect = shader->traits & REED_SHADER_EFFECT;
    bool is_material = shader->traits & (REED_SHADER_VERTEX | REED_SHADER_SURFACE);

    // During play nothing would wait for the verdict.
    bool was_playing = reed_gpu_set_playing(renderer->gpu, false);
    bool compiles = (!is_effect || effect_check(renderer->gpu, shader, error)) &&
                    (!is_material || material_check(renderer, shader, error));
    reed_gpu_set_playing(renderer->gpu, was_playing);
    return compiles;
}
