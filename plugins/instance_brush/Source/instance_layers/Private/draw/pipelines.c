#include "pipelines.h"

/// `desc` has its entry points, and all that belongs to the shape.
static ReedPipeline create_raster(const Pipelines *pipelines, Purpose purpose,
                                  ReedRasterDesc *desc) {
    desc->shader = purpose >= PURPOSE_SHADED ? pipelines->shaded_shader : pipelines->draw_shader;
    desc->groups[0] = pipelines->layouts.view;
    desc->groups[1] = pipelines->drawn_layout;
    desc->color = purpose == PURPOSE_GBUFFER ? REED_GBUFFER_FORMAT : REED_FORMAT_NONE;
    desc->depth = purpose == PURPOSE_SHADOW ? REED_SHADOW_DEPTH_STATE
                                            : (ReedDepthState){REED_DEPTH_FORMAT, .reversed = true};
    if (purpose >= PURPOSE_SHADED) {
        reed_raster_shade_forward(desc, &pipelines->layouts,
                                  purpose == PURPOSE_MULTISAMPLED ? REED_MSAA_SAMPLE_COUNT : 1);
    }
    return reed_pipeline_create_raster(pipelines->gpu, desc);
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
    pipelines->shaded_shader = reed_shader_load(gpu, layer_shaders, "shaded.wgsl");
}

void pipelines_free(Pipelines *pipelines) {
    REED_ARRAY_FREE(&pipelines->cullers);
    reed_map_free(&pipelines->culler_by_source);
}

static const char *fragment_entry(Purpose purpose, Style style) {
    if (purpose < PURPOSE_GBUFFER) {
        return style.cuts_out ? "cutout_shadow_fragment" : NULL;
    }
    if (purpose == PURPOSE_GBUFFER) {
        return "mesh_fragment";
    }
    return style.cuts_out ? "shaded_cutout" : "shaded_mesh";
}

ReedPipeline pipelines_mesh(Pipelines *pipelines, Purpose purpose, Style style, bool is_painted) {
    if (purpose < PURPOSE_GBUFFER) {
        style.finish = FINISH_MAPPED;
        is_painted = false;
    }

    ReedPipeline *pipeline =
        &pipelines->meshes[purpose][style.finish][style.cuts_out][style.is_two_sided][is_painted];
    if (pipeline->generation) {
        return *pipeline;
    }

    ReedRasterDesc desc = {.vertex_entry = "shadow_vertex",
                           .fragment_entry = fragment_entry(purpose, style),
                           .constants = {{"MAPPED", style.finish >= FINISH_MAPPED},
                                         {"BUMPED", style.finish >= FINISH_BUMPED},
                                         {"CUTS_OUT", style.cuts_out},
                                         {"PAINTED", is_painted}},
                           .buffers = {{sizeof(ReedVec3), false, {{REED_ATTRIBUTE_FLOAT3}}}},
                           .cull = style.is_two_sided ? REED_CULL_NONE : REED_CULL_BACK};
    if (desc.fragment_entry) {
        desc.vertex_entry = "mesh_vertex";
        desc.groups[2] = pipelines->layouts.material;
        desc.buffers[1] = REED_VERTEX_LAYOUT;
    }
    *pipeline = create_raster(pipelines, purpose, &desc);
    return *pipeline;
}

ReedPipeline pipelines_fleck(Pipelines *pipelines, Purpose purpose) {
    if (!pipelines->flecks[purpose].generation) {
        ReedRasterDesc desc = {.vertex_entry = "fleck_shadow_vertex"};
        if (purpose >= PURPOSE_GBUFFER) {
            desc.vertex_entry = "fleck_vertex";
            desc.fragment_entry = purpose == PURPOSE_GBUFFER ? "fleck_fragment" : "shaded_fleck";
        }
        pipelines->flecks[purpose] = create_raster(pipelines, purpose, &desc);
    }
    return pipelines->flecks[purpose];
}

void pipelines_follow_light(Pipelines *pipelines, uint32_t features) {
    if (pipelines->layouts.light_features == features) {
        return;
    }

    pipelines->layouts.light_features = features;
    for (Purpose purpose = PURPOSE_SHADED; purpose < PURPOSE_COUNT; purpose++) {
        pipelines->flecks[purpose] = (ReedPipeline){0};
        memset(pipelines->meshes[purpose], 0, sizeof pipelines->meshes[purpose]);
    }
}

/// The user's text comes first, so that its lines keep their numbers.
static Culler compile_culler(const Pipelines *pipelines, const Look *look) {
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

    ReedShader shader = reed_shader_try(pipelines->gpu, source.text);
    ReedPipeline pipeline = create_step(pipelines, shader, "cull_instances");
    reed_shader_destroy(pipelines->gpu, shader);
    reed_text_free(&source);
    return (Culler){pipeline, look->shader_path, own_lines};
}

static void report(const Culler *culler, ReedError error) {
    uint32_t line = error.line;
    uint32_t column = error.column;
    bool is_own = line > 0 && line <= culler->own_lines;
    reed_error_set(&error, reed_name_text(culler->path), "%s%s", error.message,
                   is_own ? ""
                          : "; the file must be whole, have `fn shade_instance(instance: Instance) "
                            "-> Instance`, and declare no bindings and none of the engine's names");
    error.line = is_own ? line : 0;
    error.column = is_own ? column : 0;
    reed_log_error(REED_LOG_ERROR, "instance_layers", &error);
}

uint32_t pipelines_add_culler(Pipelines *pipelines, const Look *look) {
    uint64_t key = look->shader ? reed_hash_bytes(look->shader, strlen(look->shader), 0) : 0;
    if (!reed_map_get(&pipelines->culler_by_source, key)) {
        Culler culler = compile_culler(pipelines, look);
        REED_ARRAY_PUSH(&pipelines->cullers, culler);
        reed_map_set(&pipelines->culler_by_source, key, pipelines->cullers.count);
    }
    return (uint32_t)reed_map_get(&pipelines->culler_by_source, key) - 1;
}

ReedPipeline pipelines_culler(Pipelines *pipelines, uint32_t index) {
    ReedGpu *gpu = pipelines->gpu;
    Culler *culler = &pipelines->cullers.items[index];
    ReedError error;
    if (reed_pipeline_state(gpu, culler->pipeline, &error) == REED_PIPELINE_BROKEN) {
        if (!culler->has_reported) {
            report(culler, error);
        }
        culler->has_reported = true;
        index = pipelines_add_culler(pipelines, &(Look){0});
    }

    ReedPipeline steps[] = {pipelines->cullers.items[index].pipeline, pipelines->select_cells,
                            pipelines->make_room, pipelines->write_draws};
    bool is_ready = true;
    for (size_t i = 0; i < REED_COUNT(steps); i++) {
        is_ready &= reed_pipeline_is_done(gpu, steps[i]);
    }
    return is_ready ? steps[0] : (ReedPipeline){0};
}
