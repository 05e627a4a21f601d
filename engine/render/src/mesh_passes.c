#include "mesh_passes.h"

#include "shaders.h"

enum {
    GROUP_VIEW,
    GROUP_OBJECTS,
    GROUP_MATERIAL
};
enum {
    SLOT_INSTANCES,
    SLOT_POSITIONS,
    SLOT_VERTICES
};

ReedRasterDesc mesh_passes_describe(const MeshPasses *passes, ReedShader shader) {
    return (ReedRasterDesc){
        .shader = shader,
        .vertex_entry = "mesh_vertex",
        .groups = {passes->view_layout, passes->objects_layout, passes->models->materials.layout},
        .buffers = {{sizeof(uint32_t), true, {{REED_ATTRIBUTE_UINT32}}},
                    {sizeof(ReedVec3), false, {{REED_ATTRIBUTE_FLOAT3}}},
                    REED_VERTEX_LAYOUT},
        .depth = {REED_DEPTH_FORMAT, .reversed = true},
    };
}

static ReedRasterDesc describe_pass(const MeshPasses *passes, const char *shader, bool deformed) {
    ReedRasterDesc desc = mesh_passes_describe(passes, shader_load(passes->gpu, shader));
    desc.constants[0] = (ReedConstant){"DEFORMED", deformed};
    return desc;
}

/// Fills the one of the pair that `desc` is for: meshes that keep their shape, or deformed ones.
static void create_in_pair(const MeshPasses *passes, ReedRasterDesc desc, ReedPipeline pair[2]) {
    pair[desc.constants[0].value != 0] = reed_pipeline_create_raster(passes->gpu, &desc);
}

/// Makes the pipelines of one kind that cull faces in one way, for plain and mirrored objects.
static void create_variants(MeshPasses *passes, ReedRasterDesc desc, DrawKind kind, ReedCull cull) {
    for (int mirrored = 0; mirrored < 2; mirrored++) {
        desc.cull = cull;
        desc.clockwise = mirrored;
        desc.constants[1] = (ReedConstant){"MAPPED", kind != DRAW_PLAIN};
        desc.constants[2] = (ReedConstant){"BUMPED", kind > DRAW_MAPPED};
        desc.constants[3] = (ReedConstant){"MIRRORED", mirrored};
        create_in_pair(passes, desc, passes->pipelines[kind][mirrored][cull]);
    }
}

static void create_gbuffer_pipelines(MeshPasses *passes, bool deformed) {
    ReedRasterDesc desc = describe_pass(passes, "gbuffer.wgsl", deformed);
    desc.color = REED_GBUFFER_FORMAT;

    for (DrawKind kind = DRAW_PLAIN; kind <= DRAW_CUTOUT; kind++) {
        desc.fragment_entry = kind == DRAW_CUTOUT ? "cutout_fragment" : "opaque_fragment";
        create_variants(passes, desc, kind, REED_CULL_NONE);
        create_variants(passes, desc, kind, REED_CULL_BACK);
    }

    desc.fragment_entry = "opaque_fragment";
    for (DrawKind kind = DRAW_LINES; kind <= DRAW_POINTS; kind++) {
        desc.primitive = kind == DRAW_LINES ? REED_PRIMITIVE_LINES : REED_PRIMITIVE_POINTS;
        create_in_pair(passes, desc, passes->pipelines[kind][0][REED_CULL_NONE]);
    }
}

static void create_blended_pipelines(MeshPasses *passes, bool deformed) {
    ReedRasterDesc desc = describe_pass(passes, "blended.wgsl", deformed);
    desc.fragment_entry = "blended_fragment";
    desc.groups[GROUP_VIEW] = passes->lighting_layout;
    desc.color = REED_LIT_FORMAT;
    desc.blends = true;
    desc.depth.read_only = true;

    create_variants(passes, desc, DRAW_BLENDED, REED_CULL_BACK);
    create_variants(passes, desc, DRAW_BLENDED, REED_CULL_FRONT);
}

static void create_shadow_variants(MeshPasses *passes, ReedRasterDesc desc, bool tests_alpha) {
    for (desc.cull = REED_CULL_NONE; desc.cull <= REED_CULL_FRONT; desc.cull++) {
        create_in_pair(passes, desc, passes->shadow_pipelines[tests_alpha][desc.cull]);
    }
}

static void create_shadow_pipelines(MeshPasses *passes, bool deformed) {
    ReedRasterDesc desc = describe_pass(passes, "shadow.wgsl", deformed);
    desc.depth = REED_SHADOW_DEPTH_STATE;
    desc.fragment_entry = "cutout_shadow_fragment";
    create_shadow_variants(passes, desc, true);

    desc.vertex_entry = "shadow_vertex";
    desc.fragment_entry = NULL;
    desc.groups[GROUP_MATERIAL] = (ReedLayout){0};
    desc.buffers[SLOT_VERTICES] = (ReedVertexLayout){0};
    create_shadow_variants(passes, desc, false);
}

static void create_pipelines(MeshPasses *passes, bool deformed) {
    create_gbuffer_pipelines(passes, deformed);
    create_blended_pipelines(passes, deformed);
    create_shadow_pipelines(passes, deformed);
    passes->can_deform = deformed;
}

void mesh_passes_create(MeshPasses *passes, const Models *models, ReedLayout lighting_layout,
                        uint32_t shadow_size) {
    ReedGpu *gpu = models->gpu;
    ReedTextureDesc shadows = {"shadow atlas", 2 * shadow_size, 2 * shadow_size, REED_SHADOW_FORMAT,
                               REED_TEXTURE_TARGET};
    *passes = (MeshPasses){
        .gpu = gpu,
        .models = models,
        .view_uniforms =
            reed_buffer_create(gpu, "views", REED_BUFFER_UNIFORM, VIEW_LIMIT * sizeof(GpuView)),
        .view_layout = REED_LAYOUT(gpu, REED_SLOT_UNIFORM),
        .objects_layout = REED_LAYOUT(gpu, REED_SLOT_STORAGE, REED_SLOT_STORAGE, REED_SLOT_STORAGE),
        .lighting_layout = lighting_layout,
        .shadow_atlas = reed_texture_create(gpu, &shadows),
        .shadow_size = shadow_size,
    };

    for (uint32_t i = 0; i < VIEW_LIMIT; i++) {
        REED_BIND(gpu, &passes->view_bindings[i], passes->view_layout,
                  {passes->view_uniforms, .offset = i * sizeof(GpuView)});
    }

    // Drawing on the CPU stalls to compile at each pipeline's first use anyway, so there the start
    // is kept short instead.
    create_pipelines(passes, false);
    if (!reed_gpu_info(gpu)->is_software) {
        create_pipelines(passes, true);
    }
}

void mesh_passes_prepare(MeshPasses *passes, const Objects *objects, bool objects_grew,
                         const Views *views) {
    if (!passes->can_deform && passes->models->rig_ranges.end > 0) {
        create_pipelines(passes, true);
    }
    if (objects_grew || !passes->objects_bindings.generation) {
        REED_BIND(passes->gpu, &passes->objects_bindings, passes->objects_layout, {objects->buffer},
                  {passes->models->rigs}, {objects->deformations});
    }
    reed_buffer_write(passes->gpu, passes->view_uniforms, 0, views->uniforms,
                      views->count * sizeof(GpuView));
}

void mesh_passes_begin(const MeshPasses *passes, const ReedRasterPass *pass, ReedBindings view,
                       ReedBuffer instances) {
    ReedGpu *gpu = passes->gpu;
    reed_pass_begin_raster(gpu, pass);
    reed_pass_set_bindings(gpu, GROUP_VIEW, view);
    reed_pass_set_bindings(gpu, GROUP_OBJECTS, passes->objects_bindings);
    reed_pass_set_vertices(gpu, SLOT_INSTANCES, instances);
    reed_pass_set_vertices(gpu, SLOT_POSITIONS, passes->models->positions);
    reed_pass_set_vertices(gpu, SLOT_VERTICES, passes->models->vertices);
    reed_pass_set_indices(gpu, passes->models->indices);
}

static void draw_run(const MeshPasses *passes, const Sight *sight, DrawRun run, ReedCull cull,
                     uint32_t list) {
    bool mirrored = run.kind < DRAW_LINES && run.mirrored;
    reed_pass_set_pipeline(passes->gpu, passes->pipelines[run.kind][mirrored][cull][run.deformed]);
    reed_pass_set_bindings(passes->gpu, GROUP_MATERIAL, run.material->bindings);
    reed_pass_draw_indirect(passes->gpu, sight->draws, sight_first_draw(sight, list) + run.first,
                            run.count);
}

/// The sun sees a face as a camera would, so the back of a one-sided face casts no shadow.
static ReedCull shadow_cull(const DrawRun *run) {
    return run->material->two_sided ? REED_CULL_NONE
           : run->mirrored          ? REED_CULL_FRONT
                                    : REED_CULL_BACK;
}

/// Binding a material costs the CPU far more than changing cascade, so cascades are the inner loop.
static void draw_in_cascades(const MeshPasses *passes, const Sight *sight, DrawRun run) {
    ReedGpu *gpu = passes->gpu;
    bool tests_alpha = run.kind >= DRAW_CUTOUT;
    reed_pass_set_pipeline(gpu,
                           passes->shadow_pipelines[tests_alpha][shadow_cull(&run)][run.deformed]);
    if (tests_alpha) {
        reed_pass_set_bindings(gpu, GROUP_MATERIAL, run.material->bindings);
    }

    for (uint32_t cascade = 0; cascade < CASCADE_COUNT; cascade++) {
        ReedRegion region = mesh_passes_cascade_region(passes, cascade);
        reed_pass_set_viewport(gpu, region.x, region.y, region.width, region.height);
        reed_pass_set_bindings(gpu, GROUP_VIEW, passes->view_bindings[1 + cascade]);
        reed_pass_draw_indirect(gpu, sight->draws, sight_first_draw(sight, 1 + cascade) + run.first,
                                run.count);
    }
}

void mesh_passes_draw_shadows(const MeshPasses *passes, const Sight *sight) {
    if (sight->view_count == 1) {
        return;
    }

    mesh_passes_begin(passes,
                      &(ReedRasterPass){"shadows", .depth = passes->shadow_atlas, .clear_depth = 1},
                      passes->view_bindings[1], sight->visible);

    // Opaque runs need no material here, so neighbours that cull alike become one command.
    const DrawRuns *runs = &sight->culling->list.runs;
    for (uint32_t i = 0; i < runs->count && runs->items[i].kind < DRAW_LINES;) {
        DrawRun run = runs->items[i++];
        while (i < runs->count && runs->items[i].kind < DRAW_CUTOUT &&
               runs->items[i].deformed == run.deformed &&
               shadow_cull(&runs->items[i]) == shadow_cull(&run)) {
            run.count += runs->items[i++].count;
        }
        draw_in_cascades(passes, sight, run);
    }
    reed_pass_end(passes->gpu);
}

void mesh_passes_draw_gbuffer(const MeshPasses *passes, const Sight *sight, const Targets *targets,
                              uint32_t list) {
    mesh_passes_begin(
        passes,
        &(ReedRasterPass){"g-buffer", targets->gbuffer, targets->depth, .keeps = list == LATE_LIST},
        passes->view_bindings[0], sight->visible);

    REED_ARRAY_EACH(run, &sight->culling->list.runs) {
        bool has_faces = run->kind < DRAW_LINES;
        ReedCull cull = has_faces && !run->material->two_sided ? REED_CULL_BACK : REED_CULL_NONE;
        if (run->kind != DRAW_BLENDED) {
            draw_run(passes, sight, *run, cull, list);
        }
    }
    reed_pass_end(passes->gpu);
}

void mesh_passes_draw_blended(const MeshPasses *passes, const Sight *sight, const Targets *targets,
                              ReedBindings lighting) {
    if (sight->blended_order.objects.count == 0) {
        return;
    }

    mesh_passes_begin(passes,
                      &(ReedRasterPass){"blending", targets->lit, targets->depth, .keeps = true},
                      lighting, sight->blended);

    REED_ARRAY_EACH(run, &sight->blended_order.runs) {
        if (!run->material->two_sided) {
            draw_run(passes, sight, *run, REED_CULL_BACK, BLENDED_LIST);
            continue;
        }

        // The inside of each object goes under its outside, as the far wall of a glass does.
        for (uint32_t i = 0; i < run->count; i++) {
            DrawRun one = *run;
            one.first += i;
            one.count = 1;
            draw_run(passes, sight, one, REED_CULL_FRONT, BLENDED_LIST);
            draw_run(passes, sight, one, REED_CULL_BACK, BLENDED_LIST);
        }
    }
    reed_pass_end(passes->gpu);
}
