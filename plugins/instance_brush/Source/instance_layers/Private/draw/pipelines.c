#include "pipelines.h"

/// `desc` has its entry points, and all that belongs to the shape.
static void suit_purpose(const Pipelines *pipelines, Purpose purpose, ReedRasterDesc *desc) {
    desc->shader = purpose >= PURPOSE_SHADED ? pipelines->shaded_shader : pipelines->draw_shader;
    desc->groups[0] = pipelines->layouts.view;
    desc->groups[1] = pipelines->drawn_layout;
    desc->color = purpose >= PURPOSE_GBUFFER ? REED_GBUFFER_FORMAT : REED_FORMAT_NONE;
    desc->more_colors[0] = purpose_has_motion(purpose) ? REED_MOTION_FORMAT : REED_FORMAT_NONE;
    desc->depth = purpose == PURPOSE_SHADOW ? REED_SHADOW_DEPTH_STATE
                                            : (ReedDepthState){REED_DEPTH_FORMAT, .reversed = true};
    if (purpose >= PURPOSE_SHADED) {
        reed_raster_shade_forward(desc, &pipelines->layouts,
                                  purpose == PURPOSE_MULTISAMPLED ? REED_MSAA_SAMPLE_COUNT : 1);
        desc->depth.read_only &= purpose != PURPOSE_GLASS;
    }
}

static ReedPipeline create_step(const Pipelines *pipelines, ReedShader shader, const char *entry) {
    return reed_pipeline_create_compute(
        pipelines->gpu, &(ReedComputeDesc){shader, entry, {pipelines->culling_layout}});
}

void pipelines_start(Pipelines *pipelines) {
    ReedGpu *gpu = pipelines->gpu;
    pipelines->drawn_layout = REED_LAYOUT(gpu, REED_SLOT_STORAGE, REED_SLOT_UNIFORM);
    pipelines->empty_layout = REED_LAYOUT(gpu, REED_SLOT_END);
    pipelines->culling_layout = REED_LAYOUT(
        gpu, REED_SLOT_UNIFORM, REED_SLOT_STORAGE, REED_SLOT_STORAGE, REED_SLOT_STORAGE,
        REED_SLOT_STORAGE, REED_SLOT_STORAGE, REED_SLOT_STORAGE, REED_SLOT_WRITTEN_STORAGE,
        REED_SLOT_WRITTEN_STORAGE, REED_SLOT_WRITTEN_STORAGE, REED_SLOT_WRITTEN_STORAGE,
        REED_SLOT_WRITTEN_STORAGE, REED_SLOT_WRITTEN_STORAGE);

    ReedShader select = reed_shader_load(gpu, layer_shaders, "select.wgsl");
    pipelines->select_cells = create_step(pipelines, select, "select_cells");
    pipelines->cull_instances = create_step(
        pipelines, reed_shader_load(gpu, layer_shaders, "instances.wgsl"), "cull_instances");
    pipelines->make_room = create_step(pipelines, select, "make_room");
    pipelines->write_draws = create_step(pipelines, select, "write_draws");

    pipelines->draw_shader = reed_shader_load(gpu, layer_shaders, "draw.wgsl");
    pipelines->shaded_shader = reed_shader_load(gpu, layer_shaders, "shaded.wgsl");
}

static const char *fragment_entry(Purpose purpose, Style style) {
    if (purpose_has_motion(purpose)) {
        return purpose == PURPOSE_MOVING_DEPTH ? "moving_depth_fragment" : "moving_fragment";
    }
    if (purpose < PURPOSE_GBUFFER) {
        return style.cuts_out ? "cutout_shadow_fragment" : NULL;
    }
    if (purpose == PURPOSE_GBUFFER) {
        return "mesh_fragment";
    }
    return style.cuts_out ? "shaded_cutout" : "shaded_mesh";
}

/// `is_shaped` says that the material moves vertices.
static ReedRasterDesc describe_mesh(const Pipelines *pipelines, Purpose purpose, Style style,
                                    bool is_painted, bool is_shaped) {
    ReedRasterDesc desc = {.vertex_entry = "shadow_vertex",
                           .fragment_entry = fragment_entry(purpose, style),
                           .constants = {{"MAPPED", style.finish >= FINISH_MAPPED},
                                         {"BUMPED", style.finish >= FINISH_BUMPED},
                                         {"CUTS_OUT", style.cuts_out},
                                         {"PAINTED", is_painted}},
                           .buffers = {{sizeof(ReedVec3), false, {{REED_ATTRIBUTE_FLOAT3}}}},
                           .cull = style.is_two_sided ? REED_CULL_NONE : REED_CULL_BACK};
    if (desc.fragment_entry || is_shaped) {
        desc.vertex_entry = purpose_has_motion(purpose) ? "moving_vertex" : "mesh_vertex";
        desc.groups[REED_MATERIAL_GROUP] = pipelines->layouts.material;
        desc.buffers[1] = REED_VERTEX_LAYOUT;
    }
    suit_purpose(pipelines, purpose, &desc);
    return desc;
}

ReedPipeline pipelines_mesh(Pipelines *pipelines, Purpose purpose, Style style, bool is_painted) {
    if (purpose < PURPOSE_GBUFFER) {
        style.finish = FINISH_MAPPED;
        is_painted = false;
    }

    uint32_t variant =
        style.finish << 3 | style.cuts_out << 2 | style.is_two_sided << 1 | is_painted;
    ReedPipeline *pipeline = &pipelines->meshes[purpose][variant];
    if (!pipeline->generation) {
        ReedRasterDesc desc = describe_mesh(pipelines, purpose, style, is_painted, false);
        *pipeline = reed_pipeline_create_raster(pipelines->gpu, &desc);
    }
    return *pipeline;
}

ReedPipeline pipelines_fleck(Pipelines *pipelines, Purpose purpose) {
    if (!pipelines->flecks[purpose].generation) {
        static const char *const fragments[PURPOSE_COUNT] = {
            [PURPOSE_MOVING_DEPTH] = "still_fleck_depth_fragment",
            [PURPOSE_GBUFFER] = "fleck_fragment",
            [PURPOSE_MOVING_GBUFFER] = "still_fleck_fragment",
        };
        ReedRasterDesc desc = {
            .vertex_entry = purpose >= PURPOSE_GBUFFER ? "fleck_vertex" : "fleck_shadow_vertex",
            .fragment_entry = purpose >= PURPOSE_SHADED ? "shaded_fleck" : fragments[purpose]};
        suit_purpose(pipelines, purpose, &desc);
        pipelines->flecks[purpose] = reed_pipeline_create_raster(pipelines->gpu, &desc);
    }
    return pipelines->flecks[purpose];
}

static void drop(ReedGpu *gpu, ReedPipeline *pipeline) {
    reed_pipeline_destroy(gpu, *pipeline);
    *pipeline = (ReedPipeline){0};
}

void pipelines_follow_light(Pipelines *pipelines, uint32_t features) {
    if (pipelines->layouts.light_features == features) {
        return;
    }

    pipelines->layouts.light_features = features;
    for (Purpose purpose = PURPOSE_SHADED; purpose < PURPOSE_COUNT; purpose++) {
        drop(pipelines->gpu, &pipelines->flecks[purpose]);
        for (uint32_t variant = 0; variant < MESH_VARIANT_COUNT; variant++) {
            drop(pipelines->gpu, &pipelines->meshes[purpose][variant]);
        }
    }
}

bool pipelines_can_cull(const Pipelines *pipelines) {
    ReedPipeline steps[] = {pipelines->select_cells, pipelines->cull_instances,
                            pipelines->make_room, pipelines->write_draws};
    bool is_ready = true;
    for (size_t i = 0; i < REED_COUNT(steps); i++) {
        is_ready &= reed_pipeline_is_done(pipelines->gpu, steps[i]);
    }
    return is_ready;
}

void pipelines_set_part(Pipelines *pipelines, Purpose purpose, const ShapePart *part,
                        bool is_painted) {
    ReedRenderMaterials *materials = pipelines->layouts.materials;
    bool is_shaped = reed_render_material_traits(part->material).moves_vertices;
    ReedRasterDesc desc = describe_mesh(pipelines, purpose, part->style, is_painted, is_shaped);
    const uint32_t key[] = {purpose, part->style.cuts_out, part->style.is_two_sided, is_painted,
                            purpose >= PURPOSE_SHADED ? pipelines->layouts.light_features : 0};
    ReedMaterialPipeline own = {
        layer_shaders, purpose >= PURPOSE_SHADED ? "shaded.wgsl" : "draw.wgsl", &desc, NULL, key,
        sizeof key};

    if (!(desc.fragment_entry || is_shaped) ||
        !reed_render_material_use(materials, part->material, &own)) {
        reed_pass_set_pipeline(pipelines->gpu,
                               pipelines_mesh(pipelines, purpose, part->style, is_painted));
        reed_render_material_bind(materials, part->material);
    }
}

void pipelines_set_culler(const Pipelines *pipelines, const Shape *shape) {
    ReedGpu *gpu = pipelines->gpu;
    ReedComputeDesc desc = {.entry = "cull_instances",
                            .groups = {pipelines->culling_layout, pipelines->empty_layout,
                                       pipelines->layouts.material}};
    ReedMaterialPipeline own = {layer_shaders, "instances.wgsl", NULL,
                                &desc,         desc.entry,       strlen(desc.entry)};

    if (shape->has_shader && reed_render_material_use(pipelines->layouts.materials,
                                                      shape->parts.items->material, &own)) {
        REED_PASS_BIND(gpu, 1, pipelines->empty_layout, {.offset = 0});
    } else {
        reed_pass_set_pipeline(gpu, pipelines->cull_instances);
    }
}
