#include "pipelines.h"

static ReedRasterDesc describe(const Pipelines *pipelines, bool is_shadow) {
    return (ReedRasterDesc){
        .shader = pipelines->draw_shader,
        .groups = {pipelines->layouts.view, pipelines->drawn_layout},
        .color = is_shadow ? REED_FORMAT_NONE : REED_GBUFFER_FORMAT,
        .depth = is_shadow ? REED_SHADOW_DEPTH_STATE
                           : (ReedDepthState){REED_DEPTH_FORMAT, .reversed = true},
    };
}

static ReedRasterDesc describe_mesh(const Pipelines *pipelines, Style style, bool is_shadow) {
    ReedRasterDesc desc = describe(pipelines, is_shadow);
    desc.cull = style.is_two_sided ? REED_CULL_NONE : REED_CULL_BACK;
    desc.buffers[0] = (ReedVertexLayout){sizeof(ReedVec3), false, {{REED_ATTRIBUTE_FLOAT3}}};
    if (!is_shadow || style.cuts_out) {
        desc.groups[2] = pipelines->layouts.material;
        desc.buffers[1] = REED_VERTEX_LAYOUT;
    }
    return desc;
}

static ReedPipeline create_step(const Pipelines *pipelines, ReedShader shader, const char *entry) {
    return reed_pipeline_create_compute(
        pipelines->gpu, &(ReedComputeDesc){shader, entry, {pipelines->culling_layout}});
}

void pipelines_start(Pipelines *pipelines) {
    ReedGpu *gpu = pipelines->gpu;
    if (pipelines->draw_shader.generation) {
        return;
    }

    pipelines->drawn_layout = REED_LAYOUT(gpu, REED_SLOT_STORAGE);
    pipelines->culling_layout = REED_LAYOUT(
        gpu, REED_SLOT_UNIFORM, REED_SLOT_STORAGE, REED_SLOT_STORAGE, REED_SLOT_STORAGE,
        REED_SLOT_STORAGE, REED_SLOT_STORAGE, REED_SLOT_STORAGE, REED_SLOT_WRITTEN_STORAGE,
        REED_SLOT_WRITTEN_STORAGE, REED_SLOT_WRITTEN_STORAGE, REED_SLOT_WRITTEN_STORAGE,
        REED_SLOT_WRITTEN_STORAGE, REED_SLOT_WRITTEN_STORAGE);

    ReedShader select = reed_shader_load(gpu, layer_shaders, "select.wgsl");
    pipelines->select_cells = create_step(pipelines, select, "select_cells");
    pipelines->make_room = create_step(pipelines, select, "make_room");
    pipelines->write_draws = create_step(pipelines, select, "write_draws");

    pipelines->draw_shader = reed_shader_load(gpu, layer_shaders, "draw.wgsl");
    ReedRasterDesc desc = describe(pipelines, false);
    desc.vertex_entry = "fleck_vertex";
    desc.fragment_entry = "fleck_fragment";
    pipelines->flecks = reed_pipeline_create_raster(gpu, &desc);

    desc = describe(pipelines, true);
    desc.vertex_entry = "fleck_shadow_vertex";
    pipelines->fleck_shadows = reed_pipeline_create_raster(gpu, &desc);
}

void pipelines_free(Pipelines *pipelines) {
    REED_ARRAY_FREE(&pipelines->cullers);
    reed_map_free(&pipelines->culler_by_source);
}

ReedPipeline pipelines_mesh(Pipelines *pipelines, Style style, bool is_painted) {
    ReedPipeline *pipeline =
        &pipelines->meshes[style.finish][style.cuts_out][style.is_two_sided][is_painted];
    if (!pipeline->generation) {
        ReedRasterDesc desc = describe_mesh(pipelines, style, false);
        desc.vertex_entry = "mesh_vertex";
        desc.fragment_entry = "mesh_fragment";
        desc.constants[0] = (ReedConstant){"MAPPED", style.finish >= FINISH_MAPPED};
        desc.constants[1] = (ReedConstant){"BUMPED", style.finish >= FINISH_BUMPED};
        desc.constants[2] = (ReedConstant){"CUTS_OUT", style.cuts_out};
        desc.constants[3] = (ReedConstant){"PAINTED", is_painted};
        *pipeline = reed_pipeline_create_raster(pipelines->gpu, &desc);
    }
    return *pipeline;
}

ReedPipeline pipelines_shadow(Pipelines *pipelines, Style style) {
    ReedPipeline *pipeline = &pipelines->shadows[style.cuts_out][style.is_two_sided];
    if (!pipeline->generation) {
        ReedRasterDesc desc = describe_mesh(pipelines, style, true);
        desc.vertex_entry = style.cuts_out ? "mesh_vertex" : "shadow_vertex";
        desc.fragment_entry = style.cuts_out ? "cutout_shadow_fragment" : NULL;
        *pipeline = reed_pipeline_create_raster(pipelines->gpu, &desc);
    }
    return *pipeline;
}

/// The user's text comes first, so that its lines keep their numbers.
static ReedPipeline compile_culler(Pipelines *pipelines, const Look *look) {
    ReedText source = {0};
    if (look->shader) {
        reed_text_format(&source, "%s\n", look->shader);
    } else {
        reed_shader_expand(layer_shaders, "plain_shader.wgsl", &source);
    }
    uint32_t own_lines = 0;
    for (size_t i = 0; i < source.length; i++) {
        own_lines += source.text[i] == '\n';
    }
    reed_shader_expand(layer_shaders, "instances.wgsl", &source);

    ReedError error;
    ReedShader shader = reed_shader_try(pipelines->gpu, source.text);
    ReedPipeline pipeline = create_step(pipelines, shader, "cull_instances");
    reed_shader_destroy(pipelines->gpu, shader);
    reed_text_free(&source);
    if (reed_pipeline_state(pipelines->gpu, pipeline, &error) != REED_PIPELINE_BROKEN) {
        return pipeline;
    }

    uint32_t line = error.line;
    uint32_t column = error.column;
    bool is_own = line > 0 && line <= own_lines;
    reed_error_set(&error, reed_name_text(look->shader_path), "%s%s", error.message,
                   is_own ? ""
                          : "; the file must be whole, have `fn shade_instance(instance: Instance) "
                            "-> Instance`, and declare no bindings and none of the engine's names");
    error.line = is_own ? line : 0;
    error.column = is_own ? column : 0;
    reed_log_error(REED_LOG_ERROR, "instance_layers", &error);
    return look->shader ? pipelines_culler(pipelines, &(Look){0}) : pipeline;
}

ReedPipeline pipelines_culler(Pipelines *pipelines, const Look *look) {
    uint64_t key = look->shader ? reed_hash_bytes(look->shader, strlen(look->shader), 0) : 0;
    if (!reed_map_get(&pipelines->culler_by_source, key)) {
        ReedPipeline pipeline = compile_culler(pipelines, look);
        REED_ARRAY_PUSH(&pipelines->cullers, pipeline);
        reed_map_set(&pipelines->culler_by_source, key, pipelines->cullers.count);
    }
    return pipelines->cullers.items[reed_map_get(&pipelines->culler_by_source, key) - 1];
}
